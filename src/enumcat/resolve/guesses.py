"""The one place that tells a value from a guess.

A parser or a language marks an entry as `unproven` where it sees a reason, and the evaluators pass
that mark on to all that is worked out from it. What is still marked at the end is a guess.
"""

from msgspec.structs import replace

from enumcat.catalogue.findings import Declaration
from enumcat.catalogue.model import Member
from enumcat.languages.outcome import Outcome
from enumcat.languages.protocol import Ruling


def mark_unproven(enum: Declaration, ruling: Ruling) -> Declaration:
    """The enum as it goes to its evaluator: only source code or the user can prove a count."""
    if ruling.vouched:
        entries = [replace(entry, unproven=False) for entry in enum.entries]
    elif enum.form.is_code:
        return enum
    else:
        entries = [
            replace(entry, unproven=entry.unproven or entry.expression is None)
            for entry in enum.entries
        ]
    return replace(enum, entries=tuple(entries))


def valued_member(name: str, outcome: Outcome, *, assume: bool) -> Member:
    """A member with its value or its guess. With `assume`, the user vouches for every guess."""
    if outcome.unproven and not assume:
        return Member(name=name, value=None, basis="unknown", guess=outcome.value)
    return Member(name=name, value=outcome.value, basis=outcome.basis, assumed=outcome.unproven)
