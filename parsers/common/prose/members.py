"""A table or a list, read as the members of an enum. Whether it is one is decided elsewhere."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from lxml import etree
from msgspec.structs import replace

from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import Doubt, Entry, gap
from enumcat.catalogue.prose import deprecation_in
from enumcat.parsers.common.markdown import OVERFULL
from enumcat.parsers.common.markup import (
    Element,
    Skip,
    is_hidden,
    is_struck,
    prose,
    signature,
    text_pieces,
)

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
# These head the columns of parameters, fields and registers.
_FOREIGN = re.compile(
    r"""\b(?: type | default | required | mandatory | optional | offset | address | bits? | reset
            | access | r/w | size | width | units? | range | register | parameter )\b
        | ^类型$ | 必填 | 默认 | 偏移 | 地址 | 位$ | 只读 | 参数 | 寄存器""",
    re.VERBOSE,
)
# As in `ns::Mode::Fast`, `FAST = 1` or `FAST (deprecated)`.
_MEMBER = re.compile(
    r"(?:\w++(?:::|\.))*+([A-Za-z_$][\w$]*+)(?: ?= ?(.+?),?| ?[(\[\uff08][^=]*[)\]\uff09]|[,:])?",
    re.ASCII,
)
_ITEM = re.compile(r"(\S++(?: = \S++)?)(?:$| ?[:\uff1a] ?| [-–—]++ | )(.*)")
_VALUED_ITEM = re.compile(r"(\S++) \(value: (.+)\)")  # As OpenAPI Generator lists members.
_INTEGER = re.compile(r"-?(?:0[xX][0-9a-fA-F]++|\d++)")
_LITERAL = re.compile(rf"""{_INTEGER.pattern}|"[^"]*+"|'[^']*+'""")
_CONSTANT = re.compile(r"[ke]?[A-Z]")
_GLOSSED = re.compile(rf"({_INTEGER.pattern}|[A-Z]\w*+) \((?:0[xX]|-?\d)[^()]*+\)")
_RANGE = re.compile(r"\w++(?:-| ?(?:~|–|\.\.\.?) ?)\d\w*+|\d\w*+ - \d\w*+")
_OTHER_BASE = re.compile(r"\b(?:hex|hexadecimal|octal|in binary)\b|十六进制", re.IGNORECASE)
_UNMARKED_BASE = re.compile(r"0\d++|\d++[A-Fa-f][\dA-Fa-f]*+")
_EXPONENT = ".//sup[normalize-space(preceding-sibling::text()) = $base][number() >= 0]"
# A column that is headed `Enum` and no more may be a list of enums.
_OF_AN_ENUM = re.compile(
    r"enum(?:erator|(?:eration)?[ _]?(?:name|value|member|constant|item))|枚举."
)
_ENDS_IN_A_NUMBER = re.compile(r"(?<!\w)\d\w*$")
_MOST_COLUMNS = 100
_NOTES = frozenset({"m-label", "tsd-tag", "headerlink"})
_NO_TEXT = ("", "-", "–", "—", "\N{HYPHEN}", "?")


class _Columns(NamedTuple):
    names: int
    values: int | None
    descriptions: int | None


class Members(NamedTuple):
    """What the rows of a table or a list would be as members."""

    entries: tuple[Entry, ...]
    headings: tuple[str, ...] = ()
    """Of the columns, in lower case."""
    is_table: bool = False
    """They are the rows of a table or a run of subsections, not the items of a mere list."""
    names_are_headed: bool = True
    """No column's heading says that the names are something else."""
    says_enum: bool = False
    """The table's own headings or markup call it an enum."""

    @property
    def has_values(self) -> bool:
        """Whether any row gives a value."""
        return any(entry.expression for entry in self.entries)

    @property
    def has_only_literals(self) -> bool:
        """Whether every row gives a plain integer or a string in quotes."""
        return all(_LITERAL.fullmatch(entry.expression or "") for entry in self.entries)

    @property
    def has_constant_names(self) -> bool:
        """Whether the names are spelled as constants are, and not as parameters or fields."""
        return all(_CONSTANT.match(entry.name) for entry in self.entries if entry.name)

    @property
    def has_foreign_columns(self) -> bool:
        """Whether the table looks like one of parameters, fields or registers."""
        return any(map(_FOREIGN.search, self.headings))


def members_in(element: Element, introduction: str = "") -> Members | None:
    """The rows of a `table`, `dl` or `ul`, if most of them start with a name."""
    if element.tag == "table":
        members = _table(element, introduction)
    else:
        members = _valued_items(element) or Members(tuple(_items(element)))
    named = sum(bool(entry.name) for entry in members.entries)
    return members if 2 * named > len(members.entries) else None


