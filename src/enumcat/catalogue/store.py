"""Catalogues as files: the same bytes for the same catalogue, and writes that cannot tear."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import msgspec

from enumcat.catalogue.decoding import decode
from enumcat.catalogue.errors import DamagedError, InputError, cause_of
from enumcat.catalogue.migrations import migrate
from enumcat.catalogue.model import FORMAT, Catalogue

# JSON lets these through raw, but a terminal would act on them.
_CONTROLS = re.compile("[\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_ABANDONED_SECONDS = 600


class _Header(msgspec.Struct):
    format: int


def to_json(record: object) -> str:
    """Indented JSON, one field to a line, so that `git diff` reads well."""
    text = msgspec.json.format(msgspec.json.encode(record), indent=2).decode()
    return _CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", text) + "\n"


def schema_of(record_type: type) -> dict[str, object]:
    """The JSON Schema of a record."""
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": dialect, **msgspec.json.schema(record_type)}


def load(path: str | os.PathLike[str]) -> Catalogue:
    """Read a catalogue file. Raises `InputError` if it is missing, damaged or too new."""
    return from_json(read_text(Path(path)), str(path))


def from_json(text: str, name: str) -> Catalogue:
    """The catalogue in a JSON text that came from `name`."""
    try:
        version = msgspec.json.decode(text, type=_Header).format
        if version > FORMAT:
            raise InputError(
                f"{name} is a catalogue of format {version}, and this enumcat reads "
                f"format {FORMAT}; upgrade enumcat"
            )
        if version == FORMAT:
            return msgspec.json.decode(text, type=Catalogue)
        return msgspec.convert(migrate(msgspec.json.decode(text)), Catalogue)
    except (KeyError, TypeError, AttributeError) as error:  # A migration has met another shape.
        cause = f"is not an enumcat catalogue ({error!r})"
    except msgspec.ValidationError as error:
        cause = f"is not an enumcat catalogue ({error})"
    except (msgspec.DecodeError, RecursionError) as error:
        cause = f"is damaged, or is not a catalogue ({error})"
    raise DamagedError(f"{name} {cause}; restore it, or make it again with refresh --force")


def holds(path: Path, catalogue: Catalogue) -> bool:
    """Whether a file has the catalogue in today's format, however an editor has laid it out."""
    # They are compared as text, in which `true` is not 1.
    return to_json(msgspec.json.decode(read_text(path))) == to_json(catalogue)


def read_text(path: Path) -> str:
    """One of enumcat's own files, as an editor or a Windows shell may have saved it."""
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {cause_of(error)}") from None


def write_atomically(path: Path, content: str | bytes, *, through_links: bool = True) -> None:
    """Replace a file so that a crash or a full disk leaves the old content or the new."""
    data = content.encode() if isinstance(content, str) else content
    try:
        if through_links and path.exists() and not path.is_file() and not path.is_dir():
            path.write_bytes(data)  # A device or a pipe must not be replaced.
        else:
            target = path.resolve() if through_links else path
            with replacing(target) as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            sweep_drafts(target.parent)
    except OSError as error:
        raise InputError(f"cannot write {path}: {cause_of(error)}") from None


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A draft that takes the file's place once it is whole. Writers need no lock: the last wins."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".enumcat-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            with suppress(FileNotFoundError):
                draft.chmod(path.stat().st_mode)
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def sweep_drafts(folder: Path) -> None:
    """Remove the drafts that killed processes left behind."""
    for draft in folder.glob(".enumcat-*.tmp"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                draft.unlink()
