"""TypeScript and JavaScript: enums, constants, exports, object literals and unions of strings."""

import posixpath
import re
from collections import Counter
from functools import cached_property

import tree_sitter_typescript
from msgspec.structs import replace
from tree_sitter import Node

from enumcat.catalogue import names
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import (
    Declaration,
    Doubt,
    Entry,
    InFile,
    Shape,
    Written,
)
from enumcat.languages.integers import INT, UNSIGNED, IntType
from enumcat.languages.outcome import UnknownValueError
from enumcat.languages.treesitter.language import TreeLanguage
from enumcat.languages.treesitter.reading import (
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
    within,
)
from enumcat.languages.treesitter.values import Context, Integer, Result, TreeResolver, exactly

_BIG = IntType(128, signed=True)
_SAFE = 2**53
_EXPORTS = ("module", "exports", "this")
_TRANSPARENT = ("as_expression", "satisfies_expression", "non_null_expression", "literal_type")
_NAMESPACES = ("internal_module", "module")
_CLASSES = ("class_declaration", "abstract_class_declaration", "class")
_NOT_SCALAR = re.compile(r"function|class|true|false|null|new_|regex|jsx")
# As the compiler writes an enum: `Kind[Kind["A"] = 0] = "A"`.
_COMPILED_MEMBER = re.compile(r"""(\w+)\[(["'])\w+\2\]""")
_CHANGE = re.compile(
    rb"(?<![\w.])(\w++)\s*+(?:(?:[-+*/%|&^]|<<|>>)?=(?![=>])|\+\+|--)|(?:\+\+|--)(\w++)"
)
_EXPORT_OF_NAMES = re.compile(r"\bexport\s*+(?:type\s*+)?(\{[^{}]*+\}|(?:default\s|=)\s*+[\w$]++)")
_EXTENSION = re.compile(r"(?:/index)?(?:\.d)?(?:\.[cm]?[jt]sx?)?$")
_REASSIGNED = Doubt(WarningCode.UNKNOWN_VALUE, "the variable is changed later")
_AMBIENT = Doubt(WarningCode.HIDDEN_VALUES, "a declared enum's members get their values elsewhere")


