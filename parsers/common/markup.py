"""HTML: parsing it without silent loss, and reading text from it."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeAlias

from lxml import etree

from enumcat.catalogue import limits
from enumcat.catalogue.errors import InputError, LimitError, SelectorError
from enumcat.catalogue.prose import tidy

Element: TypeAlias = etree._Element
Skip: TypeAlias = Callable[[Element], bool]

_BLOCKS = (
    *("p", "div", "li", "dt", "dd", "tr", "pre", "table", "section", "summary", "blockquote"),
    *("h1", "h2", "h3", "h4", "h5", "h6"),
)
_BLOCK_EDGE = "\0"  # No text that lxml has parsed holds this character.
_INLINE = (None, None)
# For each tag that is not inline, what stands before the element's text and behind it.
_AROUND: dict[object, tuple[str | None, str | None]] = {
    **dict.fromkeys(_BLOCKS, (_BLOCK_EDGE, _BLOCK_EDGE)),
    **dict.fromkeys(("td", "th"), (None, "\t")),
    "br": ("\n", None),
}
_UNSEEN = frozenset({"script", "style", "button", "svg", "title"})
_CLOSING = re.compile(r"</(?i:body|html)\s*>")
_HIDING = re.compile(r"display: *none|visibility: *hidden")
_LAYOUT = re.compile(r"\s*\n\s*")


def parse_html(text: str, name: str) -> Element:
    """The root of a page. Raises `InputError` rather than lose the rest of it, as lxml would."""
    parser = etree.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, collect_ids=False
    )
    # Content after `</html>` would land outside the root.
    ends = _CLOSING.search(text)
    if ends and _CLOSING.sub("", text[ends.start() :]).strip():
        text = _CLOSING.sub("", text)
    root = etree.fromstring(text.encode(errors="replace") or b"<p>", parser)
    fatal = [error.message for error in parser.error_log if error.level_name == "FATAL"]
    if any("depth" in message for message in fatal):  # libxml2 stops a little past our limit.
        raise LimitError(f"{name} nests its HTML more than {limits.HTML_DEPTH:,} deep, the limit")
    if fatal:
        raise InputError(f"{name} is HTML that cannot be read to its end: {fatal[0].strip()}")
    if root is None:
        return etree.Element("html")
    if "data-cfemail" in text:
        _restore_addresses(root)
    return root


def _restore_addresses(root: Element) -> None:
    """Some hosts replace all that looks like an email address, even in code. A script undoes it."""
    for element in root.iterfind(".//*[@data-cfemail]"):
        with suppress(ValueError):
            key, *hidden = bytes.fromhex(element.get("data-cfemail", ""))
            element.text = bytes(byte ^ key for byte in hidden).decode()


def has_class(element: Element, name: str) -> bool:
    """Whether `name` is one of the element's classes."""
    classes = element.get("class")
    return classes is not None and name in classes and name in classes.split()


def is_hidden(element: Element) -> bool:
    """Whether the markup says that a reader does not see the element."""
    return element.get("hidden") is not None or bool(_HIDING.search(element.get("style", "")))


def is_struck(element: Element) -> bool:
    """Whether the element is shown struck through."""
    return element.tag in ("del", "s", "strike") or "line-through" in element.get("style", "")


def find_all(root: Element, tag: str | None, name: str) -> Iterator[Element]:
    """The descendants with a tag, or any tag, and a class."""
    for element in root.iterdescendants(tag):
        if has_class(element, name):
            yield element


def find(root: Element, tag: str | None, name: str) -> Element | None:
    """The first descendant with a tag, or any tag, and a class."""
    return next(find_all(root, tag, name), None)


def raw_text(root: Element, skip: Skip | None = None) -> str:
    """The text of an element, with a line end for each `<br>` and block, and all its spaces."""
    if len(root) == 0:
        return (root.text or "").replace("\xa0", " ")
    return "".join(text_pieces(root, skip)).replace("\xa0", " ")


def text_pieces(root: Element, skip: Skip | None = None) -> list[str]:
    """The same text, cut wherever an element begins or ends."""
    if root.tag in _UNSEEN:
        return []
    pieces = [root.text]
    # A page may nest deeper than Python's stack. This list has the children of each open element
    # that are still to be read, and the text that comes after them.
    pending = [(iter(root), [_AROUND.get(root.tag, _INLINE)[1]])]
    while pending:
        for child in pending[-1][0]:
            tag = child.tag
            before, after = _AROUND.get(tag, _INLINE)
            if tag in _UNSEEN or (skip and skip(child)):
                pieces += before, after, child.tail
            elif len(child) == 0:
                pieces += before, child.text, after, child.tail
            else:
                pieces += before, child.text
                pending.append((iter(child), [after, child.tail]))
                break
        else:
            pieces += pending.pop()[1]
    return _with_line_ends(list(filter(None, pieces)))


def _with_line_ends(pieces: list[str]) -> list[str]:
    """A block's edge ends a line, unless one has just ended."""
    if _BLOCK_EDGE not in pieces:
        return pieces
    kept: list[str] = []
    for piece in pieces:
        if piece != _BLOCK_EDGE:
            kept.append(piece)
        elif kept and not kept[-1].endswith("\n"):
            kept.append("\n")
    return kept


def prose(root: Element | None, skip: Skip | None = None) -> str | None:
    """The text of an element as one line for people, or None if it has none."""
    if root is None:
        return None
    return tidy(raw_text(root, skip))


def signature(root: Element, skip: Skip | None = None) -> str:
    """A line of code from outside `<pre>`. Spaces stay as they are, since strings may hold them."""
    return on_one_line(raw_text(root, skip))


def on_one_line(code: str) -> str:
    """Code without the line ends that only lay its markup out."""
    text = code.strip()
    if "\n" not in text:
        return text
    return _LAYOUT.sub(" ", text)


def narrowed(text: str, selector: str) -> str:
    """A page with nothing in its body but what a CSS selector picks."""
    from bs4 import BeautifulSoup
    from soupsieve import SelectorSyntaxError

    soup = BeautifulSoup(text.partition("?>")[2] if text.startswith("<?xml") else text, "lxml")
    try:
        picked = soup.select(selector)
    except (SelectorSyntaxError, NotImplementedError) as error:
        cause = str(error).splitlines()[0]
        raise SelectorError(f'select "{selector}" is not a CSS selector: {cause}') from None
    chosen = {id(tag) for tag in picked}
    outermost = (tag for tag in picked if not any(id(up) in chosen for up in tag.parents))
    return f"<html>{soup.head or ''}<body>{''.join(map(str, outermost))}</body></html>"
