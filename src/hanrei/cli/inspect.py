"""`hanrei inspect`."""

import argparse
import sys

import hanrei
from hanrei.views import json_output
from hanrei.views.terminal import Terminal


def run(arguments: argparse.Namespace) -> int:
    inspection = hanrei.inspect(arguments.model, config=arguments.config, only=arguments.only)
    if arguments.json:
        sys.stdout.write(json_output.text(json_output.of_inspection(inspection)))
    else:
        Terminal(sys.stdout).inspection(inspection)
    return 0