class _Reader(TreeReader):
    def prepared(self, text: str) -> str:
        self.root = (_EXTENSION.sub("", posixpath.normpath(self.file), count=1),)
        return text

    def visit(self, node: Node, scope: Scope) -> Visits:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        if node.type in ("if_statement", "switch_statement", "try_statement"):
            self.mark_conditional(line_of(node), node.end_point[0] + 1)
        if node.type == "enum_declaration" and body:
            self._enum(
                node, body, scope.enter(text_of(name), is_public=self._is_public(node, name))
            )
        elif node.type in (*_NAMESPACES, *_CLASSES) and body:
            self.mark_extent(node)
            path = () if string_of(name) else names.split(text_of(name))
            yield body, scope.enter(*path, is_seen=node.type in _NAMESPACES)
        elif node.type == "object":
            yield from self._object(node, scope)
        elif node.type in ("variable_declarator", "public_field_definition") and name:
            yield from self._variable(node, name, scope)
        elif node.type == "assignment_expression":
            yield from self._assignment(node, scope)
        elif node.type == "type_alias_declaration":
            self._union(node, scope.enter(text_of(name)))
        elif node.type == "import_statement":
            self._import(node)
        elif node.type == "function_declaration":
            self._function(text_of(name), node, scope)
        elif node.type != "method_definition":
            yield from within(node, scope)

    def _is_public(self, node: Node, name: Node | None) -> bool:
        is_field = node.type == "class_body" and not text_of(name).startswith(("#", "_"))
        return is_field or self._is_exported(node) or text_of(name) in self._exported_later

    @cached_property
    def _exported_later(self) -> set[str]:
        """The names in `export { A, B as C }`, `export default A` and `export = A`."""
        return set(re.findall(r"[\w$]++", " ".join(_EXPORT_OF_NAMES.findall(self.code.text))))

    def _variable(self, node: Node, name: Node, scope: Scope) -> Visits:
        value = node.child_by_field_name("value")
        annotation = node.child_by_field_name("type")
        literal_type = next(
            (part for part in parts(annotation) if part.type == "literal_type"), None
        )
        if value and re.search(r"\b\d", text_of(annotation)):
            # `const A: 1 = 1` compiles only while the two agree, so neither may be changed alone.
            self.mark_conditional(line_of(node), node.end_point[0] + 1)
        if (value := value or literal_type) and name.type.endswith("identifier"):
            yield from self._assign(node.parent or node, name, value, scope)

    def _assign(
        self, item: Node, name: Node, value: Node, scope: Scope, table: Declaration | None = None
    ) -> Visits:
        inner, own = value, text_of(name).strip("\"'")
        while inner.type in (*_TRANSPARENT, "parenthesized_expression") and parts(inner):
            inner = parts(inner)[0]
        if inner.type == "arrow_function":
            self._function(own, inner, scope)
        elif inner.type == "array":
            rows = [(str(index), element) for index, element in enumerate(parts(inner))]
            self.add_names(inner, scope.enter(own), rows)
        elif inner.type in ("object", "class") or (
            inner.type == "call_expression" and "{" in text_of(inner)
        ):
            yield inner, scope.enter(own, is_seen=False)
        elif not _NOT_SCALAR.search(inner.type) and text_of(inner) != "void 0":
            entry = self.entry(item, name, value, is_public=self._is_public(item, name))
            if item.children[0].type in ("let", "var") and self._changes[own.encode()] > 1:
                entry = replace(entry, doubt=_REASSIGNED)
            if table:
                self.add_group((table.name, table.in_file), table, [entry])
            else:
                self.add_constant(entry, item, scope)

    def _assignment(self, node: Node, scope: Scope) -> Visits:
        left, right = parts(node)[0], parts(node)[-1]
        target = text_of(left)
        is_an_index = node.parent is not None and node.parent.type == "subscript_expression"
        compiled = _COMPILED_MEMBER.fullmatch(target)
        if compiled and (is_an_index or _is_a_parameter(compiled[1], node)):
            inner = Scope((compiled[1],))
            enum = replace(self.declaration(node, inner, Shape.ENUM), in_file=InFile(self.file, 0))
            yield from self._assign(node, parts(left)[-1], right, inner, enum)
        elif target in ("module.exports", "exports"):
            yield right, scope
        elif left.type == "member_expression" and right.type != "assignment_expression":
            owner = [part for part in names.split(target)[:-1] if part not in _EXPORTS]
            yield from self._assign(
                node, parts(left)[-1], right, scope.enter(*owner, is_seen=False)
            )
        else:
            yield from ((left, scope), (right, scope))

    def _object(self, node: Node, scope: Scope) -> Visits:
        self.mark_extent(node)
        table = self.declaration(node, scope, Shape.TABLE if scope.path else Shape.CONSTANTS)
        numbered = []
        for pair in parts(node):
            key, value = pair.child_by_field_name("key"), pair.child_by_field_name("value")
            if key and value and key.type in ("property_identifier", "string"):
                yield from self._assign(pair, key, value, scope, table)
            elif key and key.type == "number":
                numbered.append((text_of(key), value))
        self.add_names(node, scope, numbered)

    def _enum(self, node: Node, body: Node, scope: Scope) -> None:
        is_counted = node.children[0].type == "const" or not self._is_ambient(node)
        members = []
        for part in parts(body):
            if part.type == "enum_assignment":
                members.append((part, self.entry(part, parts(part)[0], parts(part)[-1])))
            elif not part.is_error:
                entry = self.entry(part, part, None)
                members.append((part, entry if is_counted else replace(entry, doubt=_AMBIENT)))
        self.add_enum(node, scope, members)

    def _union(self, node: Node, scope: Scope) -> None:
        pending, entries = parts(node)[-1:], []
        while pending:
            part = pending.pop()
            if part.type == "union_type":
                pending += reversed(parts(part))
            elif (text := string_of(part)) is not None:
                entries.append(Entry(text, text_of(part), written=Written(line_of(part))))
        if len(entries) > 1:
            self.mark_extent(node)
            self.add_group(node.id, self.declaration(node, scope, Shape.STRINGS), entries)

    def _import(self, node: Node) -> None:
        source = string_of(node.child_by_field_name("source")) or ""
        path = posixpath.normpath(posixpath.join(posixpath.dirname(self.file), source))
        module = _EXTENSION.sub("", path, count=1)
        pending = parts(node)
        while pending:
            part = pending.pop()
            if part.type == "import_specifier":
                target = (module, field_text(part, "name"))
                self.evidence.append(Import(self.file, self.root, text_of(parts(part)[-1]), target))
            elif part.type == "namespace_import":
                name = text_of(parts(part)[-1])
                self.evidence.append(Import(self.file, self.root, name, (module,)))
            else:
                pending += parts(part)

    def _function(self, name: str, node: Node, scope: Scope) -> None:
        body = node.child_by_field_name("body")
        if [part.type for part in parts(body)] == ["return_statement"]:
            body = next(iter(parts(parts(body)[0])), None)
        if body and body.type != "statement_block":
            declared = parts(node.child_by_field_name("parameters"))
            given = [field_text(part, "pattern") for part in declared]
            parameters = tuple(
                (parameter, "") for parameter in given or [field_text(node, "parameter")]
            )
            path = (*self.root, *scope.path, name)
            self.evidence.append(Formula(self.file, path, parameters, text_of(body), ""))

    def _is_exported(self, node: Node) -> bool:
        holder = node.parent
        return (holder is not None and holder.type == "export_statement") or self._is_ambient(node)

    def _is_ambient(self, node: Node | None) -> bool:
        while node and node.type != "ambient_declaration":
            node = node.parent
        return node is not None or bool(re.search(r"\.d\.[cm]?ts$", self.code.path or ""))

    @cached_property
    def _changes(self) -> Counter[bytes]:
        """How often each name is given a value."""
        return Counter(b"".join(found) for found in _CHANGE.findall(self.source))


