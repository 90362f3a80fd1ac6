"""Looking members up by name or by value, and splitting a value into flags."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from enumcat.catalogue import names
from enumcat.catalogue.errors import MissingError
from enumcat.catalogue.model import Catalogue, Enum, Member, Value, integer_of

_WIDTHS = (8, 16, 32, 64)
# As in `3 << 5` or `(0x03u << MODE_SHIFT)`.
_SHIFTED = re.compile(r"[( ]*(?:0[xX]0*)?(?P<count>\d+)[uUlL]*[) ]*<<[( ]*(?P<shift>[\w:]+)[) ]*")
_MASKS = frozenset({"mask", "msk", "all", "both"})


class Hit(NamedTuple):
    """One member that matches, or several flags that together make the value."""

    enum: Enum
    members: tuple[Member, ...]
    bits: int | None = None
    """The width at which the query is the unsigned spelling of the member's negative value."""


def select(catalogue: Catalogue, glob: str, *, by_member: bool = True) -> list[Enum]:
    """The enums that a glob names. Failing any, those that hold a member that it names.

    Without `by_member`, only an anonymous enum answers to its members.
    """
    # The case of letters is ignored only if the exact spelling finds nothing.
    for spell in (str, str.lower):
        named, holders = [], []
        for enum in catalogue.enums:
            if _names_any(glob, names.paths_of(enum), spell):
                named.append(enum)
            elif by_member or not enum.name:
                paths = ((*names.path_of(enum), member.name) for member in enum.members)
                if not named and _names_any(glob, paths, spell):
                    holders.append(enum)
        if named or holders:
            return named or holders
    return []


def _names_any(glob: str, paths: Iterable[names.Path], spell: Callable[[str], str]) -> bool:
    return any(names.matches(spell(glob), tuple(map(spell, path))) for path in paths)


def enums_named(
    catalogue: Catalogue, globs: Iterable[str], label: str, *, by_member: bool = True
) -> list[Enum]:
    """The enums that some globs pick, in their own order. Each glob must pick one."""
    picked: set[int] = set()
    for glob in globs:
        found = select(catalogue, glob, by_member=by_member)
        if not found:
            if by_member:
                known = all_names(catalogue)
            else:
                known = (enum.name or "" for enum in catalogue.enums)
            raise MissingError(f"{label} has no enum {glob}{names.did_you_mean(glob, known)}")
        picked.update(map(id, found))
    return [enum for enum in catalogue.enums if id(enum) in picked]


def find(catalogue: Catalogue, query: str) -> Iterator[Hit]:
    """The members with the query for a value or a guess, or in their qualified name."""
    number = parse_number(query)
    negatives = _negatives_spelled_as(number) if isinstance(number, int) else {}
    wanted, is_glob = "::".join(names.split(query)).lower(), names.is_glob(query)
    for enum in catalogue.enums:
        owner = tuple(map(str.lower, names.path_of(enum)))
        for member in enum.members:
            path = (*owner, member.name.lower())
            is_named = number is None and _is_named(path, wanted, is_glob=is_glob)
            if is_named or _has_value(member, query, number):
                yield Hit(enum, (member,))
            elif bits := negatives.get(integer_of(member.value_or_guess)):
                yield Hit(enum, (member,), bits)
        if isinstance(number, int) and len(flags := split_flags(enum, number)) > 1:
            yield Hit(enum, flags)


def _has_value(member: Member, query: str, number: int | float | None) -> bool:
    value = member.value_or_guess
    if isinstance(value, str):
        return value.lower() == query.lower()
    return number is not None and not isinstance(value, bool) and value == number


def _is_named(path: names.Path, wanted: str, *, is_glob: bool) -> bool:
    if is_glob:
        return names.matches(wanted, path) or names.matches(wanted, path[:-1])
    return bool(wanted) and wanted in "::".join(path)


def _negatives_spelled_as(number: int) -> dict[int | None, int]:
    """`0xf9` is -7 in 8 bits."""
    return {number - 2**bits: bits for bits in _WIDTHS if 2 ** (bits - 1) <= number < 2**bits}


def parse_number(text: str) -> int | float | None:
    """A number as C or Python would write it, if the text is one."""
    if re.fullmatch(r"-?\d{1,300}\.\d+", text):
        return float(text)
    digits = re.sub(r"(?<=[\da-f])[ul]+$", "", text.lower())
    try:
        return int(digits, 10 if digits.lstrip("-").isdecimal() else 0)
    except ValueError:
        return None


def is_flags(enum: Enum) -> bool:
    """Whether the members are bits to combine: as the page says, or as their values suggest."""
    if enum.flags:
        return True
    if _has_a_field(enum) or _counts_past_a_bit(enum):
        return False
    numbers = {integer_of(member.value_or_guess) or 0 for member in enum.members}
    bits = {number for number in numbers if number > 0 and number.bit_count() == 1}
    others = {number for number in numbers if number > 0} - bits
    shifted, combined = _values_written_with("<<", enum), _values_written_with("|", enum)
    if bits & shifted:
        return len(bits) > 1
    # 1, 2, 3, 4 is counting, unless the page spells the 3 as a combination.
    fewest_bits = 2 if combined else 3
    return len(bits) >= fewest_bits and 2 * len(others - combined) < len(bits) - 1


def _values_written_with(sign: str, enum: Enum) -> set[Value | None]:
    return {member.value_or_guess for member in enum.members if sign in (member.expression or "")}


def _counts_past_a_bit(enum: Enum) -> bool:
    """Whether counting gives a member several bits. A closing count may have them."""
    for member in enum.members[:-1]:
        number = integer_of(member.value_or_guess) or 0
        if member.is_counted and not member.expression and number.bit_count() > 1:
            return True
    return False


def _has_a_field(enum: Enum) -> bool:
    """Whether members count up within some bits, as `1 << 5`, `2 << 5` and `3 << 5` do."""
    by_shift: dict[str, set[str]] = {}
    for member in enum.members:
        shifted = _SHIFTED.fullmatch(member.expression or "")
        if shifted and _MASKS.isdisjoint(names.words(member.name)):
            by_shift.setdefault(shifted["shift"], set()).add(shifted["count"])
    return any(group >= {"1", "2", "3"} or group == {"0", "1", "2"} for group in by_shift.values())


def split_flags(enum: Enum, value: int) -> tuple[Member, ...]:
    """The single-bit members that make up the value exactly, or none."""
    if any(member.value_or_guess == -(2**31) for member in enum.members):
        value = _unsigned(value)
    if value <= 0 or not is_flags(enum):
        return ()
    by_bit: dict[int, Member] = {}
    for member in enum.members:
        bit = _unsigned(integer_of(member.value_or_guess) or 0)
        if bit > 0 and bit.bit_count() == 1 and bit & value:
            by_bit.setdefault(bit, member)
    if sum(by_bit) != value:
        return ()
    return tuple(by_bit[bit] for bit in sorted(by_bit))


def _unsigned(number: int) -> int:
    """In an `int`, the top flag is negative."""
    if -(2**31) <= number < 0:
        return number + 2**32
    return number


def all_names(catalogue: Catalogue) -> Iterator[str]:
    """Every enum's and member's name, for suggestions."""
    for enum in catalogue.enums:
        if enum.name:
            yield enum.name
        yield from (
            names.member_title(enum.name or enum.scope, member.name) for member in enum.members
        )
