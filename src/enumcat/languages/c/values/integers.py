"""C's integer types and literals, on LP64 with a signed `char`, as gcc has them on x86-64 Linux."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from enumcat.languages.integers import (
    BOOL,
    CHAR,
    INT,
    INT128,
    LONG,
    UNSIGNED,
    UNSIGNED_LONG,
    IntType,
)
from enumcat.languages.outcome import UnknownValueError

_INTEGER = re.compile(r"(0x[0-9a-f]+|0b[01]+|0[0-7]*|[1-9][0-9]{0,30})(u?l{0,2}|l{1,2}u)")
_UNIT = re.compile(r"\\x([0-9a-fA-F]+)|\\([0-7]{1,3})|\\u(\w{4})|\\U(\w{8})|\\(.)|(.)")
_PLAIN_STRING = re.compile(r"""["](?:[^"\\]|\\[abfnrtv\\'"?])*+["]""")
_ESCAPES = dict(zip("abefnrtv\\'\"?", "\a\b\x1b\f\n\r\t\v\\'\"?", strict=True))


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
        if "char" in words:
            bits = 8
        elif "short" in words:
            bits = 16
        elif "long" in words:
            bits = 64
        else:
            bits = 32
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
    fitting = (
        kind
        for kind in (INT, UNSIGNED, LONG, UNSIGNED_LONG)
        if kind.holds(low) and kind.holds(high)
    )
    return next(fitting, INT128)


def integer_literal(text: str) -> Number:
    """The value of a literal, in the first type of its list that holds it."""
    match = _INTEGER.fullmatch(text.replace("'", "").lower())
    if not match:
        raise UnknownValueError(f"`{text[:40]}` is not an integer that C accepts")
    digits, suffix = match.groups()
    value = int(digits, 8 if digits.isdigit() and digits[0] == "0" else 0)
    decimal = digits[0] != "0"
    for kind in (INT, UNSIGNED, LONG, UNSIGNED_LONG):
        allowed = not kind.signed if "u" in suffix else kind.signed or not decimal
        if allowed and (kind.bits == LONG.bits or "l" not in suffix) and kind.holds(value):
            return Number(value, kind)
    if UNSIGNED_LONG.holds(value):
        return Number(value, INT128)  # gcc's choice for a decimal literal past `long`.
    raise UnknownValueError(f"`{text[:40]}` fits no C integer type")


def character_literal(text: str) -> Number:
    """The value of `'a'`, `L'é'`, or of `'RIFF'` as gcc, clang and MSVC pack it."""
    prefix, _, rest = text.partition("'")
    units = [_unit(match) for match in _UNIT.finditer(rest[:-1])]
    if prefix and len(units) == 1 and units[0] < {"u8": 2**7, "u": 2**16}.get(prefix, 2**31):
        return Number(units[0], UNSIGNED if prefix == "U" else INT)
    plain = text.isascii() and "\\u" not in text.lower()
    if prefix or not plain or len(units) > 4 or max(units) > 0xFF:
        raise UnknownValueError(f"the value of {text} depends on the compiler")
    packed = int.from_bytes(bytes(units))
    return Number((CHAR if len(units) == 1 else INT).convert(packed), INT)


def _unit(match: re.Match[str]) -> int:
    hexadecimal, octal, short, long, escape, plain = match.groups()
    try:
        if digits := hexadecimal or short or long:
            return int(digits, 16)
        if octal:
            return int(octal, 8)
        return ord(plain or _ESCAPES[escape])
    except (KeyError, ValueError):
        raise UnknownValueError(f"`{match[0]}` is no escape that C knows") from None


def string_in(tokens: Sequence[str]) -> str | None:
    """The text of one string literal, or of several in a row, if it is plain ASCII or UTF-8."""
    strings = [token for token in tokens if token not in ("(", ")")]
    if not strings or not all(_PLAIN_STRING.fullmatch(token) for token in strings):
        return None
    units = [_unit(match) for token in strings for match in _UNIT.finditer(token[1:-1])]
    return "".join(map(chr, units))
