"""Which wrong values may be rewritten. A fix needs proof, and must do no harm."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TypeAlias

from enumcat.bindings.codebase import Binding, Codebase
from enumcat.bindings.constants import Constant, Group
from enumcat.bindings.judging import agrees, is_right
from enumcat.bindings.mirrors import Mirror
from enumcat.bindings.pairing import pair
from enumcat.bindings.upstream import Original, Upstream
from enumcat.catalogue.errors import InputError
from enumcat.catalogue.findings import LiteralSpan, Shape
from enumcat.catalogue.model import Member, Value, integer_of
from enumcat.catalogue.names import common_prefix
from enumcat.languages.integers import INT, UNSEEN, IntType
from enumcat.languages.registry import language_named

UNPROVEN = (
    "nothing proves that it mirrors upstream; say `enumcat: mirrors NAME` in a comment, "
    "or pass --unsafe-fixes"
)
SPOILS = "the new literal would leave this or another value wrong"
DUPLICATES = "two constants would have one value"
OVERCOUNTS = "it counts members that the code lacks; add those first"
MOVES_YOUR_OWN = (
    "a member of your own is counted from it, and would change too; "
    "give that one a literal, or pass --unsafe-fixes"
)
SHARED = "it is right for another library"

ConstantKey: TypeAlias = tuple[int, str]
"""A constant's line and name, which no fix changes."""
_Family: TypeAlias = tuple[Group, Original]
"""The constants of one group that mirror one enum."""

_LITERAL = re.compile(
    r"""[-+]?\ *+ (?: (?P<hex>0[xX]) (?P<hex_digits>[\da-fA-F_']*[\da-fA-F])
                    | (?P<radix>0[bBoO]|0(?=\d))? (?P<digits>[\d_']*\d) )
        (?P<suffix>\w*)""",
    re.VERBOSE,
)
_BOM = "\ufeff".encode()


def key_of(constant: Constant) -> ConstantKey:
    """What finds a constant again once its file is edited."""
    return constant.line, constant.name


