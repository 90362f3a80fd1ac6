"""The command line. A command's module is imported only when it runs, to keep start-up short."""

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from enumcat.catalogue.errors import EnumcatError, InputError, cause_of
from enumcat.cli import console
from enumcat.cli.arguments import parse

_INTERRUPTED = 130
_INPUTS = ("locations", "values_from", "old", "new", "catalogue", "paths", "template", "config")


def run() -> NoReturn:
    """Be the whole process."""
    gc.set_threshold(100_000, 100)  # A run makes many small records and hardly any cycles.
    try:
        status = main(sys.argv[1:])
    except Exception as error:  # Python would exit 1, which tells a gate that there are findings.
        if sys.flags.dev_mode:
            raise
        advice = "please report it, with the traceback that PYTHONDEVMODE=1 gives"
        console.error(f"enumcat has a bug ({type(error).__name__}); {advice}")
        status = 2
    gc.freeze()  # No cycle is worth a last search at exit.
    sys.exit(status)


def main(argv: Sequence[str]) -> int:
    """Run one command, and return its exit code."""
    console.set_up_streams()
    try:
        arguments = parse(argv)
        _refuse_to_replace_an_input(arguments)
        status: int = import_module(f"{__name__}.{arguments.command}").run(arguments)
    except EnumcatError as error:
        console.error(str(error))
        return error.exit_code
    except OSError as error:
        console.error(f"{error.filename or 'input or output failed'}: {cause_of(error)}")
        return 2
    except UnicodeEncodeError as error:
        near = error.object[max(error.start - 30, 0) : error.end + 30].strip()
        console.error(f"the name in {near!r} is not UTF-8; rename it")
        return 2
    except MemoryError:
        console.error("the input needs more memory than there is; give a part of it")
        return 2
    except KeyboardInterrupt:
        console.say("interrupted")
        return _INTERRUPTED
    return status


def _refuse_to_replace_an_input(arguments: Namespace) -> None:
    output = getattr(arguments, "output", None)
    if not output or not os.path.isfile(output):  # noqa: PTH113 - `Path` raises on an overlong name
        return
    if os.path.basename(output) == "enumcat.toml":  # noqa: PTH119
        raise InputError(f"{output} is a config; choose another output")
    for name in _INPUTS:
        given = getattr(arguments, name, None) or []
        for path in [given] if isinstance(given, str) else given:
            if os.path.exists(path) and os.path.samefile(path, output):  # noqa: PTH110, PTH121
                raise InputError(f"{output} is an input of this run; choose another output")
