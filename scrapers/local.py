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
from enumcat.scrapers.locations import is_asset, may_be_read
from enumcat.scrapers.page_filter import PageFilter, page_too_large

_LIKE_A_URL = re.compile(r"[a-z][a-z0-9+]+://|www\.|[\w.-]+:\d+/")


def read_local(page_filter: PageFilter) -> None:
    """Read the filter's location."""
    location, path = page_filter.location, Path(page_filter.location)
    try:
        if location == "-":
            _read_file(sys.stdin.buffer, "stdin", page_filter)
        elif path.is_dir() and location:
            _read_folder(path, page_filter)
        else:
            with path.open("rb") as file:
                _read_file(file, path.name, page_filter)
    except OSError as error:
        hint = ""
        if _LIKE_A_URL.match(location):
            hint = "; a URL must start with http:// or https://"
        raise InputError(f"cannot read {location}: {cause_of(error)}{hint}") from None


def _read_file(file: BinaryIO, name: str, page_filter: PageFilter) -> None:
    data = file.read(limits.PAGE_BYTES + 1)
    if is_archive(data) and (file.seekable() or len(data) <= limits.PAGE_BYTES):
        from enumcat.scrapers.archives import read_archive

        read_archive(file if file.seekable() else io.BytesIO(data), name, page_filter)
    elif len(data) > limits.PAGE_BYTES:
        raise page_too_large(page_filter.location)
    else:
        page_filter.take(page_filter.page(name, *unwrapped(data)))


def _read_folder(folder: Path, page_filter: PageFilter) -> None:
    files: list[tuple[str, str, int]] = []
    total = 0
    for name, entry in _walk(str(folder), page_filter):
        size = entry.stat().st_size
        total += size if size <= limits.PAGE_BYTES else 0
        files.append((name, entry.path, size))
        page_filter.check_totals(len(files), total)
    for done, (name, path, size) in enumerate(sorted(files), 1):
        try:
            if size > limits.PAGE_BYTES:
                page_filter.skip(page_filter.prefix + name, str(page_too_large(name)))
                continue
            with open(path, "rb", buffering=0) as file:  # noqa: PTH123 - a `Path` a page is slow
                data = file.read()
        except OSError as error:
            page_filter.skip(page_filter.prefix + name, f"cannot read {name}: {cause_of(error)}")
            continue
        page_filter.take_file(name, data)
        page_filter.progress(done, len(files))


def _walk(root: str, page_filter: PageFilter) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """The wanted files below a folder. Links are followed, but each folder is entered once."""
    pending, entered = [("", root)], {os.path.realpath(root)}
    while pending:
        way, folder = pending.pop(0)
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: (entry.is_symlink(), entry.name))
        except OSError as error:
            if not way:
                raise
            page_filter.skip(page_filter.prefix + way, f"cannot read {way}: {cause_of(error)}")
            continue
        # A browser's "save page" puts the page's scripts in a folder beside it.
        saved = {
            entry.name.rpartition(".")[0] + "_files" for entry in entries if ".htm" in entry.name
        }
        for entry in entries:
            name = way + entry.name
            if entry.is_file():
                if may_be_read(name) and page_filter.wants(name):
                    yield name, entry
            elif entry.is_dir() and not is_asset(name + "/") and entry.name not in saved:
                real = os.path.realpath(entry.path)
                if real not in entered:
                    pending.append((name + "/", entry.path))
                entered.add(real)
