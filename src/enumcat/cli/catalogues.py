"""The catalogue that a command's argument names."""

from enumcat.catalogue.model import Catalogue
from enumcat.cli import console
from enumcat.project.workspace import Workspace


def open_catalogue(workspace: Workspace, reference: str) -> Catalogue:
    """A stored catalogue, or else that of a location, whose warnings are then printed."""
    catalogue, warnings = workspace.opened(reference)
    console.warn(warnings)
    return catalogue
