"""m.css, and Poxy, which bundles it."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Declaration, Entry, Finding, Origin
from enumcat.catalogue.model import Source
from enumcat.languages.c.public import NAME, read_definition
from enumcat.languages.python import public as python
from enumcat.parsers.common.markup import Element, find_all, has_class, prose, signature
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Generator, Match, Strength

_PYTHON_CLASS = re.compile(r"class (\w++)\(([\w.]++)\):")
_MARKUP = re.compile(r"""class=["']?m-doc-(?:wrap|details|search|list)""")


class McssHtml(Generator):
    """A list of summaries with their initialisers, and details with a table of descriptions."""

    name = "mcss-html"
    title = "m.css"

    def detect(self, page: Page) -> Match | None:
        is_own = page.has("m-doc-") and _MARKUP.search(page.text)
        if not is_own:
            return None
        return Match(Strength.SIGNATURE, self.title)

    def parse(self, page: Page) -> Iterator[Finding]:
        if not page.has("enum"):
            return
        from enumcat.parsers.common.prose.members import members_in
        from enumcat.parsers.common.prose.placing import described

        details = {
            element.get("id"): element
            for element in find_all(page.tree, "section", "m-doc-details")
        }
        scope = _scope(page)
        for summaries in find_all(page.tree, "dl", "m-doc"):
            for term in summaries.iterchildren("dt"):
                if enum := self._summary(term, scope, page):
                    block = details.get(enum.source.anchor)
                    tables = () if block is None else find_all(block, "table", "m-doc")
                    rows = filter(None, map(members_in, tables))
                    yield described(enum, (entry for row in rows for entry in row.entries))

    def _summary(self, term: Element, scope: str | None, page: Page) -> Declaration | None:
        text = signature(term, lambda part: has_class(part, "m-label"))
        python_class = _PYTHON_CLASS.match(text)
        if not python_class and (not text.startswith("enum ") or "{" not in text):
            return None
        link = next((element.get("href", "") for element in term.iter("a")), "")
        home, anchor = page.name_of(link), link.partition("#")[2] or None
        source = Source(page.name, anchor, self.name)
        if python_class:
            name = ".".join(filter(None, (scope, python_class[1])))
            return _python_enum(term, name, python_class[2], source)
        definition = read_definition(text.replace("(anonymous)", "", 1))
        if definition is None:
            return Declaration(text.partition("{")[0].strip(), (), forms.LIST, source, NAME)
        return replace(
            definition.declaration(forms.SUMMARY, source, scope),
            description=prose(term.getnext()),
            origin=Origin(anchor and f"{home}#{anchor}"),
        )


def _python_enum(term: Element, name: str, base: str, source: Source) -> Declaration:
    """It imports the module, and prints each member's true value behind its link."""
    entries = tuple(
        Entry(prose(link) or "", (link.tail or "").strip().removeprefix("=").strip() or None)
        for members in find_all(term, "span", "m-doc-wrap")
        for link in members.iter("a")
    )
    details = python.ClassDetails((base,), looks_like_enum=True, evaluated=True)
    description = prose(term.getnext())
    return Declaration(
        name, entries, forms.LIST, source, python.NAME, description=description, details=details
    )


def _scope(page: Page) -> str | None:
    """The heading of a class's page is its name, and then the word `class` in a lighter face."""
    for heading in page.tree.iter("h1"):
        kinds = [prose(element) for element in find_all(heading, "span", "m-thin")]
        if set(kinds) & {"class", "struct", "union", "namespace", "module"}:
            return "".join((prose(heading, _is_not_the_name) or "").split())
    return None


def _is_not_the_name(part: Element) -> bool:
    return part.tag == "div" or has_class(part, "m-thin") or has_class(part, "m-label")
