"""The line `Bases: str, Enum`, which Sphinx and mkdocstrings both print under a class."""

import re

from enumcat.parsers.common.markup import Element, prose

_ARGUMENTS = re.compile(r"\[[^\[\]]*+\]")


def bases_in_text(line: str) -> tuple[str, ...]:
    """The names after the label, without type arguments."""
    text = re.split("[:\uff1a]", line, maxsplit=1)[-1][:2000]
    while (shorter := _ARGUMENTS.sub("", text)) != text:
        text = shorter
    return tuple(re.findall(r"\w[\w.]*", text))


def bases_in(paragraph: Element) -> tuple[str, ...]:
    """The bases, qualified by their tooltips: a library's own `Flag` is not the standard one."""
    hints = (
        element.get(key, "")
        for element in paragraph.iter()
        for key in ("title", "data-autorefs-identifier")
    )
    known = [name for hint in hints for name in re.findall(r"\w++(?:\.\w++)++", hint)]
    return tuple(
        next((name for name in known if name.endswith("." + base)), base)
        for base in bases_in_text(prose(paragraph) or "")
    )
