import os
import re
import subprocess
import sys
from pathlib import Path

from support.tools import ROOT

BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)


def test_each_command_prints_what_the_tutorial_shows(tmp_path):
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    commands = 0
    for language, file, text in BLOCK.findall(
        (ROOT / "docs/domains-tutorial.md").read_text(encoding="utf-8")
    ):
        if file:
            (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / file).write_text(text, encoding="utf-8")
        for entry in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:] if language == "console" else ():
            command, *shown = entry.splitlines()
            run = subprocess.run(
                command, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True
            )
            printed = " ".join((run.stdout + run.stderr).split())
            assert run.returncode == 0 or shown, f"{command}\n{printed}"
            for line in shown:
                assert " ".join(line.split()) in printed, command
            commands += 1
    assert commands >= 10
