"""The part of FSP that hanrei prints, read as transition systems. Any other text is an error.

The meaning is that of Magee and Kramer, "Concurrency: State Models and Java Programs".
"""

import re
from collections import defaultdict, deque
from functools import cache
from itertools import product

from hanrei.steps.expressions import Var
from hanrei.steps.queries import Formula

TOKEN = re.compile(r"->|\.\.|\|\||&&|<<|>>|[=<>]=|<>|\[\]|[a-z]\w*(?:\.\w+)*(?:\[\d+\])?|'?\w+|\S")
IN_PYTHON = {"&&": "and", "||": "or"}
PREFIXES = {"!": "!", "[]": "G", "<>": "F", "X": "X"}


class Process:
    """`moves(state)` maps each possible action to its targets. A property also has forbidden actions."""

    def __init__(self, start, alphabet, moves, forbidden=()):
        self.start, self.alphabet, self.moves, self.forbidden = start, alphabet, cache(moves), dict(forbidden)


def composed(parts, preferred=lambda action: True):
    """An action needs every part that has it. Preferred actions leave the others no chance."""
    alphabet = set().union(*(part.alphabet for part in parts))
    sharers = {action: [n for n, part in enumerate(parts) if action in part.alphabet] for action in alphabet}

    def moves(state):
        offers, found = [part.moves(own) for part, own in zip(parts, state, strict=True)], {}
        for action in dict.fromkeys(action for offer in offers for action in offer):
            if all(action in offers[n] for n in sharers[action]):
                ways = (offer.get(action, [own]) for offer, own in zip(offers, state, strict=True))
                found[action] = list(product(*ways))
        return {action: found[action] for action in found if preferred(action)} or found

    forbidden = [each for part in parts for each in part.forbidden.items()]
    return Process(tuple(part.start for part in parts), alphabet, moves, forbidden)


class Text:
    def __init__(self, text):
        self._tokens = deque(TOKEN.findall(re.sub("//.*", "", text)))
        self.sets, self.processes, self.progress, self.fluents, self.assertions = {}, {}, {}, {}, {}
        while self._tokens:
            self._definition()

    def _next(self):
        return self._tokens.popleft()

    def _takes(self, token):
        return self._tokens[0] == token and self._next()

    def _expect(self, *tokens):
        assert [self._next() for _ in tokens] == list(tokens), list(self._tokens)[:20]

    def _listed(self, read, separator):
        items = [read()]
        while self._takes(separator):
            items.append(read())
        return items

    def _definition(self):
        if self._tokens[0][0].isupper():
            name = self._tokens[0]
            self.processes[name] = self._process(name)
            return
        keyword, name = self._next(), self._next()
        self._expect("=")
        match keyword:
            case "set":
                self.sets[name] = self._actions()
            case "property":  # it is violated by any action of its alphabet; here it only watches
                self._expect("STOP", "+")
                self.processes[name] = Process((), set(), lambda state: {}, {name: self._actions()})
                self._expect(".")
            case "progress":
                self._expect("if")
                premise = self._actions()
                self._expect("then")
                self.progress[name] = premise, self._actions()
            case "fluent":
                self._expect("<")
                self.fluents[name] = self._listed(self._actions, ",")
                self._expect(">")
            case "assert":
                self.assertions[name] = self._formula()
            case _:
                assert keyword == "||"
                self.processes[name] = self._composition()

    def _actions(self):
        if self._takes("{"):
            members = [action for each in self._listed(self._actions, ",") for action in each]
            self._expect("}")
            return members
        name = self._next()
        return self.sets[name] if name[0].isupper() else [name.replace("[", ".").removesuffix("]")]

    def _composition(self):
        self._expect("(")
        parts = [self.processes[name] for name in self._listed(self._next, "||")]
        self._expect(")")
        sign = self._takes("<<") or self._takes(">>")
        stems = tuple(f"{stem}." for stem in self._actions()) if sign else ()
        self._expect(".")
        return composed(parts, lambda action: f"{action}.".startswith(stems) == (sign == "<<"))

    def _process(self, name):
        """A state is a choice, with the values of the indices around it."""
        bodies = {("STOP", ()): (("choice",), ())}
        for local, indices, body in self._listed(self._local, ","):
            for values in product(*indices.values()):
                assert (local, values) not in bodies
                bodies[local, values] = body, tuple(zip(indices, values, strict=True))
        alphabet = set(self._actions() if self._takes("+") else ())
        self._expect(".")

        def state(body, values):
            match body:
                case "if", test, then, otherwise:
                    return state(then if test(values) else otherwise, values)
                case "local", local, indices:
                    return state(*bodies[local, tuple(index(values) for index in indices)])
            return body, values

        numbers, edges = {}, []

        def number(reached):
            if reached not in numbers:
                numbers[reached] = len(pending)
                pending.append(reached)
            return numbers[reached]

        pending = []
        start = number(state(*bodies[name, ()]))
        for each in bodies.values():  # those that are never reached add to the alphabet too
            number(state(*each))
        for (_, *options), values in pending:
            edges.append(defaultdict(list))
            for guard, actions, target in options:
                for action in actions if guard(values) else ():
                    edges[-1][action].append(number(state(target, values)))
        return Process(start, alphabet.union(*edges), edges.__getitem__)

    def _local(self):
        name, indices = self._next(), {}
        while self._takes("["):
            index = self._next()
            self._expect(":")
            if self._tokens[0] in self.sets:
                indices[index] = self._actions()
                self._expect("]")
            else:
                indices[index] = range(self._expression("..")(()), self._expression("]")(()) + 1)
        self._expect("=")
        return name, indices, self._body()

    def _body(self):
        if self._takes("("):
            options = self._listed(self._option, "|")
            self._expect(")")
            return "choice", *options
        if self._takes("if"):
            test, then = self._expression("then"), self._body()
            self._expect("else")
            return "if", test, then, self._body()
        name, indices = self._next(), []
        while self._takes("["):
            indices.append(self._expression("]"))
        return "local", name, tuple(indices)

    def _option(self):
        guard = self._expression(")") if self._takes("when") and self._takes("(") else lambda values: True
        actions = tuple(self._actions())
        self._expect("->")
        return guard, actions, self._body()

    def _expression(self, end):
        """Up to and without `end`. These operators bind in Python as they do in FSP."""
        words = []
        while words.count("(") > words.count(")") or not self._takes(end):
            word = self._next()
            words.append(f"{word}'" if word[0] == "'" else IN_PYTHON.get(word, word))
        code = compile(" ".join(words), "FSP", "eval")
        return lambda values: eval(code, {"__builtins__": {}}, dict(values))

    def _formula(self):
        """An atom is the name of a fluent, or of a set of actions."""
        if self._tokens[0] in PREFIXES:
            return Formula(PREFIXES[self._next()], (self._formula(),))
        if self._tokens[0] in self.fluents:
            return Var(self._next())
        if not self._takes("("):
            name = f"set {len(self.sets)}"
            self.sets[name] = self._actions()
            return Var(name)
        first = self._formula()
        if self._takes(")"):
            return first
        operator = self._next()
        others = self._listed(self._formula, operator)
        self._expect(")")
        return Formula(operator, (first, *others))
