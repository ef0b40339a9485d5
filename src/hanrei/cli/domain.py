"""`hanrei domain`."""

import argparse
import shlex
import sys
from pathlib import Path

from hanrei.errors import InputError, Problem, unwritable
from hanrei.mappings.authoring.profiles import write_profile
from hanrei.mappings.catalog import DomainCatalog
from hanrei.runtime.provenance import as_argument
from hanrei.views.printable import printable
from hanrei.views.saving import save


def run(arguments: argparse.Namespace) -> int:
    actions = {"new": _new, "list": _list, "test": _test, "profile": _profile}
    return actions[arguments.action](arguments)


def _new(arguments: argparse.Namespace) -> int:
    from hanrei.mappings.authoring.scaffold import new_domain

    for path in new_domain(arguments.folder, arguments.from_profile, arguments.ecore):
        _say(f"wrote {path}")
    _say(f"Next: hanrei domain test {shlex.quote(as_argument(arguments.folder))}")
    return 0


def _list(arguments: argparse.Namespace) -> int:
    catalog, rows = DomainCatalog(Path()), []
    for name, (folder, source) in catalog.by_name().items():
        try:
            domain = catalog.load(folder)
            version, about = domain.version, domain.description
        except InputError as error:
            version, about = "?", f"has mistakes: {error.problems[0]}"
        rows.append((name, version, f"folder {folder}" if source == "folder" else source, about))
    widths = [max(len(row[column]) for row in rows) for column in range(3)]
    for *cells, about in rows:
        _say("  ".join([*map(str.ljust, cells, widths), about]))
    return 0


def _test(arguments: argparse.Namespace) -> int:
    from hanrei.tools.domain_tests import Examples

    domain = DomainCatalog(Path()).find(arguments.domain)
    examples, failures = Examples(domain, arguments.checker, arguments.update), []
    for outcome in examples.run():
        _say(f"{'FAILED' if outcome.failure else 'ok':<8}{outcome.example}: {outcome.subject}")
        for line in outcome.failure.splitlines():
            _say(f"{'':<10}{line}")
        failures.append(bool(outcome.failure))
    for rule in examples.unused_rules():
        _say(f"unused  {rule}")
    _say(f"{domain.name} {domain.version}: {failures.count(False)} passed, {sum(failures)} failed")
    return 1 if any(failures) else 0


def _profile(arguments: argparse.Namespace) -> int:
    text, output = write_profile(DomainCatalog(Path()).find(arguments.domain)), arguments.output
    if output is None:
        sys.stdout.buffer.write(text.encode())  # as its first line declares, whatever the locale
        return 0
    try:
        if output.exists() and b'xmi:id="_import-types"' not in output.read_bytes():
            raise InputError(Problem("exists, and is not a profile that hanrei wrote", str(output)))
    except OSError as error:
        raise unwritable(output, error) from error
    save(output, text.encode())
    return 0


def _say(line: str) -> None:
    print(printable(line), flush=True)
