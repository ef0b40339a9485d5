"""A sequence diagram as plain lines, which an example's expected diagram is compared with."""

import re

from hanrei.metamodels import interaction as i
from hanrei.metamodels.describe import with_arguments

ARROW = re.compile(r"(.*?) -[>x?] ")


def diagram_lines(run: i.Interaction) -> list[str]:
    lines = [
        f"lifeline {head.name}: {head.className}{f' «{head.stereotype}»' if head.stereotype else ''}"
        for head in run.lifelines
        if not head.isEnvironment
    ]
    occurrences = [each for step in run.steps for each in step.occurrences]
    arrows = {end.message: "->" for end in occurrences if isinstance(end, i.Receive)}
    arrows |= {end.message: "-x" for end in occurrences if isinstance(end, i.Loss)}
    drawn = set()
    for number, step in enumerate(run.steps):
        lines += ["loop"] if number == run.loopStart else []
        for each in step.occurrences:
            if isinstance(each, i.Send | i.Receive | i.Loss) and (message := each.message) not in drawn:
                drawn.add(message)
                ends = f"{message.sender.name} {arrows.get(message, '-?')} {message.receiver.name}"
                lines.append(f"{ends}: {with_arguments(message.name, message.arguments)}")
            elif isinstance(each, i.StateInvariant):
                lines.append(f"{each.lifeline.name}: {{{', '.join(each.states)}}}")
            elif isinstance(each, i.Note):
                lines.append(f"{each.lifeline.name}: {each.text}")
    lines += [f"end: {wait.lifeline.name} {wait.text}" for wait in run.waits]
    return [" ".join(line.split()) for line in (*lines, *(f"end: {text}" for text in run.explanation))]


def missing_line(expected: list[str], actual: list[str]) -> str | None:
    """The first expected line that is absent or out of order. Only the order on one lifeline counts."""
    reached: dict[str, int] = {}
    for line in expected:
        is_unordered = line.startswith(("lifeline ", "end: "))
        owner = line if is_unordered else found[1] if (found := ARROW.match(line)) else line.partition(":")[0]
        if line not in actual[reached.get(owner, 0) :]:
            return line
        reached[owner] = actual.index(line, reached.get(owner, 0)) + 1
    return None
