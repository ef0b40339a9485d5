"""The words that an SMV program cannot use as identifiers."""

_NUSMV = """
    A ABF ABG AF AG ASSIGN AX BU COMPASSION COMPID COMPUTE COMPWFF CONSTANTS CONSTARRAY CONSTRAINT CTLSPEC
    CTLWFF DEFINE E EBF EBG EF EG EX F FAIRNESS FALSE FROZENVAR FUN G H IN INIT INVAR INVARSPEC ISA ITYPE IVAR
    JUSTICE LTLSPEC LTLWFF MAX MDEFINE MIN MIRROR MODULE NAME NEXTWFF O PRED PREDICATES PSLSPEC PSLWFF READ S
    SIMPWFF SPEC T TRANS TRUE U V VAR WRITE Word X Y Z abs array bool boolean case count esac extend in init
    Integer integer main max min mod next of process Real real resize running self signed sizeof swconst toint
    typeof union unsigned uwconst word word1 xnor xor
"""
_NUXMV = """
    CONSTRAINTS MONOPOS MONONEG PARSYNTH SAT URGENT VALID acos asin atan Clock clock continuous cos exp floor
    ln noncontinuous pi pow sin sqrt tan time time_since time_until
"""
_TEMPLATE = "question any_run fair_runs livelock stirred stimulus reaction"
RESERVED = frozenset(f"{_NUSMV} {_NUXMV} {_TEMPLATE}".split())
