"""The enums that a group of constants may mirror, and how strongly the names say so."""

import enum
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from enumcat.bindings import spelling
from enumcat.bindings.constants import Constant, Group
from enumcat.bindings.spelling import Words, telling
from enumcat.bindings.upstream import Original, Upstream
from enumcat.catalogue import names
from enumcat.catalogue.findings import Shape

_CROWD = 24  # A name that more enums than this share points to none of them.
_MOST_CANDIDATES = 12


class Naming(enum.IntEnum):
    """How the name of a family agrees with that of an enum."""

    OTHER = 0
    RELATED = 1
    SAME = 2


class Family:
    """The constants of one group that start with the same words, which may be none."""

    def __init__(
        self, group: Group, prefix: Words, constants: Sequence[Constant], group_size: int
    ) -> None:
        self.group = group
        self.prefix = prefix
        self.constants = constants
        self.rests = [names.words(constant.name)[len(prefix) :] for constant in constants]
        self.stems = {"".join(rest): at for at, rest in enumerate(self.rests)}
        self._is_part = group.shape is Shape.CONSTANTS or 2 * len(constants) <= group_size
        name = names.words(group.path[-1]) if group.path else ()
        self.names = [words for words in (name + prefix, name, prefix) if words]
        outer = names.words(group.path[-2]) if group.path[1:] else ()
        self._qualified = outer + name + prefix
        # `Reset.TYPE` is about resets.
        self.context = frozenset(telling(name + prefix) or telling(outer))
        self.scopes = frozenset(word for part in group.path for word in telling(names.words(part)))

    @property
    def titles(self) -> set[str]:
        """What the family goes by. A prefix says more than the name of what holds it."""
        own = self.names
        if self.group.shape is Shape.TABLE:
            own = own[:2]  # Its keys may be members, and its values something else.
        if self._is_part and telling(self.prefix):
            own = [words for words in own if words[-len(self.prefix) :] == self.prefix]
        return {
            "".join(each) for words in (*own, self._qualified) for each in (words, telling(words))
        } - {""}


class Candidate(NamedTuple):
    """A family against an enum. `matches` leads from a constant's index to a member's."""

    family: Family
    enum: Original
    matches: dict[int, int]
    naming: Naming
    distinctive: int

    @property
    def rank(self) -> tuple[int, ...]:
        """Of two candidates for the same constants, the higher wins."""
        shared = len((self.family.context | self.family.scopes) & self.enum.context)
        foreign = len(self.family.context - self.enum.context)
        weight = 2 if self.naming is Naming.SAME else 1
        return weight * len(self.matches), self.naming, shared, -foreign

    @property
    def is_convincing(self) -> bool:
        """The less the names agree, the more members must."""
        count, shape = len(self.matches), self.family.group.shape
        ours, theirs = count / len(self.family.constants), count / max(self.enum.size, 1)
        # A list may hold other things too, but an enum or a table is one thing.
        share = max(ours, theirs) if shape is Shape.CONSTANTS else ours
        if self.naming is Naming.SAME:
            if count == 1:
                return (
                    ours == 1
                    and self.distinctive == 1
                    and (shape is not Shape.CONSTANTS or theirs >= 0.5)
                )
            return (self.distinctive > 0 and max(ours, theirs) >= 0.5) or share > 2 / 3
        if shape is Shape.TABLE and not self.family.context <= self.enum.context:
            return False  # It may map the members to something else, such as their sizes.
        if self.naming is Naming.RELATED:
            is_whole = count >= 4 and min(ours, theirs) >= 1
            return is_whole or (count >= 3 and self.distinctive >= 2 and share >= 0.75)
        if shape is Shape.CONSTANTS and not self.family.context:
            return self.distinctive >= 3 and share >= 0.75
        return self.distinctive >= 4 and share >= 0.75 and min(ours, theirs) >= 0.5


def families(group: Group, constants: Sequence[Constant]) -> Iterator[Family]:
    """The whole group, and each part of it that shares a prefix."""
    by_prefix: dict[Words, list[Constant]] = {}
    for constant in constants:
        for prefix in spelling.prefixes(names.words(constant.name)):
            by_prefix.setdefault(prefix, []).append(constant)
    for prefix, members in by_prefix.items():
        if len(members) > 1 or not prefix or len(constants) == 1:
            yield Family(group, prefix, members, len(constants))


def candidates(family: Family, upstream: Upstream) -> Iterator[Candidate]:
    """The family against each enum that its name or its members point to."""
    votes: Counter[Original] = Counter()
    for stem in family.stems:
        if len(holders := upstream.by_stem.get(stem, ())) <= _CROWD:
            votes.update(holders)
    is_flat = family.group.shape is Shape.CONSTANTS
    voted = [
        e for e, count in votes.most_common(None if is_flat else _MOST_CANDIDATES) if count > 1
    ]
    titled = [
        e for title in sorted(family.titles) for e in upstream.by_title.get(title, ())[:_CROWD]
    ]
    for fromkey in dict.fromkeys([*titled, *voted]):
        yield candidate(family, fromkey, _naming(family, fromkey, upstream, fromkey in titled))


def candidate(family: Family, enum: Original, naming: Naming) -> Candidate:
    """The family against one enum, under the prefix of upstream's that fits best."""
    stems = max(
        (_shared(family.stems, table) for table in enum.stems.values()), key=len, default={}
    )
    matches = dict(stems.values())
    distinctive = sum(map(spelling.is_distinctive, stems))
    is_one_enum = family.group.shape is not Shape.CONSTANTS or len(family.constants) <= 2 * len(
        enum.members
    )
    is_likely = naming is Naming.SAME or 2 * len(matches) > len(family.constants)
    if is_one_enum and is_likely and len(matches) < len(family.constants):
        context, taken = family.context | enum.context, set(matches.values())
        theirs = enum.cores(context)
        ours = [spelling.core(rest, context) for rest in family.rests]
        counts = Counter(ours)
        for at, core in enumerate(ours):
            is_free = at not in matches and core in theirs and theirs[core] not in taken
            if is_free and counts[core] == 1:
                matches[at] = theirs[core]
                distinctive += spelling.is_distinctive(core)
    return Candidate(family, enum, matches, naming, distinctive)


def _shared(ours: dict[str, int], theirs: dict[str, int]) -> dict[str, tuple[int, int]]:
    """The stems on both sides, the shortest first. It costs only the smaller side."""
    fewer, more = sorted((ours, theirs), key=len)
    shared = sorted((stem for stem in fewer if stem in more), key=len)
    return {stem: (ours[stem], theirs[stem]) for stem in shared}


def _naming(family: Family, enum: Original, upstream: Upstream, is_titled: bool) -> Naming:
    own = family.context - upstream.library_words
    spells_out = any(telling(title) and own >= set(telling(title)) for title in enum.titles)
    if is_titled or (spells_out and own <= enum.context):
        return Naming.SAME
    # `desc` is short for `descriptor`.
    is_related = any(w == e or (w[2:] and e.startswith(w)) for w in own for e in enum.context)
    return Naming.RELATED if is_related else Naming.OTHER
