"""Catalogues as files: the same bytes for the same catalogue."""

import os
import re
from pathlib import Path

import msgspec

from enumcat.catalogue import limits
from enumcat.catalogue.decoding import decode
from enumcat.catalogue.errors import DamagedError, InputError
from enumcat.catalogue.files import read_bytes
from enumcat.catalogue.migrations import migrate
from enumcat.catalogue.model import FORMAT, Catalogue

# JSON lets these through raw, but a terminal would act on them.
_CONTROLS = re.compile("[\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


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
    return from_json(_read(Path(path)), str(path))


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
        cause = f"is not an enumcat catalogue, nor a schema ({error})"
    except (msgspec.DecodeError, RecursionError) as error:
        cause = f"is damaged, or is not a catalogue ({error})"
    raise DamagedError(f"{name} {cause}; restore it, or make it again with refresh --force")


def holds(path: Path, catalogue: Catalogue) -> bool:
    """Whether a file has the catalogue in today's format, however an editor has laid it out."""
    # They are compared as text, in which `true` is not 1.
    return to_json(msgspec.json.decode(_read(path))) == to_json(catalogue)


def _read(path: Path) -> str:
    return decode(read_bytes(path, limits.CATALOGUE_BYTES, "a catalogue"))
