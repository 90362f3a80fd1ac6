"""The main flow: locations to pages, pages to findings, findings to a catalogue."""

from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING, Self

from msgspec import Struct
from msgspec.structs import replace

from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.errors import EnumcatError, UpstreamError
from enumcat.catalogue.findings import Finding, is_enum
from enumcat.catalogue.forms import Role
from enumcat.catalogue.model import Catalogue, Notice
from enumcat.catalogue.settings import Settings
from enumcat.catalogue.urls import is_url, with_secrets
from enumcat.parsers.collector import Collector
from enumcat.project.jobs import Job
from enumcat.resolve.build import build
from enumcat.resolve.site import constant_languages
from enumcat.resolve.values_from import Tree
from enumcat.scrapers.local import read_local
from enumcat.scrapers.locations import page_prefix
from enumcat.scrapers.page_filter import PageFilter

if TYPE_CHECKING:
    from enumcat.scrapers.web.client import Client


class Observer:
    """Hears how a run is getting on. This one keeps quiet."""

    def progress(self, location: str, done: int, total: int) -> None:
        """So many of a location's pages are read, of so many that are known."""

    def tell(self, message: str) -> None:
        """Something that the user should know before the run ends."""


class Extraction(Struct, frozen=True, kw_only=True):
    """A catalogue, and what tells whether its pages were read whole."""

    catalogue: Catalogue
    formats: dict[str, str | None]
    """For each page read, the name of the parser that recognised it."""
    copies_of_home: set[str]
    named_pages: set[str]
    """Those that an enum's page names as saying more about it."""
    landings: dict[str, str]
    """Where each URL's redirects have led."""


class Session(ExitStack):
    """What the jobs of one run share. The HTTP client is made only if a job needs it."""

    def __init__(
        self,
        contact: str | None = None,
        *,
        offline: bool = False,
        reload: bool = False,
        observer: Observer | None = None,
    ) -> None:
        super().__init__()
        self._contact = contact
        self._reload = reload
        self.offline = offline
        self.observer = observer or Observer()
        self._client: Client | None = None

    def __enter__(self) -> Self:
        return self

    @property
    def client(self) -> "Client":
        """The run's one HTTP client."""
        if self._client is None:
            from enumcat.scrapers.web.client import Client

            client = Client(self._contact, offline=self.offline, reload=self._reload)
            self._client = self.enter_context(client)
        return self._client

    @property
    def requests(self) -> int:
        """How many HTTP requests have been made."""
        if not self._client:
            return 0
        return self._client.requests

    def run(self, job: Job) -> Extraction:
        """Read the job's locations and make their catalogue."""
        settings = job.settings
        trees, listings = self._read_source_code(job)
        collector = Collector(settings.parser, settings.select)
        landings = {}
        for location in {with_secrets(location): location for location in job.locations}.values():
            page_filter = self._page_filter(location, job, collector)
            page_filter.prefix, page_filter.held = page_prefix(location, job.locations), job.held
            landings[location] = self._read(page_filter, job)
        catalogue = build([*collector.judged(), *listings], settings, trees)
        has_unknowns = any(
            warning.code == WarningCode.UNKNOWN_VALUE for warning in catalogue.warnings
        )
        if has_unknowns and job.is_remote and settings.crawl == "indexes":
            self.observer.tell('crawl = "all" may find macros that the unknown values need')
        if not (catalogue.enums or settings.constants) and constant_languages(collector.findings):
            self.observer.tell(
                "there is no enum, but there are constants; to follow them, pass --constants or "
                "set constants = true"
            )
        named_pages: set[str] = set()
        for finding in collector.findings:
            if is_enum(finding):
                named_pages.update(finding.origin.related)
        return Extraction(
            catalogue=replace(
                catalogue,
                library=job.library,
                release=job.release,
                settings=settings.digest(),
                generators=collector.generators(),
                warnings=(
                    *collector.not_understood(catalogue),
                    *collector.missed(),
                    *catalogue.warnings,
                ),
            ),
            formats=collector.formats,
            copies_of_home=collector.copies_of_home(),
            named_pages=named_pages,
            landings=landings,
        )

    def _read_source_code(self, job: Job) -> tuple[list[Tree], list[Finding]]:
        """The files of `values_from`, and the code on any page of HTML that it names."""
        trees: list[Tree] = []
        listings: list[Finding] = []
        for name, location in job.values_from:
            collector = Collector()
            page_filter = self._page_filter(location, job, collector)
            page_filter.settings, page_filter.role = Settings(), Role.SOURCE
            try:
                self._read(page_filter, job)
            except EnumcatError as error:
                # Source that is not there is a fault, unlike documentation that is not there yet.
                kind = UpstreamError if isinstance(error, UpstreamError) else type(error)
                raise kind(f"values_from: {error}") from None
            if collector.files or not collector.findings:
                trees.append(Tree(str(name), collector.files))
                listings += (found for found in collector.findings if isinstance(found, Notice))
            else:
                listings += collector.findings
        return trees, listings

    def _page_filter(self, location: str, job: Job, collector: Collector) -> PageFilter:
        return PageFilter(
            collector=collector,
            settings=job.settings,
            location=location,
            force=job.force,
            progress=partial(self.observer.progress, location),
            tell=self.observer.tell,
        )

    def _read(self, page_filter: PageFilter, job: Job) -> str:
        """Read one location. Returns where its redirects have led."""
        if not is_url(page_filter.location):
            read_local(page_filter)
            return page_filter.location
        from enumcat.scrapers.web.source import read_url

        return read_url(
            page_filter.location, self.client, job.access(page_filter.location), page_filter
        )
