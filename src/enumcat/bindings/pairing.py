"""Which constant mirrors which member. Names decide, for a whole family at a time."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from enumcat.bindings import numbering
from enumcat.bindings.candidates import Candidate, Family, Naming, candidate, candidates, families
from enumcat.bindings.codebase import Binding
from enumcat.bindings.comments import Tie
from enumcat.bindings.constants import Constant, Group
from enumcat.bindings.upstream import Original, Upstream
from enumcat.catalogue import names
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.errors import InputError
from enumcat.catalogue.findings import Shape
from enumcat.catalogue.model import Member, Notice
from enumcat.changes.policy import subjects


class Mirror(NamedTuple):
    """A constant, and the place of its member in an enum."""

    binding: Binding
    constant: Constant
    enum: Original
    at: int

    @property
    def member(self) -> Member:
        """The upstream member."""
        return self.enum.members[self.at]

    @property
    def is_removed(self) -> bool:
        """Whether only an earlier release has the member."""
        return self.at >= self.enum.size


def pair(binding: Binding, upstream: Upstream) -> tuple[list[Mirror], list[Notice]]:
    """The mirrors in one file, in its order, and a warning for each doubt worth the user's time."""
    pairing = _Pairing(binding, upstream)
    groups: dict[Group, list[Constant]] = {}
    tied: dict[Tie, list[Constant]] = {tie: [] for tie in binding.comments.all_ties}
    for constant in binding.constants:
        if tie := binding.comments.ties.get(constant.line):
            tied[tie].append(constant)
        else:
            groups.setdefault(constant.group, []).append(constant)
    for tie, constants in tied.items():
        pairing.by_comment(tie, constants)
    found: list[Candidate] = []
    for group, constants in groups.items():
        found += pairing.candidates_among(group, constants)
    pairing.by_family(found)
    mirrors = [
        pairing.mirrors[id(constant)]
        for constant in binding.constants
        if id(constant) in pairing.mirrors
    ]
    return mirrors, pairing.warnings


