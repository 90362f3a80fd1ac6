"""Each enum and member followed through all the releases of a library."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.model import Catalogue, Enum, Value
from enumcat.changes.members import compare_enums
from enumcat.changes.pairing import pair_enums
from enumcat.changes.regrouping import regrouped


class Event(Struct, frozen=True):
    """What happened to a member in one release. `present` is the state in the first."""

    release: str
    kind: str
    old: Value | None = None
    new: Value | None = None


class MemberHistory(Struct, frozen=True):
    """One member under its latest name, with its value in each release that has it."""

    enum: str | None
    scope: str | None
    member: str
    values: dict[str, Value | None]
    events: list[Event]
    assumed: list[str] = []
    """The releases in which it has only a guess, or an assumed value."""
    guesses: dict[str, Value] = {}

    def value_or_guess(self, release: str) -> Value | None:
        """What there is to compare in a release that has the member."""
        return self.guesses.get(release, self.values[release])


class History(Struct, frozen=True, kw_only=True):
    """`history --format json`, field for field."""

    format: Literal[1] = 1
    library: str
    releases: list[str]
    members: list[MemberHistory]


Track = dict[str, Enum]
"""One enum, whatever its name, in each release that has it."""

_EVENTS = {
    "member-added": "added",
    "value-reused": "added",
    "member-removed": "removed",
    "member-renamed": "renamed",
}
_TOLD_AS_THEY_ARE = (
    "value-changed",
    "value-hidden",
    "value-revealed",
    "position-changed",
    "deprecated",
)


def tracks(catalogues: dict[str, Catalogue]) -> list[Track]:
    """The enums of all releases, which come oldest first."""
    found: list[Track] = []
    live: dict[int, Track] = {}
    by_name: dict[str | None, Track] = {}
    previous: Sequence[Enum] = ()
    for release, enums in _in_newest_groups(catalogues).items():
        current: dict[int, Track] = {}
        pairs = pair_enums(previous, enums, pool=False)
        for before, after in pairs:
            if after is None:
                continue
            # An enum that went may come back.
            track = live[id(before)] if before else by_name.pop(after.name, None)
            if track is None:
                found.append(track := {})
            track[release] = after
            current[id(after)] = track
        by_name |= {old.name: live[id(old)] for old, new in pairs if old and old.name and not new}
        live, previous = current, enums
    return sorted(found, key=lambda track: names.title(latest(track).name, latest(track).scope))


def _in_newest_groups(catalogues: dict[str, Catalogue]) -> dict[str, list[Enum]]:
    later: list[Enum] = []
    by_release = {}
    for release in reversed(catalogues):
        by_release[release] = later = regrouped(catalogues[release].enums, later)
    return dict(reversed(by_release.items()))


def latest(track: Track) -> Enum:
    """The enum as the newest release that has it shows it."""
    return next(reversed(track.values()))


def trace(library: str, catalogues: dict[str, Catalogue], glob: str | None = None) -> History:
    """The history of every member, or of those that a glob names by themselves or by their enum."""
    releases = list(catalogues)
    members = []
    for track in tracks(catalogues):
        for member in member_histories(track, releases):
            if glob is None or _is_named(glob, track, member):
                members.append(member)
    return History(library=library, releases=releases, members=members)


def member_histories(track: Track, releases: Sequence[str]) -> list[MemberHistory]:
    """The members of one enum, in the order of the latest release, with removed ones in place."""
    enum = latest(track)
    rows: dict[str, MemberHistory] = {}
    order: list[str] = []
    before: Enum | None = None
    for release in releases:
        after = track.get(release)
        for name, event in _events(before, after, release, first=release == releases[0]):
            if event.kind == "renamed":
                rows[name] = replace(rows.pop(str(event.old)), member=name)
            row = rows.setdefault(name, MemberHistory(enum.name, enum.scope, name, {}, []))
            row.events.append(event)
        if after:
            for member in after.members:
                rows[member.name].values[release] = member.value
                if member.guess is not None:
                    rows[member.name].guesses[release] = member.guess
                if member.is_unproven:
                    rows[member.name].assumed.append(release)
        order = _interleaved(order, [member.name for member in after.members] if after else [])
        before = after
    return [rows[name] for name in order if name in rows]


def _events(
    before: Enum | None, after: Enum | None, release: str, *, first: bool
) -> Iterator[tuple[str, Event]]:
    if before and after:
        for change in compare_enums(before, after):
            kind = change.kind if change.kind in _TOLD_AS_THEY_ARE else _EVENTS.get(change.kind)
            old = None if kind == "added" else change.old
            if isinstance(old, list) or isinstance(change.new, list):
                continue  # Only a change to a whole enum lists members.
            if change.member and kind:
                yield change.member, Event(release, kind, old, change.new)
    elif after:
        kind = "present" if first else "added"
        yield from (
            (member.name, Event(release, kind, new=member.value_or_guess))
            for member in after.members
        )
    elif before:
        yield from (
            (member.name, Event(release, "removed", old=member.value_or_guess))
            for member in before.members
        )


def _interleaved(older: list[str], newer: list[str]) -> list[str]:
    """The newer order, with each name that it lacks kept behind the name that it followed."""
    followers: dict[str | None, list[str]] = {name: [name] for name in newer}
    anchor = None
    for name in older:
        if name in followers:
            anchor = name
        else:
            followers.setdefault(anchor, []).append(name)
    return [name for key in (None, *newer) for name in followers.get(key, ())]


def _is_named(glob: str, track: Track, member: MemberHistory) -> bool:
    aliases = [
        member.member,
        *(str(event.old) for event in member.events if event.kind == "renamed"),
    ]
    owners = {names.path_of(enum) for enum in track.values()}
    paths = [*owners, *((*owner, alias) for owner in owners for alias in aliases)]
    return any(names.matches(glob, path) for path in paths)
