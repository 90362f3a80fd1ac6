"""Telling a mirror that has gone wrong from a namesake with numbers of its own.

Values never make a pair. They only cast doubt on one that the names suggest.
"""

from collections.abc import Iterable
from itertools import pairwise

from enumcat.bindings.candidates import Candidate, Naming
from enumcat.bindings.constants import Constant
from enumcat.bindings.upstream import Original
from enumcat.catalogue.model import Member, integer_of


def is_apart(found: Candidate) -> bool:
    """Whether the values differ in a way that insertions, removals and slips do not explain."""
    pairs = _pairs(found)
    offsets = _offsets(pairs)
    if not any(offsets) or _had_earlier_numbers(found):
        return False
    if found.score - found.naming < 1 or (found.naming is Naming.OTHER and len(pairs) < 4):
        return True  # So few members show no pattern.
    if found.family.group.is_unnumbered:
        return not _may_be_positions(found, offsets)
    kinds, is_far = len(set(offsets)), max(map(abs, offsets)) > len(found.enum.members)
    if found.naming >= Naming.SAME:
        return all(offsets) and kinds > 1 and is_far
    if all(offsets):
        return kinds > 1 or is_far
    return 2 * offsets.count(0) < len(offsets) and kinds > 3 + len(offsets) / 20


def mostly_agrees(found: Candidate) -> bool:
    """Whether more than half of the values are upstream's."""
    pairs = _pairs(found)
    same = sum(ours.value_like(m.value_or_guess) == m.value_or_guess for ours, m in pairs)
    return 2 * same > len(pairs) or _had_earlier_numbers(found)


def has_or_had_its_value(constant: Constant, enum: Original, position: int) -> bool:
    """Whether a constant agrees with a member, in this release or in an earlier one."""
    now = enum.members[position]
    then = (member for past in enum.past for member in past.members if member.name == now.name)
    values = {member.value_or_guess for member in (now, *then)} - {None}
    return any(constant.value_like(value) == value for value in values)


def is_lookup(pairs: Iterable[tuple[Constant, Member]]) -> bool:
    """Whether a table's values have nothing to do with those of the members that are its keys."""
    offsets = _offsets(pairs)
    return all(offsets) and len(set(offsets)) > 1


def _pairs(found: Candidate) -> list[tuple[Constant, Member]]:
    matches = sorted(found.matches.items())
    return [(found.family.constants[ours], found.enum.members[index]) for ours, index in matches]


def _had_earlier_numbers(found: Candidate) -> bool:
    """Whether the constants had the numbers of an earlier release, and so are a mirror."""
    pairs = _pairs(found)
    for earlier in found.enum.past:
        then = {member.name: member for member in earlier.members}
        offsets = _offsets((ours, then[m.name]) for ours, m in pairs if m.name in then)
        if 2 * len(offsets) > len(pairs) and not any(offsets):
            return True
    return False


def _may_be_positions(found: Candidate, offsets: list[int]) -> bool:
    """Whether upstream counts from 0 too, and a few lacking members explain each step."""
    members = found.enum.members
    lowest = min(
        value for member in members if (value := integer_of(member.value_or_guess)) is not None
    )
    unmatched = len(members) + len(found.family.constants) - 2 * len(found.matches)
    steps = [abs(after - before) for before, after in pairwise([0, *offsets])]
    return lowest == 0 and max(steps) <= max(unmatched, 1) and sum(steps) < 2 * len(offsets)


def _offsets(pairs: Iterable[tuple[Constant, Member]]) -> list[int]:
    """How far each known value is from upstream's. A single bit counts by its place."""
    offsets = []
    for constant, member in pairs:
        theirs = integer_of(member.value_or_guess)
        ours = integer_of(constant.value_like(theirs))
        if ours is not None and theirs is not None:
            are_bits = min(ours, theirs) > 0 and ours.bit_count() == theirs.bit_count() == 1
            offsets.append(ours.bit_length() - theirs.bit_length() if are_bits else ours - theirs)
    return offsets
