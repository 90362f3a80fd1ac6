"""Writing upstream's value in place of a literal, and changing no other byte."""

import re
from collections.abc import Sequence

from enumcat.catalogue.model import integer_of
from enumcat.languages.bindings import Spelling
from enumcat.languages.integers import UNSEEN, IntType
from enumcat.mirrors.pairing import Mirror

_LITERAL = re.compile(
    r"""[-+]?\ *+ (?: (?P<hex>0[xX]) (?P<hex_digits>[\da-fA-F_']*[\da-fA-F])
                    | (?P<radix>0[bBoO]|0(?=\d))? (?P<digits>[\d_']*\d) )
        (?P<suffix>\w*)""",
    re.VERBOSE,
)
_BOM = "\ufeff".encode()


def with_new_literals(text: str, mirrors: Sequence[Mirror]) -> str:
    """A file's text with upstream's value for each of some mirrors."""
    data = text.encode(errors="surrogateescape")
    mark = _BOM if data.startswith(_BOM) else b""
    lines = data.removeprefix(mark).splitlines(keepends=True)
    edits = {each.constant.literal: new_literal(each) for each in mirrors}
    for old in sorted(filter(None, edits), reverse=True):
        line, end = lines[old.line - 1], old.column + len(old.text.encode())
        lines[old.line - 1] = line[: old.column] + (edits[old] or old.text).encode() + line[end:]
    return (mark + b"".join(lines)).decode(errors="surrogateescape")


def new_literal(mirror: Mirror) -> str | None:
    """Upstream's value as the constant would spell it, or None if its type may not hold that."""
    constant, value = mirror.constant, integer_of(mirror.member.value)
    if constant.literal is None or value is None:
        return None
    kind = constant.type
    if kind == UNSEEN and not _fits_wherever(integer_of(constant.value) or 0, value):
        return None
    if kind and not kind.holds(value):
        if not -(1 << kind.bits - 1) <= value < 1 << kind.bits:
            return None
        value = kind.convert(value)
    return _respelled(constant.literal, value)


def _fits_wherever(old: int, new: int) -> bool:
    """Whether every integer type that holds the old value holds the new one."""
    kinds = (IntType(bits, signed) for bits in (8, 16, 32, 64) for signed in (True, False))
    return all(kind.holds(new) for kind in kinds if kind.holds(old))


def _respelled(old: Spelling, value: int) -> str | None:
    """A value in the radix, width and case of a literal, and with its suffix."""
    found = _LITERAL.fullmatch(old.text)
    if not found or (value < 0 and "u" in found["suffix"].lower()):
        return None
    radix = found["hex"] or found["radix"] or ""
    digits = found["hex_digits"] or found["digits"]
    style = {"": "d", "0": "o"}.get(radix) or radix[1].lower()
    width = len(re.sub("[_']", "", digits)) if radix else 0
    new = f"{abs(value):0{width}{style}}"
    sign = "-" if value < 0 else ""
    return f"{sign}{radix}{new.upper() if digits.isupper() else new}{found['suffix']}"
