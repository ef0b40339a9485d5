"""Builds and runs pan, the verifier that SPIN generates for a program."""

import time
from collections.abc import Generator, Sequence
from contextlib import ExitStack
from enum import Enum
from functools import partial
from pathlib import Path

from hanrei.checkers import process
from hanrei.checkers.interface import Job, Progress
from hanrei.checkers.process import Child
from hanrei.checkers.spin.output import Event, Output, Snapshot
from hanrei.checkers.spin.program import PromelaProgram
from hanrei.checkers.spin.tools import Tools
from hanrei.steps.queries import needs_trace

QUICK, OPTIMISED = "pan", "pan-optimised"
EDGES, TRUTHS, SAMPLES = "edges.bin", "truths.bin", "samples.txt"
DRIVER = ("driver.c", "edges.c", "memory.c", "swarm.c")
OPTIMISE_AFTER = 0.15  # seconds of searching
BYTES_AN_EDGE = 60  # while the graph is analysed


class Mode(Enum):
    """What pan is compiled for. One process leaves SPIN's own reduction nothing to do."""

    SAFETY = ("-DSAFETY", "-DNOCOMP")
    BREADTH = ("-DSAFETY", "-DNOCOMP", "-DBFS", "-DMEMLIM=48")
    GRAPH = ("-DNOCOMP", f'-DEDGES="{EDGES}"', f'-DTRUTHS="{TRUTHS}"')
    LIVENESS = ("-DNOFAIR",)
    HUNT = ("-DSAFETY", "-DNOCOMP", "-DBITSTATE")
    CYCLE_HUNT = ("-DBITSTATE",)


class Incomplete(Exception):
    """The search did not cover every state; the message says why."""


def reason_for(error: Incomplete | OSError) -> str:
    return str(error) if isinstance(error, Incomplete) else f"SPIN could not be run: {error}"


