"""Finding the user's files."""

import glob
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from enumcat.catalogue.errors import InputError, cause_of
from enumcat.catalogue.names import is_glob
from enumcat.languages.registry import by_suffix, checked_language

_FOREIGN_FOLDERS = (".git", ".hg", ".svn", "node_modules", "site-packages")
_OTHER_CODE = """ada adb ads clj cr d erl ex exs f90 fs groovy hrl hs hsc jl kts lisp lua m ml mli
mm nim odin pas pl pm pxd pxi pyx r rb rkt scm svelte tcl v vapi vb vue"""
_SIGNS_OF_AN_ENVIRONMENT = ("pyvenv.cfg", "conda-meta")


def find_files(paths: Iterable[str]) -> list[str]:
    """The files of code that some files, folders and globs name, each once.

    A folder's or a glob's may be in languages that `check` does not read.
    """
    found: dict[str, str] = {}
    for path in paths:
        for file in _files_of(path):
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())


def _files_of(path: str) -> list[str]:
    if os.path.isfile(path):  # noqa: PTH113 - `Path.is_file` raises on an overlong name
        if not checked_language(path):
            raise InputError(f"{path} is in no language that check reads")
        return [path]
    matches = [path]
    if not os.path.isdir(path):  # noqa: PTH112
        if not is_glob(path):
            raise InputError(f"{path} does not exist")
        matches = sorted(glob.glob(path, recursive=True))  # noqa: PTH207 - it may be absolute
        matches = [match for match in matches if not _lies_in_foreign_folder(match, path)]
    files = [file for match in matches for file in _walk(match) if _is_code(file)]
    if not any(map(checked_language, files)):
        raise InputError(f"{path} matches no file in a language that check reads")
    return files


def _is_code(file: str) -> bool:
    suffix = file.rpartition(".")[2].lower()
    return by_suffix(suffix) is not None or suffix in _OTHER_CODE.split()


def _walk(path: str) -> Iterator[str]:
    def refuse(error: OSError) -> None:
        raise InputError(f"cannot read {error.filename}: {cause_of(error)}")

    if not Path(path).is_dir():
        yield path
        return
    entered = set()
    for folder, inner, files in os.walk(path, onerror=refuse, followlinks=True):
        if os.path.realpath(folder) in entered:
            inner.clear()
            continue
        entered.add(os.path.realpath(folder))
        inner[:] = sorted(name for name in inner if not _is_foreign(Path(folder, name)))
        yield from (str(e) for name in sorted(files) if (e := Path(folder, name)).is_file())


def _is_foreign(folder: Path) -> bool:
    is_environment = any((folder / sign).exists() for sign in _SIGNS_OF_AN_ENVIRONMENT)
    return is_environment or folder.name in _FOREIGN_FOLDERS


def _lies_in_foreign_folder(match: str, pattern: str) -> bool:
    """A folder that the pattern names outright is the user's choice."""
    folders = (Path(match), *Path(match).parents)
    named = ("", *Path(pattern).parts)
    return any(folder.name not in named and _is_foreign(folder) for folder in folders)
