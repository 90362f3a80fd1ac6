"""A constant is known by its name alone, so one release's groups can be laid over another's."""

from collections.abc import Sequence

from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.model import Enum, Member


def regrouped(enums: Sequence[Enum], like: Sequence[Enum]) -> list[Enum]:
    """The enums, with each constant in the group, or the C enum, that holds it in `like`."""
    if all(enum.kind == "enum" for enum in enums):
        return list(enums)
    homes = {
        (_scope_of_members(enum), member.name): enum
        for enum in like
        if enum.kind == "constants" or (enum.language in ("c", "c++") and not enum.scoped)
        for member in enum.members
    }
    result = [enum for enum in enums if enum.kind == "enum"]
    groups: dict[tuple[str, str | None, str | None], tuple[Enum, list[Member]]] = {}
    for enum in enums:
        for member in enum.members if enum.kind == "constants" else ():
            home = homes.get((_scope_of_members(enum), member.name), enum)
            groups.setdefault(_key(home), (home, []))[1].append(member)
    for at, enum in enumerate(result):
        if enum.name and _key(enum) in groups:
            members = (*enum.members, *groups.pop(_key(enum))[1])
            result[at] = replace(enum, members=members, ordered=False)
    result += (replace(home, members=tuple(own), ordered=False) for home, own in groups.values())
    return result


def _key(enum: Enum) -> tuple[str, str | None, str | None]:
    return enum.kind, enum.scope, enum.name


def _scope_of_members(enum: Enum) -> names.Path:
    if enum.kind == "enum" and enum.name:
        return names.split(enum.name)[:-1]
    return names.split(enum.scope)
