"""Dropping the words with which all members of an enum start, and noticing when those change."""

import re
from collections import Counter
from collections.abc import Sequence
from collections.abc import Set as AbstractSet
from os.path import commonprefix

from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.model import Enum

# As before `FAST` in `MODE_FAST`, or `Fast` in `kModeFast`.
_START_OF_A_WORD = re.compile(r"(?<=_)[A-Za-z]|(?<=[a-z0-9])[A-Z][a-z]|(?<=[a-z])[A-Z]")


def without_prefix(enum: Enum, reserved: AbstractSet[str], prefixes: Sequence[str]) -> Enum:
    """The enum with the longest of some prefixes off each member, as far as it stays valid."""
    taken = {*reserved, *(member.name for member in enum.members)}

    def shortened(name: str) -> str:
        rest = min((name.removeprefix(prefix) for prefix in prefixes), key=len, default=name)
        return rest if rest[:1].isalpha() and rest not in taken else name

    members = (
        replace(
            each, name=shortened(each.name), alias_of=each.alias_of and shortened(each.alias_of)
        )
        for each in enum.members
    )
    return replace(enum, members=tuple(members))


def common_prefix(enum: Enum, reserved: AbstractSet[str]) -> str:
    """The longest prefix of all members that leaves their names valid."""
    known = [member.name for member in enum.members]
    shared = commonprefix(known) if len(known) > 1 else ""  # noqa: RUF071 - these are no paths
    for size in range(len(shared), 0, -1):
        if all(
            _START_OF_A_WORD.match(name, size) and name[size:] not in reserved for name in known
        ):
            return shared[:size]
    return ""


def prefix_in_export(enum: Enum, usual: str, words: AbstractSet[str]) -> str:
    """The prefix that was dropped from an enum in an earlier export, which has these words.

    It is the one that explains the most of them. That works for any target and any template.
    """
    own = names.last(enum.name)
    if own and own not in words and "_".join(names.split(enum.name)) not in words:
        return usual  # The enum is new.
    votes = Counter({usual: 0})
    for member in enum.members:
        for start in (0, *(word.start() for word in _START_OF_A_WORD.finditer(member.name))):
            rest = member.name[start:]
            votes[member.name[:start]] += rest in words or f"{own}_{rest}" in words
    prefix, count = votes.most_common(1)[0]
    # One member alone has no prefix dropped, so one vote for a prefix is only chance.
    return prefix if count > votes[usual] and (count > 1 or not prefix) else usual
