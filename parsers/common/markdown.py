"""Markdown as the page or the text that it shows. pandoc leaves as HTML what it cannot say."""

import html
import re
from collections.abc import Iterator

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
_EMPHASISED_SPANS = re.compile(r"\*(<span(?:\\.|[^*\\]){0,4000}+)(?<=</span>)\*")
_TARGET = r"\((?:[^\s()]*+(?:\s\"[^\"]{0,400}+\")?)\)"
_LINK = re.compile(rf"!?(?<!\\)\[((?:\\.|[^\[\]\\]){{0,400}}+)\](?:{_TARGET}|(?=\{{[.#]))")
_ATTRIBUTES = re.compile(r"\{[.#][^{}]{0,400}+\}|^ *+:::.*", re.MULTILINE)
# The asterisks in `2 * 3 * 4` and `2*3*4` are no emphasis.
_EMPHASIS = re.compile(r"(?:(?<![\w)\\*])\*(?=\S)|\*(?= = ))((?:\\.|[^*\\\n]){1,400}+)\*(?![\w(*])")
_STRONG = re.compile(r"(?<![\w)\\])\*\*(\S[^*\n]{0,400}+)\*\*")
_INLINE = re.compile(r"`([^`\n]*+)`|\\([!-/:-@\[-`{-~])|\\$|&#?\w+;", re.MULTILINE)
_HEADING = re.compile(r"^#{1,6} (.*)", re.MULTILINE)
_DEFINITION = re.compile(r"^( *+):   ", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
# Generators leave no blank line between an anchor and its heading, or a table and a footer.
_RUNS_ON = re.compile(r"^(?: *+<a .*\n(?= *+#)|\|.*\n(?=[^|\n]++$))", re.MULTILINE)
_CELL_BORDER = re.compile(r"(?<!\\)\|")

OVERFULL = "data-overfull"
"""Marks a row with more cells than its table has columns, of which a renderer drops the rest."""


def as_html(text: str) -> str:
    """The page that a renderer would make."""
    from markdown_it import MarkdownIt

    text = _RUNS_ON.sub("\\g<0>\n", _FRONT_MATTER.sub("", text))
    renderer, lines = MarkdownIt("commonmark").enable(["table", "strikethrough"]), text.split("\n")
    tokens = renderer.parse(text)
    columns = None
    for token in tokens:
        if token.type == "table_open":
            columns = None
        elif token.type == "tr_open" and token.map:
            cells = len(_CELL_BORDER.split(lines[token.map[0]].strip().strip("| ")))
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
            yield "\n".join(lines) if fenced else _without_markup("\n".join(lines))
            lines, fenced = [], not fenced
        else:
            lines.append(line)


def _without_markup(text: str) -> str:
    text = _TAG.sub(_space_for, _EMPHASISED_SPANS.sub(r"\1", _ROW.sub(_piped, text)))
    for _ in range(3):  # Links and spans nest.
        text = _ATTRIBUTES.sub("", _LINK.sub(r"\1", text))
    text = _DEFINITION.sub(r"\1    ", _HEADING.sub(r"\1¶", text))
    return _INLINE.sub(_unescaped, _EMPHASIS.sub(r"\1", _STRONG.sub(r"\1", text)))


def _piped(row: re.Match[str]) -> str:
    """A row of raw HTML as a row of Markdown, in which an asterisk is still an asterisk."""
    cells = _CELL_END.sub(" | ", row[1])
    text = html.unescape(re.sub(r"<[^<>]*+>", _space_for, cells))
    return "| " + re.sub(r"[*`\\<&\[{]", r"\\\g<0>", " ".join(text.split())) + " |"


def _space_for(tag: re.Match[str]) -> str:
    return " " if tag[0].startswith(("<br", "</p>", "</li")) else ""


def _without_tags(markup: str) -> str:
    return html.unescape(re.sub(r"<[^<>]*+>", "", markup))


def _unescaped(match: re.Match[str]) -> str:
    return html.unescape(match[0]) if match[0].startswith("&") else match[1] or match[2] or ""
