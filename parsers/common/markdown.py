"""Markdown as the page or the text that it shows. pandoc leaves as HTML what it cannot say."""

import html
import re
import textwrap
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_TELLTALE = re.compile(
    r"\]\([^\s()]*+[ )]|^<(?:div|table)\b|^#{1,6} \S|^```|\| \*\*\w++\*\*", re.MULTILINE
)
_FENCE = re.compile(r"\s*(?:```|~~~)")
_PRE = re.compile(r"<pre\b[^<>]*+>((?:[^<]++|<(?!/?pre\b))*+)</pre>")
_ROW = re.compile(r"<tr\b[^<>]*+>((?:[^<]++|<(?!/?tr\b))*+)</tr>")
_CELL_END = re.compile(r"</t[dh]>\s*+<t[dh]\b[^<>]*+>")
_TAG = re.compile(
    r"(?<!\\)</?(?:a|b|br|code|col|colgroup|div|dl|dt|dd|em|h\d|hr|i|img|li|ul|ol|p|small|span"
    r"|strong|details|summary|table|tbody|thead|t[dhr])(?:\s[^<>]*+)?/?>|<!-- -->"
)
_SPAN = re.compile(r"(?<=\])(?=\{[.#])")  # pandoc writes `[text]{.class}`.
_ATTRIBUTES = re.compile(r"\{[.#][^{}]{0,400}+\}|^ *+:::.*", re.MULTILINE)
_HEADING = re.compile(r"^#{1,6} ((?:<[^<>]*+>|.)*+)", re.MULTILINE)  # pandoc wraps within tags.
_DEFINITION = re.compile(r"^( *+):   ", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
# Generators leave no blank line between an anchor and its heading, or a table and a footer.
_RUNS_ON = re.compile(r"^(?: *+<a .*\n(?= *+#)|\|.*\n(?=[^|\n]++$))", re.MULTILINE)
# MkDocs' tabs and admonitions indent their content, which is no code for all that.
_INDENTED_BOX = re.compile(
    r"^(?:===|!!!|\?\?\?)\+? .*\n((?: *+\n|(?: {4}|\t).*\n?)++)", re.MULTILINE
)
CELL_BORDER = re.compile(r"(?<!\\)\|")

_LONG_TABLE = re.compile(r"^(\|.*\n *+\|[ :|-]++\n)((?:\|.*\n){2000,}+)", re.MULTILINE)
_SEAM = re.compile(r"</tbody>\n</table>\n\0<table>\n<thead>.*?</thead>\n<tbody>\n", re.DOTALL)
_ROWS_AT_ONCE = 1000

OVERFULL = "data-overfull"
"""Marks a row with more cells than its table has columns, of which a renderer drops the rest."""


def as_html(text: str) -> str:
    """The page that a renderer would make."""
    text = _RUNS_ON.sub("\\g<0>\n", _FRONT_MATTER.sub("", text)).replace("\0", "")
    text = _INDENTED_BOX.sub(lambda box: f"\n{textwrap.dedent(box[1])}\n", text)
    # A table's tokens take 200 times the memory of its text, so a long one is rendered in parts.
    parts = _LONG_TABLE.sub(_cut_table, text).split("\0")
    return _SEAM.sub("", "\0".join(map(_rendered, parts))).replace("\0", "")


def _cut_table(table: re.Match[str]) -> str:
    head, rows = table[1], table[2].splitlines(keepends=True)
    starts = range(0, len(rows), _ROWS_AT_ONCE)
    return "\0".join(head + "".join(rows[start : start + _ROWS_AT_ONCE]) for start in starts)


def _rendered(text: str) -> str:
    from markdown_it import MarkdownIt

    renderer = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    tokens, lines = renderer.parse(text), text.split("\n")
    columns = None
    for token in tokens:
        if token.type == "table_open":
            columns = None
        elif token.type == "tr_open" and token.map:
            cells = len(CELL_BORDER.split(lines[token.map[0]].strip().strip("| ")))
            columns = columns or cells
            if cells > columns:
                token.attrSet(OVERFULL, "true")
    return str(renderer.renderer.render(tokens, renderer.options, {}))


def is_markdown(text: str) -> bool:
    """Whether the text has links, headings, fences or leftover HTML."""
    return bool(_TELLTALE.search(text))


def with_pre_fenced(text: str) -> str:
    """pandoc leaves a code block with line numbers as HTML."""
    return _PRE.sub(lambda pre: f"\n```\n{_without_tags(pre[1])}\n```\n", text)


def shown_text(text: str) -> str:
    """The text without its markup. A heading ends in a pilcrow, as it does in a browser."""
    return "\n".join(_pieces(with_pre_fenced(text)))


def _pieces(text: str) -> Iterator[str]:
    lines: list[str] = []
    fenced = False
    for line in [*text.split("\n"), "```"]:
        if _FENCE.match(line):
            if fenced:
                yield "\n".join(lines)
            else:
                yield _without_markup("\n".join(lines))
            lines, fenced = [], not fenced
        else:
            lines.append(line)


def _without_markup(text: str) -> str:
    """Indentation means more to a text reader than to Markdown, so only inline markup goes."""
    text = _ATTRIBUTES.sub("", _SPAN.sub("()", _ROW.sub(_piped, text)))
    text = _DEFINITION.sub(r"\1    ", _HEADING.sub(r"\1¶", text))
    return "\n\n".join(map(_inline_text, text.split("\n\n")))


def _inline_text(paragraph: str) -> str:
    pieces = [""]
    is_literal: list[bool] = []  # For each emphasis that is open.
    for token in _inline_parser().parseInline(paragraph)[0].children or ():
        if token.type in ("em_open", "strong_open"):
            # The asterisks in `2*3*4` and the underscores in `__init__` are code.
            follows_operand = re.search(r"[\w)]$", "".join(pieces[-2:]))
            is_literal.append("_" in token.markup or bool(follows_operand))
            pieces.append(token.markup * is_literal[-1])
        elif token.type in ("em_close", "strong_close"):
            pieces.append(token.markup * is_literal.pop())
        elif token.type == "html_inline":
            pieces.append(_TAG.sub(_space_for, token.content))
        else:
            pieces.append("\n" if token.type == "hardbreak" else token.content)
    return "".join(pieces)


@cache
def _inline_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").disable(["newline", "autolink"])


def _piped(row: re.Match[str]) -> str:
    """A row of raw HTML as a row of Markdown, in which an asterisk is still an asterisk."""
    cells = _CELL_END.sub(" | ", row[1])
    text = html.unescape(re.sub(r"<[^<>]*+>", _space_for, cells))
    return "| " + re.sub(r"[*`\\<&\[{]", r"\\\g<0>", " ".join(text.split())) + " |"


def _space_for(tag: re.Match[str]) -> str:
    if not tag[0].startswith(("<br", "</p>", "</li")):
        return ""
    return " "


def _without_tags(markup: str) -> str:
    return html.unescape(re.sub(r"<[^<>]*+>", "", markup))
