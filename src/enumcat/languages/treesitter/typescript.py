"""The constants in TypeScript and JavaScript: enums, constants, exports and object literals."""

import re
from collections.abc import Iterator

import tree_sitter_typescript
from tree_sitter import Node

from enumcat.catalogue import names
from enumcat.languages.bindings import File, Group, Sighting
from enumcat.languages.integers import INT, UNSIGNED, IntType
from enumcat.languages.outcome import UnknownValueError
from enumcat.languages.treesitter.trees import (
    Definition,
    Number,
    TreeReader,
    exactly,
    line_of,
    parts,
    text_of,
)

_BIG = IntType(128, signed=True)
_SAFE = 2**53
_EXPORTS = ("module", "exports", "this")
_TRANSPARENT = ("as_expression", "satisfies_expression", "non_null_expression", "literal_type")
_SCOPES = ("internal_module", "module", "class_declaration", "abstract_class_declaration", "class")
_NOT_SCALAR = re.compile(r"function|class|array|true|false|null|new_|regex|jsx")
# As the compiler writes an enum: `Kind[Kind["A"] = 0] = "A"`.
_COMPILED_MEMBER = re.compile(r"""(\w+)\[(["'])\w+\2\]""")


def read_constants(file: File) -> Iterator[Sighting]:
    """The reader of both languages. Only plain TypeScript has casts that look like JSX."""
    grammars = tree_sitter_typescript
    is_plain = file.path.endswith(("ts", "TS"))
    grammar = grammars.language_typescript() if is_plain else grammars.language_tsx()
    return _Script(grammar).read(file.text)


class _Script(TreeReader):
    leading_zero_is_octal = True
    has_characters = False

    def visit(self, node: Node, scope: names.Path) -> Iterator[tuple[Node, names.Path]]:
        name, value = node.child_by_field_name("name"), node.child_by_field_name("value")
        body = node.child_by_field_name("body")
        if node.type in ("if_statement", "switch_statement", "try_statement"):
            self.mark_condition(node, node)
        if node.type == "enum_declaration" and body:
            self._enum(node, body, (*scope, text_of(name)))
        elif node.type in _SCOPES and body:
            self.mark_block(node)
            yield body, (*scope, *names.split(text_of(name)))
        elif node.type == "object":
            yield from self._object(node, scope)
        elif node.type in ("variable_declarator", "public_field_definition") and name:
            annotation = parts(node.child_by_field_name("type"))
            literal_type = next((e for e in annotation if e.type == "literal_type"), None)
            if value and literal_type:  # `const A: 1 = 1` compiles only while the two agree.
                self.mark_condition(node, node)
            value = value or literal_type
            if value and name.type.endswith("identifier"):
                yield from self._assign(name, value, Group(scope))
        elif node.type == "assignment_expression":
            yield from self._assignment(node, scope)
        elif node.type not in ("function_declaration", "method_definition"):
            yield from ((child, scope) for child in parts(node))

    def _assign(self, name: Node, value: Node, group: Group) -> Iterator[tuple[Node, names.Path]]:
        inner = value
        while inner.type in (*_TRANSPARENT, "parenthesized_expression"):
            inner = parts(inner)[0]
        if inner.type in ("object", "call_expression", "class"):
            yield inner, (*group.path, text_of(name).strip("\"'"))
        elif not _NOT_SCALAR.search(inner.type) and text_of(inner) != "void 0":
            self.define(Definition(name, group, group.path, value))

    def _assignment(self, node: Node, scope: names.Path) -> Iterator[tuple[Node, names.Path]]:
        left, right = parts(node)[0], parts(node)[-1]
        target = text_of(left)
        if compiled := _COMPILED_MEMBER.fullmatch(target):
            yield from self._assign(parts(left)[-1], right, Group((compiled[1],), "enum"))
        elif target in ("module.exports", "exports"):
            yield right, scope
        elif left.type == "member_expression" and right.type != "assignment_expression":
            owner = tuple(part for part in names.split(target)[:-1] if part not in _EXPORTS)
            yield from self._assign(parts(left)[-1], right, Group((*scope, *owner)))
        else:
            yield from ((left, scope), (right, scope))

    def _object(self, node: Node, path: names.Path) -> Iterator[tuple[Node, names.Path]]:
        self.mark_block(node)
        group = Group(path, "table" if path else "list", line_of(node))
        for pair in parts(node):
            key, value = pair.child_by_field_name("key"), pair.child_by_field_name("value")
            if key and value and key.type in ("property_identifier", "string"):
                yield from self._assign(key, value, group)

    def _enum(self, node: Node, body: Node, path: names.Path) -> None:
        # In `declare enum`, a member without a value is not counted: it is set elsewhere.
        is_ambient = node.parent is not None and node.parent.type == "ambient_declaration"
        is_counted = not is_ambient or node.children[0].type == "const"
        group = Group(path, "enum", line_of(node))
        members = [
            Definition(parts(each)[0], group, path, parts(each)[-1])
            if each.type == "enum_assignment"
            else Definition(each, group, path, is_settled=is_counted)
            for each in parts(body)
            if not each.is_error
        ]
        self.mark_block(node)
        self.define_members(members, body)

    def literal(self, value: int, suffix: str) -> Number:
        return Number(value, _BIG) if suffix == "n" else _double(value)

    def operand(self, node: Node, within: Definition) -> tuple[Node, str] | None:
        return (parts(node)[0], "") if node.type in _TRANSPARENT else None

    def unary(self, sign: str, operand: Number, within: Definition) -> Number:
        value, kind = operand
        results = {"+": value, "-": -value, "~": ~value if kind else ~INT.convert(value)}
        if sign not in results:
            raise UnknownValueError(f"{sign} gives no integer")
        return Number(results[sign], kind)

    def binary(self, sign: str, left: Number, right: Number, within: Definition) -> Number:
        first, second = left.value, right.value
        if sign == "**" and 0 <= second <= _BIG.bits and abs(first) < _SAFE:
            return Number(first**second, _BIG) if left.type else _double(first**second)
        if left.type:
            return Number(exactly(sign, first, second), _BIG)
        if sign == ">>>":
            return Number(UNSIGNED.convert(first) >> second % INT.bits)
        if sign in ("<<", ">>", "|", "&", "^"):
            second = second % INT.bits if sign in ("<<", ">>") else second
            return Number(INT.convert(exactly(sign, INT.convert(first), second)))
        if sign == "/" and exactly("%", first, second):
            raise UnknownValueError("the result is a fraction")
        return _double(exactly(sign, first, second))


def _double(value: int) -> Number:
    if abs(value) > _SAFE:
        raise UnknownValueError("a double may round the value")
    return Number(value)
