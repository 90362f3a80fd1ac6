"""The values of C and C++ enums: initialisers, counting, and references between enums."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property

from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import Declaration, Doubt, Entry, Shape
from enumcat.catalogue.model import Basis, integer_of
from enumcat.languages.c.details import CDetails, c_details
from enumcat.languages.c.preprocess import platform
from enumcat.languages.c.preprocess.conditions import variants
from enumcat.languages.c.preprocess.directives import Macro
from enumcat.languages.c.preprocess.expansion import expand
from enumcat.languages.c.preprocess.macros import Macros
from enumcat.languages.c.summaries import follows_bits
from enumcat.languages.c.syntax.tokens import texts
from enumcat.languages.c.values import expression as c_expression
from enumcat.languages.c.values.integers import (
    Number,
    integer_literal,
    standard_constant,
    string_in,
)
from enumcat.languages.c.values.member_types import MemberTypes, Types
from enumcat.languages.c.values.scopes import Scopes
from enumcat.languages.integers import INT
from enumcat.languages.outcome import (
    HIDDEN,
    NOT_COUNTED,
    NeededFirstError,
    Outcome,
    UndecidedError,
    UnknownValueError,
    agree,
    check_length,
    run_all,
    unless_disputed,
)
from enumcat.languages.protocol import Ruling

_SIZED_LITERAL = re.compile(r"(U?INT(?:32|64))_C")  # From <stdint.h>.


def resolve_c(
    enums: Sequence[Declaration],
    rulings: Sequence[Ruling],
    helpers: Sequence[Declaration],
    macros: Macros,
) -> list[list[Outcome]]:
    """An outcome for each entry of each enum. `helpers` are worked out only if they are used."""
    unruled = [Ruling(may_count=all(ruling.may_count for ruling in rulings))] * len(helpers)
    site = _Site([*enums, *helpers], [*rulings, *unruled], macros)
    wanted = site.enums[: len(enums)]
    run_all(enum.advance for enum in wanted)
    return [
        unless_disputed(enum.entries, state.outcomes)
        if c_details(enum).is_macros
        else state.outcomes
        for enum, state in zip(enums, wanted, strict=True)
    ]


class _Site:
    def __init__(
        self, enums: Sequence[Declaration], rulings: Sequence[Ruling], macros: Macros
    ) -> None:
        self.macros = macros
        self.scopes = Scopes(enums)
        self.enums = [_Enum(self, i, enum, rulings[i]) for i, enum in enumerate(enums)]


class _Enum:
    """One enum, part way through being worked out."""

    def __init__(self, site: _Site, index: int, declaration: Declaration, ruling: Ruling) -> None:
        self.outcomes: list[Outcome] = []
        self._site = site
        self._index = index
        self._declaration = declaration
        self._details = c_details(declaration)
        self._ruling = ruling
        self._known: dict[str, tuple[Outcome, Types]] = {}
        self._previous = Outcome(-1, "counted"), (INT, INT)
        self._started = False

    @cached_property
    def _typing(self) -> MemberTypes:
        return MemberTypes(self._declaration, self._site.macros)

    def advance(self) -> None:
        """Work out the entries that are left. Raises `NeededFirstError` to wait for another."""
        self._started = True
        for entry in self._declaration.entries[len(self.outcomes) :]:
            if self._details.is_macros:
                self.outcomes.append(self._of_macro(entry))
                continue
            outcome, types = self._from_page(entry)
            outcome = self._beside_macros(entry, outcome.derived_from([entry]))
            outcome = self._ruling.over(entry.name, outcome)
            if target := self._aliased(entry):
                outcome = replace(outcome, alias_of=target)
            self._known[entry.name] = (
                outcome,
                self._typing.inside(integer_of(outcome.value), types),
            )
            if entry.counts:
                self._previous = self._known[entry.name]
            if entry.written:
                outcome = replace(outcome, type=self._typing.declared)
            self.outcomes.append(outcome)

    def _of_macro(self, entry: Entry) -> Outcome:
        """A macro has the value that it has at the end of its file, if it is defined."""
        macros, place = self._site.macros, self._details.place
        if place and entry.branches:
            place = replace(place, branches=entry.branches)
            tests = [word for arm in entry.branches for test in arm.tests for word in texts(test)]
            if entry.name in tests and not macros.is_first_to_define(place):
                reason = f"{entry.name} is only a default for what another header may define"
                return Outcome(doubt=Doubt(UndecidedError.code, reason))
        try:
            outcome, types = self._evaluate([entry.name], replace(self._details, place=place))
        except UnknownValueError as error:
            return error.outcome(entry.name, entry.expression or "")
        written = texts(entry.expression or "")
        if c_expression.is_literal(written) or (written and written[0].startswith('"')):
            outcome = replace(outcome, basis="stated")
        return replace(outcome, type=types[0] if isinstance(outcome.value, int) else None)

    def _from_page(self, entry: Entry) -> tuple[Outcome, Types]:
        if entry.doubt:
            return Outcome(doubt=entry.doubt), (INT, INT)
        if entry.expression is None:
            return self._count(entry), self._previous[1]
        readings = [self._read(entry, text) for text in (entry.expression, *entry.alternatives)]
        if entry.implicit:
            counted = self._count(entry)
            if counted.value is None:  # The page may well have counted through the same gap.
                return readings[0][0].derived_from([Outcome(unproven=True)]), readings[0][1]
            # What a page states after an `#if` is the generator's own count through it.
            outranks = counted.conditional or counted.unproven
            readings.insert(0 if outranks else len(readings), (counted, self._previous[1]))
        outcome = agree(entry.name, [outcome for outcome, _ in readings])
        return outcome, next((types for o, types in readings if o is outcome), (INT, INT))

    def _beside_macros(self, entry: Entry, outcome: Outcome) -> Outcome:
        """A macro of a member's own name must agree with it, since C code sees the macro."""
        macros, place = self._site.macros, self._details.place
        namesakes = [
            macro for macro in macros.definitions(entry.name) if self._may_replace_member(macro)
        ]
        if not namesakes:
            return outcome
        readings = [self._read(entry, macro.body or "")[0] for macro in namesakes]
        if place and macros.is_compiled(place) is False and len(namesakes) == 1:
            own = namesakes[0].place
            if own and macros.is_compiled(own):  # Only a generator compiles the enum.
                return replace(readings[0], conditional=True)
        agrees = all(reading.value == outcome.value for reading in readings)
        return outcome.derived_from([Outcome(unproven=not agrees)])

    def _may_replace_member(self, macro: Macro) -> bool:
        if macro.parameters is not None or not macro.body or macro.name in texts(macro.body):
            return False
        place = self._details.place
        if place is None:
            return macro.page == self._declaration.source.page
        # Another file's macro may be unrelated, unless the enum may not be compiled at all.
        is_beside = macro.place is not None and macro.place.file == place.file
        return is_beside or not self._site.macros.is_compiled(place)

    def _count(self, entry: Entry) -> Outcome:
        previous, vouched = self._previous[0], self._ruling.vouched
        if not self._ruling.may_count:
            return Outcome(doubt=NOT_COUNTED)
        if not self._declaration.form.is_countable and not vouched:
            return Outcome(doubt=HIDDEN)
        for macro in entry.suffix:
            if not self._site.macros.is_attribute(macro):
                reason = f"the macro {macro} after {entry.name} may hold an initialiser"
                return Outcome(doubt=Doubt(WarningCode.UNEXPANDED_MACRO, reason))
        before = integer_of(previous.value)
        if before is None or not self._typing.can_hold(before + 1):
            reason = f"the value before {entry.name} has no successor in the enum's type"
            return Outcome(doubt=previous.doubt or Doubt(WarningCode.UNKNOWN_VALUE, reason))
        if not vouched and follows_bits(self._declaration, self.outcomes):
            reason = f"{entry.name} follows a list of bits, and a summary drops long initialisers"
            return Outcome(doubt=Doubt(WarningCode.DROPPED_INITIALISER, reason))
        return Outcome(before + 1, "counted").derived_from([previous])

    def _read(self, entry: Entry, expression: str) -> tuple[Outcome, Types]:
        try:
            check_length(expression)
            return self._evaluate(texts(expression), self._details)
        except UnknownValueError as error:
            return error.outcome(entry.name, expression), (INT, INT)

    def _evaluate(self, written: list[str], details: CDetails) -> tuple[Outcome, Types]:
        if len(written) == 1 and written[0][0].isdigit():
            return self._literal(written[0])
        tokens, marks = expanded_initialiser(written, self._site.macros, details, self._is_member)
        if self._declaration.shape is Shape.CONSTANTS and (text := string_in(tokens)) is not None:
            basis: Basis = "stated" if tokens == written else "computed"
            return Outcome(text, basis).derived_from(marks), (INT, INT)
        used: list[tuple[Outcome, Types]] = []

        def under(reading: int) -> Number:
            def lookup(path: names.Path) -> Number:
                used.append(self._member(path))
                outcome, types = used[-1]
                if (number := integer_of(outcome.value)) is None:
                    raise UnknownValueError(f"{path[-1]} is not an integer", outcome.doubt)
                return Number(number, types[reading])

            return c_expression.evaluate(tokens, lookup)

        first = under(0)
        second = under(1) if any(types[0] != types[1] for _, types in used) else first
        value = self._typing.convert(first.value)
        if value != self._typing.convert(second.value):
            raise UnknownValueError(
                f"the result is {first.value} or {second.value}, depending on a type or a "
                "language (C or C++) that the pages do not show"
            )
        if self._is_overloaded(tokens):
            marks.append(Outcome(unproven=True))
        basis = "computed"
        if any(outcome.basis == "counted" for outcome, _ in used):
            basis = "counted"
        elif c_expression.is_literal(written) and value == first.value:
            basis = "stated"
        outcome = Outcome(value, basis).derived_from([*marks, *(member for member, _ in used)])
        return outcome, (first.type, second.type)

    def _literal(self, text: str) -> tuple[Outcome, Types]:
        """Most initialisers are one number, which needs neither macros nor a parser."""
        number = integer_literal(text)
        value = self._typing.convert(number.value)
        basis: Basis = "stated" if value == number.value else "computed"
        return Outcome(value, basis), (number.type, number.type)

    def _member(self, path: names.Path) -> tuple[Outcome, Types]:
        if self._is_own(path):
            return self._known[path[-1]]
        owners, is_hidden = self._site.scopes.owners(path, self._index)
        name = "::".join(path)
        if is_hidden:
            raise UnknownValueError(f"{name} may be declared again in a nearer scope")
        if len(owners) == 1:
            outcome, types = self._site.enums[owners[0]]._seen_from_outside(path[-1])
            return outcome.derived_from([Outcome(unproven=is_hidden is None)]), types
        if not owners and (constant := standard_constant(name)):
            return Outcome(constant.value, "stated"), (constant.type, constant.type)
        state = "is a member of several enums" if owners else "has no value on the site"
        raise UnknownValueError(f"{name} {state}")

    def _seen_from_outside(self, name: str) -> tuple[Outcome, Types]:
        if not self._started:
            raise NeededFirstError(self.advance)
        if len(self.outcomes) < len(self._declaration.entries):
            raise UnknownValueError(f"{name} is part of a cycle")
        outcome, types = self._known[name]
        if self._details.is_variable:
            return outcome, types
        return outcome, self._typing.outside(integer_of(outcome.value), self.outcomes)

    def _is_own(self, path: names.Path) -> bool:
        """Whether the path names an earlier member. Later ones are not in scope yet."""
        own = names.split(self._declaration.name or self._declaration.scope)
        qualifier = tuple(part for part in path[:-1] if part)
        reached = names.ends_with(own, qualifier) or names.ends_with(own[:-1], qualifier)
        return path[-1] in self._known and reached and path[:-1] != ("",)

    def _is_overloaded(self, tokens: list[str]) -> bool:
        """Whether an operator here may be one that the source defines for another enum."""
        overloads = self._site.macros.overloads
        types = {name for sign in overloads.keys() & tokens for name in overloads[sign]}
        if not types:
            return False
        others = [token for token in tokens if token not in self._known]
        owners = (
            index
            for name in others
            for index in self._site.scopes.owners((name,), self._index).found
        )
        used = {names.last(self._site.enums[index]._declaration.name) for index in owners}
        return not types.isdisjoint({*used, *tokens})

    def _is_member(self, name: str) -> bool:
        return name in self._known or bool(self._site.scopes.owners((name,), self._index).found)

    def _aliased(self, entry: Entry) -> str | None:
        path = tuple((entry.expression or "").strip("() ").replace(" ", "").split("::"))
        if path[-1] and self._is_own(path):
            return path[-1]
        return None


