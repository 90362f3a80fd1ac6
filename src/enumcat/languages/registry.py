"""The languages. Each is imported only when a page needs it."""

import re
from functools import cache
from pkgutil import resolve_name
from typing import NamedTuple

from enumcat.languages.protocol import Language

UNKNOWN = ""
"""The name of a language that is not C, where the pages say no more."""

_PLAIN = "enumcat.languages.plain:Plain"


class Plugin(NamedTuple):
    """A language's name and class, and how its code is recognised."""

    name: str
    implementation: str
    labels: str = ""
    """What highlighters call it."""
    suffixes: str = ""
    telltale: str | None = None
    """A pattern for the start of a line that defines an enum in this language and no other."""
    reader: str | None = None
    """The module whose `read_constants` reads the user's own code, for `check`."""
    binding_suffixes: str = ""
    """Further endings of such code. On a site, these files are not what it documents."""


PLUGINS = (
    Plugin(
        "c",
        "enumcat.languages.c.language:C",
        labels="c cpp c++ cxx cc hpp cuda",
        suffixes="h hh hpp hxx h++ c cc cpp cxx cu cuh inc def inl ipp",
        reader="enumcat.languages.c.bindings",
    ),
    Plugin(
        "python",
        "enumcat.languages.python.language:Python",
        labels="python py python3",
        suffixes="py pyi",
        telltale=r"class \w++\([\w., ]*(?:Enum|Flag)\w*+[\w., ]*+\):",
        reader="enumcat.languages.python.bindings",
    ),
    Plugin(
        "rust",
        _PLAIN,
        "rust rs",
        "rs",
        r"pub(?:\(\w++\))? enum \w|#\[(?:repr|derive)\(",
        reader="enumcat.languages.treesitter.rust",
    ),
    Plugin("go", _PLAIN, reader="enumcat.languages.treesitter.go", binding_suffixes="go"),
    Plugin(
        "c#",
        _PLAIN,
        "c# cs csharp",
        "cs",
        r"\[(?:System\.)?Flags\]|internal enum \w",
        reader="enumcat.languages.treesitter.csharp",
    ),
    Plugin(
        "java",
        _PLAIN,
        "java",
        "java",
        r"public static (?:final )?enum \w",
        reader="enumcat.languages.treesitter.java",
    ),
    Plugin(
        "typescript",
        _PLAIN,
        "ts typescript",
        "ts",
        r"(?:export |declare |const )++enum \w++ \{",
        reader="enumcat.languages.treesitter.typescript",
        binding_suffixes="tsx mts cts",
    ),
    Plugin(
        "javascript",
        _PLAIN,
        "js javascript",
        reader="enumcat.languages.treesitter.typescript",
        binding_suffixes="js mjs cjs jsx",
    ),
    Plugin("php", _PLAIN, "php", "php", r"<\?php"),
    Plugin("kotlin", _PLAIN, "kotlin kt", "kt"),
    Plugin("swift", _PLAIN, "swift", "swift"),
    Plugin("protobuf", _PLAIN, "proto protobuf", "proto", r'syntax = "proto'),
    *(
        Plugin(name, _PLAIN, name, name)
        for name in ("capnp", "dart", "graphql", "scala", "thrift", "vala", "zig")
    ),
    Plugin("d", _PLAIN, "d"),
    Plugin("solidity", _PLAIN, "solidity", "sol"),
    Plugin(
        "flatbuffers", _PLAIN, "fbs flatbuffers", "fbs", r"enum \w++ *+: *+\w++ *+\(\w|root_type \w"
    ),
    Plugin(UNKNOWN, _PLAIN, telltale=r"(?:public|private|protected) enum \w"),
)


@cache
def language_named(name: str) -> Language:
    """The language that a declaration names. One without a plug-in has no evaluator."""
    implementation = next((each.implementation for each in PLUGINS if each.name == name), _PLAIN)
    language: Language = resolve_name(implementation)(name)
    return language


def by_label(label: str) -> str | None:
    """The name of the language that a highlighter's label means."""
    return next((each.name for each in PLUGINS if label in each.labels.split()), None)


@cache
def by_suffix(suffix: str) -> str | None:
    """The name of the language whose files end so, after the dot."""
    return next((each.name for each in PLUGINS if suffix.lower() in each.suffixes.split()), None)


def by_content(code: str) -> str | None:
    """The name of the language that unlabelled code gives away."""
    for plugin in PLUGINS:
        if plugin.telltale and re.search(rf"(?m)^[ \t]*+(?:{plugin.telltale})", code):
            return plugin.name
    return None


@cache
def reader_of(suffix: str) -> str | None:
    """The qualified name of the `Reader` of the user's files that end so, after the dot."""
    for plugin in PLUGINS:
        if (
            plugin.reader
            and suffix.lower() in f"{plugin.suffixes} {plugin.binding_suffixes}".split()
        ):
            return f"{plugin.reader}:read_constants"
    return None
