"""Which constant a name means, among all the files at hand."""

import posixpath
from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from enumcat.catalogue.findings import Finding
from enumcat.catalogue.names import Path
from enumcat.languages.treesitter.reading import ClassBases, Import

Thing = TypeVar("Thing")

_MOST_HOPS = 8  # Of imports or bases, which may go round in a circle.


class Found(NamedTuple, Generic[Thing]):
    """The things that a name means. There are several where a condition chooses among them."""

    things: list[Thing]
    may_be_hidden: bool = False
    """A base class that is not at hand may have the name too."""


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
        for finding in findings:
            if isinstance(finding, Import):
                self._imports.setdefault((finding.scope, finding.name), []).append(finding)
            elif isinstance(finding, ClassBases):
                self._bases.setdefault(finding.path, []).extend(finding.bases)

    def find(self, name: Path, scopes: Sequence[Path], file: str) -> Found[Thing]:
        """What a name means in a file. The scopes come innermost first."""
        may_be_hidden = False
        for scope in scopes:
            for path in self._meanings(name, scope, file, _MOST_HOPS):
                for ancestor in self._with_ancestors(path[:-1], file):
                    if ancestor is None:
                        may_be_hidden = True
                    elif found := self._things.get((*ancestor, path[-1])):
                        return Found(_nearest(found, file), may_be_hidden)
            if any(own.file == file for own in self._imports.get((scope, name[0]), ())):
                break  # The name comes from a file that is not at hand.
        return Found([])

    def _meanings(self, name: Path, scope: Path, file: str | None, hops: int) -> Iterator[Path]:
        """The name within a scope, and then wherever that scope's imports lead."""
        yield (*scope, *name)
        for key, rest in ((name[0], name[1:]), ("*", name)):
            for taken in self._imports.get((scope, key), ()):
                if hops and file in (None, taken.file):
                    *home, last = (*taken.target, *rest)
                    yield from self._meanings((last,), tuple(home), None, hops // 2)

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
            for path in self._meanings(name, scope[:depth], file, 1):
                if path in self._bases:
                    return path
        return None


def _nearest(found: list[tuple[str, Thing]], file: str) -> list[Thing]:
    """Two programs in one tree may use the same names."""
    folder = posixpath.dirname(file)
    in_file = [thing for home, thing in found if home == file]
    in_folder = [thing for home, thing in found if posixpath.dirname(home) == folder]
    return in_file or in_folder or [thing for _, thing in found]
