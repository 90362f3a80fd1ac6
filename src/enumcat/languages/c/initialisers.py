"""Which definition each name in an initialiser means."""

from collections.abc import Callable, Sequence

from enumcat.languages.c import platform
from enumcat.languages.c.conditions import variants
from enumcat.languages.c.details import CDetails
from enumcat.languages.c.directives import Macro
from enumcat.languages.c.expansion import expand
from enumcat.languages.c.integers import standard_constant
from enumcat.languages.c.macros import Macros
from enumcat.languages.outcome import Outcome, UndecidedError, UnknownValueError


def expanded_initialiser(
    tokens: Sequence[str], macros: Macros, details: CDetails, is_member: Callable[[str], bool]
) -> tuple[list[str], list[Outcome]]:
    """The tokens without macros and typedefs, and the marks that those macros pass on."""
    marks: list[Outcome] = []

    def definition(name: str) -> Macro | None:
        if standard_constant(name):
            return None
        state = macros.state(name, details.place)
        if not state.definitions or (state.may_be_undefined and is_member(name)):
            if is_member(name):
                return None
            state = macros.state_anywhere(name)
        if state.definitions or macros.definitions(name):
            is_open = state.may_be_anything
            marks.append(Outcome(unproven=is_open, conditional=state.conditional or is_open))
            return _only(name, state.definitions)
        words = macros.integer_type(name)
        if words and not (details.surroundings and details.surroundings.has_parameter(name)):
            return Macro(name, None, " ".join(words))
        if name in platform.FROM_SYSTEM_HEADERS:
            return Macro(name, None, platform.FROM_SYSTEM_HEADERS[name])
        return None

    expanded = expand(tokens, definition)
    return expanded, marks


def _only(name: str, definitions: Sequence[Macro]) -> Macro:
    found = variants(definitions)
    if not found:
        raise UnknownValueError(f"the macro {name} has no body on the site")
    if len(found) > 1:
        raise UndecidedError(f"the macro {name} is defined in more than one way")
    return found[0]
