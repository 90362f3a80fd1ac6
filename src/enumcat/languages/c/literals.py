"""Integer and character literals of C and C++."""

import re

from enumcat.languages.c.integers import Number
from enumcat.languages.integers import CHAR, INT, INT128, LONG, UNSIGNED, UNSIGNED_LONG
from enumcat.languages.outcome import UnknownValueError

_INTEGER = re.compile(r"(0x[0-9a-f]+|0b[01]+|0[0-7]*|[1-9][0-9]{0,30})(u?l{0,2}|l{1,2}u)")
_UNIT = re.compile(r"\\x([0-9a-fA-F]+)|\\([0-7]{1,3})|\\u(\w{4})|\\U(\w{8})|\\(.)|(.)")
_ESCAPES = dict(zip("abefnrtv\\'\"?", "\a\b\x1b\f\n\r\t\v\\'\"?", strict=True))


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
        return int(octal, 8) if octal else ord(plain or _ESCAPES[escape])
    except (KeyError, ValueError):
        raise UnknownValueError(f"`{match[0]}` is no escape that C knows") from None
