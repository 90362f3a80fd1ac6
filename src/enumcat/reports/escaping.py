"""Text from a page stays text, wherever it is written."""

import re

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_SAFE_IN_BACKTICKS = re.compile(r"(?! )[\w :.,\"'()=+*~@/-]+")


def printable(text: str) -> str:
    """One line on which a terminal finds nothing to act on, and no reordering to do."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def markdown_code(text: str) -> str:
    """Inline code, in which GitHub sees no link, mention, tag or table cell."""
    line = printable(text)
    if _SAFE_IN_BACKTICKS.fullmatch(line):
        return f"`{line}`"
    return "<code>" + re.sub(r"[^\w ]|_", lambda sign: f"&#{ord(sign[0])};", line) + "</code>"


def annotation(text: str, *, in_property: bool = False) -> str:
    """Part of a GitHub workflow command, which it can neither end nor follow with another."""
    line = printable(text).replace("%", "%25")
    if in_property:
        return line.replace(":", "%3A").replace(",", "%2C")
    return line


def sheet_cell(text: str) -> str:
    """A cell that a spreadsheet will not take for a formula."""
    line = printable(text)
    if line.lstrip().startswith(("=", "+", "-", "@")):
        return "'" + line
    return line
