"""The values of Python enums: literals, expressions over members, and `auto()`."""

import ast
import re
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.findings import Declaration, Doubt, Entry
from enumcat.catalogue.model import Basis, Value, integer_of
from enumcat.languages.outcome import (
    NOT_COUNTED,
    NeededFirstError,
    Outcome,
    UnknownValueError,
    agree,
    pinned,
    run_all,
)
from enumcat.languages.protocol import Ruling
from enumcat.languages.python import expression as expressions
from enumcat.languages.python.classes import Lineage
from enumcat.languages.python.details import (
    FIRST_ARGUMENT,
    OWN_AUTO,
    OWN_VALUE,
    UNSEEN_NEW,
    class_details,
)

# pybind11 and some Sphinx extensions print a member's repr where its value belongs.
_REPR = re.compile(r"<[\w.|]+: (.+)>")
_NO_VALUE = Doubt("unknown-value", "the page names members without their values")
_SET_IN_CODE = Doubt("unknown-value", "the class may work its values out in code")
_NO_ORDER = Doubt("unordered-auto", "auto() depends on source order, which the page does not show")


def resolve_python(
    enums: Sequence[Declaration], rulings: Sequence[Ruling], lineages: Sequence[Lineage]
) -> list[list[Outcome]]:
    """An outcome for each entry of each enum."""
    site: dict[str, list[_Enum]] = {}
    states = [_Enum(site, *facts) for facts in zip(enums, rulings, lineages, strict=True)]
    for enum, state in zip(enums, states, strict=True):
        site.setdefault(names.last(enum.name), []).append(state)
    run_all(partial(state.settle, at) for state in states for at in range(len(state.entries)))
    return [[state.outcomes[at] for at in range(len(state.entries))] for state in states]


