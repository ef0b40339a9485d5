"""Random effects that are also C, and whose values stay small."""

import random

VARIABLES = ("a", "b", "c")
LENGTH = 3
BREAK = ("break",)
# Methods of the class, and C functions. They change nothing, so C's order of evaluation does not matter.
FUNCTIONS = {
    "gap": "if (p > q) { return p - q; } return q - p;",
    "find": "for (int k = 0; k < 3; k++) { if (t[k] > p) { return k; } } return q;",
}


class Effect:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.counters = 0
        self.text = self.block(3, VARIABLES, ())

    def value(self, depth, names):
        pick = self.random.choice
        if depth == 0:
            return pick(
                [pick(names), pick(names), str(self.random.randrange(-3, 8)), f"t[{pick(range(LENGTH))}]"]
            )
        x, y = (self.value(self.random.randrange(depth), names) for _ in "xy")
        return pick(
            [
                f"{x} {pick('+-*')} {y}",
                f"({x} {pick('+-')} {y})",
                f"{x} {pick('/%')} {pick(['2', '3', '-2'])}",
                f"-({x})",
                f"({self.test(depth - 1, names)} ? {x} : {y})",
                f"{pick(list(FUNCTIONS))}({x}, {y})",
                f"t[gap({x}, 0) % {LENGTH}]",
                f"({x} < {y})",
            ]
        )

    def test(self, depth, names):
        pick = self.random.choice
        if depth == 0 or self.random.random() < 0.5:
            comparison = pick(["<", "<=", "==", "!=", ">", ">="])
            return f"{self.value(depth, names)} {comparison} {self.value(0, names)}"
        x, y = (self.test(depth - 1, names) for _ in "xy")
        return pick([f"{x} && {y}", f"{x} || {y}", f"!({x})", f"({x} || {y}) && {pick(names)}"])

    def block(self, depth, names, jumps):
        return " ".join(self.statement(depth, names, jumps) for _ in range(self.random.randrange(1, 4)))

    def statement(self, depth, names, jumps):
        pick = self.random.choice
        kind = pick(
            ["set", "set", "step", "jump", *(["if", "if", "for", "while", "do", "switch"] if depth else [])]
        )
        target = pick([*VARIABLES, f"t[{pick(range(LENGTH))}]"])
        if kind == "set":
            return f"{target} {pick(['=', '=', '+=', '-='])} ({self.value(2, names)}) % 10;"
        if kind == "step":
            return pick(
                [f"{target}++;", f"{target}--;", f"++{target};", f"{target} /= 2;", f"{target} %= 3;"]
            )
        if kind == "jump":
            return f"if ({self.test(0, names)}) {pick(['return', *jumps * 3])};"
        if kind == "if":
            otherwise = pick(["", f" else {{ {self.block(depth - 1, names, jumps)} }}"])
            return f"if ({self.test(2, names)}) {{ {self.block(depth - 1, names, jumps)} }}{otherwise}"
        if kind == "switch":
            labels = self.random.sample(["case 0", "case 1", "case -1", "case 2", "default"], 3)
            sections = (
                f"{each}: {self.block(depth - 1, names, BREAK)} {pick(['break;', ''])}" for each in labels
            )
            return f"switch (({self.value(1, names)}) % 3) {{ {' '.join(sections)} }}"
        self.counters += 1
        i, end = f"i{self.counters}", pick(range(4))
        body = self.block(depth - 1, (*names, i), BREAK)
        return {
            "for": f"for (int {i} = 0; {i} < {end}; {i}++) {{ {body} }}",
            "while": f"{{ int {i} = 0; while ({i} < {end}) {{ {i}++; {body} }} }}",
            "do": f"{{ int {i} = 0; do {{ {i}++; {body} }} while ({i} < {end}); }}",
        }[kind]
