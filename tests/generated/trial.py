"""Each seed is one design, of a kind that the seeds take in turn. A trial puts it to hanrei in a few ways."""

import traceback
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass, field

import pytest
from generated import adversaries, comparison, tours, variants
from generated.generator import generate
from generated.generator.close_calls import about_branching, about_fairness
from generated.generator.dice import Dice
from generated.generator.drills import drill
from generated.generator.equivalences import equivalence
from generated.generator.large import large
from generated.generator.lines import line
from generated.generator.meshes import mesh
from generated.generator.quizzes import faulty_quiz, quiz
from generated.generator.sums import sums
from generated.oracle.verdicts import HOLDS, findings, logic_of, vacuity
from generated.preservation import Reductions
from generated.rendering import Rendering
from generated.variants import Variant

import hanrei
from hanrei import checkers
from hanrei.engine.strategy import Strategy
from hanrei.errors import InputError
from hanrei.steps.statements import BOUND

KINDS = (
    *("whole", "tour", "mesh", "quiz", "drill", "sums", "tour", "line", "fairness", "tour"),
    *("whole", "tour", "mesh", "equivalence", "drill", "awkward", "tour", "quiz", "branching", "tour"),
    *("mesh", "tour", "mesh", "tour"),
)
SECONDS, SECONDS_IF_UNBOUNDED = 20, 0.5
# The share of a lying checker's answers that the challenge may miss: about twice what it does miss.
LIES_LET_PASS = {
    "deadlock": 0.4,
    "fault": 0.4,
    "invariant": 0.45,
    "formula": 0.65,
    "stuck": 0.65,
    "search": 0.2,
}
# For each design of a kind, on average: about half of what is done. What is too large is passed over.
LEAST_WORK = {
    ("mesh", "spaces compared under partial-order"): 0.7,
    ("mesh", "spaces compared under symmetry"): 0.15,
    ("mesh", "verdicts with no oracle"): 1,
    ("sums", "abstractions compared"): 0.5,
    ("tour", "steps toured"): 30,
}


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
        for (kind, work), least in LEAST_WORK.items():
            if counts[work] < int(least * counts[f"designs: {kind}"]):
                yield f"{counts[work]} {work} are too few for {counts[f'designs: {kind}']} of the kind {kind}"


def installed_checkers():
    names = [name for name in ("spin", "spin", "nusmv") if not checkers.load(name).missing()]
    return names + ["auto"] * bool(names)


def kind_of(seed):
    return KINDS[seed % len(KINDS)]


def trial(seed, folder, external_checkers=()):
    """The files of a variant that fails are left in the folder."""
    kind, (rounds, place) = kind_of(seed), divmod(seed, len(KINDS))
    attempt = _Trial(seed, folder, external_checkers)
    try:
        getattr(attempt, kind)(rounds * KINDS.count(kind) + KINDS[:place].count(kind))
    except Exception:
        attempt.report.failures.append(
            f"seed {seed} ({kind})\n  FAILED in the generator: {traceback.format_exc()}"
        )
    return attempt.report


