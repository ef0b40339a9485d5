"""The simulator's commands. Each method's docstring is its help."""

import cmd
import sys
from collections.abc import Sequence
from pathlib import Path

from hanrei.errors import InputError, Problem, suggestion
from hanrei.tools.simulate import state_graph
from hanrei.tools.simulate.replaying import account
from hanrei.tools.simulate.simulator import Simulator
from hanrei.tools.simulate.stepping import Choice
from hanrei.views import plantuml_runner, sequence_diagram
from hanrei.views.saved_runs import NamedStep, SavedRun
from hanrei.views.saving import save
from hanrei.views.terminal import Terminal
from hanrei.views.words import counted

_STEPS_ECHOED = 40
_SHORT = {"b": "back", "r": "random", "n": "next", "q": "quit", "exit": "quit", "EOF": "quit"}


class Shell(cmd.Cmd):
    """A mistake ends a script, but not a session at the keyboard."""

    def __init__(self, simulator: Simulator, inputs: Sequence[Path]) -> None:
        super().__init__()
        self._simulator, self._inputs, self._terminal = simulator, inputs, Terminal(sys.stdout)
        self._saved: list[NamedStep] = []
        self.use_rawinput = sys.stdin.isatty()
        self.prompt = "> " if self.use_rawinput else ""

    def start_from(self, saved: SavedRun, step: int | None) -> None:
        self._saved = saved.steps
        self._follow(saved.steps if step is None else saved.steps_until(step))

    def preloop(self) -> None:
        if self.use_rawinput:
            self._terminal.say("Type a step's number to take it, or `help`.")
        self.do_steps("")

    def onecmd(self, line: str) -> bool:
        name, _, rest = line.strip("\ufeff \t\r").partition(" ")
        if not name or name.startswith("#"):
            return False
        if not self.use_rawinput and name != "EOF":
            self._terminal.heading(f"> {name} {rest}".strip())
        name, rest = ("take", name) if name.isdecimal() else (_SHORT.get(name, name), rest.strip())
        try:
            if not (command := getattr(self, f"do_{name}", None)):
                nearest = suggestion(name, self.completenames(""))
                raise InputError(Problem(f"there is no command '{name}'{nearest}"))
            return bool(command(rest))
        except (InputError, OSError) as error:
            if not self.use_rawinput:
                raise
            self._terminal.say(str(error))
            return False

    def do_steps(self, ignored: str) -> None:
        """steps: show the state, and the steps that can be taken"""
        simulator, say = self._simulator, self._terminal.say
        choices = simulator.choices()
        taken = counted({"steps": len(simulator.run)})
        say(f"After {taken}:" if taken else "At the start:")
        say("; ".join(f"{name} = {value}" for name, value in simulator.values().items()), 2, hang=0)
        for number, choice in enumerate(choices, 1):
            say(f"[{number}] {choice.name}", 2, hang=4)
        if simulator.state is None:
            say("The run ends in an error.", 2)
        elif not choices:
            is_proper = simulator.stepper.is_proper_end(simulator.state)
            say(f"Nothing can happen any more: {'a proper end' if is_proper else 'a deadlock'}.", 2)

    def do_take(self, words: str) -> None:
        """N, take WORDS: take step N of the list, or the one whose line has these words"""
        choices = self._simulator.choices()
        if words.isdecimal():
            found = [each for number, each in enumerate(choices, 1) if str(number) == words]
        else:
            found = [each for each in choices if all(word in str(each.name) for word in words.split())]
        if len(found) != 1:
            cause = f"{len(found) or 'none'} of the {len(choices)} possible steps match '{words}'"
            raise InputError(Problem(cause))
        self._simulator.take(found[0])
        self._took(found)

    def do_back(self, count: str) -> None:
        """back [N]: take back the last step, or the last N"""
        self._simulator.back(_number(count, 1))
        self.do_steps("")

    def do_reset(self, ignored: str) -> None:
        """reset: go back to the start"""
        self.do_back(str(len(self._simulator.run)))

    def do_random(self, count: str) -> None:
        """random [N]: take a random step, or N"""
        self._took(self._simulator.wander(_number(count, 1)))

    def do_seed(self, seed: str) -> None:
        """seed N: start the random choices again from this seed"""
        self._simulator.random.seed(_number(seed, 0))

    def do_next(self, count: str) -> None:
        """next [N]: take the next step of the run given with --from, or the next N"""
        names = [choice.name for choice in self._simulator.run]
        if len(names) >= len(self._saved):
            cause = "the saved run has no further step" if self._saved else "no run is given with --from"
            raise InputError(Problem(cause))
        self._follow([*names, *self._saved[len(names) :][: _number(count, 1)]])
        self._took(self._simulator.run[len(names) :])

    def do_run(self, ignored: str) -> None:
        """run: tell the run so far"""
        self._terminal.run("Run", self._simulator.example())

    def do_draw(self, name: str) -> None:
        """draw [FILE]: write the run so far as a sequence diagram, in .svg or .puml (default: run.svg)"""
        run = self._simulator.example().interaction
        self._draw(name or "run.svg", sequence_diagram.source(run, is_fault=bool(run.waits)))

    def do_graph(self, name: str) -> None:
        """graph [FILE]: write the state graph of a small system, in .svg or .puml (default: graph.svg)"""
        self._draw(name or "graph.svg", state_graph.source(self._simulator))

    def do_save(self, name: str) -> None:
        """save [FILE]: write the run so far, for --from (default: saved.run.json)"""
        self._write(name or "saved.run.json", self._simulator.saved().text())

    def do_help(self, ignored: str) -> None:
        """help: list the commands"""
        for name, method in vars(Shell).items():
            if name.startswith("do_"):
                usage, _, text = method.__doc__.partition(": ")
                self._terminal.say(f"{usage:<15}{text}", 2, hang=15)

    def do_quit(self, ignored: str) -> bool:
        """quit: leave"""
        return True

    def _follow(self, steps: Sequence[NamedStep]) -> None:
        followed = self._simulator.follow(steps)
        for line in account(followed) if followed.changes or followed.refused else ():
            self._terminal.say(line)

    def _took(self, choices: Sequence[Choice]) -> None:
        if len(choices) > _STEPS_ECHOED:
            self._terminal.say(f"... {len(choices) - _STEPS_ECHOED} steps, which `run` tells")
        shown = choices[-_STEPS_ECHOED:]
        for number, choice in enumerate(shown, len(self._simulator.run) - len(shown) + 1):
            self._terminal.say(f"{number}. {choice.name}")
        self.do_steps("")

    def _draw(self, name: str, source: str) -> None:
        if not name.endswith((".svg", ".puml")):
            raise InputError(Problem("name a file that ends in .svg or .puml", name))
        try:
            self._write(name, plantuml_runner.draw([source])[0] if name.endswith(".svg") else source)
        except plantuml_runner.DrawingError as error:
            raise InputError(Problem(f"cannot draw it: {error}; a .puml file needs nothing", name)) from None

    def _write(self, name: str, text: str) -> None:
        path = Path(name)
        if path.exists() and any(each.exists() and path.samefile(each) for each in self._inputs):
            raise InputError(Problem("this is the input; name another file", name))
        save(path, text.encode())
        self._terminal.say(f"Written: {path}")


def _number(text: str, default: int) -> int:
    if text and not (text.isdecimal() and len(text) < 19):
        raise InputError(Problem(f"'{text}' is not a whole number"))
    return int(text) if text else default
