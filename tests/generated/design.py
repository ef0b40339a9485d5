"""A UML design as plain data: what the generator makes, the printer writes and the oracle runs.

Expressions are text in the action language. Elements compare by identity, and every name is one word that
is used for one thing, so that a design can be renamed word by word.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

element = dataclass(eq=False, repr=False)

DELAYS = "after(1 s)", "after(2 s)"
TIME = DELAYS[0]
ANY = "all"
ELSE = "else"
PROSE = "it rains", "it snows"  # informal guards; a design has each at most once
POINTS = "entryPoint", "exitPoint"
TALLY = "tally"  # an observer variable
NOISE = "noise"  # a signal that nothing accepts, and that only a cycle sends


@element
class Assign:
    target: str  # `x` or `peer.x`
    value: str


@element
class Send:
    signal: str
    receiver: str
    argument: str | None = None


@element
class Call:
    operation: str
    receiver: str
    argument: str
    result: str | None  # the attribute that takes it


@element
class Invoke:
    method: str  # of the object itself


@element
class Use:
    behavior: str  # the activity that is the whole effect, entry, exit or do-activity


@element
class Return:
    value: str


@element
class Assert:
    condition: str


@element
class If:
    condition: str
    then: tuple
    otherwise: tuple = ()


@element
class Repeat:
    times: int
    body: tuple


@element
class Region:
    name: str
    state: Vertex | None = None
    vertices: list[Vertex] = field(default_factory=list)

    def add(self, name, kind="state", **details):
        self.vertices.append(Vertex(name, kind, self, **details))
        return self.vertices[-1]

    def of_kind(self, *kinds):
        return [vertex for vertex in self.vertices if vertex.kind in kinds]

    def descendants(self):
        for vertex in self.vertices:
            yield vertex
            for region in vertex.regions:
                yield from region.descendants()


@element
class Vertex:
    """A state, or by its `kind` a pseudostate. An entry or exit point lies in its state's first region."""

    name: str
    kind: str  # "state", "initial", or the stereotype that the text gives it
    region: Region
    regions: list[Region] = field(default_factory=list)
    entry: tuple = ()
    exit: tuple = ()
    do: tuple = ()
    defers: tuple = ()
    is_rest: bool = False
    is_implied: bool = False  # only its regions are drawn, or only their states
    invariant: str | None = None
    submachine: str | None = None  # the name under which its region is written apart
    is_done_by_submachine: bool = False  # that is written as its do-activity
    is_stray: bool = False  # it is drawn in a further region of its machine
    outgoing: list[Transition] = field(default_factory=list)

    def to(self, target, trigger=None, guard=None, effect=(), kind="external"):
        self.outgoing.append(Transition(self, target, trigger, guard, tuple(effect), kind))
        return self.outgoing[-1]

    @cached_property
    def lineage(self):
        """This vertex and the states around it, from the inside out."""
        return (self, *(self.region.state.lineage if self.region.state else ()))


@element
class Transition:
    source: Vertex
    target: Vertex
    trigger: str | None  # a signal, an operation, a delay, ANY or `when(...)`
    guard: str | None
    effect: tuple
    kind: str  # "external", "local" or "internal"
    second: str | None = None  # a further trigger

    @property
    def triggers(self):
        return [trigger for trigger in (self.trigger, self.second) if trigger]


@element
class Node:
    """A node of an activity."""

    name: str
    kind: str  # initial, action, accept, decision, final, or the stereotype that the text gives it
    effect: tuple = ()
    triggers: tuple = ()
    zone: str | None = None  # the interruptible region that it lies in
    lane: str | None = None  # the object that its partition stands for
    callee: str | None = None  # the name of the `called` activity
    called: Activity | None = None
    pins: tuple = ()
    is_named_by_its_code: bool = False


@element
class Flow:
    source: Node
    target: Node
    guard: str | None = None
    interrupts: bool = False  # the region of its source
    is_optional: bool = False  # it ends at an optional pin


@element
class Activity:
    nodes: list[Node] = field(default_factory=list)
    flows: list[Flow] = field(default_factory=list)


@element
class Attribute:
    type: str = "Integer"
    value: int | str | None = 0  # an integer with none is unknown
    range: tuple[int, int] | None = None
    cap: int | None = None  # of a counter that only grows: nothing tells the values from here on apart


@element
class Class:
    name: str
    attributes: dict[str, Attribute] = field(default_factory=dict)
    operations: tuple = ()
    machine: Region | None = None
    activity: Activity | None = None
    methods: dict[str, tuple | Activity] = field(default_factory=dict)  # these come from `notations.py`
    behaviors: dict[str, Activity] = field(default_factory=dict)
    general: str | None = None  # a class with no members

    @property
    def vertices(self):
        return list(self.machine.descendants()) if self.machine else []

    @property
    def states(self):
        return [vertex for vertex in self.vertices if vertex.kind == "state" and not vertex.is_implied]

    @property
    def transitions(self):
        return [transition for vertex in self.vertices for transition in vertex.outgoing]

    @property
    def activities(self):
        return list(filter(None, (self.activity, *self.behaviors.values())))


@element
class Object:
    name: str
    type: Class
    slots: dict[str, int | str] = field(default_factory=dict)  # a text names a linked object


@element
class Design:
    objects: list[Object]
    features: set[str]
    parameters: dict[str, tuple[str, str]] = field(default_factory=dict)  # an event's one: name and type
    outside: dict[str, tuple] = field(default_factory=dict)  # each outside event's possible arguments
    general: dict[str, str] = field(default_factory=dict)  # the signal that a signal specialises
    semantics: dict = field(default_factory=dict)  # this and the next two are tables of the project file
    fairness: dict = field(default_factory=dict)
    initial: dict = field(default_factory=dict)
    assumptions: tuple = ()  # only the runs that satisfy these formulas count
    strong: tuple = ()  # pairs of an object or class, and a transition that is strongly fair for it
    backlog: int = 2
    tally: dict[str, str] = field(default_factory=dict)  # events, each with the variable's new value
    variables: dict[str, dict] = field(default_factory=dict)  # further observer variables, as tables
    properties: dict[str, tuple] = field(default_factory=dict)  # formulas, as in `formulas.py`
    rare: list = field(default_factory=list)  # transitions and nodes that some run should come to

    @property
    def assumption(self):
        return ("&&", *self.assumptions) if self.assumptions else None

    @property
    def classes(self):
        return list(dict.fromkeys(instance.type for instance in self.objects))
