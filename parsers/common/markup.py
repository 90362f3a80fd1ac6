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

_BLOCKS = frozenset(
    {"p", "div", "li", "dt", "dd", "tr", "pre", "table", "section", "summary", "blockquote"}
    | {f"h{level}" for level in range(1, 7)}
)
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
    return (element for element in root.iterdescendants(tag) if has_class(element, name))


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
    pieces: list[str] = []
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag = element.tag
        mid_line = pieces and not pieces[-1].endswith("\n")
        if (tag == "br" and event == "start") or (tag in _BLOCKS and mid_line):
            pieces.append("\n")
        if event == "end":
            text = element.tail if element is not root else None
            pieces += ["\t"] if tag in ("td", "th") else []
        elif tag in _UNSEEN or (skip and element is not root and skip(element)):
            walk.skip_subtree()
            text = None
        else:
            text = element.text
        if text:
            pieces.append(text)
    return pieces


def prose(root: Element | None, skip: Skip | None = None) -> str | None:
    """The text of an element as one line for people, or None if it has none."""
    return None if root is None else tidy(raw_text(root, skip))


def signature(root: Element, skip: Skip | None = None) -> str:
    """A line of code from outside `<pre>`. Spaces stay as they are, since strings may hold them."""
    return _LAYOUT.sub(" ", raw_text(root, skip)).strip()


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
