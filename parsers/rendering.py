"""Text renderings made alike, so that each generator needs one text reader and not one a tool.

trafilatura and pandoc draw tables with pipes, a browser's copy uses tabs, and w3m uses spaces.
pandoc adds Markdown, and leaves as HTML what Markdown cannot say.
"""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

_SPACES = str.maketrans({"\xa0": " ", "\u202f": " ", "\u2007": " ", "\u200b": None, "\f": " "})
_IS_MARKDOWN = re.compile(r"\]\([^\s()]*+[ )]|^<(?:div|table)\b|^#{1,6} \S|^```", re.MULTILINE)
_FENCE = re.compile(r"\s*(?:```|~~~|:::)")
_LINK_TARGET = r"\((?:[^\s()]*+(?:\s\"[^\"]{0,400}+\")?)\)"
_LINK = re.compile(rf"!?(?<!\\)\[((?:\\.|[^\[\]\\]){{0,400}}+)\](?:{_LINK_TARGET}|(?=\{{[.#]))")
_ATTRIBUTES = re.compile(r"\{[.#][^{}]{0,400}+\}")
_ROW = re.compile(r"<tr\b[^<>]*+>((?:[^<]++|<(?!/?tr\b))*+)</tr>")
_CELL_END = re.compile(r"</t[dh]>\s*+<t[dh]\b[^<>]*+>")
_TAG = re.compile(
    r"(?<!\\)</?(?:a|b|br|code|col|colgroup|div|dl|dt|dd|em|hr|i|img|li|ul|ol|p|pre|small|span"
    r"|strong|details|summary|table|tbody|thead|t[dhr])(?:\s[^<>]*+)?/?>"
)
_INLINE = re.compile(r"`([^`\n]*+)`|\\([!-/:-@\[-`{-~])|\*\*|\\$|&#?\w+;", re.MULTILINE)
_LEADER = re.compile(r"^(\s*+)(?:#{1,6} |:   )")
_EMPHASISED = re.compile(r"^(\s*+)\*([^*]++)\*$")
_PERMALINKS = "¶\uf0c1🔗⚓\ufe0e"
_RULE = re.compile(r"[-=*^~+:|─━\s]*")


class Line(NamedTuple):
    """A line without markup. In a table's row, a tab ends the first cell."""

    text: str
    indent: int = 0
    boxed: bool = False
    """The line is one whole row of a table that was drawn with pipes or tags."""


def plain_lines(text: str) -> list[Line]:
    """The lines of a rendering. A blank one has empty text."""
    text = text.translate(_SPACES)
    if _IS_MARKDOWN.search(text):
        text = "\n".join(_without_markdown(text))
    return [_line(raw) for raw in _whole_rows(text.split("\n"))]


def next_filled(lines: list[Line], start: int) -> int:
    """The index of the first line from `start` on that is not blank, or one past the last."""
    return next((at for at in range(start, len(lines)) if lines[at].text), len(lines))


def text_at(lines: list[Line], at: int) -> str:
    """The text of a line, or nothing past the end."""
    return lines[at].text if at < len(lines) else ""


def _without_markdown(text: str) -> Iterator[str]:
    prose: list[str] = []
    fenced = False
    for line in [*text.split("\n"), "```"]:
        if not _FENCE.match(line):
            prose.append(line)
        elif not line.lstrip().startswith(":"):
            yield "\n".join(prose) if fenced else _without_inline_markup("\n".join(prose))
            prose, fenced = [], not fenced


def _without_inline_markup(text: str) -> str:
    text = _ROW.sub(lambda row: f"| {' '.join(_CELL_END.sub(' | ', row[1]).split())} |", text)
    text = _TAG.sub(lambda tag: " " if tag[0].startswith(("<br", "</p", "</li")) else "", text)
    for _ in range(3):  # Links and spans nest.
        text = _ATTRIBUTES.sub("", _LINK.sub(r"\1", text))
    text = _INLINE.sub(_unescaped, text).translate(_SPACES)
    return "\n".join(_LEADER.sub(_without_leader, line) for line in text.split("\n"))


def _without_leader(match: re.Match[str]) -> str:
    return match[1] + ("    " if ":" in match[0] else "")


def _unescaped(match: re.Match[str]) -> str:
    return html.unescape(match[0]) if match[0].startswith("&") else match[1] or match[2] or ""


def _whole_rows(lines: list[str]) -> Iterator[str]:
    """Join the lines of a row whose cells hold line breaks."""
    row: list[str] = []
    for line in (line.rstrip(" ") for line in lines):
        closes = line.rstrip() == "|"
        if row and line.startswith("|") and not closes:
            yield from row  # A stray pipe opened no row after all.
            row = []
        if row or (line.startswith("|") and (closes or not line.endswith("|"))):
            row.append(line)
            if len(row) > 1 and line.endswith("|"):
                yield " ".join(row)
                row = []
        else:
            yield line
    yield from row


def _line(raw: str) -> Line:
    if _RULE.fullmatch(raw):
        return Line("")
    if raw.startswith("|") and raw.endswith("|"):
        first, *rest = re.split(r"(?<=\s)\|(?=\s|$)", raw[1:-1], maxsplit=1)
        cells = [first.strip(), *(cell.strip() for cell in rest)]
        return Line("\t".join(cells), boxed=True)
    text = _EMPHASISED.sub(r"\1\2", raw).lstrip(" ")
    body = text.removesuffix("#")  # The permalink of some themes.
    body = body.rstrip(_PERMALINKS + " ").removesuffix("[source]").rstrip(" ")
    return Line(body if body.strip() else "", len(raw) - len(raw.lstrip(" ")))
