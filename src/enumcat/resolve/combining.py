"""One declaration from several sightings of the same enum."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from enumcat.catalogue import forms, names
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import Declaration, Doubt, Entry
from enumcat.catalogue.forms import Completeness, Form


def combine(sightings: Sequence[Declaration]) -> Declaration:
    """The most complete sighting gives the members and their order; the others fill it in."""
    if len(sightings) == 1:
        return sightings[0]
    disowned: set[str] = set().union(*(sighting.origin.disowned for sighting in sightings))
    if disowned:
        sightings = [_without(sighting, disowned) for sighting in sightings]
    ranked = sorted(sightings, key=_completeness, reverse=True)
    fullest, *others = ranked
    entries, form = _all_members(fullest, others)
    return replace(
        _with_best_wording(fullest, ranked),
        entries=entries,
        form=form,
        underlying_type=_first(sighting.underlying_type for sighting in ranked),
        details=fullest.details.merged([other.details for other in others]),
    )


def _all_members(
    fullest: Declaration, others: Sequence[Declaration]
) -> tuple[tuple[Entry, ...], Form]:
    """The members of all sightings, and how far their order can then be trusted."""
    entries, form = fullest.entries, fullest.form
    for other in others:
        has_more = not other.member_names <= fullest.member_names
        if form == forms.SUMMARY and has_more:
            form = forms.TABLE  # The summary leaves members out, so it cannot be counted.
        if form.is_code and not other.form.is_countable and has_more:
            entries, other = _outdated(entries, fullest, other)
        if form.is_code and other.form.is_code:
            entries = _bound_to_counting(entries, other)
        in_order = fullest.form.is_countable and other.form.is_countable
        entries = _fill_in(entries, other, in_order=in_order)
    return entries, form


def _with_best_wording(enum: Declaration, sightings: Sequence[Declaration]) -> Declaration:
    """The enum with its fullest name and description, and the page that says the most."""
    by_detail = sorted(sightings, key=_detail, reverse=True)
    originals = [sighting for sighting in by_detail if not sighting.origin.inherited] or by_detail
    related: dict[str, None] = {}
    description = None
    for sighting in by_detail:
        related |= dict.fromkeys(sighting.origin.related)
        if len(sighting.description or "") > len(description or ""):
            description = sighting.description
    best = originals[0].origin
    return replace(
        enum,
        name=_most_qualified(sighting.name for sighting in originals),
        scope=_most_qualified(sighting.scope for sighting in originals),
        source=originals[0].source,
        description=description,
        deprecated=_first(sighting.deprecated for sighting in by_detail),
        origin=replace(
            enum.origin, identity=best.identity, inherited=best.inherited, related=tuple(related)
        ),
    )


def _bound_to_counting(entries: Sequence[Entry], other: Declaration) -> tuple[Entry, ...]:
    """An initialiser that only one of two pieces of code has must agree with counting."""
    is_bare = {entry.name: not entry.expression for entry in other.entries if entry.name}
    return tuple(
        replace(entry, implicit=True)
        if is_bare.get(entry.name) is bool(entry.expression)
        else entry
        for entry in entries
    )


def _outdated(
    entries: Sequence[Entry], code: Declaration, table: Declaration
) -> tuple[tuple[Entry, ...], Declaration]:
    """Code that lacks a documented member may be of another release, and cannot place that one."""
    doubt = Doubt(
        WarningCode.CONFLICTING_PAGES, f"the code on {code.source.page} lacks some members"
    )
    shown = code.member_names
    rows = (
        entry if entry.expression or entry.name in shown else replace(entry, doubt=doubt)
        for entry in table.entries
    )
    unproven = tuple(replace(entry, unproven=True) for entry in entries)
    return unproven, replace(table, entries=tuple(rows))


def _without(sighting: Declaration, members: set[str]) -> Declaration:
    entries = tuple(entry for entry in sighting.entries if entry.name not in members)
    return replace(sighting, entries=entries, origin=replace(sighting.origin, disowned=frozenset()))


def _most_qualified(spellings: Iterable[str | None]) -> str | None:
    return max(spellings, key=lambda name: len(names.split(name)))


def _fill_in(entries: Sequence[Entry], other: Declaration, *, in_order: bool) -> tuple[Entry, ...]:
    twins = {entry.name: entry for entry in reversed(other.entries) if entry.name}
    theirs = _predecessors(other.entries) if in_order else {}
    ours = _predecessors(entries)
    extra: dict[str | None, list[Entry]] = {}
    after: str | None = None
    for entry in other.entries:
        if entry.name in ours:
            after = entry.name
        elif entry.name:
            extra.setdefault(after, []).append(entry)

    result = list(_disputed(extra.pop(None, []), other))
    for entry in entries:
        merged = entry.enriched(twins[entry.name]) if entry.name in twins else entry
        before = theirs.get(entry.name, "")
        moved = before != "" and before != ours[entry.name]
        result += _disputed([merged], other) if moved else [merged]
        result += _disputed(extra.pop(entry.name, []), other)
    return tuple(result)


def _predecessors(entries: Sequence[Entry]) -> dict[str, str | None]:
    """The name before each name: None at the start, and empty after a gap."""
    shown = [entry.name for entry in entries]
    return dict(zip(shown, [None, *shown], strict=False))


def _disputed(entries: Iterable[Entry], other: Declaration) -> list[Entry]:
    """Entries whose place is in dispute cannot be counted."""
    if not other.form.is_countable:
        return list(entries)
    doubt = Doubt(
        WarningCode.CONFLICTING_PAGES, f"{other.source.page} lists other members, or another order"
    )
    return [entry if entry.expression else replace(entry, doubt=doubt) for entry in entries]


def _completeness(sighting: Declaration) -> tuple[bool, Completeness, bool, int, bool]:
    count = len(sighting.member_names)
    has_values = any(entry.expression for entry in sighting.entries)
    return count > 0, sighting.form.completeness, sighting.form.ordered, count, has_values


def _detail(sighting: Declaration) -> tuple[int, bool]:
    described = sum(bool(entry.description) for entry in sighting.entries)
    on_own_page = (sighting.origin.identity or "").startswith(sighting.source.page + "#")
    return described, on_own_page


def _first(values: Iterable[str | None]) -> str | None:
    for value in values:
        if value is not None:
            return value
    return None
