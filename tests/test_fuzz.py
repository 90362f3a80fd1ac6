"""No input may crash a reader. `make fuzz` runs these for much longer."""

import zlib

from hypothesis import given
from hypothesis import strategies as st

from enumcat import InputError
from enumcat.catalogue.settings import Settings
from enumcat.catalogue.store import from_json, to_json
from enumcat.languages.c.syntax.tokens import texts, tokenize
from enumcat.languages.c.values import expression as c_expression
from enumcat.languages.c.values.integers import Number
from enumcat.languages.integers import INT
from enumcat.languages.outcome import UnknownValueError
from enumcat.languages.python import expression as python_expression
from enumcat.parsers.collector import Collector
from enumcat.parsers.common.inventory import InventoryCrawler
from enumcat.parsers.generators.doxygen.indexes import read_tags
from enumcat.parsers.page import Page
from enumcat.parsers.registry import generators
from enumcat.resolve.build import build
from enumcat.scrapers.web.sitemaps import read_sitemap
from support import PAGES, ROOT, SITES, SOURCES

_WORDS = r"""
    ( ) + - ~ ! * / % << >> < > == & | ^ && ? : , :: { } ** // . ' \ 0 1 31 64 0x 0xffffffff 08 1u
    1ll 1.5 1e9 ² A int unsigned uint8_t static_cast sizeof numeric_limits max UINT32_C 'a' '\x'
    L'\u' auto() True
"""
EXPRESSION = _WORDS.split()
PIECES = [
    *EXPRESSION,
    *[
        "enum ",
        "enum E {",
        "};",
        "class ",
        "typedef ",
        "enumerator ",
        "Values:",
        "Bases: Enum",
        " = ",
        "| ",
        "\t",
        "\n",
        "\n\n",
    ],
    *[
        "\n#if X\n",
        "\n#else\n",
        "\n#endif\n",
        "\n#define A(x) x##\n",
        "/*",
        "*/",
        '"',
        "...",
        "```",
        "¶",
        "Enumerator\n",
        "- ",
    ],
    *[
        " class-attribute",
        "1 2 3 | ",
        "<td>",
        "</tr>",
        "<dl class='c enum'>",
        "<dt>",
        "</div>",
        "](",
        "Constants\n",
        "\x1b",
        "  ",
    ],
]
SAMPLES = [
    path.read_text(encoding="utf-8")
    for path in [
        *sorted(PAGES.glob("*.txt")),
        *sorted((ROOT / "fixtures/renderings").iterdir()),
        *sorted(SITES.glob("*/api.*")),
        *sorted(SITES.glob("doxygen-traps/traps_8h*.html")),
        SITES / "mkdocs-source/api/index.html",
        SOURCES / "traps/traps.h",
    ]
]


def soup(pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=30).map("".join)


@st.composite
def damaged_pages(draw):
    text = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(1, 8))):
        start = draw(st.integers(0, len(text)))
        text = (
            text[:start]
            + draw(soup(PIECES))
            + text[start + draw(st.sampled_from([0, 1, 9, 300])) :]
        )
    return text.encode()


@given(soup(PIECES))
def test_the_tokenizer_loses_only_space(text):
    tokens = list(tokenize(text))
    assert all(text[token.start : token.end] == token.text for token in tokens)
    kept = "".join(token.text for token in tokens)
    assert "".join(kept.replace("\\", "").split()) == "".join(text.replace("\\", "").split())


@given(soup(EXPRESSION))
def test_a_c_expression_fits_its_type_or_is_unknown(text):
    try:
        number = c_expression.evaluate(texts(text), lambda path: Number(3, INT))
    except UnknownValueError:
        return
    assert number.type.holds(number.value)


@given(soup(EXPRESSION))
def test_a_python_expression_is_a_scalar_or_unknown(text):
    try:
        value = python_expression.evaluate(python_expression.parse(text), lambda path: 3)
    except UnknownValueError:
        return
    assert isinstance(value, int | float | str)


@given(
    damaged_pages() | soup(PIECES).map(str.encode) | st.binary(),
    st.sampled_from([None, None, None, *(each.name for each in generators())]),
)
def test_any_page_gives_a_sound_catalogue(data, parser):
    collector = Collector(parser)
    try:
        collector.add(Page("page", data))
    except InputError:
        return
    catalogue = build(collector.findings, Settings())
    assert from_json(to_json(catalogue), "page") == catalogue
    for enum in catalogue.enums:
        assert len({member.name for member in enum.members}) == len(enum.members)
        assert all((member.value is None) == (member.basis == "unknown") for member in enum.members)


@given(
    st.binary(),
    soup(["a b", " py:class", " c:enum ", " -1 ", " 1 ", "p.html#$", " -\n"]),
    st.integers(0, 5),
)
def test_an_inventory_is_read_whole_or_not_at_all(junk, text, lost):
    header, packed = b"# Sphinx inventory version 2\n#\n#\n#\n", zlib.compress(text.encode())
    read_inventory = InventoryCrawler().read_index
    items = read_inventory(header + packed[: len(packed) - lost])
    assert (items is None) == bool(lost)
    assert read_inventory(junk) is read_sitemap(junk) is read_tags(junk) is None
