# Generated from Rules.g4 by ANTLR 4.13.2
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
        4,1,56,481,2,0,7,0,2,1,7,1,2,2,7,2,2,3,7,3,2,4,7,4,2,5,7,5,2,6,7,
        6,2,7,7,7,2,8,7,8,2,9,7,9,2,10,7,10,2,11,7,11,2,12,7,12,2,13,7,13,
        1,0,5,0,30,8,0,10,0,12,0,33,9,0,1,0,1,0,4,0,37,8,0,11,0,12,0,38,
        1,0,5,0,42,8,0,10,0,12,0,45,9,0,1,0,5,0,48,8,0,10,0,12,0,51,9,0,
        3,0,53,8,0,1,0,1,0,1,1,1,1,1,1,1,2,1,2,1,2,1,2,1,2,3,2,65,8,2,1,
        2,1,2,1,2,3,2,70,8,2,1,2,1,2,3,2,74,8,2,1,2,1,2,1,2,3,2,79,8,2,1,
        2,1,2,1,2,3,2,84,8,2,1,2,1,2,1,2,1,2,5,2,90,8,2,10,2,12,2,93,9,2,
        1,2,3,2,96,8,2,1,2,3,2,99,8,2,1,2,1,2,1,2,3,2,104,8,2,1,2,1,2,1,
        2,3,2,109,8,2,1,2,1,2,1,2,1,2,1,2,3,2,116,8,2,1,2,1,2,3,2,120,8,
        2,1,2,1,2,3,2,124,8,2,1,2,1,2,1,2,1,2,3,2,130,8,2,1,2,1,2,1,2,3,
        2,135,8,2,1,2,3,2,138,8,2,3,2,140,8,2,1,3,1,3,1,4,1,4,1,4,1,4,3,
        4,148,8,4,3,4,150,8,4,1,5,1,5,5,5,154,8,5,10,5,12,5,157,9,5,1,5,
        1,5,4,5,161,8,5,11,5,12,5,162,1,5,5,5,166,8,5,10,5,12,5,169,9,5,
        1,5,5,5,172,8,5,10,5,12,5,175,9,5,3,5,177,8,5,1,5,1,5,1,6,1,6,1,
        6,1,6,1,6,5,6,186,8,6,10,6,12,6,189,9,6,1,6,3,6,192,8,6,1,6,3,6,
        195,8,6,1,6,1,6,3,6,199,8,6,1,6,3,6,202,8,6,1,7,3,7,205,8,7,1,7,
        1,7,1,7,3,7,210,8,7,1,8,1,8,5,8,214,8,8,10,8,12,8,217,9,8,1,8,1,
        8,4,8,221,8,8,11,8,12,8,222,1,8,5,8,226,8,8,10,8,12,8,229,9,8,1,
        8,5,8,232,8,8,10,8,12,8,235,9,8,3,8,237,8,8,1,8,1,8,1,9,1,9,1,9,
        5,9,244,8,9,10,9,12,9,247,9,9,1,9,1,9,5,9,251,8,9,10,9,12,9,254,
        9,9,1,9,1,9,1,9,1,9,1,9,1,9,5,9,262,8,9,10,9,12,9,265,9,9,1,9,1,
        9,1,9,3,9,270,8,9,3,9,272,8,9,1,9,1,9,1,9,1,9,1,9,1,9,1,9,1,9,5,
        9,282,8,9,10,9,12,9,285,9,9,1,9,1,9,5,9,289,8,9,10,9,12,9,292,9,
        9,1,9,1,9,1,9,5,9,297,8,9,10,9,12,9,300,9,9,1,9,5,9,303,8,9,10,9,
        12,9,306,9,9,3,9,308,8,9,3,9,310,8,9,1,10,1,10,1,10,1,10,5,10,316,
        8,10,10,10,12,10,319,9,10,1,10,3,10,322,8,10,1,10,5,10,325,8,10,
        10,10,12,10,328,9,10,3,10,330,8,10,1,11,1,11,1,11,5,11,335,8,11,
        10,11,12,11,338,9,11,1,11,1,11,1,12,1,12,1,12,1,12,1,12,1,12,1,12,
        1,12,5,12,350,8,12,10,12,12,12,353,9,12,1,12,5,12,356,8,12,10,12,
        12,12,359,9,12,3,12,361,8,12,1,12,1,12,1,12,1,12,1,12,1,12,1,12,
        1,12,1,12,1,12,1,12,1,12,5,12,375,8,12,10,12,12,12,378,9,12,1,12,
        1,12,1,12,1,12,1,12,5,12,385,8,12,10,12,12,12,388,9,12,1,12,1,12,
        3,12,392,8,12,1,12,1,12,1,12,1,12,1,12,1,12,3,12,400,8,12,1,12,1,
        12,1,12,5,12,405,8,12,10,12,12,12,408,9,12,1,12,1,12,1,12,1,12,5,
        12,414,8,12,10,12,12,12,417,9,12,1,12,1,12,1,12,1,12,5,12,423,8,
        12,10,12,12,12,426,9,12,1,12,1,12,1,12,1,12,5,12,432,8,12,10,12,
        12,12,435,9,12,1,12,1,12,1,12,1,12,5,12,441,8,12,10,12,12,12,444,
        9,12,1,12,1,12,1,12,1,12,5,12,450,8,12,10,12,12,12,453,9,12,1,12,
        1,12,1,12,5,12,458,8,12,10,12,12,12,461,9,12,1,12,1,12,1,12,1,12,
        1,12,1,12,1,12,1,12,3,12,471,8,12,1,12,5,12,474,8,12,10,12,12,12,
        477,9,12,1,13,1,13,1,13,0,1,24,14,0,2,4,6,8,10,12,14,16,18,20,22,
        24,26,0,9,1,0,14,15,1,0,50,51,2,0,23,23,54,54,2,0,37,37,44,44,2,
        0,22,22,35,35,2,0,12,12,38,43,1,0,45,46,1,0,47,48,4,0,1,6,8,10,14,
        15,52,52,563,0,31,1,0,0,0,2,56,1,0,0,0,4,139,1,0,0,0,6,141,1,0,0,
        0,8,149,1,0,0,0,10,151,1,0,0,0,12,180,1,0,0,0,14,209,1,0,0,0,16,
        211,1,0,0,0,18,309,1,0,0,0,20,329,1,0,0,0,22,331,1,0,0,0,24,399,
        1,0,0,0,26,478,1,0,0,0,28,30,5,54,0,0,29,28,1,0,0,0,30,33,1,0,0,
        0,31,29,1,0,0,0,31,32,1,0,0,0,32,52,1,0,0,0,33,31,1,0,0,0,34,43,
        3,4,2,0,35,37,5,54,0,0,36,35,1,0,0,0,37,38,1,0,0,0,38,36,1,0,0,0,
        38,39,1,0,0,0,39,40,1,0,0,0,40,42,3,4,2,0,41,36,1,0,0,0,42,45,1,
        0,0,0,43,41,1,0,0,0,43,44,1,0,0,0,44,49,1,0,0,0,45,43,1,0,0,0,46,
        48,5,54,0,0,47,46,1,0,0,0,48,51,1,0,0,0,49,47,1,0,0,0,49,50,1,0,
        0,0,50,53,1,0,0,0,51,49,1,0,0,0,52,34,1,0,0,0,52,53,1,0,0,0,53,54,
        1,0,0,0,54,55,5,0,0,1,55,1,1,0,0,0,56,57,3,24,12,0,57,58,5,0,0,1,
        58,3,1,0,0,0,59,60,5,1,0,0,60,61,3,26,13,0,61,62,5,2,0,0,62,64,3,
        6,3,0,63,65,5,53,0,0,64,63,1,0,0,0,64,65,1,0,0,0,65,140,1,0,0,0,
        66,69,5,3,0,0,67,70,3,26,13,0,68,70,5,53,0,0,69,67,1,0,0,0,69,68,
        1,0,0,0,70,73,1,0,0,0,71,72,5,2,0,0,72,74,3,6,3,0,73,71,1,0,0,0,
        73,74,1,0,0,0,74,140,1,0,0,0,75,78,5,4,0,0,76,79,3,26,13,0,77,79,
        5,53,0,0,78,76,1,0,0,0,78,77,1,0,0,0,79,140,1,0,0,0,80,83,5,5,0,
        0,81,84,3,26,13,0,82,84,5,49,0,0,83,81,1,0,0,0,83,82,1,0,0,0,84,
        85,1,0,0,0,85,86,5,6,0,0,86,91,3,26,13,0,87,88,5,7,0,0,88,90,3,26,
        13,0,89,87,1,0,0,0,90,93,1,0,0,0,91,89,1,0,0,0,91,92,1,0,0,0,92,
        95,1,0,0,0,93,91,1,0,0,0,94,96,5,53,0,0,95,94,1,0,0,0,95,96,1,0,
        0,0,96,98,1,0,0,0,97,99,3,10,5,0,98,97,1,0,0,0,98,99,1,0,0,0,99,
        140,1,0,0,0,100,101,5,8,0,0,101,103,3,26,13,0,102,104,5,53,0,0,103,
        102,1,0,0,0,103,104,1,0,0,0,104,140,1,0,0,0,105,106,5,9,0,0,106,
        108,3,26,13,0,107,109,5,53,0,0,108,107,1,0,0,0,108,109,1,0,0,0,109,
        140,1,0,0,0,110,111,5,10,0,0,111,112,3,26,13,0,112,113,5,11,0,0,
        113,115,3,26,13,0,114,116,5,49,0,0,115,114,1,0,0,0,115,116,1,0,0,
        0,116,119,1,0,0,0,117,118,5,12,0,0,118,120,5,49,0,0,119,117,1,0,
        0,0,119,120,1,0,0,0,120,123,1,0,0,0,121,122,5,13,0,0,122,124,3,24,
        12,0,123,121,1,0,0,0,123,124,1,0,0,0,124,125,1,0,0,0,125,126,3,16,
        8,0,126,140,1,0,0,0,127,129,7,0,0,0,128,130,3,26,13,0,129,128,1,
        0,0,0,129,130,1,0,0,0,130,131,1,0,0,0,131,134,3,8,4,0,132,133,5,
        13,0,0,133,135,3,24,12,0,134,132,1,0,0,0,134,135,1,0,0,0,135,137,
        1,0,0,0,136,138,3,16,8,0,137,136,1,0,0,0,137,138,1,0,0,0,138,140,
        1,0,0,0,139,59,1,0,0,0,139,66,1,0,0,0,139,75,1,0,0,0,139,80,1,0,
        0,0,139,100,1,0,0,0,139,105,1,0,0,0,139,110,1,0,0,0,139,127,1,0,
        0,0,140,5,1,0,0,0,141,142,7,1,0,0,142,7,1,0,0,0,143,150,5,49,0,0,
        144,147,3,26,13,0,145,146,5,16,0,0,146,148,3,26,13,0,147,145,1,0,
        0,0,147,148,1,0,0,0,148,150,1,0,0,0,149,143,1,0,0,0,149,144,1,0,
        0,0,150,9,1,0,0,0,151,155,5,17,0,0,152,154,5,54,0,0,153,152,1,0,
        0,0,154,157,1,0,0,0,155,153,1,0,0,0,155,156,1,0,0,0,156,176,1,0,
        0,0,157,155,1,0,0,0,158,167,3,12,6,0,159,161,5,54,0,0,160,159,1,
        0,0,0,161,162,1,0,0,0,162,160,1,0,0,0,162,163,1,0,0,0,163,164,1,
        0,0,0,164,166,3,12,6,0,165,160,1,0,0,0,166,169,1,0,0,0,167,165,1,
        0,0,0,167,168,1,0,0,0,168,173,1,0,0,0,169,167,1,0,0,0,170,172,5,
        54,0,0,171,170,1,0,0,0,172,175,1,0,0,0,173,171,1,0,0,0,173,174,1,
        0,0,0,174,177,1,0,0,0,175,173,1,0,0,0,176,158,1,0,0,0,176,177,1,
        0,0,0,177,178,1,0,0,0,178,179,5,18,0,0,179,11,1,0,0,0,180,181,3,
        26,13,0,181,191,5,11,0,0,182,187,3,26,13,0,183,184,5,19,0,0,184,
        186,3,26,13,0,185,183,1,0,0,0,186,189,1,0,0,0,187,185,1,0,0,0,187,
        188,1,0,0,0,188,192,1,0,0,0,189,187,1,0,0,0,190,192,5,49,0,0,191,
        182,1,0,0,0,191,190,1,0,0,0,192,194,1,0,0,0,193,195,5,20,0,0,194,
        193,1,0,0,0,194,195,1,0,0,0,195,198,1,0,0,0,196,197,5,21,0,0,197,
        199,3,14,7,0,198,196,1,0,0,0,198,199,1,0,0,0,199,201,1,0,0,0,200,
        202,5,53,0,0,201,200,1,0,0,0,201,202,1,0,0,0,202,13,1,0,0,0,203,
        205,5,22,0,0,204,203,1,0,0,0,204,205,1,0,0,0,205,206,1,0,0,0,206,
        210,5,51,0,0,207,210,3,26,13,0,208,210,5,53,0,0,209,204,1,0,0,0,
        209,207,1,0,0,0,209,208,1,0,0,0,210,15,1,0,0,0,211,215,5,17,0,0,
        212,214,5,54,0,0,213,212,1,0,0,0,214,217,1,0,0,0,215,213,1,0,0,0,
        215,216,1,0,0,0,216,236,1,0,0,0,217,215,1,0,0,0,218,227,3,18,9,0,
        219,221,7,2,0,0,220,219,1,0,0,0,221,222,1,0,0,0,222,220,1,0,0,0,
        222,223,1,0,0,0,223,224,1,0,0,0,224,226,3,18,9,0,225,220,1,0,0,0,
        226,229,1,0,0,0,227,225,1,0,0,0,227,228,1,0,0,0,228,233,1,0,0,0,
        229,227,1,0,0,0,230,232,7,2,0,0,231,230,1,0,0,0,232,235,1,0,0,0,
        233,231,1,0,0,0,233,234,1,0,0,0,234,237,1,0,0,0,235,233,1,0,0,0,
        236,218,1,0,0,0,236,237,1,0,0,0,237,238,1,0,0,0,238,239,5,18,0,0,
        239,17,1,0,0,0,240,241,5,24,0,0,241,245,3,24,12,0,242,244,5,54,0,
        0,243,242,1,0,0,0,244,247,1,0,0,0,245,243,1,0,0,0,245,246,1,0,0,
        0,246,248,1,0,0,0,247,245,1,0,0,0,248,252,5,25,0,0,249,251,5,54,
        0,0,250,249,1,0,0,0,251,254,1,0,0,0,252,250,1,0,0,0,252,253,1,0,
        0,0,253,255,1,0,0,0,254,252,1,0,0,0,255,256,5,53,0,0,256,310,1,0,
        0,0,257,258,5,13,0,0,258,259,3,24,12,0,259,271,3,16,8,0,260,262,
        5,54,0,0,261,260,1,0,0,0,262,265,1,0,0,0,263,261,1,0,0,0,263,264,
        1,0,0,0,264,266,1,0,0,0,265,263,1,0,0,0,266,269,5,25,0,0,267,270,
        3,16,8,0,268,270,3,18,9,0,269,267,1,0,0,0,269,268,1,0,0,0,270,272,
        1,0,0,0,271,263,1,0,0,0,271,272,1,0,0,0,272,310,1,0,0,0,273,274,
        5,26,0,0,274,275,3,26,13,0,275,276,5,12,0,0,276,277,3,24,12,0,277,
        278,3,16,8,0,278,310,1,0,0,0,279,283,3,26,13,0,280,282,3,20,10,0,
        281,280,1,0,0,0,282,285,1,0,0,0,283,281,1,0,0,0,283,284,1,0,0,0,
        284,307,1,0,0,0,285,283,1,0,0,0,286,290,5,27,0,0,287,289,5,54,0,
        0,288,287,1,0,0,0,289,292,1,0,0,0,290,288,1,0,0,0,290,291,1,0,0,
        0,291,293,1,0,0,0,292,290,1,0,0,0,293,304,3,22,11,0,294,298,5,7,
        0,0,295,297,5,54,0,0,296,295,1,0,0,0,297,300,1,0,0,0,298,296,1,0,
        0,0,298,299,1,0,0,0,299,301,1,0,0,0,300,298,1,0,0,0,301,303,3,22,
        11,0,302,294,1,0,0,0,303,306,1,0,0,0,304,302,1,0,0,0,304,305,1,0,
        0,0,305,308,1,0,0,0,306,304,1,0,0,0,307,286,1,0,0,0,307,308,1,0,
        0,0,308,310,1,0,0,0,309,240,1,0,0,0,309,257,1,0,0,0,309,273,1,0,
        0,0,309,279,1,0,0,0,310,19,1,0,0,0,311,330,3,24,12,0,312,322,5,21,
        0,0,313,322,5,26,0,0,314,316,5,54,0,0,315,314,1,0,0,0,316,319,1,
        0,0,0,317,315,1,0,0,0,317,318,1,0,0,0,318,320,1,0,0,0,319,317,1,
        0,0,0,320,322,5,28,0,0,321,312,1,0,0,0,321,313,1,0,0,0,321,317,1,
        0,0,0,322,326,1,0,0,0,323,325,5,54,0,0,324,323,1,0,0,0,325,328,1,
        0,0,0,326,324,1,0,0,0,326,327,1,0,0,0,327,330,1,0,0,0,328,326,1,
        0,0,0,329,311,1,0,0,0,329,321,1,0,0,0,330,21,1,0,0,0,331,332,3,26,
        13,0,332,336,5,21,0,0,333,335,5,54,0,0,334,333,1,0,0,0,335,338,1,
        0,0,0,336,334,1,0,0,0,336,337,1,0,0,0,337,339,1,0,0,0,338,336,1,
        0,0,0,339,340,3,24,12,0,340,23,1,0,0,0,341,342,6,12,-1,0,342,400,
        5,51,0,0,343,400,5,53,0,0,344,345,3,26,13,0,345,360,5,29,0,0,346,
        357,3,24,12,0,347,351,5,7,0,0,348,350,5,54,0,0,349,348,1,0,0,0,350,
        353,1,0,0,0,351,349,1,0,0,0,351,352,1,0,0,0,352,354,1,0,0,0,353,
        351,1,0,0,0,354,356,3,24,12,0,355,347,1,0,0,0,356,359,1,0,0,0,357,
        355,1,0,0,0,357,358,1,0,0,0,358,361,1,0,0,0,359,357,1,0,0,0,360,
        346,1,0,0,0,360,361,1,0,0,0,361,362,1,0,0,0,362,363,5,30,0,0,363,
        400,1,0,0,0,364,400,3,26,13,0,365,366,5,31,0,0,366,400,5,49,0,0,
        367,368,5,29,0,0,368,369,3,24,12,0,369,370,5,30,0,0,370,400,1,0,
        0,0,371,372,5,32,0,0,372,376,3,24,12,0,373,375,5,54,0,0,374,373,
        1,0,0,0,375,378,1,0,0,0,376,374,1,0,0,0,376,377,1,0,0,0,377,379,
        1,0,0,0,378,376,1,0,0,0,379,380,5,26,0,0,380,381,3,26,13,0,381,382,
        5,12,0,0,382,391,3,24,12,0,383,385,5,54,0,0,384,383,1,0,0,0,385,
        388,1,0,0,0,386,384,1,0,0,0,386,387,1,0,0,0,387,389,1,0,0,0,388,
        386,1,0,0,0,389,390,5,13,0,0,390,392,3,24,12,0,391,386,1,0,0,0,391,
        392,1,0,0,0,392,393,1,0,0,0,393,394,5,33,0,0,394,400,1,0,0,0,395,
        396,5,22,0,0,396,400,3,24,12,9,397,398,7,3,0,0,398,400,3,24,12,4,
        399,341,1,0,0,0,399,343,1,0,0,0,399,344,1,0,0,0,399,364,1,0,0,0,
        399,365,1,0,0,0,399,367,1,0,0,0,399,371,1,0,0,0,399,395,1,0,0,0,
        399,397,1,0,0,0,400,475,1,0,0,0,401,402,10,8,0,0,402,406,5,34,0,
        0,403,405,5,54,0,0,404,403,1,0,0,0,405,408,1,0,0,0,406,404,1,0,0,
        0,406,407,1,0,0,0,407,409,1,0,0,0,408,406,1,0,0,0,409,474,3,24,12,
        9,410,411,10,7,0,0,411,415,7,4,0,0,412,414,5,54,0,0,413,412,1,0,
        0,0,414,417,1,0,0,0,415,413,1,0,0,0,415,416,1,0,0,0,416,418,1,0,
        0,0,417,415,1,0,0,0,418,474,3,24,12,8,419,420,10,5,0,0,420,424,7,
        5,0,0,421,423,5,54,0,0,422,421,1,0,0,0,423,426,1,0,0,0,424,422,1,
        0,0,0,424,425,1,0,0,0,425,427,1,0,0,0,426,424,1,0,0,0,427,474,3,
        24,12,6,428,429,10,3,0,0,429,433,7,6,0,0,430,432,5,54,0,0,431,430,
        1,0,0,0,432,435,1,0,0,0,433,431,1,0,0,0,433,434,1,0,0,0,434,436,
        1,0,0,0,435,433,1,0,0,0,436,474,3,24,12,4,437,438,10,2,0,0,438,442,
        7,7,0,0,439,441,5,54,0,0,440,439,1,0,0,0,441,444,1,0,0,0,442,440,
        1,0,0,0,442,443,1,0,0,0,443,445,1,0,0,0,444,442,1,0,0,0,445,474,
        3,24,12,3,446,447,10,1,0,0,447,451,5,20,0,0,448,450,5,54,0,0,449,
        448,1,0,0,0,450,453,1,0,0,0,451,449,1,0,0,0,451,452,1,0,0,0,452,
        454,1,0,0,0,453,451,1,0,0,0,454,455,3,24,12,0,455,459,5,11,0,0,456,
        458,5,54,0,0,457,456,1,0,0,0,458,461,1,0,0,0,459,457,1,0,0,0,459,
        460,1,0,0,0,460,462,1,0,0,0,461,459,1,0,0,0,462,463,3,24,12,1,463,
        474,1,0,0,0,464,465,10,10,0,0,465,466,5,16,0,0,466,474,3,26,13,0,
        467,468,10,6,0,0,468,470,5,36,0,0,469,471,5,37,0,0,470,469,1,0,0,
        0,470,471,1,0,0,0,471,472,1,0,0,0,472,474,5,49,0,0,473,401,1,0,0,
        0,473,410,1,0,0,0,473,419,1,0,0,0,473,428,1,0,0,0,473,437,1,0,0,
        0,473,446,1,0,0,0,473,464,1,0,0,0,473,467,1,0,0,0,474,477,1,0,0,
        0,475,473,1,0,0,0,475,476,1,0,0,0,476,25,1,0,0,0,477,475,1,0,0,0,
        478,479,7,8,0,0,479,27,1,0,0,0,74,31,38,43,49,52,64,69,73,78,83,
        91,95,98,103,108,115,119,123,129,134,137,139,147,149,155,162,167,
        173,176,187,191,194,198,201,204,209,215,222,227,233,236,245,252,
        263,269,271,283,290,298,304,307,309,317,321,326,329,336,351,357,
        360,376,386,391,399,406,415,424,433,442,451,459,470,473,475
    ]

