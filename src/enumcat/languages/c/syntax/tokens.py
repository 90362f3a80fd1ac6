"""The one C and C++ tokenizer: for summaries, signatures, listings and code blocks alike."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

# Every repeat is possessive and every closing delimiter optional, so that no input backtracks.
COMMENT = r"//(?:\\[ \t]*+\n|[^\n])*+|/\*(?:[^*]++|\*(?!/))*+(?:\*/)?"
STRING = r'"(?:\\.|[^"\\\n])*+"?'
# As in `R"glsl( any text, over any lines )glsl"`.
RAW_STRING = r'(?<!\w)(?:u8|[uUL])?R"(?P<fence>[^\s()\\"]{0,16})\((?s:.*?)(?:\)(?P=fence)"|\Z)'
CHARACTER = r"'(?:\\.|[^'\\\n]){1,32}+'"
DIRECTIVE = r"^[ \t]*+\#(?:\\[ \t]*+\n|/\*(?:[^*]++|\*(?!/))*+|[^\n])*+"

_TOKEN = re.compile(
    rf"""(?P<directive>{DIRECTIVE})
      | (?P<comment>{COMMENT})
      | (?P<string>{RAW_STRING}|{STRING})
      | (?P<character>(?:u8|[uUL])?{CHARACTER})
      | (?P<number>\d(?:\w|'\w|\.)*+)
      | (?P<name>[^\W\d][\w$]*+)
      | (?P<sign>::|<<|>>|<=|>=|==|!=|&&|\|\||\#\#|\+\+|--|\.\.\.|[^\s\\])
      | (?P<space>\n|[^\S\n]++|\\)""",
    re.VERBOSE | re.MULTILINE,
)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Token(Struct, frozen=True, gc=False):
    """A token, and where it stands in the text that it came from."""

    kind: str
    text: str
    line: int
    start: int

    @property
    def end(self) -> int:
        """The offset just past the token."""
        return self.start + len(self.text)


def tokenize(text: str, start: int = 0) -> Iterator[Token]:
    """The tokens of a text, comments and directives included. It accepts any text."""
    line = 0
    for match in _TOKEN.finditer(text, start):
        kind, spelling = match.lastgroup or "", match[0]
        if kind != "space":
            yield Token(kind, spelling, line, match.start())
        if "\n" in spelling:
            line += spelling.count("\n")


def code_tokens(text: str) -> list[Token]:
    """The tokens of a text, without its comments."""
    return [token for token in tokenize(text) if token.kind != "comment"]


def texts(source: str) -> list[str]:
    """The tokens of an expression as plain strings, without its comments."""
    if source.isalnum() and source.isascii():  # Most initialisers are one number.
        return [source]
    return [token.text for token in code_tokens(source)]


def spell(tokens: Sequence[Token]) -> str:
    """Tokens as one line, with a space wherever their text had a break of any kind."""
    pieces = []
    for index, token in enumerate(tokens):
        apart = index > 0 and tokens[index - 1].end != token.start
        pieces.append(" " + token.text if apart else token.text)
    return "".join(pieces)


def group_end(tokens: Sequence[str], start: int) -> int:
    """The index just past the bracket that closes the one at `start`, or past the end."""
    opener, depth = tokens[start], 0
    for index in range(start, len(tokens)):
        depth += (tokens[index] == opener) - (tokens[index] == _CLOSERS[opener])
        if depth == 0:
            return index + 1
    return len(tokens)
