"""An object's activity, or a state's do-activity. It has threads of its own, and each firing is a step."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

from hanrei.metamodels import uml
from hanrei.metamodels.describe import name_of
from hanrei.steps import expressions as e
from hanrei.steps.expressions import FALSE, TRUE, ZERO, Const, Expr
from hanrei.steps.statements import Emit
from hanrei.transforms.forward.activities.net import Firing, Net
from hanrei.transforms.forward.control.program import Entry, Program, Thread, clear
from hanrei.transforms.forward.data.attributes import Holder
from hanrei.transforms.forward.data.mailboxes import Event
from hanrei.transforms.forward.data.methods import Context
from hanrei.transforms.forward.data.slots import Slot
from hanrei.transforms.forward.data.values import NEVER, Truth, Value
from hanrei.transforms.forward.labels import Kind, label
from hanrei.transforms.forward.reactions import (
    Conduct,
    Reaction,
    Whereabouts,
    key_of,
    keys_of,
    passes_port,
    timer_name,
)
from hanrei.transforms.forward.structure.objects import Object
from hanrei.transforms.forward.world import World


class Flow(Conduct):
    def __init__(self, world: World, owner: Object, behavior: uml.Behavior, title: str = "") -> None:
        self.world, self.owner, self.threads = world, owner, []
        self._names: dict[str, Holder] = {}
        self._kept: dict[Slot, Slot] = {}  # an accepted event's arguments, for the actions after it
        context = Context(world, owner, self._new_thread(title), self._names, is_interruptible=True)
        self.net = Net(context, behavior, title, self._new_thread)
        self.finished, self.position, self.position_names = self.net.ended, ZERO, [""]
        self._nodes = [(net, node) for net in self.net.nets() for node in net.graph.nodes]
        calls: dict[Net, Whereabouts] = {}
        for net, node in (each for each in self._nodes if each[1] in each[0].called):
            calls[net.called[node][1]] = Whereabouts(name_of(node), node, (), parent=calls.get(net))
        self.whereabouts = {
            mark: {
                1: Whereabouts(
                    name_of(node), node, tuple(getattr(node, "triggers", ())), parent=calls.get(net)
                )
            }
            for net, node in self._nodes
            for mark in net.tokens.held[node]
        }
        self._changed = Emit(label(Kind.CHANGE, owner.name))

    def _new_thread(self, name: str) -> Thread:
        self.threads.append(self.world.thread(self.owner.name, name))
        return self.threads[-1]

    def in_state(self, name: str) -> Expr | None:
        found = [net.is_at(node) for net, node in self._nodes if node.name.strip() == name]
        return e.any_of(*found) if found else None

    def state_names(self) -> Iterable[str]:
        return [node.name for _, node in self._nodes if node.name]

    def lower(self) -> None:
        name, attributes = self.owner.name, self.world.attributes.features(self.owner)
        for trigger in (trigger for _, node in self._nodes for trigger in getattr(node, "triggers", ())):
            for parameter, holder in self.world.mailboxes[self.owner].visible([trigger]).items():
                source = holder.cells[0]
                if isinstance(source, Slot) and parameter not in attributes and parameter not in self._names:
                    first = Value(Const(source.type.start), source.type)
                    self._kept[source] = Slot(
                        self.world, f"{name}.{parameter}", name, source.type, source.element, first
                    )
                    self._names[parameter] = Holder((self._kept[source],))
        self.net.lower()
        self._firings = [firing for net in self.net.nets() for firing in net.firings]

    def start(self) -> Program:
        return self.net.start()

    def abort(self) -> Program:
        marks = [mark for net, node in self._nodes for mark in net.marks(node)]
        return *self.net.reset(), *self.threads[0].abort(), *clear(marks if not self.net.graph.forks else [])

    def entries(self) -> Iterator[Entry]:
        for firing in self._firings:
            body, trigger = (self._changed, *firing.body), firing.trigger
            if trigger is None:
                yield Entry("own", firing.guard, body, firing.description, firing.node)
            elif trigger.kind == "time":
                name = timer_name(trigger)
                self.world.assume("time", firing.node, f"{name} may come at any moment, and does in the end")
                comes = Emit(label(Kind.TIME, self.owner.name, name, element=firing.node))
                yield Entry("time", firing.guard, (comes, *body), firing.description, firing.node)

    def _accepting(self, event: Event) -> list[Firing]:
        keys = [*keys_of(event), *([("any", "")] if event.kind != "change" else [])]
        return [
            f
            for f in self._firings
            if f.trigger and key_of(f.trigger) in keys and passes_port(f.trigger, event)
        ]

    def reactions(self, event: Event) -> list[Reaction]:
        sources = [slot for slot in self.world.mailboxes[self.owner].slots(event) if slot in self._kept]
        keep = [
            x
            for slot in sources
            if slot
            for x in self._kept[slot].store(slot.value, self.owner.name, slot.element)
        ]
        return [
            Reaction(
                Truth.of(each.guard), TRUE, (self._changed, *keep, *each.body), each.description, each.node
            )
            for each in self._accepting(event)
        ]

    @cached_property
    def _is_working(self) -> Expr:
        own = (firing.guard for firing in self._firings if firing.trigger is None)
        return e.named(
            f"{self.owner.name} works", e.any_of(*own, *(e.negate(each.is_idle) for each in self.threads))
        )

    def deferral(self, event: Event) -> Truth:
        """As in fUML, an activity loses no event that it is about to accept: events wait until it does."""
        waiting = [firing.guard for firing in self._accepting(event)]
        return Truth.of(e.all_of(self._is_working, e.negate(e.any_of(*waiting)))) if waiting else NEVER

    def is_free(self) -> Expr:
        return TRUE

    def is_as_started(self) -> Expr:
        graph = self.net.graph
        if any(graph.kind(node) == "activityFinal" for node in graph.nodes):
            return FALSE
        first = list(graph.starters)
        for node in first:
            if graph.kind(node) in ("initial", "merge", "fork"):
                first += [edge.target for edge in graph.outgoing[node] if edge.target not in first]
        waiting = {node for node in first if isinstance(node, uml.AcceptEventAction)}
        return e.negate(e.any_of(*(self.net.is_at(node) for node in graph.nodes if node not in waiting)))

    def in_rest_state(self) -> Expr:
        """Its work is done, and only data are left over."""
        tokens = self.net.tokens
        if not tokens.has_run:
            return FALSE
        spare = {place: flag for node, flag in tokens.has_run.items() for place in tokens.data(node)}
        marks = (mark for net, node in self._nodes for mark in net.marks(node))
        return e.all_of(
            e.negate(self._is_working), *(e.any_of(e.equal(m, ZERO), spare.get(m, FALSE)) for m in marks)
        )

    def is_crowded(self) -> Expr:
        backlog = Const(self.world.project.backlog)
        places = [place for net, node in self._nodes if net.graph.forks for place in net.tokens.held[node]]
        return e.any_of(*(e.binary(">=", place, backlog) for place in places))
