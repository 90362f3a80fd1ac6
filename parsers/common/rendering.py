"""Text renderings made alike, so that each generator needs one text reader and not one a tool.

trafilatura and pandoc draw tables with pipes, a browser's copy uses tabs, and w3m uses spaces.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from enumcat.parsers.common.markdown import is_markdown, shown_text

_SPACES = str.maketrans({"\xa0": " ", "\u202f": " ", "\u2007": " ", "\u200b": None, "\f": " "})
_EMPHASISED = re.compile(r"\*([^*]++)\*")
_PERMALINKS = "¶\uf0c1🔗⚓\ufe0e"
_RULE = re.compile(r"[-=*^~+:|─━\s]*")
_BULLETED = re.compile(r"^ *+-\s++(?:class|enum|enumerator) ++\S", re.MULTILINE)
_WIDE_KEYWORD = re.compile(r"^(enum(?:erator)?) {2,}")
_FIRST_CELL_END = re.compile(r"(?<=\s)\|(?=\s|$)")


class Line(NamedTuple):
    """A line without markup. In a table's row, a tab ends the first cell."""

    text: str
    indent: int = 0
    boxed: bool = False
    """The line is one whole row of a table that was drawn with pipes or tags."""
    linked: bool = False
    """The line ended in a permalink, so it is a heading or a signature."""


def plain_lines(text: str) -> list[Line]:
    """The lines of a rendering. A blank one has empty text."""
    text = (shown_text(text) if is_markdown(text) else text).translate(_SPACES)
    text = text.replace("\n¶", "¶")  # trafilatura gives a permalink a line of its own.
    lines: Iterable[str] = (line.rstrip(" ") for line in text.split("\n"))
    if is_bulleted(text):
        lines = _without_bullets(lines)
    return [_line(raw) for raw in _whole_rows(lines)]


def is_bulleted(text: str) -> bool:
    """Whether signatures are list items, as only trafilatura makes them."""
    return bool(_BULLETED.search(text))


def next_filled(lines: list[Line], start: int) -> int:
    """The index of the first line from `start` on that is not blank, or one past the last."""
    for index in range(start, len(lines)):
        if lines[index].text:
            return index
    return len(lines)


def text_at(lines: list[Line], index: int) -> str:
    """The text of a line, or nothing past the end."""
    if index < len(lines):
        return lines[index].text
    return ""


def without_strings(code: str) -> str:
    """Code with a zero for each string, so that its brackets can be counted."""
    return re.sub(r"'(?:\\.|[^'\\])*+'|\"(?:\\.|[^\"\\])*+\"", "0", code)


def _without_bullets(lines: Iterable[str]) -> Iterator[str]:
    """trafilatura makes each signature a list item, whose dash may stand on a line above it."""
    dash = None
    for line in lines:
        item = re.match(r"( *+)-(?: |$)(.*)", line)
        if item and not item[2]:
            dash = item[1]
        elif item or dash is not None:
            if item:
                yield item[1] + item[2]
            else:
                yield f"{dash}{line}"
            if line:
                dash = None
        else:
            yield line


def _whole_rows(lines: Iterable[str]) -> Iterator[str]:
    """Join the lines of a row whose cells hold line breaks."""
    row: list[str] = []
    for line in lines:
        if row and line.startswith("|") and line != "|":
            yield from row  # A stray pipe opened no row after all.
            row = []
        # A line of code may start with `|` too, but then no other cell follows on it.
        if row or line == "|" or (line.startswith("|") and " |" in line and line[-1] != "|"):
            row.append(line)
            if len(row) > 1 and line.endswith("|"):
                yield " ".join(row)
                row = []
        else:
            yield line
    yield from row


def _line(raw: str) -> Line:
    if _RULE.fullmatch(raw):
        return Line("")
    if raw.startswith("|") and raw.endswith("|"):
        cells = _FIRST_CELL_END.split(raw[1:-1], maxsplit=1)
        return Line("\t".join(cell.strip() for cell in cells).replace("\\|", "|"), boxed=True)
    text = _WIDE_KEYWORD.sub(r"\1 ", raw.lstrip(" "))
    emphasised = _EMPHASISED.fullmatch(text)
    body = text.rstrip(_PERMALINKS).removesuffix("#").rstrip(_PERMALINKS + " ")
    shown = emphasised[1] if emphasised else body.removesuffix("[source]").rstrip(" ")
    return Line(
        shown if shown.strip() else "", len(raw) - len(raw.lstrip(" ")), linked=body != text
    )
