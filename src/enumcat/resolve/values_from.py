"""Values from the user's own copy of the source, which may be of another release than the pages."""

from collections.abc import Container, Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from enumcat.catalogue import forms, names
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import Declaration, Doubt, Finding
from enumcat.catalogue.model import Notice, Source, value_key
from enumcat.languages.outcome import Outcome
from enumcat.languages.protocol import Code
from enumcat.languages.registry import language_named
from enumcat.resolve.explain import Resolved
from enumcat.resolve.site import Site
from enumcat.resolve.sources import SUPPLIED


class Tree(Struct, frozen=True):
    """The files of one `values_from` location, by their paths within it."""

    location: str
    """As the user wrote it."""
    files: Mapping[str, str]


def read_trees(trees: Sequence[Tree], site: Site) -> list[Finding]:
    """What the trees hold for the site's enums."""
    files = [
        Code(
            text,
            forms.LISTING,
            Source(path, tree.location, SUPPLIED),
            file=f"{index}:{path}",
            path=path,
        )
        for index, tree in enumerate(trees)
        for path, text in sorted(tree.files.items())
    ]
    wanted = [*site.enums, *site.possible, *site.documented_constants()]
    return [
        finding
        for language in site.resolvers
        for finding in language_named(language).supply(
            files, [enum for enum in wanted if enum.language == language]
        )
    ]


def reconciled(alone: Resolved, with_source: Resolved, source: Declaration | None) -> Resolved:
    """An enum with the values of the source or, if that is another release's, of the pages."""
    if source is None or source.source.parser != SUPPLIED:
        return with_source
    shown, from_source = _outcomes(alone), _outcomes(with_source)
    contradicted = []
    for name, outcome in shown.items():
        if name in from_source and _contradict(outcome, from_source[name]):
            contradicted.append(name)
    lacking = _lacking(source, from_source)
    if contradicted:
        fault = f"gives {contradicted[0]} another value"
    elif lacking:
        fault = f"lacks {lacking[0]}"
    else:
        return _listing_only(with_source, shown)
    reason = f"{source.source.page} {fault} and may be of another release"
    doubt = Doubt(WarningCode.SOURCE_MISMATCH, reason)
    outcomes = []
    for entry, outcome in zip(alone.enum.entries, alone.outcomes, strict=True):
        is_confirmed = not outcome.unproven and entry.name not in contradicted
        stands = is_confirmed or _is_same(outcome, from_source.get(entry.name))
        if entry.name and (outcome.value is None or not stands):
            outcome = Outcome(doubt=doubt)
        outcomes.append(outcome)
    return Resolved(alone.enum, alone.ruling, outcomes, doubt)


def _lacking(source: Declaration, members: Iterable[str]) -> list[str]:
    """The members that the source does not have, unless it has a gap that may hide them."""
    if any(not entry.name for entry in source.entries):
        return []
    in_source = source.member_names
    return [name for name in members if name not in in_source]


def _listing_only(resolved: Resolved, members: Container[str]) -> Resolved:
    entries = []
    for entry in resolved.enum.entries:
        if entry.name not in members:
            entry = replace(entry, listed=False)
        entries.append(entry)
    return resolved._replace(enum=replace(resolved.enum, entries=tuple(entries)))


def _is_same(shown: Outcome, from_source: Outcome | None) -> bool:
    return from_source is not None and value_key(from_source.value) == value_key(shown.value)


def idle(tree: Tree) -> Notice:
    """The warning for a tree without which the catalogue would be the same."""
    files = names.plural(len(tree.files), "source file")
    message = f"values_from {tree.location} gives no value: no documented enum is in its {files}"
    return Notice(WarningCode.UNUSED_SOURCE, None, message)


def _outcomes(resolved: Resolved) -> dict[str, Outcome]:
    pairs = zip(resolved.enum.entries, resolved.outcomes, strict=True)
    return {entry.name: outcome for entry, outcome in pairs if entry.listed}


def _contradict(shown: Outcome, from_source: Outcome) -> bool:
    if shown.value is None or shown.unproven or from_source.conditional:
        return False
    if from_source.value is None:
        return (
            from_source.doubt is not None
            and from_source.doubt.code is WarningCode.CONFLICTING_PAGES
        )
    return value_key(shown.value) != value_key(from_source.value)
