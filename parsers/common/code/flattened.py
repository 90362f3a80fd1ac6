"""C code that was flattened to one line, so that each `//` comment runs on into the next member."""

import re
from collections.abc import Iterator

from enumcat.parsers.common.code.run_on import BLOCK_COMMENT, Cut, cut_segments

_HEAD = re.compile(r"(?:typedef\s+)?\benum\b[\w\s:]{0,200}+\{")
_CLOSE = re.compile(r"\}[\w\s,*]{0,200}+;")
_RUNS_ON = re.compile(rf"{BLOCK_COMMENT}|'(?:\\.|[^'\\])'|(//|#\s*[a-z]+\b)")
_SPACED_COMMENT = re.compile(rf"(?<!\S){BLOCK_COMMENT}")
_BREAK = re.compile(r"(?<![\w:/])(?=//|#\s*(?:if|ifn?def|elif|else|endif|define|undef|include)\b)")


def restore_lines(line: str, count: int | None = None) -> str:
    """One line of code with its line breaks back. `count` is how many lines it had, if known."""
    pieces, index = [], 0
    while (head := _HEAD.search(line, index)) and (close := _CLOSE.search(line, head.end())):
        spare = None if count is None or _HEAD.search(line, close.end()) else count - 2
        body = "\n".join(_restore_body(line[head.end() : close.start()], spare))
        pieces += [_BREAK.sub("\n", line[index : head.start()]), head[0], body, close[0]]
        index = close.end()
    if pieces:
        return "\n".join([*pieces, line[index:]])
    return line


def _restore_body(body: str, line_count: int | None) -> Iterator[str]:
    first = next((mark for mark in _RUNS_ON.finditer(body) if mark[1]), None)
    if first is None:
        yield body
        return
    body = _SPACED_COMMENT.sub(lambda comment: re.sub("//|#", _blank, comment[0]), body)
    opening = body[: first.start()]
    segments = []
    for segment in _BREAK.split(body[first.start() :]):
        if segment.strip():
            segments.append(segment.strip())
    cuts, members = cut_segments(opening, segments)
    yield from _laid_out(
        opening.strip(), cuts, None if line_count is None else line_count - members
    )


def _blank(match: re.Match[str]) -> str:
    """Within a block comment, `//` and `#if` start nothing."""
    return " " * len(match[0])


def _laid_out(opening: str, cuts: list[Cut], spare: int | None) -> Iterator[str]:
    """Put each comment beside the member before it, or on a line above the member after it."""
    comments_lead = not opening and bool(cuts[-1].code)
    if spare is not None and cuts[-1].code:
        comments_lead = spare >= len(cuts)  # There were lines enough for every comment.
    line = opening
    for cut, following in zip(cuts, _next_members(cuts), strict=True):
        names_next = following and re.match(rf"/+\s*{following}\b", cut.comment)
        if line and not (comments_lead or names_next or cut.comment.startswith("#")):
            yield f"{line} {cut.comment}"
        else:
            yield from (line, cut.comment)
        # An ellipsis stops the counting, on either side of what is in doubt.
        line = f"... {cut.code} ..." if cut.doubtful else cut.code
    yield line


def _next_members(cuts: list[Cut]) -> list[str]:
    """For each comment, the name of the first member after it."""
    following = [""]
    for cut in reversed(cuts):
        name = re.match(r"\w+", cut.code)
        following.append(name[0] if name else following[-1])
    return following[:0:-1]
