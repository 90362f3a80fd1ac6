"""The changes within one enum."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from enumcat.catalogue import names
from enumcat.catalogue.model import Enum, Member, Value, integer_of, value_key
from enumcat.catalogue.names import shared_length
from enumcat.changes.markers import moved_markers
from enumcat.changes.model import SEVERITY_OF, Change, Kind, Neighbours, cause_in_words
from enumcat.languages.c.public import texts, type_named
from enumcat.languages.integers import INT, IntType

_LIKE = 0.6
_MOST_RIVALS = 16


class _Fact(NamedTuple):
    kind: Kind
    old: Value | list[str] | None = None
    new: Value | list[str] | None = None


class _Placed(NamedTuple):
    position: int
    member: Member


def compare_enums(old: Enum | None, new: Enum | None) -> Iterator[Change]:
    """The changes from one enum to its counterpart. Either may be missing."""
    if old and new:
        for fact in _enum_facts(old, new):
            yield _change(fact, new)
        yield from _Members(old, new).changes()
    elif old:
        yield _change(_Fact("enum-removed", old=[member.name for member in old.members]), old)
    elif new:
        yield _change(_Fact("enum-added", new=[member.name for member in new.members]), new)


def uncompared(old: Enum, new: Enum) -> int:
    """How many members are on both sides, but have neither a value nor a guess on one."""
    return sum(not _are_comparable(*twins) for twins in _namesakes(old, new))


def compared_by_guess(old: Enum, new: Enum) -> int:
    """How many members can be compared, but only by a guess on one side or both."""
    return sum(
        _are_comparable(before, after) and (before.is_unproven or after.is_unproven)
        for before, after in _namesakes(old, new)
    )


def _namesakes(old: Enum, new: Enum) -> list[tuple[Member, Member]]:
    before = {member.name: member for member in old.members}
    return [(before[member.name], member) for member in new.members if member.name in before]


def _are_comparable(old: Member, new: Member) -> bool:
    return old.value_or_guess is not None and new.value_or_guess is not None


def _change(
    fact: _Fact,
    enum: Enum,
    *members: Member,
    risky: bool = False,
    after: tuple[Neighbours, ...] = (),
) -> Change:
    rests_on_values = fact.kind.startswith("value-") or fact.kind == "member-renamed"
    names_a_value = rests_on_values or fact.kind in ("member-added", "member-removed")
    if fact.kind == "value-changed" and any(member.guess is not None for member in members):
        risky = True
    return Change(
        kind=fact.kind,
        severity="risky" if risky else SEVERITY_OF[fact.kind],
        enum=enum.name,
        scope=enum.scope,
        member=members[-1].name if members else None,
        old=fact.old,
        new=fact.new,
        counted=rests_on_values and any(member.is_counted for member in members),
        assumed=names_a_value and any(member.is_unproven for member in members),
        cause="".join(text for text, _ in cause_in_words(after)) or None,
        after=after,
    )


def _enum_facts(old: Enum, new: Enum) -> Iterator[_Fact]:
    yield from _name_facts(old, new)
    if _changes_type(old, new):
        yield _Fact("type-changed", old.underlying_type or "int", new.underlying_type or "int")
    if None not in (old.scoped, new.scoped) and old.scoped != new.scoped:
        yield _Fact(
            "type-changed", *("enum class" if side.scoped else "enum" for side in (old, new))
        )
    if old.bases and new.bases and [*map(names.last, old.bases)] != [*map(names.last, new.bases)]:
        yield _Fact("type-changed", ", ".join(old.bases), ", ".join(new.bases))
    yield from _prose_facts(old, new)


def _name_facts(old: Enum, new: Enum) -> Iterator[_Fact]:
    """Code may use a C enum's tag or its typedef, so each of the two must stay."""
    same_scope = names.path_of(old)[:-1] == names.path_of(new)[:-1]
    gains_a_tag = same_scope and new.typedef is not None and names.last(old.name) == new.typedef
    # No code could name an anonymous enum.
    gains_a_name = new.name and not old.name and names.split(old.scope) == names.path_of(new)[:-1]
    if (old.name, old.scope) != (new.name, new.scope) and not (gains_a_tag or gains_a_name):
        yield _Fact(
            "enum-renamed", names.title(old.name, old.scope), names.title(new.name, new.scope)
        )
    elif old.typedef and new.typedef and old.typedef != new.typedef:
        yield _Fact("enum-renamed", old.typedef, new.typedef)


