"""A table or a list, read as the members of an enum. Whether it is one is decided elsewhere."""

import re
from collections.abc import Iterator, Sequence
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
    is_hidden,
    is_struck,
    prose,
    signature,
    text_pieces,
)
from enumcat.parsers.common.prose.grid import (
    INTEGER,
    Cells,
    Grid,
    as_member,
    cell_text,
    is_note,
)

# These head the columns of parameters, fields and registers.
_FOREIGN = re.compile(
    r"""\b(?: type | default | required | mandatory | optional | offset | address | bits? | reset
            | access | r/w | size | width | units? | range | register | parameter )\b
        | ^类型$ | 必填 | 默认 | 偏移 | 地址 | 位$ | 只读 | 参数 | 寄存器""",
    re.VERBOSE,
)
_ITEM = re.compile(r"(\S++(?: = \S++)?)(?:$| ?[:\uff1a] ?| [-–—]++ | )(.*)")
_VALUED_ITEM = re.compile(r"(\S++) \(value: (.+)\)")  # As OpenAPI Generator lists members.
_LITERAL = re.compile(rf"""{INTEGER.pattern}|"[^"]*+"|'[^']*+'""")
_CONSTANT = re.compile(r"[ke]?[A-Z]")
_GLOSSED = re.compile(rf"({INTEGER.pattern}|[A-Z]\w*+) \((?:0[xX]|-?\d)[^()]*+\)")
_RANGE = re.compile(r"\w++(?:-| ?(?:~|–|\.\.\.?) ?)\d\w*+|\d\w*+ - \d\w*+")
_OTHER_BASE = re.compile(r"\b(?:hex|hexadecimal|octal|in binary)\b|十六进制", re.IGNORECASE)
_UNMARKED_BASE = re.compile(r"0\d++|\d++[A-Fa-f][\dA-Fa-f]*+")
_IS_EXPONENT = etree.XPath("normalize-space(preceding-sibling::text()) = $base and number() >= 0")
_STARTS_SET_APART = etree.XPath("(. | p)/*[1][self::code or self::strong or self::b]")
_MARKED_DEPRECATED = re.compile(r"\Wdeprecated\W", re.IGNORECASE)
# A column that is headed `Enum` and no more may be a list of enums.
_OF_AN_ENUM = re.compile(
    r"enum(?:erator|(?:eration)?[ _]?(?:name|value|member|constant|item))|枚举."
)
_ENDS_IN_A_NUMBER = re.compile(r"(?<!\w)\d\w*$")
_NO_TEXT = ("", "-", "–", "—", "\N{HYPHEN}", "?")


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
    if 2 * named > len(members.entries):
        return members
    return None


def row(name: str, value: str | None, description: str | None) -> Entry:
    """One member, or a gap if the name is none."""
    found = as_member(name)
    if not found:
        return gap(WarningCode.MISSING_MEMBERS, f"the row `{name[:60]}` cannot be read as a member")
    if description in _NO_TEXT:
        description = None
    deprecated = deprecation_in(description)
    if _MARKED_DEPRECATED.search(name):
        deprecated = "deprecated"
    return Entry(found["name"], found["value"] or value, description, deprecated)


def _table(table: Element, introduction: str) -> Members:
    grid = Grid(table)
    values = [_value_text(grid, cells) for cells in grid.rows]
    words_above = f"{prose(table.find('caption'))} {introduction}"
    is_base_marked = _marks_its_base(grid, values, words_above)
    entries = []
    for cells, value in zip(grid.rows, values, strict=True):
        if glossed := _GLOSSED.fullmatch(value):  # As in `8 (0x8; 1 << 3)`.
            value = glossed[1]
        entry = _entry(grid, cells, value)
        reason = _why_in_doubt(grid, cells, entry, value)
        if not reason and not is_base_marked and value.isdecimal() and len(value) > 1:
            reason = f"the table does not say in which base `{value}` is written"
        if reason and not entry.doubt:
            entry = replace(entry, doubt=Doubt(WarningCode.UNKNOWN_VALUE, reason))
        entries.append(entry)
    marks = list(grid.headings)
    if grid.rows:
        marks += [cell.get("class", "") for cell in grid.rows[0]]
    return Members(
        tuple(entries),
        grid.headings,
        is_table=True,
        names_are_headed=grid.names_are_headed,
        says_enum=any(map(_OF_AN_ENUM.search, marks)),
    )


