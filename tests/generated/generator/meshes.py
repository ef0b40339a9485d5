"""Small systems as text, with no oracle: they are only compared with their own reductions.

That makes them cheap, so they can be many. Each object is a short chain of mostly private steps, with one or
two that race with another object's, since a reduction applies only where most steps are independent.
"""

STATES = 4
RACES = (
    *("writes", "reads", "arguments", "kinds", "replies", "deferral", "identity"),
    *(
        "calls",
        "lock",
        "watching",
        "stimuli",
        "late reader",
        "counting",
        "introductions",
        "protocol",
        "protocol",
    ),
)
OF_LIKE = "deferral", "deferral", "identity", "introductions", "lock", "replies", "calls"


def mesh(dice, are_alike):
    """A model and its project file: unlike objects, or like ones of which the hub may single one out."""
    if not are_alike:
        kinds = {f"o{number}": f"K{number}" for number in range(dice.randint(2, 3))}
    else:
        kinds = dict.fromkeys((f"o{number}" for number in range(dice.choice((3, 3, 3, 3, 3, 4)))), "K")
    races, first = dice.some(RACES + OF_LIKE * are_alike, 1, 2), kinds["o0"]
    members = f"y : Integer = 0\nhub : Hub\nfriend : {first} = null"
    classes = [f"class {kind} {{\n{members}\n}}" for kind in dict.fromkeys(kinds.values())]
    classes.append(
        f"class Hub {{\nx : Integer = 0\nw : Integer = 0\nowner : {first} = null\nget() : Integer\n}}"
    )
    objects = [f'object "{name} : {kind}" as {name}' for name, kind in {**kinds, "hub": "Hub"}.items()]
    objects += [f"{name} --> hub" for name in kinds]
    objects += [f"{dice.choice(list(kinds))} : y = 1"] * dice.chance(0.15)
    diagrams = {"": [*classes, *objects], "Hub": _hub(dice, races, kinds)}
    diagrams |= {kind: _member(dice, races, kind, kind == first) for kind in dict.fromkeys(kinds.values())}
    model = text_of(diagrams)
    semantics = [f'triggerless = "{dice.choice(("wait", "wait", "completion"))}"']
    if dice.chance(0.2):
        semantics += [
            f"queue = {dice.randint(1, 3)}",
            f'overflow = "{dice.choice(("drop", "block", "report"))}"',
        ]
    semantics += ['queues = "per-sender"'] * dice.chance(0.1) + ['atomic = "statement"'] * dice.chance(0.1)
    outside = ["go"] * (": go" in model)
    return model, "\n".join([f"[environment]\nevents = {outside}\n[semantics]", *semantics, ""])


def text_of(diagrams):
    return "".join("\n".join([f"@startuml {name}", *lines, "@enduml\n"]) for name, lines in diagrams.items())


