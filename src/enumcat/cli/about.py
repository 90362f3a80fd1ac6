"""`schema` and `completion`."""

from argparse import ArgumentParser, Namespace, _SubParsersAction

from enumcat.catalogue.model import Catalogue
from enumcat.catalogue.store import schema_of, to_json
from enumcat.changes.history import History
from enumcat.changes.model import Diff
from enumcat.cli import console
from enumcat.cli.arguments import build_parser

_PATHS = ("FILE", "LOCATION", "OLD", "NEW", "CATALOGUE")


def schema(arguments: Namespace) -> int:
    """Print the JSON Schema of one of the outputs."""
    record = {"catalogue": Catalogue, "diff": Diff, "history": History}[arguments.of]
    console.emit(to_json(schema_of(record)))
    return 0


def completion(arguments: Namespace) -> int:
    """Print a completion script."""
    import shtab

    parser = build_parser()
    _complete_paths(parser, shtab.FILE)
    console.emit(shtab.complete(parser, arguments.shell) + "\n")
    return 0


def _complete_paths(parser: ArgumentParser, completer: object) -> None:
    for action in parser._actions:
        if isinstance(action, _SubParsersAction):
            for command in action.choices.values():
                _complete_paths(command, completer)
        elif action.metavar in _PATHS:
            vars(action)["complete"] = completer
