"""What a page calls an enum, found without knowing its generator.

Readers know layouts, and new layouts keep coming. Each name here that no reader accounts for
becomes a warning, so that an enum is either read or named. The signs are looked for in the text
that a page shows, which looks the same whatever has made it.
"""

import re
from collections.abc import Iterator

from enumcat.catalogue import names
from enumcat.parsers.common.skimming import Skimmed, skim, skim_around
from enumcat.parsers.page import Page

_CLUES = (
    "enum",
    "Enum",
    "ENUM",
    "枚举",
    "Bases:",
    "const (",
    ">class<",
    ">class ",
    "\nclass ",
)
_NAME = r"(?:\w++(?:::|\.))*+(?P<name>[A-Za-z_]\w*+)"
_KEYWORD = r"enum(?:\s(?:class|struct)\b)?"
_MODIFIERS = r"(?:(?:typedef|export|declare|const|pub|public|static|final)\ )*+"

# As in `enum class Mode : int {`.
_DEFINITION = re.compile(rf"(?<![\w./-]){_KEYWORD}\s++{_NAME}\s*+(?::[\s\w:]{{1,60}}+)?\{{")
# As in `typedef enum { A, B } mode_t;` and `LIB_ENUM(Mode) {`.
_TYPEDEF = re.compile(r"typedef enum[^A-Z_{};]{0,60}+\{[^{}]{0,100000}+\}\s*+(?P<name>\w++)\s*+;")
_BY_A_MACRO = re.compile(r"ENUM\w*+\((?P<name>[A-Za-z_]\w*+)\)\s*+\{")
# As in Go's `Fast Mode = iota`.
_TYPED_CONSTANTS = re.compile(r"const \((?:\s*+//.*)*+\s*+\w++ ++(?P<name>[A-Z]\w*+)\s")
# A line of its own, as in `enum Mode : int`.
_SIGNATURE = re.compile(rf"\n(?:#++ )?{_MODIFIERS}{_KEYWORD} {_NAME}(?: ?: [\w: ]++)?(?=\n| ?\{{)")
# A heading, as in `Enum Mode` or `Mode Enum Reference`.
_TITLES = (
    re.compile(rf"\n#++ (?:Enum|Enumeration)(?: [Cc]lass)?:? {_NAME}(?: ?Copy .*)?(?=\n)"),
    re.compile(rf"\n#++ {_NAME} (?:[Ee]num|Enumeration)(?: (?:Class|Reference))*+(?=\n)"),
)
_SECTION_OF_ENUMS = re.compile(r"\n(#++) (?:Enum(?:eration)?s|Enumerated Types|枚举)(?=\n)")

# A line that is only a name, or the signature of a class.
_SUBJECT = re.compile(
    rf"""\n (?: (?P<level>\#++)\ )?
         (?P<keyword> (?:final\ )? (?:class|exception|type|enum|flag)\ )?
         (?P<whole> {_NAME} ) (?P<parameters> \(.* )? (?=\n (?P<bases>Bases:)? )""",
    re.VERBOSE,
)
_ENUM_BASE = r"\w*(?:Enum|Flag)\b"
_ENUM_PARAMETERS = re.compile(rf"\((?:value(?:=[^,]*+)?, names=|\*values|[\w., ]*{_ENUM_BASE}\))")
# How the text below an enum's name may start.
_OPENING = re.compile(
    rf"""(?:\n.*)?? \n (?: (?:Bases:|Inherits) [\w.,\ ]* {_ENUM_BASE}
                         | (?:(?:An|The|This)\ )? [Ee]num(?:eration)? (?: \.\n | \ (?:of|for|that) )
                         | The\ \w++\ enum\ is | Members:\n | .{{0,60}}的枚举 )""",
    re.VERBOSE,
)
# The text of a class may say it more loosely, as in `A subclass of enum.IntEnum`.
_LOOSE_OPENING = re.compile(r"\n(?:\S++ ){0,3}?[Ee]num(?:eration)?\b(?! members?| values?| is)")
_MEMBER = re.compile(r"= (?:enum\.)?auto\(\)|<(\w++)\.\w++: ")
_BARE_CONSTANT = re.compile(r"\n(?:#++ )?[A-Z][A-Z\d_]++(?: = .*)?(?=\n)")
_ASSIGNED = re.compile(r"\n\w++ = ")
_FEWEST_CONSTANTS = 2


