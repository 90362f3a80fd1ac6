"""The constants in Java code: enums, and fields that are static and final."""

from collections.abc import Iterator

import tree_sitter_java
from tree_sitter import Node

from enumcat.catalogue import names
from enumcat.languages.bindings import File, Group, Sighting
from enumcat.languages.integers import CHAR, INT, LONG, IntType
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
)

_TYPES = {
    "byte": CHAR,
    "short": IntType(16, signed=True),
    "char": IntType(16, signed=False),
    "int": INT,
    "long": LONG,
}
_BOXES = {"Byte": "byte", "Short": "short", "Integer": "int", "Long": "long"}
_CLASSES = (
    "class_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
    "annotation_type_declaration",
)
_NO_NUMBERS = ("string_literal", "null_literal", "true", "false", "class_literal")


def read_constants(file: File) -> Iterator[Sighting]:
    """The reader of Java."""
    return _Java(tree_sitter_java.language()).read(file.text)


class _Java(TreeReader):
    leading_zero_is_octal = True

    def visit(self, node: Node, scope: names.Path) -> Iterator[tuple[Node, names.Path]]:
        if node.type in _CLASSES and (body := node.child_by_field_name("body")):
            path = (*scope, field_text(node, "name"))
            self.mark_block(node)
            if node.type == "enum_declaration":
                self._enum(body, Group(path, "enum", line_of(node)))
            yield body, path
        elif node.type in ("field_declaration", "constant_declaration"):
            self._fields(node, scope)
        elif node.type in ("program", "ERROR") or "_body" in node.type:
            yield from ((child, scope) for child in parts(node))

    def _enum(self, body: Node, group: Group) -> None:
        """A member's value is what its constructor is given, or else its ordinal."""
        constants = [each for each in parts(body) if each.type == "enum_constant"]
        given = [parts(each.child_by_field_name("arguments")) for each in constants]
        is_counted = not any(given)
        group = group._replace(is_nominal=is_counted)
        members = [
            Definition(name, group, group.path, value, is_settled=is_counted or bool(value))
            for constant, arguments in zip(constants, given, strict=True)
            if (name := constant.child_by_field_name("name"))
            for value in [_the_number(arguments)]
        ]
        self.define_members(members, body)

    def _fields(self, node: Node, scope: names.Path) -> None:
        modifiers = {each.type for each in node.children[0].children}
        if node.type == "constant_declaration" or {"static", "final"} <= modifiers:
            for each in node.children_by_field_name("declarator"):
                name, value = each.child_by_field_name("name"), each.child_by_field_name("value")
                if name and value:
                    kind = field_text(node, "type")
                    self.define(Definition(name, Group(scope), scope, value, kind))

    def named(self, path: names.Path, within: Definition) -> Result:
        if len(path) == 2 and path[0] in _BOXES and path[1] in ("MIN_VALUE", "MAX_VALUE"):
            kind = _TYPES[_BOXES[path[0]]]
            return Number(kind.lowest if path[1] == "MIN_VALUE" else kind.highest, kind)
        return super().named(path, within)

    def literal(self, value: int, suffix: str) -> Number:
        kind = LONG if suffix else INT
        return Number(kind.convert(value), kind)

    def operand(self, node: Node, within: Definition) -> tuple[Node, str] | None:
        if node.type == "cast_expression":
            return parts(node)[-1], field_text(node, "type")
        is_own = field_text(node, "type") in within.scope[-1:]
        if node.type == "object_creation_expression" and is_own:
            value = _the_number(parts(node.child_by_field_name("arguments")))
            return (value, "") if value else None
        return None

    def unary(self, sign: str, operand: Number, within: Definition) -> Number:
        results = {"+": operand.value, "-": -operand.value, "~": ~operand.value}
        if sign not in results:
            raise UnknownValueError(f"{sign} gives no integer")
        kind = LONG if operand.type == LONG else INT
        return Number(kind.convert(results[sign]), kind)

    def binary(self, sign: str, left: Number, right: Number, within: Definition) -> Number:
        is_shift = sign in ("<<", ">>", ">>>")
        kind = LONG if left.type == LONG or (right.type == LONG and not is_shift) else INT
        first = left.value % (1 << kind.bits) if sign == ">>>" else left.value
        second = right.value % kind.bits if is_shift else right.value
        return Number(kind.convert(exactly(sign[:2], first, second)), kind)

    def converted(self, number: Number, type_name: str) -> Number:
        if type_name not in _TYPES:
            raise UnknownValueError(f"{type_name} is no integer type")
        return Number(_TYPES[type_name].convert(number.value), _TYPES[type_name])

    def declared(self, number: Number, definition: Definition) -> Number:
        is_primitive = definition.type_name in (*_TYPES, "float", "double")
        return self.converted(number, definition.type_name) if is_primitive else number


def _the_number(arguments: list[Node]) -> Node | None:
    """The one argument that can be a number. Of two, either may be the value."""
    numbers = [each for each in arguments if each.type not in _NO_NUMBERS] or arguments[:1]
    return numbers[0] if len(numbers) == 1 else None
