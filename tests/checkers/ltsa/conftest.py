import shlex

import pytest


@pytest.fixture
def java(tmp_path, monkeypatch):
    """Puts a stand-in for Java on the PATH, which prints a text and then runs a shell command."""
    folder = tmp_path / "tools"
    folder.mkdir()

    def install(text, then="exit 0"):
        (folder / "output").write_text(text)
        for name in ("java", "javac"):
            (folder / name).write_text(f"#!/bin/sh\ncat {shlex.quote(str(folder / 'output'))}\n{then}\n")
            (folder / name).chmod(0o755)
        for name in ("ltsa.jar", "ltl2buchi.jar"):
            (folder / name).touch()
        monkeypatch.setenv("PATH", str(folder), prepend=":")
        monkeypatch.setenv("HANREI_LTSA", str(folder / "ltsa.jar"))
        return folder

    return install
