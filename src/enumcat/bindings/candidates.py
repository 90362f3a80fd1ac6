"""The enums that a group of constants may mirror, and the one rule that scores each.

    score = naming + min(evidence, 4) * coverage

Each matched member is 1 of evidence. It is a half if unrelated enums have such a member too, or if
the names are only alike. Coverage is the share of the constants that match. A candidate that scores
3 looks like a mirror.
"""

import enum
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from enumcat.bindings import spelling
from enumcat.bindings.constants import Constant, Group
from enumcat.bindings.spelling import Words, telling
from enumcat.bindings.upstream import Original, Upstream
from enumcat.catalogue import names
from enumcat.catalogue.findings import Shape

PASS_MARK = 3
_MOST_EVIDENCE = 4
_CROWD = 24  # A name that more enums than this share points to none of them.
_MOST_CANDIDATES = 12
_MOST_COMPARISONS = 2500  # Of names that are left over on both sides.
_SENTINELS = ("unknown", "unrecognized", "undefined")  # Bindings add these of their own accord.


class Naming(enum.IntEnum):
    """How the name of a family agrees with that of an enum, in points."""

    OTHER = 0
    RELATED = 1
    """They share a word, or the family has no name that could speak against the enum."""
    SAME = 2
    """They have the same words, but for fillers such as `type` and the library's prefix."""
    OWN = 3
    """A class or an enum has the enum's very name."""


class Family:
    """The constants of one group that start with the same words, which may be none."""

    def __init__(
        self,
        group: Group,
        prefix: Words,
        constants: Sequence[Constant],
        group_size: int,
        file: Words,
    ) -> None:
        self.group = group
        self.prefix = prefix
        self.constants = constants
        self.rests = [names.words(constant.name)[len(prefix) :] for constant in constants]
        self.stems = {"".join(rest): index for index, rest in enumerate(self.rests)}
        self.is_flat = group.shape is Shape.CONSTANTS
        """It stands in a list that may hold other things too. An enum or a table is one thing."""
        self._is_part = self.is_flat or 2 * len(constants) <= group_size
        self.name = names.words(group.path[-1]) if group.path else ()
        self._outer = names.words(group.path[-2]) if group.path[1:] else ()
        self._file = () if group.path else file
        # `Reset.TYPE` is about resets.
        self.context = frozenset(telling(self.name + prefix) or telling(self._outer))
        self.scopes = frozenset(word for part in group.path for word in telling(names.words(part)))

    @property
    def titles(self) -> set[str]:
        """What the family goes by. A prefix says more than the name of what holds it."""
        own = [self.name + self.prefix, self.name, self.prefix, self._file + self.prefix]
        if self.group.shape is Shape.TABLE and self.name:
            own = own[:2]  # Its keys may be members, and its values something else.
        if self._is_part and telling(self.prefix):
            own = [words for words in own if words[-len(self.prefix) :] == self.prefix]
        own.append(self._outer + self.name + self.prefix)
        return {"".join(form) for words in own for form in (words, telling(words))} - {""}

    @cached_property
    def strings(self) -> dict[int, str]:
        """The string of each constant that has one."""
        strings = (constant.string for constant in self.constants)
        return {index: string for index, string in enumerate(strings) if string is not None}


@dataclass
class Candidate:
    """A family against an enum. `matches` leads from a constant's index to a member's."""

    family: Family
    enum: Original
    matches: dict[int, int]
    likenesses: dict[int, int]
    """Further constants, whose names are only like a member's."""
    naming: Naming
    evidence: float
    coverage: float

    @cached_property
    def pairs(self) -> list[tuple[Constant, Original, int]]:
        """Each matched constant, with its member's enum and place."""
        return [
            (self.family.constants[ours], *self.enum.home(theirs))
            for ours, theirs in self.matches.items()
        ]

    @property
    def score(self) -> float:
        """How much it looks like a mirror."""
        return self.naming + min(self.evidence, _MOST_EVIDENCE) * self.coverage

    @cached_property
    def rank(self) -> tuple[float, ...]:
        """Of two candidates for the same constants, the higher wins."""
        shared = len((self.family.context | self.family.scopes) & self.enum.context)
        foreign = len(self.family.context - self.enum.context)
        return len(self.matches) * (2 + self.naming), self.naming, shared, -foreign

    @property
    def explanation(self) -> str:
        """The score, in a line."""
        evidence = min(self.evidence, _MOST_EVIDENCE)
        return (
            f"score {self.score:.1f} = {self.naming.value} for the name "
            f"+ {evidence:g} for the members * {self.coverage:.0%} matched"
        )


