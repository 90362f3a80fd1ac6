"""What a page calls an enum, found without knowing its generator.

Readers know layouts, and new layouts keep coming. Each name here that no reader accounts for
becomes a warning, so that an enum is either read or named. The signs are looked for in the text
that a page shows, which looks the same whatever has made it.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from enumcat.catalogue import names
from enumcat.parsers.common.skimming import Skimmed, skim, skim_around
from enumcat.parsers.common.subjects import (
    NAME,
    NAME_LINE,
    enums_among,
    has_bare_constants,
    is_a_type,
    subjects_in,
)
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Generator

_CLUES = (
    *("enum", "Enum", "ENUM", "枚举", "Bases:", "const (", ">class<", ">class ", "\nclass "),
    *(">Number</t", "| Number |", "from_bits_truncate"),
)
_KEYWORD = r"enum(?:\s(?:class|struct)\b)?"
_MODIFIERS = r"(?:(?:typedef|export|declare|const|pub|public|static|final)\ )*+"

# As in `enum class Mode : int {`.
_DEFINITION = re.compile(rf"(?<![\w./-]){_KEYWORD}\s++{NAME}\s*+(?::[\s\w:]{{1,60}}+)?\{{")
# Doxygen writes `{ }`, with a space, for an enum whose members stand further down.
_EMPTY = re.compile(r"enum (\w++) \{\}")
# As in `typedef enum { A, B } mode_t;` and `LIB_ENUM(Mode) {`.
_TYPEDEF = re.compile(r"typedef enum[^A-Z_{};]{0,60}+\{[^{}]{0,100000}+\}\s*+(?P<name>\w++)\s*+;")
_BY_A_MACRO = re.compile(r"ENUM\w*+\((?P<name>[A-Za-z_]\w*+)\)\s*+\{")
# JavaScript has no enums, but a comment may call an object one.
_TAGGED = re.compile(
    rf"""@enum\b (?:[^*]|\*(?!/)){{0,500}}+ \*/ \s*+
         (?: (?:export|const|let|var|static) \ )*+ {NAME} \ ?[=:]""",
    re.VERBOSE,
)
# As in Go's `Fast Mode = iota`.
_TYPED_CONSTANTS = re.compile(r"const \((?:\s*+//.*)*+\s*+\w++ ++(?P<name>[A-Z]\w*+)\s")
_LONE_CONSTANT = re.compile(r"\n#++ type (?P<name>\w++)\n(?:(?!#).*+\n)*?const \w++ (?P=name) = ")
# What Rust's `bitflags!` makes is a struct.
_BITFLAGS = re.compile(rf"\n# Struct {NAME}.*+\n(?:(?!# ).*+\n)*?.*fn from_bits_truncate")
# A line of its own, as in `enum Mode : int` or `enum Mode extends Enum<Mode>`.
_SIGNATURE = re.compile(
    rf"""\n (?:\#++\ )? {_MODIFIERS} {_KEYWORD} \ {NAME}
         (?: (?:\ ?:|\ extends|\ implements) \ [\w:<>,\ ]++ (?:\.[\w:<>,\ ]++)*+ )?
         (?=\n|\ ?\{{)""",
    re.VERBOSE,
)
# Natural Docs puts the keyword on a line of its own, or only into the class of an element.
_BROKEN_SIGNATURE = re.compile(rf"\nenum\n(?=[A-Z]){NAME}(?=\n)")
_MARKED_BY_CLASS = re.compile(
    rf"""<div\ class="? [\w ]*? Enumeration\b [^<>]*+> (?:\s|<[^<>]*+>)*+ {NAME} \s*+ <""",
    re.VERBOSE,
)
_GOBJECT_SIGNATURE = re.compile(r"\n(?:flags|error-domain) \w++\.(?P<name>\w++)(?=\n)")
# A heading, as in `Enum Mode` or `Mode Enum Reference`.
_SIGN = r"(?:[ ]?[^\w\x00-\x7f]++)?(?=\n)"  # A heading may end in that of a link to itself.
_TITLES = (
    re.compile(rf"\n#++ (?:Enum|Enumeration)(?: [Cc]lass)?:? {NAME}(?: ?Copy .*)?{_SIGN}"),
    re.compile(rf"\n#++ {NAME} (?:[Ee]num|Enumeration)(?: (?:Class|Reference))*+{_SIGN}"),
)
_EXTENDS_ENUM = re.compile(rf"\n#++ {NAME} extends\sEnum(?=\n)")
# Plain words, as in `Theme enum`, with the head of a table soon after.
_WORDS_ABOVE_A_TABLE = re.compile(
    rf"""\n \#++ \ (?P<name> [A-Z]\w*+ (?:\ (?!Enum\b)[A-Z]\w*+){{0,3}} ) \ [Ee]num {_SIGN}
         (?:\n.*){{0,3}}? \n (?i: (?:name|option|member|value|key)s? \s (?:value|description) )""",
    re.VERBOSE,
)
_HEADING_OR_TABLE_OF_MEMBERS = re.compile(
    r"""\n (?: (?P<level>\#++) \ (?P<title>.*)
             | (?P<of_protobuf> Name\ Number\ Description) (?=\n)
             | (?: Enum(?:eration)?\ (?:[Vv]alue|[Mm]ember|[Cc]onstant) | Enumerator | 枚举项 )
               (?=\s [^\W\da-z_]) )  # the title of the next column""",
    re.VERBOSE,
)
_HEADING = re.compile(r"\n(#++) ")
_SECTION_OF_ENUMS = re.compile(
    r"\n(#++) (?:(?:[A-Z]{2,} )?Enum(?:eration)?s|Enumerated Types|枚举)(?=\n)"
)

_OF_A_THEME = ("Navigation", "Settings", "Theme")  # A side bar may follow the last section.


class Mentions(NamedTuple):
    """Names, as qualified as the page shows them."""

    called: set[str]
    """What the page calls an enum."""
    likely: set[str]
    """Classes of bare constants, whose bases it does not show."""


def mentioned_enums(page: Page, generator: Generator | None) -> Mentions:
    """Where a generator writes a reference, code is only an example, unless a heading names it."""
    text = _worth_searching(page, generator)
    if text is None:
        return Mentions(set(), set())
    subjects = list(subjects_in(text.prose))
    called = {*_signatures(text.prose), *_titles(text.prose, page.name), *enums_among(subjects)}
    called.update(_in_sections_of_enums(text.prose), _above_tables_of_members(text.prose))
    in_code = {*_definitions(text.code), *enums_among(subjects_in(text.code))}
    if generator and generator.title:
        defined = set(map(names.last, in_code))
        called.update(subject.name for subject in subjects if names.last(subject.name) in defined)
    else:
        called |= in_code.union(_definitions(text.prose), _MARKED_BY_CLASS.findall(page.text))
    empty = {*_EMPTY.findall(text.prose), *_EMPTY.findall(text.code)}
    called = {name for name in called if names.last(name) not in empty}
    return Mentions(called, {subject.name for subject in subjects if has_bare_constants(subject)})


def _worth_searching(page: Page, generator: Generator | None) -> Skimmed | None:
    if generator and generator.always_says_enum:
        return skim_around(page, page.enum_offsets)
    if page.has(*_CLUES):
        return skim(page)
    return None


def _definitions(text: str) -> Iterator[str]:
    yield from _TAGGED.findall(text)
    for pattern in (_DEFINITION, _TYPEDEF, _BY_A_MACRO, _TYPED_CONSTANTS):
        for found in pattern.finditer(text):
            line = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
            if not line.lstrip().startswith(("//", "/* ", "* ")):
                yield found["name"]


def _signatures(text: str) -> Iterator[str]:
    yield from filter(is_a_type, _BROKEN_SIGNATURE.findall(text))
    for pattern in (_SIGNATURE, _GOBJECT_SIGNATURE, _LONE_CONSTANT, _BITFLAGS, _EXTENDS_ENUM):
        for found in pattern.finditer(text):
            if found["name"] != "anonymous":
                yield found["name"]


def _titles(text: str, page: str) -> Iterator[str]:
    """A plain word, as in `Enum Support`, counts only if the page is named after it."""
    yield from _WORDS_ABOVE_A_TABLE.findall(text)
    last_word = re.split(r"\W", page.rpartition(".")[0].lower())[-1]
    for pattern in _TITLES:
        for found in pattern.finditer(text):
            own = names.last(found["name"])
            if names.is_spelled_like_a_type(own) or own.lower() == last_word:
                yield found["name"]


def _in_sections_of_enums(text: str) -> Iterator[str]:
    for section in _SECTION_OF_ENUMS.finditer(text):
        level = len(section[1])
        following = re.compile(rf"\n#{{1,{level}}} ").search(text, section.end())
        end = following.start() + 1 if following else len(text)
        first = _HEADING.search(text, section.end(), end)
        for line in NAME_LINE.finditer(text, section.end(), end):
            is_entry = first and line["level"] == first[1] and _is_no_rubric(line["name"])
            if is_entry or line["keyword"] or line["bases"]:
                yield line["name"]


def _above_tables_of_members(text: str) -> Iterator[str]:
    """For each table that is headed like one of members, the type in whose section it stands."""
    open_headings: list[tuple[int, str]] = []
    for line in _HEADING_OR_TABLE_OF_MEMBERS.finditer(text):
        if line["level"]:
            level = len(line["level"])
            open_headings = [heading for heading in open_headings if heading[0] < level]
            open_headings.append((level, line["title"]))
            continue
        titles = [title for _, title in open_headings if re.fullmatch(NAME, title)]
        if not line["of_protobuf"]:  # Only there does each such table have its own heading.
            titles = list(filter(is_a_type, titles))
        if titles:
            yield titles[-1]


def _is_no_rubric(heading: str) -> bool:
    from enumcat.parsers.common.prose.titles import Subject, read_title

    if is_a_type(heading):
        return True
    return (
        heading.istitle()
        and heading not in _OF_A_THEME
        and read_title(heading).kind is Subject.NAME
    )
