"""All the macros at hand, and what each of them is at a given place in the source."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial, reduce

from enumcat.catalogue.findings import Branch, Finding, Setting
from enumcat.catalogue.names import shared_length
from enumcat.languages.c.preprocess import platform
from enumcat.languages.c.preprocess.conditions import (
    OPEN,
    UNDEFINED,
    State,
    all_of,
    holds,
    negated,
    variants,
)
from enumcat.languages.c.preprocess.directives import (
    Header,
    Macro,
    Overload,
    Place,
    ShelvedMacros,
    Typedef,
    Undefinition,
)
from enumcat.languages.c.syntax.tokens import texts
from enumcat.languages.c.values.integers import type_named

_ATTRIBUTE_WORD = re.compile(r"deprecat|availab|obsolete|unused|^__attribute|^__declspec", re.I)
_ATTRIBUTE_BODY = re.compile(r"\s*(?:__attribute|__declspec|\[\s*\[)")
_IS_MICROSOFTS = re.compile(r"\b__int(?:8|16|32|64)\b")  # No other compiler has these types.
_DEEPEST_QUESTION = 24  # An `#if` may depend on a macro that depends on another `#if`.
_DEEPEST_INCLUDER = 3

_Event = tuple[Place, Macro | None]


def named_like_attribute(name: str) -> bool:
    """Whether a macro's name says that it only marks a member, as `LIB_DEPRECATED_IN_2` does."""
    return bool(_ATTRIBUTE_WORD.search(name))


