"""Java: enums, and fields that are static and final."""

import re
from collections.abc import Iterator

import tree_sitter_java
from msgspec.structs import replace
from tree_sitter import Node

from enumcat.catalogue import names
from enumcat.catalogue.findings import (
    Declaration,
    Doubt,
    Entry,
    Written,
)
from enumcat.languages.integers import CHAR, INT, LONG, IntType
from enumcat.languages.outcome import NO_NUMBER, UnknownValueError
from enumcat.languages.treesitter.language import TreeLanguage
from enumcat.languages.treesitter.reading import (
    ClassBases,
    Formula,
    Import,
    Scope,
    TreeReader,
    Visits,
    field_text,
    line_of,
    parts,
    string_of,
    text_of,
    with_wire_name,
    within,
)
from enumcat.languages.treesitter.values import Context, Integer, Result, TreeResolver, exactly

_TYPES = {
    **dict.fromkeys(("byte", "Byte"), CHAR),
    **dict.fromkeys(("short", "Short"), IntType(16, signed=True)),
    **dict.fromkeys(("char", "Character"), IntType(16, signed=False)),
    **dict.fromkeys(("int", "Integer"), INT),
    **dict.fromkeys(("long", "Long"), LONG),
}
_CLASSES = tuple(
    f"{kind}_declaration" for kind in ("class", "interface", "enum", "record", "annotation_type")
)
_BASE_LISTS = ("superclass", "super_interfaces", "extends_interfaces")
_NO_NUMBERS = ("string_literal", "null_literal", "true", "false", "class_literal")
_NUMBER = re.compile(r"\b\d|\b[A-Z][A-Z_]++\b")  # Or what may be the name of one.
_OCTAL_WITH_UNDERSCORE = re.compile(r"(?<![\w.\"'])0_(?=\d)")


class _Reader(TreeReader):
    declares_scope = True

    def prepared(self, text: str) -> str:
        return _OCTAL_WITH_UNDERSCORE.sub("00", text)  # The grammar does not know `0_755`.

    def visit(self, node: Node, scope: Scope) -> Visits:
        if node.type in _CLASSES and (body := node.child_by_field_name("body")):
            inner = scope.enter(field_text(node, "name"), is_public=_is_public(node))
            self._class(node, body, inner)
            yield body, inner
        elif node.type in ("field_declaration", "constant_declaration"):
            self._fields(node, scope)
        elif node.type == "method_declaration":
            self._method(node, scope)
        elif node.type == "package_declaration":
            self.root = self.module = names.split(text_of(parts(node)[-1]))
        elif node.type == "import_declaration":
            target = names.split(text_of(parts(node)[0]))
            name = "*" if parts(node)[-1].type == "asterisk" else target[-1]
            self.evidence.append(Import(self.file, self.root, name, target))
        elif node.type in ("program", "ERROR") or "_body" in node.type:
            yield from within(node, scope)

    def _class(self, node: Node, body: Node, scope: Scope) -> None:
        self.evidence.append(ClassBases((*self.root, *scope.path), tuple(_bases(node))))
        if node.type != "enum_declaration":
            self.mark_extent(node)
            return
        constants = [part for part in parts(body) if part.type == "enum_constant"]
        is_counted = not any(
            parts(constant.child_by_field_name("arguments")) for constant in constants
        )
        signatures = _constructors(body)
        members = [
            (constant, self._member(constant, signatures, is_counted)) for constant in constants
        ]
        # Where no member has a number or a string, code can only go by the ordinals.
        has_ordinals = all(_carries_nothing(entry) for _, entry in members)
        if has_ordinals:
            members = [(part, _with_ordinal(entry, n)) for n, (part, entry) in enumerate(members)]
        self.add_enum(node, scope, members, is_unnumbered=is_counted or has_ordinals)

    def _member(self, node: Node, signatures: list[list[str]], is_counted: bool) -> Entry:
        """A member's value is the one integer that its constructor gets, or else its ordinal."""
        name = node.child_by_field_name("name") or node
        arguments = parts(node.child_by_field_name("arguments"))
        if is_counted:
            return with_wire_name(self.entry(node, name, None), node)
        fitting = [types for types in signatures if len(types) == len(arguments)]
        types = fitting[0] if len(fitting) == 1 else [""] * len(arguments)
        numbers = []
        for argument, type_name in zip(arguments, types, strict=True):
            if argument.type not in _NO_NUMBERS and type_name in ("", *_TYPES):
                numbers.append((argument, type_name))
        if len(numbers) == 1:
            return self.entry(node, name, *numbers[0])
        text = string_of(arguments[0]) if len(arguments) == 1 else None
        return replace(
            self.entry(node, name, None),
            expression=", ".join(map(text_of, arguments)) or None,
            doubt=NO_NUMBER,
            written=Written(line_of(name), carries=text),
        )

    def _fields(self, node: Node, scope: Scope) -> None:
        modifiers = _modifiers(node)
        is_final = node.type == "constant_declaration" or {"static", "final"} <= modifiers
        is_private = "private" in modifiers
        for declarator in node.children_by_field_name("declarator"):
            name, value = (declarator.child_by_field_name(field) for field in ("name", "value"))
            is_constant = is_final and bool(value)
            self.add_field(text_of(name), scope, is_constant=is_constant, is_private=is_private)
            if not (is_final and name and value):
                continue
            if value.type == "array_initializer":
                rows = [(str(index), item) for index, item in enumerate(parts(value))]
                self.add_names(node, scope.enter(text_of(name)), rows)
            else:
                type_name, is_public = field_text(node, "type"), _is_public(node)
                entry = self.entry(node, name, value, type_name, is_public=is_public)
                self.add_constant(entry, node, scope)

    def _method(self, node: Node, scope: Scope) -> None:
        body = parts(node.child_by_field_name("body"))
        if "static" in _modifiers(node):
            parameters = tuple(
                (field_text(part, "name"), field_text(part, "type"))
                for part in parts(node.child_by_field_name("parameters"))
            )
            path = (*self.root, *scope.path, field_text(node, "name"))
            returned = ""
            if [part.type for part in body] == ["return_statement"]:
                returned = "".join(map(text_of, parts(body[0])))
            self.evidence.append(
                Formula(self.file, path, parameters, returned, field_text(node, "type"))
            )


