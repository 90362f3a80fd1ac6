"""A catalogue, indexed by every way in which a binding may spell its names."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from enumcat.bindings.spelling import (
    Words,
    common_suffix,
    core,
    inner_prefixes,
    telling,
    usual_prefixes,
)
from enumcat.catalogue import names
from enumcat.catalogue.model import Catalogue, Enum, Member
from enumcat.changes.markers import closing_markers
from enumcat.changes.members import find_renames
from enumcat.changes.pairing import pair_enums
from enumcat.changes.regrouping import regrouped

_LONG_NAME = 3  # words


class Original:
    """An upstream enum. After its members come those that only earlier releases had."""

    def __init__(
        self, enum: Enum, current: Sequence[Member], removed: Sequence[Member], past: Sequence[Enum]
    ) -> None:
        self.enum = enum
        self.past = past
        """The enum as each earlier release has it."""
        self.members = [*current, *removed]
        self.size = len(current)
        self.words = [names.words(member.name) for member in self.members]
        self.prefixes = usual_prefixes(self.words)
        own = (names.last(enum.name or enum.scope), enum.typedef or "")
        self.titles = [names.words(name) for name in own if name]
        self.holds_text = any(isinstance(member.value_or_guess, str) for member in self.members)

    @cached_property
    def context(self) -> frozenset[str]:
        """The words of the enum's scopes, names and prefixes."""
        scopes = map(names.words, names.path_of(self.enum))
        return frozenset(
            word for part in (*scopes, *self.titles, *self.prefixes) for word in telling(part)
        )

    @cached_property
    def markers(self) -> set[str]:
        """The members that only count the others."""
        return closing_markers(self.enum)

    @cached_property
    def stems(self) -> dict[Words, dict[str, int]]:
        """For each prefix, the members by the rest of their names. Namesakes are left out."""
        suffix = common_suffix(self.words)
        tables = {}
        for prefix in dict.fromkeys([*self.prefixes, *self._inner_prefixes()]):
            table: dict[str, int] = {}
            for cut in dict.fromkeys((suffix, 0)):
                table |= _unique(
                    ("".join(words[len(prefix) : len(words) - cut]), index)
                    for index, words in enumerate(self.words)
                    if words[: len(prefix)] == prefix
                )
            tables[prefix] = table
        return tables

    def _inner_prefixes(self) -> list[Words]:
        """Loose constants are grouped by us, and one group may hold several of a binding's."""
        if self.enum.kind == "constants":
            return inner_prefixes(self.words)
        return []

    @cached_property
    def places(self) -> dict[str, int]:
        """The members by their names."""
        return {member.name: index for index, member in enumerate(self.members)}

    @cached_property
    def strings(self) -> dict[str, int]:
        """The members by their values, where those are strings."""
        values = (member.value_or_guess for member in self.members)
        return {
            value: index
            for index, value in reversed([*enumerate(values)])
            if isinstance(value, str)
        }

    def home(self, index: int) -> "tuple[Original, int]":
        """The enum that a member belongs to, and its place there."""
        return self, index

    def successor(self, removed: Member) -> str | None:
        """The new name of a member that has gone, if `diff` takes it for renamed."""
        before = next((enum for enum in self.past if removed in enum.members), None)
        if before is None:
            return None
        had = {member.name for member in before.members}
        came = [member for member in self.members[: self.size] if member.name not in had]
        return next(iter(find_renames(before, self.enum, [removed], came)), None)

    def cores(self, context: frozenset[str]) -> dict[str, int]:
        """The members by their names without some words."""
        return _unique((core(words, context), index) for index, words in enumerate(self.words))


class Pool(Original):
    """All constants with one first word. A binding groups them as it likes, not as we do."""

    def __init__(self, prefix: str, homes: Sequence[tuple[Original, int]]) -> None:
        members = [enum.members[index] for enum, index in homes]
        super().__init__(Enum(name=prefix, kind="constants", members=()), members, (), ())
        self.prefixes = [(), (prefix,)]
        self._homes = homes

    def home(self, index: int) -> tuple[Original, int]:
        return self._homes[index]

    def cores(self, context: frozenset[str]) -> dict[str, int]:
        return {}

    def _inner_prefixes(self) -> list[Words]:
        return []


