"""Parsing Python with errors or with newer syntax, at the cost of only those statements."""

import ast
import re
import textwrap
import warnings
from typing import NamedTuple

from enumcat.languages.python.expression import parse_module
from enumcat.languages.source_text import without_bulk_data

_MOST_ERRORS = 50
_TOP_LEVEL = re.compile(r"(?!else\b|elif\b|except\b|finally\b)[\w@]")
_MAY_DEFINE = re.compile(r"\s*+(?:class\s|[A-Z_]\w*+\s*+(?::[^=]*+)?=|[\"']\w++[\"']:)")
_CLASSES_AND_IMPORTS = re.compile(
    r"^class .*+(?:\n(?:[ \t].*+)?$)*+|^from [\w.]++ import [\w, *]++$", re.MULTILINE
)
# Python 3.12's `type Alias[T] = ...`, `class Box[T]:` and `def first[T](...)`.
_TYPE_STATEMENT = re.compile(r"^(\s*+)type (\w++)(?:\[.*?\])?(?=\s*+=)")
_TYPE_PARAMETERS = re.compile(r"^(\s*+(?:class|def|async def) \w++)\[.*?\](?=[(:])")


class Parsed(NamedTuple):
    """A syntax tree, and the lines that it was made from."""

    tree: ast.Module
    lines: list[str]
    faults: list[int] = []  # noqa: RUF012 - it is never changed
    """The lines at which a syntax error may have cost a constant."""


def parse_file(text: str) -> Parsed:
    """A whole file, with a call in the place of each statement that cannot be read."""
    lines = without_bulk_data(text).replace("\0", "?").split("\n")
    faults: list[int] = []
    patched: set[int] = set()
    for _ in range(_MOST_ERRORS):
        try:
            with warnings.catch_warnings(action="ignore"):
                return Parsed(ast.parse("\n".join(lines)), lines, faults)
        except SyntaxError as error:
            index = min(error.lineno or 1, len(lines)) - 1
        except (RecursionError, MemoryError, ValueError):
            break
        if any(map(_has_new_syntax, lines)):
            lines = list(map(_in_old_syntax, lines))
            continue
        statement = _statement_around(lines, index)
        lost = (
            statement if index in patched or not lines[index].strip() else range(index, index + 1)
        )
        is_news = not any(fault - 1 in statement for fault in faults)
        if is_news and any(_MAY_DEFINE.match(lines[row]) for row in lost):
            faults.append(index + 1)
        if lost is statement:
            lines[statement.start : statement.stop] = [""] * len(statement)
        else:
            lines[index] = _stand_in(lines[index])
        patched.add(index)
    return Parsed(ast.Module([], []), lines, faults or [1])


def parse_excerpt(text: str) -> Parsed:
    """Code from a page. It may be indented as a whole, or have prose around its classes."""
    text = textwrap.dedent(text)
    for code in (text, "if 1:\n" + text):
        if tree := parse_module(code):
            return Parsed(tree, code.split("\n"))
    parsed = parse_file("\n".join(_CLASSES_AND_IMPORTS.findall(text)))
    return parsed._replace(faults=[])


def _has_new_syntax(line: str) -> bool:
    return bool(_TYPE_STATEMENT.match(line) or _TYPE_PARAMETERS.match(line))


def _in_old_syntax(line: str) -> str:
    return _TYPE_PARAMETERS.sub(r"\1", _TYPE_STATEMENT.sub(r"\1\2", line))


def _stand_in(line: str) -> str:
    """A call may define anything, so `auto()` does not count past it."""
    indent = line[: len(line) - len(line.lstrip())]
    if line.rstrip().endswith(","):
        return ""
    return indent + ("def _():" if line.rstrip().endswith(":") else "_()")


def _statement_around(lines: list[str], index: int) -> range:
    start = next((row for row in range(index, -1, -1) if _TOP_LEVEL.match(lines[row])), 0)
    later = range(index + 1, len(lines))
    return range(start, next((row for row in later if _TOP_LEVEL.match(lines[row])), len(lines)))
