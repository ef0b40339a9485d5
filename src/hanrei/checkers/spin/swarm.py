"""A swarm of bit-state searches, each with its own hash function, order of steps, size and depth."""

import threading
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import count

from hanrei.checkers import process
from hanrei.checkers.interface import Job
from hanrei.checkers.process import Child
from hanrei.checkers.race import Race
from hanrei.checkers.spin.output import Event, Output, Snapshot
from hanrei.checkers.spin.pan import Incomplete, Mode, Pan
from hanrei.checkers.spin.program import PromelaProgram
from hanrei.checkers.spin.tools import Tools
from hanrei.runtime import resources

SEEDS = 256  # pan keeps the seed in a byte
SEED_STRIDE = 37  # between two machines that hunt together
DEPTHS = (30_000, 100_000, 3_000, 300_000, 500)  # five, so that each meets each of swarm.c's six periods
FEWEST_BITS, MOST_BITS, RUNS_OF_A_SIZE = 15, 30, 6  # many small runs find more than one large one
SPARSE = 100  # bits a state, at which a run has hardly missed any
ENOUGH_SPARSE_RUNS = 3


def pan_for(program: PromelaProgram, mode: Mode, tools: Tools, job: Job) -> Pan:
    """The exhaustive search, or for a hunt a swarm."""
    if not job.hunts:
        return Pan(program, mode, tools, job)
    return Swarm(program, Mode.CYCLE_HUNT if mode is Mode.LIVENESS else Mode.HUNT, tools, job)


class Swarm(Pan):
    """It finds real runs, but may miss any, so its search always ends in Incomplete."""

    def search(self, claim: int = 0) -> Generator[Event, None, None]:
        cores = min(resources.cores(), max(1, self._job.megabytes // 64))
        # A hunt would take all the time there is, and each later claim needs its share.
        share = self._job.share(1 / (len(self.program.claims.claims) - claim + 1))
        job = replace(share, megabytes=share.megabytes // cores, cancelled=threading.Event())
        self._runs, self._sizes, self._sparse = count(), dict[int, int](), set[int]()
        with closing(Race[int, Event]()) as race:
            for core in range(cores):
                race.enter(core, self._hunts(claim, job), job.cancelled.set)
            while self._goes_on(job):
                yield from (event for _, event in race.answers(process.GLANCE) if event)
                self._snapshot = Snapshot(0, sum(self._sizes.copy().values()), 0.0)
                self._attend(0.0)
            yield from (event for _, event in race.answers(0) if event)
        states = max(self._sizes.copy().values(), default=0)
        raise Incomplete(
            f"a hunt proves nothing, and its {len(self._sizes)} searches of up to {states:,} states "
            "did not find this; run without --hunt for a proof"
        )

    def _goes_on(self, job: Job) -> bool:
        return min(job.seconds_left, self._job.seconds_left) > 0 and len(self._sparse) < ENOUGH_SPARSE_RUNS

    def _hunts(self, claim: int, job: Job) -> Iterator[Event]:
        """One core's runs of pan. They take their numbers from a counter that all cores share."""
        while self._goes_on(job):
            run, output = next(self._runs), Output()
            bits = min(FEWEST_BITS + run // RUNS_OF_A_SIZE, MOST_BITS, job.megabytes.bit_length() + 20)
            seed = (run + job.seed * SEED_STRIDE) % SEEDS
            command = self._command(claim, bits, DEPTHS[run % len(DEPTHS)], f"-h{seed}")
            with Child(command, self.folder, job) as child:
                for line in child.lines():
                    if (event := output.read(line)) and not isinstance(event, Snapshot):
                        yield event
                    self._sizes[run] = output.states
                if not child.limit and (trouble := output.trouble or child.failure):
                    raise Incomplete(f"SPIN stopped early: {trouble}")
            if not child.limit and not output.lacks_room and output.states * SPARSE < 2**bits:
                self._sparse.add(run)
