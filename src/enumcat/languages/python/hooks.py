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
    nodes = list(ast.walk(method))
    writes = [node for node in nodes if _writes_value(node)]
    if method.name == "value":  # A property that stands in for the value.
        is_plain = ast.unparse(method.body[-1]) in (
            "return self._value_",
            "return super().value",
            "...",
        )
        if not is_plain:
            yield OWN_VALUE
    elif method.name == "__new__" and not writes:
        yield from (OWN_NEW, MAY_SET_VALUE)
    elif writes:
        first = [argument.arg for argument in method.args.args[1:2]]
        rebound = any(_is_stored(node) and [getattr(node, "id", None)] == first for node in nodes)
        plain = [
            node
            for node in nodes
            if isinstance(node, ast.Assign)
            and node.targets[-1] in writes
            and [getattr(node.value, "id", None)] == first
        ]
        yield OWN_VALUE if rebound or len(plain) < len(writes) else FIRST_ARGUMENT
        if not all(node in method.body for node in plain):  # It is set only under a condition.
            yield MAY_SET_VALUE
    if method.name == "__init_subclass__" or (
        method.name == "__init__" and _gives_self_away(method)
    ):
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
