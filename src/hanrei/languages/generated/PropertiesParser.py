# Generated from Properties.g4 by ANTLR 4.13.2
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
        4,1,90,235,2,0,7,0,2,1,7,1,2,2,7,2,2,3,7,3,2,4,7,4,2,5,7,5,2,6,7,
        6,2,7,7,7,2,8,7,8,2,9,7,9,2,10,7,10,2,11,7,11,2,12,7,12,2,13,7,13,
        1,0,1,0,1,0,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,3,1,41,8,1,1,1,3,
        1,44,8,1,3,1,46,8,1,1,2,1,2,1,2,1,2,1,2,1,2,3,2,54,8,2,3,2,56,8,
        2,1,3,1,3,1,3,1,3,1,3,1,3,3,3,64,8,3,1,3,1,3,1,3,1,3,1,3,1,3,1,3,
        3,3,73,8,3,1,3,1,3,1,3,3,3,78,8,3,1,4,1,4,1,4,5,4,83,8,4,10,4,12,
        4,86,9,4,1,5,1,5,1,5,1,5,5,5,92,8,5,10,5,12,5,95,9,5,1,5,1,5,1,5,
        1,5,1,6,1,6,1,6,1,6,5,6,105,8,6,10,6,12,6,108,9,6,1,7,1,7,1,8,1,
        8,1,8,1,8,1,8,1,8,3,8,118,8,8,1,8,1,8,1,8,1,8,1,8,1,8,1,8,1,8,1,
        8,1,8,1,8,1,8,1,8,3,8,133,8,8,1,8,1,8,1,8,3,8,138,8,8,1,8,1,8,1,
        8,1,8,1,8,1,8,5,8,146,8,8,10,8,12,8,149,9,8,1,8,1,8,1,8,1,8,1,8,
        1,8,3,8,157,8,8,1,8,1,8,1,8,1,8,3,8,163,8,8,3,8,165,8,8,1,9,1,9,
        1,9,3,9,170,8,9,1,9,5,9,173,8,9,10,9,12,9,176,9,9,1,9,1,9,1,9,1,
        9,1,9,1,9,1,9,1,9,3,9,186,8,9,1,9,1,9,1,9,1,9,3,9,192,8,9,1,9,1,
        9,1,9,1,9,1,9,1,9,5,9,200,8,9,10,9,12,9,203,9,9,1,10,1,10,1,10,3,
        10,208,8,10,1,10,1,10,1,10,1,10,3,10,214,8,10,1,11,1,11,1,11,1,11,
        5,11,220,8,11,10,11,12,11,223,9,11,3,11,225,8,11,1,11,1,11,1,12,
        1,12,3,12,231,8,12,1,13,1,13,1,13,0,1,18,14,0,2,4,6,8,10,12,14,16,
        18,20,22,24,26,0,14,1,0,2,4,1,0,12,13,1,0,18,19,2,0,16,16,22,34,
        1,0,35,49,1,0,50,53,1,0,54,55,2,0,43,43,60,66,1,0,70,72,1,0,74,76,
        1,0,79,81,2,0,78,78,82,82,1,0,83,84,8,0,2,20,22,24,29,29,32,32,36,
        41,44,55,69,76,87,88,262,0,28,1,0,0,0,2,45,1,0,0,0,4,55,1,0,0,0,
        6,57,1,0,0,0,8,79,1,0,0,0,10,87,1,0,0,0,12,100,1,0,0,0,14,109,1,
        0,0,0,16,164,1,0,0,0,18,191,1,0,0,0,20,213,1,0,0,0,22,215,1,0,0,
        0,24,230,1,0,0,0,26,232,1,0,0,0,28,29,3,2,1,0,29,30,5,0,0,1,30,1,
        1,0,0,0,31,32,3,10,5,0,32,33,3,2,1,0,33,46,1,0,0,0,34,35,3,4,2,0,
        35,36,5,1,0,0,36,37,3,6,3,0,37,46,1,0,0,0,38,43,3,6,3,0,39,41,5,
        1,0,0,40,39,1,0,0,0,40,41,1,0,0,0,41,42,1,0,0,0,42,44,3,4,2,0,43,
        40,1,0,0,0,43,44,1,0,0,0,44,46,1,0,0,0,45,31,1,0,0,0,45,34,1,0,0,
        0,45,38,1,0,0,0,46,3,1,0,0,0,47,48,7,0,0,0,48,56,3,12,6,0,49,50,
        5,5,0,0,50,53,3,12,6,0,51,52,5,3,0,0,52,54,3,12,6,0,53,51,1,0,0,
        0,53,54,1,0,0,0,54,56,1,0,0,0,55,47,1,0,0,0,55,49,1,0,0,0,56,5,1,
        0,0,0,57,77,3,8,4,0,58,59,5,6,0,0,59,60,5,7,0,0,60,63,3,8,4,0,61,
        62,5,8,0,0,62,64,3,12,6,0,63,61,1,0,0,0,63,64,1,0,0,0,64,78,1,0,
        0,0,65,66,5,9,0,0,66,78,3,8,4,0,67,68,5,10,0,0,68,72,5,11,0,0,69,
        70,5,85,0,0,70,73,7,1,0,0,71,73,5,14,0,0,72,69,1,0,0,0,72,71,1,0,
        0,0,73,78,1,0,0,0,74,75,5,15,0,0,75,76,5,16,0,0,76,78,5,15,0,0,77,
        58,1,0,0,0,77,65,1,0,0,0,77,67,1,0,0,0,77,74,1,0,0,0,77,78,1,0,0,
        0,78,7,1,0,0,0,79,84,3,12,6,0,80,81,5,17,0,0,81,83,3,12,6,0,82,80,
        1,0,0,0,83,86,1,0,0,0,84,82,1,0,0,0,84,85,1,0,0,0,85,9,1,0,0,0,86,
        84,1,0,0,0,87,88,7,2,0,0,88,93,3,24,12,0,89,90,5,1,0,0,90,92,3,24,
        12,0,91,89,1,0,0,0,92,95,1,0,0,0,93,91,1,0,0,0,93,94,1,0,0,0,94,
        96,1,0,0,0,95,93,1,0,0,0,96,97,5,20,0,0,97,98,3,24,12,0,98,99,5,
        21,0,0,99,11,1,0,0,0,100,106,3,16,8,0,101,102,3,14,7,0,102,103,3,
        16,8,0,103,105,1,0,0,0,104,101,1,0,0,0,105,108,1,0,0,0,106,104,1,
        0,0,0,106,107,1,0,0,0,107,13,1,0,0,0,108,106,1,0,0,0,109,110,7,3,
        0,0,110,15,1,0,0,0,111,112,7,4,0,0,112,165,3,16,8,0,113,118,7,5,
        0,0,114,115,5,15,0,0,115,116,5,16,0,0,116,118,5,15,0,0,117,113,1,
        0,0,0,117,114,1,0,0,0,118,119,1,0,0,0,119,165,3,12,6,0,120,121,3,
        10,5,0,121,122,3,12,6,0,122,165,1,0,0,0,123,132,7,6,0,0,124,125,
        5,56,0,0,125,126,3,12,6,0,126,127,5,57,0,0,127,133,1,0,0,0,128,129,
        5,58,0,0,129,130,3,12,6,0,130,131,5,59,0,0,131,133,1,0,0,0,132,124,
        1,0,0,0,132,128,1,0,0,0,133,165,1,0,0,0,134,162,3,18,9,0,135,137,
        7,7,0,0,136,138,5,35,0,0,137,136,1,0,0,0,137,138,1,0,0,0,138,139,
        1,0,0,0,139,163,3,18,9,0,140,141,5,20,0,0,141,142,5,67,0,0,142,147,
        3,18,9,0,143,144,5,1,0,0,144,146,3,18,9,0,145,143,1,0,0,0,146,149,
        1,0,0,0,147,145,1,0,0,0,147,148,1,0,0,0,148,150,1,0,0,0,149,147,
        1,0,0,0,150,151,5,68,0,0,151,163,1,0,0,0,152,153,5,69,0,0,153,156,
        3,24,12,0,154,155,5,7,0,0,155,157,3,18,9,0,156,154,1,0,0,0,156,157,
        1,0,0,0,157,163,1,0,0,0,158,159,7,8,0,0,159,163,3,24,12,0,160,161,
        5,73,0,0,161,163,7,9,0,0,162,135,1,0,0,0,162,140,1,0,0,0,162,152,
        1,0,0,0,162,158,1,0,0,0,162,160,1,0,0,0,162,163,1,0,0,0,163,165,
        1,0,0,0,164,111,1,0,0,0,164,117,1,0,0,0,164,120,1,0,0,0,164,123,
        1,0,0,0,164,134,1,0,0,0,165,17,1,0,0,0,166,169,6,9,-1,0,167,170,
        3,26,13,0,168,170,5,86,0,0,169,167,1,0,0,0,169,168,1,0,0,0,170,174,
        1,0,0,0,171,173,3,20,10,0,172,171,1,0,0,0,173,176,1,0,0,0,174,172,
        1,0,0,0,174,175,1,0,0,0,175,192,1,0,0,0,176,174,1,0,0,0,177,192,
        5,85,0,0,178,179,5,58,0,0,179,185,3,2,1,0,180,181,5,77,0,0,181,182,
        3,12,6,0,182,183,5,21,0,0,183,184,3,12,6,0,184,186,1,0,0,0,185,180,
        1,0,0,0,185,186,1,0,0,0,186,187,1,0,0,0,187,188,5,59,0,0,188,192,
        1,0,0,0,189,190,5,78,0,0,190,192,3,18,9,3,191,166,1,0,0,0,191,177,
        1,0,0,0,191,178,1,0,0,0,191,189,1,0,0,0,192,201,1,0,0,0,193,194,
        10,2,0,0,194,195,7,10,0,0,195,200,3,18,9,3,196,197,10,1,0,0,197,
        198,7,11,0,0,198,200,3,18,9,2,199,193,1,0,0,0,199,196,1,0,0,0,200,
        203,1,0,0,0,201,199,1,0,0,0,201,202,1,0,0,0,202,19,1,0,0,0,203,201,
        1,0,0,0,204,205,7,12,0,0,205,207,3,24,12,0,206,208,3,22,11,0,207,
        206,1,0,0,0,207,208,1,0,0,0,208,214,1,0,0,0,209,210,5,56,0,0,210,
        211,3,18,9,0,211,212,5,57,0,0,212,214,1,0,0,0,213,204,1,0,0,0,213,
        209,1,0,0,0,214,21,1,0,0,0,215,224,5,58,0,0,216,221,3,12,6,0,217,
        218,5,1,0,0,218,220,3,12,6,0,219,217,1,0,0,0,220,223,1,0,0,0,221,
        219,1,0,0,0,221,222,1,0,0,0,222,225,1,0,0,0,223,221,1,0,0,0,224,
        216,1,0,0,0,224,225,1,0,0,0,225,226,1,0,0,0,226,227,5,59,0,0,227,
        23,1,0,0,0,228,231,3,26,13,0,229,231,5,86,0,0,230,228,1,0,0,0,230,
        229,1,0,0,0,231,25,1,0,0,0,232,233,7,13,0,0,233,27,1,0,0,0,29,40,
        43,45,53,55,63,72,77,84,93,106,117,132,137,147,156,162,164,169,174,
        185,191,199,201,207,213,221,224,230
    ]

