"""One page of documentation. Parsing waits until a generator asks for the tree or the lines."""

import posixpath
import re
from functools import cached_property
from urllib.parse import unquote

from enumcat.catalogue.decoding import decode
from enumcat.parsers.markup import Element, parse_html
from enumcat.parsers.rendering import Line, plain_lines

_HEAD = 4096
_BINARY = (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff")
_DOCUMENT = re.compile(r"<(?:!doctype\s+html|html|head|body)[\s>]", re.IGNORECASE)
_FRAGMENT = re.compile(r"^\s*<(?:!--|\?xml|[a-z][a-z0-9]*[\s>])", re.IGNORECASE)
_MARKDOWN = re.compile(r"\]\(|\n```|<div\b[^<>]{0,200}+>\n\n[^<\s]")
_PIPED = re.compile(r"^[|] <(?:!doctype|html|\?xml)", re.IGNORECASE | re.MULTILINE)


class Page:
    """A page's text, with Unix line ends, under a name that is relative to its location."""

    def __init__(self, name: str, data: bytes, charset: str | None = None) -> None:
        self.name = name
        self.size = len(data)
        self.text = _without_pipes(_with_unix_line_ends(decode(data, charset)))
        self.head = self.text[:_HEAD]
        """The first few kilobytes, where a generator signs its work."""
        self.is_binary = "\0" in self.head or data.startswith(_BINARY)

    def has(self, *markers: str) -> bool:
        """Whether the text holds any of the markers. This is far cheaper than parsing it."""
        return any(marker in self.text for marker in markers)

    def name_of(self, link: str) -> str:
        """The name of the page that a link leads to. A saved page's links are whole URLs."""
        path = unquote(link.partition("#")[0])
        if not path:
            return self.name
        if "://" in path:
            path = posixpath.basename(path)
        return posixpath.normpath(posixpath.join(posixpath.dirname(self.name), path))

    @cached_property
    def is_html(self) -> bool:
        """Whether the content is HTML, whatever the name says. Markdown may hold tags too."""
        if document := _DOCUMENT.search(self.head):
            return "```" not in self.head[: document.start()]
        return bool(_FRAGMENT.match(self.head)) and not _MARKDOWN.search(self.text)

    @cached_property
    def tree(self) -> Element:
        """The content as HTML."""
        return parse_html(self.text, self.name)

    @property
    def is_parsed(self) -> bool:
        """Whether the tree has been asked for, so that asking again costs nothing."""
        return "tree" in vars(self)

    @cached_property
    def lines(self) -> list[Line]:
        """The content as plain lines, whichever tool rendered it to text."""
        return plain_lines(self.text)


def _with_unix_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _without_pipes(text: str) -> str:
    """Source copied from a browser's view of it arrives as a table with one line to a row."""
    if "| <" not in text[:512] or not _PIPED.search(text, 0, 512):
        return text
    rows = (line.rstrip().removeprefix("|").removesuffix("|") for line in text.split("\n"))
    return "\n".join(row.removeprefix(" ").rstrip() for row in rows)
