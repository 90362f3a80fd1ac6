"""Telling a site that never ends from one that is large."""

from enumcat.parsers.markup import prose
from enumcat.parsers.page import Page

_LONGEST_CHAIN = 250
_MOST_IN_A_ROW = 3_000
_DEEP = 10  # Even the largest manual has each page within so many links of its home.


class Trail:
    """How far the links have led since the last page that held an enum."""

    def __init__(self) -> None:
        self._depths: dict[str, int] = {}
        self._in_a_row = 0
        self._shown: set[tuple[str, int]] = set()

    def is_repeat(self, path: str, page: Page) -> bool:
        """Whether the page was seen before under another query, which then means nothing."""
        if "?" not in path or not page.is_html:
            return False
        key = path.partition("?")[0], hash(prose(page.tree))
        is_repeat = key in self._shown
        self._shown.add(key)
        return is_repeat

    def goes_on(self, path: str, targets: list[str], *, held_enums: bool) -> bool:
        """Note a page and where it leads. False if its links should not be followed."""
        depth = 0 if held_enums else self._depths.get(path, 0)
        self._in_a_row = 0 if held_enums else self._in_a_row + 1
        if depth > _LONGEST_CHAIN or (depth > _DEEP and self._in_a_row > _MOST_IN_A_ROW):
            return False
        for target in targets:
            self._depths.setdefault(target, depth + 1)
        return True
