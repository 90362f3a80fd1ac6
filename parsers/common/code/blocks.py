"""Code blocks, wherever they come from: their line numbers, their language, and what they hold."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Declaration, Finding, Note, is_enum
from enumcat.catalogue.forms import Form, Role
from enumcat.catalogue.model import Source
from enumcat.catalogue.names import is_spelled_like_a_type
from enumcat.catalogue.prose import tidy
from enumcat.languages import registry
from enumcat.languages.protocol import Code
from enumcat.parsers.common.code.flattened import restore_lines
from enumcat.parsers.common.code.numbering import gutter_row, strip_numbers, strip_numbers_in_prose

_USUAL_LANGUAGE = "c"  # Of code that has no label, and does not give another language away.
# Labels that name no language, or one that counts as C does.
_NO_OTHER_LANGUAGE = re.compile(
    r"""(?:plain)?(?:te?xt)? | none | default | no\w*highlight | code | guess | auto | unknown
      | h | clike | obj(?:ective)?c?(?:pp|\+\+)? | arduino | ino | [gh]lsl | opencl | metal""",
    re.VERBOSE,
)
_HEADER_GUARD = re.compile(r"#pragma once|#ifndef (\w++)\s++#define \1\s")
_NAMES_ONLY = re.compile(r"(?:\s*+[A-Za-z_][\w:.]*+,?)++\s*+")
_HEADING = re.compile(
    r"^[#\s]{0,12}+(?:[Ee]num(?: class)? ([A-Za-z_]\w*+(?:(?:::|\.)\w++)*+)"
    r"|([A-Z]\w*+) [Ee]num(?:eration)?)[ \t]*+$",
    re.MULTILINE,
)
_PLAIN_WORDS = ("members", "values", "constants", "types", "int")  # Prose may wrap before `enum`.


class Block(NamedTuple):
    """A piece of code. One that is `bare` is the rest of a page, where code may hide in prose."""

    text: str
    label: str = ""
    introduction: str | None = None
    bare: bool = False


def read_blocks(blocks: Iterable[Block], form: Form, source: Source) -> Iterator[Finding]:
    """The enums, macros and lists of member names in a page's code."""
    parts = (part for block in blocks for part in _without_line_numbers(block))
    for number, part in enumerate(parts):
        found = list(_read(part, form, source, f"{source.page} {number}"))
        if part.bare and form.documents:
            found += _announced(part.text, source)
        # A macro in a tutorial is the reader's own, unless it comes with an enum or in a header.
        has_enum = any(is_enum(item) or isinstance(item, Note) for item in found)
        if form.role is not Role.EXAMPLE or has_enum or _HEADER_GUARD.search(part.text):
            yield from found


def _read(block: Block, form: Form, source: Source, file: str) -> Iterator[Finding]:
    if not block.bare and block.introduction and _NAMES_ONLY.fullmatch(block.text):
        members = tuple(re.findall(r"(\w+)(?![\w:.])", block.text))
        yield Note(source.page, members, block.introduction)
        return
    label = block.label.lower()
    name = registry.by_label(label) or registry.by_content(block.text)
    language = registry.language_named(_USUAL_LANGUAGE if name is None else name)
    findings = language.read(Code(block.text, form, source, label, block.bare, file))
    if name is None and label and not _NO_OTHER_LANGUAGE.fullmatch(label):
        findings = map(_with_counts_unproven, findings)
    yield from findings


def _with_counts_unproven(finding: Finding) -> Finding:
    """A language that is only read as if it were C may count in another way."""
    if not isinstance(finding, Declaration):
        return finding
    entries = (replace(entry, unproven=not entry.expression) for entry in finding.entries)
    return replace(finding, entries=tuple(entries))


def _announced(text: str, source: Source) -> Iterator[Declaration]:
    """Enums that a heading names. Each gives a warning unless it is read somewhere on the site."""
    for heading in _HEADING.finditer(text):
        name = heading[1] or heading[2]
        is_code = heading[0].lstrip("# \t\n").startswith("enum") and name not in _PLAIN_WORDS
        if is_code or is_spelled_like_a_type(name):
            yield Declaration(name, (), forms.LIST, source, _USUAL_LANGUAGE)


def _without_line_numbers(block: Block) -> Iterator[Block]:
    """The block itself, and as blocks of their own the rows `1 2 3 | code |` within it."""
    kept: list[str] = []
    before = None
    for line in block.text.split("\n"):
        if row := gutter_row(line):
            yield Block(_restored(*row), block.label, last_sentence(before))
        else:
            kept.append(line)
            if line.strip():
                before = line
    lines = strip_numbers_in_prose(kept) if block.bare else strip_numbers(kept)
    # Within real source, `A, // B, };` ends in a comment; only a line with no sequel is flattened.
    if block.bare or sum(bool(line.strip()) for line in lines) == 1:
        lines = [_restored(line) for line in lines]
    yield block._replace(text="\n".join(lines))


def last_sentence(text: str | None) -> str | None:
    """The sentence that ends a paragraph."""
    return re.split(r"(?<=[.!?。]) (?=[A-Z])", tidy(text) or "")[-1] or None


def _restored(line: str, count: int | None = None) -> str:
    keyword = line.find("enum")
    commented_out = count is None and re.match(r"\s*(?://|/?\*|#)", line)
    if keyword < 0 or commented_out or not ("//" in line or "#" in line):
        return line
    return restore_lines(line, count)
