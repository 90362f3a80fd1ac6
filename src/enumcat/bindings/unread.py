"""Code that names upstream's members, and that `check` could not read."""

import re
from collections.abc import Iterator
from pathlib import Path

from enumcat.bindings.codebase import Binding
from enumcat.bindings.upstream import Upstream
from enumcat.catalogue import limits, names
from enumcat.catalogue.decoding import decode
from enumcat.catalogue.files import read_bytes

LANGUAGE_REMEDY = "narrow `bindings`, or say `enumcat: ignore` in a comment in the file"
SYNTAX_REMEDY = "mend the syntax, or say `enumcat: ignore` on its line"

_NAME = re.compile(r"[A-Za-z_]\w*+")
_DEFINED = re.compile(
    r"^\W*+(?:\w++ ++){0,4}?([A-Za-z_]\w*+)\s*+(?::[^=\n]*+)?=(?!=)", re.MULTILINE
)
_GIVEN_A_NUMBER = re.compile(r"\b(\w++) *+(?:: *+\w++ *+)?= *+-?\d")
_EXEMPT = re.compile(r"\benumcat:\s*+ignore\b")
_FEWEST = 2


def in_other_language(file: str, upstream: Upstream) -> tuple[int, str] | None:
    """The line and the name of the first member in a file that defines one, or names several."""
    text = decode(read_bytes(Path(file), limits.CODE_BYTES, "a file of your code"))
    if _EXEMPT.search(text):
        return None
    spelled = {name: "".join(names.words(name)) for name in dict.fromkeys(_NAME.findall(text))}
    stems = {
        stem
        for title in set(spelled.values()).intersection(upstream.by_title)
        for enum in upstream.by_title[title]
        for table in enum.stems.values()
        if len(shared := table.keys() & spelled.values()) > max(enum.size / 2, _FEWEST)
        for stem in shared
    }
    members = [
        name
        for name, words in spelled.items()
        if name in upstream.by_name or words in upstream.by_spelling or words in stems
    ]
    if len(members) < _FEWEST and set(_GIVEN_A_NUMBER.findall(text)).isdisjoint(members):
        return None
    return text.count("\n", 0, text.find(members[0])) + 1, members[0]


def behind_syntax_errors(binding: Binding, upstream: Upstream) -> Iterator[tuple[int, str]]:
    """The line and the name of each member that a broken file defines, and its reader missed."""
    if not binding.warnings:
        return
    read = {constant.name for constant in binding.constants}
    for found in _DEFINED.finditer(binding.text):
        if found[1] in upstream.by_name and found[1] not in read:
            line = binding.text.count("\n", 0, found.start(1)) + 1
            if line not in binding.comments.ignored:
                yield line, found[1]
