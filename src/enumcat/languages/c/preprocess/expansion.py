"""Expanding macros, as the preprocessor does."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from enumcat.catalogue import limits
from enumcat.languages.c.preprocess.directives import Macro
from enumcat.languages.c.syntax.tokens import texts
from enumcat.languages.outcome import UnknownValueError, too_deep

MacroOfName: TypeAlias = Callable[[str], Macro | None]
"""The definition of a name, or None to leave it alone. It may raise `UnknownValueError`."""


class _Pending(NamedTuple):
    text: str
    within: frozenset[str]  # The macros that produced the token, which it cannot start again.


def expand(
    tokens: Sequence[str], lookup: MacroOfName, most: int = limits.EXPRESSION_LENGTH
) -> list[str]:
    """The tokens after preprocessing, if they are at `most` so many."""
    expander = _Expander(lookup, most)
    try:
        expanded = expander.run([_Pending(text, frozenset()) for text in tokens])
    except RecursionError:
        raise too_deep() from None
    return [token.text for token in expanded]


class _Expander:
    def __init__(self, lookup: MacroOfName, most: int) -> None:
        self._lookup = lookup
        self._most = most
        self._work_left = 20 * most

    def run(self, tokens: list[_Pending]) -> list[_Pending]:
        pending = tokens[::-1]
        result: list[_Pending] = []
        while pending:
            self._spend(1, len(pending) + len(result))
            token = pending.pop()
            is_qualified = bool(result) and result[-1].text == "::"
            may_be_macro = token.text.isidentifier() and token.text not in token.within
            macro = self._lookup(token.text) if may_be_macro and not is_qualified else None
            is_called = bool(pending) and pending[-1].text == "("
            if macro is None or (macro.parameters is not None and not is_called):
                result.append(token)
            elif len(token.within) > limits.EXPRESSION_DEPTH:
                raise too_deep()
            else:
                arguments = _take_arguments(macro, pending)
                pending += self._replacement(macro, arguments, token.within | {macro.name})[::-1]
        return result

    def _replacement(
        self, macro: Macro, arguments: dict[str, list[_Pending]], within: frozenset[str]
    ) -> list[_Pending]:
        body = ("", *_body_tokens(macro.body), "")
        result: list[_Pending] = []
        for before, text, after in zip(body, body[1:], body[2:], strict=False):
            if text == "##" or (text == "#" and after in arguments):
                continue
            if text not in arguments:
                piece = [_Pending(text, within)]
            elif before == "#":
                piece = [_Pending('L"..."', within)]  # No value is taken from a wide string.
            elif "##" in (before, after):
                piece = arguments[text] or [_Pending("", within)]
            else:
                piece = self.run(arguments[text])
            self._spend(len(piece), len(result))
            if before == "##" and result and result[-1].text != ",":
                piece = [_pasted(result.pop(), piece[0], within), *piece[1:]]
            result += piece
        return [token for token in result if token.text]

    def _spend(self, work: int, size: int) -> None:
        self._work_left -= work
        if self._work_left < 0 or size > self._most:
            raise UnknownValueError(f"macros expand past {self._most:,} tokens")


@lru_cache(maxsize=4096)
def _body_tokens(body: str | None) -> tuple[str, ...]:
    return tuple(texts(f"; {body}")[1:])  # At a line's start, `#` would be a directive.


def _take_arguments(macro: Macro, pending: list[_Pending]) -> dict[str, list[_Pending]]:
    if macro.parameters is None:
        return {}
    names = [name.removesuffix("...") or "__VA_ARGS__" for name in macro.parameters]
    is_variadic = bool(names) and macro.parameters[-1].endswith("...")
    arguments = _split_call(pending, len(names) if is_variadic else None)
    if is_variadic and arguments and len(arguments) == len(names) - 1:
        arguments.append([])
    if len(arguments) != max(len(names), 1):
        raise UnknownValueError(f"the macro {macro.name} takes another number of arguments")
    return dict(zip(names, arguments, strict=False))


def _split_call(pending: list[_Pending], most: int | None) -> list[list[_Pending]]:
    """Take a call's brackets and arguments. There are none if the bracket is never closed."""
    pending.pop()
    arguments: list[list[_Pending]] = [[]]
    depth = 0
    while pending:
        token = pending.pop()
        depth += (token.text == "(") - (token.text == ")")
        if depth < 0:
            return arguments
        if depth == 0 and token.text == "," and len(arguments) != most:
            arguments.append([])
        else:
            arguments[-1].append(token)
    return []


def _pasted(left: _Pending, right: _Pending, within: frozenset[str]) -> _Pending:
    text = left.text + right.text
    if len(text) > limits.EXPRESSION_LENGTH or len(texts(text)) > 1:
        raise UnknownValueError("`##` does not give one token")
    return _Pending(text, within)
