"""Reading documentation into a catalogue."""

from collections.abc import Iterable, Mapping
from typing import get_args

from enumcat.catalogue.errors import InputError
from enumcat.catalogue.model import Catalogue, Value
from enumcat.catalogue.settings import CrawlMode, Settings, listed
from enumcat.catalogue.urls import Url
from enumcat.project.jobs import Job, Location, ValueOptions, paths_of
from enumcat.project.session import Session


def extract(
    *locations: Location | Iterable[Location],
    library: str | None = None,
    release: str | None = None,
    parser: str | None = None,
    select: str | None = None,
    include: Iterable[str] = (),
    exclude: Iterable[str] = (),
    index: str | None = None,
    crawl: CrawlMode = "all",
    constants: bool | Iterable[str] = False,
    drop: Iterable[str] = (),
    pin: Mapping[str, Value] | None = None,
    count: bool | Iterable[str] = True,
    assume: bool = False,
    values_from: Location | Iterable[Location] = (),
    define: Mapping[str, bool | int | str] | None = None,
) -> Catalogue:
    """Read documentation into one catalogue.

    A location is a file, a folder, a zip or tar archive, a URL, or `-` for standard input. The
    keyword arguments mean what the keys of the same names mean in `enumcat.toml`.

    Raises `InputError` for a location that cannot be read, and `UpstreamError` for a site that
    cannot be had whole.
    """
    flat = [location for given in locations for location in paths_of(given)]
    if not flat:
        raise InputError("extract needs at least one location")
    if crawl not in get_args(CrawlMode):
        raise InputError(f'crawl must be "all" or "indexes", not {crawl!r}')
    settings = Settings(
        include=listed(include),
        exclude=listed(exclude),
        select=select,
        parser=parser,
        index=index and Url(index),
        crawl=crawl,
        drop=listed(drop),
        pin=dict(pin or {}),
        count=count if isinstance(count, bool) else listed(count),
    )
    job = Job(locations=flat, settings=settings, library=library, release=release)
    with Session() as session:
        return session.run(
            ValueOptions.of(values_from, define, assume, constants).applied_to(job)
        ).catalogue
