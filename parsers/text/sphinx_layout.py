"""Where an object's signature and its description end, in indented text and in flat text."""

import re
from collections.abc import Callable

from enumcat.catalogue.prose import joined
from enumcat.parsers.common.rendering import Line, next_filled, text_at, without_strings

_OBJECT = (
    r"(?:enum|enumerator|class|struct|union|namespace|exception) [\w:.\[\]@]++(?:$| ?[:=(<])"
    r"|(?:enum class|enum struct|typedef|using|static|inline|virtual|classmethod|property) "
    r"|template ?<"
)
_RUBRIC = (
    r"(?:-\[ )?(?:(?:Public|Protected|Private)(?: \w++){1,2}"
    r"|Enums|Functions|Typedefs|Defines|Variables|Friends)(?: \]-)?$"
)
_FOOTER = (
    r"(?:[Pp]revious|[Nn]ext|On this page)(?: Next)?$|© |Copyright "
    r"|(?:Built|Created|Made) (?:with|using) "
)
# In flat text, each of these ends whatever came before.
_BOUNDARY = re.compile(f"{_OBJECT}|{_RUBRIC}|{_FOOTER}")
_OPENS_WITH_OPERATOR = re.compile(r"(?:[-|&^+*/=?:,]|<<|>>)(?: |$)")
_OPERATORS = ("|", "&", "^", "+", "-", "*", "/", "<<", ">>", "=", "?", ":", ",")
_STRAY_LINES = 20
_TWO_WORDS = re.compile(r"\w\s++\w")


def whole_signature(lines: list[Line], index: int) -> tuple[str, int]:
    """A signature that may be wrapped, and the index of the line after it."""
    text, end = lines[index].text, index + 1
    while (following := next_filled(lines, end)) < len(lines) and len(text) < 20_000:
        more = lines[following].text
        if lines[following].indent != lines[index].indent or not _goes_on(text, more):
            break
        text, end = f"{text} {more}", following + 1
    return text, end


def _goes_on(text: str, more: str) -> bool:
    """Lines break at spaces, so a wrapped expression has an operator or a bracket at the break."""
    bare = without_strings(text)
    is_open = bare.count("(") > bare.count(")") or "= '" in bare
    unfinished = is_open or text.endswith(_OPERATORS) or text == "enumerator"
    continues = _OPENS_WITH_OPERATOR.match(more) and not _TWO_WORDS.search(more)
    return bool(unfinished or continues) and not _BOUNDARY.match(more)


def body_end(lines: list[Line], signature: int, start: int, holds: Callable[[str], bool]) -> int:
    """Where an object's body ends. In flat text, it goes on over the signatures that it `holds`."""
    first = next_filled(lines, start)
    indented = first < len(lines) and lines[first].indent > lines[signature].indent
    for index in range(first, len(lines)):
        line = lines[index]
        if not line.text:
            continue
        if line.indent < lines[signature].indent + indented and not _is_stray(
            lines, index, signature
        ):
            return index
        if not indented and _BOUNDARY.match(line.text) and not holds(line.text):
            return index
    return len(lines)


def _is_stray(lines: list[Line], index: int, signature: int) -> bool:
    """trafilatura leaves some prose at the margin, though signatures further in come after it."""
    ahead = (line for line in lines[index : index + _STRAY_LINES] if line.linked)
    return (
        lines[signature].linked and next(ahead, lines[signature]).indent > lines[signature].indent
    )


def description(
    lines: list[Line], signature: int, start: int, end: int, *, last: bool
) -> str | None:
    """The prose under a member. In flat text, the last member gets one paragraph at most."""
    first = next_filled(lines, start)
    end = signature + body_end(lines[signature:end], 0, start - signature, lambda _: False)
    if last and first < end and lines[first].indent <= lines[signature].indent:
        end = next((index for index in range(first, end) if not text_at(lines, index)), end)
    return joined(line.text for line in lines[first:end])
