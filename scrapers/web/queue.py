"""Which pages of a site are read, and in what order. The generators say; this only queues."""

import posixpath
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from msgspec.structs import replace

from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.errors import InputError, UpstreamError
from enumcat.catalogue.findings import Finding, is_enum
from enumcat.catalogue.model import Notice
from enumcat.catalogue.urls import Url
from enumcat.parsers import registry
from enumcat.parsers.common.links import links
from enumcat.parsers.common.markup import prose
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Generator, Lead, Need
from enumcat.scrapers.web.addresses import folder_of_path, page_name
from enumcat.scrapers.web.client import parse_url
from enumcat.scrapers.web.crawl import Crawl
from enumcat.scrapers.web.sitemaps import listed_pages

_MOST_INDEX_PARTS = 1000

_LONGEST_CHAIN = 250
_MOST_IN_A_ROW = 3_000
_DEEP = 10  # Even the largest manual has each page within so many links of its home.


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
        self._in_an_index: set[str] = set()
        self._is_by_indexes = crawl.page_filter.settings.is_by_indexes
        self._covered: tuple[str, ...] = ()
        """The folders that have an index of their enums, whether or not it ends the search."""
        self._queued: dict[str, set[Lead]] = {}
        """By folder, the leads of its pages that have been taken up."""
        self._has_named = False
        self._has_partial_index = False
        self._has_sitemap = False
        self._home: Page | None = None
        self._trail = Trail()
        self._findings_seen = 0
        self._has_ended_a_trail = False

    @property
    def findings(self) -> Sequence[Finding]:
        return self._crawl.page_filter.collector.findings

    @property
    def spare(self) -> Sequence[Lead]:
        return list(self._spare.values())

    @property
    def asked(self) -> Mapping[str, bool]:
        page_filter = self._crawl.page_filter
        names = (page_filter.prefix + name for name in self._crawl.seen)
        return {name: bool(page_filter.collector.formats.get(name)) for name in names}

    @property
    def may_search(self) -> bool:
        settings = self._crawl.page_filter.settings
        return settings.crawl == "all" or bool(settings.constants)

    def is_due(self, name: str) -> bool:
        path = self._crawl.path_of(name)
        return path is not None and self._crawl.is_due(path)

    def read_site(self, path: str, home: Page) -> None:
        """Read every page that can hold an enum, and then what those enums need."""
        self._home = home
        if index := self._crawl.page_filter.settings.index:
            self._read_given_index(index)
        else:
            self._follow(path, home)
        if not self.may_search and not self._covered:
            self._crawl.page_filter.tell(
                f"{self._crawl.root} has no index of enums, so all is crawled"
            )
        self._drain(Need.NAMED)
        if not self._indexed and (self._has_partial_index or not self._has_named):
            listed = listed_pages(self._crawl, home)
            self._has_sitemap = bool(listed)
            self._waiting[Need.LINK] |= dict.fromkeys(listed)
        self._drain(*Need)
        self._check_home_leads_somewhere(home)
        self.read_related()
        for generator in self._generators:
            for batch in generator.crawler.missing(self):
                for need, leads in groupby(batch, key=lambda lead: lead.need):
                    self._read_named((lead.target for lead in leads), need)

    def read_related(self, *, listings_only: bool = False) -> None:
        """Read the pages that the enums found so far name as saying more about them."""
        start = 0
        while fresh := self.findings[start:]:
            start += len(fresh)
            enums = (finding for finding in fresh if is_enum(finding))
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
            return path in self._in_an_index and self._crawl.is_due(path)
        is_hub = need is Need.LINK and not self._has_sitemap
        return is_hub or self._crawl.is_due(path)

    def _follow(self, path: str, page: Page) -> None:
        recognised = registry.recognise(page)
        if recognised and not path.startswith(self._indexed):
            self._enter(recognised, path, page)
        if path.startswith(self._indexed):
            return
        try:
            if recognised:
                leads = list(recognised.generator.crawler.leads(page))
            else:
                leads = [Lead(target, Need.LINK) for target in links(page)]
            if self._is_by_indexes and path.startswith(self._covered):
                leads = [lead for lead in leads if lead.spare]
            if not self._trail.is_repeat(path, page):
                self._add_unless_endless(leads, path, page)
        except InputError as error:  # The page's markup is past a limit.
            self._crawl.page_filter.skip(page.name, str(error))

    def _add_unless_endless(self, leads: list[Lead], path: str, page: Page) -> None:
        fresh, self._findings_seen = self.findings[self._findings_seen :], len(self.findings)
        held_enums = any(is_enum(finding) for finding in fresh)
        # A menu repeats its links on every page, and they mean the same throughout a folder.
        known = self._queued.setdefault(folder_of_path(path), set())
        leads = [lead for lead in leads if lead not in known]
        resolved = self._resolved(leads, path)
        if self._trail.goes_on(path, [enum.target for enum in resolved], held_enums=held_enums):
            known.update(lead for lead in leads if not lead.target.startswith("?"))
            self._add(resolved)
        elif not self._has_ended_a_trail:
            self._has_ended_a_trail = True
            message = (
                f"the links from {page.name} on seem to have no end and lead to no enum, so they "
                "are not followed; rule such pages out with `exclude`"
            )
            self._crawl.page_filter.collector.findings.append(
                Notice(WarningCode.ENDLESS_SITE, page.name, message)
            )

    def _check_home_leads_somewhere(self, home: Page) -> None:
        """A generator's home page alone is a site that is half deployed, or that has moved."""
        collector, recognised = self._crawl.page_filter.collector, registry.recognise(home)
        is_alone = (
            collector.formats.keys() <= {home.name} and not self._crawl.page_filter.settings.include
        )
        has_dead_links = any(isinstance(finding, Notice) for finding in self.findings)
        has_enums = any(is_enum(finding) for finding in self.findings)
        if (
            recognised
            and recognised.match.generator
            and is_alone
            and has_dead_links
            and not has_enums
        ):
            self._crawl.fail(
                home.name, f"{self._crawl.root} has a home page, but none of its other pages"
            )

    def _enter(self, recognised: registry.Recognised, path: str, page: Page) -> None:
        """At the first page of each site, take up its generator's indexes and lists."""
        generator, match = recognised
        root = None
        if match.root is not None:
            root = self._crawl.path(page.rebased(match.root + "./"), path)
        if (generator, root) in self._entered:
            return
        self._entered.add((generator, root))
        self._generators[generator] = None
        if root is None:
            root = posixpath.join(posixpath.dirname(path), "")
        for name in generator.crawler.indexes(page):
            data = self._crawl.file(self._crawl.root + root + name)
            if data and (leads := generator.crawler.read_index(data)):
                self._add_index(leads, root)
                page_filter = self._crawl.page_filter
                page_filter.collector.add_inventory(page_filter.prefix + root + name, data)
                if generator.crawler.index_is_whole or self._is_by_indexes:
                    self._indexed += (root,)
                else:
                    self._has_partial_index = True
                return
        if self._is_by_indexes and (leads := self._indexed_pages(generator, page, root)):
            self._add_index(leads, root)
        if not self._read_lists(generator, page, root) and page is self._home:
            cause = f"{self._crawl.root} has {generator.title}'s home page, but none of its lists"
            self._crawl.fail(page.name, cause)

    def _indexed_pages(self, generator: Generator, page: Page, root: str) -> list[Lead]:
        """The pages that a generator's enum indexes name. An index may come in many parts."""
        pages: dict[Lead, None] = {}
        asked: set[str] = set()
        parts = generator.crawler.enum_indexes(page)
        while parts and len(asked) < _MOST_INDEX_PARTS:
            asked.update(parts)
            further = set()
            bodies = self._crawl.files(root + part for part in parts)
            for part, body in zip(parts, bodies, strict=True):
                for lead in generator.crawler.read_enum_index(Page(part, body or b"")):
                    if lead.is_index:
                        further.add(lead.target)
                    else:
                        pages[lead] = None
            parts = sorted(further - asked)
        return list(pages)

    def _read_lists(self, generator: Generator, page: Page, root: str) -> bool:
        """False if the generator has lists, and none of them can be had."""
        has_lists = False
        for names in generator.crawler.lists(page):
            has_lists = True
            paths = [root + name for name in names]
            is_at_hand = any(map(self._is_at_hand, paths))
            if self._follow_lists(paths, generator) or is_at_hand:
                return True
        return not has_lists

    def _is_at_hand(self, path: str) -> bool:
        page_filter, name = self._crawl.page_filter, page_name(path)
        return bool(
            page_filter.collector.formats.get(page_filter.prefix + name)
        ) or page_filter.excludes(name)

    def _follow_lists(self, paths: list[str], generator: Generator) -> bool:
        found = False
        for path, page in self._crawl.visit(paths, Need.GUESS):
            recognised = registry.recognise(page)
            found |= recognised is not None and recognised.generator is generator
            self._follow(path, page)
        return found

    def _read_given_index(self, index: str) -> None:
        url = Url(str(parse_url(index, base=parse_url(self._crawl.root))))
        data = self._crawl.file(url)
        if data is None:
            raise UpstreamError(f"{url} cannot be had; correct `index`, or leave it out")
        readers = [
            generator for generator in registry.generators() if generator.crawler.index_title
        ]
        for generator in readers:
            if (leads := generator.crawler.read_index(data)) is not None:
                self._add_index(leads, "")
                self._generators[generator] = None
                self._indexed = ("",)
                return
        kinds = " or ".join(
            dict.fromkeys(str(generator.crawler.index_title) for generator in readers)
        )
        raise UpstreamError(f"{url} is not {kinds}; correct `index`, or leave it out")

    def _add_index(self, leads: list[Lead], root: str) -> None:
        wanted = (lead for lead in leads if not (lead.unlikely and self._is_by_indexes))
        resolved = self._resolved(wanted, root)
        self._in_an_index.update(lead.target for lead in resolved)
        self._covered += (root,)
        self._add(resolved)

    def _resolved(self, leads: Iterable[Lead], base: str) -> list[Lead]:
        """The leads that stay within the site, with paths for targets."""
        paths = ((lead, self._crawl.path(lead.target, base)) for lead in leads)
        return [replace(lead, target=path) for lead, path in paths if path is not None]

    def _add(self, leads: list[Lead]) -> None:
        for lead in leads:
            if lead.spare:
                name = self._crawl.page_filter.prefix + page_name(lead.target)
                self._spare.setdefault((name, lead.defines), replace(lead, target=name))
            else:
                self._waiting[lead.need][lead.target] = None
                self._has_named |= lead.need is Need.NAMED


class Trail:
    """How far the links have led since the last page that held an enum."""

    def __init__(self) -> None:
        self._depths: dict[str, int] = {}
        self._in_a_row = 0
        self._shown: set[tuple[str, int]] = set()

    def is_repeat(self, path: str, page: Page) -> bool:
        """Whether the page was seen before under another query, which then means nothing."""
        if "?" not in path or not page.is_html:
            return False
        key = path.partition("?")[0], hash(prose(page.tree))
        is_repeat = key in self._shown
        self._shown.add(key)
        return is_repeat

    def goes_on(self, path: str, targets: list[str], *, held_enums: bool) -> bool:
        """Note a page and where it leads. False if its links should not be followed."""
        depth = 0 if held_enums else self._depths.get(path, 0)
        self._in_a_row = 0 if held_enums else self._in_a_row + 1
        if depth > _LONGEST_CHAIN or (depth > _DEEP and self._in_a_row > _MOST_IN_A_ROW):
            return False
        for target in targets:
            self._depths.setdefault(target, depth + 1)
        return True
