"""The type that an enum's member has when another initialiser uses it.

It matters: after `A = 1u`, `~A` is -2 in C and 4294967294 in C++. Pages often leave the language
or a typedef's width unsaid, so each member gets two types, and a value stands only if both give it.
"""

from collections.abc import Sequence
from typing import TypeAlias

from enumcat.catalogue.findings import Declaration
from enumcat.catalogue.model import integer_of
from enumcat.languages.c.details import c_details
from enumcat.languages.c.preprocess.macros import Macros
from enumcat.languages.c.syntax.tokens import texts
from enumcat.languages.c.values.integers import narrowest, type_named
from enumcat.languages.integers import CHAR, INT, LONG, UNSEEN, UNSIGNED_LONG, IntType
from enumcat.languages.outcome import Outcome, UnknownValueError

Types: TypeAlias = tuple[IntType, IntType]


class MemberTypes:
    """The typing rules of one enum."""

    def __init__(self, enum: Declaration, macros: Macros) -> None:
        self._dialect = c_details(enum).dialect
        self._is_variable = c_details(enum).is_variable
        spelled = enum.underlying_type or ""
        self._fixed = type_named(macros.integer_type(spelled) or texts(spelled))
        self._opaque = bool(enum.underlying_type) and self._fixed is None
        self._is_floating = macros.is_floating(spelled)
        self._scoped = bool(c_details(enum).scoped)
        self._whole: IntType | None = None

    def convert(self, number: int) -> int:
        """An initialiser's value in the underlying type."""
        if self._is_floating:
            raise UnknownValueError("the constant is no integer")
        # An enum refuses what its type cannot hold, but a variable is converted in silence.
        if self._is_variable and self._opaque and not 0 <= number <= CHAR.highest:
            raise UnknownValueError("the constant's type is not known, and may change the value")
        if self._fixed:
            return self._fixed.convert(number)
        return number

    @property
    def declared(self) -> IntType | None:
        """The type that the user's own code holds a value in. A plain enum grows as it must."""
        if self._opaque:
            return UNSEEN
        return self._fixed

    def can_hold(self, number: int) -> bool:
        """Whether counting may reach the number."""
        if self._fixed:
            return self._fixed.holds(number)
        return number <= UNSIGNED_LONG.highest

    def inside(self, number: int | None, initialiser: Types) -> Types:
        """A member's types before the closing brace."""
        if number is None:
            return INT, INT
        if declared := self._declared(number):
            return declared
        first, second = (
            kind.promoted() if kind.holds(number) else narrowest([number]) for kind in initialiser
        )
        as_c = INT if INT.holds(number) else first
        return {"c": (as_c, as_c), "c++": (first, second)}.get(self._dialect or "", (as_c, second))

    def outside(self, number: int | None, outcomes: Sequence[Outcome]) -> Types:
        """A member's types after the closing brace."""
        if number is None:
            return INT, INT
        if declared := self._declared(number):
            return declared
        if self._whole is None:
            self._whole = narrowest(integer_of(outcome.value) or 0 for outcome in outcomes)
        # gcc gives a wide C enum an unsigned type unless a member is negative.
        unsigned = self._whole == LONG and all(
            (integer_of(outcome.value) or 0) >= 0 for outcome in outcomes
        )
        if INT.holds(number):
            as_c = INT
        elif unsigned:
            as_c = UNSIGNED_LONG
        else:
            as_c = self._whole
        return as_c, self._whole

    def _declared(self, number: int) -> Types | None:
        if self._fixed:
            return self._fixed.promoted(), self._fixed.promoted()
        if self._opaque:
            return narrowest([number]), LONG if number < 0 else UNSIGNED_LONG
        # A scoped enum is an `int` unless it says otherwise, which older generators do not print.
        if not self._scoped:
            return None
        return (narrowest([number]),) * 2