class _Enum:
    """One enum, part way through being worked out. A sorted page can refer to later members."""

    def __init__(
        self, site: dict[str, list["_Enum"]], enum: Declaration, ruling: Ruling, lineage: Lineage
    ) -> None:
        self.entries = enum.entries
        self.outcomes: dict[int, Outcome] = {}
        self._site = site
        self._path = names.split(enum.name)
        self._ruling = ruling
        self._lineage = lineage
        self._details = class_details(enum)
        self._in_order = enum.form.is_code
        self._positions = {entry.name: at for at, entry in enumerate(enum.entries)}
        self._started: set[int] = set()
        self._converted: set[int] = set()
        self._autos: dict[int, int] = {}
        self._data_type = next((t for t in (str, int, float) if t.__name__ in lineage.traits), None)

    def settle(self, at: int) -> None:
        """Work out one entry. Raises `NeededFirstError` to wait for another."""
        if at in self.outcomes:
            return
        self._started.add(at)
        entry = self.entries[at]
        outcome = self._from_page(at, entry).resting_on([entry])
        if entry.name in self._ruling.pins:
            outcome = pinned(self._ruling.pins[entry.name], outcome)
        if self._sibling(entry.expression or "", at) not in (None, at):
            outcome = replace(outcome, alias_of=entry.expression)
        self.outcomes[at] = outcome

    def _from_page(self, at: int, entry: Entry) -> Outcome:
        if entry.doubt or entry.expression is None:
            return Outcome(doubt=entry.doubt or _NO_VALUE)
        shown = [entry.expression, *entry.alternatives]
        if entry.counts and not self._lineage.traits.isdisjoint((OWN_VALUE, UNSEEN_NEW)):
            # Only a page that ran the class knows. Its word comes after the source's.
            if not self._details.evaluated or (self._in_order and not entry.implicit):
                return Outcome(doubt=_SET_IN_CODE)
            shown = shown[-1:]
        return agree(entry.name, [self._read(at, text) for text in shown])

    def _read(self, at: int, expression: str) -> Outcome:
        shown = _REPR.fullmatch(expression)
        try:
            node = expressions.parse(shown[1] if shown else expression)
            node = expressions.unwrapped(node)
            if isinstance(node, ast.Tuple) and self._takes_first(node):
                self._converted.add(at)
                node = node.elts[0]
            outcome = self._auto(at) if expressions.is_auto(node) else self._evaluate(at, node)
            coerced = self._coerced(outcome) if self.entries[at].counts else outcome
            if isinstance(coerced.value, str) != isinstance(outcome.value, str):
                self._converted.add(at)
            return coerced
        except UnknownValueError as error:
            return error.outcome(self.entries[at].name, expression)

    def _takes_first(self, given: ast.Tuple) -> bool:
        """A tuple is unpacked into the class's `__new__`, or into its data type."""
        if FIRST_ARGUMENT in self._lineage.traits:
            return bool(given.elts)
        return self._data_type is not None and len(given.elts) == 1

    def _evaluate(self, at: int, node: ast.expr) -> Outcome:
        used: list[Outcome] = []

        def lookup(path: names.Path) -> Value:
            outcome = self._referent(path, at)
            if outcome.value is None:
                raise UnknownValueError(f"{'.'.join(path)} is unknown", outcome.doubt)
            used.append(outcome)
            return outcome.value

        value = expressions.evaluate(node, lookup)
        basis: Basis = "stated" if expressions.is_literal(node) else "computed"
        if any(outcome.basis == "counted" for outcome in used):
            basis = "counted"
        return Outcome(value, basis).resting_on(used)

    def _auto(self, at: int) -> Outcome:
        traits = self._lineage.traits
        if OWN_AUTO in traits:
            raise UnknownValueError("the class or one of its bases redefines auto()")
        if not self._ruling.may_count:
            return Outcome(doubt=NOT_COUNTED)
        if self._lineage.unseen and not self._ruling.vouched:
            raise UnknownValueError(f"the base {self._lineage.unseen} may redefine auto()")
        if "StrEnum" in traits:
            # Only source code shows that no `_generate_next_value_` is there.
            unproven = not self._in_order and not self._ruling.vouched
            return Outcome(self.entries[at].name.lower(), "counted", unproven=unproven)
        if not self._in_order and not self._ruling.vouched:
            return Outcome(doubt=_NO_ORDER)
        highest = self._highest_before(at)
        self._autos[at] = 1 << highest.bit_length() if "Flag" in traits else highest + 1
        return Outcome(expressions.scalar(self._autos[at]), "counted")

    def _highest_before(self, at: int) -> int:
        """Since Python 3.11, auto() goes on from the highest value, not from the last."""
        numbers: list[int] = []
        for earlier in reversed(range(at)):
            if not self.entries[earlier].counts:
                continue
            outcome = self._outcome(earlier)
            if earlier in self._autos and outcome.basis != "pinned":
                return max([*numbers, self._autos[earlier]])  # It tops all that came before it.
            if (number := integer_of(outcome.value)) is None or self._data_type is str:
                raise UnknownValueError("an earlier value is not an integer", outcome.doubt)
            numbers.append(number)
        return max(numbers, default=0)

    def _coerced(self, outcome: Outcome) -> Outcome:
        """A mixed-in type converts the value: under `(str, Enum)`, 1 becomes "1"."""
        is_set_by_hand = FIRST_ARGUMENT in self._lineage.traits
        if (
            outcome.value is None
            or is_set_by_hand
            or self._data_type in (None, type(outcome.value))
        ):
            return outcome
        if self._data_type is str and integer_of(outcome.value) is not None:
            value: Value = str(outcome.value)
        elif self._data_type is int and isinstance(outcome.value, bool):
            value = int(outcome.value)
        elif self._data_type is float and isinstance(outcome.value, int):
            value = expressions.apply(float, outcome.value)
        else:
            raise UnknownValueError("the enum's data type converts the value")
        return replace(
            outcome, value=value, basis="counted" if outcome.basis == "counted" else "computed"
        )

    def _referent(self, path: names.Path, at: int) -> Outcome:
        if len(path) == 1 and (sibling := self._sibling(path[0], at)) is not None:
            return self._as_written(sibling, is_alias=self.entries[at].expression == path[0])
        if len(path) == 1 and path[0] in self._details.constants:
            return Outcome(expressions.constant(path[0], self._details.constants), "computed")
        unwrapped = len(path) > 2 and path[-1] == "value"
        *owner, member = path[:-1] if unwrapped else path
        found = [
            other
            for other in self._site.get("".join(owner[-1:]), ())
            if names.ends_with(other._path, tuple(owner)) and member in other._positions
        ]
        # Without `.value` it is the other enum's member, which is a number only in an int enum.
        if len(found) == 1 and (unwrapped or self._data_type is found[0]._data_type is int):
            return found[0]._outcome(found[0]._positions[member])
        raise UnknownValueError(f"{'.'.join(path)} has no value on the site")

    def _as_written(self, at: int, *, is_alias: bool) -> Outcome:
        """Within the class's body a name is still what it was given, before any conversion."""
        outcome = self._outcome(at)
        if at in self._converted and not is_alias:
            raise UnknownValueError(f"{self.entries[at].name} is converted by the enum's class")
        return outcome

    def _sibling(self, name: str, at: int) -> int | None:
        position = self._positions.get(name)
        return None if position is None or (self._in_order and position >= at) else position

    def _outcome(self, at: int) -> Outcome:
        if at in self.outcomes:
            return self.outcomes[at]
        if at in self._started:
            raise UnknownValueError(f"{self.entries[at].name} is part of a cycle")
        raise NeededFirstError(partial(self.settle, at))
