"""The HTML report: everything stored, as data for the page's script.

Every value is sent as text, since JavaScript's numbers are exact only up to 2^53.
"""

import os
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import combinations, pairwise
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from enumcat.catalogue import names, search
from enumcat.catalogue.model import Catalogue, Enum, Member
from enumcat.catalogue.urls import is_url, link_to
from enumcat.changes.compare import compare
from enumcat.changes.history import Track, latest, member_histories, tracks
from enumcat.changes.policy import Policy
from enumcat.reports import grid
from enumcat.reports.pages import render_page
from enumcat.reports.steps import Json, step
from enumcat.reports.values import hexadecimal, spelled
from enumcat.reports.wording import ChangeRow

_ALL_PAIRS_AMONG = 12  # The newest releases. All pairs of a long series would be too large.


class Series(NamedTuple):
    """One library's stored releases, oldest first."""

    name: str
    catalogues: dict[str, Catalogue]
    upstream: dict[str, str | None]
    """For each release, the URL or the folder that its pages are relative to."""
    policy: Policy


def render_report(libraries: list[Series], folder: Path) -> str:
    """The page, with links that work from the `folder` that it will be in."""
    return render_page("report.html", libraries=[_library(series, folder) for series in libraries])


def _library(series: Series, folder: Path) -> Json:
    catalogues, releases = series.catalogues, list(series.catalogues)
    links = {release: _Links(series.upstream[release], folder) for release in releases}
    keyed = dict(_keyed(tracks(catalogues)))
    places = _Places(keyed)
    steps = []
    for before, after in _compared(releases):
        diff = compare(catalogues[before], catalogues[after], series.policy)
        steps.append(step(diff, before, after, partial(places.of, before=before, after=after)))
    return {
        "name": series.name,
        "releases": [_release(name, catalogues[name], links[name]) for name in releases],
        "tracks": [_track(key, track, releases, links) for key, track in keyed.items()],
        "steps": steps,
    }


def _compared(releases: list[str]) -> list[tuple[str, str]]:
    """The pairs whose changes are listed. The script makes the grid of any other pair itself."""
    with_the_newest = ((release, releases[-1]) for release in releases[:-1])
    recent = combinations(releases[-_ALL_PAIRS_AMONG:], 2)
    return list(dict.fromkeys([*pairwise(releases), *with_the_newest, *recent]))


def _release(name: str, catalogue: Catalogue, links: "_Links") -> Json:
    warnings = [
        (warning.message, warning.page, warning.page and links.to(warning.page), warning.code)
        for warning in catalogue.warnings
    ]
    return {"name": name, "generators": catalogue.generators, "warnings": warnings}


def _keyed(found: list[Track]) -> Iterator[tuple[str, Track]]:
    """Each enum under the key of its address. An anonymous one goes by its first member."""
    seen: Counter[str] = Counter()
    for track in found:
        enum = latest(track)
        key = names.title(enum.name, enum.scope)
        if not enum.name and enum.members:
            key += f" {enum.members[0].name}"
        seen[key] += 1
        yield (key if seen[key] == 1 else f"{key} ({seen[key]})"), track


class _Places:
    """Where the subject of a change is shown."""

    def __init__(self, keyed: dict[str, Track]) -> None:
        self._keys: dict[tuple[str, str, str | None], str] = {}
        for key, track in keyed.items():
            for release, enum in track.items():
                title = names.title(enum.name, enum.scope)
                for member in (None, *(member.name for member in enum.members)):
                    self._keys.setdefault((release, title, member), key)

    def of(self, row: ChangeRow, before: str, after: str) -> tuple[str, str, str | None] | None:
        """A release, an enum's key and maybe a member. What is removed is in the older release."""
        change = row.changes[0]
        title, member = names.title(change.enum, change.scope), change.member
        members = change.new if change.kind == "enum-added" else change.old
        by_member = member or (members[0] if isinstance(members, list) and members else None)
        order = (before, after) if change.kind.endswith("-removed") else (after, before)
        for release in order:
            if key := self._keys.get((release, title, by_member)):
                return release, key, member
        key = self._keys.get((after, title, None))
        if not key:
            return None
        return (after, key, None)


def _track(key: str, track: Track, releases: list[str], links: dict[str, "_Links"]) -> Json:
    """An enum in each release: null if absent, and the index of an earlier copy if the same."""
    histories = member_histories(track, releases)
    lives = {
        (release, name): (index, grid.fate(history, release, name, releases[-1]))
        for index, history in enumerate(histories)
        for release, name in grid.names_of(history).items()
    }
    copies: list[Json] = []
    versions: list[tuple[int, str | None, str | None] | None] = []
    for release in releases:
        if enum := track.get(release):
            members = [
                _member(member, *lives.get((release, member.name), (-1, "")))
                for member in enum.members
            ]
            if (copy := _enum(enum, members)) not in copies[-1:]:
                copies.append(copy)
            source = enum.source
            link = links[release].to(source.page, source.anchor) if source else None
            versions.append((len(copies) - 1, link, source.page if source else None))
        else:
            versions.append(None)
    lines = [(history.member, list(grid.cells(history, releases))) for history in histories]
    has_changed = any(cell.mark for _, cells in lines for cell in cells)
    return {
        "key": key,
        "copies": copies,
        "versions": versions,
        "grid": lines if has_changed else None,
        "uncompared": sum(map(grid.is_uncompared, histories)),
        "assumed": sum(len(history.values) > 1 and bool(history.assumed) for history in histories),
    }


def _enum(enum: Enum, members: list[tuple[object, ...]]) -> Json:
    kind = enum.kind == "constants" and "constants"
    facts = (
        kind,
        enum.language,
        enum.scoped and "scoped",
        enum.underlying_type,
        ", ".join(enum.bases),
    )
    return {
        "name": names.title(enum.name, enum.scope),
        "typedef": enum.typedef,
        "flags": search.is_flags(enum),
        "facts": [fact for fact in facts if fact],
        "description": enum.description,
        "deprecated": enum.deprecated,
        "members": members,
    }


def _member(member: Member, life: int, fate: str) -> tuple[object, ...]:
    """The fields that `data.js` names. `life` is the same for one member in all releases."""
    origin = ""
    if member.alias_of:
        origin = f"alias of {member.alias_of}"
    elif member.expression and member.basis != "stated":
        origin = f"= {member.expression}"
    return (
        member.name,
        None if member.value_or_guess is None else spelled(member.value_or_guess),
        hexadecimal(member.value),
        member.basis if member.guess is None else "guess",
        member.assumed,
        origin,
        bool(member.deprecated),
        " ".join(filter(None, (member.description, *member.notes))),
        life,
        fate,
    )


class _Links:
    """Links to one release's pages. Only http, https and relative ones come out."""

    def __init__(self, upstream: str | None, folder: Path) -> None:
        self._local = Path(upstream) if upstream and Path(upstream).is_absolute() else None
        self._base = _way_to(self._local, folder) if self._local else upstream

    def to(self, page: str, anchor: str | None = None) -> str | None:
        """The link to a page, unless it is known to be dead."""
        if is_url(page):
            return link_to("", page, anchor)
        if not self._base or (self._local and not os.path.isfile(self._local / page)):  # noqa: PTH113
            return None
        return link_to(self._base, page, anchor)


def _way_to(target: Path, folder: Path) -> str:
    try:
        way = Path(os.path.relpath(target, folder))
    except ValueError:  # On Windows, no way leads from one drive to another.
        return target.as_uri() + "/"
    return "./" + quote(way.as_posix()) + "/"
