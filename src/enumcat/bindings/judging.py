"""What is wrong with the mirrors."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import asdict, replace

from enumcat.bindings.codebase import Binding
from enumcat.bindings.constants import Constant
from enumcat.bindings.mirrors import Mirror, Stray
from enumcat.bindings.model import Finding, Pair
from enumcat.bindings.upstream import Original
from enumcat.catalogue import names
from enumcat.catalogue.model import Member, integer_of
from enumcat.changes.model import FindingKind, Severity
from enumcat.changes.policy import Accept, subjects
from enumcat.languages.integers import UNSEEN

_LONGEST_CAUSE = 20
_OWN_VALUE = "give it a literal, check the file that it comes from too, or say `enumcat: ignore`"
_UPSTREAM_VALUE = "give upstream's value with values_from or pin"
_REMEDIES = {
    "unpaired": "say `enumcat: mirrors NAME` or `enumcat: ignore` in a comment above it",
    "unknown-member": "correct the string or, if it is your own, say `enumcat: ignore`",
}


def agrees(constant: Constant, member: Member) -> bool:
    """Whether two known values have the same bits in the constant's type, as 255 and -1 may."""
    value = constant.value_like(member.value_or_guess)
    ours, theirs = integer_of(value), integer_of(member.value_or_guess)
    if ours is None or theirs is None or ours == theirs:
        return value == member.value_or_guess
    if constant.type is None:
        widths = [32, 64]
    elif constant.type == UNSEEN:
        widths = [8, 16, 32, 64]
    else:
        # Bits that are not sign-extended still reach an `int` unharmed.
        widths = [constant.type.bits, *([32] if ours > 0 and constant.type.bits > 32 else [])]
    low, high = sorted((ours, theirs))
    return low < 0 <= high and any(high - low == 1 << bits for bits in widths)


def is_right(mirror: Mirror) -> bool:
    """Whether a mirror is known to have its member's value."""
    if mirror.is_removed or not mirror.is_compared:
        return False
    if mirror.symbol:
        return mirror.value == mirror.member.value_or_guess
    return agrees(mirror.constant, mirror.member)


def is_ignored(mirror: Mirror) -> bool:
    """Whether a comment exempts the constant."""
    return mirror.constant.line in mirror.binding.comments.ignored


