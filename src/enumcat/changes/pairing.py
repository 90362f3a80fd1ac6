"""Which enum of the old catalogue is which of the new, in time proportional to their size."""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeAlias

from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.model import Enum, value_key

Counterparts: TypeAlias = tuple[Enum | None, Enum | None]

_COMMON = 32  # A member's name that more enums than this share tells nothing about them.


def pair_enums(
    old: Sequence[Enum], new: Sequence[Enum], *, pool: bool = True
) -> list[Counterparts]:
    """Every enum once: with its counterpart, or with None if it came or went.

    With `pool`, anonymous enums that were split or joined are paired as one.
    """
    pairing = _Pairing(old, new)
    pairing.by_key(lambda enum: (enum.name, enum.scope, _signature(enum)))
    if pool:
        pairing.pool_anonymous()
    pairing.by_overlap(_anonymous_scope, least=0)
    pairing.by_overlap(lambda enum: enum.name, least=0)
    pairing.by_key(lambda enum: enum.name)
    # What is left has another name or scope, if it is there at all.
    pairing.by_key(lambda enum: enum.members and (names.last(enum.name), _member_names(enum)))
    pairing.by_overlap(lambda enum: names.last(enum.name), least=0.5)
    pairing.by_key(lambda enum: enum.members and _signature(enum))
    pairing.by_key(_member_names)
    pairing.by_overlap(lambda enum: True, least=0.5)
    return [
        *pairing.pairs,
        *((enum, None) for enum in pairing.old.values()),
        *((None, enum) for enum in pairing.new.values()),
    ]


class _Pairing:
    def __init__(self, old: Sequence[Enum], new: Sequence[Enum]) -> None:
        self.old = dict(enumerate(old))
        self.new = dict(enumerate(new))
        self.pairs: list[Counterparts] = []

    def by_key(self, key: Callable[[Enum], Hashable]) -> None:
        """Pair enums with equal keys, in their order. A false key pairs with nothing."""
        waiting: dict[Hashable, list[int]] = {}
        for index, enum in reversed(self.new.items()):
            waiting.setdefault(key(enum), []).append(index)
        for index, enum in list(self.old.items()):
            if (own := key(enum)) and waiting.get(own):
                self._pair(index, waiting[own].pop())

    def by_overlap(self, key: Callable[[Enum], Hashable], *, least: float) -> None:
        """Among enums with equal keys, pair those that share the most members, if over `least`."""
        ranked = []
        ours, theirs = (
            {i: _member_names(e) for i, e in side.items()} for side in (self.old, self.new)
        )
        for before, after in self._sharing(key):
            shared = len(ours[before] & theirs[after])
            likeness = 2 * shared / (len(ours[before]) + len(theirs[after]))
            titles = sorted(enum.name or "" for enum in (self.old[before], self.new[after]))
            if likeness > least:
                ranked.append((-likeness, titles, before, after))
        for _, _, before, after in sorted(ranked):
            if before in self.old and after in self.new:
                self._pair(before, after)

    def pool_anonymous(self) -> None:
        """Anonymous enums have nothing but their members, so those that share any are one."""
        onward: dict[int, set[int]] = {}
        back: dict[int, set[int]] = {}
        for before, after in self._sharing(_anonymous_scope):
            onward.setdefault(before, set()).add(after)
            back.setdefault(after, set()).add(before)
        for first in sorted(onward):
            olds: set[int] = set()
            news: set[int] = set()
            fresh = {first} & self.old.keys()
            while fresh:
                olds |= fresh
                reached = {after for before in fresh for after in onward[before]} - news
                news |= reached
                fresh = {before for after in reached for before in back[after]} - olds
            sides = (
                [self.old[index] for index in sorted(olds)],
                [self.new[index] for index in sorted(news)],
            )
            if olds and all(map(_are_disjoint, sides)):
                self.pairs.append(
                    (
                        _pooled([self.old.pop(index) for index in sorted(olds)]),
                        _pooled([self.new.pop(index) for index in sorted(news)]),
                    )
                )

    def _sharing(self, key: Callable[[Enum], Hashable]) -> set[tuple[int, int]]:
        """The pairs with equal keys that share a member whose name is not too common."""
        holders: tuple[dict[Hashable, list[int]], ...] = ({}, {})
        for side, held in zip((self.old, self.new), holders, strict=True):
            for index, enum in side.items():
                if own := key(enum):
                    for member in enum.members:
                        held.setdefault((own, member.name), []).append(index)
        found: set[tuple[int, int]] = set()
        for name, olds in holders[0].items():
            news = holders[1].get(name, [])
            if max(len(olds), len(news)) <= _COMMON:
                found.update((before, after) for before in olds for after in news)
        return found

    def _pair(self, before: int, after: int) -> None:
        self.pairs.append((self.old.pop(before), self.new.pop(after)))


def _anonymous_scope(enum: Enum) -> Hashable:
    if enum.name:
        return None
    return ("", enum.scope)


def _member_names(enum: Enum) -> frozenset[str]:
    return frozenset(member.name for member in enum.members)


def _signature(enum: Enum) -> Hashable:
    return frozenset((member.name, value_key(member.value_or_guess)) for member in enum.members)


def _are_disjoint(enums: list[Enum]) -> bool:
    return sum(len(enum.members) for enum in enums) == len(
        frozenset().union(*map(_member_names, enums))
    )


def _pooled(enums: list[Enum]) -> Enum:
    if len(enums) == 1:
        return enums[0]
    members = tuple(member for enum in enums for member in enum.members)
    return replace(enums[0], members=members, ordered=False)
