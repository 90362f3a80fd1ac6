"""The methods with which a class changes its members' values."""

import ast
from collections.abc import Iterator

from enumcat.languages.python.details import (
    DECORATED,
    FIRST_ARGUMENT,
    MAY_SET_VALUE,
    OWN_AUTO,
    OWN_NEW,
    OWN_VALUE,
)
from enumcat.languages.python.modules import Module

_PLAIN_PROPERTIES = ("return self._value_", "return super().value", "...")


def overrides(node: ast.ClassDef) -> Iterator[str]:
    """The hooks that the class has."""
    for statement in node.body:
        name = getattr(statement, "name", None)
        stored = [getattr(target, "id", None) for target in getattr(statement, "targets", ())]
        if OWN_AUTO in (name, *stored):
            yield OWN_AUTO
        if isinstance(statement, ast.FunctionDef):
            yield from _effect(statement)
        elif not {"__new__", "__init__"}.isdisjoint(stored):
            yield MAY_SET_VALUE
    # The standard library knows only `boundary`, which changes no member.
    if any(keyword.arg != "boundary" for keyword in node.keywords):
        yield from (OWN_AUTO, MAY_SET_VALUE)
    if node.decorator_list:
        yield DECORATED


def replaces_class(node: ast.ClassDef, module: Module) -> bool:
    """Whether one of the class's decorators is seen to return something other than the class."""
    formulas = (module.formulas.get(ast.unparse(decorator)) for decorator in node.decorator_list)
    return any(found and [ast.unparse(found.body)] != found.parameters for found in formulas)


def _effect(method: ast.FunctionDef) -> Iterator[str]:
    writes = [node for node in ast.walk(method) if _writes_value(node)]
    if method.name == "value":  # A property that stands in for the value.
        if ast.unparse(method.body[-1]) not in _PLAIN_PROPERTIES:
            yield OWN_VALUE
    elif writes:
        yield from _effect_of_writes(method, writes)
    elif method.name == "__new__":
        yield from (OWN_NEW, MAY_SET_VALUE)
    if method.name == "__init_subclass__":
        yield MAY_SET_VALUE
    if method.name == "__init__" and _gives_self_away(method):
        yield MAY_SET_VALUE


def _effect_of_writes(method: ast.FunctionDef, writes: list[ast.AST]) -> Iterator[str]:
    """A method keeps the value only if every write is `member._value_ = first_argument`."""
    first = next((argument.arg for argument in method.args.args[1:]), "")
    plain, is_rebound = [], False
    for node in ast.walk(method):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) if name == first:
                is_rebound = True
            case ast.Assign(targets=[*_, target], value=ast.Name(id=name)):
                if name == first and target in writes:
                    plain.append(node)
    if is_rebound or len(plain) < len(writes):
        yield OWN_VALUE
    else:
        yield FIRST_ARGUMENT
    if not all(node in method.body for node in plain):  # It is set only under a condition.
        yield MAY_SET_VALUE


def _gives_self_away(method: ast.FunctionDef) -> bool:
    """Whether the method passes its object to a function, which may do anything with it."""
    own = [argument.arg for argument in method.args.args[:1]]
    calls = [node for node in ast.walk(method) if isinstance(node, ast.Call)]
    return any([getattr(given, "id", None)] == own for call in calls for given in call.args)


def _writes_value(node: ast.AST) -> bool:
    """`member._value_ = …`, or the name as a string, as `setattr` and `__dict__` take it."""
    if isinstance(node, ast.Attribute):
        return node.attr == OWN_VALUE and _is_stored(node)
    if isinstance(node, ast.keyword):
        return node.arg == OWN_VALUE
    return isinstance(node, ast.Constant) and node.value == OWN_VALUE


def _is_stored(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store)
