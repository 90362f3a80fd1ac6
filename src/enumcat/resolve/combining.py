"""One declaration from several sightings of the same enum."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.findings import Declaration, Doubt, Entry, Form

T = TypeVar("T")


def member_names(enum: Declaration) -> set[str]:
    """The names that a sighting shows."""
    return {entry.name for entry in enum.entries if entry.name}


def combine(sightings: Sequence[Declaration]) -> Declaration:
    """The most complete sighting gives the members and their order; the others fill it in."""
    if len(sightings) == 1:
        return sightings[0]
    spine, *others = ranked = sorted(sightings, key=_completeness, reverse=True)
    entries, form = spine.entries, spine.form
    for other in others:
        if form == Form.SUMMARY and not member_names(other) <= member_names(spine):
            form = Form.TABLE  # The summary leaves members out, so it cannot be counted.
        entries = _fill_in(entries, other, in_order=min(spine.form, other.form) >= Form.SUMMARY)
    # The page to link to is the one that says the most.
    told = sorted(ranked, key=_detail, reverse=True)
    own = [sighting for sighting in told if not sighting.inherited] or told
    return replace(
        spine,
        name=max((sighting.name for sighting in own), key=lambda name: len(names.split(name))),
        scope=max((sighting.scope for sighting in own), key=lambda name: len(names.split(name))),
        entries=entries,
        form=form,
        source=own[0].source,
        identity=own[0].identity,
        inherited=own[0].inherited,
        language=max((sighting.language for sighting in ranked), key=lambda name: name or ""),
        scoped=any(s.scoped for s in ranked) or _first(s.scoped for s in ranked),
        typedef=_first(sighting.typedef for sighting in ranked),
        underlying_type=_first(sighting.underlying_type for sighting in ranked),
        description=max((sighting.description for sighting in told), key=lambda t: len(t or "")),
        deprecated=_first(sighting.deprecated for sighting in told),
        related=tuple(dict.fromkeys(page for sighting in told for page in sighting.related)),
        bases=_first(sighting.bases or None for sighting in ranked) or (),
        overrides=tuple({hook for sighting in ranked for hook in sighting.overrides}),
        looks_like_enum=any(sighting.looks_like_enum for sighting in ranked),
    )


def enriched(entry: Entry, twin: Entry) -> Entry:
    """An entry with what its twin on another page adds. A second initialiser must agree later."""
    shown = (entry.expression, *entry.alternatives, twin.expression, *twin.alternatives)
    expression, *alternatives = dict.fromkeys(text for text in shown if text) or [None]
    return replace(
        entry,
        expression=expression,
        alternatives=tuple(text for text in alternatives if text),
        description=entry.description or twin.description,
        deprecated=entry.deprecated or twin.deprecated,
        doubt=entry.doubt if entry.expression or not twin.expression else entry.doubt or twin.doubt,
    )


def one_per_name(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """Entries of which a page shows some twice, as in a docstring and again below it."""
    merged: dict[str, Entry] = {}
    for entry in entries:
        merged[entry.name] = enriched(merged[entry.name], entry) if entry.name in merged else entry
    return tuple(merged.values())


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
        merged = enriched(entry, twins[entry.name]) if entry.name in twins else entry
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
    if other.form < Form.SUMMARY:
        return list(entries)
    doubt = Doubt("conflicting-pages", f"{other.source.page} lists other members, or another order")
    return [entry if entry.expression else replace(entry, doubt=doubt) for entry in entries]


def _completeness(sighting: Declaration) -> tuple[bool, Form, int]:
    return bool(member_names(sighting)), sighting.form, len(member_names(sighting))


def _detail(sighting: Declaration) -> tuple[int, bool]:
    described = sum(bool(entry.description) for entry in sighting.entries)
    on_own_page = (sighting.identity or "").startswith(sighting.source.page + "#")
    return described, on_own_page


def _first(values: Iterable[T | None]) -> T | None:
    return next((value for value in values if value is not None), None)
