"""Doxygen's table of enumerators, as text."""

import re
from collections.abc import Set as AbstractSet

from enumcat.catalogue.findings import Entry
from enumcat.parsers.prose import deprecation_in, joined
from enumcat.parsers.rendering import Line, text_at

TABLE_HEAD = re.compile(
    r"(?:Enumerator|Aufzählungswerte|Valeurs énumérées|Valores de enumeraciones"
    r"|Элементы перечислений|列挙値|枚举值)[\s|:]*+"
)
_END = re.compile(
    r"◆|(?:anonymous )?enum\b|Definition (?:at line|in file)|Examples?:?$|Generated (?:on|by)\b"
    r"|[A-Z][\w &]{0,40} Documentation$|The documentation for this"
)
_ROW = re.compile(r"([A-Za-z_]\w*+)( *+\t| {2,}+| |$)(.*)", re.DOTALL)


def ends_details(line: Line) -> bool:
    """Whether the line starts whatever comes after an enum's details."""
    return bool(_END.match(line.text))


def read_table(
    lines: list[Line], head: int, known: AbstractSet[str]
) -> tuple[tuple[Entry, ...], int]:
    """The entries under the heading at `head`, and the index of the line after them."""
    boxed = lines[head].boxed
    rows: list[tuple[int, str]] = []
    texts: dict[int, str] = {}
    end = head + 1
    while end < len(lines) and not ends_details(lines[end]):
        line = lines[end]
        margin = lines[rows[0][0]].indent if rows else line.indent
        row = _row(line, known) if line.indent <= margin else None
        if TABLE_HEAD.fullmatch(line.text) or (
            boxed and line.text and not row and not _is_sequel(line)
        ):
            break
        rows += [(end, row[1])] if row else []
        texts[end] = row[3] if row else line.text
        end += 1

    columns = 1 + lines[head].text.count("\t") + lines[head].text.count("|")
    centred = not boxed and lines[head].indent > 2 and not lines[head].text.endswith(":")
    spans = _centred_spans(lines, head, rows, end) if centred else _spans(rows, end)
    entries = (
        _entry(name, [texts[at] for at in span], columns)
        for (_, name), span in zip(rows, spans, strict=True)
    )
    return tuple(entries), end


def _row(line: Line, known: AbstractSet[str]) -> re.Match[str] | None:
    """Prose starts with a word too. A row has a cell's end after it, or a name from the summary."""
    row = _ROW.fullmatch(line.text)
    if not row or "\t" in row[2]:
        return row
    if line.boxed:
        return None
    return row if row[1] in known or (row[2] != " " and ("_" in row[1] or row[3])) else None


def _is_sequel(line: Line) -> bool:
    return line.boxed and line.text.startswith("\t")


def _spans(rows: list[tuple[int, str]], end: int) -> list[range]:
    starts = [at for at, _ in rows]
    return [range(*pair) for pair in zip(starts, [*starts[1:], end], strict=False)]


def _centred_spans(
    lines: list[Line], head: int, rows: list[tuple[int, str]], end: int
) -> list[range]:
    """w3m sets each name half way down its description, whose last line is blank."""
    spans = []
    start = head + 1
    for span in _spans(rows, end):
        stop = 2 * span.start - start + 1
        stop = min(stop + bool(text_at(lines, stop - 1)), span.stop)
        spans.append(range(start, stop))
        start = stop
    return spans


def _entry(name: str, cells: list[str], columns: int) -> Entry:
    expression = None
    if "\t" in cells[0] or (columns > 2 and "|" in cells[0]):  # The column of SHOW_ENUM_VALUES.
        expression, _, cells[0] = cells[0].rpartition("\t" if "\t" in cells[0] else "|")
    text = joined(cells)
    return Entry(name, joined([expression or ""]), text, deprecation_in(text))
