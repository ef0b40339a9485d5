"""Small systems as text, with no oracle: they are only compared with their own reductions.

That makes them cheap, so they can be many. Each object is a short chain of mostly private steps, with one or
two that race with another object's, since a reduction applies only where most steps are independent.
"""

STATES = 4


def mesh(dice):
    """Unlike objects, or three to four like ones around a hub, of which the hub may single one out."""
    if dice.chance(0.5):
        kinds = {f"o{number}": f"K{number}" for number in range(dice.randint(2, 3))}
    else:
        kinds = dict.fromkeys((f"o{number}" for number in range(dice.choice((3, 3, 4)))), "K")
    races = dice.some(("writes", "reads", "arguments", "kinds", "replies", "deferral", "identity"), 1, 2)
    classes = [f"class {kind} {{\ny : Integer = 0\nhub : Hub\n}}" for kind in dict.fromkeys(kinds.values())]
    classes.append("class Hub {\nx : Integer = 0\nw : Integer = 0\n}")
    objects = [f'object "{name} : {kind}" as {name}' for name, kind in {**kinds, "hub": "Hub"}.items()]
    objects += [f"{name} --> hub" for name in kinds]
    diagrams = {"": [*classes, *objects], "Hub": _hub(dice, races, kinds)}
    diagrams |= {kind: _member(dice, races, kind) for kind in dict.fromkeys(kinds.values())}
    return "".join("\n".join([f"@startuml {name}", *lines, "@enduml\n"]) for name, lines in diagrams.items())


def _member(dice, races, kind):
    value = dice.choice(("y", "y + 1", "1")) if kind == "K" or dice.chance(0.2) else int(kind[1:]) + 1
    racing = {
        "writes": [f"/ hub.w = {value}"],
        "reads": ["/ y = hub.x % 2", "/ hub.x = (hub.x + y + 1) % 3", "[hub.x != 1]"],
        "arguments": [f"/ send note({value}) to hub"],
        "kinds": ["/ send left to hub", "/ send right to hub"],
        "deferral": ["/ send left to hub", "/ send right to hub", f"/ send note({value}) to hub"],
        "replies": ["/ send ask(self) to hub"] if kind == "K" else ["/ send left to hub"],
        "identity": ["/ send ask(self) to hub"] if kind == "K" else [""],
    }
    labels = [dice.choice(racing[race]) for race in races]
    labels += dice.some(("", "/ y = 1 - y % 2", "/ y = 1"), 0, STATES - 1 - len(labels))
    dice.shuffle(labels)
    lines = ["[*] --> S0" + " : / y = 0" * dice.chance(0.3)]
    lines += [f"S{n} --> S{n + 1}" + f" : {label}" * bool(label) for n, label in enumerate(labels)]
    if "replies" in races and kind in (
        "K",
        "K0",
    ):  # an event that may come before or after the object has moved on by itself
        state = dice.randrange(len(labels) + 1)
        lines += [f"S{state} --> Answered : answer", f"S{state} --> Gone : / y = 2"]
    if "deferral" in races and kind == "K":
        last, sends = len(labels), "; ".join(f"send {event} to self" for event in dice.sample("abc", 3))
        lines += [f"S{last} --> T0 : / {sends}", "T0 --> T1 : a", "T1 --> T2 : b", "T2 --> T3 : c"]
        lines += [f"T{dice.randrange(3)} : {event} / defer" for event in dice.some("abc", 1, 3)]
    return lines


def _hub(dice, races, kinds):
    lines = ["[*] --> A", "A --> B : left / x = (x * 2 + 1) % 5", "B --> A : right / x = (x + 2) % 5"]
    lines += [f"{state} : note(v : Integer) / x = (x * 2 + v) % 5" for state in dice.some("AB", 1, 2)]
    if "deferral" in races:
        lines += ["A : right / defer", f"{dice.choice('AB')} : note / defer"]
    if "K" not in kinds.values():
        return lines + ["A --> C : / send answer to o0"] * ("replies" in races)
    favourite = dice.choice(list(kinds)) if "identity" in races and dice.chance(0.6) else "null"
    reply = f"if (who == {favourite}) w = x + 1; else x = (x + 1) % 3; send answer to who"
    return lines + [f"{state} : ask(who : K) / {reply}" for state in "AB"]
