"""Signs that what a page shows is not what the compiler saw, such as macros taken for members."""

import os
import re
from collections.abc import Sequence

from msgspec.structs import replace

from enumcat.catalogue.findings import Declaration, Doubt, Entry, gap
from enumcat.languages.c.directives import Macro
from enumcat.languages.c.macros import Macros, named_like_attribute
from enumcat.languages.c.tokens import texts

_TAG = re.compile(r"'[^'\\]{4}'")
_SHORT_TAG = re.compile(r"'[^'\\]{1,3}'")


def without_macros(enum: Declaration, macros: Macros) -> Declaration:
    """The enum with a gap wherever a macro stands in for members."""
    by_name: dict[str, list[Entry]] = {}
    for entry in enum.entries:
        by_name.setdefault(entry.name, []).append(entry)
    single = [name for name, twins in by_name.items() if name and len(twins) == 1]
    prefix = os.path.commonprefix(single).rpartition("_")[0] if single else ""  # noqa: RUF071

    def judged(entry: Entry) -> Entry:
        twins = by_name[entry.name]
        if not entry.name or (len(twins) == 1 and not _is_macro(entry, macros)):
            return entry
        if len(twins) == 1:
            return gap("unexpanded-macro", f"the macro {entry.name} stands for a member")
        # A macro that hides several names repeats. So do the members of an enum defined twice.
        doubt = Doubt("repeated-name", f"{entry.name} is shown more than once")
        fits_in = entry.name.startswith(prefix + "_") if single else len(by_name) > 1
        is_macro = named_like_attribute(entry.name) or _is_macro(entry, macros)
        if entry is not twins[0] or is_macro or not fits_in:
            return gap(doubt.code, doubt.reason)
        alike = all(twin.expression and twin.expression == entry.expression for twin in twins)
        return entry if alike else replace(entry, doubt=doubt)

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
                return replace(entry, doubt=Doubt("unknown-value", reason))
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
