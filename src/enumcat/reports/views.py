"""What `show`, `find` and `history` put in their tables."""

from collections.abc import Mapping

from enumcat.catalogue import names, search
from enumcat.catalogue.model import Catalogue, Enum, Member, Tally
from enumcat.changes.history import Event, History, MemberHistory
from enumcat.reports.tables import Table
from enumcat.reports.values import cells_of, spelled, standing

Libraries = Mapping[str, Mapping[str, Catalogue]]

_EVENTS = {
    "present": "present, {new}",
    "added": "added, {new}",
    "removed": "removed, was {old}",
    "renamed": "renamed from {old}",
    "value-changed": "changed from {old} to {new}",
    "value-hidden": "unknown, was {old}",
    "value-revealed": "known to be {new}",
    "position-changed": "moved from position {old} to {new}",
    "deprecated": "deprecated",
}


def stored(libraries: Libraries) -> Table:
    """One row for each stored release."""
    rows = []
    for library, series in libraries.items():
        for release, catalogue in series.items():
            rows.append(
                (
                    library,
                    release,
                    f"{len(catalogue.enums):,}",
                    *_counts(*catalogue.enums),
                    ", ".join(catalogue.generators),
                )
            )
    return Table(
        ("library", "release", "enums", "members", "unknown", "guesses", "assumed", "read from"),
        rows,
    )


def enums(catalogue: Catalogue) -> Table:
    """One row for each enum."""
    rows = [(_title(enum), *_counts(enum), enum.description or "") for enum in catalogue.enums]
    return Table(("enum", "members", "unknown", "guesses", "assumed", "description"), rows)


def members(enum: Enum, library: str = "") -> Table:
    """One row for each member of an enum."""
    kind = enum.underlying_type or ", ".join(enum.bases)
    facts = filter(
        None,
        (
            kind,
            "deprecated" if enum.deprecated else "",
            library,
            enum.source.page if enum.source else "",
        ),
    )
    heading = (
        f"{names.title(enum.name, enum.scope)} ({'; '.join(facts)})".removesuffix(" ()"),
        enum.description or "",
    )
    rows = [
        (
            member.name,
            *cells_of(member.value_or_guess, is_guess=member.guess is not None),
            standing(member),
            _remarks(member),
        )
        for member in enum.members
    ]
    return Table(("member", "value", "hex", "basis", "description"), rows, heading)


def hits(libraries: Libraries, query: str) -> Table:
    """One row for each match, with the releases in which it is the same."""
    found: dict[tuple[str, ...], list[str]] = {}
    for library, series in libraries.items():
        for release, catalogue in series.items():
            for hit in search.find(catalogue, query):
                found.setdefault((library, *_hit(hit, query)), []).append(release)
    rows = [
        (library, _span(releases, list(libraries[library])), *cells)
        for (library, *cells), releases in found.items()
    ]
    return Table(("library", "release", "member", "value", "hex", "basis", "note"), rows)


def history(traced: History) -> Table:
    """One row for each event in the life of each member."""
    rows = []
    for member in traced.members:
        for index, event in enumerate(member.events):
            rows.append(
                (
                    "" if index else names.member_title(member.enum or member.scope, member.member),
                    event.release,
                    _event(event) + _guess_mark(member, event, traced.releases),
                )
            )
    return Table(
        ("member", "release", "event"), rows, [f"{traced.library}: {', '.join(traced.releases)}"]
    )


def _title(enum: Enum) -> str:
    first = f" {enum.members[0].name}, ..." if enum.members and not enum.name else ""
    return names.title(enum.name, enum.scope) + first


def _counts(*counted: Enum) -> list[str]:
    """A column with no guess or no assumed value is empty, and so left out."""
    tally = Tally.of(counted)
    rare = [f"{count:,}" if count else "" for count in (tally.guesses, tally.assumed)]
    return [f"{tally.members:,}", f"{tally.unknown:,}", *rare]


def _remarks(member: Member) -> str:
    remarks = (
        member.alias_of and f"Alias of {member.alias_of}.",
        member.value is None
        and not member.alias_of
        and member.expression
        and f"= {member.expression}",
        member.deprecated and "Deprecated" not in (member.description or "") and "Deprecated.",
        member.description,
        *member.notes,
    )
    return " ".join(remark for remark in remarks if remark)


def _hit(hit: search.Hit, query: str) -> tuple[str, ...]:
    value = hit.members[0].value_or_guess if len(hit.members) == 1 else search.parse_number(query)
    spelling = " | ".join(member.name for member in hit.members)
    bases = ", ".join(dict.fromkeys(map(standing, hit.members)))
    return (
        names.member_title(hit.enum.name or hit.enum.scope, spelling),
        *cells_of(value, is_guess=any(member.guess is not None for member in hit.members)),
        bases,
        f"{query} as unsigned, in {hit.bits} bits" if hit.bits else "",
    )


def _span(releases: list[str], order: list[str]) -> str:
    releases = list(dict.fromkeys(releases))
    unbroken = order.index(releases[-1]) - order.index(releases[0]) == len(releases) - 1
    if unbroken and len(releases) > 2:
        return f"{releases[0]} to {releases[-1]}"
    return ", ".join(releases)


def _event(event: Event) -> str:
    old = event.old if event.kind == "renamed" else spelled(event.old)
    return _EVENTS[event.kind].format(old=old, new=spelled(event.new))


def _guess_mark(member: MemberHistory, event: Event, releases: list[str]) -> str:
    """A mark, if a value that the event names is only a guess."""
    phrase = _EVENTS[event.kind] if event.kind not in ("renamed", "position-changed") else ""
    before = releases[releases.index(event.release) - 1]
    sides = {"{old}": before, "{new}": event.release}
    is_guess = any(side in phrase and release in member.assumed for side, release in sides.items())
    if not is_guess:
        return ""
    return " (guess)"
