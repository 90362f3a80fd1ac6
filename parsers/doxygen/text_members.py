"""The summaries, details and macros in the text of a Doxygen page."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.findings import Declaration, Finding, Form, Macro
from enumcat.catalogue.merge.combining import combine, member_names
from enumcat.catalogue.model import Source
from enumcat.catalogue.values.tokens import tokenize
from enumcat.parsers.code.blocks import read_blocks
from enumcat.parsers.code.definition import Definition, read_definition, read_head
from enumcat.parsers.code.text import text_blocks
from enumcat.parsers.doxygen.scope import ENGLISH_TITLE
from enumcat.parsers.doxygen.text_tables import TABLE_HEAD, ends_details, read_table
from enumcat.parsers.page import Page
from enumcat.parsers.prose import deprecation_in, joined
from enumcat.parsers.rendering import Line, next_filled, text_at

_KEYWORD = re.compile(r"enum(?:\s++(?:class|struct))?(?=\s|$)")
_MORE = re.compile(
    r"\s*(?:More|Mehr|Plus de détails|Más|Подробнее|更多) ?\.\.\.[\s|]*$|\s*\[詳解\]$"
)
_LABELS = re.compile(r"(?:[\s|\[\],]*+(?:strong|protected|private|inherited))++[\s|\]]*+$")
_INHERITED = re.compile(r" inherited from ([\w:]+)")
_DEFINE = re.compile(r"#define\s++(\w++)(?:\(([\w\s,.]*+)\))?\s*+(.*)")
_OPENS_SUMMARY = re.compile(r"(?:[\w:]++\s*+)?(?::[\w: ]++)?\{")


def findings(page: Page, parser: str) -> Iterator[Finding]:
    """What the page shows. A listing or an example only supplies values."""
    source = Source(page.name, None, parser)
    if "Go to the documentation of this file" in page.text:
        yield from read_blocks(text_blocks(page.text), Form.LISTING, source)
        return
    lines = _with_keywords_first(page.lines)
    title = next(filter(None, (ENGLISH_TITLE.match(line.text[:500]) for line in lines)), None)
    scope = "::".join(names.split(title[1])) if title else None
    summaries = list(_summaries(lines, source, scope))
    yield from _paired(summaries, list(_details(lines, source, scope, summaries)))
    yield from _macros(lines, page.name)


def _with_keywords_first(lines: list[Line]) -> list[Line]:
    """Since 1.14 nothing aligns the `enum` cell, so w3m centres it beside a summary's lines."""
    result = list(lines)
    opened: int | None = None
    for at, line in enumerate(lines):
        word = re.match(r"(enum(?: class| struct)?|class|struct)(?:\s{2,}|$)", line.text)
        if opened is not None and word and not line.boxed:
            keyword, rest = (
                result[opened].text.partition("\t")[::2]
                if "\t" in result[opened].text
                else ("", result[opened].text)
            )
            result[opened] = result[opened]._replace(
                text=f"{keyword} {word[1]}\t{rest}".lstrip(" ")
            )
            result[at] = line._replace(
                text=line.text[word.end() :], indent=line.indent + word.end()
            )
        elif word and word[1] == "enum" and not line.boxed:
            opened = at if "}" not in line.text and "{" in line.text else None
            result[at] = line._replace(text=f"enum\t{line.text[word.end() :]}".rstrip())
            if re.match(r"class(?:\s{2,}|$)", text_at(lines, at + 1)):
                opened = at
                continue
        elif line.indent and _OPENS_SUMMARY.fullmatch(line.text):
            opened = at
        if "}" in line.text or not line.text:
            opened = None
    return result


def _summaries(lines: list[Line], source: Source, scope: str | None) -> Iterator[Declaration]:
    text = "\n".join(line.text for line in lines)
    starts = [0, *accumulate(len(line.text) + 1 for line in lines)]
    owner = scope
    for at, line in enumerate(lines):
        if (
            line.text.startswith(("Public ", "Protected ", "Private "))
            or " inherited " in line.text
        ):
            inherited = _INHERITED.search(line.text)
            owner = inherited[1] if inherited else scope
        definition = _KEYWORD.match(line.text) and read_definition(text, starts[at])
        if not definition:
            continue
        in_code = text[definition.end : definition.end + 1] == ";" or (
            definition.terminated
            and text.find(";", definition.end, starts[bisect_right(starts, definition.end)]) > 0
        )
        qualified = "::" in (definition.head.name or "")
        form = Form.EXAMPLE if in_code else Form.SUMMARY
        enum = definition.declaration(form, source, None if qualified else owner)
        below = bisect_right(starts, definition.end)
        yield replace(enum, description=_brief(lines, below), inherited=owner != scope)


