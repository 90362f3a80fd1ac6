"""The formats of `diff` and `refresh`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias
from urllib.parse import quote

from enumcat.catalogue.names import plural, title
from enumcat.catalogue.store import to_json
from enumcat.changes.model import SEVERITIES, Diff
from enumcat.reports.escaping import markdown_code, printable
from enumcat.reports.rows import MARKDOWN_ROOM, Annotation, Budget, annotations, painted
from enumcat.reports.steps import step
from enumcat.reports.wording import ChangeRow, rows, verdict

_HEADLINES = 3

Links: TypeAlias = Mapping[tuple[str, str], str]
"""Upstream's page for an enum, by the label of a diff's new side and the enum's title."""


def render(
    diffs: Sequence[Diff],
    form: str,
    *,
    colour: bool = False,
    verbose: bool = False,
    brief: Sequence[Diff] = (),
    links: Links | None = None,
    room: int = MARKDOWN_ROOM,
) -> str:
    """One or more diffs in one of the formats. As JSON, each is a document of its own.

    Text is folded unless it is `verbose`, and gives the diffs that are `brief` one line each.
    Markdown takes at most `room` characters, and links to the enums that `links` has.
    """
    if form == "json":
        return "".join(map(to_json, diffs))
    if form == "html":
        from enumcat.reports.pages import render_page

        steps = [step(diff, diff.old.label, diff.new.label) for diff in diffs]
        return render_page("diff.html", steps=steps)
    if form == "markdown":
        blocks = list(_markdown(diffs, links or {}, room))
    elif form == "github":
        blocks = [list(_github(diffs))]
    else:
        blocks = list(_text_blocks(diffs, [] if verbose else brief, colour, verbose=verbose))
    return "\n".join("".join(line + "\n" for line in block) for block in blocks)


def _worst_first(diffs: Sequence[Diff]) -> list[tuple[int, ChangeRow]]:
    """The rows of all diffs, each with its diff's index. Of two as bad, the newer comes first."""
    found = [(index, row) for index, diff in enumerate(diffs) for row in rows(diff)]
    return sorted(
        found, key=lambda pair: (pair[1].is_excused, SEVERITIES.index(pair[1].severity), -pair[0])
    )


def _headline(diff: Diff) -> str:
    return f"{diff.old.label} → {diff.new.label}: {verdict(diff)}"


def _text_blocks(
    diffs: Sequence[Diff], brief: Sequence[Diff], colour: bool, *, verbose: bool
) -> Iterator[list[str]]:
    if brief:
        yield [printable(_headline(diff)) for diff in brief]
    for diff in diffs:
        if not any(diff is listed for listed in brief):
            yield list(_text(diff, colour, verbose=verbose))


def _text(diff: Diff, colour: bool, *, verbose: bool) -> Iterator[str]:
    yield painted(printable(_headline(diff)), "1", colour)
    lines = []
    for row in rows(diff, folded=not verbose):
        is_unfolded = verbose and row.kind == "value-revealed" and row.parts
        lines += row.parts if is_unfolded else [row]
    kinds = max((len(row.kind) for row in lines), default=0)
    for row in lines:
        severity = painted(f"{row.severity:10}", row.style, colour)
        kind = painted(row.kind.ljust(kinds), "2", colour)
        yield f"  {severity}  {kind}  {printable(row.text)}"
    if not verbose and (unwatched := sum(not change.watched for change in diff.changes)):
        yield painted(
            f"  {plural(unwatched, 'change')} not watched; --verbose shows all", "2", colour
        )


def _markdown(diffs: Sequence[Diff], links: Links, room: int) -> Iterator[list[str]]:
    """A section for each diff. The room goes to the worst changes, and last to the quiet diffs."""
    sections: dict[int, list[str]] = {}
    budget = Budget(room, "diff")
    quiet = [(index, None) for index in reversed(range(len(diffs))) if not diffs[index].changes]
    for index, row in [*_worst_first(diffs), *quiet]:
        lines = [] if index in sections else _markdown_heading(diffs[index])
        if row:
            lines.append(_markdown_row(row, diffs[index], links))
        if budget.admits(lines):
            sections.setdefault(index, []).extend(lines)
    yield from (sections[index] for index in sorted(sections))
    if closing := budget.closing():
        yield [closing]


def _markdown_heading(diff: Diff) -> list[str]:
    heading = f"### {markdown_code(diff.old.label)} → {markdown_code(diff.new.label)}"
    table = ["", "| severity | kind | change |", "|---|---|---|"] if diff.changes else []
    return [heading, "", f"**{verdict(diff)}**", *table]


def _markdown_row(row: ChangeRow, diff: Diff, links: Links) -> str:
    first = row.changes[0]
    text = row.markdown
    if link := links.get((diff.new.label, title(first.enum, first.scope))):
        text += f" ([upstream]({quote(link, safe='/:#?&=%')}))"
    severity = row.severity if row.level == "notice" else f"**{row.severity}**"
    return f"| {severity} | {row.kind} | {text} |"


def _github(diffs: Sequence[Diff]) -> Iterator[str]:
    worst = _worst_first(diffs)
    headed = dict.fromkeys([*(index for index, _ in worst), len(diffs) - 1])
    found = [
        Annotation("notice", "enumcat", _headline(diffs[index]))
        for index in list(headed)[:_HEADLINES]
    ]
    for index, row in worst:
        heading = f"{row.severity} {row.kind} in {diffs[index].new.label}"
        found.append(Annotation(row.level, heading, row.text))
    return annotations(found)
