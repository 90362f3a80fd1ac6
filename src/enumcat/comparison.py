"""Comparing two releases, however they are named."""

import os
from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from enumcat.catalogue import releases
from enumcat.catalogue.errors import InputError
from enumcat.catalogue.model import Catalogue, without_assumed
from enumcat.changes.compare import compare
from enumcat.changes.model import Diff
from enumcat.extraction import Job, Location, Session, ValueOptions, listed
from enumcat.scrapers.locations import without_secrets
from enumcat.workspace import Workspace

Reference: TypeAlias = Catalogue | Location


class _Side(NamedTuple):
    catalogue: Catalogue
    label: str
    is_fresh: bool
    """It was read from a location just now, so nobody has seen its warnings."""


def diff(
    old: Reference,
    new: Reference | None = None,
    *,
    only: Iterable[str] = (),
    ignore: Iterable[str] = (),
    config: Location | None = None,
    values_from: Location | Iterable[Location] = (),
    define: Mapping[str, bool | int | str] | None = None,
    assume: bool = True,
) -> Diff:
    """The changes from one release to another.

    Each side is a `Catalogue`, a catalogue file, `library@release`, or any location. With one
    argument, a library's two newest stored releases are compared. The library's `watch` and
    `accept` come from `config`, which defaults to the nearest `enumcat.toml`. `values_from` and
    `define` apply to a side that is a location, where `{release}` is the last part of its name
    that looks like a version.

    Raises `InputError` if a side cannot be found or read, or if both are empty.
    """
    workspace = Workspace(config)
    if new is None:
        old, new = _two_newest(workspace, old)
    values = ValueOptions.of(values_from, define, assume)
    before, after = _open(workspace, old, "old", values), _open(workspace, new, "new", values)
    if not before.catalogue.enums and not after.catalogue.enums:
        raise InputError(
            f"neither {before.label} nor {after.label} holds an enum: there is nothing to compare"
        )
    if (values.values_from or values.define) and not (before.is_fresh or after.is_fresh):
        raise InputError(
            "values_from and define apply to locations, and both sides are catalogues already"
        )
    library = after.catalogue.library or before.catalogue.library
    policy = replace(workspace.policy(library), only=listed(only), ignore=listed(ignore))
    result = compare(before.catalogue, after.catalogue, policy, (before.label, after.label))
    unseen = [each for side in (before, after) if side.is_fresh for each in side.catalogue.warnings]
    return replace(result, warnings=(*dict.fromkeys(unseen), *result.warnings))


def _two_newest(workspace: Workspace, library: Reference) -> tuple[str, str]:
    if not isinstance(library, str) or "@" in library or os.path.isfile(library):  # noqa: PTH113
        raise InputError(
            "diff needs OLD and NEW, or the name of a library with two stored releases"
        )
    stored = workspace.known_releases(library)
    if len(stored) < 2:
        raise InputError(f"{library} has one stored release, {stored[0]}, and diff needs two")
    return f"{library}@{stored[-2]}", f"{library}@{stored[-1]}"


def _open(workspace: Workspace, side: Reference, label: str, values: ValueOptions) -> _Side:
    if isinstance(side, Catalogue):
        stored: Catalogue | None = side
    else:
        label = os.fspath(side)
        stored = workspace.stored(label)
    if stored:
        return _Side(stored if values.assume else without_assumed(stored), label, is_fresh=False)
    job = values.applied_to(Job([label], release=releases.named_in(label)))
    with Session() as session:
        fresh = session.run(replace(job, release=None)).catalogue
    return _Side(fresh, without_secrets(label), is_fresh=True)
