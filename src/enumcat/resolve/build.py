"""From the findings of all pages to the catalogue."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.findings import Declaration, Finding, Note
from enumcat.catalogue.model import Catalogue, Enum, Member, value_key
from enumcat.languages.outcome import Outcome
from enumcat.languages.protocol import Ruling
from enumcat.resolve import explain
from enumcat.resolve.rules import Rules, apply_rules
from enumcat.resolve.site import Site


def build(findings: Iterable[Finding], rules: Rules) -> Catalogue:
    """Merge what the pages show, apply the user's rules, and work out every value once."""
    site = Site(findings)
    # Rules may name what the documentation shows, or a true name that only the source has.
    nameable = [_with_true_names(enum, site) for enum in site.enums]
    rulings, notices = apply_rules(rules, nameable)
    ruled = [
        (_prepared(enum, ruling, site), ruling)
        for enum, ruling in zip(site.enums, rulings, strict=True)
    ]
    resolved = [each for each in _resolve(ruled, site) if not each.ruling.omitted]

    notes: dict[str, list[Note]] = {}
    for note in site.notes:
        notes.setdefault(note.page, []).append(note)
    # An enum whose every name proved to be a macro leaves only its warning.
    shown = (
        each
        for each in resolved
        if any(e.listed for e in each.enum.entries) or not each.enum.entries
    )
    enums = sorted((_enum(each, site, notes) for each in shown), key=_sort_key)
    notices += explain.namesakes(enums)
    notices += [*site.notices, *explain.unknown_values(resolved), *explain.unread(site.unreadable)]
    return Catalogue(
        enums=tuple(enums),
        warnings=tuple(sorted(set(notices), key=lambda n: (n.code, n.page or "", n.message))),
    )


def _with_true_names(enum: Declaration, site: Site) -> Declaration:
    sources = site.sources.of(enum)
    masked = tuple(entry for source in sources for entry in source.entries if entry.suffix)
    return replace(enum, entries=enum.entries + masked)


def _prepared(enum: Declaration, ruling: Ruling, site: Site) -> Declaration:
    kept = tuple(e for e in enum.entries if not e.name or e.name not in ruling.dropped)
    enum = replace(enum, entries=kept)
    return site.resolvers[enum.language].checked(enum, site.source_of(enum), ruling)


def _resolve(ruled: list[tuple[Declaration, Ruling]], site: Site) -> Iterator[explain.Resolved]:
    for language, resolver in site.resolvers.items():
        enums = [enum for enum, _ in ruled if enum.language == language]
        rulings = [ruling for enum, ruling in ruled if enum.language == language]
        yield from map(explain.Resolved, enums, rulings, resolver.outcomes(enums, rulings))


def _enum(resolved: explain.Resolved, site: Site, notes: dict[str, list[Note]]) -> Enum:
    enum = resolved.enum
    record = Enum(
        name=enum.name,
        scope=None if enum.name else enum.scope,
        language=enum.language or None,
        underlying_type=enum.underlying_type,
        description=enum.description,
        deprecated=enum.deprecated,
        ordered=enum.form.ordered,
        source=enum.source,
        members=tuple(_members(resolved, notes.get(enum.source.page, []))),
    )
    return site.resolvers[enum.language].described(record, enum)


def _members(resolved: explain.Resolved, notes: Sequence[Note]) -> Iterator[Member]:
    first_with: dict[object, str] = {}
    listed: dict[str, Member] = {}
    for entry, outcome in zip(resolved.enum.entries, resolved.outcomes, strict=True):
        if not entry.listed or entry.name in resolved.ruling.dropped:
            continue
        listed[entry.name] = Member(
            name=entry.name,
            value=outcome.value,
            basis=outcome.basis,
            expression=entry.expression,
            alias_of=outcome.alias_of or _earlier_twin(resolved.enum, outcome, first_with),
            description=entry.description,
            notes=tuple(dict.fromkeys(note.text for note in notes if entry.name in note.names)),
            deprecated=entry.deprecated,
        )
        first_with.setdefault(value_key(outcome.value), entry.name)
    yield from listed.values()


def _earlier_twin(enum: Declaration, outcome: Outcome, first_with: dict[object, str]) -> str | None:
    """Of two members with one value the later is the alias, so the order must be the source's."""
    known = enum.form.ordered and outcome.value is not None
    return first_with.get(value_key(outcome.value)) if known else None


def _sort_key(enum: Enum) -> tuple[bool, str, list[str], str]:
    members = [member.name for member in enum.members]
    page = enum.source.page if enum.source else ""
    return enum.name is None, names.title(enum.name, enum.scope), members, page
