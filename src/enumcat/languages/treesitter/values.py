"""From initialisers to values. A language says only what its literals and operators do."""

import ast
import operator
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import ClassVar, NamedTuple, TypeAlias

from msgspec.structs import replace
from tree_sitter import Node, Parser

from enumcat.catalogue import forms, limits, names
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import Declaration, Doubt, Entry, Finding, Shape, gap
from enumcat.catalogue.model import Basis, Enum, integer_of
from enumcat.languages.integers import ARITHMETIC, UNSEEN, IntType
from enumcat.languages.outcome import (
    HIDDEN,
    NOT_COUNTED,
    Outcome,
    UnknownValueError,
    agree,
    check_length,
    too_deep,
    unless_disputed,
)
from enumcat.languages.protocol import Resolver, Ruling
from enumcat.languages.treesitter.lookup import Names
from enumcat.languages.treesitter.reading import (
    Formula,
    SameType,
    TreeDetails,
    field_text,
    parts,
    text_of,
)

_NAME = re.compile(r"[^\W\d]\w*(?:(?:\.|::)\w+)*")
_INTEGER = re.compile(r"(0[xX][\da-fA-F_]+|0[bBoO][\d_]+|\d[\d_]*)([iu]\w+|[uUlL]{0,2}|n)")
# These escapes mean in Python what they do in all the others.
_ESCAPE = r"""\\[nrt\\'"]|\\u(?![dD][89a-fA-F])[\da-fA-F]{4}"""
_STRING = re.compile(rf""""(?:[^"\\\n]|{_ESCAPE})*+"|'(?:[^'\\\n]|{_ESCAPE})*+'|`[^`\\$]*+`""")
_FRACTION = re.compile(r"-?(?:0|[1-9]\d{0,14})\.\d{1,15}")
_CHARACTER = re.compile(r"""b?'([^'\\]|\\[0abfnrtv\\'"]|\\x[\da-fA-F]{2}|\\u[\da-fA-F]{4})'""")
_CYCLE = Outcome(doubt=Doubt(WarningCode.UNKNOWN_VALUE, "the value depends on itself"))
_MOST_STEPS = 1000  # Of names and calls for one value. Functions may call each other without end.
_EXACT: dict[str, Callable[[int, int], int]] = {
    **ARITHMETIC,
    "<<": operator.lshift,
    ">>": operator.rshift,
}


class Integer(NamedTuple):
    """A number, with no type where the language gives it none or the code does not show it."""

    value: int
    type: IntType | None = None


Result: TypeAlias = Integer | str


class Context(NamedTuple):
    """Where an expression stands."""

    file: str
    lookup: TreeDetails
    type_name: str
    """The type of the constant that it is for."""
    position: int
    used: list[Outcome]
    """What it has been worked out from so far."""
    arguments: Mapping[str, Integer] = {}
    in_cast: bool = False


def exactly(sign: str, left: int, right: int) -> int:
    """An operator's result with no limit of width."""
    is_wild_shift = sign in ("<<", ">>") and not 0 <= right < limits.VALUE_BITS
    if sign not in _EXACT or is_wild_shift or left.bit_length() > limits.VALUE_BITS:
        raise UnknownValueError(f"{sign} has no result")
    return _EXACT[sign](left, right)


