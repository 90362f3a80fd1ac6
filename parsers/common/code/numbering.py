"""Line numbers within the text of code. An operand at the start of a line looks much the same."""

import re
from collections.abc import Iterator
from itertools import pairwise

_NUMBERED = re.compile(r"\s*+(\d{1,6})(?!\d)[ :|]?")
# A whole block as a table's row, as in `1 2 3 | enum E { A, B }; |`.
_GUTTER = re.compile(r"\|?\s*+((?:\d++\s++)++)\|\s(?=[^A-Za-z]*+[A-Za-z])")
_LONGEST_SKIP = 200  # Doxygen skips the numbers of the comments that it strips.


def gutter_row(line: str) -> tuple[str, int] | None:
    """The code in a row that has all its line numbers in one cell, and how many those are."""
    gutter = _GUTTER.match(line)
    numbers = gutter[1].split() if gutter else []
    if not gutter or not _counts_up(numbers) or (len(numbers) == 1 and "{" not in line):
        return None
    return line[gutter.end() :].rstrip().removesuffix("|"), len(numbers)


def strip_numbers(lines: list[str]) -> list[str]:
    """A block's lines without their numbers, if it is numbered throughout."""
    numbers = [_number(line) for line in lines if line.strip()]
    if len(numbers) < 2 or not all(_rises(*pair) for pair in pairwise(numbers)):
        return lines
    return [
        _NUMBERED.sub("", line, count=1) if _number(line) is not None else line for line in lines
    ]


def strip_numbers_in_prose(lines: list[str]) -> list[str]:
    """The same for each run of numbered lines, unless it lies within code that has no numbers."""
    result: list[str] = []
    depth = 0  # Of the brackets that lines without a number have opened.
    before = ""
    for run in _runs(lines):
        within_code = depth > 0 or before.endswith(("\\", " =", " ("))
        stripped = run if within_code else strip_numbers(run)
        result += stripped
        for line in filter(str.strip, stripped):
            opened = line.count("{") if stripped is run else 0
            depth = max(depth + opened - line.count("}"), 0)
            before = line.rstrip() if stripped is run else ""
    return result


def _runs(lines: list[str]) -> Iterator[list[str]]:
    """The lines, cut wherever the numbers stop rising. Blank lines stay with those before them."""
    run: list[str] = []
    previous = None
    for line in lines:
        if line.strip():
            number = _number(line)
            if run and not _rises(previous, number):
                yield run
                run = []
            previous = number
        run.append(line)
    yield run


def _number(line: str) -> int | None:
    mark = _NUMBERED.match(line)
    if not mark:
        return None
    return int(mark[1])


def _rises(first: int | None, second: int | None) -> bool:
    return first is not None and second is not None and 0 < second - first <= _LONGEST_SKIP


def _counts_up(numbers: list[str]) -> bool:
    first = int(numbers[0][:9])
    return all(number == str(first + step) for step, number in enumerate(numbers))
