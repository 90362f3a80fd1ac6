"""A list that is not in source order may use a member before it shows it."""

import re

from msgspec.structs import replace

from enumcat.catalogue.findings import Declaration, Entry

_NAME = re.compile(r"[A-Za-z_]\w*")


def with_uses_last(enum: Declaration) -> Declaration:
    """The enum with each member behind those that its initialiser names, as in any source."""
    positions = {entry.name: at for at, entry in enumerate(enum.entries) if entry.name}
    ordered: list[Entry] = []
    entered: set[int] = set()
    pending = [(at, False) for at in reversed(range(len(enum.entries)))]
    while pending:
        at, is_ready = pending.pop()
        if is_ready:
            ordered.append(enum.entries[at])
        elif at not in entered:
            entered.add(at)
            used = _NAME.findall(enum.entries[at].expression or "")
            pending.append((at, True))
            pending += ((positions[name], False) for name in reversed(used) if name in positions)
    return replace(enum, entries=tuple(ordered))
