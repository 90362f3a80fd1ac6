"""Checking a documented class against its source, which has its order and its hooks."""

from msgspec.structs import replace

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Declaration, Entry, gap
from enumcat.languages.python.classes import only_members
from enumcat.languages.python.details import class_details
from enumcat.languages.python.expression import same_expression


def with_source_details(enum: Declaration, source: Declaration) -> Declaration:
    """The class with the bases, hooks and constants that its source shows."""
    ours, theirs = class_details(enum), class_details(source)
    details = replace(theirs, looks_like_enum=ours.looks_like_enum, evaluated=ours.evaluated)
    return replace(enum, details=details)


def checked(enum: Declaration, source: Declaration) -> Declaration:
    """The source decides the values; the documentation decides which members are listed."""
    documented = {entry.name: entry for entry in enum.entries if entry.listed}
    written = only_members(source).entries
    entries = [_as_documented(entry, documented.get(entry.name)) for entry in written]
    in_source = source.member_names
    if others := [entry for name, entry in documented.items() if name not in in_source]:
        entries += [gap("missing-members", "the source does not spell out some members")]
        entries += [replace(entry, implicit=True) for entry in others]
    enum = with_source_details(enum, source)
    if _was_run(written, documented):
        enum = replace(enum, details=replace(class_details(enum), evaluated=True))
    listed = replace(enum.source, listing=source.source.page)
    return replace(enum, entries=tuple(entries), form=forms.CODE, source=listed)


def _as_documented(entry: Entry, twin: Entry | None) -> Entry:
    if twin is None:
        return replace(entry, listed=False)
    if twin.doubt:
        twin = replace(twin, expression=None, alternatives=(), doubt=None)
    if entry.doubt and twin.expression:  # The page has picked one of the source's conditions.
        entry = replace(entry, expression=None, doubt=None, unproven=True)
    described = replace(entry, description=twin.description or entry.description)
    return replace(described.enriched(twin), implicit=bool(twin.expression))


def _was_run(written: tuple[Entry, ...], documented: dict[str, Entry]) -> bool:
    """A generator that only reads the source shows each initialiser as it is written."""
    pairs = [(entry, documented[entry.name]) for entry in written if entry.name in documented]
    return any(
        not same_expression(ours.expression, theirs.expression)
        for ours, theirs in pairs
        if ours.expression and theirs.expression and not ours.doubt and not theirs.doubt
    )