def _is_a_parameter(name: str, node: Node) -> bool:
    """The compiler fills an enum in a function that takes it, as in `(function (Kind) {`."""
    around = node.parent
    while around:
        if parameters := field_text(around, "parameters") or field_text(around, "parameter"):
            return parameters.strip("() \n") == name
        around = around.parent
    return False


class _Values(TreeResolver):
    statement = "let _ = ", ";"
    leading_zero_is_octal = True
    has_characters = False
    has_fractions = True

    def search(self, name: names.Path, context: Context) -> tuple[names.Path, list[names.Path]]:
        if name[0] == "this" and name[1:]:
            return name[1:], [context.lookup.home]
        return super().search(name, context)

    def literal(self, value: int, suffix: str) -> Integer:
        if suffix == "n":
            return Integer(value, _BIG)
        return _double(value)

    def unwrap(self, node: Node, context: Context) -> Result | None:
        if node.type not in _TRANSPARENT:
            return None
        return self.evaluate(parts(node)[0], context)

    def unary(self, sign: str, operand: Integer, context: Context) -> Integer:
        value, kind = operand
        results = {"+": value, "-": -value, "~": ~value if kind else ~INT.convert(value)}
        if sign not in results:
            raise UnknownValueError(f"{sign} gives no integer")
        return Integer(results[sign], kind)

    def binary(self, sign: str, left: Integer, right: Integer, context: Context) -> Integer:
        first, second = left.value, right.value
        if sign == "**" and 0 <= second <= _BIG.bits and abs(first) < _SAFE:
            if left.type:
                return Integer(first**second, _BIG)
            return _double(first**second)
        if left.type:
            return Integer(exactly(sign, first, second), _BIG)
        if sign == ">>>":
            return Integer(UNSIGNED.convert(first) >> second % INT.bits)
        if sign in ("<<", ">>"):
            second %= INT.bits
        if sign in ("<<", ">>", "|", "&", "^"):
            return Integer(INT.convert(exactly(sign, INT.convert(first), second)))
        if sign == "/" and exactly("%", first, second):
            raise UnknownValueError("the result is a fraction")
        return _double(exactly(sign, first, second))


def _double(value: int) -> Integer:
    if abs(value) > _SAFE:
        raise UnknownValueError("a double may round the value")
    return Integer(value)


class TypeScript(TreeLanguage):
    """The plug-in of both languages."""

    reader, values = _Reader, _Values

    def grammar(self, path: str) -> object:
        """Only plain TypeScript has casts that look like JSX."""
        if not path or path.lower().endswith("ts"):
            return tree_sitter_typescript.language_typescript()
        return tree_sitter_typescript.language_tsx()
