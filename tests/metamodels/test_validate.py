import pytest

from hanrei.errors import InternalError
from hanrei.metamodels import uml
from hanrei.metamodels.validate import validate


def test_a_missing_required_feature():
    with pytest.raises(InternalError, match="Instance 'x' has no classifier"):
        validate(uml.Model(instances=[uml.Instance(name="x")]))


def test_a_reference_that_leaves_the_model():
    with pytest.raises(InternalError, match="classifier of Instance 'x' is outside"):
        validate(uml.Model(instances=[uml.Instance(name="x", classifier=uml.Class())]))


def test_provenance_and_unsupported_elements_are_exempt():
    model = uml.Model(
        instances=[uml.Instance(origin=uml.Class(), unsupported="its class is in an absent file")]
    )
    assert validate(model) is None
