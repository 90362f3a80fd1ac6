"""Preprocessing an enum's body: deciding its `#if`s, and expanding what stands for members.

What cannot be decided is left in the text, where it then reads as a gap or as an open condition.
Initialisers are left alone, but for the macros that the body itself defines.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import Branch, Doubt, Entry, gap
from enumcat.languages.c.preprocess.conditions import UNDEFINED, State, holds, variants
from enumcat.languages.c.preprocess.directives import (
    Macro,
    Place,
    macro_in,
    split_directive,
    test_of,
)
from enumcat.languages.c.preprocess.expansion import expand
from enumcat.languages.c.preprocess.macros import Macros
from enumcat.languages.c.syntax.tokens import group_end, texts, tokenize
from enumcat.languages.outcome import UnknownValueError

_DEFINED = re.compile(r"^[ \t]*+#[ \t]*+define[ \t]++(\w++)", re.MULTILINE)
_DEEPEST_INCLUDE = 8
_MOST_INCLUDES = 200
_MOST_TOKENS = 500_000


class Preprocessed(NamedTuple):
    """The text between an enum's braces, as far as the compiler would see it."""

    text: str
    is_proven: bool
    """False if it has a macro expanded that a file or a flag may define otherwise."""


def preprocessed(body: str, place: Place, macros: Macros) -> Preprocessed:
    """Preprocess the body of the enum at a place."""
    preprocessor = _Preprocessor(place, macros)
    preprocessor.read(body, (place.file,))
    return Preprocessed("".join(preprocessor.pieces), preprocessor.is_proven)


class _Group(Struct):
    """One `#if`, up to its `#endif`."""

    is_live: bool = False
    """The current arm may be compiled."""
    is_over: bool = False
    """No later arm can be."""
    is_open: bool = False
    """An arm is undecided, so the directives are kept."""


