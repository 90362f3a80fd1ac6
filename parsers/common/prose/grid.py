"""A table as rows of cells, and which of its columns hold names, values and descriptions."""

import re
from collections.abc import Sequence

from lxml import etree

from enumcat.catalogue.prose import tidy
from enumcat.parsers.common.markup import Element, Skip, signature

# Each list has the likeliest heading first.
_NAMES = (
    *("enum name", "enumeration member", "enum member", "enum constant", "enumerator", "name"),
    *("enum item", "field name"),
    *("member name", "member", "constant", "symbol", "identifier", "enum", "enumeration", "flag"),
    *("枚举项", "枚举名", "枚举名称", "名称", "成员", "成员名称", "常量", "定义", "类型定义"),
)
_VALUES = (
    *("value", "enum value", "numeric value", "integer value", "number", "code"),
    *("value (dec)", "value (decimal)", "decimal", "value (hex)", "hex value", "hex"),
    *("值", "枚举值", "取值", "数值", "default value", "默认值"),
)
_DESCRIPTIONS = (
    *("description", "meaning", "detail", "summary", "comment", "note", "remark"),
    *("说明", "描述", "含义"),
)
_HEADINGS = frozenset({*_NAMES, *_VALUES, *_DESCRIPTIONS})
_NO_DESCRIPTIONS = frozenset({"defined in", "since", "version", "added", "deprecated", "起始版本"})
_MOST_COLUMNS = 100
_NOTES = frozenset({"m-label", "tsd-tag", "headerlink"})

# As in `ns::Mode::Fast`, `FAST = 1`, `FAST (deprecated)` or `FAST Deprecated: use QUICK`.
_MEMBER = re.compile(
    r"""(?: \w++ (?:::|\.) )*+ (?P<name> [A-Za-z_$][\w$]*+ )
        (?: \ ?=\ ? (?P<value>.+?) ,? | \ ?[(\[\uff08] [^=]* [)\]\uff09] | [,:]
          | \ (?i:deprecated) [:.] .* )?""",
    re.ASCII | re.VERBOSE,
)
INTEGER = re.compile(r"-?(?:0[xX][0-9a-fA-F]++|\d++)")
_LONGEST_MEMBER = 2000

Cells = list[Element]


class Grid:
    """A cell that spans rows or columns stands in all of them."""

    def __init__(self, table: Element) -> None:
        self.headings: tuple[str, ...] = ()
        """In lower case, and in the singular."""
        self.rows: list[Cells] = []
        self._texts: dict[Element, str] = {}
        lines = [line for line in table.xpath("tr | */tr") if _cells_of(line)]
        for line, cells in zip(lines, _spread(lines), strict=True):
            heads_a_group = len(cells) > 1 and len(set(cells)) == 1
            if self._is_head(line):
                if line is lines[0]:
                    self.headings = tuple(map(self._heading, cells))
            elif not heads_a_group:
                self.rows.append(cells)
        headed_names = self._name_column()
        self.names_are_headed = headed_names is not None or not any(self.headings)
        self.names = headed_names or 0
        self.values = self._value_column()
        self.descriptions = self._description_column()

    def text(self, row: Cells, column: int) -> str:
        """The text of a cell without its notes, or nothing if the row is too short."""
        if column >= len(row):
            return ""
        return self._text_of(row[column])

    def _text_of(self, cell: Element) -> str:
        if cell not in self._texts:
            self._texts[cell] = cell_text(cell, is_note)
        return self._texts[cell]

    def _is_head(self, line: Element) -> bool:
        parent = line.getparent()
        if parent is not None and parent.tag == "thead":
            return True
        if all(cell.tag != "td" for cell in line):
            return True
        # Some pages set their headings in plain cells.
        return len(line) > 1 and all(self._heading(cell) in _HEADINGS for cell in line)

    def _heading(self, cell: Element) -> str:
        text = (tidy(self._text_of(cell)) or "").lower().rstrip(":")
        if text.endswith("ss"):
            return text
        return text.removesuffix("s")

    def _name_column(self) -> int | None:
        """Some tables head their names `Value`."""
        for column in self._headed((*_NAMES, *_VALUES)):
            named = 0
            for row in self.rows:
                named += bool(as_member(self.text(row, column)))
            if 2 * named > len(self.rows):
                return column
        return None

    def _value_column(self) -> int | None:
        if any(self.headings):
            for column in self._headed(_VALUES):
                if column != self.names:
                    return column
            return None
        second_column = [self.text(row, 1) for row in self.rows]
        if "=" in second_column:
            return 2
        if all(map(INTEGER.fullmatch, second_column)):
            return 1
        return None

    def _description_column(self) -> int | None:
        if headed := self._headed(_DESCRIPTIONS):
            return headed[0]
        free = []
        for column in range(max(map(len, self.rows), default=0)):
            is_taken = column in (self.names, self.values) or self.text(self.rows[0], column) == "="
            if not is_taken and _NO_DESCRIPTIONS.isdisjoint(self.headings[column : column + 1]):
                free.append(column)
        # Among several columns with headings of their own, none is known to describe.
        if len(free) == 1 or (free and not any(self.headings)):
            return free[0]
        return None

    def _headed(self, words: Sequence[str]) -> list[int]:
        return [self.headings.index(word) for word in words if word in self.headings]


def as_member(text: str) -> re.Match[str] | None:
    """The `name` and any `value` in a text that is spelled like a member."""
    return _MEMBER.fullmatch(text[:_LONGEST_MEMBER])


def cell_text(cell: Element, skip: Skip) -> str:
    """A cell's text as code."""
    return signature(cell, skip).replace("\N{MINUS SIGN}", "-").replace("\u200b", "")


def is_note(element: Element) -> bool:
    """Whether the element is a version, a tag, a footnote or a permalink."""
    classes = element.get("class")
    if classes and not _NOTES.isdisjoint(classes.split()):
        return True
    return element.tag == "sup"


def _cells_of(line: Element) -> Cells:
    return [cell for cell in line if cell.tag in ("td", "th")]


def _spread(lines: list[Element]) -> list[Cells]:
    """The cells of each line by their columns."""
    rows = list(map(_cells_of, lines))
    if not any(cell.get("colspan") or cell.get("rowspan") for row in rows for cell in row):
        return rows
    grid: list[dict[int, Element]] = [{} for _ in lines]
    for number, row in enumerate(rows):
        column = 0
        for cell in row:
            while column in grid[number]:
                column += 1
            width = _span(cell, "colspan") or 1
            height = _span(cell, "rowspan") or len(lines)  # 0 reaches to the end.
            columns = range(column, min(column + width, _MOST_COLUMNS))
            for cells in grid[number : number + height]:
                cells.update(dict.fromkeys(columns, cell))
    blank = etree.Element("td")
    return [[cells.get(column, blank) for column in range(max(cells) + 1)] for cells in grid]


def _span(cell: Element, attribute: str) -> int:
    if digits := re.match(r"\s*(\d{1,6})", cell.get(attribute, "")):
        return int(digits[1])
    return 1
