"""The values of Python enums: literals, expressions over members, and `auto()`."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import Declaration, Doubt, Entry, Shape
from enumcat.catalogue.model import Basis, Bytes, Value, integer_of
from enumcat.languages.outcome import (
    NOT_COUNTED,
    NeededFirstError,
    Outcome,
    UnknownValueError,
    agree,
    run_all,
    too_deep,
)
from enumcat.languages.protocol import Ruling
from enumcat.languages.python import expression as expressions
from enumcat.languages.python.classes import Classes, Lineage, only_members
from enumcat.languages.python.details import (
    FIRST_ARGUMENT,
    OWN_AUTO,
    OWN_VALUE,
    UNSEEN_NEW,
    class_details,
)
from enumcat.languages.python.modules import Function, Module

# pybind11 and some Sphinx extensions print a member's repr where its value belongs.
_REPR = re.compile(r"<[\w.|]+: (.+)>")
_MOST_IMPORTS = 50
_MOST_STEPS = 100  # Of names and calls for one value. Functions may call each other without end.
_NO_VALUE = Doubt(WarningCode.UNKNOWN_VALUE, "the page names members without their values")
_SET_IN_CODE = Doubt(WarningCode.UNKNOWN_VALUE, "the class may work its values out in code")
_NO_ORDER = Doubt(
    WarningCode.UNORDERED_AUTO, "auto() depends on source order, which the page does not show"
)
_DATA_TYPES = {"str": str, "int": int, "float": float, "bytes": Bytes}


def resolve_python(
    enums: Sequence[Declaration],
    rulings: Sequence[Ruling],
    classes: Classes,
    modules: Sequence[Module],
) -> list[list[Outcome]]:
    """An outcome for each entry of each enum, or of each group of constants."""
    program = _Program(classes, modules)
    states = [program.add(enum, ruling) for enum, ruling in zip(enums, rulings, strict=True)]
    run_all(
        partial(state.work_out, index) for state in states for index in range(len(state.entries))
    )
    return [[state.outcomes[index] for index in range(len(state.entries))] for state in states]


class _Program:
    """All classes and modules at hand, and what a dotted name means among them."""

    def __init__(self, classes: Classes, modules: Sequence[Module]) -> None:
        self.classes = classes
        self._by_name: dict[str, list[_Enum]] = {}
        self._by_place: dict[tuple[Module, names.Path], _Enum] = {}
        self._modules: dict[str, list[Module]] = {}
        for module in modules:
            self._modules.setdefault("".join(module.path[-1:]), []).append(module)

    def add(self, enum: Declaration, ruling: Ruling) -> "_Enum":
        state, details = _Enum(self, enum, ruling), class_details(enum)
        if enum.shape in (Shape.ENUM, Shape.CONSTANTS):
            self._by_name.setdefault(names.last(enum.name), []).append(state)
            if details.module:
                self._by_place[details.module, details.path] = state
        return state

    def owner(self, path: names.Path, module: Module | None) -> "tuple[_Enum, str] | None":
        """The class or module that has a name, and what the name is there."""
        for home, own in self._meanings(path, module):
            if own[:-1] in home.scopes:
                if (home, own[:-1]) not in self._by_place:
                    self._by_place[home, own[:-1]] = self._helper(home.scopes[own[:-1]])
                if own[-1] in (state := self._by_place[home, own[:-1]]).positions:
                    return state, own[-1]
        documented = [
            state
            for state in (self._by_name.get(path[-2], ()) if path[1:] else ())
            if names.ends_with(state.path, path[:-1]) and path[-1] in state.positions
        ]
        if len(documented) != 1:
            return None
        imported = names.split(module.imports.get(path[0])) if module else ()
        if not names.may_be_same_scope(imported, documented[0].path):
            return None
        return (documented[0], path[-1])

    def formula(self, path: names.Path, module: Module | None) -> tuple[Module, Function] | None:
        """The function of a name, with its module."""
        for home, own in self._meanings(path, module):
            if len(own) == 1 and own[0] in home.formulas and home.bindings[own[0]] == 1:
                return home, home.formulas[own[0]]
        return None

    def _helper(self, declaration: Declaration) -> "_Enum":
        if declaration.shape is Shape.ENUM and self.classes.is_enum(declaration):
            return _Enum(self, only_members(declaration), Ruling())
        return _Enum(self, replace(declaration, shape=Shape.CONSTANTS), Ruling())

    def _meanings(
        self, path: names.Path, module: Module | None
    ) -> Iterator[tuple[Module, names.Path]]:
        """The name in its own module, and then wherever imports lead."""
        pending = [(module, path)] if module and path else []
        for home, own in pending:
            yield home, own
            if own[0] in home.imports:
                targets = [(*names.split(home.imports[own[0]]), *own[1:])]
            else:
                targets = [(*package, *own) for package in reversed(home.star_imports)]
            for target in targets:
                found = self._imported(target)
                if found and found not in pending and len(pending) < _MOST_IMPORTS:
                    pending.append(found)

    def _imported(self, target: names.Path) -> tuple[Module, names.Path] | None:
        for size in range(len(target) - 1, 0, -1):
            wanted = target[:size]
            homes = [
                module
                for module in self._modules.get(wanted[-1], ())
                if names.ends_with(module.path, wanted)
            ]
            if len(homes) == 1:
                return homes[0], target[size:]
        return None


class _Enum:
    """One enum, part way through being worked out. A sorted page can refer to later members."""

    def __init__(self, program: _Program, enum: Declaration, ruling: Ruling) -> None:
        self.entries = enum.entries
        self.outcomes: dict[int, Outcome] = {}
        self.path = names.split(enum.name)
        self.positions = {
            enum.entries[index].name: index for index in reversed(range(len(enum.entries)))
        }
        self._program = program
        self._ruling = ruling
        self._shape = enum.shape
        self._lineage = program.classes.lineage(enum) if enum.shape is Shape.ENUM else Lineage()
        self._details = class_details(enum)
        self._in_order = enum.form.is_code
        self._started: set[int] = set()
        self._converted: set[int] = set()
        self._autos: dict[int, int] = {}
        traits = self._lineage.traits
        self._data_type = next((kind for name, kind in _DATA_TYPES.items() if name in traits), None)

    def work_out(self, index: int) -> None:
        """Work out one entry. Raises `NeededFirstError` to wait for another."""
        if index in self.outcomes:
            return
        self._started.add(index)
        entry = self.entries[index]
        outcome = self._from_page(index, entry).derived_from([entry])
        outcome = self._ruling.over(entry.name, outcome)
        if self._sibling(entry.expression or "", index) not in (None, index):
            outcome = replace(outcome, alias_of=entry.expression)
        self.outcomes[index] = outcome

    def _from_page(self, index: int, entry: Entry) -> Outcome:
        if entry.doubt or entry.expression is None:
            return Outcome(doubt=entry.doubt or _NO_VALUE)
        shown = [entry.expression, *entry.alternatives]
        if entry.counts and not self._lineage.traits.isdisjoint((OWN_VALUE, UNSEEN_NEW)):
            # Only a page that ran the class knows. Its word comes after the source's.
            if not self._details.evaluated or (self._in_order and not entry.implicit):
                return Outcome(doubt=_SET_IN_CODE)
            shown = shown[-1:]
        return agree(entry.name, [self._read(index, text) for text in shown])

    def _read(self, index: int, expression: str) -> Outcome:
        shown = _REPR.fullmatch(expression)
        try:
            node = expressions.parse(shown[1] if shown else expression)
            node = expressions.unwrapped(node)
            if isinstance(node, ast.Tuple) and self._takes_first(node):
                self._converted.add(index)
                node = node.elts[0]
            outcome = (
                self._auto(index) if expressions.is_auto(node) else self._evaluate(index, node)
            )
            coerced = self._coerced(outcome) if self.entries[index].counts else outcome
            if isinstance(coerced.value, str) != isinstance(outcome.value, str):
                self._converted.add(index)
            return coerced
        except UnknownValueError as error:
            return error.outcome(self.entries[index].name, expression)
        except RecursionError:
            return too_deep().outcome(self.entries[index].name, expression)

    def _takes_first(self, given: ast.Tuple) -> bool:
        """A tuple is unpacked into the class's `__new__`, or into its data type."""
        if FIRST_ARGUMENT in self._lineage.traits:
            return bool(given.elts)
        return self._data_type is not None and len(given.elts) == 1

    def _evaluate(self, index: int, node: ast.expr) -> Outcome:
        if isinstance(node, ast.Constant):
            return Outcome(expressions.scalar(node.value), "stated")
        used: list[Outcome] = []
        value = self._value(node, index, self._details.module, {}, used)
        basis: Basis = "stated" if expressions.is_literal(node) else "computed"
        if any(outcome.basis == "counted" for outcome in used):
            basis = "counted"
        return Outcome(value, basis).derived_from(used)

    def _value(
        self,
        node: ast.expr,
        index: int,
        module: Module | None,
        arguments: Mapping[str, Value],
        used: list[Outcome],
    ) -> Value:
        """The value of the initialiser at a position, or of a function's body that it calls."""

        def lookup(path: names.Path) -> Value:
            if len(path) == 1 and path[0] in arguments:
                return arguments[path[0]]
            sibling = self._sibling(path[0], index) if len(path) == 1 and not arguments else None
            if sibling is not None:
                outcome = self._as_written(
                    sibling, is_alias=self.entries[index].expression == path[0]
                )
            else:
                outcome = self._referent(path, index, module)
            if outcome.value is None:
                raise UnknownValueError(f"{'.'.join(path)} is unknown", outcome.doubt)
            used.append(outcome)
            return outcome.value

        def call(inner: ast.Call) -> Value:
            name = expressions.dotted(inner.func)
            found = self._program.formula(name, module)
            used.append(Outcome())
            is_known = found or name == ("ord",)
            if not is_known or inner.keywords or len(used) > _MOST_STEPS:
                raise UnknownValueError("only running the call would give the value")
            given = [
                self._value(argument, index, module, arguments, used) for argument in inner.args
            ]
            if found is None:
                return expressions.apply(ord, *given)
            home, (parameters, body) = found
            if len(parameters) != len(given):
                raise UnknownValueError("only running the call would give the value")
            return self._value(body, index, home, dict(zip(parameters, given, strict=True)), used)

        return expressions.evaluate(node, lookup, call)

    def _auto(self, index: int) -> Outcome:
        traits = self._lineage.traits
        if self._shape is not Shape.ENUM:
            raise UnknownValueError("auto() stands in no enum")
        if OWN_AUTO in traits:
            raise UnknownValueError("the class or one of its bases redefines auto()")
        if not self._ruling.may_count:
            return Outcome(doubt=NOT_COUNTED)
        if self._lineage.unseen and not self._ruling.vouched:
            raise UnknownValueError(f"the base {self._lineage.unseen} may redefine auto()")
        if "StrEnum" in traits:
            # Only source code shows that no `_generate_next_value_` is there.
            unproven = not self._in_order and not self._ruling.vouched
            return Outcome(self.entries[index].name.lower(), "counted", unproven=unproven)
        if not self._in_order and not self._ruling.vouched:
            return Outcome(doubt=_NO_ORDER)
        highest = self._highest_before(index)
        self._autos[index] = 1 << highest.bit_length() if "Flag" in traits else highest + 1
        return Outcome(expressions.scalar(self._autos[index]), "counted")

    def _highest_before(self, index: int) -> int:
        """Since Python 3.11, auto() goes on from the highest value, not from the last."""
        numbers: list[int] = []
        for earlier in reversed(range(index)):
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

    def _referent(self, path: names.Path, index: int, module: Module | None) -> Outcome:
        is_unwrapped = len(path) > 2 and path[-1] == "value"
        written = path[:-1] if is_unwrapped else path
        found = self._program.owner(written, module)
        if found is None:
            raise UnknownValueError(f"{'.'.join(path)} has no value on the site")
        other, member = found
        # Without `.value` it is the other enum's member, which is a number only in an int enum.
        if other._shape is Shape.ENUM and not is_unwrapped:
            takes_integers = self._data_type is int or self._shape is not Shape.ENUM
            inverts = "Flag" in other._lineage.traits and "~" in (
                self.entries[index].expression or ""
            )
            if other._data_type is not int or not takes_integers or inverts:
                raise UnknownValueError(f"{'.'.join(path)} is a member of an enum, and no number")
        # Without the imports, a class of another module may be a namesake of the one that is meant.
        home = other.path[: -len(written[:-1])]
        has_import = module and (written[0] in module.bindings or module.star_imports)
        unproven = not has_import and self.path[: len(home)] != home
        return other._outcome(other.positions[member]).derived_from([Outcome(unproven=unproven)])

    def _as_written(self, index: int, *, is_alias: bool) -> Outcome:
        """Within the class's body a name is still what it was given, before any conversion."""
        outcome = self._outcome(index)
        if index in self._converted and not is_alias:
            raise UnknownValueError(f"{self.entries[index].name} is converted by the enum's class")
        return outcome

    def _sibling(self, name: str, index: int) -> int | None:
        if self._shape not in (Shape.ENUM, Shape.CONSTANTS):
            return None  # A table's keys are no names, so its values cannot mean them.
        position = self.positions.get(name)
        if position is None or (self._in_order and position >= index):
            return None
        return position

    def _outcome(self, index: int) -> Outcome:
        if index in self.outcomes:
            return self.outcomes[index]
        if index in self._started:
            raise UnknownValueError(f"{self.entries[index].name} is part of a cycle")
        raise NeededFirstError(partial(self.work_out, index))