class TreeResolver(Resolver):
    """Works out the values of one language, in all its files and pages at once."""

    statement: ClassVar[tuple[str, str]]
    """What must stand before and behind an expression for the grammar to read it."""
    leading_zero_is_octal: ClassVar[bool] = False
    has_characters: ClassVar[bool] = True
    members_are_numbers: ClassVar[bool] = True
    has_fractions: ClassVar[bool] = False
    """An enum's member may be `1.5`."""

    def __init__(self, language: str, parser: Parser, findings: Sequence[Finding]) -> None:
        self._parser = parser
        self._findings = findings
        self._declared = [
            found
            for found in findings
            if isinstance(found, Declaration) and found.language == language and found.in_file
        ]
        self._wanted: Sequence[Declaration] = ()
        self._rulings: dict[int, Ruling] = {}
        self._outcomes: dict[int, dict[int, Outcome]] = {}
        self._members: Names[tuple[Declaration, int]] | None = None

    # What a language says.

    def literal(self, value: int, suffix: str) -> Integer:
        """An integer literal with its type."""
        return Integer(value)

    def unary(self, sign: str, operand: Integer, context: Context) -> Integer:
        """Apply a prefix operator."""
        raise NotImplementedError

    def binary(self, sign: str, left: Integer, right: Integer, context: Context) -> Integer:
        """Apply an infix operator."""
        raise NotImplementedError

    def unwrap(self, node: Node, context: Context) -> Result | None:
        """The value of a cast or a wrapper. None if the node is neither."""
        raise NotImplementedError

    def declared(self, number: Integer, context: Context) -> Integer:
        """A number once it is given to a constant or a parameter of the context's type."""
        return number

    def counts(self, enum: Declaration) -> Doubt | None:
        """Why a member of the enum without an initialiser has no value, if it has none."""
        return None

    def search(self, name: names.Path, context: Context) -> tuple[names.Path, list[names.Path]]:
        """What to look for where a name stands, and in which scopes, innermost first."""
        sees = context.lookup.sees
        return name, [sees[:depth] for depth in reversed(range(len(sees) + 1))]

    # What the rest of enumcat asks.

    def constants(self) -> Sequence[Declaration]:
        return [found for found in self._declared if found.shape is not Shape.ENUM]

    def checked(self, enum: Declaration, source: Declaration | None, ruling: Ruling) -> Declaration:
        """The source decides the values; the documentation decides which members are listed."""
        if source is None:
            return _without_private_members(enum)
        in_source = source.member_names
        documented = {entry.name: entry for entry in enum.entries if entry.listed}
        for entry in enum.entries:
            if entry.unproven and entry.name in in_source:  # The page could not tell its type.
                documented.setdefault(entry.name, replace(entry, listed=True, unproven=False))
        entries = [_as_documented(entry, documented.get(entry.name)) for entry in source.entries]
        for name, entry in documented.items():
            if name not in in_source:
                entries += [
                    gap(WarningCode.MISSING_MEMBERS, "the source does not spell out some members")
                ]
                entries += [entry]
        return replace(
            enum,
            entries=tuple(entries),
            form=forms.CODE,
            source=replace(enum.source, listing=source.source.page),
            underlying_type=source.underlying_type,
            details=source.details,
            in_file=source.in_file,
        )

    def outcomes(
        self, enums: Sequence[Declaration], rulings: Sequence[Ruling]
    ) -> list[list[Outcome]]:
        self._wanted, self._members, self._outcomes = enums, None, {}
        self._rulings = {id(enum): ruling for enum, ruling in zip(enums, rulings, strict=True)}
        found = []
        for enum in enums:
            outcomes = [self._outcome(enum, index) for index in range(len(enum.entries))]
            found.append(unless_disputed(enum.entries, outcomes))
        return found

    def described(self, record: Enum, enum: Declaration) -> Enum:
        return replace(record, flags=_lookup_of(enum).flags)

    # Expressions.

    def evaluate(self, node: Node, context: Context) -> Result:
        """The value of an expression. Raises `UnknownValueError` if the code does not fix it."""
        if node.type == "parenthesized_expression":
            return self.evaluate(parts(node)[0], context)
        if node.type == "binary_expression":
            left, right = (self.integer(side, context) for side in parts(node))
            return self.binary(field_text(node, "operator"), left, right, context)
        if node.type.endswith("unary_expression"):
            operand = self.integer(parts(node)[-1], context)
            return self.unary(text_of(node.children[0]), operand, context)
        if (unwrapped := self.unwrap(node, context)) is not None:
            return unwrapped
        if arguments := node.child_by_field_name("arguments"):
            function = text_of(node).removesuffix(text_of(arguments)).strip()
            return self._call(names.split(function), parts(arguments), context)
        if (atom := self._atom(text_of(node), context)) is not None:
            return atom
        raise UnknownValueError("the expression is not constant")

    def integer(self, node: Node, context: Context) -> Integer:
        """The same for an expression that must be a number."""
        result = self.evaluate(node, context)
        if not isinstance(result, Integer):
            raise UnknownValueError("the value is not an integer")
        return result

    def named(self, name: names.Path, context: Context) -> Result:
        """The value of the nearest constant of a name."""
        if len(name) == 1 and name[0] in context.arguments:
            return context.arguments[name[0]]
        found = self._names().find(*self.search(name, context), context.file)
        members = [member for _, member in found.things]
        if not self.members_are_numbers and any(enum.shape is Shape.ENUM for enum, _ in members):
            raise UnknownValueError(f"{name[-1]} is a member of an enum, and no number")
        outcomes = [self._outcome(enum, index) for enum, index in members]
        if not outcomes or len({outcome.value for outcome in outcomes}) > 1:
            raise UnknownValueError(f"{name[-1]} is not defined in one way in the code at hand")
        outcome = outcomes[0]
        context.used.extend([outcome, Outcome(unproven=found.may_be_hidden)])
        if isinstance(outcome.value, str):
            return outcome.value
        if (number := integer_of(outcome.value)) is None:
            raise UnknownValueError(f"{name[-1]} is unknown", outcome.doubt)
        return Integer(number, outcome.type)

    def unaliased(self, type_name: str, file: str) -> str:
        """The type that a chain of aliases ends at. A file's own come first."""
        name = names.last(type_name)
        for _ in range(limits.EXPRESSION_DEPTH):
            aliases = self._aliases.get(name, [])
            own = [alias for alias in aliases if alias.file == file]
            targets = {alias.target for alias in own or aliases}
            if len(targets) != 1:
                break
            name = names.last(targets.pop())
        return name

    def _atom(self, text: str, context: Context) -> Result | None:
        if len(text) > limits.VALUE_BITS:
            return None
        if integer := _INTEGER.fullmatch(text):
            digits = integer[1].replace("_", "")
            base = 8 if self.leading_zero_is_octal and digits[0] == "0" else 10
            return self.literal(int(digits, base if digits.isdigit() else 0), integer[2])
        if self.has_characters and (character := _CHARACTER.fullmatch(text)):
            # These escapes mean in Python what they do in all the others.
            return self.literal(ord(ast.literal_eval(f"'{character[1]}'")), "")
        if _STRING.fullmatch(text):
            return re.sub(_ESCAPE, _unescaped, text[1:-1])
        if _NAME.fullmatch(text):
            return self.named(names.split(text), context)
        return None

    def _call(self, name: names.Path, arguments: list[Node], context: Context) -> Integer:
        found = self._formulas.find(*self.search(name or ("",), context), context.file)
        formulas = [thing for _, thing in found.things if len(thing.parameters) == len(arguments)]
        context.used.append(Outcome())
        if len(formulas) != 1 or not formulas[0].body or len(context.used) > _MOST_STEPS:
            raise UnknownValueError("only running the call would give the value")
        formula, given = formulas[0], {}
        for (parameter, type_name), argument in zip(formula.parameters, arguments, strict=True):
            typed = context._replace(type_name=type_name, in_cast=False)
            node = parts(argument)[-1] if argument.type == "argument" else argument
            given[parameter] = self.declared(self.integer(node, typed), typed)
        lookup = TreeDetails(formula.path[:-1], formula.path[:-1])
        within = Context(formula.file, lookup, formula.type_name, 0, context.used, given)
        return self.declared(self.integer(self._parsed(formula.body), within), within)

    def _parsed(self, expression: str) -> Node:
        before, after = (part.encode() for part in self.statement)
        text = expression.encode(errors="replace")
        root = self._parser.parse(before + text + after).root_node
        span = len(before), len(before) + len(text)
        node = root.named_descendant_for_byte_range(*span)
        if root.has_error or node is None or node.byte_range != span:
            raise UnknownValueError("the text is not one expression")
        return node

    # Members.

    def _outcome(self, enum: Declaration, index: int) -> Outcome:
        # A counted member needs the one before it, and there may be too many for recursion.
        known, first = self._outcomes.setdefault(id(enum), {}), index
        while first and first not in known and not enum.entries[first].expression:
            first -= 1
        for position in range(first, index + 1):
            if position not in known:
                known[position] = _CYCLE
                known[position] = self._worked_out(enum, position)
        return known[index]

    def _worked_out(self, enum: Declaration, index: int) -> Outcome:
        entry, ruling = enum.entries[index], self._rulings.get(id(enum)) or Ruling()
        if entry.doubt:
            outcome = Outcome(doubt=entry.doubt)
        elif entry.expression is None:
            outcome = self._count(enum, index, ruling)
        else:
            shown = (entry.expression, *entry.alternatives)
            readings = [self._read(enum, entry, text) for text in shown]
            if entry.implicit and (counted := self._count(enum, index, ruling)).value is not None:
                readings.append(counted)
            outcome = agree(entry.name, readings)
        if entry.unproven:
            outcome = outcome.derived_from([entry])
        return ruling.over(entry.name, outcome)

    def _count(self, enum: Declaration, index: int, ruling: Ruling) -> Outcome:
        if doubt := self.counts(enum):
            return Outcome(doubt=doubt)
        if not ruling.may_count:
            return Outcome(doubt=NOT_COUNTED)
        if not enum.form.is_countable and not ruling.vouched:
            return Outcome(doubt=HIDDEN)
        previous = self._outcome(enum, index - 1) if index else Outcome(-1)
        before = integer_of(previous.value)
        if before is None:
            reason = f"the value before {enum.entries[index].name} is no number"
            return Outcome(doubt=previous.doubt or Doubt(WarningCode.UNKNOWN_VALUE, reason))
        kind = previous.type
        if not index:
            kind = self._read(enum, enum.entries[index], "0").type
        return Outcome(before + 1, "counted", unproven=previous.unproven, type=kind)

    def _read(self, enum: Declaration, entry: Entry, expression: str) -> Outcome:
        if self.has_fractions and _FRACTION.fullmatch(expression):
            return Outcome(float(expression), "stated")
        written = entry.written
        type_name = (written and written.type_name) or enum.underlying_type or ""
        position = written.position if written else 0
        context = Context(_file_of(enum), _lookup_of(enum), type_name, position, [])
        try:
            check_length(expression)
            result = self._atom(expression, context)
            if result is None:
                result = self.evaluate(self._parsed(expression), context)
            if isinstance(result, Integer):
                result = self.declared(result, context)
        except UnknownValueError as error:
            return error.outcome(entry.name, expression)
        except RecursionError:
            return too_deep().outcome(entry.name, expression)
        except (ValueError, SyntaxError):  # Such as `09` where a leading zero means octal.
            return UnknownValueError("a literal is not valid").outcome(entry.name, expression)
        basis = _basis(expression, context.used)
        if isinstance(result, str):
            return Outcome(result, basis).derived_from(context.used)
        kind = result.type or (UNSEEN if type_name else None)
        return Outcome(result.value, basis, type=kind).derived_from(context.used)

    def _names(self) -> Names[tuple[Declaration, int]]:
        if self._members is None:
            taken = set(map(_identity, self._wanted))
            helpers = [enum for enum in self._declared if _identity(enum) not in taken]
            members = (
                ((*_lookup_of(enum).home, entry.name), _file_of(enum), (enum, index))
                for enum in (*self._wanted, *helpers)
                for index, entry in enumerate(enum.entries)
                if enum.shape not in (Shape.NAMES, Shape.STRINGS)
            )
            self._members = Names(members, self._findings)
        return self._members

    @cached_property
    def _formulas(self) -> Names[Formula]:
        formulas = [found for found in self._findings if isinstance(found, Formula)]
        return Names(
            ((formula.path, formula.file, formula) for formula in formulas), self._findings
        )

    @cached_property
    def _aliases(self) -> dict[str, list[SameType]]:
        aliases: dict[str, list[SameType]] = {}
        for found in self._findings:
            if isinstance(found, SameType):
                aliases.setdefault(found.name, []).append(found)
        return aliases


