"""The source around an enum, whose unread declarations may hide an outer name."""

import re

from msgspec import Struct

# A base clause, a `using`, or an inline namespace.
_BORROWS = re.compile(
    r"""(?<!enum\s) \b(?:class|struct)\s[^;{}()]{1,200}?(?<!:):(?!:)
      | \busing\s++(?:namespace|enum)\b | \binline\s++namespace\b""",
    re.VERBOSE,
)
# What stands before a name that is being declared: a type, a comma, `using a::` or `MACRO(`.
_BEFORE_A_DECLARED_NAME = re.compile(
    r"(?: (?<!\w)(?!(?:return|case|else|sizeof)\b)\w++\s | , | using\s[\w:\s]*:: | [A-Z]\( ) \s* $",
    re.VERBOSE,
)


class Surroundings(Struct, frozen=True):
    """The text up to an enum, and where each scope around it begins, outermost first."""

    text: str
    starts: tuple[int, ...]
    end: int

    def may_declare(self, name: str, depth: int) -> bool:
        """Whether the scopes below a depth seem to have a name of their own like this."""
        pattern = re.compile(rf"{re.escape(name)}\s*+[=({{;,>]")
        for found in pattern.finditer(self.text, self._start(depth), self.end):
            line = self.text[max(found.start() - 80, 0) : found.start()].rpartition("\n")[2]
            if "//" not in line and _BEFORE_A_DECLARED_NAME.search(line):
                return True
        return False

    def has_parameter(self, name: str) -> bool:
        """Whether a template around the enum has a type parameter of this name."""
        pattern = re.compile(rf"\b(?:class|typename)\s++{re.escape(name)}\s*+[,>=]")
        return bool(pattern.search(self.text, self._start(0), self.end))

    def may_borrow(self, depth: int) -> bool:
        """Whether those scopes take in the names of others."""
        return bool(_BORROWS.search(self.text, self._start(depth), self.end))

    def _start(self, depth: int) -> int:
        return self.starts[depth] if depth < len(self.starts) else self.end
