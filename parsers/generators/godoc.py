"""godoc: a page for each package, with its blocks of constants as code."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Declaration, Entry, Finding, Origin, is_enum
from enumcat.catalogue.model import Source
from enumcat.languages.outcome import HIDDEN
from enumcat.languages.protocol import Code
from enumcat.languages.registry import language_named
from enumcat.parsers.common.links import links
from enumcat.parsers.common.listings import read_listing
from enumcat.parsers.common.markup import has_class, prose, raw_text
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Crawler, Generator, Lead, Match, Need, Strength

_PACKAGE = re.compile(r"(?:Package|package) (\w++)")
_DECLARATION = re.compile(r"const\b|type \w++ (?:= )?[\w.]++\s*+$")
_WITH_INITIALISER = re.compile(r"^\s*+(?:const )?(\w++)[\w. \t]*+=", re.MULTILINE)
# The first constant that is shown gets the type of a hidden one before it, but not its value.
_LOST_ITS_VALUE = re.compile(r"^[ \t]++\w++ ++\w++(?= *+(?://|$))", re.MULTILINE)
_UNEXPORTED = re.compile(r"(?!iota\b)[a-z_]\w*+(?![.(])")
_LISTING = re.compile(r"\.go(?:\.html)?(?:\?.*)?$")


class _Crawler(Crawler):
    def way_to_listings(self, home: Page) -> str:
        """`src/` lies beside `pkg/`, whose first page lists all packages."""
        if "<title>Packages - " not in home.head:
            return ""
        return "../"

    def leads(self, page: Page) -> Iterator[Lead]:
        for target in links(page):
            is_package = "/pkg/" in target or not target.startswith(("/", ".."))
            if is_package and not self.is_listing(target):
                yield Lead(target, Need.LINK)

    def is_listing(self, name: str) -> bool:
        return bool(_LISTING.search(name))


class GodocHtml(Generator):
    """Constants that are not exported vanish without a sign, so only a listing gives `iota`."""

    name = "godoc-html"
    title = "godoc"
    crawler = _Crawler()

    def detect(self, page: Page) -> Match | None:
        if "/godoc/" not in page.head:
            return None
        return Match(Strength.SIGNATURE, self.title)

    def parse(self, page: Page) -> Iterator[Finding]:
        if not page.has("const"):
            return
        if page.has('class="ln"'):
            for code in page.tree.xpath("//pre[span[@class='ln']]"):
                text = raw_text(code, lambda part: has_class(part, "ln"))
                yield from read_listing(
                    text, page.name.removesuffix(".html"), "go", page, self.name
                )
        elif package := _PACKAGE.match(prose(page.tree.find(".//h1")) or ""):
            yield from self._package(package[1], page)

    def _package(self, name: str, page: Page) -> Iterator[Finding]:
        # A declaration marks the names that it defines, and an example in a comment does not.
        blocks = page.tree.xpath("//pre[span[@id] or starts-with(., 'type ')]")
        text = "\n".join(code for code in map(raw_text, blocks) if _DECLARATION.match(code))
        spelled_out = set(_WITH_INITIALISER.findall(text))
        text = _LOST_ITS_VALUE.sub(r"\g<0> = iota", text)
        code = Code(f"package {name}\n{text}", forms.CODE, Source(page.name, None, self.name))
        files = page.tree.xpath("//h3[. = 'Package files']/following-sibling::p[1]//a/@href")
        listings = tuple(map(page.name_of, files))
        folder = tuple(files[0].partition("src/")[2].split("/")[:-1]) if files else ()
        findings = list(language_named("go").read(code))
        untyped = list(_of_a_hidden_type(findings))
        for found in findings:
            if isinstance(found, Declaration):
                entries = [_judged(entry, spelled_out) for entry in found.entries]
                yield replace(
                    found,
                    entries=(*entries, *untyped) if is_enum(found) else tuple(entries),
                    form=forms.TABLE,
                    origin=Origin(f"{page.name} {found.name}", related=listings, folder=folder),
                )
            else:
                yield found


def _of_a_hidden_type(findings: Sequence[Finding]) -> Iterator[Entry]:
    """Constants made of unexported ones. Only a listing can show that one is an enum's member."""
    for found in findings:
        if isinstance(found, Declaration) and not is_enum(found):
            for entry in found.entries:
                if _UNEXPORTED.match(entry.expression or ""):
                    yield Entry(entry.name, None, entry.description, listed=False, unproven=True)


def _judged(entry: Entry, spelled_out: set[str]) -> Entry:
    """What a constant repeats, and its `iota`, may depend on lines that are left out."""
    if entry.name in spelled_out and "iota" not in (entry.expression or ""):
        return entry
    return replace(entry, expression=None, doubt=HIDDEN)
