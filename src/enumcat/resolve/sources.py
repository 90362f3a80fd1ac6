"""Finding the source code of a documented enum."""

import operator
import posixpath
from collections.abc import Iterable
from typing import NamedTuple

from enumcat.catalogue import names
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import Declaration
from enumcat.catalogue.forms import Role

SUPPLIED = "values_from"
"""Stands for the parser in the `source` of code that the user supplies."""


class _Fit(NamedTuple):
    """How well some code fits a documented enum. The earlier fields weigh more."""

    is_supplied: bool
    is_whole_file: bool
    is_named_there: bool
    is_at_the_lines: bool
    shared_folders: int
    same_arguments: bool
    shared_scopes: int
    share_of_members: float


class Sources:
    """The enums in source listings, in examples and in the user's files."""

    def __init__(self, sightings: Iterable[Declaration]) -> None:
        self._by_key: dict[str, list[Declaration]] = {}
        self._documented: set[names.Path] = set()
        for enum in sorted(sightings, key=lambda enum: enum.source.page):
            if enum.form.documents:
                self._documented.add(names.split(enum.name))
                continue
            for key in {names.last(enum.name), enum.details.alias, *enum.member_names}:
                if key:
                    self._by_key.setdefault(key, []).append(enum)

    def candidates(self, enum: Declaration) -> list[Declaration]:
        """All code that has the enum's name or, if it has none, one of its members."""
        keys = [names.last(enum.name)] if enum.name else sorted(enum.member_names)
        found = {id(source): source for key in keys for source in self._by_key.get(key, ())}
        possible = (source for source in found.values() if _may_be(enum, source))
        return [source for source in possible if not self._is_anothers(enum, source)]

    def of(self, enum: Declaration) -> list[Declaration]:
        """The code that defines a documented enum. Several, if nothing tells them apart."""
        return best_fits(enum, self.candidates(enum))

    def _is_anothers(self, enum: Declaration, source: Declaration) -> bool:
        """Whether the code stands in an unrelated module, and is documented there."""
        if not source.details.may_be_reexported or source.source.page in enum.origin.related:
            return False
        path = names.split(source.name)
        has_a_page = any(path[start:] in self._documented for start in range(len(path) - 1))
        return has_a_page and not names.may_be_same_scope(*_scopes(enum, source))


def best_fits(enum: Declaration, candidates: list[Declaration]) -> list[Declaration]:
    """Those of the candidates that fit the enum best."""
    scored = [(_fit(enum, source), source) for source in candidates]
    best = max((fit for fit, _ in scored if fit), default=None)
    return [source for fit, source in scored if fit and fit == best]


def _may_be(enum: Declaration, source: Declaration) -> bool:
    if source.language != enum.language:
        return False
    # A text rendering may lose the name above a table.
    lost_its_name = not enum.origin.identity and not enum.form.is_countable
    if source.name and not enum.name and not lost_its_name:
        return False
    if enum.name and names.last(enum.name) not in (names.last(source.name), source.details.alias):
        return False
    specialised = _arguments(source)
    if specialised and _arguments(enum) not in ("", specialised):
        return False
    return _may_stand_there(enum, source)


def _may_stand_there(enum: Declaration, source: Declaration) -> bool:
    """Whether code of the enum's name is in a place that can be the enum's, or is a namesake."""
    ours, theirs = _scopes(enum, source)
    is_listing = source.form.role is Role.SOURCE and source.source.parser != SUPPLIED
    if is_listing and _shared_folders(enum, source) < len(enum.origin.folder):
        return False  # godoc shows every `v1` under that name.
    if enum.origin.lines is not None and source.form.role is Role.SOURCE:
        return _is_the_linked_code(enum, source)
    if not ours or not theirs or ours == theirs:
        return True
    if source.details.is_scope_declared:  # In Java, `a.proto` is no part of `a`.
        return names.ends_with(theirs, ours)
    if is_listing and enum.origin.related:  # Doxygen and viewcode link to the file.
        is_alike = source.details.may_be_reexported or theirs[-1] in ours or ours[-1] in theirs
        return is_alike and _is_in_the_linked_file(enum, source)
    return source.details.may_be_reexported or names.may_be_same_scope(ours, theirs)


