"""The enums of Protocol Buffers and FlatBuffers. The two differ only in how members are listed."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from enumcat.catalogue import forms
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.errors import InputError
from enumcat.catalogue.findings import Declaration, Details, Doubt, Entry, Finding, Origin, gap
from enumcat.catalogue.forms import Role
from enumcat.catalogue.model import Enum, integer_of
from enumcat.catalogue.prose import deprecation_in
from enumcat.languages.outcome import NOT_COUNTED, Outcome, agree
from enumcat.languages.protocol import Code, Language, Resolver, Ruling
from enumcat.languages.source_text import Lines

_TOKEN = re.compile(
    rb"""(?P<comment> //[^\n]*+ | /\*.*?(?:\*/|\Z) )
       | "(?:\\.|[^"\\\n])*+" | '(?:\\.|[^'\\\n])*+' | [\w.]++ | \n | \S""",
    re.VERBOSE | re.DOTALL,
)
_MEMBER = re.compile(
    r"""(?P<name>[A-Za-z_]\w*+) (?: \ =\ (?P<sign>[-+]\ )? (?P<number>\w++) )?
        (?: \ (?P<options> \[.*\] | \(.*\) ) )?""",
    re.VERBOSE,
)
_HEAD = re.compile(
    r"enum (?P<name>\w++)(?: : (?P<type>\w++))?(?: \((?P<attributes>[^()]*+)\))?$",
)
_SCOPE = re.compile(r"(?:^| )(?:message|group) (\w++)(?:$| =)")
_PACKAGE = re.compile(r"(?:package|namespace)(?: ([\w. ]++))?")
_NO_MEMBER = re.compile(r"(?:option|reserved) [^=]")
_IS_DEPRECATED = re.compile(r"[\[(,] deprecated(?: = true)? [\]),]|^option deprecated = true")
_INTEGER = re.compile(r"(?P<hex>-?0[xX][\da-fA-F]{1,16})|-?(?P<zero>0)?\d{0,20}(?<=\d)")
_OPENERS, _CLOSERS = ("(", "[", "{"), (")", "]", "}")
_LONGEST_HEAD = 64
_NO_NUMBER = Doubt(WarningCode.UNKNOWN_VALUE, "the schema gives a member no valid number")


class _Token(NamedTuple):
    text: str
    row: int
    column: int


class _BitFlags(Details, frozen=True):
    """FlatBuffers' `bit_flags`: each number is the place of a bit."""


class Idl(Language):
    """A `.proto` or `.fbs` file, or an excerpt of one."""

    def __init__(self, name: str) -> None:
        self.name = name

    def read(self, code: Code) -> Iterator[Finding]:
        if code.form.role is not Role.EXAMPLE:  # In a generator's prose it is an illustration.
            yield from _Reader(code, self.name).enums()

    def resolver(self, findings: Sequence[Finding]) -> Resolver:
        return _Numbers(is_protobuf=self.name == "protobuf")


