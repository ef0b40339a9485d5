"""One object with a hierarchical machine, for the breadth of UML's state machines.

Behaviours fold a number of their own into the attribute `h`, so its value tells the order in which they ran.
"""

from generated.design import DELAYS, Assign, Attribute, Class, Design, If, Object, Region, Repeat, Send, Use
from generated.generator import behaviors, pseudostates, triggers

# Each adds to a machine that has its states and some transitions. No arrow may lead into a loose fork.
ADDITIONS = pseudostates.ADDITIONS | triggers.ADDITIONS | behaviors.ADDITIONS
ADDITIONS["loose fork"] = pseudostates.loose_fork
FEATURES = (
    *("orthogonal", "orthogonal", "completion", "final", "terminate", "internal", "local", "choice"),
    *("junction", "history", "history*", "fork", "join", "points", "do", "time", "defer", "arguments"),
    *(
        "change",
        "state tests",
        "escape",
        "escape",
        "else",
        "initial junction",
        "second trigger",
        "any",
        "flat",
    ),
)
NEED_REGIONS = {"fork", "join", "escape", "forking point", "joining point", "top regions"}
# The manual does not say how these go together.
CLASHES = (
    ({"else"}, {"second trigger", "any", "general"}),
    ({"initial junction"}, {"join", "history", "history*", "joining point"}),
    ({"prose"}, {"defer", "else", "join"}),
    ({"halt", "calls"}, {"orthogonal", "do", "do-activity", "change", *NEED_REGIONS}),
    ({"do-activity"}, {"inner activity"}),  # the oracle plays one token game for an object
    ({"do-activity", "inner activity"}, {"do", "state tests", "change"}),
    ({"left out"}, {"history", "history*", "local"}),
    ({"calls"}, {"served"}),
    ({"flat"}, {"orthogonal", "history", "history*", "loose fork", *NEED_REGIONS}),
    ({"top regions"}, {"terminate", "escape", "fork", "join", "boot", "loose fork", "served"}),
)


