"""The evaluator of Python expressions. It walks the syntax tree and runs nothing."""

import ast
import math
import operator
import re
import warnings
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeAlias

from enumcat.catalogue import limits
from enumcat.catalogue.model import Bytes, Value
from enumcat.catalogue.names import Path
from enumcat.languages.outcome import UnknownValueError, check_length, too_deep

ValueOfName: TypeAlias = Callable[[Path], Value]

_PLAIN_NUMBER = re.compile(r"0|[1-9][0-9]{0,30}")
_WRAPPERS = (("member",), ("nonmember",))
_UNARY: dict[type[ast.unaryop], Callable[[Any], object]] = {
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    ast.Invert: operator.invert,
}
_BINARY: dict[type[ast.operator], Callable[[Any, Any], object]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.BitAnd: operator.and_,
}


def parse_module(source: str) -> ast.Module | None:
    """The syntax tree of some Python source, or None if it has none."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Such as for an unknown escape.
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


@lru_cache(maxsize=256)
def parse(expression: str) -> ast.expr:
    """The syntax tree of an initialiser."""
    check_length(expression)
    if _PLAIN_NUMBER.fullmatch(expression):
        return ast.Constant(int(expression))
    match parse_module(f"_ = {expression}") or parse_module(f"_ = ({expression})"):
        case ast.Module(body=[ast.Assign(targets=[_], value=value)]):
            return value
    raise UnknownValueError("the text is not a Python expression, or nests too deeply")


def same_expression(first: str, second: str) -> bool:
    """Whether two texts differ only in their spelling, as `0x10` and `16` do."""
    try:
        return spelled(parse(first)) == spelled(parse(second))
    except UnknownValueError:
        return False


def is_literal(node: ast.expr) -> bool:
    """Whether the expression is one literal, with at most a sign."""
    signed = isinstance(node, ast.UnaryOp) and not isinstance(node.op, ast.Invert)
    return isinstance(getattr(node, "operand", None) if signed else node, ast.Constant)


def is_auto(node: ast.expr) -> bool:
    """Whether the expression is `auto()` or `enum.auto()`."""
    return isinstance(node, ast.Call) and not node.args and dotted(node.func)[-1:] == ("auto",)


def unwrapped(node: ast.expr) -> ast.expr:
    """What `member(…)` or `nonmember(…)` is given, or else the expression itself."""
    match node:
        case ast.Call(func=function, args=[given]) if dotted(function)[-1:] in _WRAPPERS:
            return given
    return node


def dotted(node: ast.expr) -> Path:
    """The parts of `a.b.c`, or none for any other expression."""
    parts: list[str] = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    if not isinstance(node, ast.Name):
        return ()
    return (node.id, *reversed(parts))


def _never_called(node: ast.Call) -> Value:
    raise UnknownValueError("only running the call would give the value")


def evaluate(
    node: ast.expr,
    lookup: ValueOfName,
    call: Callable[[ast.Call], Value] = _never_called,
    depth: int = 0,
) -> Value:
    """The value of an expression. Raises `UnknownValueError` unless it is a plain scalar."""
    if depth > limits.EXPRESSION_DEPTH:
        raise too_deep()
    chain: list[ast.BinOp] = []
    while isinstance(node, ast.BinOp):  # `A | B | C | ...` is long, not deep.
        chain.append(node)
        node = node.left
    if isinstance(node, ast.Constant):
        result = scalar(node.value)
    elif isinstance(node, ast.UnaryOp) and type(node.op) in _UNARY:
        result = apply(_UNARY[type(node.op)], evaluate(node.operand, lookup, call, depth + 1))
    elif path := dotted(node):
        result = lookup(path)
    elif isinstance(node, ast.Call):
        result = call(node)
    else:
        raise UnknownValueError("the value is not a number, a string or a boolean")
    for step in reversed(chain):
        result = _binary(step.op, result, evaluate(step.right, lookup, call, depth + 1))
    return result


def _binary(sign: ast.operator, left: Value, right: Value) -> Value:
    if isinstance(left, str | Bytes) or isinstance(right, str | Bytes):
        if not isinstance(sign, ast.Add):
            raise UnknownValueError("strings are joined, but not repeated or formatted")
    elif isinstance(sign, ast.LShift | ast.Pow) and abs(right) > limits.VALUE_BITS:
        raise _too_large()
    if type(sign) not in _BINARY:
        raise UnknownValueError("the operator does not apply to numbers")
    return apply(_BINARY[type(sign)], left, right)


def apply(function: Callable[..., object], *operands: Value) -> Value:
    """Call an operator. Where Python would raise, the value is unknown."""
    try:
        return scalar(function(*operands))
    except (ArithmeticError, TypeError, ValueError) as error:
        raise UnknownValueError(f"Python would fail with: {error}") from None


def scalar(value: object) -> Value:
    """The value, if a catalogue can hold it."""
    if isinstance(value, int) and value.bit_length() > limits.VALUE_BITS:
        raise _too_large()
    if isinstance(value, str):
        check_length(value)
        if not any("\ud800" <= character <= "\udfff" for character in value):
            return value
    if isinstance(value, bytes) and len(value) <= limits.VALUE_BITS:
        return Bytes(value.hex())
    if isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    raise UnknownValueError("the value is not a number, a string or a boolean that JSON can hold")


def _too_large() -> UnknownValueError:
    return UnknownValueError(f"the result is over {limits.VALUE_BITS:,} bits")


def spelled(node: ast.expr) -> str:
    """An expression as text."""
    try:
        if isinstance(node, ast.Constant) and isinstance(node.value, int):
            return repr(node.value)  # Most initialisers are this, and `unparse` is slow to start.
        return ast.unparse(node)
    except (RecursionError, ValueError):
        return "..."
