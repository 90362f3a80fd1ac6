"""Parsing a module that has syntax errors, at the cost of only the statements that hold them."""

import ast
import re
import warnings

_MOST_ERRORS = 50
_TOP_LEVEL = re.compile(r"(?!else\b|elif\b|except\b|finally\b)[\w@]")


def parse_leniently(text: str) -> tuple[ast.Module, list[int]]:
    """The tree, with `...` for what cannot be read, and the lines of the errors."""
    lines = text.replace("\0", "?").split("\n")
    faults: list[int] = []
    patched: set[int] = set()
    for _ in range(_MOST_ERRORS):
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse("\n".join(lines)), faults
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
        except (RecursionError, MemoryError, ValueError):
            break
        statement = _statement_around(lines, at)
        if not patched.intersection(statement):
            faults.append(at + 1)
        if at in patched or lines[at].strip() == "":
            lines[statement.start : statement.stop] = [""] * len(statement)
        else:
            lines[at] = _stand_in(lines[at])
        patched.add(at)
    return ast.Module([], []), faults or [1]


def _stand_in(line: str) -> str:
    indent = line[: len(line) - len(line.lstrip())]
    if line.rstrip().endswith(","):
        return ""
    return indent + ("def _():" if line.rstrip().endswith(":") else "...")


def _statement_around(lines: list[str], at: int) -> range:
    start = next((n for n in range(at, -1, -1) if _TOP_LEVEL.match(lines[n])), 0)
    stop = next((n for n in range(at + 1, len(lines)) if _TOP_LEVEL.match(lines[n])), len(lines))
    return range(start, stop)
