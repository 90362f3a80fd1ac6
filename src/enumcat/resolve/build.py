"""From the findings of all pages to the catalogue."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import Declaration, Finding, Note, Shape
from enumcat.catalogue.model import Catalogue, Enum, Member, Notice, value_key
from enumcat.catalogue.settings import Settings
from enumcat.languages.outcome import Outcome
from enumcat.languages.protocol import Resolver, Ruling
from enumcat.resolve import explain, guesses
from enumcat.resolve.constants import grouped
from enumcat.resolve.rules import apply_rules, macro_settings
from enumcat.resolve.site import Site
from enumcat.resolve.values_from import Tree, idle, read_trees, reconciled


def build(findings: Iterable[Finding], settings: Settings, trees: Sequence[Tree] = ()) -> Catalogue:
    """Merge what the pages show, apply the user's rules, and work out every value."""
    site = Site([*findings, *macro_settings(settings)], constants=bool(settings.constants))
    with_source = site.with_source(read_trees(trees, site)) if trees else site
    site = site.with_enums_of(with_source)
    groups = _constants(with_source, settings)
    # Rules may name what the documentation shows, or a true name that only the source has.
    named = [_with_true_names(enum, with_source) for enum in site.enums]
    rulings, notices = apply_rules(settings, [*named, *(group.enum for group in groups)])
    rulings, group_rulings = rulings[: len(named)], rulings[len(named) :]
    resolved, _ = _resolve(site, rulings)
    if trees:
        from_source, sources = _resolve(with_source, rulings)
        if not groups:
            notices += map(idle, _idle_trees(trees, site, from_source, sources))
        resolved = list(map(reconciled, resolved, from_source, sources))
    resolved += map(_ruled, groups, group_rulings)
    resolved = [enum for enum in resolved if not enum.ruling.omitted]

    notices += _idle_settings(settings, [*site.resolvers.values(), *with_source.resolvers.values()])
    notes: dict[str, list[Note]] = {}
    for note in site.notes:
        notes.setdefault(note.page, []).append(note)
    # An enum whose every name proved to be a macro leaves only its warning.
    shown = (
        enum
        for enum in resolved
        if any(entry.listed for entry in enum.enum.entries) or not enum.enum.entries
    )
    enums = sorted((_enum(item, with_source, notes, settings) for item in shown), key=_sort_key)
    notices += explain.namesakes(enums)
    notices += [*site.notices, *explain.unknown_values(resolved), *explain.unread(site.unreadable)]
    notices += [*map(explain.syntax_error, site.unparsed), *explain.possible_enums(site.possible)]
    return Catalogue(
        enums=tuple(enums),
        warnings=tuple(sorted(set(notices), key=lambda n: (n.code, n.page or "", n.message))),
    )


def _with_true_names(enum: Declaration, site: Site) -> Declaration:
    sources = site.sources.of(enum)
    masked = tuple(entry for source in sources for entry in source.entries if entry.suffix)
    return replace(enum, entries=enum.entries + masked)


def _constants(site: Site, settings: Settings) -> list[explain.Resolved]:
    """The groups of constants. One may depend on an enum, so those are worked out with them."""
    if not settings.constants:
        return []
    constants = list(site.documented_constants())
    resolved, _ = _resolve(site, [Ruling()] * len(site.enums), constants)
    return grouped(resolved[len(site.enums) :], settings.constants)


def _ruled(group: explain.Resolved, ruling: Ruling) -> explain.Resolved:
    entries, outcomes = [], []
    for entry, outcome in zip(group.enum.entries, group.outcomes, strict=True):
        outcome = ruling.over(entry.name, outcome)
        entries.append(replace(entry, listed=entry.name not in ruling.dropped))
        outcomes.append(outcome)
    return explain.Resolved(replace(group.enum, entries=tuple(entries)), ruling, outcomes)