class Macros:
    """A file sees the user's settings, the platform's, and those of the files that it includes."""

    def __init__(self, findings: Iterable[Finding], *, is_cpp: bool = False) -> None:
        self._is_cpp = is_cpp
        self.settings_used: set[str] = set()
        self.overloads: dict[str, set[str]] = {}
        """For each operator, the types that overload it."""
        self._settings: dict[str, str | None] = {}
        self._by_name: dict[str, list[Macro]] = {}
        self._shelved: dict[str, list[ShelvedMacros]] = {}
        self._events: dict[str, dict[str, list[_Event]]] = {}
        """By name and then by file, each `#define` and `#undef` in order."""
        self._typedefs: dict[str, set[tuple[str, ...]]] = {}
        self._by_type: dict[tuple[str, ...], set[str]] = {}
        self._headers: dict[str, Header] = {}
        for finding in findings:
            self._add(finding)
        self._index = IncludeIndex((file, header.path) for file, header in self._headers.items())
        self._truths: dict[tuple[str, Branch], bool | None] = {}
        self._reaches: dict[tuple[str, int], dict[str, bool]] = {}
        self._depth = 0
        self._includers: dict[str, list[Place]] | None = None

    def definitions(self, name: str) -> Sequence[Macro]:
        """Every `#define` of the name, wherever it is."""
        for shelf in self._shelved.pop(name, ()):
            self._by_name.setdefault(name, []).extend(shelf.read().get(name, ()))
        return self._by_name.get(name, ())

    def listed(self) -> Iterator[Macro]:
        """Every macro that its page or its file documents."""
        for name in list(self._shelved):
            self.definitions(name)
        return (macro for macros in self._by_name.values() for macro in macros if macro.listing)

    def state_anywhere(self, name: str, outside: str | None = None) -> State:
        """What a macro is by all files at hand, for a header that leans on what its user includes.

        The definitions in the file `outside` are left out.
        """
        definitions = [
            macro
            for macro in self.definitions(name)
            if not macro.place or macro.place.file != outside
        ]
        placed = [(macro, self._is_reached(macro.place)) for macro in definitions if macro.place]
        live = tuple(macro for macro, is_reached in placed if is_reached is not False)
        is_open = bool(placed) and not any(is_reached for _, is_reached in placed)
        if len(live) < len(placed):  # The documented one may be the one that is ruled out.
            return State(live, may_be_anything=is_open, conditional=True)
        return State(tuple(definitions), may_be_anything=is_open)

    def is_attribute(self, name: str) -> bool:
        """Whether the macro, standing after a member's name, leaves the counting alone."""
        bodies = [macro.body for macro in self.definitions(name) if macro.body is not None]
        if not bodies:
            return named_like_attribute(name)
        return all(
            not body or _ATTRIBUTE_BODY.match(body) or named_like_attribute(texts(body)[0])
            for body in bodies
        )

    def integer_type(self, name: str) -> tuple[str, ...] | None:
        """The standard integer type that all typedefs of this name lead to, if there is one."""
        words: tuple[str, ...] = (name,)
        for _ in range(_DEEPEST_QUESTION):
            if type_named(words):
                return words
            meanings = self._typedefs.get(" ".join(words), set())
            if len(meanings) != 1:
                return None
            (words,) = meanings
        return None

    def is_floating(self, name: str, depth: int = 0) -> bool:
        """Whether a type is `float` or `double`, or any typedef of its name leads to one."""
        if not {"float", "double"}.isdisjoint(name.split()):
            return True
        meanings = self._typedefs.get(name.rpartition("::")[2], ())
        return depth < _DEEPEST_QUESTION and any(
            self.is_floating(" ".join(words), depth + 1) for words in sorted(meanings)[:2]
        )

    def typedef_of(self, tag: str) -> str | None:
        """The name that `typedef enum TAG name;` gives."""
        return min(self._by_type.get(("enum", tag), ()), default=None)

    def included(self, target: str, includer: str) -> Header | None:
        """The file that an `#include` means."""
        return self._headers.get(self._index.find(target, includer) or "")

    def state(self, name: str, place: Place | None) -> State:
        """What a macro is at a place. Without one, only the user and the platform can tell."""
        if given := self._given(name):
            return given
        by_file = self._events.get(name)
        if not by_file or place is None:
            return OPEN
        own = by_file.get(place.file, [])
        state = self._from_includes(by_file, place) or self._at_start(own, place)
        return self._after([event for event in own if event[0].offset < place.offset], state, place)

    def is_compiled(self, place: Place, given: Place | None = None) -> bool | None:
        """Whether all conditions around a place hold. Those around `given` are taken to."""
        granted = given.branches if given and given.file == place.file else ()
        if any(
            ours.group == branch.group and ours.arm != branch.arm
            for ours in granted
            for branch in place.branches
        ):
            return False
        return all_of(
            self._is_taken(place, depth)
            for depth, branch in enumerate(place.branches)
            if branch not in granted
        )

    def is_first_to_define(self, place: Place) -> bool:
        """Whether a default under `#ifndef` holds: no header that is not at hand comes before."""
        header = self._headers.get(place.file)
        unseen = (
            include
            for include in (header.includes if header else ())
            if "/" in include.target and not self.included(include.target, place.file)
        )
        return self.is_compiled(place) is not None and not any(unseen)

    def _is_reached(self, place: Place, depth: int = 0) -> bool | None:
        """Whether a place is compiled, in a file that stands alone or that is included."""
        if self._includers is None:
            self._includers = {}
            for include in (
                include for header in self._headers.values() for include in header.includes
            ):
                if header := self.included(include.target, include.place.file):
                    self._includers.setdefault(header.file, []).append(include.place)
        includers = self._includers.get(place.file, []) if depth < _DEEPEST_INCLUDER else []
        passed_over = all_of(
            negated(self._is_reached(includer, depth + 1)) for includer in includers
        )
        return all_of([self.is_compiled(place), negated(passed_over) if includers else True])

    def _add(self, finding: Finding) -> None:
        match finding:
            case Macro(name=name, place=place):
                self._by_name.setdefault(name, []).append(finding)
                if place:
                    self._note(name, (place, finding))
            case Undefinition(name=name, place=place):
                self._note(name, (place, None))
            case ShelvedMacros(names=names):
                for name in names:
                    self._shelved.setdefault(name, []).append(finding)
            case Typedef(name=name, words=words) if not _IS_MICROSOFTS.search(" ".join(words)):
                self._typedefs.setdefault(name, set()).add(words)
                self._by_type.setdefault(words, set()).add(name)
            case Overload(sign=sign, type_name=type_name):
                self.overloads.setdefault(sign, set()).add(type_name)
            case Header(file=file):
                self._headers[file] = finding
            case Setting(name=name, value=value):
                self._settings[name] = value

    def _note(self, name: str, event: _Event) -> None:
        self._events.setdefault(name, {}).setdefault(event[0].file, []).append(event)

    def _given(self, name: str) -> State | None:
        if name in self._settings:
            self.settings_used.add(name)
            body = self._settings[name]
        elif name == "__cplusplus":
            body = platform.CPLUSPLUS if self._is_cpp else None
        elif name in platform.VERSIONED:
            return State((Macro(name, None, None),))
        elif name in platform.PREDEFINED or (
            name not in self._events and platform.is_undefined(name)
        ):
            body = platform.PREDEFINED.get(name)
        else:
            return None
        if body is None:
            return UNDEFINED
        return State((Macro(name, None, body),), conditional=True)

    def _at_start(self, own: list[_Event], place: Place) -> State:
        """A file that defines a macro expects to be the first to, as with a guard or a default."""
        definitions = [macro for _, macro in own if macro]
        if not definitions:
            return OPEN
        is_guard = not any(macro.body for macro in definitions)
        if is_guard:
            return UNDEFINED
        name = definitions[0].name
        elsewhere = [
            macro
            for macro in self.definitions(name)
            if macro.place and macro.place.file != place.file
        ]
        has_rival = len(variants([*elsewhere, definitions[0]])) > 1
        is_open = has_rival or platform.may_be_the_systems(name) or self._lacks_an_include(place)
        if is_open:
            return OPEN
        return UNDEFINED

    def _lacks_an_include(self, place: Place) -> bool:
        header = self._headers.get(place.file)
        return any(
            include.target.startswith('"') and not self.included(include.target, place.file)
            for include in (header.includes if header else ())
            if include.place.offset < place.offset
        )

    def _from_includes(self, by_file: dict[str, list[_Event]], place: Place) -> State | None:
        """Files may be included in any order, so the word of each one stands."""
        if by_file.keys() == {place.file}:
            return None
        reach = self._reach(place)
        states = []
        for file, events in by_file.items():
            if file in reach and file != place.file:
                states.append(
                    (self._after(events, self._at_start(events, events[0][0]), None), reach[file])
                )
        if not states:
            return None
        state = reduce(State.either, (state for state, _ in states))
        if any(is_sure for _, is_sure in states):
            return state
        return state.either(OPEN)

    def _after(self, events: list[_Event], state: State, given: Place | None) -> State:
        conditional = state.conditional
        for place, macro in events:
            new = State((macro,)) if macro else UNDEFINED
            is_compiled = self.is_compiled(place, given)
            if is_compiled is False:
                conditional = True
            else:
                state = new if is_compiled else state.either(new)
        return state._replace(conditional=conditional)

    def _is_taken(self, place: Place, depth: int) -> bool | None:
        branch = place.branches[depth]
        key = place.file, branch
        if key not in self._truths and self._depth < _DEEPEST_QUESTION:
            self._truths[key] = (
                None  # Until it is worked out, for a condition that depends on itself.
            )
            self._depth += 1
            states = partial(
                self.state, place=Place(place.file, branch.group, place.branches[:depth])
            )
            *earlier, own = branch.tests
            passed_over = all_of(negated(holds(test, states)) for test in earlier)
            self._truths[key] = all_of([passed_over, holds(own, states)])
            self._depth -= 1
        return self._truths.get(key)

    def _reach(self, place: Place) -> dict[str, bool]:
        """The files that are included before a place, each with whether that is sure."""
        header = self._headers.get(place.file)
        if header:
            direct = [include for include in header.includes if include.place.offset < place.offset]
        else:
            direct = []
        key = place.file, len(direct)
        if key not in self._reaches:
            reach: dict[str, bool] = {}
            pending = [(include, True) for include in direct]
            while pending:
                include, is_sure = pending.pop()
                found = self.included(include.target, include.place.file)
                is_compiled = self.is_compiled(include.place) if found else False
                is_sure = is_sure and bool(is_compiled)
                if found and is_compiled is not False and _is_news(reach, found.file, is_sure):
                    reach[found.file] = is_sure
                    pending += [(include, is_sure) for include in found.includes]
            self._reaches[key] = reach
        return self._reaches[key]