class Pan(ExitStack):
    """Starts with the compiler that is done soonest. If the search lasts, an optimising one runs beside it,
    and the search starts again when that is done."""

    def __init__(self, program: PromelaProgram, mode: Mode, tools: Tools, job: Job) -> None:
        super().__init__()
        self.output = Output()
        self.program, self._mode, self._tools, self._job = program, mode, tools, job
        self._binary = QUICK
        self._optimiser: Child | None = None
        self._started = self._reported = time.monotonic()
        self._snapshot = Snapshot(0, 0, 0.0)
        with ExitStack() as stack:
            self.folder = stack.enter_context(process.workspace())
            self._build()
            self._built = time.monotonic()
            self.push(stack.pop_all())

    def search(self, claim: int = 0) -> Generator[Event, None, None]:
        """Raises Incomplete unless pan covers every state. After a restart, an event may come twice."""
        while True:
            binary, self.output = self._binary, Output()
            with Child(self._command(claim, self._hash_bits), self.folder, self._job) as child:
                attend = partial(self._attend_to, child, binary)
                for line in child.lines(attend):
                    if event := self.output.read(line):
                        if isinstance(event, Snapshot):
                            self._snapshot = event
                            attend()
                        yield event
                reason = self.output.shortfall(self._job, child.failure, needs_cycles=bool(claim))
            if not reason:
                if self._optimiser:
                    self._optimiser.stop()
                return
            if child.limit or self.output.lacks_room:
                raise Incomplete(reason + self._account())
            if binary == self._binary:
                raise Incomplete(reason)

    def _command(self, claim: int, bits: int, depth: int = 1, *options: str) -> list[str]:
        # Assertions are off, as driver.c reports instead; the program has its own test for end states.
        command = [f"./{self._binary}", f"-w{bits}", f"-m{depth}", *options, "-n", "-A", "-E"]
        return [*command, "-a", str(claim)] if claim else command

    def _account(self) -> str:
        if self._job.cancelled.is_set() or self._mode is Mode.BREADTH or not (self.folder / SAMPLES).exists():
            return ""
        from hanrei.checkers.spin.census import account

        return account((self.folder / SAMPLES).read_text("ascii"), self.program.names)

    def _build(self) -> None:
        claims = self.program.claims.claims
        model, chosen = ("liveness.pml", ["-DLIVENESS=0"]) if claims else ("model.pml", [])
        process.write(self.folder, model, self.program.text, self._job)
        for name in DRIVER:
            process.write(self.folder, name, Path(__file__).with_name(name).read_text("utf-8"), self._job)
        # -o2 keeps variables that are only written, which the state graph needs; -o1 and -o3 save time,
        # but -o3 would cost a program that takes turns one more transition for each state.
        merging = [] if self.program.turns else ["-o3"]
        preprocessor = Path(self._tools.quick[0]).name  # without its folder, as SPIN hands it to a shell
        options = [f"-P{preprocessor} -E -xc", "-o1", "-o2", *merging, *chosen]
        lines, failure = self._run([self._tools.spin, *options, "-a", model])
        if failure or any(", Error: " in line for line in lines) or not (self.folder / "pan.c").exists():
            raise Incomplete(failure or f"spin wrote no verifier: {' '.join(lines)[:400]}")
        _, failure = self._run(self._compile(self._tools.quick, QUICK))
        if failure and self._tools.optimising and self._job.seconds_left > 0:
            self._binary = OPTIMISED
            _, failure = self._run(self._compile(self._tools.optimising, OPTIMISED))
        if failure:
            raise Incomplete(failure)

    def _run(self, command: Sequence[str]) -> tuple[list[str], str | None]:
        return process.run(command, self.folder, self._job)

    def _compile(self, compiler: Sequence[str], binary: str) -> list[str]:
        program, megabytes = self.program, self._job.megabytes
        settings = {
            "PROV": f'"{DRIVER[0]}"',
            "VECTORSZ": program.vector_size,
            "FREQ": 20_000,  # states between snapshots, at which pan also widens its hash table
            "STEPS": len(program.system.steps),
            "REPORTS": len(program.reports.meanings),
            "TRACED": sum(needs_trace(query) for query, _ in program.reports.meanings),
            "MEGABYTES": megabytes,
            "SAMPLES": f'"{SAMPLES}"',
        }
        if program.turns:
            settings["GROUPS"] = len(program.turns.groups)
        if self._mode is Mode.GRAPH:
            settings["MOST_EDGES"] = min(megabytes * 2**20 // BYTES_AN_EDGE, 2**31 - 2**13)
            settings["ATOMS"] = len(program.atoms)
            if program.can_fail:
                settings["CAN_FAIL"] = 1
        switches = ["-DPRINTF", "-DNOREDUCE", "-DNOFAIR", "-DNOBOUNDCHECK", *self._mode.value]
        definitions = [f"-D{name}={value}" for name, value in settings.items()]
        return [*compiler, "-w", *switches, *definitions, "-o", binary, DRIVER[0]]

    def _attend_to(self, child: Child, binary: str) -> None:
        self._attend(child.megabytes or self._snapshot.megabytes)
        if binary != self._binary:
            child.stop()

    def _attend(self, megabytes: float) -> None:
        """Reports progress, and sees to the optimising compiler."""
        now, (depth, states, _) = time.monotonic(), self._snapshot
        if now - self._reported >= process.TICK:
            self._reported = now
            self._job.progress(Progress("spin", states, depth, megabytes, now - self._started))
        if self._binary == OPTIMISED or self._mode is Mode.BREADTH or not self._tools.optimising:
            return
        if not self._optimiser:
            if now - self._built > OPTIMISE_AFTER:
                command = self._compile(self._tools.optimising, OPTIMISED)
                self._optimiser = self.enter_context(Child(command, self.folder, self._job))
        elif not self._optimiser.is_running and not self._optimiser.failure:
            self._binary = OPTIMISED

    @property
    def _hash_bits(self) -> int:
        """The hash table grows, but late. Clearing a large one pays only in a search that lasts."""
        is_lasting = self._binary == OPTIMISED and self._snapshot.states > 200_000
        return min(24 if is_lasting else 19, self._job.megabytes.bit_length() + 13)
