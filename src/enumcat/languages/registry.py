"""The languages. Each is imported only when a page needs it."""

import re
from functools import cache
from pkgutil import resolve_name
from typing import NamedTuple

from enumcat.languages.protocol import Language

C = "c"
"""The name of the plug-in for C and C++."""
UNKNOWN = ""
"""The name of a language that is not C, where the pages say no more."""

SCHEMA_SUFFIXES = (".json", ".yaml", ".yml")
"""Only the content of such a file tells whether it is a schema."""

GO_MANIFEST = "go.mod"

_PLAIN = "enumcat.languages.plain:Plain"
_IDL = "enumcat.languages.schemas.idl:Idl"


class Plugin(NamedTuple):
    """A language's name and class, and how its code is recognised."""

    name: str
    implementation: str
    labels: str = ""
    """What highlighters call it."""
    suffixes: str = ""
    telltale: str | None = None
    """A pattern for the start of a line that defines an enum in this language and no other."""
    manifest: str | None = None
    """The name of a file that is no code, but says what the imports in the code mean."""
    is_checked: bool = False
    """`check` reads the user's own code in it."""


PLUGINS = (
    Plugin(
        C,
        "enumcat.languages.c.language:C",
        labels="c cpp c++ cxx cc hpp cuda",
        suffixes="h hh hpp hxx h++ c cc cpp cxx cu cuh inc def inl ipp",
        is_checked=True,
    ),
    Plugin(
        "python",
        "enumcat.languages.python.language:Python",
        labels="python py python3",
        suffixes="py pyi",
        telltale=r"class \w++\([\w., ]*(?:Enum|Flag)\w*+[\w., ]*+\):",
        is_checked=True,
    ),
    Plugin(
        "rust",
        "enumcat.languages.treesitter.rust:Rust",
        labels="rust rs",
        suffixes="rs",
        telltale=r"pub(?:\(\w++\))? enum \w|#\[(?:repr|derive)\(",
        is_checked=True,
    ),
    Plugin(
        "go",
        "enumcat.languages.treesitter.go:Go",
        labels="go golang",
        suffixes="go",
        manifest=GO_MANIFEST,
        telltale=r"\w++ \w++ *+= iota\b",
        is_checked=True,
    ),
    Plugin(
        "c#",
        "enumcat.languages.treesitter.csharp:CSharp",
        labels="c# cs csharp",
        suffixes="cs",
        telltale=r"\[(?:System\.)?Flags\]|internal enum \w",
        is_checked=True,
    ),
    Plugin(
        "java",
        "enumcat.languages.treesitter.java:Java",
        labels="java",
        suffixes="java",
        telltale=r"public static (?:final )?enum \w",
        is_checked=True,
    ),
    Plugin(
        "typescript",
        "enumcat.languages.treesitter.typescript:TypeScript",
        labels="ts typescript",
        suffixes="ts tsx mts cts",
        telltale=r"(?:export |declare |const )++enum \w++ \{",
        is_checked=True,
    ),
    Plugin(
        "javascript",
        "enumcat.languages.treesitter.typescript:TypeScript",
        labels="js javascript",
        suffixes="js mjs cjs jsx",
        is_checked=True,
    ),
    Plugin("php", _PLAIN, "php", "php", r"<\?php"),
    Plugin("kotlin", _PLAIN, "kotlin kt", "kt"),
    Plugin("swift", _PLAIN, "swift", "swift"),
    Plugin("protobuf", _IDL, "proto protobuf", "proto", r'syntax = "proto'),
    *(
        Plugin(name, _PLAIN, name, name)
        for name in ("capnp", "dart", "graphql", "scala", "thrift", "vala", "zig")
    ),
    Plugin("d", _PLAIN, "d"),
    Plugin("solidity", _PLAIN, "solidity", "sol"),
    Plugin(
        "flatbuffers", _IDL, "fbs flatbuffers", "fbs", r"enum \w++ *+: *+\w++ *+\(\w|root_type \w"
    ),
    Plugin("json-schema", "enumcat.languages.schemas.json_schema:JsonSchema"),
    Plugin(UNKNOWN, _PLAIN, telltale=r"(?:public|private|protected) enum \w"),
)


@cache
def language_named(name: str) -> Language:
    """The language that a declaration names. One without a plug-in has no evaluator."""
    implementation = next(
        (plugin.implementation for plugin in PLUGINS if plugin.name == name), _PLAIN
    )
    language: Language = resolve_name(implementation)(name)
    return language


def by_label(label: str) -> str | None:
    """The name of the language that a highlighter's label means."""
    for plugin in PLUGINS:
        if label in plugin.labels.split():
            return plugin.name
    return None


@cache
def by_suffix(suffix: str) -> str | None:
    """The name of the language whose files end so, after the dot."""
    for plugin in PLUGINS:
        if suffix.lower() in plugin.suffixes.split():
            return plugin.name
    return None


def by_file(path: str) -> str | None:
    """The name of the language that reads a file: its code, or its manifest."""
    name = path.rpartition("/")[2]
    for plugin in PLUGINS:
        if name == plugin.manifest:
            return plugin.name
    return by_suffix(path.rpartition(".")[2])


def by_content(code: str) -> str | None:
    """The name of the language that unlabelled code gives away."""
    for plugin in PLUGINS:
        if plugin.telltale and re.search(rf"(?m)^[ \t]*+(?:{plugin.telltale})", code):
            return plugin.name
    return None


def checked_language(file: str) -> str | None:
    """The name of a file's language, if `check` reads that."""
    name = by_suffix(file.rpartition(".")[2])
    if not any(plugin.name == name and plugin.is_checked for plugin in PLUGINS):
        return None
    return name
