"""Checking a documented enum against the source code that the site shows for it.

Doxygen drops initialisers that span lines, and members made by macros, `#ifdef` or `@cond`, all
without a sign. The source has them, so it decides the values; the documentation decides which
members are listed.
"""

import os
import re
from collections.abc import Sequence

from msgspec.structs import replace

from enumcat.catalogue import forms
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import Declaration, Doubt, Entry, gap
from enumcat.languages.c.details import c_details
from enumcat.languages.c.preprocess.directives import Macro
from enumcat.languages.c.preprocess.macros import Macros, named_like_attribute
from enumcat.languages.c.syntax.tokens import texts
from enumcat.languages.c.values.guess_guards import without_placeholder

_TAG = re.compile(r"'[^'\\]{4}'")
_SHORT_TAG = re.compile(r"'[^'\\]{1,3}'")

_NAME = re.compile(r"[A-Za-z_]\w*")


def checked(enum: Declaration, source: Declaration, macros: Macros) -> Declaration:
    """The documented enum, with the members' places and initialisers taken from its source."""
    source = without_macros(source, macros)
    in_source = source.member_names
    only_shown = enum.member_names - in_source
    suffixes = {macro for entry in source.entries for macro in entry.suffix}
    # What the documentation shows and the source does not is a macro, or was made by one.
    cleaned = without_macros(without_placeholder(enum, macros, vouched=False), macros).entries
    documented = {entry.name: entry for entry in reversed(enum.entries) if entry.name in in_source}
    unexplained = [
        entry
        for entry in cleaned
        if entry.name in in_source or not (entry.name in suffixes or macros.definitions(entry.name))
    ]
    made = _made_by_macros(unexplained, in_source, counts=enum.form.is_countable)

    entries: list[Entry] = []
    for after, run in _runs(source.entries, set(documented)):
        if after:
            entries.append(_as_documented(after, documented[after.name]))
        hidden = [_unlisted(entry, only_shown) for entry in run]
        entries += _spliced(hidden, made.get(after.name if after else None, []))
    # The page shows a macro where the source has members, so their absence is no choice.
    traces = [
        kept
        for kept in cleaned
        if not kept.name and kept.doubt and kept.doubt.code == WarningCode.UNEXPANDED_MACRO
    ]
    if traces and any(entry.name and not entry.listed for entry in entries):
        entries.append(replace(traces[0], counts=False))
    ours, theirs = c_details(enum), c_details(source)
    details = replace(
        theirs, dialect=ours.dialect or theirs.dialect, typedef=ours.typedef or theirs.typedef
    )
    return replace(
        enum,
        entries=tuple(entries),
        form=forms.CODE,
        source=replace(enum.source, listing=source.source.page),
        underlying_type=enum.underlying_type or source.underlying_type,
        details=details,
    )


def _runs(entries: Sequence[Entry], documented: set[str]) -> list[tuple[Entry | None, list[Entry]]]:
    """Each documented entry with the undocumented ones after it; the first run follows none."""
    runs: list[tuple[Entry | None, list[Entry]]] = [(None, [])]
    for entry in entries:
        if entry.name in documented:
            runs.append((entry, []))
        else:
            runs[-1][1].append(entry)
    return runs


def _as_documented(entry: Entry, twin: Entry) -> Entry:
    """Listings lack documentation comments. What comments they keep are mostly headings."""
    if twin.doubt or entry.conditional or not entry.counts:
        twin = replace(twin, expression=None, alternatives=(), doubt=None)
    implicit = not entry.expression and not entry.suffix
    return replace(entry, description=None, implicit=implicit).enriched(twin)


def _unlisted(entry: Entry, shown_macros: set[str]) -> Entry:
    """An undocumented member is only counted, unless the documentation shows its macro for it."""
    return replace(entry, listed=bool(entry.name) and not shown_macros.isdisjoint(entry.suffix))


def _made_by_macros(
    documented: Sequence[Entry], in_source: set[str], *, counts: bool
) -> dict[str | None, list[Entry]]:
    """The documented members that the source lacks, by the name that they follow."""
    made: dict[str | None, list[Entry]] = {}
    after = None
    for entry in documented:
        if entry.name in in_source:
            after = entry.name
        elif entry.name or after in made:
            entry = replace(entry, unproven=True)
            made.setdefault(after, []).extend([entry] if counts else [_unseen(), entry])
    return made if counts else {after: [*run, _unseen()] for after, run in made.items()}


