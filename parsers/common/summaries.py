"""Enums that a renderer has spelled as code again."""

import re
from collections.abc import Iterable, Iterator

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Declaration, is_enum
from enumcat.catalogue.model import Source
from enumcat.languages.c.public import read_c, with_c_details
from enumcat.languages.protocol import Code
from enumcat.parsers.common.markup import Element, raw_text
from enumcat.parsers.common.prose import placing
from enumcat.parsers.common.prose.outline import Section

_ANONYMOUS = re.compile(r"(?<=enum )(?:[\w:]*::)?@\w+")


def summaries(blocks: Iterable[Element], section: Section, source: Source) -> Iterator[Declaration]:
    """The enums in some blocks of a section, in the scope that its headings give."""
    for block in blocks:
        text = _ANONYMOUS.sub("", raw_text(block))
        for enum in read_c(
            Code(text, forms.SUMMARY, source, file=f"{source.page} {source.anchor}")
        ):
            if is_enum(enum):
                # No renderer is sure to print the `class` of `enum class`.
                shown = with_c_details(
                    enum, scoped="enum class" in text or None, enclosing_code=None
                )
                yield placing.scoped(shown, section, is_within=True)
