"""The checks that keep a failed fetch from being stored as a change."""

from collections.abc import Iterator

from enumcat.catalogue import releases
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.errors import UpstreamError
from enumcat.catalogue.model import Catalogue, Notice
from enumcat.catalogue.names import plural
from enumcat.catalogue.urls import (
    Url,
    is_url,
)
from enumcat.changes.compare import compare
from enumcat.changes.policy import Policy
from enumcat.languages.registry import by_suffix
from enumcat.parsers.registry import generators, is_listing
from enumcat.project.jobs import Job
from enumcat.project.session import Extraction

_LOST_PAGES = (WarningCode.DEAD_LINK, WarningCode.UNREADABLE_PAGE)
_GAINS = ("enum-added", "member-added", "value-revealed", "deprecated")


def pages_held(stored: Catalogue | None) -> frozenset[str]:
    """The pages that a catalogue depends on. Without a listing or a macro, values would shift."""
    held = set()
    if stored:
        for source in (enum.source for enum in stored.enums if enum.source):
            held.add(source.page)
            held.update(filter(_is_on_the_site, (source.listing or "", *source.uses)))
    return frozenset(held)


def check_whole(
    extraction: Extraction, job: Job, stored: Catalogue | None, previous: Catalogue | None
) -> None:
    """Raise `UpstreamError` if the result looks like that of a site in trouble.

    A release that is not `stored` yet is held to the `previous` one.
    """
    where = ", ".join(job.locations)
    remote = any(map(is_url, job.locations))
    if baseline := stored or previous:
        for page, fault in _broken_pages(extraction, baseline, remote=remote):
            raise UpstreamError(f"{page} in {where} held enums or their values, and {fault}")
    if remote and not any(extraction.formats.values()):
        raise UpstreamError(f"{where} answers with something that is not documentation")
    if stored:
        _check_no_loss_comes_with_a_fault(extraction.catalogue, stored, where)
    before, after = len(baseline.enums) if baseline else 0, len(extraction.catalogue.enums)
    # A new release on disk is not being deployed, so only an empty one is suspect.
    if 2 * after < before and (stored or remote or not after):
        since = "" if stored or not previous else f" in {previous.release}"
        raise UpstreamError(f"{where} had {plural(before, 'enum')}{since} and now shows {after:,}")


def redirects(extraction: Extraction, job: Job) -> Iterator[Notice]:
    """Warn if a numbered release leads to an alias. Raises `UpstreamError` for another release."""
    release = job.release or ""
    for asked, landing in extraction.landings.items():
        before, found, _ = asked.rpartition(f"/{release}")
        if not releases.is_numbered(release) or not found or not landing.startswith(f"{before}/"):
            continue
        other = landing.removeprefix(f"{before}/").partition("/")[0]
        if other == asked.removeprefix(f"{before}/").partition("/")[0]:
            continue
        message = f"{asked} redirects to {Url(landing)}, which may be another release"
        is_patch = other.removeprefix("v").startswith(f"{release.removesuffix('.x')}.")
        is_alias = is_patch or releases.is_moving(other)
        if not is_alias and not job.force:
            raise UpstreamError(message)
        yield Notice(WarningCode.REDIRECTED_RELEASE, None, message)


def _is_on_the_site(name: str) -> bool:
    """A file of `values_from` is not."""
    return bool(name) and (is_listing(name) or not by_suffix(name.rpartition(".")[2]))


def _broken_pages(
    extraction: Extraction, baseline: Catalogue, *, remote: bool
) -> Iterator[tuple[str, str]]:
    parsers = {enum.source.page: enum.source.parser for enum in baseline.enums if enum.source}
    for page in sorted(pages_held(baseline)):
        if page in extraction.copies_of_home:
            yield page, "is now the home page"
        elif page not in extraction.formats:
            if page in extraction.named_pages and not remote:
                yield page, "is still linked to, but gone"
        elif _stopped_being_documentation(
            parsers.get(page), extraction.formats[page], remote=remote
        ):
            yield page, "is now not documentation"


def _stopped_being_documentation(before: str | None, now: str | None, *, remote: bool) -> bool:
    """`before` and `now` name the parsers. A local file may simply have lost its last enum."""
    if now is None:
        return remote or before is None or _is_generated(before)
    return before is not None and _is_generated(before) and not _is_generated(now)


def _is_generated(parser: str) -> bool:
    return any(generator.name == parser and generator.title for generator in generators())


def _check_no_loss_comes_with_a_fault(fresh: Catalogue, stored: Catalogue, where: str) -> None:
    """Any page may hold what a value depends on, so a change cannot be told from a page's loss."""
    known = {warning.page for warning in stored.warnings if warning.code in _LOST_PAGES}
    lost = [
        warning
        for warning in fresh.warnings
        if warning.code in _LOST_PAGES and warning.page not in known
    ]
    if not lost:
        return
    harmful = []
    for change in compare(stored, fresh, Policy()).changes:
        if change.kind not in _GAINS:
            harmful.append(change)
    if harmful:
        raise UpstreamError(f"{where} has lost {lost[0].page}, which may be why its enums differ")
