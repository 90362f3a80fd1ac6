"""The evaluator of C and C++ constant expressions."""

import re
from collections.abc import Callable, Sequence
from typing import TypeAlias

from enumcat.catalogue import limits
from enumcat.catalogue.names import Path
from enumcat.languages.c import operators
from enumcat.languages.c.integers import Number, type_named
from enumcat.languages.c.literals import character_literal, integer_literal
from enumcat.languages.integers import UNSIGNED_LONG, IntType
from enumcat.languages.outcome import UnknownValueError, too_deep

Lookup: TypeAlias = Callable[[Path], Number]

_LITERAL_MACRO = re.compile(r"U?INT(8|16|32|64|MAX)_C")
_LONGEST_TYPE = 5  # As in `const unsigned long long int`.


def evaluate(tokens: Sequence[str], lookup: Lookup) -> Number:
    """The value of an expression without macros. Raises `UnknownValueError` if it has none."""
    parser = _Parser(tokens, lookup)
    try:
        result = parser.expression()
    except RecursionError:  # Operators of rising precedence use up the stack before the limit.
        raise too_deep() from None
    parser.expect("")
    return result


def is_literal(tokens: Sequence[str]) -> bool:
    """Whether the expression is one literal, with at most a sign and brackets."""
    core = [token for token in tokens if token not in ("(", ")")]
    core = core[1:] if core[:1] in (["-"], ["+"]) else core
    return len(core) == 1 and (core[0][0].isdigit() or core[0].endswith("'"))


class _Parser:
    """Precedence climbing that computes as it goes."""

    def __init__(self, tokens: Sequence[str], lookup: Lookup) -> None:
        self._tokens = tokens
        self._lookup = lookup
        self._at = 0
        self._depth = -1

    def expression(self) -> Number:
        result = self._binary(1)
        if self._accept("?"):
            then = self.expression()
            self.expect(":")
            return operators.conditional(result, then, self.expression())
        return result

    def expect(self, text: str) -> None:
        if not self._accept(text):
            raise self._unexpected()

    def _binary(self, floor: int) -> Number:
        left = self._operand()
        while (level := operators.PRECEDENCE.get(self._peek(), 0)) >= floor:
            sign = self._take()
            left = operators.binary(sign, left, self._binary(level + 1))
        return left

    def _operand(self) -> Number:
        self._depth += 1
        if self._depth > limits.EXPRESSION_DEPTH:
            raise too_deep()
        if self._peek() in operators.UNARY:
            result = operators.unary(self._take(), self._operand())
        elif not self._accept("("):
            result = self._primary()
        elif kind := self._type_before(")"):
            result = operators.cast(kind, self._operand())
        else:
            result = self.expression()
            self.expect(")")
        self._depth -= 1
        return result

    def _primary(self) -> Number:
        token = self._peek()
        if token[:1].isdigit():
            return integer_literal(self._take())
        if token.endswith("'") and len(token) > 2:
            return character_literal(self._take())
        for opener, closer in ("()", "{}"):
            if kind := self._type_before(opener):
                result = operators.cast(kind, self.expression())
                self.expect(closer)
                return result
        return self._named(self._path())

    def _named(self, path: Path) -> Number:
        name = path[-1]
        if name == "static_cast":
            return operators.cast(self._type_between("<", ">"), self._argument())
        if name == "sizeof":
            return Number(max(self._type_between("(", ")").bits // 8, 1), UNSIGNED_LONG)
        if name == "numeric_limits":
            return self._numeric_limit()
        if _LITERAL_MACRO.fullmatch(name) and (kind := type_named([name[:-1].lower() + "t"])):
            return operators.cast(kind.promoted(), self._argument())
        return self._lookup(path)

    def _numeric_limit(self) -> Number:
        kind = self._type_between("<", ">")
        self.expect("::")
        if self._peek() not in ("min", "lowest", "max"):
            raise self._unexpected()
        value = kind.highest if self._take() == "max" else kind.lowest
        # `(numeric_limits<T>::max)()` keeps a `max` macro away, and has its brackets reversed.
        self.expect(")" if (guarded := self._peek() == ")") else "(")
        self.expect("(" if guarded else ")")
        return Number(value, kind)

    def _argument(self) -> Number:
        self.expect("(")
        result = self.expression()
        self.expect(")")
        return result

    def _path(self) -> Path:
        """A qualified name. One that starts at the global scope starts with an empty part."""
        parts = [""] if self._accept("::") else []
        while self._peek().isidentifier():
            parts.append(self._take())
            if not self._accept("::"):
                return tuple(parts)
        raise self._unexpected()

    def _type_between(self, opener: str, closer: str) -> IntType:
        self.expect(opener)
        kind = self._type_before(closer)
        if kind is None:
            raise UnknownValueError(f"the size of the type `{self._peek()}` is not known")
        return kind

    def _type_before(self, closer: str) -> IntType | None:
        """Take a type's name and the `closer` after it, if that is what comes next."""
        ahead = list(self._tokens[self._at : self._at + _LONGEST_TYPE + 1])
        kind = type_named(ahead[: ahead.index(closer)]) if closer in ahead else None
        if kind:
            self._at += ahead.index(closer) + 1
        return kind

    def _peek(self) -> str:
        return self._tokens[self._at] if self._at < len(self._tokens) else ""

    def _take(self) -> str:
        self._at += 1
        return self._tokens[self._at - 1]

    def _accept(self, text: str) -> bool:
        found = self._peek() == text
        self._at += found
        return found

    def _unexpected(self) -> UnknownValueError:
        what = f"`{self._peek()[:40]}`" if self._peek() else "the end"
        return UnknownValueError(f"{what} comes where a constant expression cannot have it")
