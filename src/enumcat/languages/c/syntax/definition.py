"""One C or C++ enum definition, from its keyword to its semicolon."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from enumcat.catalogue import forms, names
from enumcat.catalogue.findings import Declaration, Entry
from enumcat.catalogue.forms import Form
from enumcat.catalogue.model import Source
from enumcat.languages.c.details import NAME, CDetails
from enumcat.languages.c.syntax.members import Atom, read_atoms, read_entries
from enumcat.languages.c.syntax.tokens import Token, spell, tokenize

# The statement ends, or the word comes again, with no brace or comment on the way.
_MERE_MENTION = re.compile(r"""enum\b[^{/#"']{0,400}?(?:[;}]|\senum\b)""")
_LONGEST_HEAD = 80
_LONGEST_TAIL = 30


class Head(NamedTuple):
    """What stands between `enum` and the opening brace."""

    name: str | None
    scoped: bool
    underlying_type: str | None

    def declaration(self, form: Form, source: Source, scope: str | None = None) -> Declaration:
        """The enum within a scope, as yet without members."""
        name = self.name and names.qualify(scope, self.name)
        is_cpp = self.scoped or self.underlying_type or "::" in (name or "") or scope
        return Declaration(
            name,
            (),
            form,
            source,
            NAME,
            scope=None if name else scope,
            underlying_type=self.underlying_type,
            details=CDetails("c++" if is_cpp else None, scoped=self.scoped or None),
        )


class Definition(NamedTuple):
    """An enum as its text spells it. It has no entries if its closing brace never comes."""

    head: Head
    entries: tuple[Entry, ...] | None
    member_scope: str | None
    """The qualifier of the first member, as Doxygen prints it away from the enum's own page."""
    declarator: str | None
    """The name after the closing brace."""
    terminated: bool
    """A semicolon ends it, as in source code and unlike in a summary."""
    end: int
    body: str | None = None

    def declaration(self, form: Form, source: Source, scope: str | None = None) -> Declaration:
        """The definition as a finding."""
        if not self.head.name:
            scope = self.member_scope or scope
        enum = self.head.declaration(forms.LIST if self.entries is None else form, source, scope)
        return replace(enum, entries=self.entries or ())


def read_definition(text: str, start: int = 0, *, is_whole: bool = False) -> Definition | None:
    """The enum whose keyword is at `start`, or None if the keyword only mentions one."""
    if _MERE_MENTION.match(text, start):
        return None
    tokens = tokenize(text, start)
    before, opener = _until_opened(tokens)
    head = read_head(before) if opener and before else None
    if head is None or opener is None:
        return None
    body, closer = _until_closed(tokens)
    if closer is None:
        return Definition(head, None, None, None, terminated=False, end=opener.end)
    tail = [token for token in islice(tokens, _LONGEST_TAIL) if token.kind != "comment"]
    atoms, rest = read_atoms(tail)
    return Definition(
        head,
        entries=read_entries(body, text, is_whole=is_whole),
        member_scope=_member_scope(body),
        declarator=_declarator(atoms),
        terminated=_is_terminated(closer, tail, len(atoms), rest),
        end=closer.end,
        body=text[opener.end : closer.start],
    )


def read_head(tokens: Sequence[Token]) -> Head | None:
    """Read `enum class API Name : type`. A variable or a function of an enum type gives None."""
    scoped = len(tokens) > 1 and tokens[1].text in ("class", "struct")
    atoms, rest = read_atoms(tokens[1 + scoped :])
    atoms = _without_marks(atoms)
    if len(atoms) > 1 or (rest and rest[0].text != ":"):
        return None
    if atoms and atoms[0].called:
        return None
    name = spelled_name(atoms[0].tokens) if atoms else None
    return Head(name, scoped, spell(rest[1:]) or None)


def _without_marks(atoms: list[Atom]) -> list[Atom]:
    """What is left of an enum's head without its attributes and export macros."""
    if len(atoms) > 1:
        plain = [atom for atom in atoms if not atom.is_attribute]
        atoms = plain or [atom for atom in atoms if not atom.called and not atom.name.isupper()]
    if len(atoms) > 1:  # An export macro is in capitals, and may come before the name or after.
        atoms = [atom for atom in atoms if not atom.name.isupper()] or atoms[-1:]
    return [atom for atom in atoms if not (atom.called and atom.is_attribute)]


def _declarator(atoms: list[Atom]) -> str | None:
    for atom in atoms:
        if not atom.is_attribute:
            return atom.name
    # A name such as `Availability` only looks like an attribute.
    return min((atom.name for atom in atoms if not atom.called), key=str.isupper, default=None)


def _is_terminated(closer: Token, tail: list[Token], names: int, rest: Sequence[Token]) -> bool:
    """Whether a semicolon follows the closing brace, maybe after a few names."""
    if tail and tail[0].text == ";":
        return True
    # After a summary comes its brief, on another line, and that may hold a semicolon too.
    if not rest or tail[0].line != closer.line:
        return False
    return names <= 3 and rest[0].text in (";", ",", "*", "=")


def _until_opened(tokens: Iterator[Token]) -> tuple[list[Token], Token | None]:
    """The tokens of an enum's head, and its opening brace if one comes."""
    before: list[Token] = []
    for token in islice(tokens, _LONGEST_HEAD):
        if token.text == "{":
            return before, token
        if token.text in (";", "}") or (before and token.text in ("enum", "typedef")):
            break
        if token.kind not in ("comment", "directive"):
            before.append(token)
    return before, None


def spelled_name(tokens: Sequence[Token]) -> str:
    """A name in one spelling, since generators differ in the spaces within template arguments."""
    name = tokens[0].text
    for before, token in pairwise(tokens):
        apart = before.text == "," or "sign" not in (before.kind, token.kind)
        name += " " * apart + token.text
    return name


def _until_closed(tokens: Iterator[Token]) -> tuple[list[Token], Token | None]:
    body: list[Token] = []
    depth = 1
    for token in tokens:
        depth += (token.text == "{") - (token.text == "}")
        if depth == 0:
            return body, token
        if token.text == ";" or (token.text == "enum" and body and body[-1].text != "("):
            break
        body.append(token)
    return body, None


def _member_scope(body: list[Token]) -> str | None:
    atoms, _ = read_atoms(body[:_LONGEST_HEAD])
    if atoms and not atoms[0].called:
        return spelled_name(atoms[0].tokens).rpartition("::")[0] or None
    return None