def _changes_type(old: Enum, new: Enum) -> bool:
    if old.underlying_type and new.underlying_type:
        return _type(old.underlying_type) != _type(new.underlying_type)
    typed, plain = (old, new) if old.underlying_type else (new, old)
    if typed.underlying_type and typed.language == plain.language == "c#":
        return names.last(typed.underlying_type) not in ("int", "Int32")
    if not typed.underlying_type or plain.scoped is None:  # Such a page would not show a type.
        return False
    kind = _type(typed.underlying_type)
    if plain.scoped:
        return kind != INT
    return isinstance(kind, IntType) and kind.bits != INT.bits


def _type(spelling: str) -> object:
    return type_named(texts(spelling)) or names.last(spelling)


def _prose_facts(old: Enum | Member, new: Enum | Member) -> Iterator[_Fact]:
    if new.deprecated and not old.deprecated:
        yield _Fact("deprecated", new=new.deprecated)
    # Generators and themes differ in where they put spaces.
    elif "".join((old.description or "").split()) != "".join((new.description or "").split()):
        yield _Fact("description-changed", old.description, new.description)


class _Members:
    def __init__(self, old: Enum, new: Enum) -> None:
        self._old, self._new = old, new
        self._before = {
            member.name: _Placed(index, member) for index, member in enumerate(old.members)
        }
        after = {member.name for member in new.members}
        gone = [member for member in old.members if member.name not in after]
        came = [member for member in new.members if member.name not in self._before]
        self._renames = find_renames(old, new, gone, came)
        renamed = {member.name for member in self._renames.values()}
        self._removed = {member.name: member for member in gone if member.name not in renamed}
        self._markers = moved_markers(old, new) if old.members != new.members else set()
        self._freed = self._freed_values()

    def _freed_values(self) -> dict[tuple[bool, Value | None], Member]:
        """A value that another member keeps is not free, so a new member with it is an alias."""
        kept = {
            value_key(member.value_or_guess) for member in self._new.members if self._had(member)
        }
        freed: dict[tuple[bool, Value | None], Member] = {}
        for member in self._removed.values():
            key = value_key(member.value_or_guess)
            if member.value_or_guess is not None and key not in kept:
                freed.setdefault(key, member)
        return freed

    def changes(self) -> Iterator[Change]:
        for member in self._removed.values():
            yield _change(_Fact("member-removed", old=member.value_or_guess), self._new, member)
        added: list[str] = []
        all_added: list[str] = []
        all_gone: list[str] = []
        cause: tuple[Neighbours, ...] = ()
        last = shift = -1
        for position, member in enumerate(self._new.members):
            twin = self._before.get(self._renames.get(member.name, member).name)
            if twin is None:
                added.append(member.name)
                yield self._addition(member)
                continue
            skipped = self._old.members[last + 1 : twin.position] if self._removed else ()
            here = _Placed(position, member)
            # A cause holds for as long as the members after it move by the same amount.
            inherited = cause if _shift(twin, here) == shift else ()
            gone = [member.name for member in skipped if member.name in self._removed]
            all_added += added
            all_gone += gone
            # What came or went right here may only lessen a shift that began further up.
            if position < twin.position and added and not gone:
                added, gone = [], all_gone
            elif position > twin.position and gone and not added:
                added, gone = all_added, []
            cause = _cause(added, gone) or inherited
            added, last, shift = [], max(last, twin.position), _shift(twin, here)
            yield from self._of_pair(twin, here, cause)

    def _had(self, member: Member) -> bool:
        twin = self._before.get(member.name)
        return twin is not None and value_key(twin.member.value_or_guess) == value_key(
            member.value_or_guess
        )

    def _addition(self, member: Member) -> Change:
        if previous := self._freed.get(value_key(member.value_or_guess)):
            return _change(
                _Fact("value-reused", previous.name, member.value_or_guess),
                self._new,
                previous,
                member,
            )
        return _change(_Fact("member-added", new=member.value_or_guess), self._new, member)

    def _of_pair(
        self, before: _Placed, after: _Placed, cause: tuple[Neighbours, ...]
    ) -> Iterator[Change]:
        old, new = before.member, after.member
        for fact in (*self._value_facts(before, after), *_prose_facts(old, new)):
            marker = fact.kind == "value-changed" and new.name in self._markers
            shifted = fact.kind in ("value-changed", "position-changed")
            yield _change(fact, self._new, old, new, risky=marker, after=cause if shifted else ())

    def _value_facts(self, before: _Placed, after: _Placed) -> Iterator[_Fact]:
        old, new = before.member, after.member
        if old.name != new.name:
            yield _Fact("member-renamed", old.name, new.name)
        is_comparable = _are_comparable(old, new)
        if is_comparable:
            if value_key(old.value_or_guess) != value_key(new.value_or_guess):
                yield _Fact("value-changed", old.value_or_guess, new.value_or_guess)
                return
        elif old.value_or_guess is not None:
            yield _Fact("value-hidden", old=old.value_or_guess)
        elif new.value is not None:
            yield _Fact("value-revealed", new=new.value)
        elif _tokens(old.expression) != _tokens(new.expression):
            yield _Fact("expression-changed", old.expression, new.expression)
        # A pin says what a value was when it was written, not that it has stayed so.
        unsure = not is_comparable or "pinned" in (old.basis, new.basis)
        if unsure and self._old.ordered and self._new.ordered and before.position != after.position:
            yield _Fact("position-changed", before.position, after.position)


