"""What a language's reader finds in the user's own code."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from enumcat.catalogue.model import Value
from enumcat.catalogue.names import Path
from enumcat.languages.integers import IntType


class Group(NamedTuple):
    """What holds some constants together."""

    path: Path = ()
    kind: Literal["enum", "list", "table"] = "list"
    """A list is a module or a class, and may mirror many enums. A table is a dict or an object."""
    line: int = 0
    """What tells it from another of the same name, or of none."""
    is_nominal: bool = False
    """It writes no number and asks for no layout, so its code may go by the names alone."""


class Spelling(NamedTuple):
    """A plain literal with its sign, and where it stands. `column` counts bytes of UTF-8."""

    line: int
    column: int
    text: str


class Constant(Struct, frozen=True):
    """One named value. It is None where the file alone does not settle it."""

    name: str
    line: int
    value: Value | None
    group: Group = Group()
    type: IntType | None = None
    literal: Spelling | None = None
    counted: bool = False


class Block(NamedTuple):
    """The lines of a definition, which a comment may head."""

    first: int
    last: int


class Condition(NamedTuple):
    """Lines that only some builds or runs take."""

    first: int
    last: int


class Unreadable(NamedTuple):
    """A syntax error."""

    line: int


class File(NamedTuple):
    """One file of the user's, with Unix line ends."""

    text: str
    path: str
    beside: Callable[[str], str | None]
    """The text of another, by its path from this one's folder, if there is one."""


Sighting: TypeAlias = Constant | Block | Condition | Unreadable
Reader: TypeAlias = Callable[[File], Iterable[Sighting]]


def unless_disputed(constants: Sequence[Constant]) -> Iterator[Constant]:
    """A name with two values, as in both arms of a condition, has none that can be trusted."""
    values: dict[tuple[Group, str], set[Value | None]] = {}
    for constant in constants:
        values.setdefault((constant.group, constant.name), set()).add(constant.value)
    for constant in constants:
        is_disputed = len(values[constant.group, constant.name]) > 1
        yield replace(constant, value=None, literal=None) if is_disputed else constant
