"""Dropping the words with which all members of an enum start."""

import re
from collections.abc import Set as AbstractSet
from os.path import commonprefix

from msgspec.structs import replace

from enumcat.catalogue.model import Enum

# As before `FAST` in `MODE_FAST`, or `Fast` in `kModeFast`.
_START_OF_A_WORD = re.compile(r"(?<=_)[A-Za-z]|(?<=[a-z0-9])[A-Z][a-z]|(?<=[a-z])[A-Z]")


def without_prefix(enum: Enum, reserved: AbstractSet[str]) -> Enum:
    """The enum without the longest such prefix that leaves each name valid."""
    known = [member.name for member in enum.members]
    if len(known) < 2:
        return enum
    shared = len(commonprefix(known))  # noqa: RUF071 - by characters, as is wanted
    for size in range(shared, 0, -1):
        if all(
            _START_OF_A_WORD.match(name, size) and name[size:] not in reserved for name in known
        ):
            short = {name: name[size:] for name in known}
            members = (
                replace(m, name=short[m.name], alias_of=short.get(m.alias_of or "", m.alias_of))
                for m in enum.members
            )
            return replace(enum, members=tuple(members))
    return enum
