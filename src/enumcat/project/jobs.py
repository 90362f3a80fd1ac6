"""What one catalogue is to be made from, and how the API's loose arguments become that."""

import os
from collections.abc import Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from typing import TYPE_CHECKING, NamedTuple, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from enumcat.catalogue.errors import InputError
from enumcat.catalogue.settings import Settings, listed
from enumcat.catalogue.urls import PLACE, hide_secrets, is_url, with_release
from enumcat.scrapers.locations import same_origin

if TYPE_CHECKING:
    from enumcat.scrapers.web.client import Access

Location: TypeAlias = str | os.PathLike[str]


class SourceCode(NamedTuple):
    """One location of `values_from`."""

    name: str
    """As the user wrote it."""
    location: str


class Job(Struct, frozen=True, kw_only=True):
    """The settings of one catalogue, with their locations filled in and made ready to read."""

    locations: Sequence[str]
    settings: Settings = Settings()
    library: str | None = None
    release: str | None = None
    values_from: Sequence[SourceCode] = ()
    rate: float | None = None
    secret_headers: Mapping[str, str] = {}
    """The settings' headers with their variables filled in."""
    held: AbstractSet[str] = frozenset()
    """The pages that the stored catalogue depends on."""
    force: bool = False
    """Go on without pages that fail."""

    @property
    def is_remote(self) -> bool:
        """Whether the job needs the network."""
        return any(map(is_url, (*self.locations, *(code.location for code in self.values_from))))

    def access(self, location: str) -> "Access":
        """How to ask for a location. Only the hosts of the documentation get its headers."""
        from enumcat.scrapers.web.client import Access

        if any(same_origin(own, location) for own in self.locations):
            return Access(location, self.rate, self.secret_headers, self.settings.headers)
        return Access(location, self.rate)


class ValueOptions(Struct, frozen=True):
    """The flags, such as `--values-from` and `-D`, that add to what the config says."""

    values_from: Sequence[str] = ()
    define: Mapping[str, bool | int | str] = {}
    assume: bool | None = None
    """None leaves it to the config."""
    constants: bool | list[str] = False

    @classmethod
    def of(
        cls,
        values_from: Location | Iterable[Location],
        define: Mapping[str, bool | int | str] | None,
        assume: bool | None,
        constants: bool | Iterable[str],
    ) -> Self:
        """The options, from the API's arguments."""
        wanted = constants if isinstance(constants, bool) else listed(constants)
        return cls(paths_of(values_from), dict(define or {}), assume, wanted)

    def applied_to(self, job: Job) -> Job:
        """The job with these options. `{release}` in a location is the job's."""
        values_from = list(job.values_from)
        for template in self.values_from:
            if PLACE in template and not job.release:
                raise InputError(
                    f"values_from {template} needs a release's name, and none is given"
                )
            location = with_release(template, job.release or "")
            values_from.append(SourceCode(location, location))
        settings = replace(
            job.settings,
            values_from=[*listed(job.settings.values_from), *self.values_from] or None,
            define={**job.settings.define, **self.define},
            assume=job.settings.assume if self.assume is None else self.assume,
            constants=job.settings.constants or self.constants,
        )
        return replace(job, settings=settings, values_from=values_from)


def location_of(given: Location) -> str:
    """A location that a program has passed, without its secrets."""
    return hide_secrets(os.fspath(given))


def paths_of(given: Location | Iterable[Location]) -> list[str]:
    """One location or several, as a list."""
    if isinstance(given, str | os.PathLike):
        return [location_of(given)]
    return [location_of(location) for location in given]
