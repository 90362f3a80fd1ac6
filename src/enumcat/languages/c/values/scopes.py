"""Name lookup: which enum's member a name in an initialiser refers to."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from enumcat.catalogue import names
from enumcat.catalogue.findings import Declaration, Shape
from enumcat.catalogue.names import Path
from enumcat.languages.c.details import c_details


class Owners(NamedTuple):
    """The enums that have a member of some name, by their index."""

    found: list[int]
    is_hidden: bool | None = False
    """Something nearer may go by the same name. None if nothing at hand can tell."""


class Scopes:
    """The members of all C and C++ enums of a catalogue, by the paths that reach them."""

    def __init__(self, enums: Sequence[Declaration]) -> None:
        self._enums = enums
        self._by_path: dict[Path, list[int]] = {}
        self._by_tail: dict[Path, list[int]] = {}
        self._scopes_of: dict[str, set[Path]] = {}
        for index, enum in enumerate(enums):
            if c_details(enum).is_macros or enum.shape is Shape.NAMES:
                continue
            home, scopes = home_of_members(enum), _scopes_that_reach(enum)
            for name in enum.member_names:
                self._scopes_of.setdefault(name, set()).add(home)
                for scope in scopes:
                    self._by_path.setdefault((*scope, name), []).append(index)
                for tail in {(*scope[-1:], name) for scope in scopes}:
                    self._by_tail.setdefault(tail, []).append(index)

    def owners(self, path: Path, user: int) -> Owners:
        """The enums, other than `user`, that `path` may mean in an initialiser of `user`."""
        scope = self._enums[user].enclosing_scope if path[0] else ()
        if not path[0]:
            path = path[1:]
        for size in range(len(scope), -1, -1):
            found = self._by_path.get(scope[:size] + path, []) or self._inherited(path, user, size)
            if nearest := self._nearest(found, user, size):
                is_hidden = self._is_hidden(path, user, size) if size < len(scope) else False
                return Owners(nearest, is_hidden)
        # `Other::A` may come through a `using`, or the pages may leave its outer scopes off.
        others = self._by_tail.get(path[-2:], []) if len(path) > 1 else []
        return Owners(
            [index for index in others if index != user and _fits(self._enums[index], path)]
        )

    def _inherited(self, path: Path, user: int, depth: int) -> list[int]:
        """The enums with such a member in the direct base classes of one of the user's scopes."""
        around = c_details(self._enums[user]).enclosing_code
        if not (around and depth):
            return []
        scope = self._enums[user].enclosing_scope[: depth - 1]
        found = []
        for base in around.bases(depth):
            for size in range(len(scope), -1, -1):
                if owners := self._by_path.get(scope[:size] + names.split(base) + path):
                    found += owners
                    break
        return found

    def _is_hidden(self, path: Path, user: int, depth: int) -> bool | None:
        """Whether an inner scope may have the name too. None if only its source could tell."""
        enum = self._enums[user]
        scope, around = enum.enclosing_scope, c_details(enum).enclosing_code
        rivals = self._scopes_of.get(path[0], set()) if len(path) == 1 else set()
        has_rival = any(other != scope[: len(other)] for other in rivals)
        if around is not None:
            return around.may_declare(path[0], depth) or (has_rival and around.may_borrow(depth))
        if path[0] in re.findall(r"\w+", names.template_arguments(enum.name or enum.scope)):
            return True
        if has_rival:
            return None
        return False

    def _nearest(self, found: list[int], user: int, depth: int) -> list[int]:
        ours = self._enums[user]
        found = [
            index for index in found if index != user and not _comes_later(self._enums[index], ours)
        ]
        if 0 < depth == len(ours.enclosing_scope):  # A template's specialisations share no member.
            found = [index for index in found if self._arguments(index) == self._arguments(user)]
        in_file = [index for index in found if _file(self._enums[index]) == _file(ours)]
        documented = [index for index in found if self._enums[index].form.documents]
        return in_file or documented or found

    def _arguments(self, index: int) -> str:
        """As the source spells them, since documentation gives the template itself some too."""
        enum = self._enums[index]
        return c_details(enum).arguments


def home_of_members(enum: Declaration) -> Path:
    """The scope in which an enum's members are declared."""
    if c_details(enum).scoped:
        return names.split(enum.name)
    return enum.enclosing_scope


def _comes_later(other: Declaration, user: Declaration) -> bool:
    """In a whole file, a name is declared before its use. An excerpt may be in any order."""
    theirs, ours = c_details(other).place, c_details(user).place
    if not theirs or not ours or not c_details(user).is_whole:
        return False
    return theirs.file == ours.file and theirs.offset > ours.offset


def _file(enum: Declaration) -> str:
    place = c_details(enum).place
    if place:
        return place.file
    return enum.source.page


def _scopes_that_reach(enum: Declaration) -> list[Path]:
    """What may stand before the name of a member."""
    if not enum.name:
        return [enum.enclosing_scope]
    if c_details(enum).scoped:
        return [names.split(enum.name)]
    return [names.split(enum.name), enum.enclosing_scope]


def _fits(enum: Declaration, path: Path) -> bool:
    for scope in _scopes_that_reach(enum):
        known = (*scope, path[-1])
        if scope and (names.ends_with(known, path) or names.ends_with(path, known)):
            return True
    return False
