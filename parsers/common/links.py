"""Where a page points."""

import re

from enumcat.parsers.page import Page

_MARKDOWN_LINK = re.compile(r"\]\(([^\s()]++)")
_STEPS_UP = re.compile(r"""=["']?((?:\.\./)*+)""")
_REFRESH = re.compile(r"""\s*[\d.]+\s*[;,]\s*(?:url\s*=\s*)?['"]?([^"'\s]+)""", re.IGNORECASE)


def links(page: Page) -> list[str]:
    """Each link's target once, without its fragment."""
    if page.is_html:
        linking = page.tree.iter("a", "area", "frame", "iframe")
        found = [element.get("href") or element.get("src") or "" for element in linking]
        found.append(refresh_target(page) or "")
    else:
        found = _MARKDOWN_LINK.findall(page.text)
    targets = dict.fromkeys(link.partition("#")[0].strip() for link in found)
    return [page.rebased(target) for target in targets if target]


def refresh_target(page: Page) -> str | None:
    """Where a `<meta http-equiv="refresh">` sends the reader."""
    if "refresh" not in page.head.lower():
        return None
    for meta in page.tree.iter("meta"):
        target = _REFRESH.match(meta.get("content", ""))
        if target and meta.get("http-equiv", "").lower() == "refresh":
            return target[1]
    return None


def canonical(page: Page) -> str | None:
    """The URL that the page gives as its own."""
    declared = (link for link in page.tree.iter("link") if link.get("rel") == "canonical")
    return next((link.get("href") for link in declared), None)


def way_to_root(page: Page, asset: str) -> str | None:
    """The `../` steps with which the page's head links to a file that lies at its site's root."""
    for before in page.head.split(asset)[:-1]:
        if steps := _STEPS_UP.fullmatch(before, before.rfind("=")):
            return steps[1]
    return None
