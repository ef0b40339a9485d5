"""Initial transitions, all taken before the first state, in the orders that order.py asks for."""

from dataclasses import dataclass, replace

from hanrei.steps import expressions as e
from hanrei.steps.expressions import TRUE, ZERO, Const, Expr, Var
from hanrei.steps.statements import Assign, Effect, Emit, If, Label
from hanrei.steps.system import Step, Variable
from hanrei.transforms.forward.control.cutting import Cutter
from hanrei.transforms.forward.control.program import Entry, Program, decrement, put
from hanrei.transforms.forward.labels import Kind
from hanrei.transforms.forward.order import Footprint, Footprints, may_hide_faults, share_nothing
from hanrei.transforms.forward.world import World


@dataclass
class Start:
    step: Step
    footprint: Footprint
    is_one_step: bool


def lower_start(world: World, cutter: Cutter, program: Program) -> Start:
    """The object's first step, which is not among the cutter's."""
    if world.project.atomic == "statement":
        program = (put(world.starting, 1), *program, put(world.starting, 0))
    cutter.add(Entry("continuation", TRUE, program, f"{cutter.owner} starts"))
    footprint = Footprints(world, cutter.owner, cutter.inliner).of_start(program)
    return Start(cutter.steps.pop(), footprint, not cutter.steps)


class Opening:
    """The starts of one system. Those that only set their own states need no step.

    Those that share nothing go first, in a fixed order, and the others follow in any order. One that shares
    nothing fails alike in any place, so if another's fault may hide its own, it goes before those or after.
    """

    def __init__(self, world: World, starts: list[Start]) -> None:
        self.first_values: dict[str, int] = {}
        self.emitted: list[Label] = []  # in order, by the starts that need no step
        self._world = world
        footprints = [start.footprint for start in starts]
        ordered, open_order, fallible = list[Step](), list[Step](), list[Step]()
        may_hide = may_hide_faults(footprints)
        for start, is_alone in zip(starts, share_nothing(footprints), strict=True):
            if not is_alone:
                open_order.append(start.step)
            elif not (start.is_one_step and self._fold(start.step.effect)):
                (fallible if may_hide and start.footprint.faults else ordered).append(start.step)
        unordered = Const(len(open_order) + len(fallible))
        left, total = Var("starts left"), len(ordered) + unordered.value
        self.variables = [Variable(left.name, "", 0, total, total)] if total else []
        self.is_over = e.equal(left, ZERO) if total else TRUE
        self.steps: list[Step] = []
        earlier: list[Var] = []
        for place, step in enumerate([*ordered, *open_order, *fallible]):
            guard, counting = e.equal(left, Const(total - place)), [decrement(left)]
            if place >= len(ordered):
                waiting = Var(f"start of {step.owner}")
                self.variables.append(Variable(waiting.name, step.owner, 0, 1, 1))
                is_turn = e.binary("<=", left, unordered)
                if place >= total - len(fallible):
                    is_next = e.all_of(is_turn, *map(e.negate, earlier))
                    is_turn = e.any_of(e.equal(left, unordered), is_next)
                guard = e.all_of(waiting, e.binary(">", left, ZERO), is_turn)
                counting.append(put(waiting, 0))
                earlier.append(waiting)
            guard = e.all_of(guard, e.equal(world.control, ZERO))
            self.steps.append(replace(step, guard=guard, effect=(*counting, *step.effect)))

    def _fold(self, effect: Effect) -> bool:
        values: dict[str, int] = {}
        emitted: list[Label] = []

        def current(part: Expr) -> Expr:
            if isinstance(part, Var):
                return Const(values.get(part.name, self._world.variables[part.name].initial))
            return part

        def run(statements: Effect) -> bool:
            for statement in statements:
                match statement:
                    case Assign(variable, value) if isinstance(known := e.rewriter(current)(value), Const):
                        values[variable] = known.value
                    case Emit(label) if label.kind in (Kind.FIRE, Kind.ENTER, Kind.CHANGE):
                        emitted.append(label)
                    case If(branches):
                        tests = [*(e.rewriter(current)(test) for test, _ in branches), TRUE]
                        taken = next(place for place, test in enumerate(tests) if test != ZERO)
                        if not isinstance(tests[taken], Const) or not run(statement.bodies[taken]):
                            return False
                    case _:
                        return False
            return True

        if is_folded := run(effect):
            self.first_values |= values
            self.emitted += dict.fromkeys(emitted)
        return is_folded