class _Reader:
    def __init__(self, code: Code, language: str) -> None:
        self._code = code
        self._language = language
        source = code.text.encode(errors="replace")
        self._lines = Lines(source)
        self._tokens = _tokens(source)

    def enums(self) -> Iterator[Declaration]:
        package = ""
        scopes: list[tuple[str, _Token]] = []
        statement: list[_Token] = []
        for token in self._tokens:
            if token.text not in ("{", "}", ";"):
                statement.append(token)
                continue
            words = _spelled(statement[-_LONGEST_HEAD:])
            if token.text == "}":
                if not scopes:
                    self._refuse(token, "this brace closes nothing")
                del scopes[-1:]
            elif token.text == ";":
                if named := _PACKAGE.fullmatch(words):
                    package = (named[1] or "").replace(" ", "")
            elif head := _HEAD.search(words):
                path = [package, *(name for name, _ in scopes), head["name"]]
                first = statement[-len(head[0].split())]
                yield self._enum(".".join(filter(None, path)), head, first)
            elif words.startswith("enum ") and "=" not in words:
                self._refuse(token, "this is not the head of an enum")
                scopes.append(("", token))
            else:
                scope = _SCOPE.search(words)
                scopes.append((scope[1] if scope else "", token))
            statement = []
        if scopes:
            self._refuse(scopes[-1][1], "this brace is never closed")

    def _enum(self, name: str, head: re.Match[str], first: _Token) -> Declaration:
        entries = []
        description = self._lines.description(first[1:], first[1:])
        deprecated = deprecation_in(description)
        for item in self._items(first):
            words = _spelled(item)
            if _NO_MEMBER.match(words):
                deprecated = deprecated or _deprecation(words)
            else:
                entries.append(self._entry(item))
        is_flags = "bit_flags" in (head["attributes"] or "").split()
        return Declaration(
            name,
            tuple(entries),
            self._code.form if entries else replace(forms.LIST, role=self._code.form.role),
            self._code.source,
            self._language,
            underlying_type=head["type"],
            description=description,
            deprecated=deprecated,
            details=_BitFlags() if is_flags else Details(),
            origin=Origin(self._code.path and f"{self._code.path} {name}"),
        )

    def _items(self, first: _Token) -> Iterator[list[_Token]]:
        """What stands between the separators of a body. Commas also part reserved numbers."""
        item: list[_Token] = []
        depth = 0
        for token in self._tokens:
            depth += (token.text in _OPENERS) - (token.text in _CLOSERS)
            is_reserving = (
                bool(item) and item[0].text == "reserved" and self._language == "protobuf"
            )
            ends_item = token.text == ";" or (token.text == "," and not is_reserving)
            if depth < 0 or (depth == 0 and ends_item):
                if item:
                    yield item
                if depth < 0:
                    return
                item = []
            else:
                item.append(token)
        self._refuse(first, "this enum is never closed")
        yield [_Token("...", first.row, first.column)]

    def _entry(self, item: list[_Token]) -> Entry:
        member = _MEMBER.fullmatch(_spelled(item))
        if member is None:
            self._refuse(item[0], "this is not a member of an enum")
            return gap(WarningCode.MISSING_MEMBERS, "a part of the enum cannot be read")
        last = item[-1]
        description = self._lines.description(item[0][1:], (last.row, last.column + len(last.text)))
        return Entry(
            member["name"],
            member["number"] and ("-" if member["sign"] == "- " else "") + member["number"],
            description,
            deprecation_in(description) or _deprecation(member["options"] or ""),
        )

    def _refuse(self, token: _Token, cause: str) -> None:
        """A whole file must parse. An excerpt on a page need not."""
        if self._code.path:
            raise InputError(f"{self._code.path}, line {token.row + 1}: {cause}")


def _tokens(source: bytes) -> Iterator[_Token]:
    row = line_start = 0
    for found in _TOKEN.finditer(source):
        if not found["comment"] and found[0] != b"\n":
            yield _Token(found[0].decode(errors="replace"), row, found.start() - line_start)
        if b"\n" in found[0]:
            row += found[0].count(b"\n")
            line_start = found.start() + found[0].rindex(b"\n") + 1


def _spelled(tokens: Sequence[_Token]) -> str:
    return " ".join(token.text for token in tokens)


def _deprecation(options: str) -> str | None:
    if not _IS_DEPRECATED.search(options):
        return None
    return "deprecated"


class _Numbers(Resolver):
    def __init__(self, *, is_protobuf: bool) -> None:
        self._is_protobuf = is_protobuf

    def outcomes(
        self, enums: Sequence[Declaration], rulings: Sequence[Ruling]
    ) -> list[list[Outcome]]:
        return [list(self._of_enum(*pair)) for pair in zip(enums, rulings, strict=True)]

    def described(self, record: Enum, enum: Declaration) -> Enum:
        if self._is_protobuf:
            return record
        return replace(record, flags=isinstance(enum.details, _BitFlags))

    def _of_enum(self, enum: Declaration, ruling: Ruling) -> Iterator[Outcome]:
        before = Outcome(-1)
        for entry in enum.entries:
            outcome = before = self._number(entry, before, enum, ruling).derived_from([entry])
            place = integer_of(outcome.value)
            if place is not None and isinstance(enum.details, _BitFlags):
                outcome = Outcome(doubt=_NO_NUMBER)
                if 0 <= place < 64:
                    outcome = replace(before, value=1 << place, basis="computed")
            outcome = ruling.over(entry.name, outcome)
            yield outcome

    def _number(self, entry: Entry, before: Outcome, enum: Declaration, ruling: Ruling) -> Outcome:
        if entry.doubt:
            return Outcome(doubt=entry.doubt)
        if entry.expression:
            shown = (entry.expression, *entry.alternatives)
            return agree(entry.name, [self._literal(text) for text in shown])
        if self._is_protobuf or not enum.form.is_code:
            return Outcome(doubt=_NO_NUMBER)
        if not ruling.may_count:
            return Outcome(doubt=NOT_COUNTED)
        number = integer_of(before.value)
        if number is None:
            return before
        return replace(before, value=number + 1, basis="counted")

    def _literal(self, text: str) -> Outcome:
        found = _INTEGER.fullmatch(text)
        radix = 10
        if found and found["hex"]:
            radix = 16
        elif found and found["zero"] and self._is_protobuf:
            radix = 8
        if not found or (radix == 8 and re.search("[89]", text)):
            return Outcome(doubt=_NO_NUMBER)
        return Outcome(int(text, radix), "stated")
