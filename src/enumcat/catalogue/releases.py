"""Releases: how their names are recognised and ordered, and which of them is the newest."""

import os
import re
from collections.abc import Collection, Iterable
from datetime import date
from typing import NamedTuple
from urllib.parse import unquote

from enumcat.catalogue.urls import PLACE

_BRANCHES = ("dev", "devel", "nightly", "main", "master", "trunk")
ALIASES = ("latest", "stable", "current", *_BRANCHES)
"""The usual names of a release that moves."""

_SAFE = re.compile(r"\w(?:[\w.+~ -]{0,98}[\w+])?")
_RESERVED_ON_WINDOWS = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d) *(?:\..*)?", re.IGNORECASE)
_HOST = re.compile(r"^\w+://[^/]*")
_VERSION_IN_PATH = re.compile(
    r"""(?<![^/]) v?\d++ (?![^/])                                   # /v3/
      | (?<![^/-]) \d++ (?:_\d++)++ (?![^/])                        # /1_83_0/
      | (?: (?<![^/])v | (?<![\d.]) ) \d++ (?:\.(?:\d++|x\b))++     # docs-2.1.0rc1.tar.gz
        (?:[-.]?(?:a|b|rc|alpha|beta|dev|pre|next|canary)\.?\d++)?""",
    re.VERBOSE,
)
_VERSION = re.compile(r"(?P<numbers>\d+(?:[._-]\d+)*)(?P<suffix>.*)")
_SEMVER = re.compile(r"\D*(?P<numbers>\d+\.\d+\.\d+)(?P<suffix>-.+)")
_PLAIN_VERSION = re.compile(r"[vV]?(?:\d+[._][\dx]|\d{1,3}$)")
_SERIES = re.compile(r".*\d\.x", re.IGNORECASE)
_WORK_IN_PROGRESS = re.compile(
    rf"(?:pr|mr|pull|preview|next|unstable|canary|{'|'.join(_BRANCHES)})(?![a-z])", re.IGNORECASE
)
_SNAPSHOT = re.compile(r"(?P<release>.+)-(?P<day>\d{4}-\d\d-\d\d)(?:\.(?P<number>\d{1,9}))?")
_STAGES = {
    **dict.fromkeys(("dev", "devel", "nightly"), 1),
    **dict.fromkeys(("a", "alpha", "ea"), 2),
    **dict.fromkeys(("b", "beta"), 3),
    "canary": 4,
    **dict.fromkeys(("m", "milestone"), 5),
    "next": 6,
    **dict.fromkeys(("c", "cr", "rc", "pre", "preview"), 7),
    "snapshot": 8,
}
"""The words for a pre-release, earliest first."""
_OTHER_STAGE = 5
_BEFORE, _FINAL, _AFTER = range(3)


def is_safe(name: str) -> bool:
    """Whether the name can be a file's, and can lead nowhere but into its own folder."""
    return (
        bool(_SAFE.fullmatch(name))
        and ".." not in name
        and not _RESERVED_ON_WINDOWS.fullmatch(name)
    )


def is_safe_folder(name: str) -> bool:
    """The same for a library, whose name need only suit the system that it is used on."""
    return is_safe(name) or (os.name != "nt" and bool(_SAFE.fullmatch(name)) and ".." not in name)


def twins(names: Iterable[str]) -> list[str]:
    """The names that an earlier one equals but for case. Windows and macOS give both one file."""
    first: dict[str, str] = {}
    return [name for name in names if first.setdefault(name.casefold(), name) != name]


def as_template(location: str) -> tuple[str, str | None]:
    """The location with `{release}` for the last thing that looks like one, and that release."""
    host = "".join(_HOST.findall(location))
    path = location.removeprefix(host)
    found = _VERSION_IN_PATH.findall(path)
    if host and not found:
        found = [part for part in path.split("/") if part in ALIASES]
    if not found:
        return location, None
    release = found[-1]
    whole = rf"(?<![\d.]){re.escape(release)}(?!\d|\.\d)"
    if release.lstrip("v").isalnum():
        whole = rf"(?<![^/]){release}(?![^/])"
    return host + re.sub(whole, PLACE, path), release


def release_in(location: str, template: str) -> str | None:
    """The release that a URL or a path is of. A mirror's lists name the original's host."""
    before, found, after = _HOST.sub("", template).partition(PLACE)
    if not found:
        return None
    ending = re.escape(after.partition("/")[0]).replace(re.escape(PLACE), r"\1")
    match = re.match(rf"{re.escape(before)}([^/?#&]+){ending}(?:[/?#]|$)", _HOST.sub("", location))
    if not match:
        return None
    return unquote(match[1])


def is_numbered(name: str) -> bool:
    """Whether the name is a version, such as `2.0rc1` or `1.x`, and not `stable` or `pr-12`."""
    return any(map(str.isdigit, name)) and not _WORK_IN_PROGRESS.match(name)


