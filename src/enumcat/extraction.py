"""The main flow: locations to pages, pages to findings, findings to a catalogue."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from enumcat.catalogue.errors import InputError
from enumcat.catalogue.model import Catalogue, Value
from enumcat.parsers.harvest import Harvest
from enumcat.resolve.build import build
from enumcat.resolve.rules import Rules
from enumcat.scrapers.intake import Intake, Selection
from enumcat.scrapers.local import read_local
from enumcat.scrapers.locations import is_url, page_prefix, without_secrets

if TYPE_CHECKING:
    from enumcat.scrapers.web.client import Client

Location: TypeAlias = str | os.PathLike[str]
Progress: TypeAlias = Callable[[str, int, int], None]
"""Is told a location, how many of its pages are read, and how many are known."""


class Job(Struct, frozen=True):
    """Everything that one catalogue is made from."""

    locations: Sequence[str]
    library: str | None = None
    release: str | None = None
    rules: Rules = Rules()
    selection: Selection = Selection()
    parser: str | None = None
    select: str | None = None
    rate: float | None = None
    headers: Mapping[str, str] = {}


class Extraction(Struct, frozen=True):
    """A catalogue, and for each page read the name of the parser that recognised it."""

    catalogue: Catalogue
    formats: dict[str, str | None]


class Session(ExitStack):
    """What the jobs of one run share. The HTTP client is made only if a job needs it."""

    def __init__(
        self, contact: str | None = None, *, offline: bool = False, progress: Progress | None = None
    ) -> None:
        super().__init__()
        self._contact = contact
        self.offline = offline
        self._progress = progress or (lambda location, done, total: None)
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
        harvest = Harvest(job.parser, job.select)
        for location in dict.fromkeys(job.locations):
            self._read(location, job, harvest)
        catalogue = build(harvest.findings, job.rules)
        named = replace(
            catalogue, library=job.library, release=job.release, generators=harvest.generators()
        )
        return Extraction(named, harvest.formats)

    def _read(self, location: str, job: Job, harvest: Harvest) -> None:
        shown = without_secrets(location)
        prefix = page_prefix(location, job.locations)
        intake = Intake(
            harvest, job.selection, shown, prefix, lambda *counts: self._progress(shown, *counts)
        )
        if not is_url(location):
            read_local(intake)
            return
        from enumcat.scrapers.web.client import Access
        from enumcat.scrapers.web.source import read_url

        read_url(location, self.client, Access(location, job.rate, job.headers), intake)


def extract(
    *locations: Location | Iterable[Location],
    library: str | None = None,
    release: str | None = None,
    parser: str | None = None,
    select: str | None = None,
    include: Iterable[str] = (),
    exclude: Iterable[str] = (),
    index: str | None = None,
    drop: Iterable[str] = (),
    pin: Mapping[str, Value] | None = None,
    count: bool | Iterable[str] = True,
) -> Catalogue:
    """Read documentation into one catalogue.

    A location is a file, a folder, a zip or tar archive, a URL, or `-` for standard input. The
    keyword arguments mean what the keys of the same names mean in `enumcat.toml`.

    Raises `InputError` for a location that cannot be read, and `UpstreamError` for a site that
    cannot be had whole.
    """
    flat = [
        os.fspath(location)
        for given in locations
        for location in ([given] if isinstance(given, str | os.PathLike) else given)
    ]
    if not flat:
        raise InputError("extract needs at least one location")
    rules = Rules(
        listed(drop), dict(pin or {}), count if isinstance(count, bool) else listed(count)
    )
    selection = Selection(listed(include), listed(exclude), index)
    with Session() as session:
        return session.run(Job(flat, library, release, rules, selection, parser, select)).catalogue


def listed(names: Iterable[str]) -> list[str]:
    """Names as a list. One string is one name, not a name for each of its letters."""
    return [names] if isinstance(names, str) else list(names)
