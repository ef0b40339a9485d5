# Generated from interaction.ecore by tools/ecore_stubs.py.
from collections.abc import Iterable, Iterator
from typing import Any, Literal, TypeAlias

class _Object:
    eClass: Any
    def eContainer(self) -> Any: ...
    def eContainmentFeature(self) -> Any: ...
    def eAllContents(self) -> Iterator[Any]: ...

MessageSort: TypeAlias = Literal["signal", "call", "reply"]
MESSAGE_SORTS: tuple[MessageSort, ...]
NoteKind: TypeAlias = Literal["action", "value", "time", "assumption", "fault", "result"]
NOTE_KINDS: tuple[NoteKind, ...]
LossKind: TypeAlias = Literal["discarded", "finished", "queueFull", "link"]
LOSS_KINDS: tuple[LossKind, ...]
WaitKind: TypeAlias = Literal["idle", "looping", "suspended", "queueFull"]
WAIT_KINDS: tuple[WaitKind, ...]

class Interaction(_Object):  # A run of the design: a counterexample or a witness.
    title: str
    explanation: list[str]  # What is wrong at the end, in sentences.
    circularWait: str  # The sentence of the explanation that tells of a circular wait, if one does.
    lifelines: list[Lifeline]
    messages: list[Message]
    steps: list[Step]
    loopStart: int  # The first step of the part that repeats for ever.
    loopText: str  # What goes on, or never happens, in that part.
    waits: list[Wait]
    rules: list[str]  # The display rules that shaped it.
    def __init__(self, *, circularWait: str = ..., explanation: Iterable[str] = ..., lifelines: Iterable[Lifeline] = ..., loopStart: int = ..., loopText: str = ..., messages: Iterable[Message] = ..., rules: Iterable[str] = ..., steps: Iterable[Step] = ..., title: str = ..., waits: Iterable[Wait] = ...) -> None: ...

class Lifeline(_Object):
    name: str
    className: str
    stereotype: str
    isEnvironment: bool
    element: Any  # The instance or part; else the class or behaviour.
    initial: StateInvariant | None
    final: StateInvariant | None
    def __init__(self, *, className: str = ..., element: Any = ..., final: StateInvariant | None = ..., initial: StateInvariant | None = ..., isEnvironment: bool = ..., name: str = ..., stereotype: str = ...) -> None: ...

class Message(_Object):  # One that is sent, and neither received nor lost, is still queued at the end.
    name: str
    arguments: list[str]
    sort: MessageSort
    sender: Lifeline
    receiver: Lifeline
    answers: Message | None  # The call that a reply ends.
    element: Any  # The action or behaviour that sent it.
    def __init__(self, *, answers: Message | None = ..., arguments: Iterable[str] = ..., element: Any = ..., name: str = ..., receiver: Lifeline = ..., sender: Lifeline = ..., sort: MessageSort = ...) -> None: ...

class Step(_Object):  # One object's run-to-completion step, up to where it ends or is suspended.
    lifeline: Lifeline
    event: str
    source: list[str]
    target: list[str]
    reached: int  # How many steps of the generic run are over when this one is.
    occurrences: list[Occurrence]
    def __init__(self, *, event: str = ..., lifeline: Lifeline = ..., occurrences: Iterable[Occurrence] = ..., reached: int = ..., source: Iterable[str] = ..., target: Iterable[str] = ...) -> None: ...

class Occurrence(_Object):
    lifeline: Lifeline
    def __init__(self, *, lifeline: Lifeline = ...) -> None: ...

class Send(Occurrence):
    message: Message
    def __init__(self, *, lifeline: Lifeline = ..., message: Message = ...) -> None: ...

class Receive(Occurrence):
    message: Message
    def __init__(self, *, lifeline: Lifeline = ..., message: Message = ...) -> None: ...

class Loss(Occurrence):
    message: Message
    kind: LossKind
    reason: str
    def __init__(self, *, kind: LossKind = ..., lifeline: Lifeline = ..., message: Message = ..., reason: str = ...) -> None: ...

class StateInvariant(Occurrence):
    states: list[str]  # The innermost active states.
    elements: list[Any]
    def __init__(self, *, elements: Iterable[Any] = ..., lifeline: Lifeline = ..., states: Iterable[str] = ...) -> None: ...

class Note(Occurrence):
    kind: NoteKind
    text: str
    element: Any
    def __init__(self, *, element: Any = ..., kind: NoteKind = ..., lifeline: Lifeline = ..., text: str = ...) -> None: ...

class Wait(_Object):  # Who cannot go on at the end, and why.
    lifeline: Lifeline
    message: Message | None  # The call that has not returned, if any.
    kind: WaitKind
    awaited: Lifeline | None
    text: str  # Continues a sentence that starts with the lifeline's name.
    def __init__(self, *, awaited: Lifeline | None = ..., kind: WaitKind = ..., lifeline: Lifeline = ..., message: Message | None = ..., text: str = ...) -> None: ...
