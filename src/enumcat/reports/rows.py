"""One line about a change or a finding, and how a terminal, Markdown and GitHub each show it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from enumcat.changes.model import Severity
from enumcat.reports.escaping import annotation, markdown_code

SHORTEST_RUN = 3
"""So many like lines are folded into one."""
MARKDOWN_ROOM = 60_000  # GitHub refuses a pull request whose body is over 65,536 characters.

_COLOURS = {"breaking": "1;31", "risky": "1;33", "compatible": "32", "docs": "2"}
_LEVELS = {"breaking": "error", "risky": "warning"}
_LONG_ROW = 5_000
_MOST_OF_A_LEVEL = 10  # For each step. GitHub drops the rest without a word.


class Span(NamedTuple):
    """Some words of a line. Those that are `quoted` come from the pages, and must be escaped."""

    text: str
    quoted: bool = False


class Row(Struct, frozen=True):
    """One change or finding, or a run of like ones."""

    severity: Severity
    kind: str
    spans: list[Span]
    is_excused: bool
    """It is accepted or not watched, so it fails no run."""

    @property
    def text(self) -> str:
        """The line without any markup."""
        return "".join(span.text for span in self.spans)

    @property
    def style(self) -> str:
        """The code of its severity's colour in a terminal."""
        if self.is_excused:
            return "2"
        return _COLOURS[self.severity]

    @property
    def level(self) -> str:
        """What GitHub would call it: an error, a warning or a notice."""
        if self.is_excused:
            return "notice"
        return _LEVELS.get(self.severity, "notice")

    @property
    def markdown(self) -> str:
        """The line with what it quotes as code."""
        return "".join(
            markdown_code(span.text) if span.quoted else span.text for span in self.spans
        )


def painted(text: str, style: str, colour: bool) -> str:
    """Text in a terminal's style, if colour is wanted."""
    if not colour:
        return text
    return f"\x1b[{style}m{text}\x1b[0m"


class Budget:
    """The room that Markdown may take. The worst rows are to be offered first."""

    def __init__(self, room: int, command: str) -> None:
        self._room = room
        self._command = command
        self._left_out = 0

    def admits(self, lines: Sequence[str]) -> bool:
        """Whether the lines of one row still fit. If so, they have taken their room."""
        size = sum(len(line) + 2 for line in lines)
        if size <= self._room:
            self._room -= size
            return True
        self._left_out += 1
        if size < _LONG_ROW:
            self._room = 0  # No lesser row takes the place of a worse one.
        return False

    def closing(self) -> str | None:
        """The line that says what is left out, if anything is."""
        if not self._left_out:
            return None
        return f"{self._left_out:,} more lines do not fit; `enumcat {self._command}` shows all."


class Annotation(NamedTuple):
    """One message, which may belong to a line of a file."""

    level: str
    title: str
    text: str
    file: str | None = None
    line: int | None = None


def annotations(worst_first: Sequence[Annotation]) -> Iterator[str]:
    """The workflow commands. Where a level has too many, its last says how many more there are."""
    totals = Counter(found.level for found in worst_first)
    shown: Counter[str] = Counter()
    for found in worst_first:
        shown[found.level] += 1
        if shown[found.level] < _MOST_OF_A_LEVEL or totals[found.level] == _MOST_OF_A_LEVEL:
            yield _command(found)
        elif shown[found.level] == _MOST_OF_A_LEVEL:
            more = totals[found.level] - _MOST_OF_A_LEVEL + 1
            yield _command(
                Annotation(found.level, "enumcat", f"and {more:,} more; the text format shows all")
            )


def _command(item: Annotation) -> str:
    properties = {"file": item.file, "line": item.line, "title": item.title}
    written = (
        f"{name}={annotation(str(value), in_property=True)}"
        for name, value in properties.items()
        if value
    )
    return f"::{item.level} {','.join(written)}::{annotation(item.text)}"
