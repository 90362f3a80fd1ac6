"""Keeping the store current, without ever losing a catalogue to a failed fetch."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from enumcat.catalogue import store
from enumcat.catalogue.errors import DamagedError, EnumcatError, InputError, UpstreamError
from enumcat.catalogue.model import Catalogue, Enum, Notice
from enumcat.catalogue.releases import in_order
from enumcat.changes.compare import compare, idle_globs
from enumcat.changes.model import Diff
from enumcat.extraction import Extraction, Job, Location, Progress, Session, ValueOptions
from enumcat.planning import Plan, plan
from enumcat.safeguards import check_whole, pages_held, redirects
from enumcat.workspace import Workspace


class Refreshed(Struct, frozen=True):
    """What became of one release. `release` is None if a library's version list failed."""

    library: str
    release: str | None
    status: Literal["new", "changed", "unchanged", "resting", "failed"]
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
    assume: bool = True,
) -> list[Refreshed]:
    """Bring the stored catalogues up to date with their documentation.

    Targets are `library` or `library@release`; with none, every library in `config`, which
    defaults to the nearest `enumcat.toml`. The flags are those of the command.

    A release that fails upstream keeps its stored file and comes back with the status `failed`.
    Raises `InputError`, before anything is written, for bad configuration or a bad local source.
    """
    options = Options(all, check, offline, force, ValueOptions.of(values_from, define, assume))
    run = Refresh(Workspace(config), options)
    return run.store(run.fetch(targets))


class _Step(Struct):
    library: str
    release: str
    job: Job
    stored: Catalogue | None
    extraction: Extraction | None


class Refresh:
    """One run, in two halves, so that its diffs can be shown before the store forgets them."""

    def __init__(self, workspace: Workspace, options: Options) -> None:
        self._workspace = workspace
        self._options = options
        self._made: dict[tuple[str, str], Catalogue] = {}

    def fetch(self, targets: Sequence[str], progress: Progress | None = None) -> list[Refreshed]:
        """Read each release and compare it. Nothing is written."""
        contact, offline = self._workspace.config.contact, self._options.offline
        with Session(contact, offline=offline, progress=progress) as session:
            plans = plan(self._workspace, session, targets, everything=self._options.everything)
            # Whatever can be wrong on this machine is found before the first page is fetched.
            steps = [self._prepare(each, session) for each in plans]
            results = [
                step if isinstance(step, Refreshed) else self._finish(step, session)
                for step in steps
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

    def _prepare(self, planned: Plan, session: Session) -> _Step | Refreshed:
        library, release = planned.library, planned.release
        if release is None:
            return Refreshed(library, None, "failed", error=planned.error)
        stored = self._stored(library, release)
        if planned.may_rest and stored and stored.enums:
            return Refreshed(library, release, "resting", stored)
        job = self._options.values.applied_to(self._workspace.job(library, release))
        job = replace(job, selection=replace(job.selection, force=self._options.force))
        if not job.is_remote:
            return _Step(library, release, job, stored, session.run(job))
        if not self._options.offline:
            job = replace(job, headers=self._workspace.config.library[library].secret_headers())
        return _Step(library, release, job, stored, None)

    def _finish(self, step: _Step, session: Session) -> Refreshed:
        library, release, before = step.library, step.release, session.requests
        try:
            previous = None if step.stored else self._predecessor(library, release)
            baseline = step.stored or previous
            job = replace(
                step.job, selection=replace(step.job.selection, held=pages_held(baseline))
            )
            extraction = step.extraction or session.run(job)
            warnings = list(redirects(extraction, job))
            if not self._options.force:
                check_whole(extraction, job, step.stored, previous)
        except (UpstreamError, InputError) as error:
            return Refreshed(
                library, release, "failed", requests=session.requests - before, error=error
            )
        catalogue = self._made[library, release] = extraction.catalogue
        if not catalogue.enums:
            warnings.append(Notice("no-enums", None, "no enum is found, so no change can be seen"))
        result = Refreshed(
            library,
            release,
            "unchanged",
            catalogue,
            None,
            session.requests - before,
            warnings=tuple(warnings),
        )
        # They are compared as text, in which `true` is not 1.
        if step.stored and store.to_json(catalogue) == store.to_json(step.stored):
            return result
        policy = self._workspace.policy(library)
        changes = compare(baseline, catalogue, policy, checks_globs=False) if baseline else None
        return replace(result, status="changed" if step.stored else "new", diff=changes)

    def _write(self, result: Refreshed) -> Refreshed:
        if result.release and result.status in ("new", "changed"):
            path = self._workspace.file(result.library, result.release)
            try:
                # A link would lead to another release's file.
                store.write_atomically(path, store.to_json(result.catalogue), through_links=False)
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
