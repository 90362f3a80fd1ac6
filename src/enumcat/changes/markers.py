"""Closing markers: members like `COUNT`, which move with every addition and are sent nowhere."""

from collections.abc import Iterator

from enumcat.catalogue import names
from enumcat.catalogue.model import Enum, Member, integer_of
from enumcat.catalogue.names import shared_length

_AT_EITHER_END = frozenset(
    {"count", "cnt", "last", "max", "maximum", "nb", "nr", "num", "number", "total"}
)
_AT_THE_START = _AT_EITHER_END | {"n"}
_AT_THE_END = _AT_EITHER_END | {"end", "len", "length", "limit", "sentinel", "size"}
_FILLERS = frozenset({"k", "enum", "id", "marker", "value", "values", "plus", "one", "1"})


def moved_markers(old: Enum, new: Enum) -> set[str]:
    """The members that close the enum on both sides, and so have moved with those before them.

    The last real member does the same when another is put before it, so the name must agree too.
    """
    before = {member.name: member.value_or_guess for member in old.members}
    steady = {
        member.name for member in new.members if before.get(member.name) == member.value_or_guess
    }
    return set(_closing(old, steady)) & set(_closing(new, steady))


def closing_markers(enum: Enum) -> set[str]:
    """The members that close one enum, as far as it alone can tell."""
    return set(_closing(enum, {member.name for member in enum.members}))


def _closing(enum: Enum, steady: set[str]) -> Iterator[str]:
    members = list(enum.members)
    if not enum.ordered:
        members.sort(key=lambda member: integer_of(member.value_or_guess) or 0)
    spelled = [names.words(member.name) for member in members]
    shared = shared_length([words[:-1] for words in spelled])
    for index in reversed(range(len(members))):
        member, follows = members[index], _follows_on(members[index], members[:index])
        if follows and _is_named_so(spelled[index], shared, spelled[:index]):
            yield member.name
        elif not member.alias_of and (follows or member.name not in steady):
            return  # Only aliases and fixed values like `FORCE32` come after a marker.


def _follows_on(member: Member, earlier: list[Member]) -> bool:
    """Whether it equals the one before it, the highest or their number, or is one more."""
    numbers = []
    for other in earlier:
        if (number := integer_of(other.value_or_guess)) is not None:
            numbers.append(number)
    if not numbers:
        return False
    ends = (numbers[-1], max(numbers))
    return member.value_or_guess in (
        *ends,
        *(end + 1 for end in ends),
        len(numbers),
        2 * max(numbers),
    )


def _is_named_so(words: tuple[str, ...], shared: int, earlier: list[tuple[str, ...]]) -> bool:
    own = tuple(word for word in words[shared:] if word not in _FILLERS)
    if not own:
        return False
    # `BACK_END` after `FRONT_END` is one of a kind with it.
    ends_so = own[-1] in _AT_THE_END and (
        len(own) == 1 or all(other[-1:] != own[-1:] for other in earlier)
    )
    starts_so = own[0] in _AT_THE_START and all(
        first[shared : shared + 1] != own[:1] for first in earlier[:1]
    )
    return ends_so or starts_so
