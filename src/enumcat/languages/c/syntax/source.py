"""C and C++ source text: its enums with their scopes, and what their values may depend on."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from enumcat.catalogue import forms, names
from enumcat.catalogue.findings import (
    Branch,
    Declaration,
    Entry,
    Extent,
    Finding,
    InFile,
    Neighbour,
    Shape,
    Unparsed,
)
from enumcat.catalogue.forms import Form, Role
from enumcat.catalogue.model import Source
from enumcat.catalogue.prose import deprecation_in
from enumcat.languages.c.details import (
    NAME,
    CDetails,
    Dialect,
    EnclosingCode,
    c_details,
    with_c_details,
)
from enumcat.languages.c.preprocess import directives
from enumcat.languages.c.preprocess.directives import (
    Header,
    Include,
    Macro,
    MacroListing,
    Overload,
    Place,
    Typedef,
    Undefinition,
)
from enumcat.languages.c.syntax.definition import Definition, read_definition, spelled_name
from enumcat.languages.c.syntax.members import read_atoms
from enumcat.languages.c.syntax.tokens import (
    CHARACTER,
    COMMENT,
    DIRECTIVE,
    RAW_STRING,
    STRING,
    code_tokens,
    spell,
    tokenize,
)
from enumcat.languages.protocol import Code
from enumcat.languages.source_text import comment_text

# Only enums are tokenized. Everything else is passed over at the speed of one regular expression.
_LANDMARK = re.compile(
    rf"""(?P<directive>{DIRECTIVE}) | (?P<comment>{COMMENT})
      | {RAW_STRING} | {STRING} | (?<!\w){CHARACTER}
      | \b(?P<word>enum|typedef|using|namespace|class|struct|union)\b
      | \b(?P<constant>const(?:expr)?)\b(?=[\w\s:*\[\]]{{1,120}}+(?:[={{]|\(-?\d))
      | \b(?P<access>public|protected|private)(?:\ \w++)?\ *+:(?!:)
      | (?P<sign>[{{}};])""",
    re.VERBOSE | re.MULTILINE,
)
_OVERLOAD = re.compile(
    r"\bconstexpr\s[\w\s:]{1,80}?\boperator\s*+([-+~|&^]|<<|>>)\s*+\(\s*+(?:const\s++)?(\w++)"
)
_POP_MACRO = re.compile(r'pop_macro\s*\(\s*"(\w+)"')
_SPECIFIERS = re.compile(r"(?: ++\w++){0,3}?\s++")  # Between `typedef` and `enum`.
_LONGEST_CLASS_HEAD = 500
_DEEPEST_IF = 64

_DIALECTS: dict[str, Dialect] = {
    "c": "c",
    **dict.fromkeys(("cpp", "c++", "cxx", "cc", "hpp", "cuda"), "c++"),
}

# As in `constexpr std::size_t kSize = 4;` or `const int kSize{4};`.
_CONSTANT = re.compile(
    r"""(?P<head>[\w\s:*]{1,130}+) (?P<array> \[\w*+\] \s*+ )?
        (?: = (?P<assigned>[^;{}]{1,2000}+) | \{ (?P<braced>[^;{}]{1,2000}+) \} \s*+
          | (?P<bracketed> \( -?\d[^;{}]{1,2000}+ ) ) ;""",
    re.VERBOSE,
)
# What stands on the line before `const`. After a bracket or a comma it is a parameter.
_LEAD = re.compile(r"(?:^|[;{}]|(?<!:):(?!:)|\*/)([\w \t:]*+)$")
_NEXT_DECLARATOR = re.compile(r",\s*+(\w++)\s*+=(?!=)")  # As in `const int A = 1, B = 2;`.
_STORAGE_WORDS = frozenset({"const", "constexpr", "static", "inline", "extern"})
_TYPEDEF = re.compile(r"typedef\s++([\w\s:]{1,80}+);|using\s++(\w++)\s*+=([\w\s:]{1,80}+);")
_LONGEST_LEAD = 80

ENUM_MACRO_NAME = r"(?:NS|CF)_(?:(?:CLOSED_|ERROR_)?ENUM|OPTIONS)"
ENUM_MACRO = re.compile(
    rf"""(?:typedef\s++)? {ENUM_MACRO_NAME} \s*+
         \( \s*+ (?P<type>\w++(?:\ \w++){{0,3}}+) \s*+ (?:, \s*+ (?P<name>\w++) \s*+)? \)""",
    re.VERBOSE,
)


class _Scope(NamedTuple):
    name: str = ""
    starts: tuple[int, ...] = ()
    """For each part of the name, where its statement begins."""
    is_local: bool = False
    """It is the body of a function, or lies within one."""
    is_hidden: bool = False
    """It is an unnamed namespace, or lies within one or within a private section."""
    is_private: bool = False
    """The section that is being read is private."""


def read_c(code: Code) -> Iterator[Finding]:
    """The enums, macros, constants and integer typedefs in a text. Prose may surround them."""
    return _Reader(code).findings()


class _Reader:
    def __init__(self, code: Code) -> None:
        self._code = code
        self._text = with_enum_keywords(code.text)
        self._file = code.file or code.source.page
        self._dialect = _DIALECTS.get(code.label)
        self._scopes = [_Scope()]
        self._branches: tuple[Branch, ...] = ()
        self._includes: list[Include] = []
        self._comments: list[re.Match[str]] = []
        self._line, self._counted = 1, 0  # The line of the last enum, and its offset.
        self._statement = 0  # Where the current statement began.
        self._opener: int | None = None  # Where the head of a class or a namespace began.
        self._typedef: re.Match[str] | None = None

    def findings(self) -> Iterator[Finding]:
        for mark in _LANDMARK.finditer(self._text):
            if mark.lastgroup == "directive":
                yield from self._directive(mark)
            elif mark.lastgroup == "comment":
                adjoins = _adjoins(self._comments, mark, self._text)
                self._comments = [*self._comments[-50:], mark] if adjoins else [mark]
            elif mark.lastgroup == "word":
                yield from self._keyword(mark)
            elif mark.lastgroup == "constant" and not self._scopes[-1].is_local:
                yield from self._constant(mark)
            elif mark.lastgroup == "access":
                is_private = mark["access"] == "private"
                self._scopes[-1] = self._scopes[-1]._replace(is_private=is_private)
            elif mark.lastgroup == "sign":
                self._sign(mark)
        if "operator" in self._text:
            for found in _OVERLOAD.findall(self._text):
                yield Overload(*found)
        if self._code.path:
            yield Header(self._file, self._code.path, self._text, tuple(self._includes))

    def _place(self, mark: re.Match[str]) -> Place:
        return Place(self._file, mark.start(), self._branches)

    def _enclosing_code(self, mark: re.Match[str]) -> EnclosingCode:
        return EnclosingCode(self._text, self._scopes[-1].starts, mark.start())

    def _directive(self, mark: re.Match[str]) -> Iterator[Finding]:
        word, argument = directives.split_directive(mark[0])
        branches = directives.branches_after(self._branches, word, argument, mark.start())
        if branches is not None:
            self._branches = branches[-_DEEPEST_IF:]
        elif word == "include":
            self._includes.append(Include(argument, self._place(mark)))
            if argument.startswith('"'):
                yield Neighbour(argument.strip('"'))
        elif word == "undef":
            yield Undefinition(argument, self._place(mark))
        elif popped := _POP_MACRO.match(argument):  # What it was before is not followed.
            yield Macro(popped[1], None, None, self._code.source.page, self._place(mark))
        elif word == "define":
            macro = directives.macro_in(argument, self._code.source.page, self._place(mark))
            if macro and self._code.form.role is not Role.SOURCE:
                yield replace(macro, listing=self._listing(mark))
            elif macro:
                yield macro

    def _listing(self, mark: re.Match[str]) -> MacroListing:
        comments: list[str] = []
        if _adjoins(self._comments, mark, self._text):
            comments += (comment[0] for comment in self._comments)
            if comments[-1].startswith("/**"):  # Those above it open a section or a group.
                del comments[:-1]
        if "/" in mark[0]:
            tokens = tokenize(mark[0].lstrip().removeprefix("#"))
            comments = [token.text for token in tokens if token.kind == "comment"] or comments
        description = comment_text(comments) if comments else None
        return MacroListing(self._code.source, self._code.form, description)

    def _keyword(self, mark: re.Match[str]) -> Iterator[Finding]:
        if mark[0] in ("typedef", "using"):
            self._typedef = mark if mark[0] == "typedef" else None
            yield from typedef_at(self._text, mark.start())
        elif mark[0] == "enum":
            self._opener = None
            if definition := read_definition(
                self._text, mark.start(), is_whole=bool(self._code.path)
            ):
                yield from self._enum(definition, mark)
        else:
            after_enum = (
                self._text[max(mark.start() - 8, 0) : mark.start()].rstrip().endswith("enum")
            )
            self._opener = None if after_enum else mark.end()

    def _enum(self, definition: Definition, mark: re.Match[str]) -> Iterator[Finding]:
        code, lead = self._code, mark
        if self._typedef and _SPECIFIERS.fullmatch(self._text, self._typedef.end(), mark.start()):
            lead = self._typedef
        scope = self._scopes[-1].name if self._dialect != "c" else None
        enum = _declaration(definition, code.form, code.source, scope, is_typedef=lead is not mark)
        enum = _described(
            enum, self._comments if _adjoins(self._comments, lead, self._text) else []
        )
        if not code.bare or definition.terminated or lead is not mark or not enum.form.is_code:
            if code.path:
                yield from self._extent(definition, lead)
            yield with_c_details(
                replace(enum, in_file=self._in_file()),
                dialect=c_details(enum).dialect or self._dialect,
                place=self._place(mark),
                body=definition.body,
                is_whole=bool(code.path),
                enclosing_code=self._enclosing_code(mark),
                arguments=names.template_arguments(scope),
            )
        elif code.form.documents:
            # With no semicolon it may be a summary, from a page that hides initialisers.
            summary = replace(enum, form=forms.SUMMARY)
            yield with_c_details(summary, scoped=definition.head.scoped or None)

    def _extent(self, definition: Definition, lead: re.Match[str]) -> Iterator[Finding]:
        """The lines of an enum in a whole file, and a syntax error if they do not read as one."""
        self._line += self._text.count("\n", self._counted, lead.start())
        self._counted = lead.start()
        yield Extent(self._line, self._line + self._text.count("\n", lead.start(), definition.end))
        if definition.body is None:
            yield Unparsed(self._code.source.page, self._line)

    def _constant(self, mark: re.Match[str]) -> Iterator[Declaration]:
        scope = self._scopes[-1]
        if constant := constant_at(self._text, mark.start(), self._code.form, self._code.source):
            placed = with_c_details(
                constant,
                place=self._place(mark),
                enclosing_code=self._enclosing_code(mark),
                arguments=names.template_arguments(scope.name),
            )
            comments = self._comments if self._follows_comment(mark) else []
            description = comment_text([comment[0] for comment in comments])
            entries = tuple(replace(entry, description=description) for entry in placed.entries)
            yield replace(
                placed, scope=scope.name or None, entries=entries, in_file=self._in_file()
            )

    def _follows_comment(self, mark: re.Match[str]) -> bool:
        """Whether the last comment stands on the lines right above a statement."""
        if not self._comments or self._comments[-1].start() < self._statement:
            return False
        is_trailing = "\n" not in self._text[self._statement : self._comments[0].start()]
        between = self._text[self._comments[-1].end() : mark.start()]
        return between.count("\n") == 1 and not (is_trailing and self._statement)

    def _in_file(self) -> InFile:
        """The line is left for `placed`, since few runs need it."""
        scope = self._scopes[-1]
        is_header = self._code.label not in ("c", "cc", "cpp", "cxx", "cu") or not self._code.path
        is_public = is_header and not (scope.is_local or scope.is_hidden or scope.is_private)
        return InFile(self._file, 0, (), is_public)

    def _sign(self, mark: re.Match[str]) -> None:
        if mark[0] == "{":
            self._scopes.append(self._opened(mark.start()))
        elif mark[0] == "}" and len(self._scopes) > 1:
            self._scopes.pop()
        self._opener = self._typedef = None
        self._statement = mark.end()

    def _opened(self, brace: int) -> _Scope:
        """The scope that `API Widget final : public Base` opens. A function's head opens none."""
        outer = self._scopes[-1]
        local = outer._replace(is_local=True)
        if self._opener is None:
            is_linkage = self._text[max(brace - 20, 0) : brace].rstrip().endswith(('"C"', '"C++"'))
            if is_linkage:
                return outer
            return local
        head = self._text[self._opener : min(brace, self._opener + _LONGEST_CLASS_HEAD)]
        atoms, rest = read_atoms(code_tokens(head))
        atoms = [atom for atom in atoms if atom.name != "final"]
        keyword = self._text[max(self._opener - len("namespace"), 0) : self._opener]
        is_hidden = outer.is_hidden or outer.is_private
        if not atoms:
            return outer._replace(is_hidden=is_hidden or keyword == "namespace")
        if atoms[-1].called or len(atoms) > 3 or (rest and rest[0].text not in ":<"):
            return local
        # A specialisation has other values than its template, so its arguments stay in its name.
        arguments = list(takewhile(lambda token: token.text != ":", rest))
        name = names.qualify(outer.name, spelled_name([*atoms[-1].tokens, *arguments]))
        if len(name) >= _LONGEST_CLASS_HEAD:
            return local
        new_parts = len(names.split(name)) - len(outer.starts)
        starts = outer.starts + (self._statement,) * new_parts
        return _Scope(name, starts, outer.is_local, is_hidden, keyword.endswith("class"))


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


def constant_at(text: str, keyword: int, form: Form, source: Source) -> Declaration | None:
    """The variable whose `const` is at an offset, as an enum with its names and its type."""
    line = text[max(keyword - _LONGEST_LEAD, 0) : keyword].rpartition("\n")[2]
    lead, found = _LEAD.search(line), _CONSTANT.match(text, keyword)
    if not lead or not found or "const" in lead[1]:
        return None
    typed_name = _type_and_name(lead[1] + found["head"])
    initialiser = found["assigned"] or found["braced"] or found["bracketed"]
    if typed_name is None or initialiser.count("(") != initialiser.count(")"):
        return None
    type_name, first_name = typed_name
    if "*" not in found["head"] and not found["array"]:
        pieces = [first_name, *_NEXT_DECLARATOR.split(initialiser)]
    elif initialiser.lstrip().startswith('"'):
        pieces = [first_name, initialiser]
    else:
        return None
    is_floating = type_name.endswith(("float", "double"))
    entries = []
    for name, value in zip(pieces[::2], pieces[1::2], strict=True):
        entries.append(Entry(name, spell(code_tokens(value)), listed=not is_floating))
    return Declaration(
        None,
        tuple(entries),
        form,
        source,
        NAME,
        underlying_type=None if type_name == "auto" else type_name,
        details=CDetails("c++", is_variable=True),
        shape=Shape.CONSTANTS,
    )


def _type_and_name(head: str) -> tuple[str, str] | None:
    """`API static const unsigned int kSize` gives (unsigned int, kSize)."""
    words = [word for word in head.replace("*", " ").split() if word not in _STORAGE_WORDS]
    if len(words) < 2 or not words[-1].isidentifier():
        return None
    *first_words, last_word, name = words
    # An export macro may stand before the type.
    type_words = [word for word in first_words if not word.isupper()]
    return " ".join([*type_words, last_word]), name


def typedef_at(text: str, keyword: int) -> Iterator[Typedef]:
    """The plain `typedef` or `using` at an offset, if there is one."""
    found = _TYPEDEF.match(text, keyword)
    if not found:
        return
    words = (found[1] or f"{found[3]} {found[2]}").replace("std::", "").split()
    if len(words) > 1:
        yield Typedef(words[-1], tuple(words[:-1]))


def with_enum_keywords(text: str) -> str:
    """The text with `enum Mode : int` for each `typedef NS_ENUM(int, Mode)`."""
    if "_ENUM" not in text and "_OPTIONS" not in text:
        return text
    return ENUM_MACRO.sub(_spelled, text)


def _spelled(macro: re.Match[str]) -> str:
    is_definition = (
        macro.string[max(macro.start() - 20, 0) : macro.start()].rstrip().endswith("define")
    )
    # An `NS_ERROR_ENUM` names its error domain in the place of a type.
    kind = "long" if "_ERROR_ENUM" in macro[0] else macro["type"]
    if is_definition:
        return macro[0]
    return f"enum {macro['name'] or ''} : {kind}"
