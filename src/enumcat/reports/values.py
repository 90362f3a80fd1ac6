"""Values, as people read them."""

import json

from enumcat.catalogue.model import Bytes, Member, Value, integer_of


def spelled(value: Value | None) -> str:
    """A value in full. A string has quotes, so that "1" is not taken for 1."""
    if isinstance(value, Bytes):
        return repr(value)
    if value is None:
        return "unknown"
    return json.dumps(value, ensure_ascii=False)


def hexadecimal(value: Value | None) -> str:
    """An integer in hexadecimal, and nothing for any other value."""
    number = integer_of(value)
    if number is None:
        return ""
    return f"{'-' * (number < 0)}0x{abs(number):X}"


def cells_of(value: Value | None, *, is_guess: bool) -> tuple[str, str]:
    """A value in full and in hexadecimal. A guess reads `7?`, so that no script takes it for 7."""
    if is_guess:
        return f"{spelled(value)}?", ""
    return spelled(value), hexadecimal(value)


def standing(member: Member) -> str:
    """How a value is known, as in `stated`, `guess` or `counted, assumed`."""
    if member.guess is not None:
        return "guess"
    if member.assumed:
        return f"{member.basis}, assumed"
    return member.basis