def is_moving(name: str) -> bool:
    """Whether the name, like `stable`, `1.x` or `pr-12`, stands for other content over time."""
    return not is_numbered(name) or bool(_SERIES.fullmatch(name))


def series_of(name: str) -> tuple[str, ...]:
    """What a release shares with its patches: `1.4.2` gives `1` and `4`."""
    return tuple(re.findall(r"\d+", name)[:2])


def snapshot_name(release: str, day: date, taken: Collection[str]) -> str:
    """The name under which a moving release's catalogue stays, when upstream has changed."""
    name, number = f"{release}-{day.isoformat()}", 1
    while name in taken:
        number += 1
        name = f"{release}-{day.isoformat()}.{number}"
    return name


def snapshot_of(name: str) -> str | None:
    """The moving release of which a name, such as `latest-2030-01-31`, is a past state."""
    found = _SNAPSHOT.fullmatch(name)
    if found and is_moving(found["release"]):
        return found["release"]
    return None


def in_order(names: Iterable[str]) -> list[str]:
    """Oldest first: 1.9, 1.10rc1, 1.10, 1.10a, 1.x, then `stable`, then any other name."""
    return sorted(set(names), key=_sort_key)


def finals(names: Iterable[str]) -> list[str]:
    """The final releases, oldest first. Beside `2.0`, a name such as `win32` is taken for none."""
    numbered = [name for name in in_order(names) if is_numbered(name) and not snapshot_of(name)]
    plain = [name for name in numbered if _PLAIN_VERSION.match(name)]
    return [name for name in plain or numbered if _version(name).phase != _BEFORE]


def newest(names: Collection[str]) -> str:
    """The newest final release. Failing that the last one, and `stable` rather than `dev`."""
    ordered = in_order(names)
    published = [name for name in ordered if not _WORK_IN_PROGRESS.match(name)]
    return (finals(ordered) or published or ordered)[-1]


def previous(name: str, names: Iterable[str]) -> str | None:
    """What a release is compared with: the one before it, and for a final one the final before."""
    ordered = in_order([*names, name])
    older = ordered[: ordered.index(name)]
    if older and snapshot_of(older[-1]) != name and name in finals(ordered):
        older = finals(older) or older
    if not older:
        return None
    return older[-1]


class _Version(NamedTuple):
    numbers: list[float]
    phase: int
    suffix: list[tuple[int, int, str]]


def _sort_key(name: str) -> tuple[int, _Version, str, str, int]:
    """A snapshot sorts as its release does, but just before it."""
    day, number = "~", 0
    if snapshot_of(name) and (snapshot := _SNAPSHOT.fullmatch(name)):
        name, day, number = snapshot["release"], snapshot["day"], int(snapshot["number"] or 1)
    if is_numbered(name):
        return 0, _version(name), name, day, number
    rank = 1 if name == "stable" else 2
    return rank, _Version([], _FINAL, []), name, day, number


def _version(name: str) -> _Version:
    name = name.lower().partition("+")[0]  # SemVer's build metadata has no place in the order.
    semver = _SEMVER.fullmatch(name)
    found = semver or _VERSION.search(name)
    if not found:
        return _Version([], _FINAL, [])
    numbers: list[float] = [int(digits[:100]) for digits in re.findall(r"\d+", found["numbers"])]
    if _SERIES.fullmatch(name):
        return _Version([*numbers, float("inf")], _FINAL, [])
    while numbers and not numbers[-1]:
        numbers.pop()
    parts = re.findall(r"[a-z]+|\d{1,100}", found["suffix"])
    if not parts:
        return _Version(numbers, _FINAL, [])
    # `1.0a1` is an alpha, but a letter alone is a patch, as in `1.0.2a`.
    is_patch = len(parts) == 1 and len(parts[0]) == 1
    if not semver and (is_patch or parts[0] not in _STAGES):
        return _Version(numbers, _AFTER, [_patch_key(part) for part in parts])
    keys = [_pre_release_key(part) for part in parts]
    if "dev" in parts[1:]:  # By PEP 440, `1.0rc1.dev2` leads up to `1.0rc1`.
        keys[parts.index("dev", 1)] = (-2, 0, "")
    return _Version(numbers, _BEFORE, [*keys, (-1, 0, "")])


def _pre_release_key(part: str) -> tuple[int, int, str]:
    if part.isdigit():
        return 0, int(part), ""
    if part in _STAGES:
        return _STAGES[part], 0, ""
    return _OTHER_STAGE, 0, part


def _patch_key(part: str) -> tuple[int, int, str]:
    """After `1.0.2z` comes `1.0.2za`."""
    if part.isdigit():
        return 0, int(part), ""
    return len(part), 0, part
