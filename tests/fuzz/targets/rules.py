"""A domain's rules: loaded, linted, and applied to one of the domain's examples."""

import shutil
from functools import cache

from fuzz import pipeline, samples
from fuzz.mutation import Mutator, decoded

MAPPINGS = samples.SOURCE / "mappings"
DOMAINS = [MAPPINGS / "authoring" / "templates" / "starter", *sorted(MAPPINGS.glob("domains/*/"))]


@cache
def mutator():
    return Mutator(map(decoded, seeds()), samples.literals_of("Rules"))


def seeds():
    return [(each / "domain.rules").read_bytes() for each in DOMAINS]


def mutate(data, random):
    return mutator()(decoded(data), random).encode()


def run(data, folder):
    lines = set(data.splitlines())
    _, origin = max(
        (len(lines & set(seed.splitlines())), each) for seed, each in zip(seeds(), DOMAINS, strict=True)
    )
    (folder / "d").mkdir(exist_ok=True)
    (folder / "d" / "domain.rules").write_bytes(data)
    shutil.copy(origin / "common.puml", folder / "d")
    examples = sorted(origin.glob("examples/*.puml"))
    model = examples[len(data) % len(examples)].read_text(encoding="utf-8")
    pipeline.prepare(pipeline.written(folder, model, 'domain = "d"'))
