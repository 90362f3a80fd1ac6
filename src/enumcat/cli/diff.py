"""`enumcat diff`."""

from argparse import Namespace

from enumcat.api.diff import diff
from enumcat.catalogue.errors import InputError
from enumcat.cli import console
from enumcat.reports.diffs import render


def run(arguments: Namespace) -> int:
    """Print the changes between two releases."""
    result = diff(
        arguments.old,
        arguments.new,
        only=arguments.only,
        ignore=arguments.ignore,
        config=arguments.config,
        values_from=arguments.values_from,
        define=dict(arguments.define),
        assume=arguments.assume,
        constants=arguments.constants,
    )
    colour = console.has_colour() and not arguments.output
    console.warn(result.warnings, verbose=arguments.verbose)
    console.emit(
        render([result], arguments.format, colour=colour, verbose=arguments.verbose),
        arguments.output,
    )
    if result.unguarded and arguments.fail_on != "never":
        raise InputError(
            "`watch`, --only and --ignore leave no member, so --fail-on checks nothing"
        )
    return int(result.fails(arguments.fail_on) or (arguments.strict and bool(result.warnings)))
