"""Values, as people read them."""

import json

from enumcat.catalogue.model import Member, Value, integer_of


def spelled(value: Value | None) -> str:
    """A value in full. A string has quotes, so that "1" is not taken for 1."""
    return "unknown" if value is None else json.dumps(value, ensure_ascii=False)


def hexadecimal(value: Value | None) -> str:
    """An integer in hexadecimal, and nothing for any other value."""
    number = integer_of(value)
    return "" if number is None else f"{'-' * (number < 0)}0x{abs(number):X}"


def standing(member: Member) -> str:
    """How a value is known, as in `counted, assumed`."""
    return f"{member.basis}, assumed" if member.assumed else member.basis
