"""Where a `//` comment or a directive ended, in an enum whose line breaks were lost.

The code after a comment is the longest run of members at its end whose names are spelled like
those of the enum's other members. Where that leaves a real doubt, the cut says so.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from enumcat.languages.c.public import named_like_attribute

BLOCK_COMMENT = r"/\*(?:[^*]++|\*(?!/))*+\*/"

_GROUP = r"\((?:[^()]++|\((?:[^()]++|\([^()]*+\))*+\))*+\)"
_ATOM = rf"(?:'[^']{{1,4}}'|[\w:']++(?:<[\w: ]++>[\w:]*+)?(?:{_GROUP})?|{_GROUP})"
_OPERAND = rf"(?:[-+~!]\s*+)*+(?:\([\w ]++\)\s*+(?=[\w(~]))?{_ATOM}"
_EXPRESSION = rf"{_OPERAND}(?:\s*+(?:<<|>>|[-+*/%|&^])\s*+{_OPERAND})*+"
_MEMBER = re.compile(
    r"(?P<name>[A-Za-z_]\w*+)(?P<mark>\s++[A-Z_]\w*+(?:\([^()]*+\))?)?"
    rf"(?P<value>\s*+=\s*+{_EXPRESSION})?(?P<comma>\s*+,)?(?:\s*+{BLOCK_COMMENT})*+\s*+"
)
# What is surely no code yet: a comment's first word, or a directive with its first argument.
_OWN_START = re.compile(r"//[/!<]*+\s*+\S*+|#\s*+(?:else|endif)|#\s*+\w++\s++\S++")
_STYLES = (r"[a-z]{1,2}_?[A-Z]\w*", r"[A-Z][A-Z\d]*_\w*|[A-Z][A-Z\d]+", r"[A-Z]\w*", r"\w+")
_CAPITALISED = 2
_PLAIN_WORD = re.compile(r"[A-Z]?[a-z]+")
# After these, a name is part of the sentence.
_CONNECTIVE = re.compile(r" (?:as|or|and|see|of|to|use|with|like|than|for|by|in|the)\s*$", re.I)
# Left in a comment, these are a member that could not be made out.
_LEFTOVER = re.compile(r"(?<= )(\w++)(?: = [^,]*+,|\([^()]*+\),|,\s*+$)")
_GOES_ON = re.compile(r"//[/!<]*+\s*+[a-z(]")
_WRAPPED = 45  # A comment whose line ends in mid-sentence is at least this long.
_LONGEST_SEGMENT = 20_000


class Cut(NamedTuple):
    """A comment or a directive, and the code that it ran on into."""

    comment: str
    code: str
    doubtful: bool


class _Member(NamedTuple):
    name: str
    start: int
    valued: bool
    comma: bool


def cut_segments(opening: str, segments: Sequence[str]) -> tuple[list[Cut], int]:
    """Each segment cut in two, and how many members there are. `opening` is code for certain."""
    cutter = _Cutter(_run(opening.strip(), 0, set()) or [], segments)
    return list(cutter.cuts()), len(cutter.seen)


class _Cutter:
    def __init__(self, certain: list[_Member], segments: Sequence[str]) -> None:
        self.seen = {member.name for member in certain}
        self._segments = segments
        self._runs = [_longest_run(segment) for segment in segments]
        self._style = _usual_style(certain, self._runs)
        self._closed = bool(certain) and not certain[-1].comma
        self._to_come = Counter(name for run in self._runs for name in self._likely(run))
        plain = sum(bool(_PLAIN_WORD.fullmatch(name)) for name in (*self.seen, *self._to_come))
        self._plain_is_usual = 4 * plain > len(self.seen) + len(self._to_come)

    def cuts(self) -> Iterator[Cut]:
        following = [*self._segments[1:], ""]
        for segment, run, after in zip(self._segments, self._runs, following, strict=True):
            for name in self._likely(run):
                self._to_come[name] -= 1
                if not self._to_come[name]:
                    del self._to_come[name]
            # Its sentence goes on in the next comment, so its last word may be only a word.
            goes_on = bool(_GOES_ON.match(after))
            is_condition = re.match(r"#\s*+(?:if|el|endif)", segment)
            if is_condition:
                members = run
            else:
                members = self._members(run, goes_on and len(segment) > _WRAPPED)
            comment = segment[: members[0].start] if members else segment
            self.seen.update(member.name for member in members)
            self._closed |= bool(members) and not members[-1].comma and not is_condition
            doubtful = not is_condition and self._is_doubtful(comment, members, goes_on=goes_on)
            yield Cut(comment, segment[len(comment) :], doubtful)

    def _likely(self, run: list[_Member]) -> list[str]:
        return [member.name for member in run if member.comma and self._fits(member)]

    def _fits(self, member: _Member) -> bool:
        is_assigned = member.valued and not _PLAIN_WORD.fullmatch(member.name)
        is_acronym = (
            self._style == _CAPITALISED and member.name.isupper() and "_" not in member.name
        )
        return is_assigned or is_acronym or _style(member.name) == self._style

    def _members(self, run: list[_Member], wrapped: bool) -> list[_Member]:
        """Code starts at the first name that fits and is not a member further up or down."""
        lacks_comma = bool(run) and not run[-1].comma
        if self._closed or (lacks_comma and self._to_come):
            return []  # Only the last member goes without a comma.
        for index, member in enumerate(run):
            is_new = member.name not in self.seen and member.name not in self._to_come
            if (
                is_new
                and self._fits(member)
                and (member.comma or self._may_be_last(member, wrapped))
            ):
                return run[index:]
        return []

    def _may_be_last(self, member: _Member, wrapped: bool) -> bool:
        """Any comment ends in a word without a comma, so this takes more than a fitting style."""
        if member.valued or any(name[:4] == member.name[:4] for name in self.seen):
            return True
        if wrapped:
            return False
        looks_like_prose = _PLAIN_WORD.fullmatch(member.name)
        return self._plain_is_usual or not looks_like_prose

    def _is_doubtful(self, comment: str, members: list[_Member], *, goes_on: bool) -> bool:
        if self._closed and not members:
            return False
        if comment.startswith("#"):
            return bool(members) and "define" in comment  # They may be the macro's body.
        leftovers = _LEFTOVER.findall(comment[-_LONGEST_SEGMENT:])
        if any(self._may_be_member(name, alone=not members) for name in leftovers):
            return True
        if not members or members[0].valued:
            return False
        wrapped = goes_on and len(comment) + len(members[0].name) > _WRAPPED
        if _CONNECTIVE.search(comment[-20:]):
            return wrapped or len(members) > 1
        unusual = goes_on and not self._plain_is_usual
        return bool(_PLAIN_WORD.fullmatch(members[0].name)) and (wrapped or unusual)

    def _may_be_member(self, name: str, *, alone: bool) -> bool:
        if name in self.seen or name[0].isdigit():
            return False
        is_plain = _PLAIN_WORD.fullmatch(name) and _style(name) != self._style
        return not is_plain or (alone and name[0].isupper())


def _longest_run(segment: str) -> list[_Member]:
    """The longest run of members that reaches the end of a comment or a directive."""
    own = _OWN_START.match(segment)
    start = max(own.end() if own else 0, len(segment) - _LONGEST_SEGMENT)
    tried: set[int] = set()
    for space in re.finditer(r"\s++", segment[start:]):
        if run := _run(segment, start + space.end(), tried):
            return run
    return []


def _run(text: str, start: int, tried: set[int]) -> list[_Member] | None:
    """The members from `start` to the end of the text, or None if anything else stands there."""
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
    return next(index for index, style in enumerate(_STYLES) if re.fullmatch(style, name))


def _usual_style(certain: list[_Member], runs: list[list[_Member]]) -> int:
    """An initialiser is strong evidence of a member, and a plain word before a comma is weak."""
    votes = Counter[int]()
    for member in certain:
        votes[_style(member.name)] += 10
    for last in (run[-1] for run in runs if run):
        weight = 1 if last.name.islower() and "_" not in last.name else 3
        votes[_style(last.name)] += 10 if last.valued else last.comma * weight
    if not votes:
        return 0
    return votes.most_common(1)[0][0]
