"""Reading many pages: each is parsed once, and only its findings are kept."""

import posixpath
import re
from collections.abc import Iterator

from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import Declaration, Evidence, Finding, SourceFile, Unparsed, is_enum
from enumcat.catalogue.forms import Role
from enumcat.catalogue.model import Catalogue, Notice
from enumcat.catalogue.names import plural
from enumcat.languages.registry import SCHEMA_SUFFIXES, by_suffix
from enumcat.parsers.common.inventory import enums_in
from enumcat.parsers.common.markup import narrowed
from enumcat.parsers.common.mentions import mentioned_enums
from enumcat.parsers.common.signing import signers
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Generator, Match, Strength
from enumcat.parsers.registry import Recognised, generator_named, recognise
from enumcat.resolve.explain import unread_enums

_ENUM = re.compile(r"\b[Ee]num(?:s|erations?)?\b")


class Collector:
    """The findings of all pages read so far."""

    def __init__(self, parser: str | None = None, select: str | None = None) -> None:
        self.findings: list[Finding] = []
        self.formats: dict[str, str | None] = {}
        """For each page, the name of the parser that recognised it."""
        self._digests: dict[str, int] = {}
        self.files: dict[str, str] = {}
        """The text of each source file that only supplies values. Few of them will be read."""
        self._generators: set[str] = set()
        self._generated: set[str] = set()
        """The pages that a known generator has made."""
        self._reference_sites: dict[str, str] = {}
        """For each location, a site in it that has a generator's API reference."""
        self._source_files: dict[str, str] = {}
        """The location of each page that is a file of source code."""
        self._strangers: dict[str, list[str]] = {}
        """For each generator that has no reader, its pages that speak of enums."""
        self._mentions: dict[str, set[str]] = {}
        """For each page, the names of what it calls enums."""
        self._in_inventories: dict[str, set[str]] = {}
        self._forced = generator_named(parser) if parser else None
        self._select = select

    def add(self, page: Page, location: str = "", role: Role | None = None) -> None:
        """Read a page. If that raises, nothing of it is kept. A `role` overrides the page's own."""
        if role is Role.SOURCE and not page.is_html:
            self.files[page.name] = page.text
            return
        self.formats[page.name] = None
        self._digests[page.name] = hash(page.text)
        recognised, selected = self._recognise(page), self._selected(page)
        if recognised is None:
            self._note_mentions(selected, None, role)
            return
        generator, match = recognised
        # One folder may hold several builds, each with its own settings.
        site = f"{location} {generator.name} {_root_folder(page, match)}"
        found = [_placed(finding, site, role) for finding in _parse(generator, page, selected)]
        if generator.title is None:
            self._note_stranger(page, location)
        else:
            self._generated.add(page.name)
            if any(enum.form.documents for enum in filter(is_enum, found)):
                self._reference_sites.setdefault(location, site)
        if not (page.name in self._source_files or generator.crawler.is_listing(page.name)):
            called_enums = self._note_mentions(selected, generator, role)
            found = [_as_mentioned(finding, called_enums) for finding in found]
        self.findings += found
        self.formats[page.name] = generator.name
        if match.generator:
            self._generators.add(match.generator)

    def add_inventory(self, name: str, data: bytes) -> None:
        """Take note of the enums that an `objects.inv` names."""
        for page, enum in enums_in(data):
            path = posixpath.join(posixpath.dirname(name), page)
            self._in_inventories.setdefault(path, set()).add(enum)

    def judged(self) -> Iterator[Finding]:
        """The findings. Beside a generator's reference, a source file is only an example.

        What source code keeps to itself only supplies values, unless nothing in it is public.
        """
        with_public = set()
        for found in self.findings:
            if isinstance(found, Declaration) and found.in_file and found.in_file.is_public:
                with_public.add(self._source_files.get(found.source.page))
        for finding in self.findings:
            if isinstance(finding, Declaration):
                if not self._is_twin(finding.source.page):
                    yield self._with_role(finding, with_public)
            # A syntax error in a listing loses nothing, since a listing documents nothing.
            elif not isinstance(finding, Unparsed) or finding.page in self._source_files:
                yield finding

    def not_understood(self, catalogue: Catalogue) -> Iterator[Notice]:
        """Name each unknown generator of whose enums none, or not all, could be read."""
        read = {enum.source.page for enum in catalogue.enums if enum.source}
        unread = set()
        for warning in catalogue.warnings:
            if warning.code == WarningCode.UNREADABLE_ENUM:
                unread.add(warning.page)
        for generator, pages in sorted(self._strangers.items()):
            if read.isdisjoint(pages) or not unread.isdisjoint(pages):
                message = (
                    f"{generator} made {plural(len(pages), 'page')} with the word enum, and "
                    "enumcat has no reader for it; only code blocks and tables are read there"
                )
                yield Notice(WarningCode.UNKNOWN_GENERATOR, min(pages), message)

    def missed(self) -> Iterator[Notice]:
        """A warning for each page that calls something an enum, which no reader has found."""
        known = names.Known()
        for enum in filter(is_enum, self.findings):
            if enum.form.role is not Role.SOURCE and not self._is_twin(enum.source.page):
                known.update([enum.name, enum.details.alias, *enum.member_names])
        for page, mentioned in sorted(self._mentions.items()):
            if not self._select:  # An inventory does not say in which part of a page an enum is.
                mentioned = mentioned | self._in_inventories.get(page, set())
            lost = []
            # Of two spellings of one name, the fuller is the one to show.
            for name in sorted(mentioned, key=lambda name: (-len(name), name)):
                if name not in known:
                    lost.append(name)
                    known.update([name])
            if lost:
                yield unread_enums(page, sorted(lost), "is called an enum", "are called enums")

    def generators(self) -> tuple[str, ...]:
        """Who made the pages. A bare name is left out beside the same name with a version."""
        known = sorted(self._generators)
        return tuple(
            name for name in known if not any(other.startswith(name + " ") for other in known)
        )

    def copies_of_home(self) -> set[str]:
        """The pages that have the very text of a folder's index page, though they are not one."""
        homes = {name for name in self._digests if posixpath.basename(name).startswith("index.")}
        digests = {self._digests[name] for name in homes}
        return {name for name, digest in self._digests.items() if digest in digests} - homes

    def _with_role(self, enum: Declaration, with_public: set[str | None]) -> Finding:
        location = self._source_files.get(enum.source.page)
        if location is None or not enum.form.documents:
            return enum
        if location in self._reference_sites:
            return _placed(enum, self._reference_sites[location], Role.EXAMPLE)
        if location in with_public and enum.in_file and not enum.in_file.is_public:
            return _placed(enum, enum.site, Role.SOURCE)
        return enum

    def _is_twin(self, page: str) -> bool:
        """Whether a page is the Markdown copy that some sites put beside each page of HTML."""
        return page.endswith(".md") and page.removesuffix(".md") + ".html" in self._generated

    def _note_mentions(
        self, page: Page, generator: Generator | None, role: Role | None
    ) -> set[str]:
        """Remember what may be an enum on a page. Returns the names that it calls enums."""
        if role:
            return set()
        mentions = mentioned_enums(page, generator)
        self._mentions[page.name] = mentions.called | mentions.likely
        return set(map(names.last, mentions.called))

    def _note_stranger(self, page: Page, location: str) -> None:
        if by_suffix(page.name.rpartition(".")[2]) or page.name.endswith(SCHEMA_SUFFIXES):
            self._source_files[page.name] = location
        elif page.is_html and signers(page) and _ENUM.search(page.text):
            self._strangers.setdefault(signers(page)[-1][:60], []).append(page.name)

    def _recognise(self, page: Page) -> Recognised | None:
        if self._forced is None:
            return recognise(page)
        match = self._forced.detect(page) or Match(Strength.WORDS, self._forced.title)
        return Recognised(self._forced, match)

    def _selected(self, page: Page) -> Page:
        if self._select and page.is_html:
            return Page(page.name, narrowed(page.text, self._select).encode(), "utf-8", page.url)
        return page


