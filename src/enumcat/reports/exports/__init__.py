"""A catalogue as code or as a sheet. No value is ever invented to make the result complete."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from enumcat.catalogue.model import Catalogue, Enum, Notice
from enumcat.reports.exports import c, python, rust, sheet, template
from enumcat.reports.exports.shaping import TargetRules, common_prefix, shape, without_prefix

Target: TypeAlias = Literal["python", "c", "rust", "csv"]
Prefixes: TypeAlias = bool | str | Sequence[str]
"""What to drop from members' names. True is whatever all members of an enum share."""

_LANGUAGES = {"python": python, "c": c, "rust": rust}


class Exported(NamedTuple):
    """The text of an export, and a warning for each enum that lacks members in it."""

    text: str
    warnings: tuple[Notice, ...]
    enums: int
    """How many it holds."""


def dialect_of(target: Target | Path) -> TargetRules:
    """The limits of a target's language."""
    if isinstance(target, Path) or target not in _LANGUAGES:
        return template.DIALECT
    rules: TargetRules = _LANGUAGES[target].DIALECT
    return rules


# A licence may have been put above the mark, but no code.
_MARKED = re.compile(
    r"""(?> \s | \#(?!\w).* | //.* | /\*(?s:.*?)\*/ )*?
        (?: \"{3} | (?://|/\*)\ The\ enums\ of\ .*\ ) Written\ by\ enumcat\.\ Do\ not\ edit\.""",
    re.VERBOSE,
)


def is_an_export(text: str) -> bool:
    """Whether one of the built-in targets wrote the text."""
    return bool(_MARKED.match(text)) or text.startswith(sheet.START)


def export_enums(
    catalogue: Catalogue,
    enums: Sequence[Enum],
    target: Target | Path,
    *,
    strip_prefix: Prefixes = False,
) -> Exported:
    """Some of a catalogue's enums in one of the targets, or by the template in a file."""
    language = None if isinstance(target, Path) else _LANGUAGES.get(target)
    dialect = dialect_of(target)
    reserved = dialect.reserved
    if strip_prefix is True:
        enums = [without_prefix(enum, reserved, [common_prefix(enum, reserved)]) for enum in enums]
    elif strip_prefix:
        given = [strip_prefix] if isinstance(strip_prefix, str) else strip_prefix
        enums = [without_prefix(enum, reserved, given) for enum in enums]
    if target == "csv":
        return Exported(sheet.write(enums), (), len(enums))
    shaped, warnings = shape(enums, dialect)
    if language:
        origin = " ".join(filter(None, (catalogue.library, catalogue.release)))
        text = "".join(
            f"{line}\n" for line in language.write(shaped, origin or "the documentation")
        )
    else:
        text = template.render(Path(target), catalogue, shaped)
    return Exported(text, tuple(warnings), len(enums))
