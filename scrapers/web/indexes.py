"""Reading a generator's enum indexes, which may come in many parts."""

from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Generator, Lead
from enumcat.scrapers.web.crawl import Crawl

_MOST_PARTS = 1000


def indexed_pages(crawl: Crawl, generator: Generator, page: Page, root: str) -> list[Lead]:
    """The pages that the indexes at `root` name. A batch that adds none need not be watched."""
    named: dict[str, Lead] = {}
    for batch in generator.enum_indexes(page):
        parts, leads = _read_batch(crawl, generator, root, batch)
        if named and all(lead.target in named for lead in leads):
            crawl.pass_over(root + part for part in parts)
        named |= {lead.target: lead for lead in leads}
    return list(named.values())


def _read_batch(
    crawl: Crawl, generator: Generator, root: str, due: list[str]
) -> tuple[set[str], list[Lead]]:
    parts: set[str] = set()
    leads: list[Lead] = []
    while due and len(parts) < _MOST_PARTS:
        parts.update(due)
        found = [
            lead
            for name, data in zip(due, crawl.files(root + name for name in due), strict=True)
            for lead in generator.read_enum_index(Page(name, data or b""))
        ]
        leads += (lead for lead in found if not lead.is_index)
        due = sorted({lead.target for lead in found if lead.is_index} - parts)
    return parts, leads
