"""Doxygen's indexes of enums: its tag file, its alphabetical lists, and the data of its search box.

The lists lack what a group documents from an undocumented file or namespace. The search data has
that too; on a site without it, the page of every group is read.
"""

import posixpath
import re
from collections.abc import Iterator

from enumcat.parsers.common.links import links
from enumcat.parsers.common.markup import Element
from enumcat.parsers.common.packed import xml_root
from enumcat.parsers.generators.doxygen.files import listing_of, may_hold_enums, owner_of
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

_TAG_FILE = re.compile(r"\w[\w./-]*(?:\.tags?|tag(?:file)?\.xml)")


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
    for part in dict.fromkeys(parts):
        yield Lead(part, Need.GUESS, is_index=True)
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
            for index in range(len(initials[number])):
                yield f"search/{word}_{index:x}.js"


def read_tags(data: bytes) -> list[Lead] | None:
    """The pages with enums, and as spare leads those with macros and the files' listings."""
    root = xml_root(data)
    if root is None or root.tag != "tagfile":
        return None
    leads: list[Lead] = []
    has_enums: dict[str, bool] = {}
    for compound in root.iterfind("compound"):
        own = _with_extension(compound.findtext("filename") or "")
        enums = compound.xpath("member[@kind='enumeration' or @kind='enumvalue']")
        leads += [Lead(_page_of(member, own), Need.NAMED) for member in enums]
        for macro in compound.iterfind("member[@kind='define']"):
            name = macro.findtext("name")
            leads.append(Lead(_page_of(macro, own), Need.NAMED, spare=True, defines=name))
        if compound.get("kind") == "file":
            has_enums[own] = bool(enums)
    likeliest_first = sorted(has_enums, key=lambda page: not has_enums[page])
    return leads + [Lead(listing_of(page), Need.GUESS, spare=True) for page in likeliest_first]


def likely_names(home: Page, library: str) -> list[str]:
    """What the home page links to, then files named for the library, the project or the tool."""
    linked = [link for link in links(home) if _TAG_FILE.fullmatch(link)]
    project = home.tree.xpath("normalize-space(//*[@id='projectname']/text())")
    stems = [
        stem for stem in (library, project, project.lower()) if re.fullmatch(r"[\w.+-]+", stem)
    ]
    guesses = [stem + ending for stem in stems for ending in (".tag", ".tags", ".tagfile.xml")]
    return [*linked, *guesses, "doxygen.tag", "tagfile.xml"]


def _page_of(member: Element, compound_page: str) -> str:
    return owner_of(_with_extension(member.findtext("anchorfile") or compound_page))


def _with_extension(name: str) -> str:
    """Before 1.9, some names lack their extension."""
    if re.search(r"\.\w+$", name):
        return name
    return f"{name}.html"
