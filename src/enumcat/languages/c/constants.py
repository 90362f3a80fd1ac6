"""C's macros and arrays of names as declarations, and where in its file each entry stands."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from msgspec.structs import replace

from enumcat.catalogue import forms
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import (
    Declaration,
    Doubt,
    Entry,
    InFile,
    LiteralSpan,
    Origin,
    Shape,
    Written,
)
from enumcat.catalogue.model import Source
from enumcat.catalogue.prose import deprecation_in
from enumcat.languages.c.details import NAME, CDetails, c_details
from enumcat.languages.c.preprocess.directives import Header, Macro, MacroListing, Place
from enumcat.languages.c.preprocess.macros import Macros
from enumcat.languages.c.syntax.tokens import code_tokens, texts

_END_OF_FILE = 2**62
_DEEPEST_ALIAS = 8
_GUARD = re.compile(r"\w*?(?:_H|_HH|_HPP|_HXX|INCLUDED|_GUARD)_*+", re.IGNORECASE)
_LITERAL = re.compile(
    r"""\s*+ [={]? [\s(]*+ (?: [A-Za-z_][\w ]*+ \) [\s(]*+ )?     # perhaps under a cast
        (?P<literal> -?[ ]*+ \d[\w']*+ )""",
    re.VERBOSE,
)
_PLAIN = re.compile(r"[\s(]*+(?:[A-Za-z_][\w ]*+\)[\s(]*+)?-?\s*+\d[\w']*+[\s)]*+")
_DEFINE = re.compile(r"\s*+#\s*+define\s++\w++")
_NO_VALUE = re.compile(
    r"^[^(]*,|[;{}]|->|(?<!\w)\.|\d\.|\*\s*\)|\b__(?:attribute|declspec)|\bextern\b"
)
_QUOTED = re.compile(r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+\"""")
_KEYWORDS = frozenset(
    {"char", "short", "int", "long", "signed", "unsigned", "float", "double", "void", "*"}
    | {"const", "static", "inline", "struct", "union", "enum", "volatile", "restrict", "noexcept"}
)
_ARRAY_OF_STRINGS = re.compile(r"\*[\w\s]*?(\w++)\s*+\[\w*+\]\s*+=\s*+\{([^{}]*+)\}")
_LEFT_TO_COMPILER = Doubt(
    WarningCode.UNKNOWN_VALUE, "cffi's `...` leaves the value to the compiler"
)


def macro_groups(macros: Macros) -> list[Declaration]:
    """The documented macros that may be values, by their file or page and their group."""
    groups: dict[tuple[str, str | None], tuple[Declaration, list[Entry]]] = {}
    for macro in macros.listed():
        if macro.listing is None or not _is_a_constant(macro, macros):
            continue
        place, listing = macro.place, macro.listing
        key = place.file if place else macro.page, listing.group
        if key not in groups:
            groups[key] = _group(listing, place), []
        entry = Entry(
            macro.name,
            macro.body,
            listing.description,
            deprecation_in(listing.description),
            branches=place.branches if place else (),
            written=Written(0, position=place.offset if place else 0),
        )
        groups[key][1].append(entry)
    return [replace(group, entries=tuple(entries)) for group, entries in groups.values()]


def name_tables(header: Header, source: Source) -> Iterator[Declaration]:
    """The arrays of strings in a file, in which a string's place is its number."""
    lines = Places(header.text)
    for found in _ARRAY_OF_STRINGS.finditer(header.text):
        items = [token for token in code_tokens(found[2]) if token.text != ","]
        while items and items[-1].text in ("NULL", "nullptr", "0"):
            items.pop()
        if items and all(item.kind == "string" for item in items):
            entries = tuple(
                Entry(
                    item.text.strip('"'),
                    str(number),
                    written=Written(lines.line(found.start(2) + item.start)),
                )
                for number, item in enumerate(items)
            )
            in_file = InFile(header.file, lines.line(found.start()))
            yield Declaration(
                found[1], entries, forms.CODE, source, NAME, shape=Shape.NAMES, in_file=in_file
            )


def _group(listing: MacroListing, place: Place | None) -> Declaration:
    return Declaration(
        None,
        (),
        listing.form,
        replace(listing.source, anchor=None),
        NAME,
        details=CDetails("c++", place=place and Place(place.file, _END_OF_FILE), is_macros=True),
        origin=Origin(group=listing.group),
        shape=Shape.CONSTANTS,
        in_file=InFile(place.file, 1) if place else None,
    )


def _is_a_constant(macro: Macro, macros: Macros) -> bool:
    if macro.parameters is not None or _is_guard(macro):
        return False
    if macro.place is None:
        # Source code knows better than a page what the macro is.
        in_source = [other for other in macros.definitions(macro.name) if other.place]
        if macro.listing and macro.listing.hides_body and not in_source:
            return not macro.body or _may_be_a_value(macro, macros)
        return any(_may_be_a_value(other, macros) for other in in_source or [macro])
    if not _may_be_a_value(macro, macros) or macros.is_compiled(macro.place) is False:
        return False
    return macro in macros.state(macro.name, replace(macro.place, offset=_END_OF_FILE)).definitions


def _is_guard(macro: Macro) -> bool:
    if macro.body != "1" or not _GUARD.fullmatch(macro.name):
        return False
    arms = macro.place.branches if macro.place else ()
    return macro.name.startswith("_") or any(macro.name in arm.condition for arm in arms)


def _may_be_a_value(macro: Macro, macros: Macros, depth: int = 0) -> bool:
    """Whether the body may be an integer or a string, and not a type, an attribute or code."""
    body = macro.body
    if macro.parameters is not None or not body or body == macro.name:
        return False
    if body.startswith('"') or body.isdecimal():
        return True
    if _is_a_type_or_code(body):
        return False
    if not body.isidentifier() or depth > _DEEPEST_ALIAS:
        return True
    return _may_name_a_value(body, macros, depth)


def _is_a_type_or_code(body: str) -> bool:
    words = texts(body)
    if words[0] in _KEYWORDS or words[-1] in _KEYWORDS:
        return True
    return bool(_NO_VALUE.search(_QUOTED.sub("0", body)))


def _may_name_a_value(name: str, macros: Macros, depth: int) -> bool:
    meanings = [macro for macro in macros.definitions(name) if macro.place or macro.body]
    if meanings:
        return any(_may_be_a_value(macro, macros, depth + 1) for macro in meanings)
    return not name.islower() or name in ("true", "false")


class Places:
    """Finds where in one file each entry stands."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._line_starts = [0, *(found.end() for found in re.finditer("\n", text))]
        self._mentions: dict[str, list[int]] | None = None

    def line(self, offset: int) -> int:
        """The number of the line that an offset lies in."""
        return bisect_right(self._line_starts, offset)

    def placed(self, declaration: Declaration, macros: Macros) -> Declaration:
        """The declaration with its own line, and with those of its entries."""
        details = c_details(declaration)
        if details.place is None or declaration.in_file is None:
            return declaration
        if details.is_macros:
            entries = [
                self._placed_macro(entry, details.place, macros) for entry in declaration.entries
            ]
            line = 1
        else:
            entries = list(self._placed_members(declaration, details.place, macros))
            line = self.line(details.place.offset)
        in_file = replace(declaration.in_file, line=line)
        return replace(declaration, entries=tuple(entries), in_file=in_file)

    def _placed_macro(self, entry: Entry, place: Place, macros: Macros) -> Entry:
        offset = entry.written.position if entry.written else 0
        literal = None
        if head := _DEFINE.match(self._text, offset):
            offset = head.end()
            literal = self._literal(entry, offset)
        is_sure = macros.is_compiled(replace(place, branches=entry.branches))
        written = Written(self.line(offset), literal, is_conditional=not is_sure)
        return replace(entry, written=written)

    def _placed_members(self, enum: Declaration, place: Place, macros: Macros) -> Iterator[Entry]:
        body = c_details(enum).body or ""
        offset, end = place.offset, len(self._text)
        if enum.shape is Shape.ENUM:
            offset = self._end_of("{", offset, end) or offset
            end = offset + len(body)
        is_open, is_compiled = "..." in texts(body), macros.is_compiled(place)
        for entry in enum.entries:
            literal = None
            if name_end := self._end_of(entry.name, offset, end):
                offset, literal = name_end, self._literal(entry, name_end)
            if is_open and not entry.expression:
                entry = replace(entry, doubt=_LEFT_TO_COMPILER)
            is_conditional = bool(entry.branches) or entry.conditional or not is_compiled
            written = Written(self.line(offset), literal, is_conditional=is_conditional)
            yield replace(entry, written=written)

    def _end_of(self, word: str, start: int, end: int) -> int | None:
        """Where the first such token within a span ends."""
        if self._mentions is None:
            self._mentions = {}
            for token in code_tokens(self._text):
                self._mentions.setdefault(token.text, []).append(token.end)
        mentions = self._mentions.get(word, [])
        index = bisect_left(mentions, start + 1)
        if index < len(mentions) and mentions[index] <= end:
            return mentions[index]
        return None

    def _literal(self, entry: Entry, name_end: int) -> LiteralSpan | None:
        found = _LITERAL.match(self._text, name_end)
        if not found or not _PLAIN.fullmatch(entry.expression or ""):
            return None
        line = self.line(found.start("literal"))
        before = self._text[self._line_starts[line - 1] : found.start("literal")]
        return LiteralSpan(line, len(before.encode()), found["literal"])
