"""Which constant a name means, among all the files at hand."""

import posixpath
from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from enumcat.catalogue.findings import Finding
from enumcat.catalogue.names import Path
from enumcat.languages.treesitter.reading import ClassBases, Field, Import

Thing = TypeVar("Thing")


class Found(NamedTuple, Generic[Thing]):
    """The things that a name means, each with its file. A condition may choose among several."""

    things: list[tuple[str, Thing]]
    may_be_hidden: bool = False
    """A base class or a module that is not at hand may have the name too."""
    is_taken: bool = False
    """The scope has the name, so nothing further out is meant, even if it has no thing."""


class _Search(NamedTuple, Generic[Thing]):
    """The file that uses a name, and what is known so far of the paths on the way."""

    file: str
    exported: dict[Path, Found[Thing]]


class Names(Generic[Thing]):
    """Constants or functions, by their whole paths."""

    def __init__(
        self, things: Iterable[tuple[Path, str, Thing]], findings: Sequence[Finding]
    ) -> None:
        """Each thing comes with its path and its file."""
        self._things: dict[Path, list[tuple[str, Thing]]] = {}
        for path, file, thing in things:
            self._things.setdefault(path, []).append((file, thing))
        self._imports: dict[tuple[Path, str], list[Import]] = {}
        self._bases: dict[Path, list[Path]] = {}
        self._fields: dict[Path, Field] = {}
        for finding in findings:
            if isinstance(finding, Import):
                self._imports.setdefault((finding.scope, finding.name), []).append(finding)
            elif isinstance(finding, ClassBases):
                self._bases.setdefault(finding.path, []).extend(finding.bases)
            elif isinstance(finding, Field):
                self._fields[finding.path] = finding

    def find(self, name: Path, scopes: Sequence[Path], file: str) -> Found[Thing]:
        """What a name means in a file. The scopes come innermost first."""
        may_be_hidden = False
        search = _Search[Thing](file, {})
        for scope in scopes:
            by_name = self._own_imports(scope, name[0], file)
            by_star = self._own_imports(scope, "*", file)
            found = self._in_scope(name, scope, search, by_name, by_star)
            may_be_hidden |= found.may_be_hidden
            if found.things or found.is_taken:
                return Found(found.things, may_be_hidden)
        return Found([])

    def _own_imports(self, scope: Path, name: str, file: str) -> list[Import]:
        """Other files may share the scope, but not their imports."""
        return [taken for taken in self._imports.get((scope, name), ()) if taken.file == file]

    def _in_scope(
        self,
        name: Path,
        scope: Path,
        search: _Search[Thing],
        by_name: list[Import],
        by_star: list[Import],
    ) -> Found[Thing]:
        """An import by name goes before another file's definition, and that before a `*`."""
        own = self._in_class((*scope, *name), search.file)
        # Rust's `use parse::parse` takes a function, which does not hide its module.
        by_name = [taken for taken in by_name if taken.target[:-1] != (*scope, name[0])]
        if by_name:
            imported = self._through(by_name, name[1:], search)
            # One file has both only if a condition chooses between them.
            files = {taken.file for taken in by_name}
            beside = [(home, thing) for home, thing in own.things if home in files]
            may_be_hidden = imported.may_be_hidden or not imported.things
            return Found([*beside, *imported.things], may_be_hidden, is_taken=True)
        if own.things or own.is_taken:
            return own
        imported = self._through(by_star, name, search)
        return imported._replace(may_be_hidden=own.may_be_hidden or imported.may_be_hidden)

    def _through(self, imports: list[Import], rest: Path, search: _Search[Thing]) -> Found[Thing]:
        """All that some imports lead to. Of those under a condition, any one may be in force."""
        things: list[tuple[str, Thing]] = []
        may_be_hidden = is_taken = False
        arms = []
        for taken in imports:
            found = self._exported((*taken.target, *rest), search)
            things += [thing for thing in found.things if thing not in things]
            may_be_hidden |= found.may_be_hidden
            is_taken |= found.is_taken
            if taken.is_conditional:
                arms.append(found.things)
        is_only_in_some_arms = any(arms) and not all(arms)
        return Found(things, may_be_hidden or is_only_in_some_arms, is_taken)

    def _exported(self, path: Path, search: _Search[Thing]) -> Found[Thing]:
        """What another module has under a name, which it may have imported itself."""
        if path not in search.exported:
            search.exported[path] = Found([])  # Imports may go round in a circle.
            module, name = path[:-1], path[-1]
            by_name = self._imports.get((module, name), [])
            by_star = self._imports.get((module, "*"), [])
            search.exported[path] = self._in_scope((name,), module, search, by_name, by_star)
        return search.exported[path]

    def _in_class(self, path: Path, file: str) -> Found[Thing]:
        """What a class has under a name, or inherits. A module is a class without bases."""
        may_be_hidden = False
        for ancestor in self._with_ancestors(path[:-1], file):
            if ancestor is None:
                may_be_hidden = True
                continue
            field = self._fields.get((*ancestor, path[-1]))
            if field and field.is_private and ancestor != path[:-1]:
                continue
            if field and not field.is_constant:
                return Found([], is_taken=True)
            if things := self._things.get((*ancestor, path[-1])):
                return Found(_nearest(things, file), may_be_hidden)
        return Found([], may_be_hidden)

    def _with_ancestors(self, path: Path, file: str) -> Iterator[Path | None]:
        """A class and its bases, with None for each base that is not at hand."""
        lineage = [path]
        for child in lineage:
            yield child
            for base in self._bases.get(child, ()):
                parent = self._class_named(base, child[:-1], file)
                if parent is None:
                    yield None
                elif parent not in lineage:
                    lineage.append(parent)

    def _class_named(self, name: Path, scope: Path, file: str) -> Path | None:
        for depth in reversed(range(len(scope) + 1)):
            outer = scope[:depth]
            if by_name := self._own_imports(outer, name[0], file):
                imported = (*by_name[0].target, *name[1:])
                return imported if imported in self._bases else None
            homes = [outer, *(taken.target for taken in self._own_imports(outer, "*", file))]
            for home in homes:
                if (*home, *name) in self._bases:
                    return (*home, *name)
        return None


def _nearest(found: list[tuple[str, Thing]], file: str) -> list[tuple[str, Thing]]:
    """Two programs in one tree may use the same names."""
    folder = posixpath.dirname(file)
    in_file = [(home, thing) for home, thing in found if home == file]
    in_folder = [(home, thing) for home, thing in found if posixpath.dirname(home) == folder]
    return in_file or in_folder or found
