"""Which of the Go packages at hand an import means. Many share a name, so its path decides."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from enumcat.catalogue.findings import Evidence, Finding, Neighbour
from enumcat.languages.protocol import Code
from enumcat.languages.registry import GO_MANIFEST

_MODULE = re.compile(r'^module\s++"?([^\s"]++)', re.MULTILINE)
_STANDARD_LIBRARY = "std"  # The paths of its packages do not start with its name.
_ABOVE_ALL_PACKAGES = re.compile(r"^(?:.*/)?(?:src|vendor)/")


class Package(NamedTuple):
    """What the names of a package are found under."""

    folder: str
    name: str


class PackageImport(Evidence, frozen=True):
    """A line of a file's imports."""

    file: str
    alias: str
    path: str


class Module(Evidence, frozen=True):
    """What a `go.mod` says: the import path of its folder."""

    folder: str
    path: str


def is_manifest(code: Code) -> bool:
    """Whether the file is a `go.mod`."""
    return posixpath.basename(code.path or "") == GO_MANIFEST


def read_manifest(code: Code) -> Iterator[Module]:
    """The module that a `go.mod` declares."""
    if declared := _MODULE.search(code.text):
        path = "" if declared[1] == _STANDARD_LIBRARY else declared[1]
        yield Module(posixpath.dirname(code.path or ""), path)


def manifests_above(file: str) -> Iterator[Neighbour]:
    """Where the `go.mod` of a file may be."""
    for depth in range(file.count("/")):
        yield Neighbour("../" * depth + GO_MANIFEST)


class Packages:
    """The packages at hand, and what each file calls them."""

    def __init__(self, packages: Iterable[Package], findings: Sequence[Finding]) -> None:
        self._modules: dict[PurePosixPath, str] = {}
        self._imports: dict[str, list[PackageImport]] = {}
        for found in findings:
            if isinstance(found, Module):
                self._modules[PurePosixPath(found.folder)] = found.path
            elif isinstance(found, PackageImport):
                self._imports.setdefault(found.file, []).append(found)
        self._by_path: dict[str, list[Package]] = {}
        for package in set(packages):
            if package.name != "main" and not package.name.endswith("_test"):
                self._by_path.setdefault(self._path_of(package), []).append(package)

    def named(self, name: str, file: str) -> Package | None:
        """The package that a file has imported under a name, if it is at hand just once."""
        for taken in self._imports.get(file, ()):
            packages = self._by_path.get(taken.path, [])
            if len(packages) == 1 and name == (taken.alias or packages[0].name):
                return packages[0]
        return None

    def _path_of(self, package: Package) -> str:
        """Without a module, a package's folder below `src/` is its path, as godoc shows it."""
        folder = PurePosixPath(package.folder)
        for root in (folder, *folder.parents):
            if root in self._modules:
                within = folder.relative_to(root)
                if "vendor" not in within.parts:
                    return str(self._modules[root] / within)
        return _ABOVE_ALL_PACKAGES.sub("", package.folder)