class Upstream:
    """All enums of a release, and those of earlier ones that are gone.

    Each index is made on first use, since a binding that keeps upstream's names needs only one.
    """

    def __init__(self, catalogue: Catalogue, earlier: Sequence[Catalogue] = ()) -> None:
        self.library = catalogue.library
        self.enums = list(_with_removed(catalogue, earlier))
        heads = Counter(word for enum in self.enums for word in _heads(enum))
        least = max(len(self.enums) / 4, min(len(self.enums), 2))
        self.library_words = {word for word, count in heads.items() if count >= least}
        self.library_words.update(names.words(catalogue.library or ""))

    def named(self, name: str) -> list[Original]:
        """The enums of a name or a typedef, or else those with a member of that name."""
        found = self._by_last_name.get(names.last(name), [])
        whole = [original for original in found if _is_named(original.enum, name)]
        return whole or [
            enum
            for enum in found
            if names.matches(name, (*names.path_of(enum.enum), names.last(name)))
        ]

    def members_named(self, name: str) -> list[tuple[Original, int]]:
        """The members of a name, unless it is an enum's too."""
        enums = self.named(name)
        if any(_is_named(original.enum, name) for original in enums):
            return []
        return [
            (enum, enum.places[names.last(name)])
            for enum in enums
            if names.last(name) in enum.places
        ]

    @property
    def all_names(self) -> Iterable[str]:
        """Every name that a `mirrors` comment may give, without its scopes."""
        return self._by_last_name

    @cached_property
    def _by_last_name(self) -> dict[str, list[Original]]:
        return _indexed(self.enums, _last_names)

    def _pools(self) -> Iterator[Pool]:
        homes: dict[str, list[tuple[Original, int]]] = {}
        for enum in self.enums:
            for position, words in enumerate(enum.words):
                if enum.enum.kind == "constants" and len(words) > 1:
                    homes.setdefault(words[0], []).append((enum, position))
        for word, members in homes.items():
            if len({enum for enum, _ in members}) > 1:
                yield Pool(word, members)

    def titles(self, enum: Original) -> set[str]:
        """What a binding may call an enum: by its name or its members' prefix."""
        found = set(map("".join, enum.titles))
        for words in (*enum.titles, *enum.prefixes[-1:], *enum.prefixes[-2:-1]):
            own = words[1:] if words and words[0] in self.library_words else words
            found |= {"".join(telling(own)), "".join(own)}
            if telling(own):
                found.add("".join(telling(words)))
        return found - {"", "k", "e"}

    @cached_property
    def by_name(self) -> dict[str, list[tuple[Original, int]]]:
        """The members whose names carry a prefix, and so mean the same wherever they stand."""
        index: dict[str, list[tuple[Original, int]]] = {}
        for enum, position in self._with_a_prefix():
            index.setdefault(enum.members[position].name, []).append((enum, position))
        return index

    @cached_property
    def by_spelling(self) -> dict[str, list[tuple[Original, int]]]:
        """Those with long names by their words, with and without the library's prefix."""
        index: dict[str, list[tuple[Original, int]]] = {}
        for enum, position in self._with_a_prefix():
            words = enum.words[position]
            spellings = [words, words[1:]] if words[0] in self.library_words else [words]
            for spelling in spellings:
                if len(spelling) >= _LONG_NAME:
                    index.setdefault("".join(spelling), []).append((enum, position))
        return index

    @cached_property
    def by_stem(self) -> dict[str, list[Original]]:
        """The enums by their members' names without a prefix."""
        return _indexed([*self.enums, *self._pools()], _all_stems)

    @cached_property
    def by_title(self) -> dict[str, list[Original]]:
        """The enums by all that a binding may call them."""
        return _indexed(self.enums, self.titles)

    @cached_property
    def by_string(self) -> dict[str, list[Original]]:
        """The enums by those of their values that are strings."""
        return _indexed(self.enums, lambda enum: enum.strings)

    def _with_a_prefix(self) -> Iterator[tuple[Original, int]]:
        for enum in self.enums:
            if enum.enum.scoped:
                continue
            own = {prefix[0] for prefix in enum.prefixes if prefix and enum.size > 1}
            is_global = enum.enum.kind == "constants" and not enum.enum.scope
            for position, words in enumerate(enum.words):
                if len(words) < 2 or len(words[0]) < 2:
                    continue
                if is_global or words[0] in own or words[0] in self.library_words:
                    yield enum, position


def _indexed(
    enums: Iterable[Original], keys_of: Callable[[Original], Iterable[str]]
) -> dict[str, list[Original]]:
    index: dict[str, list[Original]] = {}
    for enum in enums:
        for key in keys_of(enum):
            index.setdefault(key, []).append(enum)
    return index


def _last_names(enum: Original) -> set[str]:
    return {path[-1] for path in names.paths_of(enum.enum)}.union(enum.places)


def _all_stems(enum: Original) -> set[str]:
    return set().union(*enum.stems.values())


def _is_named(enum: Enum, name: str) -> bool:
    return any(names.matches(name, path) for path in names.paths_of(enum))


def _heads(enum: Original) -> set[str]:
    """The first word, if the enum's name and its members' both start with it."""
    first = {prefix[0] for prefix in enum.prefixes if prefix}
    if enum.titles:
        return first & {title[0] for title in enum.titles if title}
    return first


def _unique(entries: Iterator[tuple[str, int]]) -> dict[str, int]:
    found: dict[str, int] = {}
    unusable = [""]
    for key, index in entries:
        if found.setdefault(key, index) != index:
            unusable.append(key)
    for key in unusable:
        found.pop(key, None)
    return found


def _with_removed(catalogue: Catalogue, earlier: Sequence[Catalogue]) -> Iterator[Original]:
    enums = list(catalogue.enums)
    removed: dict[int, dict[str, Member]] = {}
    past: dict[int, list[Enum]] = {}
    counts = Counter(member.name for enum in enums if not enum.scoped for member in enum.members)
    for release in reversed(earlier):
        for old, new in pair_enums(regrouped(release.enums, enums), enums, pool=False):
            if old is None:
                continue
            if new is None:
                enums.append(old)
            past.setdefault(id(new or old), []).append(old)
            for member in _lost_members(old, new, counts):
                removed.setdefault(id(new or old), {}).setdefault(member.name, member)
    for index, enum in enumerate(enums):
        current = enum.members if index < len(catalogue.enums) else ()
        gone = list(removed.get(id(enum), {}).values())
        yield Original(enum, current, gone, past.get(id(enum), []))


def _lost_members(old: Enum, new: Enum | None, counts: Counter[str]) -> Iterator[Member]:
    """One with a long name that stands once in the new release has only moved to another enum."""
    kept = {member.name for member in new.members} if new else set()
    for member in old.members:
        has_moved = counts[member.name] == 1 and len(names.words(member.name)) >= _LONG_NAME
        if member.name not in kept and not has_moved:
            yield member
