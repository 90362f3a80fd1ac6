"""What is wrong with the mirrors."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import asdict, replace

from enumcat.bindings.codebase import Binding
from enumcat.bindings.constants import Constant
from enumcat.bindings.model import Finding, Pair
from enumcat.bindings.pairing import Mirror
from enumcat.bindings.upstream import Original
from enumcat.catalogue import names
from enumcat.catalogue.model import Member, integer_of
from enumcat.changes.model import FindingKind, Severity
from enumcat.changes.policy import Accept, subjects

_WIDTHS = (8, 16, 32, 64)
_LONGEST_CAUSE = 20


def agrees(constant: Constant, member: Member) -> bool:
    """Whether two known values are the same but for sign or width, as a byte's 0xff and -1 are."""
    ours, theirs = integer_of(constant.value), integer_of(member.value_or_guess)
    if ours is None or theirs is None or ours == theirs:
        return constant.value == member.value_or_guess
    low, high = sorted((ours, theirs))
    # In a wider type, 0xff is just 255.
    least = min(constant.type.bits, 32) if constant.type and ours > 0 else 0
    return any(
        bits >= least and -(1 << bits - 1) <= low < 0 and high - low == 1 << bits
        for bits in _WIDTHS
    )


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
            self._mirrored.setdefault(mirror.enum, set()).add(mirror.at)
        self._kept = {id(mirror.constant) for mirror in mirrors if not mirror.is_removed}
        self._places: dict[int, int] = {
            id(constant): at
            for binding in dict.fromkeys(mirror.binding for mirror in mirrors)
            for at, constant in enumerate(binding.constants)
        }

    def pair(self, mirror: Mirror) -> Pair:
        """The record of a mirror."""
        return Pair(
            file=mirror.binding.name,
            line=mirror.constant.line,
            name=mirror.constant.name,
            value=mirror.constant.value,
            enum=mirror.enum.enum.name,
            member=mirror.member.name,
            expected=None if mirror.is_removed else mirror.member.value_or_guess,
            catalogue=self._label,
            assumed=mirror.member.is_unproven and not mirror.is_removed,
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
            yield from ((self._accepted(each, first), first) for each in self._missing(first))

    def _finding(self, mirror: Mirror) -> Finding | None:
        member = mirror.member
        if mirror.is_removed:
            return self._made("removed-member", "breaking", mirror)
        if mirror.constant.value is None or member.value_or_guess is None:
            return self._made("unverified", "docs", mirror)
        if agrees(mirror.constant, member):
            return None
        is_soft = member.is_unproven or member.name in mirror.enum.markers
        return self._made("wrong-value", "risky" if is_soft else "breaking", mirror)

    def _made(self, kind: FindingKind, severity: Severity, mirror: Mirror) -> Finding:
        return Finding(kind=kind, severity=severity, **asdict(self.pair(mirror)))

    def _missing(self, first: Mirror) -> Iterator[Finding]:
        enum = first.enum
        for at, member in enumerate(enum.members[: enum.size]):
            is_needed = at not in self._mirrored[enum] and not member.alias_of
            if is_needed and member.name not in enum.markers:
                finding = self._made("missing-member", "compatible", first._replace(at=at))
                yield replace(finding, name=None, value=None)

    def _with_cause(self, finding: Finding, mirror: Mirror, shift: int) -> Finding:
        """Members that the code lacks push upstream's values up, and surplus ones its own."""
        enum, constants = mirror.enum, mirror.binding.constants
        if shift > 0:
            earlier = reversed(range(max(mirror.at - _LONGEST_CAUSE, 0), mirror.at))
            lacking = takewhile(lambda at: at not in self._mirrored[enum], earlier)
            return replace(finding, lacking=tuple(enum.members[at].name for at in lacking)[::-1])
        place = self._places[id(mirror.constant)]
        surplus = takewhile(
            lambda each: each.group == mirror.constant.group and id(each) not in self._kept,
            reversed(constants[max(place - min(-shift, _LONGEST_CAUSE), 0) : place]),
        )
        return replace(finding, surplus=tuple(surplu.name for surplu in surplus)[::-1])

    def _accepted(self, finding: Finding, mirror: Mirror) -> Finding:
        if not self._accept:
            return finding
        paths: list[names.Path] = [*next(subjects([mirror.enum.enum], [finding.member]))]
        if finding.name:
            paths.append((*mirror.constant.group.path, finding.name))
        covering = [e for e in self._accept if e.covers(finding.kind, paths, finding.expected)]
        self.used.update(covering)
        return replace(finding, accepted=covering[0].reason) if covering else finding


def shift_of(finding: Finding) -> int | None:
    """How far upstream's value is above the code's."""
    ours, theirs = integer_of(finding.value), integer_of(finding.expected)
    return None if ours is None or theirs is None else theirs - ours
