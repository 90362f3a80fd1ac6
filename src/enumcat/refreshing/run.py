"""Keeping the store current, without ever losing a catalogue to a failed fetch."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from os.path import lexists
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from enumcat.catalogue import store
from enumcat.catalogue.errors import (
    AbsentError,
    DamagedError,
    EnumcatError,
    InputError,
    UpstreamError,
)
from enumcat.catalogue.files import write_atomically
from enumcat.catalogue.model import Catalogue, Enum, Notice
from enumcat.catalogue.releases import in_order, is_moving
from enumcat.changes.compare import compare, idle_globs
from enumcat.changes.model import Diff
from enumcat.project.jobs import Job, Location, ValueOptions
from enumcat.project.session import Extraction, Observer, Session
from enumcat.project.workspace import Workspace
from enumcat.refreshing.guards import check_whole, pages_held, redirects
from enumcat.refreshing.plan import Plan, plan
from enumcat.scrapers.locations import same_origin

if TYPE_CHECKING:
    from enumcat.refreshing.watching import Watch


class Refreshed(Struct, frozen=True):
    """What became of one release. `release` is None if a library's version list failed."""

    library: str
    release: str | None
    status: Literal["new", "changed", "unchanged", "resting", "pending", "failed"]
    catalogue: Catalogue | None = None
    diff: Diff | None = None
    """Against what was stored or, for a new release, against the one before."""
    requests: int = 0
    error: EnumcatError | None = None
    warnings: tuple[Notice, ...] = ()
    """About the store and the config. The catalogue and the diff have their own."""


class Options(Struct, frozen=True):
    """The flags of `refresh`."""

    everything: bool = False
    check: bool = False
    offline: bool = False
    force: bool = False
    values: ValueOptions = ValueOptions()


def refresh(
    *targets: str,
    config: Location | None = None,
    all: bool = False,
    check: bool = False,
    offline: bool = False,
    force: bool = False,
    values_from: Location | Iterable[Location] = (),
    define: Mapping[str, bool | int | str] | None = None,
    assume: bool | None = None,
) -> list[Refreshed]:
    """Bring the stored catalogues up to date with their documentation.

    Targets are `library` or `library@release`; with none, every library in `config`, which
    defaults to the nearest `enumcat.toml`. The flags are those of the command.

    A release that fails upstream keeps its stored file and comes back with the status `failed`.
    One that a list names before its documentation is there is `pending`.
    Raises `InputError`, before anything is written, for bad configuration or a bad local source.
    """
    options = Options(all, check, offline, force, ValueOptions.of(values_from, define, assume))
    run = Refresh(Workspace(config), options)
    return run.store(run.fetch(targets))


class _Step(Struct):
    plan: Plan
    release: str
    job: Job
    stored: Catalogue | None
    extraction: Extraction | None = None


