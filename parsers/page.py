"""One page of documentation. Parsing waits until a generator asks for the tree or the lines."""

import posixpath
import re
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING
from urllib.parse import unquote, urljoin

from enumcat.catalogue.decoding import decode
from enumcat.parsers.common.markup import Element, parse_html

if TYPE_CHECKING:
    from enumcat.parsers.common.rendering import Line

_HEAD = 4096
_BINARY = (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff")
_DOCUMENT = re.compile(r"<(?:!doctype\s+html|html|head|body)[\s>]", re.IGNORECASE)
_FRAGMENT = re.compile(r"^\s*<(?:!--|\?xml|[a-z][a-z0-9]*[\s>])", re.IGNORECASE)
_MARKDOWN = re.compile(r"\]\(|\n```|\n *+\|[ :]*+---|<div\b[^<>]{0,200}+>\n\n[^<\s]")
_END_OF_ENUM = re.compile(r"um(?<=[Ee]num)")  # A search is quickest from the rarest letter.
_BASE = re.compile(r"<(?:base|BASE)\s")
_HOST = re.compile(r"^(?:\w+:)?//[^/]*")
_PIPED = re.compile(r"^[|] <(?:!doctype|html|\?xml)", re.IGNORECASE | re.MULTILINE)


class Page:
    """A page's text, with Unix line ends, under a name that is relative to its location."""

    def __init__(self, name: str, data: bytes, charset: str | None = None, url: str = "") -> None:
        self.name = name
        self.url = url
        self.size = len(data)
        self.text = _without_pipes(_with_unix_line_ends(decode(data, charset)))
        self.head = self.text[:_HEAD]
        """The first few kilobytes, where a generator signs its work."""
        self.is_binary = "\0" in self.head or data.startswith(_BINARY)
        self._names = {"": name}

    def has(self, *markers: str) -> bool:
        """Whether the text holds any of the markers. This is far cheaper than parsing it."""
        return any(marker in self.text for marker in markers)

    @cached_property
    def enum_offsets(self) -> list[int]:
        """Where `enum` or `Enum` stands. Matching only there is far cheaper than searching."""
        return [found.end() - len("enum") for found in _END_OF_ENUM.finditer(self.text)]

    def rebased(self, link: str) -> str:
        """A link as it would be written if the page had no `<base href>`."""
        if not self._base:
            return link
        if self._base.startswith("/") or "://" in self._base:
            with suppress(ValueError):
                return urljoin(self._base, link)
        is_relative = not link.startswith("/") and ":" not in link.partition("/")[0]
        if is_relative:
            return posixpath.join(posixpath.dirname(self._base), link)
        return link

    def name_of(self, link: str) -> str:
        """The name of the page that a link leads to."""
        target = link.partition("#")[0]
        if target not in self._names:
            path = unquote(self.rebased(target))
            if path.startswith("/") or "://" in path:
                path = self._way_to(_HOST.sub("", path))
            folder = posixpath.dirname(self.name)
            self._names[target] = posixpath.normpath(posixpath.join(folder, path))
        return self._names[target]

    def _way_to(self, path: str) -> str:
        """A saved page's links are whole URLs, of which only the last part can be trusted."""
        if not self.url:
            return posixpath.basename(path)
        return posixpath.relpath(path or "/", posixpath.dirname(unquote(_HOST.sub("", self.url))))

    @cached_property
    def _base(self) -> str:
        body = self.text.find("<body", 0, 16 * _HEAD)
        if not self.is_html or not _BASE.search(self.text, 0, body if body > 0 else 16 * _HEAD):
            return ""
        return next((base.get("href", "") for base in self.tree.iter("base")), "").strip()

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

    @cached_property
    def lines(self) -> "list[Line]":
        """The content as plain lines, whichever tool rendered it to text."""
        from enumcat.parsers.common.rendering import plain_lines

        return plain_lines(self.text)


def _with_unix_line_ends(text: str) -> str:
    if "\r" not in text:
        return text
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _without_pipes(text: str) -> str:
    """Source copied from a browser's view of it arrives as a table with one line to a row."""
    if "| <" not in text[:512] or not _PIPED.search(text, 0, 512):
        return text
    rows = (line.rstrip().removeprefix("|").removesuffix("|") for line in text.split("\n"))
    return "\n".join(row.removeprefix(" ").rstrip() for row in rows)
