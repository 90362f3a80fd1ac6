"""Rewriting wrong literals, and no other byte."""

import re
from collections.abc import Sequence
from pathlib import Path

from enumcat.catalogue.model import integer_of
from enumcat.catalogue.store import write_atomically
from enumcat.languages.bindings import Constant, Spelling
from enumcat.mirrors.files import Binding, binding_of
from enumcat.mirrors.judging import agrees
from enumcat.mirrors.pairing import Mirror

_LITERAL = re.compile(
    r"""[-+]?\ *+ (?: (?P<hex>0[xX]) (?P<hex_digits>[\da-fA-F_']*[\da-fA-F])
                    | (?P<radix>0[bBoO]|0(?=\d))? (?P<digits>[\d_']*\d) )
        (?P<suffix>\w*)""",
    re.VERBOSE,
)
UNSAFE = "the new literal would leave this or another value wrong"

_BOM = "\ufeff".encode()


def obstacle(mirror: Mirror) -> str | None:
    """Why a wrong value cannot be rewritten, if it cannot."""
    constant = mirror.constant
    if mirror.member.is_unproven:
        return "upstream's value is only a guess"
    if constant.counted:
        return "the value is counted"
    if constant.literal is None or integer_of(mirror.member.value) is None:
        return "the value is no plain integer"
    return None if _new_literal(mirror) else "upstream's value does not fit its type"


def rewrite(
    binding: Binding, wrong: Sequence[Mirror], everything: Sequence[Mirror]
) -> Sequence[Mirror]:
    """Fix one file, and return those of its wrong mirrors that are now right.

    The new text is read before it is written. A literal stays as it was if it would not give
    upstream's value, as under a narrowing cast, or if a right constant would go wrong with it.
    """
    right = [each for each in everything if _is_right(each.constant, each)]
    while wrong:
        after = binding_of(binding.name, _edited(binding.text, wrong), binding.encoding)
        now = {(each.line, each.name): each for each in after.constants}
        hurt = {e.constant.group for e in right if not _is_right(now.get(_place(e)), e)}
        safe = [
            each
            for each in wrong
            if _is_right(now.get(_place(each)), each) and each.constant.group not in hurt
        ]
        if len(safe) < len(wrong):
            wrong = safe
        elif hurt:
            break
        else:
            write_atomically(Path(after.name), after.data)
            return safe
    return []


def _place(mirror: Mirror) -> tuple[int, str]:
    return mirror.constant.line, mirror.constant.name


def _is_right(constant: Constant | None, mirror: Mirror) -> bool:
    return constant is not None and constant.value is not None and agrees(constant, mirror.member)


def _edited(text: str, mirrors: Sequence[Mirror]) -> str:
    data = text.encode(errors="surrogateescape")
    mark = _BOM if data.startswith(_BOM) else b""
    lines = data.removeprefix(mark).splitlines(keepends=True)
    edits = {each.constant.literal: _new_literal(each) for each in mirrors}
    for old in sorted(filter(None, edits), reverse=True):
        line, end = lines[old.line - 1], old.column + len(old.text.encode())
        lines[old.line - 1] = line[: old.column] + (edits[old] or old.text).encode() + line[end:]
    return (mark + b"".join(lines)).decode(errors="surrogateescape")


def _new_literal(mirror: Mirror) -> str | None:
    old, kind, value = (
        mirror.constant.literal,
        mirror.constant.type,
        integer_of(mirror.member.value),
    )
    if old is None or value is None:
        return None
    if kind and not kind.holds(value):
        if not -(1 << kind.bits - 1) <= value < 1 << kind.bits:
            return None
        value = kind.convert(value)
    return _respelled(old, value)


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