def _is_news(reach: dict[str, bool], file: str, is_sure: bool) -> bool:
    return file not in reach or (is_sure and not reach[file])


class IncludeIndex:
    """The paths of all files at hand."""

    def __init__(self, paths: Iterable[tuple[str, str]]) -> None:
        """Each file comes as the id that it goes by, and its path."""
        self._paths = dict(paths)
        self.find = cache(self._find)
        self._by_name: dict[str, list[str]] = {}
        for file, path in self._paths.items():
            self._by_name.setdefault(posixpath.basename(path), []).append(file)

    def _find(self, target: str, includer: str) -> str | None:
        """The file that fits best, or None if none does, or several do equally."""
        wanted = posixpath.normpath(target.strip('"<> '))
        folder = posixpath.dirname(self._paths.get(includer, ""))
        beside = posixpath.normpath(posixpath.join(folder, wanted))
        # A quoted name is looked for beside the includer first, and any other from the root.
        exact = (beside, wanted) if target.startswith('"') else (wanted, beside)
        ranked = []
        for file in self._by_name.get(posixpath.basename(wanted), ()):
            path = self._paths[file]
            if file != includer and (path in exact or _share_tail(path, wanted)):
                nearness = shared_length([file, includer])
                ranked.append(([path == spelling for spelling in exact], nearness, file))
        ranked.sort(reverse=True)
        if not ranked or (len(ranked) > 1 and ranked[0][:2] == ranked[1][:2]):
            return None
        return ranked[0][2]


def _share_tail(path: str, wanted: str) -> bool:
    """A listing's path may be shorter than the one by which it is included."""
    return f"/{path}".endswith(f"/{wanted.lstrip('./')}") or wanted.endswith(f"/{path}")
