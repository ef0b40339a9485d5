"""One object with a hierarchical machine, for the breadth of UML's state machines.

Behaviours fold a number of their own into the attribute `h`, so its value tells the order in which they ran.
"""

from generated.design import ELSE, TIME, Assign, Attribute, Class, Design, If, Object, Region, Repeat, Send

FEATURES = (
    *("orthogonal", "orthogonal", "completion", "final", "terminate", "internal", "local", "choice"),
    *("junction", "history", "history*", "fork", "join", "points", "do", "time", "defer", "arguments"),
    *("change", "state tests", "escape", "escape", "else"),
)


class Chart:
    def __init__(self, dice, wanted=()):
        self.dice, self.features = dice, {*wanted, *dice.some(FEATURES, *((0, 2) if wanted else (2, 4)))}
        if self.features & {"fork", "join", "escape"}:
            self.features.add("orthogonal")
        # A script of signals makes few runs, which leaves room for a hash that forgets little.
        self.is_scripted = (
            "script" in wanted if wanted else dice.chance(0.5)
        ) and "time" not in self.features
        self.join_events = []
        self.modulus = dice.choice((31, 101)) if self.is_scripted else dice.choice((5, 7, 11))
        self.events = ["e1", "e2", "e3"][: dice.randint(2, 3)]
        self.change = dice.choice(("when(x == 1)", "when(x != 1)", "when(h % 2 == 1)"))
        attributes = {"h": Attribute(), "x": Attribute()}
        self.cls = Class("Chart", attributes, machine=Region("Top"))

    def design(self):
        dice, top = self.dice, self.cls.machine
        self._fill(top, 0)
        for _ in range(dice.randint(2, 4)):
            self._link(dice.choice(self.cls.states), dice.choice(self.cls.states))
        additions = {
            "terminate": self._terminate,
            "internal": self._internal,
            "local": self._local,
            "choice": lambda: self._branching("choice"),
            "junction": lambda: self._branching("junction"),
            "history": self._history,
            "history*": self._history,
            "fork": self._fork,
            "join": self._join,
            "points": self._points,
        }
        for feature in dice.sample(
            sorted(self.features & additions.keys()), len(self.features & additions.keys())
        ):
            for _ in range(dice.randint(1, 2)):
                additions[feature]()
        if "escape" in self.features:
            self._escape()
        if "else" in self.features:
            self._otherwise()
        design = Design([Object("m", self.cls)], {"chart", *self.features})
        self._feed(design)
        return design

    def _feed(self, design):
        """Decides where the events come from."""
        dice = self.dice
        used = [event for event in self.events if any(t.trigger == event for t in self.cls.transitions)]
        used += self.join_events
        if "arguments" in self.features and "e1" in used:
            design.parameters["e1"] = ("v", "Integer")
            for transition in (t for t in self.cls.transitions if t.trigger == "e1"):
                if dice.chance(0.4):
                    transition.guard = dice.choice(("v == x", "v > 0", "v != 1"))
                elif dice.chance(0.6):
                    transition.effect += (Assign("x", "v"),)

        def send(event):
            return Send(event, "self", str(dice.randrange(3)) if event in design.parameters else None)

        if not self.is_scripted:
            design.outside = {event: (0, 1, 2) if event in design.parameters else (None,) for event in used}
        start = self.cls.machine.of_kind("initial")[0].outgoing[0]
        if used and (self.is_scripted or "defer" in self.features):
            length = dice.randint(5, 9) if self.is_scripted else 2
            length += 3 * ("script" in self.features)
            start.effect += tuple(send(dice.choice(used)) for _ in range(length))
            if self.is_scripted and dice.chance(0.5):
                transitions = [t for t in self.cls.transitions if t.target.kind != "join"]
                dice.choice(transitions).effect += (send(dice.choice(used)),)
        if "defer" in self.features:
            for event in dice.some(used, 1, 2):
                dice.choice(self.cls.states).defers += (event,)

    def _behavior(self, probability):
        dice = self.dice
        if not dice.chance(probability):
            return ()
        fold = Assign("h", f"(h * {dice.randint(2, 3)} + {dice.randrange(1, self.modulus)}) % {self.modulus}")
        count = Assign("x", dice.choice(("(x + 1) % 3", "(x + 1) % 3", "0", "2 - x")))
        if "loops" in self.features and dice.chance(0.5):
            return (Repeat(dice.randint(2, 3), (fold,)),)
        return dice.choice([(fold,)] * 5 + [(count,), (fold, count), (If(self._guard(), (fold,), (count,)),)])

    def _guard(self):
        guards = (
            "x == 0",
            "x != 1",
            "x > 0",
            "x < 2",
            "h % 2 == 0",
            "h % 2 == 1",
            "h % 3 == x",
            "x == 1 || h > 2",
        )
        if "state tests" in self.features and self.cls.states and self.dice.chance(0.5):
            return f"self.state == {self.dice.choice(self.cls.states).name}"
        return self.dice.choice(guards)

    def _fill(self, region, depth):
        dice = self.dice
        states = [
            region.add(dice.name("S"), entry=self._behavior(0.5), exit=self._behavior(0.5))
            for _ in range(dice.randint(2, 3) if depth == 0 else dice.choice((1, 2, 2)))
        ]
        region.add(dice.name("Start"), "initial").to(states[0], effect=self._behavior(0.3))
        for state in states:
            state.is_rest = dice.chance(0.6 if self.is_scripted else 0.1)
            if "do" in self.features and dice.chance(0.3):
                state.do = self._behavior(1) + self._behavior(0.5)
        is_deep = "deep" in self.features and depth < 3 and len(self.cls.states) < 10
        if depth == 0 or is_deep or (depth == 1 and len(self.cls.states) < 8 and dice.chance(0.5)):
            composite = dice.choice(states)
            is_orthogonal = "orthogonal" in self.features and dice.chance(0.9 if depth == 0 else 0.3)
            for _ in range(dice.choice((2, 2, 2, 3)) if is_orthogonal else 1):
                composite.regions.append(Region(dice.name("Region"), composite))
                self._fill(composite.regions[-1], depth + 1)
        has_final = "final" in self.features and dice.chance(0.9 if depth else 0.4)
        last = region.add(dice.name("End"), "end") if has_final else states[0]
        for source, target in zip(states, [*states[1:], last], strict=True):
            self._link(source, target)
            if "final" in self.features and source.regions:
                source.to(dice.choice(states), effect=self._behavior(0.5))

    def _link(self, source, target, kind="external"):
        """Adds a transition with some trigger, unless it would join two regions of one state."""
        dice = self.dice
        if any(
            one.region is not other.region and one.region.state is other.region.state
            for one in source.lineage
            for other in target.lineage
        ):
            return
        trigger = dice.choice(self.events)
        if "time" in self.features and dice.chance(0.3):
            trigger = TIME
        elif "change" in self.features and dice.chance(0.3):
            trigger = self.change
        elif self.features & {"completion", "do"} and kind == "external" and dice.chance(0.3):
            trigger = None if all(t.target.kind != "join" for t in source.outgoing) else trigger
        guard = self._guard() if dice.chance(0.6 if "guards" in self.features else 0.25) else None
        source.to(target, trigger, guard, self._behavior(0.5), kind)

    def _zone(self, vertex):
        """The states that can be reached from it without leaving a region that has others beside it."""
        regions = (v.region for v in vertex.lineage if not v.region.state or len(v.region.state.regions) > 1)
        return [other for other in next(regions).descendants() if other.kind == "state"]

    def _composites(self, is_orthogonal):
        return [s for s in self.cls.states if s.regions and (len(s.regions) > 1) == is_orthogonal]

    def _outside(self, state):
        return self.dice.choice(
            [other for other in self._zone(state) if state not in other.lineage] or [state]
        )

    def _inside(self, region):
        return self.dice.choice([vertex for vertex in region.descendants() if vertex.kind == "state"])

    def _terminate(self):
        source = self.dice.choice(self.cls.states)
        self._link(source, self.dice.choice(source.lineage).region.add(self.dice.name("Kill"), "terminate"))

    def _internal(self):
        for state in self.dice.some(self.cls.states, 1, 2):
            self._link(state, state, self.dice.choice(("internal", "internal", "external")))

    def _local(self):
        for state in self.dice.some(self._composites(False), 1, 1):
            self._link(
                state, self._inside(state.regions[0]), self.dice.choice(("local", "local", "external"))
            )

    def _branching(self, kind):
        dice, source = self.dice, self.dice.choice(self.cls.states)
        point = dice.choice(self._zone(source)).region.add(dice.name("Branch"), kind)
        if kind == "choice" and self._zone(point) == self._zone(source) and dice.chance(0.3):
            point.region.of_kind("initial")[0].outgoing[0].target = point
            targets = [vertex for vertex in point.region.descendants() if vertex.kind == "state"]
        else:
            self._link(source, point)
            targets = self._zone(point)
        guards = [self._guard() for _ in range(dice.randint(1, 2))]
        for guard in guards + [ELSE] * (kind == "choice" or dice.chance(0.5)):
            point.to(dice.choice(targets), guard=guard, effect=self._behavior(0.5))

    def _escape(self):
        """A branching within an orthogonal region, of which some branches leave the region's state."""
        dice = self.dice
        for state in dice.some(self._composites(True), 1, 1):
            source, kind = self._inside(dice.choice(state.regions)), dice.choice(("junction", "choice"))
            point = source.region.add(dice.name("Branch"), kind)
            if kind == "choice":  # UML does not say what it conflicts with, so nothing else has its trigger
                self.events.append("e4")
            source.to(point, self.events[-1], None, self._behavior(0.5))
            if kind == "junction" and dice.chance(0.5):
                point, first = source.region.add(dice.name("Branch"), kind), point
                first.to(point, effect=self._behavior(0.5))
            targets = dice.sample([dice.choice(self._zone(source)), self._outside(state)], 2)
            for target, guard in zip(targets, (self._guard(), ELSE), strict=True):
                point.to(target, guard=guard, effect=self._behavior(0.5))

    def _otherwise(self):
        for state in self.dice.some(self.cls.states, 2, 3):
            for event in self.events:
                rivals = [transition for transition in state.outgoing if transition.trigger == event]
                if len(rivals) == 1 and event != "e4":
                    rivals[0].guard = self._guard()
                    state.to(self.dice.choice(self._zone(state)), event, ELSE, self._behavior(0.5))
                    break

    def _history(self):
        dice = self.dice
        if any(vertex.kind.startswith("history") for vertex in self.cls.vertices):
            return
        state = dice.choice([state for state in self.cls.states if state.regions][: dice.choice((1, 1, 2))])
        region = dice.choice(state.regions)
        history = region.add("Past", "history*" if "history*" in self.features else "history")
        if dice.chance(0.4):
            history.to(dice.choice(region.of_kind("state")), effect=self._behavior(0.5))
        outside = self._outside(state)
        self._link(state, outside)
        self._link(dice.choice((outside, outside, state)), history)

    def _fork(self):
        for state in self.dice.some(self._composites(True), 1, 1):
            fork = state.region.add(self.dice.name("Fork"), "fork")
            self._link(self._outside(state), fork)
            for region in self.dice.some(state.regions, 2, 3):
                fork.to(self._inside(region), effect=self._behavior(0.5))

    def _join(self):
        for state in self.dice.some(self._composites(True), 1, 1):
            sources = [self._inside(region) for region in self.dice.some(state.regions, 2, 3)]
            is_triggered = "triggered join" in self.features and not self.join_events
            is_barred = "slow join" not in self.features and any(s.regions or s.do for s in sources)
            if "slow join" in self.features:
                for source in sources:
                    source.outgoing = [t for t in source.outgoing if t.trigger or t.target.kind == "join"]
            if not self.join_events and not is_barred and all(t.trigger for s in sources for t in s.outgoing):
                join = state.region.add(self.dice.name("Join"), "join")
                join.to(self._outside(state), effect=self._behavior(0.7))
                for source in sources:
                    # UML does not say what such a branch conflicts with, so nothing else has its trigger.
                    self.join_events += [self.dice.name("j")] * is_triggered
                    source.to(join, self.join_events[-1] if is_triggered else None)
                # The oracle exits a join's regions in any order, and PSSM in that of their completions. So
                # at most one of them may show when it is exited.
                for region in state.regions["state tests" not in self.features :]:
                    for vertex in region.descendants():
                        vertex.exit = ()

    def _points(self):
        dice = self.dice
        for state in dice.some(self._composites(False), 1, 1):
            [region], outside = state.regions, self._outside(state)
            if outside is not state:
                way_in, way_out = (
                    region.add(dice.name("In"), "entryPoint"),
                    region.add(dice.name("Out"), "exitPoint"),
                )
                self._link(outside, way_in)
                way_in.to(self._inside(region), effect=self._behavior(0.7))
                self._link(self._inside(region), way_out)
                way_out.to(self._outside(state), effect=self._behavior(0.7))
