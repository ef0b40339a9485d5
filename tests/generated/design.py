"""A UML design as plain data: what the generator makes, the printer writes and the oracle runs.

Expressions are text in the action language. Elements compare by identity, and every name is one word that
is used for one thing, so that a design can be renamed word by word.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

element = dataclass(eq=False, repr=False)

TIME = "after()"
ELSE = "else"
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
    result: str  # the attribute that takes it


@element
class Invoke:
    method: str  # of the object itself


@element
class Use:
    behavior: str  # the activity that is the whole effect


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
    """A state, or by its `kind` a pseudostate. An entry or exit point lies in its state's only region."""

    name: str
    kind: str  # "state", "initial", or the stereotype that the text gives it
    region: Region
    regions: list[Region] = field(default_factory=list)
    entry: tuple = ()
    exit: tuple = ()
    do: tuple = ()
    defers: tuple = ()
    is_rest: bool = False
    invariant: str | None = None
    submachine: str | None = None  # the name under which its region is written apart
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
    trigger: str | None  # a signal, an operation, TIME or `when(...)`
    guard: str | None
    effect: tuple
    kind: str  # "external", "local" or "internal"


@element
class Node:
    """A node of an activity."""

    name: str
    kind: str  # initial, action, accept, decision, merge, fork, join, final or flowFinal
    effect: tuple = ()
    trigger: str | None = None
    is_interruptible: bool = False  # it lies in the activity's one interruptible region
    callee: str | None = None
    pins: tuple = ()


@element
class Flow:
    source: Node
    target: Node
    guard: str | None = None
    interrupts: bool = False


@element
class Activity:
    nodes: list[Node] = field(default_factory=list)
    flows: list[Flow] = field(default_factory=list)


@element
class Attribute:
    type: str = "Integer"
    value: int | str | None = 0
    range: tuple[int, int] | None = None
    cap: int | None = None  # of a counter that only grows: nothing tells the values from here on apart


@element
class Class:
    name: str
    attributes: dict[str, Attribute] = field(default_factory=dict)
    operations: tuple = ()
    machine: Region | None = None
    activity: Activity | None = None
    methods: dict[str, tuple | Activity] = field(default_factory=dict)  # these two come from `notations.py`
    behaviors: dict[str, Activity] = field(default_factory=dict)

    @property
    def vertices(self):
        return list(self.machine.descendants()) if self.machine else []

    @property
    def states(self):
        return [vertex for vertex in self.vertices if vertex.kind == "state"]

    @property
    def transitions(self):
        return [transition for vertex in self.vertices for transition in vertex.outgoing]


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
    semantics: dict = field(default_factory=dict)  # this and the next are tables of the project file
    fairness: dict = field(default_factory=dict)
    assumption: tuple | None = None  # only the runs that satisfy this formula count
    strong: tuple[str, Transition] | None = None  # an object, and its transition that is strongly fair
    backlog: int = 2
    tally: dict[str, str] = field(default_factory=dict)  # events, each with the variable's new value
    properties: dict[str, tuple] = field(default_factory=dict)  # formulas, as in `formulas.py`

    @property
    def classes(self):
        return list(dict.fromkeys(instance.type for instance in self.objects))
