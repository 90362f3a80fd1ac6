"""`enumcat check`."""

from argparse import Namespace

from enumcat.api.check import check
from enumcat.catalogue.errors import InputError
from enumcat.cli import console
from enumcat.reports.checks import render


def run(arguments: Namespace) -> int:
    """Print where the user's code disagrees with upstream."""
    if arguments.unsafe_fixes and not (arguments.fix or arguments.diff):
        console.say("note: --unsafe-fixes does nothing without --fix or --diff")
    result = check(
        arguments.catalogue,
        arguments.paths,
        fix=arguments.fix,
        unsafe_fixes=arguments.unsafe_fixes,
        diff=arguments.diff,
        config=arguments.config,
    )
    colour = console.has_colour() and not arguments.output
    console.warn(result.warnings, verbose=arguments.verbose)
    if result.patch is not None and arguments.format == "text":
        for line in render(result, "text", verbose=arguments.verbose).splitlines():
            console.say(line)
        # The patch keeps the files' own bytes, whatever their encoding.
        console.emit(result.patch.encode(errors="surrogateescape"), arguments.output)
    else:
        text = render(result, arguments.format, verbose=arguments.verbose, colour=colour)
        console.emit(text, arguments.output)
    if result.idle:
        raise InputError("\n".join(result.idle))
    return int(result.fails(arguments.fail_on) or (arguments.strict and bool(result.warnings)))
