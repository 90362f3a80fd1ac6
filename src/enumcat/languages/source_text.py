"""What readers take from source text without a parser: comments, literals and bulk data."""

import re
from collections.abc import Sequence

from enumcat.catalogue.findings import LiteralSpan
from enumcat.catalogue.prose import joined

_OPENER = re.compile(r"^/[/*][/*!]*<?")
_TRAILING = re.compile(rb"\s*+[,;]?\s*+(//.*|/\*(?!\*[^<]).*?\*/)")
_INLINE = re.compile(rb"(/\*\*(?:(?!\*/).)*+\*/)\s*+$")
_ATTRIBUTE = re.compile(rb"\s*+(?:#?\[.*\]|@\w.*)\s*+")
_MARKUP = re.compile(
    r"""<see(?:also)?\ \w+="(?:\w:)?(?P<reference>[^"]*)"\ ?/>     # <see cref="Mode"/>
      | </?(?:summary|remarks|para|c|p|code)>
      | \{@\w+\ \#?(?P<tagged>[^{}]*)\}                            # {@link Mode}""",
    re.VERBOSE,
)
_OMISSION = re.compile(rb"\s*+(?://|/\*)?\W{0,4}?(?:\.\.\.|\xe2\x80\xa6|.{0,40}\bomitted\b).{0,40}")
_LONGEST_COMMENT = 200  # lines
_ONE_LITERAL = re.compile(
    r"""(?: \( [A-Za-z_][\w ]*+ \) \s*+          # (byte) 1
          | (?:new\ )? [\w:.]*+ \( \s*+           # Kind(1)
          | \w++ \s*+ \{ \s*+ \w++: \s*+          # Kind { bits: 1 }
        )*+
        (?P<literal> -?\ *+ \d\w*+ )
        (?: [\s)}] | \bas\ [\w:]++ )*+""",
    re.VERBOSE,
)
_BULK_DATA = re.compile(r"(?<![\w.])(?:-?\d[\w.]*+,\s*+){1000,}+")


def comment_text(comments: Sequence[str]) -> str | None:
    """The words of some comments, without their markers."""
    lines: list[str] = []
    for comment in comments:
        body = _OPENER.sub("", comment.removesuffix("*/").rstrip("*"))
        margin = "*" if comment.startswith("/*") else ""
        lines += (line.strip().lstrip(margin) for line in body.splitlines())
    return joined(lines)


def literal_in(expression: str, line: int, column: int) -> LiteralSpan | None:
    """The one integer of an expression that starts at a place, if it has no operator."""
    found = _ONE_LITERAL.fullmatch(expression)
    if not found or "\n" in expression[: found.end("literal")]:
        return None
    offset = len(expression[: found.start("literal")].encode())
    return LiteralSpan(line, column + offset, found["literal"])


def without_bulk_data(text: str) -> str:
    """The text with each long run of numbers blanked. Its syntax tree could take gigabytes."""

    def blanked(run: re.Match[str]) -> str:
        *lines, last = run[0][2:].split("\n")
        return "0," + "\n" * len(lines) + " " * len(last)

    return _BULK_DATA.sub(blanked, text)


class Lines:
    """A text with comments like C's. Rows count from 0, and columns count bytes."""

    def __init__(self, source: bytes) -> None:
        self.rows = source.split(b"\n")
        self._has_comments = b"//" in source or b"/*" in source

    def description(self, start: tuple[int, int], end: tuple[int, int]) -> str | None:
        """What the comments above and behind a definition say."""
        if not self._has_comments:
            return None
        comments = self._before(*start)
        if trailing := _TRAILING.match(self.rows[end[0]], end[1]):
            comments.append(trailing[1])
        text = comment_text([comment.decode(errors="replace") for comment in comments])
        return text and joined([_MARKUP.sub(r"\g<reference>\g<tagged>", text)])

    def omits_members(self, after_row: int, before_row: int) -> bool:
        """Whether a line between two rows, such as `// ...`, says that members are left out."""
        return any(map(_OMISSION.fullmatch, self.rows[after_row + 1 : before_row]))

    def _before(self, row: int, column: int) -> list[bytes]:
        lead = self.rows[row][max(column - 500, 0) : column]
        if inline := _INLINE.search(lead):
            return [inline[1]]
        if lead.strip() and not _ATTRIBUTE.fullmatch(lead):
            return []
        while row and _ATTRIBUTE.fullmatch(self.rows[row - 1]):
            row -= 1
        if not row or b"/" not in self.rows[row - 1]:
            return []
        above = [line.strip() for line in self.rows[max(row - _LONGEST_COMMENT, 0) : row]]
        if above[-1].endswith(b"*/"):
            start = next(
                (index for index in reversed(range(len(above))) if b"/*" in above[index]), 0
            )
            if not above[start].startswith(b"/*"):
                return []
            return [b"\n".join(above[start:])]
        comments: list[bytes] = []
        while above and above[-1].startswith(b"//"):
            comments.insert(0, above.pop())
        return comments
