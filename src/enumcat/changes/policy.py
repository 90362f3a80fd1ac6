"""Which changes a user wants to see, and which may fail a run."""

from collections.abc import Iterator, Sequence

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.model import Notice, Value, value_key
from enumcat.changes.model import Change, Kind


class Accept(Struct, frozen=True, forbid_unknown_fields=True):
    """A change that the user has dealt with. It is still shown, but fails no run."""

    change: Kind
    name: str
    reason: str
    release: str | None = None
    new: Value | UnsetType = UNSET


class Policy(Struct, frozen=True):
    """Globs name an enum, or a member behind its enum; leading scopes may be left off."""

    only: Sequence[str] = ()
    ignore: Sequence[str] = ()
    watch: Sequence[str] | None = None
    accept: Sequence[Accept] = ()

    def shows(self, paths: Sequence[names.Path]) -> bool:
        """Whether `only` and `ignore` let through what goes by these paths."""
        return (not self.only or _any_match(self.only, paths)) and not _any_match(
            self.ignore, paths
        )


def judge(
    changes: Sequence[Change], policy: Policy, release: str | None
) -> tuple[list[Change], list[Notice]]:
    """The changes to show, each marked as the policy says, and a warning for each idle `accept`."""
    if policy == Policy():
        return list(changes), []
    entries = [entry for entry in policy.accept if entry.release in (None, release)]
    used: set[Accept] = set()
    shown = []
    for change, paths in zip(changes, _paths(changes), strict=True):
        covering = [entry for entry in entries if _covers(entry, change, paths)]
        used.update(covering)
        if policy.shows(paths):
            watched = policy.watch is None or _any_match(policy.watch, paths)
            reason = covering[0].reason if covering else None
            shown.append(replace(change, watched=watched, accepted=reason))
    return shown, [_idle(entry, changes) for entry in entries if entry not in used]


def _paths(changes: Sequence[Change]) -> Iterator[list[names.Path]]:
    """All that a change goes by. A renamed enum or member answers to its old name too."""
    former = {c.enum: str(c.old) for c in changes if c.kind == "enum-renamed" and c.enum}
    for change in changes:
        owners = [names.split(change.enum or change.scope)]
        owners += [names.split(former[change.enum])] if change.enum in former else []
        members = [change.member] if change.member else []
        if change.kind == "member-renamed":
            members.append(str(change.old))
        for side in (change.old, change.new):
            members += side if isinstance(side, list) and not change.enum else []
        yield [*owners, *((*owner, member) for owner in owners for member in members)]


def _any_match(globs: Sequence[str], paths: Sequence[names.Path]) -> bool:
    return any(names.matches(glob, path) for glob in globs for path in paths)


def _covers(entry: Accept, change: Change, paths: list[names.Path]) -> bool:
    if entry.change != change.kind or not _any_match([entry.name], paths):
        return False
    new = None if isinstance(change.new, list) else change.new
    return isinstance(entry.new, UnsetType) or value_key(entry.new) == value_key(new)


def _idle(entry: Accept, changes: Sequence[Change]) -> Notice:
    alike = [change for change in changes if change.kind == entry.change]
    titles = (
        names.member_title(c.enum or c.scope, c.member) if c.member else c.enum or "" for c in alike
    )
    value = "" if entry.new is UNSET else f" to {entry.new!r}"
    message = f'accept "{entry.name}" matches no {entry.change}{value}'
    return Notice("unmatched-rule", None, message + names.did_you_mean(entry.name, titles))
