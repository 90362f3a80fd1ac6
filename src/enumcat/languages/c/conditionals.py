"""An undecided `#if` in an enum: assume the arm that the pages show, and count across no other."""

from collections.abc import Sequence

from msgspec.structs import replace

from enumcat.catalogue.findings import Branch, Doubt, Entry, gap
from enumcat.languages.c.tokens import texts


def decide(entries: Sequence[Entry], shown: Sequence[Entry] = ()) -> tuple[Entry, ...]:
    """The entries without their conditions. `shown` has the members as a generator saw them."""
    if not any(entry.branches for entry in entries):
        return tuple(entries)
    taken = _taken_arms(entries, shown)
    result: list[Entry] = []
    before: tuple[Branch, ...] = ()
    for entry in entries:
        if any(taken.get(branch.group, branch.arm) != branch.arm for branch in entry.branches):
            continue
        undecided = tuple(branch for branch in entry.branches if branch.group not in taken)
        if undecided != before:
            result.append(gap("undecided-if", _reason((undecided or before)[-1])))
        before = undecided
        assumed = entry.assumed or undecided != entry.branches
        result.append(replace(entry, branches=undecided, assumed=assumed))
    return _one_per_name(result)


def _taken_arms(entries: Sequence[Entry], shown: Sequence[Entry]) -> dict[int, int]:
    groups: dict[int, dict[Branch, list[Entry]]] = {}
    for entry in entries:
        for branch in entry.branches:
            groups.setdefault(branch.group, {}).setdefault(branch, []).append(entry)
    by_name = {entry.name: entry for entry in shown if entry.name}
    choices = {group: _choose(arms, by_name) for group, arms in groups.items()}
    return {group: arm for group, arm in choices.items() if arm is not None}


def _choose(arms: dict[Branch, list[Entry]], shown: dict[str, Entry]) -> int | None:
    named = {branch: {entry.name for entry in held} for branch, held in arms.items()}
    seen = {name for held in named.values() for name in held if name in shown}
    fitting = [branch for branch in arms if seen and seen <= named[branch]]
    if len(fitting) > 1:
        fitting = [branch for branch in fitting if named[branch] == seen]
    if len(fitting) > 1:  # The arms have the same members, so only their initialisers can tell.
        fitting = [
            branch
            for branch in fitting
            if all(_same_initialiser(entry, shown[entry.name]) for entry in arms[branch])
        ]
    return fitting[0].arm if len(fitting) == 1 else None


def _same_initialiser(first: Entry, second: Entry) -> bool:
    return bool(first.expression) and texts(first.expression or "") == texts(
        second.expression or ""
    )


def _one_per_name(entries: list[Entry]) -> tuple[Entry, ...]:
    """A member of several arms is listed once, and has a value only if the arms agree on it."""
    result: list[Entry] = []
    first: dict[str, int] = {}
    for entry in entries:
        at = first.setdefault(entry.name, len(result)) if entry.branches else len(result)
        if not entry.name or at == len(result):
            result.append(entry)
            continue
        reason = _reason(entry.branches[-1])
        if not _same_initialiser(entry, result[at]):
            result[at] = replace(result[at], doubt=Doubt("undecided-if", reason))
        result.append(gap("undecided-if", reason))
    return tuple(result)


def _reason(branch: Branch) -> str:
    return f"the page does not show which way `{branch.condition}` goes"
