"""The command line. A command's module is imported only when it runs, to keep start-up short."""

import gc
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from enumcat.catalogue.errors import EnumcatError, cause_of
from enumcat.cli import console
from enumcat.cli.arguments import parse

_INTERRUPTED = 130


def run() -> NoReturn:
    """Be the whole process."""
    gc.set_threshold(100_000)  # A run makes many small records and hardly any cycles,
    status = main(sys.argv[1:])
    gc.freeze()  # and none is worth a last search for at exit.
    sys.exit(status)


def main(argv: Sequence[str]) -> int:
    """Run one command, and return its exit code."""
    console.use_utf8()
    try:
        arguments = parse(argv)
        status: int = import_module(f"{__name__}.{arguments.command}").run(arguments)
    except EnumcatError as error:
        console.error(str(error))
        return error.exit_code
    except OSError as error:
        console.error(f"{error.filename or 'input or output failed'}: {cause_of(error)}")
        return 2
    except KeyboardInterrupt:
        console.say("interrupted")
        return _INTERRUPTED
    return status
