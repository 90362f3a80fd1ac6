"""Doxygen's alphabetical indexes of enums and enumerators, and the data of its search box.

The indexes lack what a group documents from an undocumented file or namespace. The search data has
that too; on a site without it, the page of every group is read.
"""

import posixpath
import re
from collections.abc import Iterator

from enumcat.parsers.doxygen.files import may_hold_enums, owner_of
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Lead, Need

_MENU = "menudata.js"
_SEARCH = "search/searchdata.js"
_LISTS_OF_GROUPS = ("modules", "topics")
_STEMS = [
    f"{owner}_{kind}"
    for owner in ("globals", "namespacemembers", "functions")
    for kind in ("enum", "eval")
]
# A long index has a page for each letter, as in `functions_eval_b.html`.
_PART = re.compile(rf"""["']((?:{"|".join(_STEMS)})(?:_\w+)?(?:\.\w+)?)["'#]""")
_MEMBER = re.compile(r"""(?:href=["']?|\[')(?:\.\./)*+([^\s"'#<>:]++)#""")
_GROUP = re.compile(r"""class=["']?el["']? href=["']?([^\s"'#<>:]++)""")
_SECTION = re.compile(r'(\d+): "([^"]*)"')


def enum_indexes(page: Page) -> list[str]:
    """The menu names the indexes that exist. Without one, all are asked for."""
    extension = posixpath.splitext(page.name)[1]
    if page.has(_MENU):
        indexes = [_MENU]
    else:
        indexes = [stem + extension for stem in _STEMS]
        if page.has("navtree.js"):
            indexes += [f"{stem}.js" for stem in _STEMS]
    if page.has(_SEARCH):
        return [*indexes, _SEARCH]
    return [*indexes, *(stem + extension for stem in _LISTS_OF_GROUPS)]


def read_enum_index(index: Page) -> Iterator[Lead]:
    """The pages that an index links to members of, and its further parts."""
    if posixpath.splitext(index.name)[0] in _LISTS_OF_GROUPS:
        yield from (Lead(page, Need.NAMED) for page in _GROUP.findall(index.text))
        return
    parts = _search_files(index.text) if index.name == _SEARCH else _PART.findall(index.text)
    yield from (Lead(part, Need.GUESS, is_index=True) for part in dict.fromkeys(parts))
    for page in dict.fromkeys(map(owner_of, _MEMBER.findall(index.text))):
        if may_hold_enums(page):
            yield Lead(page, Need.NAMED)


def _search_files(text: str) -> Iterator[str]:
    """Each kind has a file for each of its initials. The script lists those, and then the kinds."""
    initials: dict[str, str] = {}
    for number, word in _SECTION.findall(text):
        if number not in initials:
            initials[number] = word
        elif word in ("enums", "enumvalues"):
            yield from (f"search/{word}_{at:x}.js" for at in range(len(initials[number])))