class Judge:
    """The findings about one catalogue."""

    def __init__(self, label: str, accept: Sequence[Accept], mirrors: Sequence[Mirror]) -> None:
        self.used: set[Accept] = set()
        self._label = label
        self._accept = accept
        self._mirrors = mirrors
        self._mirrored: dict[Original, set[int]] = {}
        for mirror in mirrors:
            self._mirrored.setdefault(mirror.enum, set()).add(mirror.position)
        self._kept = {id(mirror.constant) for mirror in mirrors if not mirror.is_removed}
        self._places: dict[int, int] = {
            id(constant): index
            for binding in dict.fromkeys(mirror.binding for mirror in mirrors)
            for index, constant in enumerate(binding.constants)
        }

    def pair(self, mirror: Mirror) -> Pair:
        """The record of a mirror."""
        return Pair(
            file=mirror.binding.name,
            line=mirror.constant.line,
            name=mirror.constant.name,
            value=mirror.value,
            enum=mirror.enum.enum.name,
            member=mirror.member.name,
            expected=None if mirror.is_removed else mirror.member.value_or_guess,
            catalogue=self._label,
            assumed=mirror.member.is_unproven and not mirror.is_removed,
            why=mirror.why,
        )

    def findings(self) -> Iterator[tuple[Finding, Mirror]]:
        """Each finding, with the mirror that it is about or stands beside."""
        firsts: dict[Original, Mirror] = {}
        shifts: dict[tuple[Binding, Original], tuple[int | None, Finding]] = {}
        for mirror in self._mirrors:
            if is_ignored(mirror):
                continue
            firsts.setdefault(mirror.enum, mirror)
            finding, run = self._finding(mirror), (mirror.binding, mirror.enum)
            if finding is None:
                shifts.pop(run, None)
                continue
            if shift := shift_of(finding):
                if run not in shifts or shifts[run][0] != shift:
                    shifts[run] = shift, self._with_cause(finding, mirror, shift)
                start = shifts[run][1]
                finding = replace(finding, lacking=start.lacking, surplus=start.surplus)
            yield self._accepted(finding, mirror), mirror
        for first in firsts.values():
            for gap in self._missing(first):
                yield (self._accepted(gap, first), first)

    def of_stray(self, stray: Stray) -> Finding:
        """The finding about what only looks like a mirror."""
        enum = stray.enum.enum if stray.enum else None
        finding = Finding(
            kind=stray.kind,
            severity="risky",
            file=stray.binding.name,
            line=stray.line,
            name=stray.title,
            value=stray.constants[0].string if stray.kind == "unknown-member" else None,
            enum=enum.name if enum else None,
            member="",
            expected=None,
            catalogue=self._label,
            cause=stray.cause,
            remedy=_REMEDIES[stray.kind],
        )
        group = stray.constants[0].group.path if stray.constants else ()
        return self.excused(finding, [group, (*group, stray.title)])

    def excused(self, finding: Finding, paths: Sequence[names.Path]) -> Finding:
        """The finding, with the reason of an `accept` entry that covers one of some paths."""
        covering = [
            entry for entry in self._accept if entry.covers(finding.kind, paths, finding.expected)
        ]
        self.used.update(covering)
        if covering:
            return replace(finding, accepted=covering[0].reason)
        return finding

    def _finding(self, mirror: Mirror) -> Finding | None:
        member = mirror.member
        if mirror.is_removed:
            finding = self._made("removed-member", "breaking", mirror)
            return replace(finding, renamed_to=mirror.enum.successor(member))
        if is_right(mirror):
            return None
        if not mirror.is_compared:
            remedy = _OWN_VALUE if mirror.value is None else _UPSTREAM_VALUE
            return replace(self._made("unverified", "risky", mirror), remedy=remedy)
        is_soft = member.is_unproven or member.name in mirror.enum.markers
        return self._made("wrong-value", "risky" if is_soft else "breaking", mirror)

    def _made(self, kind: FindingKind, severity: Severity, mirror: Mirror) -> Finding:
        facts = asdict(self.pair(mirror))
        del facts["why"]
        return Finding(kind=kind, severity=severity, **facts)

    def _missing(self, first: Mirror) -> Iterator[Finding]:
        enum = first.enum
        for index, member in enumerate(enum.members[: enum.size]):
            is_needed = index not in self._mirrored[enum] and not member.alias_of
            if is_needed and member.name not in enum.markers:
                finding = self._made("missing-member", "compatible", first._replace(position=index))
                yield replace(finding, name=None, value=None)

    def _with_cause(self, finding: Finding, mirror: Mirror, shift: int) -> Finding:
        """Members that the code lacks push upstream's values up, and surplus ones its own."""
        enum, constants = mirror.enum, mirror.binding.constants
        if enum.enum.kind == "constants":
            return finding  # They stand in no order.
        if shift > 0:
            earlier = reversed(range(max(mirror.position - _LONGEST_CAUSE, 0), mirror.position))
            lacking = takewhile(lambda index: index not in self._mirrored[enum], earlier)
            return replace(
                finding, lacking=tuple(enum.members[index].name for index in lacking)[::-1]
            )
        place = self._places[id(mirror.constant)]
        surplus = takewhile(
            lambda own: own.group == mirror.constant.group and id(own) not in self._kept,
            reversed(constants[max(place - min(-shift, _LONGEST_CAUSE), 0) : place]),
        )
        return replace(finding, surplus=tuple(own.name for own in surplus)[::-1])

    def _accepted(self, finding: Finding, mirror: Mirror) -> Finding:
        if not self._accept:
            return finding
        paths: list[names.Path] = [*next(subjects([mirror.enum.enum], [finding.member]))]
        if finding.name:
            paths.append((*mirror.constant.group.path, finding.name))
        return self.excused(finding, paths)


def shift_of(finding: Finding) -> int | None:
    """How far upstream's value is above the code's."""
    ours, theirs = integer_of(finding.value), integer_of(finding.expected)
    if ours is None or theirs is None:
        return None
    return theirs - ours
