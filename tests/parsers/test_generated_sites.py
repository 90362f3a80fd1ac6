"""Output of the real generators, with gcc and the interpreter as oracles."""

import runpy
import subprocess
from functools import cache, reduce

import pytest

import enumcat
from support import ROOT, SITES, SOURCES, against_gcc, codes, enum, likely, member, program, values

RENDERINGS = ROOT / "fixtures/renderings"
TOOLS = ["browser.txt", "pandoc.md", "trafilatura.txt", "w3m.txt"]


@cache
def python_truth():
    """The value of each member of the Python sources, by its class's own name."""
    modules = [runpy.run_path(str(SOURCES / name / f"{name}.py")) for name in ("shapes", "traps")]
    classes = reduce(dict.__or__, modules) | vars(modules[0]["Canvas"])
    enums = {name: each for name, each in classes.items() if getattr(each, "__members__", None)}
    return {
        (name, key): m.value for name, each in enums.items() for key, m in each.__members__.items()
    }


def python_values(catalogue):
    return {
        (e.name.rpartition(".")[2], m.name): m.value for e in catalogue.enums for m in e.members
    }


@pytest.mark.parametrize(
    ("name", "header", "known"),
    [
        ("doxygen-lumen-1.0", "lumen-1.0/lumen.h", 23),
        ("doxygen-lumen-2.0", "lumen-2.0/lumen.h", 28),
        ("doxygen-values", "lumen-1.0/lumen.h", 23),
        ("doxygen-traps", "traps/traps.h", 28),
        ("breathe-shown", "lumen-1.0/lumen.h", 19),
    ],
)
def test_c_sites_agree_with_gcc(name, header, known):
    ours, truth = against_gcc(enumcat.extract(SITES / name), SOURCES / header)
    assert ours == truth
    assert len(ours) == known


@pytest.mark.parametrize(
    ("settings", "known"),
    [
        ("", 23),
        ("SOURCE_BROWSER = YES\nINLINE_SOURCES = YES\nSTRIP_CODE_COMMENTS = NO", 23),
        ("ENUM_VALUES_PER_LINE = 0", 23),
        ("MAX_INITIALIZER_LINES = 0", 23),
        ("MAX_INITIALIZER_LINES = 0\nVERBATIM_HEADERS = NO", 0),
        ("VERBATIM_HEADERS = NO", 22),
        ("SEPARATE_MEMBER_PAGES = YES\nCREATE_SUBDIRS = YES\nOUTPUT_LANGUAGE = Japanese", 23),
        ("CASE_SENSE_NAMES = NO\nHIDE_SCOPE_NAMES = YES\nGENERATE_TREEVIEW = YES", 23),
        ("SHORT_NAMES = YES", 23),
    ],
)
def test_the_installed_doxygen_under_its_settings(tmp_path, serve, settings, known):
    config = f"INPUT = {SOURCES / 'lumen-1.0'}\nGENERATE_LATEX = NO\nHAVE_DOT = NO\nQUIET = YES\n{settings}"
    subprocess.run(
        [program("doxygen"), "-"], input=config.encode(), check=True, capture_output=True
    )
    catalogue = enumcat.extract("html")
    assert len(values(catalogue)) == 23
    assert sum(value is not None for value in likely(catalogue).values()) == known
    if known:
        ours, truth = against_gcc(catalogue, SOURCES / "lumen-1.0/lumen.h")
        assert ours == truth
    assert member(catalogue, "STATUS_TIMEOUT").description == "No frame came within 5 µs."
    assert enumcat.extract(serve(tmp_path / "html").url).enums == catalogue.enums


@pytest.mark.parametrize(
    ("name", "unknown"),
    [
        ("autodoc", {"Kind"}),
        ("autodoc-text", {"Kind"}),
        ("mkdocs-source", {"Kind", "Fill"}),
        ("mkdocs-signatures", {"Kind", "Fill", "Corner", "Access", "Hue", "Stroke"}),
    ],
)
def test_python_sites_agree_with_the_interpreter(name, unknown):
    catalogue = enumcat.extract(SITES / name)
    ours, truth = python_values(catalogue), python_truth()
    assert ours.keys() == truth.keys()
    assert all(value in (None, truth[key]) for key, value in ours.items())
    assert {owner for (owner, _), value in ours.items() if value is None} == unknown
    assert member(catalogue, "DASHED").description == "With gaps."
    assert enum(catalogue, "shapes.Canvas.Layer").description == "Which plane is drawn on."
    assert enum(catalogue, "shapes.Side").flags is True
    assert enum(catalogue, "shapes.Unit").flags is False


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize("generator", ["autodoc", "mkdocs"])
def test_python_pages_as_text(generator, tool):
    catalogue = enumcat.extract(RENDERINGS / f"{generator}-{tool}")
    ours, truth = python_values(catalogue), python_truth()
    unknown = {"Kind", "Fill"} if generator == "mkdocs" else {"Kind"}
    # trafilatura itself squeezes the two spaces out of this string in Sphinx's signature.
    lost = {("Stroke", "DOTTED")} if (generator, tool) == ("autodoc", "trafilatura.txt") else set()
    expected = {
        key: None if key[0] in unknown else value for key, value in truth.items() if key not in lost
    }
    assert {key: ours[key] for key in expected} == expected
    assert "Canvas" not in {owner for owner, _ in ours}
    assert member(catalogue, "MICRON").description == "A millionth of a metre."


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize("generator", ["doxygen", "breathe"])
def test_c_pages_as_text(generator, tool):
    catalogue = enumcat.extract(RENDERINGS / f"{generator}-{tool}")
    truth = values(enumcat.extract(SITES / "doxygen-lumen-1.0"))
    assert len(values(catalogue)) >= 17
    assert all(value in (None, truth[name]) for name, value in values(catalogue).items())
    assert member(catalogue, "CAN_VENDOR").value == 2**63 + 1
    assert member(catalogue, "Rgb24").description == "Red, green and blue."
    uncountable = (generator, tool) == ("breathe", "trafilatura.txt")
    assert member(catalogue, "Rgb24").guess == (None if uncountable else 2)


def test_sphinx_text_builder_keeps_scopes_and_counts():
    catalogue = enumcat.extract(SITES / "breathe-text")
    assert likely(catalogue, "Camera::Trigger") == {"Software": 1, "Timer": 2, "Cable": 3}
    assert codes(catalogue) == ["unknown-value"]


def test_doxygen_gives_the_facts_of_an_enum():
    catalogue = enumcat.extract(SITES / "doxygen-lumen-2.0")
    found = enum(catalogue, "lumen::PixelFormat")
    assert (found.language) == "c++"
    assert found.scoped is True
    assert (found.underlying_type) == "uint8_t"
    assert found.ordered is True
    assert found.description == "How the pixels of a frame are laid out."
    assert (found.source.page, found.source.listing) == (
        "namespacelumen.html",
        "lumen_8h_source.html",
    )
    assert enum(catalogue, None).scope == "lumen::Camera"
    assert member(catalogue, "Timer").deprecated == "Use Software from a timer of your own."
