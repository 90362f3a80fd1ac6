"""`enumcat schema`."""

from argparse import Namespace

from enumcat.bindings.model import Check
from enumcat.catalogue.model import Catalogue
from enumcat.catalogue.store import schema_of, to_json
from enumcat.changes.history import History
from enumcat.changes.model import Diff
from enumcat.cli import console


def run(arguments: Namespace) -> int:
    """Print the JSON Schema of one of the outputs."""
    records = {"catalogue": Catalogue, "diff": Diff, "history": History, "check": Check}
    console.emit(to_json(schema_of(records[arguments.of])))
    return 0
