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
        4,1,70,214,2,0,7,0,2,1,7,1,2,2,7,2,2,3,7,3,2,4,7,4,2,5,7,5,2,6,7,
        6,2,7,7,7,2,8,7,8,1,0,3,0,20,8,0,1,0,1,0,3,0,24,8,0,1,0,1,0,1,1,
        5,1,29,8,1,10,1,12,1,32,9,1,1,1,1,1,1,2,1,2,5,2,38,8,2,10,2,12,2,
        41,9,2,1,2,3,2,44,8,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,3,2,54,8,2,
        1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,1,2,3,2,65,8,2,1,2,1,2,3,2,69,8,
        2,1,2,1,2,3,2,73,8,2,1,2,1,2,1,2,3,2,78,8,2,1,2,3,2,81,8,2,1,3,1,
        3,3,3,85,8,3,1,3,1,3,3,3,89,8,3,1,3,1,3,3,3,93,8,3,1,3,1,3,1,3,1,
        3,3,3,99,8,3,1,3,1,3,1,3,1,3,1,3,1,3,1,3,1,3,1,3,1,3,1,3,1,3,3,3,
        113,8,3,1,3,1,3,1,3,1,3,1,3,1,3,1,3,1,3,1,3,1,3,3,3,125,8,3,3,3,
        127,8,3,1,4,1,4,1,4,1,4,1,4,1,4,1,4,1,4,1,4,1,4,1,4,3,4,140,8,4,
        1,4,1,4,1,4,1,4,1,4,1,4,1,4,1,4,1,4,1,4,1,4,1,4,1,4,1,4,1,4,1,4,
        1,4,1,4,1,4,1,4,1,4,1,4,1,4,1,4,1,4,1,4,1,4,1,4,1,4,1,4,5,4,172,
        8,4,10,4,12,4,175,9,4,1,5,3,5,178,8,5,1,5,1,5,5,5,182,8,5,10,5,12,
        5,185,9,5,1,6,1,6,1,6,3,6,190,8,6,1,6,1,6,1,6,1,6,1,6,3,6,197,8,
        6,1,7,1,7,1,7,1,7,5,7,203,8,7,10,7,12,7,206,9,7,3,7,208,8,7,1,7,
        1,7,1,8,1,8,1,8,0,1,8,9,0,2,4,6,8,10,12,14,16,0,17,1,0,13,14,1,0,
        15,16,1,0,18,19,1,0,20,21,1,0,20,26,2,0,28,30,63,65,2,0,16,16,31,
        34,1,0,35,37,1,0,32,33,2,0,27,27,38,38,1,0,39,42,2,0,20,20,43,45,
        1,0,46,47,1,0,49,50,1,0,51,52,1,0,56,58,2,0,13,14,66,67,253,0,19,
        1,0,0,0,2,30,1,0,0,0,4,80,1,0,0,0,6,126,1,0,0,0,8,139,1,0,0,0,10,
        177,1,0,0,0,12,196,1,0,0,0,14,198,1,0,0,0,16,211,1,0,0,0,18,20,5,
        1,0,0,19,18,1,0,0,0,19,20,1,0,0,0,20,21,1,0,0,0,21,23,3,8,4,0,22,
        24,5,2,0,0,23,22,1,0,0,0,23,24,1,0,0,0,24,25,1,0,0,0,25,26,5,0,0,
        1,26,1,1,0,0,0,27,29,3,4,2,0,28,27,1,0,0,0,29,32,1,0,0,0,30,28,1,
        0,0,0,30,31,1,0,0,0,31,33,1,0,0,0,32,30,1,0,0,0,33,34,5,0,0,1,34,
        3,1,0,0,0,35,39,5,3,0,0,36,38,3,4,2,0,37,36,1,0,0,0,38,41,1,0,0,
        0,39,37,1,0,0,0,39,40,1,0,0,0,40,43,1,0,0,0,41,39,1,0,0,0,42,44,
        3,6,3,0,43,42,1,0,0,0,43,44,1,0,0,0,44,45,1,0,0,0,45,81,5,4,0,0,
        46,47,5,5,0,0,47,48,5,6,0,0,48,49,3,8,4,0,49,50,5,7,0,0,50,53,3,
        4,2,0,51,52,5,8,0,0,52,54,3,4,2,0,53,51,1,0,0,0,53,54,1,0,0,0,54,
        81,1,0,0,0,55,56,5,9,0,0,56,57,5,6,0,0,57,58,3,8,4,0,58,59,5,7,0,
        0,59,60,3,4,2,0,60,81,1,0,0,0,61,62,5,10,0,0,62,64,5,6,0,0,63,65,
        3,6,3,0,64,63,1,0,0,0,64,65,1,0,0,0,65,66,1,0,0,0,66,68,5,2,0,0,
        67,69,3,8,4,0,68,67,1,0,0,0,68,69,1,0,0,0,69,70,1,0,0,0,70,72,5,
        2,0,0,71,73,3,6,3,0,72,71,1,0,0,0,72,73,1,0,0,0,73,74,1,0,0,0,74,
        75,5,7,0,0,75,81,3,4,2,0,76,78,3,6,3,0,77,76,1,0,0,0,77,78,1,0,0,
        0,78,79,1,0,0,0,79,81,5,2,0,0,80,35,1,0,0,0,80,46,1,0,0,0,80,55,
        1,0,0,0,80,61,1,0,0,0,80,77,1,0,0,0,81,5,1,0,0,0,82,84,5,11,0,0,
        83,85,5,12,0,0,84,83,1,0,0,0,84,85,1,0,0,0,85,86,1,0,0,0,86,88,3,
        16,8,0,87,89,3,14,7,0,88,87,1,0,0,0,88,89,1,0,0,0,89,92,1,0,0,0,
        90,91,7,0,0,0,91,93,3,8,4,0,92,90,1,0,0,0,92,93,1,0,0,0,93,127,1,
        0,0,0,94,95,7,1,0,0,95,127,3,8,4,0,96,98,5,1,0,0,97,99,3,8,4,0,98,
        97,1,0,0,0,98,99,1,0,0,0,99,127,1,0,0,0,100,127,5,17,0,0,101,102,
        7,2,0,0,102,127,3,8,4,0,103,104,5,67,0,0,104,105,3,16,8,0,105,106,
        7,3,0,0,106,107,3,8,4,0,107,127,1,0,0,0,108,109,5,62,0,0,109,112,
        3,16,8,0,110,111,7,3,0,0,111,113,3,8,4,0,112,110,1,0,0,0,112,113,
        1,0,0,0,113,127,1,0,0,0,114,115,3,10,5,0,115,116,7,4,0,0,116,117,
        3,8,4,0,117,127,1,0,0,0,118,119,3,10,5,0,119,120,7,2,0,0,120,127,
        1,0,0,0,121,124,3,10,5,0,122,123,5,27,0,0,123,125,3,8,4,0,124,122,
        1,0,0,0,124,125,1,0,0,0,125,127,1,0,0,0,126,82,1,0,0,0,126,94,1,
        0,0,0,126,96,1,0,0,0,126,100,1,0,0,0,126,101,1,0,0,0,126,103,1,0,
        0,0,126,108,1,0,0,0,126,114,1,0,0,0,126,118,1,0,0,0,126,121,1,0,
        0,0,127,7,1,0,0,0,128,129,6,4,-1,0,129,140,3,10,5,0,130,140,7,5,
        0,0,131,132,5,6,0,0,132,133,3,8,4,0,133,134,5,7,0,0,134,140,1,0,
        0,0,135,136,7,6,0,0,136,140,3,8,4,11,137,138,5,48,0,0,138,140,3,
        8,4,4,139,128,1,0,0,0,139,130,1,0,0,0,139,131,1,0,0,0,139,135,1,
        0,0,0,139,137,1,0,0,0,140,173,1,0,0,0,141,142,10,10,0,0,142,143,
        7,7,0,0,143,172,3,8,4,11,144,145,10,9,0,0,145,146,7,8,0,0,146,172,
        3,8,4,10,147,148,10,8,0,0,148,149,7,9,0,0,149,172,3,8,4,9,150,151,
        10,7,0,0,151,152,7,10,0,0,152,172,3,8,4,8,153,154,10,6,0,0,154,155,
        7,11,0,0,155,172,3,8,4,7,156,157,10,5,0,0,157,158,7,12,0,0,158,172,
        3,8,4,6,159,160,10,3,0,0,160,161,7,13,0,0,161,172,3,8,4,4,162,163,
        10,2,0,0,163,164,7,14,0,0,164,172,3,8,4,3,165,166,10,1,0,0,166,167,
        5,53,0,0,167,168,3,8,4,0,168,169,5,54,0,0,169,170,3,8,4,1,170,172,
        1,0,0,0,171,141,1,0,0,0,171,144,1,0,0,0,171,147,1,0,0,0,171,150,
        1,0,0,0,171,153,1,0,0,0,171,156,1,0,0,0,171,159,1,0,0,0,171,162,
        1,0,0,0,171,165,1,0,0,0,172,175,1,0,0,0,173,171,1,0,0,0,173,174,
        1,0,0,0,174,9,1,0,0,0,175,173,1,0,0,0,176,178,5,55,0,0,177,176,1,
        0,0,0,177,178,1,0,0,0,178,179,1,0,0,0,179,183,3,16,8,0,180,182,3,
        12,6,0,181,180,1,0,0,0,182,185,1,0,0,0,183,181,1,0,0,0,183,184,1,
        0,0,0,184,11,1,0,0,0,185,183,1,0,0,0,186,189,7,15,0,0,187,190,3,
        16,8,0,188,190,5,11,0,0,189,187,1,0,0,0,189,188,1,0,0,0,190,197,
        1,0,0,0,191,192,5,59,0,0,192,193,3,8,4,0,193,194,5,60,0,0,194,197,
        1,0,0,0,195,197,3,14,7,0,196,186,1,0,0,0,196,191,1,0,0,0,196,195,
        1,0,0,0,197,13,1,0,0,0,198,207,5,6,0,0,199,204,3,8,4,0,200,201,5,
        61,0,0,201,203,3,8,4,0,202,200,1,0,0,0,203,206,1,0,0,0,204,202,1,
        0,0,0,204,205,1,0,0,0,205,208,1,0,0,0,206,204,1,0,0,0,207,199,1,
        0,0,0,207,208,1,0,0,0,208,209,1,0,0,0,209,210,5,7,0,0,210,15,1,0,
        0,0,211,212,7,16,0,0,212,17,1,0,0,0,27,19,23,30,39,43,53,64,68,72,
        77,80,84,88,92,98,112,124,126,139,171,173,177,183,189,196,204,207
    ]

