"""Finding the source code of a documented enum."""

import operator
from collections.abc import Iterable
from pathlib import PurePosixPath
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
    same_arguments: bool
    shared_scopes: int
    share_of_members: float


class Sources:
    """The enums in source listings, in examples and in the user's files."""

    def __init__(self, sources: Iterable[Declaration]) -> None:
        self._by_key: dict[str, list[Declaration]] = {}
        for source in sorted(sources, key=lambda source: source.source.page):
            for key in {names.last(source.name), source.details.alias, *source.member_names}:
                if key:
                    self._by_key.setdefault(key, []).append(source)

    def candidates(self, enum: Declaration) -> list[Declaration]:
        """All code that has the enum's name or, if it has none, one of its members."""
        keys = [names.last(enum.name)] if enum.name else sorted(enum.member_names)
        found = {id(source): source for key in keys for source in self._by_key.get(key, ())}
        return [source for source in found.values() if _may_be(enum, source)]

    def of(self, enum: Declaration) -> list[Declaration]:
        """The code that defines a documented enum. Several, if nothing tells them apart."""
        return best_fits(enum, self.candidates(enum))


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
    if not ours or not theirs or ours == theirs:
        return True
    if _links_elsewhere(enum, source):
        return False
    if source.details.may_be_reexported:
        return True
    if source.source.page in enum.origin.related:
        return theirs[-1] in ours or ours[-1] in theirs
    return names.may_be_same_scope(ours, theirs)


def _links_elsewhere(enum: Declaration, source: Declaration) -> bool:
    """Whether the enum's page links to its source code, and that is another file."""
    linked = enum.origin.related
    if source.form.role is not Role.SOURCE or not linked:
        return False
    if source.source.parser != SUPPLIED:
        return source.source.page not in linked
    # Of the user's copy only the file's name compares, and only with one like `mode.rs.html`.
    supplied = PurePosixPath(source.source.page)
    files = [PurePosixPath(page.removesuffix(".html")) for page in linked]
    names_of_its_kind = [file.name for file in files if file.suffix == supplied.suffix]
    return bool(names_of_its_kind) and supplied.name not in names_of_its_kind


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
