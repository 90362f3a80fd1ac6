"""pydoctor, which reads source code and so prints initialisers as they are written."""

import posixpath
from collections.abc import Iterator, Sequence

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Declaration, Entry, Finding, Origin
from enumcat.catalogue.model import Source
from enumcat.languages.python.details import HOOKS, NAME, ClassDetails
from enumcat.parsers import inventory
from enumcat.parsers.markup import Element, find, find_all, has_class, prose, raw_text
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Generator, Lead, Match, Strength
from enumcat.parsers.python_bases import bases_in_text
from enumcat.parsers.signing import signed_by

_CLASS_ATTRIBUTES = ("baseconstant", "baseclassvariable")
_WRAP = "\N{DOWNWARDS ARROW WITH CORNER LEFTWARDS}\n"


class PydoctorHtml(Generator):
    """A page for each class."""

    name = "pydoctor-html"
    title = "pydoctor"
    index_title = "an objects.inv"

    def detect(self, page: Page) -> Match | None:
        signed = signed_by(page, "pydoctor")
        return Match(Strength.SIGNATURE, signed) if signed else None

    def parse(self, page: Page) -> Iterator[Finding]:
        heading = find(page.tree, "h1", "class") if page.has("class documentation") else None
        if heading is None:
            return
        name = "".join((prose(heading) or "").split())
        blocks = page.tree.xpath("//div[@id='child-list' or @id='childList']/div")
        attributes = [b for b in blocks if any(has_class(b, kind) for kind in _CLASS_ATTRIBUTES)]
        yield Declaration(
            name,
            tuple(map(_attribute, attributes)),
            forms.LIST,
            Source(page.name, None, self.name),
            NAME,
            description=prose(find(page.tree, "div", "moduleDocstring"), _is_no_prose),
            details=ClassDetails(
                tuple(_bases(page)), tuple(each for each in map(_name, blocks) if each in HOOKS)
            ),
            origin=Origin(identity=name),
        )

    def indexes(self, page: Page) -> Sequence[str]:
        return (inventory.FILE_NAME,)

    def read_index(self, data: bytes) -> list[Lead] | None:
        return inventory.read_inventory(data)


def _bases(page: Page) -> Iterator[str]:
    """A documented base links to a page with its whole name."""
    for keyword in find_all(page.tree, "span", "py-keyword"):
        head = keyword.getparent()
        if head is not None and prose(keyword) == "class":
            pages = [posixpath.basename(link.get("href", "")) for link in head.iter("a")]
            known = [name.removesuffix(".html") for name in pages]
            for base in bases_in_text((prose(head) or "").partition("(")[2].rstrip(":")):
                yield next((name for name in known if name.endswith(f".{base}")), base)
            return


def _name(block: Element) -> str:
    return prose(find(block, "span", "py-defname")) or ""


def _attribute(block: Element) -> Entry:
    value = find(block, "pre", "constant-value")
    is_whole = value is not None and find(value, None, "rst-variable-ellipsis") is None
    expression = (
        raw_text(value).replace(_WRAP, "").strip() if value is not None and is_whole else None
    )
    return Entry(_name(block), expression, prose(find(block, "div", "functionBody"), _is_no_prose))


def _is_no_prose(part: Element) -> bool:
    return has_class(part, "valueTable") or "undocumented" in part.get("class", "")
