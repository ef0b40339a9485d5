"""Runs a domain's examples against their expected verdicts and diagrams."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from hanrei.checks.request import Request
from hanrei.checks.verify import verify
from hanrei.design import Design
from hanrei.engine.limits import SECONDS_FOR_NAMED_CHECKS, Limits
from hanrei.errors import InputError, Problem, suggestion, unwritable
from hanrei.languages.rule_syntax import BackwardRule, ForwardRule
from hanrei.mappings.authoring.diagram_text import diagram_lines, missing_line
from hanrei.mappings.catalog import text_of
from hanrei.mappings.domain import Domain
from hanrei.readers import TEXT_SUFFIXES
from hanrei.readers.toml import parse_toml
from hanrei.results import PropertyResult

VERDICTS = ("holds", "violated", "unknown")
REFUSAL = "error"
NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f/\\:*?"<>|]')


@dataclass(frozen=True)
class ExampleOutcome:
    example: str
    subject: str  # the property and the checker
    failure: str = ""


def _write_anew(path: Path, text: str) -> None:
    """Someone else's domain may hold links, and nothing is written through one."""
    if path.parent.is_symlink():
        cause = "is a link to another folder, so nothing is written there"
        raise InputError(Problem(cause, str(path.parent)))
    try:
        path.unlink(missing_ok=True)
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise unwritable(path, error) from None


class Examples:
    def __init__(self, domain: Domain, checker: str = "auto", update: bool = False) -> None:
        self.domain, self.checker, self.update = domain, checker, update
        self.folder = domain.folder / "examples"
        self.used: set[str] = set()

    def run(self) -> Iterator[ExampleOutcome]:
        suffixes = (*(suffix for suffix in TEXT_SUFFIXES if suffix != ".txt"), ".uml", ".xmi")
        paths = [each for each in sorted(self.folder.glob("*")) if each.suffix in suffixes and each.is_file()]
        models = {each.stem: each for each in paths if not each.stem.endswith(".profile")}
        expected = self._expected(models)
        for name, model in models.items():
            if expected.get(name):
                yield from self._example(model, expected[name])
            else:
                yield ExampleOutcome(name, "", f"expected.toml expects nothing of it; add a table [{name}]")

    def unused_rules(self) -> list[str]:
        """A `hide` only confirms the default, so it need not be used."""
        shown = (rule for rule in self.domain.backward if rule.shows)
        rules: list[ForwardRule | BackwardRule] = [*self.domain.forward, *shown]
        unused = (rule for rule in rules if rule.name not in self.used)
        return [f"{rule.name} ({rule.place.file}:{rule.place.line})" for rule in unused]

    def _expected(self, models: dict[str, Path]) -> dict[str, dict[str, str]]:
        path = self.folder / "expected.toml"
        tables = parse_toml(text_of(path), str(path))
        for name, table in tables.items():
            if name not in models or not isinstance(table, dict):
                cause = f"there is no example [{name}]{suggestion(name, models)}"
                raise InputError(Problem(cause, str(path)))
            for key, verdict in table.items():
                if verdict not in VERDICTS and not (key == REFUSAL and isinstance(verdict, str)):
                    cause = f"[{name}] {key}: '{verdict}' is no verdict{suggestion(str(verdict), VERDICTS)}"
                    raise InputError(Problem(cause, str(path)))
        if not models:
            raise InputError(Problem("there are no examples to run", str(self.folder)))
        return tables

    def _example(self, model: Path, expected: dict[str, str]) -> Iterator[ExampleOutcome]:
        try:
            names = [each for each in expected if each != REFUSAL]
            limits = Limits(SECONDS_FOR_NAMED_CHECKS, None)
            result = verify(design := Design(model), Request(self.checker, names), limits)
            self.used |= design.expansion.rules
        except InputError as error:
            is_expected = REFUSAL in expected and expected[REFUSAL] in str(error)
            yield ExampleOutcome(model.stem, "is refused", "" if is_expected else str(error))
            return
        if REFUSAL in expected:
            yield ExampleOutcome(model.stem, "is refused", "it was accepted")
            return
        for got in result.properties:
            wanted, why = expected[got.name], f" ({got.reason})" if got.reason else ""
            failure = self._diagram(model, got) if got.verdict == wanted else f"got {got.verdict}{why}"
            yield ExampleOutcome(model.stem, f"{got.name} {wanted} on {got.checker}", failure)

    def _diagram(self, model: Path, result: PropertyResult) -> str:
        """Checkers may find different runs, so one counterexample with the expected lines is enough."""
        runs = [each.interaction for each in (*result.counterexamples, result.witness) if each]
        self.used.update(rule for run in runs for rule in run.rules)
        path = model.with_name(f"{model.stem}.{NOT_IN_FILE_NAMES.sub('_', result.name)}.txt")
        diagrams = [diagram_lines(run) for run in runs]
        if self.update and result.counterexamples:
            _write_anew(path, "\n".join(diagrams[0]) + "\n")
        if not path.is_file():
            return ""
        lines = [" ".join(line.split()) for line in text_of(path).splitlines()]
        expected = [line for line in lines if line and not line.startswith("#")]
        missing = [missing_line(expected, diagram) for diagram in diagrams]
        if None in missing:
            return ""
        if not diagrams:
            return f"there is no diagram to compare with {path.name}"
        return "\n".join([f"the diagram lacks '{missing[0]}' of {path.name}. It is:", *diagrams[0]])