def row(name: str, value: str | None, description: str | None) -> Entry:
    """One member, or a gap if the name is none."""
    found = _MEMBER.fullmatch(name[:2000])
    if not found:
        return gap(WarningCode.MISSING_MEMBERS, f"the row `{name[:60]}` cannot be read as a member")
    said = None if description in _NO_TEXT else description
    is_deprecated = re.search(r"\Wdeprecated\W", name, re.IGNORECASE)
    deprecated = "deprecated" if is_deprecated else deprecation_in(said)
    return Entry(found[1], found[2] or value, said, deprecated)


def _table(table: Element, introduction: str) -> Members:
    lines = [line for line in table.xpath("tr | */tr") if line.xpath("td | th")]
    grid = _grid(lines)
    has_head = bool(lines) and _is_head(lines[0])
    headings = tuple(map(_heading, grid[0])) if has_head else ()
    # A row that spans the table heads a group of rows.
    rows = [
        cells
        for line, cells in zip(lines, grid, strict=True)
        if not _is_head(line) and (len(cells) == 1 or len(set(cells)) > 1)
    ]
    names = _name_column(headings, rows)
    values = _value_column(headings, rows, names or 0)
    descriptions = _description_column(headings, rows, {names or 0, values})
    shown = [_value_text(cells, values, names or 0) for cells in rows]
    heading = "" if values is None else "".join(headings[values : values + 1])
    is_base_marked = _marks_its_base(
        shown, heading, f"{prose(table.find('caption'))} {introduction}"
    )
    entries = tuple(
        _entry(
            cells, _Columns(names or 0, values, descriptions), value, is_base_marked=is_base_marked
        )
        for cells, value in zip(rows, shown, strict=True)
    )
    if values is not None and headings:
        # As where `Value` spans a column for each version.
        rivals = [at for at in range(values + 1, len(headings)) if headings[at] == headings[values]]
        entries = tuple(map(partial(_with_rivals, rivals), entries, rows)) if rivals else entries
    marks = [*headings, *(cell.get("class", "") for cells in rows[:1] for cell in cells)]
    return Members(
        entries,
        headings,
        is_table=True,
        names_are_headed=names is not None or not any(headings),
        says_enum=any(map(_OF_AN_ENUM.search, marks)),
    )


def _marks_its_base(values: Sequence[str], heading: str, words_above: str) -> bool:
    """Whether a number without a prefix is sure to be decimal."""
    if "hex" in heading or any(map(_UNMARKED_BASE.fullmatch, values)):
        return False
    return not _OTHER_BASE.search(words_above) or any("0x" in text.lower() for text in values)


def _with_rivals(columns: Sequence[int], entry: Entry, cells: list[Element]) -> Entry:
    """A row's value stands only if all columns with its heading agree."""
    others = (_text(cells, column) for column in columns)
    return replace(entry, alternatives=tuple(filter(_LITERAL.fullmatch, others)))


def _grid(lines: list[Element]) -> list[list[Element]]:
    """The cells of each row by column. One that spans rows or columns stands in all of them."""
    grid: list[dict[int, Element]] = [{} for _ in lines]
    for at, line in enumerate(lines):
        column = 0
        for cell in line.iterchildren("td", "th"):
            while column in grid[at]:
                column += 1
            columns = range(column, min(column + (_span(cell, "colspan") or 1), _MOST_COLUMNS))
            # A `rowspan` of 0 reaches to the end.
            for cells in grid[at : at + (_span(cell, "rowspan") or len(lines))]:
                cells.update(dict.fromkeys(columns, cell))
    blank = etree.Element("td")
    return [[cells.get(column, blank) for column in range(max(cells) + 1)] for cells in grid]


def _span(cell: Element, attribute: str) -> int:
    digits = re.match(r"\s*(\d{1,6})", cell.get(attribute, ""))
    return int(digits[1]) if digits else 1


def _is_head(line: Element) -> bool:
    parent = line.getparent()
    if line.find("td") is None or (parent is not None and parent.tag == "thead"):
        return True
    return len(line) > 1 and all(_heading(cell) in _HEADINGS for cell in line)


def _heading(cell: Element) -> str:
    text = (prose(cell, is_note) or "").lower().rstrip(":")
    return text if text.endswith("ss") else text.removesuffix("s")


def _name_column(headings: Sequence[str], rows: list[list[Element]]) -> int | None:
    """Some tables head their names `Value`."""
    for column in (headings.index(word) for word in (*_NAMES, *_VALUES) if word in headings):
        named = sum(bool(_MEMBER.fullmatch(_text(cells, column)[:2000])) for cells in rows)
        if 2 * named > len(rows):
            return column
    return None


