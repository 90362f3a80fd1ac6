"""Doxygen's tag file, which says where each documented enum and macro is."""

import re

from enumcat.parsers.doxygen.files import listing_of, owner_of
from enumcat.parsers.links import links
from enumcat.parsers.markup import Element
from enumcat.parsers.packed import xml_root
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Lead, Need

_TAG_FILE = re.compile(r"\w[\w./-]*(?:\.tags?|tag(?:file)?\.xml)")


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
        each for each in (library, project, project.lower()) if re.fullmatch(r"[\w.+-]+", each)
    ]
    guesses = [stem + ending for stem in stems for ending in (".tag", ".tags", ".tagfile.xml")]
    return [*linked, *guesses, "doxygen.tag", "tagfile.xml"]


def _page_of(member: Element, compound_page: str) -> str:
    return owner_of(_with_extension(member.findtext("anchorfile") or compound_page))


def _with_extension(name: str) -> str:
    """Before 1.9, some names lack their extension."""
    return name if re.search(r"\.\w+$", name) else f"{name}.html"
