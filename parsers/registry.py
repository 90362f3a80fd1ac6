"""The generators. Those for HTML are not imported for a text page, nor the other way round."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pkgutil import resolve_name
from typing import NamedTuple

from enumcat.catalogue.errors import InputError
from enumcat.catalogue.names import did_you_mean
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Generator, Match, Strength

# These write whole pages, which never stand in the frame of a Sphinx theme.
_NEVER_IN_SPHINX = (
    "enumcat.parsers.generators.qdoc:QdocHtml",
    "enumcat.parsers.generators.rustdoc:RustdocHtml",
    "enumcat.parsers.generators.javadoc:JavadocHtml",
    "enumcat.parsers.generators.typedoc:TypedocHtml",
    "enumcat.parsers.generators.docfx:DocfxHtml",
    "enumcat.parsers.generators.godoc:GodocHtml",
    "enumcat.parsers.generators.gtkdoc:GtkdocHtml",
    "enumcat.parsers.generators.gidocgen:GidocgenHtml",
    "enumcat.parsers.generators.pdoc:PdocHtml",
    "enumcat.parsers.generators.pydoctor:PydoctorHtml",
    "enumcat.parsers.generators.mcss:McssHtml",
    "enumcat.parsers.generators.mkdoxy:MkdoxyHtml",
    "enumcat.parsers.generators.mkdocs.html:MkdocsHtml",
)
_SPHINX_SCRIPT = "_static/documentation_options.js"
# Of two matches that are equally strong, the earlier wins.
FOR_HTML = (
    "enumcat.parsers.generators.doxygen.html:DoxygenHtml",
    *_NEVER_IN_SPHINX,
    "enumcat.parsers.generators.doxyrest:DoxyrestHtml",
    "enumcat.parsers.generators.sphinx.html:SphinxHtml",
    "enumcat.parsers.common.code.html:CodeHtml",
)
_SCHEMA = "enumcat.parsers.text.schema:SchemaText"
FOR_TEXT = (
    _SCHEMA,
    "enumcat.parsers.generators.docfx:DocfxMarkdown",
    "enumcat.parsers.text.mkdocs:MkdocsText",
    "enumcat.parsers.text.sphinx:SphinxText",
    "enumcat.parsers.text.doxygen:DoxygenText",
    "enumcat.parsers.text.code:CodeText",
)


class Recognised(NamedTuple):
    """A page's generator, and what it makes of the page."""

    generator: Generator
    match: Match


def generators() -> Iterator[Generator]:
    """All of them, each imported when its turn comes."""
    return map(_load, (*FOR_HTML, *FOR_TEXT))


@lru_cache(maxsize=1)  # A crawl asks about each page several times in a row.
def recognise(page: Page) -> Recognised | None:
    """The generator with the strongest claim to the page."""
    best = None
    for generator in map(_load, _contenders(page)):
        match = generator.detect(page)
        if match and (best is None or match.strength > best.match.strength):
            best = Recognised(generator, match)
        if match and match.strength is Strength.SIGNATURE:
            break
    return best


def _contenders(page: Page) -> Sequence[str]:
    """Each one costs an import, and a search of the whole page."""
    if not page.is_html:
        return FOR_TEXT
    if _SPHINX_SCRIPT in page.head:
        return [path for path in FOR_HTML if path not in _NEVER_IN_SPHINX]
    return FOR_HTML


def generator_named(name: str) -> Generator:
    """The generator that a user asks for, as `parser`."""
    for generator in generators():
        if generator.name == name:
            return generator
    known = [generator.name for generator in generators()]
    hint = did_you_mean(name, known) or "."
    raise InputError(f"there is no parser {name}{hint} The parsers are {', '.join(known)}")


def is_listing(name: str) -> bool:
    """Whether any generator gives such a name to its copy of a source file."""
    return any(_load(path).crawler.is_listing(name) for path in FOR_HTML)


def is_schema(page: Page) -> bool:
    """Whether the page is OpenAPI or JSON Schema."""
    return _load(_SCHEMA).detect(page) is not None


def is_plain_data(page: Page) -> bool:
    """Whether the page is a file of JSON, but no schema."""
    return page.name.endswith(".json") and not page.is_html and not is_schema(page)


def is_in_asset_folder(name: str) -> bool:
    """Whether the name leads through a folder in which some generator puts no page."""
    # Asking the generators imports them all, which few names call for.
    return "/_" in f"/{name}" and any(
        f"/{folder}/" in f"/{name}"
        for path in FOR_HTML
        for folder in _load(path).crawler.asset_folders
    )


@cache
def _load(path: str) -> Generator:
    generator: Generator = resolve_name(path)()
    return generator