class RulesParser ( Parser ):

    grammarFileName = "Rules.g4"

    atn = ATNDeserializer().deserialize(serializedATN())

    decisionsToDFA = [ DFA(ds, i) for i, ds in enumerate(atn.decisionToState) ]

    sharedContextCache = PredictionContextCache()

    literalNames = [ "<INVALID>", "'domain'", "'version'", "'extends'", 
                     "'profile'", "'stereotype'", "'on'", "','", "'common'", 
                     "'result'", "'rule'", "':'", "'in'", "'if'", "'show'", 
                     "'hide'", "'.'", "'{'", "'}'", "'|'", "'?'", "'='", 
                     "'-'", "';'", "'require'", "'else'", "'for'", "'with'", 
                     "'means'", "'('", "')'", "'all'", "'['", "']'", "'*'", 
                     "'+'", "'is'", "'not'", "'=='", "'!='", "'<'", "'<='", 
                     "'>'", "'>='", "'!'", "'and'", "'&&'", "'or'", "'||'", 
                     "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                     "<INVALID>", "'\\n'" ]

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
                      "<INVALID>", "STEREOTYPE", "VERSION", "NUMBER", "NAME", 
                      "TEXT", "NL", "COMMENT", "SPACE" ]

    RULE_file = 0
    RULE_placeholder = 1
    RULE_declaration = 2
    RULE_version = 3
    RULE_subject = 4
    RULE_tags = 5
    RULE_tag = 6
    RULE_literal = 7
    RULE_block = 8
    RULE_statement = 9
    RULE_part = 10
    RULE_binding = 11
    RULE_expression = 12
    RULE_name = 13

    ruleNames =  [ "file", "placeholder", "declaration", "version", "subject", 
                   "tags", "tag", "literal", "block", "statement", "part", 
                   "binding", "expression", "name" ]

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
    STEREOTYPE=49
    VERSION=50
    NUMBER=51
    NAME=52
    TEXT=53
    NL=54
    COMMENT=55
    SPACE=56

    def __init__(self, input:TokenStream, output:TextIO = sys.stdout):
        super().__init__(input, output)
        self.checkVersion("4.13.2")
        self._interp = ParserATNSimulator(self, self.atn, self.decisionsToDFA, self.sharedContextCache)
        self._predicates = None




    class FileContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def EOF(self):
            return self.getToken(RulesParser.EOF, 0)

        def NL(self, i:int=None):
            if i is None:
                return self.getTokens(RulesParser.NL)
            else:
                return self.getToken(RulesParser.NL, i)

        def declaration(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(RulesParser.DeclarationContext)
            else:
                return self.getTypedRuleContext(RulesParser.DeclarationContext,i)


        def getRuleIndex(self):
            return RulesParser.RULE_file




    def file_(self):

        localctx = RulesParser.FileContext(self, self._ctx, self.state)
        self.enterRule(localctx, 0, self.RULE_file)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 31
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while _la==54:
                self.state = 28
                self.match(RulesParser.NL)
                self.state = 33
                self._errHandler.sync(self)
                _la = self._input.LA(1)

            self.state = 52
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if (((_la) & ~0x3f) == 0 and ((1 << _la) & 51002) != 0):
                self.state = 34
                self.declaration()
                self.state = 43
                self._errHandler.sync(self)
                _alt = self._interp.adaptivePredict(self._input,2,self._ctx)
                while _alt!=2 and _alt!=ATN.INVALID_ALT_NUMBER:
                    if _alt==1:
                        self.state = 36 
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)
                        while True:
                            self.state = 35
                            self.match(RulesParser.NL)
                            self.state = 38 
                            self._errHandler.sync(self)
                            _la = self._input.LA(1)
                            if not (_la==54):
                                break

                        self.state = 40
                        self.declaration() 
                    self.state = 45
                    self._errHandler.sync(self)
                    _alt = self._interp.adaptivePredict(self._input,2,self._ctx)

                self.state = 49
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                while _la==54:
                    self.state = 46
                    self.match(RulesParser.NL)
                    self.state = 51
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)



            self.state = 54
            self.match(RulesParser.EOF)
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class PlaceholderContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def expression(self):
            return self.getTypedRuleContext(RulesParser.ExpressionContext,0)


        def EOF(self):
            return self.getToken(RulesParser.EOF, 0)

        def getRuleIndex(self):
            return RulesParser.RULE_placeholder




    def placeholder(self):

        localctx = RulesParser.PlaceholderContext(self, self._ctx, self.state)
        self.enterRule(localctx, 2, self.RULE_placeholder)
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 56
            self.expression(0)
            self.state = 57
            self.match(RulesParser.EOF)
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class DeclarationContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser


        def getRuleIndex(self):
            return RulesParser.RULE_declaration

     
        def copyFrom(self, ctx:ParserRuleContext):
            super().copyFrom(ctx)



    class ResultContext(DeclarationContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a RulesParser.DeclarationContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def name(self):
            return self.getTypedRuleContext(RulesParser.NameContext,0)

        def TEXT(self):
            return self.getToken(RulesParser.TEXT, 0)


    class ExtensionContext(DeclarationContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a RulesParser.DeclarationContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def name(self):
            return self.getTypedRuleContext(RulesParser.NameContext,0)

        def TEXT(self):
            return self.getToken(RulesParser.TEXT, 0)
        def version(self):
            return self.getTypedRuleContext(RulesParser.VersionContext,0)



    class CommonContext(DeclarationContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a RulesParser.DeclarationContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def name(self):
            return self.getTypedRuleContext(RulesParser.NameContext,0)

        def TEXT(self):
            return self.getToken(RulesParser.TEXT, 0)


    class ForwardContext(DeclarationContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a RulesParser.DeclarationContext
            super().__init__(parser)
            self.title = None # NameContext
            self.kind = None # NameContext
            self.own = None # Token
            self.owner = None # Token
            self.copyFrom(ctx)

        def block(self):
            return self.getTypedRuleContext(RulesParser.BlockContext,0)

        def name(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(RulesParser.NameContext)
            else:
                return self.getTypedRuleContext(RulesParser.NameContext,i)

        def expression(self):
            return self.getTypedRuleContext(RulesParser.ExpressionContext,0)

        def STEREOTYPE(self, i:int=None):
            if i is None:
                return self.getTokens(RulesParser.STEREOTYPE)
            else:
                return self.getToken(RulesParser.STEREOTYPE, i)


    class ProfileContext(DeclarationContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a RulesParser.DeclarationContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def name(self):
            return self.getTypedRuleContext(RulesParser.NameContext,0)

        def TEXT(self):
            return self.getToken(RulesParser.TEXT, 0)


    class HeaderContext(DeclarationContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a RulesParser.DeclarationContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def name(self):
            return self.getTypedRuleContext(RulesParser.NameContext,0)

        def version(self):
            return self.getTypedRuleContext(RulesParser.VersionContext,0)

        def TEXT(self):
            return self.getToken(RulesParser.TEXT, 0)


    class BackwardContext(DeclarationContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a RulesParser.DeclarationContext
            super().__init__(parser)
            self.verb = None # Token
            self.kind = None # NameContext
            self.copyFrom(ctx)

        def subject(self):
            return self.getTypedRuleContext(RulesParser.SubjectContext,0)

        def expression(self):
            return self.getTypedRuleContext(RulesParser.ExpressionContext,0)

        def block(self):
            return self.getTypedRuleContext(RulesParser.BlockContext,0)

        def name(self):
            return self.getTypedRuleContext(RulesParser.NameContext,0)



    class StereotypeContext(DeclarationContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a RulesParser.DeclarationContext
            super().__init__(parser)
            self.title = None # NameContext
            self._name = None # NameContext
            self.kinds = list() # of NameContexts
            self.copyFrom(ctx)

        def name(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(RulesParser.NameContext)
            else:
                return self.getTypedRuleContext(RulesParser.NameContext,i)

        def STEREOTYPE(self):
            return self.getToken(RulesParser.STEREOTYPE, 0)
        def TEXT(self):
            return self.getToken(RulesParser.TEXT, 0)
        def tags(self):
            return self.getTypedRuleContext(RulesParser.TagsContext,0)




    def declaration(self):

        localctx = RulesParser.DeclarationContext(self, self._ctx, self.state)
        self.enterRule(localctx, 4, self.RULE_declaration)
        self._la = 0 # Token type
        try:
            self.state = 139
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [1]:
                localctx = RulesParser.HeaderContext(self, localctx)
                self.enterOuterAlt(localctx, 1)
                self.state = 59
                self.match(RulesParser.T__0)
                self.state = 60
                self.name()
                self.state = 61
                self.match(RulesParser.T__1)
                self.state = 62
                self.version()
                self.state = 64
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==53:
                    self.state = 63
                    self.match(RulesParser.TEXT)


                pass
            elif token in [3]:
                localctx = RulesParser.ExtensionContext(self, localctx)
                self.enterOuterAlt(localctx, 2)
                self.state = 66
                self.match(RulesParser.T__2)
                self.state = 69
                self._errHandler.sync(self)
                token = self._input.LA(1)
                if token in [1, 2, 3, 4, 5, 6, 8, 9, 10, 14, 15, 52]:
                    self.state = 67
                    self.name()
                    pass
                elif token in [53]:
                    self.state = 68
                    self.match(RulesParser.TEXT)
                    pass
                else:
                    raise NoViableAltException(self)

                self.state = 73
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==2:
                    self.state = 71
                    self.match(RulesParser.T__1)
                    self.state = 72
                    self.version()


                pass
            elif token in [4]:
                localctx = RulesParser.ProfileContext(self, localctx)
                self.enterOuterAlt(localctx, 3)
                self.state = 75
                self.match(RulesParser.T__3)
                self.state = 78
                self._errHandler.sync(self)
                token = self._input.LA(1)
                if token in [1, 2, 3, 4, 5, 6, 8, 9, 10, 14, 15, 52]:
                    self.state = 76
                    self.name()
                    pass
                elif token in [53]:
                    self.state = 77
                    self.match(RulesParser.TEXT)
                    pass
                else:
                    raise NoViableAltException(self)

                pass
            elif token in [5]:
                localctx = RulesParser.StereotypeContext(self, localctx)
                self.enterOuterAlt(localctx, 4)
                self.state = 80
                self.match(RulesParser.T__4)
                self.state = 83
                self._errHandler.sync(self)
                token = self._input.LA(1)
                if token in [1, 2, 3, 4, 5, 6, 8, 9, 10, 14, 15, 52]:
                    self.state = 81
                    localctx.title = self.name()
                    pass
                elif token in [49]:
                    self.state = 82
                    self.match(RulesParser.STEREOTYPE)
                    pass
                else:
                    raise NoViableAltException(self)

                self.state = 85
                self.match(RulesParser.T__5)
                self.state = 86
                localctx._name = self.name()
                localctx.kinds.append(localctx._name)
                self.state = 91
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                while _la==7:
                    self.state = 87
                    self.match(RulesParser.T__6)
                    self.state = 88
                    localctx._name = self.name()
                    localctx.kinds.append(localctx._name)
                    self.state = 93
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)

                self.state = 95
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==53:
                    self.state = 94
                    self.match(RulesParser.TEXT)


                self.state = 98
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==17:
                    self.state = 97
                    self.tags()


                pass
            elif token in [8]:
                localctx = RulesParser.CommonContext(self, localctx)
                self.enterOuterAlt(localctx, 5)
                self.state = 100
                self.match(RulesParser.T__7)
                self.state = 101
                self.name()
                self.state = 103
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==53:
                    self.state = 102
                    self.match(RulesParser.TEXT)


                pass
            elif token in [9]:
                localctx = RulesParser.ResultContext(self, localctx)
                self.enterOuterAlt(localctx, 6)
                self.state = 105
                self.match(RulesParser.T__8)
                self.state = 106
                self.name()
                self.state = 108
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==53:
                    self.state = 107
                    self.match(RulesParser.TEXT)


                pass
            elif token in [10]:
                localctx = RulesParser.ForwardContext(self, localctx)
                self.enterOuterAlt(localctx, 7)
                self.state = 110
                self.match(RulesParser.T__9)
                self.state = 111
                localctx.title = self.name()
                self.state = 112
                self.match(RulesParser.T__10)
                self.state = 113
                localctx.kind = self.name()
                self.state = 115
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==49:
                    self.state = 114
                    localctx.own = self.match(RulesParser.STEREOTYPE)


                self.state = 119
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==12:
                    self.state = 117
                    self.match(RulesParser.T__11)
                    self.state = 118
                    localctx.owner = self.match(RulesParser.STEREOTYPE)


                self.state = 123
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==13:
                    self.state = 121
                    self.match(RulesParser.T__12)
                    self.state = 122
                    self.expression(0)


                self.state = 125
                self.block()
                pass
            elif token in [14, 15]:
                localctx = RulesParser.BackwardContext(self, localctx)
                self.enterOuterAlt(localctx, 8)
                self.state = 127
                localctx.verb = self._input.LT(1)
                _la = self._input.LA(1)
                if not(_la==14 or _la==15):
                    localctx.verb = self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 129
                self._errHandler.sync(self)
                la_ = self._interp.adaptivePredict(self._input,18,self._ctx)
                if la_ == 1:
                    self.state = 128
                    localctx.kind = self.name()


                self.state = 131
                self.subject()
                self.state = 134
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==13:
                    self.state = 132
                    self.match(RulesParser.T__12)
                    self.state = 133
                    self.expression(0)


                self.state = 137
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==17:
                    self.state = 136
                    self.block()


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


    class VersionContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def VERSION(self):
            return self.getToken(RulesParser.VERSION, 0)

        def NUMBER(self):
            return self.getToken(RulesParser.NUMBER, 0)

        def getRuleIndex(self):
            return RulesParser.RULE_version




    def version(self):

        localctx = RulesParser.VersionContext(self, self._ctx, self.state)
        self.enterRule(localctx, 6, self.RULE_version)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 141
            _la = self._input.LA(1)
            if not(_la==50 or _la==51):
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


    class SubjectContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def STEREOTYPE(self):
            return self.getToken(RulesParser.STEREOTYPE, 0)

        def name(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(RulesParser.NameContext)
            else:
                return self.getTypedRuleContext(RulesParser.NameContext,i)


        def getRuleIndex(self):
            return RulesParser.RULE_subject




    def subject(self):

        localctx = RulesParser.SubjectContext(self, self._ctx, self.state)
        self.enterRule(localctx, 8, self.RULE_subject)
        self._la = 0 # Token type
        try:
            self.state = 149
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [49]:
                self.enterOuterAlt(localctx, 1)
                self.state = 143
                self.match(RulesParser.STEREOTYPE)
                pass
            elif token in [1, 2, 3, 4, 5, 6, 8, 9, 10, 14, 15, 52]:
                self.enterOuterAlt(localctx, 2)
                self.state = 144
                self.name()
                self.state = 147
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==16:
                    self.state = 145
                    self.match(RulesParser.T__15)
                    self.state = 146
                    self.name()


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


    class TagsContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def NL(self, i:int=None):
            if i is None:
                return self.getTokens(RulesParser.NL)
            else:
                return self.getToken(RulesParser.NL, i)

        def tag(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(RulesParser.TagContext)
            else:
                return self.getTypedRuleContext(RulesParser.TagContext,i)


        def getRuleIndex(self):
            return RulesParser.RULE_tags




    def tags(self):

        localctx = RulesParser.TagsContext(self, self._ctx, self.state)
        self.enterRule(localctx, 10, self.RULE_tags)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 151
            self.match(RulesParser.T__16)
            self.state = 155
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while _la==54:
                self.state = 152
                self.match(RulesParser.NL)
                self.state = 157
                self._errHandler.sync(self)
                _la = self._input.LA(1)

            self.state = 176
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if (((_la) & ~0x3f) == 0 and ((1 << _la) & 4503599627421566) != 0):
                self.state = 158
                self.tag()
                self.state = 167
                self._errHandler.sync(self)
                _alt = self._interp.adaptivePredict(self._input,26,self._ctx)
                while _alt!=2 and _alt!=ATN.INVALID_ALT_NUMBER:
                    if _alt==1:
                        self.state = 160 
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)
                        while True:
                            self.state = 159
                            self.match(RulesParser.NL)
                            self.state = 162 
                            self._errHandler.sync(self)
                            _la = self._input.LA(1)
                            if not (_la==54):
                                break

                        self.state = 164
                        self.tag() 
                    self.state = 169
                    self._errHandler.sync(self)
                    _alt = self._interp.adaptivePredict(self._input,26,self._ctx)

                self.state = 173
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                while _la==54:
                    self.state = 170
                    self.match(RulesParser.NL)
                    self.state = 175
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)



            self.state = 178
            self.match(RulesParser.T__17)
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class TagContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser
            self.title = None # NameContext
            self._name = None # NameContext
            self.types = list() # of NameContexts
            self.optional = None # Token

        def name(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(RulesParser.NameContext)
            else:
                return self.getTypedRuleContext(RulesParser.NameContext,i)


        def STEREOTYPE(self):
            return self.getToken(RulesParser.STEREOTYPE, 0)

        def literal(self):
            return self.getTypedRuleContext(RulesParser.LiteralContext,0)


        def TEXT(self):
            return self.getToken(RulesParser.TEXT, 0)

        def getRuleIndex(self):
            return RulesParser.RULE_tag




    def tag(self):

        localctx = RulesParser.TagContext(self, self._ctx, self.state)
        self.enterRule(localctx, 12, self.RULE_tag)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 180
            localctx.title = self.name()
            self.state = 181
            self.match(RulesParser.T__10)
            self.state = 191
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [1, 2, 3, 4, 5, 6, 8, 9, 10, 14, 15, 52]:
                self.state = 182
                localctx._name = self.name()
                localctx.types.append(localctx._name)
                self.state = 187
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                while _la==19:
                    self.state = 183
                    self.match(RulesParser.T__18)
                    self.state = 184
                    localctx._name = self.name()
                    localctx.types.append(localctx._name)
                    self.state = 189
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)

                pass
            elif token in [49]:
                self.state = 190
                self.match(RulesParser.STEREOTYPE)
                pass
            else:
                raise NoViableAltException(self)

            self.state = 194
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if _la==20:
                self.state = 193
                localctx.optional = self.match(RulesParser.T__19)


            self.state = 198
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if _la==21:
                self.state = 196
                self.match(RulesParser.T__20)
                self.state = 197
                self.literal()


            self.state = 201
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if _la==53:
                self.state = 200
                self.match(RulesParser.TEXT)


        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class LiteralContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def NUMBER(self):
            return self.getToken(RulesParser.NUMBER, 0)

        def name(self):
            return self.getTypedRuleContext(RulesParser.NameContext,0)


        def TEXT(self):
            return self.getToken(RulesParser.TEXT, 0)

        def getRuleIndex(self):
            return RulesParser.RULE_literal




    def literal(self):

        localctx = RulesParser.LiteralContext(self, self._ctx, self.state)
        self.enterRule(localctx, 14, self.RULE_literal)
        self._la = 0 # Token type
        try:
            self.state = 209
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [22, 51]:
                self.enterOuterAlt(localctx, 1)
                self.state = 204
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==22:
                    self.state = 203
                    self.match(RulesParser.T__21)


                self.state = 206
                self.match(RulesParser.NUMBER)
                pass
            elif token in [1, 2, 3, 4, 5, 6, 8, 9, 10, 14, 15, 52]:
                self.enterOuterAlt(localctx, 2)
                self.state = 207
                self.name()
                pass
            elif token in [53]:
                self.enterOuterAlt(localctx, 3)
                self.state = 208
                self.match(RulesParser.TEXT)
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


    class BlockContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def NL(self, i:int=None):
            if i is None:
                return self.getTokens(RulesParser.NL)
            else:
                return self.getToken(RulesParser.NL, i)

        def statement(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(RulesParser.StatementContext)
            else:
                return self.getTypedRuleContext(RulesParser.StatementContext,i)


        def getRuleIndex(self):
            return RulesParser.RULE_block




    def block(self):

        localctx = RulesParser.BlockContext(self, self._ctx, self.state)
        self.enterRule(localctx, 16, self.RULE_block)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 211
            self.match(RulesParser.T__16)
            self.state = 215
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while _la==54:
                self.state = 212
                self.match(RulesParser.NL)
                self.state = 217
                self._errHandler.sync(self)
                _la = self._input.LA(1)

            self.state = 236
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if (((_la) & ~0x3f) == 0 and ((1 << _la) & 4503599711315838) != 0):
                self.state = 218
                self.statement()
                self.state = 227
                self._errHandler.sync(self)
                _alt = self._interp.adaptivePredict(self._input,38,self._ctx)
                while _alt!=2 and _alt!=ATN.INVALID_ALT_NUMBER:
                    if _alt==1:
                        self.state = 220 
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)
                        while True:
                            self.state = 219
                            _la = self._input.LA(1)
                            if not(_la==23 or _la==54):
                                self._errHandler.recoverInline(self)
                            else:
                                self._errHandler.reportMatch(self)
                                self.consume()
                            self.state = 222 
                            self._errHandler.sync(self)
                            _la = self._input.LA(1)
                            if not (_la==23 or _la==54):
                                break

                        self.state = 224
                        self.statement() 
                    self.state = 229
                    self._errHandler.sync(self)
                    _alt = self._interp.adaptivePredict(self._input,38,self._ctx)

                self.state = 233
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                while _la==23 or _la==54:
                    self.state = 230
                    _la = self._input.LA(1)
                    if not(_la==23 or _la==54):
                        self._errHandler.recoverInline(self)
                    else:
                        self._errHandler.reportMatch(self)
                        self.consume()
                    self.state = 235
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)



            self.state = 238
            self.match(RulesParser.T__17)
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
            return RulesParser.RULE_statement

     
        def copyFrom(self, ctx:ParserRuleContext):
            super().copyFrom(ctx)



    class LoopContext(StatementContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a RulesParser.StatementContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def name(self):
            return self.getTypedRuleContext(RulesParser.NameContext,0)

        def expression(self):
            return self.getTypedRuleContext(RulesParser.ExpressionContext,0)

        def block(self):
            return self.getTypedRuleContext(RulesParser.BlockContext,0)



    class RequirementContext(StatementContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a RulesParser.StatementContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def expression(self):
            return self.getTypedRuleContext(RulesParser.ExpressionContext,0)

        def TEXT(self):
            return self.getToken(RulesParser.TEXT, 0)
        def NL(self, i:int=None):
            if i is None:
                return self.getTokens(RulesParser.NL)
            else:
                return self.getToken(RulesParser.NL, i)


    class BranchContext(StatementContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a RulesParser.StatementContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def expression(self):
            return self.getTypedRuleContext(RulesParser.ExpressionContext,0)

        def block(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(RulesParser.BlockContext)
            else:
                return self.getTypedRuleContext(RulesParser.BlockContext,i)

        def statement(self):
            return self.getTypedRuleContext(RulesParser.StatementContext,0)

        def NL(self, i:int=None):
            if i is None:
                return self.getTokens(RulesParser.NL)
            else:
                return self.getToken(RulesParser.NL, i)


    class CommandContext(StatementContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a RulesParser.StatementContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def name(self):
            return self.getTypedRuleContext(RulesParser.NameContext,0)

        def part(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(RulesParser.PartContext)
            else:
                return self.getTypedRuleContext(RulesParser.PartContext,i)

        def binding(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(RulesParser.BindingContext)
            else:
                return self.getTypedRuleContext(RulesParser.BindingContext,i)

        def NL(self, i:int=None):
            if i is None:
                return self.getTokens(RulesParser.NL)
            else:
                return self.getToken(RulesParser.NL, i)



    def statement(self):

        localctx = RulesParser.StatementContext(self, self._ctx, self.state)
        self.enterRule(localctx, 18, self.RULE_statement)
        self._la = 0 # Token type
        try:
            self.state = 309
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [24]:
                localctx = RulesParser.RequirementContext(self, localctx)
                self.enterOuterAlt(localctx, 1)
                self.state = 240
                self.match(RulesParser.T__23)
                self.state = 241
                self.expression(0)
                self.state = 245
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                while _la==54:
                    self.state = 242
                    self.match(RulesParser.NL)
                    self.state = 247
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)

                self.state = 248
                self.match(RulesParser.T__24)
                self.state = 252
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                while _la==54:
                    self.state = 249
                    self.match(RulesParser.NL)
                    self.state = 254
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)

                self.state = 255
                self.match(RulesParser.TEXT)
                pass
            elif token in [13]:
                localctx = RulesParser.BranchContext(self, localctx)
                self.enterOuterAlt(localctx, 2)
                self.state = 257
                self.match(RulesParser.T__12)
                self.state = 258
                self.expression(0)
                self.state = 259
                self.block()
                self.state = 271
                self._errHandler.sync(self)
                la_ = self._interp.adaptivePredict(self._input,45,self._ctx)
                if la_ == 1:
                    self.state = 263
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)
                    while _la==54:
                        self.state = 260
                        self.match(RulesParser.NL)
                        self.state = 265
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)

                    self.state = 266
                    self.match(RulesParser.T__24)
                    self.state = 269
                    self._errHandler.sync(self)
                    token = self._input.LA(1)
                    if token in [17]:
                        self.state = 267
                        self.block()
                        pass
                    elif token in [1, 2, 3, 4, 5, 6, 8, 9, 10, 13, 14, 15, 24, 26, 52]:
                        self.state = 268
                        self.statement()
                        pass
                    else:
                        raise NoViableAltException(self)



                pass
            elif token in [26]:
                localctx = RulesParser.LoopContext(self, localctx)
                self.enterOuterAlt(localctx, 3)
                self.state = 273
                self.match(RulesParser.T__25)
                self.state = 274
                self.name()
                self.state = 275
                self.match(RulesParser.T__11)
                self.state = 276
                self.expression(0)
                self.state = 277
                self.block()
                pass
            elif token in [1, 2, 3, 4, 5, 6, 8, 9, 10, 14, 15, 52]:
                localctx = RulesParser.CommandContext(self, localctx)
                self.enterOuterAlt(localctx, 4)
                self.state = 279
                self.name()
                self.state = 283
                self._errHandler.sync(self)
                _alt = self._interp.adaptivePredict(self._input,46,self._ctx)
                while _alt!=2 and _alt!=ATN.INVALID_ALT_NUMBER:
                    if _alt==1:
                        self.state = 280
                        self.part() 
                    self.state = 285
                    self._errHandler.sync(self)
                    _alt = self._interp.adaptivePredict(self._input,46,self._ctx)

                self.state = 307
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==27:
                    self.state = 286
                    self.match(RulesParser.T__26)
                    self.state = 290
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)
                    while _la==54:
                        self.state = 287
                        self.match(RulesParser.NL)
                        self.state = 292
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)

                    self.state = 293
                    self.binding()
                    self.state = 304
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)
                    while _la==7:
                        self.state = 294
                        self.match(RulesParser.T__6)
                        self.state = 298
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)
                        while _la==54:
                            self.state = 295
                            self.match(RulesParser.NL)
                            self.state = 300
                            self._errHandler.sync(self)
                            _la = self._input.LA(1)

                        self.state = 301
                        self.binding()
                        self.state = 306
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)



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


    class PartContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def expression(self):
            return self.getTypedRuleContext(RulesParser.ExpressionContext,0)


        def NL(self, i:int=None):
            if i is None:
                return self.getTokens(RulesParser.NL)
            else:
                return self.getToken(RulesParser.NL, i)

        def getRuleIndex(self):
            return RulesParser.RULE_part




    def part(self):

        localctx = RulesParser.PartContext(self, self._ctx, self.state)
        self.enterRule(localctx, 20, self.RULE_part)
        self._la = 0 # Token type
        try:
            self.state = 329
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [1, 2, 3, 4, 5, 6, 8, 9, 10, 14, 15, 22, 29, 31, 32, 37, 44, 51, 52, 53]:
                self.enterOuterAlt(localctx, 1)
                self.state = 311
                self.expression(0)
                pass
            elif token in [21, 26, 28, 54]:
                self.enterOuterAlt(localctx, 2)
                self.state = 321
                self._errHandler.sync(self)
                token = self._input.LA(1)
                if token in [21]:
                    self.state = 312
                    self.match(RulesParser.T__20)
                    pass
                elif token in [26]:
                    self.state = 313
                    self.match(RulesParser.T__25)
                    pass
                elif token in [28, 54]:
                    self.state = 317
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)
                    while _la==54:
                        self.state = 314
                        self.match(RulesParser.NL)
                        self.state = 319
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)

                    self.state = 320
                    self.match(RulesParser.T__27)
                    pass
                else:
                    raise NoViableAltException(self)

                self.state = 326
                self._errHandler.sync(self)
                _alt = self._interp.adaptivePredict(self._input,54,self._ctx)
                while _alt!=2 and _alt!=ATN.INVALID_ALT_NUMBER:
                    if _alt==1:
                        self.state = 323
                        self.match(RulesParser.NL) 
                    self.state = 328
                    self._errHandler.sync(self)
                    _alt = self._interp.adaptivePredict(self._input,54,self._ctx)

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


    class BindingContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def name(self):
            return self.getTypedRuleContext(RulesParser.NameContext,0)


        def expression(self):
            return self.getTypedRuleContext(RulesParser.ExpressionContext,0)


        def NL(self, i:int=None):
            if i is None:
                return self.getTokens(RulesParser.NL)
            else:
                return self.getToken(RulesParser.NL, i)

        def getRuleIndex(self):
            return RulesParser.RULE_binding




    def binding(self):

        localctx = RulesParser.BindingContext(self, self._ctx, self.state)
        self.enterRule(localctx, 22, self.RULE_binding)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 331
            self.name()
            self.state = 332
            self.match(RulesParser.T__20)
            self.state = 336
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while _la==54:
                self.state = 333
                self.match(RulesParser.NL)
                self.state = 338
                self._errHandler.sync(self)
                _la = self._input.LA(1)

            self.state = 339
            self.expression(0)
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
            return RulesParser.RULE_expression

     
        def copyFrom(self, ctx:ParserRuleContext):
            super().copyFrom(ctx)


    class CallContext(ExpressionContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a RulesParser.ExpressionContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def name(self):
            return self.getTypedRuleContext(RulesParser.NameContext,0)

        def expression(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(RulesParser.ExpressionContext)
            else:
                return self.getTypedRuleContext(RulesParser.ExpressionContext,i)

        def NL(self, i:int=None):
            if i is None:
                return self.getTokens(RulesParser.NL)
            else:
                return self.getToken(RulesParser.NL, i)


    class AllContext(ExpressionContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a RulesParser.ExpressionContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def STEREOTYPE(self):
            return self.getToken(RulesParser.STEREOTYPE, 0)


    class NumberContext(ExpressionContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a RulesParser.ExpressionContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def NUMBER(self):
            return self.getToken(RulesParser.NUMBER, 0)


    class TestContext(ExpressionContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a RulesParser.ExpressionContext
            super().__init__(parser)
            self.negated = None # Token
            self.copyFrom(ctx)

        def expression(self):
            return self.getTypedRuleContext(RulesParser.ExpressionContext,0)

        def STEREOTYPE(self):
            return self.getToken(RulesParser.STEREOTYPE, 0)


    class BinaryContext(ExpressionContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a RulesParser.ExpressionContext
            super().__init__(parser)
            self.op = None # Token
            self.copyFrom(ctx)

        def expression(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(RulesParser.ExpressionContext)
            else:
                return self.getTypedRuleContext(RulesParser.ExpressionContext,i)

        def NL(self, i:int=None):
            if i is None:
                return self.getTokens(RulesParser.NL)
            else:
                return self.getToken(RulesParser.NL, i)


    class MemberContext(ExpressionContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a RulesParser.ExpressionContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def expression(self):
            return self.getTypedRuleContext(RulesParser.ExpressionContext,0)

        def name(self):
            return self.getTypedRuleContext(RulesParser.NameContext,0)



    class TextContext(ExpressionContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a RulesParser.ExpressionContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def TEXT(self):
            return self.getToken(RulesParser.TEXT, 0)


    class UnaryContext(ExpressionContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a RulesParser.ExpressionContext
            super().__init__(parser)
            self.op = None # Token
            self.copyFrom(ctx)

        def expression(self):
            return self.getTypedRuleContext(RulesParser.ExpressionContext,0)



    class ChoiceContext(ExpressionContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a RulesParser.ExpressionContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def expression(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(RulesParser.ExpressionContext)
            else:
                return self.getTypedRuleContext(RulesParser.ExpressionContext,i)

        def NL(self, i:int=None):
            if i is None:
                return self.getTokens(RulesParser.NL)
            else:
                return self.getToken(RulesParser.NL, i)


    class WordContext(ExpressionContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a RulesParser.ExpressionContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def name(self):
            return self.getTypedRuleContext(RulesParser.NameContext,0)



    class ComprehensionContext(ExpressionContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a RulesParser.ExpressionContext
            super().__init__(parser)
            self.item = None # ExpressionContext
            self.items = None # ExpressionContext
            self.condition = None # ExpressionContext
            self.copyFrom(ctx)

        def name(self):
            return self.getTypedRuleContext(RulesParser.NameContext,0)

        def expression(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(RulesParser.ExpressionContext)
            else:
                return self.getTypedRuleContext(RulesParser.ExpressionContext,i)

        def NL(self, i:int=None):
            if i is None:
                return self.getTokens(RulesParser.NL)
            else:
                return self.getToken(RulesParser.NL, i)


    class GroupContext(ExpressionContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a RulesParser.ExpressionContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def expression(self):
            return self.getTypedRuleContext(RulesParser.ExpressionContext,0)




    def expression(self, _p:int=0):
        _parentctx = self._ctx
        _parentState = self.state
        localctx = RulesParser.ExpressionContext(self, self._ctx, _parentState)
        _prevctx = localctx
        _startState = 24
        self.enterRecursionRule(localctx, 24, self.RULE_expression, _p)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 399
            self._errHandler.sync(self)
            la_ = self._interp.adaptivePredict(self._input,63,self._ctx)
            if la_ == 1:
                localctx = RulesParser.NumberContext(self, localctx)
                self._ctx = localctx
                _prevctx = localctx

                self.state = 342
                self.match(RulesParser.NUMBER)
                pass

            elif la_ == 2:
                localctx = RulesParser.TextContext(self, localctx)
                self._ctx = localctx
                _prevctx = localctx
                self.state = 343
                self.match(RulesParser.TEXT)
                pass

            elif la_ == 3:
                localctx = RulesParser.CallContext(self, localctx)
                self._ctx = localctx
                _prevctx = localctx
                self.state = 344
                self.name()
                self.state = 345
                self.match(RulesParser.T__28)
                self.state = 360
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if (((_la) & ~0x3f) == 0 and ((1 << _la) & 15780335304361854) != 0):
                    self.state = 346
                    self.expression(0)
                    self.state = 357
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)
                    while _la==7:
                        self.state = 347
                        self.match(RulesParser.T__6)
                        self.state = 351
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)
                        while _la==54:
                            self.state = 348
                            self.match(RulesParser.NL)
                            self.state = 353
                            self._errHandler.sync(self)
                            _la = self._input.LA(1)

                        self.state = 354
                        self.expression(0)
                        self.state = 359
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)



                self.state = 362
                self.match(RulesParser.T__29)
                pass

            elif la_ == 4:
                localctx = RulesParser.WordContext(self, localctx)
                self._ctx = localctx
                _prevctx = localctx
                self.state = 364
                self.name()
                pass

            elif la_ == 5:
                localctx = RulesParser.AllContext(self, localctx)
                self._ctx = localctx
                _prevctx = localctx
                self.state = 365
                self.match(RulesParser.T__30)
                self.state = 366
                self.match(RulesParser.STEREOTYPE)
                pass

            elif la_ == 6:
                localctx = RulesParser.GroupContext(self, localctx)
                self._ctx = localctx
                _prevctx = localctx
                self.state = 367
                self.match(RulesParser.T__28)
                self.state = 368
                self.expression(0)
                self.state = 369
                self.match(RulesParser.T__29)
                pass

            elif la_ == 7:
                localctx = RulesParser.ComprehensionContext(self, localctx)
                self._ctx = localctx
                _prevctx = localctx
                self.state = 371
                self.match(RulesParser.T__31)
                self.state = 372
                localctx.item = self.expression(0)
                self.state = 376
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                while _la==54:
                    self.state = 373
                    self.match(RulesParser.NL)
                    self.state = 378
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)

                self.state = 379
                self.match(RulesParser.T__25)
                self.state = 380
                self.name()
                self.state = 381
                self.match(RulesParser.T__11)
                self.state = 382
                localctx.items = self.expression(0)
                self.state = 391
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==13 or _la==54:
                    self.state = 386
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)
                    while _la==54:
                        self.state = 383
                        self.match(RulesParser.NL)
                        self.state = 388
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)

                    self.state = 389
                    self.match(RulesParser.T__12)
                    self.state = 390
                    localctx.condition = self.expression(0)


                self.state = 393
                self.match(RulesParser.T__32)
                pass

            elif la_ == 8:
                localctx = RulesParser.UnaryContext(self, localctx)
                self._ctx = localctx
                _prevctx = localctx
                self.state = 395
                localctx.op = self.match(RulesParser.T__21)
                self.state = 396
                self.expression(9)
                pass

            elif la_ == 9:
                localctx = RulesParser.UnaryContext(self, localctx)
                self._ctx = localctx
                _prevctx = localctx
                self.state = 397
                localctx.op = self._input.LT(1)
                _la = self._input.LA(1)
                if not(_la==37 or _la==44):
                    localctx.op = self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 398
                self.expression(4)
                pass


            self._ctx.stop = self._input.LT(-1)
            self.state = 475
            self._errHandler.sync(self)
            _alt = self._interp.adaptivePredict(self._input,73,self._ctx)
            while _alt!=2 and _alt!=ATN.INVALID_ALT_NUMBER:
                if _alt==1:
                    if self._parseListeners is not None:
                        self.triggerExitRuleEvent()
                    _prevctx = localctx
                    self.state = 473
                    self._errHandler.sync(self)
                    la_ = self._interp.adaptivePredict(self._input,72,self._ctx)
                    if la_ == 1:
                        localctx = RulesParser.BinaryContext(self, RulesParser.ExpressionContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_expression)
                        self.state = 401
                        if not self.precpred(self._ctx, 8):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 8)")
                        self.state = 402
                        localctx.op = self.match(RulesParser.T__33)
                        self.state = 406
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)
                        while _la==54:
                            self.state = 403
                            self.match(RulesParser.NL)
                            self.state = 408
                            self._errHandler.sync(self)
                            _la = self._input.LA(1)

                        self.state = 409
                        self.expression(9)
                        pass

                    elif la_ == 2:
                        localctx = RulesParser.BinaryContext(self, RulesParser.ExpressionContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_expression)
                        self.state = 410
                        if not self.precpred(self._ctx, 7):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 7)")
                        self.state = 411
                        localctx.op = self._input.LT(1)
                        _la = self._input.LA(1)
                        if not(_la==22 or _la==35):
                            localctx.op = self._errHandler.recoverInline(self)
                        else:
                            self._errHandler.reportMatch(self)
                            self.consume()
                        self.state = 415
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)
                        while _la==54:
                            self.state = 412
                            self.match(RulesParser.NL)
                            self.state = 417
                            self._errHandler.sync(self)
                            _la = self._input.LA(1)

                        self.state = 418
                        self.expression(8)
                        pass

                    elif la_ == 3:
                        localctx = RulesParser.BinaryContext(self, RulesParser.ExpressionContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_expression)
                        self.state = 419
                        if not self.precpred(self._ctx, 5):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 5)")
                        self.state = 420
                        localctx.op = self._input.LT(1)
                        _la = self._input.LA(1)
                        if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 17317308141568) != 0)):
                            localctx.op = self._errHandler.recoverInline(self)
                        else:
                            self._errHandler.reportMatch(self)
                            self.consume()
                        self.state = 424
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)
                        while _la==54:
                            self.state = 421
                            self.match(RulesParser.NL)
                            self.state = 426
                            self._errHandler.sync(self)
                            _la = self._input.LA(1)

                        self.state = 427
                        self.expression(6)
                        pass

                    elif la_ == 4:
                        localctx = RulesParser.BinaryContext(self, RulesParser.ExpressionContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_expression)
                        self.state = 428
                        if not self.precpred(self._ctx, 3):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 3)")
                        self.state = 429
                        localctx.op = self._input.LT(1)
                        _la = self._input.LA(1)
                        if not(_la==45 or _la==46):
                            localctx.op = self._errHandler.recoverInline(self)
                        else:
                            self._errHandler.reportMatch(self)
                            self.consume()
                        self.state = 433
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)
                        while _la==54:
                            self.state = 430
                            self.match(RulesParser.NL)
                            self.state = 435
                            self._errHandler.sync(self)
                            _la = self._input.LA(1)

                        self.state = 436
                        self.expression(4)
                        pass

                    elif la_ == 5:
                        localctx = RulesParser.BinaryContext(self, RulesParser.ExpressionContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_expression)
                        self.state = 437
                        if not self.precpred(self._ctx, 2):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 2)")
                        self.state = 438
                        localctx.op = self._input.LT(1)
                        _la = self._input.LA(1)
                        if not(_la==47 or _la==48):
                            localctx.op = self._errHandler.recoverInline(self)
                        else:
                            self._errHandler.reportMatch(self)
                            self.consume()
                        self.state = 442
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)
                        while _la==54:
                            self.state = 439
                            self.match(RulesParser.NL)
                            self.state = 444
                            self._errHandler.sync(self)
                            _la = self._input.LA(1)

                        self.state = 445
                        self.expression(3)
                        pass

                    elif la_ == 6:
                        localctx = RulesParser.ChoiceContext(self, RulesParser.ExpressionContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_expression)
                        self.state = 446
                        if not self.precpred(self._ctx, 1):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 1)")
                        self.state = 447
                        self.match(RulesParser.T__19)
                        self.state = 451
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)
                        while _la==54:
                            self.state = 448
                            self.match(RulesParser.NL)
                            self.state = 453
                            self._errHandler.sync(self)
                            _la = self._input.LA(1)

                        self.state = 454
                        self.expression(0)
                        self.state = 455
                        self.match(RulesParser.T__10)
                        self.state = 459
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)
                        while _la==54:
                            self.state = 456
                            self.match(RulesParser.NL)
                            self.state = 461
                            self._errHandler.sync(self)
                            _la = self._input.LA(1)

                        self.state = 462
                        self.expression(1)
                        pass

                    elif la_ == 7:
                        localctx = RulesParser.MemberContext(self, RulesParser.ExpressionContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_expression)
                        self.state = 464
                        if not self.precpred(self._ctx, 10):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 10)")
                        self.state = 465
                        self.match(RulesParser.T__15)
                        self.state = 466
                        self.name()
                        pass

                    elif la_ == 8:
                        localctx = RulesParser.TestContext(self, RulesParser.ExpressionContext(self, _parentctx, _parentState))
                        self.pushNewRecursionContext(localctx, _startState, self.RULE_expression)
                        self.state = 467
                        if not self.precpred(self._ctx, 6):
                            from antlr4.error.Errors import FailedPredicateException
                            raise FailedPredicateException(self, "self.precpred(self._ctx, 6)")
                        self.state = 468
                        self.match(RulesParser.T__35)
                        self.state = 470
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)
                        if _la==37:
                            self.state = 469
                            localctx.negated = self.match(RulesParser.T__36)


                        self.state = 472
                        self.match(RulesParser.STEREOTYPE)
                        pass

             
                self.state = 477
                self._errHandler.sync(self)
                _alt = self._interp.adaptivePredict(self._input,73,self._ctx)

        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.unrollRecursionContexts(_parentctx)
        return localctx


    class NameContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def NAME(self):
            return self.getToken(RulesParser.NAME, 0)

        def getRuleIndex(self):
            return RulesParser.RULE_name




    def name(self):

        localctx = RulesParser.NameContext(self, self._ctx, self.state)
        self.enterRule(localctx, 26, self.RULE_name)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 478
            _la = self._input.LA(1)
            if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 4503599627421566) != 0)):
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
        self._predicates[12] = self.expression_sempred
        pred = self._predicates.get(ruleIndex, None)
        if pred is None:
            raise Exception("No predicate with index:" + str(ruleIndex))
        else:
            return pred(localctx, predIndex)

    def expression_sempred(self, localctx:ExpressionContext, predIndex:int):
            if predIndex == 0:
                return self.precpred(self._ctx, 8)
         

            if predIndex == 1:
                return self.precpred(self._ctx, 7)
         

            if predIndex == 2:
                return self.precpred(self._ctx, 5)
         

            if predIndex == 3:
                return self.precpred(self._ctx, 3)
         

            if predIndex == 4:
                return self.precpred(self._ctx, 2)
         

            if predIndex == 5:
                return self.precpred(self._ctx, 1)
         

            if predIndex == 6:
                return self.precpred(self._ctx, 10)
         

            if predIndex == 7:
                return self.precpred(self._ctx, 6)
         




