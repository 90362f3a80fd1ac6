"""From a syntax tree to declarations. A language says only where its constants stand."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple, TypeAlias

from msgspec.structs import replace
from tree_sitter import Node, Parser

from enumcat.catalogue import forms, names
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import (
    Declaration,
    Details,
    Doubt,
    Entry,
    Evidence,
    Extent,
    Finding,
    InFile,
    Shape,
    Unparsed,
    Written,
    gap,
)
from enumcat.catalogue.prose import deprecation_in
from enumcat.languages.protocol import Code
from enumcat.languages.source_text import Lines, literal_in, without_bulk_data

DAMAGED = Doubt(WarningCode.MISSING_MEMBERS, "the code has a syntax error")

_CONDITIONAL = gap(WarningCode.UNDECIDED_IF, "a member stands under a condition")
_TORN = Doubt(WarningCode.UNDECIDED_IF, "an `#if` chooses part of an initialiser")
_ABRIDGED = gap(WarningCode.MISSING_MEMBERS, "the code is abridged")
_DEFINES_A_CONSTANT = re.compile(rb"\benum\s|\bconst\s++(?:\(|\w++\s*+[:=])|\b[A-Z]\w*+\s*+=[^=]")
_ENUM_HEAD = re.compile(rb"\benum\s++(\w++)[^{};=]{0,200}+\{")
_FUNCTION_BODIES = ("block", "statement_block", "constructor_body")
# As in `@JsonProperty("fast")` or `[EnumMember(Value = "fast")]`.
_WIRE_NAME = re.compile(
    r"""\b (?: Json\w*(?:Property|Name) | Json | SerializedName | EnumMember | XmlEnumValue )
        \( \s*+ (?: (?:[Vv]alue|name) \s*+ = \s*+ )? " ([^"\\]*+) " \s*+ [,)]""",
    re.VERBOSE,
)
_PLAIN_STRING = re.compile(r"""(["'])([^"'\\]*)\1""")


class Scope(NamedTuple):
    """The namespaces, modules and classes around a node, within its file."""

    path: names.Path = ()
    sees: names.Path = ()
    """The part of `path` in which a bare name is looked up first."""
    is_public: bool = True

    def enter(self, *parts: str, is_public: bool = True, is_seen: bool = True) -> "Scope":
        """The scope within. If it `is_seen`, its members know each other by their bare names."""
        path = (*self.path, *parts)
        return Scope(path, path if is_seen else self.sees, self.is_public and is_public)


class TreeDetails(Details, frozen=True):
    """Where a declaration's members are found, and where they look for other names."""

    home: names.Path = ()
    sees: names.Path = ()
    flags: bool | None = None
    declares_scope: bool = False

    @property
    def is_scope_declared(self) -> bool:
        return self.declares_scope


class Import(Evidence, frozen=True):
    """A name that a scope takes from elsewhere. `*` takes all the names of the target."""

    file: str
    scope: names.Path
    name: str
    target: names.Path
    is_conditional: bool = False


class Field(Evidence, frozen=True):
    """A name in a class that is private, or is no constant and yet hides those further out."""

    path: names.Path
    is_constant: bool
    is_private: bool


class SameType(Evidence, frozen=True):
    """A type that holds the same numbers as another."""

    file: str
    name: str
    target: str


class ClassBases(Evidence, frozen=True):
    """A class, and those from which it inherits constants."""

    path: names.Path
    bases: tuple[names.Path, ...]


class Formula(Evidence, frozen=True):
    """A function that only returns an expression, as bindings spell C's macros."""

    file: str
    path: names.Path
    parameters: tuple[tuple[str, str], ...]
    """The name and the type of each."""
    body: str
    """Empty if the function does more. It then only stands beside its overloads."""
    type_name: str


Visits: TypeAlias = Iterator[tuple[Node, Scope]]


def text_of(node: Node | None) -> str:
    """The source of a node, if there is one."""
    if not node:
        return ""
    return (node.text or b"").decode()


def field_text(node: Node, field: str) -> str:
    """The source of one of a node's fields."""
    return text_of(node.child_by_field_name(field))


def parts(node: Node | None) -> list[Node]:
    """A node's named children, without comments."""
    if node is None:
        return []
    return [child for child in node.named_children if "comment" not in child.type]


def within(node: Node, scope: Scope) -> Visits:
    """A visit to each child of a node, in the same scope."""
    for child in parts(node):
        yield child, scope


def line_of(node: Node) -> int:
    """The number of a node's first line."""
    return node.start_point[0] + 1


def string_of(node: Node | None) -> str | None:
    """What a string literal without escapes holds."""
    found = _PLAIN_STRING.fullmatch(text_of(node))
    if not found:
        return None
    return found[2]


