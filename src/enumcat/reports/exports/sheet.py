"""CSV, one row for each member."""

import csv
import io
from collections.abc import Sequence

from enumcat.catalogue import names
from enumcat.catalogue.model import Enum, Value
from enumcat.reports.escaping import sheet_cell
from enumcat.reports.values import hexadecimal, spelled

_COLUMNS = (
    "enum",
    "member",
    "value",
    "hex",
    "basis",
    "expression",
    "alias_of",
    "deprecated",
    "description",
    "assumed",
    "guess",
)

START = ",".join(_COLUMNS[:5])
"""How every sheet begins."""


def write(enums: Sequence[Enum]) -> str:
    """The sheet. An unknown value is an empty cell beside the basis `unknown`."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for enum in enums:
        for member in enum.members:
            who = (names.title(enum.name, enum.scope), member.name)
            facts = (
                member.basis,
                member.expression,
                member.alias_of,
                member.deprecated,
                member.description,
                "true" if member.assumed else "",
            )
            value = _value(member.value), sheet_cell(hexadecimal(member.value))
            cells = [sheet_cell(cell or "") for cell in facts]
            writer.writerow([*map(sheet_cell, who), *value, *cells, _value(member.guess)])
    return text.getvalue()


def _value(value: Value | None) -> str:
    if isinstance(value, str):
        return sheet_cell(value)
    if value is None:
        return ""
    return spelled(value)
