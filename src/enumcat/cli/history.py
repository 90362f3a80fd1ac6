"""`enumcat history`."""

from argparse import Namespace

from enumcat.catalogue import search
from enumcat.catalogue.errors import InputError
from enumcat.catalogue.names import did_you_mean
from enumcat.catalogue.store import to_json
from enumcat.changes.history import trace
from enumcat.cli import console
from enumcat.project.workspace import Workspace
from enumcat.reports import views


def run(arguments: Namespace) -> int:
    """Print when each member came, went or changed."""
    series = Workspace(arguments.config).series(arguments.library)
    result = trace(arguments.library, series, arguments.name)
    if arguments.name and not result.members:
        known = (name for catalogue in series.values() for name in search.all_names(catalogue))
        hint = did_you_mean(arguments.name, known)
        raise InputError(f"no release of {arguments.library} has {arguments.name}{hint}")
    if arguments.format == "json":
        console.emit(to_json(result))
    else:
        console.print_tables([views.history(result)])
    return 0
