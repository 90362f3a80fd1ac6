"""Dropping the words with which all members of an enum start."""

import re
from collections.abc import Set as AbstractSet
from os.path import commonprefix

from msgspec.structs import replace

from enumcat.catalogue.model import Enum

# As before `FAST` in `MODE_FAST`, or `Fast` in `kModeFast`.
_START_OF_A_WORD = re.compile(r"(?<=_)[A-Za-z]|(?<=[a-z0-9])[A-Z][a-z]|(?<=[a-z])[A-Z]")


def without_prefix(enum: Enum, reserved: AbstractSet[str], prefix: str | None = None) -> Enum:
    """The enum without a prefix, by default the longest that leaves all names valid."""
    known = [member.name for member in enum.members]
    prefix, taken = prefix or _longest(known, reserved), {*reserved, *known}

    def shortened(name: str) -> str:
        rest = name.removeprefix(prefix)
        return rest if rest[:1].isalpha() and rest not in taken else name

    members = (
        replace(
            each, name=shortened(each.name), alias_of=each.alias_of and shortened(each.alias_of)
        )
        for each in enum.members
    )
    return replace(enum, members=tuple(members))


def _longest(known: list[str], reserved: AbstractSet[str]) -> str:
    shared = commonprefix(known) if len(known) > 1 else ""  # noqa: RUF071 - these are no paths
    for size in range(len(shared), 0, -1):
        if all(
            _START_OF_A_WORD.match(name, size) and name[size:] not in reserved for name in known
        ):
            return shared[:size]
    return ""