class Refresh:
    """One run, in two halves, so that its diffs can be shown before the store forgets them."""

    def __init__(self, workspace: Workspace, options: Options) -> None:
        self._workspace = workspace
        self._options = options
        self._made: dict[tuple[str, str], Catalogue] = {}

    def fetch(self, targets: Sequence[str], observer: Observer | None = None) -> list[Refreshed]:
        """Read each release and compare it. Nothing is written."""
        contact, offline = self._workspace.config.contact, self._options.offline
        with Session(contact, offline=offline, observer=observer) as session:
            return self.fetch_in(session, targets)

    def fetch_in(self, session: Session, targets: Sequence[str]) -> list[Refreshed]:
        """The same within a session that has begun."""
        plans = plan(self._workspace, session, targets, everything=self._options.everything)
        # Whatever can be wrong on this machine is found before the first page is fetched.
        steps = [self._prepare(each, session) for each in plans]
        results = [self._finish(step, session) for step in steps]
        for library in dict.fromkeys(e.library for e in results if e.status == "pending"):
            self._stand_in(library, plans, results, session)
        results = [
            replace(result, warnings=planned.warnings + result.warnings)
            for planned, result in zip(plans, results, strict=True)
        ]
        newest = {each.library: at for at, each in enumerate(results) if each.catalogue}
        for library, at in newest.items():
            about_library = (*self._workspace.strays(library), *self._idle_rules(library, results))
            results[at] = replace(results[at], warnings=results[at].warnings + about_library)
        return results

    def store(self, results: Sequence[Refreshed]) -> list[Refreshed]:
        """Write what is new or changed. A release that cannot be written comes back as failed."""
        return list(results) if self._options.check else [self._write(each) for each in results]

    def unwatched(self, results: Sequence[Refreshed]) -> list[str]:
        """The libraries whose `watch` matches nothing, so that no change could fail the run."""
        libraries = dict.fromkeys(each.library for each in results if each.catalogue)
        return [
            library
            for library in libraries
            if self._workspace.policy(library).watch is not None
            and not self._workspace.policy(library).guards(self._enums(library, results))
        ]

    def _enums(self, library: str, results: Sequence[Refreshed]) -> list[Enum]:
        """Those of the newest release, and of what it is compared with."""
        own = [each for each in results if each.library == library and each.catalogue]
        catalogues = [each.catalogue for each in own[-2:]]
        if own[-1].diff and own[-1].release:
            catalogues.append(
                self._stored(library, own[-1].release)
                or self._predecessor(library, own[-1].release)
            )
        return [enum for each in catalogues if each for enum in each.enums]

    def _idle_rules(self, library: str, results: Sequence[Refreshed]) -> list[Notice]:
        return list(idle_globs(self._workspace.policy(library), self._enums(library, results)))

    def _stand_in(
        self, library: str, plans: Sequence[Plan], results: list[Refreshed], session: Session
    ) -> None:
        """While the newest release is pending, the one before may not rest."""
        own = [at for at, each in enumerate(results) if each.library == library]
        there = [at for at in own if results[at].status != "pending"]
        if not there:  # No release at all is no wait, but a wrong `source`.
            cause = f"{results[own[-1]].error}, and no other listed release is there"
            results[own[-1]] = replace(
                results[own[-1]], status="failed", error=UpstreamError(cause)
            )
        for at in [at for at in there if not is_moving(plans[at].release or "")][-1:]:
            if results[at].status == "resting":
                awake = self._prepare(replace(plans[at], may_rest=False), session)
                results[at] = self._finish(awake, session)
        for at in own:
            if results[at].status == "pending":
                results[at] = replace(results[at], error=None)

    def _prepare(self, planned: Plan, session: Session) -> _Step | Refreshed:
        library, release = planned.library, planned.release
        if release is None:
            return Refreshed(library, None, "failed", error=planned.error)
        stored, job = self._stored(library, release), self._job(planned, release)
        if planned.may_rest and stored and stored.enums:
            if not self._watch.has_other_rules(stored, job):
                return Refreshed(library, release, "resting", stored)
            job = replace(job, trusts_cache=True)
        if not job.is_remote:
            if planned.may_wait and not stored and not all(map(lexists, job.locations)):
                error = AbsentError(f"{', '.join(job.locations)} is not there")
                return Refreshed(library, release, "pending", error=error)
            return _Step(planned, release, job, stored, session.run(job))
        if job.header_profile and not self._options.offline:
            job = replace(job, headers=self._workspace.config.library[library].secret_headers())
        return _Step(planned, release, job, stored)

    def _job(self, planned: Plan, release: str) -> Job:
        job = self._options.values.applied_to(self._workspace.job(planned.library, release))
        own = self._workspace.config.library[planned.library].release.get(release)
        if planned.location and not (own and own.source):
            # A list must not be able to send the headers to another host.
            profile = job.header_profile if same_origin(job.locations[0], planned.location) else ""
            job = replace(
                job, locations=[planned.location, *job.locations[1:]], header_profile=profile
            )
        force, watches = self._options.force, not self._options.offline
        return replace(job, selection=replace(job.selection, force=force, watches=watches))

    def _finish(self, step: _Step | Refreshed, session: Session) -> Refreshed:
        if isinstance(step, Refreshed):
            return step
        library, before = step.plan.library, session.requests
        try:
            result = self._read(step, session)
        except (UpstreamError, InputError) as error:
            if step.job.trusts_cache:  # What failed may be an old answer.
                return self._finish(
                    replace(step, job=replace(step.job, trusts_cache=False)), session
                )
            is_early = isinstance(error, AbsentError) and step.plan.may_wait and not step.stored
            result = Refreshed(
                library, step.release, "pending" if is_early else "failed", error=error
            )
        if result.catalogue:
            self._made[library, step.release] = result.catalogue
        return replace(result, requests=session.requests - before)

    def _read(self, step: _Step, session: Session) -> Refreshed:
        library, release, stored = step.plan.library, step.release, step.stored
        if stored and self._is_quiet(stored, step.job, session):
            return Refreshed(library, release, "unchanged", stored)
        previous = None if stored else self._predecessor(library, release)
        baseline = stored or previous
        job = replace(step.job, selection=replace(step.job.selection, held=pages_held(baseline)))
        start = len(session.client.seen) if job.is_remote else 0
        extraction = step.extraction or session.run(job)
        warnings = list(redirects(extraction, job))
        if not self._options.force:
            check_whole(extraction, job, stored, previous)
        catalogue = extraction.catalogue
        if not catalogue.enums:
            warnings.append(Notice("no-enums", None, "no enum is found, so no change can be seen"))
        if job.is_remote:
            # What needs a warning or --force must come up again on the next night.
            is_sound = job.selection.watches and not warnings and not self._options.force
            self._watch.keep(extraction, job, session.client.seen[start:] if is_sound else ())
        result = Refreshed(library, release, "unchanged", catalogue, warnings=tuple(warnings))
        if stored and store.holds(self._workspace.file(library, release), catalogue):
            return result
        policy = self._workspace.policy(library)
        changes = compare(baseline, catalogue, policy, checks_globs=False) if baseline else None
        return replace(result, status="changed" if stored else "new", diff=changes)

    def _is_quiet(self, stored: Catalogue, job: Job, session: Session) -> bool:
        options = self._options
        must_crawl = options.everything or options.force or options.offline or not job.is_remote
        return not must_crawl and self._watch.is_current(stored, job, session.client)

    @cached_property
    def _watch(self) -> "Watch":
        from enumcat.refreshing.watching import Watch  # It loads the HTTP client.

        return Watch()

    def _write(self, result: Refreshed) -> Refreshed:
        if result.release and result.status in ("new", "changed"):
            path = self._workspace.file(result.library, result.release)
            try:
                # A link would lead to another release's file.
                write_atomically(path, store.to_json(result.catalogue), through_links=False)
            except InputError as error:
                return replace(result, status="failed", error=error)
        return result

    def _stored(self, library: str, release: str) -> Catalogue | None:
        path = self._workspace.file(library, release)
        try:
            return store.load(path) if path.exists() else None
        except DamagedError:
            if self._options.force:
                return None
            raise

    def _predecessor(self, library: str, release: str) -> Catalogue | None:
        made = [name for owner, name in self._made if owner == library]
        order = in_order([*self._workspace.releases(library), *made, release])
        for earlier in order[: order.index(release)][-1:]:
            return self._made.get((library, earlier)) or self._stored(library, earlier)
        return None
