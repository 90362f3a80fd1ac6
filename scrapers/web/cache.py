"""The last answer for each URL, with its validators."""

import hashlib
import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import BinaryIO

import msgspec
from platformdirs import user_cache_path

from enumcat.catalogue.errors import InputError, cause_of
from enumcat.catalogue.files import replacing, sweep_drafts

UNUSED_DAYS = 90
_OWN_FILE = re.compile(r"[0-9a-f]{32}\.(?:json|body)")


class Record(msgspec.Struct, frozen=True, kw_only=True):
    """What is kept of an answer beside its body. No request header is among it."""

    status: int
    digest: str = ""
    etag: str | None = None
    modified: str | None = None
    location: str | None = None
    next_page: str | None = None
    charset: str | None = None
    vary: tuple[str, ...] = ()
    request: str = ""
    """A digest of the request's own headers, and of those that `vary` names."""


class Cache:
    """Two files for each URL. A record names its body's digest, so damage to either is a miss."""

    def __init__(self) -> None:
        self._folder = Path(os.environ.get("ENUMCAT_CACHE_DIR") or user_cache_path("enumcat"))
        sweep_drafts(self._folder)

    def lookup(self, key: str) -> tuple[Record, BinaryIO] | None:
        """The record and its open body, which stays whole even if another process replaces it."""
        try:
            record = msgspec.json.decode(self._path(key, "json").read_bytes(), type=Record)
            body = self._path(key, "body").open("rb")
        except (OSError, ValueError):
            return None
        if _digest(record, body) == record.digest:
            self._touch(key)
            return record, body
        body.close()
        return None

    @contextmanager
    def drafting(self) -> Iterator[BinaryIO]:
        """A nameless file to receive a body in, which may be too large for memory."""
        with self._writing():
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            body = TemporaryFile(dir=self._folder)  # noqa: SIM115 - the caller keeps it on success
        try:
            with self._writing():
                yield body
        except BaseException:
            with suppress(OSError):
                body.close()
            raise

    def keep(self, key: str, record: Record, body: BinaryIO) -> None:
        """Store an answer. The body is left at its start."""
        with self._writing():
            signed = msgspec.structs.replace(record, digest=_digest(record, body))
            # Windows refuses to replace what another reader has open. The old answer then stays.
            with suppress(PermissionError):
                with replacing(self._path(key, "body")) as file:
                    copyfileobj(body, file)
                with replacing(self._path(key, "json")) as file:
                    file.write(msgspec.json.encode(signed))
            body.seek(0)

    def forget(self, key: str) -> None:
        """Drop an answer."""
        for kind in ("json", "body"):
            with suppress(OSError):
                self._path(key, kind).unlink()

    def prune(self) -> None:
        """Drop the answers that have not been used for long. Other files are left alone."""
        limit = time.time() - UNUSED_DAYS * 24 * 3600
        with suppress(OSError), os.scandir(self._folder) as entries:
            for entry in entries:
                with suppress(OSError):
                    if _OWN_FILE.fullmatch(entry.name) and entry.stat().st_mtime < limit:
                        Path(entry.path).unlink()

    def _touch(self, key: str) -> None:
        """Access times are often switched off, so a use counts as a change."""
        for kind in ("json", "body"):
            with suppress(OSError):
                os.utime(self._path(key, kind))

    def _path(self, key: str, kind: str) -> Path:
        return self._folder / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.{kind}"

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except TimeoutError:
            raise
        except OSError as error:
            raise InputError(
                f"cannot write the cache in {self._folder}: {cause_of(error)}; "
                "set ENUMCAT_CACHE_DIR to a folder with room"
            ) from None


def _digest(record: Record, body: BinaryIO) -> str:
    """A digest of a record and its body, which is left at its start."""
    digest = hashlib.sha256(msgspec.json.encode(msgspec.structs.replace(record, digest="")))
    body.seek(0)
    while chunk := body.read(2**20):
        digest.update(chunk)
    body.seek(0)
    return digest.hexdigest()
