"""DocFX: a page for each enum, as HTML or as Markdown. Members are sorted, and never counted."""

import re
from collections.abc import Iterator
from itertools import takewhile

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Declaration, Entry, Finding, Origin
from enumcat.catalogue.model import Source
from enumcat.parsers.common.listings import flag_details
from enumcat.parsers.common.markdown import as_html
from enumcat.parsers.common.markup import Element, find, parse_html, prose
from enumcat.parsers.common.signing import signed_by
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Crawler, Generator, Lead, Match, Need, Strength

_TOC = re.compile(r'"docfx:(?:nav|toc)rel" content="([^"]++)"')
_DECLARATION = re.compile(r"\benum ([\w.]++)(?: : ([\w.]++))?")
_MEMBER = re.compile(r"(?:\[(?P<attributes>.*)\] ?)?@?(?P<name>\w++)(?: = (?P<value>.++))?")
_MARKDOWN_HEADING = re.compile(r'# <a id="\w++"></a> (?:Enum|Class|Struct|Interface|Namespace) ')
_MARKDOWN_NAME = re.compile(r"Enum ([\w.]++)\s++Namespace: \[?([\w.]++)")


class _Crawler(Crawler):
    def leads(self, page: Page) -> Iterator[Lead]:
        """A script loads its tables of contents, which only the page's head names."""
        for toc in _TOC.findall(page.head):
            yield Lead(toc, Need.GUESS)
        yield from super().leads(page)


class DocfxHtml(Generator):
    """The modern template shows values, and the classic one does not."""

    name = "docfx-html"
    title = "DocFX"
    crawler = _Crawler()

    def detect(self, page: Page) -> Match | None:
        signed = signed_by(page, self.title)
        if signed or '"docfx:' in page.head:
            return Match(Strength.SIGNATURE, signed or self.title)
        return None

    def parse(self, page: Page) -> Iterator[Finding]:
        if not page.has("enum "):
            return
        for heading in page.tree.xpath("//h1[@data-uid][@id]"):
            terms = page.tree.xpath(
                "//*[self::dt or self::td][starts-with(@id, $it)]", it=heading.get("id")
            )
            entries = [_entry(prose(term), _meaning(term)) for term in terms]
            summary = prose(find(page.tree, "div", "summary"))
            yield from _enum(heading.get("data-uid"), page.tree, entries, summary, page, self.name)


class DocfxMarkdown(Generator):
    """Each member is a paragraph of code, and its description the paragraphs after it."""

    name = "docfx-text"
    title = "DocFX"

    def detect(self, page: Page) -> Match | None:
        if not _MARKDOWN_HEADING.match(page.head):
            return None
        return Match(Strength.SIGNATURE, self.title)

    def parse(self, page: Page) -> Iterator[Finding]:
        named = _MARKDOWN_NAME.search(page.head.replace("\\", ""))
        if named is None:
            return
        root = parse_html(as_html(page.text), page.name)
        members: list[list[str]] = []
        following = root.xpath("//h2[. = 'Fields'][1]/following-sibling::*")
        for block in takewhile(lambda block: block.tag != "h2", following):
            text = prose(block) or ""
            if len(block) == 1 and prose(block.find("code")) == text and " = " in text:
                members.append([text])
            elif members:
                members[-1].append(text)
        entries = [_entry(member[0], " ".join(member[1:]) or None) for member in members]
        summary = " ".join(
            prose(paragraph) or "" for paragraph in root.xpath("//pre[1]/preceding-sibling::p")[1:]
        )
        yield from _enum(f"{named[2]}.{named[1]}", root, entries, summary or None, page, self.name)


def _enum(
    name: str,
    root: Element,
    entries: list[Entry | None],
    summary: str | None,
    page: Page,
    parser: str,
) -> Iterator[Declaration]:
    """The enum, if that is what the page declares."""
    for code in filter(None, map(prose, root.iter("pre"))):
        declared = _DECLARATION.search(code)
        if declared and name.endswith(declared[1]):
            yield Declaration(
                name,
                tuple(filter(None, entries)),
                forms.LIST,
                Source(page.name, None, parser),
                "c#",
                underlying_type=declared[2],
                description=summary,
                details=flag_details(is_flags="[Flags" in code),
                origin=Origin(name),
            )
            return


def _meaning(term: Element) -> str | None:
    following = term.getnext()
    if following is not None and following.tag != "dt":
        return prose(following)
    return None


def _entry(shown: str | None, description: str | None) -> Entry | None:
    member = _MEMBER.fullmatch((shown or "").removesuffix(" Deprecated"))
    if member is None:
        return None
    deprecated = "deprecated" if "Obsolete" in (member["attributes"] or "") else None
    return Entry(member["name"], member["value"], description, deprecated)
