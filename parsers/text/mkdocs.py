"""mkdocstrings' pages as text."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from enumcat.catalogue import forms, names
from enumcat.catalogue.findings import Declaration, Entry, Finding
from enumcat.catalogue.model import Source
from enumcat.catalogue.prose import joined
from enumcat.languages.python.public import NAME, UNSEEN_NEW, ClassDetails, class_details
from enumcat.parsers.common.python_bases import bases_in_text
from enumcat.parsers.common.rendering import Line, text_at
from enumcat.parsers.generators.mkdocs.attributes import with_source
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Generator, Match, Strength
from enumcat.parsers.text.mkdocs_attributes import LABELS, SECTION, signatures, table
from enumcat.parsers.text.mkdocs_source import SOURCE_TITLE, source_block

_SOURCE_OF_A_FILE = re.compile(r"Source code in\W+\S+\.pyi?\b")
_SPHINX_CLASS = re.compile(r"(?:final )?class [\w.]++(?:\(.*)?(?<!:)$")
_HEADING = re.compile(r"(?:class )?((?:\w++\.)*+\w++)(?:\(.*\))?(?: dataclass)?")
_CLASS_NAME = re.compile(r"(?!True$|False$|None$)[A-Z]\w*[a-z]\w*")
_MODULE_NAME = re.compile(r"[a-z_\d]++(?:\.[a-z_\d]++)++")
_REACH = 400


class MkdocsText(Generator):
    """Flat text, in which a class runs from its heading to the next one."""

    name = "mkdocs-text"
    title = "MkDocs"

    def detect(self, page: Page) -> Match | None:
        labelled = page.has("class-attribute") or _SOURCE_OF_A_FILE.search(page.text)
        if labelled or (page.has("Bases:") and not _has_sphinx_class(page)):
            return Match(Strength.MARKUP, self.title)
        return None

    def parse(self, page: Page) -> Iterator[Finding]:
        yield from _classes(page.lines, Source(page.name, None, self.name))


def _has_sphinx_class(page: Page) -> bool:
    return any(_SPHINX_CLASS.match(line.text) for line in page.lines)


def _classes(lines: list[Line], source: Source) -> Iterator[Declaration]:
    """The classes that have a line of bases or a source block."""
    filled = [line for line in lines if line.text.strip()]
    heads = {index: name for index in range(len(filled)) if (name := _object_headed(filled, index))}
    module = None
    for start, end in zip(heads, [*list(heads)[1:], len(filled)], strict=False):
        name = heads[start]
        if _MODULE_NAME.fullmatch(name) and filled[start].linked:
            module = name
        if module and "." not in name:
            name = f"{module}.{name}"
        found = _class(Declaration(name, (), forms.LIST, source, NAME), filled[start + 1 : end])
        if class_details(found).bases:
            yield found


def _object_headed(lines: list[Line], index: int) -> str | None:
    """The name, if the line heads a class or anything else that ends the class before it."""
    line = lines[index]
    heading = _HEADING.fullmatch(line.text[:500])
    if not heading or line.boxed or SECTION.fullmatch(line.text):
        return None
    name, above = names.last(heading[1]), lines[index - 1].text if index else ""
    if above.startswith(">>>") or ("(" in line.text and names.last(above) == name):
        return None  # The output of an example, or a signature below its heading.
    below = index + 1 + text_at(lines, index + 1).startswith(name + "(")
    if text_at(lines, below).startswith("Bases:") or text_at(lines, below) == "dataclass":
        return heading[1]
    is_name = "." in heading[1] or _CLASS_NAME.fullmatch(name)
    if is_name and not _is_attribute(lines, index, name):
        return heading[1]
    return None


def _is_attribute(lines: list[Line], index: int, name: str) -> bool:
    """Whether a bare name is an attribute's heading, or its row in the table further up."""
    if LABELS.fullmatch(text_at(lines, index + 1)):
        return "module-attribute" not in lines[index + 1].text
    again = (f"{name} =", f"{name} class-attribute")
    return any(line.text.startswith(again) for line in lines[index + 1 : index + _REACH])


def _class(found: Declaration, body: list[Line]) -> Declaration:
    code, body = source_block(body, found)
    bases = next(
        (index for index, line in enumerate(body[:3]) if line.text.startswith("Bases:")), None
    )
    rest = body if bases is None else body[bases + 1 :]
    attributes = list(signatures(rest))
    head = rest[: attributes[0].start] if attributes else rest
    ends = [*(attribute.start for attribute in attributes[1:]), len(rest)]
    entries: list[Entry] = [
        replace(shown.entry, description=_prose(rest[shown.end : end], first_only=end == len(rest)))
        for shown, end in zip(attributes, ends, strict=False)
    ]
    shown = replace(
        found,
        details=ClassDetails(
            bases=() if bases is None else bases_in_text(body[bases].text),
            overrides=(UNSEEN_NEW,)
            if any(line.text.startswith(UNSEEN_NEW) for line in rest)
            else (),
        ),
        description=_prose(head),
    )
    headed = {entry.name for entry in entries}
    if code and not headed <= code.member_names:  # Some of the source could not be read.
        shown = replace(shown, details=shown.details.merged([code.details]))
        code = None
    return with_source(shown, [*entries, *table(head, headed)], code)


def _prose(lines: list[Line], *, first_only: bool = False) -> str | None:
    """The lines up to the next section or object. What ends the page may be its footer."""
    description: list[str] = []
    for line in lines[:1] if first_only else lines:
        heads = line.linked or LABELS.search(line.text[-200:]) or SOURCE_TITLE.match(line.text)
        if heads or SECTION.fullmatch(line.text) or line.text.startswith("Made with "):
            break
        description.append(line.text)
    return joined(description)
