"""Reading a file within a limit, and writing one so that nothing is lost."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from enumcat.catalogue import limits
from enumcat.catalogue.errors import InputError, LimitError, cause_of

_ABANDONED_SECONDS = 600
_STEP = 2**20


def read_bytes(path: Path, limit: int, kind: str) -> bytes:
    """A file's content. `kind` says what it is, as in "a template", if it is past the limit."""
    try:
        if path.stat().st_size > limit:
            raise _too_large(str(path), limit, kind)
        with path.open("rb") as file:
            return read_stream(file, str(path), limit, kind)
    except OSError as error:
        raise InputError(f"cannot read {path}: {cause_of(error)}") from None


def read_stream(stream: BinaryIO, name: str, limit: int, kind: str) -> bytes:
    """The same for a pipe or a device, whose size is not known beforehand."""
    data = bytearray()
    while piece := stream.read(_STEP):
        data += piece
        if len(data) > limit:
            raise _too_large(name, limit, kind)
    return bytes(data)


def _too_large(name: str, limit: int, kind: str) -> LimitError:
    return LimitError(f"{name} is larger than {limit // limits.MIB:,} MiB, the limit for {kind}")


def write_atomically(path: Path, content: str | bytes, *, through_links: bool = True) -> None:
    """Replace a file so that a crash or a full disk leaves the old content or the new.

    The file keeps its owner and mode and, `through_links`, its symbolic and hard links.
    """
    data = content.encode() if isinstance(content, str) else content
    try:
        if through_links and path.exists() and not path.is_file() and not path.is_dir():
            path.write_bytes(data)  # A device or a pipe must not be replaced.
            return
        target = path.resolve() if through_links else path
        with _drafting(target) as (draft, file):
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
            file.close()
            if through_links and _would_lose_something(target, draft):
                _overwrite(target, data)  # The draft has shown that there is room.
            else:
                draft.replace(target)
        sweep_drafts(target.parent)
    except OSError as error:
        raise InputError(f"cannot write {path}: {cause_of(error)}") from None


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A draft that takes the file's place once it is whole. Writers need no lock: the last wins."""
    with _drafting(path) as (draft, file):
        yield file
        file.close()
        draft.replace(path)


@contextmanager
def _drafting(path: Path) -> Iterator[tuple[Path, BinaryIO]]:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".enumcat-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            with suppress(FileNotFoundError):
                old = path.stat()
                with suppress(PermissionError, AttributeError):  # Windows has no `chown`.
                    os.chown(draft, old.st_uid, old.st_gid)
                shutil.copystat(path, draft)
                os.utime(draft)
            yield draft, file
    finally:
        draft.unlink(missing_ok=True)


def _would_lose_something(target: Path, draft: Path) -> bool:
    """Whether the file has hard links, or an owner that the draft could not be given."""
    if not target.is_file():
        return False
    old, new = target.stat(), draft.stat()
    return old.st_nlink > 1 or (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid)


def _overwrite(path: Path, data: bytes) -> None:
    with path.open("r+b") as file:
        file.write(data)
        file.truncate()


def sweep_drafts(folder: Path) -> None:
    """Remove the drafts that killed processes left behind."""
    for draft in folder.glob(".enumcat-*.tmp"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                draft.unlink()
