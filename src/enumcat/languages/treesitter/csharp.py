"""C#: enums, and fields that are `const` or static and read-only."""

import re

import tree_sitter_c_sharp
from tree_sitter import Node

from enumcat.catalogue import names
from enumcat.languages.integers import CHAR, INT, LONG, UNSIGNED, UNSIGNED_LONG, IntType
from enumcat.languages.outcome import UnknownValueError
from enumcat.languages.treesitter.language import TreeLanguage
from enumcat.languages.treesitter.reading import (
    ClassBases,
    Formula,
    Import,
    SameType,
    Scope,
    TreeReader,
    Visits,
    field_text,
    parts,
    text_of,
    with_wire_name,
    within,
)
from enumcat.languages.treesitter.values import Context, Integer, Result, TreeResolver, exactly

_TYPES = {
    **dict.fromkeys(("sbyte", "SByte"), CHAR),
    **dict.fromkeys(("byte", "Byte"), IntType(8, signed=False)),
    **dict.fromkeys(("short", "Int16"), IntType(16, signed=True)),
    **dict.fromkeys(("ushort", "UInt16", "char"), IntType(16, signed=False)),
    **dict.fromkeys(("int", "Int32"), INT),
    **dict.fromkeys(("uint", "UInt32"), UNSIGNED),
    **dict.fromkeys(("long", "Int64"), LONG),
    **dict.fromkeys(("ulong", "UInt64"), UNSIGNED_LONG),
}
_SMALL = (_TYPES["sbyte"], _TYPES["short"])
_WIDER = (INT, UNSIGNED, LONG, UNSIGNED_LONG)
_CLASSES = tuple(f"{kind}_declaration" for kind in ("class", "struct", "interface", "record"))
_DIRECTIVE = re.compile(r"\s*+#\s*+(\w*+)")
_FLAGS = re.compile(r"\bFlags(?:Attribute)?\b")


class _Reader(TreeReader):
    declares_scope = True

    def prepared(self, text: str) -> str:
        """Without directives, so that all arms are read. The grammar would skip an `#else`."""
        lines = text.split("\n")
        arms: list[list[int]] = []  # For each open `#if`, the rows of its directives so far.
        for row, line in enumerate(lines):
            if not (directive := _DIRECTIVE.match(line)):
                continue
            lines[row] = ""
            if directive[1] in ("if", "elif", "else", "endif"):
                self.rows_of_conditions.add(row)
            if directive[1] == "if":
                arms.append([row])
            elif directive[1] in ("elif", "else") and arms:
                arms[-1].append(row)
            elif directive[1] == "endif" and arms:
                first, second, *_ = *arms.pop(), row
                self.mark_conditional(first + 1, row + 1)
                arm = "".join(lines[first:second])
                if arm.count("{") != arm.count("}"):  # Two such arms together would not parse.
                    lines[second:row] = [""] * (row - second)
        return "\n".join(lines)

    def visit(self, node: Node, scope: Scope) -> Visits:
        body, name = node.child_by_field_name("body"), names.split(field_text(node, "name"))
        if node.type == "file_scoped_namespace_declaration":
            self.root = self.module = name
            yield from within(node, scope)
        elif node.type == "namespace_declaration" and body:
            self.mark_extent(node)
            yield body, scope.enter(*name)
        elif node.type in _CLASSES and body:
            inner = scope.enter(*name, is_public=_is_public(node))
            self.mark_extent(node)
            self.evidence.append(ClassBases((*self.root, *inner.path), _bases(node)))
            yield body, inner
        elif node.type == "enum_declaration" and body:
            self._enum(node, body, scope.enter(*name, is_public=_is_public(node)))
        elif node.type == "field_declaration":
            self._fields(node, scope)
        elif node.type == "method_declaration" and body:
            self._method(node, body, scope)
        elif node.type == "using_directive":
            self._using(node, scope)
        elif node.type in ("compilation_unit", "declaration_list", "ERROR"):
            yield from within(node, scope)

    def _using(self, node: Node, scope: Scope) -> None:
        if parts(node):
            target = names.split(text_of(parts(node)[-1]))
            name = field_text(node, "name") or "*"
            self.evidence.append(Import(self.file, (*self.root, *scope.path), name, target))

    def _enum(self, node: Node, body: Node, scope: Scope) -> None:
        type_name = next((base[-1] for base in _bases(node)), None)
        self.evidence.append(SameType(self.file, field_text(node, "name"), type_name or "int"))
        members = []
        for part in parts(body):
            name = part.child_by_field_name("name")
            if name and part.type == "enum_member_declaration":
                entry = self.entry(part, name, part.child_by_field_name("value"))
                members.append((part, with_wire_name(entry, part)))
        attributes = "".join(text_of(part) for part in parts(node) if part.type == "attribute_list")
        flags = bool(_FLAGS.search(attributes))
        self.add_enum(node, scope, members, type_name=type_name, flags=flags)

    def _fields(self, node: Node, scope: Scope) -> None:
        modifiers = _modifiers(node)
        is_fixed = "const" in modifiers or {"static", "readonly"} <= modifiers
        is_private = modifiers.isdisjoint(("public", "protected", "internal"))
        declaration = parts(node)[-1]
        type_name = field_text(declaration, "type")
        for declarator in parts(declaration)[1:]:
            is_constant = is_fixed and len(parts(declarator)) == 2
            own = field_text(declarator, "name")
            self.add_field(own, scope, is_constant=is_constant, is_private=is_private)
            if not is_constant:
                continue
            name, value = parts(declarator)
            if type_name == "string[]" and parts(value):
                items = value if value.type == "initializer_expression" else parts(value)[-1]
                rows = [(str(index), item) for index, item in enumerate(parts(items))]
                self.add_names(node, scope.enter(text_of(name)), rows)
            else:
                entry = self.entry(node, name, value, type_name, is_public=_is_public(node))
                self.add_constant(entry, node, scope)

    def _method(self, node: Node, body: Node, scope: Scope) -> None:
        if [part.type for part in parts(body)] == ["return_statement"]:
            body = parts(body)[0]
        if "static" in _modifiers(node):
            parameters = tuple(
                (field_text(part, "name"), field_text(part, "type"))
                for part in parts(node.child_by_field_name("parameters"))
            )
            path = (*self.root, *scope.path, field_text(node, "name"))
            returned = "" if body.type == "block" else "".join(map(text_of, parts(body)))
            self.evidence.append(
                Formula(self.file, path, parameters, returned, field_text(node, "returns"))
            )


