"""PlantUML text, read and lowered."""

from functools import cache

from fuzz import pipeline, samples
from fuzz.mutation import Mutator, decoded

WORDS = r"""
[*] [H] [H*] --> -> <-- ..> *-- o-- <|-- -- || { } : ; / [else] as state class object note end
<<choice>> <<fork>> <<join>> <<entryPoint>> <<exitPoint>> <<signal>> <<history>> <<end>>
entry/ exit/ do/ /defer after(1) when(x) all via [0..*] [3] [1000000] \n <U+D800> <U+0041> @@2
fork split repeat while endwhile if endif else switch case break detach kill stop goto label
alt opt loop par ref group critical neg activate return create destroy !include /' '/
"""


@cache
def texts():
    return [model for model, _ in samples.models().values()] + samples.in_docs(r"```\w*\n(@startuml.*?)```")


@cache
def mutator():
    return Mutator(texts(), WORDS.split())


def seeds():
    return [text.encode() for text in texts()]


def mutate(data, random):
    return mutator()(decoded(data), random).encode()


def run(data, folder):
    pipeline.prepare(pipeline.written(folder, decoded(data)))
