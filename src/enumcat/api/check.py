"""Checking the user's code against upstream, however the two are named."""

import glob
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from enumcat.bindings.codebase import Binding, Codebase
from enumcat.bindings.files import find_files
from enumcat.bindings.fixing import Fixer, place_of
from enumcat.bindings.judging import Judge, is_ignored
from enumcat.bindings.model import Check, Finding
from enumcat.bindings.pairing import Mirror, pair
from enumcat.bindings.upstream import Upstream
from enumcat.catalogue import releases
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.errors import InputError
from enumcat.catalogue.model import Catalogue, Notice
from enumcat.catalogue.names import plural
from enumcat.catalogue.settings import listed
from enumcat.changes.model import FINDING_KINDS, SEVERITIES
from enumcat.changes.policy import Accept
from enumcat.project.jobs import Location, location_of, paths_of
from enumcat.project.workspace import Workspace

_Key: TypeAlias = tuple[str, str, int, str | None]


class _Comparison(NamedTuple):
    result: Check
    guarded: list[Mirror]
    wrong: list[tuple[Finding, Mirror]]


class _Task(NamedTuple):
    library: str | None
    label: str
    upstream: Upstream
    files: list[str]
    accept: list[Accept]
    is_whole: bool
    """The files are all the library's bindings, so an `accept` that covers nothing is idle."""
    warnings: Sequence[Notice]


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
    tasks = [_task(workspace, each, named) for each in wanted]
    codebase = Codebase(list(dict.fromkeys(file for task in tasks for file in task.files)))
    attempts: dict[_Key, Finding] = {}
    if fix or diff:
        for task in tasks:
            others = _other_libraries(workspace, task)
            attempts |= {_key(f): f for f in _fix(task, codebase, others, unsafe=unsafe_fixes)}
    if not diff:
        codebase.write()
    results = [_compared(task, codebase).result for task in tasks]
    findings = []
    for finding in (finding for result in results for finding in result.findings):
        attempt = attempts.pop(_key(finding), None)
        findings.append(replace(finding, unfixed=attempt.unfixed) if attempt else finding)
    return Check(
        pairs=tuple(each for result in results for each in result.pairs),
        findings=tuple(sorted(findings, key=_worst_first)),
        compared=sum(result.compared for result in results),
        enums=sum(result.enums for result in results),
        fixed=tuple(attempt for attempt in attempts.values() if not attempt.unfixed),
        patch="".join(codebase.patch()) if diff else None,
        warnings=tuple(dict.fromkeys(warning for result in results for warning in result.warnings)),
    )


def check_bindings(workspace: Workspace, series: Mapping[str, Catalogue], release: str) -> Check:
    """Check a library's `bindings` against one of its releases, which need not be stored yet."""
    order = releases.in_order(series)
    earlier = [series[name] for name in order[: order.index(release)]]
    task = _task(workspace, series[release], [])._replace(
        upstream=Upstream(series[release], earlier)
    )
    result = _compared(task, Codebase(task.files)).result
    return replace(result, findings=tuple(sorted(result.findings, key=_worst_first)))


def _key(finding: Finding) -> _Key:
    return finding.catalogue, finding.file, finding.line, finding.name


def _worst_first(finding: Finding) -> tuple[bool, int, str, int]:
    return bool(finding.accepted), SEVERITIES.index(finding.severity), finding.file, finding.line


def _libraries_with_bindings(workspace: Workspace) -> list[str]:
    if found := [name for name, each in workspace.config.library.items() if each.bindings]:
        return found
    raise InputError(f"name a catalogue and your code, or set `bindings` in {workspace.path}")


def _task(workspace: Workspace, reference: Catalogue | Location, paths: list[str]) -> _Task:
    catalogue, warnings = workspace.opened(reference, constants=True)
    label = "upstream" if isinstance(reference, Catalogue) else str(location_of(reference))
    if catalogue.library:
        label = "@".join(filter(None, (catalogue.library, catalogue.release)))
    accept = [
        entry
        for entry in workspace.policy(catalogue.library).accept
        if entry.change in FINDING_KINDS and entry.release in (None, catalogue.release)
    ]
    files = find_files(paths) if paths else _bindings(workspace, catalogue, label)
    upstream = Upstream(catalogue, list(workspace.earlier_releases(catalogue)))
    return _Task(catalogue.library, label, upstream, files, accept, not paths, warnings)


def _bindings(workspace: Workspace, catalogue: Catalogue, label: str) -> list[str]:
    settings = workspace.config.library.get(catalogue.library or "")
    if settings is None or not settings.bindings:
        raise InputError(f"name the code to check against {label}, or set its library's `bindings`")
    root = Path(glob.escape(os.path.relpath(workspace.path.parent)))
    return [*map(os.path.relpath, find_files(str(root / e) for e in listed(settings.bindings)))]


def _other_libraries(workspace: Workspace, task: _Task) -> list[Upstream]:
    stored = set(workspace.libraries()) - {task.library}
    names = [name for name in workspace.config.library if name in stored]
    return [Upstream(workspace.release_of(name, None)) for name in names]


def _fix(
    task: _Task, codebase: Codebase, others: Sequence[Upstream], *, unsafe: bool
) -> Iterator[Finding]:
    """Fix what may be fixed, and yield each wrong value, with the reason if it is left."""
    comparison = _compared(task, codebase)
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
            yield replace(finding, unfixed=fixer.refusals.get(place_of(mirror.constant)))
    codebase.keep([binding for binding in edited if binding not in wrong])


def _compared(task: _Task, codebase: Codebase) -> _Comparison:
    bindings = [codebase.bindings[file] for file in task.files]
    mirrors: list[Mirror] = []
    warnings = list(task.warnings)
    for binding in bindings:
        found, doubts = pair(binding, task.upstream)
        mirrors += found
        warnings += [*binding.warnings, *doubts]
    judge = Judge(task.label, task.accept, mirrors)
    findings = list(judge.findings())
    guarded = [mirror for mirror in mirrors if not is_ignored(mirror)]
    compared = [
        each
        for each in guarded
        if each.is_removed or None not in (each.constant.value, each.member.value_or_guess)
    ]
    if not compared:
        raise InputError(_nothing_compared(task.label, bindings, len(guarded), warnings))
    warnings += [
        Notice(WarningCode.UNMATCHED_RULE, None, f'accept "{entry.name}" matches no {entry.change}')
        for entry in task.accept
        if task.is_whole and entry not in judge.used
    ]
    result = Check(
        pairs=tuple(map(judge.pair, guarded)),
        findings=tuple(finding for finding, _ in findings),
        compared=len(compared),
        enums=len({each.enum for each in compared}),
        warnings=tuple(warnings),
    )
    wrong = [(finding, mirror) for finding, mirror in findings if finding.kind == "wrong-value"]
    return _Comparison(result, guarded, wrong)


def _nothing_compared(
    label: str, bindings: Sequence[Binding], paired: int, warnings: Sequence[Notice]
) -> str:
    constants = plural(sum(len(binding.constants) for binding in bindings), "constant")
    found = f"of {constants} in {plural(len(bindings), 'file')}"
    reason = f"none {found} mirrors a member of {label}"
    if paired:
        reason = f"{paired:,} {found} mirror {label}, but none has a known value on both sides"
    first = next(
        (f" ({warning.page}: {warning.message})" for warning in warnings if warning.page), ""
    )
    return f"nothing was compared: {reason}{first}"
