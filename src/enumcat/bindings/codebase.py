"""The user's files, read together, and as fixes leave them until they are written."""

import difflib
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct
from w3lib.encoding import read_bom

from enumcat.bindings.comments import Comments
from enumcat.bindings.constants import Constant, constants_in, read_code
from enumcat.catalogue import limits
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.errors import InputError
from enumcat.catalogue.files import read_bytes, write_atomically
from enumcat.catalogue.findings import Embedded, Extent, Finding, Neighbour, Unparsed
from enumcat.catalogue.model import Notice
from enumcat.languages.registry import by_file, checked_language

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_MOST_FAULTS = 5
_MOST_NEIGHBOURS = 500


class Binding(Struct, eq=False):
    """One file of the user's. `text` and `encoding` give back its very bytes."""

    name: str
    text: str
    encoding: str
    constants: list[Constant]
    comments: Comments
    warnings: list[Notice]
    language: str

    @property
    def data(self) -> bytes:
        """The text as the file holds it."""
        return self.text.encode(self.encoding, "surrogateescape")


class Codebase:
    """Some files that are read together, since one may use the constants of another."""

    def __init__(self, files: Sequence[str]) -> None:
        """Raises `InputError` if a file cannot be read."""
        self._findings: dict[str, list[Finding]] = {}
        self._originals = {name: _decoded(name) for name in files}
        self._edited: dict[str, Binding] = {}
        for name, (text, _) in self._originals.items():
            self._findings[_key(name)] = _read(name, text)
        self._read_neighbours()
        self.bindings = self._bindings(self._originals)

    def edited(self, binding: Binding, text: str) -> Binding:
        """One of the files as it would be with another text. The others stay as they are."""
        key = _key(binding.name)
        before, self._findings[key] = self._findings[key], _read(binding.name, text)
        try:
            return self._bindings({binding.name: (text, binding.encoding)})[binding.name]
        finally:
            self._findings[key] = before

    def keep(self, edited: Sequence[Binding]) -> None:
        """Take new versions of some files. All are worked out anew, since one may use another."""
        for binding in edited:
            self._findings[_key(binding.name)] = _read(binding.name, binding.text)
            self._edited[binding.name] = binding
        if edited:
            texts = {name: (new.text, new.encoding) for name, new in self._edited.items()}
            self.bindings = self._bindings(self._originals | texts)

    def write(self) -> None:
        """Write the edited files."""
        for name, binding in self._edited.items():
            write_atomically(Path(name), binding.data)

    def patch(self) -> Iterator[str]:
        """The edits as the lines of a unified diff, which `git apply` and `patch -p1` take."""
        for name, binding in self._edited.items():
            old, new = _LINE.findall(self._originals[name][0]), _LINE.findall(binding.text)
            path = Path(os.path.relpath(name)).as_posix()
            for line in difflib.unified_diff(old, new, f"a/{path}", f"b/{path}"):
                if line.endswith("\n"):
                    yield line
                else:
                    yield f"{line}\n\\ No newline at end of file\n"

    def _read_neighbours(self) -> None:
        pending = list(self._findings)
        most = len(pending) + _MOST_NEIGHBOURS
        for key in pending:
            for found in self._findings[key]:
                if isinstance(found, Neighbour) and len(pending) < most:
                    other = _key(str(Path(key).parent / found.path))
                    language = checked_language(key)
                    if language and other not in self._findings and os.path.isfile(other):  # noqa: PTH113
                        code = _code(_decoded(other)[0])
                        self._findings[other] = read_code(code, other, language, is_checked=False)
                        pending.append(other)

    def _bindings(self, texts: dict[str, tuple[str, str]]) -> dict[str, Binding]:
        by_language: dict[str, list[Finding]] = {}
        for key, findings in self._findings.items():
            embedded = [found.language for found in findings if isinstance(found, Embedded)]
            # A file without a language is one that C code includes.
            for language in (by_file(key) or "c", *embedded):
                by_language.setdefault(language, []).extend(findings)
        constants: dict[str, list[Constant]] = {_key(name): [] for name in texts}
        for language, findings in by_language.items():
            for key, found in constants_in(findings, language, set(constants)).items():
                constants[key] += found
        return {
            name: _binding(name, text, encoding, self._findings[_key(name)], constants[_key(name)])
            for name, (text, encoding) in texts.items()
        }


def _binding(
    name: str, text: str, encoding: str, findings: list[Finding], constants: list[Constant]
) -> Binding:
    constants.sort(key=lambda constant: constant.line)
    extents = [found for found in findings if isinstance(found, Extent)]
    faults = sorted({found.line for found in findings if isinstance(found, Unparsed)})
    message = "the code cannot be read here, so constants may be missed"
    warnings = [
        Notice(WarningCode.SYNTAX_ERROR, f"{name}:{line}", message)
        for line in faults[:_MOST_FAULTS]
    ]
    comments = Comments(_code(text), extents, constants)
    return Binding(
        name, text, encoding, constants, comments, warnings, checked_language(name) or ""
    )


def _read(name: str, text: str) -> list[Finding]:
    return read_code(_code(text), _key(name), checked_language(name) or "")


def _key(name: str) -> str:
    """The whole path, by which one file finds another."""
    return Path(os.path.abspath(name)).as_posix()  # noqa: PTH100 - links stay as they are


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
