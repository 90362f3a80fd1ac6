"""What a page calls an enum, found without knowing its generator.

Readers know layouts, and new layouts keep coming. Each name here that no reader accounts for
becomes a warning, so that an enum is either read or named.
"""

import html
import re
from collections.abc import Iterator

from enumcat.catalogue import names
from enumcat.parsers.page import Page

_GAP = r"(?:\s|&nbsp;|&\#160;|<[^<>]{1,400}+>)"
_NAME = r"(?P<name>[A-Za-z_](?:[\w.]|::|<wbr/?>)*+)"
_BEFORE_ITS_BRACE = re.compile(
    rf"""enum(?<![\w./-]enum) (?:{_GAP}++(?:class|struct)\b)? {_GAP}++ {_NAME}
         {_GAP}*+ (?: : (?:{_GAP}|[\w:]){{1,60}}+ )? \{{""",
    re.VERBOSE,
)
_TERM = re.compile(r"<dt\b(?:[^<]++|<(?!/?d[td]\b)){0,200}+")
_SIGNATURE = re.compile(r"enum (?:class |struct )?([\w:.]++)(?: : [\w: ]++)?\W*+")
_MADE_BY_A_MACRO = re.compile(rf"ENUM\w*+\( {_NAME} \) \s*+ \{{", re.VERBOSE)
_DERIVED = re.compile(
    rf"Bases:{_GAP}*+(?:[\w.]++{_GAP}*+,{_GAP}*+)*?(?:enum\.)?(?:Int|Str)?(?:Enum|Flag)\b"
)
_HEADING = re.compile(r"<h[1-6](?:[^<]++|<(?!/h[1-6])){0,60}+</h")
_MARKDOWN_HEADING = re.compile(r"^ {0,3}#{1,6} .*", re.MULTILINE)
_TITLE = re.compile(
    r"""(?: (?:[Ee]num|Enumeration) (?:\ [Cc]lass)? :? \ (?P<after>[A-Za-z_][\w:.]*+)
          | (?P<before>[A-Za-z_][\w:.]*+(?<![:.]))
            \ (?:[Ee]num|Enumeration) (?:\ (?:Class|Reference))*+ )
        \W*+ (?:Copy\ item\ path|Const)?""",
    re.VERBOSE,
)
_UNSHOWN = re.compile(r"<!--.*?-->|<(script|style)\b.*?</\1>", re.DOTALL)
_COMMENT = re.compile(r"^\s*+(?://|/?\*\s)")
_ANCHOR = re.compile(r'<(?:dt|h\d)\b[^<>]*?\bid="([\w.]++)"')


def mentioned_enums(page: Page, *, has_reference: bool) -> set[str]:
    """The last part of each name. Where a generator writes a reference, code is only an example."""
    if not page.has("enum", "Enum") and (has_reference or not page.has("ENUM")):
        return set()
    text = page.text if has_reference else _UNSHOWN.sub("", page.text)
    found = [*_declared(text, skips_code=has_reference), *_derived(text)]
    found += _headed((_HEADING if page.is_html else _MARKDOWN_HEADING).findall(text), page.name)
    return {names.last(re.sub("<.*?>", "", name)) for name in found} - {""}


def _declared(text: str, *, skips_code: bool) -> Iterator[str]:
    for found in _BEFORE_ITS_BRACE.finditer(text):
        before = text[max(found.start() - 5000, 0) : found.start()]
        is_comment = _COMMENT.search(re.sub(r"<[^<>]*+>", "", before.rpartition("\n")[2]))
        if not is_comment and not (skips_code and _is_in_code(before)):
            yield found["name"]
    if not skips_code:
        yield from (found["name"] for found in _MADE_BY_A_MACRO.finditer(text))
    for term in _TERM.findall(text) if ">enum" in text else ():
        if ">enum" in term and (signature := _SIGNATURE.fullmatch(_shown(term))):
            yield signature[1]


def _shown(markup: str) -> str:
    text = re.sub(r"<[^<>]*+>?|[`*]|^ *+#++", "", markup)
    return " ".join(html.unescape(text).split())


def _is_in_code(before: str) -> bool:
    line = before.rpartition("\n")[2]
    return before.rfind("<pre") > before.rfind("</pre") or 'class="line"' in line or "<code" in line


def _derived(text: str) -> Iterator[str]:
    for found in _DERIVED.finditer(text):
        yield from _ANCHOR.findall(text, max(found.start() - 5000, 0), found.start())[-1:]


def _headed(headings: list[str], page: str) -> Iterator[str]:
    """A plain word, as in `Enum Support`, counts only if the page is named after it."""
    for heading in headings:
        if "num" in heading and (title := _TITLE.fullmatch(_shown(heading.replace("<code", " <")))):
            name = title["after"] or title["before"]
            is_the_pages = re.search(rf"\b{re.escape(name)}\.\w++$", page, re.IGNORECASE)
            if names.is_spelled_like_a_type(name) or is_the_pages:
                yield name
