"""What Python writes as data: dicts, lists, `Literal`s, enums made by a call, and cffi's C."""

import ast
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from enumcat.catalogue.findings import Embedded, Shape
from enumcat.languages.python.expression import dotted, spelled
from enumcat.languages.python.modules import Module
from enumcat.languages.python.parsing import Parsed

_MAKERS = ("dict", "enum", "SimpleNamespace")
_ENUM_BASE = re.compile(r"(?:enum\.)?(?:(?:Int|Str)?Enum|(?:Int)?Flag)")


class NamedValue(NamedTuple):
    """A name, the line that it stands on, and what it is given."""

    name: str
    line: int
    value: ast.expr


class Container(NamedTuple):
    """Some named values."""

    shape: Shape
    rows: list[NamedValue]
    bases: tuple[str, ...] = ()


def read(node: ast.expr, module: Module) -> Container | None:
    """What an expression holds, if it is a container of names. A call may wrap one."""
    match node:
        case ast.Dict(keys=keys, values=values):
            return _pairs(list(zip(keys, values, strict=True)))
        case ast.List(elts=items) | ast.Tuple(elts=items):
            pairs = [item.elts for item in items if isinstance(item, ast.Tuple)]
            return _pairs(pairs) or _names(items)
        case ast.Subscript(value=head, slice=ast.Tuple(elts=items)):
            rows = [NamedValue(name, item.lineno, item) for item in items if (name := _text(item))]
            if dotted(head)[-1:] == ("Literal",) and rows:
                return Container(Shape.STRINGS, rows)
        case ast.Call():
            return _made_by(node, module)
    return None


def items_of(node: ast.expr, count: int) -> Sequence[ast.expr]:
    """What each of so many targets is given when the expression is unpacked, if that is plain."""
    match node:
        case ast.Tuple(elts=items) | ast.List(elts=items) if len(items) == count:
            if any(isinstance(item, ast.Starred) for item in items):
                return ()
            return items
        case ast.Call(func=ast.Name(id="range"), args=[_]):
            return [ast.Constant(number) for number in range(count)]
        case ast.Call(func=ast.Name(id="range"), args=[start, _]):
            return [ast.BinOp(start, ast.Add(), ast.Constant(number)) for number in range(count)]
    return ()


def c_declarations(parsed: Parsed) -> Iterator[Embedded]:
    """The strings that are given to cffi's `cdef`, each in its place within the file."""
    lines = [line.encode(errors="replace") for line in parsed.lines]
    kept = [b""] * len(lines)
    for node in ast.walk(parsed.tree):
        match node:
            case ast.Call(
                func=ast.Attribute(attr="cdef"), args=[ast.Constant(value=str()) as text]
            ):
                first, last = text.lineno - 1, (text.end_lineno or text.lineno) - 1
                kept[first : last + 1] = lines[first : last + 1]
                kept[last] = kept[last][: text.end_col_offset].rstrip(b"\"'")
                inside = kept[first][text.col_offset :].lstrip(b"rRuU").lstrip(b"\"'")
                kept[first] = inside.rjust(len(kept[first]))
    if any(kept):
        yield Embedded("c", b"\n".join(kept).decode(errors="replace"))


def _made_by(call: ast.Call, module: Module) -> Container | None:
    function = module.qualified(call.func) or spelled(call.func)
    if _ENUM_BASE.fullmatch(function) and len(call.args) == 2:
        return _enum(call, function, module)
    if function.rpartition(".")[2] in _MAKERS and call.keywords:
        rows = [NamedValue(word.arg, word.lineno, word.value) for word in call.keywords if word.arg]
        return Container(Shape.TABLE, rows)
    for argument in call.args:
        found = read(argument, module)
        if found and found.shape is Shape.TABLE:
            return found
    return None


def _enum(call: ast.Call, base: str, module: Module) -> Container | None:
    """As in `IntEnum("Gear", "LOW MID")`."""
    members, options = call.args[1], {word.arg: word.value for word in call.keywords}
    if text := _text(members):
        names = [(name, members.lineno) for name in text.replace(",", " ").split()]
    elif (found := read(members, module)) and found.shape is Shape.NAMES:
        names = [(row.name, row.line) for row in found.rows]
    else:
        is_plain = found and "type" not in options
        if found and is_plain:
            return Container(Shape.ENUM, found.rows, (base,))
        return None
    automatic = ast.Call(ast.Name("auto"), [], [])
    rows = [NamedValue(name, line, automatic) for name, line in names]
    if "start" in options and rows and not base.endswith("StrEnum"):
        rows[0] = rows[0]._replace(value=options["start"])
    bases = (spelled(options["type"]), base) if "type" in options else (base,)
    return Container(Shape.ENUM, rows, bases)


def _pairs(pairs: Sequence[Sequence[ast.expr | None]]) -> Container | None:
    by_name, by_number = [], []
    for pair in pairs:
        match pair:
            case [ast.expr() as key, ast.expr() as value]:
                if name := _text(key):
                    by_name.append(NamedValue(name, key.lineno, value))
                elif (name := _text(value)) and spelled(key).lstrip("-").isdigit():
                    by_number.append(NamedValue(name, key.lineno, key))
    if by_name:
        return Container(Shape.TABLE, by_name)
    if not by_number:
        return None
    return Container(Shape.NAMES, by_number)


def _names(items: Sequence[ast.expr]) -> Container | None:
    rows = []
    for index, item in enumerate(items):
        name = _text(item)
        if name is None:
            return None
        rows.append(NamedValue(name, item.lineno, ast.Constant(index)))
    if len(rows) > 1:
        return Container(Shape.NAMES, rows)
    return None


def _text(node: ast.expr) -> str | None:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return node.value.encode(errors="replace").decode()
    return None
