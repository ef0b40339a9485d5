"""Gives a class the structure and behaviour of a common class."""

import re
from itertools import product
from typing import Any

from hanrei.languages import syntax
from hanrei.languages.informal import parse_effect
from hanrei.mappings.elements import behavior_of, code_of, contents
from hanrei.mappings.evaluation import EvaluationError, name_needed, quoted, readable
from hanrei.mappings.forward.code import code_holders
from hanrei.mappings.forward.generic import Generic
from hanrei.metamodels import uml
from hanrei.metamodels.traversal import all_contents, copy, lineage
from hanrei.transforms.forward.structure.features import attributes_of, operations_of


def placeholders(common: uml.Classifier) -> list[str]:
    """The names that a rule can bind: operations, signals, states and one-word effects."""
    behavior = behavior_of(common)
    effects = [code_of(effect).strip("; ") for effect in contents(behavior, uml.OpaqueBehavior)]
    named = [*contents(common, uml.Operation), *contents(behavior, uml.State)]
    named += contents(behavior, uml.Trigger)
    return [*(each.name for each in named), *filter(str.isidentifier, effects)]


def include(generic: Generic, owner: uml.Class, name: str, bindings: dict[str, Any]) -> None:
    common = generic.common_class(name)
    if common in lineage(owner):
        return
    _give_way(generic, owner, common)
    own = behavior_of(owner)
    owner.generals.append(common)
    if (template := behavior_of(generic.book.commons[name])) is None:
        return
    behavior = generic.mark(copy(template, dict(generic.common_copies)))
    generic.rename_in_code(behavior)
    source = template.eContainer().name
    generic.common.update((state, (source, state.name)) for state in contents(behavior, uml.State))
    behavior.isClosed = not _is_open(generic, name)
    for placeholder, value in bindings.items():
        if isinstance(value, list):
            _repeat_for_signals(generic, common, behavior, placeholder, value)
        elif isinstance(value, str):
            for effect in _effects_named(behavior, placeholder):
                effect.body = readable(value) or ";"
        elif own is not None and isinstance(value, uml.Behavior):
            _put_behavior(generic, owner, behavior, placeholder, own)
            own = None
        else:
            raise EvaluationError(f"'{placeholder}' needs the behaviour of {owner.name}, signals or code")
    if own is None:
        owner.behaviors.append(behavior)
        owner.classifierBehavior, owner.isActive = behavior, True
    elif own.rule and isinstance(own, uml.StateMachine) and isinstance(behavior, uml.StateMachine):
        own.regions.extend(list(behavior.regions))
    else:
        raise EvaluationError(f"the domain gives {owner.name} its behaviour; remove the one that is drawn")


def create(generic: Generic, name: str, object_name: str, bindings: dict[str, Any]) -> uml.Instance:
    if any(each.name == object_name for each in generic.model.instances):
        raise EvaluationError(f"there is already an object named '{object_name}'")
    owner = generic.mark(uml.Class(name=f"{name} ({object_name})"))
    instance = generic.mark(uml.Instance(name=object_name, classifier=owner))
    generic.model.classifiers.append(owner)
    generic.model.instances.append(instance)
    generic.created.add(instance)
    include(generic, owner, name, bindings)
    return instance


def interpose(generic: Generic, link: uml.Slot, name: str, bindings: dict[str, Any]) -> uml.Instance:
    """Makes a link lead to a new object. That object stands for the target, so it shares a type with it."""
    slot = generic.of(link)
    instance = create(generic, name, f"{link.eContainer().name}_{link.feature.name}_{name}", bindings)
    if not isinstance(slot.feature, uml.Port) and slot.feature.type is not None:
        role = slot.feature.type
        if role.rule != "role":
            drawn = role
            role = uml.Class(name=f"{drawn.name} or {name}", isAbstract=True, rule="role", origin=link)
            generic.model.classifiers.append(role)
            drawn.generals.append(role)
            slot.feature.type = role
        instance.classifier.generals.append(role)
    slot.values[0].element = instance
    return instance


def outside_events(generic: Generic) -> list[str]:
    """The events that the open common machines in use take from the environment."""
    used = {name for instance in generic.model.instances for name in generic.commons_in(instance.classifier)}
    machines = [behavior_of(generic.book.commons[name]) for name in used if _is_open(generic, name)]
    triggers = [trigger for machine in machines for trigger in contents(machine, uml.Trigger)]
    events = {trigger.name for trigger in triggers if trigger.kind in ("signal", "call")}
    trees = tuple(parse_effect(code_of(part)) for part in all_contents(generic.model) if code_of(part))
    sent = {node.signal for node in syntax.nodes(trees) if isinstance(node, syntax.Send)}
    sent |= {syntax.last_name(node) for node in syntax.nodes(trees) if isinstance(node, syntax.Call)}
    return sorted((events - sent) & {trigger.name for trigger in contents(generic.model, uml.Trigger)})


def _is_open(generic: Generic, name: str) -> bool:
    return any(each.name == "open" for each in generic.book.commons[name].stereotypes)


