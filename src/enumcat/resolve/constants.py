"""Which constants are catalogued, and in which groups."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from typing import NamedTuple

from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import Declaration, Doubt, Entry
from enumcat.catalogue.model import integer_of, value_key
from enumcat.languages.outcome import Outcome
from enumcat.languages.protocol import Ruling
from enumcat.resolve.explain import Resolved

_CAMEL_WORD = re.compile(r"(?:^k)?(?:[A-Z]?[a-z][a-z\d]*+|[A-Z\d]+(?![a-z]))")
_PART = r"(?:MAJOR|MINOR|MICRO|PATCH(?:_?LEVEL)?|REVISION|RELEASE|BUILD|TWEAK)"
_VERSION_PART = re.compile(
    rf"_*+(?:[^_]++_)?(?:VER(?:SION)?_{_PART}|{_PART}_VERSION|PATCHLEVEL)_*+", re.I
)
_VERSION = re.compile(
    r"_*+(?:[^_]++_)?VERSION(?:(_(?:NUM|NUMBER|HEX|CODE|ID))|_STR|_STRING)?_*+", re.I
)
_LARGEST_PART = 2000  # `API_MAJOR_VERSION = 0x821B` is no version, but the number of a query.
_TWO_VALUES = Doubt(WarningCode.CONFLICTING_PAGES, "a constant is defined twice, with two values")


class _Constant(NamedTuple):
    home: Declaration
    entry: Entry
    outcome: Outcome

    @property
    def scope(self) -> str | None:
        """The class, namespace or module that it stands in."""
        return self.home.name or self.home.scope


def grouped(evaluated: Iterable[Resolved], wanted: bool | Sequence[str]) -> list[Resolved]:
    """The constants of some files or pages, each once, in groups that are named for users."""
    constants = list(_without_versions(_one_per_name(evaluated)))
    globs = ["*"] if isinstance(wanted, bool) else wanted
    namer = _Namer(constants)
    groups: dict[tuple[str, str | None, str], list[_Constant]] = {}
    for constant in constants:
        if any(fnmatchcase(constant.entry.name, glob) for glob in globs):
            key = constant.home.language, constant.scope, namer.name(constant)
            groups.setdefault(key, []).append(constant)
    return [_group(name, members) for (_, _, name), members in groups.items()]


def _one_per_name(evaluated: Iterable[Resolved]) -> list[_Constant]:
    found: dict[tuple[str, str | None, str], _Constant] = {}
    for home, _, outcomes, _ in sorted(evaluated, key=_own_groups_first):
        for entry, outcome in zip(home.entries, outcomes, strict=True):
            is_public = entry.written is None or entry.written.is_public
            if not (entry.listed and is_public) or (outcome.value is None and _is_no_number(entry)):
                continue
            constant = _Constant(home, entry, outcome)
            key = home.language, constant.scope, entry.name
            found[key] = _merged(found[key], constant) if key in found else constant
    return list(found.values())


def _is_no_number(entry: Entry) -> bool:
    """Whether something without a value looks like a variable, or another name for a function."""
    is_alias = (entry.expression or "").isidentifier()
    return entry.name.islower() or (is_alias and not entry.name.isupper())


def _own_groups_first(constants: Resolved) -> tuple[bool, str]:
    return not constants.enum.origin.group, constants.enum.source.page


def _merged(first: _Constant, second: _Constant) -> _Constant:
    outcome = first.outcome
    if value_key(outcome.value) != value_key(second.outcome.value):
        outcome = Outcome(doubt=outcome.doubt or second.outcome.doubt or _TWO_VALUES)
    description = max(first.entry.description or "", second.entry.description or "", key=len)
    entry = replace(first.entry, description=description or None)
    if outcome.value is None and second.entry.expression not in (None, entry.expression):
        # `diff` can then tell that one arm of an `#if` has changed.
        shown = filter(None, (entry.expression, second.entry.expression))
        entry = replace(entry, expression=" or ".join(shown))
    return _Constant(first.home, entry, outcome)


def _without_versions(constants: Sequence[_Constant]) -> Iterator[_Constant]:
    """A library's own version changes with every release, and breaks nobody."""
    for constant in constants:
        name, value = constant.entry.name, constant.outcome.value
        if _VERSION_PART.fullmatch(name) and (integer_of(value) or 0) < _LARGEST_PART:
            continue
        # A plain number, as in `TLS1_VERSION = 0x301`, may well be a protocol's.
        whole = _VERSION.fullmatch(name)
        is_derived = isinstance(value, str) or "VERSION" in (constant.entry.expression or "")
        if not (whole and (whole[1] or is_derived)):
            yield constant


class _Namer:
    """A group is the generator's own, or else has a prefix, or else is what a file has left."""

    def __init__(self, constants: Sequence[_Constant]) -> None:
        self._sharing: Counter[tuple[str | None, str]] = Counter()
        own_groups: dict[str, Counter[str]] = {}
        for constant in constants:
            short, long = (_prefix(constant.entry.name, size) for size in (1, 2))
            self._sharing.update([(constant.scope, short), (constant.scope, long)])
            if group := constant.home.origin.group:
                own_groups.setdefault(group, Counter())[long] += 1
        self._of_own_group = {}
        for group, prefixes in own_groups.items():
            [(prefix, count)] = prefixes.most_common(1)
            is_usual = prefix and 2 * count > prefixes.total()
            self._of_own_group[group] = prefix if is_usual else group

    def name(self, constant: _Constant) -> str:
        """The name of the group that a constant belongs in."""
        if group := constant.home.origin.group:
            return self._of_own_group[group]
        for size in (2, 1):
            prefix = _prefix(constant.entry.name, size)
            if prefix and self._sharing[constant.scope, prefix] > 1:
                return names.member_title(constant.scope, prefix)
        return constant.scope or PurePosixPath(constant.home.source.page).name.partition(".")[0]


def _prefix(name: str, size: int) -> str:
    """The first words of a name as it spells them, or nothing if that leaves no word over."""
    if "_" in name.strip("_"):
        ends = [word.end() for word in re.finditer(r"[^_]++", name)]
    else:
        ends = [word.end() for word in _CAMEL_WORD.finditer(name)]
    if len(ends) > size:
        return name[: ends[size - 1]]
    return ""


def _group(name: str, members: Sequence[_Constant]) -> Resolved:
    home = members[0].home
    group = replace(
        home,
        name=name,
        scope=members[0].scope,
        entries=tuple(member.entry for member in members),
        form=replace(home.form, ordered=False),
        description=None,
        underlying_type=None,
    )
    return Resolved(group, Ruling(), [member.outcome for member in members])
