"""`enumcat find`."""

from argparse import Namespace
from collections.abc import Sequence

from msgspec.structs import replace

from enumcat.catalogue import search
from enumcat.catalogue.model import Catalogue
from enumcat.catalogue.names import did_you_mean, plural
from enumcat.cli import console
from enumcat.cli.catalogues import open_catalogue
from enumcat.project.workspace import Workspace
from enumcat.reports import views


def run(arguments: Namespace) -> int:
    """Print the members that match a name or a value."""
    workspace, query = Workspace(arguments.config), arguments.query
    libraries: views.Libraries
    if arguments.catalogue:
        libraries = {arguments.catalogue: {"": open_catalogue(workspace, arguments.catalogue)}}
    else:
        libraries = workspace.everything()
    if arguments.enum:
        libraries = _within(libraries, arguments.enum, arguments.catalogue or "the store")
    table, is_number = views.hits(libraries, query), search.parse_number(query) is not None
    if table.rows:
        console.print_tables([table])
    else:
        hint = "" if is_number else did_you_mean(query, search.all_names(_pooled(libraries)))
        console.say(f"nothing matches {query}{hint}")
    if is_number and (arguments.enum or not table.rows):
        enums = _pooled(libraries).enums
        if unknown := {
            (enum.name, member.name)
            for enum in enums
            for member in enum.members
            if member.value is None
        }:
            console.say(
                f"note: it could be any of {plural(len(unknown), 'member')} of unknown value"
            )
    return 0


def _pooled(libraries: views.Libraries) -> Catalogue:
    catalogues = (catalogue for series in libraries.values() for catalogue in series.values())
    return Catalogue(enums=tuple(enum for catalogue in catalogues for enum in catalogue.enums))


def _within(libraries: views.Libraries, globs: Sequence[str], label: str) -> views.Libraries:
    picked = set(map(id, search.enums_named(_pooled(libraries), globs, label, by_member=False)))
    return {
        library: {
            release: replace(
                catalogue, enums=tuple(enum for enum in catalogue.enums if id(enum) in picked)
            )
            for release, catalogue in series.items()
        }
        for library, series in libraries.items()
    }
