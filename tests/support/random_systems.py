"""Seeded random step systems that keep every rule of hanrei.steps, and random queries about them.

system = random_system(seed)
queries = random_queries(system, seed, kinds=(Reach, End, Occurs))
"""

from dataclasses import replace
from random import Random

from hanrei.steps import expressions as e
from hanrei.steps.queries import Ctl, End, Formula, Livelock, Ltl, Occurs, ProgressGoal, Reach, Trap
from hanrei.steps.statements import Append, Assign, Emit, Fail, If, Label, Take, when
from hanrei.steps.system import OWN_KINDS, AmpleSet, Fairness, Queue, Step, System, Variable

VARIANTS = 3
MARKS = tuple(Label("mark", text=str(number)) for number in range(4))
CHOICE = Label("choice")  # its first value is in range(VARIANTS)
FAILURES = (Label("range"), Label("overflow"))
UNUSED = Label("unused")

KINDS = (Reach, End, Occurs, Trap, Livelock, Ltl, Ctl)
LTL = {"X": 1, "F": 1, "G": 1, "U": 2, "W": 2}
CTL = {"AX": 1, "AF": 1, "AG": 1, "AU": 2, "EX": 1, "EF": 1, "EG": 1, "EU": 2}
CONNECTIVES = {"!": 1, "&&": 2, "||": 2, "->": 2}


def random_system(seed, fails=True, fairness=True):
    """Most have tens to hundreds of states. Ctl may be asked only of those made without `fails`."""
    return _Builder(Random(seed), fails).system(f"random {seed}", fairness)


def with_chores(system, seed):
    """With valid priorities: some steps leave chores, which nothing else sees, and which come to an end."""
    rng, steps, variables, priorities = Random(f"chores {seed}"), list(system.steps), [], []
    for name in ("x.chores", "y.chores"):
        variables.append(Variable(name, name[0], 0, 3, rng.randint(0, 3)))
        for place in rng.sample(range(len(system.steps)), 2):
            effect = (*steps[place].effect, Assign(name, e.Const(rng.randint(1, 3))))
            steps[place] = replace(steps[place], effect=effect)
        first, left = steps[-1].id + 1, e.Var(name)
        for number, (symbol, least, done) in enumerate([(">=", 1, 1), ("==", 2, 2)]):
            guard = e.all_of(system.stable, e.binary(symbol, left, e.Const(least)))
            effect = (Assign(name, e.binary("-", left, e.Const(done))),)
            steps.append(Step(first + number, name[0], "own", guard, effect))
        priorities.append(AmpleSet(e.binary(">", left, e.ZERO), frozenset([first, first + 1])))
    return replace(
        system, variables=(*system.variables, *variables), steps=tuple(steps), priorities=tuple(priorities)
    )


def random_queries(system, seed, kinds=KINDS[:-1], each=2):
    rng = Random(f"queries {seed}")
    return [random_query(system, rng, kind) for kind in kinds for _ in range(1 if kind is Livelock else each)]


def random_query(system, rng, kind):
    terms = _Terms(rng, system.variables, system.queues)
    if kind is Reach:
        return Reach(e.all_of(terms.condition(2), terms.atom(), terms.atom()))
    if kind is End:
        return End(rng.choice([e.TRUE, terms.condition(1)]))
    if kind is Occurs:
        if rng.random() < 0.3:
            return Occurs(frozenset([CHOICE]), variants=VARIANTS)
        labels = rng.sample([*MARKS, *FAILURES, UNUSED], rng.randint(1, 2))
        return Occurs(frozenset(labels), needs_trace=rng.random() < 0.8)
    if kind is Trap:
        labels = rng.sample([*MARKS, UNUSED], rng.randint(1, 3))
        return Trap(tuple(ProgressGoal(f"goal {n}", terms.atom(), label) for n, label in enumerate(labels)))
    if kind is Livelock:
        return Livelock()
    return kind(random_formula(rng, terms.atom, LTL if kind is Ltl else CTL))


def random_formula(rng, atom, temporal, depth=3):
    """Half are the usual patterns, whose verdicts depend on fairness most often."""
    if rng.random() < 0.5:
        return _any_formula(rng, atom, temporal, depth)
    always, finally_ = ("G", "F") if "G" in temporal else ("AG", rng.choice(["AF", "AF", "EF"]))
    goal = Formula(finally_, (atom(),))
    return rng.choice(
        [
            goal,
            Formula(always, (goal,)),
            Formula(always, (Formula("->", (atom(), goal)),)),
            Formula(finally_, (Formula(always, (atom(),)),)),
        ]
    )


def _any_formula(rng, atom, temporal, depth):
    if depth == 0 or rng.random() < 0.15:
        return atom()
    operator, arity = rng.choice(list((temporal if rng.random() < 0.65 else CONNECTIVES).items()))
    return Formula(operator, tuple(_any_formula(rng, atom, temporal, depth - 1) for _ in range(arity)))


