"""What rules make is validated, and a flaw in it is blamed on the rule."""

from support.domains import expansion_of, refusal_of, result_of, verdict_of, write_design, write_domain

from hanrei.views import sequence_diagram

DESIGN = """class Lamp <<Part>> {
  tick()
}
== Lamp
[*] --> Off
Off --> On : tick / n = n + 1
On --> Off : tick"""


def test_an_invalid_model_is_the_error_of_the_rule_that_made_it(tmp_path):
    rules = """stereotype Part on Class
rule part: Object «Part» {
  declare "count" = 0
  set count = first(variables)
}"""  # The design does not declare `n`, so there is no element for the slot to refer to.
    folder = write_domain(tmp_path, rules)
    message = refusal_of(expansion_of, write_design(tmp_path, DESIGN), "toy")
    assert message.startswith(f"{folder / 'domain.rules'}:3: rule part makes an invalid model")


def test_a_trigger_may_name_an_operation_that_gave_way_to_a_common_one(tmp_path):
    rules = "stereotype Part on Class\nrule part: Object «Part» { include Base }\nhide Base"
    write_domain(tmp_path, rules, "class Base {\n  tick()\n}")
    assert verdict_of(tmp_path, DESIGN, "never Lamp.state = On", 'domain = "toy"') == "violated"


def test_a_common_machine_may_have_a_submachine_of_no_class(tmp_path):
    rules = "stereotype Part on Class\nrule part: Object «Part» { include Base }\nhide Base"
    common = "class Base\n== Base\n[*] --> Run\nRun : include / Inner\n== Inner <<standalone>>\n[*] --> Deep"
    write_domain(tmp_path, rules, common)
    assert (
        verdict_of(tmp_path, "class Lamp <<Part>>", "never Lamp.state = Run", 'domain = "toy"') == "violated"
    )


def test_the_wait_of_a_merged_lifeline_goes_to_its_host(tmp_path):
    rules = """stereotype Part on Class
stereotype Host on Class
rule part: Object «Part» {}
rule host: Object «Host» {}
show lifeline «Part» { merge into first(all «Host») }"""
    write_domain(tmp_path, rules)
    design = """class A <<Part>>
class B <<Host>>
== A
[*] --> Start
Start --> Waiting : / send hello to B
Waiting --> Start : go
== B
[*] --> Start
Start --> Waiting : hello
Waiting --> Start : hello / send go to A"""
    path = write_design(tmp_path, design, 'domain = "toy"')
    run = result_of(path, "deadlock").counterexamples[0].interaction
    assert [wait.lifeline.name for wait in run.waits] == ["B", "B"]
    assert "waits" in sequence_diagram.source(run)