class _Pairing:
    def __init__(self, binding: Binding, upstream: Upstream) -> None:
        self.mirrors: dict[int, Mirror] = {}
        self.warnings: list[Notice] = []
        self._binding = binding
        self._upstream = upstream
        self._taken: dict[tuple[Original, int], Group] = {}
        self._undecided: set[int] = set()

    def by_comment(self, tie: Tie, constants: Sequence[Constant]) -> None:
        place = f"{self._binding.name}:{tie.line}"
        enums = [
            enum
            for enum in self._upstream.enums
            if any(names.matches(tie.enum, path) for path in next(subjects([enum.enum], ())))
        ]
        if not enums:
            hint = names.did_you_mean(
                tie.enum, (enum.enum.name or "" for enum in self._upstream.enums)
            )
            self.warnings.append(
                Notice(WarningCode.UNMATCHED_TIE, place, f"no enum is {tie.enum}{hint}")
            )
            return
        group = Group(constants[0].group.path if constants else (), Shape.ENUM)
        found = [
            candidate(f, enum, Naming.SAME) for f in families(group, constants) for enum in enums
        ]
        best = max(found, key=lambda each: len(each.matches), default=None)
        if best is None or not best.matches:
            raise InputError(f"{place}: no constant here has the name of a member of {tie.enum}")
        self._accept(best)

    def candidates_among(self, group: Group, constants: Sequence[Constant]) -> Iterator[Candidate]:
        """Pair the names that speak for themselves, and offer the others' families."""
        self._by_full_name(group, constants)
        if all(id(constant) in self.mirrors for constant in constants):
            return
        for is_text in (False, True):
            alike = [
                constant for constant in constants if isinstance(constant.value, str) == is_text
            ]
            for family in families(group, alike):
                if any(id(constant) not in self.mirrors for constant in family.constants):
                    yield from (
                        each
                        for each in candidates(family, self._upstream)
                        if each.matches and (each.enum.holds_text or not is_text)
                    )

    def by_family(self, found: Sequence[Candidate]) -> None:
        """The best candidates go first. Two as good that disagree leave their constants alone."""
        ranked = sorted(
            (item for item in found if item.is_convincing), key=lambda e: e.rank, reverse=True
        )
        for _, level in groupby(ranked, key=lambda each: each.rank):
            equals = [each for each in level if self._is_open(each)]
            values: dict[int, set[object]] = {}
            for equal in equals:
                for constant, at in _matched(equal):
                    values.setdefault(id(constant), set()).add(
                        equal.enum.members[at].value_or_guess
                    )
            for equal in equals:
                if not self._is_open(equal):
                    continue
                if any(len(values[id(constant)]) > 1 for constant, _ in _matched(equal)):
                    self._leave(equal, "fits several enums, such as")
                elif numbering.is_apart(equal):
                    self._leave(equal, "has a numbering of its own, but names like those of")
                else:
                    self._accept(equal)

    def _by_full_name(self, group: Group, constants: Sequence[Constant]) -> None:
        found = []
        for constant in constants:
            holders = self._upstream.by_name.get(constant.name.lstrip("_"), [])
            if len({enum.members[at].value_or_guess for enum, at in holders}) == 1:
                found.append(Mirror(self._binding, constant, *holders[0]))
        if (
            group.shape is Shape.TABLE
        ):  # It may lead from members to other things, such as exceptions.
            found = [item for item in found if item.constant.value is not None]
            if numbering.is_lookup([(item.constant, item.member) for item in found]):
                return
        for item in found:
            if _is_alike(item.constant, item.member):
                self._add(item.constant, item.enum, item.at)

    def _is_open(self, each: Candidate) -> bool:
        """Whether better candidates have left most of the family to this one."""
        free = sum(self._is_free(each, constant, at) for constant, at in _matched(each))
        return 4 * free > 3 * len(each.matches)

    def _is_free(self, each: Candidate, constant: Constant, at: int) -> bool:
        if mirror := self.mirrors.get(id(constant)):
            return mirror.enum is each.enum
        # A second constant for one member is a mask or a size, unless its names leave no doubt.
        holder = self._taken.get((each.enum, at))
        may_share = each.naming is Naming.SAME and holder != constant.group
        return id(constant) not in self._undecided and (holder is None or may_share)

    def _accept(self, each: Candidate) -> None:
        for constant, at in _matched(each):
            is_new = id(constant) not in self.mirrors and self._is_free(each, constant, at)
            if is_new and _is_alike(constant, each.enum.members[at]):
                self._add(constant, each.enum, at)

    def _add(self, constant: Constant, enum: Original, at: int) -> None:
        self.mirrors[id(constant)] = Mirror(self._binding, constant, enum, at)
        self._taken[enum, at] = constant.group

    def _leave(self, each: Candidate, reason: str) -> None:
        constants = [constant for constant, _ in _matched(each) if id(constant) not in self.mirrors]
        self._undecided.update(map(id, constants))
        line = min((constant.line for constant in constants), default=0)
        if line and line not in self._binding.comments.ignored:
            enum = names.title(each.enum.enum.name, each.enum.enum.scope)
            message = (
                f"{_title(each.family)} is not checked: it {reason} {enum}; "
                "say `enumcat: mirrors NAME` or `enumcat: ignore` in a comment above it"
            )
            self.warnings.append(Notice("unpaired", f"{self._binding.name}:{line}", message))


def _matched(each: Candidate) -> Iterator[tuple[Constant, int]]:
    return ((each.family.constants[ours], theirs) for ours, theirs in each.matches.items())


def _title(family: Family) -> str:
    own = family.group.shape is not Shape.CONSTANTS and family.group.path
    return own[-1] if own else f"the group of {family.constants[0].name}"


def _is_alike(constant: Constant, member: Member) -> bool:
    """A text or a truth value in place of a number is a translation, and no mirror."""
    if constant.value is None or member.value_or_guess is None:
        return True
    kinds = {
        (isinstance(e, str), isinstance(e, bool)) for e in (constant.value, member.value_or_guess)
    }
    return len(kinds) == 1
