"""Qualified names: splitting them, matching them, and suggesting the one that was meant."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from enumcat.catalogue.model import Enum

Path = tuple[str, ...]

_PIECE = re.compile(r"::|[.<>]|[^:.<>]+|:")
_NAME_OF_A_TYPE = re.compile(r"\w+[A-Z_:.].*")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+")


@lru_cache(maxsize=2**16)
def split(name: str | None) -> Path:
    """`ns::Box<T>::Kind` and `ns.Box.Kind` both give (ns, Box, Kind)."""
    if name and name.isidentifier():
        return (name,)
    parts, depth = [""], 0
    for piece in _PIECE.findall(name or ""):
        if piece in ("<", ">"):
            depth += 1 if piece == "<" else -1
        elif depth == 0 and piece in ("::", "."):
            parts.append("")
        elif depth == 0:
            parts[-1] += piece.strip()
    return tuple(part for part in parts if part)


def template_arguments(name: str | None) -> str:
    """`Box< int, 2 >::Kind` gives `<int,2>`."""
    found = re.search(r"<.*>", name or "")
    if not found:
        return ""
    return "".join(found[0].split())


def last(name: str | None) -> str:
    """The unqualified name."""
    return "".join(split(name)[-1:])


def qualify(scope: str | None, name: str) -> str:
    """A C++ name within a scope."""
    if scope:
        return f"{scope}::{name}"
    return name


def ends_with(path: Path, tail: Path) -> bool:
    """Whether `tail` is `path` with some, or none, of its leading scopes left off."""
    return not tail or path[-len(tail) :] == tail


def may_be_same_scope(first: Path, second: Path) -> bool:
    """Either may leave parts out: an inline namespace, a private module, a file's package."""
    return set(first) <= set(second) or set(second) <= set(first)


class Known:
    """Some names. Another is among them if it may be one of them, more or less qualified."""

    def __init__(self, names: Iterable[str | None] = ()) -> None:
        self._scopes: dict[str, set[Path]] = {}
        self.update(names)

    def update(self, names: Iterable[str | None]) -> None:
        """Add some names."""
        for path in filter(None, map(split, names)):
            self._scopes.setdefault(path[-1], set()).add(path[:-1])

    def __contains__(self, name: str | None) -> bool:
        scope, known = split(name)[:-1], self._scopes.get(last(name), set())
        return scope in known or any(may_be_same_scope(scope, other) for other in known)


def matches(pattern: str, path: Path) -> bool:
    """Whether a glob names the path. Leading scopes may be left off, and `.` equals `::`."""
    wanted = "::".join(split(pattern))
    return any(fnmatchcase("::".join(path[start:]), wanted) for start in range(len(path)))


def is_glob(pattern: str) -> bool:
    """Whether the pattern sets out to match several names."""
    return any(sign in pattern for sign in "*?[")


def path_of(enum: "Enum") -> Path:
    """What a member's name is appended to: the enum's name, or an anonymous enum's scope."""
    return split(enum.name or enum.scope)


def paths_of(enum: "Enum") -> set[Path]:
    """The enum's own name and its typedef, if it has them."""
    own = split(enum.name)
    return ({own, (*own[:-1], enum.typedef)} if enum.typedef else {own}) - {()}


def title(name: str | None, scope: str | None = None) -> str:
    """What to call an enum before people, even an anonymous one."""
    return name or qualify(scope, "(anonymous)")


def member_title(owner: str | None, member: str) -> str:
    """A member's name behind that of its enum or scope, with the language's separator."""
    if owner and "." in owner:
        return f"{owner}.{member}"
    return qualify(owner, member)


def is_spelled_like_a_type(name: str) -> bool:
    """Whether a name has a capital, an underscore or a scope within it, as no plain word has."""
    return bool(_NAME_OF_A_TYPE.fullmatch(name))


@lru_cache(maxsize=2**18)
def words(name: str) -> tuple[str, ...]:
    """`kMaxHTTPSize` and `K_MAX_HTTP_SIZE` both give (k, max, http, size)."""
    return tuple(map(str.lower, _WORD.findall(name)))


def shared_length(sequences: Sequence[Sequence[str]]) -> int:
    """How many characters some strings all start with, or how many words some names do.

    `os.path.commonprefix` would do, but Python 3.15 deprecates it.
    """
    if not sequences:
        return 0
    first, last = min(sequences, key=tuple), max(sequences, key=tuple)
    for index, (one, other) in enumerate(zip(first, last, strict=False)):
        if one != other:
            return index
    return len(first)


def common_prefix(texts: Sequence[str]) -> str:
    """What some strings all start with."""
    if not texts:
        return ""
    return texts[0][: shared_length(texts)]


def did_you_mean(wanted: str, known: Iterable[str]) -> str:
    """A clause that offers the nearest known name, or nothing if none is near."""
    from difflib import get_close_matches

    size = len(split(wanted)) or 1
    by_tail = {"::".join(split(name)[-size:]).lower(): name for name in known}
    near = get_close_matches("::".join(split(wanted)).lower(), by_tail, n=1, cutoff=0.5)
    if not near:
        return ""
    return f"; did you mean {by_tail[near[0]]}?"


def plural(count: int, noun: str) -> str:
    """`1 enum`, `2,048 enums`, `2 guesses`."""
    if count == 1:
        return f"1 {noun}"
    if noun.endswith("s"):
        return f"{count:,} {noun}es"
    return f"{count:,} {noun}s"
