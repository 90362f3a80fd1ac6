"""rustdoc: a page for each enum, and for each struct that `bitflags!` makes."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from enumcat.catalogue import forms
from enumcat.catalogue.decoding import decode
from enumcat.catalogue.findings import Declaration, Entry, Finding, Origin
from enumcat.catalogue.forms import Role
from enumcat.catalogue.model import Source
from enumcat.languages.outcome import NO_NUMBER
from enumcat.parsers.common.links import links
from enumcat.parsers.common.listings import flag_details, read_listing
from enumcat.parsers.common.markup import Element, find, has_class, prose, raw_text
from enumcat.parsers.common.signing import signed_by
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Crawler, Generator, Lead, Match, Need, Strength

_ROOT = re.compile(
    r'(?:data-root-path=|rootPath = )"([^"]*+)"[^<>]*?'
    r'(?:data-current-crate=|currentCrate = )"(\w++)"'
)
_VERSION = re.compile(r'data-rustdoc-version="(\d++(?:\.\d++)++)')
_TITLE = re.compile(r"<title>(?P<name>\w++) in (?P<module>[\w:]++) - Rust")
_OLD_TITLE = re.compile(r"<title>(?P<module>[\w:]+)::(?P<name>\w++) - Rust")
_PAGE_OF_A_TYPE = re.compile(r"(?:[\w.]++/)*+(?:enum|struct)\.\w++\.html")
_OTHER_ITEM = re.compile(r"(?:.*/)?(?!enum\.|struct\.)[a-z]++\.[\w!]++\.html")
_LISTING = re.compile(r"(?:^|/)src/(\w++)/((?:(?!src/).)*\.rs)\.html$")
_SOURCE_LINK = "//*[@class='main-heading' or self::h1]//a[contains(@href, '.rs.html')]/@href"
_LINES = re.compile(r"#(\d{1,9})(?:-(\d{1,9}))?$")
_REPR = re.compile(r"repr\([^()]*?\b([iu](?:\d++|size))\b")
_VARIANT = re.compile(r"(?:r#)?\w++(?: = (-?\d\w*+))?")
_NAMED_FIELDS = "boolean(//*[starts-with(@id, 'variant.')][contains(@id, '.field')])"
# A constant's initialiser, which old versions show. Without its type, only these signs are safe.
_BITS = re.compile(r"= \w++ ?\{ ?bits: ((?:\d\w*+|[ |()]|<<)++),? ?\}$")


class _Crawler(Crawler):
    index_title = "rustdoc's all.html"
    index_is_whole = False  # It lists one crate, and a site may hold several.

    def way_to_listings(self, home: Page) -> str:
        """`src/` lies beside the crate's folder."""
        root = _ROOT.search(home.text)
        if root and root[1] == "../":
            return "../"
        return ""

    def indexes(self, page: Page) -> Sequence[str]:
        return ("all.html",)

    def read_index(self, data: bytes) -> list[Lead] | None:
        text = decode(data)
        if "rustdoc" not in text:
            return None
        targets = re.findall(r'href="([^"]++)"', text)
        return [Lead(page, Need.NAMED) for page in targets if _PAGE_OF_A_TYPE.fullmatch(page)]

    def leads(self, page: Page) -> Iterator[Lead]:
        root = _ROOT.search(page.text)
        for target in links(page):
            leaves_crate = root and root[1].startswith("../") and target.startswith(root[1])
            if not (leaves_crate or _OTHER_ITEM.fullmatch(target) or self.is_listing(target)):
                yield Lead(target, Need.LINK)

    def is_listing(self, name: str) -> bool:
        return name.endswith(".rs.html")


class RustdocHtml(Generator):
    """Since 1.75 it shows some discriminants. All others come from its listings."""

    name = "rustdoc-html"
    title = "rustdoc"
    crawler = _Crawler()

    def detect(self, page: Page) -> Match | None:
        if not signed_by(page, self.title):
            return None
        version, root = _VERSION.search(page.text), _ROOT.search(page.text)
        generator = f"{self.title} {version[1]}" if version else self.title
        return Match(Strength.SIGNATURE, generator, root and f"{root[1]}{root[2]}/")

    def parse(self, page: Page) -> Iterator[Finding]:
        if page.name.endswith(".rs.html"):
            yield from self._listing(page)
        elif (title := _TITLE.search(page.head) or _OLD_TITLE.search(page.head)) is None:
            return
        elif page.has('id="aliased-type"') and page.has('id="variant.'):
            # An alias repeats an enum that has a page of its own, and a listing.
            form = replace(forms.LIST, role=Role.EXAMPLE)
            yield Declaration(title["name"], (), form, Source(page.name, None, self.name), "rust")
        elif (members := _members(page)) is not None:
            entries, is_flags = members
            declaration = raw_text(next(page.tree.iter("pre"), page.tree))
            sized = _REPR.search(declaration)
            yield Declaration(
                f"{title['module']}::{title['name']}",
                tuple(entries),
                forms.CODE if not is_flags and _shows_all(page, declaration) else forms.TABLE,
                Source(page.name, None, self.name),
                "rust",
                underlying_type=sized[1] if sized else None,
                description=_own_description(page.tree),
                details=flag_details(is_flags=is_flags or None),
                origin=_origin(page, title["name"], entries),
            )

    def _listing(self, page: Page) -> Iterator[Finding]:
        place = _LISTING.search(page.name)
        path = f"{place[1]}/src/{place[2]}" if place else page.name.removesuffix(".html")
        code = find(page.tree, "pre", "rust") if page.has("enum", "const") else None
        if code is not None:
            text = raw_text(code, lambda part: part.get("data-nosnippet") is not None)
            yield from read_listing(text, path, "rust", page, self.name)


