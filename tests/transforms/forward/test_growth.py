"""The translation grows with a machine's size, not with its regions' product or its depth squared."""

import families
import pytest

import hanrei


@pytest.mark.parametrize(
    ("family", "size"), [(families.regions, 12), (families.nested, 20), (families.chain, 200)]
)
def test_twice_the_machine_gives_about_twice_the_text(tmp_path, family, size):
    def length(count):
        (model := tmp_path / "design.puml").write_text(family(count))
        return len(hanrei.translate(model, "promela"))

    assert length(2 * size) < 2.5 * length(size)