def _brief(lines: list[Line], start: int) -> str | None:
    """A brief stands in the second column, and ends in "More..." if there are details."""
    at = next_filled(lines, start)
    taken: list[str] = []
    for line in lines[at : at + 12]:
        second_column = line.text.startswith("\t") or (
            line.indent and line.indent == lines[at].indent
        )
        more = _MORE.search(line.text[-40:])
        if (
            not line.text
            or _KEYWORD.match(line.text)
            or not (second_column or (more and not taken))
        ):
            break
        taken.append(line.text[: len(line.text) - len(more[0])] if more else line.text)
        if more or line.text.startswith("\t"):
            break
    return joined(taken)


def _details(
    lines: list[Line], source: Source, scope: str | None, summaries: list[Declaration]
) -> Iterator[Declaration]:
    """trafilatura drops many signatures, so a table may come without the name of its enum."""
    known = {name for summary in summaries for name in member_names(summary)}
    at = 0
    while at < len(lines):
        enum = _signature(lines, at, source, scope)
        if not enum and not TABLE_HEAD.fullmatch(lines[at].text):
            at += 1
            continue
        start = at = at + bool(enum)
        while (
            at < len(lines)
            and not TABLE_HEAD.fullmatch(lines[at].text)
            and not ends_details(lines[at])
        ):
            at += 1
        said = [line.text for line in lines[start:at] if not _LABELS.fullmatch(line.text)]
        enum = enum or Declaration(None, (), Form.TABLE, source)
        if TABLE_HEAD.fullmatch(text_at(lines, at)):
            entries, at = read_table(lines, at, known)
            enum = replace(enum, entries=entries)
        text = joined(said)
        yield replace(enum, description=text, deprecated=deprecation_in(text))


def _signature(lines: list[Line], at: int, source: Source, scope: str | None) -> Declaration | None:
    text = lines[at].text.replace("anonymous enum", "enum ")[:500]
    if (
        not _KEYWORD.match(text)
        or text == "enum"
        or text_at(lines, next_filled(lines, at + 1)).startswith("{")
    ):
        return None
    labels = _LABELS.search(text)
    head = read_head(list(tokenize(text[: labels.start()] if labels else text)))
    if head is None:
        return None
    head = head._replace(scoped=head.scoped or "strong" in (labels[0] if labels else ""))
    definition = Definition(head, (), None, None, terminated=False, end=0)
    return definition.declaration(Form.TABLE, source, None if "::" in (head.name or "") else scope)


def _paired(summaries: list[Declaration], details: list[Declaration]) -> Iterator[Declaration]:
    """Join each block of details to its summary, which may lack the scope as it may the name."""
    groups = [[summary] for summary in summaries]
    by_key: dict[str, list[list[Declaration]]] = {}
    for group in (group for group in groups if group[0].form == Form.SUMMARY):
        for key in {names.last(group[0].name) + "{", *member_names(group[0])}:
            by_key.setdefault(key, []).append(group)
    for block in details:
        shown = member_names(block)
        found = by_key.get(
            names.last(block.name) + "{" if block.name else min(shown, default=""), []
        )
        found = [
            g
            for g in found
            if names.ends_with(names.split(block.name), names.split(g[0].name)) or not block.name
        ]
        found = [g for g in found if block.name or shown <= member_names(g[0])]
        found = [g for g in found if shown == member_names(g[0])] or found
        if len(found) == 1:
            found[0].append(block)
        elif block.name or shown:
            groups.append([block])
    return map(combine, groups)


def _macros(lines: list[Line], page: str) -> Iterator[Macro]:
    for at, line in enumerate(lines):
        # The summary's row has the keyword in a cell of its own. Only a whole row shows a whole body.
        if line.text.startswith("#define") and (define := _DEFINE.match(line.text)):
            name, listed, body = define.groups()
            whole = line.text[7:].lstrip(" ").startswith("\t") and (line.boxed or not line.indent)
            parameters = None if listed is None else tuple(listed.replace(",", " ").split())
            goes_on = text_at(lines, at + 1)[:1] in tuple("|+-<&*(")
            yield Macro(name, parameters, body if whole and body and not goes_on else None, page)
