"""The members between an enum's braces, in source code or in a generator's summary of it.

The tokens are cut into items at their commas, each item keeps its comments and `#if` arms, and is
then read as a member or as a gap.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import Branch, Doubt, Entry, gap
from enumcat.catalogue.prose import deprecation_in
from enumcat.languages.c.preprocess.directives import branches_after, split_directive
from enumcat.languages.c.preprocess.macros import named_like_attribute
from enumcat.languages.c.syntax.tokens import Token, group_end, spell
from enumcat.languages.source_text import comment_text

_ELLIPSES = ("...", "…")
_TEMPLATE_REACH = 100

_TORN = Doubt(WarningCode.UNDECIDED_IF, "an `#if` chooses part of a member's initialiser")

_BACKWARD = re.compile(r"/[/*][/*!]<")
_BARE_OMISSION = re.compile(r"\W{0,5}(?:\.\.\.|…|etc|and so on)\W{0,9}", re.IGNORECASE)
_WORDED_OMISSION = re.compile(
    r"\.\.\.|…|.{0,40}\b(?:omitted|elided|snip)\W*$|(?:more|other)\b.{0,40}(?:\.\.\.|…)$",
    re.IGNORECASE,
)


class Item(Struct):
    """What stands between two commas."""

    branches: tuple[Branch, ...]
    tokens: list[Token] = []
    leading: list[str] = []
    trailing: list[str] = []
    torn: bool = False
    """An `#if` begins or ends within the item."""
    missing: str | None = None
    """The item stands for members that the text leaves out, for this reason."""


def split_items(tokens: Sequence[Token], source: str, *, is_whole: bool) -> list[Item]:
    """The items of an enum's body. In a file that `is_whole`, a comment leaves nothing out."""
    splitter = _Splitter(tokens, source, is_whole)
    for index, token in enumerate(tokens):
        if token.kind == "directive":
            splitter.directive(token)
        elif token.kind == "comment":
            splitter.comment(index)
        else:
            splitter.code(index)
    return splitter.items


class _Splitter:
    def __init__(self, tokens: Sequence[Token], source: str, is_whole: bool) -> None:
        self.items: list[Item] = []
        self._tokens = tokens
        self._source = source
        self._is_whole = is_whole
        self._branches: tuple[Branch, ...] = ()
        self._open: Item | None = None
        self._leading: list[str] = []
        self._anchor: Token | None = None  # What a trailing comment would follow.
        self._depth = 0
        self._template_end = -1

    def code(self, index: int) -> None:
        token = self._tokens[index]
        separates = self._depth == 0 and index > self._template_end
        if separates and token.text in _ELLIPSES:
            self._leave_out("the code is abridged")
        elif separates and token.text == ",":
            if self._open is None and not (self.items and self.items[-1].missing):
                self._leave_out("there is an empty place between commas")
            self._open, self._anchor = None, token
        else:
            if separates and _lacks_its_comma(self._open, self._tokens[index : index + 2]):
                self._open = None
            self._depth += (token.text in "([{") - (token.text in ")]}")
            if token.text == "<" and index > self._template_end:
                self._template_end = _template_end(self._tokens, index)
            self._append(token)

    def comment(self, index: int) -> None:
        token = self._tokens[index]
        after = self._tokens[index + 1] if index + 1 < len(self._tokens) else None
        anchor = self._anchor if self.items else None
        trailing = anchor is not None and trails(token, anchor, after, self._source)
        between_items = self._open is None or (self._depth == 0 and after and after.text == ",")
        if between_items and not self._is_whole and marks_omission(token, trailing=trailing):
            self._leave_out("the code is abridged")
        elif trailing:
            self.items[-1].trailing.append(token.text)
            self._anchor = token
        else:
            self._leading.append(token.text)
            self._anchor = None

    def directive(self, token: Token) -> None:
        word, argument = split_directive(token.text)
        if (branches := branches_after(self._branches, word, argument, token.start)) is not None:
            self._branches = branches
        elif word not in ("define", "undef", "pragma", "error", "warning", "line"):
            self._leave_out(f"`#{word} {argument}` may add members")

    def _append(self, token: Token) -> None:
        if self._open and self._open.branches != self._branches:
            if _are_alternatives(self._open.branches, self._branches) and token.kind == "name":
                self._open = self._open if self._open.torn else None
            elif token.kind == "name" and _is_call(self._open):
                self._open = None  # A macro that makes members brings its own commas.
            else:
                self._open.torn = True
        if self._open is None:
            self._open = Item(self._branches, leading=self._leading)
            self.items.append(self._open)
            self._leading = []
        self._open.tokens.append(token)
        self._anchor = token

    def _leave_out(self, reason: str) -> None:
        self.items.append(Item(self._branches, missing=reason))
        self._open = self._anchor = None


