"""Puts a seed's design to hanrei in a few variants, and compares the answers with the oracle's."""

import traceback
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field
from unittest.mock import patch

from generated import adversaries, preservation
from generated.generator import generate
from generated.generator.claims import COUNTER_CLAIM
from generated.generator.dice import Dice
from generated.generator.drills import drill
from generated.generator.meshes import mesh
from generated.oracle.graphs import components
from generated.oracle.verdicts import FINDINGS, HOLDS, UNKNOWN, VIOLATED, findings, vacuity
from generated.variants import Rendering, drilled, variants

import hanrei
from hanrei import checkers
from hanrei.engine.strategy import Strategy

FAULTS = ("queue-overflow", "value-range", "assertions")
BUILT_IN = ("deadlock", "stuck", *FAULTS)
SECONDS = 20
MESHES = 2  # for each seed
# The share of a lying checker's answers that the challenge may miss: about twice what it does miss.
LIES_LET_PASS = {
    "deadlock": 0.4,
    "fault": 0.4,
    "invariant": 0.45,
    "formula": 0.65,
    "stuck": 0.65,
    "search": 0.2,
}
FIRST_GUESS = "hanrei.transforms.forward.data.mailboxes.FIRST_GUESS"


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
        for kind, share in LIES_LET_PASS.items():
            if (missed := counts[f"lie about {kind} stood"]) > share * counts[f"lies about {kind}"] + 2:
                yield f"{missed} of {counts[f'lies about {kind}']} lies about a {kind} were not overruled"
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
            with _surroundings(dice, variant):
                result = hanrei.check(model, timeout=SECONDS, strategy=strategy, **options)
            if variant.team == "liar":
                differences = list(_compare_lies(result, design, expected, report.counts))
            else:
                differences = list(_compare_verdicts(result, variant, expected, names, report.counts))
                differences += [*result.own_faults, *_compare_counters(result, variant, space)]
            if number == 0:
                differences += preservation.differences(dice, model, report.counts)
            if not space.faults and variant.team in (None, "relay"):
                differences += _compare_findings(result, variant, rendering, findings(space))
            if not space.faults and number == 0:
                differences += _compare_vacuity(result, vacuity(space, expected))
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
    for number in range(MESHES):
        report.failures += _try_mesh(seed, Dice(f"mesh {number} of {seed}"), folder, report.counts)
    report.failures += try_drill(seed, folder, report.counts)
    return report


def try_drill(seed, folder, counts):
    space, expected = drill(seed)
    dice = Dice(f"variant of drill {seed}")
    variant = drilled(dice, space, expected)
    rendering = Rendering(dice, space.design, variant)
    model, project = folder / f"drill-{seed}.puml", folder / f"drill-{seed}.hanrei.toml"
    model.write_text(rendering.model)
    project.write_text(rendering.project)
    options = {"checker": variant.checker, "properties": variant.checks, "max_deadlocks": 1}
    try:
        result = hanrei.check(model, timeout=SECONDS, strategy=Strategy(**variant.strategy), **options)
        differences = [*_compare_verdicts(result, variant, expected, [], counts), *result.own_faults]
    except Exception:
        differences = [traceback.format_exc(limit=-3)]
    if differences:
        return [f"seed {seed} (a drill)\n  FAILED {differences[0]}\n\n{rendering.model}\n{rendering.project}"]
    model.unlink()
    project.unlink()
    return []


def _try_mesh(seed, dice, folder, counts):
    model, project = folder / f"mesh-{seed}.puml", folder / f"mesh-{seed}.hanrei.toml"
    model.write_text(text := mesh(dice))
    rule = dice.choice(("wait", "wait", "completion"))
    project.write_text(settings := f'[environment]\nevents = []\n[semantics]\ntriggerless = "{rule}"\n')
    differences = list(preservation.differences(dice, model, counts))
    model.unlink()
    project.unlink()
    return [
        f"seed {seed} (a mesh)\n  FAILED {difference}\n\n{text}\n{settings}" for difference in differences[:1]
    ]


def _surroundings(dice, variant):
    stack = ExitStack()
    if variant.team:
        stack.enter_context(adversaries.installed(adversaries.team(variant.team, dice)))
    if variant.has_little_room:
        stack.enter_context(patch(FIRST_GUESS, 1))
    return stack


def _compare_lies(result, design, expected, counts):
    """A walk may miss a violation, but never invents one, and leaves no proof standing past a fault."""
    found = {answer.name: answer.verdict for answer in result.properties}
    for name, verdict in found.items():
        if expected.get(name) == VIOLATED:
            is_invariant = design.properties.get(name, "?")[0] in ("never", "always")
            kind = "invariant" if is_invariant else "formula" if name in design.properties else name
            kind = "fault" if kind in FAULTS else kind
            counts[f"lies about {kind}"] += 1
            counts[f"lie about {kind} stood"] += verdict != VIOLATED
        elif verdict == VIOLATED and name in expected:
            yield f"{name}: violated by a walk, but expected {expected[name]}"
    if VIOLATED in found.values():
        counts["lies about search"] += 1
        counts["lie about search stood"] += not result.own_faults  # hanrei must own up
    if found.get("value-range") == VIOLATED and found.get("deadlock") == HOLDS:
        yield "deadlock: holds, though a walk has reached a fault"


def _compare_counters(result, variant, space):
    """A proof about a counter that grows for ever must assume that it never overflows."""
    design, kinds = space.design, {assumption.kind for assumption in result.inspection.assumptions}
    proved = [design.properties.get(answer.name) for answer in result.properties if answer.verdict == HOLDS]
    if COUNTER_CLAIM in proved and "counter" not in kinds and not variant.abstract:
        transitions = space.types["w1"].transitions
        counting = {t for t in transitions if any(getattr(s, "target", "") == "hub.n" for s in t.effect)}
        for component in components(dict(enumerate(space.edges))):
            edges = (edge for state in component for edge in space.edges[state] if edge.target in component)
            if any(edge.events & counting for edge in edges):
                yield "the counter grows for ever, but no assumption is listed"
                return


def _compare_vacuity(result, expected):
    found = {finding.property for finding in result.findings}
    for name, is_vacuous in expected.items():
        if is_vacuous != (name in found):
            yield f"{name}: {'missed' if is_vacuous else 'added'} vacuous-property"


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
        may_give_up = variant.checker == "nusmv" or variant.team == "awkward"
        if variant.team == "relay" and verdict == UNKNOWN and adversaries.REFUSAL in found[name].reason:
            yield f"{name}: unknown, though the last checker declines nothing: {found[name].reason}"
        if expected.get(name, UNKNOWN) != UNKNOWN and not may_give_up:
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
        "livelock": lambda finding: "one",
    }
    for kind in subjects.keys() & (variant.checks or subjects):
        found = {subjects[kind](finding) for finding in result.findings if finding.kind == kind}
        found -= {f"line {line}" for line, transition in rendering.transitions.items() if not transition}
        if kind in result.undecided_findings:
            yield f"{kind}: undecided, since {result.undecided_findings[kind]}"
        elif found != expected[kind]:
            yield f"{kind}: missed {sorted(expected[kind] - found)}, added {sorted(found - expected[kind])}"