def families(group: Group, constants: Sequence[Constant], file: Words = ()) -> Iterator[Family]:
    """The whole group, and each part of it that shares a prefix. `file` is its file's name."""
    by_prefix: dict[Words, list[Constant]] = {}
    for constant in constants:
        for prefix in spelling.prefixes(names.words(constant.name)) or [()]:
            by_prefix.setdefault(prefix, []).append(constant)
    for prefix, members in by_prefix.items():
        if len(members) > 1 or not prefix or len(constants) == 1 or _is_name_of(group, prefix):
            yield Family(group, prefix, members, len(constants), file)


def _is_name_of(group: Group, prefix: Words) -> bool:
    """Whether a prefix only repeats words of the group's name."""
    return bool(group.path) and set(prefix) <= set(names.words(group.path[-1]))


def candidates(family: Family, upstream: Upstream, paired: Container[int]) -> Iterator[Candidate]:
    """The family against each enum that its name or its members point to.

    `paired` has the `id` of each constant that mirrors something already, and so is no stranger.
    """
    votes: Counter[Original] = Counter()
    for index, keys in (
        (upstream.by_stem, family.stems),
        (upstream.by_string, family.strings.values()),
    ):
        for key in keys:
            if len(holders := index.get(key, ())) <= _CROWD:
                votes.update(holders)
    most = None if family.is_flat else _MOST_CANDIDATES
    voted = [original for original, count in votes.most_common(most) if count > 1]
    titled = [
        original
        for title in sorted(family.titles)
        for original in upstream.by_title.get(title, ())[:_CROWD]
    ]
    for original in dict.fromkeys([*titled, *voted]):
        naming = _naming(family, original, upstream, is_titled=original in titled)
        found = candidate(family, original, naming, paired)
        if found.matches:
            yield found


def candidate(
    family: Family, enum: Original, naming: Naming, paired: Container[int] = ()
) -> Candidate:
    """The family against one enum, under the prefix of upstream's that fits best."""
    prefix, stems = _best_prefix(family, enum)
    matches, keys = {}, {}
    for stem in stems:
        matches[family.stems[stem]] = enum.stems[prefix][stem]
        keys[family.stems[stem]] = stem
    size = len(family.constants)
    is_one_enum = not family.is_flat or size <= 2 * len(enum.members)
    is_likely = is_one_enum and (naming >= Naming.SAME or 2 * len(matches) > size)
    if is_likely and len(matches) < size:
        for ours, theirs, core in _by_core(family, enum, matches):
            matches[ours], keys[ours] = theirs, core
    for ours, string in _by_string(family, enum, matches):
        matches[ours], keys[ours] = enum.strings[string], string.lower()
    likenesses = {}
    if is_likely and matches:
        likenesses = _by_likeness(family, enum, prefix, matches)
    evidence = sum(1 if spelling.is_distinctive(key) else 0.5 for key in keys.values())
    evidence += len(likenesses) / 2
    found = matches | likenesses
    coverage = len(found) / max(_expected(family, enum, found, paired), 1)
    return Candidate(family, enum, matches, likenesses, naming, evidence, coverage)