class PropertiesParser ( Parser ):

    grammarFileName = "Properties.g4"

    atn = ATNDeserializer().deserialize(serializedATN())

    decisionsToDFA = [ DFA(ds, i) for i, ds in enumerate(atn.decisionToState) ]

    sharedContextCache = PredictionContextCache()

    literalNames = [ "<INVALID>", "','", "'before'", "'until'", "'between'", 
                     "'after'", "'leads'", "'to'", "'without'", "'precedes'", 
                     "'at'", "'most'", "'times'", "'time'", "'once'", "'again'", 
                     "'and'", "'then'", "'all'", "'some'", "'in'", "':'", 
                     "'U'", "'W'", "'R'", "'&&'", "'&'", "'||'", "'|'", 
                     "'or'", "'->'", "'=>'", "'implies'", "'<->'", "'<=>'", 
                     "'!'", "'not'", "'G'", "'F'", "'X'", "'GF'", "'FG'", 
                     "'[]'", "'<>'", "'AG'", "'AF'", "'AX'", "'EG'", "'EF'", 
                     "'EX'", "'never'", "'always'", "'eventually'", "'reachable'", 
                     "'A'", "'E'", "'['", "']'", "'('", "')'", "'='", "'=='", 
                     "'!='", "'<'", "'<='", "'>'", "'>='", "'{'", "'}'", 
                     "'sends'", "'receives'", "'loses'", "'enters'", "'is'", 
                     "'sent'", "'received'", "'lost'", "'?'", "'-'", "'*'", 
                     "'/'", "'%'", "'+'", "'.'", "'::'" ]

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
                      "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                      "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                      "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                      "<INVALID>", "INTEGER", "STRING", "QUOTED", "IDENTIFIER", 
                      "SPACE", "OTHER" ]

    RULE_whole = 0
    RULE_pattern = 1
    RULE_scope = 2
    RULE_claim = 3
    RULE_chain = 4
    RULE_binder = 5
    RULE_formula = 6
    RULE_connective = 7
    RULE_unary = 8
    RULE_term = 9
    RULE_suffix = 10
    RULE_arguments = 11
    RULE_label = 12
    RULE_name = 13

    ruleNames =  [ "whole", "pattern", "scope", "claim", "chain", "binder", 
                   "formula", "connective", "unary", "term", "suffix", "arguments", 
                   "label", "name" ]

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
    T__71=72
    T__72=73
    T__73=74
    T__74=75
    T__75=76
    T__76=77
    T__77=78
    T__78=79
    T__79=80
    T__80=81
    T__81=82
    T__82=83
    T__83=84
    INTEGER=85
    STRING=86
    QUOTED=87
    IDENTIFIER=88
    SPACE=89
    OTHER=90

    def __init__(self, input:TokenStream, output:TextIO = sys.stdout):
        super().__init__(input, output)
        self.checkVersion("4.13.2")
        self._interp = ParserATNSimulator(self, self.atn, self.decisionsToDFA, self.sharedContextCache)
        self._predicates = None




    class WholeContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def pattern(self):
            return self.getTypedRuleContext(PropertiesParser.PatternContext,0)


        def EOF(self):
            return self.getToken(PropertiesParser.EOF, 0)

        def getRuleIndex(self):
            return PropertiesParser.RULE_whole




    def whole(self):

        localctx = PropertiesParser.WholeContext(self, self._ctx, self.state)
        self.enterRule(localctx, 0, self.RULE_whole)
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 28
            self.pattern()
            self.state = 29
            self.match(PropertiesParser.EOF)
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class PatternContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser


        def getRuleIndex(self):
            return PropertiesParser.RULE_pattern

     
        def copyFrom(self, ctx:ParserRuleContext):
            super().copyFrom(ctx)



    class ScopedContext(PatternContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a PropertiesParser.PatternContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def scope(self):
            return self.getTypedRuleContext(PropertiesParser.ScopeContext,0)

        def claim(self):
            return self.getTypedRuleContext(PropertiesParser.ClaimContext,0)



    class QuantifiedPatternContext(PatternContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a PropertiesParser.PatternContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def binder(self):
            return self.getTypedRuleContext(PropertiesParser.BinderContext,0)

        def pattern(self):
            return self.getTypedRuleContext(PropertiesParser.PatternContext,0)




    def pattern(self):

        localctx = PropertiesParser.PatternContext(self, self._ctx, self.state)
        self.enterRule(localctx, 2, self.RULE_pattern)
        self._la = 0 # Token type
        try:
            self.state = 45
            self._errHandler.sync(self)
            la_ = self._interp.adaptivePredict(self._input,2,self._ctx)
            if la_ == 1:
                localctx = PropertiesParser.QuantifiedPatternContext(self, localctx)
                self.enterOuterAlt(localctx, 1)
                self.state = 31
                self.binder()
                self.state = 32
                self.pattern()
                pass

            elif la_ == 2:
                localctx = PropertiesParser.ScopedContext(self, localctx)
                self.enterOuterAlt(localctx, 2)
                self.state = 34
                self.scope()
                self.state = 35
                self.match(PropertiesParser.T__0)
                self.state = 36
                self.claim()
                pass

            elif la_ == 3:
                localctx = PropertiesParser.ScopedContext(self, localctx)
                self.enterOuterAlt(localctx, 3)
                self.state = 38
                self.claim()
                self.state = 43
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if (((_la) & ~0x3f) == 0 and ((1 << _la) & 62) != 0):
                    self.state = 40
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)
                    if _la==1:
                        self.state = 39
                        self.match(PropertiesParser.T__0)


                    self.state = 42
                    self.scope()


                pass


        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class ScopeContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser
            self.word = None # Token

        def formula(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(PropertiesParser.FormulaContext)
            else:
                return self.getTypedRuleContext(PropertiesParser.FormulaContext,i)


        def getRuleIndex(self):
            return PropertiesParser.RULE_scope




    def scope(self):

        localctx = PropertiesParser.ScopeContext(self, self._ctx, self.state)
        self.enterRule(localctx, 4, self.RULE_scope)
        self._la = 0 # Token type
        try:
            self.state = 55
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [2, 3, 4]:
                self.enterOuterAlt(localctx, 1)
                self.state = 47
                localctx.word = self._input.LT(1)
                _la = self._input.LA(1)
                if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 28) != 0)):
                    localctx.word = self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 48
                self.formula()
                pass
            elif token in [5]:
                self.enterOuterAlt(localctx, 2)
                self.state = 49
                localctx.word = self.match(PropertiesParser.T__4)
                self.state = 50
                self.formula()
                self.state = 53
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==3:
                    self.state = 51
                    self.match(PropertiesParser.T__2)
                    self.state = 52
                    self.formula()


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


    class ClaimContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser
            self.verb = None # Token

        def chain(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(PropertiesParser.ChainContext)
            else:
                return self.getTypedRuleContext(PropertiesParser.ChainContext,i)


        def INTEGER(self):
            return self.getToken(PropertiesParser.INTEGER, 0)

        def formula(self):
            return self.getTypedRuleContext(PropertiesParser.FormulaContext,0)


        def getRuleIndex(self):
            return PropertiesParser.RULE_claim




    def claim(self):

        localctx = PropertiesParser.ClaimContext(self, self._ctx, self.state)
        self.enterRule(localctx, 6, self.RULE_claim)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 57
            self.chain()
            self.state = 77
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [6]:
                self.state = 58
                localctx.verb = self.match(PropertiesParser.T__5)
                self.state = 59
                self.match(PropertiesParser.T__6)
                self.state = 60
                self.chain()
                self.state = 63
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==8:
                    self.state = 61
                    self.match(PropertiesParser.T__7)
                    self.state = 62
                    self.formula()


                pass
            elif token in [9]:
                self.state = 65
                localctx.verb = self.match(PropertiesParser.T__8)
                self.state = 66
                self.chain()
                pass
            elif token in [10]:
                self.state = 67
                localctx.verb = self.match(PropertiesParser.T__9)
                self.state = 68
                self.match(PropertiesParser.T__10)
                self.state = 72
                self._errHandler.sync(self)
                token = self._input.LA(1)
                if token in [85]:
                    self.state = 69
                    self.match(PropertiesParser.INTEGER)
                    self.state = 70
                    _la = self._input.LA(1)
                    if not(_la==12 or _la==13):
                        self._errHandler.recoverInline(self)
                    else:
                        self._errHandler.reportMatch(self)
                        self.consume()
                    pass
                elif token in [14]:
                    self.state = 71
                    self.match(PropertiesParser.T__13)
                    pass
                else:
                    raise NoViableAltException(self)

                pass
            elif token in [15]:
                self.state = 74
                localctx.verb = self.match(PropertiesParser.T__14)
                self.state = 75
                self.match(PropertiesParser.T__15)
                self.state = 76
                self.match(PropertiesParser.T__14)
                pass
            elif token in [-1, 1, 2, 3, 4, 5, 59, 77]:
                pass
            else:
                pass
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class ChainContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def formula(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(PropertiesParser.FormulaContext)
            else:
                return self.getTypedRuleContext(PropertiesParser.FormulaContext,i)


        def getRuleIndex(self):
            return PropertiesParser.RULE_chain




    def chain(self):

        localctx = PropertiesParser.ChainContext(self, self._ctx, self.state)
        self.enterRule(localctx, 8, self.RULE_chain)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 79
            self.formula()
            self.state = 84
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while _la==17:
                self.state = 80
                self.match(PropertiesParser.T__16)
                self.state = 81
                self.formula()
                self.state = 86
                self._errHandler.sync(self)
                _la = self._input.LA(1)

        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class BinderContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser
            self.quantifier = None # Token

        def label(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(PropertiesParser.LabelContext)
            else:
                return self.getTypedRuleContext(PropertiesParser.LabelContext,i)


        def getRuleIndex(self):
            return PropertiesParser.RULE_binder




    def binder(self):

        localctx = PropertiesParser.BinderContext(self, self._ctx, self.state)
        self.enterRule(localctx, 10, self.RULE_binder)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 87
            localctx.quantifier = self._input.LT(1)
            _la = self._input.LA(1)
            if not(_la==18 or _la==19):
                localctx.quantifier = self._errHandler.recoverInline(self)
            else:
                self._errHandler.reportMatch(self)
                self.consume()
            self.state = 88
            self.label()
            self.state = 93
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while _la==1:
                self.state = 89
                self.match(PropertiesParser.T__0)
                self.state = 90
                self.label()
                self.state = 95
                self._errHandler.sync(self)
                _la = self._input.LA(1)

            self.state = 96
            self.match(PropertiesParser.T__19)
            self.state = 97
            self.label()
            self.state = 98
            self.match(PropertiesParser.T__20)
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class FormulaContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def unary(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(PropertiesParser.UnaryContext)
            else:
                return self.getTypedRuleContext(PropertiesParser.UnaryContext,i)


        def connective(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(PropertiesParser.ConnectiveContext)
            else:
                return self.getTypedRuleContext(PropertiesParser.ConnectiveContext,i)


        def getRuleIndex(self):
            return PropertiesParser.RULE_formula




    def formula(self):

        localctx = PropertiesParser.FormulaContext(self, self._ctx, self.state)
        self.enterRule(localctx, 12, self.RULE_formula)
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 100
            self.unary()
            self.state = 106
            self._errHandler.sync(self)
            _alt = self._interp.adaptivePredict(self._input,10,self._ctx)
            while _alt!=2 and _alt!=ATN.INVALID_ALT_NUMBER:
                if _alt==1:
                    self.state = 101
                    self.connective()
                    self.state = 102
                    self.unary() 
                self.state = 108
                self._errHandler.sync(self)
                _alt = self._interp.adaptivePredict(self._input,10,self._ctx)

        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class ConnectiveContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser


        def getRuleIndex(self):
            return PropertiesParser.RULE_connective




    def connective(self):

        localctx = PropertiesParser.ConnectiveContext(self, self._ctx, self.state)
        self.enterRule(localctx, 14, self.RULE_connective)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 109
            _la = self._input.LA(1)
            if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 34355609600) != 0)):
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


    class UnaryContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser


        def getRuleIndex(self):
            return PropertiesParser.RULE_unary

     
        def copyFrom(self, ctx:ParserRuleContext):
            super().copyFrom(ctx)



    class QuantifiedContext(UnaryContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a PropertiesParser.UnaryContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def binder(self):
            return self.getTypedRuleContext(PropertiesParser.BinderContext,0)

        def formula(self):
            return self.getTypedRuleContext(PropertiesParser.FormulaContext,0)



    class PrefixedContext(UnaryContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a PropertiesParser.UnaryContext
            super().__init__(parser)
            self.operator = None # Token
            self.copyFrom(ctx)

        def unary(self):
            return self.getTypedRuleContext(PropertiesParser.UnaryContext,0)



    class WordedContext(UnaryContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a PropertiesParser.UnaryContext
            super().__init__(parser)
            self.word = None # Token
            self.copyFrom(ctx)

        def formula(self):
            return self.getTypedRuleContext(PropertiesParser.FormulaContext,0)



    class AtomContext(UnaryContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a PropertiesParser.UnaryContext
            super().__init__(parser)
            self.operator = None # Token
            self.negation = None # Token
            self.copyFrom(ctx)

        def term(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(PropertiesParser.TermContext)
            else:
                return self.getTypedRuleContext(PropertiesParser.TermContext,i)

        def label(self):
            return self.getTypedRuleContext(PropertiesParser.LabelContext,0)



    class BranchingContext(UnaryContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a PropertiesParser.UnaryContext
            super().__init__(parser)
            self.runs = None # Token
            self.copyFrom(ctx)

        def formula(self):
            return self.getTypedRuleContext(PropertiesParser.FormulaContext,0)




    def unary(self):

        localctx = PropertiesParser.UnaryContext(self, self._ctx, self.state)
        self.enterRule(localctx, 16, self.RULE_unary)
        self._la = 0 # Token type
        try:
            self.state = 164
            self._errHandler.sync(self)
            la_ = self._interp.adaptivePredict(self._input,17,self._ctx)
            if la_ == 1:
                localctx = PropertiesParser.PrefixedContext(self, localctx)
                self.enterOuterAlt(localctx, 1)
                self.state = 111
                localctx.operator = self._input.LT(1)
                _la = self._input.LA(1)
                if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 1125865547104256) != 0)):
                    localctx.operator = self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 112
                self.unary()
                pass

            elif la_ == 2:
                localctx = PropertiesParser.WordedContext(self, localctx)
                self.enterOuterAlt(localctx, 2)
                self.state = 117
                self._errHandler.sync(self)
                token = self._input.LA(1)
                if token in [50, 51, 52, 53]:
                    self.state = 113
                    localctx.word = self._input.LT(1)
                    _la = self._input.LA(1)
                    if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 16888498602639360) != 0)):
                        localctx.word = self._errHandler.recoverInline(self)
                    else:
                        self._errHandler.reportMatch(self)
                        self.consume()
                    pass
                elif token in [15]:
                    self.state = 114
                    localctx.word = self.match(PropertiesParser.T__14)
                    self.state = 115
                    self.match(PropertiesParser.T__15)
                    self.state = 116
                    self.match(PropertiesParser.T__14)
                    pass
                else:
                    raise NoViableAltException(self)

                self.state = 119
                self.formula()
                pass

            elif la_ == 3:
                localctx = PropertiesParser.QuantifiedContext(self, localctx)
                self.enterOuterAlt(localctx, 3)
                self.state = 120
                self.binder()
                self.state = 121
                self.formula()
                pass

            elif la_ == 4:
                localctx = PropertiesParser.BranchingContext(self, localctx)
                self.enterOuterAlt(localctx, 4)
                self.state = 123
                localctx.runs = self._input.LT(1)
                _la = self._input.LA(1)
                if not(_la==54 or _la==55):
                    localctx.runs = self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 132
                self._errHandler.sync(self)
                token = self._input.LA(1)
                if token in [56]:
                    self.state = 124
                    self.match(PropertiesParser.T__55)
                    self.state = 125
                    self.formula()
                    self.state = 126
                    self.match(PropertiesParser.T__56)
                    pass
                elif token in [58]:
                    self.state = 128
                    self.match(PropertiesParser.T__57)
                    self.state = 129
                    self.formula()
                    self.state = 130
                    self.match(PropertiesParser.T__58)
                    pass
                else:
                    raise NoViableAltException(self)

                pass

            elif la_ == 5:
                localctx = PropertiesParser.AtomContext(self, localctx)
                self.enterOuterAlt(localctx, 5)
                self.state = 134
                self.term(0)
                self.state = 162
                self._errHandler.sync(self)
                token = self._input.LA(1)
                if token in [43, 60, 61, 62, 63, 64, 65, 66]:
                    self.state = 135
                    localctx.operator = self._input.LT(1)
                    _la = self._input.LA(1)
                    if not(((((_la - 43)) & ~0x3f) == 0 and ((1 << (_la - 43)) & 16646145) != 0)):
                        localctx.operator = self._errHandler.recoverInline(self)
                    else:
                        self._errHandler.reportMatch(self)
                        self.consume()
                    self.state = 137
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)
                    if _la==35:
                        self.state = 136
                        localctx.negation = self.match(PropertiesParser.T__34)


                    self.state = 139
                    self.term(0)
                    pass
                elif token in [20]:
                    self.state = 140
                    localctx.operator = self.match(PropertiesParser.T__19)
                    self.state = 141
                    self.match(PropertiesParser.T__66)
                    self.state = 142
                    self.term(0)
                    self.state = 147
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)
                    while _la==1:
                        self.state = 143
                        self.match(PropertiesParser.T__0)
                        self.state = 144
                        self.term(0)
                        self.state = 149
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)

                    self.state = 150
                    self.match(PropertiesParser.T__67)
                    pass
                elif token in [69]:
                    self.state = 152
                    localctx.operator = self.match(PropertiesParser.T__68)
                    self.state = 153
                    self.label()
                    self.state = 156
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)
                    if _la==7:
                        self.state = 154
                        self.match(PropertiesParser.T__6)
                        self.state = 155
                        self.term(0)


                    pass
                elif token in [70, 71, 72]:
                    self.state = 158
                    localctx.operator = self._input.LT(1)
                    _la = self._input.LA(1)
                    if not(((((_la - 70)) & ~0x3f) == 0 and ((1 << (_la - 70)) & 7) != 0)):
                        localctx.operator = self._errHandler.recoverInline(self)
                    else:
                        self._errHandler.reportMatch(self)
                        self.consume()
                    self.state = 159
                    self.label()
                    pass
                elif token in [73]:
                    self.state = 160
                    self.match(PropertiesParser.T__72)
                    self.state = 161
                    localctx.operator = self._input.LT(1)
                    _la = self._input.LA(1)
                    if not(((((_la - 74)) & ~0x3f) == 0 and ((1 << (_la - 74)) & 7) != 0)):
                        localctx.operator = self._errHandler.recoverInline(self)
                    else:
                        self._errHandler.reportMatch(self)
                        self.consume()
                    pass
                elif token in [-1, 1, 2, 3, 4, 5, 6, 8, 9, 10, 15, 16, 17, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 57, 59, 77]:
                    pass
                else:
                    pass
                pass


        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class TermContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser


        def getRuleIndex(self):
            return PropertiesParser.RULE_term

     
        def copyFrom(self, ctx:ParserRuleContext):
            super().copyFrom(ctx)


    class PathContext(TermContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a PropertiesParser.TermContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def name(self):
            return self.getTypedRuleContext(PropertiesParser.NameContext,0)

        def STRING(self):
            return self.getToken(PropertiesParser.STRING, 0)
        def suffix(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(PropertiesParser.SuffixContext)
            else:
                return self.getTypedRuleContext(PropertiesParser.SuffixContext,i)



    class NumberContext(TermContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a PropertiesParser.TermContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def INTEGER(self):
            return self.getToken(PropertiesParser.INTEGER, 0)


    class MinusContext(TermContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a PropertiesParser.TermContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def term(self):
            return self.getTypedRuleContext(PropertiesParser.TermContext,0)



    class ArithmeticContext(TermContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a PropertiesParser.TermContext
            super().__init__(parser)
            self.operator = None # Token
            self.copyFrom(ctx)

        def term(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(PropertiesParser.TermContext)
            else:
                return self.getTypedRuleContext(PropertiesParser.TermContext,i)



    class GroupContext(TermContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a PropertiesParser.TermContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def pattern(self):
            return self.getTypedRuleContext(PropertiesParser.PatternContext,0)

        def formula(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(PropertiesParser.FormulaContext)
            else:
                return self.getTypedRuleContext(PropertiesParser.FormulaContext,i)




    def term(self, _p:int=0):
        _parentctx = self._ctx
        _parentState = self.state
        localctx = PropertiesParser.TermContext(self, self._ctx, _parentState)
        _prevctx = localctx
        _startState = 18
        self.enterRecursionRule(localctx, 18, self.RULE_term, _p)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 191
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 22, 23, 24, 29, 32, 36, 37, 38, 39, 40, 41, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 69, 70, 71, 72, 73, 74, 75, 76, 86, 87, 88]:
                localctx = PropertiesParser.PathContext(self, localctx)
                self._ctx = localctx
                _prevctx = localctx

                self.state = 169
                self._errHandler.sync(self)
                token = self._input.LA(1)
                if token in [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 22, 23, 24, 29, 32, 36, 37, 38, 39, 40, 41, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 69, 70, 71, 72, 73, 74, 75, 76, 87, 88]:
                    self.state = 167
                    self.name()
                    pass
                elif token in [86]:
                    self.state = 168
                    self.match(PropertiesParser.STRING)
                    pass
                else:
                    raise NoViableAltException(self)

                self.state = 174
                self._errHandler.sync(self)
                _alt = self._interp.adaptivePredict(self._input,19,self._ctx)
                while _alt!=2 and _alt!=ATN.INVALID_ALT_NUMBER:
                    if _alt==1:
                        self.state = 171
                        self.suffix() 
                    self.state = 176
                    self._errHandler.sync(self)
                    _alt = self._interp.adaptivePredict(self._input,19,self._ctx)

                pass
            elif token in [85]:
                localctx = PropertiesParser.NumberContext(self, localctx)
                self._ctx = localctx
                _prevctx = localctx
                self.state = 177
                self.match(PropertiesParser.INTEGER)
                pass
            elif token in [58]:
                localctx = PropertiesParser.GroupContext(self, localctx)
                self._ctx = localctx
                _prevctx = localctx
                self.state = 178
                self.match(PropertiesParser.T__57)
                self.state = 179
                self.pattern()
                self.state = 185
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==77:
                    self.state = 180
                    self.match(PropertiesParser.T__76)
                    self.state = 181
                    self.formula()
                    self.state = 182
                    self.match(PropertiesParser.T__20)
                    self.state = 183
                    self.formula()


                self.state = 187
                self.match(PropertiesParser.T__58)
                pass
            elif token in [78]:
                localctx = PropertiesParser.MinusContext(self, localctx)
                self._ctx = localctx
                _prevctx = localctx
                self.state = 189
                self.match(PropertiesParser.T__77)
                self.state = 190
                self.term(3)
                pass
            else:
                raise NoViableAltException(self)

            self._ctx.stop = self._input.LT(-1)
            self.state = 201
            self._errHandler.sync(self)
            _alt = self._interp.adaptivePredict(self._input,23,self._ctx)
            while _alt!=2 and _alt!=ATN.INVALID_ALT_NUMBER:
                if _alt==1:
                    if self._parseListeners is not None:
                        self.triggerExitRuleEvent()
                    _prevctx = localctx
                    self.state = 199
                    self._errHandler.sync(self)
                    la_ = self._interp.adaptivePredict(self._input,22,self._ctx)
                    if la_ == 1:
                        localctx = PropertiesParser.ArithmeticContext(self, PropertiesParser.TermContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_term)
                        self.state = 193
                        if not self.precpred(self._ctx, 2):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 2)")
                        self.state = 194
                        localctx.operator = self._input.LT(1)
                        _la = self._input.LA(1)
                        if not(((((_la - 79)) & ~0x3f) == 0 and ((1 << (_la - 79)) & 7) != 0)):
                            localctx.operator = self._errHandler.recoverInline(self)
                        else:
                            self._errHandler.reportMatch(self)
                            self.consume()
                        self.state = 195
                        self.term(3)
                        pass

                    elif la_ == 2:
                        localctx = PropertiesParser.ArithmeticContext(self, PropertiesParser.TermContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_term)
                        self.state = 196
                        if not self.precpred(self._ctx, 1):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 1)")
                        self.state = 197
                        localctx.operator = self._input.LT(1)
                        _la = self._input.LA(1)
                        if not(_la==78 or _la==82):
                            localctx.operator = self._errHandler.recoverInline(self)
                        else:
                            self._errHandler.reportMatch(self)
                            self.consume()
                        self.state = 198
                        self.term(2)
                        pass

             
                self.state = 203
                self._errHandler.sync(self)
                _alt = self._interp.adaptivePredict(self._input,23,self._ctx)

        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.unrollRecursionContexts(_parentctx)
        return localctx


    class SuffixContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def label(self):
            return self.getTypedRuleContext(PropertiesParser.LabelContext,0)


        def arguments(self):
            return self.getTypedRuleContext(PropertiesParser.ArgumentsContext,0)


        def term(self):
            return self.getTypedRuleContext(PropertiesParser.TermContext,0)


        def getRuleIndex(self):
            return PropertiesParser.RULE_suffix




    def suffix(self):

        localctx = PropertiesParser.SuffixContext(self, self._ctx, self.state)
        self.enterRule(localctx, 20, self.RULE_suffix)
        self._la = 0 # Token type
        try:
            self.state = 213
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [83, 84]:
                self.enterOuterAlt(localctx, 1)
                self.state = 204
                _la = self._input.LA(1)
                if not(_la==83 or _la==84):
                    self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 205
                self.label()
                self.state = 207
                self._errHandler.sync(self)
                la_ = self._interp.adaptivePredict(self._input,24,self._ctx)
                if la_ == 1:
                    self.state = 206
                    self.arguments()


                pass
            elif token in [56]:
                self.enterOuterAlt(localctx, 2)
                self.state = 209
                self.match(PropertiesParser.T__55)
                self.state = 210
                self.term(0)
                self.state = 211
                self.match(PropertiesParser.T__56)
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

        def formula(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(PropertiesParser.FormulaContext)
            else:
                return self.getTypedRuleContext(PropertiesParser.FormulaContext,i)


        def getRuleIndex(self):
            return PropertiesParser.RULE_arguments




    def arguments(self):

        localctx = PropertiesParser.ArgumentsContext(self, self._ctx, self.state)
        self.enterRule(localctx, 22, self.RULE_arguments)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 215
            self.match(PropertiesParser.T__57)
            self.state = 224
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if (((_la) & ~0x3f) == 0 and ((1 << _la) & 360287940693196796) != 0) or ((((_la - 69)) & ~0x3f) == 0 and ((1 << (_la - 69)) & 983807) != 0):
                self.state = 216
                self.formula()
                self.state = 221
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                while _la==1:
                    self.state = 217
                    self.match(PropertiesParser.T__0)
                    self.state = 218
                    self.formula()
                    self.state = 223
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)



            self.state = 226
            self.match(PropertiesParser.T__58)
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class LabelContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def name(self):
            return self.getTypedRuleContext(PropertiesParser.NameContext,0)


        def STRING(self):
            return self.getToken(PropertiesParser.STRING, 0)

        def getRuleIndex(self):
            return PropertiesParser.RULE_label




    def label(self):

        localctx = PropertiesParser.LabelContext(self, self._ctx, self.state)
        self.enterRule(localctx, 24, self.RULE_label)
        try:
            self.state = 230
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 22, 23, 24, 29, 32, 36, 37, 38, 39, 40, 41, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 69, 70, 71, 72, 73, 74, 75, 76, 87, 88]:
                self.enterOuterAlt(localctx, 1)
                self.state = 228
                self.name()
                pass
            elif token in [86]:
                self.enterOuterAlt(localctx, 2)
                self.state = 229
                self.match(PropertiesParser.STRING)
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


    class NameContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def IDENTIFIER(self):
            return self.getToken(PropertiesParser.IDENTIFIER, 0)

        def QUOTED(self):
            return self.getToken(PropertiesParser.QUOTED, 0)

        def getRuleIndex(self):
            return PropertiesParser.RULE_name




    def name(self):

        localctx = PropertiesParser.NameContext(self, self._ctx, self.state)
        self.enterRule(localctx, 26, self.RULE_name)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 232
            _la = self._input.LA(1)
            if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 72044336042213372) != 0) or ((((_la - 69)) & ~0x3f) == 0 and ((1 << (_la - 69)) & 786687) != 0)):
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
        self._predicates[9] = self.term_sempred
        pred = self._predicates.get(ruleIndex, None)
        if pred is None:
            raise Exception("No predicate with index:" + str(ruleIndex))
        else:
            return pred(localctx, predIndex)

    def term_sempred(self, localctx:TermContext, predIndex:int):
            if predIndex == 0:
                return self.precpred(self._ctx, 2)
         

            if predIndex == 1:
                return self.precpred(self._ctx, 1)
         