def mentioned_enums(page: Page, *, has_reference: bool, says_enum: bool = False) -> set[str]:
    """The last part of each name.

    Where a generator writes a reference, code is only an example, unless a heading names it too.
    If the generator always `says_enum` of one, only the lines with that word need a look.
    """
    if says_enum:
        text = skim_around(page, page.offsets("enum") + page.offsets("Enum"))
    elif page.has(*_CLUES):
        text = skim(page)
    else:
        return set()
    found = {*_signatures(text.prose), *_titles(text.prose, page.name), *_classes(text.prose)}
    found.update(_in_sections_of_enums(text.prose))
    if has_reference:
        in_code = {*_definitions(text.code), *_signatures(text.code), *_classes(text.code)}
        return found | (in_code & _headed(text))
    return found | {*_definitions(text.prose), *_definitions(text.code), *_classes(text.code)}


def _definitions(text: str) -> Iterator[str]:
    for pattern in (_DEFINITION, _TYPEDEF, _BY_A_MACRO, _TYPED_CONSTANTS):
        for found in pattern.finditer(text):
            line = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
            if not line.lstrip().startswith(("//", "/* ", "* ")):
                yield found["name"]


def _signatures(text: str) -> Iterator[str]:
    for found in _SIGNATURE.finditer(text):
        if found["name"] != "anonymous":
            yield found["name"]


def _titles(text: str, page: str) -> Iterator[str]:
    """A plain word, as in `Enum Support`, counts only if the page is named after it."""
    last_word = re.split(r"\W", page.rpartition(".")[0].lower())[-1]
    for pattern in _TITLES:
        for found in pattern.finditer(text):
            if names.is_spelled_like_a_type(found["name"]) or found["name"].lower() == last_word:
                yield found["name"]


def _in_sections_of_enums(text: str) -> Iterator[str]:
    for section in _SECTION_OF_ENUMS.finditer(text):
        level = len(section[1])
        following = re.compile(rf"\n#{{1,{level}}} ").search(text, section.end())
        end = following.start() + 1 if following else len(text)
        for subject in _subjects_in(text[section.end() : end]):
            is_next_level = len(subject["level"] or "") == level + 1
            if subject["keyword"] or (is_next_level and _is_a_type(subject)):
                yield subject["name"]


def _classes(text: str) -> Iterator[str]:
    """The classes and headings that their own text shows to be enums."""
    subjects = list(_subjects_in(text))
    ends = [*(subject.start() + 1 for subject in subjects[1:]), len(text)]
    for subject, end in zip(subjects, ends, strict=False):
        if _is_an_enum(subject, text[subject.end() : end]):
            yield subject["name"]


def _is_an_enum(subject: re.Match[str], body: str) -> bool:
    parameters = subject["parameters"] or ""
    is_class = subject["keyword"] or subject["bases"]
    if not is_class:
        return not parameters and _is_a_type(subject) and bool(_OPENING.match(body))
    if _ENUM_PARAMETERS.match(parameters) or _OPENING.match(body) or _LOOSE_OPENING.match(body):
        return True
    if any(member[1] in (None, subject["name"]) for member in _MEMBER.finditer(body)):
        return True
    if parameters == "(value)" and _ASSIGNED.search(body):
        return True
    shows_bases = parameters not in ("", "(value)") or subject["bases"]
    return not shows_bases and len(_BARE_CONSTANT.findall(body)) >= _FEWEST_CONSTANTS


def _is_a_type(subject: re.Match[str]) -> bool:
    """A module's name has dots too, but ends in a plain word."""
    is_plain_word = subject["name"].strip("_").isalpha() and subject["name"].islower()
    return names.is_spelled_like_a_type(subject["whole"]) and not is_plain_word


def _subjects_in(text: str) -> Iterator[re.Match[str]]:
    """Each class, and each heading that is a name. A constant's heading belongs to its class."""
    for found in _SUBJECT.finditer(text):
        if found["keyword"] or found["bases"] or (found["level"] and not found["name"].isupper()):
            yield found


def _headed(text: Skimmed) -> set[str]:
    """The names that a heading or a signature is about."""
    return {subject["name"] for subject in _subjects_in(text.prose)}
