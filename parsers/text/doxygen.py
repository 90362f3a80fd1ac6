"""Doxygen's pages as text."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from enumcat.catalogue import forms, names
from enumcat.catalogue.findings import Declaration, Finding, is_enum
from enumcat.catalogue.model import Source
from enumcat.catalogue.prose import deprecation_in, joined
from enumcat.languages.c.public import NAME, read_head, tokenize
from enumcat.parsers.common.code.blocks import read_blocks
from enumcat.parsers.common.rendering import Line, next_filled, text_at
from enumcat.parsers.generators.doxygen.members import english_scope
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Generator, Match, Strength
from enumcat.parsers.text.code import text_blocks
from enumcat.parsers.text.doxygen_summaries import KEYWORD, macros, summaries
from enumcat.parsers.text.doxygen_tables import TABLE_HEAD, ends_details, read_table
from enumcat.resolve.combining import combine

_TELLTALE = re.compile(
    r"^(?:◆|Generated (?:on .{0,200} )?by\W++[Dd]oxygen"
    r"|(?:anonymous enum|Enumeration Type Documentation)[\t |:]*+$"
    r"|(?:Enumerations|Public Types)[\t |]*+\n\s*+enum[^;]{0,2000}\}$(?!\s*+;))"
    r"|Go to the (?:source code|documentation) of this file",
    re.MULTILINE,
)
# A vendor's page may have these too, but beside code, which ends in a semicolon.
_HINT = re.compile(
    r"""^enum (?:\ class|\ struct)? \ *+ \t [^\t\n{|]*+ (?: \{ | [\t |]*+ $ )  # a row of two cells
      | ^Enumerator [\t |:]*+ $ | More\.\.\. [\t |]*+ $""",
    re.MULTILINE | re.VERBOSE,
)
# A page without any of these need not be split into lines to be ruled out.
_WORDS = ("Enum", "oxygen", "More", "anonymous", "Public", "file", "◆")
_CELL = re.compile(r"enum(?:\W++(?:class|struct))?[ \xa0]*+[|\t<]")
_CODE = re.compile(r"\}[\w ]*+;")
_VERSION = re.compile(r"(?:doxygen\W{0,3}|^)(1\.\d{1,2}\.\d{1,2})[\s|]*+\Z", re.I | re.MULTILINE)
_LABELS = re.compile(r"(?:[\s|\[\],]*+(?:strong|protected|private|inherited))++[\s|\]]*+$")

_Group = list[Declaration]
"""The summary of an enum, and then the blocks of details that belong to it."""


class DoxygenText(Generator):
    """Summaries and detail tables, as trafilatura, a browser, w3m or pandoc render them."""

    name = "doxygen-text"
    title = "Doxygen"

    def detect(self, page: Page) -> Match | None:
        if not (page.has(*_WORDS) or _CELL.search(page.text)):
            return None
        text = "\n".join(line.text for line in page.lines)
        has_row = any(line.boxed and line.text.startswith("enum") for line in page.lines)
        has_hint = _HINT.search(text) and (has_row or not _CODE.search(text))
        if not has_hint and not _TELLTALE.search(text):
            return None
        version = _VERSION.search(page.text[-300:])
        return Match(Strength.MARKUP, f"Doxygen {version[1]}" if version else self.title)

    def parse(self, page: Page) -> Iterator[Finding]:
        yield from _findings(page, self.name)


def _findings(page: Page, parser: str) -> Iterator[Finding]:
    """What the page shows. A listing or an example only supplies values."""
    source, lines = Source(page.name, None, parser), page.lines
    if "Go to the documentation of this file" in page.text:
        text = "\n".join(line.text for line in lines)
        yield from read_blocks(text_blocks(text), forms.LISTING, source)
        return
    scope = next(filter(None, (english_scope(line.text) for line in lines if not line.boxed)), None)
    rows = list(summaries(lines, source, scope))
    known = {name for row in rows for name in row.member_names}
    yield from _paired(rows, list(_details(lines, source, scope, known)))
    yield from macros(lines, page.name)
    found = read_blocks(text_blocks(page.text), forms.EXAMPLE, source)
    for item in found:
        if is_enum(item) and item.entries:
            yield item


def _details(
    lines: list[Line], source: Source, scope: str | None, known: set[str]
) -> Iterator[Declaration]:
    """trafilatura drops many signatures, so a table may come without the name of its enum."""
    index = 0
    while index < len(lines):
        enum = _signature(lines, index, source, scope)
        if not enum and not TABLE_HEAD.fullmatch(lines[index].text):
            index += 1
            continue
        start = index = index + bool(enum)
        while index < len(lines) and not ends_details(lines[index]):
            index += 1
        text = joined(line.text for line in lines[start:index] if not _LABELS.fullmatch(line.text))
        enum = enum or Declaration(None, (), forms.TABLE, source, NAME)
        if TABLE_HEAD.fullmatch(text_at(lines, index)):
            entries, index = read_table(lines, index, known)
            enum = replace(enum, entries=entries)
        yield replace(enum, description=text, deprecated=deprecation_in(text))


def _signature(
    lines: list[Line], index: int, source: Source, scope: str | None
) -> Declaration | None:
    text = lines[index].text[:500].replace("anonymous enum", "enum ")
    if text == "enum" or "{" in text or not KEYWORD.match(text):
        return None
    labels = _LABELS.search(text)
    head = read_head(list(tokenize(text[: labels.start()] if labels else text)))
    if head is None or text_at(lines, next_filled(lines, index + 1)).startswith(("{", "=", ",")):
        return None
    head = head._replace(scoped=head.scoped or "strong" in (labels[0] if labels else ""))
    return head.declaration(forms.TABLE, source, None if "::" in (head.name or "") else scope)


def _paired(rows: list[Declaration], details: list[Declaration]) -> Iterator[Declaration]:
    """Join each block of details to its summary, which may lack the scope as it may the name."""
    groups = [[row] for row in rows]
    by_name: dict[str, list[_Group]] = {}
    by_member: dict[str, list[_Group]] = {}
    for group in groups:
        by_name.setdefault(names.last(group[0].name), []).append(group)
        for member in group[0].member_names:
            by_member.setdefault(member, []).append(group)
    for block in details:
        holders = by_member.get(min(block.member_names, default=""), [])
        namesakes = by_name.get(names.last(block.name), [])
        if holders and _is_of_another(block, namesakes):
            block = Declaration(None, block.entries, block.form, block.source, NAME)
        found = _fitting(block, namesakes if block.name else holders)
        if len(found) == 1:
            found[0].append(block)
        elif block.name or block.member_names:
            groups.append([block])
    return map(combine, groups)


def _is_of_another(block: Declaration, namesakes: list[_Group]) -> bool:
    """Whether the table under a signature is that of the next enum, whose signature was dropped."""
    if not namesakes:
        return False
    return all(block.member_names.isdisjoint(group[0].member_names) for group in namesakes)


def _fitting(block: Declaration, groups: list[_Group]) -> list[_Group]:
    """The groups that a block may belong to. Those with its very members come before others."""
    shown = block.member_names
    fitting, exact = [], []
    for group in groups:
        summary = group[0]
        if block.name:
            fits = names.ends_with(names.split(block.name), names.split(summary.name))
        else:
            fits = shown <= summary.member_names
        if fits:
            fitting.append(group)
            if shown == summary.member_names:
                exact.append(group)
    return exact or fitting
