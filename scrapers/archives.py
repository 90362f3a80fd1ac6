"""Zip and tar archives, read in place. Their members' names never touch the disk."""

import bz2
import gzip
import lzma
import posixpath
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from fnmatch import fnmatchcase
from functools import partial
from typing import IO, Any, BinaryIO, NamedTuple

from enumcat.catalogue import limits
from enumcat.catalogue.errors import DamagedError, InputError
from enumcat.scrapers.containers import is_tar, unread_kind, unwrapped
from enumcat.scrapers.locations import may_be_read
from enumcat.scrapers.page_filter import PageFilter, page_too_large

_DAMAGE = (tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError)


class _Member(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[bytes] | None]


def read_archive(file: BinaryIO, name: str, page_filter: PageFilter) -> None:
    """Read the pages of an archive, or the one page of a compressed file."""
    file.seek(0)
    head = file.read(32)
    magic = head[:2]
    file.seek(0)
    if kind := unread_kind(head):
        raise _refusal(page_filter, kind)
    try:
        if magic == b"PK":
            with zipfile.ZipFile(file) as zipped:
                if any(fnmatchcase(member, "pkg-*.tar.zst") for member in zipped.namelist()):
                    raise _refusal(page_filter, "a conda package; unpack it with `cph extract`")
                _read_members(_zip_members(zipped), page_filter)
        else:
            _read_stream(_decompressed(file, magic), name, page_filter)
    except (*_DAMAGE, RuntimeError, ValueError) as error:
        if "encrypted" in str(error):
            cause = "is encrypted"
        else:
            cause = f"is damaged or cut short ({error})"
        raise DamagedError(f"the archive {page_filter.location} {cause}; get it again") from None


def _refusal(page_filter: PageFilter, kind: str) -> InputError:
    return InputError(f"{page_filter.location} is {kind}, and give the folder")


def _decompressed(file: BinaryIO, magic: bytes) -> IO[bytes]:
    openers: dict[bytes, Callable[..., Any]] = {
        b"\x1f\x8b": gzip.open,
        b"BZ": bz2.open,
        b"\xfd7": lzma.open,
    }
    if magic not in openers:
        return file
    stream: IO[bytes] = openers[magic](file)
    return stream


def _read_stream(stream: IO[bytes], name: str, page_filter: PageFilter) -> None:
    head = stream.read(tarfile.BLOCKSIZE)
    stream.seek(0)
    if not is_tar(head):
        page_filter.take(page_filter.page(name, *unwrapped(_bounded(stream, page_filter.location))))
        return
    with tarfile.open(fileobj=stream, mode="r:") as tar:
        _read_members(_tar_members(tar, stream), page_filter)


def _zip_members(archive: zipfile.ZipFile) -> Iterator[_Member]:
    for info in archive.infolist():
        if not info.is_dir():
            yield _Member(info.filename, info.file_size, partial(archive.open, info))


def _tar_members(archive: tarfile.TarFile, stream: IO[bytes]) -> Iterator[_Member]:
    for info in archive:
        if info.isfile():
            yield _Member(info.name, info.size, partial(archive.extractfile, info))
    # tarfile takes a cut between two members for the end, and never reaches gzip's checksum.
    stream.seek(archive.offset)
    if stream.read(2**20)[: tarfile.BLOCKSIZE] != bytes(tarfile.BLOCKSIZE):
        raise EOFError("it has no end marker")


def _read_members(members: Iterable[_Member], page_filter: PageFilter) -> None:
    pages: list[_Member] = []
    total = 0
    for member in members:
        name = posixpath.normpath("/" + member.name.replace("\\", "/")).lstrip("/")
        total += member.size
        if may_be_read(name):
            if member.size > limits.PAGE_BYTES and page_filter.wants(name):
                raise page_too_large(f"{name} in {page_filter.location}")
            pages.append(member._replace(name=name))
        page_filter.check_totals(len(pages), total)
    # The folder that wraps a download is named for its release, and is no part of the site.
    wrapper = posixpath.commonpath([posixpath.dirname(page.name) for page in pages] or [""])
    top = wrapper.partition("/")[0]
    for done, member in enumerate(pages, 1):
        name = member.name.removeprefix(top + "/") if top else member.name
        if page_filter.wants(name) and (stream := member.open()):
            data = _bounded(stream, f"{name} in {page_filter.location}")
            page_filter.take_file(name, data)
        page_filter.progress(done, len(pages))


def _bounded(stream: IO[bytes], name: str) -> bytes:
    data = stream.read(limits.PAGE_BYTES + 1)
    if len(data) > limits.PAGE_BYTES:
        raise page_too_large(name)
    return data
