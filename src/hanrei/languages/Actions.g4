// Guards and effects: C, with `send`, and the other spellings that designers use.
grammar Actions;

guard : 'return'? expression ';'? EOF ;
body  : statement* EOF ;

statement
    : '{' statement* simple? '}'                                          # block
    | 'if' '(' expression ')' statement ('else' statement)?               # branch
    | 'while' '(' expression ')' statement                                # whileLoop
    | 'for' '(' first=simple? ';' expression? ';' update=simple? ')' statement  # forLoop
    | 'do' statement 'while' '(' expression ')' ';'                       # doLoop
    | 'switch' '(' expression ')' '{' section* '}'                        # switch
    | (simple (',' simple)*)? ';'                                         # terminated
    ;

section : ('case' expression | 'default') ':' statement* ;

simple
    : 'send' 'new'? (name '::')* name arguments? (('to' | 'via') expression)?  # send
    | ('^' | '!!') expression                                             # sendMark
    | 'return' expression?                                                # returnValue
    | 'break'                                                             # breakLoop
    | operator=('++' | '--') expression                                   # increment
    | typeName name ('=' | ':=') expression                               # declaration
    | PRIMITIVE name                                                      # declaration
    | path operator=('=' | ':=' | '+=' | '-=' | '*=' | '/=' | '%=') expression  # assignment
    | path operator=('++' | '--')                                         # assignment
    | path ('<<' expression)?                                             # evaluation
    ;

typeName : ('const' | 'unsigned')* (IDENTIFIER '::')* base=(IDENTIFIER | PRIMITIVE) pointer=('*' | '&')? ;

expression
    : path                                                                # reference
    | (INTEGER | REAL | STRING | 'true' | 'false' | 'null')               # literal
    | '(' typeName ')' (path | INTEGER | '(' expression ')')              # cast
    | 'static_cast' '<' typeName '>' '(' expression ')'                   # cast
    | '(' expression ')'                                                  # group
    | 'new' path                                                          # creation
    | operator=('!' | '!!' | '-' | '+' | '~') expression                  # unary
    | expression operator=('*' | '/' | '%') expression                    # binary
    | expression operator=('+' | '-') expression                          # binary
    | expression operator=('<<' | '>>') expression                        # binary
    | expression operator=('<' | '<=' | '>' | '>=') expression            # binary
    | expression operator=('==' | '===' | '=' | '!=' | '!==' | '<>') expression  # binary
    | expression operator='&' expression                                  # binary
    | expression operator='|' expression                                  # binary
    | operator='not' expression                                           # unary
    | expression operator=('&&' | 'and') expression                       # binary
    | expression operator=('||' | 'or') expression                        # binary
    | <assoc=right> expression '?' expression ':' expression              # conditional
    ;

path      : '#'? name suffix* ;
suffix    : ('.' | '->' | '::') (name | 'send') | '[' expression ']' | arguments ;
arguments : '(' (argument (',' argument)*)? ')' ;
argument  : (name '=>')? expression ;
name      : IDENTIFIER | QUOTED | 'to' | 'via' | 'new' | 'do' | 'switch' | 'case' | 'default' | 'const' ;

PRIMITIVE  : 'int' | 'bool' | 'boolean' | 'var' ;
REAL       : [0-9]+ '.' [0-9]+ ([eE] [+-]? [0-9]+)? [fF]? ;
INTEGER    : ('0' [xX] [0-9a-fA-F]+ | [0-9]+) [uUlL]* ;
STRING     : '"' (~["\\\r\n] | '\\' .)* '"' | '\'' (~['\\\r\n] | '\\' .)* '\'' ;
QUOTED     : '`' ~'`'+ '`' ;
// Every letter past ASCII, without the long tables that \p{L} would load at each start.
IDENTIFIER : LETTER (LETTER | [0-9])* ;
fragment LETTER : [a-zA-Z_\u00C0-\u00D6\u00D8-\u00F6\u00F8-\u1FFF\u3005-\uD7FF\uF900-\uFDFF\uFF10-\uFF19\uFF21-\uFF3A\uFF41-\uFF5A\uFF66-\uFFDC\u{10000}-\u{3FFFF}] ;
COMMENT    : ('//' ~[\r\n]* | '/*' .*? '*/') -> skip ;
SPACE      : [ \t\r\n\u00A0\u3000]+ -> skip ;
OTHER      : . ;
