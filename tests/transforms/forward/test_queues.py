from pathlib import Path

import hanrei

DESIGN = Path(hanrei.__file__).parent / "mappings/domains/shared-resources/examples/lock-order-mended.puml"


def test_a_declared_queue_does_not_bound_the_objects_that_a_domain_adds(tmp_path):
    config = tmp_path / "m.toml"
    config.write_text("[semantics]\nqueue = 1")
    result = hanrei.check(DESIGN, config=config, checker="builtin", properties=["queue-overflow", "deadlock"])
    assert [each.verdict for each in result.properties] == ["holds", "holds"]
