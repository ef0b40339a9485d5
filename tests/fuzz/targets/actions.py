"""Guards and effects, as the text of a transition in a model that declares what they may name."""

import re
from functools import cache

from fuzz import pipeline, samples
from fuzz.mutation import Mutator, decoded

from hanrei.languages import actions, functions, informal

MODEL = """@startuml
enum Mode {
  idle
  busy
}
class M {
  x : int = 0
  n : int [0..3] = 1
  on : bool = false
  mode : Mode = idle
  cells : int [3]
  text : String
  op(v : int) : int
}
class T {
  y : int = 0
  get() : int
}
object "m : M" as m
object "t : T" as t
m --> t : t
@enduml
@startuml M
[*] --> A
A --> B : go(v) LABEL
B --> A : back
@enduml
@startuml T
[*] --> C
C --> C : ping(w) / y = w
C --> C : get() / return y
@enduml
"""
EXAMPLES = [
    "x = (n + 1) % 3; send ping(x) to t",
    "if (on && mode == Mode::busy) { cells[n] = t.get(); } else x--;",
    "for (int i = 0; i < 3; i++) { if (cells[i] > v) break; ^t.ping(i); }",
    "switch (mode) { case idle: x = 1; case busy: n++; break; default: return; }",
    "do { x += this.op(v => 2); } while (!(x >= n) or not on);",
    'int k = on ? x : -n; while (k) { log << "k" << k; k /= 2; }',
    "t->GEN(ping(1)); t.ping(2).send(); assert(t.y != 2 || text == 'a')",
    "bool b = x > 0; if (b) return (int) n; return static_cast<long>(0x1F & ~x);",
    "wait a while; if (the door is open) { x = 1 } else { ring the bell }",
    '%SEND_EVENT("ping.sig(" + x + ")", CONTEXT_REF(t))%',
    "x < 3 && t.y == v",
]
NAMES = "x n on mode cells text op t y v go ping idle this self event assert else in /* // 010"


@cache
def texts():
    labels = (found for model, _ in samples.models().values() for found in re.findall(r" / (.+)", model))
    return sorted({*EXAMPLES, *labels})


@cache
def mutator():
    return Mutator(texts(), [*samples.literals_of("Actions"), *NAMES.split()])


def seeds():
    return [text.encode() for text in texts()]


def mutate(data, random):
    return mutator()(decoded(data), random).encode()


def run(data, folder):
    text = decoded(data)
    functions.returned(informal.parse_effect(text))
    actions.simple_statements(text)
    escaped = re.sub(r"[^\w ]", lambda found: f"<U+{ord(found[0]):04X}>", text)
    is_guard = actions.parse_expression(text) is not None or "return" in text
    label = f"[{escaped}] / {escaped}" if is_guard else f"/ {escaped}"
    pipeline.prepare(pipeline.written(folder, MODEL.replace("LABEL", label)))