def _give_way(generic: Generic, owner: uml.Class, common: uml.Class) -> None:
    """A drawn attribute that stands for a tag, or an operation that is only named, becomes the common one."""
    drawn = generic.drawn.get(owner)
    objects = generic.design.objects_of(drawn) if isinstance(drawn, uml.Class) else []
    applied = (values for instance in objects for values in generic.design.tags.get(instance, {}).values())
    tags = {name for values in applied for name in values}
    own = attributes_of(owner)
    for name, attribute in attributes_of(common).items():
        if own.get(name, attribute) is attribute:
            is_object_name = any(other.name == name for other in generic.model.instances)
            if objects and behavior_of(owner) and is_object_name:
                raise name_needed(name, "object")
            continue
        if name not in tags:
            raise name_needed(name, f"attribute of {owner.name}")
        own[name].eContainer().attributes.remove(own[name])
        for slot in contents(generic.model, uml.Slot):
            if slot.feature is own[name]:
                slot.feature = attribute
    names = {member.name for member in operations_of(common)}
    for operation in [member for member in owner.operations if member.name in names]:
        if operation.method is not None:
            raise name_needed(operation.name, f"operation of {owner.name}")
        owner.operations.remove(operation)


def _repeat_for_signals(
    generic: Generic, common: uml.Class, behavior: uml.Behavior, placeholder: str, signals: list[Any]
) -> None:
    """Each transition on the placeholder is repeated for each signal, which is sent on with its arguments."""
    if not all(isinstance(signal, uml.Signal) for signal in signals):
        raise EvaluationError(f"'{placeholder}' needs a list of signals")
    for signal in signals:
        for general in (ancestor for ancestor in lineage(signal)[1:] if ancestor in signals):
            cause = f"'{signal.name}' inherits from '{general.name}', and could be passed on as that"
            raise EvaluationError(f"{cause}; send only one of them")
        if signal.eContainer() is None:  # only code names it
            generic.mark(signal)
            if all(other.name != signal.name for other in generic.model.classifiers):
                generic.model.classifiers.append(signal)
    holders: list[uml.Element] = [*contents(behavior, uml.Transition), *contents(behavior, uml.State)]
    for holder in holders:
        triggers = holder.triggers if isinstance(holder, uml.Transition) else getattr(holder, "deferred", [])
        for trigger in [event for event in triggers if event.name == placeholder]:
            original = holder if isinstance(holder, uml.Transition) else trigger
            siblings: list[Any] = holder.eContainer().transitions if original is holder else triggers
            siblings.extend(_for_signal(common, original, placeholder, generic.of(sent)) for sent in signals)
            siblings.remove(original)


def _for_signal(common: uml.Class, original: Any, placeholder: str, signal: uml.Signal) -> Any:
    made = copy(original)
    for trigger in (made, *all_contents(made)):
        if isinstance(trigger, uml.Trigger) and trigger.name == placeholder:
            trigger.name, trigger.signal = signal.name, signal
    message = f"{quoted(signal.name)}({', '.join(map(quoted, attributes_of(signal)))})"
    texts: list[Any] = [*contents(made, uml.OpaqueBehavior), *contents(made, uml.Constraint)]
    for code in texts:
        for hidden in attributes_of(signal).keys() & attributes_of(common).keys():  # by a parameter
            code.body = re.sub(rf"(?<![\w.]){re.escape(hidden)}\b", r"this.\g<0>", code.body)
        code.body = re.sub(rf"\b{re.escape(placeholder)}\b(\(\))?", lambda _: message, code.body)
    return made


def _effects_named(host: uml.Behavior, placeholder: str) -> list[uml.OpaqueBehavior]:
    return [code for code in contents(host, uml.OpaqueBehavior) if code_of(code).strip("; ") == placeholder]


def _keep_events(generic: Generic, owner: uml.Class, host: uml.Behavior) -> None:
    """An inner trigger goes before an outer one, so a drawn behaviour could take the events of its host."""
    drawn = [part for part in code_holders(owner) if isinstance(part, uml.Trigger) and not part.rule]
    events = [event for event in contents(host, uml.Trigger) if event.kind in ("signal", "call")]
    for trigger, event in product(drawn, events):
        if trigger.name == event.name and not host.isClosed:
            raise name_needed(event.name, f"event of {owner.name}")
        if trigger.kind == "any":
            if not isinstance(holder := trigger.eContainer(), uml.Transition):
                raise EvaluationError(f"'all' in line {trigger.line} would take '{event.name}' too")
            # `all` leaves out the events that its state names, even on a transition that cannot fire.
            shield = uml.Transition(source=holder.source, target=holder.source, kind="internal")
            shield.guard, shield.triggers = uml.Constraint(body="false"), [copy(event)]
            holder.eContainer().transitions.append(generic.mark(shield))


def _put_behavior(
    generic: Generic, owner: uml.Class, host: uml.Behavior, placeholder: str, own: uml.Behavior
) -> None:
    if own.eContainer() not in (owner, generic.model):  # inherited, and other classes still need it
        cause = f"{owner.name} inherits its behaviour, which the domain cannot wrap"
        raise EvaluationError(f"{cause}; draw it there")
    state = next((each for each in contents(host, uml.State) if each.name == placeholder), None)
    if state:
        _keep_events(generic, owner, host)
    host.isClosed = host.isClosed and own.isClosed
    if state:
        if isinstance(own, uml.StateMachine):
            state.regions.extend(list(own.regions))
            own.eContainer().behaviors.remove(own)
            for final in contents(state, uml.FinalState):
                final.isRest = final.eContainer().eContainer() is state
        else:
            state.doActivity = own
        return
    if not (effects := _effects_named(host, placeholder)) or not isinstance(own, uml.Activity):
        raise EvaluationError(f"'{placeholder}' needs an activity as the behaviour of {owner.name}")
    setattr(effects[0].eContainer(), effects[0].eContainmentFeature().name, own)
