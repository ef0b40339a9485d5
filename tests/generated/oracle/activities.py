"""Activities, by clause 15 of UML 2.5.1, as a game with tokens on flows.

An action or a decision takes a step, and so does the end of a call. The other nodes pass tokens on within
that step. Each called activity has one caller, so the flows of all are numbered together.
"""

from generated.design import ELSE, TIME, Call, Flow
from generated.oracle.world import AWAITED, Receive, TooLarge

MOST_TOKENS = 12
ACTIONS = ("action", "procedure")


class TokenGame:
    """Has the methods of a `Machine` that make steps. An agenda is the node to run and the flows to take."""

    def __init__(self, cls):
        activities = [cls.activity, *cls.behaviors.values()]
        self.top, self.behaviors = cls.activity, cls.behaviors
        self.home = {node: activity for activity in activities for node in activity.nodes}
        self.nodes = list(self.home)
        self.flows = [flow for activity in activities for flow in activity.flows]
        # An action with no input gets its token from nowhere, when its activity starts (15.2.3.6).
        fed = {flow.target for flow in self.flows}
        self.flows += [Flow(None, node) for node in self.nodes if node.kind in ACTIONS and node not in fed]
        numbered = list(enumerate(self.flows))
        self.incoming = {node: [n for n, flow in numbered if flow.target is node] for node in self.nodes}
        self.outgoing = {node: [n for n, flow in numbered if flow.source is node] for node in self.nodes}
        # While a call action runs, a token on a flow to itself says so.
        calls = [node for node in self.nodes if node.callee]
        self.running = {node: number for number, node in enumerate(calls, len(self.flows))}
        self.flows += [Flow(node, node) for node in calls]

    def _ready(self, world, *kinds):
        tokens = set(world.actor.tokens)
        # A node with no incoming flow listens while the interruptible region holds a token.
        is_in_region = any(self.flows[token].target.is_interruptible for token in tokens)
        nodes = [node for node in self.nodes if node.kind in kinds and (self.incoming[node] or is_in_region)]
        return [node for node in nodes if tokens >= set(self.incoming[node])]

    def _first_flows(self, activity):
        return [
            number
            for number, flow in enumerate(self.flows)
            if self.home[flow.target] is activity and (not flow.source or flow.source.kind == "initial")
        ]

    def _within(self, nodes):
        """The nodes, and those of all that they call."""
        called = (self._within(self.behaviors[node.callee].nodes) for node in nodes if node.callee)
        return set(nodes).union(*called)

    def start(self, world):
        return world, (None, self._first_flows(self.top))

    def completions(self, world):
        return ()

    def work(self, world):
        tokens = world.actor.tokens
        for node in self._ready(world, *ACTIONS):
            # An action is not locally reentrant (16.2.3.4).
            is_suspended = _is_calling(node) and world.actor.reply == AWAITED
            if self.running.get(node) not in tokens and not is_suspended:
                yield world.copy(), (node, self.outgoing[node])
        busy = {self.home[self.flows[token].target] for token in tokens}
        for node, mark in self.running.items():
            if mark in tokens and self.behaviors[node.callee] not in busy:
                yield world.copy(), (node, self.outgoing[node])
        for node in self._ready(world, "decision"):
            guards = {number: self.flows[number].guard for number in self.outgoing[node]}
            true = [number for number, guard in guards.items() if guard != ELSE and world.value(guard)]
            for number in true or [number for number, guard in guards.items() if guard == ELSE]:
                yield world.copy(), (node, [number])

    def timeouts(self, world):
        for node in self._ready(world, "accept"):
            if node.trigger == TIME:
                yield node, world.copy(), (node, self.outgoing[node])

    def reactions(self, world, message):
        for node in self._ready(world, "accept"):
            if node.trigger == message.event:
                after = world.copy()
                after.receive(message)
                if message.argument is not None:
                    after.update(accepted=message.argument)
                yield after, (node, self.outgoing[node])

    def defers(self, world, message):
        is_accepted = any(node.trigger == message.event for node in self.nodes)
        is_working = world.actor.reply == AWAITED or any(self.work(world))
        return is_accepted and not any(self.reactions(world, message)) and is_working

    def finish(self, world, agenda):
        node, offered = agenda
        tokens = list(world.actor.tokens)
        world.events.add("change")
        if node and _is_calling(node) and world.actor.reply is None:
            world.run(node.effect)
            offered = []  # its tokens stay until the reply has come
        elif node and self.running.get(node) in tokens:
            tokens.remove(self.running[node])
            if set(self.incoming[node]) & set(tokens):
                world.meet("a token waits at a running call")
        elif node:
            for number in self.incoming[node]:
                tokens.remove(number)
            if node.callee:
                tokens.append(self.running[node])
                offered = self._first_flows(self.behaviors[node.callee])
            elif _is_calling(node):
                if world.actor.queue:
                    world.meet("an event comes during a call")
                world.run((Receive(node.effect[0].result),))
            else:
                world.run(node.effect)
        tokens = self._pass_on(world, tokens, list(offered))
        if len(tokens) > MOST_TOKENS:
            raise TooLarge
        world.update(tokens=tuple(sorted(tokens)), is_finished=not tokens)
        yield world

    def _pass_on(self, world, tokens, offered):
        """The tokens after the offered ones have come to rest."""
        is_dropped = False
        while offered:
            # An interrupting flow also removes the tokens that set out with its own.
            offered.sort(key=lambda number: not self.flows[number].interrupts)
            number = offered.pop()
            flow, target = self.flows[number], self.flows[number].target
            if is_dropped := bool(flow.guard and flow.source.kind == "fork" and not world.value(flow.guard)):
                continue
            if flow.interrupts:
                region = self._within([node for node in self.nodes if node.is_interruptible])
                tokens = self._abort(world, tokens, region, "an interrupt")
            if target.kind == "final":
                ended = self._within(self.home[target].nodes)
                tokens, offered = self._abort(world, tokens, ended, "an activity final"), []
            elif target.kind in ("merge", "fork", "flowFinal"):
                offered += self.outgoing[target]
            else:
                if number in tokens:
                    world.meet("tokens share a flow")
                tokens.append(number)
                if target.kind == "join" and set(tokens) >= set(self.incoming[target]):
                    for taken in self.incoming[target]:
                        tokens.remove(taken)
                    offered += self.outgoing[target]
        if is_dropped and not tokens:
            world.meet("a guard drops the last token")
        return tokens

    def _abort(self, world, tokens, nodes, cause):
        for token in tokens:
            if (node := self.flows[token].target) in nodes:
                if _is_calling(node) and world.actor.reply is not None:
                    raise TooLarge  # the manual does not say what becomes of the reply
                world.meet(f"{cause} removes a {'call' if token in self.running.values() else 'token'}")
        return [token for token in tokens if self.flows[token].target not in nodes]

    def rests(self, actor, is_lenient):
        """Where an activity "first waits" is left to the lenient reading, as any place at all."""
        return is_lenient and not any(node.kind == "final" for node in self.top.nodes)


def _is_calling(node):
    """Its whole effect is the call of an operation. A design has at most one such action."""
    return any(isinstance(statement, Call) for statement in node.effect)
