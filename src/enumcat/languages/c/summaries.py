"""What macros and lost text leave behind where a generator sums an enum up.

These are Doxygen's doing, but Breathe, doxyrest, m.css, MkDoxy and text renderings all pass them
on, and they can only be told once every macro of the site is known. A count in a summary is never a
value, so this only keeps phantom members out, and makes guesses better. Add no more signs: a list
of known traps is never complete, and proof is the job of `resolve/guesses.py`.
"""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import Declaration, Doubt, Entry, gap
from enumcat.catalogue.model import integer_of
from enumcat.catalogue.names import common_prefix
from enumcat.languages.c.details import c_details
from enumcat.languages.c.preprocess.directives import Macro
from enumcat.languages.c.preprocess.macros import Macros, named_like_attribute
from enumcat.languages.c.syntax.tokens import texts
from enumcat.languages.outcome import Outcome

# Lists of real members often start with A, B or C; X-macros are not named so.
_PLACEHOLDER = re.compile(r"X{1,3}|[D-Z_]")
_TAG = re.compile(r"'[^'\\]{4}'")
_SHORT_TAG = re.compile(r"'[^'\\]{1,3}'")
_AXES = re.compile(r"[XYZW]+")
_REACH = 32  # How many members before it say what kind of list a member is in.


def without_macros(enum: Declaration, macros: Macros) -> Declaration:
    """The enum with a gap wherever a macro stands in for members."""
    by_name: dict[str, list[Entry]] = {}
    for entry in enum.entries:
        by_name.setdefault(entry.name, []).append(entry)
    single = [name for name, twins in by_name.items() if name and len(twins) == 1]
    prefix = common_prefix(single).rpartition("_")[0]

    def judged(entry: Entry) -> Entry:
        twins = by_name[entry.name]
        if not entry.name or (len(twins) == 1 and not _is_macro(entry, macros)):
            return entry
        if len(twins) == 1:
            return gap(WarningCode.UNEXPANDED_MACRO, f"the macro {entry.name} stands for a member")
        # A macro that hides several names repeats. So do the members of an enum defined twice.
        doubt = Doubt(WarningCode.REPEATED_NAME, f"{entry.name} is shown more than once")
        fits_in = entry.name.startswith(prefix + "_") if single else len(by_name) > 1
        is_macro = named_like_attribute(entry.name) or _is_macro(entry, macros)
        if entry is not twins[0] or is_macro or not fits_in:
            return gap(doubt.code, doubt.reason)
        alike = all(twin.expression and twin.expression == entry.expression for twin in twins)
        if alike:
            return entry
        return replace(entry, doubt=doubt)

    return replace(enum, entries=tuple(map(judged, enum.entries)))


def without_squeezed_tags(enum: Declaration) -> Declaration:
    """Generators show the four characters `'id  '` as `'id '`, which is another number."""
    if enum.form.is_code or not any("'" in (entry.expression or "") for entry in enum.entries):
        return enum
    has_tags = any(_TAG.search(entry.expression or "") for entry in enum.entries)

    def judged(entry: Entry) -> Entry:
        for token in texts(entry.expression or ""):
            if _SHORT_TAG.fullmatch(token) and " " in token and (has_tags or token != "' '"):
                reason = f"{token} may have lost spaces on the page"
                return replace(entry, doubt=Doubt(WarningCode.UNKNOWN_VALUE, reason))
        return entry

    return replace(enum, entries=tuple(map(judged, enum.entries)))


def _is_macro(entry: Entry, macros: Macros) -> bool:
    if entry.name in ("__attribute__", "__declspec"):
        return True
    definitions = macros.definitions(entry.name)
    tokens = texts(entry.expression or "")
    # Doxygen prints the call `M("why") = 6` as `M =("why") = 6`, and `M(A)` as `M =(A)`.
    if tokens[:1] == ["("]:
        takes_arguments = any(macro.parameters is not None for macro in definitions)
        not_a_value = "=" in tokens or any(token.startswith('"') for token in tokens[1:2])
        if takes_arguments or not_a_value:
            return True
    plain = [macro for macro in definitions if macro.parameters is None]
    return bool(plain) and _expands_to_no_value(entry.name, plain, macros)


