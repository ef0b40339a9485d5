"""Puts small procedures in place of their calls, and runs in order the branches that never yield."""

from hanrei.steps.expressions import Expr
from hanrei.steps.statements import If, cases, when
from hanrei.transforms.forward.control import program as p
from hanrei.transforms.forward.control.program import Program

# Copying more than a fixed amount would make nested states cost more than linear text.
MAX_INLINED = 40


def size(program: Program) -> int:
    return len(program) + sum(size(body) for instruction in program for body in p.bodies(instruction))


class Inliner:
    def __init__(self) -> None:
        self.recursive: set[p.Procedure] = set()
        self._bodies: dict[p.Procedure, Program] = {}
        self._open: set[p.Procedure] = set()
        self._is_small: dict[p.Procedure, bool] = {}
        self._holds: dict[p.Procedure, set[str]] = {}

    def body(self, procedure: p.Procedure) -> Program:
        return self._bodies[procedure]

    def expand(self, program: Program) -> Program:
        return p.concat(map(self._expand, program))

    def features(self, program: Program) -> set[str]:
        """Whether an expanded program may "yield", and whether it may "loop"."""
        found: set[str] = set()
        for instruction in program:
            if isinstance(instruction, p.Yield):
                found.add("yield")
            elif isinstance(instruction, p.Procedure):
                found |= self._holds.get(instruction, {"yield", "loop"})
            for body in p.bodies(instruction):
                found |= self.features(body)
        return found

    def _expand(self, instruction: p.Instruction) -> Program:
        match instruction:
            case p.Procedure():
                return self._call(instruction)
            case If(branches, otherwise):
                return cases([(test, self.expand(body)) for test, body in branches], self.expand(otherwise))
            case p.Choose(options):
                expanded = (p.Option(o.guard, self.expand(o.body), o.description, o.element) for o in options)
                return (p.Choose(tuple(expanded)),)
            case p.Parallel():
                return self._parallel([(test, self.expand(body)) for test, body in instruction.branches])
        return (instruction,)

    def _call(self, procedure: p.Procedure) -> Program:
        if procedure in self._open:
            self.recursive.add(procedure)
            return (procedure,)
        if procedure not in self._bodies:
            self._open.add(procedure)
            body = self._bodies[procedure] = self.expand(procedure.body)
            self._open.remove(procedure)
            self._holds[procedure] = self.features(body)
            self._is_small[procedure] = procedure not in self.recursive and size(body) <= MAX_INLINED
        return self._bodies[procedure] if self._is_small[procedure] else (procedure,)

    def _parallel(self, branches: list[tuple[Expr, Program]]) -> Program:
        yielding = [branch for branch in branches if "yield" in self.features(branch[1])]
        together = yielding if len(yielding) > 1 else []
        alone = [branch for branch in branches if not any(branch is other for other in together)]
        in_order = p.concat(when(test, body) for test, body in alone)
        return (*in_order, p.Parallel(tuple(together))) if together else in_order
