"""The classes and named headings in a skimmed page, and which of them read like an enum's."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from enumcat.catalogue import names

NAME = r"(?P<name>(?:\w++(?:::|\.))*+[A-Za-z_]\w*+)"
# A line that is only a name, or the signature of a class.
NAME_LINE = re.compile(
    rf"""\n (?: (?P<level>\#++)\ )?
         (?P<keyword> (?:final\ )? (?:class|exception|type|enum|flag)\ )?
         {NAME} (?P<parameters> \(.* )? (?=\n (?P<bases>Bases:)? )""",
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
_LAST_BASE = re.compile(rf"\nBases: (?:[\w.]++, )*+{NAME}\n")
_MEMBER = re.compile(r"\n(?:#++ )?\w++ = (?:(?:enum\.)?auto\(\)|<(\w++)\.\w++: )")
_BARE_CONSTANT = re.compile(r"\n(?:#++ )?[A-Z][A-Z\d_]++(?: = .*)?(?=\n)")
_ASSIGNED = re.compile(r"\n\w++ = ")
_FEWEST_CONSTANTS = 2


def is_a_type(name: str) -> bool:
    """Whether it is spelled like a type. A module's name has dots, but ends in a plain word."""
    last = names.last(name).strip("_")
    return names.is_spelled_like_a_type(name) and not (last.isalpha() and last.islower())


class Subject(NamedTuple):
    """A class, or a heading or a term that is a name."""

    name: str
    is_class: bool
    parameters: str
    body: str


def subjects_in(text: str) -> Iterator[Subject]:
    """Each with the text up to the next."""
    lines = list(filter(_starts_a_subject, NAME_LINE.finditer(text)))
    ends = [*(line.start() + 1 for line in lines[1:]), len(text)]
    for line, end in zip(lines, ends, strict=False):
        yield Subject(
            name=line["name"],
            is_class=line["keyword"] not in (None, "type ") or bool(line["bases"]),
            parameters=line["parameters"] or "",
            body=text[line.end() : end],
        )


def _starts_a_subject(line: re.Match[str]) -> bool:
    """A constant's heading belongs to its class."""
    if line["keyword"] or line["bases"] or line["parameters"] == "(enum)":
        return True
    return bool(line["level"]) and not names.last(line["name"]).isupper()


def enums_among(subjects: Iterable[Subject]) -> Iterator[str]:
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


def _is_called_an_enum(subject: Subject) -> bool:
    parameters, body = subject.parameters, subject.body
    if not subject.is_class:
        if parameters or not is_a_type(subject.name):
            return parameters == "(enum)"
        return bool(_OPENING.match(body) or _ENUMERATION.match(body))
    if _ENUM_PARAMETERS.match(parameters) or _OPENING.match(body):
        return True
    if parameters in ("", "(value)") and _LOOSE_OPENING.match(body):
        return True
    own = names.last(subject.name)
    return any(member[1] in (None, own) for member in _MEMBER.finditer(body))


def has_bare_constants(subject: Subject) -> bool:
    """Whether it is a class that shows no bases, and members such as an enum has."""
    if not subject.is_class or subject.body.startswith("\nBases:"):
        return False
    if subject.parameters == "(value)" and _ASSIGNED.search(subject.body):
        return True
    is_bare = subject.parameters in ("", "(value)")
    return is_bare and len(_BARE_CONSTANT.findall(subject.body)) >= _FEWEST_CONSTANTS
