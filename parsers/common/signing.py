"""The `<meta name="generator">` with which most generators sign a page."""

import re
from functools import lru_cache

from enumcat.catalogue.prose import tidy
from enumcat.parsers.page import Page

_META = re.compile(r"""<meta\s[^<>]{0,300}?name=["']?generator\b[^<>]{0,300}+>""", re.IGNORECASE)
_CONTENT = re.compile(r"""content=(?:"([^"]*+)"|'([^']*+)'|([^\s>]++))""", re.IGNORECASE)


@lru_cache(maxsize=1)  # Each generator asks about the same page in turn.
def signers(page: Page) -> list[str]:
    """What the page says that it was made with, such as `GTK-Doc V1.33.1 (XML mode)`."""
    contents = (_CONTENT.search(meta) for meta in _META.findall(page.head))
    return [name for content in contents if content and (name := tidy("".join(content.groups(""))))]


def signed_by(page: Page, title: str) -> str | None:
    """The generator's title, with its version if there is one, if it has signed the page."""
    for signer in signers(page):
        if signer.lower().partition(" ")[0] == title.lower():
            version = re.search(r"\d+(?:\.\d+)+", signer)
            if version:
                return f"{title} {version[0]}"
            return title
    return None
