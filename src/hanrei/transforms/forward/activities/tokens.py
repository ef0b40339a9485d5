"""Where an activity's tokens wait and how they travel. They pass merges and forks at once."""

from collections.abc import Callable

from hanrei.metamodels import uml
from hanrei.metamodels.describe import describe, name_of
from hanrei.steps import expressions as e
from hanrei.steps.expressions import ZERO, Expr, Var
from hanrei.steps.graphs import reachable
from hanrei.steps.statements import when
from hanrei.transforms.forward.activities.graph import Edge, Graph, Node
from hanrei.transforms.forward.control.program import Guard, Option, Procedure, Program, choose, put
from hanrei.transforms.forward.data.counting import Counting
from hanrei.transforms.forward.memo import memoized


def has_token(place: Var) -> Expr:
    return e.binary(">", place, ZERO)


class Tokens:
    def __init__(
        self,
        graph: Graph,
        behavior: uml.Behavior,
        owner: str,
        title: str,
        abort: Callable[[list[Node]], Program],
    ) -> None:
        self.graph, self.world, self.owner, self._title, self._abort = graph, graph.world, owner, title, abort
        self.counting = Counting(self.world, owner, f"the tokens at one node of {describe(behavior)}")
        self.ended = self.variable("ended", 1)
        stores = (node for node in graph.nodes if node in graph.stores)
        self.filled = {store: self.variable(f"{name_of(store)} filled", 1) for store in stores}
        self.guards: dict[Edge, Guard] = {}
        self.on_arrival: dict[Var, Program] = {}
        self.place: dict[Edge | Node, Var] = {}  # of a switch, a starting action, or an input
        self.held: dict[Node, list[Var]] = {node: [] for node in graph.nodes}
        for node in sorted(graph.nodes, key=graph.is_switch, reverse=True):
            is_synchronising = graph.kind(node) in ("action", "join")
            if graph.is_switch(node) or (is_synchronising and node in graph.starters):
                self._add_place(node, node)
            for each in graph.inputs(node) if is_synchronising else ():
                edge = each if isinstance(each, Edge) else graph.incoming[each][0]
                if graph.is_pulled(edge):
                    self.place[each] = self.place[edge.source]
                else:
                    self._add_place(each, node)
        # With no final node, an activity may end with data left over for an action that has had its turn.
        has_final = any(graph.kind(node) == "activityFinal" for node in graph.nodes)
        actions = [] if has_final else [node for node in graph.nodes if graph.kind(node) == "action"]
        with_data = (node for node in actions if len(graph.inputs(node)) > 1 and self.data(node))
        self.has_run = {node: self.variable(f"{name_of(node)} has run", 1) for node in with_data}

    def variable(self, name: str, high: int) -> Var:
        return self.world.variable(".".join(filter(None, [self.owner, self._title, name])), self.owner, high)

    def data(self, action: Node) -> list[Var]:
        """The places of its pins, and of its flows that come from an object node."""
        inputs = self.graph.inputs(action)
        data = (key for key in inputs if not isinstance(key, Edge) or self.graph.kind(key.source) == "object")
        return [self.place[key] for key in data if self.place[key] in self.held[action]]

    def _add_place(self, key: Edge | Node, node: Node) -> None:
        highest = self.counting.highest if self.graph.forks else 1
        self.place[key] = self.variable(f"at {name_of(node)}", highest)
        self.held[node].append(self.place[key])

    def take(self, place: Var) -> Program:
        return self.counting.take(place) if self.graph.forks else (put(place, 0),)

    def _give(self, place: Var) -> Program:
        giving = self.counting.give(place) if self.graph.forks else (put(place, 1),)
        return *giving, *self.on_arrival.get(place, ())

    def traverse(self, edge: Edge) -> Program:
        interrupted = self._abort(nodes) if (nodes := self.graph.interrupted_by(edge)) else ()
        arrival = self._give(self.place[edge]) if edge in self.place else self.arrive(edge.target)
        return *interrupted, *arrival

    @memoized
    def arrive(self, node: Node) -> Program:
        filling = (put(self.filled[node], 1),) if node in self.filled else ()
        if node in self.place:
            return *filling, *self._give(self.place[node])
        if self.graph.kind(node) == "activityFinal":
            return *self._abort(self.graph.nodes), put(self.ended, 1)
        return (Procedure(f"pass {name_of(node)}", lambda: (*filling, *self.offer_to_all(node))),)

    def offer_to_all(self, node: Node) -> Program:
        """An edge whose guard is false gets no token (UML 2.5.1, 15.3.3.3). Interrupting edges go last."""
        program: Program = ()
        for edge in sorted(self.graph.outgoing[node], key=lambda edge: bool(self.graph.interrupted_by(edge))):
            guard = self.guards[edge]
            taken, text = (*guard.passing, *self.traverse(edge)), f"{self.owner}: [{guard.text}] is"
            options = [
                Option(guard.truth.may, taken, f"{text} true"),
                Option(e.negate(guard.truth.must), (), f"{text} false"),
            ]
            program += when(guard.truth.must, taken) if guard.truth.is_formal else choose(options)
        return program

    def may_vanish(self, node: Node) -> bool:
        """A token that leaves the node may come to no other place."""
        return any(map(self._may_drop, reachable([node], self._passed_next)))

    def _passed_next(self, node: Node) -> list[Node]:
        edges = self.graph.outgoing[node]
        return [edge.target for edge in edges if edge not in self.place and edge.target not in self.place]

    def _may_drop(self, node: Node) -> bool:
        goes_on = any(edge.guard is None for edge in self.graph.outgoing[node]) or self.graph.is_switch(node)
        return not goes_on and self.graph.kind(node) != "activityFinal"
