"""What one catalogue is to be made from, and how the API's loose arguments become that."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from enumcat.catalogue.errors import InputError
from enumcat.catalogue.urls import (
    PLACE,
    hide_secrets,
    with_release,
)
from enumcat.resolve.rules import Rules
from enumcat.scrapers.intake import Selection
from enumcat.scrapers.locations import is_url, same_origin

if TYPE_CHECKING:
    from enumcat.scrapers.web.client import Access

Location: TypeAlias = str | os.PathLike[str]


class SourceCode(NamedTuple):
    """One location of `values_from`."""

    name: str
    """As the user wrote it."""
    location: str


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
    header_profile: str = ""
    values_from: Sequence[SourceCode] = ()
    trusts_cache: bool = False
    """Ask the host only for what the cache lacks."""

    @property
    def is_remote(self) -> bool:
        """Whether the job needs the network."""
        return any(map(is_url, (*self.locations, *(each.location for each in self.values_from))))

    def access(self, location: str) -> "Access":
        """How to ask for a location. Only the hosts of the documentation get its headers."""
        from enumcat.scrapers.web.client import Access

        if any(same_origin(each, location) for each in self.locations):
            return Access(location, self.rate, self.headers, self.header_profile, self.trusts_cache)
        return Access(location, self.rate, trusts_cache=self.trusts_cache)


class ValueOptions(Struct, frozen=True):
    """`--values-from`, `-D`, `-U` and `--assume`, which add to what the config says."""

    values_from: Sequence[str] = ()
    define: Mapping[str, bool | int | str] = {}
    assume: bool | None = None
    """None leaves it to the config."""

    @classmethod
    def of(
        cls,
        values_from: Location | Iterable[Location],
        define: Mapping[str, bool | int | str] | None,
        assume: bool | None,
    ) -> Self:
        """The options, from the API's arguments."""
        return cls(paths_of(values_from), dict(define or {}), assume)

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
        define = {**job.rules.define, **self.define}
        assume = job.rules.assume if self.assume is None else self.assume
        rules = replace(job.rules, define=define, assume=assume)
        return replace(job, rules=rules, values_from=values_from)


def location_of(given: Location) -> str:
    """A location that a program has passed, without its secrets."""
    return hide_secrets(os.fspath(given))


def paths_of(given: Location | Iterable[Location]) -> list[str]:
    """One location or several, as a list."""
    return list(map(location_of, [given] if isinstance(given, str | os.PathLike) else given))


def listed(names: Iterable[str]) -> list[str]:
    """Names as a list. One string is one name, not a name for each of its letters."""
    return [names] if isinstance(names, str) else list(names)
