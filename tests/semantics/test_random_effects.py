"""Random effects compute what a C compiler makes of them."""

import os
import shutil
import subprocess

import pytest
from support.random_effects import FUNCTIONS, LENGTH, VARIABLES, Effect
from support.tools import require

import hanrei

SEEDS = range(600 if os.environ.get("HANREI_THOROUGH") else 40)
PLACES = [*VARIABLES, *(f"t[{n}]" for n in range(LENGTH))]


@pytest.fixture(scope="module")
def values_in_c(tmp_path_factory):
    require("spin")  # and so a C compiler
    folder = tmp_path_factory.mktemp("c")
    start = "".join(
        f"{place} = {number if place in VARIABLES else 1};" for number, place in enumerate(PLACES)
    )
    show = f'printf("{"%d " * len(PLACES)}\\n", {", ".join(PLACES)});'
    lines = [
        "#include <stdio.h>",
        f"int {', '.join(VARIABLES)}, t[{LENGTH}];",
        *(f"int {name}(int p, int q) {{ {body} }}" for name, body in FUNCTIONS.items()),
        *(f"void effect{seed}(void) {{ {Effect(seed).text} }}" for seed in SEEDS),
        f"int main(void) {{ {''.join(f'{start} effect{seed}(); {show}' for seed in SEEDS)} return 0; }}",
    ]
    (folder / "effects.c").write_text("\n".join(lines))
    compiler = shutil.which("cc") or "tcc"
    subprocess.run([compiler, "-w", "-o", "effects", "effects.c"], cwd=folder, check=True)
    return [line.split() for line in subprocess.check_output([folder / "effects"], text=True).splitlines()]


@pytest.mark.parametrize("seed", SEEDS)
def test_an_effect_leaves_the_values_that_it_does_in_c(seed, values_in_c, tmp_path):
    members = [
        *(f"{name} : Integer = {number}" for number, name in enumerate(VARIABLES)),
        f"t : Integer [{LENGTH}] = 1",
        *(f"{name}(p : Integer, q : Integer) : Integer {{ {body} }}" for name, body in FUNCTIONS.items()),
    ]
    lines = ["@startuml", "class M {", *members, "}", "@enduml", "@startuml M", "[*] --> A"]
    (tmp_path / "m.puml").write_text("\n".join([*lines, f"A --> Z : / {Effect(seed).text}", "@enduml"]))
    values = " && ".join(
        f"M.{place} = {value}" for place, value in zip(PLACES, values_in_c[seed], strict=True)
    )
    formula = f"eventually M.state = Z && {values}"

    result = hanrei.check(
        tmp_path / "m.puml", checker="builtin", properties=["value-range"], formulas=[formula]
    )

    assert [each.text for each in result.inspection.assumptions if each.kind != "counter"] == []
    assert [each.verdict for each in result.properties] == ["holds", "holds"]
