"""What Doxygen's files are, and which language they document, as far as their names tell."""

import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache

from enumcat.catalogue.findings import SourceFile
from enumcat.languages.registry import by_suffix
from enumcat.parsers.common.markup import prose
from enumcat.parsers.page import Page

LISTS = ("files", "annotated", "namespaces", "modules", "topics")
# HTML_FILE_EXTENSION sets it, and a host with clean URLs takes it away.
USUAL_EXTENSIONS = (".html", ".xhtml", ".htm", ".php", "", ".HTML")

# `class_data_source.html` is a class's page, and `class_8h_source.html` a listing.
_LISTING = re.compile(
    r"(?:.*_8\w+|(?!class|struct|union|interface|namespace|enum|group__).+)[-_]source"
)
_HEADER = re.compile(
    r"_8(?:h|hh|hp|hpp|hxx|h_09_09|inc|def|inl|ipp|cuh)[-_]|^a\d+_|^\w+[^8]_source"
)
_MEMBER_PAGE = r"_[ag]+[0-9a-f]{32}"
_COMPOUND = re.compile(
    r"(?:class|struct|union|interface|namespace)(.+)|(?:group__|enum).+|.+_8\w+|a\d{5,}"
)
_NO_ENUMS = re.compile(
    rf"classes|namespaces|namespacemembers(?:_\w+)?|.*(?:-members|-example|{_MEMBER_PAGE})"
    r"|.*_8(?:md|txt|dox|py)"
)
_SUFFIX = re.compile(r"_8(?<!__8)([a-z]+)(?:[-_]source)?$")
_ESCAPE = re.compile(r"_(0.|[1-9a-z_])")
_ESCAPED = {
    "_": "_",
    "1": ":",
    "3": "<",
    "4": ">",
    "5": "*",
    "6": "&",
    "00": ",",
    "01": " ",
    "2": "/",
    "8": ".",
    "07": "(",
    "08": ")",
    "09": "+",
}

_FOREIGN_FILE = re.compile(r"\.(?:cs|java|php|py)\s*+</")


def is_listing_name(name: str) -> bool:
    """Whether the page is the copy of a source file."""
    return "source" in name and bool(_LISTING.fullmatch(_stem(name)))


def is_header_listing(name: str) -> bool:
    """Whether the page is the copy of a header, as far as its name tells."""
    return is_listing_name(name) and bool(_HEADER.search(posixpath.basename(name)))


def listing_of(file_page: str) -> str:
    """The listing that goes with a file's page."""
    stem, extension = posixpath.splitext(file_page)
    return f"{stem}_source{extension}"


def may_hold_enums(name: str) -> bool:
    """Whether the page is that of a file, class, namespace or group."""
    stem = _stem(name)
    if _NO_ENUMS.fullmatch(stem) or is_listing_name(name):
        return False
    return bool(_COMPOUND.fullmatch(stem))


def is_enum_page(name: str) -> bool:
    """Whether the page is named like that of a Java enum, and not like that of `enum.h`."""
    return "enum" in name and _stem(name).startswith("enum") and suffix_in_name(name) is None


def is_hierarchy(name: str) -> bool:
    """Whether the page is the tree of all classes and their bases."""
    return "hierarchy" in name and _stem(name) == "hierarchy"


def is_own_page(name: str) -> bool:
    """Whether Doxygen gives a page such a name."""
    return _stem(name) in (*LISTS, "doxygen_crawl") or may_hold_enums(name)


def scope_in_name(name: str) -> str | None:
    """`classns_1_1_box.html` gives `ns::Box`."""
    compound = _COMPOUND.fullmatch(re.sub(_MEMBER_PAGE + "$", "", _stem(name)))
    if not compound or not compound[1]:
        return None
    return _unescaped(compound[1]).replace("< ", "<").replace(" >", ">")


def suffix_in_name(name: str) -> str | None:
    """`box_8hpp.html` and `box_8hpp_source.html` give `hpp`."""
    found = _SUFFIX.search(_stem(name))
    if not found:
        return None
    return found[1]


def listed_file_name(listing: str) -> str:
    """`ns_2_box_8h_source.html` gives `box.h`, in lower case since the case may be lost."""
    path = _unescaped(re.sub(r"[-_]source$", "", _stem(listing)))
    return posixpath.basename(path).lower()


def _unescaped(name: str) -> str:
    return _ESCAPE.sub(lambda escape: _ESCAPED.get(escape[1], escape[1].upper()), name)


def owner_of(page: str) -> str:
    """With SEPARATE_MEMBER_PAGES a member's own page lacks the summary, which its owner's has."""
    return re.sub(rf"{_MEMBER_PAGE}(?=(?:\.\w+)?$)", "", page)


@lru_cache(maxsize=1)  # Several questions about one page come in a row.
def _stem(name: str) -> str:
    return posixpath.splitext(posixpath.basename(name.partition("?")[0]))[0]


def language_of(page: Page) -> str | None:
    """The language of the file that the page is about, or that its class comes from."""
    suffix = suffix_in_name(page.name)
    if suffix is None and _FOREIGN_FILE.search(page.text, max(len(page.text) - 4000, 0)):
        # This is the list under "The documentation for this class was generated from".
        listed = page.tree.xpath("//hr/following-sibling::ul[1]/li")
        suffix = (prose(listed[-1]) or "").rpartition(".")[2] if listed else None
    return by_suffix(suffix or "")


def source_files(language: str | None) -> Iterator[SourceFile]:
    """What a page says about the languages of its site. A namespace's page says nothing."""
    # Doxygen shows Python's enums as classes, so a Python file says nothing about the others.
    if language and language != "python":
        yield SourceFile(language)
