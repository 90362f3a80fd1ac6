"""What pairing finds: mirrors, and the strays that only look like them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from enumcat.bindings.codebase import Binding
from enumcat.bindings.constants import Constant
from enumcat.bindings.upstream import Original
from enumcat.catalogue.model import Member, Value

StrayKind: TypeAlias = Literal["unpaired", "unknown-member"]


class Mirror(NamedTuple):
    """A constant, and the place of its member in an enum."""

    binding: Binding
    constant: Constant
    enum: Original
    position: int
    why: str = ""
    symbol: Member | None = None
    """The member whose symbol the constant takes, as in `C.NAME`, in place of a number."""
    is_named: bool = True
    """Its own name or its family's names the enum. Otherwise only the members' names agree."""
    is_loose: bool = False
    """Its name is only like the member's."""

    @property
    def member(self) -> Member:
        """The upstream member."""
        return self.enum.members[self.position]

    @property
    def value(self) -> Value | None:
        """The constant's value, in the form in which upstream's can be compared with it."""
        if self.symbol:
            return self.symbol.value_or_guess
        return self.constant.value_like(self.member.value_or_guess)

    @property
    def is_removed(self) -> bool:
        """Whether only an earlier release has the member."""
        return self.position >= self.enum.size

    @property
    def is_compared(self) -> bool:
        """Whether it is known to be right, or known to be wrong."""
        is_known = None not in (self.value, self.member.value_or_guess)
        return is_known or self.is_removed or self.symbol is self.member


class Stray(NamedTuple):
    """Some constants that look like mirrors, and have no member to be compared with."""

    kind: StrayKind
    binding: Binding
    constants: Sequence[Constant]
    line: int
    title: str
    enum: Original | None
    cause: str | None = None
