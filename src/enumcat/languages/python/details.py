"""What a sighting says about a Python class, and would not about any other enum."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from enumcat.catalogue.findings import Declaration, Details
from enumcat.catalogue.names import Path

if TYPE_CHECKING:
    from enumcat.languages.python.modules import Module

NAME = "python"

OWN_AUTO = "_generate_next_value_"
OWN_VALUE = "_value_"
"""The value is worked out in code, from what the member is given."""
FIRST_ARGUMENT = "first argument"
"""The value is the first item of the tuple that the member is given."""
OWN_NEW = "own __new__"
"""In a data type that an enum mixes in, it makes the value."""
UNSEEN_NEW = "__new__"
"""The class has a `__new__` whose code is not shown."""
UNSEEN_INIT = "__init__"
"""The same for `__init__`, which can set the value too, but seldom does."""
MAY_SET_VALUE = "may set the value"
"""The class has a metaclass, a keyword or a method that hands the member to unseen code."""
DECORATED = "decorated"
"""In a data type that an enum mixes in, `@dataclass` or its like may make the value."""
HOOKS = (UNSEEN_NEW, UNSEEN_INIT, OWN_AUTO)
"""The methods that matter where a page shows initialisers as they are written."""


class ClassDetails(Details, frozen=True):
    """Whether a class is an enum can only be told from these, once the whole site is read."""

    bases: tuple[str, ...] = ()
    """As qualified as the page allows."""
    overrides: tuple[str, ...] = ()
    """The hooks below that the class is seen to have."""
    looks_like_enum: bool = False
    """It has the signature or the members that only an enum has."""
    is_called_enum: bool = False
    """Its text says that it is one, so it must not pass in silence if it shows no member."""
    evaluated: bool = False
    """The page shows the values that running the class gave, not its initialisers."""
    module: "Module | None" = None
    """Set if its source is at hand."""
    path: Path = ()
    """Its name within that module."""

    @property
    def may_be_reexported(self) -> bool:
        return True

    def called_an_enum(self) -> Self:
        return replace(self, is_called_enum=True)

    def merged(self, others: Sequence[Details]) -> Self:
        sightings: list[ClassDetails] = [
            self,
            *(other for other in others if isinstance(other, ClassDetails)),
        ]
        return replace(
            self,
            bases=next((sighting.bases for sighting in sightings if sighting.bases), ()),
            overrides=tuple({hook for sighting in sightings for hook in sighting.overrides}),
            looks_like_enum=any(sighting.looks_like_enum for sighting in sightings),
            is_called_enum=any(sighting.is_called_enum for sighting in sightings),
            evaluated=any(sighting.evaluated for sighting in sightings),
        )


def class_details(enum: Declaration) -> ClassDetails:
    """The details of a Python class."""
    if isinstance(enum.details, ClassDetails):
        return enum.details
    return ClassDetails()
