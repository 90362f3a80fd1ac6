"""The words that a page shows, at a glance: without parsing it, and with little of its layout."""

import html
import re
from collections.abc import Iterable
from typing import NamedTuple

from enumcat.parsers.page import Page

_INLINE = "(?:span|a|code|em|strong|b|i|wbr|small|tt|font)"
_INLINE_TAG = re.compile(rf"</?{_INLINE}\b[^<>]*+>")
_LABEL = r'code class="(?>[^"<>]*?(?:tag|label))[^<>]*+>[^<>]*+'  # Such as `Const`.
_INLINE_MARKUP = rf"(?:/{_INLINE}>|{_LABEL}|/?{_INLINE}\b[^>]*+>?)"
_RUN_OF_INLINE_MARKUP = re.compile(rf"<{_INLINE_MARKUP}(?:<{_INLINE_MARKUP})*+")
_UNSHOWN = re.compile(
    r"<(?<!`<)(?:!--.*?(?:-->|\Z)|(script|style|nav)\b.*?(?:</\1>|\Z))", re.DOTALL
)
_HTML_CODE = re.compile(r'<(?:pre\b[^<>]*+>(.*?)(?:</pre>|\Z)|div class="line">([^\n]*+))', re.S)
_HEADING_TAG = re.compile(r"<h([1-6])\b[^<>]*+> ?")
_CELL_TAG = re.compile(r"</?t[dh]\b[^<>]*+>")
# What follows these is no signature, even if it reads like one.
_ITEM_TAG = re.compile(r"<(?:li\b[^<>]*+>|(?:p|dd)\b[^<>]*+>(?= ?enum ))")
_ANY_TAGS = re.compile(r"<[A-Za-z/!][^<>]*+>(?: *+<[A-Za-z/!][^<>]*+>)*+")
_FENCED_CODE = re.compile(r"\n *+(?:```|~~~)[^\n]*+\n(.*?)(?:\n *+(?:```|~~~)|\Z)", re.DOTALL)
_MARKDOWN = re.compile(
    r"""\]\([^()\n]*+\) | \{[#.][^{}\n]*+\}      # a link's target, or an anchor
      | \\?\[source | [`"\[\]\\] | \*\* | ^\ *+-\ """,
    re.MULTILINE | re.VERBOSE,
)
_NO_WORDS = (
    "|",
    "[source]",
    "[src]",
    "[\u2212]",
    "class-attribute",
    "instance-attribute",
    *"¶§¤🔗⚓\uf0c1\ufe0e",
)
_LONGEST_EXAMPLE = 5000
# A keyword that goes on to another word is a mere mention, as in `enum Mode mode`.
_MAY_DEFINE = re.compile(
    r"""Enum | enum (?:\s|&\#?\w++;|<[^<>]*+>|class\b)*+ [\w:]*+ (?:\s|&\#?\w++;|</[^<>]*+>)*?
        (?: [{:] | </(?:tr|h\d|dt)> )""",
    re.VERBOSE,
)


class Skimmed(NamedTuple):
    """Each block is a line with single spaces. A heading starts with `#`, as in Markdown."""

    prose: str
    code: str


def skim(page: Page) -> Skimmed:
    """The whole page."""
    if page.is_html:
        return _skim_html(page.text)
    code = []

    def set_aside(block: re.Match[str]) -> str:
        if _is_a_signature(block[1]):
            return f"\n{block[1]}\n"
        code.append(block[1])
        return "\n"

    prose = _FENCED_CODE.sub(set_aside, "\n" + _UNSHOWN.sub("", page.text))
    prose = _MARKDOWN.sub("", _ANY_TAGS.sub("\n", _INLINE_TAG.sub("", prose)))
    return Skimmed(_tidied(prose), _tidied("\n".join(code)))


def skim_around(page: Page, offsets: Iterable[int]) -> Skimmed | None:
    """Only those lines of HTML in which the word at one of the offsets may define an enum."""
    text = page.text
    lines = {}
    for offset in offsets:
        found = _MAY_DEFINE.match(text, offset)
        if found is None or _is_preformatted(text, offset):
            continue
        start = text.rfind("\n", 0, offset) + 1
        if start not in lines:
            end = text.find("\n", found.end())
            lines[start] = text[start:end] if end >= 0 else text[start:]
    if not lines:
        return None
    return _skim_html("\n".join(lines.values()))


def _is_preformatted(markup: str, offset: int) -> bool:
    before = markup[max(offset - _LONGEST_EXAMPLE, 0) : offset]
    return "<pre" in before and before.rfind("<pre") > before.rfind("</pre")


def _skim_html(markup: str) -> Skimmed:
    # Most tags are inline, and all that follows is quicker without them.
    markup = _RUN_OF_INLINE_MARKUP.sub("", markup)
    markup = _UNSHOWN.sub("", markup)
    code = []

    def set_aside(block: re.Match[str]) -> str:
        if block[1] and _is_a_signature(block[1]):
            return block[0]
        code.append(block[1] or block[2] or "")
        return "<p>"

    prose = _HTML_CODE.sub(set_aside, markup).replace("\n", " ")
    prose = _HEADING_TAG.sub(lambda tag: f"\n{'#' * int(tag[1])} ", prose)
    prose = _ITEM_TAG.sub("\n• ", _CELL_TAG.sub(" ", prose))
    return Skimmed(
        _tidied(_ANY_TAGS.sub("\n", prose)), _tidied(_ANY_TAGS.sub("\n", "\n".join(code)))
    )


def _is_a_signature(code: str) -> bool:
    """One line that is no statement declares something, and is no example."""
    return "\n" not in code.strip() and ";" not in code


def _tidied(text: str) -> str:
    """A line end also stands before the first line, so that a pattern can start with one."""
    text = html.unescape(text)
    for sign in _NO_WORDS:
        text = text.replace(sign, " ")
    lines = filter(None, map(" ".join, map(str.split, text.split("\n"))))
    text = "\n".join(["", *lines, ""])
    return text.replace("#\n", "\n").replace(" \n", "\n")  # A link to a heading may show as `#`.
