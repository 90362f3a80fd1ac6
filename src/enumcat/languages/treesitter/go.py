"""Go: constants. Those of a named type are an enum."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

import tree_sitter_go
from msgspec.structs import replace
from tree_sitter import Node

from enumcat.catalogue import names
from enumcat.catalogue.findings import (
    Declaration,
    Doubt,
    Entry,
    Finding,
    Origin,
    Shape,
    Written,
)
from enumcat.languages.integers import INT, LONG, UNSEEN, UNSIGNED_LONG, IntType
from enumcat.languages.outcome import HIDDEN, UnknownValueError
from enumcat.languages.protocol import Code
from enumcat.languages.treesitter.go_packages import (
    Package,
    PackageImport,
    Packages,
    is_manifest,
    manifests_above,
    read_manifest,
)
from enumcat.languages.treesitter.language import TreeLanguage
from enumcat.languages.treesitter.reading import (
    DAMAGED,
    SameType,
    Scope,
    TreeDetails,
    TreeReader,
    Visits,
    field_text,
    parts,
    text_of,
    within,
)
from enumcat.languages.treesitter.values import Context, Integer, Result, TreeResolver, exactly

_TYPES = {
    **{f"int{bits}": IntType(bits, signed=True) for bits in (8, 16, 32, 64)},
    **{f"uint{bits}": IntType(bits, signed=False) for bits in (8, 16, 32, 64)},
    "int": LONG,
    "uint": UNSIGNED_LONG,
    "uintptr": UNSIGNED_LONG,
    "byte": IntType(8, signed=False),
    "rune": INT,
}
_OPERATIONS = ("binary_expression", "unary_expression", "parenthesized_expression")
_GIVE_A_BOOLEAN = ("==", "!=", "<", "<=", ">", ">=")
_NO_CONVERSIONS = ("len", "cap", "string", "bool", "float32", "float64", "unsafe")
_DECLARATIONS = ("import_", "type_d", "var_")


class _Reader(TreeReader):
    _owners: Mapping[str, str] = {}

    def visit(self, node: Node, scope: Scope) -> Visits:
        if node.type == "source_file":
            self._owners = _owners_in(node)
            if b"//go:build " in self.source:
                self.mark_conditional(1, len(self.lines.rows))
        if node.type == "package_clause":
            self.module = (text_of(parts(node)[0]),)
            folder = posixpath.dirname(self.code.path) if self.code.path else self.code.source.page
            self.root = Package(folder, *self.module)
            self.evidence += manifests_above(self.code.path or "")
        elif node.type == "import_spec":
            path = field_text(node, "path").strip('"`')
            self.evidence.append(PackageImport(self.file, field_text(node, "name"), path))
        elif node.type == "const_declaration":
            self._block(node)
        elif node.type in ("type_spec", "type_alias"):
            name, target = field_text(node, "name"), field_text(node, "type")
            self.evidence.append(SameType(self.file, name, target))
        elif node.type == "var_spec":
            self._names(node)
        elif node.type in ("source_file", "ERROR") or node.type.startswith(_DECLARATIONS):
            yield from within(node, scope)

    def _block(self, block: Node) -> None:
        self.mark_extent(block)
        doubt, last_row = None, block.start_point[0]
        for iota, (spec, repeated) in enumerate(_lines(block)):
            if spec.has_error:
                doubt = DAMAGED
            elif not self.code.path and self.lines.omits_members(last_row, spec.start_point[0]):
                doubt = HIDDEN
            last_row = spec.end_point[0]
            for entry in self._constants(spec, repeated, iota, doubt):
                self._add(entry, block, self._owners.get(entry.name, ""))

    def _constants(
        self, spec: Node, repeated: Node, iota: int, doubt: Doubt | None
    ) -> Iterator[Entry]:
        """The constants of a line. `doubt` is about the lines above it."""
        type_name = field_text(repeated, "type")
        for name, value in _assignments(spec, repeated):
            if text_of(name) == "_" or text_of(value) in ("true", "false"):
                continue
            entry = self.entry(spec, name, value, type_name, is_public=_is_exported(name))
            written = replace(entry.written or Written(0), position=iota)
            if spec is not repeated:
                written = replace(written, literal=None)
            if spec is not repeated or "iota" in text_of(value):
                entry = replace(entry, doubt=entry.doubt or doubt)
            yield replace(entry, written=written)

    def _add(self, entry: Entry, block: Node, owner: str) -> None:
        if not owner.isidentifier() or owner in (*_TYPES, *_NO_CONVERSIONS):
            group = self.declaration(block, Scope(), Shape.CONSTANTS)
            self.add_group(block.id if len(block.named_children) > 1 else "", group, [entry])
            return
        enum = self.declaration(block, Scope((owner,), (), owner[0].isupper()), Shape.ENUM)
        # A type's constants may stand in several files of its folder.
        identity = f"{posixpath.dirname(self.file)} {enum.name}" if self.code.path else None
        lookup = TreeDetails(self.root, self.root)
        self.add_group(owner, replace(enum, details=lookup, origin=Origin(identity)), [entry])

    def _names(self, spec: Node) -> None:
        for value in parts(spec.child_by_field_name("value")):
            if field_text(value, "type").endswith("]string"):
                rows: list[tuple[str, Node | None]] = []
                for index, item in enumerate(parts(value.child_by_field_name("body"))):
                    if item.type == "keyed_element":
                        rows.append((text_of(parts(item)[0]), parts(item)[-1]))
                    else:
                        rows.append((str(index), item))
                if all(number.lstrip("-")[:1].isdigit() for number, _ in rows):
                    self.add_names(spec, Scope((field_text(spec, "name"),)), rows)


def _lines(block: Node) -> Iterator[tuple[Node, Node]]:
    """Each line of constants, with the last line that has values, which it repeats."""
    repeated = block
    for spec in parts(block):
        if parts(spec.child_by_field_name("value")):
            repeated = spec
        yield spec, repeated


def _assignments(spec: Node, repeated: Node) -> Iterator[tuple[Node, Node]]:
    own_names = [name for name in spec.children_by_field_name("name") if name.is_named]
    return zip(own_names, parts(repeated.child_by_field_name("value")), strict=False)


def _owners_in(file: Node) -> dict[str, str]:
    """The type of each constant. It may come from another one, even from further down."""
    owners: dict[str, str] = {}
    users: dict[str, list[str]] = {}
    for block in parts(file):
        if block.type != "const_declaration":
            continue
        for spec, repeated in _lines(block):
            for name, value in _assignments(spec, repeated):
                owner = field_text(repeated, "type")
                for operand in _operands(value):
                    owner = owner or _converter(operand)
                    users.setdefault(text_of(operand), []).append(text_of(name))
                owners[text_of(name)] = owner
    typed = [name for name, owner in owners.items() if owner]
    for constant in typed:
        for user in users.get(constant, ()):
            if not owners[user]:
                owners[user] = owners[constant]
                typed.append(user)
    return owners


def _operands(value: Node) -> Iterator[Node]:
    """The parts whose type an expression has: both in `A | B`, and the left in `A << B`."""
    pending = [value]
    while pending:
        node = pending.pop()
        operator = field_text(node, "operator")
        if node.type not in _OPERATIONS:
            yield node
        elif operator in ("<<", ">>"):
            pending.append(parts(node)[0])
        elif operator not in _GIVE_A_BOOLEAN:
            pending += reversed(parts(node))


def _is_exported(name: Node) -> bool:
    return text_of(name)[:1].isupper()


def _converter(value: Node) -> str:
    """The type in `Mode(1)`."""
    return field_text(value, "function")


class _Values(TreeResolver):
    statement = "package p; const _ = ", "\n"
    leading_zero_is_octal = True

    def counts(self, enum: Declaration) -> Doubt | None:
        return HIDDEN

    def search(self, name: names.Path, context: Context) -> tuple[names.Path, list[names.Path]]:
        """A bare name is the package's own. Any other starts with that of an import."""
        if len(name) == 1:
            return name, [context.lookup.sees]
        if package := self._packages.named(name[0], context.file):
            return name[1:], [package]
        return name, []

    def named(self, name: names.Path, context: Context) -> Result:
        if name == ("iota",):
            return Integer(context.position)
        return super().named(name, context)

    def unwrap(self, node: Node, context: Context) -> Result | None:
        """In a constant, a call is a conversion unless it is one of a few built-in functions."""
        if node.type != "call_expression":
            return None
        function, given = field_text(node, "function"), parts(parts(node)[-1])
        if len(given) != 1 or function.partition(".")[0] in _NO_CONVERSIONS:
            return None
        result = self.evaluate(given[0], context)
        if isinstance(result, str):
            return result
        return self.declared(result, context._replace(type_name=function))

    def unary(self, sign: str, operand: Integer, context: Context) -> Integer:
        value, kind = operand
        if sign in ("+", "-"):
            return Integer(-value if sign == "-" else value, kind)
        if sign != "^" or kind == UNSEEN:
            raise UnknownValueError("the result depends on a type")
        return Integer(kind.convert(~value) if kind else ~value, kind)

    def binary(self, sign: str, left: Integer, right: Integer, context: Context) -> Integer:
        kind = left.type if sign in ("<<", ">>") else left.type or right.type
        if sign == "&^":
            return Integer(left.value & ~right.value, kind)
        return Integer(exactly(sign, left.value, right.value), kind)

    def declared(self, number: Integer, context: Context) -> Integer:
        if not context.type_name:
            return number
        type_name = self.unaliased(context.type_name, context.file)
        if type_name in _NO_CONVERSIONS:
            raise UnknownValueError("the type is no integer")
        return Integer(number.value, _TYPES.get(type_name, UNSEEN))

    @cached_property
    def _packages(self) -> Packages:
        roots = (found.details for found in self._declared)
        packages = (
            Package(*root.sees) for root in roots if isinstance(root, TreeDetails) and root.sees
        )
        return Packages(packages, self._findings)


class Go(TreeLanguage):
    """The plug-in."""

    reader, values = _Reader, _Values
    # In a group, a name has no keyword before it.
    definition = re.compile(r"^(?:const |type |[ \t]++)(\w++)", re.MULTILINE)

    def grammar(self, path: str) -> object:
        return tree_sitter_go.language()

    def read(self, code: Code) -> Iterator[Finding]:
        if is_manifest(code):
            return read_manifest(code)
        return super().read(code)

    def supply(self, files: Sequence[Code], enums: Sequence[Declaration]) -> Iterator[Finding]:
        for file in filter(is_manifest, files):
            yield from read_manifest(file)
        yield from super().supply(files, enums)
