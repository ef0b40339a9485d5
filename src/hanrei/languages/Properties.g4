// Properties: patterns in plain words, LTL and CTL. No word is reserved: `name` takes each of them.
grammar Properties;

whole : pattern EOF ;

pattern
    : binder pattern                                                      # quantifiedPattern
    | scope ',' claim                                                     # scoped
    | claim (','? scope)?                                                 # scoped
    ;

scope
    : word=('before' | 'until' | 'between') formula
    | word='after' formula ('until' formula)?
    ;

claim
    : chain ( verb='leads' 'to' chain ('without' formula)?
            | verb='precedes' chain
            | verb='at' 'most' (INTEGER ('times' | 'time') | 'once')
            | verb='again' 'and' 'again'
            )?
    ;

chain  : formula ('then' formula)* ;
binder : quantifier=('all' | 'some') label (',' label)* 'in' label ':' ;

// Flat, because `between ... and ...` and `A[... U ...]` split it at other places than precedence does.
formula    : unary (connective unary)* ;
connective : 'U' | 'W' | 'R' | '&&' | '&' | 'and' | '||' | '|' | 'or' | '->' | '=>' | 'implies' | '<->' | '<=>' ;

unary
    : operator=('!' | 'not' | 'G' | 'F' | 'X' | 'GF' | 'FG' | '[]' | '<>'
               | 'AG' | 'AF' | 'AX' | 'EG' | 'EF' | 'EX') unary           # prefixed
    | (word=('never' | 'always' | 'eventually' | 'reachable') | word='again' 'and' 'again') formula  # worded
    | binder formula                                                      # quantified
    | runs=('A' | 'E') ('[' formula ']' | '(' formula ')')                # branching
    | term ( operator=('=' | '==' | '!=' | '<>' | '<' | '<=' | '>' | '>=') negation='!'? term
           | operator='in' '{' term (',' term)* '}'
           | operator='sends' label ('to' term)?
           | operator=('receives' | 'loses' | 'enters') label
           | 'is' operator=('sent' | 'received' | 'lost')
           )?                                                             # atom
    ;

term
    : (name | STRING) suffix*                                             # path
    | INTEGER                                                             # number
    | '(' pattern ('?' formula ':' formula)? ')'                          # group
    | '-' term                                                            # minus
    | term operator=('*' | '/' | '%') term                                # arithmetic
    | term operator=('+' | '-') term                                      # arithmetic
    ;

suffix    : ('.' | '::') label arguments? | '[' term ']' ;
arguments : '(' (formula (',' formula)*)? ')' ;
label     : name | STRING ;

name
    : IDENTIFIER | QUOTED
    | 'A' | 'E' | 'F' | 'G' | 'R' | 'U' | 'W' | 'X' | 'GF' | 'FG' | 'AG' | 'AF' | 'AX' | 'EG' | 'EF' | 'EX'
    | 'never' | 'always' | 'eventually' | 'reachable' | 'again' | 'leads' | 'to' | 'precedes' | 'then'
    | 'without' | 'at' | 'most' | 'time' | 'times' | 'once' | 'before' | 'after' | 'between' | 'until'
    | 'all' | 'some' | 'in' | 'not' | 'and' | 'or' | 'implies'
    | 'sends' | 'receives' | 'loses' | 'enters' | 'is' | 'sent' | 'received' | 'lost'
    ;

INTEGER    : '0' [xX] [0-9a-fA-F]+ | [0-9]+ ;
STRING     : '"' (~["\\] | '\\' .)* '"' | '\'' (~['\\] | '\\' .)* '\'' ;
QUOTED     : '`' ~'`'+ '`' ;
// The same letters as in Actions.g4.
IDENTIFIER : LETTER (LETTER | [0-9])* ;
fragment LETTER : [a-zA-Z_\u00C0-\u00D6\u00D8-\u00F6\u00F8-\u1FFF\u3005-\uD7FF\uF900-\uFDFF\uFF10-\uFF19\uFF21-\uFF3A\uFF41-\uFF5A\uFF66-\uFFDC\u{10000}-\u{3FFFF}] ;
SPACE      : [ \t\r\n\u00A0\u3000]+ -> skip ;
OTHER      : . ;
