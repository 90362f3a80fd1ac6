"""Release names: which are safe as file names, and which is the newer."""

import os
import re
from collections.abc import Iterable

_SAFE = re.compile(r"\w(?:[\w.+~ -]{0,98}[\w+])?")
_RESERVED_ON_WINDOWS = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d) *(?:\..*)?", re.IGNORECASE)
_VERSION = re.compile(r"(?P<numbers>\d+(?:[._-]\d+)*)(?P<rest>.*)")
_PLAIN = re.compile(r"[vV]?(?:\d+[._]\d|\d{1,3}$)")
_BEFORE_A_RELEASE = {
    **dict.fromkeys(("dev", "devel", "nightly"), -6),
    **dict.fromkeys(("a", "alpha", "ea"), -5),
    **dict.fromkeys(("b", "beta"), -4),
    **dict.fromkeys(("m", "milestone"), -3),
    **dict.fromkeys(("c", "cr", "rc", "pre", "preview"), -2),
    "snapshot": -1,
}

ALIASES = ("latest", "stable", "current", "dev", "devel", "nightly", "main", "master", "trunk")
"""The usual names of a release that moves."""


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


def is_moving(name: str) -> bool:
    """Whether the name, like `stable` or `main`, stands for other content over time."""
    return not any(character.isdigit() for character in name)


def finals(names: Iterable[str]) -> list[str]:
    """The releases proper, oldest first: no `2.0rc1` or `pr-12`, unless there is nothing else."""
    numbered = in_order(name for name in names if not is_moving(name))
    plain = [name for name in numbered if _PLAIN.match(name)] or numbered
    return [name for name in plain if min(_age(name)[2])[0] >= 0] or plain


def named_in(location: str) -> str | None:
    """The last thing in a path or a URL that looks like a version: `docs-2.0/html` gives `2.0`."""
    path = re.sub(r"^\w+://[^/]*", "", location)
    found = re.findall(r"\d+(?:\.\d+)+|(?<![^/\\])v?\d+(?![^/\\])", path)
    return found[-1] if found else None


def in_order(names: Iterable[str]) -> list[str]:
    """Oldest first: 1.9, 1.10rc1, 1.10, 1.10a, then `stable`, then any other moving name."""
    return sorted(set(names), key=_age)


def _age(name: str) -> tuple[int, list[int], list[tuple[int, int, str]], str]:
    found = _VERSION.search(name.lower())
    if not found:
        return 1 if name == "stable" else 2, [], [], name
    numbers = [int(number[:100]) for number in re.findall(r"\d+", found["numbers"])]
    while numbers and not numbers[-1]:
        numbers.pop()
    stages = [_stage(*each) for each in re.findall(r"([a-z]+)[._-]?(\d{0,100})", found["rest"])]
    return 0, numbers, [*stages, (0, 0, "")], name


def _stage(word: str, number: str) -> tuple[int, int, str]:
    """`a1` is an alpha, but a letter alone is a patch, as in `1.0.2a`."""
    is_patch = len(word) == 1 and not number
    if word in _BEFORE_A_RELEASE and not is_patch:
        return _BEFORE_A_RELEASE[word], int(number or 0), ""
    return (len(word), 0, word) if not number else (1, int(number), word)
