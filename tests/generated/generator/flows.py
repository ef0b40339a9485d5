"""An activity made of nested blocks, often beside a machine that it exchanges signals with."""

from generated.design import (
    ELSE,
    TIME,
    Activity,
    Assign,
    Attribute,
    Call,
    Class,
    Design,
    Flow,
    Node,
    Object,
    Region,
    Return,
    Send,
)

FEATURES = (
    *(
        "decision",
        "fork",
        "fork",
        "unjoined",
        "guarded",
        "loop",
        "interrupt",
        "interrupt",
        "flowFinal",
        "final",
    ),
    *("accept", "accept", "send", "time"),
)
# These are no kinds of block. Some come only when they are wanted.
DETAILS = {"accept", "send", "time", "procedure", "operation", "starters", "implicit fork"}


class Flows:
    def __init__(self, dice, wanted=()):
        self.dice, self.features = dice, {*wanted, *dice.some(FEATURES, *((0, 2) if wanted else (2, 4)))}
        if "interrupt" in self.features and dice.chance(0.5):
            self.features.add(dice.choice(("accept", "time")))
        self.activity = Activity()
        self.cls = Class("Job", {"h": Attribute(), "x": Attribute()}, activity=self.activity)
        self.result = Design([Object("job", self.cls)], {"activity", *self.features})
        self.modulus = dice.choice((7, 11, 31))
        self.triggers = ["back", "poke"] * ("accept" in self.features) + [TIME] * ("time" in self.features)

    def design(self):
        dice = self.dice
        if "starters" in self.features:
            starters = [(self._node("action", effect=(self._fold(),)), None) for _ in range(2)]
            end = self._meet(starters, "merge")
        else:
            end = self._node("initial"), None
        for _ in range(1 if "starters" in self.features else 2):
            end = self._block(end, 0)
        self._then(end, dice.choice(("final", "final", "flowFinal")))
        activities = [self.activity, *self.cls.behaviors.values()]
        accepted = {node.trigger for activity in activities for node in activity.nodes}
        if "poke" in accepted:
            self.result.outside["poke"] = (0, 1) if "poke" in self.result.parameters else (None,)
        if self.features & {"send", "operation"} or "back" in accepted:
            self._partner("back" in accepted)
        return self.result

    def _partner(self, answers):
        dice, region = self.dice, Region("Reply")
        self.cls.attributes["mate"] = Attribute("Mate", "mate")
        self.result.objects[0].slots["mate"] = "mate"
        mate = Class("Mate", {"boss": Attribute("Job", "job"), "y": Attribute()}, machine=region)
        self.result.objects.append(Object("mate", mate, {"boss": "job"}))
        self.result.parameters["out"] = ("v", "Integer")
        first, second = region.add("Fresh"), region.add("Warm", is_rest=True)
        answer = (Send("back", "boss"),) * answers
        region.add("Start", "initial").to(first)
        first.to(second, effect=dice.choice((answer, answer, (Assign("boss.x", "1"),))))
        second.to(second, "out", effect=(Assign("y", "(y * 2 + v + 1) % 3"), *answer))
        if "ask" in self.result.parameters:
            mate.operations = ("ask",)
            second.to(second, "ask", effect=(*answer, Return("(y + v + 1) % 3")))

    def _node(self, kind, **details):
        self.activity.nodes.append(Node(self.dice.name("N"), kind, **details))
        return self.activity.nodes[-1]

    def _connect(self, end, target):
        """An end is a node whose flow is yet to be drawn, and that flow's guard."""
        self.activity.flows.append(Flow(end[0], target, end[1]))

    def _then(self, end, kind, **details):
        self._connect(end, node := self._node(kind, **details))
        return node, None

    def _action(self, end):
        dice = self.dice
        if self.triggers and dice.chance(0.4):
            end = self._then(end, "accept", trigger=self.triggers.pop(dice.randrange(len(self.triggers))))
            if end[0].trigger != "poke" or dice.chance(0.5):
                return end
            self.result.parameters["poke"] = ("w", "Integer")
            return self._then(end, "action", effect=(Assign("x", "(x + w) % 3"),))
        if "procedure" in self.features and len(self.cls.behaviors) < 2 and dice.chance(0.3):
            return self._then(end, "procedure", callee=self._callee())
        if "operation" in self.features and "ask" not in self.result.parameters and dice.chance(0.5):
            self.result.parameters["ask"] = ("v", "Integer")
            return self._then(end, "action", effect=(Call("ask", "mate", "x", "x"),))
        effect = [self._fold()]
        if dice.chance(0.3):
            effect.append(Assign("x", "(x + 1) % 3"))
        if "send" in self.features and dice.chance(0.35):
            effect.append(Send("out", "mate", "x"))
        return self._then(end, "action", effect=tuple(effect))

    def _fold(self):
        return Assign("h", f"(h * 2 + {self.dice.randrange(1, self.modulus)}) % {self.modulus}")

    def _callee(self):
        """Makes an activity for one action to call, and returns its name."""
        name, caller = self.dice.name("Called"), self.activity
        self.activity = self.cls.behaviors[name] = Activity()
        end = self._block(self._action((self._node("initial"), None)), 1)
        self._then(end, self.dice.choice(("final", "flowFinal")))
        self.activity = caller
        return name

    def _guard(self):
        return self.dice.choice(("x == 0", "x != 1", "x > 0", "h % 2 == 0", "h % 2 == 1", "h % 3 != x"))

    def _block(self, end, depth):
        dice = self.dice
        shapes = sorted(self.features - DETAILS) or ["fork"]
        if depth > 1 or dice.chance(0.1 + 0.5 * depth):
            return self._action(self._action(end) if dice.chance(0.3) else end)
        match dice.choice(shapes):
            case "decision":
                decision, _ = self._then(end, "decision")
                guards = [self._guard(), *dice.some([self._guard(), ELSE], 1, 2)]
                return self._meet([self._block((decision, guard), depth + 1) for guard in guards], "merge")
            case "fork" | "unjoined" as shape:
                fork = self._then(end, "fork")
                ends = [self._block(fork, depth + 1) for _ in range(dice.choice((2, 2, 3)))]
                # UML does not say that a join takes no time. An action after it hides whether it does.
                return (
                    self._action(self._meet(ends, "join")) if shape == "fork" else self._meet(ends, "merge")
                )
            case "guarded":
                fork, _ = self._then(self._action(end), "fork")
                self._then(self._action((fork, self._guard())), "flowFinal")
                return self._action((fork, None))
            case "sieve":
                fork, _ = self._then(self._action(end), "fork")
                return self._meet([self._action((fork, self._guard())) for _ in range(2)], "merge")
            case "interrupt" if self._may_interrupt():
                end = self._action(end)
                return (
                    self._cancellable(end) if self.triggers and dice.chance(0.7) else self._interruptible(end)
                )
            case "interrupt":
                return self._action(end)
            case "loop":
                merge = self._then(end, "merge")
                decision, _ = self._then(self._block(merge, depth + 1), "decision")
                self._connect((decision, self._guard()), merge[0])
                return decision, ELSE
            case ending:
                split = self._then(end, dice.choice(("fork", "fork", "decision")))[0]
                guards = (None, None) if split.kind == "fork" else (self._guard(), ELSE)
                self._then(self._block((split, guards[0]), depth + 1), ending)
                return self._action((split, guards[1]))

    def _may_interrupt(self):
        """A design has one interruptible region, in its outermost activity."""
        is_outermost = self.activity is self.cls.activity
        return is_outermost and not any(node.is_interruptible for node in self.activity.nodes)

    def _interruptible(self, end):
        """Two branches, of which the second ends the first."""
        first = len(self.activity.nodes)
        fork = self._then(end, "fork")
        self._then(self._action(self._action(fork)), "flowFinal")
        last = self._action(fork)
        for node in self.activity.nodes[first:]:
            node.is_interruptible = True
        after = self._then(last, "action", effect=(Assign("x", "2 - x"),))
        self.activity.flows[-1].interrupts = True
        if "implicit fork" in self.features:  # the same action offers a token within the region too
            self._then(last, "action", effect=(self._fold(),), is_interruptible=True)
        return after

    def _cancellable(self, end):
        """Two actions, beside an accept action that listens while they run, and ends them."""
        listener = self._node("accept", trigger=self.triggers.pop(), is_interruptible=True)
        cancelled = self._then((listener, None), "action", effect=(Assign("x", "2 - x"),))
        self.activity.flows[-1].interrupts = True
        first = len(self.activity.nodes)
        last = self._action(self._action(end))
        for node in self.activity.nodes[first:]:
            node.is_interruptible = True
        return self._meet([cancelled, self._then(last, "action", effect=(Assign("h", "h / 2"),))], "merge")

    def _meet(self, ends, kind):
        node = self._node(kind)
        for end in ends:
            self._connect(end, node)
        return node, None
