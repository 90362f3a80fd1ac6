"""`enumcat show`."""

from argparse import Namespace
from os.path import lexists

from enumcat.catalogue import search
from enumcat.catalogue.errors import InputError
from enumcat.catalogue.model import Enum
from enumcat.catalogue.names import did_you_mean
from enumcat.cli import console
from enumcat.cli.catalogues import open_catalogue
from enumcat.project.workspace import Workspace
from enumcat.reports import views


def run(arguments: Namespace) -> int:
    """Print what is stored, a catalogue's enums, or the members of some."""
    workspace, reference, name = Workspace(arguments.config), arguments.catalogue, arguments.name
    if reference is None:
        console.print_tables([views.stored(workspace.everything())])
        return 0
    if name is None and (found := _stored_enums(workspace, reference)):
        console.print_tables(views.members(enum, label) for label, enum in found)
        return 0
    catalogue = open_catalogue(workspace, reference)
    if name is None:
        console.print_tables([views.enums(catalogue)])
        console.say(console.tally(catalogue))
    else:
        console.print_tables(
            views.members(enum) for enum in search.enums_named(catalogue, [name], reference)
        )
    return 0


def _stored_enums(workspace: Workspace, name: str) -> list[tuple[str, Enum]]:
    """What `show NAME` means where NAME is no catalogue: an enum in a newest release."""
    if lexists(name) or "/" in name or "@" in name or name in (libraries := workspace.libraries()):
        return []
    newest = {library: open_catalogue(workspace, library) for library in libraries}
    found = [
        (library, enum)
        for library, catalogue in newest.items()
        for enum in search.select(catalogue, name)
    ]
    known = [
        *libraries,
        *(known for catalogue in newest.values() for known in search.all_names(catalogue)),
    ]
    if libraries and not found:
        hint = did_you_mean(name, known) or "."
        raise InputError(
            f"{name} is no file, stored library or enum{hint} Stored: {', '.join(libraries)}"
        )
    return found
