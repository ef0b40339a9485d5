"""How stereotypes and tags are read from a design."""

import pytest
from support.domains import expansion_of, refusal_of, write_design, write_domain

from hanrei.mappings import expand, find_domains
from hanrei.mappings.elements import contents
from hanrei.metamodels import uml
from hanrei.metamodels.validate import validate
from hanrei.readers import read_model
from hanrei.views.plantuml_model import write_plantuml

OBJECTS = """class User <<UserType>>
class Printer <<Resource>>
object "u : User" as u
object "printer : Printer" as printer
"""


def activity(*actions, objects=OBJECTS):
    return "\n".join([objects, "== User\nstart", *actions, "stop"])


def bodies(model):
    return [each.body.rpartition("--; ")[2] for each in contents(model, uml.OpaqueAction) if each.rule]


@pytest.mark.parametrize(
    "action",
    [
        ":<<release resource=printer>> give it back;",
        ":<<release>> give it back ..> printer;",
        ":<<release>> printer;",
        ":«release» release printer;",
        ":<<release>> Printer;",
        ":<<release>> give it back;\n:printer : Printer]\ndetach",
    ],
)
def test_each_way_to_name_an_object(tmp_path, action):
    design = activity(action).removesuffix("\nstop" if "detach" in action else "")
    model = expansion_of(write_design(tmp_path, design)).model
    assert bodies(model) == ["printer.release(this);"]
    validate(model)


def test_an_object_node_that_only_names_the_resource_carries_no_token(tmp_path):
    graph = """== User <<activity>>
state printer <<object>>
state take <<get>>
state give <<release>>
[*] --> take
printer --> take
take --> give
give --> printer
give --> [*]"""
    model = expansion_of(write_design(tmp_path, f"{OBJECTS}\n{graph}")).model
    assert len(bodies(model)) == 2 and not contents(model, uml.ObjectNode)
    assert len(contents(model, uml.ActivityEdge)) == 3


def test_a_stereotype_typed_in_a_name(tmp_path):
    model = read_model(write_design(tmp_path, activity(":x;", objects="class User\nclass Printer")))
    model.classifiers[0].name, model.classifiers[1].name = (
        "«UserType» User",
        "<<Resource>> my printer {capacity = 2}",
    )
    contents(model, uml.OpaqueAction)[0].name = "«release» my printer"
    expansion = expand(model, find_domains(model, [], tmp_path))
    assert bodies(expansion.model) == ["`my printer`.release(this);"]
    assert (
        "object 'my printer', line 3: rule resource: include Lendable with capacity = 2" in expansion.log[0]
    )


def test_the_design_is_left_alone_and_made_elements_know_their_origin(tmp_path):
    model = read_model(write_design(tmp_path, activity(":<<get>> printer;")))
    before, line = write_plantuml(model), contents(model, uml.OpaqueAction)[0].line
    (made,) = contents(expand(model, find_domains(model, [], tmp_path)).model, uml.OpaqueAction)
    assert write_plantuml(model) == before
    assert (made.rule, made.origin.name, made.file, made.line) == ("get", "printer", model.file, line)


def test_the_most_particular_tag_value_wins(tmp_path):
    design = """class Pool <<Resource capacity=2>> {
capacity : Integer
}
object "a : Pool" as a
object "b : Pool" as b
object "c : Pool" as c <<Resource capacity=4>>
b : capacity = 3
c : capacity = 3"""
    log = expansion_of(write_design(tmp_path, design)).log
    assert [each.split("capacity = ")[1][0] for each in log] == ["2", "3", "4"]


@pytest.mark.parametrize(
    ("design", "message"),
    [
        (activity(":<<get>> printr;"), "'printr' is not a «Resource»; did you mean 'printer'?"),
        (activity(":<<get resource=u>> it;"), "'u' is not a «Resource»"),
        (activity(":<<relase>> printer;"), "the domain has no «relase»; did you mean 'release'?"),
        (activity(":<<get urgnt=true>> printer;"), "has no tag 'urgnt'; did you mean 'urgent'?"),
        (activity(":<<get urgent=3>> printer;"), "must be true or false, not '3'"),
        (activity(":<<Resource>> printer;"), "«Resource» goes on: Class, Object"),
        (
            activity(":<<get>> printer;").replace(" <<UserType>>", ""),
            "no rule covers «get» here: rule get needs",
        ),
        (
            activity(":x;").replace("<<Resource>>", "<<Resource capacity=0>>"),
            "the capacity must be from 1 to 16",
        ),
        (activity(":x;") + "\n== Printer\n[*] --> On", "the domain gives Printer its behaviour"),
        (activity(":x;", objects=OBJECTS + "Printer : taken : Integer"), "rename that attribute of Printer"),
        (
            activity(":x;", objects=OBJECTS + 'object "v : V" as v <<Resource>>\nobject "w : V" as w'),
            "or none",
        ),
        ("class A <<Device>> {\n<<Link>> peer : B\n}\nclass B", "in 'A' it leads to no object"),
        ("class A <<Task>>\nclass B <<Mutex>>", "the tag 'priority' of «Task» needs a value"),
    ],
)
def test_a_design_that_breaks_the_notation_is_refused_with_its_place(tmp_path, design, message):
    report = refusal_of(expansion_of, write_design(tmp_path, design))
    assert message in report and "design.puml:" in report


def test_a_foreign_stereotype_is_kept(tmp_path):
    model = expansion_of(write_design(tmp_path, activity(":<<audited>> x;"))).model
    assert [each.name for each in contents(model, uml.Stereotype) if not each.rule] == ["audited"]


def test_the_log_says_why_a_rule_did_not_match(tmp_path):
    rules = "rule big: Class «Box» if size > 5 {}\nrule small: Class «Box» if size <= 5 {}"
    write_domain(tmp_path, f"stereotype Box on Class {{ size: Integer = 2 }}\n{rules}")
    assert expansion_of(write_design(tmp_path, "class A <<Box>>")).log == [
        "class 'A', line 2: rule big does not match: it needs size > 5, and size is 2",
        "class 'A', line 2: rule small: accepted",
    ]
