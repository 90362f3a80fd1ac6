"""Checking the user's code against upstream, however the two are named."""

import glob
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TypeAlias

from msgspec.structs import replace

from enumcat.bindings.codebase import Binding, Codebase
from enumcat.bindings.comparing import Task, compare, unknown_libraries, unmirrored
from enumcat.bindings.files import find_files
from enumcat.bindings.fixing import Fixer, key_of
from enumcat.bindings.mirrors import Mirror
from enumcat.bindings.model import Check, Finding
from enumcat.bindings.upstream import Upstream
from enumcat.catalogue import releases
from enumcat.catalogue.errors import InputError
from enumcat.catalogue.model import Catalogue
from enumcat.catalogue.settings import listed
from enumcat.changes.model import FINDING_KINDS, SEVERITIES
from enumcat.languages.registry import checked_language
from enumcat.project.jobs import Location, location_of, paths_of
from enumcat.project.workspace import Workspace

_Key: TypeAlias = tuple[str, str, int, str | None]


def check(
    catalogue: Catalogue | Location | None = None,
    paths: Location | Iterable[Location] = (),
    *,
    fix: bool = False,
    unsafe_fixes: bool = False,
    diff: bool = False,
    config: Location | None = None,
) -> Check:
    """Compare the constants in some files, folders or globs with the members that they mirror.

    `catalogue` is a `Catalogue`, a catalogue file, `library`, `library@release` or any location.
    With no paths, the library's `bindings` in `config` are read; with no catalogue either, those
    of every library. `fix` rewrites the wrong literals that are proven to mirror upstream, and
    with `unsafe_fixes` the others too. `diff` puts those fixes in `patch`, and writes nothing.

    Raises `InputError` if something cannot be read, or if no constant can be compared.
    """
    workspace = Workspace(config)
    named = paths_of(paths)
    wanted = [catalogue] if catalogue is not None else _libraries_with_bindings(workspace)
    peers = _Peers(workspace)
    tasks = [_task(workspace, reference, named, peers) for reference in wanted]
    codebase = _codebase(tasks)
    attempts: dict[_Key, Finding] = {}
    if fix or diff:
        for task in tasks:
            others = peers.all_but(task.upstream.library)
            for attempt in _fix(task, codebase, others, unsafe=unsafe_fixes):
                attempts[_key(attempt)] = attempt
    result = _checked(tasks, codebase, workspace)
    if not diff:
        codebase.write()
    findings = []
    for finding in result.findings:
        if _key(finding) in attempts:
            finding = replace(finding, unfixed=attempts.pop(_key(finding)).unfixed)
        findings.append(finding)
    return replace(
        result,
        findings=tuple(findings),
        fixed=tuple(attempt for attempt in attempts.values() if not attempt.unfixed),
        patch="".join(codebase.patch()) if diff else None,
    )


def check_bindings(workspace: Workspace, series: Mapping[str, Catalogue], release: str) -> Check:
    """Check a library's `bindings` against one of its releases, which need not be stored yet."""
    order = releases.in_order(series)
    earlier = [series[name] for name in order[: order.index(release)]]
    task = _task(workspace, series[release], [], _Peers(workspace))
    tasks = [task._replace(upstream=Upstream(series[release], earlier))]
    return _checked(tasks, _codebase(tasks), workspace)


