"""What a page calls an enum, found without knowing its generator.

Readers know layouts, and new layouts keep coming. Each name here that no reader accounts for
becomes a warning, so that an enum is either read or named.
"""

import html
import re
from collections.abc import Iterator
from itertools import pairwise

from enumcat.catalogue import names
from enumcat.parsers.page import Page, offsets_in

_REACH = 5000  # How far before the word its heading, its term or its block of code may start.
_GAP = r"(?:\s|&nbsp;|&\#160;|<[^<>]{1,400}+>)"
_NAME = r"(?P<name>[A-Za-z_](?:[\w.]|::|<wbr/?>)*+)"
# As in `enum class Mode : int {`, with any markup between the words.
_BEFORE_ITS_BRACE = re.compile(
    rf"""(?<![\w./-]) enum (?:{_GAP}++(?:class|struct)\b)? {_GAP}++ {_NAME}
         {_GAP}*+ (?: : (?:{_GAP}|[\w:]){{1,60}}+ )? \{{""",
    re.VERBOSE,
)
_TERM = re.compile(r"<dt\b(?:[^<]++|<(?!/?d[td]\b)){0,200}+")
_SIGNATURE = re.compile(r"enum (?:class |struct )?([\w:.]++)(?: : [\w: ]++)?\W*+")
_MADE_BY_A_MACRO = re.compile(r"ENUM\w*+\(([A-Za-z_]\w*+)\)\s*+\{")
_BASES = re.compile(r"Bases:(?:[^<\n]|<(?!/p>)|(?<=[>:,])\n){0,2000}+")
_ENUM_BASE = re.compile(r"Bases: ?(?:[\w.]++ ?, ?)*?(?:enum\.)?(?:Int|Str)?(?:Enum|Flag)\b")
_HEADING = re.compile(r"<h[1-6](?:[^<]++|<(?!/h[1-6])){0,60}+</h")
_MARKDOWN_HEADING = re.compile(r" {0,3}#{1,6} .*")
# As in `Enum Mode` or `Mode Enum Reference`.
_TITLE = re.compile(
    r"""(?: (?:[Ee]num|Enumeration) (?:\ [Cc]lass)? :? \ (?P<after>[A-Za-z_][\w:.]*+)
          | (?P<before>[A-Za-z_][\w:.]*+(?<![:.]))
            \ (?:[Ee]num|Enumeration) (?:\ (?:Class|Reference))*+ )
        \W*+ (?:Copy\ item\ path|Const)?""",
    re.VERBOSE,
)
_UNSHOWN = re.compile(r"<!--.*?-->|<(script|style)\b.*?</\1>", re.DOTALL)
_COMMENT = re.compile(r"\s*+(?://|/?\*\s)")
_ANCHOR = re.compile(r'<(?:dt|h\d)\b[^<>]*?\bid="([\w.]++)"')
_TAG = re.compile(r"<[^<>]*+>?")


def mentioned_enums(page: Page, *, has_reference: bool) -> set[str]:
    """The last part of each name. Where a generator writes a reference, code is only an example."""
    text = page.text
    keywords, titles = page.offsets("enum"), page.offsets("Enum")
    found: list[str] = []
    if not has_reference and (keywords or titles or page.has("ENUM")):
        text = _UNSHOWN.sub("", text)
        keywords, titles = offsets_in(text, "enum"), offsets_in(text, "Enum")
        found += _MADE_BY_A_MACRO.findall(text)
    if keywords or titles:
        found += _declared(text, keywords, skips_code=has_reference)
        found += _in_signatures(text, keywords)
        found += _derived(text, sorted(keywords + titles))
        found += _headed(text, sorted(keywords + titles), page)
    return {names.last(_TAG.sub("", name)) for name in found} - {""}


def _declared(text: str, keywords: list[int], *, skips_code: bool) -> Iterator[str]:
    for offset in keywords:
        found = _BEFORE_ITS_BRACE.match(text, offset)
        if found is None:
            continue
        before = text[max(offset - _REACH, 0) : offset]
        is_comment = _COMMENT.match(_TAG.sub("", before.rpartition("\n")[2]))
        if not is_comment and not (skips_code and _is_in_code(before)):
            yield found["name"]


def _is_in_code(before: str) -> bool:
    line = before.rpartition("\n")[2]
    return before.rfind("<pre") > before.rfind("</pre") or 'class="line"' in line or "<code" in line


def _in_signatures(text: str, keywords: list[int]) -> Iterator[str]:
    after_tags = [offset for offset in keywords if text[offset - 1] == ">"]
    for term in _around(text, after_tags, "<dt", _TERM):
        if signature := _SIGNATURE.fullmatch(_shown(term[0])):
            yield signature[1]


def _derived(text: str, offsets: list[int]) -> Iterator[str]:
    """The classes with a line such as `Bases: str, Enum`, by the anchor above it."""
    for line in _around(text, offsets, "Bases:", _BASES):
        if _ENUM_BASE.match(_shown(line[0])):
            yield from _ANCHOR.findall(text, max(line.start() - _REACH, 0), line.start())[-1:]


def _headed(text: str, offsets: list[int], page: Page) -> Iterator[str]:
    """A plain word, as in `Enum Support`, counts only if the page is named after it."""
    if page.is_html:
        headings = [found[0] for found in _around(text, offsets, "<h", _HEADING)]
    else:
        headings = list(filter(_MARKDOWN_HEADING.match, text.split("\n")))
    for heading in headings:
        title = _TITLE.fullmatch(_shown(heading.replace("<code", " <")))
        if title is None:
            continue
        name = title["after"] or title["before"]
        if names.is_spelled_like_a_type(name) or _is_named_after(page.name, name):
            yield name


def _is_named_after(page: str, name: str) -> bool:
    stem = page.rpartition(".")[0].lower()
    return re.split(r"\W", stem)[-1] == name.lower()


def _around(
    text: str, offsets: list[int], opener: str, element: re.Pattern[str]
) -> Iterator[re.Match[str]]:
    """Each element of some kind in which one of the offsets lies. They come in rising order."""
    for previous, offset in pairwise([0, *offsets]):
        start = text.rfind(opener, max(offset - _REACH, previous), offset)
        if start >= 0 and (found := element.match(text, start)) and found.end() > offset:
            yield found


def _shown(markup: str) -> str:
    text = re.sub(r"[`*]|^ *+#++", "", _TAG.sub("", markup))
    return " ".join(html.unescape(text).split())
