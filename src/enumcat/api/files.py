"""Reading and writing one catalogue, for programs."""

import os
from pathlib import Path

from enumcat.catalogue import store
from enumcat.catalogue.files import write_atomically
from enumcat.catalogue.model import Catalogue
from enumcat.project.jobs import Location, location_of
from enumcat.project.workspace import Workspace


def load(path: Location, *, config: Location | None = None) -> Catalogue:
    """Read a catalogue file, a stored `library@release`, or a `library`'s newest release.

    The store is that of `config`, which defaults to the nearest `enumcat.toml`.

    Raises `InputError` if the catalogue is missing, damaged or too new.
    """
    if isinstance(path, str):
        path = location_of(path)
    is_name = isinstance(path, str) and path != "-" and not os.path.isfile(path)  # noqa: PTH113
    stored = Workspace(config).stored(os.fspath(path)) if is_name else None
    return stored or store.load(path)


def save(catalogue: Catalogue, path: Location) -> None:
    """Write a catalogue file, atomically. Raises `InputError` if that fails."""
    write_atomically(Path(path), store.to_json(catalogue))
