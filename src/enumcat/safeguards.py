"""The checks that keep a failed fetch from being stored as a removal."""

from enumcat.catalogue.errors import UpstreamError
from enumcat.catalogue.model import Catalogue
from enumcat.catalogue.names import plural
from enumcat.extraction import Extraction, Job
from enumcat.languages.registry import by_suffix
from enumcat.parsers.registry import generators, is_listing
from enumcat.scrapers.locations import is_url, without_secrets


def pages_held(stored: Catalogue | None) -> frozenset[str]:
    """The pages that a catalogue rests on. Without its listing, an enum's values would shift."""
    sources = [enum.source for enum in stored.enums if enum.source] if stored else []
    listings = (source.listing for source in sources if source.listing)
    # A file of `values_from` is no page of the site.
    on_site = (
        page for page in listings if not by_suffix(page.rpartition(".")[2]) or is_listing(page)
    )
    return frozenset({*(source.page for source in sources), *on_site})


def check_whole(extraction: Extraction, stored: Catalogue | None, job: Job) -> None:
    """Raise `UpstreamError` if the result looks like that of a site in trouble."""
    where = ", ".join(map(without_secrets, job.locations))
    remote = any(map(is_url, job.locations))
    for source in (enum.source for enum in stored.enums if enum.source) if stored else ():
        now = extraction.formats.get(source.page, source.parser)
        if _stopped_being_documentation(source.parser, now, remote=remote):
            raise UpstreamError(
                f"{source.page} in {where} held enums, and is now not documentation"
            )
    if remote and not any(extraction.formats.values()):
        raise UpstreamError(f"{where} answers with something that is not documentation")
    before, after = len(stored.enums) if stored else 0, len(extraction.catalogue.enums)
    if 2 * after < before:
        raise UpstreamError(f"{where} had {plural(before, 'enum')} and now shows {after:,}")


def _stopped_being_documentation(before: str, now: str | None, *, remote: bool) -> bool:
    """`before` and `now` name the parsers. A local file may simply have lost its last enum."""
    if now is None:
        return remote or _is_generated(before)
    return _is_generated(before) and not _is_generated(now)


def _is_generated(parser: str) -> bool:
    return any(each.name == parser and each.title for each in generators())
