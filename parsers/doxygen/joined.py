"""Doxygen 1.9 strips the comment in `/** Doc. */ B,`, and joins what is left to the line before.

If that line ends in a `//` comment or is a directive, the code vanishes into it.
"""

import re

_DIRECTIVE = r"\#\s*+(?:define|undef|include|if|ifn?def|elif|else|endif)\b"
# A directive, or the head of a definition.
_STATEMENT = re.compile(
    rf"""(?<=\s) (?: {_DIRECTIVE}
                   | (?:typedef\s++)? (?:enum|struct|union|class|namespace) \b
                     [\w\s:]{{0,200}}+ \{{ )""",
    re.VERBOSE,
)
_MARKED_NAME = r"[A-Za-z_]\w*+\s*+(?:[A-Z_]\w*+(?:\(.{0,200}?\))?\s*+)?"
_MEMBERS = rf"{_MARKED_NAME}(?:=(?!=).*|,.*|\}}.*)?$"
# Each of these is a whole directive, and then a member or more.
_AFTER_DIRECTIVE = re.compile(
    rf"""\s*+\#\s*+
         (?: else | endif | (?:ifn?def|undef) \s++ \w++
           | (?:el)?if \b .{{1,300}}? [\w)] (?<!defined)
           | define \s++ (\w++) \s++ \1\b
           | define \s++ \w++ \s++ (?:\w++|\(.{{1,300}}?\)) (?=\s++{_MARKED_NAME}[=,]) )
         (?=\s++{_MEMBERS})""",
    re.VERBOSE,
)
_ENDS_LIKE_A_MEMBER = re.compile(rf"\s{_MARKED_NAME}(?:=[^=]{{0,200}}[,|&+(]|=|,)$")


def unjoined(line: str, *, in_directive: bool) -> str:
    """The lines that one line of a listing may be made of. Members in a comment become a gap."""
    lines = []
    if in_directive and (statement := _STATEMENT.search(line)):
        lines.append(line[: statement.start()])
        line = line[statement.start() :]
    while (cut := _cut(line)) is not None:
        lines.append(line[:cut])
        line = line[cut:]
    lines.append(line)
    return "\n".join(each + "\n..." if _hides_members(each) else each for each in lines)


def _hides_members(line: str) -> bool:
    return any(_ENDS_LIKE_A_MEMBER.search(comment.strip()) for comment in line.split("//")[1:])


def _cut(line: str) -> int | None:
    start = line.find("//")
    if line.lstrip().startswith("#"):
        whole = _AFTER_DIRECTIVE.match(line)
        if whole and not 0 <= start < whole.end():
            return whole.end()
        start = line.index("#")
    statement = _STATEMENT.search(line, start + 1) if start >= 0 else None
    return statement.start() if statement else None
