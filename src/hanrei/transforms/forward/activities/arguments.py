"""The arguments of the events that an activity accepts, kept by name for the actions after it."""

from collections import defaultdict
from collections.abc import Iterable

from hanrei.metamodels import uml
from hanrei.steps.expressions import Const
from hanrei.transforms.forward.control.program import Program, concat
from hanrei.transforms.forward.data.attributes import Holder, read
from hanrei.transforms.forward.data.slots import Slot
from hanrei.transforms.forward.structure.objects import Object
from hanrei.transforms.forward.values import ANY, Type, Value
from hanrei.transforms.forward.world import World


class Arguments:
    def __init__(self, world: World, owner: Object, triggers: Iterable[uml.Trigger], forks: bool) -> None:
        self._world, self._owner, self._mailbox = world, owner, world.mailboxes[owner]
        self._kept: dict[str, Slot] = {}
        sources: dict[str, dict[uml.Trigger, Type]] = defaultdict(dict)
        for trigger in triggers:
            for name, holder in self._mailbox.visible([trigger]).items():
                sources[name][trigger] = read(holder.cells[0]).type
        for name in (name for name in sources if name in world.texts.names):
            self._declare(name, sources[name], forks)

    @property
    def names(self) -> dict[str, Holder]:
        return {name: Holder((slot,)) for name, slot in self._kept.items()}

    def keep(self, trigger: uml.Trigger) -> Program:
        values = {name: read(holder.cells[0]) for name, holder in self._mailbox.visible([trigger]).items()}
        kept = (name for name in values if name in self._kept)
        return concat(self._kept[name].store(values[name], self._owner.name, trigger) for name in kept)

    def _declare(self, name: str, types: dict[uml.Trigger, Type], forks: bool) -> None:
        world, owner, trigger = self._world, self._owner.name, next(iter(types))
        if name in world.attributes.features(self._owner):
            text = f"'{name}' is also an attribute, which is what the actions after it read"
            return world.assume("argument", trigger, text)
        if forks and len(types) > 1:
            text = f"several actions accept a '{name}', and each branch reads the one that came last"
            world.assume("argument", trigger, text)
        kind = types[trigger] if len(set(types.values())) == 1 else ANY
        if kind.kind != "opaque":
            first = Value(Const(kind.start), kind)
            self._kept[name] = Slot(world, f"{owner}.{name}", owner, kind, trigger, first)
        return None
