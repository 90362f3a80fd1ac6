"""A Rust module."""

from collections.abc import Iterable, Iterator, Sequence

from enumcat.catalogue.model import Bytes, Value, integer_of
from enumcat.catalogue.search import is_flags
from enumcat.languages.c.public import narrowest, texts, type_named
from enumcat.languages.integers import INT128, IntType
from enumcat.reports.escaping import printable
from enumcat.reports.exports.shaping import Shaped, ShapedMember, TargetRules

_RESERVED = """
    abstract as async await become box break const continue crate do dyn else enum extern false
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self
    Self static struct super trait true try type typeof unsafe unsized use virtual where while yield
    bool str f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 core std
"""
_RESULT = "core::result::Result"
_UNSIGNED_128 = IntType(128, signed=False)
_ALLOW = "#[allow(dead_code, non_camel_case_types, non_snake_case, non_upper_case_globals)]"


def _fits(value: Value) -> bool:
    if isinstance(value, Bytes):
        return False
    return not isinstance(value, int) or INT128.lowest <= value <= _UNSIGNED_128.highest


DIALECT = TargetRules("Rust", frozenset(_RESERVED.split()), _fits)


def write(enums: Sequence[Shaped], origin: str) -> Iterator[str]:
    """The lines of the module. It has no inner attributes, so `include!` takes it too."""
    yield f"// The enums of {printable(origin)}. Written by enumcat. Do not edit."
    for shaped in enums:
        yield from ("", f"// {shaped.comment}")
        kind = _common_type(shaped)
        # It is undefined behaviour for a Rust enum to hold a value that it does not list.
        if kind is None or is_flags(shaped.enum) or shaped.omissions:
            yield from _module(shaped, kind)
        else:
            yield from _enum(shaped, kind)


def _common_type(shaped: Shaped) -> IntType | None:
    numbers = [integer_of(constant.value) for constant in shaped.constants]
    known = [number for number in numbers if number is not None]
    if not known or len(known) < len(numbers):
        return None
    declared = type_named(texts(shaped.enum.underlying_type or ""))
    if declared and declared.bits > 1 and all(map(declared.holds, known)):
        kind = declared
    else:
        kind = narrowest(known)
    if kind == INT128:
        return None
    return kind


def _enum(shaped: Shaped, kind: IntType) -> Iterator[str]:
    variants: dict[Value, ShapedMember] = {}
    for constant in shaped.constants:
        variants.setdefault(constant.value, constant)
    yield from (
        _ALLOW,
        "#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]",
        f"#[repr({_name(kind)})]",
    )
    yield f"pub enum {shaped.name} {{"
    for variant in variants.values():
        yield _line(f"{variant.name} = {variant.value},", variant)
    yield "}"
    if aliases := [
        constant for constant in shaped.constants if variants[constant.value] is not constant
    ]:
        yield from ("// Variants cannot share a value, so aliases are constants.", _ALLOW)
        yield f"impl {shaped.name} {{"
        for alias in aliases:
            yield _line(
                f"pub const {alias.name}: Self = Self::{variants[alias.value].name};", alias
            )
        yield "}"
    yield from _try_from(shaped.name, _name(kind), variants.values())


def _try_from(name: str, number: str, variants: Iterable[ShapedMember]) -> Iterator[str]:
    """Paths are whole, since an enum may be named `Result` or `Ok`, and a variant `Error`."""
    yield "#[allow(unreachable_patterns)]"
    yield f"impl core::convert::TryFrom<{number}> for {name} {{"
    yield f"    type Error = {number};"
    yield f"    fn try_from(value: {number}) -> {_RESULT}<Self, {number}> {{"
    yield f"        {_RESULT}::Ok(match value {{"
    for variant in variants:
        yield f"            {variant.value} => {name}::{variant.name},"
    yield f"            _ => return {_RESULT}::Err(value),"
    yield from ("        })", "    }", "}")


def _module(shaped: Shaped, kind: IntType | None) -> Iterator[str]:
    yield "// Constants, since a Rust enum needs a whole list of integers and cannot combine them."
    yield from (_ALLOW, f"pub mod {shaped.name} {{")
    for constant in shaped.constants:
        yield _line(f"pub const {constant.name}: {_typed(constant.value, kind)};", constant)
    for omission in shaped.omissions:
        yield f"    // {omission}"
    yield "}"


def _typed(value: Value, kind: IntType | None) -> str:
    if isinstance(value, str):
        safe = (
            character
            if " " <= character <= "~" and character not in '"\\'
            else f"\\u{{{ord(character):x}}}"
            for character in value
        )
        return f'&str = "{"".join(safe)}"'
    if isinstance(value, bool):
        return f"bool = {str(value).lower()}"
    if isinstance(value, float):
        return f"f64 = {value!r}"
    assert not isinstance(value, Bytes)  # `_fits` has ruled it out.
    return (
        f"{_name(kind or (narrowest([value]) if INT128.holds(value) else _UNSIGNED_128))} = {value}"
    )


def _name(kind: IntType) -> str:
    return f"{'i' if kind.signed else 'u'}{kind.bits}"


def _line(code: str, constant: ShapedMember) -> str:
    if constant.comment:
        return f"    {code} // {constant.comment}"
    return f"    {code}"
