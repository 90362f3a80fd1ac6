"""`enumcat export`."""

from argparse import Namespace

from enumcat.catalogue.names import plural
from enumcat.cli import console
from enumcat.cli.catalogues import enums_named, open_catalogue
from enumcat.reports.exports import export_enums
from enumcat.workspace import Workspace


def run(arguments: Namespace) -> int:
    """Print a catalogue as code or as a sheet."""
    catalogue = open_catalogue(Workspace(arguments.config), arguments.catalogue)
    named = {
        id(enum)
        for name in arguments.names
        for enum in enums_named(catalogue, name, arguments.catalogue)
    }
    enums = [enum for enum in catalogue.enums if id(enum) in named or not arguments.names]
    text, warnings = export_enums(catalogue, enums, arguments.to)
    console.emit(text, arguments.output)
    console.warn(warnings)
    console.say(f"exported {plural(len(enums), 'enum')}")
    return int(arguments.strict and bool(warnings))