def _value_column(headings: Sequence[str], rows: list[list[Element]], names: int) -> int | None:
    if any(headings):
        columns = (headings.index(word) for word in _VALUES if word in headings)
        return next((column for column in columns if column != names), None)
    if any(_text(cells, 1) == "=" for cells in rows):
        return 2
    return 1 if all(_INTEGER.fullmatch(_text(cells, 1)) for cells in rows) else None


def _description_column(
    headings: Sequence[str], rows: list[list[Element]], taken: set[int | None]
) -> int | None:
    for word in _DESCRIPTIONS:
        if word in headings:
            return headings.index(word)
    free = [
        column
        for column in range(max(map(len, rows), default=0))
        if column not in taken
        and _text(rows[0], column) != "="
        and _NO_DESCRIPTIONS.isdisjoint(headings[column : column + 1])
    ]
    # Among several columns with headings of their own, none is known to describe.
    return free[0] if len(free) == 1 or (free and not any(headings)) else None


def _entry(cells: list[Element], columns: _Columns, value: str, *, is_base_marked: bool) -> Entry:
    names, values, descriptions = columns
    said = None
    # A cell that spans from an earlier column is no description.
    if descriptions is not None and descriptions < len(cells):
        is_own = cells.index(cells[descriptions]) == descriptions
        said = prose(cells[descriptions]) if is_own else None
    if glossed := _GLOSSED.fullmatch(value):  # As in `8 (0x8; 1 << 3)`.
        value = glossed[1]
    entry = row(_text(cells, names), None if value in _NO_TEXT else value, said)
    line = cells[-1].getparent()
    if line is not None and line.get(OVERFULL) and entry.expression:
        reason = f"a `|` in the row of {entry.name} may have cut its value short"
    elif value.isdecimal() and any(cell.xpath(_EXPONENT, base=value) for cell in cells):
        reason = f"the value of {entry.name} has an exponent or a footnote"
    elif value and values is not None and _joins_pieces(cells[values]):
        reason = f"the value of {entry.name} runs into a footnote, a subscript or other markup"
    elif _RANGE.fullmatch(value):
        reason = f"`{value}` may be a range"
    elif not is_base_marked and value.isdecimal() and len(value) > 1:
        reason = f"the table does not say in which base `{value}` is written"
    else:
        return entry
    return replace(entry, doubt=entry.doubt or Doubt(WarningCode.UNKNOWN_VALUE, reason))


def _text(cells: list[Element], column: int | None, skip: Skip | None = None) -> str:
    if column is None or column >= len(cells):
        return ""
    return (
        signature(cells[column], skip or is_note)
        .replace("\N{MINUS SIGN}", "-")
        .replace("\u200b", "")
    )


def _value_text(cells: list[Element], column: int | None, names: int) -> str:
    if column is None or max(column, names) >= len(cells) or cells[column] is cells[names]:
        return ""
    return _text(cells, column, _is_no_value)


def _is_no_value(element: Element) -> bool:
    return is_note(element) or is_struck(element) or is_hidden(element)


def _joins_pieces(cell: Element) -> bool:
    """Whether a number is made of the text of several elements, as `10<sub>2</sub>` is."""
    pieces = text_pieces(cell, _is_no_value) if len(cell) else []
    return any(
        _ENDS_IN_A_NUMBER.search(first) and second[0].isalnum()
        for first, second in pairwise(pieces)
    )


def is_note(element: Element) -> bool:
    """Whether the element is a version, a tag, a footnote or a permalink."""
    return element.tag == "sup" or not _NOTES.isdisjoint(element.get("class", "").split())


def _valued_items(element: Element) -> Members | None:
    items = [_VALUED_ITEM.fullmatch(prose(item) or "") for item in element.iterchildren("li")]
    if not items or not all(items):
        return None
    entries = tuple(row(item[1], item[2], None) for item in items if item)
    return Members(entries, is_table=True, says_enum=True)


def _items(element: Element) -> Iterator[Entry]:
    for term in element.iterchildren("dt"):
        body = term.getnext()
        said = prose(body) if body is not None and body.tag == "dd" else None
        yield row(signature(term, is_note), None, said)
    for item in element.iterchildren("li"):
        text = prose(item) or ""
        found = _ITEM.fullmatch(text)
        # Any sentence starts with a word, so a name must be set apart or spelled like one.
        is_name = found and (
            item.xpath("(. | p)/*[1][self::code or self::strong or self::b]") or "_" in found[1]
        )
        yield row(found[1], None, found[2]) if found and is_name else row("", None, None)
