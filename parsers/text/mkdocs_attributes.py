"""A class's attributes, in the text of an mkdocstrings page."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from enumcat.catalogue.findings import Entry
from enumcat.catalogue.prose import joined
from enumcat.parsers.common.rendering import Line, text_at, without_strings
from enumcat.parsers.generators.mkdocs.attributes import attribute

LABELS = re.compile(
    r"(?:(?:^| )\s*+(?:(?:class|instance|module)-attribute|property|cached|writable|deprecated"
    r"|dataclass|classmethod|staticmethod|async|abstractmethod))++$"
)
_TABLE_HEAD = r"Name\W++Type\W++Description|ATTRIBUTE\W++DESCRIPTION"
SECTION = re.compile(
    r"(?:Attributes|Functions|Methods|Classes|Examples?|Parameters|Returns|Raises|Note|Warning):?"
    rf"|{_TABLE_HEAD}|METHOD\W++DESCRIPTION"
)
_ROW = re.compile(r"(?:[-•*] ++)?(\w++)(?:$|\t| \|| {2,}+|(?: \(.*?\))? ?–)(.*)")
_ASSIGNMENT = re.compile(r"[\w.]++(?::[^=]++)? =")
_LONGEST_STATEMENT = 500


class Signature(NamedTuple):
    """An attribute, with the index of its first line and that of the line after its last."""

    entry: Entry
    start: int
    end: int


def signatures(lines: list[Line]) -> Iterator[Signature]:
    """The attributes that have a heading of their own."""
    index = 0
    while index < len(lines):
        start = index
        text, labels, index = _statement(lines, index)
        entry = None if lines[start].boxed else attribute(text)
        if entry is None:
            continue
        # With `separate_signature`, the heading is only the name.
        separate = not entry.expression and re.match(rf"{entry.name}\s*[:=]", text_at(lines, index))
        if separate:
            text, _, index = _statement(lines, index)
            entry = attribute(text) or entry
        if "class-attribute" in labels or (
            not labels and (separate or _is_heading(lines[start], entry))
        ):
            yield Signature(entry, start, index)


def table(lines: list[Line], known: set[str]) -> Iterator[Entry]:
    """The docstring's `Attributes:` section. A browser puts each description below its row."""
    opens = (
        index
        for index, line in enumerate(lines)
        if line.text.startswith(("Attributes:", "ATTRIBUTE"))
    )
    rows: list[tuple[str, list[str]]] = []
    for line in lines[next(opens, len(lines)) + 1 :]:
        if SECTION.fullmatch(line.text):
            if rows or not re.fullmatch(_TABLE_HEAD, line.text):
                break
        elif (row := _ROW.fullmatch(line.text)) and (
            row[1] in known or row[1].isupper() or row[0] != row[1]
        ):
            rows.append((row[1], [re.split(r"\t|\| | {2,}", row[2])[-1].strip(" |")]))
        elif rows:
            rows[-1][1].append(line.text)
    return (Entry(name, description=joined(description)) for name, description in rows)


def _is_heading(line: Line, entry: Entry) -> bool:
    return line.linked and bool(entry.expression)


def _statement(lines: list[Line], index: int) -> tuple[str, str, int]:
    """The code that starts on a line, the labels after it, and the index of the next line."""
    text, end = lines[index].text, index + 1
    is_code = _ASSIGNMENT.match(text)
    while end < min(len(lines), index + _LONGEST_STATEMENT):
        following = lines[end].text
        if not LABELS.fullmatch(following) and not (is_code and _goes_on(text, following)):
            break
        text, end = f"{text} {following}", end + 1
    labels = LABELS.search(text[-200:])
    if labels:
        return (text.removesuffix(labels[0]), labels[0], end)
    return (text, "", end)


def _goes_on(text: str, following: str) -> bool:
    bare = without_strings(text)
    unfinished = bare.count("(") > bare.count(")") or bare.endswith(tuple("=|+-*<&,"))
    continues = re.match(r"(?:[|&+^]|<<|>>) |[-*/] \w++(?:$| [^A-Za-z]| class-)", following)
    return not LABELS.search(text[-200:]) and (unfinished or bool(continues))
