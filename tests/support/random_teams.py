"""Seeded random designs of several objects, built so that the reductions have something to work on."""

import random

STATES = ("S0", "S1", "S2")


def _diagram(name, lines):
    return f"@startuml {name}\n" + "\n".join(lines) + "\n@enduml\n"


def _machine(chance, name, triggers, effects, guards):
    """A ring of states and a few more arrows; most steps that send have consumed an event."""
    lines = ["[*] --> S0"]
    arrows = list(zip(STATES, (*STATES[1:], chance.choice(["S0", "S0", "S0", "[*]"])), strict=True))
    arrows += [(chance.choice(STATES), chance.choice(STATES)) for _ in range(chance.randrange(3))]
    for number, (source, target) in enumerate(arrows):
        trigger = chance.choice(triggers if number in (1, 3, 4) else ["", "", *triggers])
        guard = chance.choice(["", "", "", "", *guards])
        effect = chance.choice(["", *effects, *effects])
        label = " ".join(filter(None, [trigger, guard and f"[{guard}]", effect and f"/ {effect}"]))
        lines.append(f"{source} --> {target}{label and ' : '}{label}")
    for state in STATES:
        if chance.random() < 0.5:
            lines.append(f"{state} : {chance.choice(triggers).split('(')[0]} / defer")
    if chance.random() < 0.15:
        lines.append(f"{chance.choice(STATES)} : do / {chance.choice(effects)}")
    return _diagram(name, lines)


def network(seed):
    """Three or four unlike objects that send, call and share a counter."""
    chance = random.Random(seed)
    names = "abcd"[: chance.choice([3, 3, 4])]
    classes = ["class Store {\n  total : Integer = 0\n}", 'object "store : Store" as store']
    machines = []
    for name in names:
        classes += [
            f"class {name.upper()}c {{\n  n : Integer = 0\n  ask()\n}}",
            f'object "{name} : {name.upper()}c" as {name}',
        ]
        peers = chance.sample([other for other in names if other != name], chance.choice([1, 1, 2]))
        effects = [f"send {signal} to {peer}" for peer in peers for signal in ("ping", "pong")]
        effects += ["n = (n + 1) % 2", f"{peers[0]}.ask()", f"if (maybe) {{ {effects[0]}; }}"]
        effects += chance.choice([[], [], ["store.total = (store.total + 1) % 2"], ["n = 1 / n"]])
        guards = ["n == 0", *chance.choice([[], [], ["store.total == 0"], [f"{peers[0]}.state != S1"]])]
        machines.append(_machine(chance, f"{name.upper()}c", ["ping", "pong", "ask"], effects, guards))
    return _diagram("", classes) + "".join(machines), names


def star(seed):
    """Three like clients and a server; in some, one client is singled out."""
    chance = random.Random(seed)
    names = ["c0", "c1", "c2"]
    classes = [
        "class Client {\n  n : Integer = 0\n}",
        "class Server {\n  holder : Client\n  take(who : Client)\n  give()\n}",
        "class request <<signal>> {\n  who : Client\n}",
        'object "s : Server" as s',
        *(f'object "{name} : Client" as {name}' for name in names),
    ]
    effects = ["send request(this) to s", "s.take(this)", "s.give()", "n = 1 - n"]
    client = _machine(chance, "Client", ["grant"], effects, ["n == 0", "s.holder == this"])
    effects = [
        "holder = who",
        "send grant to who",
        "holder = null",
        "if (holder != null) send grant to holder",
    ]
    guards = ["holder == null", "holder != who", *chance.choice([[], [], ["who == c1"], ["holder != c0"]])]
    lines = ["[*] --> S0"]
    for source in STATES[:2]:
        for trigger in ("request", "take", "give"):
            has_who = trigger != "give"
            guard = chance.choice(["", "", *(g for g in guards if has_who or "who" not in g)])
            effect = chance.choice([e for e in effects if has_who or "who" not in e])
            arrow = (
                f"{source} --> {chance.choice(STATES[:2])} : {trigger} {guard and f'[{guard}]'} / {effect}"
            )
            lines.append(arrow if chance.random() < 0.8 else f"{source} : {trigger} / defer")
    return _diagram("", classes) + client + _diagram("Server", lines), [*names, "s"]


