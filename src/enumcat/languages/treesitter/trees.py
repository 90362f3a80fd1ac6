"""What the readers that use tree-sitter share: definitions, names and the walk of an expression."""

import ast
import operator
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import ClassVar, NamedTuple, TypeAlias

import tree_sitter
from msgspec import Struct
from tree_sitter import Node

from enumcat.catalogue import limits, names
from enumcat.languages.bindings import (
    Block,
    Condition,
    Constant,
    Group,
    Sighting,
    Spelling,
    Unreadable,
    unless_disputed,
)
from enumcat.languages.integers import ARITHMETIC, UNSEEN, IntType
from enumcat.languages.outcome import UnknownValueError

_NAME = re.compile(r"[^\W\d]\w*(?:(?:\.|::)\w+)*")
_INTEGER = re.compile(r"(0[xX][\da-fA-F_]+|0[bBoO][\d_]+|\d[\d_]*)([iu]\w+|[uUlL]{0,2}|n)")
_LITERAL = re.compile(rf"-? *(?:{_INTEGER.pattern})")
_STRING = re.compile(r"""(["'`])([^"'`\\$]*)\1""")
_CHARACTER = re.compile(r"""b?'([^'\\]|\\[0abfnrtv\\'"]|\\x[\da-fA-F]{2}|\\u[\da-fA-F]{4})'""")


class Number(NamedTuple):
    """An integer, with no type where the language gives it none or the file does not show it."""

    value: int
    type: IntType | None = None


Result: TypeAlias = Number | str


class Definition(Struct, eq=False):
    """A constant that is yet to be worked out."""

    name: Node
    group: Group
    scope: names.Path
    """Where others find it, and where it looks for them."""
    initialiser: Node | None = None
    type_name: str = ""
    previous: "Definition | None" = None
    """What it is counted from, if it has no initialiser."""
    position: int = 0
    is_settled: bool = True
    """False if the value rests on a condition, or on what could not be read."""
    origin: tuple[int, int] = (0, 0)
    """The row and column of the text that the initialiser was parsed from."""


def text_of(node: Node | None) -> str:
    """The source of a node, if there is one."""
    return (node.text or b"").decode() if node else ""


def field_text(node: Node, field: str) -> str:
    """The source of one of a node's fields."""
    return text_of(node.child_by_field_name(field))


def parts(node: Node | None) -> list[Node]:
    """A node's named children, without comments."""
    return [each for each in node.named_children if "comment" not in each.type] if node else []


def line_of(node: Node) -> int:
    """The number of a node's first line."""
    return node.start_point[0] + 1


_EXACT: dict[str, Callable[[int, int], int]] = {
    **ARITHMETIC,
    "<<": operator.lshift,
    ">>": operator.rshift,
}


def exactly(sign: str, left: int, right: int) -> int:
    """An operator's result with no limit of width."""
    is_wild_shift = sign in ("<<", ">>") and not 0 <= right < limits.VALUE_BITS
    if sign not in _EXACT or is_wild_shift or left.bit_length() > limits.VALUE_BITS:
        raise UnknownValueError(f"{sign} has no result")
    return _EXACT[sign](left, right)


def unaliased(name: str, aliases: Mapping[str, str]) -> str:
    """The type that a chain of aliases ends at. A cycle ends anywhere."""
    for _ in aliases:
        if name not in aliases:
            break
        name = aliases[name]
    return name


