"""Which definition each name in an initialiser means."""

from collections.abc import Callable, Sequence

from enumcat.languages.c import platform
from enumcat.languages.c.conditions import variants
from enumcat.languages.c.directives import Macro, Place
from enumcat.languages.c.expansion import expand
from enumcat.languages.c.integers import standard_constant
from enumcat.languages.c.macros import Macros
from enumcat.languages.outcome import UndecidedError, UnknownValueError


def expanded_initialiser(
    tokens: Sequence[str], macros: Macros, place: Place | None, is_member: Callable[[str], bool]
) -> tuple[list[str], bool]:
    """The tokens without macros and typedefs, and whether a decided `#if` chose among macros."""
    conditional = False

    def definition(name: str) -> Macro | None:
        nonlocal conditional
        if standard_constant(name):
            return None
        state = macros.state(name, place)
        if state.definitions and not (state.may_be_undefined and is_member(name)):
            conditional |= state.conditional
            return _only(name, state.definitions)
        if is_member(name):
            return None
        # Headers lean on what their users include first, and a page does not show what it sees.
        if elsewhere := macros.definitions(name):
            compiled = [
                m for m in elsewhere if not m.place or macros.is_compiled(m.place) is not False
            ]
            if len(compiled) < len(elsewhere):  # The documented one may be the one ruled out.
                conditional = True
                compiled = [macro for macro in compiled if macro.place]
            return _only(name, compiled)
        if words := macros.integer_type(name):
            return Macro(name, None, " ".join(words))
        if name in platform.FROM_SYSTEM_HEADERS:
            return Macro(name, None, platform.FROM_SYSTEM_HEADERS[name])
        return None

    expanded = expand(tokens, definition)
    return expanded, conditional


def _only(name: str, definitions: Sequence[Macro]) -> Macro:
    found = variants(definitions)
    if not found:
        raise UnknownValueError(f"the macro {name} has no body on the site")
    if len(found) > 1:
        raise UndecidedError(f"the macro {name} is defined in more than one way")
    return found[0]
