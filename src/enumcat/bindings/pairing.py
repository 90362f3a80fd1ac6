"""Which constant mirrors which member. Names decide, for a whole family at a time."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import PurePath

from enumcat.bindings import numbering
from enumcat.bindings.candidates import (
    PASS_MARK,
    Candidate,
    Family,
    Naming,
    candidate,
    candidates,
    families,
)
from enumcat.bindings.codebase import Binding
from enumcat.bindings.comments import Tie
from enumcat.bindings.constants import Constant, Group
from enumcat.bindings.mirrors import Mirror, Stray, StrayKind
from enumcat.bindings.upstream import Original, Upstream
from enumcat.catalogue import names
from enumcat.catalogue.errors import InputError
from enumcat.catalogue.findings import Shape
from enumcat.catalogue.model import Member, Value

_COMMENTED = "a comment says so"
_ALIKE = "its group is a mirror, and its name is like the member's"
_ARITHMETIC = re.compile(r"[-+|&^~*/%?]|<<|>>|\b\d|\b(?:if|or|and)\b")


def pair(binding: Binding, upstream: Upstream) -> tuple[list[Mirror], list[Stray]]:
    """The mirrors in one file, in its order, and what only looks like one."""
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
    for group, constants in groups.items():
        if group.shape is Shape.CONSTANTS:
            pairing.by_spelling(constants)
    pairing.by_likeness()
    mirrors = [pairing.mirrors.get(id(constant)) for constant in binding.constants]
    return [mirror for mirror in mirrors if mirror], list(pairing.strays())


class _Pairing:
    def __init__(self, binding: Binding, upstream: Upstream) -> None:
        self.mirrors: dict[int, Mirror] = {}
        self._binding = binding
        self._upstream = upstream
        self._taken: dict[tuple[Original, int], Group] = {}
        self._undecided: set[int] = set()
        self._strays: list[Stray] = []
        self._accepted: list[Candidate] = []

    def by_comment(self, tie: Tie, constants: Sequence[Constant]) -> None:
        """Pair what a `mirrors` comment governs, unless it is about another library."""
        library = self._upstream.library
        enums = self._upstream.named(tie.enum)
        if tie.library and tie.library != library and (library or not enums):
            return
        if not enums:
            hint = names.did_you_mean(tie.enum, self._upstream.all_names)
            self._doubt_comment(tie, constants, f"upstream has no such enum or member{hint}")
            return
        self._to_one_of(enums, tie, constants)

    def _to_one_of(
        self, enums: Sequence[Original], tie: Tie, constants: Sequence[Constant]
    ) -> None:
        found = list(_as_one_enum(constants, enums))
        members = self._upstream.members_named(tie.enum)
        has_a_members_name = any(option.matches and not option.family.prefix for option in found)
        if members and len(constants) == 1 and not has_a_members_name:
            self._to_one_member(tie, constants[0], members)
            return
        best = max(found, key=lambda option: len(option.matches), default=None)
        if best is None or not best.matches:
            line = f"{self._binding.name}:{tie.line}"
            raise InputError(f"{line}: no constant here has the name of a member of {tie.enum}")
        self._accept(best, _COMMENTED)
        is_paragraph = constants[0].group.shape is Shape.CONSTANTS
        if members and is_paragraph and not any(member in self._taken for member in members):
            cause = "the comment covers a paragraph; for one constant, put it on that line"
            self._doubt_comment(tie, constants, cause)

    def _to_one_member(
        self, tie: Tie, constant: Constant, members: Sequence[tuple[Original, int]]
    ) -> None:
        if len(members) > 1:
            self._doubt_comment(tie, [constant], "several enums have it; write ENUM::MEMBER")
            return
        self._add(Mirror(self._binding, constant, *members[0], _COMMENTED))
        if self._has_open([constant]):
            self._doubt_comment(tie, [constant], "the two values cannot be compared")

    def _doubt_comment(self, tie: Tie, constants: Sequence[Constant], cause: str) -> None:
        stray = Stray("unpaired", self._binding, constants, tie.line, tie.enum, None, cause)
        self._strays.append(stray)

    def candidates_among(self, group: Group, constants: Sequence[Constant]) -> Iterator[Candidate]:
        """Pair the names that speak for themselves, and offer the others' families."""
        for mirror in self._by_own_names(group, constants):
            self._add(mirror)
        numbers = [constant for constant in constants if constant.is_number]
        strings = [constant for constant in constants if not constant.is_number]
        yield from self._offered(group, numbers)
        for option in self._offered(group, strings):
            if option.enum.holds_text:
                yield option

    def _by_own_names(self, group: Group, constants: Sequence[Constant]) -> list[Mirror]:
        index, is_table = self._upstream.by_name, group.shape is Shape.TABLE
        mirrors = []
        for constant in constants:
            name = constant.name if constant.name in index else constant.name.lstrip("_")
            mirror = self._by_name(constant, index, name)
            if mirror and not (is_table and constant.value is None):
                mirrors.append(mirror)
        # A table may lead from members to other things.
        if is_table and numbering.is_lookup((own.constant, own.member) for own in mirrors):
            return []
        return mirrors

    def _offered(self, group: Group, constants: Sequence[Constant]) -> Iterator[Candidate]:
        if not self._has_open(constants):
            return
        file = names.words(PurePath(self._binding.name).stem)
        for family in families(group, constants, file):
            if self._has_open(family.constants):
                yield from candidates(family, self._upstream, self.mirrors)

    def by_family(self, found: Sequence[Candidate]) -> None:
        """The best candidates go first. Two as good that disagree leave their constants alone."""
        ranked = sorted(filter(_looks_like_a_mirror, found), key=lambda c: c.rank, reverse=True)
        for _, level in groupby(ranked, key=lambda option: option.rank):
            equals = [option for option in level if self._is_open(option)]
            values: dict[int, set[Value | None]] = {}
            for option in equals:
                for constant, enum, index in option.pairs:
                    values.setdefault(id(constant), set()).add(enum.members[index].value_or_guess)
            for option in equals:
                if not self._is_open(option):
                    continue
                if any(len(values[id(constant)]) > 1 for constant, _, _ in option.pairs):
                    self._leave(option, "it fits several enums, such as")
                elif numbering.is_apart(option):
                    self._leave(option, "it has a numbering of its own, but names like those of")
                else:
                    self._accept(option, option.explanation)

    def by_spelling(self, constants: Sequence[Constant]) -> None:
        """Pair a lone constant whose long name is a member's, but for case or the prefix."""
        for constant in constants:
            if id(constant) not in self.mirrors and id(constant) not in self._undecided:
                words = "".join(names.words(constant.name))
                if mirror := self._by_name(constant, self._upstream.by_spelling, words):
                    self._add(mirror)

    def by_likeness(self) -> None:
        """Pair what is left in a mirror. Such a name proves little, so another value is a doubt."""
        for option in self._accepted:
            for ours, theirs in option.likenesses.items():
                constant = option.family.constants[ours]
                enum, index = option.enum.home(theirs)
                is_open = self._has_open([constant]) and id(constant) not in self._undecided
                if not is_open or (enum, index) in self._taken:
                    continue
                self._add_alike(Mirror(self._binding, constant, enum, index, _ALIKE, is_loose=True))

    def _add_alike(self, mirror: Mirror) -> None:
        constant, theirs = mirror.constant, mirror.member.value_or_guess
        if self._symbol(mirror) is mirror.member or numbering.has_or_had_its_value(
            constant, mirror.enum, mirror.position
        ):
            self._add(mirror)
        elif theirs is not None and _is_alike(mirror.value, theirs):
            cause = f"its name is like {mirror.member.name}, but its value is not known to agree"
            self._doubt("unpaired", constant, mirror.enum, cause)

    def strays(self) -> Iterator[Stray]:
        """What still has no member, and is not exempt."""
        ignored = self._binding.comments.ignored
        for stray in self._strays:
            is_open = not stray.constants or self._has_open(stray.constants)
            if is_open and stray.line not in ignored:
                yield stray

    def _by_name(
        self, constant: Constant, index: Mapping[str, list[tuple[Original, int]]], key: str
    ) -> Mirror | None:
        holders = index.get(key, [])
        if len({enum.members[position].value_or_guess for enum, position in holders}) != 1:
            return None
        return Mirror(self._binding, constant, *holders[0], "it has the member's name")

    def _has_open(self, constants: Sequence[Constant]) -> bool:
        return any(id(constant) not in self.mirrors for constant in constants)

    def _is_open(self, option: Candidate) -> bool:
        """Whether better candidates have left most of the family to this one."""
        if not self._has_open(option.family.constants):
            return False
        free = sum(self._is_free(option, *match) for match in option.pairs)
        return 4 * free > 3 * len(option.pairs)

    def _is_free(self, option: Candidate, constant: Constant, enum: Original, index: int) -> bool:
        if mirror := self.mirrors.get(id(constant)):
            return mirror.enum is enum
        # A second constant for one member is a mask or a size, unless the names leave no doubt.
        holder = self._taken.get((enum, index))
        is_strong = option.evidence >= PASS_MARK and constant.group.shape is Shape.ENUM
        may_share = (is_strong or option.naming >= Naming.SAME) and holder != constant.group
        return id(constant) not in self._undecided and (holder is None or may_share)

    def _accept(self, option: Candidate, why: str) -> None:
        self._accepted.append(option)
        is_named = option.naming >= Naming.SAME
        for constant, enum, index in option.pairs:
            if id(constant) not in self.mirrors and self._is_free(option, constant, enum, index):
                self._add(Mirror(self._binding, constant, enum, index, why, is_named=is_named))
        family = option.family
        is_one_enum = not family.is_flat or option.naming is Naming.OWN
        if option.enum.holds_text and option.enum.enum.kind == "enum" and is_one_enum:
            for own in (family.constants[index] for index in family.strings):
                if own.string not in option.enum.strings and id(own) not in self._undecided:
                    self._doubt("unknown-member", own, option.enum)
            self._undecided.update(map(id, family.constants))

    def _doubt(
        self, kind: StrayKind, constant: Constant, enum: Original, cause: str | None = None
    ) -> None:
        stray = Stray(kind, self._binding, [constant], constant.line, constant.name, enum, cause)
        self._strays.append(stray)

    def _add(self, mirror: Mirror) -> None:
        if mirror.constant.value is None:
            mirror = mirror._replace(symbol=self._symbol(mirror))
        is_hard_coded = mirror.symbol or not _only_names(mirror.constant)
        if not is_hard_coded and mirror.member.value_or_guess is None:
            return  # Both sides take it from elsewhere, as they would an `errno`.
        if _is_alike(mirror.value, mirror.member.value_or_guess):
            self.mirrors[id(mirror.constant)] = mirror
            self._taken[mirror.enum, mirror.position] = mirror.constant.group

    def _symbol(self, mirror: Mirror) -> Member | None:
        """The member that an initialiser does nothing but name."""
        if not _only_names(mirror.constant):
            return None
        for word in reversed(re.findall(r"\w++", mirror.constant.expression or "")):
            if word == mirror.member.name or word.endswith(f"_{mirror.member.name}"):
                return mirror.member
            if word in mirror.enum.places:
                return mirror.enum.members[mirror.enum.places[word]]
            if word in self._upstream.by_name:
                enum, index = self._upstream.by_name[word][0]
                return enum.members[index]
        return None

    def _leave(self, option: Candidate, reason: str) -> None:
        constants = [own for own, _, _ in option.pairs if id(own) not in self.mirrors]
        self._undecided.update(map(id, constants))
        if constants:
            _, enum, _ = option.pairs[0]
            cause = f"{reason} {names.title(enum.enum.name, enum.enum.scope)}"
            line = min(constant.line for constant in constants)
            title = _title(option.family, constants[0])
            self._strays.append(
                Stray("unpaired", self._binding, constants, line, title, enum, cause)
            )