class TreeReader:
    """Reads one file. A language says where its constants are, and what its operators do."""

    leading_zero_is_octal: ClassVar[bool] = False
    has_characters: ClassVar[bool] = True

    def __init__(self, grammar: object) -> None:
        self.parser = tree_sitter.Parser(tree_sitter.Language(grammar))
        self.source = b""
        self._definitions: list[Definition] = []
        self._by_path: dict[names.Path, list[Definition]] = {}
        self._results: dict[Definition, Result | None] = {}
        self._blocks: list[Block | Condition] = []

    def read(self, text: str) -> Iterator[Sighting]:
        """All that the text holds."""
        self.source = text.encode() + b"\n"
        root = self.parser.parse(self.source).root_node
        yield from _faults(root)
        pending: list[tuple[Node, names.Path]] = [(root, ())]
        while pending:
            pending += reversed(list(self.visit(*pending.pop())))
        yield from self._blocks
        yield from unless_disputed([self._constant(each) for each in self._definitions])

    def visit(self, node: Node, scope: names.Path) -> Iterator[tuple[Node, names.Path]]:
        """Define what a node defines, and yield the nodes within it that may define more."""
        raise NotImplementedError

    def literal(self, value: int, suffix: str) -> Number:
        """An integer literal with its type."""
        return Number(value)

    def unary(self, sign: str, operand: Number, within: Definition) -> Number:
        """Apply a prefix operator."""
        raise NotImplementedError

    def binary(self, sign: str, left: Number, right: Number, within: Definition) -> Number:
        """Apply an infix operator."""
        raise NotImplementedError

    def operand(self, node: Node, within: Definition) -> tuple[Node, str] | None:
        """What a cast or a wrapper holds, and the name of the type that it converts to, if any."""
        raise NotImplementedError

    def converted(self, number: Number, type_name: str) -> Number:
        """A number after a cast."""
        return number

    def declared(self, number: Number, definition: Definition) -> Number:
        """A number once it is given to a constant."""
        return number

    def define(self, definition: Definition) -> None:
        """Record a constant."""
        self._definitions.append(definition)
        path = (*definition.scope, _identifier(definition.name))
        self._by_path.setdefault(path, []).append(definition)

    def define_members(
        self, members: Sequence[Definition], body: Node, conditions: Sequence[Node] = ()
    ) -> None:
        """Record an enum's members. Counting stops at a condition or a syntax error."""
        errors = [each for each in body.children if each.has_error]
        stops = sorted(each.start_byte for each in (*conditions, *errors))
        for at, member in enumerate(members):
            member.previous = members[at - 1] if at else None
            # What stands before the previous member may leave that one out.
            since = members[at - 2].name.end_byte if at > 1 else 0
            is_stopped = bisect_left(stops, since) < bisect_right(stops, member.name.start_byte)
            if member.initialiser is None and is_stopped:
                member.is_settled = False
            self.define(member)

    def mark_block(self, node: Node) -> None:
        """Record the lines of something that a comment may head."""
        self._blocks.append(Block(line_of(node), node.end_point[0] + 1))

    def mark_condition(self, first: Node, last: Node) -> None:
        """Record the lines from one node to another as taken only under a condition."""
        self._blocks.append(Condition(line_of(first), last.end_point[0] + 1))

    def evaluate(self, node: Node, within: Definition) -> Result:
        """The value of an expression. Raises `UnknownValueError` if the file does not settle it."""
        if held := self._held(node, within):
            result = self.evaluate(held[0], within)
            is_cast = held[1] and isinstance(result, Number)
            return self.converted(self._number(result), held[1]) if is_cast else result
        if node.type == "binary_expression":
            left, right = (self._number(self.evaluate(e, within)) for e in parts(node))
            return self.binary(field_text(node, "operator"), left, right, within)
        if node.type.endswith("unary_expression"):
            operand = self._number(self.evaluate(parts(node)[-1], within))
            return self.unary(text_of(node.children[0]), operand, within)
        return self._atom(text_of(node), within)

    def named(self, path: names.Path, within: Definition) -> Result:
        """The value of the nearest constant of a name."""
        for depth in reversed(range(len(within.scope) + 1)):
            if found := self._by_path.get((*within.scope[:depth], *path)):
                results = {self._result(each) for each in found}
                if len(results) == 1 and (result := results.pop()) is not None:
                    return result
                break
        raise UnknownValueError(f"{path[-1]} is unknown")

    def _held(self, node: Node, within: Definition) -> tuple[Node, str] | None:
        if node.type == "parenthesized_expression":
            return parts(node)[0], ""
        return self.operand(node, within)

    def _atom(self, text: str, within: Definition) -> Result:
        if len(text) > limits.VALUE_BITS:
            raise UnknownValueError("the text is too long")
        if integer := _INTEGER.fullmatch(text):
            digits = integer[1].replace("_", "")
            base = 8 if self.leading_zero_is_octal and digits[0] == "0" else 10
            return self.literal(int(digits, base if digits.isdigit() else 0), integer[2])
        if self.has_characters and (character := _CHARACTER.fullmatch(text)):
            # These escapes mean in Python what they do in all the others.
            return self.literal(ord(ast.literal_eval(f"'{character[1]}'")), "")
        if string := _STRING.fullmatch(text):
            return string[2]
        if _NAME.fullmatch(text):
            return self.named(names.split(text), within)
        raise UnknownValueError("the expression is not constant")

    def _number(self, result: Result | None) -> Number:
        if not isinstance(result, Number):
            raise UnknownValueError("the value is not an integer")
        return result

    def _result(self, definition: Definition) -> Result | None:
        if definition not in self._results:
            self._results[definition] = None  # That ends a cycle.
            try:
                self._results[definition] = self._worked_out(definition)
            except (UnknownValueError, ValueError, SyntaxError, RecursionError):
                return None
        return self._results[definition]

    def _worked_out(self, definition: Definition) -> Result | None:
        node = definition.initialiser
        if not definition.is_settled or (node and _is_damaged(node)):
            return None
        if node:
            result = self.evaluate(node, definition)
        elif definition.previous:
            before = self._number(self._result(definition.previous))
            result = before._replace(value=before.value + 1)
        else:
            result = self.literal(0, "")
        return self.declared(result, definition) if isinstance(result, Number) else result

    def _constant(self, definition: Definition) -> Constant:
        name, line = _identifier(definition.name), line_of(definition.name)
        result, node = self._result(definition), definition.initialiser
        if not isinstance(result, Number):
            return Constant(name, line, result, definition.group)
        repeats = node is None or (
            definition.origin == (0, 0) and node.start_byte < definition.name.start_byte
        )
        spelling = self._spelling(node, definition) if node and not repeats else None
        kind = result.type or (UNSEEN if definition.type_name else None)
        return Constant(name, line, result.value, definition.group, kind, spelling, repeats)

    def _spelling(self, node: Node, within: Definition) -> Spelling | None:
        while held := self._held(node, within):
            node = held[0]
        if not _LITERAL.fullmatch(text_of(node)):
            return None
        row, column = node.start_point
        column += 0 if row else within.origin[1]
        return Spelling(within.origin[0] + row + 1, column, text_of(node))


def _identifier(node: Node) -> str:
    return text_of(node).strip("\"'")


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


def _faults(root: Node) -> Iterator[Unreadable]:
    pending = [root]
    while pending:
        node = pending.pop()
        if node.is_error or node.is_missing:
            yield Unreadable(line_of(node))
        else:
            pending += (child for child in reversed(node.children) if child.has_error)