class _Preprocessor:
    def __init__(self, place: Place, macros: Macros) -> None:
        self.pieces: list[str] = []
        self.is_proven = True
        self._place = place
        self._macros = macros
        self._local: dict[str, State] = {}
        self._defaults: set[str] = set()
        """The macros that an included list defines for itself, where its user has not."""
        self._groups: list[_Group] = []
        self._includes = 0
        self._depth = 0
        self._in_initialiser = False
        self._after_name = False

    def read(self, text: str, files: tuple[str, ...]) -> None:
        """Append a text. `files` are those that led to it, and last its own."""
        tokens = list(tokenize(text))
        words = [token.text for token in tokens]
        index = done = 0
        while index < len(tokens):
            token, end = tokens[index], index + 1
            if self._is_live:
                self.pieces.append(text[done : token.start])
            if token.kind == "directive":
                self._directive(token.text, files)
            elif self._is_live and token.kind == "name" and self._is_expanded(token.text):
                if words[end : end + 1] == ["("]:
                    end = group_end(words, end)
                self._expand(text[token.start : tokens[end - 1].end])
            elif self._is_live:
                self._emit([token.text])
            index, done = end, tokens[end - 1].end

    @property
    def _is_live(self) -> bool:
        return not self._groups or self._groups[-1].is_live

    def _state(self, name: str) -> State:
        if name in self._local:
            return self._local[name]
        state = self._macros.state(name, self._place)
        if name in self._defaults and not state.definitions:
            return UNDEFINED
        return state

    def _is_expanded(self, name: str) -> bool:
        at_member = self._depth == 0 and not self._in_initialiser
        if at_member and self._marks_a_member(name):
            return False  # Doxygen shows it for the member, so it must stay to be matched.
        return (at_member or name in self._local) and self._definition(name) is not None

    def _marks_a_member(self, name: str) -> bool:
        return self._after_name and name not in self._local and self._macros.is_attribute(name)

    def _definition(self, name: str) -> Macro | None:
        state = self._state(name)
        is_defined = state.is_defined or name in self._local
        if not state.definitions and state.may_be_anything:
            state = self._macros.state_anywhere(name, outside=self._place.file)
        found = variants(state.definitions)
        if len(found) != 1 or found[0].body == name:
            return None
        # It may be a member's namesake, unless it is called or makes a list.
        if not (is_defined or found[0].parameters or "," in (found[0].body or "")):
            return None
        if state.is_defined is None:
            self.is_proven = False
        return found[0]

    def _expand(self, call: str) -> None:
        try:
            self._emit(expand(texts(call), self._definition, _MOST_TOKENS))
        except UnknownValueError:
            self._emit(texts(call))

    def _emit(self, words: list[str]) -> None:
        for word in words:
            self._depth += (word in ("(", "[", "{")) - (word in (")", "]", "}"))
            if self._depth == 0 and word in (",", "="):
                self._in_initialiser = word == "="
            if not word.startswith(("//", "/*")):
                self._after_name = word != ","
        self.pieces.append(" ".join(words))

    def _directive(self, text: str, files: tuple[str, ...]) -> None:
        word, argument = split_directive(text)
        if word.startswith("if"):
            self._groups.append(_Group(is_over=not self._is_live))
            self._enter_arm(word, argument)
        elif word.startswith("el") and self._groups:
            self._enter_arm(word, argument)
        elif word == "endif" and self._groups:
            if self._groups.pop().is_open:
                self.pieces.append("\n#endif\n")
        elif not self._is_live:
            return
        elif word == "define" and (macro := macro_in(argument)):
            self._set(macro.name, State((macro,)))
        elif word == "undef":
            self._set(argument, UNDEFINED)
        elif word != "include" or not self._include(argument, files):
            self.pieces.append(f"\n{text}\n")

    def _enter_arm(self, word: str, argument: str) -> None:
        group = self._groups[-1]
        truth = False if group.is_over else holds(test_of(word, argument), self._state)
        group.is_live = truth is not False
        group.is_over |= truth is True
        if truth is None:
            opener = "el" if group.is_open else ""
            self.pieces.append(f"\n#{opener}{word.removeprefix('el')} {argument}\n")
            group.is_open = True
        elif truth and group.is_open:
            self.pieces.append("\n#else\n")

    def _set(self, name: str, state: State) -> None:
        is_sure = not any(group.is_open for group in self._groups)
        self._local[name] = state if is_sure else self._state(name).either(state)

    def _include(self, target: str, files: tuple[str, ...]) -> bool:
        header = self._macros.included(target, files[-1])
        self._includes += 1
        if header is None or len(files) > _DEEPEST_INCLUDE or self._includes > _MOST_INCLUDES:
            return False
        self._defaults.update(_DEFINED.findall(header.text))
        self.read(header.text, (*files, header.file))
        self.pieces.append("\n")
        return True


def with_gaps_at_conditions(entries: Sequence[Entry]) -> tuple[Entry, ...]:
    """The entries of all arms, with a gap wherever an arm begins or ends."""
    if not any(entry.branches for entry in entries):
        return tuple(entries)
    result: list[Entry] = []
    before: tuple[Branch, ...] = ()
    for entry in entries:
        if entry.branches != before:
            result.append(gap(WarningCode.UNDECIDED_IF, _reason((entry.branches or before)[-1])))
        before = entry.branches
        result.append(entry)
    return _one_per_name(result)


def _same_initialiser(first: Entry, second: Entry) -> bool:
    return bool(first.expression) and texts(first.expression or "") == texts(
        second.expression or ""
    )


def _one_per_name(entries: list[Entry]) -> tuple[Entry, ...]:
    """A member of several arms is listed once, and has a value only if the arms agree on it."""
    result: list[Entry] = []
    first: dict[str, int] = {}
    for entry in entries:
        index = first.setdefault(entry.name, len(result)) if entry.branches else len(result)
        if not entry.name or index == len(result):
            result.append(entry)
            continue
        reason = _reason(entry.branches[-1])
        if not _same_initialiser(entry, result[index]):
            result[index] = replace(result[index], doubt=Doubt(WarningCode.UNDECIDED_IF, reason))
        result.append(gap(WarningCode.UNDECIDED_IF, reason))
    return tuple(result)


def _reason(branch: Branch) -> str:
    return f"the page does not show which way `{branch.condition}` goes"
