"""Whether an `#if` holds: yes, no, or None if it depends on a macro that is not known."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeAlias

from enumcat.catalogue import limits
from enumcat.catalogue.names import Path
from enumcat.languages.c.preprocess import platform
from enumcat.languages.c.preprocess.directives import Macro
from enumcat.languages.c.preprocess.expansion import expand
from enumcat.languages.c.syntax.tokens import group_end, texts
from enumcat.languages.c.values import expression
from enumcat.languages.c.values.integers import Number, standard_constant
from enumcat.languages.outcome import UnknownValueError


class State(NamedTuple):
    """All that a macro may be at some place."""

    definitions: tuple[Macro, ...] = ()
    may_be_undefined: bool = False
    may_be_anything: bool = False
    """A file or a flag that is not at hand may define it."""
    conditional: bool = False
    """A decided condition has ruled out another definition."""

    @property
    def is_defined(self) -> bool | None:
        """None if that is open."""
        if self.may_be_anything or (self.definitions and self.may_be_undefined):
            return None
        return bool(self.definitions)

    def either(self, other: "State") -> "State":
        """The state where one of two is the case."""
        return State(
            self.definitions + other.definitions,
            self.may_be_undefined or other.may_be_undefined,
            self.may_be_anything or other.may_be_anything,
            self.conditional or other.conditional,
        )


UNDEFINED = State(may_be_undefined=True)
OPEN = State(may_be_undefined=True, may_be_anything=True)

States: TypeAlias = Callable[[str], State]


def holds(test: str, states: States) -> bool | None:
    """Whether the expression of an `#if` is true."""
    if len(test) > limits.EXPRESSION_LENGTH or test.count("(") > limits.EXPRESSION_DEPTH:
        return None
    return _truth(texts(test), states)


def all_of(truths: Iterable[bool | None]) -> bool | None:
    """`and`, in which one false outweighs any unknown."""
    result: bool | None = True
    for truth in truths:
        if truth is False:
            return False
        if truth is None:
            result = None
    return result


def negated(truth: bool | None) -> bool | None:
    """`not`, of what may be unknown."""
    if truth is None:
        return None
    return not truth


def variants(definitions: Iterable[Macro]) -> list[Macro]:
    """One definition for each way in which a macro is shown with its body."""
    shown = [macro for macro in definitions if macro.body is not None]
    if len(shown) < 2:
        return shown
    return list({(item.parameters, tuple(texts(item.body or ""))): item for item in shown}.values())


def _truth(tokens: list[str], states: States) -> bool | None:
    """`defined(_WIN32) && OTHER` is false whatever OTHER is, so the logic is taken apart first."""
    if "?" not in tokens:
        if len(parts := list(_split(tokens, "||"))) > 1:
            return negated(all_of(negated(_truth(part, states)) for part in parts))
        if len(parts := list(_split(tokens, "&&"))) > 1:
            return all_of(_truth(part, states) for part in parts)
    if tokens[:1] == ["("] and group_end(tokens, 0) == len(tokens):
        return _truth(tokens[1:-1], states)
    if tokens[:2] == ["!", "("] and group_end(tokens, 1) == len(tokens):
        return negated(_truth(tokens[1:], states))
    try:
        return _value(tokens, states) != 0
    except UnknownValueError:
        return None


def _split(tokens: list[str], sign: str) -> Iterator[list[str]]:
    start = depth = 0
    for index, token in enumerate(tokens):
        depth += (token == "(") - (token == ")")
        if depth == 0 and token == sign:
            yield tokens[start:index]
            start = index + 1
    yield tokens[start:]


def _value(tokens: list[str], states: States) -> int:
    def definition(name: str) -> Macro | None:
        state = states(name)
        if state.is_defined is False and name not in ("true", "false"):
            return Macro(name, None, "0")
        if state.is_defined and len(found := variants(state.definitions)) == 1:
            return found[0]
        if name in platform.FROM_SYSTEM_HEADERS:
            return Macro(name, None, platform.FROM_SYSTEM_HEADERS[name])
        return None

    expanded = expand(list(_without_defined(tokens, states)), definition)
    # The preprocessor works in the widest types.
    widened = [
        token + "L" if token[0].isdigit() and "l" not in token.lower() else token
        for token in expanded
    ]
    return expression.evaluate(widened, _limit).value


def _without_defined(tokens: list[str], states: States) -> Iterator[str]:
    rest = iter(tokens)
    for token in rest:
        if token != "defined":
            yield token
            continue
        name = next(rest, "")
        if name == "(":
            name = next(rest, "")
            next(rest, "")
        is_defined = states(name).is_defined
        if is_defined is None:
            raise UnknownValueError(f"{name} may be defined or not")
        yield str(int(is_defined))


def _limit(path: Path) -> Number:
    if constant := standard_constant(path[-1]):
        return constant
    raise UnknownValueError(f"{path[-1]} has no known value")
