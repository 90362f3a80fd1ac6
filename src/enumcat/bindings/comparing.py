"""Some files against one library."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from pathlib import PurePath
from typing import NamedTuple

from msgspec.structs import replace

from enumcat.bindings import unread
from enumcat.bindings.codebase import Binding, Codebase
from enumcat.bindings.constants import Constant, Group
from enumcat.bindings.fixing import ConstantKey, key_of, right_for
from enumcat.bindings.judging import Judge, is_ignored, is_right
from enumcat.bindings.mirrors import Mirror, Stray
from enumcat.bindings.model import Check, Finding, Unmirrored
from enumcat.bindings.pairing import pair
from enumcat.bindings.upstream import Upstream
from enumcat.catalogue import names
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.model import Notice
from enumcat.catalogue.names import plural
from enumcat.changes.policy import Accept


class Task(NamedTuple):
    """One library, and the files to hold against it."""

    label: str
    upstream: Upstream
    files: list[str]
    accept: list[Accept]
    is_whole: bool
    """The files are all the library's bindings, so an `accept` that covers nothing is idle."""
    warnings: Sequence[Notice]
    peers: Callable[[str], Sequence[Upstream]]
    """The other libraries whose bindings hold a file."""


class Comparison(NamedTuple):
    """A library's check, and what a fix needs to know of it."""

    result: Check
    guarded: list[Mirror]
    wrong: list[tuple[Finding, Mirror]]
    spoken_for: set[int]
    """The `id` of each constant that mirrors something, or has a finding."""


def compare(task: Task, codebase: Codebase) -> Comparison:
    """Pair and judge the task's files."""
    bindings = [codebase.bindings[file] for file in task.files if file in codebase.bindings]
    mirrors, strays = _paired(task, bindings)
    judge = Judge(task.label, task.accept, mirrors)
    about_mirrors = list(judge.findings())
    findings = [finding for finding, _ in about_mirrors]
    findings += [*map(judge.of_stray, strays), *_unread(task, codebase, judge)]
    guarded = [mirror for mirror in mirrors if not is_ignored(mirror)]
    compared = [mirror for mirror in guarded if mirror.is_compared]
    result = Check(
        pairs=tuple(map(judge.pair, guarded)),
        findings=tuple(findings),
        compared=len(compared),
        enums=len({mirror.enum for mirror in compared}),
        warnings=tuple(_warnings(task, bindings, judge)),
    )
    if not compared:
        result = replace(result, idle=(_nothing_compared(task.label, bindings, result),))
    wrong = [(finding, own) for finding, own in about_mirrors if finding.kind == "wrong-value"]
    spoken_for = {id(mirror.constant) for mirror in mirrors}
    spoken_for.update(id(constant) for stray in strays for constant in stray.constants)
    return Comparison(result, guarded, wrong, spoken_for)


def unmirrored(codebase: Codebase, comparisons: Sequence[Comparison]) -> Iterator[Unmirrored]:
    """The constants that no library speaks for, by their groups."""
    spoken_for = set().union(*(comparison.spoken_for for comparison in comparisons))
    for binding in codebase.bindings.values():
        groups: dict[Group, list[Constant]] = {}
        for constant in binding.constants:
            is_exempt = constant.value is None or constant.line in binding.comments.ignored
            if id(constant) not in spoken_for and not is_exempt:
                groups.setdefault(constant.group, []).append(constant)
        for group, own in groups.items():
            title = ".".join(group.path) or None
            yield Unmirrored(
                binding.name, own[0].line, title, tuple(constant.name for constant in own)
            )


def unknown_libraries(
    codebase: Codebase, tasks: Sequence[Task], configured: Iterable[str]
) -> Iterator[Finding]:
    """A `mirrors` comment with a misspelt library would switch the check off."""
    known = {*configured, *(task.upstream.library for task in tasks)}
    judge = Judge(tasks[0].label, tasks[0].accept, ())
    if None in known:
        return  # A catalogue that names no library may be any of them.
    for binding in codebase.bindings.values():
        for tie in binding.comments.all_ties:
            if tie.library and tie.library not in known:
                cause = f"there is no library {tie.library}"
                yield judge.of_stray(
                    Stray("unpaired", binding, (), tie.line, tie.enum, None, cause)
                )


def _warnings(task: Task, bindings: Sequence[Binding], judge: Judge) -> Iterator[Notice]:
    yield from task.warnings
    for binding in bindings:
        yield from binding.warnings
    for entry in task.accept:
        if task.is_whole and entry not in judge.used:
            message = f'accept "{entry.name}" matches no {entry.change}'
            yield Notice(WarningCode.UNMATCHED_RULE, None, message)


def _paired(task: Task, bindings: Sequence[Binding]) -> tuple[list[Mirror], list[Stray]]:
    """What is right for a library that shares the file is no concern of this one."""

    @cache
    def right_elsewhere(binding: Binding) -> set[ConstantKey]:
        return set(right_for(task.peers(binding.name), binding))

    mirrors: list[Mirror] = []
    strays: list[Stray] = []
    for binding in bindings:
        found, doubts = pair(binding, task.upstream)
        for mirror in found:
            tie = binding.comments.ties.get(mirror.constant.line)
            is_ours = is_right(mirror) or (tie and tie.library)
            if is_ours or key_of(mirror.constant) not in right_elsewhere(binding):
                mirrors.append(mirror)
        for stray in doubts:
            if right_elsewhere(binding).isdisjoint(map(key_of, stray.constants)):
                strays.append(stray)
    return mirrors, strays


def _unread(task: Task, codebase: Codebase, judge: Judge) -> Iterator[Finding]:
    for file in task.files:
        if binding := codebase.bindings.get(file):
            place = next(unread.behind_syntax_errors(binding, task.upstream), None)
            cause, remedy = "a syntax error hides it", unread.SYNTAX_REMEDY
        else:
            place = unread.in_other_language(file, task.upstream)
            cause, remedy = "check does not read this language", unread.LANGUAGE_REMEDY
        if place:
            finding = Finding(
                kind="unread-code",
                severity="risky",
                file=file,
                line=place[0],
                name=place[1],
                value=None,
                enum=None,
                member="",
                expected=None,
                catalogue=task.label,
                cause=cause,
                remedy=remedy,
            )
            yield judge.excused(finding, [names.split(PurePath(file).name)])


def _nothing_compared(label: str, bindings: Sequence[Binding], result: Check) -> str:
    constants = plural(sum(len(binding.constants) for binding in bindings), "constant")
    found = f"of {constants} in {plural(len(bindings), 'file')}"
    reason = f"none {found} mirrors a member of {label}"
    if paired := len(result.pairs):
        reason = f"{paired:,} {found} mirror {label}, but none has a known value on both sides"
    hints = [
        f"{finding.file}:{finding.line}: {finding.cause}; {finding.remedy}"
        for finding in result.findings
        if finding.cause
    ]
    hints += (f"{warning.page}: {warning.message}" for warning in result.warnings if warning.page)
    return f"nothing was compared: {reason}" + (f" ({hints[0]})" if hints else "")
