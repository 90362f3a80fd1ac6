"""What every language needs before it is written: valid names, and values that it can express."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from collections.abc import Set as AbstractSet
from typing import NamedTuple

from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.model import Enum, Member, Notice, Value
from enumcat.reports.escaping import printable
from enumcat.reports.values import spelled

_MOST_UNDERSCORES = 8  # Names in another script can clash by the thousand.

# As before `FAST` in `MODE_FAST`, or `Fast` in `kModeFast`.
_START_OF_A_WORD = re.compile(r"(?<=_)[A-Za-z]|(?<=[a-z0-9])[A-Z][a-z]|(?<=[a-z])[A-Z]")


class TargetRules(NamedTuple):
    """The limits of a language."""

    title: str
    reserved: frozenset[str]
    can_express: Callable[[Value], bool]
    flat: bool = False
    """All enums' members share one namespace."""


class ShapedMember(NamedTuple):
    """A member that has a value in the export."""

    name: str
    value: Value
    comment: str
    member: Member


class Shaped(NamedTuple):
    """An enum that is ready to be written. Comments are one line each."""

    name: str
    enum: Enum
    constants: list[ShapedMember]
    comment: str
    omissions: list[str]


class _Namespace:
    def __init__(self, reserved: frozenset[str], wanted: Sequence[str] = ()) -> None:
        self._taken = set(reserved)
        self._wanted = set(wanted)
        self._clashes: Counter[str] = Counter()

    def claim(self, name: str, *, is_made_up: bool = False) -> str:
        """The name, or with a suffix one that is free and is no other's own name."""
        free = name
        while free in self._taken or ((is_made_up or free != name) and free in self._wanted):
            self._clashes[name] += 1
            count = self._clashes[name]
            free = name + ("_" * count if count <= _MOST_UNDERSCORES else f"_{count}")
        self._taken.add(free)
        return free


def shape(enums: Sequence[Enum], dialect: TargetRules) -> tuple[list[Shaped], list[Notice]]:
    """The enums under valid and distinct names, and a warning for each that lacks members."""
    short = Counter(names.last(enum.name) for enum in enums)
    shared = Counter(_identifier(member.name) for enum in enums for member in enum.members)
    top = _Namespace(dialect.reserved, list(shared) if dialect.flat else ())
    shaped: list[Shaped] = []
    warnings: list[Notice] = []
    for enum in enums:
        name = top.claim(_identifier(_type_name(enum, unique=short[names.last(enum.name)] == 1)))
        own = [_identifier(member.name) for member in enum.members]
        if dialect.flat and (_is_a_scope(enum) or any(shared[item] > 1 for item in own)):
            own = [f"{name}_{member}" for member in own]
        inner = top if dialect.flat else _Namespace(dialect.reserved, own)
        constants, omitted = _constants(enum, own, inner, dialect)
        comment = printable(
            f"{names.title(enum.name, enum.scope)}. {enum.description or ''}".strip()
        )
        omissions = [_omission(member, dialect) for member in omitted]
        shaped.append(Shaped(name, enum, constants, comment, omissions))
        warnings += _warnings(enum, omitted, dialect)
    return shaped, warnings


def _constants(
    enum: Enum, wanted_names: list[str], namespace: _Namespace, dialect: TargetRules
) -> tuple[list[ShapedMember], list[Member]]:
    """The members that can be written, and the others."""
    constants, omitted = [], []
    for member, wanted in zip(enum.members, wanted_names, strict=True):
        if member.value is None or not dialect.can_express(member.value):
            omitted.append(member)
            continue
        is_made_up = dialect.flat and wanted != _identifier(member.name)
        name = namespace.claim(wanted, is_made_up=is_made_up)
        constants.append(ShapedMember(name, member.value, _comment(member, name), member))
    return constants, omitted


def _is_a_scope(enum: Enum) -> bool:
    """Only the members of C's plain enums are named to stand on their own."""
    return bool(enum.scoped) or enum.language not in (None, "c", "c++")


def _type_name(enum: Enum, *, unique: bool) -> str:
    if not enum.name:
        return "_".join(
            (
                *names.split(enum.scope)[-1:],
                "Anonymous",
                *(member.name for member in enum.members[:1]),
            )
        )
    if unique:
        return names.last(enum.name)
    return "_".join(names.split(enum.name))


def _identifier(name: str) -> str:
    """Names that start with an underscore are reserved in C, and special in a Python enum."""
    plain = re.sub(r"[^A-Za-z0-9_]", "_", name)
    if plain[:1].isalpha():
        return plain
    return "X" + plain


def _comment(member: Member, claimed: str) -> str:
    remarks = (
        not claimed.endswith(member.name) and f"Named {member.name} upstream.",
        member.basis in ("counted", "pinned") and f"({member.basis})",
        member.assumed and "Assumed: no source code confirms this value.",
        member.deprecated and "Deprecated" not in (member.description or "") and "Deprecated.",
        member.description,
    )
    return printable(" ".join(remark for remark in remarks if remark))


def _omission(member: Member, dialect: TargetRules) -> str:
    if member.guess is not None:
        return printable(f"{member.name} is left out: its value is only a guess.")
    if member.value is None:
        return printable(f"{member.name} is left out: its value is unknown.")
    return printable(
        f"{member.name} is left out: {dialect.title} cannot express {spelled(member.value)}."
    )


def _warnings(enum: Enum, omitted: list[Member], dialect: TargetRules) -> Iterator[Notice]:
    unknown = [member.name for member in omitted if member.value_or_guess is None]
    guessed = [member.name for member in omitted if member.guess is not None]
    too_wide = [member.name for member in omitted if member.value is not None]
    for code, left, why in (
        (WarningCode.UNKNOWN_VALUE, unknown, "the value is unknown"),
        (
            WarningCode.UNKNOWN_VALUE,
            guessed,
            "the value is only a guess; confirm it with values_from or count",
        ),
        (WarningCode.INEXPRESSIBLE_VALUE, too_wide, f"{dialect.title} cannot express the value"),
    ):
        if left:
            some = ", ".join(left[:3]) + (f" and {len(left) - 3} more" if len(left) > 3 else "")
            yield Notice(
                code, None, f"{names.title(enum.name, enum.scope)}: left out {some}, since {why}"
            )


def without_prefix(enum: Enum, reserved: AbstractSet[str], prefixes: Sequence[str]) -> Enum:
    """The enum with the longest of some prefixes off each member, as far as it stays valid."""
    taken = {*reserved, *(member.name for member in enum.members)}

    def shortened(name: str) -> str:
        rest = min((name.removeprefix(prefix) for prefix in prefixes), key=len, default=name)
        if rest[:1].isalpha() and rest not in taken:
            return rest
        return name

    members = (
        replace(
            member,
            name=shortened(member.name),
            alias_of=member.alias_of and shortened(member.alias_of),
        )
        for member in enum.members
    )
    return replace(enum, members=tuple(members))


def common_prefix(enum: Enum, reserved: AbstractSet[str]) -> str:
    """The longest prefix of all members that leaves their names valid."""
    known = [member.name for member in enum.members]
    shared = names.common_prefix(known) if len(known) > 1 else ""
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
    if count > votes[usual] and (count > 1 or not prefix):
        return prefix
    return usual
