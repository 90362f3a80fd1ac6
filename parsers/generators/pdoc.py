"""pdoc, which imports a module and so prints each member's true value."""

import re
from collections.abc import Iterator

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Declaration, Entry, Finding, Origin
from enumcat.catalogue.model import Source
from enumcat.languages.python.public import NAME, ClassDetails, read_classes
from enumcat.parsers.common.markup import Element, find, has_class, prose, raw_text, signature
from enumcat.parsers.common.python_bases import bases_in_text
from enumcat.parsers.common.signing import signed_by
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Generator, Match, Strength

_MARKUP = re.compile(r"""<(?:main|nav) class=["']?pdoc""")


class PdocHtml(Generator):
    """A page for each module, with a section for each class."""

    name = "pdoc-html"
    title = "pdoc"

    def detect(self, page: Page) -> Match | None:
        if page.has("pdoc") and _MARKUP.search(page.text):
            return Match(Strength.SIGNATURE, signed_by(page, "pdoc") or self.title)
        return None

    def parse(self, page: Page) -> Iterator[Finding]:
        if not page.has("attr class"):
            return
        module = "".join((prose(find(page.tree, "h1", "modulename")) or "").split())
        for section in page.tree.iter("section"):
            source = Source(page.name, section.get("id"), self.name)
            if has_class(section, "module-info") and page.has("Enum", "Flag"):
                for code in _parts(section, "pdoc-code"):
                    text = raw_text(code, lambda part: has_class(part, "linenos"))
                    yield from read_classes(text, forms.LISTING, source, module)
            for head in _parts(section, "class"):
                yield _class(f"{module}.{source.anchor}".lstrip("."), section, head, source)


def _class(name: str, section: Element, head: Element, source: Source) -> Declaration:
    entries = tuple(entry for part in _parts(section, "classattr") for entry in _attribute(part))
    own_repr = f"<{name.rpartition('.')[2]}"
    is_enum = any((entry.expression or "").partition(".")[0] == own_repr for entry in entries)
    if is_enum:  # The others are `nonmember`s.
        entries = tuple(entry for entry in entries if (entry.expression or "").startswith(own_repr))
    bases = (prose(base) or "" for base in head.iter("span") if has_class(base, "base"))
    return Declaration(
        name,
        entries,
        forms.LIST,
        source,
        NAME,
        description=_docstring(section),
        details=ClassDetails(
            bases_in_text(", ".join(bases)), looks_like_enum=is_enum, evaluated=is_enum
        ),
        origin=Origin(identity=name),
    )


def _attribute(block: Element) -> Iterator[Entry]:
    """A property, or a field with no value, is no member."""
    for head in _parts(block, "variable"):
        name, value = find(head, "span", "name"), find(head, "span", "default_value")
        if name is not None and value is not None:
            yield Entry(prose(name) or "", signature(value), _docstring(block))


def _docstring(block: Element) -> str | None:
    return next(map(prose, _parts(block, "docstring")), None)


def _parts(block: Element, name: str) -> Iterator[Element]:
    for child in block.iterchildren("div"):
        if has_class(child, name):
            yield child
