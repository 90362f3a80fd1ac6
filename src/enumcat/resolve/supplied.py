"""Values from the user's own copy of the source, which may be of another release than the pages."""

from collections.abc import Mapping, Sequence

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


def supplied_findings(trees: Sequence[Tree], site: Site) -> list[Finding]:
    """What the trees hold for the site's enums."""
    files = [
        Code(
            text,
            forms.LISTING,
            Source(path, tree.location, SUPPLIED),
            file=f"{at}:{path}",
            path=path,
        )
        for at, tree in enumerate(trees)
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


def reconciled(alone: Resolved, helped: Resolved, source: Declaration | None) -> Resolved:
    """An enum as the source settles it or, if that is another release's, as the pages do."""
    if source is None or source.source.parser != SUPPLIED:
        return helped
    shown = _outcomes(alone)
    settled = _outcomes(helped)
    contradicted = [
        name for name in shown if name in settled and _contradict(shown[name], settled[name])
    ]
    has_gap = any(not entry.name for entry in source.entries)
    lacking = [] if has_gap else [name for name in settled if name not in source.member_names]
    if not contradicted and not lacking:
        entries = (
            replace(entry, listed=entry.listed and entry.name in shown)
            for entry in helped.enum.entries
        )
        return helped._replace(enum=replace(helped.enum, entries=tuple(entries)))
    fault = f"gives {contradicted[0]} another value" if contradicted else f"lacks {lacking[0]}"
    doubt = Doubt(
        WarningCode.SOURCE_MISMATCH, f"{source.source.page} {fault} and may be of another release"
    )

    def judged(name: str, outcome: Outcome) -> Outcome:
        is_borne_out = name in settled and value_key(settled[name].value) == value_key(
            outcome.value
        )
        is_confirmed = not outcome.unproven and name not in contradicted
        stands = outcome.value is not None and (is_confirmed or is_borne_out)
        return outcome if stands or not name else Outcome(doubt=doubt)

    pairs = zip(alone.enum.entries, alone.outcomes, strict=True)
    return Resolved(alone.enum, alone.ruling, [judged(e.name, o) for e, o in pairs], doubt)


def idle(tree: Tree) -> Notice:
    """The warning for a tree without which the catalogue would be the same."""
    files = names.plural(len(tree.files), "source file")
    message = f"values_from {tree.location} settles nothing: no documented enum is in its {files}"
    return Notice(WarningCode.UNUSED_SOURCE, None, message)


def _outcomes(resolved: Resolved) -> dict[str, Outcome]:
    pairs = zip(resolved.enum.entries, resolved.outcomes, strict=True)
    return {entry.name: outcome for entry, outcome in pairs if entry.listed}


def _contradict(shown: Outcome, settled: Outcome) -> bool:
    if shown.value is None or shown.unproven or settled.conditional:
        return False
    if settled.value is None:
        return settled.doubt is not None and settled.doubt.code is WarningCode.CONFLICTING_PAGES
    return value_key(shown.value) != value_key(settled.value)
