"""A C header, which is valid C++ too."""

import re
from collections.abc import Iterator, Sequence
from hashlib import sha256

from enumcat.catalogue.model import Bytes, Value
from enumcat.languages.integers import INT, LONG, UNSIGNED_LONG
from enumcat.reports.escaping import printable
from enumcat.reports.exports.shaping import Shaped, ShapedMember, TargetRules

_RESERVED = """
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
    char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr
    constinit continue decltype default defined delete do double dynamic_cast else enum explicit
    export extern false float for friend goto if inline int long mutable namespace new noexcept not
    not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires
    restrict return short signed sizeof static static_assert static_cast struct switch template this
    thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned using
    virtual void volatile wchar_t while xor xor_eq NULL EOF errno linux unix i386 main std
"""


def _fits(value: Value) -> bool:
    if isinstance(value, Bytes):
        return False
    return not isinstance(value, int) or LONG.lowest <= value <= UNSIGNED_LONG.highest


DIALECT = TargetRules("C", frozenset(_RESERVED.split()), _fits, flat=True)


def write(enums: Sequence[Shaped], origin: str) -> Iterator[str]:
    """The lines of the header."""
    yield from (_comment(f"The enums of {printable(origin)}. Written by enumcat. Do not edit."), "")
    body = [line for shaped in enums for line in _block(shaped)]
    # The guard is named for the content, or one of two exports could silently stand for both.
    digest = sha256("\n".join(body).encode(errors="replace")).hexdigest()[:12]
    guard = re.sub(r"[^A-Z0-9]+", "_", f"ENUMCAT {origin} {digest} H".upper())
    yield from (f"#ifndef {guard}", f"#define {guard}", *body, "", "#endif")


def _block(shaped: Shaped) -> Iterator[str]:
    yield from ("", _comment(shaped.comment))
    yield from _enum(shaped)
    yield from map(_comment, shaped.omissions)


def _enum(shaped: Shaped) -> Iterator[str]:
    enumerators = [constant for constant in shaped.constants if _is_int(constant.value)]
    macros = [constant for constant in shaped.constants if not _is_int(constant.value)]
    if enumerators:
        if shaped.enum.name:
            yield f"enum {shaped.name} {{"
        else:
            yield "enum {"
        for enumerator in enumerators:
            yield _line(f"    {enumerator.name} = {_literal(enumerator.value)},", enumerator)
        yield "};"
    if macros:
        yield _comment("A C enumerator must be an int, so these members are macros.")
        for macro in macros:
            yield _line(f"#define {macro.name} {_literal(macro.value)}", macro)


def _is_int(value: Value) -> bool:
    return isinstance(value, int) and INT.holds(value)


def _literal(value: Value) -> str:
    if isinstance(value, str):
        safe = (
            chr(byte) if 32 <= byte < 127 and chr(byte) not in '"\\?' else f"\\{byte:03o}"
            for byte in value.encode()
        )
        return f'"{"".join(safe)}"'
    if isinstance(value, float):
        return f"({value!r})"
    assert not isinstance(value, Bytes)  # `_fits` has ruled it out.
    if INT.holds(value):
        suffix = ""
    elif LONG.holds(value):
        suffix = "LL"
    else:
        suffix = "ULL"
    if value in (INT.lowest, LONG.lowest):  # The digits alone would be of a wider type.
        return f"({value + 1}{suffix} - 1)"
    if value < 0 and suffix:
        return f"({value}{suffix})"
    return f"{int(value)}{suffix}"


def _line(code: str, constant: ShapedMember) -> str:
    if constant.comment:
        return f"{code} {_comment(constant.comment)}"
    return code


def _comment(text: str) -> str:
    """A comment that its text can neither close, nor nest in, nor spoil with a trigraph."""
    return "/* " + re.sub(r"\*(?=/)|/(?=\*)|\?(?=\?)", r"\g<0> ", text) + " */"
