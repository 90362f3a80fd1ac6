"""The HTML report: everything stored, as data for the page's script.

Every value is sent as text, since JavaScript's numbers are exact only up to 2^53.
"""

import os
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from enumcat.catalogue import names
from enumcat.catalogue.model import Catalogue, Enum, Member
from enumcat.changes.compare import compare
from enumcat.changes.history import Track, latest, member_histories, tracks
from enumcat.changes.policy import Policy
from enumcat.reports import grid
from enumcat.reports.pages import render_page
from enumcat.reports.values import hexadecimal, spelled
from enumcat.reports.wording import Row, rows, verdict

_Json = dict[str, object]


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


def _library(series: Series, folder: Path) -> _Json:
    releases = list(series.catalogues)
    bases = {release: _base(series.upstream[release], folder) for release in releases}
    keyed = dict(_keyed(tracks(series.catalogues)))
    places = _Places(keyed)
    steps = []
    for (before, old), (after, new) in pairwise(series.catalogues.items()):
        diff = compare(old, new, series.policy)
        lines = [_change(row, places, before, after) for row in rows(diff)]
        steps.append(
            {
                "old": before,
                "new": after,
                "verdict": verdict(diff),
                "count": len(diff.changes),
                "rows": lines,
            }
        )
    return {
        "name": series.name,
        "releases": [_release(name, each, bases[name]) for name, each in series.catalogues.items()],
        "tracks": [_track(key, track, releases, bases) for key, track in keyed.items()],
        "steps": steps,
    }


def _release(name: str, catalogue: Catalogue, base: str | None) -> _Json:
    warnings = [
        (warning.message, warning.page, warning.page and _link(warning.page, None, base))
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

    def of(self, row: Row, before: str, after: str) -> tuple[str, str, str | None] | None:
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
        return (after, key, None) if key else None


def _change(row: Row, places: _Places, before: str, after: str) -> _Json:
    return {
        "severity": row.severity,
        "kind": row.kind,
        "spans": row.spans,
        "settled": row.settled,
        "place": places.of(row, before, after),
        "parts": [_change(part, places, before, after) for part in row.parts],
    }


def _track(key: str, track: Track, releases: list[str], bases: dict[str, str | None]) -> _Json:
    """An enum in each release: null if absent, and the index of an earlier copy if the same."""
    histories = member_histories(track, releases)
    lives = {
        (release, name): (at, grid.fate(history, release, name, releases[-1]))
        for at, history in enumerate(histories)
        for release, name in grid.names_of(history).items()
    }
    copies: list[_Json] = []
    versions: list[tuple[int, str | None] | None] = []
    for release in releases:
        if enum := track.get(release):
            members = [_member(m, *lives.get((release, m.name), (-1, ""))) for m in enum.members]
            if (copy := _enum(enum, members)) not in copies[-1:]:
                copies.append(copy)
            source = enum.source
            link = _link(source.page, source.anchor, bases[release]) if source else None
            versions.append((len(copies) - 1, link))
        else:
            versions.append(None)
    lines = [(historie.member, list(grid.cells(historie, releases))) for historie in histories]
    has_changed = any(cell.mark for _, cells in lines for cell in cells)
    return {
        "key": key,
        "copies": copies,
        "versions": versions,
        "grid": lines if has_changed else None,
        "uncompared": sum(map(grid.is_uncompared, histories)),
        "assumed": sum(
            len(historie.values) > 1 and bool(historie.assumed) for historie in histories
        ),
    }


def _enum(enum: Enum, members: list[tuple[object, ...]]) -> _Json:
    facts = (enum.language, enum.scoped and "scoped", enum.underlying_type, ", ".join(enum.bases))
    return {
        "name": names.title(enum.name, enum.scope),
        "typedef": enum.typedef,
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


def _base(upstream: str | None, folder: Path) -> str | None:
    if upstream is None or not Path(upstream).is_absolute():
        return upstream
    try:
        way = Path(os.path.relpath(upstream, folder))
    except ValueError:  # On Windows, no way leads from one drive to another.
        return Path(upstream).as_uri() + "/"
    return "./" + quote(way.as_posix()) + "/"


def _link(page: str, anchor: str | None, base: str | None) -> str | None:
    """Only http, https and relative links come out, whatever a page is named."""
    fragment = f"#{quote(anchor)}" if anchor else ""
    if page.startswith(("http://", "https://")):
        return quote(page, safe="/:?=&") + fragment
    return base + quote(page, safe="/?=&") + fragment if base else None