def _shift(before: _Placed, after: _Placed) -> int:
    old, new = integer_of(before.member.value_or_guess), integer_of(after.member.value_or_guess)
    if old is None or new is None:
        return after.position - before.position
    return new - old


def _tokens(expression: str | None) -> str:
    return "".join(texts(expression or ""))


def _cause(added: list[str], removed: list[str]) -> tuple[Neighbours, ...]:
    groups = (_neighbours("new", added), _neighbours("removed", removed))
    return tuple(group for group in groups if group.names)


def _neighbours(state: Literal["new", "removed"], members: list[str]) -> Neighbours:
    if len(members) <= 3:
        return Neighbours(state, tuple(members))
    return Neighbours(state, (members[0],), more=len(members) - 1)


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
    ranked = []
    for after in came:
        if after.value_or_guess is None:
            continue
        for before in by_value.get(value_key(after.value_or_guess), [])[:_MOST_RIVALS]:
            likeness = _likeness(before, after, skipped)
            if likeness >= _LIKE:
                in_order = sorted((before.name, after.name))
                ranked.append((-likeness, in_order, before.name, after.name))
    unpaired = {member.name: member for member in gone}
    renames: dict[str, Member] = {}
    for _, _, old_name, new_name in sorted(ranked):
        if old_name in unpaired and new_name not in renames:
            renames[new_name] = unpaired.pop(old_name)
    return renames


def _prefix_length(enum: Enum) -> int:
    """How many words all members start with. `FORMAT_OLD` is not like `FORMAT_NEW` for those."""
    spelled = [names.words(member.name)[:-1] for member in enum.members]
    return shared_length(spelled)


def _likeness(before: Member, after: Member, skipped: tuple[int, int]) -> float:
    ours, theirs = names.words(before.name), names.words(after.name)
    if "".join(ours) == "".join(theirs):
        return 1.0
    shared = shared_length([ours[:-1], theirs[:-1]])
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
