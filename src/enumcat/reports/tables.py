"""Tables for a terminal, or for a pipe."""

import io
from collections.abc import Sequence
from typing import NamedTuple

from enumcat.reports.escaping import printable

_NUMERIC = frozenset({"value", "hex", "enums", "members", "unknown", "guesses", "assumed"})
_DOUBTFUL = ("unknown", "guess", "stated, assumed", "computed, assumed", "counted, assumed")
_PROSE = "description"
_NARROWEST_PROSE = 12


class Table(NamedTuple):
    """Rows of plain text under a heading. A column that is empty throughout is left out."""

    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    heading: Sequence[str] = ()

    def render(self, width: int | None, *, colour: bool = False) -> str:
        """The table within `width` columns. With no width, each row is one line, for `grep`."""
        kept = [index for index in range(len(self.columns)) if any(row[index] for row in self.rows)]
        head, *body = (
            [printable(row[index]) for index in kept] for row in (self.columns, *self.rows)
        )
        heading = [printable(line) for line in self.heading if line]
        if width is None:
            lines = _plain(head, body, heading)
        else:
            lines = _fitted(head, body, heading, width, colour)
        return "".join(line.rstrip() + "\n" for line in lines)


def _widths(rows: list[list[str]]) -> list[int]:
    return [max(map(len, column)) for column in zip(*rows, strict=True)]


def _plain(head: list[str], body: list[list[str]], heading: list[str]) -> list[str]:
    widths = _widths([head, *body])
    pads = [str.rjust if name in _NUMERIC else str.ljust for name in head]
    return heading + [
        "  ".join(pad(cell, size) for pad, cell, size in zip(pads, row, widths, strict=True))
        for row in (head, *body)
    ]


def _fitted(
    head: list[str], body: list[list[str]], heading: list[str], width: int, colour: bool
) -> list[str]:
    from rich import table
    from rich.console import Console
    from rich.text import Text

    # Names and values fold rather than lose a character. Prose gets the room that they leave.
    widths = dict(zip(head, _widths([head, *body]), strict=True))
    room = width - sum(size + 2 for name, size in widths.items() if name != _PROSE)
    grid = table.Table(box=None, pad_edge=False, header_style="bold")
    kept = []
    for column, name in enumerate(head):
        if name != _PROSE:
            grid.add_column(name, overflow="fold", justify="right" if name in _NUMERIC else "left")
            kept.append(column)
        elif room >= _NARROWEST_PROSE:
            grid.add_column(name, no_wrap=True, max_width=room, style="dim")
            kept.append(column)
    for row in body:
        cells = [row[column] for column in kept]
        grid.add_row(*(Text(cell, "yellow" if cell in _DOUBTFUL else "") for cell in cells))
    screen = io.StringIO()
    console = Console(
        file=screen, width=width, height=25, color_system="standard" if colour else None
    )
    for index, line in enumerate(heading):
        console.print(Text(line, "" if index else "bold"))
    console.print(grid)
    return screen.getvalue().splitlines()
