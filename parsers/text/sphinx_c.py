"""C and C++ enums in the text of a Sphinx page."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Declaration, Entry, one_per_name
from enumcat.catalogue.model import Source
from enumcat.catalogue.prose import deprecation_in, joined
from enumcat.parsers.common.rendering import Line, is_bulleted, next_filled, text_at
from enumcat.parsers.generators.sphinx import signatures
from enumcat.parsers.page import Page
from enumcat.parsers.text.sphinx_layout import body_end, description, whole_signature

_SCOPE = re.compile(
    r"(?:template ?<.*> ?)?(?:class|struct|union|namespace) ([\w:]++)(?:$| :|<| final)"
)
_ENUMERATOR = re.compile(r"enumerator(?:$| [\w:.\[\]@]++(?! \w))")
_LONGEST_PROSE = 40
_CONSTANT = re.compile(r'"?([A-Za-z]\w*_\w+|[A-Z][A-Z\d]++)"?')
_AFTER_CONSTANTS = re.compile(r"Description|Definition:?|Parameters|(?:enum|struct|union) \w+")


def enums(page: Page, source: Source) -> Iterator[Declaration]:
    """The enums of a page."""
    found = _enums(page.lines, source)
    if not is_bulleted(page.text):
        return found
    # trafilatura drops, repeats and moves list items, so its lists cannot be counted.
    return (replace(enum, form=forms.LIST, entries=one_per_name(enum.entries)) for enum in found)


def _enums(lines: list[Line], source: Source) -> Iterator[Declaration]:
    """Only indentation tells which class an enum is in."""
    scopes: list[tuple[int, str]] = []
    for index, line in enumerate(lines):
        while line.text and scopes and scopes[-1][0] >= line.indent:
            scopes.pop()
        if scope := _SCOPE.match(line.text[:500]):
            scopes.append((line.indent, scope[1]))
        elif (
            line.text.startswith("enum ")
            and text_at(lines, next_filled(lines, index + 1))[:1] != "{"
        ):
            owner = "::".join(name for _, name in scopes) or None
            if enum := signatures.c_enum(line.text[:500], source, owner):
                yield _with_members(enum, lines, index)


def _with_members(enum: Declaration, lines: list[Line], index: int) -> Declaration:
    end = _end_of_members(lines, index)
    starts = [row for row in range(index + 1, end) if _ENUMERATOR.match(lines[row].text)]
    # kernel-doc's list follows the enum's body, or in newer kernels stands within it.
    constants = next(
        (row for row in range(index, min(end + 1, len(lines))) if lines[row].text == "Constants"),
        None,
    )
    if starts or constants is None:
        above = [line.text for line in lines[index + 1 : starts[0] if starts else end]]
        form = forms.SUMMARY if any(line.endswith("Values:") for line in above) else forms.LIST
        entries = tuple(_enumerators(lines, starts, end))
    else:
        above = [line.text for line in lines[index + 1 : constants]]
        form, entries = forms.TABLE, tuple(_constants(lines, constants))
    text = joined(line.removesuffix("Values:") for line in above)
    return replace(
        enum, entries=entries, form=form, description=text, deprecated=deprecation_in(text)
    )


def _end_of_members(lines: list[Line], index: int) -> int:
    """In flat text, prose that looks like a signature ends nothing if an enumerator is next."""
    end = body_end(lines, index, index + 1, lambda text: text.startswith("enumerator"))
    for later in range(end, len(lines)):
        if lines[later].text.startswith("enum ") or later > end + _LONGEST_PROSE:
            break
        if _ENUMERATOR.match(lines[later].text) and lines[later].indent == lines[index].indent:
            end = body_end(lines, later, later + 1, lambda _: False)
    return end


def _enumerators(lines: list[Line], starts: list[int], end: int) -> Iterator[Entry]:
    for start, stop in zip(starts, [*starts[1:], end], strict=False):
        text, below = whole_signature(lines, start)
        meaning = description(lines, start, below, stop, last=stop == end)
        yield signatures.enumerator(text, meaning, deprecation_in(meaning))


def _constants(lines: list[Line], heading: int) -> Iterator[Entry]:
    first = next_filled(lines, heading + 1)
    margin = lines[first].indent if first < len(lines) else 0
    rows: list[tuple[str, list[str]]] = []
    for line in (lines[index] for index in range(first, len(lines)) if lines[index].text):
        at_margin = line.indent <= margin
        if line.linked or (at_margin and _AFTER_CONSTANTS.fullmatch(line.text)):
            break
        if at_margin and (name := _CONSTANT.fullmatch(line.text)):
            rows.append((name[1], []))
        elif rows:
            rows[-1][1].append(line.text)
    return (Entry(name, description=joined(below)) for name, below in rows)
