"""The classes in the text of an mkdocstrings page."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.findings import Declaration, Entry, Form
from enumcat.catalogue.model import Source
from enumcat.parsers.mkdocs.attributes import attribute, with_source
from enumcat.parsers.mkdocs.text_source import SOURCE_TITLE, source_block
from enumcat.parsers.prose import joined
from enumcat.parsers.python_bases import bases_in_text
from enumcat.parsers.rendering import Line

_LABEL = r"(?:(?:class|instance|module)-attribute|property|cached|writable|deprecated|dataclass|classmethod|staticmethod|async|abstractmethod)"
_LABELS = re.compile(rf"(?:(?:^| )\s*+{_LABEL})++$")
_HEADING = re.compile(r"(?:class )?((?:\w++\.)*+\w++)(?:\(.*\))?(?: dataclass)?")
_TABLE_HEAD = re.compile(r"Name\W++Type\W++Description|ATTRIBUTE\W++DESCRIPTION")
_SECTION = re.compile(
    r"(?:Attributes|Functions|Methods|Classes|Examples?|Parameters|Returns|Raises|Note|Warning|Info):?"
)
_ROW = re.compile(r"(?:[-•*] +)?(\w++)(?:$|\t| {2,}| ?\(.*?\) ?–| ?–)(.*)")


def classes(lines: list[Line], source: Source) -> Iterator[Declaration]:
    """The classes that have a line of bases or a source block."""
    filled = [line for line in lines if line.text.strip()]
    heads = [at for at in range(len(filled)) if _starts_object(filled, at)]
    for start, end in zip(heads, [*heads[1:], len(filled)], strict=False):
        heading = _HEADING.fullmatch(filled[start].text)
        found = Declaration(heading and heading[1], (), Form.LIST, source, language="python")
        found = _class(found, filled[start + 1 : end])
        if found.bases:
            yield found


def _starts_object(lines: list[Line], at: int) -> bool:
    """Whether a line heads a class, or anything else that is not a member of the class before."""
    line = lines[at]
    heading = _HEADING.fullmatch(line.text[:500])
    if not heading or line.boxed or _SECTION.fullmatch(line.text):
        return False
    name = names.last(heading[1])
    below = [each.text for each in lines[at + 1 : at + 3]] + ["", ""]
    if at and re.match(rf"(?:[\w.]+\.)?{name}$", lines[at - 1].text) and "(" in line.text:
        return False  # A separate signature repeats its heading.
    if below[0].startswith("Bases:") or (
        below[0].startswith(name + "(") and below[1].startswith("Bases:")
    ):
        return True
    is_member = re.match(rf"{name}\s*[:=]", below[0]) or _LABELS.fullmatch(below[0])
    capitalised = re.fullmatch(r"[A-Z]\w*[a-z]\w*", name) and not _in_table(lines, at)
    return not is_member and not line.indent and bool("." in heading[1] or capitalised)


def _in_table(lines: list[Line], at: int) -> bool:
    """Whether a bare name is a row of the attribute table, which the same name follows below."""
    name = lines[at].text
    return any(
        re.match(rf"{re.escape(name)} (?:=|class-attribute)", line.text)
        for line in lines[at + 1 : at + 400]
    )


def _class(found: Declaration, body: list[Line]) -> Declaration:
    code, body = source_block(body, found)
    bases = next((at for at, line in enumerate(body[:2]) if line.text.startswith("Bases:")), None)
    rest = body if bases is None else body[bases + 1 :]
    signatures = list(_signatures(rest))
    head = rest[: signatures[0][0]] if signatures else rest
    stop = next((at for at, line in enumerate(head) if _is_section(line)), len(head))
    shown = replace(
        found,
        bases=() if bases is None else bases_in_text(body[bases].text),
        description=joined(line.text for line in head[:stop]),
    )
    entries = []
    for (_, below, entry), end in zip(
        signatures, [*(s[0] for s in signatures[1:]), len(rest)], strict=False
    ):
        said = []
        for line in rest[below:end]:
            if (
                _is_section(line)
                or _LABELS.search(line.text)
                or re.fullmatch(r"\w+(?:\(.*)?", line.text)
                and said
            ):
                break
            said.append(line.text)
        entries.append(replace(entry, description=joined(said[:1] if end == len(rest) else said)))
    return with_source(shown, [*entries, *_table(head, {entry.name for entry in entries})], code)


def _is_section(line: Line) -> bool:
    return bool(
        _SECTION.fullmatch(line.text)
        or _TABLE_HEAD.match(line.text)
        or SOURCE_TITLE.match(line.text)
    )


def _signatures(lines: list[Line]) -> Iterator[tuple[int, int, Entry]]:
    """Each attribute, with the index of its heading and that of the line below its signature."""
    at = 0
    while at < len(lines):
        start = at
        text, labels, at = _statement(lines, at)
        entry = attribute(text) if text and not lines[start].boxed else None
        if entry is None:
            continue
        headed = (
            entry.expression is None
            and at < len(lines)
            and re.match(rf"{entry.name}\s*[:=]", lines[at].text)
        )
        if headed:  # `separate_signature`
            text, _, at = _statement(lines, at)
            entry = attribute(text) or entry
        if "class-attribute" in labels or (headed and not labels):
            yield start, at, entry


def _statement(lines: list[Line], at: int) -> tuple[str, str, int]:
    """The code that starts on a line, the labels after it, and the index of the next line."""
    text, end = lines[at].text, at + 1
    if re.match(r"[\w.]++(?::[^=]++)? =", text):
        while end < len(lines) and end - at < 500 and _goes_on(text, lines[end].text):
            text, end = f"{text} {lines[end].text}", end + 1
    while end < len(lines) and end - at < 500 and _LABELS.fullmatch(lines[end].text):
        text, end = f"{text} {lines[end].text}", end + 1
    labels = _LABELS.search(text[-200:])
    return (text.removesuffix(labels[0]), labels[0], end) if labels else (text, "", end)


def _goes_on(text: str, following: str) -> bool:
    bare = re.sub(r"'(?:\\.|[^'\\])*+'|\"(?:\\.|[^\"\\])*+\"", "''", text)
    unfinished = bare.count("(") > bare.count(")") or bare.endswith(tuple("=|+-*<&,"))
    return not _LABELS.search(text[-200:]) and (
        unfinished or bool(re.match(r"(?:[|&+]|<<) ", following))
    )


def _table(lines: list[Line], known: set[str]) -> Iterator[Entry]:
    """The docstring's `Attributes:` section. A browser puts each description below its row."""
    start = next(
        (
            at
            for at, line in enumerate(lines)
            if line.text == "Attributes:" or line.text.startswith("ATTRIBUTE")
        ),
        len(lines),
    )
    rows: list[tuple[str, list[str]]] = []
    for line in (line for line in lines[start + 1 :] if not _TABLE_HEAD.match(line.text)):
        if _is_section(line):
            break
        row = _ROW.fullmatch(line.text)
        if row and (row[1] in known or row[1].isupper() or len(row[0]) > len(row[1])):
            rows.append((row[1], [re.split(r"\t|\| | {2,}", row[2])[-1].strip(" |")]))
        elif rows:
            rows[-1][1].append(line.text)
    return (Entry(name, description=joined(said)) for name, said in rows)
