"""Small systems as text that calculate: for slicing, ranges, capped counters and abstraction."""

from generated.generator.meshes import text_of

CLASSES = """class Adder {
a : Integer = %d
b : Integer = %d
n : Integer = %d
spare : Integer = 0
cells : Integer[2] = {0, 1}
peer : Adder
}
object "p : Adder" as p"""


def sums(dice):
    """A model and its project file. `n` is mostly a counter that only grows."""
    structure = [CLASSES % tuple(dice.choice((0, 0, 1, -2, 9)) for _ in "abn")]
    structure += ['object "q : Adder" as q', "p --> q", "q --> p"] if dice.chance(0.3) else ["p --> p"]
    states, lines = "ABC"[: dice.randint(1, 3)], ["[*] --> A"]
    ways = [*zip(states, [*states[1:], "A"], strict=True), *(dice.choices(states, k=2) for _ in range(2))]
    for source, target in ways:
        trigger = dice.choice(("", "go", "go", "put(v : Integer)", "add(v : Integer)"))
        names = ["a", "b", *["v", "v"] * ("v :" in trigger)]
        guard = f"[{_test(dice, names)}]" * dice.chance(0.5)
        effect = "; ".join(_statement(dice, names) for _ in range(dice.randint(1, 3)))
        lines.append(f"{source} --> {target} : {trigger} {guard} / {effect}")
    lines += [f"{dice.choice(states)} : put / defer"] * dice.chance(0.3)
    lines += ["A : go / spare = spare * 1000 + 1"] * dice.chance(0.3)  # no check reads it, so it may overflow
    model = text_of({"": structure, "Adder": lines})
    project = f"[environment]\nevents = {['go'] * (': go' in model)}\n"
    project += f'[ranges]\n"Adder.{dice.choice("ab")}" = [-2, {dice.randint(9, 12)}]\n' * dice.chance(0.3)
    return model, project + '[semantics]\nqueue = 2\noverflow = "drop"\n' * dice.chance(0.5)


def _number(dice):
    return dice.choice((0, 1, 1, 2, 2, 3, 5, 7, 8, 16, 20, -1, -3))


def _test(dice, names):
    subject = dice.choice((*names, "n", "n", "cells[0]"))
    other = _number(dice) if dice.chance(0.85) else dice.choice(names)
    sides = [subject, other][:: dice.choice((1, 1, -1))]
    test = f" {dice.choice(('<', '<', '<=', '>', '>=', '==', '!='))} ".join(map(str, sides))
    return f"{test} {dice.choice(('&&', '||'))} {_test(dice, names)}" if dice.chance(0.15) else test


def _value(dice, names):
    one, other, number = dice.choice(names), dice.choice(names), _number(dice)
    plain = (number, one, f"{one} + 1", f"{one} - 1", f"-{one}", f"({one} + {other} + 1) % 4", f"{one} / 2")
    rare = (
        f"{one} * 2",
        f"{one} - {other}",
        f"{_test(dice, names)} ? {one} : {number}",
        "cells[1]",
        "n",
        "peer.a",
    )
    return dice.choice(plain if dice.chance(0.7) else rare)


def _statement(dice, names):
    target = dice.choice("ab")
    counting = (
        "n = n + 1",
        "n = n + 2",
        f"n = {_number(dice)}",
        f"n = {_test(dice, names)} ? n + 1 : 0",
        "n = n - 1",
    )
    return dice.choice(
        (
            f"{target} = {_value(dice, names)}",
            f"{target} = {_value(dice, names)}",
            f"if ({target} < {dice.choice((3, 9, 20))}) {target} = {target} + {dice.randint(1, 3)}",
            f"if ({_test(dice, names)}) {target} = {_value(dice, names)}; else b = {_number(dice)}",
            dice.choices(counting, (8, 3, 2, 2, 1))[0],
            dice.choices(counting, (8, 3, 2, 2, 1))[0],
            f"send {dice.choice(('put', 'add'))}({_value(dice, names)}) to peer",
            f"if ({_test(dice, names)}) send put({_number(dice)}) to peer",
            dice.choice(
                (f"spare = spare * 2 + {target}", f"cells[{target} > 0 ? 1 : 0] = {_value(dice, names)}")
            ),
            dice.choice(
                (f"assert({_test(dice, names)})", f"{target} = 6 / ({dice.choice(names)} - 5)", "a = b")
            ),
        )
    )
