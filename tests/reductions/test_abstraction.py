"""An abstraction may answer `unknown`, but never gives a verdict that the design itself does not."""

import random
import shutil
from collections import Counter

import pytest
from support.random_teams import STATES, network
from support.tools import EXAMPLES, require

import hanrei


def verdicts(model, project, checker="builtin", **options):
    config = model.with_suffix(".hanrei.toml")
    config.write_text(project)
    result = hanrei.check(model, checker=checker, max_deadlocks=1, timeout=20, **options)
    return {each.name: each for each in result.properties}


def design(folder, text):
    (model := folder / "design.puml").write_text(text.replace("|", "\n"))
    return model


COUNTER = (
    "@startuml|class Pump {|level : Integer = 0|}|@enduml|@startuml Pump|[*] --> Filling|"
    "Filling --> Filling : [level < 1000000000] / level = level + 3|"
    "Filling --> Full : [level >= 1000000000]|Full --> Filling : drain / level = level - 999999999|@enduml"
)


@pytest.mark.parametrize("checker", ["builtin", "spin", "nusmv"])
def test_classes_of_values_prove_what_no_search_of_the_values_could(tmp_path, checker):
    require(checker)
    project = "[abstract.classes]\nPump.level = [0, 1000000000]\n"
    project += '[properties]\nfull = "always Pump.state != Full || Pump.level >= 1000000000"'
    found = verdicts(design(tmp_path, COUNTER), project, checker, properties=["full", "deadlock"])

    assert [each.verdict for each in found.values()] == ["holds", "holds"]


def test_an_invented_run_is_recognised(tmp_path):
    text = COUNTER.replace("1000000000", "30").replace("999999999", "30")
    project = '[abstract.classes]\nPump.level = [30]\n[properties]\neven = "never Pump.level = 4"'
    [result] = verdicts(design(tmp_path, text), project, properties=["even"]).values()

    assert result.verdict == "unknown"
    assert "the abstraction invented a run" in result.reason


def test_a_real_run_is_rebuilt_with_the_rounds_that_the_abstraction_skipped(tmp_path):
    model = shutil.copy(EXAMPLES / "data-collector.uml", tmp_path / "design.uml")
    project = (
        EXAMPLES / "data-collector.hanrei.toml"
    ).read_text() + '[abstract.classes]\n"Collector.i" = [4000]'
    [result] = verdicts(model, project, properties=["saved-in-time"]).values()

    assert result.verdict == "violated"
    assert len(result.counterexamples[0].interaction.steps) > 4000


def test_an_object_that_is_left_out_is_not_searched(tmp_path):
    text = (
        "@startuml|class Clock|class Log {|lines : Integer = 0|}|@enduml|"
        "@startuml Clock|[*] --> Tick|Tick --> Tock : / send note to Log|Tock --> Tick|@enduml|"
        "@startuml Log|[*] --> On|On --> On : note [lines % 7 != 9] / lines = lines + 1|@enduml"
    )
    found = verdicts(
        design(tmp_path, text), '[abstract]\nobjects = ["Log"]', properties=["deadlock", "queue-overflow"]
    )

    assert {name: each.verdict for name, each in found.items()} == {
        "deadlock": "holds",
        "queue-overflow": "unknown",
    }


@pytest.mark.parametrize(
    ("entry", "hint"),
    [
        ('objects = ["Pumps"]', "Pump"),
        ('states = ["Pump.Ful"]', "Pump.Full"),
        ("classes = {Pump.levl = [1]}", "Pump.level"),
    ],
)
def test_a_misspelt_name_is_refused(tmp_path, entry, hint):
    with pytest.raises(hanrei.InputError, match=f"did you mean '{hint}'"):
        verdicts(design(tmp_path, COUNTER), f"[abstract]\n{entry}", properties=["deadlock"])


def test_on_random_designs_no_verdict_changes(tmp_path):
    decided = Counter()
    for seed in range(40):
        (text, names), chance = network(seed), random.Random(seed)
        one, other = chance.sample(names, 2)
        wish = chance.choice(
            [
                f'objects = ["{one}"]',
                'events = ["ping"]',
                'events = ["ask"]',
                f'states = ["{one}.S1", "{one}.S2"]',
                f"classes = {{{one}.n = []}}",
            ]
        )
        formulas = [
            f"never {one}.state = {chance.choice(STATES)} && {other}.state = {state}" for state in STATES
        ]
        semantics = chance.choice(["", 'queue = 2\noverflow = "drop"', 'queue = 1\noverflow = "block"'])
        project, model = f"[environment]\nevents = []\n[semantics]\n{semantics}\n", design(tmp_path, text)
        options = {"properties": ["deadlock", "value-range"], "formulas": formulas}
        exact = verdicts(model, project, **options)
        try:
            abstract = verdicts(model, f"{project}[abstract]\n{wish}", **options)
        except hanrei.InputError as error:
            assert "there is no" in str(
                error
            )  # the design happens not to send that event or change that value
            continue
        for name, result in abstract.items():
            assert (
                "unknown" in (result.verdict, exact[name].verdict) or result.verdict == exact[name].verdict
            ), seed
            decided[result.verdict] += 1
    assert decided["holds"] > 20 and decided["violated"] > 20


def test_a_queue_whose_events_are_left_out_may_be_longer_than_its_guessed_room(tmp_path):
    text = (
        "@startuml|class S {|r : R|}|class R|@enduml|@startuml R|[*] --> A|A --> A : e|@enduml|"
        "@startuml S|[*] --> A|A --> [*] : / for (int k = 0; k < 9; k++) { send e to r; }|@enduml"
    )
    project = '[abstract]\nevents = ["e"]\n[properties]\nshort = "always R.queue.length != 9"'
    assert verdicts(design(tmp_path, text), project, properties=["short"])["short"].verdict != "holds"
