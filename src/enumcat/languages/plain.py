"""Languages with no evaluator: a plain literal is stated, and every other value is unknown.

Their enums look like C's, but `010`, `'S'`, `1 << 31` and counting all mean other things in some.
"""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from enumcat.catalogue import forms
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import Declaration, Doubt, Entry, Finding
from enumcat.catalogue.forms import Role
from enumcat.languages.outcome import Outcome, agree
from enumcat.languages.protocol import Code, Language, Resolver, Ruling

_STRING = r"""
      "{3} .*? (?:"{3}|\Z) | `[^`]*+`                     # these run over lines,
    | (?<!\w) r (?P<fence>\#++) " .*? (?:"(?P=fence)|\Z)  # as does Rust's raw string
    | "(?:\\.|[^"\\\n])*+" | '(?:\\.|[^'\\\n])*+'
"""
_PIECE = re.compile(
    rf"""(?P<comment> //[^\n]*+ | /\*(?:[^*]++|\*(?!/))*+(?:\*/)? )
       | {_STRING} | \w++ | .""",
    re.VERBOSE | re.DOTALL,
)
# As in `enum Suit: string {`.
_HEAD = re.compile(r"\benum\s++(?:class\s++)?(\w++)(?:\s*+:\s*+([\w.]++))?[^{};=]{0,200}+\{")
# As in `Red = 1` or `Red(1)`, of which the brackets' content is gone by now.
_MEMBER = re.compile(
    r"""(?: \#?\[\] \s*+ | @\w++(?:\(\))? \s*+ )*+      # attributes
        (?P<name>\w++) \s*+ (?: \(\) \s*+ | \{\} \s*+ )*+
        (?: = \s*+ (?P<initialiser>.+?) (?:\s*+\[\])? )?""",
    re.VERBOSE | re.DOTALL,
)
_INTEGER = re.compile(r"-?(?:0|[1-9][0-9]{0,30}|0[xX][0-9a-fA-F]{1,32})")
_TEXT = re.compile(r"""(["'])((?:(?!\1)[^\\$])*+)\1""")
_NO_LITERAL = Doubt(
    WarningCode.UNKNOWN_VALUE, "the page gives members no value, and they are not counted"
)
_LONG_IN_SINGLE_QUOTES = re.compile(r"'[^'\\]{5,}+'")
_SINGLE_QUOTES_ARE_STRINGS = ("php", "dart")


class Plain(Language):
    """Reads `enum Name { A = 1, B }`."""

    def __init__(self, name: str) -> None:
        self.name = name

    def read(self, code: Code) -> Iterator[Finding]:
        if code.form.role is Role.EXAMPLE:
            return  # In a generator's prose, code in another language is only an illustration.
        text = _PIECE.sub(lambda piece: " " if piece["comment"] else piece[0], code.text)
        for head in _heads(text):
            entries = list(_entries(_items(text, head.end())))
            form = code.form if entries else replace(forms.LIST, role=code.form.role)
            yield Declaration(
                head[1], tuple(entries), form, code.source, self.name, underlying_type=head[2]
            )

    def resolver(self, findings: Sequence[Finding]) -> Resolver:
        return _Literals(self.name)


def _heads(text: str) -> Iterator[re.Match[str]]:
    """The head of each enum outside the strings."""
    for piece in _PIECE.finditer(text):
        if piece[0] == "enum" and (head := _HEAD.match(text, piece.start())):
            yield head


def _items(text: str, start: int) -> list[str]:
    """What stands between the separators of a body."""
    items: list[list[str]] = [[]]
    depth = 0
    in_initialiser = False
    for piece in _PIECE.finditer(text, start):
        word = piece[0]
        if word in (")", "]", "}"):
            depth -= 1
        if depth < 0:
            return ["".join(item).strip() for item in items]
        if word == "enum" and _HEAD.match(text, piece.start()):
            # Members come before an enum within. This also keeps unclosed braces linear.
            return ["".join(item).strip() for item in items[:-1]]
        if depth == 0 and word in (",", ";", "case"):
            items.append([])
            in_initialiser = False
        elif depth == 0 or (in_initialiser and items[-1][-1] != "["):
            items[-1].append(word)
            in_initialiser |= word == "="
        if word in ("(", "[", "{"):
            depth += 1
    return []


def _entries(items: list[str]) -> Iterator[Entry]:
    """Methods, fields and options stand among the members, and start with two words."""
    for item in items:
        if member := _MEMBER.fullmatch(item):
            initialiser = " ".join((member["initialiser"] or "").split("\n"))
            yield Entry(member["name"], initialiser or None)


class _Literals(Resolver):
    def __init__(self, language: str) -> None:
        self._language = language
        reason = f"only plain literals are read in {language or 'a language that is not known'}"
        self._doubt = Doubt(WarningCode.UNKNOWN_VALUE, reason)

    def outcomes(
        self, enums: Sequence[Declaration], rulings: Sequence[Ruling]
    ) -> list[list[Outcome]]:
        return [list(self._of_enum(*pair)) for pair in zip(enums, rulings, strict=True)]

    def _of_enum(self, enum: Declaration, ruling: Ruling) -> Iterator[Outcome]:
        # In C `'BACK'` is a number, but nothing longer is.
        is_long = any(
            _LONG_IN_SINGLE_QUOTES.fullmatch(entry.expression or "") for entry in enum.entries
        )
        quotes = "\"'" if is_long or self._language in _SINGLE_QUOTES_ARE_STRINGS else '"'
        return (self._outcome(entry, ruling, quotes) for entry in enum.entries)

    def _outcome(self, entry: Entry, ruling: Ruling, quotes: str) -> Outcome:
        if entry.doubt or not entry.expression:
            outcome = Outcome(doubt=entry.doubt or _NO_LITERAL)
        else:
            shown = (entry.expression, *entry.alternatives)
            outcome = agree(entry.name, [self._literal(text, quotes) for text in shown])
            outcome = outcome.derived_from([entry])
        return ruling.over(entry.name, outcome)

    def _literal(self, text: str, quotes: str) -> Outcome:
        if _INTEGER.fullmatch(text):
            return Outcome(int(text, 0), "stated")
        string = _TEXT.fullmatch(text)
        if string and string[1] in quotes:
            return Outcome(string[2], "stated")
        return Outcome(doubt=self._doubt)