def expanded_initialiser(
    tokens: Sequence[str], macros: Macros, details: CDetails, is_member: Callable[[str], bool]
) -> tuple[list[str], list[Outcome]]:
    """The tokens without macros and typedefs, and the marks that those macros pass on."""
    marks: list[Outcome] = []

    def definition(name: str) -> Macro | None:
        if standard_constant(name):
            return None
        if sized := _SIZED_LITERAL.fullmatch(name):
            return Macro(name, ("x",), f"(({sized[1].lower()}_t)(x))")
        state = macros.state(name, details.place)
        if not state.definitions or (state.may_be_undefined and is_member(name)):
            if is_member(name):
                return None
            state = macros.state_anywhere(name)
        if state.definitions or macros.definitions(name):
            is_open = state.may_be_anything
            marks.append(Outcome(unproven=is_open, conditional=state.conditional or is_open))
            return _only(name, state.definitions)
        words = macros.integer_type(name)
        if words and not (details.enclosing_code and details.enclosing_code.has_parameter(name)):
            return Macro(name, None, " ".join(words))
        if name in platform.FROM_SYSTEM_HEADERS:
            return Macro(name, None, platform.FROM_SYSTEM_HEADERS[name])
        return None

    return _without_scopes_of_types(expand(tokens, definition), macros), marks


def _without_scopes_of_types(tokens: Sequence[str], macros: Macros) -> list[str]:
    """`ns::u32` as its type. All typedefs of the name must agree, whatever their scopes."""
    kept: list[str] = []
    for token in tokens:
        words = macros.integer_type(token) if kept[-1:] == ["::"] else None
        while words and kept[-1:] == ["::"]:
            del kept[-2 if kept[-2:-1] and kept[-2].isidentifier() else -1 :]
        kept += words or [token]
    return kept


def _only(name: str, definitions: Sequence[Macro]) -> Macro:
    found = variants(definitions)
    if not found:
        raise UnknownValueError(f"the macro {name} has no body on the site")
    if len(found) > 1:
        raise UndecidedError(f"the macro {name} is defined in more than one way")
    return found[0]
