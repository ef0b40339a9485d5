"""A mypy plugin for two uses of the metamodels' kinds that strict equality does not reach.

- In `vertex.kind in ("fork", "join")`, each string must be one that the left side can be.
- `getattr(element, "kind", "")` has the kinds of the element's subclasses as its type, and not `Any`.
"""

from mypy.errorcodes import COMPARISON_OVERLAP
from mypy.nodes import AssignmentStmt, ComparisonExpr, DictExpr, NameExpr, StrExpr, TypeInfo, Var
from mypy.plugin import Plugin
from mypy.typeops import make_simplified_union, try_getting_str_literals_from_type
from mypy.types import Instance, flatten_nested_unions, get_proper_type

METAMODELS = ("hanrei.metamodels.uml", "hanrei.metamodels.interaction", "hanrei.metamodels.notation")
ENUMERATED = ("kind", "direction", "operator", "sort")


def strings_in(container, module):
    """Those written out in a tuple, list or set or as a dict's keys, there or in a constant of the module."""
    if isinstance(container, NameExpr):
        for statement in module.defs:
            if isinstance(statement, AssignmentStmt) and (
                getattr(statement.lvalues[0], "node", None) is container.node
            ):
                container = statement.rvalue
                break
    items = getattr(container, "items", ())
    items = [key for key, _ in items] if isinstance(container, DictExpr) else items
    return [item.value for item in items if isinstance(item, StrExpr)]


def report(context, message):
    """mypy tries `__contains__` with its errors held back, and then drops them."""
    errors = context.api.errors
    watchers, errors._watchers = errors._watchers, []
    context.api.fail(message, context.context, code=COMPARISON_OVERLAP)
    errors._watchers = watchers


def check_membership(context):
    if isinstance(context.context, ComparisonExpr):
        item, container = context.context.operands[-2:]
        possible = try_getting_str_literals_from_type(context.arg_types[0][0])
        if possible and not isinstance(item, StrExpr):
            for string in strings_in(container, context.api.tree):
                if string not in possible:
                    message = f'"{string}" is not among the values of the left side: {", ".join(possible)}'
                    report(context, message)
    return context.default_return_type


def type_of_getattr(context):
    name = context.args[1][0] if len(context.args) > 1 and context.args[1] else None
    if not (isinstance(name, StrExpr) and name.value in ENUMERATED):
        return context.default_return_type
    owners = map(get_proper_type, flatten_nested_unions(context.arg_types[0]))
    kinds = [
        feature.type
        for owner in owners
        if isinstance(owner, Instance) and owner.type.module_name in METAMODELS
        for symbol in context.api.modules[owner.type.module_name].names.values()
        if isinstance(symbol.node, TypeInfo) and symbol.node.has_base(owner.type.fullname)
        if isinstance(feature := getattr(symbol.node.get(name.value), "node", None), Var)
    ]
    defaults = [getattr(default, "last_known_value", None) or default for [default] in context.arg_types[2:]]
    return make_simplified_union([*kinds, *defaults]) if kinds else context.default_return_type


class Kinds(Plugin):
    def get_method_hook(self, fullname):
        return check_membership if fullname.endswith(".__contains__") else None

    def get_function_hook(self, fullname):
        return type_of_getattr if fullname == "builtins.getattr" else None


def plugin(version):
    return Kinds