def with_wire_name(entry: Entry, member: Node) -> Entry:
    """The entry with the string that an annotation gives its member in JSON, if one does."""
    annotations = [part for part in parts(member) if part.type in ("modifiers", "attribute_list")]
    found = _WIRE_NAME.search("".join(map(text_of, annotations)))
    if found is None or entry.written is None:
        return entry
    return replace(entry, written=replace(entry.written, carries=found[1]))


class TreeReader:
    """Reads one file or one block of code."""

    separator: ClassVar[str] = "."
    declares_scope: ClassVar[bool] = False
    """A file names its package, and nothing can be exported from another."""

    def __init__(self, code: Code, language: str, parser: Parser) -> None:
        self.code = code
        self.file = code.file or code.source.page
        self.module: names.Path = ()
        """What the names of the file's declarations start with."""
        self.root: names.Path = ()
        """What other files find its names under."""
        self.evidence: list[Evidence] = []
        self.rows_of_conditions: set[int] = set()
        """Those on which `prepared` has taken out an `#if`, or another part of one."""
        self._language = language
        self._parser = parser
        self._text = without_bulk_data(code.text) + "\n"
        self.lines = Lines(self._text.encode(errors="replace"))
        self.source = b""
        self._conditional_lines: set[int] = set()
        self._groups: dict[object, tuple[Declaration, list[Entry]]] = {}
        self._has_errors = False
        self._enum_lines: set[int] = set()

    def findings(self) -> Iterator[Finding]:
        """All that the code holds."""
        self.source = self.prepared(self._text).encode(errors="replace")
        root = self._parser.parse(self.source).root_node
        self._has_errors = root.has_error
        pending = [(root, Scope())]
        while pending:
            pending += reversed(list(self.visit(*pending.pop())))
        yield from self.evidence
        for declaration, entries in self._groups.values():
            yield replace(declaration, entries=tuple(entries))
        yield from self._losses(root)

    def prepared(self, text: str) -> str:
        """The text as the grammar can read it, with everything in its old place."""
        return text

    def visit(self, node: Node, scope: Scope) -> Visits:
        """Record what a node defines, and yield the nodes within it that may define more."""
        raise NotImplementedError

    def entry(
        self,
        item: Node,
        name: Node,
        value: Node | None,
        type_name: str = "",
        *,
        is_public: bool = True,
    ) -> Entry:
        """The member or constant that `item` defines."""
        line, expression, literal = line_of(name), None, None
        if value:
            row, column = value.start_point
            expression = text_of(value)
            literal = literal_in(expression, row + 1, column)
            if literal and not self.lines.rows[row].startswith(
                literal.text.encode(), literal.column
            ):
                literal = None
        description = self.lines.description(item.start_point, item.end_point)
        return Entry(
            text_of(name).strip("\"'").removeprefix("r#"),
            expression,
            description,
            deprecation_in(description),
            doubt=self._doubt_about(name, value) if value else None,
            written=Written(line, literal, type_name, is_public, line in self._conditional_lines),
        )

    def add_enum(
        self,
        node: Node,
        scope: Scope,
        members: Sequence[tuple[Node, Entry]],
        *,
        type_name: str | None = None,
        flags: bool | None = None,
        is_unnumbered: bool = False,
    ) -> None:
        """Record an enum in its own scope. Counting stops wherever members may be hidden."""
        self.mark_extent(node)
        if node.has_error:
            self._enum_lines.update(range(line_of(node), node.end_point[0] + 2))
        enum = self.declaration(node, scope, Shape.ENUM)
        description = self.lines.description(node.start_point, node.end_point)
        enum = replace(
            enum,
            underlying_type=type_name,
            description=description,
            deprecated=deprecation_in(description),
            details=replace(enum.details, flags=flags),
            in_file=InFile(self.file, line_of(node), self.module, scope.is_public, is_unnumbered),
        )
        self._groups[node.id] = enum, list(self._with_gaps(node, members))

    def add_constant(self, entry: Entry, node: Node, scope: Scope, owner: str = "") -> None:
        """Record a constant of a scope. Those of one `owner`, such as a type, stay together."""
        key = scope.path, owner
        if key not in self._groups:
            group = self.declaration(node, scope, Shape.CONSTANTS)
            if owner:
                group = replace(group, name=self._qualified(*scope.path, owner), scope=None)
            self._groups[key] = group, []
        self._groups[key][1].append(entry)

    def add_group(self, key: object, group: Declaration, entries: Sequence[Entry]) -> None:
        """Record entries under a declaration, or under the earlier one of the same key."""
        self._groups.setdefault(key, (group, []))[1].extend(entries)

    def add_field(self, name: str, scope: Scope, *, is_constant: bool, is_private: bool) -> None:
        """Record what a field means for other classes that use its name."""
        if is_private or not is_constant:
            self.evidence.append(Field((*self.root, *scope.path, name), is_constant, is_private))

    def add_names(self, node: Node, scope: Scope, rows: Sequence[tuple[str, Node | None]]) -> None:
        """Record a table from numbers to names, if each row's node is a string."""
        entries = []
        for number, string in rows:
            name = string_of(string)
            if string is None or name is None:
                return
            entries.append(Entry(name, number, written=Written(line_of(string))))
        if entries:
            self.mark_extent(node)
            self.add_group(node.id, self.declaration(node, scope, Shape.NAMES), entries)

    def declaration(self, node: Node, scope: Scope, shape: Shape) -> Declaration:
        """What stands in a scope, as yet without entries."""
        name = self._qualified(*scope.path)
        return Declaration(
            name if scope.path else None,
            (),
            self.code.form,
            self.code.source,
            self._language,
            scope=None if scope.path else name or None,
            details=TreeDetails(
                (*self.root, *scope.path),
                (*self.root, *scope.sees),
                declares_scope=self.declares_scope,
            ),
            shape=shape,
            in_file=InFile(self.file, line_of(node), self.module, scope.is_public),
        )

    def mark_extent(self, node: Node) -> None:
        """Record the lines of something that a comment may head."""
        self.evidence.append(Extent(line_of(node), node.end_point[0] + 1))

    def mark_conditional(self, first_line: int, last_line: int) -> None:
        """Record that only some builds take some lines. Call it before reading them."""
        self._conditional_lines.update(range(first_line, last_line + 1))

    def is_under_a_condition(self, node: Node) -> bool:
        """Whether only some builds take a node."""
        return line_of(node) in self._conditional_lines

    def is_conditional(self, enum: Node, member: Node) -> bool:
        """Whether a member stands under a condition of its own."""
        return self.is_under_a_condition(member) and not self.is_under_a_condition(enum)

    def _doubt_about(self, name: Node, value: Node) -> Doubt | None:
        if not self.rows_of_conditions.isdisjoint(range(name.start_point[0], value.end_point[0])):
            return _TORN
        if self._has_errors and _is_damaged(value):
            return DAMAGED
        return None

    def _qualified(self, *path: str) -> str:
        return self.separator.join((*self.module, *path))

    def _with_gaps(self, enum: Node, members: Sequence[tuple[Node, Entry]]) -> Iterator[Entry]:
        errors = [error.start_byte for error in _errors(enum)]
        was_conditional = False
        since, last_row = enum.start_byte, enum.start_point[0]
        for node, entry in members:
            is_conditional = self.is_conditional(enum, node)
            if bisect_left(errors, since) < bisect_right(errors, node.end_byte):
                yield gap(DAMAGED.code, DAMAGED.reason)
            elif is_conditional or was_conditional:
                yield _CONDITIONAL
            elif not self.code.path and self.lines.omits_members(last_row, node.start_point[0]):
                yield _ABRIDGED
            yield entry
            was_conditional, since, last_row = is_conditional, node.start_byte, node.end_point[0]

    def _losses(self, root: Node) -> Iterator[Finding]:
        """What syntax errors may have cost. Grammars lag behind, so most errors cost nothing."""
        read = {names.last(declaration.name) for declaration, _ in self._groups.values()}
        for error in _errors(root):
            rows = self.lines.rows[error.start_point[0] : error.end_point[0] + 1]
            text = b"\n".join(rows)
            may_lose = line_of(error) in self._enum_lines or _DEFINES_A_CONSTANT.search(text)
            if may_lose and not _is_in_a_function(error):
                yield Unparsed(self.code.source.page, line_of(error))
            for name in {head.decode() for head in _ENUM_HEAD.findall(text)} - read:
                form = replace(forms.LIST, role=self.code.form.role)
                yield Declaration(name, (), form, self.code.source, self._language)


def _errors(root: Node) -> Iterator[Node]:
    pending = [root] if root.has_error else []
    while pending:
        node = pending.pop()
        if node.is_error or node.is_missing:
            yield node
        else:
            pending += (child for child in reversed(node.children) if child.has_error)


def _is_in_a_function(node: Node | None) -> bool:
    while node and node.type not in _FUNCTION_BODIES:
        node = node.parent
    return node is not None


def _is_damaged(initialiser: Node) -> bool:
    """The parser may have cut an expression short at an error, as in `1 +* 2`."""
    node: Node | None = initialiser
    while node and node.end_byte == initialiser.end_byte:
        after = node.next_sibling
        if after and after.is_error and after.start_point[0] == node.end_point[0]:
            return True
        node = node.parent if after is None else None
    before = initialiser.prev_sibling
    return initialiser.has_error or bool(before and before.is_error)
