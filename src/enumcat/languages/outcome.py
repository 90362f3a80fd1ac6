"""The result of working out one value in any language, and the order in which that is done."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from enumcat.catalogue import limits
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import Doubt, Entry
from enumcat.catalogue.model import Basis, Value, value_key

if TYPE_CHECKING:
    from enumcat.languages.integers import IntType

NO_NUMBER = Doubt(WarningCode.UNKNOWN_VALUE, "the enum's members stand for no number")
HIDDEN = Doubt(
    WarningCode.HIDDEN_VALUES, "the pages show neither their values nor that counting is safe"
)
NOT_COUNTED = Doubt(WarningCode.NOT_COUNTED, "the rules switch counting off")

_UNDECODABLE = "\N{REPLACEMENT CHARACTER}"
_OBFUSCATED = re.compile(r"\[email\sprotected\W{0,2}\]")


class Outcome(Struct, frozen=True):
    """A value and how it is known, or the doubt that keeps it unknown."""

    value: Value | None = None
    basis: Basis = "unknown"
    doubt: Doubt | None = None
    alias_of: str | None = None
    overruled: Value | None = None
    """What the page gives, where a pin says otherwise."""
    unproven: bool = False
    """The value depends on something that only looks right. `resolve/guesses.py` acts on this."""
    conditional: bool = False
    """The value depends on a decided condition, which a generator may have decided otherwise."""
    type: "IntType | None" = None

    def derived_from(self, others: "Sequence[Outcome | Entry]") -> "Outcome":
        """The outcome with the marks of all that it is worked out from."""
        if self.value is None:
            return self
        outcome = self
        for other in others:
            if other.unproven:
                outcome = replace(outcome, unproven=True)
            if other.conditional:
                outcome = replace(outcome, conditional=True)
        return outcome


class UnknownValueError(Exception):
    """An expression has no value that can be trusted. The message is a clause that says why."""

    code = WarningCode.UNKNOWN_VALUE

    def __init__(self, reason: str, inherited: Doubt | None = None) -> None:
        super().__init__(reason)
        self.inherited = inherited

    def outcome(self, member: str, expression: str) -> Outcome:
        """The unknown value of `member`. One that depends on another shares that one's doubt."""
        shown = expression if len(expression) <= 60 else expression[:57] + "..."
        doubt = self.inherited or Doubt(self.code, f"in `{member} = {shown}`, {self}")
        return Outcome(doubt=doubt)


class UndecidedError(UnknownValueError):
    """The value depends on an `#if`, so another page that shows one has only picked a side."""

    code = WarningCode.UNDECIDED_IF


def check_length(expression: str) -> None:
    """Refuse an expression that is past the limit."""
    if len(expression) > limits.EXPRESSION_LENGTH:
        raise UnknownValueError(f"the text is over {limits.EXPRESSION_LENGTH:,} characters long")


def too_deep() -> UnknownValueError:
    """The refusal of an expression that nests past the limit."""
    return UnknownValueError(f"the nesting is over {limits.EXPRESSION_DEPTH} deep")


def agree(member: str, readings: list[Outcome]) -> Outcome:
    """The outcome of a member, from the reading of each initialiser that pages give it."""
    first = readings[0]
    if len(readings) == 1 and not isinstance(first.value, str):
        return first
    if first.conditional or (first.doubt and first.doubt.code == UndecidedError.code):
        return first  # Any other page has only picked a side.
    for reading in readings:
        if reason := _why_garbled(member, reading.value):
            return Outcome(doubt=Doubt(WarningCode.UNDECODABLE_VALUE, reason))
    known = [reading for reading in readings if reading.value is not None]
    if len({value_key(reading.value) for reading in known}) > 1:
        values = " and ".join(dict.fromkeys(repr(reading.value) for reading in known))
        return Outcome(
            doubt=Doubt(WarningCode.CONFLICTING_PAGES, f"pages give {member} as {values}")
        )
    if not known:
        return first
    return known[0]


def _why_garbled(member: str, value: Value | None) -> str | None:
    if not isinstance(value, str):
        return None
    if _UNDECODABLE in value:
        return f"the text of {member} has bytes that are no character in the page's encoding"
    if _OBFUSCATED.search(value):
        return f"the host has obfuscated the text of {member}, as if it were an email address"
    return None


def unless_disputed(entries: Sequence[Entry], outcomes: list[Outcome]) -> list[Outcome]:
    """A name with two values, as in both arms of a condition, has none that can be trusted."""
    first: dict[str, Outcome] = {}
    disputed = set()
    for entry, outcome in zip(entries, outcomes, strict=True):
        if entry.name and first.setdefault(entry.name, outcome).value != outcome.value:
            disputed.add(entry.name)
    for index, entry in enumerate(entries):
        if entry.name in disputed:
            reason = f"{entry.name} is defined in more than one way"
            outcomes[index] = Outcome(doubt=Doubt(UndecidedError.code, reason))
    return outcomes


def pinned(value: Value, from_page: Outcome) -> Outcome:
    """A pin wins over the page, but remembers a confirmed value that it contradicts."""
    if from_page.unproven or value_key(from_page.value) == value_key(value):
        return Outcome(value, "pinned")
    return Outcome(value, "pinned", overruled=from_page.value)


class NeededFirstError(Exception):
    """Raised by a task to have another one run, after which it is called again."""

    def __init__(self, task: Callable[[], None]) -> None:
        self.task = task


def run_all(tasks: Iterable[Callable[[], None]]) -> None:
    """Run each task to its end. A task that meets a cycle must not wait."""
    for first in tasks:
        stack = [first]
        while stack:
            try:
                stack[-1]()
                stack.pop()
            except NeededFirstError as needed:
                stack.append(needed.task)
