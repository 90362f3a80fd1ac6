"""Files, folders and standard input."""

import io
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from enumcat.catalogue import limits
from enumcat.catalogue.errors import InputError, cause_of
from enumcat.scrapers.containers import is_archive, unwrapped
from enumcat.scrapers.intake import Intake, page_too_large
from enumcat.scrapers.locations import is_asset, may_be_read

_SCHEME = re.compile(r"[a-z][a-z0-9+]+://")


def read_local(intake: Intake) -> None:
    """Read the intake's location."""
    location, path = intake.location, Path(intake.location)
    try:
        if location == "-":
            _read_file(sys.stdin.buffer, "stdin", intake)
        elif path.is_dir() and location:
            _read_folder(path, intake)
        else:
            with path.open("rb") as file:
                _read_file(file, path.name, intake)
    except OSError as error:
        hint = "; a URL must start with http:// or https://" if _SCHEME.match(location) else ""
        raise InputError(f"cannot read {location}: {cause_of(error)}{hint}") from None


def _read_file(file: BinaryIO, name: str, intake: Intake) -> None:
    data = file.read(limits.PAGE_BYTES + 1)
    if is_archive(data) and (file.seekable() or len(data) <= limits.PAGE_BYTES):
        from enumcat.scrapers.archives import read_archive

        read_archive(file if file.seekable() else io.BytesIO(data), name, intake)
    elif len(data) > limits.PAGE_BYTES:
        raise page_too_large(intake.location)
    else:
        intake.take(intake.page(name, *unwrapped(data)))


def _read_folder(folder: Path, intake: Intake) -> None:
    files: list[tuple[str, str, int]] = []
    total = 0
    for name, entry in _walk(str(folder), intake):
        size = entry.stat().st_size
        total += size if size <= limits.PAGE_BYTES else 0
        files.append((name, entry.path, size))
        intake.check_totals(len(files), total)
    for done, (name, path, size) in enumerate(sorted(files), 1):
        try:
            if size > limits.PAGE_BYTES:
                intake.skip(intake.prefix + name, str(page_too_large(name)))
                continue
            with open(path, "rb", buffering=0) as file:  # noqa: PTH123 - a `Path` a page is slow
                data = file.read()
        except OSError as error:
            intake.skip(intake.prefix + name, f"cannot read {name}: {cause_of(error)}")
            continue
        intake.take_among_others(intake.page(name, *unwrapped(data)))
        intake.progress(done, len(files))


def _walk(root: str, intake: Intake) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """The wanted files below a folder. Links are followed, but each folder is entered once."""
    pending, entered = [("", root)], {os.path.realpath(root)}
    while pending:
        way, folder = pending.pop(0)
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: (entry.is_symlink(), entry.name))
        except OSError as error:
            if not way:
                raise
            intake.skip(intake.prefix + way, f"cannot read {way}: {cause_of(error)}")
            continue
        # A browser's "save page" puts the page's scripts in a folder beside it.
        saved = {
            entry.name.rpartition(".")[0] + "_files" for entry in entries if ".htm" in entry.name
        }
        for entry in entries:
            name = way + entry.name
            if entry.is_file():
                if may_be_read(name) and intake.wants(name):
                    yield name, entry
            elif entry.is_dir() and not is_asset(name + "/") and entry.name not in saved:
                real = os.path.realpath(entry.path)
                if real not in entered:
                    pending.append((name + "/", entry.path))
                entered.add(real)
