"""The copies of Python modules, and of sphinx-c-autodoc's C files, under `_modules/`."""

import re
from collections.abc import Iterator

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Finding
from enumcat.catalogue.model import Source
from enumcat.languages.python.public import read_classes
from enumcat.parsers.common.listings import read_listing
from enumcat.parsers.common.markup import Element, find_all, has_class
from enumcat.parsers.page import Page

_MODULE = re.compile(r"(?:^|/)_modules/(?!index\b)([^.#]+?)(?:/index)?/?(?:\.\w+)?(?:#.*)?$")
_C_FILE = re.compile(r"(?:^|/)_modules/([^#]+?\.[ch](?:pp)?)(?:/index)?(?:\.html|/)(?:#.*)?$")


def is_listing(name: str) -> bool:
    """Whether a page's name, or a link, is that of a module's copy."""
    return bool(_MODULE.search(name) or _C_FILE.search(name))


def listing(page: Page, parser: str) -> Iterator[Finding]:
    """What the copy of a module or of a C file holds."""
    if file := _C_FILE.search(page.name):
        text = "".join(piece for pre in page.tree.iter("pre") for piece in _pieces(pre))
        yield from read_listing(text, file[1], "c", page, parser)
        return
    module = _MODULE.search(page.name)
    if not module or not page.has("enum", "Enum", "Flag", ">auto<"):
        return
    source = Source(page.name, None, parser)
    for block in find_all(page.tree, "div", "highlight"):
        text = "".join(_pieces(block))
        yield from read_classes(text, forms.LISTING, source, module[1].replace("/", "."))


def _pieces(element: Element) -> Iterator[str]:
    """A `<div>` around each object stands within the lines, so it must not break them."""
    yield element.text or ""
    for child in element:
        if not has_class(child, "viewcode-back") and not has_class(child, "linenos"):
            yield from _pieces(child)
        yield child.tail or ""