class _Peers:
    """The configured libraries. Each is opened only if a finding or a fix may be its business."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._upstreams: dict[str, Upstream] = {}

    def of(self, library: str | None, file: str) -> list[Upstream]:
        """The other libraries whose bindings hold a file."""
        if library is None or not self._workspace.path.is_file():
            return []
        path = os.path.realpath(file)
        if library not in self._files:
            return []
        others = [name for name, files in self._files.items() if name != library and path in files]
        return list(map(self._upstream, others))

    def all_but(self, library: str | None) -> list[Upstream]:
        """The other libraries that are stored, whatever their bindings."""
        stored = set(self._workspace.libraries()) - {library}
        return [self._upstream(name) for name in self._workspace.config.library if name in stored]

    def _upstream(self, name: str) -> Upstream:
        if name not in self._upstreams:
            held = self._workspace.config.library[name].bindings_release
            self._upstreams[name] = Upstream(self._workspace.release_of(name, held))
        return self._upstreams[name]

    @cached_property
    def _files(self) -> dict[str, set[str]]:
        files = {}
        for name in self._workspace.libraries():
            with suppress(InputError):  # Checking that library will say what is wrong.
                files[name] = set(map(os.path.realpath, _bindings(self._workspace, name, name)))
        return files


def _codebase(tasks: Sequence[Task]) -> Codebase:
    files = dict.fromkeys(file for task in tasks for file in task.files)
    return Codebase(list(filter(checked_language, files)))


def _checked(tasks: Sequence[Task], codebase: Codebase, workspace: Workspace) -> Check:
    comparisons = [compare(task, codebase) for task in tasks]
    results = [comparison.result for comparison in comparisons]
    idle = tuple(reason for result in results for reason in result.idle)
    if len(idle) == len(tasks):
        raise InputError("\n".join(idle))
    findings = list(unknown_libraries(codebase, tasks, workspace.config.library))
    for result in results:
        findings += result.findings
    unguarded = tuple(unmirrored(codebase, comparisons))
    return Check(
        pairs=tuple(pair for result in results for pair in result.pairs),
        findings=tuple(sorted(findings, key=_worst_first)),
        compared=sum(result.compared for result in results),
        enums=sum(result.enums for result in results),
        unmirrored=sum(len(group.names) for group in unguarded),
        unguarded=unguarded,
        idle=idle,
        warnings=tuple(dict.fromkeys(warning for result in results for warning in result.warnings)),
    )


def _key(finding: Finding) -> _Key:
    return finding.catalogue, finding.file, finding.line, finding.name


def _worst_first(finding: Finding) -> tuple[bool, int, str, int]:
    return bool(finding.accepted), SEVERITIES.index(finding.severity), finding.file, finding.line


def _libraries_with_bindings(workspace: Workspace) -> list[str]:
    if found := [name for name, table in workspace.config.library.items() if table.bindings]:
        return found
    raise InputError(f"name a catalogue and your code, or set `bindings` in {workspace.path}")


def _task(
    workspace: Workspace, reference: Catalogue | Location, paths: list[str], peers: _Peers
) -> Task:
    catalogue, warnings = workspace.opened(reference, constants=True)
    table = workspace.config.library.get(catalogue.library or "")
    if table and table.bindings_release and reference == catalogue.library:
        catalogue, warnings = workspace.opened(f"{reference}@{table.bindings_release}")
    label = "upstream" if isinstance(reference, Catalogue) else str(location_of(reference))
    if catalogue.library:
        label = "@".join(filter(None, (catalogue.library, catalogue.release)))
    accept = [
        entry
        for entry in workspace.policy(catalogue.library).accept
        if entry.change in FINDING_KINDS and entry.release in (None, catalogue.release)
    ]
    files = find_files(paths) if paths else _bindings(workspace, catalogue.library, label)
    upstream = Upstream(catalogue, list(workspace.earlier_releases(catalogue)))
    others = partial(peers.of, catalogue.library)
    return Task(label, upstream, files, accept, not paths, warnings, others)


def _bindings(workspace: Workspace, library: str | None, label: str) -> list[str]:
    settings = workspace.config.library.get(library or "")
    if settings is None or not settings.bindings:
        raise InputError(f"name the code to check against {label}, or set its library's `bindings`")
    root = Path(glob.escape(os.path.relpath(workspace.path.parent)))
    return [
        *map(
            os.path.relpath,
            find_files(str(root / pattern) for pattern in listed(settings.bindings)),
        )
    ]


def _fix(
    task: Task, codebase: Codebase, others: Sequence[Upstream], *, unsafe: bool
) -> Iterator[Finding]:
    """Fix what may be fixed, and yield each wrong value, with the reason if it is left."""
    comparison = compare(task, codebase)
    excused = {id(mirror) for finding, mirror in comparison.wrong if finding.accepted}
    mirrors: defaultdict[Binding, list[Mirror]] = defaultdict(list)
    for mirror in comparison.guarded:
        if id(mirror) not in excused:
            mirrors[mirror.binding].append(mirror)
    wrong: defaultdict[Binding, list[tuple[Finding, Mirror]]] = defaultdict(list)
    for finding, mirror in comparison.wrong:
        if not finding.accepted:
            wrong[mirror.binding].append((finding, mirror))
    edited = []
    for binding, found in wrong.items():
        fixer = Fixer(codebase, binding, mirrors[binding], others, unsafe)
        edited.append(fixer.fix([mirror for _, mirror in found]))
        for finding, mirror in found:
            yield replace(finding, unfixed=fixer.refusals.get(key_of(mirror.constant)))
    codebase.keep([binding for binding in edited if binding not in wrong])
