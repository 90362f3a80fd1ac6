"""The terminal: results on stdout, and everything else on stderr."""

import io
import os
import re
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from enumcat.catalogue.errors import InputError, cause_of
from enumcat.reports.escaping import printable

if TYPE_CHECKING:
    from enumcat.catalogue.model import Catalogue, Notice
    from enumcat.reports.tables import Table

_SENTENCE_END = re.compile(r"(?<=[a-z])\. (?=[A-Z][a-z])")  # A cause ends, and its remedy begins.
_SHOWN_OF_A_KIND = 3
_USUAL_WIDTH = 80


def set_up_streams() -> None:
    """Write UTF-8 whatever the locale says, and have a closed stream fail only when it is used."""
    # Python leaves a closed stream None. One that is open the wrong way round fails on use.
    sys.stdin = sys.stdin or os.fdopen(os.open(os.devnull, os.O_WRONLY))
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def emit(text: str | bytes, file: str | None = None) -> None:
    """Write a result: to a file, atomically, or else to stdout."""
    if file and file != "-":
        from enumcat.catalogue.files import write_atomically

        write_atomically(Path(file), text)
    else:
        _write(sys.stdout, text)


def print_tables(tables: "Iterable[Table]") -> None:
    """Write tables to stdout, as wide as it allows."""
    emit("\n".join(table.render(_width(sys.stdout), colour=has_colour()) for table in tables))


def say(message: str) -> None:
    """One message for the user. Where the width is known, it wraps at words."""
    lines = [printable(message)]
    if (width := _width(sys.stderr)) and len(lines[0]) > width:
        from textwrap import wrap

        lines = wrap(
            lines[0], width, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
        )
    _write(sys.stderr, "".join(f"{line}\n" for line in lines))


def error(message: str) -> None:
    """The one line that says why something failed."""
    say(f"enumcat: error: {message}")


def warn(notices: "Iterable[Notice]", *, verbose: bool = False) -> None:
    """Warnings. Those of one kind are folded after the first few, unless all are asked for."""
    counts: Counter[str] = Counter()
    for notice in notices:
        counts[notice.code] += 1
        if verbose or counts[notice.code] <= _SHOWN_OF_A_KIND:
            cause, *remedy = _SENTENCE_END.split(placed(notice), maxsplit=1)
            say(f"warning [{notice.code}] {cause}")
            if remedy:
                say(f"  {remedy[0]}")
    for code, count in counts.items():
        if not verbose and (folded := count - _SHOWN_OF_A_KIND) > 0:
            say(f"warning [{code}] and {folded:,} more of this kind ({count:,} in all)")


def placed(notice: "Notice", about: str = "") -> str:
    """A warning's message, behind what it is about and its page."""
    parts = [about]
    if notice.page and notice.page not in notice.message.split():
        parts.append(notice.page)
    return "".join(f"{part}: " for part in parts if part) + notice.message


def tally(catalogue: "Catalogue") -> str:
    """`25 enums, 174 members, 78 unknown values`, and the guesses if there are any."""
    from enumcat.catalogue.model import Tally
    from enumcat.catalogue.names import plural

    counts = Tally.of(catalogue.enums)
    parts = [
        plural(len(catalogue.enums), "enum"),
        plural(counts.members, "member"),
        plural(counts.unknown, "unknown value"),
    ]
    if counts.guesses:
        parts.append(plural(counts.guesses, "guess"))
    if counts.assumed:
        parts.append(f"{counts.assumed:,} assumed")
    return ", ".join(parts)


def note_guesses(catalogues: "Iterable[Catalogue]") -> None:
    """Say once what would confirm the guesses, if there are any."""
    enums = (enum for catalogue in catalogues for enum in catalogue.enums)
    if any(member.guess is not None for enum in enums for member in enum.members):
        say("note: a guess is no value until the source (values_from), a pin or count confirms it")


def has_colour() -> bool:
    """Whether stdout may be coloured."""
    return (
        sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )


def _width(stream: TextIO) -> int | None:
    """How many columns a line may take, or None if it goes to a file or a pipe."""
    if os.environ.get("COLUMNS", "").isdecimal():
        return int(os.environ["COLUMNS"]) or None
    try:
        return os.get_terminal_size(stream.fileno()).columns or None
    except (OSError, ValueError):
        if not stream.isatty():
            return None
        return _USUAL_WIDTH


def _write(stream: TextIO, text: str | bytes) -> None:
    try:
        if isinstance(text, bytes):
            stream.buffer.write(text)
        else:
            stream.write(text)
        stream.flush()
    except OSError as failure:
        # Python would try the rest of the buffer again at exit, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if isinstance(failure, BrokenPipeError):  # The reader has had enough, as `head` does.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
        elif stream is sys.stdout:
            raise InputError(f"cannot write the output: {cause_of(failure)}") from None
