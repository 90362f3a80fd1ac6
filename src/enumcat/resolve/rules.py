"""What the user knows and the pages do not say: `drop`, `pin`, `count` and `define`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from enumcat.catalogue import names
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import Declaration, Setting
from enumcat.catalogue.model import Notice
from enumcat.catalogue.settings import Settings
from enumcat.languages.protocol import Ruling

_Target: TypeAlias = tuple[int, str]  # The index of an enum, and a member's name or "" for itself.
_MOST_HINTS = 20  # Each is a search through all names.


def macro_settings(settings: Settings) -> Iterator[Setting]:
    """`define`, as a compiler's flags would have it: true is 1, and false is not defined."""
    for name, value in settings.define.items():
        if isinstance(value, bool):
            yield Setting(name, "1" if value else None)
        else:
            yield Setting(name, str(value))


def apply_rules(
    settings: Settings, enums: Sequence[Declaration]
) -> tuple[list[Ruling], list[Notice]]:
    """A ruling for each enum, and a warning for each rule that names no one thing."""
    rulings = [Ruling(may_count=settings.count is not False) for _ in enums]
    matcher = _Matcher(enums)
    for pattern in settings.drop:
        for index, member in matcher.find("drop", pattern, members=True, whole=True):
            rulings[index].dropped.add(member)
            rulings[index].omitted |= not member
    for pattern, value in settings.pin.items():
        for index, member in matcher.find("pin", pattern, members=True, whole=False):
            rulings[index].pins[member] = value
    if not isinstance(settings.count, bool):
        for pattern in settings.count:
            for index, _ in matcher.find("count", pattern, members=False, whole=True):
                rulings[index].vouched = True
    return rulings, matcher.notices


class _Matcher:
    def __init__(self, enums: Sequence[Declaration]) -> None:
        self._enums = enums
        self._by_name: dict[tuple[bool, bool], dict[str, list[_Target]]] = {}
        self.notices: list[Notice] = []

    def find(self, rule: str, pattern: str, *, members: bool, whole: bool) -> list[_Target]:
        """The targets of a rule. Unless it is a glob, it must single out one."""
        known: Iterable[_Target] = self._targets(members=members, whole=whole)
        if not names.is_glob(pattern):
            known = self._named(names.last(pattern), members=members, whole=whole)
        found = [target for target in known if names.matches(pattern, self._path(target))]
        if not names.is_glob(pattern):
            found = [
                target for target in found if self._path(target) == names.split(pattern)
            ] or found
        if not found:
            hint = ""
            if len(self.notices) < _MOST_HINTS:
                everything = self._targets(members=members, whole=whole)
                hint = names.did_you_mean(pattern, self._titles(everything))
            self._warn(f'{rule} "{pattern}" matches nothing{hint}')
        elif len(found) > 1 and not names.is_glob(pattern):
            some = ", ".join(self._titles(found[:3]))
            self._warn(f'{rule} "{pattern}" is ignored because it could mean {some}; qualify it')
            return []
        return found

    def _named(self, name: str, *, members: bool, whole: bool) -> list[_Target]:
        if (members, whole) not in self._by_name:
            index = self._by_name[members, whole] = {}
            for target in self._targets(members=members, whole=whole):
                index.setdefault("".join(self._path(target)[-1:]), []).append(target)
        return self._by_name[members, whole].get(name, [])

    def _targets(self, *, members: bool, whole: bool) -> Iterator[_Target]:
        for index, enum in enumerate(self._enums):
            shown = list(dict.fromkeys(entry.name for entry in enum.entries if entry.name))
            if whole and enum.name:
                yield index, ""
            # An anonymous enum can only be named by one of its members.
            if members or not enum.name:
                for name in shown:
                    yield (index, name)

    def _path(self, target: _Target) -> names.Path:
        enum = self._enums[target[0]]
        return names.split(enum.name or enum.scope) + names.split(target[1])

    def _titles(self, targets: Iterable[_Target]) -> Iterator[str]:
        for index, member in targets:
            owner = self._enums[index].name or self._enums[index].scope
            if member:
                yield names.member_title(owner, member)
            else:
                yield names.title(owner)

    def _warn(self, message: str) -> None:
        self.notices.append(Notice(WarningCode.UNMATCHED_RULE, None, message))
