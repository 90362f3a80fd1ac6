"""Rust's arithmetic, in which a literal takes its type from what stands around it.

A number without a type is kept exact, and wraps once it meets one. That gives the same result for
every operator but `>>`, `/` and `%`, which therefore need the type first.
"""

import re

from tree_sitter import Node

from enumcat.catalogue import names
from enumcat.languages.integers import CHAR, INT, LONG, UNSEEN, UNSIGNED_LONG, IntType
from enumcat.languages.outcome import UnknownValueError
from enumcat.languages.treesitter.reading import (
    parts,
    text_of,
)
from enumcat.languages.treesitter.values import Context, Integer, Result, TreeResolver, exactly

_C_BITS = {"char": 8, "short": 16, "int": 32, "long": 64, "longlong": 64}
INTEGER_TYPES = {
    **{f"i{bits}": IntType(bits, signed=True) for bits in (8, 16, 32, 64, 128)},
    **{f"u{bits}": IntType(bits, signed=False) for bits in (8, 16, 32, 64, 128)},
    "isize": LONG,
    "usize": UNSIGNED_LONG,
    **{f"c_{name}": IntType(bits, signed=True) for name, bits in _C_BITS.items()},
    **{f"c_u{name}": IntType(bits, signed=False) for name, bits in _C_BITS.items()},
}
_FROM_BITS = re.compile(r"[\w:]+::from_bits_(?:truncate|retain)")
_ONE_LITERAL = re.compile(r"[(!\- ]*+\w++[) ]*+")


def from_module(path: names.Path, module: names.Path) -> names.Path:
    """The whole path of a name that stands in a module."""
    for part in path:
        if part == "crate":
            module = module[:1]
        elif part == "super":
            module = module[:-1]
        elif part != "self":
            module = (*module, part)
    return module


class RustValues(TreeResolver):
    """The resolver."""

    statement = "const _: _ = ", ";"

    def search(self, name: names.Path, context: Context) -> tuple[names.Path, list[names.Path]]:
        """A module sees only its own names and imports, and not those of its parent."""
        if name[0] == "Self":
            return name[-1:], [context.lookup.home]
        if name[0] in ("crate", "super", "self"):
            return name[-1:], [from_module(name[:-1], context.lookup.sees)]
        return name, [context.lookup.sees]

    def named(self, name: names.Path, context: Context) -> Result:
        if len(name) > 1 and name[-1] in ("MIN", "MAX") and (kind := INTEGER_TYPES.get(name[-2])):
            return Integer(kind.lowest if name[-1] == "MIN" else kind.highest, kind)
        return super().named(name, context)

    def literal(self, value: int, suffix: str) -> Integer:
        return Integer(value, INTEGER_TYPES.get(suffix))

    def unwrap(self, node: Node, context: Context) -> Result | None:
        inner = parts(node)
        if node.type == "type_cast_expression":
            return self._cast(inner[0], text_of(inner[1]), context)
        if node.type == "field_expression" and text_of(inner[1]) in ("0", "bits"):
            return self.evaluate(inner[0], context)
        if node.type == "struct_expression" and len(fields := parts(inner[1])) == 1:
            return self.evaluate(parts(fields[0])[-1], context)
        if node.type == "call_expression":
            function, given = text_of(inner[0]), parts(inner[1])
            wraps = names.last(function) in ("Self", names.last(context.type_name))
            if len(given) == 1 and (wraps or _FROM_BITS.fullmatch(function)):
                return self.evaluate(given[0], context)
            if not given and function.endswith(".bits"):
                return self.evaluate(inner[0], context)
        return None

    def unary(self, sign: str, operand: Integer, context: Context) -> Integer:
        if sign == "-":
            return operand._replace(value=-operand.value)
        # On a set of flags, `!` may keep only the known bits.
        is_flags = context.lookup.flags and operand.type
        has_width = operand.type or context.in_cast or self._own_type(context)
        if sign != "!" or is_flags or not has_width or operand.type == UNSEEN:
            raise UnknownValueError("the result depends on a type")
        return _wrapped(~operand.value, operand.type)

    def binary(self, sign: str, left: Integer, right: Integer, context: Context) -> Integer:
        kind = left.type if sign in ("<<", ">>") else left.type or right.type
        first, second = left.value, right.value
        if sign in (">>", "/", "%") and not 0 <= min(first, second) <= first <= INT.highest:
            kind = kind or (None if context.in_cast else self._own_type(context))
            if kind is None:
                raise UnknownValueError("the result depends on a type")
            first, second = kind.convert(first), kind.convert(second)
        return _wrapped(exactly(sign, first, second), kind)

    def declared(self, number: Integer, context: Context) -> Integer:
        return _wrapped(number.value, self._own_type(context))

    def _cast(self, node: Node, type_name: str, context: Context) -> Integer:
        value, kind = self.integer(node, context._replace(in_cast=True))
        if kind is None and not _ONE_LITERAL.fullmatch(text_of(node)):
            value = INT.convert(value)  # Only a lone literal takes the type that it is cast to.
        if target := self._type(type_name, context):
            return _wrapped(value, target)
        if not 0 <= value <= CHAR.highest:
            raise UnknownValueError(f"the type {type_name} is unknown")
        return Integer(value)

    def _own_type(self, context: Context) -> IntType | None:
        """An enum without a `repr` counts in `isize`."""
        return self._type(context.type_name or "isize", context)

    def _type(self, name: str, context: Context) -> IntType | None:
        return INTEGER_TYPES.get(name) or INTEGER_TYPES.get(self.unaliased(name, context.file))


def _wrapped(value: int, kind: IntType | None) -> Integer:
    return Integer(kind.convert(value) if kind else value, kind)
