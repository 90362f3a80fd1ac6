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
        if state.definitions and not (state.may_be_undefined and is_member(name)):
            is_guess = state.may_be_anything and any(map(_is_a_default, state.definitions))
            marks.append(Outcome(unproven=is_guess, conditional=state.conditional or is_guess))
            return _only(name, state.definitions)
        if is_member(name):
            return None
        # Headers lean on what their users include first, and a page does not show what it sees.
        if elsewhere := macros.definitions(name):
            compiled = [
                m for m in elsewhere if not m.place or macros.is_compiled(m.place) is not False
            ]
            if len(compiled) < len(elsewhere):  # The documented one may be the one ruled out.
                marks.append(Outcome(conditional=True))
                compiled = [macro for macro in compiled if macro.place]
            return _only(name, compiled)
        words = macros.integer_type(name)
        if words and not (details.surroundings and details.surroundings.has_parameter(name)):
            return Macro(name, None, " ".join(words))
        if name in platform.FROM_SYSTEM_HEADERS:
            return Macro(name, None, platform.FROM_SYSTEM_HEADERS[name])
        return None

    expanded = expand(tokens, definition)
    return expanded, marks


def _is_a_default(macro: Macro) -> bool:
    """Whether it stands under its own `#ifndef`, so that another definition would win."""
    branches = macro.place.branches if macro.place else ()
    return any(branch.tests[-1] == f"!defined({macro.name})" for branch in branches)


def _only(name: str, definitions: Sequence[Macro]) -> Macro:
    found = variants(definitions)
    if not found:
        raise UnknownValueError(f"the macro {name} has no body on the site")
    if len(found) > 1:
        raise UndecidedError(f"the macro {name} is defined in more than one way")
    return found[0]
