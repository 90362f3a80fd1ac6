"""The main flow: locations to pages, pages to findings, findings to a catalogue."""

from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING, Self

from msgspec import Struct
from msgspec.structs import replace

from enumcat.catalogue.errors import EnumcatError, UpstreamError
from enumcat.catalogue.findings import Declaration, Finding
from enumcat.catalogue.forms import Role
from enumcat.catalogue.model import Catalogue, Notice
from enumcat.catalogue.urls import (
    with_secrets,
)
from enumcat.parsers.harvest import Harvest
from enumcat.project.jobs import Job
from enumcat.resolve.build import build
from enumcat.resolve.supplied import Tree
from enumcat.scrapers.intake import Intake, Selection
from enumcat.scrapers.local import read_local
from enumcat.scrapers.locations import is_url, page_prefix

if TYPE_CHECKING:
    from enumcat.scrapers.web.client import Client


class Observer:
    """Hears how a run is getting on. This one keeps quiet."""

    def progress(self, location: str, done: int, total: int) -> None:
        """So many of a location's pages are read, of so many that are known."""

    def tell(self, message: str) -> None:
        """Something that the user should know before the run ends."""


class Extraction(Struct, frozen=True):
    """A catalogue, and what tells whether its pages were read whole."""

    catalogue: Catalogue
    formats: dict[str, str | None]
    """For each page read, the name of the parser that recognised it."""
    copies_of_home: set[str]
    named_pages: set[str]
    """Those that an enum's page names as saying more about it."""
    landings: dict[str, str]
    """Where each URL's redirects have led."""
    covered: dict[str, str]
    """By their URLs, the pages on which a new enum would show in an index."""


class Session(ExitStack):
    """What the jobs of one run share. The HTTP client is made only if a job needs it."""

    def __init__(
        self, contact: str | None = None, *, offline: bool = False, observer: Observer | None = None
    ) -> None:
        super().__init__()
        self._contact = contact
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

            self._client = self.enter_context(Client(self._contact, offline=self.offline))
        return self._client

    @property
    def requests(self) -> int:
        """How many HTTP requests have been made."""
        return self._client.requests if self._client else 0

    def run(self, job: Job) -> Extraction:
        """Read the job's locations and make their catalogue."""
        trees, listings = self._read_source_code(job)
        harvest = Harvest(job.parser, job.select)
        for location in {with_secrets(each): each for each in job.locations}.values():
            self._read(location, job, harvest, page_prefix(location, job.locations))
        catalogue = build([*harvest.judged(), *listings], job.rules, trees)
        is_puzzled = any(each.code == "unknown-value" for each in catalogue.warnings)
        if is_puzzled and job.is_remote and job.selection.crawl == "indexes":
            self.observer.tell('crawl = "all" may find macros that the unknown values need')
        named = replace(
            catalogue,
            library=job.library,
            release=job.release,
            generators=harvest.generators(),
            warnings=(*harvest.not_understood(catalogue), *catalogue.warnings),
        )
        related = (
            each.origin.related for each in harvest.findings if isinstance(each, Declaration)
        )
        named_pages = {page for pages in related for page in pages}
        return Extraction(
            named,
            harvest.formats,
            harvest.copies_of_home(),
            named_pages,
            harvest.landings,
            harvest.covered,
        )

    def _read_source_code(self, job: Job) -> tuple[list[Tree], list[Finding]]:
        """The files of `values_from`, and the code on any page of HTML that it names."""
        trees: list[Tree] = []
        listings: list[Finding] = []
        for name, location in job.values_from:
            harvest = Harvest()
            selection = Selection(force=job.selection.force, role=Role.SOURCE)
            own = replace(job, selection=selection)
            try:
                self._read(location, own, harvest, "")
            except EnumcatError as error:
                # Source that is not there is a fault, unlike documentation that is not there yet.
                kind = UpstreamError if isinstance(error, UpstreamError) else type(error)
                raise kind(f"values_from: {error}") from None
            if harvest.files or not harvest.findings:
                trees.append(Tree(str(name), harvest.files))
                listings += (each for each in harvest.findings if isinstance(each, Notice))
            else:
                listings += harvest.findings
        return trees, listings

    def _read(self, location: str, job: Job, harvest: Harvest, prefix: str) -> None:
        intake = Intake(
            harvest,
            job.selection,
            location,
            prefix,
            partial(self.observer.progress, location),
            self.observer.tell,
        )
        if not is_url(location):
            read_local(intake)
            return
        from enumcat.scrapers.web.source import read_url

        read_url(location, self.client, job.access(location), intake)
        harvest.landings[location] = intake.landing
