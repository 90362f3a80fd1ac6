"""Which changes a user wants to see, and which may fail a run."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.model import Enum, Notice, Value, value_key
from enumcat.changes.model import FINDING_KINDS, Change, FindingKind, Kind

Paths: TypeAlias = Sequence[names.Path]


class Accept(Struct, frozen=True, forbid_unknown_fields=True):
    """A change or finding that the user has dealt with. It is shown, but fails no run."""

    change: Kind | FindingKind
    name: str
    reason: str
    release: str | None = None
    new: Value | UnsetType = UNSET

    def covers(self, kind: str, paths: Paths, new: Value | None) -> bool:
        """Whether the entry is about what goes by these paths, and now has this value."""
        if self.change != kind or not _any_match([self.name], paths):
            return False
        return isinstance(self.new, UnsetType) or value_key(self.new) == value_key(new)


class Policy(Struct, frozen=True):
    """Globs name an enum, or a member behind its enum; leading scopes may be left off."""

    only: Sequence[str] = ()
    ignore: Sequence[str] = ()
    watch: Sequence[str] | None = None
    accept: Sequence[Accept] = ()

    def shows(self, paths: Paths) -> bool:
        """Whether `only` and `ignore` let through what goes by these paths."""
        is_picked = not self.only or _any_match(self.only, paths)
        return is_picked and not _any_match(self.ignore, paths)

    def watches(self, paths: Paths) -> bool:
        """Whether a change to what goes by these paths can fail a run."""
        return self.shows(paths) and (self.watch is None or _any_match(self.watch, paths))

    def guards(self, enums: Iterable[Enum]) -> bool:
        """Whether a change to any of the enums, or to any member, could fail a run."""
        return any(self.watches(paths) for enum in enums for paths in subjects([enum]))


def subjects(sides: Sequence[Enum], members: Sequence[str] | None = None) -> Iterator[Paths]:
    """For each member of an enum, all that it goes by. An old name or a typedef counts too."""
    owners = [names.path_of(enum) for enum in sides]
    owners += [(*names.path_of(enum)[:-1], enum.typedef) for enum in sides if enum.typedef]
    if members is None:
        members = list(dict.fromkeys(member.name for enum in sides for member in enum.members))
    for member in members:
        yield [*owners, *((*owner, member) for owner in owners)]
    if not members:
        yield owners


def judge(
    changes: Sequence[tuple[Change, Sequence[Enum]]], policy: Policy, release: str | None
) -> tuple[list[Change], list[Notice]]:
    """The changes to show, each marked as the policy says, and a warning for each idle `accept`.

    Each change comes with its enum, as the sides that have it show it.
    """
    if policy == Policy():
        return [change for change, _ in changes], []
    entries = [entry for entry in policy.accept if _applies(entry, release)]
    used: set[Accept] = set()
    shown = []
    for change, sides in changes:
        touched = _touched(change, sides)
        for paths in touched:
            used.update(_covering(entries, change, paths))
        if touched := list(filter(policy.shows, touched)):
            watched = list(filter(policy.watches, touched))
            reason = _reason(change, watched or touched, entries)
            shown.append(replace(change, watched=bool(watched), accepted=reason))
    all_changes = [change for change, _ in changes]
    return shown, [_idle(entry, all_changes) for entry in entries if entry not in used]


def _applies(entry: Accept, release: str | None) -> bool:
    return entry.release in (None, release) and entry.change not in FINDING_KINDS


def _touched(change: Change, sides: Sequence[Enum]) -> list[Paths]:
    """A change to a whole enum is one to each of its members."""
    if change.member is None:
        return list(subjects(sides))
    spellings = [change.member]
    if change.kind in ("member-renamed", "value-reused"):
        spellings.append(str(change.old))
    return [[path for paths in subjects(sides, spellings) for path in paths]]


def _reason(change: Change, touched: list[Paths], entries: Sequence[Accept]) -> str | None:
    """A change is accepted only if it is for every member that it touches."""
    covering = [_covering(entries, change, paths) for paths in touched]
    if not all(covering):
        return None
    return covering[0][0].reason


def _any_match(globs: Sequence[str], paths: Paths) -> bool:
    return any(names.matches(glob, path) for glob in globs for path in paths)


def _covering(entries: Sequence[Accept], change: Change, paths: Paths) -> list[Accept]:
    new = None if isinstance(change.new, list) else change.new
    return [entry for entry in entries if entry.covers(change.kind, paths, new)]


def _idle(entry: Accept, changes: Sequence[Change]) -> Notice:
    alike = [change for change in changes if change.kind == entry.change]
    titles = (
        names.member_title(change.enum or change.scope, change.member)
        if change.member
        else change.enum or ""
        for change in alike
    )
    value = "" if entry.new is UNSET else f" to {entry.new!r}"
    message = f'accept "{entry.name}" matches no {entry.change}{value}'
    return Notice(
        WarningCode.UNMATCHED_RULE, None, message + names.did_you_mean(entry.name, titles)
    )