def _expands_to_no_value(name: str, definitions: Sequence[Macro], macros: Macros) -> bool:
    """`#define A A` and `#define A 1` beside a real member are common, and harmless."""
    bodies = [texts(macro.body) for macro in definitions if macro.body]
    if not bodies:
        return named_like_attribute(name)
    makes_members = any("," in body or re.search(r"\) \w+ \(", " ".join(body)) for body in bodies)
    return [name] not in bodies and (makes_members or macros.is_attribute(name))


def without_placeholder(enum: Declaration, macros: Macros, *, vouched: bool) -> Declaration:
    """Drop an X-macro's trace if the site shows the macro; if it does not, stop counting there."""
    if not _heads_with_placeholder(enum):
        return enum
    head, *rest = enum.entries
    if macros.definitions(head.name):
        return replace(enum, entries=tuple(rest))
    reason = f"{head.name} looks like the trace of an X-macro, not like a member"
    doubt = None if vouched else Doubt(WarningCode.MACRO_PLACEHOLDER, reason)
    return replace(enum, entries=(replace(head, doubt=doubt), *rest))


def without_inner_defines(enum: Declaration, macros: Macros) -> Declaration:
    """Doxygen takes a `#define` between an enum's braces for one more member."""
    named = [entry for entry in enum.entries if entry.name]
    suspects = [entry for entry in named if _may_be_define(entry, macros)]
    others = [entry.name for entry in named if entry not in suspects]
    # Some headers give most members a macro of the same name, for `#ifdef` to test.
    if enum.form.is_code or not suspects or len(others) <= len(suspects):
        return enum

    def judged(entry: Entry) -> Entry:
        has_body = any(macro.body for macro in macros.definitions(entry.name))
        if entry in suspects and (has_body or not _is_named_like(entry.name, others)):
            return gap(
                WarningCode.UNEXPANDED_MACRO,
                f"{entry.name} is a macro, though it is shown as a member",
            )
        return entry

    return replace(enum, entries=tuple(map(judged, enum.entries)))


def follows_bits(enum: Declaration, outcomes: Sequence[Outcome]) -> bool:
    """Whether the next member comes after a list of bits. It has then lost a long initialiser."""
    if enum.form.is_code or not c_details(enum).drops_initialisers or not outcomes:
        return False
    if not enum.entries[len(outcomes) - 1].expression:
        return False
    start = max(len(outcomes) - _REACH, 0)
    recent = zip(enum.entries[start : len(outcomes)], outcomes[start:], strict=True)
    stated = {}
    for entry, outcome in recent:
        if entry.expression and (number := integer_of(outcome.value)):
            stated[number] = entry.expression
    bits = [number for number in stated if abs(number).bit_count() == 1]
    if len(bits) < 2 or 2 * len(bits) <= len(stated):
        return False
    # 1, 2, 3, 4 is counting, and so is 1, 2 unless it is spelled as bits.
    is_a_run = max(stated) - min(stated) < len(stated)
    return not is_a_run or all("<<" in stated[bit] for bit in bits)


def _may_be_define(entry: Entry, macros: Macros) -> bool:
    plain = [macro for macro in macros.definitions(entry.name) if macro.parameters is None]
    return bool(plain) and not entry.expression and all(macro.body != entry.name for macro in plain)


def _is_named_like(name: str, others: Sequence[str]) -> bool:
    prefix = common_prefix(others).rpartition("_")[0]
    return name.startswith(prefix) and any(name.isupper() == other.isupper() for other in others)


def _heads_with_placeholder(enum: Declaration) -> bool:
    """Whether the first member is a lone `X` or the like, ahead of a list of real names."""
    shown = [entry for entry in enum.entries if entry.name]
    if len(shown) < 3 or shown[0] is not enum.entries[0] or shown[0].expression:
        return False
    head, others = shown[0].name, [entry.name for entry in shown[1:]]
    if not _PLACEHOLDER.fullmatch(head) or (enum.form.is_code and head[0] != "X"):
        return False
    return all(len(name) > 1 for name in others) and not _AXES.fullmatch(others[0])
