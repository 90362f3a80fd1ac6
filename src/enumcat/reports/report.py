"""The HTML report: everything stored, as data for the page's script.

Every value is sent as text, since JavaScript's numbers are exact only up to 2^53.
"""

import os
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from enumcat.catalogue import names
from enumcat.catalogue.model import Catalogue, Enum, Member, integer_of
from enumcat.changes.compare import compare
from enumcat.changes.history import MemberHistory, Track, member_histories, tracks
from enumcat.changes.policy import Policy
from enumcat.reports.pages import render_page
from enumcat.reports.values import hexadecimal, spelled
from enumcat.reports.wording import rows, verdict

_Json = dict[str, object]
_MARKS = {
    "value-changed": "changed",
    "position-changed": "moved",
    "removed": "removed",
    "renamed": "renamed",
    "added": "added",
    "value-hidden": "hidden",
}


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
    steps = []
    for (before, old), (after, new) in pairwise(series.catalogues.items()):
        diff = compare(old, new, series.policy)
        steps.append(
            {"old": before, "new": after, "verdict": verdict(diff), "rows": list(rows(diff))}
        )
    return {
        "name": series.name,
        "releases": [
            {
                "name": name,
                "generators": each.generators,
                "warnings": [w.message for w in each.warnings],
            }
            for name, each in series.catalogues.items()
        ],
        "tracks": [_track(track, releases, bases) for track in tracks(series.catalogues)],
        "steps": steps,
    }


def _track(track: Track, releases: list[str], bases: dict[str, str | None]) -> _Json:
    """An enum in each release: null if absent, and the index of an earlier copy if the same."""
    copies: list[_Json] = []
    versions: list[tuple[int, str | None] | None] = []
    for release in releases:
        enum = track.get(release)
        if enum and (copy := _enum(enum)) not in copies[-1:]:
            copies.append(copy)
        versions.append((len(copies) - 1, _link(enum, bases[release])) if enum else None)
    grid = [_grid_row(member, releases) for member in member_histories(track, releases)]
    changed = any(mark for _, cells in grid for _, mark, _ in cells)
    return {"copies": copies, "versions": versions, "grid": grid if changed else None}


def _enum(enum: Enum) -> _Json:
    facts = (
        enum.language,
        "scoped" if enum.scoped else "",
        enum.underlying_type,
        ", ".join(enum.bases),
    )
    return {
        "name": names.title(enum.name, enum.scope),
        "facts": [fact for fact in facts if fact],
        "description": enum.description,
        "deprecated": enum.deprecated,
        "members": [_member(member) for member in enum.members],
    }


def _member(member: Member) -> list[str]:
    value = spelled(member.value)
    expression = member.expression if member.basis != "stated" else None
    remarks = " ".join(filter(None, (member.description, *member.notes)))
    deprecated = "deprecated" if member.deprecated else ""
    alias = f"alias of {member.alias_of}" if member.alias_of else expression and f"= {expression}"
    return [
        member.name,
        value,
        hexadecimal(member.value),
        member.basis,
        alias or "",
        deprecated,
        remarks,
        "assumed" if member.assumed else "",
    ]


def _grid_row(member: MemberHistory, releases: list[str]) -> tuple[str, list[tuple[str, str, str]]]:
    """For each release: the value, what happened to it, and by how much it shifted."""
    cells = []
    for release in releases:
        events = {event.kind: event for event in member.events if event.release == release}
        kind = next((kind for kind in _MARKS if kind in events), "")
        note = ""
        if kind in ("value-changed", "position-changed"):
            old, new = integer_of(events[kind].old), integer_of(events[kind].new)
            note = "" if old is None or new is None else f"{new - old:+}"
        elif kind == "renamed":
            note = f"was {events[kind].old}"
        value = spelled(member.values[release]) if release in member.values else ""
        if release in member.assumed:
            note = f"{note} assumed".strip()
        cells.append((value, _MARKS.get(kind, ""), note))
    return member.member, cells


def _base(upstream: str | None, folder: Path) -> str | None:
    if upstream is None or not Path(upstream).is_absolute():
        return upstream
    try:
        way = Path(os.path.relpath(upstream, folder))
    except ValueError:  # On Windows, no way leads from one drive to another.
        return Path(upstream).as_uri() + "/"
    return "./" + quote(way.as_posix()) + "/"


def _link(enum: Enum, base: str | None) -> str | None:
    """Only http, https and relative links come out, whatever a page is named."""
    if enum.source is None:
        return None
    page, anchor = enum.source.page, enum.source.anchor
    fragment = f"#{quote(anchor)}" if anchor else ""
    if page.startswith(("http://", "https://")):
        return quote(page, safe="/:?=&") + fragment
    return base + quote(page, safe="/?=&") + fragment if base else None
