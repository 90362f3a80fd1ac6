"""The `#define`s that a site shows, and their expansion."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from enumcat.catalogue import limits
from enumcat.catalogue.findings import Finding, Macro, ShelvedMacros
from enumcat.languages.c.tokens import texts
from enumcat.languages.outcome import UndecidedError, UnknownValueError, too_deep

_ATTRIBUTE_WORD = re.compile(r"deprecat|availab|obsolete|unused|^__attribute|^__declspec", re.I)
_ATTRIBUTE_BODY = re.compile(r"\s*(?:__attribute|__declspec|\[\s*\[)")


def named_like_attribute(name: str) -> bool:
    """Whether a macro's name says that it only marks a member, as `LIB_DEPRECATED_IN_2` does."""
    return bool(_ATTRIBUTE_WORD.search(name))


class _Pending(NamedTuple):
    text: str
    within: frozenset[str]  # The macros that produced the token, which it cannot start again.


class Macros:
    """All definitions of each macro. One that is defined in two ways has no value."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self._by_name: dict[str, list[Macro]] = {}
        self._shelved: dict[str, list[ShelvedMacros]] = {}
        for finding in findings:
            if isinstance(finding, Macro):
                self._by_name.setdefault(finding.name, []).append(finding)
            elif isinstance(finding, ShelvedMacros):
                for name in finding.names:
                    self._shelved.setdefault(name, []).append(finding)

    def definitions(self, name: str) -> Sequence[Macro]:
        """Every `#define` of the name."""
        for shelf in self._shelved.pop(name, ()):
            found = [macro for macro in shelf.read() if macro.name == name]
            self._by_name.setdefault(name, []).extend(found)
        return self._by_name.get(name, ())

    def is_attribute(self, name: str) -> bool:
        """Whether the macro, standing after a member's name, leaves the counting alone."""
        bodies = [macro.body for macro in self.definitions(name) if macro.body is not None]
        if not bodies:
            return named_like_attribute(name)
        return all(
            not body or _ATTRIBUTE_BODY.match(body) or named_like_attribute(texts(body)[0])
            for body in bodies
        )

    def expand(self, tokens: Sequence[str], is_member: Callable[[str], bool]) -> list[str]:
        """The tokens after preprocessing. A name that `is_member` is left alone."""
        pending = [_Pending(text, frozenset()) for text in reversed(tokens)]
        result: list[str] = []
        for _ in range(10 * limits.EXPRESSION_LENGTH):
            if not pending:
                return result
            name, within = pending.pop()
            qualified = result[-1:] == ["::"]
            if name in within or qualified or not self.definitions(name) or is_member(name):
                result.append(name)
            elif len(within) > limits.EXPRESSION_DEPTH:
                raise too_deep()
            elif len(pending) > limits.EXPRESSION_LENGTH:
                break
            else:
                pending.extend(reversed(self._replacement(name, within | {name}, pending)))
        raise UnknownValueError(f"macros expand past {limits.EXPRESSION_LENGTH:,} characters")

    def _replacement(
        self, name: str, within: frozenset[str], pending: list[_Pending]
    ) -> list[_Pending]:
        shown = [macro for macro in self.definitions(name) if macro.body is not None]
        variants = {(macro.parameters, tuple(texts(macro.body or ""))) for macro in shown}
        if not variants:
            raise UnknownValueError(f"the macro {name} has no body on the site")
        if len(variants) > 1:
            raise UndecidedError(f"the macro {name} is defined in more than one way")
        parameters, body = variants.pop()
        bound: dict[str, list[_Pending]] = {}
        if parameters is not None:
            arguments = _take_arguments(name, pending)
            if len(arguments) != max(len(parameters), 1):
                raise UnknownValueError(f"the macro {name} takes another number of arguments")
            bound = dict(zip(parameters, arguments, strict=False))
        if sum(len(bound.get(text, "-")) for text in body) > limits.EXPRESSION_LENGTH:
            raise UnknownValueError(f"macros expand past {limits.EXPRESSION_LENGTH:,} characters")
        return _paste(token for text in body for token in bound.get(text, [_Pending(text, within)]))


def _take_arguments(name: str, pending: list[_Pending]) -> list[list[_Pending]]:
    if pending and pending.pop().text == "(":
        arguments: list[list[_Pending]] = [[]]
        depth = 0
        while pending:
            token = pending.pop()
            if depth == 0 and token.text == ")":
                return arguments
            depth += (token.text == "(") - (token.text == ")")
            if depth == 0 and token.text == ",":
                arguments.append([])
            else:
                arguments[-1].append(token)
    raise UnknownValueError(f"the macro {name} lacks its arguments")


def _paste(tokens: Iterator[_Pending]) -> list[_Pending]:
    result: list[_Pending] = []
    for token in tokens:
        if token.text == "##" and result and (right := next(tokens, None)):
            pasted = result[-1].text + right.text
            if len(pasted) > limits.EXPRESSION_LENGTH or len(texts(pasted)) != 1:
                raise UnknownValueError("`##` does not give one token")
            result[-1] = _Pending(pasted, token.within)
        else:
            result.append(token)
    return result