class Chart:
    def __init__(self, dice, wanted=(), more=None):
        """Of `more`, by default a few common features, it takes those that go with the others."""
        self.dice, self.features = dice, set(wanted)
        for feature in dice.some(FEATURES, *((0, 2) if wanted else (2, 4))) if more is None else more:
            features = {*self.features, feature}
            if not any(features & some and features & others for some, others in CLASHES):
                self.features = features
        if self.features & NEED_REGIONS:
            self.features.add("orthogonal")
        # A script of signals makes few runs, which leaves room for a hash that forgets little.
        self.is_scripted = (
            "script" in wanted if wanted else dice.chance(0.5)
        ) and "time" not in self.features
        self.modulus = dice.choice((31, 101)) if self.is_scripted else dice.choice((5, 7, 11))
        self.events = ["e1", "e2", "e3"][: dice.randint(2, 3)]
        self.private_events = []  # each triggers one transition
        self.change = dice.choice(("when(x == 1)", "when(x != 1)", "when(h % 2 == 1)"))
        self.cls = Class("Chart", {"h": Attribute(), "x": Attribute()}, machine=Region("Top"))
        self.result = Design([Object("m", self.cls)], {"chart", *self.features})

    def design(self):
        dice, states = self.dice, self._outline()
        for _ in range(dice.randint(2, 4)):
            self.link(dice.choice(states), dice.choice(states))
        for feature in (feature for feature in ADDITIONS if feature in self.features):
            earlier = set(self.cls.transitions)
            ADDITIONS[feature](self)
            self.result.rare += [t for t in self.cls.transitions if t not in earlier]
        self._feed()
        return self.result

    def _outline(self):
        top = self.cls.machine
        if "top regions" not in self.features:
            self._fill(top, 0)
            return self.cls.states
        whole = top.add("Whole", is_implied=True)
        top.add("Start", "initial").to(whole)
        for _ in range(2):
            whole.regions.append(Region(self.dice.name("Region"), whole))
            self._fill(whole.regions[-1], 1)
        return self.cls.states

    def _feed(self):
        """Decides where the events come from."""
        dice, design = self.dice, self.result
        named = {trigger for transition in self.cls.transitions for trigger in transition.triggers}
        named |= {trigger for a in self.cls.activities for node in a.nodes for trigger in node.triggers}
        named |= {*design.general, *["e1", "e2"] * ("any" in self.features and self.is_scripted)}
        shared = [event for event in self.events if event in named]
        used = shared + self.private_events

        def send(event):
            return Send(event, "self", str(dice.randrange(3)) if event in design.parameters else None)

        if not self.is_scripted:
            design.outside = {event: (0, 1, 2) if event in design.parameters else (None,) for event in used}
        first = self.cls.machine.vertices[0]
        start = (first.regions[0] if first.is_implied else first.region).of_kind("initial")[0].outgoing[0]
        if used and (self.is_scripted or "defer" in self.features):
            length = dice.randint(5, 9) if self.is_scripted else 2
            length += 3 * ("script" in self.features)
            start.effect += tuple(send(dice.choice(used)) for _ in range(length))
            if self.is_scripted and dice.chance(0.5) and (plain := self.plain_transitions()):
                dice.choice(plain).effect += (send(dice.choice(used)),)
        if "burst" in self.features:
            start.effect += (Repeat(dice.randint(3, 5), (Assign("x", "1"), Assign("x", "0"))),)
        if "defer" in self.features:
            for event in dice.some(shared, 1, 2):
                dice.choice(self.cls.states).defers += (event,)

    def plain_transitions(self):
        """Those from state to state, with an effect that is code."""
        return [
            transition
            for transition in self.cls.transitions
            if transition.source.kind == transition.target.kind == "state"
            and not any(isinstance(statement, Use) for statement in transition.effect)
        ]

    def fold(self, more=""):
        dice, modulus = self.dice, self.modulus
        return Assign("h", f"(h * {dice.randint(2, 3)} + {dice.randrange(1, modulus)}{more}) % {modulus}")

    def behavior(self, probability=0.5):
        dice = self.dice
        if not dice.chance(probability):
            return ()
        fold, count = self.fold(), Assign("x", dice.choice(("(x + 1) % 3", "(x + 1) % 3", "0", "2 - x")))
        if "loops" in self.features and dice.chance(0.5):
            return (Repeat(dice.randint(2, 3), (fold,)),)
        return dice.choice([(fold,)] * 5 + [(count,), (fold, count), (If(self.guard(), (fold,), (count,)),)])

    def guard(self):
        if "state tests" in self.features and self.cls.states and self.dice.chance(0.5):
            return f"self.state == {self.dice.choice(self.cls.states).name}"
        of_x, of_h = ("x == 0", "x != 1", "x > 0", "x < 2"), ("h % 2 == 0", "h % 2 == 1", "h % 3 == x")
        return self.dice.choice((*of_x, *of_h, "x == 1 || h > 2"))

    def new_state(self, region):
        return region.add(self.dice.name("S"), entry=self.behavior(), exit=self.behavior())

    def _fill(self, region, depth):
        dice = self.dice
        states = [self.new_state(region) for _ in range(dice.choice((1, 2, 2) if depth else (2, 3)))]
        region.add(dice.name("Start"), "initial").to(states[0], effect=self.behavior(0.3))
        for state in states:
            state.is_rest = dice.chance(0.6 if self.is_scripted else 0.1)
            if "do" in self.features and dice.chance(0.3):
                # hanrei also lets others in between the statements within an `if` or a loop.
                state.do = (self.fold(), *(part for part in self.behavior() if isinstance(part, Assign)))
        is_deep = "deep" in self.features and depth < 3 and len(self.cls.states) < 10
        if "flat" in self.features:
            states += [self.new_state(region) for _ in range(dice.randint(1, 2))]
        elif depth == 0 or is_deep or (depth == 1 and len(self.cls.states) < 8 and dice.chance(0.5)):
            composite = dice.choice(states)
            is_orthogonal = "orthogonal" in self.features and dice.chance(0.9 if depth == 0 else 0.3)
            for _ in range(dice.choice((2, 2, 2, 3)) if is_orthogonal else 1):
                composite.regions.append(Region(dice.name("Region"), composite))
                self._fill(composite.regions[-1], depth + 1)
        has_final = "final" in self.features and dice.chance(0.9 if depth else 0.4)
        last = region.add(dice.name("End"), "end") if has_final else states[0]
        for source, target in zip(states, [*states[1:], last], strict=True):
            self.link(source, target)
            if "final" in self.features and source.regions:
                source.to(dice.choice(states), effect=self.behavior())

    def link(self, source, target, kind="external"):
        """Adds a transition with some trigger, unless it would join two regions of one state."""
        dice = self.dice
        if any(
            one.region is not other.region and one.region.state is other.region.state
            for one in source.lineage
            for other in target.lineage
        ):
            return None
        trigger = dice.choice(self.events)
        if "time" in self.features and dice.chance(0.3):
            trigger = dice.choice(DELAYS)
        elif "change" in self.features and dice.chance(0.6 if "burst" in self.features else 0.3):
            trigger = self.change
        elif self.features & {"completion", "do"} and kind == "external" and dice.chance(0.3):
            trigger = None if all(t.target.kind == "state" or t.trigger for t in source.outgoing) else trigger
        guard = self.guard() if dice.chance(0.6 if "guards" in self.features else 0.25) else None
        return source.to(target, trigger, guard, self.behavior(), kind)

    def private_event(self):
        """For a transition of which UML does not say what it conflicts with."""
        self.private_events.append(self.dice.name("j"))
        return self.private_events[-1]

    def zone(self, vertex):
        """The states that can be reached from it without leaving a region that has others beside it."""
        regions = (v.region for v in vertex.lineage if not v.region.state or len(v.region.state.regions) > 1)
        return self.states_in(next(regions))

    def composites(self, is_orthogonal):
        return [s for s in self.cls.states if s.regions and (len(s.regions) > 1) == is_orthogonal]

    def outside(self, state):
        return self.dice.choice(
            [other for other in self.zone(state) if state not in other.lineage] or [state]
        )

    def states_in(self, region):
        return [vertex for vertex in region.descendants() if vertex.kind == "state" and not vertex.is_implied]

    def inside(self, region):
        return self.dice.choice(self.states_in(region))
