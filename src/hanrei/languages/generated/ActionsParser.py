# Generated from Actions.g4 by ANTLR 4.13.2
# encoding: utf-8
from antlr4 import *
from io import StringIO
import sys
if sys.version_info[1] > 5:
	from typing import TextIO
else:
	from typing.io import TextIO

def serializedATN():
    return [
        4,1,80,312,2,0,7,0,2,1,7,1,2,2,7,2,2,3,7,3,2,4,7,4,2,5,7,5,2,6,7,
        6,2,7,7,7,2,8,7,8,2,9,7,9,2,10,7,10,2,11,7,11,1,0,3,0,26,8,0,1,0,
        1,0,3,0,30,8,0,1,0,1,0,1,1,5,1,35,8,1,10,1,12,1,38,9,1,1,1,1,1,1,
        2,1,2,5,2,44,8,2,10,2,12,2,47,9,2,1,2,3,2,50,8,2,1,2,1,2,1,2,1,2,
        1,2,1,2,1,2,1,2,3,2,60,8,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,3,
        2,71,8,2,1,2,1,2,3,2,75,8,2,1,2,1,2,3,2,79,8,2,1,2,1,2,1,2,1,2,1,
        2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,5,2,97,8,2,10,2,12,
        2,100,9,2,1,2,1,2,1,2,1,2,1,2,5,2,107,8,2,10,2,12,2,110,9,2,3,2,
        112,8,2,1,2,3,2,115,8,2,1,3,1,3,1,3,3,3,120,8,3,1,3,1,3,5,3,124,
        8,3,10,3,12,3,127,9,3,1,4,1,4,3,4,131,8,4,1,4,1,4,1,4,5,4,136,8,
        4,10,4,12,4,139,9,4,1,4,1,4,3,4,143,8,4,1,4,1,4,3,4,147,8,4,1,4,
        1,4,1,4,1,4,3,4,153,8,4,1,4,1,4,1,4,1,4,1,4,1,4,1,4,1,4,1,4,1,4,
        1,4,1,4,1,4,1,4,1,4,1,4,1,4,1,4,1,4,1,4,3,4,175,8,4,3,4,177,8,4,
        1,5,5,5,180,8,5,10,5,12,5,183,9,5,1,5,1,5,5,5,187,8,5,10,5,12,5,
        190,9,5,1,5,1,5,3,5,194,8,5,1,6,1,6,1,6,1,6,1,6,1,6,1,6,1,6,1,6,
        1,6,1,6,1,6,3,6,208,8,6,1,6,1,6,1,6,1,6,1,6,1,6,1,6,1,6,1,6,1,6,
        1,6,1,6,1,6,1,6,1,6,1,6,1,6,1,6,3,6,228,8,6,1,6,1,6,1,6,1,6,1,6,
        1,6,1,6,1,6,1,6,1,6,1,6,1,6,1,6,1,6,1,6,1,6,1,6,1,6,1,6,1,6,1,6,
        1,6,1,6,1,6,1,6,1,6,1,6,1,6,1,6,1,6,1,6,1,6,1,6,5,6,263,8,6,10,6,
        12,6,266,9,6,1,7,3,7,269,8,7,1,7,1,7,5,7,273,8,7,10,7,12,7,276,9,
        7,1,8,1,8,1,8,3,8,281,8,8,1,8,1,8,1,8,1,8,1,8,3,8,288,8,8,1,9,1,
        9,1,9,1,9,5,9,294,8,9,10,9,12,9,297,9,9,3,9,299,8,9,1,9,1,9,1,10,
        1,10,1,10,3,10,306,8,10,1,10,1,10,1,11,1,11,1,11,0,1,12,12,0,2,4,
        6,8,10,12,14,16,18,20,22,0,19,1,0,20,21,1,0,22,23,1,0,25,26,1,0,
        27,28,1,0,27,33,1,0,35,36,2,0,72,72,77,77,1,0,37,38,2,0,39,41,73,
        75,2,0,23,23,45,48,2,0,37,37,49,50,1,0,46,47,2,0,34,34,51,51,2,0,
        43,44,52,53,2,0,27,27,54,58,1,0,61,62,1,0,63,64,2,0,19,19,67,68,
        6,0,11,12,14,15,18,18,20,21,35,35,76,77,364,0,25,1,0,0,0,2,36,1,
        0,0,0,4,114,1,0,0,0,6,119,1,0,0,0,8,176,1,0,0,0,10,181,1,0,0,0,12,
        227,1,0,0,0,14,268,1,0,0,0,16,287,1,0,0,0,18,289,1,0,0,0,20,305,
        1,0,0,0,22,309,1,0,0,0,24,26,5,1,0,0,25,24,1,0,0,0,25,26,1,0,0,0,
        26,27,1,0,0,0,27,29,3,12,6,0,28,30,5,2,0,0,29,28,1,0,0,0,29,30,1,
        0,0,0,30,31,1,0,0,0,31,32,5,0,0,1,32,1,1,0,0,0,33,35,3,4,2,0,34,
        33,1,0,0,0,35,38,1,0,0,0,36,34,1,0,0,0,36,37,1,0,0,0,37,39,1,0,0,
        0,38,36,1,0,0,0,39,40,5,0,0,1,40,3,1,0,0,0,41,45,5,3,0,0,42,44,3,
        4,2,0,43,42,1,0,0,0,44,47,1,0,0,0,45,43,1,0,0,0,45,46,1,0,0,0,46,
        49,1,0,0,0,47,45,1,0,0,0,48,50,3,8,4,0,49,48,1,0,0,0,49,50,1,0,0,
        0,50,51,1,0,0,0,51,115,5,4,0,0,52,53,5,5,0,0,53,54,5,6,0,0,54,55,
        3,12,6,0,55,56,5,7,0,0,56,59,3,4,2,0,57,58,5,8,0,0,58,60,3,4,2,0,
        59,57,1,0,0,0,59,60,1,0,0,0,60,115,1,0,0,0,61,62,5,9,0,0,62,63,5,
        6,0,0,63,64,3,12,6,0,64,65,5,7,0,0,65,66,3,4,2,0,66,115,1,0,0,0,
        67,68,5,10,0,0,68,70,5,6,0,0,69,71,3,8,4,0,70,69,1,0,0,0,70,71,1,
        0,0,0,71,72,1,0,0,0,72,74,5,2,0,0,73,75,3,12,6,0,74,73,1,0,0,0,74,
        75,1,0,0,0,75,76,1,0,0,0,76,78,5,2,0,0,77,79,3,8,4,0,78,77,1,0,0,
        0,78,79,1,0,0,0,79,80,1,0,0,0,80,81,5,7,0,0,81,115,3,4,2,0,82,83,
        5,11,0,0,83,84,3,4,2,0,84,85,5,9,0,0,85,86,5,6,0,0,86,87,3,12,6,
        0,87,88,5,7,0,0,88,89,5,2,0,0,89,115,1,0,0,0,90,91,5,12,0,0,91,92,
        5,6,0,0,92,93,3,12,6,0,93,94,5,7,0,0,94,98,5,3,0,0,95,97,3,6,3,0,
        96,95,1,0,0,0,97,100,1,0,0,0,98,96,1,0,0,0,98,99,1,0,0,0,99,101,
        1,0,0,0,100,98,1,0,0,0,101,102,5,4,0,0,102,115,1,0,0,0,103,108,3,
        8,4,0,104,105,5,13,0,0,105,107,3,8,4,0,106,104,1,0,0,0,107,110,1,
        0,0,0,108,106,1,0,0,0,108,109,1,0,0,0,109,112,1,0,0,0,110,108,1,
        0,0,0,111,103,1,0,0,0,111,112,1,0,0,0,112,113,1,0,0,0,113,115,5,
        2,0,0,114,41,1,0,0,0,114,52,1,0,0,0,114,61,1,0,0,0,114,67,1,0,0,
        0,114,82,1,0,0,0,114,90,1,0,0,0,114,111,1,0,0,0,115,5,1,0,0,0,116,
        117,5,14,0,0,117,120,3,12,6,0,118,120,5,15,0,0,119,116,1,0,0,0,119,
        118,1,0,0,0,120,121,1,0,0,0,121,125,5,16,0,0,122,124,3,4,2,0,123,
        122,1,0,0,0,124,127,1,0,0,0,125,123,1,0,0,0,125,126,1,0,0,0,126,
        7,1,0,0,0,127,125,1,0,0,0,128,130,5,17,0,0,129,131,5,18,0,0,130,
        129,1,0,0,0,130,131,1,0,0,0,131,137,1,0,0,0,132,133,3,22,11,0,133,
        134,5,19,0,0,134,136,1,0,0,0,135,132,1,0,0,0,136,139,1,0,0,0,137,
        135,1,0,0,0,137,138,1,0,0,0,138,140,1,0,0,0,139,137,1,0,0,0,140,
        142,3,22,11,0,141,143,3,18,9,0,142,141,1,0,0,0,142,143,1,0,0,0,143,
        146,1,0,0,0,144,145,7,0,0,0,145,147,3,12,6,0,146,144,1,0,0,0,146,
        147,1,0,0,0,147,177,1,0,0,0,148,149,7,1,0,0,149,177,3,12,6,0,150,
        152,5,1,0,0,151,153,3,12,6,0,152,151,1,0,0,0,152,153,1,0,0,0,153,
        177,1,0,0,0,154,177,5,24,0,0,155,156,7,2,0,0,156,177,3,12,6,0,157,
        158,3,10,5,0,158,159,3,22,11,0,159,160,7,3,0,0,160,161,3,12,6,0,
        161,177,1,0,0,0,162,163,5,72,0,0,163,177,3,22,11,0,164,165,3,14,
        7,0,165,166,7,4,0,0,166,167,3,12,6,0,167,177,1,0,0,0,168,169,3,14,
        7,0,169,170,7,2,0,0,170,177,1,0,0,0,171,174,3,14,7,0,172,173,5,34,
        0,0,173,175,3,12,6,0,174,172,1,0,0,0,174,175,1,0,0,0,175,177,1,0,
        0,0,176,128,1,0,0,0,176,148,1,0,0,0,176,150,1,0,0,0,176,154,1,0,
        0,0,176,155,1,0,0,0,176,157,1,0,0,0,176,162,1,0,0,0,176,164,1,0,
        0,0,176,168,1,0,0,0,176,171,1,0,0,0,177,9,1,0,0,0,178,180,7,5,0,
        0,179,178,1,0,0,0,180,183,1,0,0,0,181,179,1,0,0,0,181,182,1,0,0,
        0,182,188,1,0,0,0,183,181,1,0,0,0,184,185,5,77,0,0,185,187,5,19,
        0,0,186,184,1,0,0,0,187,190,1,0,0,0,188,186,1,0,0,0,188,189,1,0,
        0,0,189,191,1,0,0,0,190,188,1,0,0,0,191,193,7,6,0,0,192,194,7,7,
        0,0,193,192,1,0,0,0,193,194,1,0,0,0,194,11,1,0,0,0,195,196,6,6,-1,
        0,196,228,3,14,7,0,197,228,7,8,0,0,198,199,5,6,0,0,199,200,3,10,
        5,0,200,207,5,7,0,0,201,208,3,14,7,0,202,208,5,74,0,0,203,204,5,
        6,0,0,204,205,3,12,6,0,205,206,5,7,0,0,206,208,1,0,0,0,207,201,1,
        0,0,0,207,202,1,0,0,0,207,203,1,0,0,0,208,228,1,0,0,0,209,210,5,
        42,0,0,210,211,5,43,0,0,211,212,3,10,5,0,212,213,5,44,0,0,213,214,
        5,6,0,0,214,215,3,12,6,0,215,216,5,7,0,0,216,228,1,0,0,0,217,218,
        5,6,0,0,218,219,3,12,6,0,219,220,5,7,0,0,220,228,1,0,0,0,221,222,
        5,18,0,0,222,228,3,14,7,0,223,224,7,9,0,0,224,228,3,12,6,12,225,
        226,5,60,0,0,226,228,3,12,6,4,227,195,1,0,0,0,227,197,1,0,0,0,227,
        198,1,0,0,0,227,209,1,0,0,0,227,217,1,0,0,0,227,221,1,0,0,0,227,
        223,1,0,0,0,227,225,1,0,0,0,228,264,1,0,0,0,229,230,10,11,0,0,230,
        231,7,10,0,0,231,263,3,12,6,12,232,233,10,10,0,0,233,234,7,11,0,
        0,234,263,3,12,6,11,235,236,10,9,0,0,236,237,7,12,0,0,237,263,3,
        12,6,10,238,239,10,8,0,0,239,240,7,13,0,0,240,263,3,12,6,9,241,242,
        10,7,0,0,242,243,7,14,0,0,243,263,3,12,6,8,244,245,10,6,0,0,245,
        246,5,38,0,0,246,263,3,12,6,7,247,248,10,5,0,0,248,249,5,59,0,0,
        249,263,3,12,6,6,250,251,10,3,0,0,251,252,7,15,0,0,252,263,3,12,
        6,4,253,254,10,2,0,0,254,255,7,16,0,0,255,263,3,12,6,3,256,257,10,
        1,0,0,257,258,5,65,0,0,258,259,3,12,6,0,259,260,5,16,0,0,260,261,
        3,12,6,1,261,263,1,0,0,0,262,229,1,0,0,0,262,232,1,0,0,0,262,235,
        1,0,0,0,262,238,1,0,0,0,262,241,1,0,0,0,262,244,1,0,0,0,262,247,
        1,0,0,0,262,250,1,0,0,0,262,253,1,0,0,0,262,256,1,0,0,0,263,266,
        1,0,0,0,264,262,1,0,0,0,264,265,1,0,0,0,265,13,1,0,0,0,266,264,1,
        0,0,0,267,269,5,66,0,0,268,267,1,0,0,0,268,269,1,0,0,0,269,270,1,
        0,0,0,270,274,3,22,11,0,271,273,3,16,8,0,272,271,1,0,0,0,273,276,
        1,0,0,0,274,272,1,0,0,0,274,275,1,0,0,0,275,15,1,0,0,0,276,274,1,
        0,0,0,277,280,7,17,0,0,278,281,3,22,11,0,279,281,5,17,0,0,280,278,
        1,0,0,0,280,279,1,0,0,0,281,288,1,0,0,0,282,283,5,69,0,0,283,284,
        3,12,6,0,284,285,5,70,0,0,285,288,1,0,0,0,286,288,3,18,9,0,287,277,
        1,0,0,0,287,282,1,0,0,0,287,286,1,0,0,0,288,17,1,0,0,0,289,298,5,
        6,0,0,290,295,3,20,10,0,291,292,5,13,0,0,292,294,3,20,10,0,293,291,
        1,0,0,0,294,297,1,0,0,0,295,293,1,0,0,0,295,296,1,0,0,0,296,299,
        1,0,0,0,297,295,1,0,0,0,298,290,1,0,0,0,298,299,1,0,0,0,299,300,
        1,0,0,0,300,301,5,7,0,0,301,19,1,0,0,0,302,303,3,22,11,0,303,304,
        5,71,0,0,304,306,1,0,0,0,305,302,1,0,0,0,305,306,1,0,0,0,306,307,
        1,0,0,0,307,308,3,12,6,0,308,21,1,0,0,0,309,310,7,18,0,0,310,23,
        1,0,0,0,36,25,29,36,45,49,59,70,74,78,98,108,111,114,119,125,130,
        137,142,146,152,174,176,181,188,193,207,227,262,264,268,274,280,
        287,295,298,305
    ]

