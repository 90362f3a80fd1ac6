"""C's integer types on LP64 with a signed `char`, as gcc has them on x86-64 Linux."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from enumcat.languages.integers import BOOL, INT, INT128, LONG, UNSIGNED, UNSIGNED_LONG, IntType


class Number(NamedTuple):
    """A value with its type, which decides how it wraps."""

    value: int
    type: IntType


_KEYWORDS = frozenset({"signed", "unsigned", "char", "short", "int", "long"})
_SIZED = re.compile(r"(u?)int(?:_least)?(8|16|32|64)_t|(?:__)?([us])(8|16|32|64)")
_TYPEDEFS = {
    "bool": BOOL,
    "_Bool": BOOL,
    "char16_t": IntType(16, signed=False),
    "char32_t": UNSIGNED,
    "NSInteger": LONG,
    "NSUInteger": UNSIGNED_LONG,
    "size_t": UNSIGNED_LONG,
    "uintptr_t": UNSIGNED_LONG,
    "uintmax_t": UNSIGNED_LONG,
    "ssize_t": LONG,
    "ptrdiff_t": LONG,
    "intptr_t": LONG,
    "intmax_t": LONG,
}
_LIMIT_STEMS = {"CHAR": "char", "SCHAR": "char", "SHRT": "short", "INT": "int", "LONG": "long"}


def type_named(tokens: Sequence[str]) -> IntType | None:
    """The type that these tokens spell, if it is one that the standard fixes."""
    words = [word for word in tokens if word not in ("const", "std", "::")]
    if words and _KEYWORDS.issuperset(words):
        bits = 8 if "char" in words else 16 if "short" in words else 64 if "long" in words else 32
        return IntType(bits, signed="unsigned" not in words)
    if len(words) != 1:
        return None
    if sized := _SIZED.fullmatch(words[0]):
        return IntType(int(sized[2] or sized[4]), signed="u" not in (sized[1], sized[3]))
    return _TYPEDEFS.get(words[0])


def standard_constant(name: str) -> Number | None:
    """`true`, `false`, or a limit from <limits.h> or <stdint.h> such as `UINT32_MAX`."""
    if name in ("true", "false"):
        return Number(int(name == "true"), INT)
    stem, _, bound = name.rpartition("_")
    if bound not in ("MIN", "MAX") or not re.fullmatch(r"U?(INT\d*|[SL]?CHAR|SHRT|L?LONG)", stem):
        return None
    base = _LIMIT_STEMS.get(stem.removeprefix("U").replace("LL", "L"))
    sign = "unsigned" if stem.startswith("U") else "signed"
    kind = type_named([sign, base] if base else [stem.lower() + "_t"])
    if kind is None or (bound == "MIN" and not kind.signed):
        return None
    return Number(kind.lowest if bound == "MIN" else kind.highest, kind.promoted())


def common_type(left: IntType, right: IntType) -> IntType:
    """The usual arithmetic conversions: the wider type, and at equal width the unsigned one."""
    return max(left.promoted(), right.promoted(), key=lambda kind: (kind.bits, not kind.signed))


def narrowest(numbers: Iterable[int]) -> IntType:
    """The first of `int`, `unsigned`, `long` and `unsigned long` that holds all the numbers."""
    values = [0, *numbers]
    low, high = min(values), max(values)
    fitting = (t for t in (INT, UNSIGNED, LONG, UNSIGNED_LONG) if t.holds(low) and t.holds(high))
    return next(fitting, INT128)
