"""Catalogues of every format that enumcat has written, each read as one of today's."""

from collections.abc import Callable
from typing import Any, TypeAlias

_Json: TypeAlias = dict[str, Any]


def migrate(catalogue: _Json) -> _Json:
    """Bring a decoded file up to the current format, one step at a time."""
    while catalogue["format"] in _STEPS:
        _STEPS[catalogue["format"]](catalogue)
        catalogue["format"] += 1
    return catalogue


def _take_guesses_out_of_values(catalogue: _Json) -> None:
    """Format 1 kept a guess in `value`, and marked it as assumed."""
    for enum in catalogue["enums"]:
        for member in enum["members"]:
            if member.get("assumed"):
                member.update(guess=member["value"], value=None, basis="unknown", assumed=False)
                if not member.get("expression"):
                    member["alias_of"] = None  # Only the guess made it an alias.


# Each step leads from its format to the next. It works on plain JSON, so that it stays true
# when the records change.
_STEPS: dict[int, Callable[[_Json], None]] = {1: _take_guesses_out_of_values}
