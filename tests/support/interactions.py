"""Builds interactions for the views' tests."""

from hanrei.metamodels import interaction as model
from hanrei.results import Counterexample


class Run:
    """`Run(a="Idle")` has one lifeline, named a, which starts in Idle."""

    def __init__(self, title="deadlock", **initial):
        self.interaction = model.Interaction(title=title)
        self.lifelines = {}
        for name, state in initial.items():
            self.lifelines[name] = lifeline = model.Lifeline(name=name, isEnvironment=name == "environment")
            self.interaction.lifelines.append(lifeline)
            if state:
                lifeline.initial, lifeline.final = (model.StateInvariant(states=[state]) for _ in range(2))

    def step(self, name, event=""):
        self._step = model.Step(lifeline=self.lifelines[name], event=event)
        self.interaction.steps.append(self._step)
        return self

    def _add(self, occurrence, **features):
        self._step.occurrences.append(occurrence(lifeline=self._step.lifeline, **features))
        return self

    def send(self, name, to, *arguments, sort="signal"):
        sender, receiver = self._step.lifeline, self.lifelines[to]
        message = model.Message(name=name, arguments=arguments, sort=sort, sender=sender, receiver=receiver)
        self.interaction.messages.append(message)
        self._add(model.Send, message=message)
        return message

    def receive(self, message):
        return self.step(message.receiver.name, message.name)._add(model.Receive, message=message)

    def lose(self, message, reason):
        return self.step(message.receiver.name, message.name)._add(model.Loss, message=message, reason=reason)

    def enter(self, state):
        lifeline = self._step.lifeline
        self._step.source.extend(lifeline.final.states if lifeline.final else [])
        self._step.target.append(state)
        lifeline.final = model.StateInvariant(states=[state])
        return self._add(model.StateInvariant, states=[state])

    def note(self, kind, text):
        return self._add(model.Note, kind=kind, text=text)

    def loop(self, text):
        self.interaction.loopStart, self.interaction.loopText = len(self.interaction.steps), text

    def wait(self, name, text, message=None):
        self.interaction.waits.append(model.Wait(lifeline=self.lifelines[name], text=text, message=message))

    def counterexample(self):
        return Counterexample(self.interaction, self.interaction, ["first step", "second step"])


def circular_wait():
    run = Run("deadlock: a circular wait", a="", b="", printer="idle", scanner="idle")
    for user, resource in (("a", "printer"), ("b", "scanner")):
        run.lifelines[user].className, run.lifelines[user].stereotype = "Worker", "UserType"
        run.lifelines[resource].className, run.lifelines[resource].stereotype = "Device", "Resource"
        run.receive(run.step(user).send("get", resource, sort="call")).enter("used")
    for user, resource, holder in (("a", "scanner", "b"), ("b", "printer", "a")):
        call = run.step(user).send("get", resource, sort="call")
        run.wait(user, f"waits for {resource}, which {holder} holds", call)
    run.interaction.explanation.append("a and b wait for each other, so neither can go on.")
    return run


def lost_request():
    run = Run("released is violated", environment="", dvd="待機", hd="waiting")
    run.receive(run.step("environment").send("録画開始", "dvd"))
    start, stop = run.send("start", "hd", "1"), run.send("stop", "hd")
    run.note("assumption", "the guard 'disc is blank' is true").enter("録画中")
    run.receive(start).note("action", "spin up").enter("ready")
    run.receive(run.step("dvd").send("size", "hd", sort="call"))
    run.receive(run.send("size", "dvd", "7", sort="reply"))
    run.lose(stop, "ready does not accept it")
    run.loop("hd never reaches waiting")
    run.step("dvd", "after(2 s)").note("time", "after(2 s)")
    run.lose(run.send("poll", "hd"), "ready does not accept it")
    run.interaction.explanation.append("hd stays in ready for ever.")
    return run


def counting(rounds):
    run = Run("saved-in-time is violated", collector="Sleeping", sensor="Idle")
    for count in range(rounds):
        run.step("collector").note("value", f"i = {count}, limit = 3").enter("Reading")
        run.receive(run.send("read", "sensor", str(-count)))
        run.step("collector").enter("Sleeping")
    run.step("collector").note("fault", "changes = 3 while Sleeping")
    return run