def _as_one_enum(constants: Sequence[Constant], enums: Sequence[Original]) -> Iterator[Candidate]:
    """A comment makes one group of its constants, and gives it the name of upstream's enum."""
    path = constants[0].group.path if constants else ()
    for family in families(Group(path, Shape.ENUM), constants):
        for enum in enums:
            yield candidate(family, enum, Naming.OWN)


def _looks_like_a_mirror(option: Candidate) -> bool:
    """A table may lead from members to anything, so its name or its values must agree too."""
    if option.score < PASS_MARK:
        return False
    is_table = option.family.group.shape is Shape.TABLE
    is_its_own = option.naming >= Naming.SAME or option.family.context <= option.enum.context
    return not is_table or is_its_own or numbering.mostly_agrees(option)


def _only_names(constant: Constant) -> bool:
    """Whether its value is unknown, and its initialiser has no number and no operator."""
    expression = constant.expression
    return constant.value is None and expression is not None and not _ARITHMETIC.search(expression)


def _title(family: Family, first: Constant) -> str:
    if family.is_flat or not family.group.path:
        return first.name
    return family.group.path[-1]


def _is_alike(ours: Value | None, theirs: Value | None) -> bool:
    """A text or a truth value in place of a number is a translation, and no mirror."""
    if ours is None or theirs is None or type(ours) is type(theirs):
        return True
    return {type(ours), type(theirs)} == {int, float}