def _resolve(
    site: Site, rulings: Sequence[Ruling], constants: Sequence[Declaration] = ()
) -> tuple[list[explain.Resolved], list[Declaration | None]]:
    """Each enum with its outcomes, and the source code that it was checked against."""
    enums, sources = [], []
    for enum, ruling in zip(site.enums, rulings, strict=True):
        kept = tuple(
            entry for entry in enum.entries if not entry.name or entry.name not in ruling.dropped
        )
        enum = replace(enum, entries=kept)
        sources.append(site.source_of(enum))
        enum = site.resolvers[enum.language].checked(enum, sources[-1], ruling)
        enums.append(guesses.mark_unproven(enum, ruling))
    enums += constants
    rulings = [*rulings, *(Ruling() for _ in constants)]
    outcomes: dict[int, list[Outcome]] = {}
    for language, resolver in site.resolvers.items():
        own = [index for index, enum in enumerate(enums) if enum.language == language]
        found = resolver.outcomes(
            [enums[index] for index in own], [rulings[index] for index in own]
        )
        outcomes.update(zip(own, found, strict=True))
    return [
        explain.Resolved(e, rulings[index], outcomes[index]) for index, e in enumerate(enums)
    ], sources


def _idle_trees(
    trees: Sequence[Tree],
    site: Site,
    from_source: list[explain.Resolved],
    sources: list[Declaration | None],
) -> Iterator[Tree]:
    """A tree that defines no enum may still hold macros, so try the values without it."""
    defining = {source.source.anchor for source in sources if source}
    for tree in trees:
        if tree.location not in defining:
            others = read_trees([other for other in trees if other is not tree], site)
            without, _ = _resolve(site.with_source(others), [enum.ruling for enum in from_source])
            if [enum.outcomes for enum in without] == [enum.outcomes for enum in from_source]:
                yield tree


def _idle_settings(settings: Settings, resolvers: list[Resolver]) -> Iterator[Notice]:
    """A `define` changes nothing on a page that shows no source, and the user should know."""
    used = {name for resolver in resolvers for name in resolver.settings_used()}
    for name in settings.define.keys() - used:
        message = f'define "{name}" has no effect: no source at hand uses it for an enum'
        yield Notice(WarningCode.UNMATCHED_RULE, None, message)


def _enum(
    resolved: explain.Resolved, site: Site, notes: dict[str, list[Note]], settings: Settings
) -> Enum:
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
        members=tuple(_members(resolved, notes.get(enum.source.page, []), settings)),
    )
    record = site.resolvers[enum.language].described(record, enum)
    if enum.shape is Shape.ENUM:
        return record
    return replace(record, kind="constants", scope=enum.scope, typedef=None, scoped=None)


def _members(
    resolved: explain.Resolved, notes: Sequence[Note], settings: Settings
) -> Iterator[Member]:
    first_with: dict[object, str] = {}
    listed: dict[str, Member] = {}
    for entry, outcome in zip(resolved.enum.entries, resolved.outcomes, strict=True):
        if not entry.listed or entry.name in resolved.ruling.dropped:
            continue
        member = guesses.valued_member(entry.name, outcome, assume=settings.assume)
        listed[entry.name] = replace(
            member,
            expression=entry.expression,
            alias_of=outcome.alias_of or _earlier_twin(resolved.enum, member, first_with),
            description=entry.description,
            notes=tuple(dict.fromkeys(note.text for note in notes if entry.name in note.names)),
            deprecated=entry.deprecated,
        )
        first_with.setdefault(value_key(member.value), entry.name)
    yield from listed.values()


def _earlier_twin(enum: Declaration, member: Member, first_with: dict[object, str]) -> str | None:
    """Of two members with one value the later is the alias, so the order must be the source's."""
    known = enum.form.ordered and member.value is not None
    if not known:
        return None
    return first_with.get(value_key(member.value))


def _sort_key(enum: Enum) -> tuple[bool, str, list[str], str]:
    members = [member.name for member in enum.members]
    page = enum.source.page if enum.source else ""
    return enum.name is None, names.title(enum.name, enum.scope), members, page