class ActionsParser ( Parser ):

    grammarFileName = "Actions.g4"

    atn = ATNDeserializer().deserialize(serializedATN())

    decisionsToDFA = [ DFA(ds, i) for i, ds in enumerate(atn.decisionToState) ]

    sharedContextCache = PredictionContextCache()

    literalNames = [ "<INVALID>", "'return'", "';'", "'{'", "'}'", "'if'", 
                     "'('", "')'", "'else'", "'while'", "'for'", "'do'", 
                     "'switch'", "','", "'case'", "'default'", "':'", "'send'", 
                     "'new'", "'::'", "'to'", "'via'", "'^'", "'!!'", "'break'", 
                     "'++'", "'--'", "'='", "':='", "'+='", "'-='", "'*='", 
                     "'/='", "'%='", "'<<'", "'const'", "'unsigned'", "'*'", 
                     "'&'", "'true'", "'false'", "'null'", "'static_cast'", 
                     "'<'", "'>'", "'!'", "'-'", "'+'", "'~'", "'/'", "'%'", 
                     "'>>'", "'<='", "'>='", "'=='", "'==='", "'!='", "'!=='", 
                     "'<>'", "'|'", "'not'", "'&&'", "'and'", "'||'", "'or'", 
                     "'?'", "'#'", "'.'", "'->'", "'['", "']'", "'=>'" ]

    symbolicNames = [ "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                      "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                      "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                      "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                      "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                      "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                      "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                      "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                      "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                      "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                      "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                      "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                      "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                      "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                      "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                      "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                      "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                      "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                      "PRIMITIVE", "REAL", "INTEGER", "STRING", "QUOTED", 
                      "IDENTIFIER", "COMMENT", "SPACE", "OTHER" ]

    RULE_guard = 0
    RULE_body = 1
    RULE_statement = 2
    RULE_section = 3
    RULE_simple = 4
    RULE_typeName = 5
    RULE_expression = 6
    RULE_path = 7
    RULE_suffix = 8
    RULE_arguments = 9
    RULE_argument = 10
    RULE_name = 11

    ruleNames =  [ "guard", "body", "statement", "section", "simple", "typeName", 
                   "expression", "path", "suffix", "arguments", "argument", 
                   "name" ]

    EOF = Token.EOF
    T__0=1
    T__1=2
    T__2=3
    T__3=4
    T__4=5
    T__5=6
    T__6=7
    T__7=8
    T__8=9
    T__9=10
    T__10=11
    T__11=12
    T__12=13
    T__13=14
    T__14=15
    T__15=16
    T__16=17
    T__17=18
    T__18=19
    T__19=20
    T__20=21
    T__21=22
    T__22=23
    T__23=24
    T__24=25
    T__25=26
    T__26=27
    T__27=28
    T__28=29
    T__29=30
    T__30=31
    T__31=32
    T__32=33
    T__33=34
    T__34=35
    T__35=36
    T__36=37
    T__37=38
    T__38=39
    T__39=40
    T__40=41
    T__41=42
    T__42=43
    T__43=44
    T__44=45
    T__45=46
    T__46=47
    T__47=48
    T__48=49
    T__49=50
    T__50=51
    T__51=52
    T__52=53
    T__53=54
    T__54=55
    T__55=56
    T__56=57
    T__57=58
    T__58=59
    T__59=60
    T__60=61
    T__61=62
    T__62=63
    T__63=64
    T__64=65
    T__65=66
    T__66=67
    T__67=68
    T__68=69
    T__69=70
    T__70=71
    PRIMITIVE=72
    REAL=73
    INTEGER=74
    STRING=75
    QUOTED=76
    IDENTIFIER=77
    COMMENT=78
    SPACE=79
    OTHER=80

    def __init__(self, input:TokenStream, output:TextIO = sys.stdout):
        super().__init__(input, output)
        self.checkVersion("4.13.2")
        self._interp = ParserATNSimulator(self, self.atn, self.decisionsToDFA, self.sharedContextCache)
        self._predicates = None




    class GuardContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def expression(self):
            return self.getTypedRuleContext(ActionsParser.ExpressionContext,0)


        def EOF(self):
            return self.getToken(ActionsParser.EOF, 0)

        def getRuleIndex(self):
            return ActionsParser.RULE_guard




    def guard(self):

        localctx = ActionsParser.GuardContext(self, self._ctx, self.state)
        self.enterRule(localctx, 0, self.RULE_guard)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 25
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if _la==1:
                self.state = 24
                self.match(ActionsParser.T__0)


            self.state = 27
            self.expression(0)
            self.state = 29
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if _la==2:
                self.state = 28
                self.match(ActionsParser.T__1)


            self.state = 31
            self.match(ActionsParser.EOF)
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class BodyContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def EOF(self):
            return self.getToken(ActionsParser.EOF, 0)

        def statement(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(ActionsParser.StatementContext)
            else:
                return self.getTypedRuleContext(ActionsParser.StatementContext,i)


        def getRuleIndex(self):
            return ActionsParser.RULE_body




    def body(self):

        localctx = ActionsParser.BodyContext(self, self._ctx, self.state)
        self.enterRule(localctx, 2, self.RULE_body)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 36
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while (((_la) & ~0x3f) == 0 and ((1 << _la) & 103212834350) != 0) or ((((_la - 66)) & ~0x3f) == 0 and ((1 << (_la - 66)) & 3137) != 0):
                self.state = 33
                self.statement()
                self.state = 38
                self._errHandler.sync(self)
                _la = self._input.LA(1)

            self.state = 39
            self.match(ActionsParser.EOF)
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class StatementContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser


        def getRuleIndex(self):
            return ActionsParser.RULE_statement

     
        def copyFrom(self, ctx:ParserRuleContext):
            super().copyFrom(ctx)



    class WhileLoopContext(StatementContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ActionsParser.StatementContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def expression(self):
            return self.getTypedRuleContext(ActionsParser.ExpressionContext,0)

        def statement(self):
            return self.getTypedRuleContext(ActionsParser.StatementContext,0)



    class BlockContext(StatementContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ActionsParser.StatementContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def statement(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(ActionsParser.StatementContext)
            else:
                return self.getTypedRuleContext(ActionsParser.StatementContext,i)

        def simple(self):
            return self.getTypedRuleContext(ActionsParser.SimpleContext,0)



    class DoLoopContext(StatementContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ActionsParser.StatementContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def statement(self):
            return self.getTypedRuleContext(ActionsParser.StatementContext,0)

        def expression(self):
            return self.getTypedRuleContext(ActionsParser.ExpressionContext,0)



    class BranchContext(StatementContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ActionsParser.StatementContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def expression(self):
            return self.getTypedRuleContext(ActionsParser.ExpressionContext,0)

        def statement(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(ActionsParser.StatementContext)
            else:
                return self.getTypedRuleContext(ActionsParser.StatementContext,i)



    class ForLoopContext(StatementContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ActionsParser.StatementContext
            super().__init__(parser)
            self.first = None # SimpleContext
            self.update = None # SimpleContext
            self.copyFrom(ctx)

        def statement(self):
            return self.getTypedRuleContext(ActionsParser.StatementContext,0)

        def expression(self):
            return self.getTypedRuleContext(ActionsParser.ExpressionContext,0)

        def simple(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(ActionsParser.SimpleContext)
            else:
                return self.getTypedRuleContext(ActionsParser.SimpleContext,i)



    class TerminatedContext(StatementContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ActionsParser.StatementContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def simple(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(ActionsParser.SimpleContext)
            else:
                return self.getTypedRuleContext(ActionsParser.SimpleContext,i)



    class SwitchContext(StatementContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ActionsParser.StatementContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def expression(self):
            return self.getTypedRuleContext(ActionsParser.ExpressionContext,0)

        def section(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(ActionsParser.SectionContext)
            else:
                return self.getTypedRuleContext(ActionsParser.SectionContext,i)




    def statement(self):

        localctx = ActionsParser.StatementContext(self, self._ctx, self.state)
        self.enterRule(localctx, 4, self.RULE_statement)
        self._la = 0 # Token type
        try:
            self.state = 114
            self._errHandler.sync(self)
            la_ = self._interp.adaptivePredict(self._input,12,self._ctx)
            if la_ == 1:
                localctx = ActionsParser.BlockContext(self, localctx)
                self.enterOuterAlt(localctx, 1)
                self.state = 41
                self.match(ActionsParser.T__2)
                self.state = 45
                self._errHandler.sync(self)
                _alt = self._interp.adaptivePredict(self._input,3,self._ctx)
                while _alt!=2 and _alt!=ATN.INVALID_ALT_NUMBER:
                    if _alt==1:
                        self.state = 42
                        self.statement() 
                    self.state = 47
                    self._errHandler.sync(self)
                    _alt = self._interp.adaptivePredict(self._input,3,self._ctx)

                self.state = 49
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if (((_la) & ~0x3f) == 0 and ((1 << _la) & 103212832770) != 0) or ((((_la - 66)) & ~0x3f) == 0 and ((1 << (_la - 66)) & 3137) != 0):
                    self.state = 48
                    self.simple()


                self.state = 51
                self.match(ActionsParser.T__3)
                pass

            elif la_ == 2:
                localctx = ActionsParser.BranchContext(self, localctx)
                self.enterOuterAlt(localctx, 2)
                self.state = 52
                self.match(ActionsParser.T__4)
                self.state = 53
                self.match(ActionsParser.T__5)
                self.state = 54
                self.expression(0)
                self.state = 55
                self.match(ActionsParser.T__6)
                self.state = 56
                self.statement()
                self.state = 59
                self._errHandler.sync(self)
                la_ = self._interp.adaptivePredict(self._input,5,self._ctx)
                if la_ == 1:
                    self.state = 57
                    self.match(ActionsParser.T__7)
                    self.state = 58
                    self.statement()


                pass

            elif la_ == 3:
                localctx = ActionsParser.WhileLoopContext(self, localctx)
                self.enterOuterAlt(localctx, 3)
                self.state = 61
                self.match(ActionsParser.T__8)
                self.state = 62
                self.match(ActionsParser.T__5)
                self.state = 63
                self.expression(0)
                self.state = 64
                self.match(ActionsParser.T__6)
                self.state = 65
                self.statement()
                pass

            elif la_ == 4:
                localctx = ActionsParser.ForLoopContext(self, localctx)
                self.enterOuterAlt(localctx, 4)
                self.state = 67
                self.match(ActionsParser.T__9)
                self.state = 68
                self.match(ActionsParser.T__5)
                self.state = 70
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if (((_la) & ~0x3f) == 0 and ((1 << _la) & 103212832770) != 0) or ((((_la - 66)) & ~0x3f) == 0 and ((1 << (_la - 66)) & 3137) != 0):
                    self.state = 69
                    localctx.first = self.simple()


                self.state = 72
                self.match(ActionsParser.T__1)
                self.state = 74
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if (((_la) & ~0x3f) == 0 and ((1 << _la) & 1153457550896977984) != 0) or ((((_la - 66)) & ~0x3f) == 0 and ((1 << (_la - 66)) & 3969) != 0):
                    self.state = 73
                    self.expression(0)


                self.state = 76
                self.match(ActionsParser.T__1)
                self.state = 78
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if (((_la) & ~0x3f) == 0 and ((1 << _la) & 103212832770) != 0) or ((((_la - 66)) & ~0x3f) == 0 and ((1 << (_la - 66)) & 3137) != 0):
                    self.state = 77
                    localctx.update = self.simple()


                self.state = 80
                self.match(ActionsParser.T__6)
                self.state = 81
                self.statement()
                pass

            elif la_ == 5:
                localctx = ActionsParser.DoLoopContext(self, localctx)
                self.enterOuterAlt(localctx, 5)
                self.state = 82
                self.match(ActionsParser.T__10)
                self.state = 83
                self.statement()
                self.state = 84
                self.match(ActionsParser.T__8)
                self.state = 85
                self.match(ActionsParser.T__5)
                self.state = 86
                self.expression(0)
                self.state = 87
                self.match(ActionsParser.T__6)
                self.state = 88
                self.match(ActionsParser.T__1)
                pass

            elif la_ == 6:
                localctx = ActionsParser.SwitchContext(self, localctx)
                self.enterOuterAlt(localctx, 6)
                self.state = 90
                self.match(ActionsParser.T__11)
                self.state = 91
                self.match(ActionsParser.T__5)
                self.state = 92
                self.expression(0)
                self.state = 93
                self.match(ActionsParser.T__6)
                self.state = 94
                self.match(ActionsParser.T__2)
                self.state = 98
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                while _la==14 or _la==15:
                    self.state = 95
                    self.section()
                    self.state = 100
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)

                self.state = 101
                self.match(ActionsParser.T__3)
                pass

            elif la_ == 7:
                localctx = ActionsParser.TerminatedContext(self, localctx)
                self.enterOuterAlt(localctx, 7)
                self.state = 111
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if (((_la) & ~0x3f) == 0 and ((1 << _la) & 103212832770) != 0) or ((((_la - 66)) & ~0x3f) == 0 and ((1 << (_la - 66)) & 3137) != 0):
                    self.state = 103
                    self.simple()
                    self.state = 108
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)
                    while _la==13:
                        self.state = 104
                        self.match(ActionsParser.T__12)
                        self.state = 105
                        self.simple()
                        self.state = 110
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)



                self.state = 113
                self.match(ActionsParser.T__1)
                pass


        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class SectionContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def expression(self):
            return self.getTypedRuleContext(ActionsParser.ExpressionContext,0)


        def statement(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(ActionsParser.StatementContext)
            else:
                return self.getTypedRuleContext(ActionsParser.StatementContext,i)


        def getRuleIndex(self):
            return ActionsParser.RULE_section




    def section(self):

        localctx = ActionsParser.SectionContext(self, self._ctx, self.state)
        self.enterRule(localctx, 6, self.RULE_section)
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 119
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [14]:
                self.state = 116
                self.match(ActionsParser.T__13)
                self.state = 117
                self.expression(0)
                pass
            elif token in [15]:
                self.state = 118
                self.match(ActionsParser.T__14)
                pass
            else:
                raise NoViableAltException(self)

            self.state = 121
            self.match(ActionsParser.T__15)
            self.state = 125
            self._errHandler.sync(self)
            _alt = self._interp.adaptivePredict(self._input,14,self._ctx)
            while _alt!=2 and _alt!=ATN.INVALID_ALT_NUMBER:
                if _alt==1:
                    self.state = 122
                    self.statement() 
                self.state = 127
                self._errHandler.sync(self)
                _alt = self._interp.adaptivePredict(self._input,14,self._ctx)

        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class SimpleContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser


        def getRuleIndex(self):
            return ActionsParser.RULE_simple

     
        def copyFrom(self, ctx:ParserRuleContext):
            super().copyFrom(ctx)



    class EvaluationContext(SimpleContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ActionsParser.SimpleContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def path(self):
            return self.getTypedRuleContext(ActionsParser.PathContext,0)

        def expression(self):
            return self.getTypedRuleContext(ActionsParser.ExpressionContext,0)



    class SendMarkContext(SimpleContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ActionsParser.SimpleContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def expression(self):
            return self.getTypedRuleContext(ActionsParser.ExpressionContext,0)



    class ReturnValueContext(SimpleContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ActionsParser.SimpleContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def expression(self):
            return self.getTypedRuleContext(ActionsParser.ExpressionContext,0)



    class AssignmentContext(SimpleContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ActionsParser.SimpleContext
            super().__init__(parser)
            self.operator = None # Token
            self.copyFrom(ctx)

        def path(self):
            return self.getTypedRuleContext(ActionsParser.PathContext,0)

        def expression(self):
            return self.getTypedRuleContext(ActionsParser.ExpressionContext,0)



    class BreakLoopContext(SimpleContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ActionsParser.SimpleContext
            super().__init__(parser)
            self.copyFrom(ctx)



    class IncrementContext(SimpleContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ActionsParser.SimpleContext
            super().__init__(parser)
            self.operator = None # Token
            self.copyFrom(ctx)

        def expression(self):
            return self.getTypedRuleContext(ActionsParser.ExpressionContext,0)



    class SendContext(SimpleContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ActionsParser.SimpleContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def name(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(ActionsParser.NameContext)
            else:
                return self.getTypedRuleContext(ActionsParser.NameContext,i)

        def arguments(self):
            return self.getTypedRuleContext(ActionsParser.ArgumentsContext,0)

        def expression(self):
            return self.getTypedRuleContext(ActionsParser.ExpressionContext,0)



    class DeclarationContext(SimpleContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ActionsParser.SimpleContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def typeName(self):
            return self.getTypedRuleContext(ActionsParser.TypeNameContext,0)

        def name(self):
            return self.getTypedRuleContext(ActionsParser.NameContext,0)

        def expression(self):
            return self.getTypedRuleContext(ActionsParser.ExpressionContext,0)

        def PRIMITIVE(self):
            return self.getToken(ActionsParser.PRIMITIVE, 0)



    def simple(self):

        localctx = ActionsParser.SimpleContext(self, self._ctx, self.state)
        self.enterRule(localctx, 8, self.RULE_simple)
        self._la = 0 # Token type
        try:
            self.state = 176
            self._errHandler.sync(self)
            la_ = self._interp.adaptivePredict(self._input,21,self._ctx)
            if la_ == 1:
                localctx = ActionsParser.SendContext(self, localctx)
                self.enterOuterAlt(localctx, 1)
                self.state = 128
                self.match(ActionsParser.T__16)
                self.state = 130
                self._errHandler.sync(self)
                la_ = self._interp.adaptivePredict(self._input,15,self._ctx)
                if la_ == 1:
                    self.state = 129
                    self.match(ActionsParser.T__17)


                self.state = 137
                self._errHandler.sync(self)
                _alt = self._interp.adaptivePredict(self._input,16,self._ctx)
                while _alt!=2 and _alt!=ATN.INVALID_ALT_NUMBER:
                    if _alt==1:
                        self.state = 132
                        self.name()
                        self.state = 133
                        self.match(ActionsParser.T__18) 
                    self.state = 139
                    self._errHandler.sync(self)
                    _alt = self._interp.adaptivePredict(self._input,16,self._ctx)

                self.state = 140
                self.name()
                self.state = 142
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==6:
                    self.state = 141
                    self.arguments()


                self.state = 146
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==20 or _la==21:
                    self.state = 144
                    _la = self._input.LA(1)
                    if not(_la==20 or _la==21):
                        self._errHandler.recoverInline(self)
                    else:
                        self._errHandler.reportMatch(self)
                        self.consume()
                    self.state = 145
                    self.expression(0)


                pass

            elif la_ == 2:
                localctx = ActionsParser.SendMarkContext(self, localctx)
                self.enterOuterAlt(localctx, 2)
                self.state = 148
                _la = self._input.LA(1)
                if not(_la==22 or _la==23):
                    self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 149
                self.expression(0)
                pass

            elif la_ == 3:
                localctx = ActionsParser.ReturnValueContext(self, localctx)
                self.enterOuterAlt(localctx, 3)
                self.state = 150
                self.match(ActionsParser.T__0)
                self.state = 152
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if (((_la) & ~0x3f) == 0 and ((1 << _la) & 1153457550896977984) != 0) or ((((_la - 66)) & ~0x3f) == 0 and ((1 << (_la - 66)) & 3969) != 0):
                    self.state = 151
                    self.expression(0)


                pass

            elif la_ == 4:
                localctx = ActionsParser.BreakLoopContext(self, localctx)
                self.enterOuterAlt(localctx, 4)
                self.state = 154
                self.match(ActionsParser.T__23)
                pass

            elif la_ == 5:
                localctx = ActionsParser.IncrementContext(self, localctx)
                self.enterOuterAlt(localctx, 5)
                self.state = 155
                localctx.operator = self._input.LT(1)
                _la = self._input.LA(1)
                if not(_la==25 or _la==26):
                    localctx.operator = self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 156
                self.expression(0)
                pass

            elif la_ == 6:
                localctx = ActionsParser.DeclarationContext(self, localctx)
                self.enterOuterAlt(localctx, 6)
                self.state = 157
                self.typeName()
                self.state = 158
                self.name()
                self.state = 159
                _la = self._input.LA(1)
                if not(_la==27 or _la==28):
                    self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 160
                self.expression(0)
                pass

            elif la_ == 7:
                localctx = ActionsParser.DeclarationContext(self, localctx)
                self.enterOuterAlt(localctx, 7)
                self.state = 162
                self.match(ActionsParser.PRIMITIVE)
                self.state = 163
                self.name()
                pass

            elif la_ == 8:
                localctx = ActionsParser.AssignmentContext(self, localctx)
                self.enterOuterAlt(localctx, 8)
                self.state = 164
                self.path()
                self.state = 165
                localctx.operator = self._input.LT(1)
                _la = self._input.LA(1)
                if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 17045651456) != 0)):
                    localctx.operator = self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 166
                self.expression(0)
                pass

            elif la_ == 9:
                localctx = ActionsParser.AssignmentContext(self, localctx)
                self.enterOuterAlt(localctx, 9)
                self.state = 168
                self.path()
                self.state = 169
                localctx.operator = self._input.LT(1)
                _la = self._input.LA(1)
                if not(_la==25 or _la==26):
                    localctx.operator = self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                pass

            elif la_ == 10:
                localctx = ActionsParser.EvaluationContext(self, localctx)
                self.enterOuterAlt(localctx, 10)
                self.state = 171
                self.path()
                self.state = 174
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==34:
                    self.state = 172
                    self.match(ActionsParser.T__33)
                    self.state = 173
                    self.expression(0)


                pass


        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class TypeNameContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser
            self.base = None # Token
            self.pointer = None # Token

        def IDENTIFIER(self, i:int=None):
            if i is None:
                return self.getTokens(ActionsParser.IDENTIFIER)
            else:
                return self.getToken(ActionsParser.IDENTIFIER, i)

        def PRIMITIVE(self):
            return self.getToken(ActionsParser.PRIMITIVE, 0)

        def getRuleIndex(self):
            return ActionsParser.RULE_typeName




    def typeName(self):

        localctx = ActionsParser.TypeNameContext(self, self._ctx, self.state)
        self.enterRule(localctx, 10, self.RULE_typeName)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 181
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while _la==35 or _la==36:
                self.state = 178
                _la = self._input.LA(1)
                if not(_la==35 or _la==36):
                    self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 183
                self._errHandler.sync(self)
                _la = self._input.LA(1)

            self.state = 188
            self._errHandler.sync(self)
            _alt = self._interp.adaptivePredict(self._input,23,self._ctx)
            while _alt!=2 and _alt!=ATN.INVALID_ALT_NUMBER:
                if _alt==1:
                    self.state = 184
                    self.match(ActionsParser.IDENTIFIER)
                    self.state = 185
                    self.match(ActionsParser.T__18) 
                self.state = 190
                self._errHandler.sync(self)
                _alt = self._interp.adaptivePredict(self._input,23,self._ctx)

            self.state = 191
            localctx.base = self._input.LT(1)
            _la = self._input.LA(1)
            if not(_la==72 or _la==77):
                localctx.base = self._errHandler.recoverInline(self)
            else:
                self._errHandler.reportMatch(self)
                self.consume()
            self.state = 193
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if _la==37 or _la==38:
                self.state = 192
                localctx.pointer = self._input.LT(1)
                _la = self._input.LA(1)
                if not(_la==37 or _la==38):
                    localctx.pointer = self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()


        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class ExpressionContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser


        def getRuleIndex(self):
            return ActionsParser.RULE_expression

     
        def copyFrom(self, ctx:ParserRuleContext):
            super().copyFrom(ctx)


    class ReferenceContext(ExpressionContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ActionsParser.ExpressionContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def path(self):
            return self.getTypedRuleContext(ActionsParser.PathContext,0)



    class CastContext(ExpressionContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ActionsParser.ExpressionContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def typeName(self):
            return self.getTypedRuleContext(ActionsParser.TypeNameContext,0)

        def path(self):
            return self.getTypedRuleContext(ActionsParser.PathContext,0)

        def INTEGER(self):
            return self.getToken(ActionsParser.INTEGER, 0)
        def expression(self):
            return self.getTypedRuleContext(ActionsParser.ExpressionContext,0)



    class ConditionalContext(ExpressionContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ActionsParser.ExpressionContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def expression(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(ActionsParser.ExpressionContext)
            else:
                return self.getTypedRuleContext(ActionsParser.ExpressionContext,i)



    class BinaryContext(ExpressionContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ActionsParser.ExpressionContext
            super().__init__(parser)
            self.operator = None # Token
            self.copyFrom(ctx)

        def expression(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(ActionsParser.ExpressionContext)
            else:
                return self.getTypedRuleContext(ActionsParser.ExpressionContext,i)



    class UnaryContext(ExpressionContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ActionsParser.ExpressionContext
            super().__init__(parser)
            self.operator = None # Token
            self.copyFrom(ctx)

        def expression(self):
            return self.getTypedRuleContext(ActionsParser.ExpressionContext,0)



    class CreationContext(ExpressionContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ActionsParser.ExpressionContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def path(self):
            return self.getTypedRuleContext(ActionsParser.PathContext,0)



    class LiteralContext(ExpressionContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ActionsParser.ExpressionContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def INTEGER(self):
            return self.getToken(ActionsParser.INTEGER, 0)
        def REAL(self):
            return self.getToken(ActionsParser.REAL, 0)
        def STRING(self):
            return self.getToken(ActionsParser.STRING, 0)


    class GroupContext(ExpressionContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ActionsParser.ExpressionContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def expression(self):
            return self.getTypedRuleContext(ActionsParser.ExpressionContext,0)




    def expression(self, _p:int=0):
        _parentctx = self._ctx
        _parentState = self.state
        localctx = ActionsParser.ExpressionContext(self, self._ctx, _parentState)
        _prevctx = localctx
        _startState = 12
        self.enterRecursionRule(localctx, 12, self.RULE_expression, _p)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 227
            self._errHandler.sync(self)
            la_ = self._interp.adaptivePredict(self._input,26,self._ctx)
            if la_ == 1:
                localctx = ActionsParser.ReferenceContext(self, localctx)
                self._ctx = localctx
                _prevctx = localctx

                self.state = 196
                self.path()
                pass

            elif la_ == 2:
                localctx = ActionsParser.LiteralContext(self, localctx)
                self._ctx = localctx
                _prevctx = localctx
                self.state = 197
                _la = self._input.LA(1)
                if not(((((_la - 39)) & ~0x3f) == 0 and ((1 << (_la - 39)) & 120259084295) != 0)):
                    self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                pass

            elif la_ == 3:
                localctx = ActionsParser.CastContext(self, localctx)
                self._ctx = localctx
                _prevctx = localctx
                self.state = 198
                self.match(ActionsParser.T__5)
                self.state = 199
                self.typeName()
                self.state = 200
                self.match(ActionsParser.T__6)
                self.state = 207
                self._errHandler.sync(self)
                token = self._input.LA(1)
                if token in [11, 12, 14, 15, 18, 20, 21, 35, 66, 76, 77]:
                    self.state = 201
                    self.path()
                    pass
                elif token in [74]:
                    self.state = 202
                    self.match(ActionsParser.INTEGER)
                    pass
                elif token in [6]:
                    self.state = 203
                    self.match(ActionsParser.T__5)
                    self.state = 204
                    self.expression(0)
                    self.state = 205
                    self.match(ActionsParser.T__6)
                    pass
                else:
                    raise NoViableAltException(self)

                pass

            elif la_ == 4:
                localctx = ActionsParser.CastContext(self, localctx)
                self._ctx = localctx
                _prevctx = localctx
                self.state = 209
                self.match(ActionsParser.T__41)
                self.state = 210
                self.match(ActionsParser.T__42)
                self.state = 211
                self.typeName()
                self.state = 212
                self.match(ActionsParser.T__43)
                self.state = 213
                self.match(ActionsParser.T__5)
                self.state = 214
                self.expression(0)
                self.state = 215
                self.match(ActionsParser.T__6)
                pass

            elif la_ == 5:
                localctx = ActionsParser.GroupContext(self, localctx)
                self._ctx = localctx
                _prevctx = localctx
                self.state = 217
                self.match(ActionsParser.T__5)
                self.state = 218
                self.expression(0)
                self.state = 219
                self.match(ActionsParser.T__6)
                pass

            elif la_ == 6:
                localctx = ActionsParser.CreationContext(self, localctx)
                self._ctx = localctx
                _prevctx = localctx
                self.state = 221
                self.match(ActionsParser.T__17)
                self.state = 222
                self.path()
                pass

            elif la_ == 7:
                localctx = ActionsParser.UnaryContext(self, localctx)
                self._ctx = localctx
                _prevctx = localctx
                self.state = 223
                localctx.operator = self._input.LT(1)
                _la = self._input.LA(1)
                if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 527765589721088) != 0)):
                    localctx.operator = self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 224
                self.expression(12)
                pass

            elif la_ == 8:
                localctx = ActionsParser.UnaryContext(self, localctx)
                self._ctx = localctx
                _prevctx = localctx
                self.state = 225
                localctx.operator = self.match(ActionsParser.T__59)
                self.state = 226
                self.expression(4)
                pass


            self._ctx.stop = self._input.LT(-1)
            self.state = 264
            self._errHandler.sync(self)
            _alt = self._interp.adaptivePredict(self._input,28,self._ctx)
            while _alt!=2 and _alt!=ATN.INVALID_ALT_NUMBER:
                if _alt==1:
                    if self._parseListeners is not None:
                        self.triggerExitRuleEvent()
                    _prevctx = localctx
                    self.state = 262
                    self._errHandler.sync(self)
                    la_ = self._interp.adaptivePredict(self._input,27,self._ctx)
                    if la_ == 1:
                        localctx = ActionsParser.BinaryContext(self, ActionsParser.ExpressionContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_expression)
                        self.state = 229
                        if not self.precpred(self._ctx, 11):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 11)")
                        self.state = 230
                        localctx.operator = self._input.LT(1)
                        _la = self._input.LA(1)
                        if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 1688987299217408) != 0)):
                            localctx.operator = self._errHandler.recoverInline(self)
                        else:
                            self._errHandler.reportMatch(self)
                            self.consume()
                        self.state = 231
                        self.expression(12)
                        pass

                    elif la_ == 2:
                        localctx = ActionsParser.BinaryContext(self, ActionsParser.ExpressionContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_expression)
                        self.state = 232
                        if not self.precpred(self._ctx, 10):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 10)")
                        self.state = 233
                        localctx.operator = self._input.LT(1)
                        _la = self._input.LA(1)
                        if not(_la==46 or _la==47):
                            localctx.operator = self._errHandler.recoverInline(self)
                        else:
                            self._errHandler.reportMatch(self)
                            self.consume()
                        self.state = 234
                        self.expression(11)
                        pass

                    elif la_ == 3:
                        localctx = ActionsParser.BinaryContext(self, ActionsParser.ExpressionContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_expression)
                        self.state = 235
                        if not self.precpred(self._ctx, 9):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 9)")
                        self.state = 236
                        localctx.operator = self._input.LT(1)
                        _la = self._input.LA(1)
                        if not(_la==34 or _la==51):
                            localctx.operator = self._errHandler.recoverInline(self)
                        else:
                            self._errHandler.reportMatch(self)
                            self.consume()
                        self.state = 237
                        self.expression(10)
                        pass

                    elif la_ == 4:
                        localctx = ActionsParser.BinaryContext(self, ActionsParser.ExpressionContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_expression)
                        self.state = 238
                        if not self.precpred(self._ctx, 8):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 8)")
                        self.state = 239
                        localctx.operator = self._input.LT(1)
                        _la = self._input.LA(1)
                        if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 13537187161178112) != 0)):
                            localctx.operator = self._errHandler.recoverInline(self)
                        else:
                            self._errHandler.reportMatch(self)
                            self.consume()
                        self.state = 240
                        self.expression(9)
                        pass

                    elif la_ == 5:
                        localctx = ActionsParser.BinaryContext(self, ActionsParser.ExpressionContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_expression)
                        self.state = 241
                        if not self.precpred(self._ctx, 7):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 7)")
                        self.state = 242
                        localctx.operator = self._input.LT(1)
                        _la = self._input.LA(1)
                        if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 558446353928159232) != 0)):
                            localctx.operator = self._errHandler.recoverInline(self)
                        else:
                            self._errHandler.reportMatch(self)
                            self.consume()
                        self.state = 243
                        self.expression(8)
                        pass

                    elif la_ == 6:
                        localctx = ActionsParser.BinaryContext(self, ActionsParser.ExpressionContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_expression)
                        self.state = 244
                        if not self.precpred(self._ctx, 6):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 6)")
                        self.state = 245
                        localctx.operator = self.match(ActionsParser.T__37)
                        self.state = 246
                        self.expression(7)
                        pass

                    elif la_ == 7:
                        localctx = ActionsParser.BinaryContext(self, ActionsParser.ExpressionContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_expression)
                        self.state = 247
                        if not self.precpred(self._ctx, 5):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 5)")
                        self.state = 248
                        localctx.operator = self.match(ActionsParser.T__58)
                        self.state = 249
                        self.expression(6)
                        pass

                    elif la_ == 8:
                        localctx = ActionsParser.BinaryContext(self, ActionsParser.ExpressionContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_expression)
                        self.state = 250
                        if not self.precpred(self._ctx, 3):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 3)")
                        self.state = 251
                        localctx.operator = self._input.LT(1)
                        _la = self._input.LA(1)
                        if not(_la==61 or _la==62):
                            localctx.operator = self._errHandler.recoverInline(self)
                        else:
                            self._errHandler.reportMatch(self)
                            self.consume()
                        self.state = 252
                        self.expression(4)
                        pass

                    elif la_ == 9:
                        localctx = ActionsParser.BinaryContext(self, ActionsParser.ExpressionContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_expression)
                        self.state = 253
                        if not self.precpred(self._ctx, 2):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 2)")
                        self.state = 254
                        localctx.operator = self._input.LT(1)
                        _la = self._input.LA(1)
                        if not(_la==63 or _la==64):
                            localctx.operator = self._errHandler.recoverInline(self)
                        else:
                            self._errHandler.reportMatch(self)
                            self.consume()
                        self.state = 255
                        self.expression(3)
                        pass

                    elif la_ == 10:
                        localctx = ActionsParser.ConditionalContext(self, ActionsParser.ExpressionContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_expression)
                        self.state = 256
                        if not self.precpred(self._ctx, 1):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 1)")
                        self.state = 257
                        self.match(ActionsParser.T__64)
                        self.state = 258
                        self.expression(0)
                        self.state = 259
                        self.match(ActionsParser.T__15)
                        self.state = 260
                        self.expression(1)
                        pass

             
                self.state = 266
                self._errHandler.sync(self)
                _alt = self._interp.adaptivePredict(self._input,28,self._ctx)

        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.unrollRecursionContexts(_parentctx)
        return localctx


    class PathContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def name(self):
            return self.getTypedRuleContext(ActionsParser.NameContext,0)


        def suffix(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(ActionsParser.SuffixContext)
            else:
                return self.getTypedRuleContext(ActionsParser.SuffixContext,i)


        def getRuleIndex(self):
            return ActionsParser.RULE_path




    def path(self):

        localctx = ActionsParser.PathContext(self, self._ctx, self.state)
        self.enterRule(localctx, 14, self.RULE_path)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 268
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if _la==66:
                self.state = 267
                self.match(ActionsParser.T__65)


            self.state = 270
            self.name()
            self.state = 274
            self._errHandler.sync(self)
            _alt = self._interp.adaptivePredict(self._input,30,self._ctx)
            while _alt!=2 and _alt!=ATN.INVALID_ALT_NUMBER:
                if _alt==1:
                    self.state = 271
                    self.suffix() 
                self.state = 276
                self._errHandler.sync(self)
                _alt = self._interp.adaptivePredict(self._input,30,self._ctx)

        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class SuffixContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def name(self):
            return self.getTypedRuleContext(ActionsParser.NameContext,0)


        def expression(self):
            return self.getTypedRuleContext(ActionsParser.ExpressionContext,0)


        def arguments(self):
            return self.getTypedRuleContext(ActionsParser.ArgumentsContext,0)


        def getRuleIndex(self):
            return ActionsParser.RULE_suffix




    def suffix(self):

        localctx = ActionsParser.SuffixContext(self, self._ctx, self.state)
        self.enterRule(localctx, 16, self.RULE_suffix)
        self._la = 0 # Token type
        try:
            self.state = 287
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [19, 67, 68]:
                self.enterOuterAlt(localctx, 1)
                self.state = 277
                _la = self._input.LA(1)
                if not(((((_la - 19)) & ~0x3f) == 0 and ((1 << (_la - 19)) & 844424930131969) != 0)):
                    self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 280
                self._errHandler.sync(self)
                token = self._input.LA(1)
                if token in [11, 12, 14, 15, 18, 20, 21, 35, 76, 77]:
                    self.state = 278
                    self.name()
                    pass
                elif token in [17]:
                    self.state = 279
                    self.match(ActionsParser.T__16)
                    pass
                else:
                    raise NoViableAltException(self)

                pass
            elif token in [69]:
                self.enterOuterAlt(localctx, 2)
                self.state = 282
                self.match(ActionsParser.T__68)
                self.state = 283
                self.expression(0)
                self.state = 284
                self.match(ActionsParser.T__69)
                pass
            elif token in [6]:
                self.enterOuterAlt(localctx, 3)
                self.state = 286
                self.arguments()
                pass
            else:
                raise NoViableAltException(self)

        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class ArgumentsContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def argument(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(ActionsParser.ArgumentContext)
            else:
                return self.getTypedRuleContext(ActionsParser.ArgumentContext,i)


        def getRuleIndex(self):
            return ActionsParser.RULE_arguments




    def arguments(self):

        localctx = ActionsParser.ArgumentsContext(self, self._ctx, self.state)
        self.enterRule(localctx, 18, self.RULE_arguments)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 289
            self.match(ActionsParser.T__5)
            self.state = 298
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if (((_la) & ~0x3f) == 0 and ((1 << _la) & 1153457550896977984) != 0) or ((((_la - 66)) & ~0x3f) == 0 and ((1 << (_la - 66)) & 3969) != 0):
                self.state = 290
                self.argument()
                self.state = 295
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                while _la==13:
                    self.state = 291
                    self.match(ActionsParser.T__12)
                    self.state = 292
                    self.argument()
                    self.state = 297
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)



            self.state = 300
            self.match(ActionsParser.T__6)
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class ArgumentContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def expression(self):
            return self.getTypedRuleContext(ActionsParser.ExpressionContext,0)


        def name(self):
            return self.getTypedRuleContext(ActionsParser.NameContext,0)


        def getRuleIndex(self):
            return ActionsParser.RULE_argument




    def argument(self):

        localctx = ActionsParser.ArgumentContext(self, self._ctx, self.state)
        self.enterRule(localctx, 20, self.RULE_argument)
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 305
            self._errHandler.sync(self)
            la_ = self._interp.adaptivePredict(self._input,35,self._ctx)
            if la_ == 1:
                self.state = 302
                self.name()
                self.state = 303
                self.match(ActionsParser.T__70)


            self.state = 307
            self.expression(0)
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class NameContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def IDENTIFIER(self):
            return self.getToken(ActionsParser.IDENTIFIER, 0)

        def QUOTED(self):
            return self.getToken(ActionsParser.QUOTED, 0)

        def getRuleIndex(self):
            return ActionsParser.RULE_name




    def name(self):

        localctx = ActionsParser.NameContext(self, self._ctx, self.state)
        self.enterRule(localctx, 22, self.RULE_name)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 309
            _la = self._input.LA(1)
            if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 34363201536) != 0) or _la==76 or _la==77):
                self._errHandler.recoverInline(self)
            else:
                self._errHandler.reportMatch(self)
                self.consume()
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx



    def sempred(self, localctx:RuleContext, ruleIndex:int, predIndex:int):
        if self._predicates == None:
            self._predicates = dict()
        self._predicates[6] = self.expression_sempred
        pred = self._predicates.get(ruleIndex, None)
        if pred is None:
            raise Exception("No predicate with index:" + str(ruleIndex))
        else:
            return pred(localctx, predIndex)

    def expression_sempred(self, localctx:ExpressionContext, predIndex:int):
            if predIndex == 0:
                return self.precpred(self._ctx, 11)
         

            if predIndex == 1:
                return self.precpred(self._ctx, 10)
         

            if predIndex == 2:
                return self.precpred(self._ctx, 9)
         

            if predIndex == 3:
                return self.precpred(self._ctx, 8)
         

            if predIndex == 4:
                return self.precpred(self._ctx, 7)
         

            if predIndex == 5:
                return self.precpred(self._ctx, 6)
         

            if predIndex == 6:
                return self.precpred(self._ctx, 5)
         

            if predIndex == 7:
                return self.precpred(self._ctx, 3)
         

            if predIndex == 8:
                return self.precpred(self._ctx, 2)
         

            if predIndex == 9:
                return self.precpred(self._ctx, 1)
         




