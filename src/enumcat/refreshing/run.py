"""Keeping the store current, without ever losing a catalogue to a failed fetch."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from os.path import lexists
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from enumcat.api.check import check_bindings
from enumcat.bindings.model import Check
from enumcat.catalogue import releases, store
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.errors import (
    AbsentError,
    DamagedError,
    EnumcatError,
    InputError,
    UpstreamError,
)
from enumcat.catalogue.files import write_atomically
from enumcat.catalogue.model import Catalogue, Enum, Notice
from enumcat.changes.compare import compare, idle_globs, other_differences
from enumcat.changes.model import Diff
from enumcat.changes.policy import Policy
from enumcat.project.jobs import Job, Location, ValueOptions
from enumcat.project.session import Extraction, Observer, Session
from enumcat.project.workspace import Workspace
from enumcat.refreshing.guards import check_whole, pages_held, redirects
from enumcat.refreshing.plan import Plan, Planned, plan
from enumcat.scrapers.locations import same_origin

_LEAVES_MEMBERS_ALONE = ("description-changed", "deprecated", "value-revealed")


class Refreshed(Struct, frozen=True):
    """What became of one release. `release` is None if a library's version list failed."""

    library: str
    release: str | None
    status: Literal["new", "changed", "unchanged", "resting", "pending", "failed"]
    catalogue: Catalogue | None = None
    diff: Diff | None = None
    """Against what was stored or, for a new release, against the previous one."""
    requests: int = 0
    error: EnumcatError | None = None
    warnings: tuple[Notice, ...] = ()
    """About the store and the config. The catalogue and the diff have their own."""
    snapshot: Catalogue | None = None
    """The replaced catalogue of a moving release, under the name by which it stays."""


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
    constants: bool | Iterable[str] = False,
) -> list[Refreshed]:
    """Bring the stored catalogues up to date with their documentation.

    Targets are `library` or `library@release`; with none, every library in `config`, which
    defaults to the nearest `enumcat.toml`. The flags are those of the command.

    A release that fails upstream keeps its stored file and comes back with the status `failed`.
    One that a list names before its documentation is there is `pending`.
    Raises `InputError`, before anything is written, for bad configuration or a bad local source.
    """
    options = Options(
        all, check, offline, force, ValueOptions.of(values_from, define, assume, constants)
    )
    run = Refresh(Workspace(config), options)
    return run.store(run.fetch(targets))


class _Step(Struct, kw_only=True):
    """A release that is ready to be read."""

    library: str
    planned: Planned
    job: Job
    stored: Catalogue | None
    extraction: Extraction | None = None
    """Local documentation is read at once."""


