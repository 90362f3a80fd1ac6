"""A class's source block, in the text of an mkdocstrings page."""

import re

from enumcat.catalogue.findings import Declaration
from enumcat.parsers.rendering import Line

SOURCE_TITLE = re.compile(r"Source code in\b")


def source_block(body: list[Line], found: Declaration) -> tuple[Declaration | None, list[Line]]:
    """The class as its source shows it, and the lines around that source."""
    return None, body
