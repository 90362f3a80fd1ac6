"""The code on Doxygen's pages: source listings and examples."""

import re
from collections.abc import Iterator
from itertools import pairwise

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Finding
from enumcat.catalogue.model import Source
from enumcat.languages.c.details import NAME
from enumcat.languages.protocol import Code
from enumcat.languages.registry import language_named
from enumcat.parsers.code.numbering import strip_numbers
from enumcat.parsers.doxygen.files import listed_file_name
from enumcat.parsers.doxygen.joined import unjoined
from enumcat.parsers.markup import Element, find, find_all, has_class, prose, raw_text
from enumcat.parsers.page import Page

_ENUM_IN_CODE = re.compile(r"keyword\"?>\s*+enum(?:[^{;(]{0,400}+)\{")


def listing(page: Page, parser: str, language: str | None) -> Iterator[Finding]:
    """What a source listing holds."""
    if language in (None, NAME) or (language == "python" and page.has("Enum", "Flag")):
        text = "\n".join(map(fragment_text, _fragments(page.tree)))
        source = Source(page.name, None, parser)
        code = Code(text, forms.LISTING, source, path=_path(page))
        yield from language_named(language or NAME).read(code)


def examples(page: Page, parser: str) -> Iterator[Finding]:
    """The enums in the code that a page's prose quotes."""
    if _ENUM_IN_CODE.search(page.text):
        from enumcat.parsers.code.blocks import Block, read_blocks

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
    return next((word for word in words if "." in word), name)


def _fragments(root: Element) -> list[Element]:
    """Before 1.8, a `<pre>` within the `<div>` has the same class."""
    found = [element for element in root.iter("div", "pre") if has_class(element, "fragment")]
    return [each for each in found if not any(child in found for child in each.iterchildren("pre"))]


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
