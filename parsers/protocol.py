"""What a generator is: how its pages are recognised, read and found."""

import enum
from collections.abc import Iterator, Mapping, Sequence
from typing import Protocol

from msgspec import Struct

from enumcat.catalogue.findings import Finding
from enumcat.parsers.common.links import links
from enumcat.parsers.page import Page


class Strength(enum.IntEnum):
    """How sure a generator is that a page is its own. The strongest match reads the page."""

    WORDS = enum.auto()
    """The page names the generator, as any prose might."""
    CODE = enum.auto()
    """The page may quote an enum as code."""
    MARKUP = enum.auto()
    """The page has the generator's markup or layout."""
    SIGNATURE = enum.auto()
    """The generator has signed the page, so no other need be asked."""


class Match(Struct, frozen=True):
    """A generator's claim to a page."""

    strength: Strength
    generator: str | None = None
    """What made the page, with its version if the page gives one."""
    root: str | None = None
    """A link from the page to its site's root folder, such as `../`, if the page shows it."""


class Need(enum.Enum):
    """Why a page is asked for, which decides what its absence means."""

    GUESS = enum.auto()
    """It may well not exist."""
    NAMED = enum.auto()
    """The generator names it, so it must be one of the generator's pages."""
    LINK = enum.auto()
    """Some page links to it. It could be anything."""


class Lead(Struct, frozen=True):
    """A page worth knowing of."""

    target: str
    need: Need
    spare: bool = False
    """It is fetched only if `missing` asks for it."""
    defines: str | None = None
    """A name that a spare page is known to define."""
    is_index: bool = False
    """It is a further part of an enum index."""
    unlikely: bool = False
    """An index names the page, but no enum on it. Only its prose may hold one."""


class Crawled(Protocol):
    """A crawl so far. Here, and in what `missing` yields, pages go by their names in findings."""

    @property
    def findings(self) -> Sequence[Finding]:
        """What the pages show, in the order read."""

    @property
    def spare(self) -> Sequence[Lead]:
        """Links saved, to fetch only if needed."""

    @property
    def asked(self) -> Mapping[str, bool]:
        """Each page that was asked for, and whether it proved to be documentation."""

    @property
    def may_search(self) -> bool:
        """Whether spare pages may be looked through, though nothing says which is needed."""

    def is_due(self, name: str) -> bool:
        """Whether the user wants the page, and it has not been asked for."""


class Crawler:
    """How the pages of a generator's site are found. This one follows every link."""

    index_title: str | None = None
    """What people call the file that `read_index` reads."""
    index_is_whole = True
    """False if enums may stand on pages that the index does not name at all."""
    asset_folders: tuple[str, ...] = ()
    """Folders in which the generator puts no page. Their names start with an underscore."""

    def way_to_listings(self, home: Page) -> str:
        """A link from the first page to a folder above it that holds the site's listings too."""
        return ""

    def indexes(self, page: Page) -> Sequence[str]:
        """Files at the site's root that name all pages with enums, so no link need be followed."""
        return ()

    def likely_indexes(self, page: Page, library: str) -> Sequence[str]:
        """Guesses at an index that has no fixed name. `add` tries them, and writes `index`."""
        return ()

    def read_index(self, data: bytes) -> list[Lead] | None:
        """The pages that an index names, from the root. None if the file is no such index."""
        return None

    def lists(self, page: Page) -> Iterator[list[str]]:
        """Pages at the root that lead to the others, though no link may lead to them.

        Each batch is tried only if none of the one before is there.
        """
        return iter(())

    def enum_indexes(self, page: Page) -> list[str]:
        """Files at the root that name the pages with documented enums, though not with others."""
        return []

    def read_enum_index(self, index: Page) -> Iterator[Lead]:
        """The pages that such a file names, and its further parts, from the root."""
        return iter(())

    def leads(self, page: Page) -> Iterator[Lead]:
        """The links worth following."""
        for target in links(page):
            yield Lead(target, Need.LINK)

    def is_listing(self, name: str) -> bool:
        """Whether a page of this name is a copy of a source file, which only supplies values."""
        return False

    def missing(self, site: Crawled) -> Iterator[list[Lead]]:
        """More pages that the enums need. Each batch is read before the next is asked for."""
        return iter(())


class Generator(Protocol):
    """One generator's pages, as HTML or as text."""

    name: str
    title: str | None = None
    """What people call the generator. None for a reader of anybody's pages."""
    crawler: Crawler = Crawler()
    always_says_enum: bool = False
    """Its HTML has that word in the line of each enum, so a search for missed ones can be quick."""

    def detect(self, page: Page) -> Match | None:
        """Whether the page is this generator's. It is asked of every page, so only scan text."""

    def parse(self, page: Page) -> Iterator[Finding]:
        """What the page shows."""
