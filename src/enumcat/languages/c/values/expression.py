"""The evaluator of constant expressions. What the standard leaves undefined is unknown."""

import operator
import re
from collections.abc import Callable, Sequence
from typing import TypeAlias

from enumcat.catalogue import limits
from enumcat.catalogue.names import Path
from enumcat.languages.c.values.integers import (
    Number,
    character_literal,
    common_type,
    integer_literal,
    type_named,
)
from enumcat.languages.integers import ARITHMETIC, INT, UNSIGNED_LONG, IntType
from enumcat.languages.outcome import UnknownValueError, too_deep

NumberOfName: TypeAlias = Callable[[Path], Number]

_LITERAL_MACRO = re.compile(r"U?INT(8|16|32|64|MAX)_C")
_LONGEST_TYPE = 5  # As in `const unsigned long long int`.

_LEVELS = ("||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %")
PRECEDENCE = {sign: level for level, signs in enumerate(_LEVELS, 1) for sign in signs.split()}
UNARY = frozenset("+-~!")


_TESTS: dict[str, Callable[[int, int], bool]] = {
    "||": lambda left, right: bool(left or right),
    "&&": lambda left, right: bool(left and right),
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}


def evaluate(tokens: Sequence[str], lookup: NumberOfName) -> Number:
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
    if core[:1] in (["-"], ["+"]):
        core = core[1:]
    return len(core) == 1 and (core[0][0].isdigit() or core[0].endswith("'"))


class _Parser:
    """Precedence climbing that computes as it goes."""

    def __init__(self, tokens: Sequence[str], lookup: NumberOfName) -> None:
        self._tokens = tokens
        self._lookup = lookup
        self._at = 0
        self._depth = -1

    def expression(self) -> Number:
        result = self._binary(1)
        if self._accept("?"):
            then = self.expression()
            self.expect(":")
            return conditional(result, then, self.expression())
        return result

    def expect(self, text: str) -> None:
        if not self._accept(text):
            raise self._unexpected()

    def _binary(self, floor: int) -> Number:
        left = self._operand()
        while (level := PRECEDENCE.get(self._peek(), 0)) >= floor:
            sign = self._take()
            left = binary(sign, left, self._binary(level + 1))
        return left

    def _operand(self) -> Number:
        self._depth += 1
        if self._depth > limits.EXPRESSION_DEPTH:
            raise too_deep()
        if self._peek() in UNARY:
            result = unary(self._take(), self._operand())
        elif not self._accept("("):
            result = self._primary()
        elif kind := self._type_before(")"):
            result = cast(kind, self._operand())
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
                result = cast(kind, self.expression())
                self.expect(closer)
                return result
        return self._named(self._path())

    def _named(self, path: Path) -> Number:
        name = path[-1]
        if name == "static_cast":
            return cast(self._type_between("<", ">"), self._argument())
        if name == "sizeof":
            return Number(max(self._type_between("(", ")").bits // 8, 1), UNSIGNED_LONG)
        if name == "numeric_limits":
            return self._numeric_limit()
        if _LITERAL_MACRO.fullmatch(name) and (kind := type_named([name[:-1].lower() + "t"])):
            return cast(kind.promoted(), self._argument())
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
        if self._at < len(self._tokens):
            return self._tokens[self._at]
        return ""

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


def unary(sign: str, operand: Number) -> Number:
    """Apply `+`, `-`, `~` or `!`."""
    if sign == "!":
        return Number(int(not operand.value), INT)
    result = {"+": operand.value, "-": -operand.value, "~": ~operand.value}[sign]
    return _checked(result, operand.type.promoted())


def binary(sign: str, left: Number, right: Number) -> Number:
    """Apply one of the operators in `PRECEDENCE`."""
    if sign in ("<<", ">>"):
        return _shift(sign, left, right.value)
    kind = common_type(left.type, right.type)
    operands = kind.convert(left.value), kind.convert(right.value)
    if sign in _TESTS:
        return Number(int(_TESTS[sign](*operands)), INT)
    return _checked(ARITHMETIC[sign](*operands), kind)


def conditional(test: Number, then: Number, otherwise: Number) -> Number:
    """Apply `?:`, whose type comes from both arms."""
    return cast(common_type(then.type, otherwise.type), then if test.value else otherwise)


def cast(kind: IntType, operand: Number) -> Number:
    """Convert to another type."""
    return Number(kind.convert(operand.value), kind)


def _shift(sign: str, left: Number, count: int) -> Number:
    kind = left.type.promoted()
    if not 0 <= count < kind.bits:
        raise UnknownValueError(f"a {kind.bits}-bit value is shifted by {count}")
    # Compilers wrap `1 << 31` into the sign bit, and headers rely on it.
    return Number(kind.convert(left.value << count if sign == "<<" else left.value >> count), kind)


def _checked(result: int, kind: IntType) -> Number:
    if kind.signed and not kind.holds(result):
        raise UnknownValueError(f"a signed {kind.bits}-bit value overflows")
    return Number(kind.convert(result), kind)
