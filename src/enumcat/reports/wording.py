"""A diff in words. Every format for people says the same lines, and only dresses them."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from enumcat.catalogue import names
from enumcat.catalogue.model import Bytes, integer_of
from enumcat.changes.model import SEVERITIES, Change, Diff, cause_in_words, is_settled
from enumcat.reports.rows import SHORTEST_RUN, Row, Span
from enumcat.reports.values import spelled

_LONGEST_QUOTE = 100
# In these, `{...}` is quoted from the pages.
_PHRASES = {
    "enum-removed": "is removed, with {count}",
    "enum-renamed": "was {old}",
    "enum-added": "is new, with {count}",
    "type-changed": "changes from {old} to {new}",
    "member-removed": "is removed; its value was {old}",
    "member-renamed": "was {old}",
    "member-added": "is new, with the value {new}",
    "value-changed": "changes from {old} to {new}",
    "value-reused": "is new, and takes the value {new} of the removed {old}",
    "position-changed": "moves from position {old} to {new}, so its value may have shifted",
    "expression-changed": "changes its initialiser from {old} to {new}",
    "value-hidden": "was {old} and is now unknown, so later changes would go unseen",
    "value-revealed": "is now known to be {new}",
    "deprecated": "is deprecated: {new}",
    "description-changed": "is now described as {new}",
}
_ABOUT_VALUES = (
    "member-removed",
    "member-added",
    "value-changed",
    "value-hidden",
    "value-revealed",
)


class ChangeRow(Row, frozen=True):
    """The line about one change, or about a run of like ones."""

    changes: Sequence[Change]

    @property
    def parts(self) -> list["ChangeRow"]:
        """For a run, a line for each of its changes."""
        run = self.changes if len(self.changes) > 1 else ()
        return [_row([change], _spans(change)) for change in run]


def rows(diff: Diff, *, folded: bool = False) -> Iterator[ChangeRow]:
    """The lines of a diff, worst first. Folded, they join additions and skip the unwatched."""
    shifts: dict[Hashable, list[Change]] = {}
    for change in diff.changes:
        if change.watched or not folded:
            shifts.setdefault(_run_key(change, folded=folded), []).append(change)
    for run in shifts.values():
        if len(run) >= SHORTEST_RUN:
            yield _row(run, _run_spans(run))
        else:
            yield from (_row([change], _spans(change)) for change in run)


def verdict(diff: Diff) -> str:
    """One line: how many changes there are of each severity, and what could not be compared."""
    counts = Counter(
        "accepted" if change.accepted else change.severity if change.watched else "unwatched"
        for change in diff.changes
    )
    found = ", ".join(
        f"{counts[key]:,} {key}" for key in (*SEVERITIES, "accepted", "unwatched") if counts[key]
    )
    line = f"{names.plural(len(diff.changes), 'change')}: {found}" if found else "no changes"
    if diff.other_differences:
        line = f"the same members and values; what differs is {', '.join(diff.other_differences)}"
    if diff.uncompared:
        line += f"; {names.plural(diff.uncompared, 'member')} could not be compared (value unknown)"
    if diff.assumed:
        line += f"; {diff.assumed:,} compared by guesses"
    return line


def _shift(change: Change) -> int | None:
    old, new = integer_of(change.old), integer_of(change.new)
    moves = change.kind in ("value-changed", "position-changed")
    if moves and old is not None and new is not None:
        return new - old
    return None


def _run_key(change: Change, *, folded: bool) -> Hashable:
    if change.kind == "value-revealed":
        return change.kind, change.accepted, change.watched
    shift = _shift(change)
    is_description = change.kind == "description-changed" and change.member
    if shift is None and not is_description and not (folded and change.kind == "member-added"):
        return id(change)
    return (
        change.enum,
        change.scope,
        change.kind,
        change.severity,
        shift,
        change.after,
        change.accepted,
        change.watched,
    )


def _row(run: Sequence[Change], spans: Iterator[Span]) -> ChangeRow:
    first = run[0]
    tail = [Span(" (based on a guess)")] if any(change.assumed for change in run) else []
    if first.accepted:
        tail += [Span(" (accepted: "), Span(first.accepted, quoted=True), Span(")")]
    elif not first.watched:
        tail.append(Span(" (not watched)"))
    return ChangeRow(first.severity, first.kind, [*spans, *tail], is_settled(first), run)


def _run_spans(run: Sequence[Change]) -> Iterator[Span]:
    first, last = run[0], run[-1]
    if first.kind == "value-revealed":
        enums = list(dict.fromkeys(names.title(change.enum, change.scope) for change in run))
        yield Span(f"{len(run):,} values are now known, in {names.plural(len(enums), 'enum')}: ")
        yield _some(enums)
        return
    yield Span(names.title(first.enum, first.scope), quoted=True)
    yield Span(f": {names.plural(len(run), 'member')}")
    if first.kind == "description-changed":
        yield Span(" have new descriptions")
        return
    if first.kind == "member-added":
        yield from (Span(" are new: "), _some([change.member or "" for change in run]))
        return
    yield from _cause(first, " ")
    if first.kind == "position-changed":
        places = " in position, so their values may have shifted"
    else:
        places = ""
    yield Span(f" move by {_shift(first):+}{places} (")
    yield from (
        Span(first.member or "", quoted=True),
        Span(" to "),
        Span(last.member or "", quoted=True),
        Span(")"),
    )


def _spans(change: Change) -> Iterator[Span]:
    owner = change.enum or change.scope
    if change.member:
        subject = names.member_title(owner, change.member)
    else:
        subject = names.title(change.enum, change.scope)
    yield from (Span(subject, quoted=True), Span(" "))
    for index, piece in enumerate(_phrase(change).replace("}", "{").split("{")):
        if index % 2 == 0:
            yield Span(piece)
        elif piece == "count":
            yield from _member_list(change.old if isinstance(change.old, list) else change.new)
        else:
            yield _quote(change, getattr(change, piece))
    yield from _cause(change, ", ")


def _phrase(change: Change) -> str:
    if change.kind in ("member-added", "member-removed") and change.old is change.new is None:
        if change.kind == "member-added":
            return "is new; its value is unknown"
        return "is removed"
    if change.kind == "enum-renamed" and change.new != names.title(change.enum, change.scope):
        return "has the typedef {new}, which was {old}"
    if change.kind == "deprecated" and change.new == "deprecated":
        return "is deprecated"
    if change.kind == "description-changed" and change.new is None:
        return "has lost its description"
    return _PHRASES[change.kind]


def _quote(change: Change, side: object) -> Span:
    is_value = change.kind in _ABOUT_VALUES or (
        change.kind == "value-reused" and side is change.new
    )
    if side is None:
        return Span("none")
    text = spelled(side) if is_value and isinstance(side, int | float | str | Bytes) else str(side)
    shortened = len(text) > _LONGEST_QUOTE and not is_value
    return Span(text[: _LONGEST_QUOTE - 1] + "…" if shortened else text, quoted=True)


def _member_list(members: object) -> Iterator[Span]:
    listed = members if isinstance(members, list) else []
    yield Span(names.plural(len(listed), "member") + (": " if listed else ""))
    if listed:
        yield _some(listed)


def _some(members: list[str]) -> Span:
    return Span(", ".join(members[:4]) + (", ..." if len(members) > 4 else ""), quoted=True)


def _cause(change: Change, lead: str) -> Iterator[Span]:
    if change.after:
        yield Span(lead)
        for text, quoted in cause_in_words(change.after):
            yield Span(text, quoted)
