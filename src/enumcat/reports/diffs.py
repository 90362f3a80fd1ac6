"""The formats of `diff` and `refresh`."""

from collections.abc import Iterator, Sequence

from enumcat.catalogue.store import to_json
from enumcat.changes.model import Diff
from enumcat.reports.escaping import annotation, markdown_code, printable
from enumcat.reports.wording import Row, rows, verdict

_COLOURS = {"breaking": "1;31", "risky": "1;33", "compatible": "32", "docs": "2"}
_ANNOTATIONS = {"breaking": "error", "risky": "warning"}
_MARKDOWN_ROOM = 60_000  # GitHub refuses a pull request whose body is over 65,536 characters.


def render(diffs: Sequence[Diff], form: str, *, colour: bool = False) -> str:
    """One or more diffs in one of the formats. As JSON, each is a document of its own."""
    if form == "json":
        return "".join(map(to_json, diffs))
    if form == "html":
        from enumcat.reports.pages import render_page

        sections = [(diff, verdict(diff), list(rows(diff))) for diff in diffs]
        return render_page("diff.html", sections=sections)
    if form == "markdown":
        blocks = [_markdown(diff, _MARKDOWN_ROOM // len(diffs)) for diff in diffs]
    else:
        blocks = [_github(diff) if form == "github" else _text(diff, colour) for diff in diffs]
    return "\n".join("".join(line + "\n" for line in block) for block in blocks)


def _headline(diff: Diff) -> str:
    return f"{diff.old.label} → {diff.new.label}: {verdict(diff)}"


def _text(diff: Diff, colour: bool) -> Iterator[str]:
    def painted(text: str, code: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if colour else text

    yield painted(printable(_headline(diff)), "1")
    lines = list(rows(diff))
    kinds = max((len(row.kind) for row in lines), default=0)
    for row in lines:
        severity = painted(f"{row.severity:10}", "2" if row.settled else _COLOURS[row.severity])
        yield f"  {severity}  {painted(row.kind.ljust(kinds), '2')}  {printable(row.text)}"


def _markdown(diff: Diff, room: int) -> Iterator[str]:
    yield f"### {markdown_code(diff.old.label)} → {markdown_code(diff.new.label)}"
    yield from ("", f"**{verdict(diff)}**")
    lines = list(rows(diff))
    if lines:
        yield from ("", "| severity | kind | change |", "|---|---|---|")
    for shown, row in enumerate(lines):
        line = _markdown_row(row)
        room -= len(line) + 1
        if room < 500:
            yield from (
                "",
                f"{len(lines) - shown:,} more lines do not fit; `enumcat diff` shows all.",
            )
            return
        yield line


def _markdown_row(row: Row) -> str:
    text = "".join(markdown_code(span.text) if span.quoted else span.text for span in row.spans)
    urgent = row.severity in _ANNOTATIONS and not row.settled
    return f"| {f'**{row.severity}**' if urgent else row.severity} | {row.kind} | {text} |"


def _github(diff: Diff) -> Iterator[str]:
    yield f"::notice title=enumcat::{annotation(_headline(diff))}"
    for row in rows(diff):
        level = "notice" if row.settled else _ANNOTATIONS.get(row.severity, "notice")
        title = annotation(f"{row.severity} {row.kind} in {diff.new.label}", in_property=True)
        yield f"::{level} title={title}::{annotation(row.text)}"
