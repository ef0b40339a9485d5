import pytest

from hanrei.runtime import resources

resource = pytest.importorskip("resource")
MEGABYTE = 2**20


@pytest.mark.parametrize(
    ("container", "address_space", "half"),
    [
        (f"{200 * MEGABYTE}\n", -1, 100),
        ("max\n", 120 * MEGABYTE, 60),
        (f"{80 * MEGABYTE}\n", 120 * MEGABYTE, 40),
    ],
)
def test_the_default_memory_is_half_of_the_tightest_limit(
    container, address_space, half, tmp_path, monkeypatch
):
    (file := tmp_path / "memory.max").write_text(container)
    monkeypatch.setattr(resources, "CONTAINER_LIMIT", file)
    monkeypatch.setattr(resource, "getrlimit", lambda kind: (address_space, -1))
    assert resources.half_of_memory() == half
