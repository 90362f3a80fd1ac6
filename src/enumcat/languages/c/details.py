"""What a sighting says about a C or C++ enum, and would not about any other."""

from collections.abc import Sequence
from typing import Literal, Self, TypeAlias

from msgspec.structs import replace

from enumcat.catalogue.findings import Declaration, Details
from enumcat.languages.c.directives import Place
from enumcat.languages.c.surroundings import Surroundings

NAME = "c"
"""The plug-in's name. It serves both dialects."""

Dialect: TypeAlias = Literal["c", "c++"]


class CDetails(Details, frozen=True):
    """Each field is None where the page does not say."""

    dialect: Dialect | None = None
    typedef: str | None = None
    scoped: bool | None = None
    flags: bool | None = None
    place: Place | None = None
    body: str | None = None
    """The source between the braces."""
    is_whole: bool = False
    """It stands in a whole file, not in an excerpt that may be abridged."""
    surroundings: Surroundings | None = None
    arguments: str = ""
    """The template arguments of the specialisation that it stands in."""
    is_constant: bool = False
    """It stands for a `const` or `constexpr` variable, which is its one member."""

    @property
    def alias(self) -> str | None:
        return self.typedef

    @property
    def is_variable(self) -> bool:
        return self.is_constant

    def merged(self, others: Sequence[Details]) -> Self:
        sightings: list[CDetails] = [
            self,
            *(other for other in others if isinstance(other, CDetails)),
        ]
        return replace(
            self,
            dialect=max((each.dialect for each in sightings if each.dialect), default=None),
            flags=any(each.flags for each in sightings) or None,
            typedef=next((each.typedef for each in sightings if each.typedef), None),
            scoped=max(
                (each.scoped for each in sightings if each.scoped is not None), default=None
            ),
        )


def c_details(enum: Declaration) -> CDetails:
    """The details of a C or C++ enum."""
    return enum.details if isinstance(enum.details, CDetails) else CDetails()


def with_c_details(enum: Declaration, **changes: object) -> Declaration:
    """The enum with some of its details replaced."""
    return replace(enum, details=replace(c_details(enum), **changes))
