"""Code blocks, wherever they come from: their line numbers, their language, and what they hold."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from enumcat.catalogue.findings import Declaration, Finding, Form, Note
from enumcat.catalogue.model import Language, Source
from enumcat.catalogue.prose import tidy
from enumcat.languages.c.source import read_c

_LANGUAGES: dict[str, Language | None] = {
    "c": "c",
    **dict.fromkeys(("cpp", "c++", "cxx", "cc", "hpp", "cuda"), "c++"),
    **dict.fromkeys(("python", "py", "python3"), "python"),
}
# These have an `enum` too, with other rules for its values.
_FOREIGN = re.compile(
    r"rust|rs|java|kotlin|kt|swift|c#|cs|csharp|ts|typescript|js|javascript|php|dart|scala"
    r"|proto|protobuf|thrift|graphql|zig|solidity|d"
)
_GUTTER = re.compile(r"\|?\s*+((?:\d++\s++)++)\|(?:\s|$)")
_NUMBERED = re.compile(r"\s*+(\d{1,6})(?!\d)[ :|]?")
_NAMES_ONLY = re.compile(r"(?:\s*+[A-Za-z_][\w:.]*+,?)++\s*+")
_PYTHON_ENUM = re.compile(
    r"^[ \t]*+class \w++\([\w., ]*(?:Enum|Flag)\w*+[\w., ]*+\):", re.MULTILINE
)
_HEADING = re.compile(
    r"^[#\s]{0,12}+(?:[Ee]num(?: class)? ([A-Za-z_][\w:.]*+)"
    r"|([A-Z]\w*+) [Ee]num(?:eration)?)[ \t]*+$",
    re.MULTILINE,
)
_NAME_OF_A_TYPE = re.compile(r"\w+[A-Z_:.].*")


class Block(NamedTuple):
    """A piece of code. One that is `bare` is the rest of a page, where code may hide in prose."""

    text: str
    label: str = ""
    introduction: str | None = None
    bare: bool = False


def read_blocks(blocks: Iterable[Block], form: Form, source: Source) -> Iterator[Finding]:
    """The enums, macros and lists of member names in a page's code."""
    for block in blocks:
        for part in _without_line_numbers(block):
            found = list(_read(part, form, source))
            if part.bare and form == Form.CODE:
                found += _announced(part.text, source)
            # A macro in a tutorial is the reader's own, unless it comes with an enum.
            if form != Form.EXAMPLE or any(isinstance(each, Declaration | Note) for each in found):
                yield from found


def strip_numbers(lines: list[str]) -> list[str]:
    """The lines without the rising numbers that they start with, if a run of them does."""
    marks = [_NUMBERED.match(line) for line in lines]
    numbered = [(at, int(mark[1])) for at, mark in enumerate(marks) if mark]
    result = list(lines)
    for (first, low), (second, high) in pairwise(numbered):
        # Doxygen skips the numbers of the comments that it strips.
        if 0 < high - low <= 200 and not any(line.strip() for line in lines[first + 1 : second]):
            for at in (first, second):
                result[at] = _NUMBERED.sub("", lines[at], count=1)
    return result


def _read(block: Block, form: Form, source: Source) -> Iterator[Finding]:
    label = block.label.lower()
    language = _LANGUAGES.get(label)
    if not block.bare and block.introduction and _NAMES_ONLY.fullmatch(block.text):
        members = tuple(re.findall(r"(\w+)(?![\w:.])", block.text))
        yield Note(source.page, members, block.introduction)
    elif language == "python" or (not language and _PYTHON_ENUM.search(block.text)):
        from enumcat.languages.python.source import read_classes

        # A generator documents its Python enums itself. One in its prose is only an illustration.
        yield from read_classes(block.text, form, source) if form == Form.CODE else ()
    elif not _FOREIGN.fullmatch(label):
        yield from read_c(block.text, form, source, language, bare=block.bare)


def _announced(text: str, source: Source) -> Iterator[Declaration]:
    """Enums that a heading names. Each gives a warning unless it is read somewhere on the site."""
    for heading in _HEADING.finditer(text):
        name = heading[1] or heading[2]
        if heading[0].lstrip("# \t\n").startswith("enum") or _NAME_OF_A_TYPE.fullmatch(name):
            yield Declaration(name, (), Form.LIST, source)


def _without_line_numbers(block: Block) -> Iterator[Block]:
    """The block itself, and as blocks of their own the rows `1 2 3 | code |` within it."""
    kept: list[str] = []
    introduction = None
    for line in block.text.split("\n"):
        gutter = _GUTTER.match(line)
        if gutter and _counts_up(numbers := gutter[1].split()):
            code = line[gutter.end() :].rstrip().removesuffix("|")
            yield Block(_restored(code, len(numbers)), block.label, introduction)
        else:
            kept.append(line)
            introduction = last_sentence(line) or introduction
    # Within real source, `A, // B, };` ends in a comment; only a line with no sequel is flattened.
    lines = strip_numbers(kept)
    if block.bare or sum(bool(line.strip()) for line in lines) == 1:
        lines = [_restored(line) for line in lines]
    yield block._replace(text="\n".join(lines))


def last_sentence(text: str | None) -> str | None:
    """The sentence that ends a paragraph."""
    return re.split(r"(?<=[.!?。]) (?=[A-Z])", tidy(text) or "")[-1] or None


def _counts_up(numbers: list[str]) -> bool:
    first = int(numbers[0][:9])
    return all(number == str(first + step) for step, number in enumerate(numbers))


def _restored(line: str, count: int | None = None) -> str:
    keyword = line.find("enum")
    commented_out = count is None and re.match(r"\s*(?://|/?\*|#)", line)
    if keyword < 0 or commented_out or not ("//" in line or "#" in line):
        return line
    from enumcat.parsers.code.flattened import restore_lines

    return restore_lines(line, count)
