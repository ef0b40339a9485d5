"""Make, list and test domains, and write their UML profiles."""

import argparse
import sys
from pathlib import Path

DOMAIN_HELP = "a domain's name or folder (default: the current folder)"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    new = actions.add_parser("new", help="make a working domain, with examples that pass")
    new.add_argument("folder", type=Path, help="its last part is the domain's name")
    start = new.add_mutually_exclusive_group()
    start.add_argument(
        "--from-profile", type=Path, metavar="FILE", help="take the notation from a UML profile"
    )
    start.add_argument("--ecore", action="store_true", help="keep the notation in a file for an Ecore editor")
    new.set_defaults(action=_new)
    actions.add_parser("list", help="list the domains that can be used here").set_defaults(action=_list)
    test = actions.add_parser("test", help="lint a domain and run its examples")
    test.add_argument("domain", nargs="?", default=".", help=DOMAIN_HELP)
    test.add_argument("--checker", default="auto", help="a checker's name, 'auto' or 'all' (default: auto)")
    test.add_argument(
        "--update", action="store_true", help="write the diagrams that come out as the expected ones"
    )
    test.set_defaults(action=_test)
    profile = actions.add_parser("profile", help="write the UML profile that designers import")
    profile.add_argument("domain", nargs="?", default=".", help=DOMAIN_HELP)
    profile.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: standard output")
    profile.set_defaults(action=_profile)


def run(arguments: argparse.Namespace) -> int:
    status: int = arguments.action(arguments)
    return status


def _new(arguments: argparse.Namespace) -> int:
    import shlex

    from hanrei.mappings.authoring.scaffold import new_domain
    from hanrei.runtime.provenance import as_argument

    for path in new_domain(arguments.folder, arguments.from_profile, arguments.ecore):
        _say(f"wrote {path}")
    _say(f"Next: hanrei domain test {shlex.quote(as_argument(arguments.folder))}")
    return 0


def _list(arguments: argparse.Namespace) -> int:
    from hanrei.errors import InputError
    from hanrei.mappings.catalog import DomainCatalog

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
    from hanrei.mappings.catalog import DomainCatalog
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
    from hanrei.errors import InputError, Problem, unwritable
    from hanrei.mappings.authoring.profiles import write_profile
    from hanrei.mappings.catalog import DomainCatalog
    from hanrei.views.saving import save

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
    from hanrei.views.printable import printable

    print(printable(line), flush=True)
