"""The constants in the user's Python: enum classes, assignments and dicts. Nothing is run."""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial

from msgspec import Struct

from enumcat.catalogue.model import Value, integer_of
from enumcat.catalogue.names import Path
from enumcat.languages.bindings import (
    Block,
    Condition,
    Constant,
    File,
    Group,
    Sighting,
    Spelling,
    Unreadable,
    unless_disputed,
)
from enumcat.languages.python.expression import dotted, is_auto, is_literal
from enumcat.languages.python.namespace import Namespace
from enumcat.languages.python.source import parse_leniently

_COUNTING_BASES = ("Enum", "IntEnum", "Flag", "IntFlag")
_INTEGER_TYPE = re.compile(r"int|c_u?(?:byte|short|int\d*|long|longlong)|c_s?size_t")
_MAKERS = (("dict",), ("enum",), ("SimpleNamespace",))
_SCALARS = (ast.Constant, ast.Name, ast.Attribute, ast.UnaryOp, ast.BinOp, ast.Call, ast.IfExp)


def read_constants(file: File) -> Iterator[Sighting]:
    """The reader of Python."""
    tree, faults = parse_leniently(file.text)
    yield from map(Unreadable, faults)
    reader = _Reader(file.text, file.beside)
    reader.body(tree.body, _Scope(Group()))
    yield from reader.blocks
    yield from unless_disputed(reader.constants)


@lru_cache(maxsize=256)
def _names_in(text: str) -> Namespace:
    """What an imported module defines itself. Its own imports are not followed."""
    reader = _Reader(text, lambda path: None)
    reader.body(parse_leniently(text)[0].body, _Scope(Group()))
    return reader.names


class _Scope(Struct):
    group: Group
    highest: int | None = None
    """What `auto()` goes on from, or None where it cannot be followed."""
    is_flag: bool = False
    is_empty: bool = True


