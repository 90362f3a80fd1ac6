"""C's operators on typed integers. What the standard leaves undefined is unknown."""

import operator
from collections.abc import Callable

from enumcat.languages.c.integers import Number, common_type
from enumcat.languages.integers import ARITHMETIC, INT, IntType
from enumcat.languages.outcome import UnknownValueError

_LEVELS = ("||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %")
PRECEDENCE = {sign: level for level, signs in enumerate(_LEVELS, 1) for sign in signs.split()}
UNARY = frozenset("+-~!")


_TESTS: dict[str, Callable[[int, int], bool]] = {
    "||": lambda left, right: bool(left or right),
    "&&": lambda left, right: bool(left and right),
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}


def unary(sign: str, operand: Number) -> Number:
    """Apply `+`, `-`, `~` or `!`."""
    if sign == "!":
        return Number(int(not operand.value), INT)
    result = {"+": operand.value, "-": -operand.value, "~": ~operand.value}[sign]
    return _checked(result, operand.type.promoted())


def binary(sign: str, left: Number, right: Number) -> Number:
    """Apply one of the operators in `PRECEDENCE`."""
    if sign in ("<<", ">>"):
        return _shift(sign, left, right.value)
    kind = common_type(left.type, right.type)
    operands = kind.convert(left.value), kind.convert(right.value)
    if sign in _TESTS:
        return Number(int(_TESTS[sign](*operands)), INT)
    return _checked(ARITHMETIC[sign](*operands), kind)


def conditional(test: Number, then: Number, otherwise: Number) -> Number:
    """Apply `?:`, whose type comes from both arms."""
    return cast(common_type(then.type, otherwise.type), then if test.value else otherwise)


def cast(kind: IntType, operand: Number) -> Number:
    """Convert to another type."""
    return Number(kind.convert(operand.value), kind)


def _shift(sign: str, left: Number, count: int) -> Number:
    kind = left.type.promoted()
    if not 0 <= count < kind.bits:
        raise UnknownValueError(f"a {kind.bits}-bit value is shifted by {count}")
    # Compilers wrap `1 << 31` into the sign bit, and headers rely on it.
    return Number(kind.convert(left.value << count if sign == "<<" else left.value >> count), kind)


def _checked(result: int, kind: IntType) -> Number:
    if kind.signed and not kind.holds(result):
        raise UnknownValueError(f"a signed {kind.bits}-bit value overflows")
    return Number(kind.convert(result), kind)
