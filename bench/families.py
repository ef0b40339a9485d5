"""Designs of any size, as PlantUML text, in shapes that the files beside this one lack."""


def _diagram(name: str, *lines: str) -> str:
    return "\n".join([f"@startuml {name}", *lines, "@enduml", ""])


def regions(count: int, states: int = 5) -> str:
    """One state with many orthogonal regions, all of which take each `tick`."""
    lines = ["[*] --> On", "state On {"]
    for region in range(count):
        lines += ["--"] * bool(region) + [f"[*] --> R{region}S0"]
        lines += [
            f"R{region}S{n} --> R{region}S{(n + 1) % states} : tick, push{region}" for n in range(states)
        ]
    return _diagram("Panel", *lines, "}", "On --> Off : power", "Off --> On : power")


def nested(depth: int) -> str:
    """States within states; at each level one event swaps the inside for a simple state, and back."""
    lines = []
    for level in range(depth):
        lines += [f"[*] --> In{level}", f"state Out{level}", f"state In{level} {{"]
    lines.append("[*] --> Core")
    for level in reversed(range(depth)):
        lines += ["}", f"In{level} : entry / opened = true", f"In{level} : exit / opened = false"]
        lines += [f"In{level} --> Out{level} : leave", f"Out{level} --> In{level} : enter{level}"]
    return _diagram("", "class Nest {", "opened : Boolean = false", "}") + _diagram("Nest", *lines)


def chain(states: int) -> str:
    """One flat machine with a guard and an effect on each transition."""
    arrows = (
        f"S{n} --> S{(n + 1) % states} : e{n % 20} [x < {n % 7 + 9}] / x = {n % 9}" for n in range(states)
    )
    return _diagram("", "class Chain {", "x : Integer = 0", "}") + _diagram("Chain", "[*] --> S0", *arrows)


def subscribers(count: int) -> str:
    """Like clients with nested states ask a dispatcher by signal, and name themselves."""
    objects = [f'object "c{n} : Client" as c{n}' for n in range(count)]
    return (
        _diagram(
            "",
            "class Client",
            "class Desk {",
            "holder : Client",
            "}",
            'object "desk : Desk" as desk',
            *objects,
        )
        + _diagram(
            "Client",
            "[*] --> Idle",
            "state Active {",
            "[*] --> Waiting",
            "Waiting --> Reading : grant",
            "Reading --> Writing",
            "}",
            "Idle --> Active : / send request(this) to desk",
            "Writing --> Idle : / send done to desk",
        )
        + _diagram(
            "Desk",
            "[*] --> Free",
            "Free --> Busy : request(who : Client) / holder = who; send grant to who",
            "Busy --> Free : done / holder = null",
            "Busy : request / defer",
        )
    )


def relay(count: int) -> str:
    """Activities in a row, each of which forks its work and then passes the job on."""
    classes = ["class Stage {", "next : Stage", "first : Boolean = false", "}"]
    objects = [f'object "s{n} : Stage" as s{n}' for n in range(count)] + ["s0 : first = true"]
    links = [f"s{n} --> s{(n + 1) % count} : next" for n in range(count)]
    return (
        _diagram("", *classes, *objects, *links)
        + _diagram(
            "Stage",
            "[*] --> Start",
            "Start --> Idle : [!first]",
            "Start --> Working : [first]",
            "Idle --> Working : job",
            "Working : do / Work",
            "Working : job / defer",
            "Working --> Idle",
        )
        + _diagram(
            "Stage.Work",
            "start",
            ":send job to next;",
            "fork",
            ":check;",
            "fork again",
            ":log;",
            ":archive;",
            "end fork",
            "stop",
        )
    )


def workers(count: int) -> str:
    """Like users of two shared resources, in that domain's notation."""
    objects = [f'object "w{n} : Worker" as w{n}' for n in range(count)]
    machines = [f'object "{name} : Machine" as {name}' for name in ("printer", "scanner")]
    work = [
        ":<<get>> printer;",
        ":<<get>> scanner;",
        ":copy;",
        ":<<release>> printer;",
        ":<<release>> scanner;",
    ]
    classes = _diagram("", "class Worker <<UserType>>", "class Machine <<Resource>>", *objects, *machines)
    return classes + _diagram("Worker", "start", "repeat", *work, "repeat while (more?)", "stop")
