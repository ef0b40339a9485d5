// A domain's notation and its mapping rules. rule_syntax.py lists the forms that a command may take.
grammar Rules;

file: NL* (declaration (NL+ declaration)* NL*)? EOF;
placeholder: expression EOF;

declaration
    : 'domain' name 'version' version TEXT?                                         # header
    | 'extends' (name | TEXT) ('version' version)?                                  # extension
    | 'profile' (name | TEXT)                                                       # profile
    | 'stereotype' (title=name | STEREOTYPE) 'on' kinds+=name (',' kinds+=name)* TEXT? tags?       # stereotype
    | 'common' name TEXT?                                                           # common
    | 'result' name TEXT?                                                           # result
    | 'rule' title=name ':' kind=name own=STEREOTYPE? ('in' owner=STEREOTYPE)?
        ('if' expression)? block                                                    # forward
    | verb=('show' | 'hide') kind=name? subject ('if' expression)? block?           # backward
    ;

version: VERSION | NUMBER;
subject: STEREOTYPE | name ('.' name)?;
tags: '{' NL* (tag (NL+ tag)* NL*)? '}';
tag: title=name ':' (types+=name ('|' types+=name)* | STEREOTYPE) optional='?'? ('=' literal)? TEXT?;
literal: '-'? NUMBER | name | TEXT;

block: '{' NL* (statement ((NL | ';')+ statement)* (NL | ';')*)? '}';

statement
    : 'require' expression NL* 'else' NL* TEXT                                      # requirement
    | 'if' expression block (NL* 'else' (block | statement))?                       # branch
    | 'for' name 'in' expression block                                              # loop
    | name part* ('with' NL* binding (',' NL* binding)*)?                           # command
    ;

part: expression | ('=' | 'for' | NL* 'means') NL*;
binding: name '=' NL* expression;

expression
    : NUMBER                                                                        # number
    | TEXT                                                                          # text
    | name '(' (expression (',' NL* expression)*)? ')'                              # call
    | name                                                                          # word
    | 'all' STEREOTYPE                                                              # all
    | '(' expression ')'                                                            # group
    | '[' item=expression NL* 'for' name 'in' items=expression
        (NL* 'if' condition=expression)? ']'                                        # comprehension
    | expression '.' name                                                           # member
    | op='-' expression                                                             # unary
    | expression op='*' NL* expression                                              # binary
    | expression op=('+' | '-') NL* expression                                      # binary
    | expression 'is' negated='not'? STEREOTYPE                                     # test
    | expression op=('==' | '!=' | '<' | '<=' | '>' | '>=' | 'in') NL* expression   # binary
    | op=('not' | '!') expression                                                   # unary
    | expression op=('and' | '&&') NL* expression                                   # binary
    | expression op=('or' | '||') NL* expression                                    # binary
    | <assoc=right> expression '?' NL* expression ':' NL* expression                # choice
    ;

name
    : NAME | 'domain' | 'version' | 'extends' | 'profile' | 'stereotype' | 'on' | 'common' | 'result'
    | 'rule' | 'show' | 'hide'
    ;

STEREOTYPE: '«' ~[»\r\n]+ '»' | '<<' ~[<>\r\n]+ '>>';
VERSION: [0-9]+ ('.' [0-9]+)+;
NUMBER: [0-9]+;
NAME: LETTER (LETTER | [0-9] | '-' LETTER)*;
TEXT: '"""' .*? '"""' | '"' ~["\r\n]* '"' | '\'' ~['\r\n]* '\'';
NL: '\n';
COMMENT: '#' ~[\n]* -> skip;
SPACE: [ \t\r\u00A0\u3000]+ -> skip;
fragment LETTER: [a-zA-Z_\u00C0-\u00D6\u00D8-\u00F6\u00F8-\u1FFF\u3005-\uD7FF\uF900-\uFDFF\uFF10-\uFF19\uFF21-\uFF3A\uFF41-\uFF5A\uFF66-\uFFDC\u{10000}-\u{3FFFF}];
