"""Keeping the store current, without ever losing a catalogue to a failed fetch."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from enumcat.catalogue import store
from enumcat.catalogue.errors import DamagedError, EnumcatError, InputError, UpstreamError
from enumcat.catalogue.model import Catalogue
from enumcat.catalogue.releases import in_order
from enumcat.changes.compare import compare
from enumcat.changes.model import Diff
from enumcat.extraction import Extraction, Job, Location, Progress, Session, ValueOptions
from enumcat.planning import Plan, plan
from enumcat.safeguards import check_whole, pages_held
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
    return list(each_refreshed(Workspace(config), targets, options))


def each_refreshed(
    workspace: Workspace, targets: Sequence[str], options: Options, progress: Progress | None = None
) -> Iterator[Refreshed]:
    """Each release as soon as it is done."""
    with Session(workspace.config.contact, offline=options.offline, progress=progress) as session:
        plans = plan(workspace, session, targets, everything=options.everything)
        run = _Run(workspace, session, options)
        # Whatever can be wrong on this machine is found before the first write.
        steps = [run.prepare(each) for each in plans]
        for step in steps:
            yield step if isinstance(step, Refreshed) else run.finish(step)


class _Step(Struct):
    library: str
    release: str
    job: Job
    stored: Catalogue | None
    extraction: Extraction | None


class _Run:
    def __init__(self, workspace: Workspace, session: Session, options: Options) -> None:
        self._workspace = workspace
        self._session = session
        self._options = options
        self._made: dict[tuple[str, str], Catalogue] = {}  # `--check` stores nothing to read back.

    def prepare(self, planned: Plan) -> _Step | Refreshed:
        library, release = planned.library, planned.release
        if release is None:
            return Refreshed(library, None, "failed", error=planned.error)
        stored = self._stored(library, release)
        if planned.may_rest and stored:
            return Refreshed(library, release, "resting", stored)
        job = self._options.values.applied_to(self._workspace.job(library, release))
        selection = replace(job.selection, held=pages_held(stored), force=self._options.force)
        job = replace(job, selection=selection)
        if not job.is_remote:
            return _Step(library, release, job, stored, self._session.run(job))
        if not self._options.offline:
            job = replace(job, headers=self._workspace.config.library[library].secret_headers())
        return _Step(library, release, job, stored, None)

    def finish(self, step: _Step) -> Refreshed:
        library, release, before = step.library, step.release, self._session.requests
        try:
            extraction = step.extraction or self._session.run(step.job)
            if not self._options.force:
                check_whole(extraction, step.stored, step.job)
            catalogue = self._made[library, release] = extraction.catalogue
            baseline = step.stored or self._predecessor(library, release)
            text = store.to_json(catalogue)  # Compared as text, in which `true` is not 1.
            changed = step.stored is None or text != store.to_json(step.stored)
            if changed and not self._options.check:
                store.write_atomically(self._workspace.file(library, release), text)
        except (UpstreamError, InputError) as error:
            return Refreshed(
                library, release, "failed", requests=self._session.requests - before, error=error
            )
        requests = self._session.requests - before
        if not changed:
            return Refreshed(library, release, "unchanged", catalogue, requests=requests)
        changes = (
            compare(baseline, catalogue, self._workspace.policy(library)) if baseline else None
        )
        return Refreshed(
            library, release, "changed" if step.stored else "new", catalogue, changes, requests
        )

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
        order = in_order([*self._workspace.releases(library), *made])
        for earlier in order[: order.index(release)][-1:]:
            return self._made.get((library, earlier)) or self._stored(library, earlier)
        return None
