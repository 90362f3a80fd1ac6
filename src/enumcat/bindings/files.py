"""Finding the user's files, and reading their constants."""

import glob
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from pkgutil import resolve_name

from msgspec import Struct
from w3lib.encoding import read_bom

from enumcat.bindings.comments import Comments
from enumcat.catalogue import limits
from enumcat.catalogue.errors import InputError, cause_of
from enumcat.catalogue.files import read_bytes
from enumcat.catalogue.model import Notice
from enumcat.catalogue.names import is_glob
from enumcat.languages.bindings import (
    Block,
    Condition,
    Constant,
    File,
    Reader,
    Sighting,
    Unreadable,
)
from enumcat.languages.registry import reader_of

_FOREIGN_FOLDERS = (".git", ".hg", ".svn", "node_modules", "site-packages")
_SIGNS_OF_AN_ENVIRONMENT = ("pyvenv.cfg", "conda-meta")
_MOST_FAULTS = 5


class Binding(Struct, eq=False):
    """One file of the user's. `text` and `encoding` give back its very bytes."""

    name: str
    text: str
    encoding: str
    constants: list[Constant]
    comments: Comments
    warnings: list[Notice]
    conditional_lines: set[int]

    @property
    def data(self) -> bytes:
        """The text as the file holds it."""
        return self.text.encode(self.encoding, "surrogateescape")


def find_files(paths: Iterable[str]) -> list[str]:
    """The files that some files, folders and globs name, each once."""
    found: dict[str, str] = {}
    for path in paths:
        for file in _files_of(path):
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())


def read_binding(name: str) -> Binding:
    """Read one file. Raises `InputError` if that fails."""
    return binding_of(name, *_decoded(name))


def binding_of(name: str, text: str, encoding: str) -> Binding:
    """The constants in a file's text."""

    def beside(path: str) -> str | None:
        other = Path(name).parent / path
        return _code(_decoded(str(other))[0]) if other.is_file() else None

    code = _code(text)
    reader: Reader = resolve_name(_reader(name) or "")
    sightings: list[Sighting]
    try:
        sightings = list(reader(File(code, name, beside)))
    except RecursionError:
        sightings = [Unreadable(1)]
    constants = [each for each in sightings if isinstance(each, Constant)]
    blocks = [each for each in sightings if isinstance(each, Block)]
    faults = sorted({each.line for each in sightings if isinstance(each, Unreadable)})
    message = "the code cannot be read here, so constants may be missed"
    warnings = [Notice("syntax-error", f"{name}:{at}", message) for at in faults[:_MOST_FAULTS]]
    conditions = [each for each in sightings if isinstance(each, Condition)]
    conditional_lines = {line for first, last in conditions for line in range(first, last + 1)}
    comments = Comments(code, blocks, constants)
    return Binding(name, text, encoding, constants, comments, warnings, conditional_lines)


def _decoded(name: str) -> tuple[str, str]:
    data = read_bytes(Path(name), limits.CODE_BYTES, "a file of your code")
    try:
        encoding = read_bom(data)[0] or "utf-8"
        return data.decode(encoding, "surrogateescape"), encoding
    except UnicodeError as error:
        raise InputError(f"cannot read {name}: {error}") from None


def _code(text: str) -> str:
    """A byte that is no character becomes one `?`, so that columns still count the file's bytes."""
    return re.sub("\r\n?", "\n", text.removeprefix("\ufeff")).encode(errors="replace").decode()


def _reader(file: str) -> str | None:
    return reader_of(Path(file).suffix.removeprefix("."))


def _files_of(path: str) -> list[str]:
    if os.path.isfile(path):  # noqa: PTH113 - `Path.is_file` raises on an overlong name
        if not _reader(path):
            raise InputError(f"{path} is in no language that check reads")
        return [path]
    matches = [path]
    if not os.path.isdir(path):  # noqa: PTH112
        if not is_glob(path):
            raise InputError(f"{path} does not exist")
        matches = sorted(glob.glob(path, recursive=True))  # noqa: PTH207 - it may be absolute
        matches = [each for each in matches if not _lies_in_foreign_folder(each, path)]
    files = [file for match in matches for file in _walk(match) if _reader(file)]
    if not files:
        raise InputError(f"{path} matches no file in a language that check reads")
    return files


def _walk(path: str) -> Iterator[str]:
    def refuse(error: OSError) -> None:
        raise InputError(f"cannot read {error.filename}: {cause_of(error)}")

    if not Path(path).is_dir():
        yield path
        return
    for folder, inner, files in os.walk(path, onerror=refuse):
        inner[:] = sorted(each for each in inner if not _is_foreign(Path(folder, each)))
        yield from (str(e) for name in sorted(files) if (e := Path(folder, name)).is_file())


def _is_foreign(folder: Path) -> bool:
    is_environment = any((folder / sign).exists() for sign in _SIGNS_OF_AN_ENVIRONMENT)
    return is_environment or folder.name in _FOREIGN_FOLDERS


def _lies_in_foreign_folder(match: str, pattern: str) -> bool:
    """A folder that the pattern names outright is the user's choice."""
    folders = (Path(match), *Path(match).parents)
    named = ("", *Path(pattern).parts)
    return any(each.name not in named and _is_foreign(each) for each in folders)
