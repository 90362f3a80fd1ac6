"""The code blocks in Markdown or plain text."""

import re
from collections.abc import Iterator
from itertools import takewhile

from enumcat.parsers.code.blocks import Block, last_sentence
from enumcat.parsers.markdown import with_pre_fenced

_FENCE = re.compile(r"\s*+(`{3,}+|~{3,}+)[ {.]*+([\w+#]*+)[^`]*+")


def text_blocks(text: str) -> Iterator[Block]:
    """The fenced blocks of a text, then all the rest as one bare block."""
    rest: list[str] = []
    lines = iter(with_pre_fenced(text).replace("\xa0", " ").split("\n"))
    introduction = None
    for line in lines:
        fence = _FENCE.fullmatch(line)
        # A row of tildes under a heading is reStructuredText.
        if fence and not (fence[1][0] == "~" and len(fence[1]) > 4 and rest and rest[-1].strip()):
            code = "\n".join(_until(lines, fence[1]))
            yield Block(code, fence[2], last_sentence(introduction))
            introduction = None
        else:
            rest.append(line)
            introduction = line if line.strip() else introduction
    yield Block("\n".join(rest), bare=True)


def _until(lines: Iterator[str], fence: str) -> Iterator[str]:
    return takewhile(lambda line: not line.strip().startswith(fence), lines)
