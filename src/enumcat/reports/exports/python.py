"""A Python module of `enum` classes."""

import keyword
from collections.abc import Iterator, Sequence

from enumcat.catalogue.model import integer_of
from enumcat.catalogue.search import is_flags
from enumcat.reports.escaping import printable
from enumcat.reports.exports.shaping import Shaped, TargetRules

# `enum` and `str` are used by the classes; members named `name` or `value` would hide their own.
DIALECT = TargetRules(
    "Python",
    frozenset({*keyword.kwlist, "enum", "str", "mro", "name", "value"}),
    lambda value: True,
)


def write(enums: Sequence[Shaped], origin: str) -> Iterator[str]:
    """The lines of the module."""
    yield from (
        '"""Written by enumcat. Do not edit."""',
        "",
        f"# The enums of {printable(origin)}.",
    )
    yield from ("", "import enum")
    for shaped in enums:
        yield from ("", "", f"# {shaped.comment}", f"class {shaped.name}({_bases(shaped)}):")
        for name, value, comment, _ in shaped.constants:
            yield f"    {name} = {value!r}" + (f"  #: {comment}" if comment else "")
        for omission in shaped.omissions:
            yield f"    # {omission}"
        if not shaped.constants:
            yield "    pass"


def _bases(shaped: Shaped) -> str:
    numbers = [integer_of(constant.value) for constant in shaped.constants]
    if None not in numbers:
        combinable = is_flags(shaped.enum) and all((number or 0) >= 0 for number in numbers)
        if combinable:
            return "enum.IntFlag"
        return "enum.IntEnum"
    strings = all(isinstance(constant.value, str) for constant in shaped.constants)
    if strings:
        return "str, enum.Enum"
    return "enum.Enum"
