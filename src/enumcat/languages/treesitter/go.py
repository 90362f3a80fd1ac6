"""The constants in Go code."""

from collections.abc import Iterator

import tree_sitter_go
from tree_sitter import Node

from enumcat.catalogue import names
from enumcat.languages.bindings import File, Group, Sighting
from enumcat.languages.integers import INT, LONG, UNSEEN, UNSIGNED_LONG, IntType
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
    unaliased,
)

_TYPES = {
    **{f"{s}int{bits}": IntType(bits, not s) for s in ("", "u") for bits in (8, 16, 32, 64)},
    "int": LONG,
    "uint": UNSIGNED_LONG,
    "uintptr": UNSIGNED_LONG,
    "byte": IntType(8, signed=False),
    "rune": INT,
}
_NO_CONVERSIONS = ("len", "cap", "string", "float32", "float64", "unsafe")


def read_constants(file: File) -> Iterator[Sighting]:
    """The reader of Go."""
    return _Go().read(file.text)


class _Go(TreeReader):
    leading_zero_is_octal = True

    def __init__(self) -> None:
        super().__init__(tree_sitter_go.language())
        self._aliases: dict[str, str] = {}

    def visit(self, node: Node, scope: names.Path) -> Iterator[tuple[Node, names.Path]]:
        if node.type == "source_file" and b"//go:build " in self.source:
            self.mark_condition(node, node)
        if node.type == "const_declaration":
            self._block(node)
        elif node.type in ("type_spec", "type_alias"):
            self._aliases[field_text(node, "name")] = field_text(node, "type")
        elif node.type in ("source_file", "type_declaration", "ERROR"):
            yield from ((child, scope) for child in parts(node))

    def _block(self, block: Node) -> None:
        """A line without values repeats those of the line before it, with the next `iota`."""
        values: list[Node] = []
        kind, is_whole, specs = "", True, parts(block)
        self.mark_block(block)
        for iota, spec in enumerate(specs):
            is_whole = is_whole and not spec.has_error
            own = parts(spec.child_by_field_name("value"))
            if own:
                values, kind = own, field_text(spec, "type")
            written = (e for e in spec.children_by_field_name("name") if e.is_named)
            for name, value in zip(written, values, strict=False):
                is_settled = is_whole or (bool(own) and "iota" not in text_of(value))
                owner = kind or field_text(value, "function")
                group = Group(line=line_of(block) if len(specs) > 1 else 0)
                if owner.isidentifier() and owner not in (*_TYPES, *_NO_CONVERSIONS):
                    group = Group((owner,))
                if text_of(name) != "_" and text_of(value) not in ("true", "false"):
                    self.define(Definition(name, group, (), value, kind, None, iota, is_settled))

    def named(self, path: names.Path, within: Definition) -> Result:
        return Number(within.position) if path == ("iota",) else super().named(path, within)

    def operand(self, node: Node, within: Definition) -> tuple[Node, str] | None:
        """In a constant, a call is a conversion unless it is one of a few built-in functions."""
        if node.type != "call_expression":
            return None
        function, given = field_text(node, "function"), parts(parts(node)[-1])
        is_conversion = len(given) == 1 and function.partition(".")[0] not in _NO_CONVERSIONS
        return (given[0], function) if is_conversion else None

    def unary(self, sign: str, operand: Number, within: Definition) -> Number:
        value, kind = operand
        if sign in ("+", "-"):
            return Number(-value if sign == "-" else value, kind)
        if sign != "^" or kind == UNSEEN:
            raise UnknownValueError("the result depends on a type")
        return Number(kind.convert(~value) if kind else ~value, kind)

    def binary(self, sign: str, left: Number, right: Number, within: Definition) -> Number:
        kind = left.type if sign in ("<<", ">>") else left.type or right.type
        if sign == "&^":
            return Number(left.value & ~right.value, kind)
        return Number(exactly(sign, left.value, right.value), kind)

    def converted(self, number: Number, type_name: str) -> Number:
        type_name = unaliased(type_name, self._aliases)
        if type_name in _NO_CONVERSIONS:
            raise UnknownValueError("the type is no integer")
        return Number(number.value, _TYPES.get(type_name, UNSEEN))

    def declared(self, number: Number, definition: Definition) -> Number:
        return self.converted(number, definition.type_name) if definition.type_name else number
