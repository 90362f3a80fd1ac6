"""From the findings of all pages to the catalogue."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.findings import Declaration, Finding, Form, Note
from enumcat.catalogue.model import Catalogue, Enum, Language, Member, value_key
from enumcat.languages.c.traces import (
    without_counting_after_bits,
    without_macros,
    without_placeholder,
)
from enumcat.languages.outcome import Outcome
from enumcat.resolve import explain
from enumcat.resolve.rules import Rules, Ruling, apply_rules
from enumcat.resolve.site import Site
from enumcat.resolve.sources import checked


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

    cpp_sites = {enum.site for enum in site.enums if enum.language == "c++"}
    notes: dict[str, list[Note]] = {}
    for note in site.notes:
        notes.setdefault(note.page, []).append(note)
    # An enum whose every name proved to be a macro leaves only its warning.
    shown = (
        each
        for each in resolved
        if any(e.listed for e in each.enum.entries) or not each.enum.entries
    )
    enums = sorted((_enum(each, site, cpp_sites, notes) for each in shown), key=_sort_key)
    notices += explain.namesakes(enums)
    notices += [*site.notices, *explain.unknown_values(resolved), *explain.unread(site.unreadable)]
    return Catalogue(
        enums=tuple(enums),
        warnings=tuple(sorted(set(notices), key=lambda n: (n.code, n.page or "", n.message))),
    )


def _with_true_names(enum: Declaration, site: Site) -> Declaration:
    sources = site.listings.sources_of(enum) if enum.language != "python" else []
    masked = tuple(entry for source in sources for entry in source.entries if entry.suffix)
    return replace(enum, entries=enum.entries + masked)


def _prepared(enum: Declaration, ruling: Ruling, site: Site) -> Declaration:
    kept = tuple(e for e in enum.entries if not e.name or e.name not in ruling.dropped)
    enum = replace(enum, entries=kept)
    if enum.language == "python":
        return enum
    if sources := site.listings.sources_of(enum):
        return checked(enum, sources, site.macros)
    enum = without_placeholder(enum, site.macros, vouched=ruling.vouched)
    enum = enum if ruling.vouched else without_counting_after_bits(enum)
    return without_macros(enum, site.macros)


def _resolve(ruled: list[tuple[Declaration, Ruling]], site: Site) -> Iterator[explain.Resolved]:
    """Each language's evaluator is imported only if the site needs it."""
    if chosen := [pair for pair in ruled if pair[0].language != "python"]:
        from enumcat.languages.c.enums import resolve_c

        enums, rulings = zip(*chosen, strict=True)
        yield from map(explain.Resolved, enums, rulings, resolve_c(enums, rulings, site.macros))
    if chosen := [pair for pair in ruled if pair[0].language == "python"]:
        from enumcat.languages.python.enums import resolve_python

        enums, rulings = zip(*chosen, strict=True)
        lineages = [site.classes.lineage(enum) for enum in enums]
        yield from map(explain.Resolved, enums, rulings, resolve_python(enums, rulings, lineages))


def _enum(
    resolved: explain.Resolved, site: Site, cpp_sites: set[str], notes: dict[str, list[Note]]
) -> Enum:
    enum = resolved.enum
    python = enum.language == "python"
    language: Language = enum.language or ("c++" if enum.site in cpp_sites else "c")
    traits = site.classes.lineage(enum).traits if python else set()
    return Enum(
        name=enum.name,
        scope=None if enum.name else enum.scope,
        language=language,
        bases=tuple(base.rpartition(".")[2] if "[" not in base else base for base in enum.bases),
        underlying_type=enum.underlying_type,
        scoped=enum.scoped,
        flags="Flag" in traits if "Enum" in traits else None,
        description=enum.description,
        deprecated=enum.deprecated,
        ordered=enum.form > Form.LIST,
        source=enum.source,
        members=tuple(_members(resolved, notes.get(enum.source.page, []))),
    )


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
    known = enum.form > Form.LIST and outcome.value is not None
    return first_with.get(value_key(outcome.value)) if known else None


def _sort_key(enum: Enum) -> tuple[bool, str, list[str], str]:
    members = [member.name for member in enum.members]
    page = enum.source.page if enum.source else ""
    return enum.name is None, names.title(enum.name, enum.scope), members, page
