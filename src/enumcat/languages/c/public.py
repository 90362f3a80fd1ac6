"""All that the rest of enumcat may use of C and C++, besides the plug-in in the registry."""

from enumcat.languages.c.details import NAME, CDetails, c_details, with_c_details
from enumcat.languages.c.preprocess.directives import (
    Header,
    Macro,
    MacroListing,
    ShelvedMacros,
    Typedef,
    macro_in,
    parameter_names,
)
from enumcat.languages.c.preprocess.macros import Macros, named_like_attribute
from enumcat.languages.c.supply import names_used, undefined_names
from enumcat.languages.c.syntax.definition import Definition, Head, read_definition, read_head
from enumcat.languages.c.syntax.source import ENUM_MACRO, ENUM_MACRO_NAME, read_c
from enumcat.languages.c.syntax.tokens import CHARACTER, STRING, code_tokens, spell, texts, tokenize
from enumcat.languages.c.values.integers import narrowest, type_named

__all__ = [
    "CHARACTER",
    "ENUM_MACRO",
    "ENUM_MACRO_NAME",
    "NAME",
    "STRING",
    "CDetails",
    "Definition",
    "Head",
    "Header",
    "Macro",
    "MacroListing",
    "Macros",
    "ShelvedMacros",
    "Typedef",
    "c_details",
    "code_tokens",
    "macro_in",
    "named_like_attribute",
    "names_used",
    "narrowest",
    "parameter_names",
    "read_c",
    "read_definition",
    "read_head",
    "spell",
    "texts",
    "tokenize",
    "type_named",
    "undefined_names",
    "with_c_details",
]
