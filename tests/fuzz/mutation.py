"""Changes text a token or a line at a time, with pieces of valid inputs as the dictionary."""

import re
from collections import defaultdict

TOKEN = re.compile(r'\w+|"[^"\n]{0,12}"|\s+|[-<>=!&|:.]{2,3}|.', re.DOTALL)
NUMBERS = [
    "0",
    "1",
    "2",
    "-1",
    "255",
    "256",
    "70000",
    "2147483647",
    "2147483648",
    "9" * 30,
    "9" * 5000,
    "1.5",
    "0x7f",
    "３",
    "²",
]
ODD = [
    "",
    " ",
    "\t",
    "\n",
    "\u00a0",
    "\u3000",
    "\u2028",
    "\x00",
    "\\",
    '"',
    "'",
    "`",
    "“",
    "日本",
    "e\u0301",
    "𠮷",
    "${",
]
PAIRS = ["()", "[]", "{}", '""', "``", "«»"]


def decoded(data):
    return data.decode("utf-8", "replace")


def kind_of(token):
    return "number" if token.isdigit() else "word" if token.isidentifier() else "mark"


class Mutator:
    def __init__(self, samples, words=()):
        self.lines = sorted({line for sample in samples for line in sample.split("\n") if line.strip()})
        self.tokens = defaultdict(list)
        for token in sorted({token for line in self.lines for token in TOKEN.findall(line)}):
            self.tokens[kind_of(token)].append(token)
        self.tokens["number"] = NUMBERS
        self.words = [*words] or self.tokens["mark"]

    def __call__(self, text, random):
        if "\n" in text and random.random() < 0.4:
            return "\n".join(self._change_lines(text.split("\n"), random))
        return "".join(self._change_tokens(TOKEN.findall(text) or [""], random))

    def _change_lines(self, lines, random):
        at, other = random.randrange(len(lines)), random.randrange(len(lines))
        match random.randrange(5):
            case 0:
                del lines[at : at + random.randint(1, 3)]
            case 1:
                lines.insert(at, lines.pop(other))
            case 2:
                lines[at:at] = lines[other : other + random.randint(1, 4)]
            case _:
                lines.insert(at, random.choice(self.lines))
        return lines

    def _change_tokens(self, tokens, random):
        at = random.choice([place for place, token in enumerate(tokens) if token.strip()] or [0])
        end, kind = at + random.randint(1, 6), kind_of(tokens[at])
        match random.randrange(12):
            case 0:
                del tokens[at : random.choice([at + 1, end])]
            case 1 | 2 | 3:
                tokens[at] = random.choice([each for each in tokens if kind_of(each) == kind])
            case 4:
                tokens[at] = random.choice(self.tokens[kind])
            case 5:
                tokens[at] = random.choice([*self.words, *NUMBERS])
            case 6 | 7:
                tokens.insert(at + 1, f" {random.choice(self.words)} ")
            case 8:
                tokens[at : at + random.randrange(2)] = [random.choice(ODD)]
            case 9:
                borrowed = TOKEN.findall(random.choice(self.lines))
                tokens[at : random.choice([at, end])] = borrowed[random.randrange(len(borrowed)) :]
            case 10:
                (opening, closing), depth = random.choice(PAIRS), random.choice([1, 1, 1, 1, 40, 400])
                tokens[at:end] = [opening * depth, *tokens[at:end], closing * depth]
            case _:
                tokens[at:end] *= random.choice([2, 2, 2, 3, 40, 400])
        return tokens
