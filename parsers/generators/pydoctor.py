"""pydoctor, which reads source code and so prints initialisers as they are written."""

import ast
import posixpath
from collections.abc import Iterator

from msgspec.structs import replace

from enumcat.catalogue import forms
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import Declaration, Doubt, Entry, Finding, Origin
from enumcat.catalogue.model import Source
from enumcat.languages.python.public import HOOKS, NAME, ClassDetails, parse_module
from enumcat.parsers.common.inventory import InventoryCrawler
from enumcat.parsers.common.markup import Element, find, find_all, has_class, prose, raw_text
from enumcat.parsers.common.python_bases import bases_in_text
from enumcat.parsers.common.signing import signed_by
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Generator, Match, Strength

_CLASS_ATTRIBUTES = ("baseconstant", "baseclassvariable")
_REGROUPED = Doubt(
    WarningCode.UNKNOWN_VALUE, "pydoctor drops brackets, so it may be grouped otherwise"
)
_SHIFTS = (ast.LShift, ast.RShift)
_DIVISIONS = (ast.Div, ast.FloorDiv, ast.Mod)
_MATTERS_AFTER: dict[type, tuple[type, ...]] = {
    ast.Sub: (ast.Add, ast.Sub),
    ast.Mult: _DIVISIONS,
    **dict.fromkeys(_DIVISIONS, (ast.Mult, *_DIVISIONS)),
    **dict.fromkeys(_SHIFTS, _SHIFTS),
}
_WRAP = "\N{DOWNWARDS ARROW WITH CORNER LEFTWARDS}\n"


class PydoctorHtml(Generator):
    """A page for each class."""

    name = "pydoctor-html"
    title = "pydoctor"
    crawler = InventoryCrawler()

    def detect(self, page: Page) -> Match | None:
        signed = signed_by(page, "pydoctor")
        if not signed:
            return None
        return Match(Strength.SIGNATURE, signed)

    def parse(self, page: Page) -> Iterator[Finding]:
        heading = find(page.tree, "h1", "class") if page.has("class documentation") else None
        if heading is None:
            return
        name = "".join((prose(heading) or "").split())
        blocks = page.tree.xpath("//div[@id='child-list' or @id='childList']/div")
        attributes = [
            block for block in blocks if any(has_class(block, kind) for kind in _CLASS_ATTRIBUTES)
        ]
        yield Declaration(
            name,
            tuple(map(_attribute, attributes)),
            forms.LIST,
            Source(page.name, None, self.name),
            NAME,
            description=prose(find(page.tree, "div", "moduleDocstring"), _is_no_prose),
            details=ClassDetails(
                tuple(_bases(page)),
                tuple(method for method in map(_name, blocks) if method in HOOKS),
            ),
            origin=Origin(identity=name),
        )


def _bases(page: Page) -> Iterator[str]:
    """A documented base links to a page with its whole name."""
    for keyword in find_all(page.tree, "span", "py-keyword"):
        head = keyword.getparent()
        if head is not None and prose(keyword) == "class":
            pages = [posixpath.basename(link.get("href", "")) for link in head.iter("a")]
            known = [name.removesuffix(".html") for name in pages]
            text = prose(head, lambda part: has_class(part, "sourceLink")) or ""
            for base in bases_in_text(text.partition("(")[2].rstrip(":")):
                yield next((name for name in known if name.endswith(f".{base}")), base)
            return


def _name(block: Element) -> str:
    return prose(find(block, "span", "py-defname")) or ""


def _attribute(block: Element) -> Entry:
    entry = Entry(_name(block), None, prose(find(block, "div", "functionBody"), _is_no_prose))
    value = find(block, "pre", "constant-value")
    if value is None or find(value, None, "rst-variable-ellipsis") is not None:
        return entry
    text = raw_text(value).replace(_WRAP, "").strip()
    if "tuple" in (prose(find(block, "div", "functionHeader")) or "") and "," not in text:
        text = f"{text.removeprefix('(').removesuffix(')')},"  # It prints `(1,)` as `(1)`.
    return replace(entry, expression=text, doubt=_REGROUPED if _may_be_regrouped(text) else None)


def _may_be_regrouped(expression: str) -> bool:
    """Among operators of one rank it drops brackets, so `9 - (5 - 1)` becomes `9 - 5 - 1`."""
    module = parse_module(expression)
    if not module:
        return False
    for node in ast.walk(module):
        if isinstance(node, ast.BinOp) and isinstance(node.left, ast.BinOp):
            first, second = type(node.left.op), type(node.op)
            if second in _MATTERS_AFTER.get(first, ()):
                return True
    return False


def _is_no_prose(part: Element) -> bool:
    return has_class(part, "valueTable") or "undocumented" in part.get("class", "")
