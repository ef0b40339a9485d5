"""An activity made of nested blocks, often beside a machine that it exchanges signals with."""

from generated.design import (
    PROSE,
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
from generated.generator.blocks import BLOCKS

FEATURES = (
    *("decision", "fork", "fork", "unjoined", "guarded", "loop", "interrupt", "interrupt", "flowFinal"),
    *("final", "accept", "accept", "send", "time", "procedure"),
)


class Flows:
    """An end is a node whose flow is yet to be drawn, and that flow's guard."""

    def __init__(self, dice, wanted=(), others=FEATURES):
        others = () if "flow chart" in wanted else others
        self.dice, self.features = dice, {*wanted, *dice.some(others, *((0, 2) if wanted else (2, 4)))}
        if "interrupt" in self.features and others and dice.chance(0.5):
            self.features.add(dice.choice(("accept", "time")))
        self.activity = Activity()
        self.cls = Class("Job", {"h": Attribute(), "x": Attribute()}, activity=self.activity)
        self.result = Design([Object("job", self.cls)], {"activity", *self.features})
        self.modulus = dice.choice((7, 11, 31))
        self.triggers = ["back", "poke"] * ("accept" in self.features) + [TIME] * ("time" in self.features)
        self.prose = list(PROSE) * ("prose" in self.features)
        self._parameter = dice.choice("wwx")  # the attribute `x` hides one of its name
        self._shapes = [shape for shape in wanted if shape in BLOCKS]  # these come first

    def design(self):
        self.draw(blocks=1 if self.features & {"surplus", "optional"} else 2)
        accepted = {trigger for a in self.cls.activities for node in a.nodes for trigger in node.triggers}
        if "poke" in accepted:
            self.result.outside["poke"] = (0, 1) if "poke" in self.result.parameters else (None,)
        if self.features & {"send", "operation", "lanes", "mate"} or "back" in accepted:
            self._partner("back" in accepted)
        return self.result

    def draw(self, blocks):
        if "starters" in self.features:
            end, blocks = (
                self.meet([(self.node("action", effect=(self.fold(),)), None) for _ in "ab"], "merge"),
                1,
            )
        else:
            end = self.node("initial"), None
        if "listener" in self.features and self.triggers:
            self.then(
                self.block((self.acceptor(), None), 1), self.dice.choice(("final", "flowFinal", "flowFinal"))
            )
            blocks = 1
        for _ in range(blocks):
            end = self.block(end, 0)
        if (
            "server" in self.features and "starters" not in self.features
        ):  # it goes back to wait where it began
            self.connect(end, self._lead_in())
        else:
            self.then(end, self.dice.choice(("final", "flowFinal", "flowFinal" if self._shapes else "final")))

    def _lead_in(self):
        first = next(flow for flow in self.activity.flows if flow.source.kind == "initial")
        merge, waiting = self.node("merge"), self.node("accept", triggers=("back",))
        self.connect((merge, None), waiting)
        self.connect((waiting, None), first.target)
        first.target = merge
        return merge

    def _partner(self, answers):
        dice, region = self.dice, Region("Reply")
        self.cls.attributes["mate"] = Attribute("Mate", "mate")
        self.result.objects[0].slots["mate"] = "mate"
        mate = Class("Mate", {"boss": Attribute("Job", "job"), "y": Attribute()}, machine=region)
        self.result.objects.append(Object("mate", mate, {"boss": "job"}))
        if "second mate" in self.features:  # nothing is sent to it
            self.cls.attributes["spare"], self.result.objects[0].slots["spare"] = (
                Attribute("Mate", "spare"),
                "spare",
            )
            self.result.objects.append(Object("spare", mate, {"boss": "job"}))
        self.result.parameters["out"] = ("v", "Integer")
        first, second = region.add("Fresh"), region.add("Warm", is_rest=True)
        answer = (Send("back", "boss", "2" if "back" in self.result.parameters else None),) * answers
        region.add("Start", "initial").to(first)
        first.to(second, effect=dice.choice((answer, answer, answer * 2, (Assign("boss.x", "1"),))))
        second.to(second, "out", effect=(Assign("y", "(y * 2 + v + 1) % 3"), *answer))
        if "ask" in self.result.parameters:
            mate.operations = ("ask",)
            second.to(second, "ask", effect=(*answer, Assign("y", "v"), Return("(y + v + 1) % 3")))

    def node(self, kind, **details):
        self.activity.nodes.append(Node(self.dice.name("N"), kind, **details))
        return self.activity.nodes[-1]

    def connect(self, end, target, **details):
        self.activity.flows.append(Flow(end[0], target, end[1], **details))

    def then(self, end, kind, **details):
        self.connect(end, node := self.node(kind, **details))
        return node, None

    def meet(self, ends, kind, **details):
        node = self.node(kind, **details)
        for end in ends:
            self.connect(end, node)
        return node, None

    def acceptor(self, **details):
        dice = self.dice
        triggers = dice.some(self.triggers, 1, 1 + dice.chance(0.3))
        if dice.chance(0.8):  # otherwise another action may wait for the same event
            self.triggers = [trigger for trigger in self.triggers if trigger not in triggers]
        return self.node("accept", triggers=tuple(triggers), **details)

    def action(self, end):
        dice = self.dice
        if self.triggers and dice.chance(0.4):
            self.connect(end, node := self.acceptor())
            if node.triggers not in (("poke",), ("back",)) or dice.chance(0.5):
                return node, None
            self.result.parameters[node.triggers[0]] = (self._parameter, "Integer")
            return self.then(
                (node, None), "action", effect=(Assign("x", f"(x + {self._parameter} + 1) % 3"),)
            )
        if "procedure" in self.features and len(self.cls.behaviors) < 2 and dice.chance(0.3):
            name = self._callee()
            return self.then(end, "procedure", callee=name, called=self.cls.behaviors[name])
        if "operation" in self.features and "ask" not in self.result.parameters and dice.chance(0.5):
            self.result.parameters["ask"] = ("v", "Integer")
            return self.then(end, "action", effect=(Call("ask", "mate", "x", dice.choice(("x", None))),))
        if {"lanes", "second mate"} <= self.features and dice.chance(0.4):
            self.cls.attributes["helper"], self.result.objects[0].slots["helper"] = (
                Attribute("Mate", "mate"),
                "mate",
            )
            end = self.then(end, "action", effect=(Assign("helper.y", "(helper.y + 1) % 3"),), lane="helper")
            return self.then(
                end, "action", effect=(Assign("helper", dice.choice(("spare", "spare", "mate"))),)
            )
        if "lanes" in self.features and dice.chance(0.4):
            return self.then(end, "action", effect=(Assign("mate.y", "(mate.y + 1) % 3"),), lane="mate")
        effect = [self.fold()]
        if dice.chance(0.3):
            effect.append(Assign("x", "(x + 1) % 3"))
        if "send" in self.features and dice.chance(0.4):
            effect[dice.randrange(2) :] = [Send("out", "mate", "x")]
        return self.then(end, "action", effect=tuple(effect))

    def fold(self):
        return Assign("h", f"(h * 2 + {self.dice.randrange(1, self.modulus)}) % {self.modulus}")

    def _callee(self):
        """Makes an activity for one action to call, and returns its name."""
        name, caller = self.dice.name("Called"), self.activity
        self.activity = self.cls.behaviors[name] = Activity()
        end = self.block(self.action((self.node("initial"), None)), 1)
        self.then(end, self.dice.choice(("final", "flowFinal")))
        self.activity = caller
        return name

    def guard(self, may_be_prose=False):
        if may_be_prose and self.prose:
            return self.prose.pop()
        return self.dice.choice(("x == 0", "x != 1", "x > 0", "h % 2 == 0", "h % 2 == 1", "h % 3 != x"))

    def block(self, end, depth):
        dice = self.dice
        if depth > 1 or (dice.chance(0.1 + 0.5 * depth) and not self._shapes):
            return self.action(self.action(end) if dice.chance(0.3) else end)
        shape = (
            self._shapes.pop(0)
            if self._shapes
            else dice.choice(sorted(self.features & {*BLOCKS}) or ["fork"])
        )
        return BLOCKS[shape](self, end, depth + 1)