def _marks_its_base(grid: Grid, values: Sequence[str], words_above: str) -> bool:
    """Whether a number without a prefix is sure to be decimal."""
    if "hex" in _value_heading(grid) or any(map(_UNMARKED_BASE.fullmatch, values)):
        return False
    has_prefixes = any("0x" in text.lower() for text in values)
    return has_prefixes or not _OTHER_BASE.search(words_above)


def _value_heading(grid: Grid) -> str:
    if grid.values is None or grid.values >= len(grid.headings):
        return ""
    return grid.headings[grid.values]


def _entry(grid: Grid, cells: Cells, value: str) -> Entry:
    description = None
    column = grid.descriptions
    # A cell that spans from an earlier column is no description.
    if column is not None and column < len(cells) and cells.index(cells[column]) == column:
        description = prose(cells[column])
    entry = row(grid.text(cells, grid.names), None if value in _NO_TEXT else value, description)
    # Where `Value` spans a column for each version, the value stands only if all of them agree.
    heading = _value_heading(grid)
    if heading and grid.headings.count(heading) > 1:
        columns = [column for column, other in enumerate(grid.headings) if other == heading]
        others = [grid.text(cells, column) for column in columns if column != grid.values]
        entry = replace(entry, alternatives=tuple(filter(_LITERAL.fullmatch, others)))
    return entry


def _why_in_doubt(grid: Grid, cells: Cells, entry: Entry, value: str) -> str | None:
    line = cells[-1].getparent()
    if line is not None and line.get(OVERFULL) and entry.expression:
        return f"a `|` in the row of {entry.name} may have cut its value short"
    raised = (part for cell in cells for part in cell.iter("sup"))
    if value.isdecimal() and any(_IS_EXPONENT(part, base=value) for part in raised):
        return f"the value of {entry.name} has an exponent or a footnote"
    if value and grid.values is not None and _joins_pieces(cells[grid.values]):
        return f"the value of {entry.name} runs into a footnote, a subscript or other markup"
    if _RANGE.fullmatch(value):
        return f"`{value}` may be a range"
    return None


def _value_text(grid: Grid, cells: Cells) -> str:
    if grid.values is None or max(grid.values, grid.names) >= len(cells):
        return ""
    if cells[grid.values] is cells[grid.names]:
        return ""
    return cell_text(cells[grid.values], _is_no_value)


def _is_no_value(element: Element) -> bool:
    return is_note(element) or is_struck(element) or is_hidden(element)


def _joins_pieces(cell: Element) -> bool:
    """Whether a number is made of the text of several elements, as `10<sub>2</sub>` is."""
    if len(cell) == 0 or len(list(cell.itertext())) < 2:
        return False
    for first, second in pairwise(text_pieces(cell, _is_no_value)):
        if _ENDS_IN_A_NUMBER.search(first) and second[0].isalnum():
            return True
    return False


def _valued_items(element: Element) -> Members | None:
    entries = []
    for item in element.iterchildren("li"):
        found = _VALUED_ITEM.fullmatch(prose(item, _is_a_list) or "")
        if found is None:
            return None
        entries.append(row(found[1], found[2], None))
    if not entries:
        return None
    return Members(tuple(entries), is_table=True, says_enum=True)


def _is_a_list(element: Element) -> bool:
    return element.tag == "ul"


def _items(element: Element) -> Iterator[Entry]:
    for term in element.iterchildren("dt"):
        name, body, description = signature(term, is_note), term.getnext(), None
        if body is not None and body.tag == "dd" and as_member(name):
            description = prose(body)
        yield row(name, None, description)
    for item in element.iterchildren("li"):
        is_a_menu = item.find("a") is not None and item.find("ul/li/a") is not None
        found = None if is_a_menu else _ITEM.fullmatch(prose(item) or "")
        # Any sentence starts with a word, so a name must be alone, set apart or spelled like one.
        if found and ("_" in found[1] or not found[2] or _STARTS_SET_APART(item)):
            yield row(found[1], None, found[2])
        else:
            yield row("", None, None)
