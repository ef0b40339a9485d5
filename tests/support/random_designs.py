"""Seeded random designs in the text notation, with random properties and fairness settings."""

import json
import random

OBJECTS, STATES = ("a", "b"), ("S0", "S1", "S2")
SIGNALS, OUTSIDE = ("ping", "pong"), ("start", "stop")


class RandomDesign:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.triggers, self.sends, self.arrows = set(), set(), []
        classes = "".join(
            f"class {name.upper()}c {{\n  peer : {peer.upper()}c\n  n : Integer = 0\n}}\n"
            for name, peer in ("ab", "ba")
        )
        objects = 'object "a : Ac" as a\nobject "b : Bc" as b\na --> b\nb --> a\n'
        self.text = f"@startuml\n{classes}{objects}@enduml\n" + "".join(map(self._machine, OBJECTS))
        kinds = (self._linear, self._linear, self._branching, self._branching, self._pattern, self._pattern)
        self.properties = {f"p{number}": kind() for number, kind in enumerate(kinds)}
        self._overflow = self.random.choice(["drop", "block"])
        self._triggerless = self.random.choice(["completion", "wait"])
        self._extra = self.random.choice(
            ["", "", "obliged = true", f'strong = ["{self.random.choice(self.arrows)}"]', self._assumption()]
        )

    def project(self, is_fair):
        properties = "".join(f"{name} = {json.dumps(text)}\n" for name, text in self.properties.items())
        return (
            f'[semantics]\nqueue = 2\noverflow = "{self._overflow}"\ntriggerless = "{self._triggerless}"\n'
            f"[fairness]\n{self._extra if is_fair else 'weak = false'}\n[properties]\n{properties}"
        )

    def _machine(self, name):
        choose, lines = self.random.choice, ["[*] --> S0"]
        ring = list(zip(STATES, (*STATES[1:], STATES[0]), strict=True))
        for source, target in ring + [(choose(STATES), choose(STATES)) for _ in range(choose([1, 2, 3]))]:
            trigger = choose(["", "", "", "after(1)", *SIGNALS, *OUTSIDE])
            guard = choose(["", "", "", "", "[n < 2]", "[peer.n != 1]"])
            signal = choose(SIGNALS)
            effect = choose(["", "/ n = (n + 1) % 3", f"/ send {signal} to peer", f"/ send {signal} to peer"])
            self.triggers |= {(name, trigger)} if trigger in SIGNALS + OUTSIDE else set()
            self.sends |= {(name, signal)} if "send" in effect else set()
            self.arrows.append(f"{name}.{source} -> {target}")
            label = " ".join(filter(None, (trigger, guard, effect)))
            lines.append(f"{source} --> {target}{label and ' : '}{label}")
        return f"@startuml {name.upper()}c\n" + "\n".join(lines) + "\n@enduml\n"

    def _condition(self):
        choose = self.random.choice
        name = choose(OBJECTS)
        events = [f"{who} receives {what}" for who, what in sorted(self.triggers)]
        events += [
            text for who, what in sorted(self.sends) for text in (f"{who} sends {what}", f"{what} is lost")
        ]
        others = [f"{name}.n = {choose([0, 1, 2])}", f"{name}.queue.length > 0", "deadlock"]
        states = [f"{name}.state {choose(['=', '=', '!='])} {choose(STATES)}"]
        return choose(choose([states, states, states, others, events or states]))

    def _formula(self, depth, unary, binary):
        if depth == 0 or self.random.random() < 0.1:
            return self._condition()
        form = self.random.choice([*(f"{each} ({{}})" for each in (*unary, "!")), *binary])
        return form.format(*(self._formula(depth - 1, unary, binary) for _ in range(form.count("{}"))))

    def _linear(self):
        binary = [f"({{}}) {each} ({{}})" for each in ("U", "W", "R", "&&", "||", "->")]
        return self.random.choice(["G ", "F ", "G F ", ""]) + f"({self._formula(2, 'GFFX', binary)})"

    def _branching(self):
        binary = ["A[({}) U ({})]", "E[({}) U ({})]", "({}) && ({})", "({}) -> ({})"]
        inner = self._formula(2, ["AG", "AF", "AX", "EG", "EF", "EX"], binary)
        return self.random.choice(["AG ", "AF ", "EF ", "EG "]) + f"({inner})"

    def _pattern(self):
        choose = self.random.choice
        pattern = choose(
            [
                "never {}",
                "always {}",
                "eventually {}",
                "{} leads to {}",
                "{} leads to {}",
                "{} precedes {}",
                "{} at most once",
            ]
        )
        scope = choose(["", "", " before {}", " after {}", " between {} and {}", " after {} until {}"])
        form = choose([pattern + scope] * 6 + ["again and again {}", "reachable {}"])
        return form.format(*(self._condition() for _ in range(form.count("{}"))))

    def _assumption(self):
        return f'assume = ["G F {self._condition()} -> G F {self._condition()}"]'
