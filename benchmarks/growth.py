"""Awkward input at two sizes. Ten times the size should take about ten times as long."""

from collections.abc import Callable
from pathlib import Path

from benchmarks.timing import ENUMCAT, Command, compare

_STARTS = (
    "enum E { A, // ",
    "| enum | E { A = ",
    "enum E\nValues:\nenumerator A = ",
    "m.E\nBases: Enum\nA = ",
    "<html><pre>enum ",
)
_FILLERS = (
    " ",
    "a",
    "a ",
    "(",
    "[",
    "<",
    '"',
    "/*",
    "| ",
    "1 ",
    "a::",
    "a, ",
    "enum ",
    "enum {",
    "`",
    "*a",
)


def _long_lines(size: int) -> list[str]:
    """On these, a pattern that backtracks would never end."""
    return [
        start + filler * (15 * size // len(filler)) + "! };\n[a](b)"
        for start in _STARTS
        for filler in _FILLERS
    ]


_CASES: dict[str, Callable[[int], list[str]]] = {"long lines": _long_lines}


def run(scratch: Path) -> None:
    """Print one table for each case."""
    for title, pages in _CASES.items():
        commands: dict[str, Command] = {}
        for size in (1_000, 10_000):
            folder = scratch / f"{title} {size}"
            folder.mkdir()
            for number, text in enumerate(pages(size)):
                (folder / f"{number}.txt").write_text(text, encoding="utf-8")
            commands[f"size {size:,}"] = [ENUMCAT, "extract", folder]
        compare(f"Growth: {title}", commands, rounds=1)
