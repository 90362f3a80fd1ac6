"""An `#if` in an enum that nothing decides: counting stops on either side of each arm."""

from collections.abc import Sequence

from msgspec.structs import replace

from enumcat.catalogue.findings import Branch, Doubt, Entry, gap
from enumcat.languages.c.tokens import texts


def with_gaps_at_conditions(entries: Sequence[Entry]) -> tuple[Entry, ...]:
    """The entries of all arms, with a gap wherever an arm begins or ends."""
    if not any(entry.branches for entry in entries):
        return tuple(entries)
    result: list[Entry] = []
    before: tuple[Branch, ...] = ()
    for entry in entries:
        if entry.branches != before:
            result.append(gap("undecided-if", _reason((entry.branches or before)[-1])))
        before = entry.branches
        result.append(entry)
    return _one_per_name(result)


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
