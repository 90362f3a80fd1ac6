"""Comparing two releases, however they are named."""

import os
from collections.abc import Iterable, Mapping
from typing import TypeAlias

from msgspec.structs import replace

from enumcat.catalogue import releases
from enumcat.catalogue.errors import InputError
from enumcat.catalogue.model import Catalogue, Member, Notice, map_members
from enumcat.catalogue.settings import listed
from enumcat.changes.compare import compare
from enumcat.changes.model import Diff
from enumcat.project.config import DEFAULT_RELEASE
from enumcat.project.jobs import Job, Location, ValueOptions, location_of
from enumcat.project.session import Session
from enumcat.project.workspace import Workspace
from enumcat.scrapers.locations import same_origin

Reference: TypeAlias = Catalogue | Location


def diff(
    old: Reference,
    new: Reference | None = None,
    *,
    only: Iterable[str] = (),
    ignore: Iterable[str] = (),
    config: Location | None = None,
    values_from: Location | Iterable[Location] = (),
    define: Mapping[str, bool | int | str] | None = None,
    assume: bool | None = None,
    constants: bool | Iterable[str] = False,
) -> Diff:
    """The changes from one release to another.

    Each side is a `Catalogue`, a catalogue file, `library@release`, or any location. With one
    argument, a library's two newest stored releases are compared. The library's `watch` and
    `accept` come from `config`, which defaults to the nearest `enumcat.toml`. `values_from`,
    `define` and `constants` apply to a side that is a location, where `{release}` is the last
    part of its name that looks like a version. `assume` takes the guesses of both sides for values
    or, if false, their assumed values for guesses.

    Raises `InputError` if a side cannot be found or read, is no documentation, or if both
    are empty.
    """
    workspace = Workspace(config)
    warnings: list[Notice] = []
    if new is None:
        library, old, new = _two_newest(workspace, old)
        warnings += workspace.strays(library)
    values = ValueOptions.of(values_from, define, assume, constants)
    stored = [_stored(workspace, side) for side in (old, new)]
    if (values.values_from or values.define) and all(stored):
        raise InputError("values_from and define apply to locations, and both sides are catalogues")
    like = stored[1] or stored[0]
    labels = _label(old, "old"), _label(new, "new")
    sides = []
    for side, catalogue in zip((old, new), stored, strict=True):
        if isinstance(side, Catalogue):
            catalogue = side
        elif catalogue is None:
            catalogue = _read(_job(workspace, location_of(side), like, values))
            warnings += catalogue.warnings
        if assume is not None:
            catalogue = map_members(catalogue, Member.as_assumed if assume else Member.as_guess)
        sides.append(catalogue)
    before, after = sides
    if not before.enums and not after.enums:
        raise InputError(
            f"neither {labels[0]} nor {labels[1]} holds an enum: there is nothing to compare"
        )
    policy = workspace.policy(after.library or before.library)
    result = compare(
        before, after, replace(policy, only=listed(only), ignore=listed(ignore)), labels
    )
    return replace(result, warnings=(*dict.fromkeys(warnings), *result.warnings))


def _two_newest(workspace: Workspace, library: Reference) -> tuple[str, str, str]:
    if not isinstance(library, str) or "@" in library or os.path.isfile(library):  # noqa: PTH113
        raise InputError(
            "diff needs OLD and NEW, or the name of a library with two stored releases"
        )
    stored = workspace.known_releases(library)
    candidates = workspace.current_releases(library) or stored
    table = workspace.config.library.get(library)
    if table and isinstance(table.releases, list):
        candidates = releases.in_order([*candidates, *table.releases])
    new = releases.newest(candidates)
    old = releases.previous(new, candidates) or releases.previous(new, stored)
    if old is None:  # Beside one final release there are only later ones, such as `latest`.
        new = candidates[-1]
        old = releases.previous(new, candidates)
    if old is None:
        raise InputError(f"{library} has one stored release, {stored[0]}, and diff needs two")
    for release in (old, new):
        if release not in stored:
            raise InputError(f"{library}@{release} is not stored; run enumcat refresh")
    return library, f"{library}@{old}", f"{library}@{new}"


def _stored(workspace: Workspace, side: Reference) -> Catalogue | None:
    if isinstance(side, Catalogue):
        return side
    return workspace.stored(os.fspath(side))


def _label(side: Reference, default: str) -> str:
    if isinstance(side, Catalogue):
        return default
    return str(location_of(side))


def _job(workspace: Workspace, location: str, like: Catalogue | None, values: ValueOptions) -> Job:
    """A location that is compared with a library's catalogue is read by that library's rules."""
    release = releases.as_template(location.replace(os.sep, "/"))[1]
    job = Job(locations=[location], release=release)
    if like and like.library in workspace.config.library:
        job = workspace.job(like.library, release or like.release or DEFAULT_RELEASE)
        if any(same_origin(own, location) for own in job.locations):
            headers = workspace.config.library[like.library].secret_headers()
            job = replace(job, secret_headers=headers)
        job = replace(job, locations=[location])
    if like and any(enum.kind == "constants" for enum in like.enums):
        values = replace(values, constants=values.constants or True)
    # The location names itself in the diff.
    return replace(values.applied_to(job), library=None, release=None)


def _read(job: Job) -> Catalogue:
    with Session() as session:
        extraction = session.run(job)
    if not any(extraction.formats.values()):
        where = job.locations[0]
        raise InputError(f"{where} is not documentation, so there is nothing to compare")
    return extraction.catalogue
