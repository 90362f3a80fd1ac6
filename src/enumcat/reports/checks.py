"""The formats of `check`."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from msgspec.structs import replace

from enumcat.bindings.judging import shift_of
from enumcat.bindings.model import Check, Finding
from enumcat.catalogue import names
from enumcat.catalogue.store import to_json
from enumcat.changes.model import SEVERITIES
from enumcat.reports.escaping import markdown_code, printable
from enumcat.reports.rows import (
    MARKDOWN_ROOM,
    SHORTEST_RUN,
    Annotation,
    Budget,
    Row,
    Span,
    annotations,
    painted,
)
from enumcat.reports.sarif import sarif
from enumcat.reports.values import spelled

_MOST_NAMED = 4
_MOST_ROWS = 30


class _Row(Row, frozen=True):
    first: Finding


def render(
    result: Check,
    form: str,
    *,
    verbose: bool = False,
    colour: bool = False,
    room: int = MARKDOWN_ROOM,
) -> str:
    """A check in one of the formats. `verbose` lists what is guarded and what is not."""
    if form == "json":
        return to_json(result)
    if form == "sarif":
        return sarif((row.first, row.text) for row in _rows(result.findings, folds=False))
    if form == "github":
        lines = _github(result)
    elif form == "markdown":
        lines = _markdown(result, room)
    else:
        lines = _text(result, colour, verbose=verbose)
    return "".join(line + "\n" for line in (*(_pairs(result, form) if verbose else ()), *lines))


def _summary(result: Check) -> str:
    counts = Counter(
        "accepted" if finding.accepted else finding.severity for finding in result.findings
    )
    counts["fixed" if result.patch is None else "to fix"] = len(result.fixed)
    keys = ("fixed", "to fix", *SEVERITIES, "accepted")
    found = ", ".join(f"{counts[key]:,} {key}" for key in keys if counts[key]) or "no findings"
    compared = f"{names.plural(result.compared, 'constant')} compared"
    rest = f"; {result.unmirrored:,} more not guarded" if result.unmirrored else ""
    return f"{compared}, in {names.plural(result.enums, 'enum')}: {found}{rest}"


def _pairs(result: Check, form: str) -> Iterator[str]:
    lines = [
        f"{pair.file}:{pair.line}: {pair.name} mirrors "
        f"{names.member_title(pair.enum, pair.member)} ({pair.why})"
        for pair in result.pairs
    ]
    for group in result.unguarded:
        within = f" in {group.group}" if group.group else ""
        lines.append(f"{group.file}:{group.line}: not guarded{within}: {', '.join(group.names)}")
    # No line may start with a file's name in a job's log, where `::` begins a command.
    lead = "pair " if form == "github" else ""
    for line in lines:
        if form == "markdown":
            yield f"- {markdown_code(line)}"
        else:
            yield lead + printable(line)
    yield ""


def _text(result: Check, colour: bool, *, verbose: bool) -> Iterator[str]:
    if result.patch is None:
        yield from (
            printable(f"{finding.file}:{finding.line}: fixed: {_fixed(finding)}")
            for finding in result.fixed
        )
    rows = list(_rows(result.findings))
    for row in rows if verbose or len(rows) <= _MOST_ROWS else _one_per_group(rows):
        first = row.first
        label = painted(f"{row.severity} {row.kind}", row.style, colour)
        yield f"{printable(first.file)}:{first.line}: {label}: {printable(row.text)}"
    yield _summary(result)


def _one_per_group(rows: Sequence[_Row]) -> Iterator[_Row]:
    """The worst row about each enum in each file."""
    groups: dict[Hashable, list[_Row]] = {}
    for row in rows:
        groups.setdefault((row.first.file, row.first.enum or row.first.line), []).append(row)
    for worst, *others in groups.values():
        more = f" (and {names.plural(len(others), 'more line')} with --verbose)" if others else ""
        yield replace(worst, spans=[*worst.spans, Span(more)])


def _fixed(finding: Finding) -> str:
    return f"{finding.name} was {spelled(finding.value)}, and is now {spelled(finding.expected)}"


def _markdown(result: Check, room: int) -> Iterator[str]:
    yield f"**{_summary(result)}**"
    rows = list(_rows(result.findings))
    if rows:
        yield from ("", "| severity | kind | place | finding |", "|---|---|---|---|")
    budget = Budget(room, "check")
    for row in rows:
        place = markdown_code(f"{row.first.file}:{row.first.line}")
        line = f"| {row.severity} | {row.kind} | {place} | {row.markdown} |"
        if budget.admits([line]):
            yield line
    if closing := budget.closing():
        yield from ("", closing)


def _github(result: Check) -> Iterator[str]:
    found = [Annotation("notice", "enumcat", _summary(result))]
    for row in _rows(result.findings):
        title = f"{row.severity} {row.kind}"
        found.append(Annotation(row.level, title, row.text, row.first.file, row.first.line))
    return annotations(found)


def _rows(findings: Sequence[Finding], *, folds: bool = True) -> Iterator[_Row]:
    runs: dict[Hashable, list[Finding]] = {}
    for finding in findings:
        runs.setdefault(_run_key(finding), []).append(finding)
    for run in runs.values():
        if (folds and len(run) >= SHORTEST_RUN) or run[0].kind == "missing-member":
            yield _row(run)
        else:
            for finding in run:
                yield _row([finding])


def _row(run: Sequence[Finding]) -> _Row:
    first = run[0]
    spans = [*_spans(run), *_remarks(first)]
    return _Row(first.severity, first.kind, spans, bool(first.accepted), first)


def _run_key(finding: Finding) -> Hashable:
    shift = shift_of(finding)
    if (finding.kind == "wrong-value" and shift is None) or finding.renamed_to or finding.cause:
        return id(finding)
    return (
        (finding.catalogue, finding.file, finding.enum, finding.kind, finding.severity),
        (shift, finding.lacking, finding.surplus, finding.value is None),
        (finding.assumed and finding.kind == "wrong-value", finding.accepted, finding.unfixed),
    )


def _spans(run: Sequence[Finding]) -> Iterator[Span]:
    first = run[0]
    upstream, enum = _quoted(first.catalogue), _quoted(names.title(first.enum))
    own = _listed([finding.name or finding.member for finding in run])
    if first.kind == "missing-member":
        yield from (Span("the code lacks "), *own, Span(" of "), enum)
    elif first.kind == "removed-member":
        yield from (
            upstream,
            Span(" no longer has "),
            *_listed([finding.member for finding in run]),
        )
    elif first.cause:
        yield from (*own, Span(" is not checked: "), _quoted(first.cause))
    elif first.kind == "unknown-member":
        strings = _listed([spelled(finding.value) for finding in run])
        yield from (enum, Span(" of "), upstream, Span(" has no "), *strings)
    elif first.kind == "unverified" and first.value is None:
        yield from (Span("the code does not give the value of "), *own)
    elif first.kind == "unverified":
        yield from (upstream, Span(" has no known value for "), *own)
    else:
        yield from _wrong_values(run)


def _wrong_values(run: Sequence[Finding]) -> Iterator[Span]:
    first = run[0]
    upstream, own = _quoted(first.catalogue), _quoted(first.name or first.member)
    if len(run) > 1:
        shift = shift_of(first) or 0
        yield from (Span(f"{len(run):,} constants, "), own, Span(" to "))
        yield from (_quoted(run[-1].name or ""), Span(f", are {abs(shift):,} "))
        yield from (Span("lower than in " if shift > 0 else "higher than in "), upstream)
    else:
        yield from (own, Span(" is "), _quoted(spelled(first.value)), Span(", but "), upstream)
        yield from (Span(" has "), _quoted(spelled(first.expected)))
        if first.name != first.member:
            yield from (Span(" for "), _quoted(names.member_title(first.enum, first.member)))


def _remarks(finding: Finding) -> Iterator[Span]:
    if finding.lacking:
        yield from (Span(", after the missing "), *_listed(finding.lacking))
    if finding.surplus:
        yield from (Span(", after the surplus "), *_listed(finding.surplus))
    if finding.renamed_to:
        yield from (Span("; it is now "), _quoted(finding.renamed_to))
    if finding.assumed and finding.kind == "wrong-value":
        yield Span(" (based on a guess)")
    if finding.remedy and not finding.accepted:
        yield Span(f"; {finding.remedy}")
    if finding.accepted:
        yield from (Span(" (accepted: "), _quoted(finding.accepted), Span(")"))
    if finding.unfixed:
        yield Span(f" (not fixed: {finding.unfixed})")


def _listed(items: Sequence[str]) -> list[Span]:
    spans = [span for item in items[:_MOST_NAMED] for span in (Span(", "), _quoted(item))][1:]
    more = len(items) - _MOST_NAMED
    if more > 0:
        return [*spans, Span(f" and {more:,} more")]
    return spans


def _quoted(text: str) -> Span:
    return Span(text, quoted=True)