def _unescaped(escape: re.Match[str]) -> str:
    return escape[0].encode().decode("unicode_escape")


def _basis(expression: str, used: list[Outcome]) -> Basis:
    if any(outcome.basis == "counted" for outcome in used):
        return "counted"
    if _INTEGER.fullmatch(expression.strip("-()")) or _STRING.fullmatch(expression):
        return "stated"
    return "computed"


def _lookup_of(enum: Declaration) -> TreeDetails:
    if isinstance(enum.details, TreeDetails):
        return enum.details
    return TreeDetails(names.split(enum.name), names.split(enum.name))


def _identity(enum: Declaration) -> tuple[object, ...]:
    """The same for a declaration in source code and for its documented twin."""
    return enum.in_file, enum.shape, names.last(enum.name)


def _file_of(enum: Declaration) -> str:
    if enum.in_file:
        return enum.in_file.file
    return enum.source.page


def _without_private_members(enum: Declaration) -> Declaration:
    """What a type keeps to itself is counted but not listed, unless that is all it has."""
    private = set()
    for entry in enum.entries:
        if entry.written and not entry.written.is_public:
            private.add(entry.name)
    if private >= enum.member_names:
        return enum
    entries = (
        replace(entry, listed=False) if entry.name in private else entry for entry in enum.entries
    )
    return replace(enum, entries=tuple(entries))


def _as_documented(entry: Entry, twin: Entry | None) -> Entry:
    if twin is None:
        return replace(entry, listed=False)
    if twin.doubt or twin.unproven:
        twin = replace(twin, expression=None, alternatives=(), doubt=None)
    if twin.expression and (entry.doubt or entry.unproven):
        return twin  # The generator has seen what the compiler made of it.
    described = replace(entry, description=twin.description or entry.description)
    return replace(described.enriched(twin), implicit=not entry.expression)
