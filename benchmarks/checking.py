"""`check` on growing bindings, whose names have lost their prefix and changed case."""

import json
from pathlib import Path

from benchmarks.timing import ENUMCAT, Command, compare

MEMBERS_EACH = 10


def _members(index: int) -> list[str]:
    """All enums share some members' names, which is the hard case for pairing them."""
    return ["None", "Default", *(f"Item{index}Of{at}" for at in range(2, MEMBERS_EACH))]


def _write(folder: Path, members: int) -> list[Path]:
    catalogue, binding = folder / f"check-{members}.json", folder / f"check-{members}.rs"
    with catalogue.open("w") as upstream, binding.open("w") as code:
        upstream.write('{"format": 1, "enums": [')
        for index in range(members // MEMBERS_EACH):
            listed = [
                {"name": f"LIB_SORT{index}_{name.upper()}", "value": at, "basis": "stated"}
                for at, name in enumerate(_members(index))
            ]
            enum = {"name": f"lib_sort{index}", "members": listed}
            upstream.write("," * bool(index) + json.dumps(enum))
            code.write(f"pub enum Sort{index} {{ {', '.join(_members(index))} }}\n")
        upstream.write("]}")
    return [catalogue, binding]


def run(scratch: Path) -> None:
    """Print one table."""
    commands: dict[str, Command] = {
        f"{members:,} constants": [ENUMCAT, "check", *_write(scratch, members)]
        for members in (1_000, 10_000, 100_000)
    }
    compare("Checking a binding against as many members", commands, rounds=3)