def _spliced(hidden: list[Entry], made: list[Entry]) -> list[Entry]:
    """Members that the generator expanded take the place of the one macro that made them."""
    gaps = [at for at, entry in enumerate(hidden) if not entry.name]
    if not made:
        return hidden
    if len(gaps) == 1:
        return [*hidden[: gaps[0]], *made, *hidden[gaps[0] + 1 :]]
    return [*hidden, _unseen(), *made, _unseen()]


def _unseen() -> Entry:
    return gap(
        WarningCode.UNEXPANDED_MACRO, "the source listing does not spell out some of the members"
    )


def without_macros(enum: Declaration, macros: Macros) -> Declaration:
    """The enum with a gap wherever a macro stands in for members."""
    by_name: dict[str, list[Entry]] = {}
    for entry in enum.entries:
        by_name.setdefault(entry.name, []).append(entry)
    single = [name for name, twins in by_name.items() if name and len(twins) == 1]
    prefix = os.path.commonprefix(single).rpartition("_")[0] if single else ""  # noqa: RUF071

    def judged(entry: Entry) -> Entry:
        twins = by_name[entry.name]
        if not entry.name or (len(twins) == 1 and not _is_macro(entry, macros)):
            return entry
        if len(twins) == 1:
            return gap(WarningCode.UNEXPANDED_MACRO, f"the macro {entry.name} stands for a member")
        # A macro that hides several names repeats. So do the members of an enum defined twice.
        doubt = Doubt(WarningCode.REPEATED_NAME, f"{entry.name} is shown more than once")
        fits_in = entry.name.startswith(prefix + "_") if single else len(by_name) > 1
        is_macro = named_like_attribute(entry.name) or _is_macro(entry, macros)
        if entry is not twins[0] or is_macro or not fits_in:
            return gap(doubt.code, doubt.reason)
        alike = all(twin.expression and twin.expression == entry.expression for twin in twins)
        return entry if alike else replace(entry, doubt=doubt)

    return replace(enum, entries=tuple(map(judged, enum.entries)))


def without_squeezed_tags(enum: Declaration) -> Declaration:
    """Generators show the four characters `'id  '` as `'id '`, which is another number."""
    if enum.form.is_code or not any("'" in (entry.expression or "") for entry in enum.entries):
        return enum
    has_tags = any(_TAG.search(entry.expression or "") for entry in enum.entries)

    def judged(entry: Entry) -> Entry:
        for token in texts(entry.expression or ""):
            if _SHORT_TAG.fullmatch(token) and " " in token and (has_tags or token != "' '"):
                reason = f"{token} may have lost spaces on the page"
                return replace(entry, doubt=Doubt(WarningCode.UNKNOWN_VALUE, reason))
        return entry

    return replace(enum, entries=tuple(map(judged, enum.entries)))


def _is_macro(entry: Entry, macros: Macros) -> bool:
    if entry.name in ("__attribute__", "__declspec"):
        return True
    definitions = macros.definitions(entry.name)
    tokens = texts(entry.expression or "")
    # Doxygen prints the call `M("why") = 6` as `M =("why") = 6`, and `M(A)` as `M =(A)`.
    if tokens[:1] == ["("]:
        takes_arguments = any(macro.parameters is not None for macro in definitions)
        not_a_value = "=" in tokens or any(token.startswith('"') for token in tokens[1:2])
        if takes_arguments or not_a_value:
            return True
    plain = [macro for macro in definitions if macro.parameters is None]
    return bool(plain) and _expands_to_no_value(entry.name, plain, macros)


def _expands_to_no_value(name: str, definitions: Sequence[Macro], macros: Macros) -> bool:
    """`#define A A` and `#define A 1` beside a real member are common, and harmless."""
    bodies = [texts(macro.body) for macro in definitions if macro.body]
    if not bodies:
        return named_like_attribute(name)
    makes_members = any("," in body or re.search(r"\) \w+ \(", " ".join(body)) for body in bodies)
    return [name] not in bodies and (makes_members or macros.is_attribute(name))


def with_uses_last(enum: Declaration) -> Declaration:
    """The enum with each member behind those that its initialiser names, as in any source."""
    positions = {entry.name: at for at, entry in enumerate(enum.entries) if entry.name}
    ordered: list[Entry] = []
    entered: set[int] = set()
    pending = [(at, False) for at in reversed(range(len(enum.entries)))]
    while pending:
        at, is_ready = pending.pop()
        if is_ready:
            ordered.append(enum.entries[at])
        elif at not in entered:
            entered.add(at)
            used = _NAME.findall(enum.entries[at].expression or "")
            pending.append((at, True))
            pending += ((positions[name], False) for name in reversed(used) if name in positions)
    return replace(enum, entries=tuple(ordered))