def _bases(node: Node) -> Iterator[names.Path]:
    for part in parts(node):
        if part.type in _BASE_LISTS:
            listed = part if part.type == "superclass" else parts(part)[0]
            yield from filter(None, (names.split(text_of(base)) for base in parts(listed)))


def _modifiers(node: Node) -> set[str]:
    return {modifier.type for modifier in node.children[0].children}


def _carries_nothing(entry: Entry) -> bool:
    has_text = entry.written is not None and entry.written.carries is not None
    return entry.doubt == NO_NUMBER and not has_text and not _NUMBER.search(entry.expression or "")


def _with_ordinal(entry: Entry, ordinal: int) -> Entry:
    return replace(entry, written=replace(entry.written or Written(0), carries=ordinal))


def _is_public(node: Node) -> bool:
    in_interface = node.parent is not None and node.parent.type == "interface_body"
    return in_interface or not _modifiers(node).isdisjoint(("public", "protected"))


def _constructors(body: Node) -> list[list[str]]:
    """The types of the parameters of each constructor of an enum."""
    signatures = []
    for section in parts(body):
        for member in parts(section):
            if member.type == "constructor_declaration":
                parameters = parts(member.child_by_field_name("parameters"))
                signatures.append([field_text(part, "type") or "..." for part in parameters])
    return signatures


class _Values(TreeResolver):
    statement = "class _A { int _a = ", "; }"
    leading_zero_is_octal = True
    members_are_numbers = False

    def counts(self, enum: Declaration) -> Doubt | None:
        if any(entry.expression for entry in enum.entries):
            return NO_NUMBER
        return None

    def named(self, name: names.Path, context: Context) -> Result:
        if len(name) == 2 and name[0] in _TYPES and name[1] in ("MIN_VALUE", "MAX_VALUE"):
            kind = _TYPES[name[0]]
            return Integer(kind.lowest if name[1] == "MIN_VALUE" else kind.highest, kind)
        return super().named(name, context)

    def literal(self, value: int, suffix: str) -> Integer:
        kind = LONG if suffix else INT
        return Integer(kind.convert(value), kind)

    def unwrap(self, node: Node, context: Context) -> Result | None:
        type_name = field_text(node, "type")
        if node.type == "cast_expression":
            return _converted(self.integer(parts(node)[-1], context), type_name)
        if node.type == "object_creation_expression" and type_name in context.lookup.home[-1:]:
            arguments = parts(node.child_by_field_name("arguments"))
            numbers = [argument for argument in arguments if argument.type not in _NO_NUMBERS]
            if len(numbers) == 1:
                return self.evaluate(numbers[0], context)
        return None

    def unary(self, sign: str, operand: Integer, context: Context) -> Integer:
        results = {"+": operand.value, "-": -operand.value, "~": ~operand.value}
        if sign not in results:
            raise UnknownValueError(f"{sign} gives no integer")
        kind = LONG if operand.type == LONG else INT
        return Integer(kind.convert(results[sign]), kind)

    def binary(self, sign: str, left: Integer, right: Integer, context: Context) -> Integer:
        is_shift = sign in ("<<", ">>", ">>>")
        kind = LONG if left.type == LONG or (right.type == LONG and not is_shift) else INT
        first = left.value % (1 << kind.bits) if sign == ">>>" else left.value
        second = right.value % kind.bits if is_shift else right.value
        return Integer(kind.convert(exactly(sign[:2], first, second)), kind)

    def declared(self, number: Integer, context: Context) -> Integer:
        if context.type_name in (*_TYPES, "float", "double"):
            return _converted(number, context.type_name)
        return number


def _converted(number: Integer, type_name: str) -> Integer:
    if type_name not in _TYPES:
        raise UnknownValueError(f"{type_name} is no integer type")
    return Integer(_TYPES[type_name].convert(number.value), _TYPES[type_name])


class Java(TreeLanguage):
    """The plug-in."""

    reader, values = _Reader, _Values
    long_suffix = "L"

    def grammar(self, path: str) -> object:
        return tree_sitter_java.language()
