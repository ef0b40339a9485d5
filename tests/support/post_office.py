"""A small step system whose answers can be seen by eye.

The clerk sends letters while there is room, and may go home. The reader reads them and counts up to 2.
"""

from hanrei.steps import expressions as e
from hanrei.steps.queries import End, Formula, Ltl, Occurs, Reach
from hanrei.steps.statements import Append, Assign, Emit, Label, Take, when
from hanrei.steps.system import Fairness, Queue, Step, System, Variable

SEND, GO_HOME, READ = 1, 2, 3
LEFT = Label("leaves", "clerk")
_count, _length = e.Var("reader.count"), e.Length("reader.queue")
_at_work, _has_post = e.equal(e.Var("clerk.state"), e.Const(0, "working")), e.binary(">", _length, e.ZERO)
_below_two = e.binary("<", _count, e.Const(2))

SYSTEM = System(
    "post office",
    (
        Variable("clerk.state", "clerk", 0, 1, 0, {0: "working", 1: "home"}),
        Variable("reader.count", "reader", 0, 2),
    ),
    (Queue("reader.queue", "reader", 2, ((0, 1),), kind_names={1: "letter"}),),
    (
        Step(
            SEND,
            "clerk",
            "own",
            e.all_of(_at_work, e.binary("<", _length, e.Const(2))),
            (Append("reader.queue", (e.ONE,)),),
            "send",
        ),
        Step(GO_HOME, "clerk", "own", _at_work, (Assign("clerk.state", e.ONE), Emit(LEFT)), "go home"),
        Step(
            READ,
            "reader",
            "own",
            e.equal(e.Head("reader.queue"), e.ONE),
            (Take("reader.queue"), *when(_below_two, [Assign("reader.count", e.binary("+", _count, e.ONE))])),
            "read",
        ),
    ),
    fairness=(Fairness("clerk", frozenset([SEND, GO_HOME])), Fairness("reader", frozenset([READ]))),
)

ENDS, LEAVES = End(e.TRUE), Occurs(frozenset([LEFT]))
COUNTS_THREE = Reach(e.equal(_count, e.Const(3)))
# Fair choice would send the clerk home; weak fairness does not.
GOES_HOME = Ltl(Formula("F", (e.negate(_at_work),)))
READS = Ltl(Formula("G", (Formula("->", (_has_post, Formula("F", (e.binary(">", _count, e.ZERO),)))),)))
QUERIES = [ENDS, LEAVES, COUNTS_THREE, GOES_HOME, READS]
