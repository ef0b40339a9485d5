"""Random designs and sequence diagrams, and a brute-force matcher that follows docs/scenarios.md."""

from itertools import combinations, product
from typing import NamedTuple

OBJECTS, SIGNALS = "abc", "xy"


class Arrow(NamedTuple):
    sender: str
    receiver: str
    name: str
    value: int | None


class Sent(NamedTuple):
    """A message of a run, with the times of its ends."""

    arrow: Arrow
    times: list[int]  # of its sending, and of its receipt if it has one


def design_text(random):
    """Each object sends when it is poked, and accepts most signals."""
    lines = ["@startuml", *(f"class {name} <<signal>> {{\nv : Integer\n}}" for name in SIGNALS)]
    lines += [f'class {name.upper()}\nobject "{name} : {name.upper()}" as {name}' for name in OBJECTS]
    lines.append("@enduml")
    arrows = []
    for name in OBJECTS:
        lines += [f"@startuml {name.upper()}", "[*] --> S"]
        for trigger in ["poke", "poke", *(each for each in SIGNALS if random.random() < 0.9)]:
            count = random.choice([1, 1, 2] if trigger == "poke" else [0, 0, 1])
            sent = [
                Arrow(name, random.choice(OBJECTS), random.choice("xxy"), random.randrange(2))
                for _ in range(count)
            ]
            effect = "; ".join(f"send {each.name}({each.value}) to {each.receiver}" for each in sent)
            lines.append(f"S --> S : {trigger}" + (f" / {effect}" if effect else ""))
            arrows += sent
        lines.append("@enduml")
    return "\n".join(lines), arrows


def random_tree(random, arrows, depth=2):
    if depth == 0 or random.random() < 0.3:
        arrow = random.choice(arrows)
        return arrow._replace(value=None) if random.random() < 0.6 else arrow
    operator = random.choice(
        ["seq", "seq", "seq", "alt", "opt", "loop", "loop 1, *", "loop 1, 2", "par", "strict"]
    )
    count = 1 if operator.startswith(("opt", "loop")) else 2
    return (operator, *(random_tree(random, arrows, depth - 1) for _ in range(count)))


def diagram_lines(tree):
    if isinstance(tree, Arrow):
        return [
            f"{tree.sender} -> {tree.receiver} : {tree.name}({'-' if tree.value is None else tree.value})"
        ]
    operator, *parts = tree
    head = f"group {operator}" if operator in ("seq", "strict") else operator
    return [
        *(line for n, part in enumerate(parts) for line in ["else" if n else head, *diagram_lines(part)]),
        "end",
    ]


def arrows_in(tree):
    return [tree] if isinstance(tree, Arrow) else [each for part in tree[1:] for each in arrows_in(part)]


def charts(tree, most):
    """Each way through the diagram: its arrows, and which of their ends, (arrow, 0 or 1), precede which."""
    empty = ((), frozenset())
    if isinstance(tree, Arrow):
        return {((tree,), frozenset())}
    operator, *parts = tree
    ways = [charts(part, most) for part in parts]
    if operator in ("alt", "opt"):
        return set().union(*ways, [empty] if operator == "opt" else [])
    if not operator.startswith("loop"):
        return _joined(operator, *ways, most)
    found, rounds = {empty} if operator == "loop" else set(), {empty}
    for _ in range(2 if operator.endswith("2") else most):
        found |= (rounds := _joined("seq", rounds, ways[0], most))
    return found


def _joined(operator, firsts, seconds, most):
    found = set()
    for (one, order), (other, later) in product(firsts, seconds):
        if len(arrows := one + other) <= most:
            shift = len(one)
            pairs = product(product(range(shift), (0, 1)), product(range(shift, len(arrows)), (0, 1)))
            across = {
                ((i, s), (j, t))
                for (i, s), (j, t) in pairs
                if operator == "strict" or (operator == "seq" and arrows[i][s] == arrows[j][t])
            }
            found.add(
                (arrows, order | across | {((i + shift, s), (j + shift, t)) for (i, s), (j, t) in later})
            )
    return found


def shows(run, ways, drawn, ignored=(), considered=()):
    kinds = {arrow[:3] for arrow in drawn}
    minded = [
        (each.arrow[side], time)
        for each in run
        if (each.arrow[:3] in kinds or each.arrow.name in considered) and each.arrow.name not in ignored
        for side, time in enumerate(each.times)
    ]
    for arrows, order in ways:
        for chosen in _choices(run, arrows, order, ()) if arrows else ():
            matched = {(each.arrow[side], time) for each in chosen for side, time in enumerate(each.times)}
            spans = [
                (one, first, last)
                for (one, first), (other, last) in combinations(sorted(matched), 2)
                if one == other
            ]
            others = set(minded) - matched
            if not any(
                who == one and first < time < last for who, time in others for one, first, last in spans
            ):
                return True
    return False


def _choices(run, arrows, order, chosen):
    place = len(chosen)
    if place == len(arrows):
        yield chosen
        return
    arrow = arrows[place]
    for each in run:
        fits = (
            each.arrow[:3] == arrow[:3] and arrow.value in (None, each.arrow.value) and len(each.times) == 2
        )
        if (
            fits
            and each not in chosen
            and all(chosen[i].times[s] < each.times[t] for (i, s), (j, t) in order if j == place)
        ):
            yield from _choices(run, arrows, order, (*chosen, each))
