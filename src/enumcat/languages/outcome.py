"""The result of working out one value, in any language."""

from msgspec import Struct

from enumcat.catalogue import limits
from enumcat.catalogue.findings import Doubt
from enumcat.catalogue.model import Basis, Value, value_key

HIDDEN = Doubt("hidden-values", "the pages show neither their values nor that counting is safe")
NOT_COUNTED = Doubt("not-counted", "the rules switch counting off")

_UNDECODABLE = "\N{REPLACEMENT CHARACTER}"


class Outcome(Struct, frozen=True):
    """A value and how it is known, or the doubt that keeps it unknown."""

    value: Value | None = None
    basis: Basis = "unknown"
    doubt: Doubt | None = None
    alias_of: str | None = None
    overruled: Value | None = None
    """What the page gives, where a pin says otherwise."""


class UnknownValueError(Exception):
    """An expression has no value that can be trusted. The message is a clause that says why."""

    code = "unknown-value"

    def __init__(self, reason: str, inherited: Doubt | None = None) -> None:
        super().__init__(reason)
        self.inherited = inherited

    def outcome(self, member: str, expression: str) -> Outcome:
        """The unknown value of `member`. One that rests on another shares that one's doubt."""
        shown = expression if len(expression) <= 60 else expression[:57] + "..."
        doubt = self.inherited or Doubt(self.code, f"in `{member} = {shown}`, {self}")
        return Outcome(doubt=doubt)


class UndecidedError(UnknownValueError):
    """The value depends on an `#if`, so another page that shows one has only picked a side."""

    code = "undecided-if"


def check_length(expression: str) -> None:
    """Refuse an expression that is past the limit."""
    if len(expression) > limits.EXPRESSION_LENGTH:
        raise UnknownValueError(f"the text is over {limits.EXPRESSION_LENGTH:,} characters long")


def too_deep() -> UnknownValueError:
    """The refusal of an expression that nests past the limit."""
    return UnknownValueError(f"the nesting is over {limits.EXPRESSION_DEPTH} deep")


def agree(member: str, readings: list[Outcome]) -> Outcome:
    """The outcome of a member, from the reading of each initialiser that pages give it."""
    if readings[0].doubt and readings[0].doubt.code == UndecidedError.code:
        return readings[0]
    if any(isinstance(each.value, str) and _UNDECODABLE in each.value for each in readings):
        reason = f"the text of {member} has bytes that are no character in the page's encoding"
        return Outcome(doubt=Doubt("undecodable-value", reason))
    known = [reading for reading in readings if reading.value is not None]
    if len({value_key(reading.value) for reading in known}) > 1:
        values = " and ".join(dict.fromkeys(repr(reading.value) for reading in known))
        return Outcome(doubt=Doubt("conflicting-pages", f"pages give {member} as {values}"))
    return (known or readings)[0]


def pinned(value: Value, from_page: Outcome) -> Outcome:
    """A pin wins over the page, but remembers a value that it contradicts."""
    overruled = from_page.value if value_key(from_page.value) != value_key(value) else None
    return Outcome(value, "pinned", overruled=overruled)
