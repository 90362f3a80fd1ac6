"""The tokens between an enum's braces, cut into items, each with its comments and `#if` arms."""

from collections.abc import Sequence

from msgspec import Struct

from enumcat.catalogue.findings import Branch
from enumcat.languages.c.comments import marks_omission, trails
from enumcat.languages.c.directives import branches_after, split_directive
from enumcat.languages.c.tokens import Token, group_end

_ELLIPSES = ("...", "…")
_TEMPLATE_REACH = 100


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
    for at, token in enumerate(tokens):
        if token.kind == "directive":
            splitter.directive(token)
        elif token.kind == "comment":
            splitter.comment(at)
        else:
            splitter.code(at)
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

    def code(self, at: int) -> None:
        token = self._tokens[at]
        separates = self._depth == 0 and at > self._template_end
        if separates and token.text in _ELLIPSES:
            self._leave_out("the code is abridged")
        elif separates and token.text == ",":
            if self._open is None and not (self.items and self.items[-1].missing):
                self._leave_out("there is an empty place between commas")
            self._open, self._anchor = None, token
        else:
            if separates and _lacks_its_comma(self._open, self._tokens[at : at + 2]):
                self._open = None
            self._depth += (token.text in "([{") - (token.text in ")]}")
            if token.text == "<" and at > self._template_end:
                self._template_end = _template_end(self._tokens, at)
            self._append(token)

    def comment(self, at: int) -> None:
        token = self._tokens[at]
        after = self._tokens[at + 1] if at + 1 < len(self._tokens) else None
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
    for at in range(start, min(start + _TEMPLATE_REACH, len(tokens))):
        text = tokens[at].text
        if text == "=" or tokens[start - 1].kind != "name":
            break
        depth += {"<": 1, ">": -1, ">>": -2}.get(text, 0)
        if depth <= 0:
            return at
    return -1