def _client(chance, take, granted, give, work):
    """It takes the lock, works and gives it back: as a flat machine, a nested one, or an activity."""
    start = chance.choice(["", "", "click", "after(1)"])
    shape = chance.choice(["flat", "flat", "nested", "activity"])
    if shape == "activity":
        wait = [f":{start}<"] if start else []
        steps = [*wait, f":{take};", *([f":{granted}<"] if granted else []), f":{work};", f":{give};"]
        loop = ["repeat", *steps, f"repeat while ({chance.choice(['true', 'n == 1', 'more to do'])})"]
        return ["start", *loop, "stop"]
    lines = ["[*] --> S0", f"S0 --> S1 : {start} / {take}", f"S1 --> S2{granted and ' : '}{granted}"]
    if shape == "nested":
        regions = ["[*] --> A", f"A --> [*] : / {work}", "--", "[*] --> B", f"B --> [*] : {start} / n = n"]
        lines = ["state S2 {", *regions, "}", *lines]
    else:
        lines.append(f"S2 : {chance.choice(['entry', 'do'])} / {work}")
    extras = [
        [],
        [],
        [f"S2 --> S0 : cancel / {give}"],
        [f"S2 --> [*] : [n == 1] / {give}"],
        ["S0 --> [*] : [n == 1]"],
        ["S2 --> [*] : [n == 1]"],  # keeps the lock
        ["S1 --> S0 : after(2)"],  # gives up, and is granted the lock all the same
    ]
    return [*lines, f"S2 --> S0 : / {give}", *chance.choice(extras)]


def service(seed):
    """Like clients that share a lock and report to a logger. Most run for ever or end well; some do not."""
    chance = random.Random(seed)
    names = ["c0", "c1", "c2"]
    classes = [
        "class Client {\n  n : Integer = 0\n  got : Boolean = false\n}",
        "class Lock {\n  holder : Client\n  take(who : Client) : Boolean\n  give()\n}",
        "class Logger {\n  seen : Integer = 0\n  flush()\n}",
        "class request <<signal>> {\n  who : Client\n}",
        'object "s : Lock" as s\nobject "log : Logger" as log',
        *(f'object "{name} : Client" as {name}' for name in names),
    ]
    by_call = chance.random() < 0.5
    take, granted = ("got = s.take(this)", "") if by_call else ("send request(this) to s", "grant")
    give = chance.choice(["s.give()", "send release to s"])
    work = chance.choice(
        ["n = 1 - n", "n = 1", "log.flush()", "send note to log", "send note to log; log.flush()", "n = n"]
    )
    asked, answer = ("take", "return true") if by_call else ("request", "send grant to who")
    lock = [
        "[*] --> S0",
        f"S0 --> S1 : {asked} / {chance.choice(['', 'holder = who; '])}{answer}",
        f"S1 --> S0 : {'give' if 'give' in give else 'release'} / holder = null",
        *chance.choice([[f"S1 : {asked} / defer"]] * 5 + [[]]),
        *chance.choice([[], ["state S0 <<rest>>"]]),
    ]
    logger = [
        "[*] --> S0",
        *(f"S0 : {event} / seen = 1 - seen" for event in ("note", "flush") if event in work),
    ]
    logger += chance.choice([[], [], ["S0 --> S1 : after(9)", "S1 --> S0", "S1 : flush / defer"]])
    machines = ("Client", _client(chance, take, granted, give, work)), ("Lock", lock), ("Logger", logger)
    return _diagram("", classes) + "".join(_diagram(*each) for each in machines), [*names, "s", "log"]
