"""`show`, `find` and `export`."""

from argparse import Namespace
from collections.abc import Iterable
from os.path import lexists

from enumcat.catalogue import search
from enumcat.catalogue.errors import InputError
from enumcat.catalogue.model import Catalogue, Enum
from enumcat.catalogue.names import did_you_mean, plural
from enumcat.cli import console
from enumcat.extraction import extract
from enumcat.reports import views
from enumcat.reports.tables import Table
from enumcat.workspace import Workspace


def show(arguments: Namespace) -> int:
    """Print what is stored, a catalogue's enums, or the members of some."""
    workspace, reference, name = Workspace(arguments.config), arguments.catalogue, arguments.name
    if reference is None:
        _print([views.stored(workspace.everything())])
        return 0
    if name is None and (found := _stored_enums(workspace, reference)):
        _print(views.members(enum, label) for label, enum in found)
        return 0
    catalogue = _open(workspace, reference)
    if name is None:
        _print([views.enums(catalogue)])
        console.say(console.tally(catalogue))
    else:
        _print(views.members(enum) for enum in _named(catalogue, name, reference))
    return 0


def find(arguments: Namespace) -> int:
    """Print the members that match a name or a value."""
    workspace, query = Workspace(arguments.config), arguments.query
    if arguments.catalogue:
        libraries = {arguments.catalogue: {"": _open(workspace, arguments.catalogue)}}
    else:
        libraries = workspace.everything()
    table = views.hits(libraries, query)
    if table.rows:
        _print([table])
    else:
        catalogues = (catalogue for series in libraries.values() for catalogue in series.values())
        known = (name for catalogue in catalogues for name in search.all_names(catalogue))
        hint = did_you_mean(query, known) if search.parse_number(query) is None else ""
        console.say(f"nothing matches {query}{hint}")
    return 0


def export(arguments: Namespace) -> int:
    """Print a catalogue as code or as a sheet."""
    from enumcat.reports.exports import export_enums

    catalogue = _open(Workspace(arguments.config), arguments.catalogue)
    named = {
        id(enum)
        for name in arguments.names
        for enum in _named(catalogue, name, arguments.catalogue)
    }
    enums = [enum for enum in catalogue.enums if id(enum) in named or not arguments.names]
    text, warnings = export_enums(catalogue, enums, arguments.to)
    console.emit(text, arguments.output)
    console.warn(warnings)
    console.say(f"exported {plural(len(enums), 'enum')}")
    return int(arguments.strict and bool(warnings))


def _open(workspace: Workspace, reference: str) -> Catalogue:
    if catalogue := workspace.stored(reference):
        return catalogue
    catalogue = extract(reference)
    console.warn(catalogue.warnings)
    return catalogue


def _stored_enums(workspace: Workspace, name: str) -> list[tuple[str, Enum]]:
    """What `show NAME` means where NAME is no catalogue: an enum in a newest release."""
    if lexists(name) or "/" in name or "@" in name or name in (libraries := workspace.libraries()):
        return []
    newest = {library: _open(workspace, library) for library in libraries}
    found = [
        (library, enum) for library, each in newest.items() for enum in search.select(each, name)
    ]
    known = [*libraries, *(known for each in newest.values() for known in search.all_names(each))]
    if libraries and not found:
        hint = did_you_mean(name, known) or "."
        raise InputError(
            f"{name} is no file, stored library or enum{hint} Stored: {', '.join(libraries)}"
        )
    return found


def _named(catalogue: Catalogue, name: str, reference: str) -> list[Enum]:
    if found := search.select(catalogue, name):
        return found
    raise InputError(
        f"{reference} has no enum {name}{did_you_mean(name, search.all_names(catalogue))}"
    )


def _print(tables: Iterable[Table]) -> None:
    console.emit(
        "\n".join(table.render(console.width(), colour=console.has_colour()) for table in tables)
    )
