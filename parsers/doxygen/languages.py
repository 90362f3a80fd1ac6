"""Which language a Doxygen page documents. Its markup is the same for all of them."""

import re
from collections.abc import Iterator

from enumcat.catalogue.findings import SourceFile
from enumcat.languages.registry import by_suffix
from enumcat.parsers.doxygen.files import suffix_in_name
from enumcat.parsers.markup import prose
from enumcat.parsers.page import Page

_FOREIGN_FILE = re.compile(r"\.(?:cs|java|php|py)\s*+</")


def language_of(page: Page) -> str | None:
    """The language of the file that the page is about, or that its class comes from."""
    suffix = suffix_in_name(page.name)
    if suffix is None and _FOREIGN_FILE.search(page.text[-4000:]):
        # This is the list under "The documentation for this class was generated from".
        listed = page.tree.xpath("//hr/following-sibling::ul[1]/li")
        suffix = (prose(listed[-1]) or "").rpartition(".")[2] if listed else None
    return by_suffix(suffix or "")


def source_files(language: str | None) -> Iterator[SourceFile]:
    """What a page says about the languages of its site. A namespace's page says nothing."""
    # Doxygen shows Python's enums as classes, so a Python file says nothing about the others.
    if language and language != "python":
        yield SourceFile(language)
