"""Warnings: why values are unknown, and which line of configuration would give them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from enumcat.catalogue import names
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import Declaration, Doubt, Unparsed
from enumcat.catalogue.model import Enum, Notice, Value
from enumcat.languages.outcome import HIDDEN, NO_NUMBER, NOT_COUNTED, Outcome
from enumcat.languages.protocol import Ruling


class Resolved(NamedTuple):
    """An enum with an outcome for each of its entries."""

    enum: Declaration
    ruling: Ruling
    outcomes: list[Outcome]
    doubt: Doubt | None = None
    """One that deserves a warning even if it costs no value."""


def unknown_values(enums: Sequence[Resolved]) -> Iterator[Notice]:
    """One warning for each kind of doubt in an enum, but one for a whole site that hides values."""
    hidden: dict[str, list[tuple[Declaration, list[str]]]] = {}
    for resolved in enums:
        yield from _overruled_pins(resolved)
        for doubt, members in _doubts(resolved).items():
            if doubt == HIDDEN:
                hidden.setdefault(resolved.enum.site, []).append((resolved.enum, members))
            elif doubt not in (NOT_COUNTED, NO_NUMBER):
                yield _withheld(resolved.enum, doubt, members)
    for affected in hidden.values():
        yield _hidden(affected)


def namesakes(enums: Iterable[Enum]) -> Iterator[Notice]:
    """A warning where enums that were kept apart give one qualified name two values."""
    first: dict[tuple[str, str], Value] = {}
    for enum in enums:
        known = (
            (member.name, member.value)
            for member in enum.members
            if member.value is not None and enum.name
        )
        clashes = []
        for name, value in known:
            if first.setdefault((enum.name or "", name), value) != value:
                clashes.append(name)
        if clashes and enum.source:
            message = (
                f"two enums are named {enum.name}, and differ in {clashes[0]}; both are kept. "
                "If the source holds several releases, give one of them"
            )
            yield Notice(WarningCode.CONFLICTING_PAGES, enum.source.page, message)


def unread(enums: Iterable[Declaration]) -> Iterator[Notice]:
    """A warning for each page that announces enums without members that could be read."""
    for page, on_page in _by_page(enums).items():
        lost = {names.title(enum.name, enum.scope) for enum in on_page}
        fate = "is announced, but no member of it could be read, so it is"
        if len(lost) > 1:
            fate = "are announced, but no member of them could be read, so they are"
        message = f"{', '.join(sorted(lost))} {fate} not in the catalogue"
        yield Notice(WarningCode.UNREADABLE_ENUM, page, message)


def unread_enums(page: str, lost: Sequence[str], singular: str, plural: str) -> Notice:
    """One warning for all that a page shows in no layout that is known."""
    message = (
        f"{', '.join(lost)} {singular if len(lost) == 1 else plural}, but cannot be read here. "
        "Follow the library's source code instead, or give it with values_from"
    )
    return Notice(WarningCode.UNREADABLE_ENUM, page, message)


def possible_enums(classes: Iterable[Declaration]) -> Iterator[Notice]:
    """A warning for each page with classes of bare constants, whose bases nothing shows."""
    for page, on_page in _by_page(classes).items():
        lost = {names.last(found.name) for found in on_page}
        yield unread_enums(page, sorted(lost), "may be an enum", "may be enums")


def syntax_error(fault: Unparsed) -> Notice:
    """The warning for a line of source code that may have cost an enum or a constant."""
    message = f"line {fault.line} cannot be read, so enums or constants may be missed"
    return Notice(WarningCode.SYNTAX_ERROR, fault.page, message)


def _by_page(enums: Iterable[Declaration]) -> dict[str, list[Declaration]]:
    by_page: dict[str, list[Declaration]] = {}
    for enum in enums:
        by_page.setdefault(enum.source.page, []).append(enum)
    return by_page


def _doubts(resolved: Resolved) -> dict[Doubt, list[str]]:
    """The first doubt of each kind, with all the listed members that this kind leaves unknown."""
    first: dict[str, Doubt] = {}
    members: dict[Doubt, list[str]] = {resolved.doubt: []} if resolved.doubt else {}
    for entry, outcome in zip(resolved.enum.entries, resolved.outcomes, strict=True):
        doubt = outcome.doubt
        # A gap that costs no value still means that members are missing; an `#if` does not.
        missing = not entry.name and doubt and doubt.code != WarningCode.UNDECIDED_IF
        is_undocumented = resolved.enum.source.listing and entry.counts
        if doubt and (entry.listed or (missing and not is_undocumented)):
            affected = members.setdefault(first.setdefault(doubt.code, doubt), [])
            if entry.listed:
                affected.append(entry.name)
    return members


def _withheld(enum: Declaration, doubt: Doubt, members: list[str]) -> Notice:
    message = f"{names.title(enum.name, enum.scope)}: {doubt.reason}"
    if members:
        message += f", so {_are_unknown(len(members))}. {_advice(enum, doubt, members[0])}"
    elif doubt.code != WarningCode.SOURCE_MISMATCH:
        message += ", so members may be missing"
    return Notice(doubt.code, enum.source.page, message)


def _advice(enum: Declaration, doubt: Doubt, member: str) -> str:
    name, vouch = _rule_name(enum, member), _vouch(enum, member)
    pin = f'pin = {{ "{name}" = ... }}'
    match doubt.code:
        case WarningCode.MACRO_PLACEHOLDER:
            return f'If it is one, add drop = ["{name}"]; if not, {vouch}'
        case WarningCode.UNORDERED_AUTO:
            return (
                "Give the source with values_from or, if the page is complete and in source "
                f"order, add {vouch}"
            )
        case WarningCode.UNDECIDED_IF:
            return f"Give the headers with values_from, macros with define, or {pin}"
        case WarningCode.NOT_COMPILED:
            return "If your build has it, give its macros with define"
        case WarningCode.SOURCE_MISMATCH:
            return "Give values_from the source of this release"
    return f"If you know the value, add {pin}"


def _hidden(affected: list[tuple[Declaration, list[str]]]) -> Notice:
    enum, members = min(affected, key=lambda pair: (pair[0].source.page, not pair[0].name))
    count = sum(len(members) for _, members in affected)
    message = (
        f"in {names.plural(len(affected), 'enum')}, {_are_unknown(count)}: the pages hide "
        "initialisers or members. Give the source with values_from, a value with "
        f'pin = {{ "{_rule_name(enum, members[0])}" = ... }}, or the order with '
        f"{_vouch(enum, members[0])}"
    )
    return Notice(HIDDEN.code, enum.source.page, message)


def _overruled_pins(resolved: Resolved) -> Iterator[Notice]:
    for entry, outcome in zip(resolved.enum.entries, resolved.outcomes, strict=True):
        if outcome.overruled is not None:
            message = (
                f"{_rule_name(resolved.enum, entry.name)} is pinned to {outcome.value!r}, but the "
                f"page gives {outcome.overruled!r}; the pin is used. Remove it if the page is right"
            )
            yield Notice(WarningCode.PIN_CONFLICT, resolved.enum.source.page, message)


def _are_unknown(count: int) -> str:
    return f"{names.plural(count, 'value')} {'is' if count == 1 else 'are'} unknown"


def _rule_name(enum: Declaration, member: str) -> str:
    return names.member_title(enum.name or enum.scope, member)


def _vouch(enum: Declaration, member: str) -> str:
    return f'count = ["{enum.name or _rule_name(enum, member)}"]'