def _parse(generator: Generator, page: Page, selected: Page) -> Iterator[Finding]:
    if selected is page:
        yield from generator.parse(page)
        return
    # `select` chooses what is documented. Macros and listings only keep values right.
    yield from filter(_is_evidence, generator.parse(page))
    for finding in generator.parse(selected):
        if not _is_evidence(finding):
            yield finding


def _as_mentioned(finding: Finding, called_enums: set[str]) -> Finding:
    """A reader may see a class, and yet miss that its page calls it an enum."""
    if called_enums and is_enum(finding) and names.last(finding.name) in called_enums:
        return replace(finding, details=finding.details.called_an_enum())
    return finding


def _root_folder(page: Page, match: Match) -> str:
    if match.root is None:
        return "."
    return posixpath.normpath(posixpath.join(posixpath.dirname(page.name), match.root))


def _placed(finding: Finding, site: str, role: Role | None) -> Finding:
    if isinstance(finding, Declaration) and role:
        finding = replace(finding, form=replace(finding.form, role=role))
    if isinstance(finding, Declaration | SourceFile):
        finding = replace(finding, site=site)
    return finding


def _is_evidence(finding: Finding) -> bool:
    if isinstance(finding, Declaration):
        return finding.form.role is Role.SOURCE
    return isinstance(finding, Evidence | SourceFile)
