"""Which removed member is which added one under a new name."""

import os
from collections.abc import Sequence
from difflib import SequenceMatcher

from enumcat.catalogue import names
from enumcat.catalogue.model import Enum, Member, value_key

_LIKE = 0.6
_MOST_RIVALS = 16


def find_renames(
    old: Enum, new: Enum, gone: Sequence[Member], came: Sequence[Member]
) -> dict[str, Member]:
    """For each new name, the old member: one with its value, and a like name or its description."""
    if not gone or not came:
        return {}
    by_value: dict[object, list[Member]] = {}
    for member in gone:
        by_value.setdefault(value_key(member.value_or_guess), []).append(member)
    skipped = _prefix_length(old), _prefix_length(new)
    ranked = [
        (-likeness, sorted((before.name, after.name)), before.name, after.name)
        for after in came
        for before in by_value.get(value_key(after.value_or_guess), [])[:_MOST_RIVALS]
        if after.value_or_guess is not None
        and (likeness := _likeness(before, after, skipped)) >= _LIKE
    ]
    unpaired = {member.name: member for member in gone}
    renames: dict[str, Member] = {}
    for _, _, old_name, new_name in sorted(ranked):
        if old_name in unpaired and new_name not in renames:
            renames[new_name] = unpaired.pop(old_name)
    return renames


def _prefix_length(enum: Enum) -> int:
    """How many words all members start with. `FORMAT_OLD` is not like `FORMAT_NEW` for those."""
    spelled = [names.words(member.name)[:-1] for member in enum.members]
    return len(os.path.commonprefix(spelled))  # noqa: RUF071 - these are words, not paths


def _likeness(before: Member, after: Member, skipped: tuple[int, int]) -> float:
    ours, theirs = names.words(before.name), names.words(after.name)
    if "".join(ours) == "".join(theirs):
        return 1.0
    shared = len(os.path.commonprefix([ours[:-1], theirs[:-1]]))  # noqa: RUF071
    ours, theirs = ours[max(skipped[0], shared) :], theirs[max(skipped[1], shared) :]
    first, second = sorted(("".join(ours), "".join(theirs)))
    likeness = SequenceMatcher(None, first, second).ratio()
    # `INT8` and `INT4` are a letter apart, but other numbers mean other things.
    numbers = [[word for word in words if word.isdigit()] for words in (ours, theirs)]
    if all(numbers) and numbers[0] != numbers[1]:
        likeness = 0.0
    elif min(len(first), len(second)) > 2 and (first in second or second in first):
        likeness = max(likeness, _LIKE)
    described_alike = bool(before.description) and before.description == after.description
    return max(likeness, 0.9 * described_alike)
