"""Turns the states of NuSMV's traces into the steps that lead from each to the next."""

import re

from hanrei.checkers.nusmv.output import SpecResult
from hanrei.checkers.nusmv.program import SmvProgram
from hanrei.errors import InternalError
from hanrei.steps.interpreter import Interpreter, State
from hanrei.steps.system import STIMULI

_WORD_PREFIX = re.compile(r"0sd\d+_")


class TraceReader:
    def __init__(self, program: SmvProgram, interpreter: Interpreter) -> None:
        self._program, self._interpreter = program, interpreter
        self._cells = {program.terms.identifiers[key]: cell for key, cell in program.terms.cells.items()}
        self._numbers = {
            key: {"FALSE": 0, "TRUE": 1} | {symbol: value for value, symbol in symbols.items()}
            for key, symbols in program.terms.symbols.items()
        }

    def steps(self, verdict: SpecResult) -> tuple[tuple[int, ...], bool]:
        """The steps, and whether the trace goes on to repeat a state in which the run has ended."""
        interpreter = self._interpreter
        steps: list[int] = []
        state, shown = interpreter.initial, dict(verdict.changes[0])
        wanted = {cell.key: cell.initial for cell in self._cells.values()}
        for changes in verdict.changes[1:]:
            if not (enabled := interpreter.enabled(state)):
                return tuple(steps), True
            was_stirred = shown.get("stirred") == "TRUE"
            shown |= changes
            for name in changes.keys() & self._cells.keys():
                key, text = self._cells[name].key, changes[name]
                is_symbol = text[0].isalpha()
                wanted[key] = self._numbers[key][text] if is_symbol else int(_WORD_PREFIX.sub("", text))
            for step in sorted(enabled):
                after = interpreter.successor(state, step) if self._fits(step, shown, was_stirred) else None
                if after is not None and self._has_values(after, wanted):
                    steps.append(step)
                    state = after
                    break
            else:
                raise InternalError(f"no step leads to state {len(steps) + 2} of a trace of NuSMV")
        return tuple(steps), False

    def _fits(self, step: int, shown: dict[str, str], was_stirred: bool) -> bool:
        """Of two steps to the same state, only one may make the run fair, or a livelock."""
        if shown.get("stirred") == "TRUE" and (self._interpreter.steps[step].kind in STIMULI) == was_stirred:
            return False
        inputs = self._program.inputs
        return all((step in steps) == (shown.get(name) == "TRUE") for steps, name in inputs.items())

    def _has_values(self, state: State, wanted: dict[str, int]) -> bool:
        for cell in self._cells.values():
            value = state[self._interpreter.position[cell.source]]
            if cell.slot:
                place, field = cell.slot
                value = value[place][field] if place < len(value) else 0
            if value != wanted[cell.key]:
                return False
        return True
