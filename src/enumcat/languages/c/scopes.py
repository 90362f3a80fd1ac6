"""Name lookup: which enum's member a name in an initialiser refers to."""

from collections.abc import Sequence

from enumcat.catalogue import names
from enumcat.catalogue.findings import Declaration
from enumcat.catalogue.names import Path
from enumcat.languages.c.details import c_details


class Scopes:
    """The members of all C and C++ enums of a catalogue, by the paths that reach them."""

    def __init__(self, enums: Sequence[Declaration]) -> None:
        self._enums = enums
        self._by_path: dict[Path, list[int]] = {}
        self._by_tail: dict[Path, list[int]] = {}
        self._scopes_of: dict[str, set[Path]] = {}
        for index, enum in enumerate(enums):
            for name in enum.member_names:
                if not c_details(enum).scoped:
                    self._scopes_of.setdefault(name, set()).add(enum.enclosing_scope)
                for path in _paths(enum, name):
                    self._by_path.setdefault(path, []).append(index)
                for tail in {path[-2:] for path in _paths(enum, name)}:
                    self._by_tail.setdefault(tail, []).append(index)

    def owners(self, path: Path, user: int) -> list[int]:
        """The enums, other than `user`, that `path` may mean in an initialiser of `user`."""
        scope = self._enums[user].enclosing_scope if path[0] else ()
        path = path if path[0] else path[1:]
        for size in range(len(scope), -1, -1):
            if found := [i for i in self._by_path.get(scope[:size] + path, ()) if i != user]:
                if size < len(scope) and self._may_be_inherited(path, user):
                    return [*found, user]  # Which of them is meant cannot be told.
                if nearest := self._nearest(found, user, size):
                    return nearest
        # `Other::A` may come through a `using`, or the pages may leave its outer scopes off.
        return [
            index
            for index in self._by_tail.get(path[-2:], ())
            if len(path) > 1 and index != user and _fits(self._enums[index], path)
        ]

    def _may_be_inherited(self, path: Path, user: int) -> bool:
        """Whether a class that may be the user's base has the name, and so hides an outer one."""
        if len(path) > 1 or not c_details(self._enums[user]).may_inherit:
            return False
        scope = self._enums[user].enclosing_scope
        return any(other != scope[: len(other)] for other in self._scopes_of.get(path[0], ()))

    def _nearest(self, found: list[int], user: int, depth: int) -> list[int]:
        ours = self._enums[user]
        if 0 < depth == len(ours.enclosing_scope):  # A template's specialisations share no member.
            found = [i for i in found if self._arguments(i) == self._arguments(user)]
        in_file = [i for i in found if _file(self._enums[i]) == _file(ours)]
        documented = [i for i in found if self._enums[i].form.documents]
        return in_file or documented or found

    def _arguments(self, index: int) -> str:
        """As the source spells them, since documentation gives the template itself some too."""
        enum = self._enums[index]
        return c_details(enum).arguments


def _file(enum: Declaration) -> str:
    place = c_details(enum).place
    return place.file if place else enum.source.page


def _paths(enum: Declaration, member: str) -> list[Path]:
    through_name = [(*names.split(enum.name), member)] if enum.name else []
    if c_details(enum).scoped and enum.name:
        return through_name
    return [*through_name, (*enum.enclosing_scope, member)]


def _fits(enum: Declaration, path: Path) -> bool:
    return any(
        len(known) > 1 and (names.ends_with(known, path) or names.ends_with(path, known))
        for known in _paths(enum, path[-1])
    )
