"""What a heading or a lone signature says about the enum below it."""

import enum
import re
from typing import NamedTuple

from enumcat.catalogue.names import is_spelled_like_a_type

_PART = r"[A-Za-z_][A-Za-z0-9_]*+(?:<[^<>]{0,200}+>)?+"
_NAME = rf"{_PART}(?:(?:::|\.){_PART})*+"
# As in `export declare enum Mode`, `[since 6.2] enum class ns::Mode : int` or `enum Mode {`.
_SIGNATURE = re.compile(
    rf"""(?:\[[^\]]{{0,40}}+\]\ ?)?
         (?:(?:export|declare|const|public|internal|static|final|typedef|pub)\ )*+
         enum\ (?:(?P<scoped>class|struct)\ )?(?:(?P<name>{_NAME})|@\d++)
         (?:\ ?:\ ?(?P<type>(?:\ ?(?!flags\ )[\w:.]++){{1,4}}+))?
         (?:\ ?\{{|(?P<flags>\ flags\ .*))?""",
    re.VERBOSE,
)
_WORD = (
    r"(?:[Ee]num(?:eration)?(?: [Cc]lass| [Tt]ype)?|[\u4e00-\u9fff]{0,10}?枚举(?:类型)?(?:说明)?)"
)
_TITLED = (
    re.compile(rf"{_WORD}(?:[:\uff1a] ?| )(?P<name>{_NAME})"),
    re.compile(rf"(?P<name>{_NAME})(?: |(?=枚)|(?= ?\())\(?{_WORD}\)?(?: \(.*\))?"),
    re.compile(rf"(?P<name>{_NAME}) : enum"),
)
_SCOPE = r"(?i:class|struct|union|namespace)"
_SCOPES = (
    re.compile(rf"(?:template )?{_SCOPE}:? (?P<name>{_NAME})"),
    re.compile(rf"(?P<name>{_NAME}) {_SCOPE}(?i: template)?(?i: reference)?"),
)
_BARE = re.compile(_NAME)
_VALUES_OF = re.compile(rf"({_NAME}) values(?: \(.*\))?")
_OF_MEMBERS = re.compile(
    r"""(?:(?:enum|enumeration|enumerated|possible|allowed|flag)[ -])?
        (?:members?|values?|constants?|fields|enumerators?|items|entries|variants|cases)
        (?:\ summary)? | 成员 | 枚举(?:值|项|成员)(?:说明)? | 取值""",
    re.VERBOSE | re.IGNORECASE,
)
_RUBRIC = re.compile(
    r"""enum(?:eration)?s? | types? | documentation | description | definitions? | declaration
      | syntax | synopsis | summary | overview | details | remarks | notes? | examples? | see
      | parameters | arguments | returns | options | properties | attributes | reference
      | index""",
    re.VERBOSE | re.IGNORECASE,
)
_OF_ENUMS = re.compile(
    r"""(?:(?:public|other|\w+\ type)\ )? (?:enums?|enumerations?|enumerated) (?:\ types?)?
        (?:\ documentation|\ description|\ \(\w+\))? | 枚举(?:类型)?(?:说明)?""",
    re.VERBOSE | re.IGNORECASE,
)
_MENTION = re.compile(r"\benum(?:s|erat(?:ions?|ed|es|ors?))?\b|枚举", re.I | re.ASCII)
_ANONYMOUS = re.compile(r"anonymous enum(?: \d+)?", re.IGNORECASE)
_BADGE = re.compile(r"(?: —)? \[[\w ]{1,20}\]$")  # As in `Mode — [WIP]`.


class Subject(enum.Enum):
    """What a heading stands over."""

    ENUM = enum.auto()
    """One enum, as `enum Mode` or `Mode enumeration` does."""
    NAME = enum.auto()
    """Something that it only names."""
    SCOPE = enum.auto()
    """A class or a namespace."""
    MEMBERS = enum.auto()
    """The members of what came before, as `Constants` does."""
    ENUMS = enum.auto()
    """Several enums."""
    OTHER = enum.auto()


class Title(NamedTuple):
    """The meaning of a heading or a signature."""

    kind: Subject
    name: str = ""
    is_code: bool = False
    """It is spelled as a declaration, so it is no turn of phrase like `Enum Basics`."""
    scoped: bool = False
    underlying_type: str | None = None
    flags: bool = False

    @property
    def names_a_type(self) -> bool:
        """Whether the name is spelled as no ordinary word is."""
        return self.is_code or is_spelled_like_a_type(self.name)


def read_signature(code: str) -> Title | None:
    """The enum or the class that a piece of code declares without its members."""
    text = " ".join(code[:500].split())
    if found := _SIGNATURE.fullmatch(text):
        kind = (found["type"] or "").strip() or None
        scoped, flags = bool(found["scoped"]), bool(found["flags"])
        return Title(Subject.ENUM, found["name"] or "", True, scoped, kind, flags)
    scope = _SCOPES[0].fullmatch(text) if text[:1].islower() else None
    return scope and Title(Subject.SCOPE, scope["name"])


def read_title(text: str) -> Title:
    """The meaning of a heading."""
    text = _BADGE.sub("", text[:500])
    if _ANONYMOUS.fullmatch(text):
        return Title(Subject.ENUM, is_code=True)
    if _OF_MEMBERS.fullmatch(text):
        return Title(Subject.MEMBERS)
    if _OF_ENUMS.fullmatch(text):
        return Title(Subject.ENUMS)
    if signature := read_signature(text):
        return signature
    for kind, patterns in ((Subject.ENUM, _TITLED), (Subject.SCOPE, _SCOPES)):
        for titled in filter(None, (pattern.fullmatch(text) for pattern in patterns)):
            if not _RUBRIC.fullmatch(titled["name"]):
                return Title(kind, titled["name"])
    if (found := _VALUES_OF.fullmatch(text)) and is_spelled_like_a_type(found[1]):
        return Title(Subject.NAME, found[1])
    if _BARE.fullmatch(text) and not _RUBRIC.fullmatch(text):
        return Title(Subject.NAME, text)
    return Title(Subject.OTHER)


def mentions_enums(text: str) -> bool:
    """Whether a text has the word, in English or Chinese."""
    return bool(_MENTION.search(text))
