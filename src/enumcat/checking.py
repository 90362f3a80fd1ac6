"""Checking the user's code against upstream, however the two are named."""

import glob
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from enumcat.catalogue import releases, store
from enumcat.catalogue.errors import InputError
from enumcat.catalogue.model import Catalogue, Notice
from enumcat.catalogue.names import plural
from enumcat.changes.model import FINDING_KINDS, SEVERITIES
from enumcat.changes.policy import Accept
from enumcat.jobs import Location, listed, paths_of
from enumcat.mirrors import fixing
from enumcat.mirrors.files import Binding, find_files, read_binding
from enumcat.mirrors.judging import Judge, is_ignored
from enumcat.mirrors.model import Check, Finding
from enumcat.mirrors.pairing import Mirror, pair
from enumcat.mirrors.upstream import Upstream
from enumcat.scrapers.locations import without_secrets
from enumcat.workspace import Workspace


class _Task(NamedTuple):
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
    config: Location | None = None,
) -> Check:
    """Compare the constants in some files, folders or globs with the members that they mirror.

    `catalogue` is a `Catalogue`, a catalogue file, `library`, `library@release` or any location.
    With no paths, the library's `bindings` in `config` are read; with no catalogue either, those
    of every library. `fix` rewrites the wrong values that are plain literals.

    Raises `InputError` if something cannot be read, or if no constant can be compared.
    """
    workspace = Workspace(config)
    named = paths_of(paths)
    wanted = [catalogue] if catalogue is not None else _libraries_with_bindings(workspace)
    tasks = [_task(workspace, each, named) for each in wanted]
    results = [_run(task, fix=fix) for task in tasks]
    findings = [each for result in results for each in result.findings]
    return Check(
        pairs=tuple(each for result in results for each in result.pairs),
        findings=tuple(sorted(findings, key=_worst_first)),
        compared=sum(result.compared for result in results),
        enums=sum(result.enums for result in results),
        fixed=tuple(each for result in results for each in result.fixed),
        warnings=tuple(dict.fromkeys(each for result in results for each in result.warnings)),
    )


def _worst_first(finding: Finding) -> tuple[bool, int, str, int]:
    return bool(finding.accepted), SEVERITIES.index(finding.severity), finding.file, finding.line


def _libraries_with_bindings(workspace: Workspace) -> list[str]:
    if found := [name for name, each in workspace.config.library.items() if each.bindings]:
        return found
    raise InputError(f"name a catalogue and your code, or set `bindings` in {workspace.path}")


def _task(workspace: Workspace, reference: Catalogue | Location, paths: list[str]) -> _Task:
    catalogue, warnings = workspace.opened(reference)
    label = (
        "upstream" if isinstance(reference, Catalogue) else without_secrets(os.fspath(reference))
    )
    if catalogue.library:
        label = "@".join(filter(None, (catalogue.library, catalogue.release)))
    accept = [
        entry
        for entry in workspace.policy(catalogue.library).accept
        if entry.change in FINDING_KINDS and entry.release in (None, catalogue.release)
    ]
    files = find_files(paths) if paths else _bindings(workspace, catalogue, label)
    upstream = Upstream(catalogue, list(_earlier(workspace, catalogue)))
    return _Task(label, upstream, files, accept, not paths, warnings)


def _bindings(workspace: Workspace, catalogue: Catalogue, label: str) -> list[str]:
    settings = workspace.config.library.get(catalogue.library or "")
    if settings is None or not settings.bindings:
        raise InputError(f"name the code to check against {label}, or set its library's `bindings`")
    root = Path(glob.escape(os.path.relpath(workspace.path.parent)))
    return [*map(os.path.relpath, find_files(str(root / e) for e in listed(settings.bindings)))]


def _earlier(workspace: Workspace, catalogue: Catalogue) -> Iterator[Catalogue]:
    if catalogue.library in workspace.libraries() and catalogue.release:
        known = releases.in_order({*workspace.releases(catalogue.library), catalogue.release})
        for release in known[: known.index(catalogue.release)]:
            yield store.load(workspace.file(catalogue.library, release))


def _run(task: _Task, *, fix: bool) -> Check:
    bindings = [read_binding(file) for file in task.files]
    result, mirrors, wrong = _compared(task, bindings)
    if not fix:
        return result
    fixable = _by_file(each for each in wrong.values() if not fixing.obstacle(each))
    guarded = _by_file(mirrors)
    rewritten = [fixing.rewrite(each, fixable[each], guarded[each]) for each in bindings]
    done = {id(mirror) for right in rewritten for mirror in right}
    fixed = tuple(finding for finding, mirror in wrong.items() if id(mirror) in done)
    if fixed:
        result, _, wrong = _compared(task, [read_binding(file) for file in task.files])
    reasons = {each: fixing.obstacle(mirror) or fixing.UNSAFE for each, mirror in wrong.items()}
    findings = tuple(replace(each, unfixed=reasons.get(each)) for each in result.findings)
    return replace(result, findings=findings, fixed=fixed)


def _by_file(mirrors: Iterable[Mirror]) -> defaultdict[Binding, list[Mirror]]:
    found = defaultdict(list)
    for mirror in mirrors:
        found[mirror.binding].append(mirror)
    return found


def _compared(
    task: _Task, bindings: Sequence[Binding]
) -> tuple[Check, list[Mirror], dict[Finding, Mirror]]:
    """The result, all mirrors that count, and that of each wrong value that is not accepted."""
    mirrors: list[Mirror] = []
    warnings = list(task.warnings)
    for binding in bindings:
        found, doubts = pair(binding, task.upstream)
        mirrors += found
        warnings += [*binding.warnings, *doubts]
    judge = Judge(task.label, task.accept, mirrors)
    findings = list(judge.findings())
    guarded = [each for each in mirrors if not is_ignored(each)]
    compared = [
        each
        for each in guarded
        if each.is_removed or None not in (each.constant.value, each.member.value_or_guess)
    ]
    if not compared:
        raise InputError(_nothing_compared(task.label, bindings, len(guarded), warnings))
    warnings += [
        Notice("unmatched-rule", None, f'accept "{entry.name}" matches no {entry.change}')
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
    wrong = {f: mirror for f, mirror in findings if f.kind == "wrong-value" and not f.accepted}
    return result, guarded, wrong


def _nothing_compared(
    label: str, bindings: Sequence[Binding], paired: int, warnings: Sequence[Notice]
) -> str:
    constants = plural(sum(len(each.constants) for each in bindings), "constant")
    found = f"of {constants} in {plural(len(bindings), 'file')}"
    reason = f"none {found} mirrors a member of {label}"
    if paired:
        reason = f"{paired:,} {found} mirror {label}, but none has a known value on both sides"
    first = next((f" ({each.page}: {each.message})" for each in warnings if each.page), "")
    return f"nothing was compared: {reason}{first}"