def _origin(page: Page, name: str, entries: list[Entry]) -> Origin:
    """A re-export has a second page, which links to the same lines of the same listing."""
    targets = page.tree.xpath(_SOURCE_LINK)
    if not targets:
        return Origin(page.name, lines=range(0))
    listing, lines = page.name_of(targets[0]), None
    if span := _LINES.search(targets[0]):
        lines = range(int(span[1]), int(span[2] or span[1]) + 1)
    identity = f"{listing} {lines} {name} {[entry.name for entry in entries]}"
    return Origin(identity, related=(listing,), lines=lines)


def _members(page: Page) -> tuple[list[Entry], bool] | None:
    """The members of the page's type, and whether they are flags. None if it has none to have."""
    if page.has('id="aliased-type"'):
        return None
    if page.has("method.from_bits_truncate") and page.has("associatedconstant."):
        return list(_flags(page.tree)), True
    if page.has('id="variant.'):
        return list(_variants(page.tree)), False
    return None


def _shows_all(page: Page, declaration: str) -> bool:
    """Whether a variant without a discriminant has none in the source, and none is hidden."""
    version = _VERSION.search(page.text)
    is_recent = version and [*map(int, version[1].split(".")[:2])] >= [1, 75]
    return bool(is_recent) and not re.search("non_exhaustive|variants omitted", declaration)


def _variants(root: Element) -> Iterator[Entry]:
    heads = root.xpath("//*[starts-with(@id, 'variant.')][not(contains(substring(@id, 9), '.'))]")
    heads = [head for head in heads if has_class(head, "variant")]
    shown = [_VARIANT.fullmatch(_signature(head)) for head in heads]
    # With fields, a program cannot see an enum's numbers. Named ones stand below their variant.
    has_fields = not all(shown) or root.xpath(_NAMED_FIELDS)
    for head, variant in zip(heads, shown, strict=True):
        notes = _notes_after(head)
        yield Entry(
            head.get("id").removeprefix("variant."),
            variant[1] if variant else None,
            next((prose(note) for note in notes if has_class(note, "docblock")), None),
            _deprecation(notes),
            doubt=NO_NUMBER if has_fields else None,
        )


def _flags(root: Element) -> Iterator[Entry]:
    own = "//*[starts-with(@id, 'associatedconstant.')][not(contains(@class, 'trait-impl'))]"
    for head in root.xpath(own):
        signature = _signature(head)
        constant = re.match(r"pub const (\w++): (\w++)", signature)
        if constant and not re.fullmatch(r"[iu](?:\d++|size)|str|bool", constant[2]):
            bits = _BITS.search(signature)
            toggle = head.getparent().getparent() if head.getparent().tag == "summary" else None
            yield Entry(constant[1], bits[1].strip() if bits else None, _description(toggle))


def _signature(head: Element) -> str:
    return prose(next(head.iterdescendants("code", "h3", "h4"), head)) or ""


def _notes_after(head: Element) -> list[Element]:
    notes = []
    for sibling in head.itersiblings():
        if sibling.tag == "h2" or has_class(sibling, "variant"):
            break
        notes.append(sibling)
    return notes


def _deprecation(notes: Sequence[Element]) -> str | None:
    marks = (find(note, None, "deprecated") for note in notes)
    return next(filter(None, map(prose, marks)), None)


def _own_description(root: Element) -> str | None:
    """Old versions have no toggle around it."""
    blocks = root.xpath("//*[@id='main']/div[@class='docblock'][not(preceding-sibling::h2)]")
    return _description(find(root, "details", "top-doc")) or prose(next(iter(blocks), None))


def _description(toggle: Element | None) -> str | None:
    if toggle is None:
        return None
    return prose(find(toggle, "div", "docblock"))
