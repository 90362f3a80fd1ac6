"""Which pages of a site are read, and in what order. The generators say; this only queues."""

import posixpath
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from msgspec.structs import replace

from enumcat.catalogue.errors import InputError, UpstreamError
from enumcat.catalogue.findings import Declaration, Finding
from enumcat.parsers import registry
from enumcat.parsers.links import links
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Generator, Lead, Need
from enumcat.scrapers.web.client import parse_url
from enumcat.scrapers.web.crawl import Crawl, page_name
from enumcat.scrapers.web.sitemaps import listed_pages


class Queue:
    """The pages that are known of and not yet read. To a generator it is `Crawled`."""

    def __init__(self, crawl: Crawl) -> None:
        self._crawl = crawl
        self._waiting: dict[Need, dict[str, None]] = {need: {} for need in Need}
        self._spare: dict[tuple[str, str | None], Lead] = {}
        self._generators: dict[Generator, None] = {}
        self._entered: set[tuple[Generator, str | None]] = set()
        self._indexed: tuple[str, ...] = ()
        """The folders whose pages an index names, so that no link there need be followed."""
        self._has_named = False
        self._has_sitemap = False

    @property
    def findings(self) -> Sequence[Finding]:
        return self._crawl.intake.harvest.findings

    @property
    def spare(self) -> Sequence[Lead]:
        return list(self._spare.values())

    @property
    def asked(self) -> Mapping[str, bool]:
        intake = self._crawl.intake
        names = (intake.prefix + name for name in self._crawl.seen)
        return {name: bool(intake.harvest.formats.get(name)) for name in names}

    def is_due(self, name: str) -> bool:
        path = self._crawl.path_of(name)
        return path is not None and self._crawl.is_due(path)

    def read_site(self, path: str, home: Page) -> None:
        """Read every page that can hold an enum, and then what those enums need."""
        if index := self._crawl.intake.selection.index:
            self._read_given_index(index)
        else:
            self._follow(path, home)
        self._drain(Need.GUESS, Need.NAMED)
        if not self._has_named and not self._indexed:
            listed = listed_pages(self._crawl, home)
            self._has_sitemap = bool(listed)
            self._waiting[Need.LINK] |= dict.fromkeys(listed)
        self._drain(*Need)
        self.read_related()
        for generator in self._generators:
            for batch in generator.missing(self):
                for need, leads in groupby(batch, key=lambda lead: lead.need):
                    self._read_named((lead.target for lead in leads), need)

    def read_related(self, *, listings_only: bool = False) -> None:
        """Read the pages that the enums found so far name as saying more about them."""
        start = 0
        while fresh := self.findings[start:]:
            start += len(fresh)
            enums = (each for each in fresh if isinstance(each, Declaration))
            pages = [page for enum in enums for page in enum.origin.related]
            if listings_only:
                pages = list(filter(registry.is_listing, pages))
            self._read_named(pages, Need.NAMED)

    def _read_named(self, names: Iterable[str], need: Need) -> None:
        self._crawl.read(map(self._crawl.path_of, names), need)

    def _drain(self, *needs: Need) -> None:
        while need := next((need for need in needs if self._waiting[need]), None):
            paths, self._waiting[need] = self._waiting[need], {}
            wanted = [path for path in paths if self._is_wanted(path, need)]
            for path, page in self._crawl.visit(wanted, need):
                self._follow(path, page)

    def _is_wanted(self, path: str, need: Need) -> bool:
        """A page that `include` leaves out is still fetched if only its links can find others."""
        if need is Need.LINK and path.startswith(self._indexed):
            return False
        is_hub = need is Need.GUESS or (need is Need.LINK and not self._has_sitemap)
        return is_hub or self._crawl.is_due(path)

    def _follow(self, path: str, page: Page) -> None:
        recognised = registry.recognise(page)
        if recognised and not path.startswith(self._indexed):
            self._enter(recognised, path, page)
        if path.startswith(self._indexed):
            return
        try:
            if recognised:
                self._add(recognised.generator.leads(page), path)
            else:
                self._add((Lead(target, Need.LINK) for target in links(page)), path)
        except InputError as error:  # The page's markup is past a limit.
            self._crawl.intake.skip(page.name, str(error))

    def _enter(self, recognised: registry.Recognised, path: str, page: Page) -> None:
        """At the first page of each site, take up its generator's indexes and lists."""
        generator, match = recognised
        root = None if match.root is None else self._crawl.path(match.root + "./", path)
        if (generator, root) in self._entered:
            return
        self._entered.add((generator, root))
        self._generators[generator] = None
        if root is None:
            root = posixpath.join(posixpath.dirname(path), "")
        for name in generator.indexes(page):
            data = self._crawl.file(self._crawl.root + root + name)
            if data and (leads := generator.read_index(data)):
                self._add(leads, root)
                self._indexed += (root,)
                return
        self._add((Lead(name, Need.GUESS) for name in generator.lists(page)), root)

    def _read_given_index(self, index: str) -> None:
        url = str(parse_url(index, base=parse_url(self._crawl.root)))
        data = self._crawl.file(url)
        if data is None:
            raise UpstreamError(f"{url} cannot be had; correct `index`, or leave it out")
        readers = [generator for generator in registry.generators() if generator.index_title]
        for generator in readers:
            if (leads := generator.read_index(data)) is not None:
                self._add(leads, "")
                self._generators[generator] = None
                self._indexed = ("",)
                return
        kinds = " or ".join(dict.fromkeys(str(generator.index_title) for generator in readers))
        raise UpstreamError(f"{url} is not {kinds}; correct `index`, or leave it out")

    def _add(self, leads: Iterable[Lead], base: str) -> None:
        for lead in leads:
            path = self._crawl.path(lead.target, base)
            if path is None:
                continue
            name = self._crawl.intake.prefix + page_name(path)
            if not lead.spare:
                self._waiting[lead.need][path] = None
                self._has_named |= lead.need is Need.NAMED
            elif (name, lead.defines) not in self._spare:
                self._spare[name, lead.defines] = replace(lead, target=name)
