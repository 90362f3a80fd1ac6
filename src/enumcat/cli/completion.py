"""`enumcat completion`."""

from argparse import ArgumentParser, Namespace, _SubParsersAction

import shtab

from enumcat.cli import console
from enumcat.cli.arguments import build_parser

_PATHS = ("FILE", "LOCATION", "OLD", "NEW", "CATALOGUE")


def run(arguments: Namespace) -> int:
    """Print a completion script."""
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
