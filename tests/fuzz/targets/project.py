"""Project files, each with the model that it speaks of."""

import json
import re
from functools import cache

from fuzz import pipeline, samples
from fuzz.mutation import NUMBERS, ODD, Mutator

from hanrei.readers.project_keys import MAPS, SETTINGS

KEYS = [(table, key) for table, keys in SETTINGS.items() for key in keys]
WORDS = ["true", "false", "[]", "{}", "inf", "1979-05-27", "report", "drop", "block", "none", "rtos", "start"]


@cache
def mutator():
    return Mutator(
        [each for _, each in samples.models().values()] + samples.in_docs(r"```toml\n(.*?)```"), WORDS
    )


def seeds():
    return [samples.with_model(name, settings) for name, (_, settings) in samples.models().items()]


def name_from(words, random):
    parts = random.choices(words, k=random.choice([1, 1, 2, 2, 2, 3]))
    return json.dumps(".".join(parts) + random.choice([*[""] * 60, "[0]", *ODD]), ensure_ascii=False)


def value_from(words, random):
    match random.randrange(8):
        case 0:
            return random.choice(NUMBERS)
        case 1:
            return random.choice(["true", "false"])
        case 2:
            return f"[{random.choice(NUMBERS[:4])}, {random.choice(NUMBERS[:9])}]"
        case 3:
            return f"[{', '.join(name_from(words, random) for _ in range(random.randrange(4)))}]"
        case 4:
            return f"{{{name_from(words, random)} = {value_from(words, random)}}}"
    return name_from(words, random)


def mutate(data, random):
    name, text = samples.model_and_text(data)
    if random.random() < 0.4:
        return samples.with_model(name, mutator()(text, random))
    words = re.findall(r"\w+", samples.models()[name][0].replace("@startuml", "").replace("@enduml", ""))
    table, key = random.choice([*KEYS, *((table, name_from(words, random)) for table in [*MAPS] * 3)])
    header, line = f"[{table}]\n" if table else "", f"{key} = {value_from(words, random)}\n"
    text = text.replace(header, header + line, 1) if header in text else f"{text}\n{header}{line}"
    return samples.with_model(name, text)


def run(data, folder):
    name, text = samples.model_and_text(data)
    pipeline.prepare(pipeline.written(folder, samples.models()[name][0], text))
