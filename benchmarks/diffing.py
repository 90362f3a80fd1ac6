"""`diff` on growing catalogues, with a tenth of the enums renamed and a member added to each."""

import json
from pathlib import Path

from benchmarks.timing import ENUMCAT, Command, compare

MEMBERS_EACH = 10


def _enum(index: int, *, newer: bool) -> str:
    renamed = newer and index % 10 == 0
    # All enums share a member's name, which is the hard case for pairing them.
    names = ["NONE", *(f"E{index}_{at}" for at in range(1, MEMBERS_EACH + renamed))]
    listed = [{"name": name, "value": at, "basis": "stated"} for at, name in enumerate(names)]
    return json.dumps({"name": f"{'Renamed' if renamed else 'Enum'}{index}", "members": listed})


def _write(path: Path, members: int, *, newer: bool) -> Path:
    """Piece by piece, since a child's peak memory starts from that of this process."""
    with path.open("w") as file:
        file.write('{"format": 1, "enums": [')
        for index in range(members // MEMBERS_EACH):
            file.write("," * bool(index) + _enum(index, newer=newer))
        file.write("]}")
    return path


def run(scratch: Path) -> None:
    """Print one table."""
    commands: dict[str, Command] = {}
    for members in (25_000, 100_000, 400_000):
        old = _write(scratch / f"old-{members}.json", members, newer=False)
        new = _write(scratch / f"new-{members}.json", members, newer=True)
        commands[f"{members:,} members"] = [ENUMCAT, "diff", old, new]
    compare("Diffing two catalogues", commands, rounds=3)
