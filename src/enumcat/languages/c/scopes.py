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
        for index, enum in enumerate(enums):
            for name in {entry.name for entry in enum.entries if entry.name}:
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
                return self._nearest(found, user)
        # `Other::A` may come through a `using`, or the pages may leave its outer scopes off.
        return [
            index
            for index in self._by_tail.get(path[-2:], ())
            if len(path) > 1 and index != user and _fits(self._enums[index], path)
        ]

    def _nearest(self, found: list[int], user: int) -> list[int]:
        page = self._enums[user].source.page
        return [index for index in found if self._enums[index].source.page == page] or found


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
