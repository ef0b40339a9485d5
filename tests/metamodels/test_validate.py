import pytest
from support.xmi_files import every, guessed, read_text, xmi

from hanrei.errors import InternalError
from hanrei.mappings import expand, retell
from hanrei.metamodels import interaction, uml
from hanrei.metamodels.validate import validate
from hanrei.readers import plantuml, read_model


def test_a_missing_required_feature():
    with pytest.raises(InternalError, match="Instance 'x' has no classifier"):
        validate(uml.Model(instances=[uml.Instance(name="x")]))


def test_a_reference_that_leaves_the_model():
    with pytest.raises(InternalError, match="Instance 'x' refers outside the model by its classifier"):
        validate(uml.Model(instances=[uml.Instance(name="x", classifier=uml.Class())]))


def test_provenance_and_unsupported_elements_are_exempt():
    model = uml.Model(
        instances=[uml.Instance(origin=uml.Class(), unsupported="its class is in an absent file")]
    )
    assert validate(model) is None


def test_what_a_reader_makes_is_validated(tmp_path, monkeypatch):
    monkeypatch.setattr(plantuml, "read_plantuml", lambda path: uml.Model(instances=[uml.Instance()]))
    with pytest.raises(InternalError, match="has no classifier"):
        read_model(tmp_path / "model.puml")


@pytest.mark.parametrize(
    ("features", "cause"),
    [
        ({"sort": "answer"}, "the unknown sort 'answer'"),
        ({"receiver": None}, "no receiver"),
        ({"sender": interaction.Lifeline()}, "outside"),
    ],
)
def test_an_interaction_is_validated_on_the_way_back(features, cause):
    lifeline = interaction.Lifeline()
    message = interaction.Message(**{"sender": lifeline, "receiver": lifeline, **features})
    with pytest.raises(InternalError, match=cause):
        retell(interaction.Interaction(lifelines=[lifeline], messages=[message]), expand(uml.Model(), []))


def test_odd_xmi_is_read_as_a_valid_model(tmp_path):
    body = """
    <packagedElement:Class #c name="C"><ownedAttribute #p name="p"/>
      <ownedOperation name="f">
        <ownedParameter name="a" direction="OUT"/><ownedParameter name="b" direction="up"/>
      </ownedOperation>
      <ownedConnector><end role="p"/><end><role xmi:idref=""/></end></ownedConnector>
    </packagedElement>
    <packagedElement:InstanceSpecification #o classifier="c">
      <slot #empty definingFeature="p"/>
    </packagedElement>
    <packagedElement:Dependency client="o" supplier="empty"/>
    <packagedElement:Interaction name="I">
      <fragment:CombinedFragment interactionOperator="often"/>
    </packagedElement>
    """
    model = read_text(tmp_path, xmi(body))
    assert [parameter.direction for parameter in every(model, uml.Parameter)] == ["out", "inout"]
    assert guessed(model) == ["ill-formed"]
    assert "attached to nothing" in every(model, uml.Connector)[0].unsupported
    assert "'often'" in model.interactions[0].unsupported