class _Terms:
    def __init__(self, rng, variables, queues, heads=True, shared=()):
        self.rng, self.variables, self.queues, self.heads, self.shared = rng, variables, queues, heads, shared

    def value_of(self, variable):
        return e.Const(self.rng.randint(variable.low, variable.high))

    def atom(self):
        rng = self.rng
        if self.queues and rng.random() < 0.15:
            length = e.Length(rng.choice(self.queues).name, rng.random() < 0.5)
            return e.binary(rng.choice(["==", ">"]), length, e.Const(rng.randint(0, 1)))
        variable = rng.choice([variable for variable in self.variables if variable.name != "control"])
        return e.binary(rng.choice(["==", "==", "!=", "<="]), e.Var(variable.name), self.value_of(variable))

    def condition(self, depth):
        rng, dice = self.rng, self.rng.random()
        if self.shared and dice < 0.2:
            return rng.choice(self.shared)
        if depth == 0 or dice < 0.45:
            return self.atom()
        if dice < 0.7:
            symbol = rng.choice([*e.OPPOSITE, *e.OPPOSITE, "fits+", "fits-", "fits*"])
            limits = [e.INT_MAX, e.INT_MIN, e.INT_MAX // 2 + 1]
            right = e.Const(rng.choice(limits)) if "fits" in symbol else self.number(depth - 1)
            return e.binary(symbol, self.number(depth), right)
        if dice < 0.78:
            return e.Op("!", (self.condition(depth - 1),))
        operands = [self.condition(depth - 1) for _ in range(rng.randint(2, 3))]
        return rng.choice([e.all_of, e.any_of, e.any_of])(*operands)

    def number(self, depth):
        rng, dice = self.rng, self.rng.random()
        if depth == 0 or dice < 0.25:
            return self.leaf()
        left, right = self.number(depth - 1), self.number(depth - 1)
        if dice < 0.6:
            return e.binary(rng.choice("++-*"), left, right)
        if dice < 0.72:
            return e.binary(rng.choice("/%"), left, e.Const(rng.choice([-2, 2, 3])))
        if dice < 0.82:
            return e.either(e.binary("!=", right, e.ZERO), e.binary(rng.choice("/%"), left, right), e.ONE)
        if dice < 0.9:
            return self.condition(depth - 1)
        return e.either(self.condition(depth - 1), left, right)

    def leaf(self):
        rng, dice = self.rng, self.rng.random()
        if self.queues and dice < 0.25:
            queue = rng.choice(self.queues)
            if self.heads and dice < 0.15:
                return e.Head(queue.name, rng.randrange(len(queue.fields)))
            return e.Length(queue.name, rng.random() < 0.5)
        return e.Var(rng.choice(self.variables).name) if dice < 0.7 else e.Const(rng.randint(-3, 3))


class _Builder:
    def __init__(self, rng, fails):
        self.rng, self.fails, self.steps = rng, fails and rng.random() < 0.5, []
        self.winds_down = rng.random() < 0.3  # makes runs that end common enough
        self.owners = ["a", "b", "c"][: rng.choice([1, 2, 2, 2, 2, 3, 3])]
        self.places = {name: Variable(f"{name}.state", name, 0, rng.randint(1, 2)) for name in self.owners}
        self.data = [self.datum(name) for name in self.owners[: rng.randint(1, 2)]]
        self.variables = [*self.places.values(), *self.data]
        self.queues = [self.queue(name) for name in self.owners[: rng.choice([0, 1, 1, 2])]]
        self.points = rng.choice([0, 0, 1, 2])  # the values of `control` at which a step has kept control
        if self.points:
            self.variables.append(Variable("control", "", 0, self.points, rng.choice([0, 0, self.points])))
        self.stable = e.equal(e.Var("control"), e.ZERO) if self.points else e.TRUE
        shared = []
        self.in_effects = _Terms(rng, self.variables, self.queues, heads=False, shared=shared)
        for _ in range(2):
            shared.append(e.Named("shared", self.in_effects.condition(1)))
        self.in_guards = _Terms(rng, self.variables, self.queues, shared=shared)

    def datum(self, owner):
        low, high = self.rng.choice([(0, 1), (0, 2), (-2, 1), (-3, -1), (1, 3)])
        return Variable(f"{owner}.x", owner, low, high, self.rng.randint(low, high))

    def queue(self, owner):
        rng, place = self.rng, self.places[owner]
        fields = ((0, 2), (-1, 1), (0, 1))[: rng.randint(1, 3)]
        deferred = e.all_of(
            e.equal(e.Var(place.name), e.Const(rng.randint(0, place.high))),
            e.equal(e.Field(rng.choice([0, len(fields) - 1])), e.ONE),
        )
        return Queue(f"{owner}.queue", owner, rng.randint(1, 3), fields, rng.choice([e.FALSE, deferred]))

    def system(self, name, fairness):
        rng = self.rng
        for owner, place in self.places.items():
            for value in [*range(place.high + 1), *rng.choices(range(place.high + 1), k=rng.randint(0, 2))]:
                self.move(owner, value)
        for queue in self.queues:
            for kind in rng.sample([1, 2], rng.choice([1, 2, 2])):
                self.dispatch(queue, kind)
        for point in range(1, self.points + 1):
            self.continuations(point)
        groups = self.groups() if fairness else ()
        return System(name, tuple(self.variables), tuple(self.queues), tuple(self.steps), self.stable, groups)

    def add(self, owner, kind, guards, effect):
        if kind != "continuation":
            guards = [self.stable, *guards]
            if self.points and self.rng.random() < 0.3:
                effect = (*effect, Assign("control", e.Const(self.rng.randint(1, self.points))))
        number = self.steps[-1].id + self.rng.randint(1, 3) if self.steps else self.rng.randint(0, 1)
        self.steps.append(Step(number, owner, kind, e.all_of(*guards), tuple(effect), f"{kind} of {owner}"))

    def move(self, owner, value):
        rng, place = self.rng, self.places[owner]
        guards = [e.equal(e.Var(place.name), e.Const(value))]
        if rng.random() < 0.35:
            guards.append(self.in_guards.condition(2))
        target = (value + 1) % (place.high + 1) if rng.random() < 0.85 else rng.randint(0, place.high)
        kind = rng.choice(["own", "own", "own", "environment", "environment", "time"])
        if self.winds_down and value == place.high:
            guards.append(e.binary("!=", e.Var(self.data[0].name), e.Const(self.data[0].high)))
        self.add(owner, kind, guards, (*self.effect(1), Assign(place.name, e.Const(target))))

    def dispatch(self, queue, kind):
        rng, guards = self.rng, [e.equal(e.Head(queue.name), e.Const(kind))]
        if rng.random() < 0.25:
            self.add(queue.owner, "discard", guards, (Take(queue.name),))
            return
        if rng.random() < 0.3:
            guards.append(self.in_guards.condition(1))
        read = self.assign(rng.choice(self.data), e.Head(queue.name, rng.randrange(len(queue.fields))))
        place = self.places[queue.owner]
        effect = (
            *read,
            Take(queue.name),
            *self.effect(1),
            Assign(place.name, self.in_effects.value_of(place)),
        )
        self.add(queue.owner, "own", guards, effect)

    def continuations(self, point):
        """The first always leads towards a stable state; the others may go round."""
        rng, owner = self.rng, self.rng.choice(self.owners)
        here = e.equal(e.Var("control"), e.Const(point))
        leave = Assign("control", e.Const(rng.randrange(point)))
        self.add(owner, "continuation", [here], (*self.effect(1), leave))
        for _ in range(rng.randint(0, 2)):
            go = Assign("control", e.Const(rng.randint(0, self.points)))
            self.add(owner, "continuation", [here, self.in_guards.condition(1)], (*self.effect(1), go))

    def effect(self, depth):
        return tuple(part for _ in range(self.rng.choice([0, 1, 1, 2])) for part in self.statement(depth))

    def statement(self, depth):
        rng, terms, dice = self.rng, self.in_effects, self.rng.random()
        if self.queues and dice < 0.3:
            return self.append(rng.choice(self.queues))
        if dice < 0.58:
            variable = rng.choice(self.data)
            return self.assign(variable, terms.number(2) if rng.random() < 0.6 else terms.value_of(variable))
        if depth and dice < 0.72:
            branches = tuple((terms.condition(1), self.effect(depth - 1)) for _ in range(rng.randint(1, 2)))
            return (If(branches, self.effect(depth - 1)),)
        if dice < 0.8:
            variable = rng.choice(self.data)
            return (Emit(CHOICE, (_wrapped(e.Var(variable.name), 0, VARIANTS - 1), terms.number(1))),)
        return (Emit(rng.choice(MARKS)),)

    def failure(self, label):
        return (Fail(label),) if self.fails and self.rng.random() < 0.4 else ()

    def assign(self, variable, value):
        if self.rng.random() < 0.5:
            return (Assign(variable.name, _wrapped(value, variable.low, variable.high)),)
        fits = e.all_of(
            e.binary(">=", value, e.Const(variable.low)), e.binary("<=", value, e.Const(variable.high))
        )
        return when(fits, [Assign(variable.name, value)], self.failure(FAILURES[0]))

    def append(self, queue):
        rng = self.rng
        fields = queue.fields[1 : rng.randint(1, len(queue.fields))]
        values = (e.Const(rng.randint(1, 2)), *(_wrapped(self.in_effects.leaf(), *field) for field in fields))
        has_room = e.binary("<", e.Length(queue.name), e.Const(queue.capacity))
        return when(has_room, [Append(queue.name, values)], self.failure(FAILURES[1]))

    def groups(self):
        rng, groups = self.rng, []
        for owner in self.owners:
            own = frozenset(step.id for step in self.steps if step.owner == owner and step.kind in OWN_KINDS)
            if own and rng.random() < 0.85:
                groups.append(Fairness(owner, own))
        for number in range(rng.choice([0, 0, 1, 2])):
            chosen = frozenset(step.id for step in rng.sample(self.steps, rng.randint(1, 2)))
            groups.append(Fairness(f"group {number}", chosen, strong=rng.random() < 0.75))
        return tuple(groups)


def _wrapped(value, low, high):
    size = e.Const(high - low + 1)
    positive = e.binary("%", e.binary("+", e.binary("%", value, size), size), size)
    return e.binary("+", positive, e.Const(low)) if low else positive