class Refresh:
    """One run, in two halves, so that its diffs can be shown before the store forgets them."""

    def __init__(self, workspace: Workspace, options: Options) -> None:
        self._workspace = workspace
        self._options = options
        self._read_so_far: dict[str, dict[str, Catalogue]] = {}
        self.unlisted: dict[str, list[str]] = {}
        """For each library in which that has changed, the stored releases that are not listed."""

    def fetch(self, targets: Sequence[str], observer: Observer | None = None) -> list[Refreshed]:
        """Read each release and compare it. Nothing is written."""
        options, contact = self._options, self._workspace.config.contact
        reload = options.everything or options.force
        with Session(contact, offline=options.offline, reload=reload, observer=observer) as session:
            return self.fetch_in(session, targets)

    def fetch_in(self, session: Session, targets: Sequence[str]) -> list[Refreshed]:
        """The same within a session that has begun."""
        plans = plan(self._workspace, session, targets, everything=self._options.everything)
        # Whatever can be wrong on this machine is found before the first page is fetched.
        steps = {
            own.library: [self._prepare(own.library, planned, session) for planned in own.releases]
            for own in plans
        }
        results = []
        for own in plans:
            results += self._fetch_library(own, steps[own.library], session)
        return results

    def store(self, results: Sequence[Refreshed]) -> list[Refreshed]:
        """Write what is new or changed. A release that cannot be written comes back as failed."""
        if self._options.check:
            return list(results)
        written = [self._write(result) for result in results]
        for library, names in self.unlisted.items():
            self._workspace.record_unlisted(library, names)
        return written

    def unwatched(self, results: Sequence[Refreshed]) -> list[str]:
        """The libraries whose `watch` matches nothing, so that no change could fail the run."""
        libraries = []
        for library in dict.fromkeys(result.library for result in results if result.catalogue):
            policy = self._workspace.policy(library)
            if policy.watch is not None and not policy.guards(self._recent_enums(library)):
                libraries.append(library)
        return libraries

    def check_bindings(self, results: Sequence[Refreshed]) -> dict[str, Check | InputError]:
        """For each library that has changed and has `bindings`, how those compare with it now."""
        checks: dict[str, Check | InputError] = {}
        changed = [result.library for result in results if result.status in ("new", "changed")]
        for library in dict.fromkeys([*changed, *self.unlisted]):
            if not self._workspace.config.library[library].bindings:
                continue
            known = self._workspace.series(library) if self._workspace.releases(library) else {}
            for result in results:
                if result.library == library and result.snapshot:
                    known[str(result.snapshot.release)] = result.snapshot
            fresh = self._read_so_far.get(library, {})
            unlisted = self.unlisted.get(library, ())
            current = {*self._workspace.current_releases(library), *fresh}.difference(unlisted)
            try:
                checks[library] = check_bindings(
                    self._workspace, known | fresh, releases.newest(current or known)
                )
            except InputError as error:
                checks[library] = error
        return checks

    def _fetch_library(
        self, own: Plan, steps: Sequence[_Step | Refreshed], session: Session
    ) -> list[Refreshed]:
        results = [self._finish(step, session) for step in steps]
        if any(result.status == "pending" for result in results):
            self._fetch_newest_published(own, results, session)
            results = _judge_pending(results)
        if own.unlisted is not None and own.unlisted != self._workspace.unlisted(own.library):
            self.unlisted[own.library] = own.unlisted
        warnings = list(own.warnings)
        if own.library in self._read_so_far:
            warnings += self._workspace.strays(own.library)
            policy = self._workspace.policy(own.library)
            warnings += idle_globs(policy, self._recent_enums(own.library))
        if results:
            results[-1] = replace(results[-1], warnings=(*results[-1].warnings, *warnings))
        if own.error:
            results.append(Refreshed(own.library, None, "failed", error=own.error))
        return results

    def _fetch_newest_published(
        self, own: Plan, results: list[Refreshed], session: Session
    ) -> None:
        """Keep fetching the previous release until the new one is published."""
        published = [str(result.release) for result in results if result.status != "pending"]
        if not published:
            return
        index = [result.release for result in results].index(releases.newest(published))
        if results[index].status == "resting":
            step = self._prepare(own.library, replace(own.releases[index], may_skip=False), session)
            results[index] = self._finish(step, session)

    def _recent_enums(self, library: str) -> list[Enum]:
        """The enums of the last two releases read, and of what the last is compared with."""
        recent = list(self._read_so_far[library].items())[-2:]
        last = recent[-1][0]
        baseline = self._stored(library, last) or self._predecessor(library, last)
        enums = list(baseline.enums) if baseline else []
        for _, catalogue in recent:
            enums += catalogue.enums
        return enums

    def _prepare(self, library: str, planned: Planned, session: Session) -> _Step | Refreshed:
        release = planned.release
        stored, job = self._stored(library, release), self._job(library, planned)
        is_made_alike = stored and stored.enums and stored.settings == job.settings.digest()
        if planned.may_skip and is_made_alike:
            return Refreshed(library, release, "resting", stored)
        step = _Step(library=library, planned=planned, job=job, stored=stored)
        if not job.is_remote:
            if planned.may_wait and not stored and not all(map(lexists, job.locations)):
                error = AbsentError(f"{', '.join(job.locations)} is not there")
                return Refreshed(library, release, "pending", error=error)
            step.extraction = session.run(job)
        elif not self._options.offline and self._may_send_headers(library, job):
            headers = self._workspace.config.library[library].secret_headers()
            step.job = replace(job, secret_headers=headers)
        return step

    def _job(self, library: str, planned: Planned) -> Job:
        job = self._options.values.applied_to(self._workspace.job(library, planned.release))
        own = self._workspace.config.library[library].release.get(planned.release)
        if planned.location and not (own and own.source):
            job = replace(job, locations=[planned.location, *job.locations[1:]])
        return replace(job, force=self._options.force)

    def _may_send_headers(self, library: str, job: Job) -> bool:
        """A list of releases must not be able to send the headers to another host."""
        configured = self._workspace.locations(library, str(job.release))[0]
        return configured == job.locations[0] or same_origin(configured, job.locations[0])

    def _finish(self, step: _Step | Refreshed, session: Session) -> Refreshed:
        if isinstance(step, Refreshed):
            result = step
        else:
            requests_before = session.requests
            try:
                result = self._read(step, session)
            except (UpstreamError, InputError) as error:
                result = Refreshed(step.library, step.planned.release, "failed", error=error)
                if isinstance(error, AbsentError) and step.planned.may_wait and not step.stored:
                    result = replace(result, status="pending")
            result = replace(result, requests=session.requests - requests_before)
        if result.catalogue and result.release:
            self._read_so_far.setdefault(result.library, {})[result.release] = result.catalogue
        return result

    def _read(self, step: _Step, session: Session) -> Refreshed:
        library, release, stored = step.library, step.planned.release, step.stored
        previous = None if stored else self._predecessor(library, release)
        baseline = stored or previous
        job = replace(step.job, held=pages_held(baseline))
        extraction = step.extraction or session.run(job)
        warnings = list(redirects(extraction, job))
        if not self._options.force:
            check_whole(extraction, job, stored, previous)
        catalogue = extraction.catalogue
        if not catalogue.enums:
            warnings.append(
                Notice(WarningCode.NO_ENUMS, None, "no enum is found, so no change can be seen")
            )
        result = Refreshed(library, release, "new", catalogue, warnings=tuple(warnings))
        if stored and store.holds(self._workspace.file(library, release), catalogue):
            return replace(result, status="unchanged")
        if baseline:
            diff = compare(baseline, catalogue, self._workspace.policy(library), checks_globs=False)
            if not diff.changes:
                diff = replace(diff, other_differences=other_differences(baseline, catalogue))
            result = replace(result, diff=diff)
        if stored:
            result = replace(result, status="changed", snapshot=self._snapshot(stored, catalogue))
        return result

    def _snapshot(self, stored: Catalogue, fresh: Catalogue) -> Catalogue | None:
        """What to keep of a moving release, if upstream has changed its members or values."""
        library, release = str(fresh.library), str(fresh.release)
        if not releases.is_moving(release) or stored.settings not in (None, fresh.settings):
            return None
        changes = compare(stored, fresh, Policy()).changes
        if all(change.kind in _LEAVES_MEMBERS_ALONE for change in changes):
            return None
        today, taken = datetime.now(UTC).date(), self._workspace.releases(library)
        return replace(stored, release=releases.snapshot_name(release, today, taken))

    def _write(self, result: Refreshed) -> Refreshed:
        if result.status not in ("new", "changed"):
            return result
        try:
            for catalogue in filter(None, (result.snapshot, result.catalogue)):
                path = self._workspace.file(result.library, str(catalogue.release))
                # A link would lead to another release's file.
                write_atomically(path, store.to_json(catalogue), through_links=False)
        except InputError as error:
            return replace(result, status="failed", error=error)
        return result

    def _stored(self, library: str, release: str) -> Catalogue | None:
        path = self._workspace.file(library, release)
        try:
            if not path.exists():
                return None
            return store.load(path)
        except DamagedError:
            if self._options.force:
                return None
            raise

    def _predecessor(self, library: str, release: str) -> Catalogue | None:
        fresh = self._read_so_far.get(library, {})
        older = releases.previous(release, [*self._workspace.releases(library), *fresh])
        if older is None:
            return None
        return fresh.get(older) or self._stored(library, older)


def _judge_pending(results: list[Refreshed]) -> list[Refreshed]:
    """One missing release is not published yet. With more in a row, the docs have moved."""
    pending = {str(result.release) for result in results if result.status == "pending"}
    finals = releases.finals(str(result.release) for result in results)
    missing: list[str] = []
    while finals and finals[-1] in pending:
        missing.insert(0, finals.pop())
    failing, cause = None, ""
    if len(pending) == len(results):
        failing, cause = results[-1].release, "no other listed release is there"
    elif len(missing) > 1:
        failing = missing[-1]
        cause = f"nor is {missing[-2]} there; if the documentation has moved, correct `source`"
    judged = []
    for result in results:
        if result.release == failing:
            error = UpstreamError(f"{result.error}, and {cause}")
            result = replace(result, status="failed", error=error)
        elif result.status == "pending":
            result = replace(result, error=None)
        judged.append(result)
    return judged
