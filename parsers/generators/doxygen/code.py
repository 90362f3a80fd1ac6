"""The code on Doxygen's pages: source listings and examples."""

import re
from collections.abc import Iterator
from itertools import pairwise

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Finding
from enumcat.catalogue.model import Source
from enumcat.languages.c.public import NAME
from enumcat.languages.protocol import Code
from enumcat.languages.registry import language_named
from enumcat.parsers.common.code.numbering import strip_numbers
from enumcat.parsers.common.markup import Element, find, find_all, has_class, prose, raw_text
from enumcat.parsers.generators.doxygen.files import listed_file_name
from enumcat.parsers.page import Page

_ENUM_IN_CODE = re.compile(r"""(?:(?<=keyword">)|(?<=keyword>))enum[^{;(]{0,400}+\{""")

_DIRECTIVE = r"\#\s*+(?:define|undef|include|if|ifn?def|elif|else|endif)\b"
# A directive, or the head of a definition.
_STATEMENT = re.compile(
    rf"""(?<=\s) (?: {_DIRECTIVE}
                   | (?:typedef\s++)? (?:enum|struct|union|class|namespace) \b
                     [\w\s:]{{0,200}}+ \{{ )""",
    re.VERBOSE,
)
_MARKED_NAME = r"[A-Za-z_]\w*+\s*+(?:[A-Z_]\w*+(?:\(.{0,200}?\))?\s*+)?"
_MEMBERS = rf"{_MARKED_NAME}(?:=(?!=).*|,.*|\}}.*)?$"
# Each of these is a whole directive, and then a member or more.
_AFTER_DIRECTIVE = re.compile(
    rf"""\s*+\#\s*+
         (?: else | endif | (?:ifn?def|undef) \s++ \w++
           | (?:el)?if \b .{{1,300}}? [\w)] (?<!defined)
           | define \s++ (\w++) \s++ \1\b
           | define \s++ \w++ \s++ (?:\w++|\(.{{1,300}}?\)) (?=\s++{_MARKED_NAME}[=,]) )
         (?=\s++{_MEMBERS})""",
    re.VERBOSE,
)
_ENDS_LIKE_A_MEMBER = re.compile(rf"\s{_MARKED_NAME}(?:=[^=]{{0,200}}[,|&+(]|=|,)$")


def listing(page: Page, parser: str, language: str | None) -> Iterator[Finding]:
    """What a source listing holds."""
    if language in (None, NAME) or page.has("enum", "Enum", "Flag"):
        text = "\n".join(map(fragment_text, _fragments(page.tree)))
        source = Source(page.name, None, parser)
        code = Code(text, forms.LISTING, source, path=_path(page))
        yield from language_named(language or NAME).read(code)


def examples(page: Page, parser: str) -> Iterator[Finding]:
    """The enums in the code that a page's prose quotes."""
    if any(_ENUM_IN_CODE.match(page.text, offset) for offset in page.enum_offsets):
        from enumcat.parsers.common.code.blocks import Block, read_blocks

        blocks = (Block(fragment_text(fragment)) for fragment in _fragments(page.tree))
        yield from read_blocks(blocks, forms.EXAMPLE, Source(page.name, None, parser))


def fragment_text(fragment: Element) -> str:
    """The code in a `fragment`, without its line numbers."""
    lines = list(find_all(fragment, "div", "line"))
    if not lines:
        return "\n".join(strip_numbers(raw_text(fragment).split("\n")))
    numbered = [_line(line) for line in lines]
    texts: list[str] = []
    for (number, text), (following, _) in pairwise([*numbered, (None, "")]):
        skips = number is not None and (following is None or following > number + 1)
        in_directive = bool(texts) and texts[-1].endswith("\\")
        texts.append(unjoined(text, in_directive=in_directive) if skips else text)
    return "\n".join(texts)


def _path(page: Page) -> str:
    """The title has the file's name in its true case, and with some settings its folders."""
    name = listed_file_name(page.name)
    words = (prose(find(page.tree, "div", "title")) or "").split()
    for word in words:
        if "." in word:
            return word
    return name


def _fragments(root: Element) -> list[Element]:
    """Before 1.8, a `<pre>` within the `<div>` has the same class."""
    found = [element for element in root.iter("div", "pre") if has_class(element, "fragment")]
    return [item for item in found if not any(child in found for child in item.iterchildren("pre"))]


def _line(line: Element) -> tuple[int | None, str]:
    number, pieces = None, [line.text or ""]
    for child in line:
        text = "".join(map(str, child.itertext())) if len(child) else child.text or ""
        if child.get("class") != "lineno":
            pieces.append(text)
        elif text.strip().isdecimal():
            number = int(text)
        pieces.append(child.tail or "")
    return number, "".join(pieces).replace("\n", " ").replace("\xa0", " ").rstrip()


def unjoined(line: str, *, in_directive: bool) -> str:
    """The lines that one line of a listing may be made of. Members in a comment become a gap.

    Doxygen 1.9 strips the comment in `/** Doc. */ B,`, and joins what is left to the line before.
    If that line ends in a `//` comment or is a directive, the code vanishes into it.
    """
    lines = []
    if in_directive and (statement := _STATEMENT.search(line)):
        lines.append(line[: statement.start()])
        line = line[statement.start() :]
    while (cut := _cut(line)) is not None:
        lines.append(line[:cut])
        line = line[cut:]
    lines.append(line)
    return "\n".join(line + "\n..." if _hides_members(line) else line for line in lines)


def _hides_members(line: str) -> bool:
    return any(_ENDS_LIKE_A_MEMBER.search(comment.strip()) for comment in line.split("//")[1:])


def _cut(line: str) -> int | None:
    start = line.find("//")
    if line.lstrip().startswith("#"):
        whole = _AFTER_DIRECTIVE.match(line)
        if whole and not 0 <= start < whole.end():
            return whole.end()
        start = line.index("#")
    statement = _STATEMENT.search(line, start + 1) if start >= 0 else None
    if not statement:
        return None
    return statement.start()
