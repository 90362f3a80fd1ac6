"""Doxygen's table of enumerators, as text."""

import re
from collections.abc import Set as AbstractSet
from typing import NamedTuple

from enumcat.catalogue.findings import Entry
from enumcat.catalogue.prose import deprecation_in, joined
from enumcat.parsers.common.rendering import Line, text_at

_HEAD = (
    r"(?:Enumerator|Aufzählungswerte|Valeurs énumérées|Valores de enumeraciones"
    r"|Элементы перечислений|列挙値|枚举值)[\s|:]*+"
)
TABLE_HEAD = re.compile(_HEAD)
_END = re.compile(
    rf"◆|{_HEAD}$|anonymous enum|enum(?: class)?(?:\t|\s++[\w:]++(?:$|\s*+[:<\[|]|\t))"
    r"|Definition (?:at line|in file)|Examples$|Generated (?:on|by)\b"
    r"|[A-Z][\w &]{0,40} Documentation$|The documentation for this"
)
_ROW = re.compile(r"([A-Za-z_]\w*+)( *+\t| ++|$)(.*)", re.DOTALL)


class _Table(NamedTuple):
    names: dict[int, str]
    """The member that each row names, by the index of its line."""
    rests: dict[int, Line]
    """Each line of the table, less the name. Its indent is the column where the rest begins."""


def ends_details(line: Line) -> bool:
    """Whether the line starts a table, or whatever comes after an enum's details."""
    return bool(_END.match(line.text))


def read_table(
    lines: list[Line], head: int, known: AbstractSet[str]
) -> tuple[tuple[Entry, ...], int]:
    """The entries under the heading at `head`, and the index of the line after them."""
    table = _collect(lines, head, known)
    end = head + 1 + len(table.rests)
    values = _take_values(table, columns=1 + len(re.findall(r"[\t|]", lines[head].text)))
    starts = list(table.names)
    spans = [range(*pair) for pair in zip(starts, [*starts[1:], end], strict=False)]
    if not lines[head].boxed and lines[head].indent > 2 and not lines[head].text.endswith(":"):
        spans = _centred(lines, head + 1, spans)
    entries = []
    for position, span in zip(starts, spans, strict=True):
        text = joined(table.rests[index].text for index in span)
        entries.append(
            Entry(table.names[position], values.get(position), text, deprecation_in(text))
        )
    return tuple(entries), end


def _collect(lines: list[Line], head: int, known: AbstractSet[str]) -> _Table:
    table, margin = _Table({}, {}), None
    for index in range(head + 1, len(lines)):
        line = lines[index]
        row = _row(line, known) if margin is None or line.indent <= margin else None
        is_sequel = not line.text or (line.boxed and line.text.startswith("\t"))
        at_margin = margin is None or line.indent <= margin or TABLE_HEAD.fullmatch(line.text)
        if not row and (
            (at_margin and ends_details(line)) or (lines[head].boxed and not is_sequel)
        ):
            break
        if row:
            table.names[index], margin = row[1], line.indent
        table.rests[index] = Line(row[3], line.indent + row.start(3), line.boxed) if row else line
    return table


def _row(line: Line, known: AbstractSet[str]) -> re.Match[str] | None:
    """Prose starts with a word too. A row has a cell's end after it, or a name from the summary."""
    row = _ROW.fullmatch(line.text)
    if not row or row[1] == "enum" or TABLE_HEAD.fullmatch(line.text):
        return None
    spaced = not line.boxed and row[2] != " " and (row[1] in known or "_" in row[1] or row[3])
    if "\t" in row[2] or spaced:
        return row
    return None


def _take_values(table: _Table, columns: int) -> dict[int, str]:
    """Move the column of SHOW_ENUM_VALUES out of the descriptions, if the table has one."""
    values = {}
    for index in table.names:
        rest = table.rests[index]
        sign = "|" if rest.boxed and columns > 2 else "\t"
        if sign in rest.text:
            values[index], _, text = rest.text.rpartition(sign)
            table.rests[index] = rest._replace(text=text)
    return {index: value.strip() for index, value in values.items() if value.strip()}


def _centred(lines: list[Line], start: int, spans: list[range]) -> list[range]:
    """w3m sets each name half way down its description, whose last line is blank."""
    result = []
    for span in spans:
        stop = 2 * span.start - start + 1
        stop = min(stop + bool(text_at(lines, stop - 1)), span.stop)
        result.append(range(start, stop))
        start = stop
    return result
