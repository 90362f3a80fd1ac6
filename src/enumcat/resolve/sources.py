"""Finding the source code of a documented enum."""

from collections.abc import Iterable

from enumcat.catalogue import names
from enumcat.catalogue.findings import Declaration
from enumcat.catalogue.forms import Role


class Sources:
    """The enums in a site's source listings and examples."""

    def __init__(self, sources: Iterable[Declaration]) -> None:
        self._by_key: dict[str, list[Declaration]] = {}
        for source in sorted(sources, key=lambda source: source.source.page):
            for key in {names.last(source.name), source.details.alias, *source.member_names}:
                if key:
                    self._by_key.setdefault(key, []).append(source)

    def of(self, enum: Declaration) -> list[Declaration]:
        """The code that defines a documented enum. Several, if nothing tells them apart."""
        keys = [names.last(enum.name)] if enum.name else sorted(enum.member_names)
        candidates = {id(source): source for key in keys for source in self._by_key.get(key, ())}
        scored = [(_fit(enum, source), source) for source in candidates.values()]
        best = max((fit for fit, _ in scored if fit), default=None)
        return [source for fit, source in scored if fit and fit == best]


def _fit(enum: Declaration, source: Declaration) -> tuple[bool, bool, int, float] | None:
    """How well the source fits the documented enum, or None if it is another enum."""
    if source.language != enum.language:
        return None
    if enum.name and names.last(enum.name) not in (names.last(source.name), source.details.alias):
        return None
    if source.name and not enum.name:
        return None
    ours, theirs = enum.enclosing_scope, source.enclosing_scope
    if ours and theirs and theirs[-1] not in ours and ours[-1] not in theirs:
        return None
    shown = enum.member_names
    held = source.member_names | {macro for entry in source.entries for macro in entry.suffix}
    share = len(shown & held) / len(shown) if shown else 0.0
    has_gap = any(not entry.name for entry in source.entries)
    named_there = source.source.page in enum.origin.related
    # An example may be abridged or made up, so it must hold every documented member.
    if source.form.role is Role.EXAMPLE and (share < 1 or has_gap):
        return None
    if share <= 0.5 and not (has_gap and enum.name) and not (named_there and share):
        return None
    depth = sum(a == b for a, b in zip(reversed(ours), reversed(theirs), strict=False))
    is_copy = source.form.role is Role.SOURCE
    return is_copy, named_there, depth - (len(ours) != len(theirs)), share
