"""A constant is known by its name alone, so one release's groups can be laid over another's."""

from collections.abc import Sequence

from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.model import Enum, Member


def regrouped(enums: Sequence[Enum], like: Sequence[Enum]) -> list[Enum]:
    """The enums, with each constant in the group, or the C enum, that holds it in `like`."""
    if all(enum.kind == "enum" for enum in enums):
        return list(enums)
    homes = _homes(like)
    groups: dict[tuple[str, str | None, str | None], tuple[Enum, list[Member]]] = {}
    for group in enums:
        if group.kind == "constants":
            for member in group.members:
                home = homes.get((_scope_of_members(group), member.name), group)
                groups.setdefault(_key(home), (home, []))[1].append(member)
    result = []
    for enum in enums:
        if enum.kind != "enum":
            continue
        if enum.name and _key(enum) in groups:
            _, moved = groups.pop(_key(enum))
            enum = replace(enum, members=(*enum.members, *moved), ordered=False)
        result.append(enum)
    for home, members in groups.values():
        result.append(replace(home, members=tuple(members), ordered=False))
    return result


def _homes(enums: Sequence[Enum]) -> dict[tuple[names.Path, str], Enum]:
    """The group or enum of each name that code uses on its own, without the enum's name."""
    homes = {}
    for enum in enums:
        if enum.kind == "constants" or (enum.language in ("c", "c++") and not enum.scoped):
            for member in enum.members:
                homes[_scope_of_members(enum), member.name] = enum
    return homes


def _key(enum: Enum) -> tuple[str, str | None, str | None]:
    return enum.kind, enum.scope, enum.name


def _scope_of_members(enum: Enum) -> names.Path:
    if enum.kind == "enum" and enum.name:
        return names.split(enum.name)[:-1]
    return names.split(enum.scope)
