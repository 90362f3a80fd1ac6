"""The entries of an enum's body, in source code or in a generator's summary of it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from enumcat.catalogue.findings import Doubt, Entry, gap
from enumcat.catalogue.prose import deprecation_in
from enumcat.languages.c.comments import description
from enumcat.languages.c.items import Item, split_items
from enumcat.languages.c.macros import named_like_attribute
from enumcat.languages.c.tokens import Token, group_end, spell

_TORN = Doubt("undecided-if", "an `#if` chooses part of a member's initialiser")


class Atom(NamedTuple):
    """A name with its scopes and its arguments, if any, or an attribute in double brackets."""

    name: str
    tokens: Sequence[Token]
    called: bool

    @property
    def is_attribute(self) -> bool:
        """Whether it marks a name rather than being one."""
        return not self.name or named_like_attribute(self.name)


def read_entries(
    tokens: Sequence[Token], source: str, *, is_whole: bool = False
) -> tuple[Entry, ...]:
    """The entries of the body whose tokens these are."""
    return tuple(
        entry for item in split_items(tokens, source, is_whole=is_whole) for entry in _entries(item)
    )


def read_atoms(tokens: Sequence[Token]) -> tuple[list[Atom], Sequence[Token]]:
    """The atoms that the tokens start with, and the tokens after them."""
    words = [token.text for token in tokens]
    atoms: list[Atom] = []
    start = 0
    while start < len(tokens):
        if words[start : start + 2] == ["[", "["]:
            end = group_end(words, start)
            atoms.append(Atom("", tokens[start:end], called=True))
        elif tokens[start].kind == "name":
            last = _end_of_name(tokens, words, start) - 1
            called = words[last + 1 : last + 2] == ["("]
            end = group_end(words, last + 1) if called else last + 1
            atoms.append(Atom(words[last], tokens[start:end], called))
        else:
            break
        start = end
    return atoms, tokens[start:]


def _end_of_name(tokens: Sequence[Token], words: list[str], start: int) -> int:
    """The index past `a::Box< T >::b`."""
    end = at = start + 1
    depth = 0
    while at < len(words) and (depth or words[at] in ("<", "::")):
        depth += {"<": 1, ">": -1, ">>": -2}.get(words[at], 0)
        if depth == 0 and words[at] == "::" and at + 1 < len(words):
            if tokens[at + 1].kind != "name":
                break
            at += 1
            end = at + 1
        at += 1
    return end


def _entries(item: Item) -> Iterator[Entry]:
    if item.missing:
        yield gap("missing-members", item.missing, item.branches)
        return
    atoms, rest = read_atoms(item.tokens)
    macros = next(
        (at for at in range(len(atoms)) if not _makes_members(atoms[at : at + 2])), len(atoms)
    )
    for macro in (atom.name for atom in atoms[:macros]):
        hole = gap("unexpanded-macro", f"the macro {macro} is not expanded", item.branches)
        yield replace(hole, suffix=(macro,))
    if rest and rest[0].text != "=":
        shown = spell(item.tokens)[:60]
        yield gap("missing-members", f"`{shown}` cannot be read as a member", item.branches)
    elif atoms[macros:]:
        yield _member(item, atoms[macros:], rest)


def _makes_members(atoms: list[Atom]) -> bool:
    """A call is a macro. So is a name that lacks its comma, with another name on a later line."""
    first, *others = atoms
    if first.called or not others:
        return first.called
    following = others[0]
    return following.tokens[0].line > first.tokens[-1].line and not following.is_attribute


def _member(item: Item, atoms: list[Atom], initialiser: Sequence[Token]) -> Entry:
    name, *marks = atoms
    text = description(item.leading, item.trailing)
    return Entry(
        name.name,
        expression=spell(initialiser[1:]) or "?" if initialiser else None,
        description=text,
        deprecated=_deprecation(marks) or deprecation_in(text),
        suffix=tuple(mark.name for mark in marks if mark.name),
        branches=item.branches,
        doubt=_TORN if item.torn else None,
    )


def _deprecation(marks: list[Atom]) -> str | None:
    for mark in marks:
        if "deprecat" in spell(mark.tokens).lower():
            reasons = (token.text.strip('"') for token in mark.tokens if token.kind == "string")
            return next(reasons, "") or "deprecated"
    return None
