"""The user's code as a list of constants. Each language's one reader and resolver give them."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from enumcat.catalogue import forms, names
from enumcat.catalogue.findings import (
    Declaration,
    Embedded,
    Finding,
    LiteralSpan,
    Shape,
    Unparsed,
)
from enumcat.catalogue.model import Source, Value, integer_of
from enumcat.languages.integers import IntType
from enumcat.languages.outcome import Outcome
from enumcat.languages.protocol import Code, Ruling
from enumcat.languages.registry import language_named

_DIGITS = re.compile(r"-?(?:0|[1-9][0-9]{0,19})")


class Group(NamedTuple):
    """What holds some constants together."""

    path: names.Path = ()
    shape: Shape = Shape.CONSTANTS
    line: int = 0
    """What tells it from another of the same name, or of none."""
    is_unnumbered: bool = False
    """It writes no number and asks for no layout, so its code may go by the names alone."""


class Constant(Struct, frozen=True, kw_only=True):
    """One named value. It is None where the code does not give it."""

    name: str
    line: int
    value: Value | None
    group: Group = Group()
    expression: str | None = None
    text: str | None = None
    """The string that it stands for, besides a number."""
    type: IntType | None = None
    literal: LiteralSpan | None = None
    counted: bool = False
    is_conditional: bool = False

    def value_like(self, other: Value | None) -> Value | None:
        """What it stands for where upstream has such a value: its string, or its digits' number."""
        if isinstance(other, str) and self.text is not None:
            return self.text
        if isinstance(self.value, str) and self.is_number and integer_of(other) is not None:
            return int(self.value)
        return self.value

    @property
    def string(self) -> str | None:
        """The string that it is, or that it is written as."""
        if isinstance(self.value, str):
            return self.value
        return self.text

    @property
    def is_number(self) -> bool:
        """Whether it may be a number, if only one that is written as a string."""
        return not isinstance(self.value, str) or bool(_DIGITS.fullmatch(self.value))


def read_code(text: str, file: str, language: str, *, is_checked: bool = True) -> list[Finding]:
    """What one file holds. One that is not checked only supplies values to the others."""
    form = forms.CODE if is_checked else forms.LISTING
    suffix = posixpath.splitext(file)[1].removeprefix(".").lower()
    code = Code(text, form, Source(file, None, ""), label=suffix, path=file)
    try:
        findings = list(language_named(language).read(code))
    except RecursionError:
        return [Unparsed(file, 1)]
    for found in findings.copy():
        if isinstance(found, Embedded):
            findings += read_code(found.text, file, found.language, is_checked=is_checked)
    return findings


def constants_in(
    findings: Sequence[Finding], language: str, files: set[str]
) -> dict[str, list[Constant]]:
    """The constants of some files, by file. The findings of all files may supply their values."""
    resolver = language_named(language).resolver(findings)
    sightings = [
        resolver.decide_ifs(found)
        for found in findings
        if isinstance(found, Declaration)
        and (found.language, found.shape) == (language, Shape.ENUM)
        and found.form.documents
        and resolver.is_compiled(found)
    ]
    declarations = [*resolver.enums_among(sightings, lambda enum: None), *resolver.constants()]
    declarations = [
        resolver.placed(found) if found.source.page in files else found for found in declarations
    ]
    outcomes = resolver.outcomes(declarations, [Ruling()] * len(declarations))
    by_file: dict[str, list[Constant]] = {}
    for declaration, own in zip(declarations, outcomes, strict=True):
        if declaration.source.page in files:
            by_file.setdefault(declaration.source.page, []).extend(_constants(declaration, own))
    return by_file


def _constants(declaration: Declaration, outcomes: list[Outcome]) -> Iterator[Constant]:
    group = _group(declaration)
    for entry, outcome in zip(declaration.entries, outcomes, strict=True):
        written = entry.written
        if written is None or not entry.listed:
            continue
        value = outcome.value
        if value is None and group.shape is Shape.ENUM:
            value = written.carries
        if value is None and entry.name.islower() and group.shape is not Shape.ENUM:
            continue  # It is a variable.
        text = entry.name if group.shape is Shape.NAMES else written.carries
        yield Constant(
            name=entry.name,
            line=written.line,
            value=value,
            group=group,
            expression=entry.expression,
            text=text if isinstance(text, str) else None,
            type=outcome.type,
            literal=written.literal if value is not None else None,
            counted=written.literal is None
            and (not entry.expression or outcome.basis == "counted"),
            is_conditional=written.is_conditional,
        )


def _group(declaration: Declaration) -> Group:
    in_file = declaration.in_file
    name = declaration.details.alias or declaration.name or declaration.scope
    if in_file is None:
        return Group(names.split(name), declaration.shape)
    path = names.split(name)[len(names.split(".".join(in_file.module))) :]
    line = 0 if declaration.shape is Shape.CONSTANTS else in_file.line
    return Group(path, declaration.shape, line, in_file.is_unnumbered)