class ActionsParser ( Parser ):

    grammarFileName = "Actions.g4"

    atn = ATNDeserializer().deserialize(serializedATN())

    decisionsToDFA = [ DFA(ds, i) for i, ds in enumerate(atn.decisionToState) ]

    sharedContextCache = PredictionContextCache()

    literalNames = [ "<INVALID>", "'return'", "';'", "'{'", "'}'", "'if'", 
                     "'('", "')'", "'else'", "'while'", "'for'", "'send'", 
                     "'new'", "'to'", "'via'", "'^'", "'!!'", "'break'", 
                     "'++'", "'--'", "'='", "':='", "'+='", "'-='", "'*='", 
                     "'/='", "'%='", "'<<'", "'true'", "'false'", "'null'", 
                     "'!'", "'-'", "'+'", "'~'", "'*'", "'/'", "'%'", "'>>'", 
                     "'<'", "'<='", "'>'", "'>='", "'=='", "'!='", "'<>'", 
                     "'&'", "'|'", "'not'", "'&&'", "'and'", "'||'", "'or'", 
                     "'?'", "':'", "'#'", "'.'", "'->'", "'::'", "'['", 
                     "']'", "','" ]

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
                      "<INVALID>", "<INVALID>", "PRIMITIVE", "REAL", "INTEGER", 
                      "STRING", "QUOTED", "IDENTIFIER", "COMMENT", "SPACE", 
                      "OTHER" ]

    RULE_guard = 0
    RULE_body = 1
    RULE_statement = 2
    RULE_simple = 3
    RULE_expression = 4
    RULE_path = 5
    RULE_suffix = 6
    RULE_arguments = 7
    RULE_name = 8

    ruleNames =  [ "guard", "body", "statement", "simple", "expression", 
                   "path", "suffix", "arguments", "name" ]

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
    PRIMITIVE=62
    REAL=63
    INTEGER=64
    STRING=65
    QUOTED=66
    IDENTIFIER=67
    COMMENT=68
    SPACE=69
    OTHER=70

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
            self.state = 19
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if _la==1:
                self.state = 18
                self.match(ActionsParser.T__0)


            self.state = 21
            self.expression(0)
            self.state = 23
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if _la==2:
                self.state = 22
                self.match(ActionsParser.T__1)


            self.state = 25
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
            self.state = 30
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while (((_la) & ~0x3f) == 0 and ((1 << _la) & 4647714815447395886) != 0) or _la==66 or _la==67:
                self.state = 27
                self.statement()
                self.state = 32
                self._errHandler.sync(self)
                _la = self._input.LA(1)

            self.state = 33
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

        def simple(self):
            return self.getTypedRuleContext(ActionsParser.SimpleContext,0)




    def statement(self):

        localctx = ActionsParser.StatementContext(self, self._ctx, self.state)
        self.enterRule(localctx, 4, self.RULE_statement)
        self._la = 0 # Token type
        try:
            self.state = 80
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [3]:
                localctx = ActionsParser.BlockContext(self, localctx)
                self.enterOuterAlt(localctx, 1)
                self.state = 35
                self.match(ActionsParser.T__2)
                self.state = 39
                self._errHandler.sync(self)
                _alt = self._interp.adaptivePredict(self._input,3,self._ctx)
                while _alt!=2 and _alt!=ATN.INVALID_ALT_NUMBER:
                    if _alt==1:
                        self.state = 36
                        self.statement() 
                    self.state = 41
                    self._errHandler.sync(self)
                    _alt = self._interp.adaptivePredict(self._input,3,self._ctx)

                self.state = 43
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if (((_la) & ~0x3f) == 0 and ((1 << _la) & 4647714815447394306) != 0) or _la==66 or _la==67:
                    self.state = 42
                    self.simple()


                self.state = 45
                self.match(ActionsParser.T__3)
                pass
            elif token in [5]:
                localctx = ActionsParser.BranchContext(self, localctx)
                self.enterOuterAlt(localctx, 2)
                self.state = 46
                self.match(ActionsParser.T__4)
                self.state = 47
                self.match(ActionsParser.T__5)
                self.state = 48
                self.expression(0)
                self.state = 49
                self.match(ActionsParser.T__6)
                self.state = 50
                self.statement()
                self.state = 53
                self._errHandler.sync(self)
                la_ = self._interp.adaptivePredict(self._input,5,self._ctx)
                if la_ == 1:
                    self.state = 51
                    self.match(ActionsParser.T__7)
                    self.state = 52
                    self.statement()


                pass
            elif token in [9]:
                localctx = ActionsParser.WhileLoopContext(self, localctx)
                self.enterOuterAlt(localctx, 3)
                self.state = 55
                self.match(ActionsParser.T__8)
                self.state = 56
                self.match(ActionsParser.T__5)
                self.state = 57
                self.expression(0)
                self.state = 58
                self.match(ActionsParser.T__6)
                self.state = 59
                self.statement()
                pass
            elif token in [10]:
                localctx = ActionsParser.ForLoopContext(self, localctx)
                self.enterOuterAlt(localctx, 4)
                self.state = 61
                self.match(ActionsParser.T__9)
                self.state = 62
                self.match(ActionsParser.T__5)
                self.state = 64
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if (((_la) & ~0x3f) == 0 and ((1 << _la) & 4647714815447394306) != 0) or _la==66 or _la==67:
                    self.state = 63
                    localctx.first = self.simple()


                self.state = 66
                self.match(ActionsParser.T__1)
                self.state = 68
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if ((((_la - 6)) & ~0x3f) == 0 and ((1 << (_la - 6)) & 4468138178884142465) != 0):
                    self.state = 67
                    self.expression(0)


                self.state = 70
                self.match(ActionsParser.T__1)
                self.state = 72
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if (((_la) & ~0x3f) == 0 and ((1 << _la) & 4647714815447394306) != 0) or _la==66 or _la==67:
                    self.state = 71
                    localctx.update = self.simple()


                self.state = 74
                self.match(ActionsParser.T__6)
                self.state = 75
                self.statement()
                pass
            elif token in [1, 2, 11, 13, 14, 15, 16, 17, 18, 19, 55, 62, 66, 67]:
                localctx = ActionsParser.TerminatedContext(self, localctx)
                self.enterOuterAlt(localctx, 5)
                self.state = 77
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if (((_la) & ~0x3f) == 0 and ((1 << _la) & 4647714815447394306) != 0) or _la==66 or _la==67:
                    self.state = 76
                    self.simple()


                self.state = 79
                self.match(ActionsParser.T__1)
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

        def name(self):
            return self.getTypedRuleContext(ActionsParser.NameContext,0)

        def arguments(self):
            return self.getTypedRuleContext(ActionsParser.ArgumentsContext,0)

        def expression(self):
            return self.getTypedRuleContext(ActionsParser.ExpressionContext,0)



    class DeclarationContext(SimpleContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ActionsParser.SimpleContext
            super().__init__(parser)
            self.typeName = None # Token
            self.copyFrom(ctx)

        def name(self):
            return self.getTypedRuleContext(ActionsParser.NameContext,0)

        def expression(self):
            return self.getTypedRuleContext(ActionsParser.ExpressionContext,0)

        def IDENTIFIER(self):
            return self.getToken(ActionsParser.IDENTIFIER, 0)
        def PRIMITIVE(self):
            return self.getToken(ActionsParser.PRIMITIVE, 0)



    def simple(self):

        localctx = ActionsParser.SimpleContext(self, self._ctx, self.state)
        self.enterRule(localctx, 6, self.RULE_simple)
        self._la = 0 # Token type
        try:
            self.state = 126
            self._errHandler.sync(self)
            la_ = self._interp.adaptivePredict(self._input,17,self._ctx)
            if la_ == 1:
                localctx = ActionsParser.SendContext(self, localctx)
                self.enterOuterAlt(localctx, 1)
                self.state = 82
                self.match(ActionsParser.T__10)
                self.state = 84
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==12:
                    self.state = 83
                    self.match(ActionsParser.T__11)


                self.state = 86
                self.name()
                self.state = 88
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==6:
                    self.state = 87
                    self.arguments()


                self.state = 92
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==13 or _la==14:
                    self.state = 90
                    _la = self._input.LA(1)
                    if not(_la==13 or _la==14):
                        self._errHandler.recoverInline(self)
                    else:
                        self._errHandler.reportMatch(self)
                        self.consume()
                    self.state = 91
                    self.expression(0)


                pass

            elif la_ == 2:
                localctx = ActionsParser.SendMarkContext(self, localctx)
                self.enterOuterAlt(localctx, 2)
                self.state = 94
                _la = self._input.LA(1)
                if not(_la==15 or _la==16):
                    self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 95
                self.expression(0)
                pass

            elif la_ == 3:
                localctx = ActionsParser.ReturnValueContext(self, localctx)
                self.enterOuterAlt(localctx, 3)
                self.state = 96
                self.match(ActionsParser.T__0)
                self.state = 98
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if ((((_la - 6)) & ~0x3f) == 0 and ((1 << (_la - 6)) & 4468138178884142465) != 0):
                    self.state = 97
                    self.expression(0)


                pass

            elif la_ == 4:
                localctx = ActionsParser.BreakLoopContext(self, localctx)
                self.enterOuterAlt(localctx, 4)
                self.state = 100
                self.match(ActionsParser.T__16)
                pass

            elif la_ == 5:
                localctx = ActionsParser.IncrementContext(self, localctx)
                self.enterOuterAlt(localctx, 5)
                self.state = 101
                localctx.operator = self._input.LT(1)
                _la = self._input.LA(1)
                if not(_la==18 or _la==19):
                    localctx.operator = self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 102
                self.expression(0)
                pass

            elif la_ == 6:
                localctx = ActionsParser.DeclarationContext(self, localctx)
                self.enterOuterAlt(localctx, 6)
                self.state = 103
                localctx.typeName = self.match(ActionsParser.IDENTIFIER)
                self.state = 104
                self.name()
                self.state = 105
                _la = self._input.LA(1)
                if not(_la==20 or _la==21):
                    self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 106
                self.expression(0)
                pass

            elif la_ == 7:
                localctx = ActionsParser.DeclarationContext(self, localctx)
                self.enterOuterAlt(localctx, 7)
                self.state = 108
                localctx.typeName = self.match(ActionsParser.PRIMITIVE)
                self.state = 109
                self.name()
                self.state = 112
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==20 or _la==21:
                    self.state = 110
                    _la = self._input.LA(1)
                    if not(_la==20 or _la==21):
                        self._errHandler.recoverInline(self)
                    else:
                        self._errHandler.reportMatch(self)
                        self.consume()
                    self.state = 111
                    self.expression(0)


                pass

            elif la_ == 8:
                localctx = ActionsParser.AssignmentContext(self, localctx)
                self.enterOuterAlt(localctx, 8)
                self.state = 114
                self.path()
                self.state = 115
                localctx.operator = self._input.LT(1)
                _la = self._input.LA(1)
                if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 133169152) != 0)):
                    localctx.operator = self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 116
                self.expression(0)
                pass

            elif la_ == 9:
                localctx = ActionsParser.AssignmentContext(self, localctx)
                self.enterOuterAlt(localctx, 9)
                self.state = 118
                self.path()
                self.state = 119
                localctx.operator = self._input.LT(1)
                _la = self._input.LA(1)
                if not(_la==18 or _la==19):
                    localctx.operator = self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                pass

            elif la_ == 10:
                localctx = ActionsParser.EvaluationContext(self, localctx)
                self.enterOuterAlt(localctx, 10)
                self.state = 121
                self.path()
                self.state = 124
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==27:
                    self.state = 122
                    self.match(ActionsParser.T__26)
                    self.state = 123
                    self.expression(0)


                pass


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
        _startState = 8
        self.enterRecursionRule(localctx, 8, self.RULE_expression, _p)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 139
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [13, 14, 55, 66, 67]:
                localctx = ActionsParser.ReferenceContext(self, localctx)
                self._ctx = localctx
                _prevctx = localctx

                self.state = 129
                self.path()
                pass
            elif token in [28, 29, 30, 63, 64, 65]:
                localctx = ActionsParser.LiteralContext(self, localctx)
                self._ctx = localctx
                _prevctx = localctx
                self.state = 130
                _la = self._input.LA(1)
                if not(((((_la - 28)) & ~0x3f) == 0 and ((1 << (_la - 28)) & 240518168583) != 0)):
                    self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                pass
            elif token in [6]:
                localctx = ActionsParser.GroupContext(self, localctx)
                self._ctx = localctx
                _prevctx = localctx
                self.state = 131
                self.match(ActionsParser.T__5)
                self.state = 132
                self.expression(0)
                self.state = 133
                self.match(ActionsParser.T__6)
                pass
            elif token in [16, 31, 32, 33, 34]:
                localctx = ActionsParser.UnaryContext(self, localctx)
                self._ctx = localctx
                _prevctx = localctx
                self.state = 135
                localctx.operator = self._input.LT(1)
                _la = self._input.LA(1)
                if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 32212320256) != 0)):
                    localctx.operator = self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 136
                self.expression(11)
                pass
            elif token in [48]:
                localctx = ActionsParser.UnaryContext(self, localctx)
                self._ctx = localctx
                _prevctx = localctx
                self.state = 137
                localctx.operator = self.match(ActionsParser.T__47)
                self.state = 138
                self.expression(4)
                pass
            else:
                raise NoViableAltException(self)

            self._ctx.stop = self._input.LT(-1)
            self.state = 173
            self._errHandler.sync(self)
            _alt = self._interp.adaptivePredict(self._input,20,self._ctx)
            while _alt!=2 and _alt!=ATN.INVALID_ALT_NUMBER:
                if _alt==1:
                    if self._parseListeners is not None:
                        self.triggerExitRuleEvent()
                    _prevctx = localctx
                    self.state = 171
                    self._errHandler.sync(self)
                    la_ = self._interp.adaptivePredict(self._input,19,self._ctx)
                    if la_ == 1:
                        localctx = ActionsParser.BinaryContext(self, ActionsParser.ExpressionContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_expression)
                        self.state = 141
                        if not self.precpred(self._ctx, 10):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 10)")
                        self.state = 142
                        localctx.operator = self._input.LT(1)
                        _la = self._input.LA(1)
                        if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 240518168576) != 0)):
                            localctx.operator = self._errHandler.recoverInline(self)
                        else:
                            self._errHandler.reportMatch(self)
                            self.consume()
                        self.state = 143
                        self.expression(11)
                        pass

                    elif la_ == 2:
                        localctx = ActionsParser.BinaryContext(self, ActionsParser.ExpressionContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_expression)
                        self.state = 144
                        if not self.precpred(self._ctx, 9):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 9)")
                        self.state = 145
                        localctx.operator = self._input.LT(1)
                        _la = self._input.LA(1)
                        if not(_la==32 or _la==33):
                            localctx.operator = self._errHandler.recoverInline(self)
                        else:
                            self._errHandler.reportMatch(self)
                            self.consume()
                        self.state = 146
                        self.expression(10)
                        pass

                    elif la_ == 3:
                        localctx = ActionsParser.BinaryContext(self, ActionsParser.ExpressionContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_expression)
                        self.state = 147
                        if not self.precpred(self._ctx, 8):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 8)")
                        self.state = 148
                        localctx.operator = self._input.LT(1)
                        _la = self._input.LA(1)
                        if not(_la==27 or _la==38):
                            localctx.operator = self._errHandler.recoverInline(self)
                        else:
                            self._errHandler.reportMatch(self)
                            self.consume()
                        self.state = 149
                        self.expression(9)
                        pass

                    elif la_ == 4:
                        localctx = ActionsParser.BinaryContext(self, ActionsParser.ExpressionContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_expression)
                        self.state = 150
                        if not self.precpred(self._ctx, 7):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 7)")
                        self.state = 151
                        localctx.operator = self._input.LT(1)
                        _la = self._input.LA(1)
                        if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 8246337208320) != 0)):
                            localctx.operator = self._errHandler.recoverInline(self)
                        else:
                            self._errHandler.reportMatch(self)
                            self.consume()
                        self.state = 152
                        self.expression(8)
                        pass

                    elif la_ == 5:
                        localctx = ActionsParser.BinaryContext(self, ActionsParser.ExpressionContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_expression)
                        self.state = 153
                        if not self.precpred(self._ctx, 6):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 6)")
                        self.state = 154
                        localctx.operator = self._input.LT(1)
                        _la = self._input.LA(1)
                        if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 61572652204032) != 0)):
                            localctx.operator = self._errHandler.recoverInline(self)
                        else:
                            self._errHandler.reportMatch(self)
                            self.consume()
                        self.state = 155
                        self.expression(7)
                        pass

                    elif la_ == 6:
                        localctx = ActionsParser.BinaryContext(self, ActionsParser.ExpressionContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_expression)
                        self.state = 156
                        if not self.precpred(self._ctx, 5):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 5)")
                        self.state = 157
                        localctx.operator = self._input.LT(1)
                        _la = self._input.LA(1)
                        if not(_la==46 or _la==47):
                            localctx.operator = self._errHandler.recoverInline(self)
                        else:
                            self._errHandler.reportMatch(self)
                            self.consume()
                        self.state = 158
                        self.expression(6)
                        pass

                    elif la_ == 7:
                        localctx = ActionsParser.BinaryContext(self, ActionsParser.ExpressionContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_expression)
                        self.state = 159
                        if not self.precpred(self._ctx, 3):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 3)")
                        self.state = 160
                        localctx.operator = self._input.LT(1)
                        _la = self._input.LA(1)
                        if not(_la==49 or _la==50):
                            localctx.operator = self._errHandler.recoverInline(self)
                        else:
                            self._errHandler.reportMatch(self)
                            self.consume()
                        self.state = 161
                        self.expression(4)
                        pass

                    elif la_ == 8:
                        localctx = ActionsParser.BinaryContext(self, ActionsParser.ExpressionContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_expression)
                        self.state = 162
                        if not self.precpred(self._ctx, 2):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 2)")
                        self.state = 163
                        localctx.operator = self._input.LT(1)
                        _la = self._input.LA(1)
                        if not(_la==51 or _la==52):
                            localctx.operator = self._errHandler.recoverInline(self)
                        else:
                            self._errHandler.reportMatch(self)
                            self.consume()
                        self.state = 164
                        self.expression(3)
                        pass

                    elif la_ == 9:
                        localctx = ActionsParser.ConditionalContext(self, ActionsParser.ExpressionContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_expression)
                        self.state = 165
                        if not self.precpred(self._ctx, 1):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 1)")
                        self.state = 166
                        self.match(ActionsParser.T__52)
                        self.state = 167
                        self.expression(0)
                        self.state = 168
                        self.match(ActionsParser.T__53)
                        self.state = 169
                        self.expression(1)
                        pass

             
                self.state = 175
                self._errHandler.sync(self)
                _alt = self._interp.adaptivePredict(self._input,20,self._ctx)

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
        self.enterRule(localctx, 10, self.RULE_path)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 177
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if _la==55:
                self.state = 176
                self.match(ActionsParser.T__54)


            self.state = 179
            self.name()
            self.state = 183
            self._errHandler.sync(self)
            _alt = self._interp.adaptivePredict(self._input,22,self._ctx)
            while _alt!=2 and _alt!=ATN.INVALID_ALT_NUMBER:
                if _alt==1:
                    self.state = 180
                    self.suffix() 
                self.state = 185
                self._errHandler.sync(self)
                _alt = self._interp.adaptivePredict(self._input,22,self._ctx)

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
        self.enterRule(localctx, 12, self.RULE_suffix)
        self._la = 0 # Token type
        try:
            self.state = 196
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [56, 57, 58]:
                self.enterOuterAlt(localctx, 1)
                self.state = 186
                _la = self._input.LA(1)
                if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 504403158265495552) != 0)):
                    self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 189
                self._errHandler.sync(self)
                token = self._input.LA(1)
                if token in [13, 14, 66, 67]:
                    self.state = 187
                    self.name()
                    pass
                elif token in [11]:
                    self.state = 188
                    self.match(ActionsParser.T__10)
                    pass
                else:
                    raise NoViableAltException(self)

                pass
            elif token in [59]:
                self.enterOuterAlt(localctx, 2)
                self.state = 191
                self.match(ActionsParser.T__58)
                self.state = 192
                self.expression(0)
                self.state = 193
                self.match(ActionsParser.T__59)
                pass
            elif token in [6]:
                self.enterOuterAlt(localctx, 3)
                self.state = 195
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

        def expression(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(ActionsParser.ExpressionContext)
            else:
                return self.getTypedRuleContext(ActionsParser.ExpressionContext,i)


        def getRuleIndex(self):
            return ActionsParser.RULE_arguments




    def arguments(self):

        localctx = ActionsParser.ArgumentsContext(self, self._ctx, self.state)
        self.enterRule(localctx, 14, self.RULE_arguments)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 198
            self.match(ActionsParser.T__5)
            self.state = 207
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if ((((_la - 6)) & ~0x3f) == 0 and ((1 << (_la - 6)) & 4468138178884142465) != 0):
                self.state = 199
                self.expression(0)
                self.state = 204
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                while _la==61:
                    self.state = 200
                    self.match(ActionsParser.T__60)
                    self.state = 201
                    self.expression(0)
                    self.state = 206
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)



            self.state = 209
            self.match(ActionsParser.T__6)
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
        self.enterRule(localctx, 16, self.RULE_name)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 211
            _la = self._input.LA(1)
            if not(((((_la - 13)) & ~0x3f) == 0 and ((1 << (_la - 13)) & 27021597764222979) != 0)):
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
        self._predicates[4] = self.expression_sempred
        pred = self._predicates.get(ruleIndex, None)
        if pred is None:
            raise Exception("No predicate with index:" + str(ruleIndex))
        else:
            return pred(localctx, predIndex)

    def expression_sempred(self, localctx:ExpressionContext, predIndex:int):
            if predIndex == 0:
                return self.precpred(self._ctx, 10)
         

            if predIndex == 1:
                return self.precpred(self._ctx, 9)
         

            if predIndex == 2:
                return self.precpred(self._ctx, 8)
         

            if predIndex == 3:
                return self.precpred(self._ctx, 7)
         

            if predIndex == 4:
                return self.precpred(self._ctx, 6)
         

            if predIndex == 5:
                return self.precpred(self._ctx, 5)
         

            if predIndex == 6:
                return self.precpred(self._ctx, 3)
         

            if predIndex == 7:
                return self.precpred(self._ctx, 2)
         

            if predIndex == 8:
                return self.precpred(self._ctx, 1)
         




