"""A catalogue as code or as a sheet. No value is ever invented to make the result complete."""

from collections.abc import Sequence

from enumcat.catalogue.model import Catalogue, Enum, Notice
from enumcat.reports.exports import c, python, rust, sheet
from enumcat.reports.exports.shaping import shape

_LANGUAGES = {"python": python, "c": c, "rust": rust}


def export_enums(
    catalogue: Catalogue, enums: Sequence[Enum], target: str
) -> tuple[str, list[Notice]]:
    """The text of the export, and a warning for each enum that lacks members in it."""
    if target == "csv":
        return sheet.write(enums), []
    language = _LANGUAGES[target]
    shaped, warnings = shape(enums, language.DIALECT)
    origin = " ".join(filter(None, (catalogue.library, catalogue.release))) or "the documentation"
    return "".join(line + "\n" for line in language.write(shaped, origin)), warnings
