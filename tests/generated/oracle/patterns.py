"""What the patterns, scopes and quantifiers of docs/properties.md mean, in LTL and CTL."""

import re
from itertools import product

from generated.formulas import PATTERNS, SCOPES

TRUE, FALSE = ("&&",), ("||",)


def expanded(formula, types):
    if isinstance(formula, str):
        return formula
    operator, *operands = formula
    if operator in ("all", "some"):
        variables, class_name, body = operands
        members = [name for name, cls in types.items() if class_name in (cls.name, cls.general)]
        bindings = (
            dict(zip(variables, names, strict=True)) for names in product(members, repeat=len(variables))
        )
        return ("&&" if operator == "all" else "||", *(expanded(_bound(body, b), types) for b in bindings))
    if operator in SCOPES:
        pattern, *bounds = operands
        pattern = (pattern[0], *(expanded(operand, types) for operand in pattern[1:]))
        return _scoped(operator, pattern, *(expanded(bound, types) for bound in bounds))
    operands = [expanded(operand, types) for operand in operands]
    match operator, *operands:
        case "till", p, q:
            return ("U", p, q)
        case "always reachable", p:
            return ("AG", ("EF", p))
        case "leads to reachable", q, p:
            return ("AG", ("->", q, ("EF", p)))
    return _within((operator, *operands), FALSE) if operator in PATTERNS else (operator, *operands)


def _bound(formula, binding):
    if isinstance(formula, str):
        return re.sub(r"\w+", lambda word: binding.get(word[0], word[0]), formula)
    return tuple(_bound(part, binding) for part in formula)


def _scoped(scope, pattern, *bounds):
    match scope, *bounds:
        case "until", r:
            return _within(pattern, r)
        case "before", r:
            return ("->", ("F", r), _within(pattern, r))
        case "after", q:
            return ("W", ("!", q), ("&&", q, _within(pattern, FALSE)))
        case "between", q, r:
            return ("G", ("->", ("&&", q, ("!", r), ("F", r)), _within(pattern, r)))
        case "after until", q, r:
            return ("G", ("->", ("&&", q, ("!", r)), _within(pattern, r)))


def _within(pattern, end):
    """The pattern holds in the stretch from now to just before the first `end`, or for ever."""

    def always(p):
        return ("W", p, end)

    def until(p, q):
        return ("U", ("&&", p, ("!", end)), ("&&", q, ("!", end)))

    def eventually(p):
        return until(TRUE, p)

    def at_most(times, p):
        if not times:
            return always(("!", p))
        rest = at_most(times - 1, p)
        after_one = ("X", rest) if is_event(p) else ("W", p, ("||", end, ("&&", ("!", p), rest)))
        return ("W", ("!", p), ("||", end, ("&&", p, after_one)))

    match pattern:
        case "never", p:
            return always(("!", p))
        case "always", p:
            return always(p)
        case "eventually", p:
            return eventually(p)
        case "again", p:
            return ("||", ("F", end), ("G", ("F", p)))
        case "once", p:
            return at_most(1, p)
        case "twice", p:
            return at_most(2, p)
        case "thrice", p:
            return at_most(3, p)
        case "leads", p, s:
            return always(("->", p, eventually(s)))
        case "precedes", s, p:
            return ("!", until(("!", s), ("&&", p, ("!", s))))
        case "leads to chain", p, s, t:
            return always(("->", p, eventually(("&&", s, ("X", eventually(t))))))
        case "chain precedes", s, t, p:
            chain = until(("!", p), ("&&", s, ("!", p), ("X", until(("!", p), t))))
            return ("->", eventually(p), chain)
        case "leads to long chain", p, s, t, u:
            rest = eventually(("&&", t, ("X", eventually(u))))
            return always(("->", p, eventually(("&&", s, ("X", rest)))))
        case "long chain precedes", s, t, u, p:
            rest = until(("!", p), ("&&", t, ("!", p), ("X", until(("!", p), u))))
            return ("->", eventually(p), until(("!", p), ("&&", s, ("!", p), ("X", rest))))
        case "chain leads", s, t, p:
            return always(("->", s, ("X", always(("->", t, eventually(p))))))
        case "precedes chain", s, p, t:
            return ("->", eventually(("&&", p, ("X", eventually(t)))), until(("!", p), s))
        case "chain without", p, s, t, z:
            return always(("->", p, eventually(("&&", s, ("!", z), ("X", until(("!", z), t))))))
        case "leads without", p, s, z:
            return always(("->", p, until(("!", z), s)))


def is_event(atom):
    return isinstance(atom, str) and bool(re.search(" (sends|receives|loses|enters|is) ", atom))
