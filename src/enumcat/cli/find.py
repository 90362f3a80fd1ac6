"""`enumcat find`."""

from argparse import Namespace

from enumcat.catalogue import search
from enumcat.catalogue.names import did_you_mean
from enumcat.cli import console
from enumcat.cli.catalogues import open_catalogue
from enumcat.reports import views
from enumcat.workspace import Workspace


def run(arguments: Namespace) -> int:
    """Print the members that match a name or a value."""
    workspace, query = Workspace(arguments.config), arguments.query
    if arguments.catalogue:
        libraries = {arguments.catalogue: {"": open_catalogue(workspace, arguments.catalogue)}}
    else:
        libraries = workspace.everything()
    table = views.hits(libraries, query)
    if table.rows:
        console.print_tables([table])
    else:
        catalogues = (catalogue for series in libraries.values() for catalogue in series.values())
        known = (name for catalogue in catalogues for name in search.all_names(catalogue))
        hint = did_you_mean(query, known) if search.parse_number(query) is None else ""
        console.say(f"nothing matches {query}{hint}")
    return 0
