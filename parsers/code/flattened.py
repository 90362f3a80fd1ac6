"""C code whose line breaks were lost, so that each `//` comment runs on into the next member.

The code after a comment is the longest run of members at its end whose names are spelled like
those of the enum's other members. Where that leaves a real doubt, an ellipsis is put in, which
stops the counting.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from enumcat.catalogue.values.macros import named_like_attribute

_HEAD = re.compile(r"(?:typedef\s+)?\benum\b[\w\s:]{0,200}+\{")
_CLOSE = re.compile(r"\}[\w\s,*]{0,200}+;")
_RUNS_ON = re.compile(r"/\*(?:[^*]++|\*(?!/))*+\*/|'(?:\\.|[^'\\])'|(//|#\s*[a-z]+\b)")
_BREAK = re.compile(r"(?<!\S)(?=//|#\s*(?:if|ifn?def|elif|else|endif|define|undef|include)\b)")
_WORD = re.compile(r"/\*(?:[^*]++|\*(?!/))*+\*/|'(?:\\.|[^'\\])'|\w+|\S")
_OPERAND = r"(?:[-+~!(]\s*+)*+(?:'[^']{1,4}'|[\w:]++)(?:\s*+\))*+"
_EXPRESSION = rf"{_OPERAND}(?:\s*+(?:<<|>>|[-+*/%|&^]|(?=\()|(?<=\)))\s*+{_OPERAND})*"
_MEMBER = re.compile(
    rf"(?P<name>[A-Za-z_]\w*+)(?P<mark>\s++[A-Z_]\w*+(?:\([^()]*+\))?)?"
    rf"(?P<value>\s*+=\s*+{_EXPRESSION})?(?P<comma>\s*+,)?(?:\s*+/\*(?:[^*]++|\*(?!/))*+\*/)*+\s*+"
)
_STYLES = (r"[a-z]{1,2}_?[A-Z]\w*", r"[A-Z][A-Z\d]*_\w*", r"[A-Z][A-Z\d]*", r"[A-Z]\w*", r"\w+_\w+")
# Words after which a name is part of the sentence.
_CONNECTIVE = re.compile(r"(?:\b(?:as|or|and|see|of|to|use|with|like|than|for|by|in)|,)\s*$", re.I)
_LONGEST_SEGMENT = 20_000


class _Member(NamedTuple):
    name: str
    start: int
    valued: bool
    comma: bool


def restore_lines(line: str, count: int | None = None) -> str:
    """One line of code with its line breaks back. `count` is how many lines it had, if known."""
    pieces, at = [], 0
    while (head := _HEAD.search(line, at)) and (close := _CLOSE.search(line, head.end())):
        spare = None if count is None or _HEAD.search(line, close.end()) else count - 2
        body = "\n".join(_restore_body(line[head.end() : close.start()], spare))
        pieces += [_BREAK.sub("\n", line[at : head.start()]), head[0], body, close[0]]
        at = close.end()
    return "\n".join([*pieces, line[at:]]) if pieces else line


def _restore_body(body: str, line_count: int | None) -> Iterator[str]:
    first = next((mark for mark in _RUNS_ON.finditer(body) if mark[1]), None)
    if first is None:
        yield body
        return
    opening = body[: first.start()]
    segments = [segment.strip() for segment in _BREAK.split(body[first.start() :]) if segment]
    certain = _run(opening.strip(), 0) or []
    runs = [_longest_run(segment) for segment in segments]
    style = _usual_style(certain, runs)
    # A name that comes again as a member is, on its first showing, only mentioned.
    later = Counter(member.name for run in runs for member in run[1:] or run if member.comma)
    seen = {member.name for member in certain}
    closed = bool(certain) and not certain[-1].comma

    parts: list[tuple[str, str, bool]] = []
    for index, (segment, run) in enumerate(zip(segments, runs, strict=True)):
        later.subtract(member.name for member in run[1:] or run if member.comma)
        more = any(
            member.comma and _style(member.name) == style
            for r in runs[index + 1 : index + 9]
            for member in r
        )
        members, doubtful = _members_in(segment, [] if closed else run, style, seen, later, more)
        cut = members[0].start if members else len(segment)
        parts.append((segment[:cut], segment[cut:], doubtful))
        seen.update(member.name for member in members)
        closed |= bool(members) and not members[-1].comma and not segment.startswith("#")
    yield from _laid_out(opening, parts, None if line_count is None else line_count - len(seen))


def _members_in(
    segment: str,
    run: list[_Member],
    style: int,
    seen: set[str],
    later: Counter[str],
    more: bool,
) -> tuple[list[_Member], bool]:
    """The members at the end of a comment, and whether the comment might end elsewhere."""
    if run and not run[-1].comma and more and not segment.startswith("#"):
        return [], False  # Only the last member goes without a comma.
    kept = len(run)
    while kept and _is_new(run[kept - 1], kept - 1, style, seen, later, segment):
        kept -= 1
    members, refused = run[kept:], run[kept - 1] if kept else None
    if members and not refused:
        return members, bool(_CONNECTIVE.search(segment, 0, members[0].start))
    known = refused is None or refused.name in seen or later[refused.name] > 0
    prose = refused is None or not refused.comma or re.fullmatch(r"[A-Z]?[a-z]+", refused.name)
    return members, not (known or prose)


def _is_new(
    member: _Member, at: int, style: int, seen: set[str], later: Counter[str], segment: str
) -> bool:
    if segment.startswith("#"):
        return True  # The arms of an `#if` repeat names.
    if member.name in seen or (at == 0 and later[member.name] > 0):
        return False
    capitals = {_style(member.name), style} <= {1, 2} and (at > 0 or member.comma)
    return _style(member.name) == style or capitals


def _longest_run(segment: str) -> list[_Member]:
    """The longest run of members that reaches the end of a comment or a directive."""
    words = list(_WORD.finditer(segment, max(len(segment) - _LONGEST_SEGMENT, 0)))
    own = 3 if segment.startswith("//") or not re.match(r"#\s*(?:else|endif)", segment) else 2
    if segment.startswith("//") and segment[2:].strip(" /!<") and words[2:3]:
        own = next((at + 1 for at, word in enumerate(words) if word[0] not in "/!<"), own)
    tried: set[int] = set()
    for word in words[own:]:
        if segment[word.start() - 1] == " " and (run := _run(segment, word.start(), tried)):
            return run
    return []


def _run(text: str, start: int, tried: set[int] | None = None) -> list[_Member] | None:
    """The members from `start` to the end of the text, or None if anything else stands there."""
    tried = set() if tried is None else tried
    members: list[_Member] = []
    while start < len(text):
        match = None if start in tried else _MEMBER.match(text, start)
        tried.add(start)
        if not match or (match["mark"] and not named_like_attribute(match["mark"])):
            return None
        members.append(_Member(match["name"], start, bool(match["value"]), bool(match["comma"])))
        start = match.end()
        if not match["comma"] and start < len(text):
            return None
    return members


def _style(name: str) -> int:
    return next((at for at, style in enumerate(_STYLES) if re.fullmatch(style, name)), len(_STYLES))


def _usual_style(certain: list[_Member], runs: list[list[_Member]]) -> int:
    votes = Counter[int]()
    for member in certain:
        votes[_style(member.name)] += 10
    for run in filter(None, runs):
        last = run[-1]
        plain = _style(last.name) == len(_STYLES)
        votes[_style(last.name)] += 10 if last.valued else last.comma * (1 if plain else 3)
    return votes.most_common(1)[0][0] if votes else 0


def _laid_out(opening: str, parts: list[tuple[str, str, bool]], spare: int | None) -> Iterator[str]:
    """Put each comment beside the member before it, or on a line above the member after it."""
    codes = [opening.strip(), *(code for _, code, _ in parts)]
    comments_lead = not codes[0] and bool(codes[-1])
    if spare is not None and codes[-1]:
        comments_lead = spare >= len(parts)  # There were lines enough for every comment.
    line = opening
    for (comment, code, doubtful), before in zip(parts, codes, strict=False):
        names_next = code and comment.lstrip("/ ").startswith(code.split(None, 1)[0].rstrip(","))
        if before and not (comments_lead or names_next or comment.startswith("#")):
            yield f"{line} {comment}"
        else:
            yield from (line, comment)
        line = f"... {code} ..." if doubtful and code else "..." if doubtful else code
    yield line
