"""Puts a seed's design to hanrei in a few variants, and compares the answers with the oracle's."""

import traceback
from collections import Counter
from dataclasses import dataclass, field

from generated import preservation
from generated.generator import generate
from generated.generator.dice import Dice
from generated.oracle.verdicts import FINDINGS, HOLDS, UNKNOWN, findings
from generated.variants import Rendering, variants

import hanrei
from hanrei import checkers
from hanrei.engine.strategy import Strategy

FAULTS = ("queue-overflow", "value-range", "assertions")
BUILT_IN = ("deadlock", "stuck", *FAULTS)
SECONDS = 20


@dataclass
class Report:
    failures: list[str] = field(default_factory=list)
    counts: Counter = field(default_factory=Counter)

    def add(self, other):
        self.failures += other.failures
        self.counts += other.counts

    def weaknesses(self):
        """What makes a run of seeds prove less than it seems to."""
        counts = self.counts
        if counts["unknown"] > 0.01 * counts["verdicts"] + 1:
            yield f"{counts['unknown']} of {counts['verdicts']} verdicts are unknown for no documented reason"
        if counts["abstract unknown"] > 0.6 * counts["abstract verdicts"] + 3:
            yield f"{counts['abstract unknown']} of {counts['abstract verdicts']} abstracted are unknown"
        for reduction in ("partial-order", "symmetry"):
            if counts[reduction] < counts["designs"] // 25:
                yield f"{reduction} was applied in only {counts[reduction]} of {counts['designs']} designs"


def installed_checkers():
    names = [name for name in ("spin", "spin", "nusmv") if not checkers.load(name).missing()]
    return names + ["auto"] * bool(names)


def trial(seed, folder, external_checkers=()):
    """The files of a variant that fails are left in the folder."""
    space, expected = generate(seed)
    design, dice, report = space.design, Dice(f"variants of {seed}"), Report(counts=Counter(designs=1))
    names = list(dict.fromkeys(["deadlock", "stuck", *expected]))
    for number, variant in enumerate(variants(dice, space, expected, external_checkers)):
        rendering = Rendering(Dice(f"rendering {number} of {seed}"), design, variant)
        model = folder / f"seed-{seed}-{number}.puml"
        project = model.with_suffix(".hanrei.toml")
        model.write_text(rendering.model)
        project.write_text(rendering.project)
        options = {"checker": variant.checker, "properties": variant.checks, "max_deadlocks": 1}
        strategy = Strategy(**variant.strategy)
        try:
            result = hanrei.check(model, timeout=SECONDS, strategy=strategy, **options)
            differences = list(_compare_verdicts(result, variant, expected, names, report.counts))
            differences += result.own_faults
            if number == 0:
                differences += preservation.differences(dice, model, report.counts)
            if not space.faults:
                differences += _compare_findings(result, variant, rendering, findings(space))
        except Exception:
            differences = [traceback.format_exc(limit=-3)]
        if differences:
            report.failures.append(
                f"seed {seed} ({', '.join(sorted(design.features))}; {len(space.worlds)} states)\n"
                + "".join(f"  FAILED {difference}\n" for difference in differences)
                + f"  variant: {variant}\n"
                + f"  again: hanrei.check({str(model)!r}, strategy={strategy}, **{options})\n\n"
                + f"{rendering.model}\n{rendering.project}"
            )
        else:
            model.unlink()
            project.unlink()
    return report


def _compare_verdicts(result, variant, expected, names, counts):
    """Where the oracle has no verdict, the first that hanrei gives is expected of the other variants."""
    found = {answer.name: answer for answer in result.properties}
    counts.update({reduction for answer in result.properties for reduction in answer.reductions})
    prefix = "abstract " if variant.abstract or variant.abstract_classes else ""
    for name in [name for name in variant.checks or names if name not in FINDINGS]:
        verdict = found[name].verdict
        if verdict != UNKNOWN:
            expected.setdefault(name, verdict)
            counts[f"{name if name in BUILT_IN else 'property'} {verdict}"] += 1
            # That no statement can overflow or fail is plain without searching past another fault.
            is_evident = name in FAULTS and (expected[name], verdict) == (UNKNOWN, HOLDS)
            if verdict != expected[name] and not is_evident:
                yield f"{name}: {verdict}, but expected {expected[name]}"
        if expected.get(name, UNKNOWN) != UNKNOWN and variant.checker != "nusmv":
            counts[f"{prefix}verdicts"] += 1
            counts[f"{prefix}unknown"] += verdict == UNKNOWN
            if verdict == UNKNOWN and not prefix:
                counts[f"unknown, since {found[name].reason}"] += 1


def _compare_findings(result, variant, rendering, expected):
    original, lines = rendering.original, {t: line for line, t in rendering.transitions.items()}
    expected["dead-transition"] = {f"line {lines[transition]}" for transition in expected["dead-transition"]}
    subjects = {
        "unreachable-state": lambda finding: original(finding.state),
        "dead-transition": lambda finding: f"line {finding.line}",
        "lost-event": lambda finding: (original(finding.object), original(finding.event)),
    }
    for kind in subjects.keys() & (variant.checks or subjects):
        found = {subjects[kind](finding) for finding in result.findings if finding.kind == kind}
        if kind in result.undecided_findings:
            yield f"{kind}: undecided, since {result.undecided_findings[kind]}"
        elif found != expected[kind]:
            yield f"{kind}: missed {sorted(expected[kind] - found)}, added {sorted(found - expected[kind])}"
