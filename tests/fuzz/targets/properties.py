"""Properties, bound to the model that they speak of."""

import re
import tomllib
from functools import cache, lru_cache

from fuzz import pipeline, samples
from fuzz.mutation import Mutator

from hanrei.design import Design

FORMS = [
    "# leads to #",
    "# then # precedes #",
    "# leads to # without #",
    "between # and #, never #",
    "after # until #, eventually #",
    "always # before #",
    "# at most 2 times",
    "# again and again",
    "AG (# -> EF #)",
    "A[# U #]",
    "G (# -> X (# W #))",
    "all o in M: never (# ? # : #)",
]


@cache
def formulas():
    found = {}
    for name, (_, settings) in samples.models().items():
        if texts := [
            each for each in tomllib.loads(settings).get("properties", {}).values() if isinstance(each, str)
        ]:
            found[name] = texts
    return found


@cache
def mutator():
    return Mutator(
        [text for texts in formulas().values() for text in texts], samples.literals_of("Properties")
    )


@lru_cache(maxsize=20)  # a design keeps each property that was bound to it
def design(name, folder):
    return Design(pipeline.written(folder, *samples.models()[name]))


def seeds():
    return [samples.with_model(name, texts[0]) for name, texts in formulas().items()]


def mutate(data, random):
    name, text = samples.model_and_text(data)
    if random.random() < 0.7:
        return samples.with_model(name, mutator()(text, random))
    parts = [
        re.sub(r"^(never|always|reachable|eventually) ", "", each)
        for each in [text, *formulas().get(name, ())]
    ]
    return samples.with_model(name, re.sub("#", lambda _: f"({random.choice(parts)})", random.choice(FORMS)))


def run(data, folder):
    name, text = samples.model_and_text(data)
    pipeline.bind(design(name, folder), [text])