def _lacks_its_comma(before: Item | None, ahead: Sequence[Token]) -> bool:
    """Some generators print `A = 1` and `B = 2` on lines of their own, with no comma between."""
    if before is None or len(ahead) < 2 or len(before.tokens) < 3:
        return False
    last, (name, sign) = before.tokens[-1], ahead
    is_next_line = last.kind == "number" and last.line < name.line
    return is_next_line and name.kind == "name" and sign.text == "="


def _is_call(item: Item) -> bool:
    words = [token.text for token in item.tokens]
    return words[1:2] == ["("] and group_end(words, 1) == len(words)


def _are_alternatives(first: tuple[Branch, ...], second: tuple[Branch, ...]) -> bool:
    return any(a.group == b.group and a.arm != b.arm for a, b in zip(first, second, strict=False))


def _template_end(tokens: Sequence[Token], start: int) -> int:
    """The index of the `>` that closes `Name<A, B>`, or -1 if this `<` is a comparison."""
    depth = 0
    for index in range(start, min(start + _TEMPLATE_REACH, len(tokens))):
        text = tokens[index].text
        if text == "=" or tokens[start - 1].kind != "name":
            break
        depth += {"<": 1, ">": -1, ">>": -2}.get(text, 0)
        if depth <= 0:
            return index
    return -1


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
    end = index = start + 1
    depth = 0
    while index < len(words) and (depth or words[index] in ("<", "::")):
        depth += {"<": 1, ">": -1, ">>": -2}.get(words[index], 0)
        if depth == 0 and words[index] == "::" and index + 1 < len(words):
            if tokens[index + 1].kind != "name":
                break
            index += 1
            end = index + 1
        index += 1
    return end


def _entries(item: Item) -> Iterator[Entry]:
    if item.missing:
        yield gap(WarningCode.MISSING_MEMBERS, item.missing, item.branches)
        return
    atoms, rest = read_atoms(item.tokens)
    macros = next(
        (index for index in range(len(atoms)) if not _makes_members(atoms[index : index + 2])),
        len(atoms),
    )
    for macro in (atom.name for atom in atoms[:macros]):
        hole = gap(
            WarningCode.UNEXPANDED_MACRO, f"the macro {macro} is not expanded", item.branches
        )
        yield replace(hole, suffix=(macro,))
    if rest and rest[0].text != "=":
        shown = spell(item.tokens)[:60]
        yield gap(
            WarningCode.MISSING_MEMBERS, f"`{shown}` cannot be read as a member", item.branches
        )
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


def marks_omission(comment: Token, *, trailing: bool) -> bool:
    """Whether the comment, like `/* ... */`, says that members are left out here.

    Behind a member it must say nothing else: `// ... when idle` there is a description.
    """
    text = comment_text([comment.text]) or ""
    if _BARE_OMISSION.fullmatch(text):
        return not _BACKWARD.match(comment.text)
    return not trailing and bool(_WORDED_OMISSION.match(text))


def trails(comment: Token, before: Token, after: Token | None, source: str) -> bool:
    """Whether a comment describes the member before it, rather than the one after it."""
    if _BACKWARD.match(comment.text):
        return True
    if before.kind == "comment":  # It goes on from a trailing comment if it stands right below it.
        below = comment.line == before.line + 1 + before.text.count("\n")
        return below and _column(comment, source) == _column(before, source)
    leads_on_its_line = after and after.kind == "name" and after.line == comment.line
    return comment.line == before.line and not (leads_on_its_line and _is_doc(comment.text))


def description(leading: Sequence[str], trailing: Sequence[str]) -> str | None:
    """A plain comment above a member with a comment of its own is a heading for a group."""
    kept = [comment for comment in leading if not trailing or _is_doc(comment)]
    return comment_text([*kept, *trailing])


def _is_doc(comment: str) -> bool:
    return comment.startswith(("/**", "/*!", "///", "//!"))


def _column(token: Token, source: str) -> int:
    return len(source[source.rfind("\n", 0, token.start) + 1 : token.start].expandtabs())