def _is_the_linked_code(enum: Declaration, source: Declaration) -> bool:
    """rustdoc links to the very lines, unless they are of a crate that has no pages."""
    is_in_the_file = _is_in_the_linked_file(enum, source)
    if is_in_the_file and _is_at_the_lines(enum, source):
        return True
    # Other lines may be a macro's, or those of another release. Then only the module can tell.
    if all(entry.written.is_conditional for entry in source.entries if entry.written):
        return False  # The generator may have compiled other code in its place.
    ours, theirs = _scopes(enum, source)
    if not enum.origin.related:
        return source.source.parser == SUPPLIED and names.may_be_same_scope(ours, theirs)
    # The path of the user's copy may not show the crate's name.
    return ours == theirs or (is_in_the_file and ours[1:] == theirs)


def _is_at_the_lines(enum: Declaration, source: Declaration) -> bool:
    return source.in_file is not None and source.in_file.line in (enum.origin.lines or ())


def _is_in_the_linked_file(enum: Declaration, source: Declaration) -> bool:
    if source.source.parser != SUPPLIED:
        return source.source.page in enum.origin.related
    # Of the user's copy only the file's name compares, with one such as `mode.rs.html`.
    linked = {posixpath.basename(page).removesuffix(".html") for page in enum.origin.related}
    return posixpath.basename(source.source.page) in linked


def _shared_folders(enum: Declaration, source: Declaration) -> int:
    """How many of the innermost folders of the enum's package the code stands in too."""
    folders = source.source.page.split("/")[:-1]
    return names.shared_length([enum.origin.folder[::-1], folders[::-1]])


def _fit(enum: Declaration, source: Declaration) -> _Fit | None:
    shown = enum.member_names
    held = source.member_names.union(*(entry.suffix for entry in source.entries))
    share = len(shown & held) / len(shown) if shown else 0.0
    gaps = {entry.doubt.code for entry in source.entries if entry.doubt and not entry.name}
    if not _holds_enough(enum, source, share, gaps):
        return None
    is_close = share > 0.5 or bool(gaps)
    return _Fit(
        is_supplied=source.source.parser == SUPPLIED and is_close,
        is_whole_file=source.form.role is Role.SOURCE,
        is_named_there=source.source.page in enum.origin.related,
        is_at_the_lines=_is_at_the_lines(enum, source),
        shared_folders=_shared_folders(enum, source),
        same_arguments=_arguments(enum) == _arguments(source),
        shared_scopes=_shared_scopes(enum, source) if is_close or not shown else -2,
        share_of_members=share,
    )


def _holds_enough(
    enum: Declaration, source: Declaration, share: float, gaps: set[WarningCode]
) -> bool:
    """Whether code that holds such a share of the documented members may be the enum's."""
    if source.form.role is not Role.SOURCE:
        # An example may be abridged or made up, so it must hold every documented member.
        return share == 1 and WarningCode.MISSING_MEMBERS not in gaps
    if share > 0.5:
        return True
    if source.source.page in enum.origin.related and (share or not enum.member_names):
        return True
    # With few members in common, only its scope tells it from a namesake.
    ours, theirs = _scopes(enum, source)
    is_its_own = source.source.parser == SUPPLIED and share and ours[-1:] == theirs[-1:]
    return bool(enum.name and (gaps or is_its_own))


def _shared_scopes(enum: Declaration, source: Declaration) -> int:
    ours, theirs = _scopes(enum, source)
    shared = sum(map(operator.eq, reversed(ours), reversed(theirs)))
    if source.details.may_be_reexported:
        shared += len(set(ours) & set(theirs))
    if len(ours) != len(theirs):
        shared -= 1
    return shared


def _scopes(enum: Declaration, source: Declaration) -> tuple[names.Path, names.Path]:
    """Both scopes, without what a macro spells unless the documentation keeps that spelling."""
    unspelled = source.details.scopes_by_macro.difference(enum.enclosing_scope)
    theirs = tuple(part for part in source.enclosing_scope if part not in unspelled)
    return enum.enclosing_scope, theirs


def _arguments(enum: Declaration) -> str:
    return names.template_arguments(enum.name or enum.scope)