class _Reader:
    def __init__(self, text: str, beside: Callable[[str], str | None]) -> None:
        self._beside = beside
        self.constants: list[Constant] = []
        self.blocks: list[Block | Condition] = []
        self._lines = text.encode().split(b"\n")
        self.names = Namespace()
        self._integer_types: set[str] = set()

    def body(self, statements: Sequence[ast.stmt], scope: _Scope) -> None:
        for statement in statements:
            match statement:
                case ast.ClassDef():
                    self._class(statement, scope)
                case ast.Assign(targets=targets, value=value):
                    self._assign(targets[0], value, scope)
                    for target in targets[1:]:
                        self._assign(target, targets[0] if is_auto(value) else value, scope)
                case ast.AnnAssign(target=target, value=ast.expr() as value):
                    self._assign(target, value, scope)
                case ast.AugAssign(target=target):
                    self._define(dotted(target), target, None, scope)
                case ast.ImportFrom(module=str(module), level=level, names=aliases) if level:
                    path = "../" * (level - 1) + module.replace(".", "/") + ".py"
                    self.names.bind_imports(aliases, cache(partial(self._imported, path)))
                case ast.If() | ast.Try() | ast.With():
                    self._compound(statement, scope)
                case ast.Expr(value=ast.Constant(value=str())) | ast.Pass():
                    pass
                case ast.FunctionDef(name=name):
                    self.names.bind_function((*scope.group.path, name), statement)
                case ast.Expr(value=ast.Call() as call):
                    self._table(call, scope.group.path)
                case _:
                    scope.highest = None

    def _compound(self, statement: ast.stmt, scope: _Scope) -> None:
        scope.highest = None
        if not isinstance(statement, ast.With):
            self.blocks.append(Condition(statement.lineno, statement.end_lineno or 0))
        self.body(list(_inner_statements(statement)), scope)

    def _imported(self, path: str) -> Namespace:
        return _names_in(self._beside(path) or "")

    def _class(self, node: ast.ClassDef, outer: _Scope) -> None:
        bases = ["".join(dotted(base)[-1:]) for base in node.bases]
        is_enum = any(re.search("Enum|Flag", base) for base in bases)
        methods = {each.name for each in node.body if isinstance(each, ast.FunctionDef)}
        counts = set(bases) - {"int"} <= set(_COUNTING_BASES) and is_enum
        counts = counts and not methods & {"_generate_next_value_", "__new__"}
        group = Group((*outer.group.path, node.name), "enum" if is_enum else "list")
        if any(_INTEGER_TYPE.fullmatch(base) for base in bases):
            self._integer_types.add(node.name)
        self.blocks.append(Block(node.lineno, node.end_lineno or node.lineno))
        self.body(node.body, _Scope(group, 0 if counts else None, "Flag" in "".join(bases)))

    def _assign(self, target: ast.expr, value: ast.expr, scope: _Scope) -> None:
        path = dotted(target)
        if isinstance(target, ast.Tuple | ast.List):
            self._unpack(target.elts, value, scope)
        elif not path or self._table(value, (*scope.group.path, *path)):
            return
        elif isinstance(value, ast.Lambda):
            self.names.bind_function((*scope.group.path, *path), value)
        elif self._is_integer_type(value):
            self._integer_types.add(path[-1])
        elif isinstance(value, ast.Tuple) and scope.group.kind == "enum":
            self._define(path, target, _the_number(value.elts), scope)
        elif isinstance(value, _SCALARS) and getattr(value, "value", "") not in (None, ...):
            self._define(path, target, value, scope)

    def _is_integer_type(self, value: ast.expr) -> bool:
        match value:
            case ast.Call(func=function, args=[_, base]) if dotted(function)[-1:] == ("NewType",):
                value = base
        name = "".join(dotted(value)[-1:])
        return name in self._integer_types or bool(_INTEGER_TYPE.fullmatch(name))

    def _unpack(self, targets: list[ast.expr], value: ast.expr, scope: _Scope) -> None:
        values: Sequence[ast.expr | int | None] = ()
        match value:
            case ast.Tuple(elts=elements) | ast.List(elts=elements):
                values = elements
            case ast.Call(func=ast.Name(id="range"), args=arguments):
                with suppress(TypeError, ValueError):
                    limits = [self.names.value(each, scope.group.path) for each in arguments]
                    values = range(*limits)[: len(targets) + 1]  # type: ignore[arg-type]
        if len(values) != len(targets) or not all(map(dotted, targets)):
            values = [None] * len(targets)
        for target, each in zip(targets, values, strict=True):
            self._define(dotted(target), target, each, scope)

    def _table(self, node: ast.expr, path: Path) -> bool:
        """Read a dict or a list of pairs, which a call such as `IntEnum(…)` may wrap."""
        rows = list(_rows(node))
        if isinstance(node, ast.Call) and not rows:
            return any(self._table(argument, path) for argument in node.args)
        if rows:
            self.blocks.append(Block(node.lineno, node.end_lineno or node.lineno))
        scope = _Scope(Group(path, "table", node.lineno))
        for name, place, value in rows:
            if not self._table(value, (*path, name)) and isinstance(value, _SCALARS):
                self._define((name,), place, value, scope)
        return bool(rows)

    def _define(
        self, path: Path, place: ast.expr | ast.keyword, given: ast.expr | int | None, scope: _Scope
    ) -> None:
        if not path or (path[-1].startswith("_") and path[-1].endswith("_")):
            return
        group = Group((*scope.group.path, *path[:-1])) if path[1:] else scope.group
        value: Value | None = given if isinstance(given, int) else None
        literal, counted = None, value is not None
        if isinstance(given, ast.expr) and is_auto(given):
            value, counted = _next_auto(scope), True
        elif isinstance(given, ast.expr):
            given = self._unwrapped(given, group)
            # A table's keys are no names, so its values cannot mean them.
            value = self.names.value(given, () if group.kind == "table" else scope.group.path)
            literal = self._spelling(given) if integer_of(value) is not None else None
        number = integer_of(value)
        if number is None or scope.highest is None:
            scope.highest = None
        else:
            scope.highest = number if scope.is_empty else max(scope.highest, number)
        scope.is_empty = False
        self.names.bind((*group.path, path[-1]), value)
        if value is not None or not path[-1].islower():
            constant = Constant(path[-1], place.lineno, value, group, None, literal, counted)
            self.constants.append(constant)

    def _unwrapped(self, node: ast.expr, group: Group) -> ast.expr:
        """The number in `Kind.X = Kind(1)` or `X = c_int(1)`."""
        if isinstance(node, ast.Call):
            is_own = bool(group.path) and dotted(node.func)[-1:] == group.path[-1:]
            if is_own or (len(node.args) == 1 and self._is_integer_type(node.func)):
                return _the_number(node.args) or node
        return node

    def _spelling(self, node: ast.expr) -> Spelling | None:
        if not is_literal(node) or node.lineno != node.end_lineno:
            return None
        text = self._lines[node.lineno - 1][node.col_offset : node.end_col_offset]
        return Spelling(node.lineno, node.col_offset, text.decode())


def _next_auto(scope: _Scope) -> int | None:
    if scope.highest is None:
        return None
    return 1 << scope.highest.bit_length() if scope.is_flag else scope.highest + 1


def _the_number(arguments: Sequence[ast.expr]) -> ast.expr | None:
    """The one argument that is no text. Of two, either may be the value."""
    numbers = [each for each in arguments if not isinstance(getattr(each, "value", 0), str)]
    return numbers[0] if len(numbers) == 1 else None


def _inner_statements(node: ast.AST) -> Iterator[ast.stmt]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt):
            yield child
        elif isinstance(child, ast.ExceptHandler):
            yield from child.body


def _rows(node: ast.expr) -> Iterator[tuple[str, ast.expr | ast.keyword, ast.expr]]:
    pairs: list[Sequence[ast.expr | None]] = []
    match node:
        case ast.Dict(keys=keys, values=values):
            pairs = list(zip(keys, values, strict=True))
        case ast.List(elts=elements) | ast.Tuple(elts=elements):
            pairs = [each.elts for each in elements if isinstance(each, ast.Tuple)]
        case ast.Call(func=function, keywords=keywords) if dotted(function)[-1:] in _MAKERS:
            yield from ((each.arg, each, each.value) for each in keywords if each.arg)
    for pair in pairs:
        match pair:
            case [ast.Constant(value=str(name)) as key, ast.expr() as value]:
                yield name.encode(errors="replace").decode(), key, value
