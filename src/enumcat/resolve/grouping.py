"""Which sightings show the same enum."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import product

from enumcat.catalogue import forms, names
from enumcat.catalogue.findings import Declaration
from enumcat.resolve.combining import combine


def merge_sightings(sightings: Iterable[Declaration]) -> list[Declaration]:
    """One declaration for each enum. The order of the pages does not matter."""
    in_order = sorted(sightings, key=_page)
    return _absorb_partial(_merge_namesakes(_merge_by_identity(in_order)))


def _merge_by_identity(sightings: list[Declaration]) -> list[Declaration]:
    groups: dict[Hashable, list[Declaration]] = {}
    for index, sighting in enumerate(sightings):
        groups.setdefault(sighting.origin.identity or index, []).append(sighting)
    return [combine(group) for group in groups.values()]


def _merge_namesakes(enums: list[Declaration]) -> list[Declaration]:
    """Sightings are one enum only if they share a member, so they are looked up by theirs."""
    groups: list[list[Declaration]] = []
    places: dict[Hashable, dict[int, None]] = {}
    # A sighting with no members joins any namesake, so it waits until those are known.
    for enum in sorted(enums, key=lambda enum: not enum.member_names):
        keys = list(_keys(enum))
        lists = [places.get(key, {}) for key in keys if key[-1] or not enum.member_names]
        candidates = sorted({index for known in lists for index in known})
        index = next(
            (index for index in candidates if _are_one(groups[index][0], enum)), len(groups)
        )
        if index == len(groups):
            groups.append([])
        groups[index].append(enum)
        for key in keys:
            places.setdefault(key, {})[index] = None
    return [combine(sorted(group, key=_page)) for group in groups]


def _keys(enum: Declaration) -> Iterator[tuple[str | None, ...]]:
    """Each ends in a member's name, or in nothing for the enum as a whole."""
    if enum.name:
        for member in ("", *enum.member_names):
            yield enum.language, enum.name, member
            # A file's or a derived class's page may show a copy under another scope and address.
            if enum.origin.fingerprint:
                yield enum.origin.fingerprint, names.last(enum.name), member
    elif not _is_nameless_table(enum):
        for member in enum.member_names:
            yield enum.scope, member
            # An inherited copy stands in another scope, but keeps its anchor.
            yield enum.source.anchor or enum.scope, member


def _page(sighting: Declaration) -> str:
    return sighting.source.page


def _are_one(first: Declaration, second: Declaration) -> bool:
    ours, theirs = first.member_names, second.member_names
    if not ours or not theirs:
        return True
    if 2 * len(ours & theirs) <= min(len(ours), len(theirs)):
        return False
    are_whole = first.form.is_countable and second.form.is_countable
    if not ((are_whole or first.form == second.form == forms.TABLE) and _may_differ(first, second)):
        return True
    # A generator shows an enum once on a page.
    is_copy = first.origin.inherited or second.origin.inherited
    same_page = first.source.page == second.source.page and not is_copy
    return not (same_page and not first.origin.identity) and _spelling(first) == _spelling(second)


def _may_differ(first: Declaration, second: Declaration) -> bool:
    """Two headers may each have an `enum state`, and flat text drops the classes of two `Mode`s."""
    if first.source.parser != second.source.parser:
        return False  # Two generators show the same header, each in its own way.
    if first.origin.identity and second.origin.identity:
        return True
    return first.form == second.form == forms.SUMMARY and len(names.split(first.name)) < 2


def _spelling(enum: Declaration) -> list[tuple[str, str]]:
    return [(entry.name, "".join((entry.expression or "").split())) for entry in enum.entries]


def _is_nameless_table(enum: Declaration) -> bool:
    return not enum.name and not enum.origin.identity and enum.form == forms.TABLE


def _absorb_partial(enums: list[Declaration]) -> list[Declaration]:
    """Text renderings lose scopes and even names. Find such an enum's fuller twin by members."""
    twins = _Twins(enums)
    groups = {index: [enum] for index, enum in enumerate(enums)}
    for index, enum in enumerate(enums):
        if enum.origin.identity and not enum.origin.may_lack_scope:
            continue
        hosts = twins.fuller_than(index)
        if len(hosts) == 1 and hosts[0] in groups:
            groups[hosts[0]] += groups.pop(index)
        elif hosts and _is_nameless_table(enum):
            del groups[index]  # It describes one of several enums, and adds no member to any.
    return [combine(group) for group in groups.values()]


class _Twins:
    """Some enums, by each of their members and by each ending of their names."""

    def __init__(self, enums: list[Declaration]) -> None:
        self._enums = enums
        self._members = [enum.member_names for enum in enums]
        self._holders: dict[tuple[str, names.Path | None], list[int]] = {}
        for index, enum in enumerate(enums):
            if _is_nameless_table(enum):
                continue
            whole = names.split(enum.name or enum.scope)
            endings = [None, *(whole[start + 1 :] for start in range(len(whole)))]
            for key in product(self._members[index], endings):
                self._holders.setdefault(key, []).append(index)

    def fuller_than(self, index: int) -> list[int]:
        """The enums that have all the members of one, under a longer name."""
        enum, members = self._enums[index], self._members[index]
        ending = None if _is_nameless_table(enum) else names.split(enum.name or enum.scope)
        holders = (self._holders.get((member, ending), []) for member in members)
        hosts = [
            other
            for other in min(holders, key=len, default=[])
            if members <= self._members[other] and _is_fuller(self._enums[other], enum)
        ]
        exact = [other for other in hosts if self._members[other] == members]
        if exact or enum.form.is_countable:
            return exact
        return hosts


def _is_fuller(host: Declaration, part: Declaration) -> bool:
    """For a host that has the part's members, and its name within more scopes."""
    if host.language != part.language:
        return False
    if _is_nameless_table(part):
        return True
    if bool(host.name) != bool(part.name) or (part.form.is_code and host.form.is_code):
        return False
    return not part.origin.may_lack_scope or _spelling(host) == _spelling(part)
