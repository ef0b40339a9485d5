"""The Promela identifiers and types of a system's variables, queues and constants."""

from hanrei.checkers.printing import Identifiers
from hanrei.steps import expressions as e
from hanrei.steps.system import Queue, System, Variable

PROMELA = """active assert atomic bit bool break byte c_code c_decl c_expr c_state c_track chan d_step
    D_proctype do else empty enabled eval false fi for full get_priority goto hidden if in init inline int len
    local ltl mtype nempty never nfull notrace np_ od of pc_value pid printf printm priority proctype provided
    return run select set_priority short show skip timeout trace true typedef unless unsigned xr xs STDIN"""
PREPROCESSOR = "defined i386 linux unix"
TEMPLATES = """ALL_SERVED awaited awaits_strong end FITS_DIFFERENCE FITS_PRODUCT FITS_SUM found HIGHEST
    LIVENESS LOWEST observer pass_groups passing readable REMAINDER running served shun slot violation
    choices decide EVERYBODY NOBODY formula passed system turn"""
RESERVED = frozenset(f"{PROMELA} {PREPROCESSOR} {TEMPLATES}".split())


def declaration(name: str, low: int, high: int) -> str:
    """With the smallest type that holds the range. Promela's types wrap in silence."""
    bits = max(high, 1).bit_length()
    if low >= 0 and bits != 8:
        return f"bit {name}" if bits == 1 else f"unsigned {name} : {bits}"
    return f"{element_type(low, high)} {name}"


def element_type(low: int, high: int) -> str:
    """An array cannot hold bit fields."""
    return "byte" if low >= 0 and high < 2**8 else "short" if low >= -(2**15) and high < 2**15 else "int"


def number(value: int) -> str:
    return "LOWEST" if value == e.INT_MIN else f"({value:d})" if value < 0 else f"{value:d}"


class QueueNames:
    """A queue is an array for each field, filled from place 0; the other places hold 0."""

    def __init__(self, queue: Queue, identifiers: Identifiers) -> None:
        fresh = identifiers.fresh
        self.queue, self.defers = queue, queue.deferred != e.FALSE
        self.stem = stem = fresh(f"q_{queue.name}")
        self.arrays = [fresh(f"{stem}_arg{n}" if n else f"{stem}_kind") for n in range(len(queue.fields))]
        self.length = fresh(f"{stem}_length")
        # The place of the first event that is not deferred, and how many such events there are.
        self.first = fresh(f"{stem}_first") if self.defers else "0"
        self.ready = fresh(f"{stem}_ready") if self.defers else self.length
        self.counts_ready = False  # whether anything reads `ready`
        self.take = fresh(f"take_{stem}")
        self.scan = fresh(f"scan_{stem}")  # the inline that brings `first` and `ready` up to date


class PromelaNames:
    """Variables become C identifiers in pan.c, so a prefix keeps them apart from C's and pan's own."""

    def __init__(self, system: System) -> None:
        self.identifiers = identifiers = Identifiers(RESERVED)
        self.variables: dict[str, Variable] = {variable.name: variable for variable in system.variables}
        self.of_variable = {name: identifiers.fresh(f"v_{name}") for name in self.variables}
        self.queues = {queue.name: QueueNames(queue, identifiers) for queue in system.queues}
        self.constants: dict[tuple[str, int], str] = {}

    def constant(self, constant: e.Const, compared_with: e.Expr | None = None) -> str:
        """A symbol where the value has a name, of its own or among the values of what it is compared with."""
        name, value = constant.name, constant.value
        if isinstance(compared_with, e.Var):
            variable = self.variables[compared_with.name]
            known = variable.value_names.get(value)
            name = f"{variable.owner}_{known}" if known and known not in ("true", "false") else known or name
        elif isinstance(compared_with, e.Head) and compared_with.field == 0:
            name = self.queues[compared_with.queue].queue.kind_names.get(value, name)
        if not name:
            return number(value)
        if (name, value) in (("false", 0), ("true", 1)):
            return name
        if (name, value) not in self.constants:
            self.constants[name, value] = self.identifiers.fresh(name)
        return self.constants[name, value]
