"""A formula is a condition or an event as text, or a tuple of an operator and its operands."""

OPEN = "a.u > 0", "6 / a.x > 3"  # a value that is unknown, and one that may be undefined
CONSTANT = ("always", "a.log != null"), ("never", "log sends go")  # nothing in a quiz can change these
PATTERNS = {
    "never": "never {}",
    "always": "always {}",
    "eventually": "eventually {}",
    "again": "again and again {}",
    "once": "{} at most once",
    "twice": "{} at most 2 times",
    "thrice": "{} at most 3 times",
    "leads": "{} leads to {}",
    "precedes": "{} precedes {}",
    "leads to chain": "{} leads to {} then {}",
    "chain precedes": "{} then {} precedes {}",
    "chain leads": "{} then {} leads to {}",
    "precedes chain": "{} precedes {} then {}",
    "leads to long chain": "{} leads to {} then {} then {}",
    "long chain precedes": "{} then {} then {} precedes {}",
    "chain without": "{} leads to {} then {} without {}",
    "leads without": "{} leads to {} without {}",
}
REACHABILITY = {
    "reachable": "reachable {}",
    "always reachable": "always reachable {}",
    "leads to reachable": "{} leads to reachable {}",
}
SCOPES = {
    "before": "{} before {}",
    "until": "{} until {}",
    "after": "{} after {}",
    "between": "{} between {} and {}",
    "after until": "{} after {} until {}",
}
LTL = {
    "G": "G {}",
    "F": "F {}",
    "X": "X {}",
    "U": "{} U {}",
    "W": "{} W {}",
    "R": "{} R {}",
    "till": "{} until {}",
}
CTL = {
    **{name: name + " {}" for name in ("AG", "AF", "AX", "EG", "EF", "EX")},
    **{path + until: f"{path}[{{}} {until} {{}}]" for path in "AE" for until in "UW"},
}
CONNECTIVES = {"!": "!{}", "->": "{} -> {}", "<->": "{} <-> {}"}
TEMPLATES = PATTERNS | REACHABILITY | SCOPES | LTL | CTL | CONNECTIVES


def spelt(formula):
    if isinstance(formula, str):
        return formula
    operator, *operands = formula
    if operator in ("all", "some"):
        variables, class_name, body = operands
        return f"{operator} {', '.join(variables)} in {class_name}: ({spelt(body)})"
    if not operands:
        return "true" if operator == "&&" else "false"
    parts = [f"({spelt(operand)})" for operand in operands]
    if operator in SCOPES:
        parts[0] = spelt(operands[0])
    return f" {operator} ".join(parts) if operator in ("&&", "||") else TEMPLATES[operator].format(*parts)


def reads_unknown(formula):
    return OPEN[0] in spelt(formula)


def is_open(formula):
    return any(condition in spelt(formula) for condition in OPEN)


def operators(formula):
    if not isinstance(formula, str):
        yield formula[0]
        for operand in formula[3:] if formula[0] in ("all", "some") else formula[1:]:
            yield from operators(operand)


def counts_steps(design):
    """Whether one of its properties can tell a step that changes nothing from no step."""
    used = (operator for formula in design.properties.values() for operator in operators(formula))
    return any(operator in ("X", "AX", "EX") or "chain" in operator for operator in used)
