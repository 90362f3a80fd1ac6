"""Release names: which are safe as file names, and which is the newer."""

import re
from collections.abc import Iterable

from packaging.version import InvalidVersion, Version

_SAFE = re.compile(r"\w(?:[\w.+~ -]{0,98}[\w+])?")
_VERSION_START = re.compile(r"\D*")


def is_safe(name: str) -> bool:
    """Whether the name can be a file's, and can lead nowhere but into its own folder."""
    return bool(_SAFE.fullmatch(name)) and ".." not in name


def is_moving(name: str) -> bool:
    """Whether the name, like `stable` or `main`, stands for other content over time."""
    return not any(character.isdigit() for character in name)


def named_in(location: str) -> str | None:
    """The last thing in a path or a URL that looks like a version: `docs-2.0/html` gives `2.0`."""
    path = re.sub(r"^\w+://[^/]*", "", location)
    found = re.findall(r"\d+(?:\.\d+)+|(?<![^/\\])v?\d+(?![^/\\])", path)
    return found[-1] if found else None


def in_order(names: Iterable[str]) -> list[str]:
    """Oldest first: 1.9, 1.10rc1, 1.10, then `stable`, then any other moving name."""

    def key(name: str) -> tuple[int, Version, list[tuple[int, str]]]:
        numbered = _VERSION_START.sub("", name, count=1)
        try:
            version = Version(numbered)
        except InvalidVersion:
            leading = re.match(r"[0-9]+(?:[._-][0-9]+)*", numbered)
            version = Version(re.sub("[_-]", ".", leading[0]) if leading else "0")
        pieces = [(len(p) * p.isdigit(), p) for p in re.findall(r"\d+|\D+", name)]
        return is_moving(name) + (is_moving(name) and name != "stable"), version, pieces

    return sorted(set(names), key=key)
