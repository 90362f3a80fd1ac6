"""The catalogues and enums that a command's arguments name."""

from enumcat.catalogue import search
from enumcat.catalogue.errors import InputError
from enumcat.catalogue.model import Catalogue, Enum
from enumcat.catalogue.names import did_you_mean
from enumcat.cli import console
from enumcat.extraction import extract
from enumcat.workspace import Workspace


def open_catalogue(workspace: Workspace, reference: str) -> Catalogue:
    """A stored catalogue, or else that of a location, whose warnings are then printed."""
    if catalogue := workspace.stored(reference):
        return catalogue
    catalogue = extract(reference)
    console.warn(catalogue.warnings)
    return catalogue


def enums_named(catalogue: Catalogue, name: str, reference: str) -> list[Enum]:
    """The enums that a name or a glob picks. Raises `InputError` if there are none."""
    if found := search.select(catalogue, name):
        return found
    hint = did_you_mean(name, search.all_names(catalogue))
    raise InputError(f"{reference} has no enum {name}{hint}")
