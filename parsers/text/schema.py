"""OpenAPI and JSON Schema, in a file of JSON or YAML."""

import re
from collections.abc import Iterator

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Finding
from enumcat.catalogue.model import Source
from enumcat.languages.protocol import Code
from enumcat.languages.registry import SCHEMA_SUFFIXES, language_named
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Generator, Match, Strength

_DECLARED = re.compile(r"""(?:^|[{,])[ \t]*+["']?(?:openapi|swagger|\$schema)["']?\s*+:""", re.M)
_ENUM = re.compile(r"""\benum["']?[ \t]*+:\s*+[-\[&*]""")
_INDEX = re.compile(r'\s*+\{(?:"[^"]*+": ?\[[\d, ]*+\],\s*+){3}')
_OPENS_A_SCHEMA = re.compile(
    r"""\s*+(?:\{\s*+|---\s++)?["']?(?:openapi|swagger|\$schema)["']?\s*+:"""
)


class SchemaText(Generator):
    """A whole schema, or a part of one that stands in a file of its own."""

    name = "schema-text"

    def detect(self, page: Page) -> Match | None:
        if page.name.lower().endswith(SCHEMA_SUFFIXES):
            is_schema = bool(_DECLARED.search(page.text)) or _is_part_of_a_schema(page.text)
        else:  # Such as standard input, or a URL that ends in `/api-docs`.
            is_schema = bool(_OPENS_A_SCHEMA.match(page.head))
        if not is_schema:
            return None
        return Match(Strength.SIGNATURE)

    def parse(self, page: Page) -> Iterator[Finding]:
        code = Code(page.text, forms.CODE, Source(page.name, None, self.name), path=page.name)
        return language_named("json-schema").read(code)


def _is_part_of_a_schema(text: str) -> bool:
    """A search index has a list under every word of its site, `enum` and `type` among them."""
    return bool(_ENUM.search(text)) and not _INDEX.match(text)
