"""Comparing two releases, however they are named."""

import os
from collections.abc import Iterable
from typing import TypeAlias

from msgspec.structs import replace

from enumcat.catalogue.errors import InputError
from enumcat.catalogue.model import Catalogue, Notice
from enumcat.changes.compare import compare
from enumcat.changes.model import Diff
from enumcat.extraction import Location, extract, listed
from enumcat.scrapers.locations import without_secrets
from enumcat.workspace import Workspace

Reference: TypeAlias = Catalogue | Location


def diff(
    old: Reference,
    new: Reference | None = None,
    *,
    only: Iterable[str] = (),
    ignore: Iterable[str] = (),
    config: Location | None = None,
) -> Diff:
    """The changes from one release to another.

    Each side is a `Catalogue`, a catalogue file, `library@release`, or any location. With one
    argument, a library's two newest stored releases are compared. The library's `watch` and
    `accept` come from `config`, which defaults to the nearest `enumcat.toml`.

    Raises `InputError` if a side cannot be found or read, or if both are empty.
    """
    workspace = Workspace(config)
    if new is None:
        old, new = _two_newest(workspace, old)
    (before, old_label, old_notices), (after, new_label, new_notices) = (
        _open(workspace, side, label) for side, label in ((old, "old"), (new, "new"))
    )
    if not before.enums and not after.enums:
        raise InputError(
            f"neither {old_label} nor {new_label} holds an enum, so there is nothing to compare"
        )
    policy = replace(
        workspace.policy(after.library or before.library), only=listed(only), ignore=listed(ignore)
    )
    result = compare(before, after, policy, (old_label, new_label))
    return replace(result, warnings=(*dict.fromkeys(old_notices + new_notices), *result.warnings))


def _two_newest(workspace: Workspace, library: Reference) -> tuple[str, str]:
    if not isinstance(library, str) or "@" in library or os.path.isfile(library):  # noqa: PTH113
        raise InputError(
            "diff needs OLD and NEW, or the name of a library with two stored releases"
        )
    stored = workspace.known_releases(library)
    if len(stored) < 2:
        raise InputError(f"{library} has one stored release, {stored[0]}, and diff needs two")
    return f"{library}@{stored[-2]}", f"{library}@{stored[-1]}"


def _open(
    workspace: Workspace, side: Reference, label: str
) -> tuple[Catalogue, str, tuple[Notice, ...]]:
    """A side, what to call it, and the warnings that nobody has seen yet."""
    if isinstance(side, Catalogue):
        return side, label, ()
    reference = os.fspath(side)
    if stored := workspace.stored(reference):
        return stored, reference, ()
    fresh = extract(reference)
    return fresh, without_secrets(reference), fresh.warnings
