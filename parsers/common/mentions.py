"""What a page calls an enum, found without knowing its generator.

Readers know layouts, and new layouts keep coming. Each name here that no reader accounts for
becomes a warning, so that an enum is either read or named. The signs are looked for in the text
that a page shows, which looks the same whatever has made it.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from enumcat.catalogue import names
from enumcat.parsers.common.skimming import Skimmed, skim, skim_around
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Generator

_CLUES = (
    *("enum", "Enum", "ENUM", "枚举", "Bases:", "const (", ">class<", ">class ", "\nclass "),
    *(">Number</t", "| Number |", "from_bits_truncate"),
)
_NAME = r"(?P<name>(?:\w++(?:::|\.))*+[A-Za-z_]\w*+)"
_KEYWORD = r"enum(?:\s(?:class|struct)\b)?"
_MODIFIERS = r"(?:(?:typedef|export|declare|const|pub|public|static|final)\ )*+"

# As in `enum class Mode : int {`.
_DEFINITION = re.compile(rf"(?<![\w./-]){_KEYWORD}\s++{_NAME}\s*+(?::[\s\w:]{{1,60}}+)?\{{")
# Doxygen writes `{ }`, with a space, for an enum whose members stand further down.
_EMPTY = re.compile(r"enum (\w++) \{\}")
# As in `typedef enum { A, B } mode_t;` and `LIB_ENUM(Mode) {`.
_TYPEDEF = re.compile(r"typedef enum[^A-Z_{};]{0,60}+\{[^{}]{0,100000}+\}\s*+(?P<name>\w++)\s*+;")
_BY_A_MACRO = re.compile(r"ENUM\w*+\((?P<name>[A-Za-z_]\w*+)\)\s*+\{")
# JavaScript has no enums, but a comment may call an object one.
_TAGGED = re.compile(
    rf"""@enum\b (?:[^*]|\*(?!/)){{0,500}}+ \*/ \s*+
         (?: (?:export|const|let|var|static) \ )*+ {_NAME} \ ?[=:]""",
    re.VERBOSE,
)
# As in Go's `Fast Mode = iota`.
_TYPED_CONSTANTS = re.compile(r"const \((?:\s*+//.*)*+\s*+\w++ ++(?P<name>[A-Z]\w*+)\s")
_LONE_CONSTANT = re.compile(r"\n#++ type (?P<name>\w++)\n(?:(?!#).*+\n)*?const \w++ (?P=name) = ")
# What Rust's `bitflags!` makes is a struct.
_BITFLAGS = re.compile(rf"\n# Struct {_NAME}(?s:.*?)fn from_bits_truncate")
# A line of its own, as in `enum Mode : int` or `enum Mode extends Enum<Mode>`.
_SIGNATURE = re.compile(
    rf"""\n (?:\#++\ )? {_MODIFIERS} {_KEYWORD} \ {_NAME}
         (?: (?:\ ?:|\ extends|\ implements) \ [\w:<>,\ ]++ (?:\.[\w:<>,\ ]++)*+ )?
         (?=\n|\ ?\{{)""",
    re.VERBOSE,
)
_GOBJECT_SIGNATURE = re.compile(r"\n(?:flags|error-domain) \w++\.(?P<name>\w++)(?=\n)")
# A heading, as in `Enum Mode` or `Mode Enum Reference`.
_SIGN = r"(?: ?[^\w\x00-\x7f]++)?(?=\n)"  # A heading may end in that of a link to itself.
_TITLES = (
    re.compile(rf"\n#++ (?:Enum|Enumeration)(?: [Cc]lass)?:? {_NAME}(?: ?Copy .*)?{_SIGN}"),
    re.compile(rf"\n#++ {_NAME} (?:[Ee]num|Enumeration)(?: (?:Class|Reference))*+{_SIGN}"),
)
_HEADING_OR_TABLE_OF_MEMBERS = re.compile(
    r"""\n (?: (?P<level>\#++) \ (?P<title>.*)
             | (?P<of_protobuf> Name\ Number\ Description) (?=\n)
             | (?: Enum(?:eration)?\ (?:[Vv]alue|[Mm]ember|[Cc]onstant) | Enumerator | 枚举项 )
               (?=\s [^\W\da-z_]) )  # the title of the next column""",
    re.VERBOSE,
)
_SECTION_OF_ENUMS = re.compile(r"\n(#++) (?:Enum(?:eration)?s|Enumerated Types|枚举)(?=\n)")

# A line that is only a name, or the signature of a class.
_NAME_LINE = re.compile(
    rf"""\n (?: (?P<level>\#++)\ )?
         (?P<keyword> (?:final\ )? (?:class|exception|type|enum|flag)\ )?
         {_NAME} (?P<parameters> \(.* )? (?=\n (?P<bases>Bases:)? )""",
    re.VERBOSE,
)
_ENUM_BASE = r"\w*(?:Enum|Flag)\b"
_ENUM_PARAMETERS = re.compile(rf"\((?:value(?:=[^,]*+)?, names=|\*values|[\w., ]*{_ENUM_BASE}\))")
# How the text below an enum's name may start.
_OPENING = re.compile(
    rf"""(?:\n.*)?? \n (?: (?:Bases:|Inherits) [\w.,\ ]* {_ENUM_BASE}
                         | (?:(?:An|The|This)\ )? [Ee]num(?:eration)? (?: \.\n | \ (?:of|for|that) )
                         | The\ \w++\ enum\ is | Enumerates\ the | Members:\n | .{{0,60}}的枚举
                         | enum\ [A-Z][A-Z\d_]++\n )""",
    re.VERBOSE,
)
# The text of a class may say it more loosely, as in `A subclass of enum.IntEnum`.
_LOOSE_OPENING = re.compile(r"\n(?:\S++ ){0,3}?[Ee]num(?:eration)?\b(?! members?| values?| is)")
_ENUMERATION = re.compile(r"\n(?![GgSs]ets? |[Rr]eturns? )(?:\w++ ){1,3}enumeration\b")
_LAST_BASE = re.compile(rf"\nBases: (?:[\w.]++, )*+{_NAME}\n")
_MEMBER = re.compile(r"\n(?:#++ )?\w++ = (?:(?:enum\.)?auto\(\)|<(\w++)\.\w++: )")
_BARE_CONSTANT = re.compile(r"\n(?:#++ )?[A-Z][A-Z\d_]++(?: = .*)?(?=\n)")
_ASSIGNED = re.compile(r"\n\w++ = ")
_FEWEST_CONSTANTS = 2
_OF_A_THEME = ("Settings", "Theme")  # The headings of a side bar that follows the last section.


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
    subjects = list(_subjects_in(text.prose))
    called = {*_signatures(text.prose), *_titles(text.prose, page.name), *_enums_among(subjects)}
    called.update(_in_sections_of_enums(text.prose), _above_tables_of_members(text.prose))
    in_code = {*_definitions(text.code), *_enums_among(_subjects_in(text.code))}
    if generator and generator.title:
        called.update(subject.name for subject in subjects if names.last(subject.name) in in_code)
    else:
        called |= in_code.union(_definitions(text.prose))
    empty = {*_EMPTY.findall(text.prose), *_EMPTY.findall(text.code)}
    called = {name for name in called if names.last(name) not in empty}
    return Mentions(called, {subject.name for subject in subjects if _has_bare_constants(subject)})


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
    for pattern in (_SIGNATURE, _GOBJECT_SIGNATURE, _LONE_CONSTANT, _BITFLAGS):
        for found in pattern.finditer(text):
            if found["name"] != "anonymous":
                yield found["name"]


def _titles(text: str, page: str) -> Iterator[str]:
    """A plain word, as in `Enum Support`, counts only if the page is named after it."""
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
        for line in _NAME_LINE.finditer(text, section.end(), end):
            is_entry = len(line["level"] or "") == level + 1 and _is_no_rubric(line["name"])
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
        titles = [title for _, title in open_headings if re.fullmatch(_NAME, title)]
        if not line["of_protobuf"]:  # Only there does each such table have its own heading.
            titles = list(filter(_is_a_type, titles))
        if titles:
            yield titles[-1]


def _is_no_rubric(heading: str) -> bool:
    from enumcat.parsers.common.prose.titles import Subject, read_title

    if _is_a_type(heading):
        return True
    return (
        heading.istitle()
        and heading not in _OF_A_THEME
        and read_title(heading).kind is Subject.NAME
    )


def _is_a_type(name: str) -> bool:
    """A module's name has dots too, but ends in a plain word."""
    last = names.last(name).strip("_")
    return names.is_spelled_like_a_type(name) and not (last.isalpha() and last.islower())


class _Subject(NamedTuple):
    """A class, or a heading or a term that is a name."""

    name: str
    is_class: bool
    is_a_type: bool
    parameters: str
    body: str


def _subjects_in(text: str) -> Iterator[_Subject]:
    lines = list(filter(_starts_a_subject, _NAME_LINE.finditer(text)))
    ends = [*(line.start() + 1 for line in lines[1:]), len(text)]
    for line, end in zip(lines, ends, strict=False):
        yield _Subject(
            name=line["name"],
            is_class=line["keyword"] not in (None, "type ") or bool(line["bases"]),
            is_a_type=_is_a_type(line["name"]),
            parameters=line["parameters"] or "",
            body=text[line.end() : end],
        )


def _starts_a_subject(line: re.Match[str]) -> bool:
    """A constant's heading belongs to its class."""
    if line["keyword"] or line["bases"] or line["parameters"] == "(enum)":
        return True
    return bool(line["level"]) and not names.last(line["name"]).isupper()


def _enums_among(subjects: Iterable[_Subject]) -> Iterator[str]:
    """Those that are called enums, and the classes that derive from one of them."""
    found = set()
    derived: dict[str, list[str]] = {}
    for subject in subjects:
        if _is_called_an_enum(subject):
            found.add(subject.name)
        elif base := _LAST_BASE.match(subject.body):
            derived.setdefault(names.last(base["name"]), []).append(subject.name)
    yield from found
    for name in found:
        yield from derived.get(names.last(name), ())


def _is_called_an_enum(subject: _Subject) -> bool:
    parameters, body = subject.parameters, subject.body
    if not subject.is_class:
        if parameters or not subject.is_a_type:
            return parameters == "(enum)"
        return bool(_OPENING.match(body) or _ENUMERATION.match(body))
    if _ENUM_PARAMETERS.match(parameters) or _OPENING.match(body):
        return True
    if parameters in ("", "(value)") and _LOOSE_OPENING.match(body):
        return True
    own = names.last(subject.name)
    return any(member[1] in (None, own) for member in _MEMBER.finditer(body))


def _has_bare_constants(subject: _Subject) -> bool:
    if not subject.is_class or subject.body.startswith("\nBases:"):
        return False
    if subject.parameters == "(value)" and _ASSIGNED.search(subject.body):
        return True
    is_bare = subject.parameters in ("", "(value)")
    return is_bare and len(_BARE_CONSTANT.findall(subject.body)) >= _FEWEST_CONSTANTS