class Fixer:
    """Fixes one file against one catalogue. Nothing is written."""

    def __init__(
        self,
        codebase: Codebase,
        binding: Binding,
        mirrors: Sequence[Mirror],
        others: Sequence[Upstream],
        unsafe: bool,
    ) -> None:
        """`mirrors` are the file's, without accepted ones; `others` are the other libraries."""
        self.refusals: dict[ConstantKey, str] = {}
        """Why each wrong value that stays is not rewritten."""
        self._codebase = codebase
        self._binding = binding
        self._unsafe = unsafe
        self._families: dict[_Family, list[Mirror]] = {}
        for mirror in mirrors:
            self._families.setdefault(_family(mirror), []).append(mirror)
        self._mirrored = {key_of(mirror.constant): mirror.enum for mirror in mirrors}
        self._right = [mirror for mirror in mirrors if _is_right(mirror.constant, mirror.member)]
        self._right_elsewhere = set(right_for(others, binding))
        self._by_name = sorted(binding.constants, key=_group_and_name)

    def fix(self, wrong: Sequence[Mirror]) -> Binding:
        """The file with those of some wrong values rewritten that may be.

        The new text is read again, so a literal stays as it was if the result is not as intended.
        """
        proven = {family for family in set(map(_family, wrong)) if self._agreed_earlier(family)}
        for mirror in wrong:
            if reason := self._obstacle(mirror, _family(mirror) in proven):
                self.refusals[key_of(mirror.constant)] = reason
        while wrong := [own for own in wrong if key_of(own.constant) not in self.refusals]:
            text = with_new_literals(self._binding.text, wrong)
            after = self._codebase.edited(self._binding, text)
            harm = dict(self._harm(wrong, after))
            if not harm:
                return after
            self.refusals |= harm
        return self._binding

    def _obstacle(self, mirror: Mirror, has_agreed: bool) -> str | None:
        constant = mirror.constant
        if mirror.member.is_unproven:
            return "upstream's value is only a guess"
        if constant.counted:
            return "the value is counted"
        if constant.literal is None or integer_of(mirror.member.value) is None:
            return "the value is not a plain integer"
        if new_literal(mirror) is None:
            return "upstream's value may not fit its type"
        if constant.is_conditional:
            return "it stands under a condition"
        if key_of(constant) in self._right_elsewhere:
            return SHARED
        if self._overcounts(mirror, mirror.member.value):
            return OVERCOUNTS
        # A table of sizes or weights may have had the enum's numbers by chance.
        has_agreed &= mirror.is_named or constant.group.shape is not Shape.TABLE
        has_agreed &= not mirror.is_loose
        is_proven = has_agreed or constant.line in self._binding.comments.ties
        if is_proven or self._unsafe:
            return None
        return UNPROVEN

    def _agreed_earlier(self, family: _Family) -> bool:
        """Whether the constants are those of one earlier release, and any added since are right."""
        known = [mirror for mirror in self._families[family] if mirror.constant.value is not None]
        for earlier in family[1].past:
            then = {
                member.name: member
                for member in earlier.members
                if member.value_or_guess is not None
            }
            if all(
                agrees(mirror.constant, then.get(mirror.member.name, mirror.member))
                for mirror in known
            ):
                return True
        return False

    def _harm(self, wrong: Sequence[Mirror], after: Binding) -> Iterator[tuple[ConstantKey, str]]:
        """The fixes that must be taken back, each with the reason."""
        now = {key_of(constant): constant for constant in after.constants}
        spoiled = set(self._groups_made_wrong(now))
        # With harm in a group that has no fix of its own, any fix may be to blame.
        spoils_all = bool(spoiled) and spoiled.isdisjoint(own.constant.group for own in wrong)
        spoils_all |= len(after.warnings) > len(self._binding.warnings)
        reasons = {family: self._harm_within(family, now) for family in set(map(_family, wrong))}
        moved = set() if self._unsafe else set(self._groups_with_own_members_moved(now))
        for mirror in wrong:
            place = key_of(mirror.constant)
            is_mended = _is_right(now.get(place), mirror.member)
            if spoils_all or mirror.constant.group in spoiled or not is_mended:
                yield place, SPOILS
            elif reason := reasons[_family(mirror)]:
                yield place, reason
            elif mirror.constant.group in moved:
                yield place, MOVES_YOUR_OWN

    def _groups_made_wrong(self, now: dict[ConstantKey, Constant]) -> Iterator[Group]:
        for mirror in self._right:
            if not _is_right(now.get(key_of(mirror.constant)), mirror.member):
                yield mirror.constant.group
        for constant in self._binding.constants:
            is_shared = key_of(constant) in self._right_elsewhere
            if is_shared and _value(now, constant) != constant.value:
                yield constant.group

    def _groups_with_own_members_moved(self, now: dict[ConstantKey, Constant]) -> Iterator[Group]:
        for constant in self._binding.constants:
            is_own = constant.counted and key_of(constant) not in self._mirrored
            if is_own and _value(now, constant) != constant.value:
                yield constant.group

    def _harm_within(self, family: _Family, now: dict[ConstantKey, Constant]) -> str | None:
        if any(
            self._overcounts(mirror, _value(now, mirror.constant))
            for mirror in self._families[family]
        ):
            return OVERCOUNTS
        before_by_after: dict[Value, Value | None] = {}
        for constant in self._peers(family):
            value = _value(now, constant)
            if value is None:
                continue
            if before_by_after.setdefault(value, constant.value) != constant.value:
                return DUPLICATES
        return None

    def _overcounts(self, mirror: Mirror, new: Value | None) -> bool:
        """Whether a closing count would rise, though the code lacks members that it counts."""
        enum, old = mirror.enum, integer_of(mirror.constant.value)
        if mirror.member.name not in enum.markers or old is None or (integer_of(new) or 0) <= old:
            return False
        held = {family.member.name for family in self._families[_family(mirror)]}
        counted = (member.name for member in enum.enum.members if not member.alias_of)
        return not (held | enum.markers).issuperset(counted)

    def _peers(self, family: _Family) -> Iterator[Constant]:
        """The constants that must stay distinct: the family, and the user's own among them."""
        group, enum = family
        own = [mirror.constant for mirror in self._families[family]]
        yield from own
        prefix = ""
        if group.shape is Shape.CONSTANTS:  # It may hold many enums, each with a prefix of its own.
            shared = common_prefix([constant.name for constant in own])
            prefix = shared[: shared.rfind("_") + 1] or (shared if len(own) > 1 else "")
            if not prefix and not group.path:
                return
        start = bisect_left(self._by_name, (group, prefix), key=_group_and_name)
        for index in range(start, len(self._by_name)):
            constant = self._by_name[index]
            if constant.group != group or not constant.name.startswith(prefix):
                return
            if (
                group.shape is not Shape.CONSTANTS
                or self._mirrored.get(key_of(constant), enum) is enum
            ):
                yield constant


