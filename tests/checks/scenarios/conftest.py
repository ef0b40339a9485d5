import pytest

import hanrei


@pytest.fixture
def check(tmp_path):
    """Checks a text model with the builtin checker, and gives the results by name."""

    def run(*diagrams, project="", **options):
        model = tmp_path / "model.puml"
        model.write_text("\n".join(f"@startuml {each}\n@enduml" for each in diagrams), encoding="utf-8")
        model.with_suffix(".hanrei.toml").write_text(project, encoding="utf-8")
        result = hanrei.check(model, **{"checker": "builtin", **options})
        result.named = {each.name: each for each in (*result.properties, *result.scenarios)}
        return result

    return run