class _Trial:
    """Has a method for each kind, which takes the design's number among those of its kind."""

    def __init__(self, seed, folder, external_checkers):
        self.seed, self.folder, self.external_checkers = seed, folder, external_checkers
        self.dice, self.report = Dice(f"trial {seed}"), Report(counts=Counter([f"designs: {kind_of(seed)}"]))
        self.counts = self.report.counts

    def whole(self, number):
        space, expected = generate(number)
        for place, variant in enumerate(
            variants.of_whole(self.dice, space, expected, self.external_checkers)
        ):
            with self._variant(space.design, variant) as (differences, rendering):
                result = self._check(variant)
                if variant.team == "liar":
                    differences += comparison.of_lies(result, space.design, expected, self.counts)
                    continue
                differences += self._against_oracle(result, variant, rendering, space, expected)
                if place == 0:
                    rounds = 2 if len(space.behaviors) > 1 else 1
                    differences += Reductions(self.dice, self.model, self.counts).differences(rounds)
                    differences += (
                        [] if space.faults else comparison.of_vacuity(result, vacuity(space, expected))
                    )

    def drill(self, number):
        space, expected = drill(number)
        self._ask(space.design, variants.of_drill(self.dice, space, expected), expected)

    def tour(self, number):
        design = large(self.dice, number)
        variant = variants.of_tour(self.dice, design)
        with self._variant(design, variant) as (differences, _):
            differences += tours.differences(
                self.dice, design, self.model, bool(variant.notations), self.counts
            )

    def fairness(self, number):
        space, expected = about_fairness(number)
        self._ask(space.design, Variant(checks=list(expected)), expected)

    def branching(self, number):
        space, expected = about_branching(number)
        self._ask(space.design, Variant(checks=list(expected), strategy={"challenge_steps": 100}), expected)

    def equivalence(self, number):
        self._ask(
            equivalence(self.dice, number),
            Variant(checks=["p1"], strategy={"challenge_steps": 0}),
            {"p1": HOLDS},
        )

    def quiz(self, number):
        space, expected = quiz(number)
        variant = variants.of_quiz(self.dice, space, expected)
        with self._variant(space.design, variant) as (differences, _):
            if space.design.assumption and logic_of(space).holds(("!", space.design.assumption)):
                with pytest.raises(InputError, match="no run satisfies"):
                    self._check(variant)
                return
            result = self._check(variant)
            differences += comparison.of_verdicts(result, variant, expected, [], self.counts)
            differences += [*result.own_faults, *comparison.of_vacuity(result, vacuity(space, expected))]
            differences += comparison.of_unknown_values(result, space.design)

    def awkward(self, number):
        """Checkers that give up, decline and race, on designs whose runs end at faults and bounds."""
        space, expected = generate(number, is_pile=True) if number % 4 == 0 else faulty_quiz(number)
        for variant in variants.awkward(self.dice, space, expected):
            with self._variant(space.design, variant) as (differences, rendering):
                differences += self._against_oracle(self._check(variant), variant, rendering, space, expected)

    def line(self, number):
        space, expected = line(number)
        for variant in variants.lied_to(self.dice, space, expected):
            with self._variant(space.design, variant) as (differences, _):
                differences += comparison.of_sure_lies(self._check(variant), variant, space, expected)

    def mesh(self, number):
        self._without_oracle(*mesh(self.dice, are_alike=number % 2), rounds=3)

    def sums(self, number):
        self._without_oracle(*sums(self.dice), rounds=2)

    def _without_oracle(self, model, project, rounds):
        """The verdicts of a plain search are expected with the reductions too."""
        with self._files(model, project) as differences:
            reductions = Reductions(self.dice, self.model, self.counts)
            differences += reductions.differences(rounds)
            is_bounded, expected = BOUND not in reductions.whole.faults, {}
            if reductions.is_finite or not is_bounded:
                checks = ["deadlock", "stuck", "value-range"] if is_bounded else ["queue-overflow"]
                is_small = is_bounded and reductions.whole.is_complete
                counts = self.counts if is_small else Counter()  # the others may run out of time
                for variant in variants.reduced(checks):
                    result = self._check(variant, SECONDS if is_small else SECONDS_IF_UNBOUNDED)
                    differences += [
                        *comparison.of_verdicts(result, variant, expected, [], counts),
                        *result.own_faults,
                    ]
                    if not expected:
                        break
                self.counts["verdicts with no oracle"] += len(expected)

    def _ask(self, design, variant, expected):
        with self._variant(design, variant) as (differences, _):
            result = self._check(variant)
            differences += [
                *comparison.of_verdicts(result, variant, expected, [], self.counts),
                *result.own_faults,
            ]

    def _against_oracle(self, result, variant, rendering, space, expected):
        names = list(dict.fromkeys(["deadlock", "stuck", *expected]))
        yield from comparison.of_verdicts(result, variant, expected, names, self.counts)
        yield from (*result.own_faults, *comparison.of_counters(result, variant, space))
        if not space.faults:
            yield from comparison.of_findings(result, variant, rendering, findings(space))

    def _check(self, variant, seconds=SECONDS):
        options = {"checker": variant.checker, "properties": variant.checks, "max_deadlocks": 1}
        self.call = f"hanrei.check({str(self.model)!r}, strategy=Strategy(**{variant.strategy}), **{options})"
        with adversaries.surroundings(self.dice, variant):
            seconds = SECONDS_IF_UNBOUNDED if variant.abstract else seconds
            return hanrei.check(self.model, timeout=seconds, strategy=Strategy(**variant.strategy), **options)

    @contextmanager
    def _variant(self, design, variant):
        rendering = Rendering(self.dice, design, variant)
        with self._files(
            rendering.model, rendering.project, f"{sorted(design.features)}; {variant}"
        ) as differences:
            yield differences, rendering

    @contextmanager
    def _files(self, model, project, note=""):
        """Reports the differences that are added to its list, and any exception."""
        self.model, self.call = self.folder / f"seed-{self.seed}-{len(self.report.failures)}.puml", ""
        paths, differences = (self.model, self.model.with_suffix(".hanrei.toml")), []
        for path, text in zip(paths, (model, project), strict=True):
            path.write_text(text)
        try:
            yield differences
        except (Exception, pytest.fail.Exception):
            differences.append(traceback.format_exc(limit=-3))
        if differences:
            failed = "".join(f"  FAILED {difference}\n" for difference in differences[:3])
            title = f"seed {self.seed} ({kind_of(self.seed)})"
            self.report.failures.append(
                f"{title}\n{failed}  {note}\n  again: {self.call}\n\n{model}\n{project}"
            )
        for path in () if differences else paths:
            path.unlink()
