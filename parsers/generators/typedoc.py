"""TypeDoc's HTML: a page for each enum, with the values that the compiler worked out."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Declaration, Entry, Finding, Origin
from enumcat.catalogue.model import Source
from enumcat.parsers.common.links import links, way_to_root
from enumcat.parsers.common.markup import (
    Element,
    find,
    find_all,
    has_class,
    on_one_line,
    prose,
    text_pieces,
)
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Crawler, Generator, Lead, Match, Need, Strength

_HEADING = re.compile(r"Enumeration ([\w$]++)")
_MEMBER = re.compile(
    r"""(?P<quote>"?) (?P<name>.+?) (?P=quote)
        (?: \s*+ : \s*+ (?:=\s*+)? (?: (?P<literal> -?\d[\w.+-]*+ | ".*" ) | .* ) )?""",
    re.VERBOSE,
)
_OTHER_KINDS = re.compile(r"(?:^|/)(?:classes|interfaces|functions|types|variables)/[^/]++$")


class _Crawler(Crawler):
    def lists(self, page: Page) -> Iterator[list[str]]:
        """Its menu is a script, but each module's page links to all that the module holds."""
        yield ["modules.html", "globals.html", "index.html"]

    def leads(self, page: Page) -> Iterator[Lead]:
        for target in links(page):
            if not _OTHER_KINDS.search(target):
                yield Lead(target, Need.LINK)


class TypedocHtml(Generator):
    """The default theme. Members are sorted, so nothing is ever counted."""

    name = "typedoc-html"
    title = "TypeDoc"
    crawler = _Crawler()

    def detect(self, page: Page) -> Match | None:
        if not page.has("tsd-page-t"):
            return None
        return Match(Strength.MARKUP, self.title, way_to_root(page, "assets/"))

    def parse(self, page: Page) -> Iterator[Finding]:
        if not page.has("Enumeration"):
            return
        heading = _HEADING.match(prose(page.tree.find(".//h1"), _is_tag) or "")
        if heading:
            members = find_all(page.tree, "section", "tsd-member")
            yield Declaration(
                _qualified(heading[1], page),
                tuple(filter(None, map(_entry, members))),
                forms.LIST,
                Source(page.name, None, self.name),
                "typescript",
                description=prose(find(page.tree, "section", "tsd-comment")),
                origin=Origin(page.name),
            )


def _qualified(name: str, page: Page) -> str:
    """A page is named after its enum's modules and namespaces, which tell namesakes apart."""
    *scopes, own = PurePosixPath(page.name.removesuffix(".html")).name.split(".")
    if own.lower().startswith(name.lower()):
        return ".".join([*scopes, name])
    return name


def _is_tag(element: Element) -> bool:
    return has_class(element, "tsd-tag") or has_class(element, "tsd-flag")


def _entry(section: Element) -> Entry | None:
    shown = find(section, "div", "tsd-signature")
    # A no-break space stays one, since it may stand in a string.
    member = None if shown is None else _MEMBER.fullmatch(on_one_line("".join(text_pieces(shown))))
    if member is None:
        return None
    comments = (prose(comment) for comment in find_all(section, "div", "tsd-comment"))
    description = " ".join(filter(None, comments)) or None
    labels = section.xpath(".//h4 | .//dt | .//code[contains(@class, 'tsd-tag')]")
    is_deprecated = any((prose(label) or "").lower() == "deprecated" for label in labels)
    deprecated = "deprecated" if is_deprecated else None
    return Entry(member["name"], member["literal"], description, deprecated)
