"""The constants in C# code: enums, and fields that are `const` or static and read-only."""

from collections.abc import Iterator

import tree_sitter_c_sharp
from tree_sitter import Node

from enumcat.catalogue import names
from enumcat.languages.bindings import Condition, File, Group, Sighting
from enumcat.languages.integers import CHAR, INT, LONG, UNSIGNED, UNSIGNED_LONG, IntType
from enumcat.languages.outcome import UnknownValueError
from enumcat.languages.treesitter.trees import (
    Definition,
    Number,
    Result,
    TreeReader,
    exactly,
    field_text,
    line_of,
    parts,
    text_of,
)

_TYPES = {
    name: kind
    for spellings, kind in {
        "sbyte SByte": CHAR,
        "byte Byte": IntType(8, signed=False),
        "short Int16": IntType(16, signed=True),
        "ushort UInt16 char": IntType(16, signed=False),
        "int Int32": INT,
        "uint UInt32": UNSIGNED,
        "long Int64": LONG,
        "ulong UInt64": UNSIGNED_LONG,
    }.items()
    for name in spellings.split()
}
_CONDITIONS = ("preproc_if", "preproc_elif", "preproc_else", "preproc_endif")
_SMALL = (_TYPES["sbyte"], _TYPES["short"])
_WIDER = (INT, UNSIGNED, LONG, UNSIGNED_LONG)
_SCOPES = tuple(
    f"{kind}_declaration" for kind in ("namespace", "class", "struct", "interface", "record")
)


def read_constants(file: File) -> Iterator[Sighting]:
    """The reader of C#."""
    yield from _CSharp().read(file.text)
    # The grammar does not say where an `#if` ends.
    opened: list[int] = []
    for number, line in enumerate(file.text.split("\n"), 1):
        directive = "".join(line.split())
        if directive.startswith("#if"):
            opened.append(number)
        elif directive.startswith("#endif") and opened:
            yield Condition(opened.pop(), number)


class _CSharp(TreeReader):
    def __init__(self) -> None:
        super().__init__(tree_sitter_c_sharp.language())
        self._enum_types: dict[str, str] = {}

    def visit(self, node: Node, scope: names.Path) -> Iterator[tuple[Node, names.Path]]:
        body = node.child_by_field_name("body")
        path = (*scope, *names.split(field_text(node, "name")))
        if node.type in _SCOPES and body:
            self.mark_block(node)
            yield body, path
        elif node.type == "enum_declaration" and body:
            self._enum(node, body, path)
        elif node.type == "field_declaration":
            self._fields(node, scope)
        elif node.type not in ("block", "arrow_expression_clause"):
            yield from ((child, scope) for child in parts(node))

    def _enum(self, node: Node, body: Node, path: names.Path) -> None:
        bases = [text_of(each) for each in parts(node) if each.type == "base_list"]
        kind = names.last(bases[0].lstrip(": ")) if bases else "int"
        self._enum_types[field_text(node, "name")] = kind
        group = Group(path, "enum", line_of(node))
        members = [
            Definition(name, group, path, each.child_by_field_name("value"), kind)
            for each in parts(body)
            if each.type == "enum_member_declaration" and (name := each.child_by_field_name("name"))
        ]
        self.mark_block(node)
        self.define_members(members, body, [e for e in parts(body) if e.type in _CONDITIONS])

    def _fields(self, node: Node, scope: names.Path) -> None:
        modifiers = {text_of(each) for each in parts(node) if each.type == "modifier"}
        declaration = parts(node)[-1]
        if "const" in modifiers or {"static", "readonly"} <= modifiers:
            kind = field_text(declaration, "type")
            for declarator in parts(declaration)[1:]:
                if len(sides := parts(declarator)) == 2:
                    self.define(Definition(sides[0], Group(scope), scope, sides[1], kind))

    def _type(self, name: str) -> IntType | None:
        return _TYPES.get(self._enum_types.get(names.last(name), names.last(name)))

    def named(self, path: names.Path, within: Definition) -> Result:
        if len(path) > 1 and path[-1] in ("MinValue", "MaxValue") and path[-2] in _TYPES:
            kind = _TYPES[path[-2]]
            return Number(kind.lowest if path[-1] == "MinValue" else kind.highest, kind)
        return super().named(path, within)

    def literal(self, value: int, suffix: str) -> Number:
        for kind in _WIDER:
            is_ruled_out = ("u" in suffix.lower() and kind.signed) or (
                "l" in suffix.lower() and kind.bits < LONG.bits
            )
            if kind.holds(value) and not is_ruled_out:
                return Number(value, kind)
        raise UnknownValueError("the literal is too large")

    def operand(self, node: Node, within: Definition) -> tuple[Node, str] | None:
        if node.type in ("cast_expression", "checked_expression"):
            return parts(node)[-1], field_text(node, "type")
        return None

    def unary(self, sign: str, operand: Number, within: Definition) -> Number:
        kind = (operand.type or INT).promoted()
        if sign == "~":
            return Number(kind.convert(~operand.value), kind)
        if sign == "-":
            is_int = kind == INT or operand == (-INT.lowest, UNSIGNED)
            return Number(-operand.value, INT if is_int else LONG)
        if sign != "+":
            raise UnknownValueError(f"{sign} gives no integer")
        return Number(operand.value, kind)

    def binary(self, sign: str, left: Number, right: Number, within: Definition) -> Number:
        kind, first, second = (left.type or INT).promoted(), left.value, right.value
        if sign in ("<<", ">>", ">>>"):
            first, second = first % (1 << kind.bits) if sign == ">>>" else first, second % kind.bits
        else:
            kind = max(kind, (right.type or INT).promoted(), key=_WIDER.index)
            # Beside a `uint`, only an `int` that is not negative becomes one too.
            is_mixed = min(first, second) < 0 or not {left.type, right.type}.isdisjoint(_SMALL)
            kind = LONG if kind == UNSIGNED and is_mixed else kind
        return Number(kind.convert(exactly(sign[:2], first, second)), kind)

    def converted(self, number: Number, type_name: str) -> Number:
        if kind := self._type(type_name):
            return Number(kind.convert(number.value), kind)
        raise UnknownValueError(f"the type {type_name} is unknown")

    def declared(self, number: Number, definition: Definition) -> Number:
        return self.converted(number, definition.type_name)