def _member(dice, races, kind, is_known):
    """Only an object that `is_known` has the class that references have."""
    value = dice.choice(("y", "y + 1", "1")) if kind == "K" or dice.chance(0.2) else int(kind[1:]) + 1
    asking = ["/ send ask(self) to hub"] if is_known else ["/ send left to hub"]
    racing = {
        "writes": [f"/ hub.w = {value}", "/ if (y == 1) hub.w = 2"],
        "reads": [
            "/ y = hub.x % 2",
            "/ hub.x = (hub.x + y + 1) % 3",
            "[hub.x != 1]",
            "/ if (hub.x == 1) y = 1",
        ],
        "arguments": [f"/ send note({value}) to hub", "/ send note(hub.x % 2) to hub"],
        "kinds": ["/ send left to hub", "/ send right to hub"],
        "deferral": ["/ send left to hub", "/ send right to hub", f"/ send note({value}) to hub"],
        "replies": asking,
        "identity": asking,
        "protocol": [""],
        "introductions": asking,
        "calls": ["/ y = hub.get() % 2", "/ hub.get(); hub.w = y"],
        "lock": ["[hub.owner == null] / hub.owner = self", "/ if (hub.owner != self) y = 1; hub.owner = self"]
        if is_known
        else ["[hub.owner == null]"],
        "watching": ["[hub.state == B]", "/ if (hub.state == A) y = 1", "when(hub.x == 1)"],
        "stimuli": ["go", "after(1 s)", "go / send left to hub"],
        "late reader": ["/ hub.x = 1", "/ hub.x = 1 - hub.x % 2"],
        "counting": ["[hub.w < 2] / hub.w = hub.w + 1", "[hub.w > 0] / hub.w = hub.w - 1; send left to hub"],
    }
    labels = [dice.choice(racing[race]) for race in races]
    labels += dice.some(("", "/ y = 1 - y % 2", "/ y = 1"), 0, STATES - 1 - len(labels))
    dice.shuffle(labels)
    last, start = len(labels), dice.choice(("", "", " : / y = 0", " : / y = hub.w; hub.w = 1"))
    lines = [f"[*] --> S0{start}"]
    lines += [f"S{n} --> S{n + 1}" + f" : {label}" * bool(label) for n, label in enumerate(labels)]
    if "late reader" in races:  # the read comes after a decision, or is a rival's guard
        state = f"S{dice.randrange(last)}"
        choice = [
            "state C <<choice>>",
            f"{state} --> C",
            "C --> P : [y < 2] / y = hub.x",
            "C --> Q : [y < 2]",
        ]
        lines += dice.choice((choice, [f"{state} --> P : [hub.x == 1]"]))
    if {"replies", "introductions"}.intersection(races) and is_known:
        state = dice.randrange(last + 1)  # the answer may come before or after the object has moved on
        keeping = "(who : K) / friend = who" if "introductions" in races and kind == "K" else ""
        lines += [f"S{state} --> Answered : answer{keeping}", f"S{state} --> Gone : / y = 2"]
        lines += ["Answered --> Done : [friend != null] / friend.y = 2"] * bool(keeping)
    if "protocol" in races and is_known:  # it takes the hub and gives it back, perhaps out of turn
        giving = "; ".join(["send right to hub"] * dice.choice((1, 1, 1, 2)))
        lines += [
            f"S{last} --> Asking : / send take(self) to hub",
            "Asking --> Giving" + " : answer" * dice.chance(0.7),
        ]
        return lines + [f"Giving --> {dice.choice(('S0', 'S0', 'Gone'))} : / {giving}"]
    if "deferral" in races and kind == "K":
        sends = "; ".join(f"send {event} to self" for event in dice.sample("abc", 3))
        lines += [f"S{last} --> T0 : / {sends}", "T0 --> T1 : a", "T1 --> T2 : b", "T2 --> T3 : c"]
        return lines + [f"T{dice.randrange(3)} : {event} / defer" for event in dice.some("abc", 1, 3)]
    is_quiet = not any("send" in label for label in labels)
    back = [f"S{last} --> S{dice.randrange(last + 1)}"] * (is_quiet or dice.chance(0.5))
    return lines + dice.choice(([], [f"S{last} --> [*]"], back, [f"S{last} --> S{last}"]))


def _hub(dice, races, kinds):
    lines = ["[*] --> A", "A --> B : left / x = (x * 2 + 1) % 5", "B --> A : right / x = (x + 2) % 5"]
    lines += [f"{state} : note(v : Integer) / x = (x * 2 + v) % 5" for state in dice.some("AB", 1, 2)]
    lines += dice.choice(([], [], ["B --> [*] : left"], ["A --> B : / x = 1"]))
    lines += [f"{state} : get / x = (x + 1) % 3; return x" for state in dice.some("AB", 1, 2)] * (
        "calls" in races
    )
    if "protocol" in races:
        lines += [f"A --> B : take(who : {kinds['o0']}) / x = (x + 1) % 5; send answer to who"]
        lines += dice.choice((["B : take / defer"], ["B : take / defer", "A : right / defer"], []))
    if "deferral" in races:
        lines += ["A : right / defer", f"{dice.choice('AB')} : note / defer"]
    if "K" not in kinds.values():
        return lines + [
            dice.choice(("A --> C : / send answer to o0", "A : ask(who : K0) / send answer to who"))
        ]
    favourite = dice.choice(list(kinds)) if "identity" in races and dice.chance(0.6) else "null"
    counting = dice.choice(
        (f"if (who == {favourite}) w = x + 1; else x = (x + 1) % 3", f"w = who != {favourite} ? 1 : 0")
    )
    passed = "(owner)" * ("introductions" in races)
    return lines + [
        f"{state} : ask(who : K) / {counting}; send answer{passed} to who; owner = who" for state in "AB"
    ]
