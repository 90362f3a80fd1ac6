"""One page of documentation. Decoding and parsing wait until a parser asks for them."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from enumcat.parsers.encoding import ascii_compatible, decode

if TYPE_CHECKING:
    from lxml.etree import _Element

    from enumcat.parsers.rendering import Line

_HEAD = 4096
_DOCUMENT = re.compile(rb"<(?:!doctype\s+html|html|head|body)[\s>]", re.IGNORECASE)
_FRAGMENT = re.compile(rb"^\s*<(?:!--|\?xml|[a-z][a-z0-9]*[\s>])", re.IGNORECASE)
_MARKDOWN = re.compile(rb"\]\(|\n```|<div\b[^<>]{0,200}+>\r?\n\r?\n[^<\s]")
_PIPED = re.compile(rb"^[|] <(?:!doctype|html|\?xml)", re.IGNORECASE | re.MULTILINE)


class Page:
    """A page's bytes, under a name that is relative to its location."""

    def __init__(self, name: str, data: bytes, charset: str | None = None) -> None:
        self.name = name
        self.data = _without_pipes(ascii_compatible(data))
        self.charset = charset

    def has(self, *markers: bytes) -> bool:
        """Whether the bytes hold any of the markers. This is far cheaper than parsing them."""
        return any(map(self.data.__contains__, markers))

    @property
    def head(self) -> bytes:
        """The first few kilobytes, where a generator signs its work."""
        return self.data[:_HEAD]

    @property
    def is_binary(self) -> bool:
        """Whether this is no kind of text."""
        return b"\0" in self.head or self.data.startswith((b"%PDF-", b"\x89PNG", b"\xff\xd8\xff"))

    @cached_property
    def is_html(self) -> bool:
        """Whether the content is HTML, whatever the name says. Markdown may hold tags too."""
        if document := _DOCUMENT.search(self.head):
            return b"```" not in self.head[: document.start()]
        return bool(_FRAGMENT.match(self.head)) and not _MARKDOWN.search(self.data)

    @cached_property
    def text(self) -> str:
        """The content, with Unix line ends."""
        return decode(self.data, self.charset).replace("\r\n", "\n").replace("\r", "\n")

    @cached_property
    def tree(self) -> "_Element":
        """The content as HTML."""
        from enumcat.parsers.markup import parse_html

        return parse_html(self.text, self.name)

    @cached_property
    def lines(self) -> "list[Line]":
        """The content as plain lines, whichever tool rendered it to text."""
        from enumcat.parsers.rendering import plain_lines

        return plain_lines(self.text)


def _without_pipes(data: bytes) -> bytes:
    """Source copied from a browser's view of it arrives as a table with one line to a row."""
    if b"| <" not in data[:512] or not _PIPED.search(data, 0, 512):
        return data
    rows = (line.rstrip().removeprefix(b"|").removesuffix(b"|") for line in data.splitlines())
    return b"\n".join(row.removeprefix(b" ").rstrip() for row in rows)
