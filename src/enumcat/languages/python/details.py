"""What a sighting says about a Python class, and would not about any other enum."""

from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from enumcat.catalogue.findings import Declaration, Details

NAME = "python"


class ClassDetails(Details, frozen=True):
    """Whether a class is an enum can only be told from these, once the whole site is read."""

    bases: tuple[str, ...] = ()
    """As qualified as the page allows."""
    overrides: tuple[str, ...] = ()
    """Which of `_value_` and `_generate_next_value_` the class is seen to redefine."""
    looks_like_enum: bool = False
    """It has the signature or the members that only an enum has."""

    def merged(self, others: Sequence[Details]) -> Self:
        sightings: list[ClassDetails] = [
            self,
            *(other for other in others if isinstance(other, ClassDetails)),
        ]
        return replace(
            self,
            bases=next((each.bases for each in sightings if each.bases), ()),
            overrides=tuple({hook for each in sightings for hook in each.overrides}),
            looks_like_enum=any(each.looks_like_enum for each in sightings),
        )


def class_details(enum: Declaration) -> ClassDetails:
    """The details of a Python class."""
    return enum.details if isinstance(enum.details, ClassDetails) else ClassDetails()
