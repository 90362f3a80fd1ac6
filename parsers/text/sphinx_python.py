"""Python classes in the text of a Sphinx page."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Declaration, Entry, one_per_name
from enumcat.catalogue.model import Source
from enumcat.catalogue.prose import deprecation_in, joined
from enumcat.languages.python.public import NAME, ClassDetails
from enumcat.parsers.common.python_bases import bases_in_text
from enumcat.parsers.common.rendering import Line, next_filled
from enumcat.parsers.generators.sphinx import signatures
from enumcat.parsers.text.sphinx_layout import body_end, description, whole_signature

# autodoc prints a repr, which tells an attribute from a line of an example.
_VALUED = re.compile(
    r"\w++(?:: [^=]++)? =(?:$| (?:[-\d'\"(\[{<]|b'|True$|False$|None$|\w++\.\w++$))"
)
_CONSTANT = re.compile(r"[A-Z][A-Z\d_]*+")
_NATIVE_MEMBER = re.compile(r"(\w++) : (.+)")
_METHOD = re.compile(r"(?:(?:classmethod|static|async) )?\w++\(.*|property \w++.*")


def classes(lines: list[Line], source: Source) -> Iterator[Declaration]:
    """The classes of a page."""
    outer: list[tuple[int, str]] = []
    for index, line in enumerate(lines):
        while line.text and outer and outer[-1][0] >= line.indent:
            outer.pop()
        if line.text.startswith(("class ", "final class ")):
            text, below = whole_signature(lines, index)
            if shown := signatures.CLASS.fullmatch(text):
                name = f"{outer[-1][1]}.{shown[1]}" if outer else shown[1]
                outer.append((line.indent, name))
                yield _class(
                    lines, index, below, Declaration(name, (), forms.LIST, source, NAME), shown[2]
                )


def _class(
    lines: list[Line], index: int, below: int, found: Declaration, parameters: str | None
) -> Declaration:
    end = body_end(lines, index, below, lambda text: bool(_METHOD.fullmatch(text)))
    first = next_filled(lines, below)
    starts = _starts_of_members(lines, range(first, end), has_links=lines[below - 1].linked)
    entries = list(_attributes(lines, starts, end))
    text = [line.text for line in lines[first : min(starts, default=end)] if line.text]
    bases: tuple[str, ...] = ()
    if text and text[0].startswith("Bases:"):
        bases = bases_in_text(text.pop(0))
    if "Members:" in text:
        entries += _native_members(lines[first:end])
    docstring = joined(text) or ""
    is_enum = signatures.looks_like_enum(found.name or "", parameters or "", docstring, entries)
    return replace(
        found,
        entries=one_per_name(entries),
        description=docstring.partition("Members:")[0].strip() or None,
        deprecated=deprecation_in(docstring),
        details=ClassDetails(bases, looks_like_enum=is_enum, evaluated=is_enum),
    )


def _starts_of_members(lines: list[Line], body: range, *, has_links: bool) -> list[int]:
    """The lines of a class's body at which an attribute or a method starts."""
    starts = []
    for index in body:
        line = lines[index]
        if not line.text or line.indent != lines[body.start].indent:
            continue
        # Where signatures have permalinks, a bare word without one is prose.
        if has_links and not line.linked and "=" not in line.text:
            continue
        if _is_attribute(lines, index) or _METHOD.fullmatch(line.text):
            starts.append(index)
    return starts


def _native_members(body: list[Line]) -> Iterator[Entry]:
    for line in body:
        if member := _NATIVE_MEMBER.fullmatch(line.text):
            yield Entry(member[1], description=member[2])


def _is_attribute(lines: list[Line], index: int) -> bool:
    """A bare name is an attribute if it is in capitals, or has a description indented below it."""
    text = lines[index].text
    if (
        _VALUED.match(text)
        or _CONSTANT.fullmatch(text)
        or (lines[index].linked and text.isidentifier())
    ):
        return True
    below = next_filled(lines, index + 1)
    heads_prose = below < len(lines) and lines[below].indent > lines[index].indent
    return text.isidentifier() and heads_prose and text not in ("Note", "Example", "Parameters")


def _attributes(lines: list[Line], starts: list[int], end: int) -> Iterator[Entry]:
    for start, stop in zip(starts, [*starts[1:], end], strict=False):
        text, below = whole_signature(lines, start)
        if _is_attribute(lines, start) and (entry := signatures.attribute(text)):
            meaning = description(lines, start, below, stop, last=stop == end)
            yield replace(entry, description=meaning, deprecated=deprecation_in(meaning))
