"""`#if` inside an enum: take the arm that the documentation shows, and count across no other."""

from collections.abc import Sequence
from collections.abc import Set as AbstractSet

from msgspec.structs import replace

from enumcat.catalogue.findings import Branch, Doubt, Entry, gap
from enumcat.catalogue.values.tokens import texts

_NO_ARM = -1


def decide(entries: Sequence[Entry], shown: AbstractSet[str] = frozenset()) -> tuple[Entry, ...]:
    """The entries without their conditions. `shown` names the members that a generator saw."""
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
        result.append(replace(entry, branches=undecided))
    return _one_per_name(result)


def _taken_arms(entries: Sequence[Entry], shown: AbstractSet[str]) -> dict[int, int]:
    groups: dict[int, dict[Branch, set[str]]] = {}
    for entry in entries:
        for branch in entry.branches:
            groups.setdefault(branch.group, {}).setdefault(branch, set()).add(entry.name)
    choices = {group: _choose(arms, shown) for group, arms in groups.items()}
    return {group: arm for group, arm in choices.items() if arm is not None}


def _choose(arms: dict[Branch, set[str]], shown: AbstractSet[str]) -> int | None:
    live = {branch: held for branch, held in arms.items() if branch.condition != "#if 0"}
    for branch in live:
        if branch.condition in ("#if 1", "#if 0 #else"):
            return branch.arm
    if not live:
        return _NO_ARM
    seen = set().union(*live.values()) & shown
    covering = [branch for branch, held in live.items() if seen and seen <= held]
    if len(covering) > 1:
        covering = [branch for branch in covering if live[branch] == seen]
    return covering[0].arm if len(covering) == 1 else None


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
        if not entry.expression or texts(entry.expression) != texts(result[at].expression or ""):
            result[at] = replace(result[at], doubt=Doubt("undecided-if", reason))
        result.append(gap("undecided-if", reason))
    return tuple(result)


def _reason(branch: Branch) -> str:
    return f"the page does not show which way `{branch.condition.removesuffix(' #else')}` goes"