def _by_likeness(
    family: Family, enum: Original, prefix: Words, matches: dict[int, int]
) -> dict[int, int]:
    """Each constant that is left, with the one member that is left and has a name like its own."""
    ours = [index for index in range(len(family.constants)) if index not in matches]
    if not 0 < len(ours) * (len(enum.members) - len(matches)) <= _MOST_COMPARISONS:
        return {}
    taken = set(matches.values())
    theirs = {
        index: words[len(prefix) :]
        for index, words in enumerate(enum.words)
        if index not in taken and words[: len(prefix)] == prefix
    }
    alike = [
        (own, index)
        for own in ours
        for index, rest in theirs.items()
        if rest and spelling.is_like(family.rests[own], rest)
    ]
    constants, members = Counter(own for own, _ in alike), Counter(index for _, index in alike)
    return {own: index for own, index in alike if constants[own] == members[index] == 1}


def _by_string(family: Family, enum: Original, matches: dict[int, int]) -> list[tuple[int, str]]:
    """The constants whose string is a member's, unless a name of their own has matched."""
    if not enum.holds_text:
        return []
    found = []
    for ours, string in family.strings.items():
        is_bare = ours not in matches or family.constants[ours].name == string
        if is_bare and string in enum.strings:
            found.append((ours, string))
    return found


def _expected(
    family: Family, enum: Original, matches: dict[int, int], paired: Container[int]
) -> int:
    """How many matches a whole mirror would have."""
    if family.is_flat:
        return min(len(family.constants), max(enum.size, len(matches)))
    unmatched = (own for index, own in enumerate(family.constants) if index not in matches)
    strangers = [
        constant
        for constant in unmatched
        if id(constant) not in paired and constant.name.lower() not in _SENTINELS
    ]
    return len(matches) + len(strangers)


def _by_core(family: Family, enum: Original, matches: dict[int, int]) -> list[tuple[int, int, str]]:
    """Further matches, once the words that only repeat either side's name are taken off."""
    context, taken = family.context | enum.context, set(matches.values())
    theirs = {core: index for core, index in enum.cores(context).items() if index not in taken}
    ours = [spelling.core(rest, context) for rest in family.rests]
    counts = Counter(ours)
    return [
        (index, theirs[core], core)
        for index, core in enumerate(ours)
        if index not in matches and core in theirs and counts[core] == 1
    ]


def _best_prefix(family: Family, enum: Original) -> tuple[Words, list[str]]:
    """The prefix that leaves the most stems on both sides, and those stems, the shortest first."""
    best: Words = ()
    most: set[str] = set()
    for prefix, table in enum.stems.items():
        shared = family.stems.keys() & table.keys()
        if len(shared) > len(most):
            best, most = prefix, shared
    return best, sorted(most, key=lambda stem: (len(stem), family.stems[stem]))


def _naming(family: Family, enum: Original, upstream: Upstream, *, is_titled: bool) -> Naming:
    if is_titled and _has_its_very_name(family, enum, upstream):
        return Naming.OWN
    words = family.context - upstream.library_words
    if is_titled or (words <= enum.context and _spell_out_a_title(words, enum)):
        return Naming.SAME
    is_nameless = family.is_flat and not family.context
    if is_nameless or any(_is_short_for(ours, theirs) for ours in words for theirs in enum.context):
        return Naming.RELATED
    return Naming.OTHER


def _has_its_very_name(family: Family, enum: Original, upstream: Upstream) -> bool:
    if enum.enum.kind != "enum" or family.group.shape is Shape.TABLE:
        return False
    titles = set(enum.titles)
    for title in enum.titles:
        if title and title[0] in upstream.library_words:
            titles.add(title[1:])
    return family.name in titles and set(family.prefix) <= {*family.name, *enum.context}


def _spell_out_a_title(words: frozenset[str], enum: Original) -> bool:
    return any(telling(title) and words.issuperset(telling(title)) for title in enum.titles)


def _is_short_for(word: str, whole: str) -> bool:
    """`desc` is short for `descriptor`, and any word for itself."""
    return word == whole or (len(word) > 2 and whole.startswith(word))
