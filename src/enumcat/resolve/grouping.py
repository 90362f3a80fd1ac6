"""Which sightings show the same enum."""

from collections.abc import Hashable, Iterable, Iterator

from enumcat.catalogue import names
from enumcat.catalogue.findings import Declaration, Form
from enumcat.languages.c.tokens import texts
from enumcat.resolve.combining import combine, member_names


def merge_sightings(sightings: Iterable[Declaration]) -> list[Declaration]:
    """One declaration for each enum. The order of the pages does not matter."""
    in_order = sorted(sightings, key=lambda sighting: sighting.source.page)
    return _absorb_partial(_merge_namesakes(_merge_by_identity(in_order)))


def _merge_by_identity(sightings: list[Declaration]) -> list[Declaration]:
    groups: dict[Hashable, list[Declaration]] = {}
    for index, sighting in enumerate(sightings):
        groups.setdefault(sighting.identity or index, []).append(sighting)
    return [combine(group) for group in groups.values()]


def _merge_namesakes(enums: list[Declaration]) -> list[Declaration]:
    groups: list[list[Declaration]] = []
    by_key: dict[Hashable, list[list[Declaration]]] = {}
    for enum in enums:
        keys = list(_keys(enum))
        candidates = (group for key in keys for group in by_key.get(key, ()))
        group = next((group for group in candidates if _are_one(group[0], enum)), None)
        if group is None:
            groups.append(group := [])
            for key in keys:
                by_key.setdefault(key, []).append(group)
        group.append(enum)
    return [combine(group) for group in groups]


def _keys(enum: Declaration) -> Iterator[Hashable]:
    python = enum.language == "python"
    if enum.name:
        yield python, enum.name
    elif not _is_nameless_table(enum):
        for member in sorted(member_names(enum)):
            yield enum.scope, member
            # An inherited copy stands in another scope, but Doxygen keeps its anchor.
            yield enum.source.anchor or enum.scope, member


def _are_one(first: Declaration, second: Declaration) -> bool:
    ours, theirs = member_names(first), member_names(second)
    if first.language == "python" or not ours or not theirs:
        return True
    if 2 * len(ours & theirs) <= min(len(ours), len(theirs)):
        return False
    if min(first.form, second.form) < Form.SUMMARY or not _may_differ(first, second):
        return True
    # A generator shows an enum once on a page.
    same_page = first.source.page == second.source.page and not (
        first.inherited or second.inherited
    )
    return not (same_page and not first.identity) and _spelling(first) == _spelling(second)


def _may_differ(first: Declaration, second: Declaration) -> bool:
    """Two headers may each have an `enum state`, and flat text drops the classes of two `Mode`s."""
    if first.identity and second.identity:
        return True
    return first.form == second.form == Form.SUMMARY and len(names.split(first.name)) < 2


def _spelling(enum: Declaration) -> list[tuple[str, list[str]]]:
    return [(entry.name, texts(entry.expression or "")) for entry in enum.entries]


def _is_nameless_table(enum: Declaration) -> bool:
    return not enum.name and not enum.identity and enum.form == Form.TABLE


def _absorb_partial(enums: list[Declaration]) -> list[Declaration]:
    """Text renderings lose scopes and even names. Find such an enum's fuller twin by members."""
    members = [member_names(enum) for enum in enums]
    holders: dict[str, list[int]] = {}
    for index, enum in enumerate(enums):
        for member in () if _is_nameless_table(enum) else members[index]:
            holders.setdefault(member, []).append(index)
    groups = {index: [enum] for index, enum in enumerate(enums)}
    for index, enum in enumerate(enums):
        if enum.identity or not members[index]:
            continue
        rarest = min((holders.get(member, []) for member in members[index]), key=len)
        hosts = [i for i in rarest if members[index] <= members[i] and _is_fuller(enums[i], enum)]
        exact = [i for i in hosts if members[i] == members[index]]
        hosts = exact if exact or enum.form >= Form.SUMMARY else hosts
        if len(hosts) == 1 and hosts[0] in groups:
            groups[hosts[0]] += groups.pop(index)
        elif hosts and _is_nameless_table(enum):
            del groups[index]  # It describes one of several enums, and adds no member to any.
    return [combine(group) for group in groups.values()]


def _is_fuller(host: Declaration, part: Declaration) -> bool:
    if _is_nameless_table(part):
        return host.language != "python"
    if bool(host.name) != bool(part.name) or part.form == Form.CODE == host.form:
        return False
    whole, tail = names.split(host.name or host.scope), names.split(part.name or part.scope)
    same_family = (host.language == "python") == (part.language == "python")
    return same_family and len(whole) > len(tail) and names.ends_with(whole, tail)
