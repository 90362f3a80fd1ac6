"""Integer types of a fixed width, which the compiled languages share."""

import operator
from collections.abc import Callable
from typing import NamedTuple

from enumcat.languages.outcome import UnknownValueError


class IntType(NamedTuple):
    """An integer type. Types of one width and signedness behave alike, so they are one."""

    bits: int
    signed: bool

    @property
    def lowest(self) -> int:
        """The least value of the type."""
        if not self.signed:
            return 0
        return -(1 << self.bits - 1)

    @property
    def highest(self) -> int:
        """The greatest value of the type."""
        return (1 << self.bits - self.signed) - 1

    def holds(self, number: int) -> bool:
        """Whether the type can represent the number."""
        return self.lowest <= number <= self.highest

    def convert(self, number: int) -> int:
        """The number after a cast to this type."""
        if self == BOOL:
            return int(number != 0)
        return (number - self.lowest) % (1 << self.bits) + self.lowest

    def promoted(self) -> "IntType":
        """The type that arithmetic on this one is done in."""
        if self.bits < INT.bits:
            return INT
        return self


BOOL = IntType(1, signed=False)
CHAR = IntType(8, signed=True)
INT = IntType(32, signed=True)
UNSIGNED = IntType(32, signed=False)
LONG = IntType(64, signed=True)
UNSIGNED_LONG = IntType(64, signed=False)
INT128 = IntType(128, signed=True)
UNSEEN = IntType(256, signed=True)
"""Stands for a type that another file defines. It is wide enough to change no value."""


def _quotient(left: int, right: int) -> int:
    if right == 0:
        raise UnknownValueError("there is a division by zero")
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "|": operator.or_,
    "^": operator.xor,
    "&": operator.and_,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _quotient,
    "%": lambda left, right: left - right * _quotient(left, right),
}
"""Exact results. Division rounds toward zero."""
