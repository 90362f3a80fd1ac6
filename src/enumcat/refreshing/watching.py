"""Telling that a stored release is still current, without crawling its site.

With each catalogue that is made from a URL, the cache keeps what it was made by, and the answers
for the site's indexes and for the pages that it rests on. Without that record there is a crawl.
"""

import hashlib
import io
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from enumcat.catalogue.errors import EnumcatError
from enumcat.catalogue.model import Catalogue
from enumcat.catalogue.urls import (
    with_secrets,
)
from enumcat.catalogue.version import VERSION
from enumcat.project.jobs import Job
from enumcat.project.session import Extraction
from enumcat.refreshing.guards import pages_held
from enumcat.scrapers.local import digest_of
from enumcat.scrapers.locations import is_url, same_origin
from enumcat.scrapers.web.cache import Cache, Record
from enumcat.scrapers.web.client import AT_ONCE, Client, Seen

QUIET_DAYS = 30
"""After so long there is a crawl in any case, which finds what no index shows."""


class _Making(Struct, frozen=True):
    rules: str
    surroundings: str
    """A digest of enumcat's version and of the job's local files."""
    time: float
    answers: Sequence[Seen]


class Watch:
    """What is known of how each catalogue was made."""

    def __init__(self) -> None:
        self._cache = Cache()

    def has_other_rules(self, stored: Catalogue, job: Job) -> bool:
        """Whether the catalogue is known to have been made by another configuration."""
        making = self._making(stored)
        return making is not None and making.rules != _rules(job)

    def is_current(self, stored: Catalogue, job: Job, client: Client) -> bool:
        """Whether the configuration is the same, and the site gives the same answers."""
        making = self._making(stored)
        if making is None or not making.answers or making.rules != _rules(job):
            return False
        is_recent = time.time() - making.time < QUIET_DAYS * 24 * 3600
        try:
            is_same = is_recent and making.surroundings == _surroundings(job)
            return is_same and all(_unchanged(making.answers, job, client))
        except (EnumcatError, OSError):
            return False  # The crawl will say what is wrong.

    def keep(self, extraction: Extraction, job: Job, answers: Sequence[Seen]) -> None:
        """Record a catalogue's making. With no answers, only its rules are known."""
        catalogue = extraction.catalogue
        needed = pages_held(catalogue) | {each.page for each in catalogue.warnings}
        watched = [
            each
            for each in dict.fromkeys(answers)
            if each.url not in extraction.covered or extraction.covered[each.url] in needed
        ]
        making = _Making(_rules(job), _surroundings(job), time.time(), watched)
        self._cache.keep(_key(catalogue), Record(200), io.BytesIO(msgspec.json.encode(making)))

    def _making(self, catalogue: Catalogue) -> _Making | None:
        found = self._cache.lookup(_key(catalogue))
        if found is None:
            return None
        with found[1] as body:
            return msgspec.json.decode(body.read(), type=_Making)


def _unchanged(answers: Sequence[Seen], job: Job, client: Client) -> Iterator[bool]:
    locations = list(filter(is_url, (*job.locations, *(e.location for e in job.values_from))))
    for start in range(0, len(answers), 2 * AT_ONCE):
        batch = answers[start : start + 2 * AT_ONCE]
        futures = []
        for seen in batch:
            home = next((each for each in locations if same_origin(each, seen.url)), locations[0])
            futures.append(client.get(seen.url, job.access(home), within=seen.within))
        verdicts = []
        for seen, future in zip(batch, futures, strict=True):
            answer = future.result()
            with answer.body:
                verdicts.append(answer.digest == seen.digest)
        yield all(verdicts)


def _key(catalogue: Catalogue) -> str:
    return f"making 1 {hashlib.sha256(msgspec.json.encode(catalogue)).hexdigest()}"


def _rules(job: Job) -> str:
    """A digest of all that shapes the catalogue, wherever the command is run from."""
    locations = [_whole(each) for each in (*job.locations, *(e.location for e in job.values_from))]
    selection = replace(job.selection, held=frozenset(), force=False, watches=False)
    shaping = (locations, job.rules, selection, job.parser, job.select, job.header_profile)
    return hashlib.sha256(repr(shaping).encode()).hexdigest()


def _whole(location: str) -> str:
    return with_secrets(location) if is_url(location) else str(Path(location).resolve())


def _surroundings(job: Job) -> str:
    local = [
        each
        for each in (*job.locations, *(e.location for e in job.values_from))
        if not is_url(each)
    ]
    return " ".join([VERSION, *map(digest_of, local)])
