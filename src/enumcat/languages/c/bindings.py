"""The constants in the user's C and C++: enums, `#define`s and `constexpr`s."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from enumcat.catalogue import forms, names
from enumcat.catalogue.findings import Declaration, Entry
from enumcat.catalogue.model import Source
from enumcat.languages.bindings import (
    Block,
    Condition,
    Constant,
    File,
    Group,
    Sighting,
    Spelling,
    Unreadable,
    unless_disputed,
)
from enumcat.languages.c.details import NAME, CDetails, c_details
from enumcat.languages.c.language import C
from enumcat.languages.c.preprocess.directives import Macro, Place
from enumcat.languages.c.preprocess.macros import Macros
from enumcat.languages.c.syntax.tokens import code_tokens, texts
from enumcat.languages.c.values.integers import type_named
from enumcat.languages.outcome import Outcome
from enumcat.languages.protocol import Code, Ruling

_LITERAL = re.compile(
    r"""\s*+ [={]? [\s(]*+ (?: [A-Za-z_][\w ]*+ \) [\s(]*+ )?     # perhaps under a cast
        (?P<literal> -?[ ]*+ \d[\w']*+ )""",
    re.VERBOSE,
)
_PLAIN = re.compile(r"[\s(]*+(?:[A-Za-z_][\w ]*+\)[\s(]*+)?-?\s*+\d[\w']*+[\s)]*+")
_DEFINE = re.compile(r"\s*#\s*define\s+\w+")


def read_constants(file: File) -> Iterator[Sighting]:
    """The reader of C and C++. It follows no `#include`."""
    text, path = file.text, file.path
    language, source = C(NAME), Source(path, None, "")
    findings = list(language.read(Code(text, forms.CODE, source, path=path)))
    resolver = language.resolver(findings)
    declared = [each for each in findings if isinstance(each, Declaration)]
    declared += (
        _as_constant(each, source, len(text))
        for each in findings
        if isinstance(each, Macro) and each.parameters is None and _may_be_number(each)
    )
    enums = [resolver.settled(each) for each in declared if resolver.is_compiled(each)]
    outcomes = resolver.outcomes(enums, [Ruling()] * len(enums))
    places, constants = _Places(text, Macros(findings)), []
    for enum, values in zip(enums, outcomes, strict=True):
        for each in places.sightings(enum, values):
            if isinstance(each, Constant):
                constants.append(each)
            else:
                yield each
    yield from unless_disputed(sorted(constants, key=lambda constant: constant.line))


def _may_be_number(macro: Macro) -> bool:
    return bool(macro.body) and macro.body != macro.name and '"' not in (macro.body or "")


def _as_constant(macro: Macro, source: Source, end: int) -> Declaration:
    """A macro sees the whole file, as where it is used. The anchor says where it stands."""
    place = macro.place or Place(source.page)
    return Declaration(
        None,
        (Entry(f"#{macro.name}", macro.body),),
        forms.CODE,
        Source(source.page, str(place.offset), ""),
        NAME,
        details=CDetails("c++", place=Place(place.file, end, place.branches), is_constant=True),
    )


class _Places:
    """Finds where in the text each member stands."""

    def __init__(self, text: str, macros: Macros) -> None:
        self._macros = macros
        self._text = text
        self._lines = [0, *(found.end() for found in re.finditer("\n", text))]
        self._mentions: dict[str, list[int]] = {}
        for token in code_tokens(text):
            self._mentions.setdefault(token.text, []).append(token.end)

    def sightings(self, enum: Declaration, outcomes: list[Outcome]) -> Iterator[Sighting]:
        details = c_details(enum)
        start = at = details.place.offset if details.place else 0
        end = len(self._text)
        group = Group(names.split(enum.scope))
        if not details.is_constant:
            at = self._next("{", start, end) or start
            end = at + len(details.body or "")
            path = names.split(details.typedef or enum.name or enum.scope)
            group = Group(path, "enum", self._line(start))
            yield Block(self._line(start), self._line(end))
            if details.body is None:
                yield Unreadable(self._line(start))
        # In cffi's declarations, `...` leaves the values that are not written to the compiler.
        is_open = "..." in texts(details.body or "")
        kind = type_named(texts(enum.underlying_type or ""))
        for entry, outcome in zip(enum.entries, outcomes, strict=True):
            if not entry.listed:
                if entry.doubt and entry.doubt.code == "missing-members" and not is_open:
                    yield Unreadable(self._line(at))
                continue
            if enum.source.anchor:
                head = _DEFINE.match(self._text, int(enum.source.anchor))
                found = head.end() if head else None
            else:
                found = self._next(entry.name, at, end)
            at = found or at
            if entry.branches or (details.place and not self._macros.is_compiled(details.place)):
                yield Condition(self._line(at), self._line(at))
            yield Constant(
                entry.name.removeprefix("#"),
                self._line(at),
                None if outcome.unproven or (is_open and not entry.expression) else outcome.value,
                group,
                kind,
                self._spelling(entry, found),
                counted=entry.expression is None,
            )

    def _next(self, word: str, start: int, end: int) -> int | None:
        """Where the first such token within a span ends."""
        mentions = self._mentions.get(word, [])
        index = bisect_left(mentions, start + 1)
        return mentions[index] if index < len(mentions) and mentions[index] <= end else None

    def _line(self, offset: int) -> int:
        return bisect_right(self._lines, offset)

    def _spelling(self, entry: Entry, name_end: int | None) -> Spelling | None:
        if name_end is None or not _PLAIN.fullmatch(entry.expression or ""):
            return None
        found = _LITERAL.match(self._text, name_end)
        if not found:
            return None
        line = self._line(found.start("literal"))
        before = self._text[self._lines[line - 1] : found.start("literal")]
        return Spelling(line, len(before.encode()), found["literal"])