def right_for(libraries: Sequence[Upstream], binding: Binding) -> Iterator[ConstantKey]:
    """The constants of a file that are right for any of some libraries."""
    for upstream in libraries:
        with suppress(InputError):  # A `mirrors` comment may be about another library's namesake.
            for mirror in pair(binding, upstream)[0]:
                if is_right(mirror):
                    yield key_of(mirror.constant)


def _family(mirror: Mirror) -> _Family:
    return mirror.constant.group, mirror.enum


def _group_and_name(constant: Constant) -> tuple[Group, str]:
    return constant.group, constant.name


def _value(now: dict[ConstantKey, Constant], constant: Constant) -> Value | None:
    edited = now.get(key_of(constant))
    if not edited:
        return None
    return edited.value


def _is_right(constant: Constant | None, member: Member) -> bool:
    return constant is not None and constant.value is not None and agrees(constant, member)


def with_new_literals(text: str, mirrors: Sequence[Mirror]) -> str:
    """A file's text with upstream's value for each of some mirrors."""
    data = text.encode(errors="surrogateescape")
    mark = _BOM if data.startswith(_BOM) else b""
    lines = data.removeprefix(mark).splitlines(keepends=True)
    edits = {mirror.constant.literal: new_literal(mirror) for mirror in mirrors}
    for old in sorted(filter(None, edits), reverse=True):
        line, end = lines[old.line - 1], old.column + len(old.text.encode())
        lines[old.line - 1] = line[: old.column] + (edits[old] or old.text).encode() + line[end:]
    return (mark + b"".join(lines)).decode(errors="surrogateescape")


def new_literal(mirror: Mirror) -> str | None:
    """Upstream's value as the constant would spell it, or None if its type may not hold that."""
    constant, value = mirror.constant, integer_of(mirror.member.value)
    if constant.literal is None or value is None:
        return None
    kind = constant.type
    if kind == UNSEEN and not _fits_wherever(integer_of(constant.value) or 0, value):
        return None
    if kind and not kind.holds(value):
        if not -(1 << kind.bits - 1) <= value < 1 << kind.bits:
            return None
        value = kind.convert(value)
    literal = _respelled(constant.literal, value)
    suffix = language_named(mirror.binding.language).long_suffix
    needs_suffix = kind and kind.bits > 32 and not INT.holds(value)
    if literal and needs_suffix and not literal.upper().endswith(suffix):
        return literal + suffix
    return literal


def _fits_wherever(old: int, new: int) -> bool:
    """Whether every integer type that holds the old value holds the new one."""
    kinds = (IntType(bits, signed) for bits in (8, 16, 32, 64) for signed in (True, False))
    return all(kind.holds(new) for kind in kinds if kind.holds(old))


def _respelled(old: LiteralSpan, value: int) -> str | None:
    """A value in the radix, width and case of a literal, and with its suffix."""
    found = _LITERAL.fullmatch(old.text)
    if not found or (value < 0 and "u" in found["suffix"].lower()):
        return None
    radix = found["hex"] or found["radix"] or ""
    digits = found["hex_digits"] or found["digits"]
    style = {"": "d", "0": "o"}.get(radix) or radix[1].lower()
    width = len(re.sub("[_']", "", digits)) if radix else 0
    new = f"{abs(value):0{width}{style}}"
    sign = "-" if value < 0 else ""
    return f"{sign}{radix}{new.upper() if digits.isupper() else new}{found['suffix']}"
