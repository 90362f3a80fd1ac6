"""C and C++ source text: its enums with their scopes, and its macros. Prose may surround them."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from enumcat.catalogue import forms, names
from enumcat.catalogue.findings import Declaration, Macro, parameter_names
from enumcat.catalogue.forms import Form
from enumcat.catalogue.model import Source
from enumcat.catalogue.prose import deprecation_in
from enumcat.languages.c.comments import comment_text
from enumcat.languages.c.definition import Definition, read_definition
from enumcat.languages.c.details import Dialect, c_details, with_c_details
from enumcat.languages.c.entries import read_atoms
from enumcat.languages.c.tokens import (
    CHARACTER,
    COMMENT,
    DIRECTIVE,
    STRING,
    code_tokens,
    spell,
)

# Only enums are tokenized. Everything else is passed over at the speed of one regular expression.
_LANDMARK = re.compile(
    rf"""(?P<directive>{DIRECTIVE}) | (?P<comment>{COMMENT}) | {STRING} | (?<!\w){CHARACTER}
      | \b(?P<word>enum|typedef|namespace|class|struct|union)\b | (?P<sign>[{{}};])""",
    re.VERBOSE | re.MULTILINE,
)
_DEFINE = re.compile(r"\s*#\s*define\s+(\w+)(?:\(([^()]*)\))?(.*)", re.DOTALL)
_SPECIFIERS = re.compile(r"(?: ++\w++){0,3}?\s++")  # Between `typedef` and `enum`.
_LONGEST_CLASS_HEAD = 500


def read_c(
    text: str, form: Form, source: Source, dialect: Dialect | None = None, *, bare: bool = False
) -> Iterator[Declaration | Macro]:
    """The enums and macros in a text. It is `bare` if nothing marks it as source code."""
    scopes = [""]  # The qualified name within each open brace.
    opener: int | None = None  # Where the head of a class or namespace began.
    typedef: re.Match[str] | None = None
    comments: list[re.Match[str]] = []
    for mark in _LANDMARK.finditer(text):
        if mark.lastgroup == "directive":
            yield from _macro(mark[0], source.page)
        elif mark.lastgroup == "comment":
            comments = [*comments[-50:], mark] if _adjoins(comments, mark, text) else [mark]
        elif mark[0] == "typedef":
            typedef = mark
        elif mark[0] == "enum" and (definition := read_definition(text, mark.start())):
            lead = (
                typedef
                if typedef and _SPECIFIERS.fullmatch(text, typedef.end(), mark.start())
                else mark
            )
            scope = scopes[-1] if dialect != "c" else None
            enum = _declaration(definition, form, source, scope, is_typedef=lead is typedef)
            enum = _described(enum, comments if _adjoins(comments, lead, text) else [])
            if not bare or definition.terminated or lead is typedef or enum.form == forms.LIST:
                yield with_c_details(enum, dialect=c_details(enum).dialect or dialect)
            elif form == forms.CODE:
                # With no semicolon it may be a summary, from a page that hides initialisers.
                yield with_c_details(
                    replace(enum, form=forms.SUMMARY), scoped=definition.head.scoped or None
                )
        elif mark.lastgroup == "word":
            after_enum = text[max(mark.start() - 8, 0) : mark.start()].rstrip().endswith("enum")
            opener = None if after_enum or mark[0] == "enum" else mark.end()
        elif mark.lastgroup == "sign":
            if mark[0] == "{":
                scopes.append(_within(scopes[-1], text[opener : mark.start()] if opener else ""))
            elif mark[0] == "}" and len(scopes) > 1:
                scopes.pop()
            opener = typedef = None


def _declaration(
    definition: Definition, form: Form, source: Source, scope: str | None, *, is_typedef: bool
) -> Declaration:
    alias = definition.declarator if is_typedef else None
    if alias and not definition.head.name:
        definition = definition._replace(head=definition.head._replace(name=alias))
    enum = definition.declaration(form, source, scope or None)
    return with_c_details(enum, typedef=alias, scoped=definition.head.scoped)


def _described(enum: Declaration, comments: list[re.Match[str]]) -> Declaration:
    text = comment_text([comment[0] for comment in comments])
    return replace(enum, description=text, deprecated=deprecation_in(text))


def _adjoins(comments: list[re.Match[str]], mark: re.Match[str], text: str) -> bool:
    if not comments or not 0 <= mark.start() - comments[-1].end() < 200:
        return False
    between = text[comments[-1].end() : mark.start()]
    return not between.strip() and between.count("\n") <= 1


def _within(outer: str, head: str) -> str:
    """The scope that `API Widget final : public Base` opens. A function's head opens none."""
    atoms, rest = read_atoms(code_tokens(head[:_LONGEST_CLASS_HEAD]))
    atoms = [atom for atom in atoms if atom.name != "final"]
    if not atoms or atoms[-1].called or len(atoms) > 3 or (rest and rest[0].text not in ":<"):
        return outer
    name = names.qualify(outer, "::".join(names.split(spell(atoms[-1].tokens))))
    return name if len(name) < _LONGEST_CLASS_HEAD else outer


def _macro(directive: str, page: str) -> Iterator[Macro]:
    if define := _DEFINE.match(directive):
        name, listed, body = define.groups()
        if "/" in body or "\\" in body:
            body = spell(code_tokens(body))
        yield Macro(name, parameter_names(listed), body.strip(), page)
