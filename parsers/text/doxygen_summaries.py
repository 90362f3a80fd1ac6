"""The summary rows in the text of a Doxygen page."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from msgspec.structs import replace

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Declaration, Origin
from enumcat.catalogue.model import Source
from enumcat.catalogue.prose import joined
from enumcat.languages.c.public import Macro, parameter_names, read_definition, with_c_details
from enumcat.parsers.common.rendering import Line, next_filled, text_at

KEYWORD = re.compile(r"enum(?:\s++(?:class|struct))?(?=\s|$)")

_KEYWORD_CELL = re.compile(r"(?:(enum(?: class| struct)?|class|struct)(?: ++|$))?(.*)")
_OPENING = re.compile(r"(?:[\w:]++ *+)?(?::[\w: ]++)?\{")
_MORE = re.compile(r"(?:(?:More|Mehr|Plus de détails|Más|Подробнее|更多) ?\.\.\.|\[詳解\])[\s|]*+$")
_SECTION = re.compile(r"(?:Public|Protected|Private) .*?(?: inherited from ([\w:]++).*)?")
_DEFINE = re.compile(r"#define( *+\t)?\s*+(\w++)(?:\(([\w\s,.]*+)\))?\s*+(.*)")
_OPEN_STRING = re.compile(r'\("[^"]*+$')
_LONGEST_BRIEF = 12


def summaries(lines: list[Line], source: Source, scope: str | None) -> Iterator[Declaration]:
    """Each enum with braces and without a semicolon, which would make it an example."""
    lines = _with_keywords_first(lines)
    # A line that was wrapped within a string goes on, or the string would swallow its own end.
    text = "".join(line.text + (" " if _OPEN_STRING.search(line.text) else "\n") for line in lines)
    starts = [0, *accumulate(len(line.text) + 1 for line in lines)]
    owner = scope
    for index, line in enumerate(lines):
        if section := _SECTION.fullmatch(line.text[:500]):
            owner = section[1] or scope
        if KEYWORD.match(line.text) and (found := read_definition(text, starts[index])):
            below = bisect_right(starts, found.end)
            if ";" in text[found.end : starts[below]]:
                continue
            enum = found.declaration(
                forms.SUMMARY, source, None if "::" in (found.head.name or "") else owner
            )
            yield replace(
                with_c_details(enum, drops_initialisers=True),
                description=_brief(lines, below),
                origin=Origin(inherited=owner != scope),
            )


def macros(lines: list[Line], page: str) -> Iterator[Macro]:
    """Each `#define`. A body counts only in a table's row, where it cannot have been wrapped."""
    for line in lines:
        if define := _DEFINE.match(line.text):
            cell_end, name, listed, body = define.groups()
            yield Macro(name, parameter_names(listed), (cell_end and body) or None, page)


def _with_keywords_first(lines: list[Line]) -> list[Line]:
    """w3m wraps the cell `enum class`, and since Doxygen 1.14 sets it half way down its row."""
    result = list(lines)
    position = 0
    while position < len(lines):
        if lines[position].boxed or not _OPENING.match(_split(lines[position])[1]):
            position += 1
            continue
        last = position
        while last + 1 < len(lines) and "}" not in lines[last].text and ";" not in lines[last].text:
            last += 1
        first = position - (position > 0 and lines[position - 1].text == "enum")
        row = range(first, last + 1 + (text_at(lines, last + 1) in ("class", "struct")))
        cells = [_split(lines[index]) for index in row]
        keyword = " ".join(word for word, _ in cells if word)
        if KEYWORD.fullmatch(keyword):
            for index, (_, rest) in zip(row, cells, strict=True):
                result[index] = lines[index]._replace(
                    text=f"{keyword} {rest}" if index == position else rest
                )
        position = last + 1
    return result


def _split(line: Line) -> tuple[str, str]:
    cells = _KEYWORD_CELL.match(line.text)
    if cells:
        return (cells[1] or "", cells[2])
    return ("", line.text)


def _brief(lines: list[Line], start: int) -> str | None:
    """A brief stands in the second column, and ends in "More..." if there are details."""
    index = next_filled(lines, start)
    taken: list[str] = []
    for line in lines[index : index + _LONGEST_BRIEF]:
        more = _MORE.search(line.text, max(len(line.text) - 40, 0))
        whole_cell = line.text.startswith("\t")
        aligned = 0 < line.indent == lines[index].indent
        if KEYWORD.match(line.text) or not (whole_cell or aligned or (more and not taken)):
            break
        taken.append(line.text[: more.start()] if more else line.text)
        if more or whole_cell:
            break
    return joined(taken)
