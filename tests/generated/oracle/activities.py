"""Activities, by clause 15 of UML 2.5.1, as a game with tokens on flows.

An action or a decision takes a step. The other nodes pass tokens on within that step.
"""

from generated.design import ELSE, TIME
from generated.oracle.world import TooLarge

MOST_TOKENS = 12


class TokenGame:
    """Has the methods of a `Machine` that make steps. An agenda is the node to run and the flows to take."""

    def __init__(self, cls):
        self.nodes, self.flows = cls.activity.nodes, cls.activity.flows
        numbered = list(enumerate(self.flows))
        self.incoming = {node: [n for n, flow in numbered if flow.target is node] for node in self.nodes}
        self.outgoing = {node: [n for n, flow in numbered if flow.source is node] for node in self.nodes}

    def _ready(self, world, kind):
        tokens = set(world.actor.tokens)
        # A node with no incoming flow listens while the interruptible region holds a token.
        is_in_region = any(self.flows[token].target.is_interruptible for token in tokens)
        nodes = [node for node in self.nodes if node.kind == kind and (self.incoming[node] or is_in_region)]
        return [node for node in nodes if tokens >= set(self.incoming[node])]

    def start(self, world):
        return world, (self.nodes[0], self.outgoing[self.nodes[0]])

    def completions(self, world):
        return ()

    def work(self, world):
        for node in self._ready(world, "action"):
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
        return is_accepted and not any(self.reactions(world, message)) and any(self.work(world))

    def finish(self, world, agenda):
        node, offered = agenda
        tokens, offered = list(world.actor.tokens), list(offered)
        for number in self.incoming[node]:
            tokens.remove(number)
        world.run(node.effect)
        world.events.add("change")
        while offered:
            number = offered.pop()
            flow, target = self.flows[number], self.flows[number].target
            if flow.source.kind == "fork" and flow.guard and not world.value(flow.guard):
                continue
            if flow.interrupts:
                tokens = [token for token in tokens if not self.flows[token].target.is_interruptible]
            if target.kind == "final":
                tokens, offered = [], []
            elif target.kind in ("merge", "fork", "flowFinal"):
                offered += self.outgoing[target]
            else:
                tokens.append(number)
                if target.kind == "join" and set(tokens) >= set(self.incoming[target]):
                    for taken in self.incoming[target]:
                        tokens.remove(taken)
                    offered += self.outgoing[target]
        if len(tokens) > MOST_TOKENS:
            raise TooLarge
        world.update(tokens=tuple(sorted(tokens)), is_finished=not tokens)
        yield world

    def rests(self, actor, is_lenient):
        """Where an activity "first waits" is left to the lenient reading, as any place at all."""
        return is_lenient and not any(node.kind == "final" for node in self.nodes)