def _modifiers(node: Node) -> set[str]:
    return {text_of(part) for part in parts(node) if part.type == "modifier"}


def _is_public(node: Node) -> bool:
    return not _modifiers(node).isdisjoint(("public", "protected"))


def _bases(node: Node) -> tuple[names.Path, ...]:
    lists = [part for part in parts(node) if part.type == "base_list"]
    return tuple(
        path for listed in lists for base in parts(listed) if (path := names.split(text_of(base)))
    )


class _Values(TreeResolver):
    statement = "class _A { int _a = ", "; }"

    def named(self, name: names.Path, context: Context) -> Result:
        if len(name) > 1 and name[-1] in ("MinValue", "MaxValue") and name[-2] in _TYPES:
            kind = _TYPES[name[-2]]
            return Integer(kind.lowest if name[-1] == "MinValue" else kind.highest, kind)
        return super().named(name, context)

    def literal(self, value: int, suffix: str) -> Integer:
        for kind in _WIDER:
            is_too_signed = "u" in suffix.lower() and kind.signed
            is_too_short = "l" in suffix.lower() and kind.bits < LONG.bits
            if kind.holds(value) and not is_too_signed and not is_too_short:
                return Integer(value, kind)
        raise UnknownValueError("the literal is too large")

    def unwrap(self, node: Node, context: Context) -> Result | None:
        if node.type == "checked_expression":
            return self.evaluate(parts(node)[-1], context)
        if node.type == "cast_expression":
            cast = context._replace(type_name=field_text(node, "type"))
            return self.declared(self.integer(parts(node)[-1], context), cast)
        return None

    def unary(self, sign: str, operand: Integer, context: Context) -> Integer:
        kind = (operand.type or INT).promoted()
        if sign == "~":
            return Integer(kind.convert(~operand.value), kind)
        if sign == "-":
            is_int = kind == INT or operand == (-INT.lowest, UNSIGNED)
            return Integer(-operand.value, INT if is_int else LONG)
        if sign != "+":
            raise UnknownValueError(f"{sign} gives no integer")
        return Integer(operand.value, kind)

    def binary(self, sign: str, left: Integer, right: Integer, context: Context) -> Integer:
        kind, first, second = (left.type or INT).promoted(), left.value, right.value
        if sign == ">>>":
            first %= 1 << kind.bits
        if sign in ("<<", ">>", ">>>"):
            second %= kind.bits
        else:
            kind = max(kind, (right.type or INT).promoted(), key=_WIDER.index)
            # Beside a `uint`, only an `int` that is not negative becomes one too.
            is_mixed = min(first, second) < 0 or not {left.type, right.type}.isdisjoint(_SMALL)
            if kind == UNSIGNED and is_mixed:
                kind = LONG
        return Integer(kind.convert(exactly(sign[:2], first, second)), kind)

    def declared(self, number: Integer, context: Context) -> Integer:
        if not context.type_name:  # An `int`, unless a page leaves the enum's base type out.
            return Integer(number.value, INT if INT.holds(number.value) else number.type)
        if kind := _TYPES.get(self.unaliased(context.type_name, context.file)):
            return Integer(kind.convert(number.value), kind)
        raise UnknownValueError(f"the type {context.type_name} is unknown")


class CSharp(TreeLanguage):
    """The plug-in."""

    reader, values = _Reader, _Values

    def grammar(self, path: str) -> object:
        return tree_sitter_c_sharp.language()
