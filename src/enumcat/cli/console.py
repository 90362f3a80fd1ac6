"""The terminal: results on stdout, and everything else on stderr."""

import io
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import get_terminal_size
from typing import TYPE_CHECKING, TextIO

from enumcat.catalogue.errors import InputError, cause_of
from enumcat.reports.escaping import printable

if TYPE_CHECKING:
    from enumcat.catalogue.model import Catalogue, Notice
    from enumcat.reports.tables import Table

_SHOWN_OF_A_KIND = 3


def use_utf8() -> None:
    """Write UTF-8 whatever the locale says."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def emit(text: str, file: str | None = None) -> None:
    """Write a result: to a file, atomically, or else to stdout."""
    if file and file != "-":
        from enumcat.catalogue.store import write_atomically

        write_atomically(Path(file), text)
    else:
        _write(sys.stdout, text)


def print_tables(tables: "Iterable[Table]") -> None:
    """Write tables to stdout, as wide as it allows."""
    emit("\n".join(table.render(_width(), colour=has_colour()) for table in tables))


def say(message: str) -> None:
    """One line for the user."""
    _write(sys.stderr, printable(message) + "\n")


def error(message: str) -> None:
    """The one line that says why something failed."""
    say(f"enumcat: error: {message}")


def warn(notices: "Iterable[Notice]", about: str = "") -> None:
    """Warnings. On a terminal, those of one kind are folded after the first few."""
    counts: Counter[str] = Counter()
    for notice in notices:
        counts[notice.code] += 1
        if counts[notice.code] <= _SHOWN_OF_A_KIND or not sys.stderr.isatty():
            say(f"warning [{notice.code}] {_place(notice, about)}{notice.message}")
    for code, count in counts.items():
        if (folded := count - _SHOWN_OF_A_KIND) > 0 and sys.stderr.isatty():
            say(f"warning [{code}] and {folded:,} more of this kind ({count:,} in all)")


def _place(notice: "Notice", about: str) -> str:
    parts = [about]
    if notice.page and notice.page not in notice.message.split():
        parts.append(notice.page)
    return "".join(f"{part}: " for part in parts if part)


def tally(catalogue: "Catalogue") -> str:
    """`25 enums, 174 members, 78 unknown values`, and how many are assumed if any is."""
    from enumcat.catalogue.names import plural

    members = [member for enum in catalogue.enums for member in enum.members]
    unknown = sum(member.value is None for member in members)
    counts = {"enum": len(catalogue.enums), "member": len(members), "unknown value": unknown}
    line = ", ".join(plural(count, noun) for noun, count in counts.items())
    assumed = sum(member.assumed for member in members)
    return f"{line}, {assumed:,} assumed" if assumed else line


def note_assumed(catalogues: "Iterable[Catalogue]") -> None:
    """Say once what would confirm the assumed values, if there are any."""
    if any(m.assumed for each in catalogues for enum in each.enums for m in enum.members):
        say(
            "note: assumed values rest on the documentation alone, and may be wrong. The headers "
            "confirm them (values_from, with define for an #if), as does a pin or count"
        )


def has_colour() -> bool:
    """Whether stdout may be coloured."""
    return (
        sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )


def _width() -> int | None:
    """How many columns a table may take, or None if it goes to a file or a pipe."""
    return get_terminal_size().columns if sys.stdout.isatty() or os.environ.get("COLUMNS") else None


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None] | None]:
    """A callback that draws progress, on a terminal only."""
    if not sys.stderr.isatty():
        yield None
        return
    from enumcat.cli.progress import ProgressBar

    bar = ProgressBar()
    try:
        yield bar.update
    finally:
        bar.clear()


def _write(stream: TextIO, text: str) -> None:
    try:
        stream.write(text)
        stream.flush()
    except OSError as failure:
        # Python would try the rest of the buffer again at exit, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if isinstance(failure, BrokenPipeError):  # The reader has had enough, as `head` does.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
        elif stream is sys.stdout:
            raise InputError(f"cannot write the output: {cause_of(failure)}") from None
