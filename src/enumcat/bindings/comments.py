"""The comments `enumcat: ignore` and `enumcat: mirrors NAME`, and the lines that each governs."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from enumcat.bindings.constants import Constant
from enumcat.catalogue.findings import Extent, Shape

_COMMENT = re.compile(
    r"(?:#|//|/\*|^\s*\*)[^\"']*?\benumcat:\s*+(?:ignore\b|mirr?ors?\s++"
    r"(?:(?P<library>[\w.+-]++):(?!:))?(?P<name>[\w:.-]*\w))"
)
_NO_CODE = re.compile(r"\s*+(?:$|//|/\*|\*|#(?!\s*+define\b))")
_STARTS_A_PARAGRAPH = re.compile(
    r"^\s*+(?:$|//|/?\*|#(?!\s*+define\b))|[{(:]\s*+$"
)  # The line before.
_ATTRIBUTE = re.compile(r"\s*+[@\[]")


class Tie(NamedTuple):
    """A `mirrors` comment."""

    enum: str
    line: int
    library: str | None


class Comments:
    """What the comments of one file say about each of its lines."""

    def __init__(self, code: str, blocks: Sequence[Extent], constants: Sequence[Constant]) -> None:
        self.ignored: set[int] = set()
        self.ties: dict[int, Tie] = {}
        self.all_ties: list[Tie] = []
        if "enumcat:" not in code:
            return
        self._lines = ["", *code.split("\n")]
        self._ends = dict(sorted((block.first, block.last) for block in blocks))
        self._constants = {constant.line: constant for constant in constants}
        for number, line in enumerate(self._lines):
            if "enumcat:" in line and (found := _COMMENT.search(line)):
                self._apply(found["name"], number, found["library"])

    def _apply(self, enum: str | None, line: int, library: str | None) -> None:
        governed = self._governed(line)
        if enum:
            self.all_ties.append(Tie(enum, line, library))
            self.ties.update(dict.fromkeys(governed, self.all_ties[-1]))
        else:
            self.ignored.update(governed)

    def _governed(self, comment: int) -> range:
        first = comment
        while first < len(self._lines) and self._leads_on(first):
            first += 1
        if first in self._ends:
            return range(first, self._ends[first] + 1)
        constant = self._constants.get(first)
        heads_a_paragraph = first > comment and _STARTS_A_PARAGRAPH.search(self._lines[comment - 1])
        last = first
        # Loose constants have no braces, so their block ends at an empty line.
        if constant and constant.group.shape is Shape.CONSTANTS and heads_a_paragraph:
            while last + 1 < len(self._lines) and self._lines[last + 1].strip():
                last += 1
        return range(first, last + 1)

    def _leads_on(self, line: int) -> bool:
        if line in self._ends or line in self._constants:
            return False
        return bool(_NO_CODE.match(self._lines[line]) or _ATTRIBUTE.match(self._lines[line]))
