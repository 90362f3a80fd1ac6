"""Generators beyond the first three, run for real where Python can install them."""

import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import enumcat
from support import (
    SITES,
    SOURCES,
    against_gcc,
    codes,
    doxygen,
    enum,
    member,
    outline,
    program,
    read,
    values,
    write_files,
)

PYTHON = """
import enum

class Level(enum.IntEnum):
    'How loud.'
    LOW = 1
    'Barely heard.'
    HIGH = 1 << 4 | 1
    ODD = 100 - (10 - 3)

class Odd(enum.Enum):
    PAIR = 1,
    TEXT = "a b"
    LIMIT = enum.nonmember(7)

class Settings:
    WIDTH = 640
"""
LUMEN = SOURCES / "lumen-1.0"


def run_module(*arguments):
    subprocess.run([sys.executable, "-m", *arguments], check=True, capture_output=True)


@pytest.mark.parametrize(
    ("command", "unknown"),
    [
        (("pdoc", "-o", "out", "./sound.py"), {"PAIR"}),
        (("pdoc", "-o", "out", "--no-show-source", "./sound.py"), {"PAIR"}),
        (("pydoctor", "--html-output=out", "sound.py"), {"PAIR", "ODD"}),
        (("pydoctor", "--html-output=out", "--html-viewsource-base=src", "sound.py"), {"PAIR", "ODD"}),
    ],
)  # fmt: skip
def test_python_generators_agree_with_the_interpreter(serve, command, unknown):
    write_files(Path(), {"sound.py": PYTHON})
    run_module(*command)
    module, catalogue = runpy.run_path("sound.py"), enumcat.extract("out")
    truth = {each.name: each.value for each in (*module["Level"], *module["Odd"])}
    assert values(catalogue) == truth | dict.fromkeys(unknown)
    assert member(catalogue, "LOW").description == "Barely heard."
    assert outline(enumcat.extract(serve(Path("out").resolve()).url)) == outline(catalogue)


@pytest.mark.parametrize("theme", ["mkdocs", "readthedocs"])
def test_mkdoxy_agrees_with_gcc(serve, theme):
    program("doxygen")
    shutil.copytree(LUMEN, "src")
    plugin = "{mkdoxy: {projects: {api: {src-dirs: src, full-doc: true}}}}"
    config = f"site_name: x\ntheme: {theme}\nplugins: [{plugin}]\n"
    write_files(Path(), {"mkdocs.yml": config, "docs/index.md": "# Home"})
    run_module("mkdocs", "build")
    catalogue = enumcat.extract("site")
    ours, truth = against_gcc(catalogue, LUMEN / "lumen.h")
    assert (ours, len(ours)) == (truth, 23)
    assert enum(catalogue, "lumen::Status").description == "What a call returns."
    assert outline(enumcat.extract(serve(Path("site").resolve()).url)) == outline(catalogue)


@pytest.mark.parametrize("layout", ["html", "members", "modules", "tables"])
def test_typedoc(layout):
    catalogue = enumcat.extract(SITES / f"typedoc-{layout}")
    assert {each.name: values(catalogue, each.name) for each in catalogue.enums} == {
        "Dir": {"Up": 1, "Down": 2, "Both": 9, "$Any": -1},
        "Speed": {"Slow": 0, "Fast": 10},
        "Net.Mode": {"Plain": "plain", "Secure": "tls"},
        "Disk.Mode": {"Read": 4, "Write": 2},
    }
    assert [member(catalogue, name).description for name in ("Up", "Slow")] == [
        "Toward the top.",
        None,
    ]


def test_moxygen_shows_no_values_until_the_headers_are_given():
    alone = enumcat.extract(SITES / "moxygen")
    assert (list(values(alone).values()), codes(alone)) == ([None] * 23, ["hidden-values"])
    helped = enumcat.extract(SITES / "moxygen", values_from=LUMEN)
    assert values(helped) == values(enumcat.extract(SITES / "doxygen-lumen-1.0"))


def test_qdoc_gives_a_nested_class_its_whole_name_and_marks_flags():
    page = """<html><body><h1 class="title">Filter Struct</h1>
        <span class="small-subtitle">struct <a href="bus.html">Bus</a>::Filter</span>
        <h3 class="flags" id="Format-enum">enum Filter::Format<br/>flags Filter::Formats</h3>
        <table class="valuelist"><tr><th>Constant</th><th>Value</th></tr>
        <tr><td><code>Bus::Filter::Base</code></td><td><code>0x1</code></td></tr></table>"""
    found = enum(read({"a.html": page}), "Bus::Filter::Format")
    assert (found.flags, found.members[0].value) == (True, 1)


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("m.py", '"""M."""\nimport enum\nclass E(enum.Enum):\n    """E."""\n    A = 3\n', {"A": 3}),
        ("E.java", "/** E. */\npublic enum E { /** A. */ A, /** B. */ B }", {"A": None, "B": None}),
        ("e.h", "/** @file */\n/** E. */\ntypedef NS_ENUM(int, E) { A = 3, B };", {"A": 3, "B": 4}),
    ],
)  # fmt: skip
def test_doxygen_for_other_languages(name, source, expected):
    assert values(enumcat.extract(doxygen({name: source}, "EXTRACT_ALL = YES"))) == expected


DIGEST = "a" + "5" * 32


def doxygen_page(title, row_class, link):
    """As Doxygen 1.8.20 writes a summary."""
    return f"""<html><head><meta name="generator" content="Doxygen 1.8.20"/></head><body>
        <div class="headertitle"><div class="title">{title} Reference</div></div>
        <table class="memberdecls"><tr class="memitem:{DIGEST}{row_class}">
        <td class="memItemLeft">enum &#160;</td><td class="memItemRight">
        <a class="el" href="{link}#{DIGEST}">Mode</a> {{ <b>OFF</b> = 1, <b>ON</b> }}</td></tr></table>"""


@pytest.mark.parametrize(
    ("home", "title", "copy"),
    [
        ("namespacens.html", "ns Namespace", ("a_8h.html", "a.h File", "", "a_8h.html")),
        ("classns.html", "ns Class", ("classKid.html", "Kid Class", " inherit pub_types_classns", "classKid.html")),
    ],
    ids=["a file's page", "a derived class's page"],
)  # fmt: skip
def test_an_enum_that_old_doxygen_repeats_is_listed_once(home, title, copy):
    catalogue = read({home: doxygen_page(title, "", home), copy[0]: doxygen_page(*copy[1:])})
    assert outline(catalogue) == [("ns::Mode", None, [("OFF", 1), ("ON", 2)])]


@pytest.mark.parametrize(
    "summary",
    [
        "enum   Lone { ONLY = 3 }",
        "enum \tLone { ONLY = 3 }",
        "enum\nLone\n{\nONLY\n= 3 }",
        "| enum | **Lone** { **ONLY** = 3 } |",
    ],
)
def test_an_enum_with_one_member_keeps_its_name_in_text(summary):
    details = "Enumeration Type Documentation\n◆ Lone\nenum Lone\nEnumerator\nONLY  The one."
    text = f"a.h File Reference\nEnumerations\n{summary}\n{details}\nGenerated by doxygen 1.9.4"
    assert outline(read(text)) == [("Lone", None, [("ONLY", 3)])]


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("typedef enum { A } IpAvailableFlag;", "IpAvailableFlag"),
        ("typedef enum { A } LIB_DEPRECATED Availability;", "Availability"),
        ("enum LIB_DEPRECATED Availability { A };", "Availability"),
        ("typedef NS_ERROR_ENUM(LibDomain, LibError) { A };", "LibError"),
    ],
)
def test_a_name_is_not_taken_for_an_attribute(code, name):
    assert outline(read(code)) == [(name, None, [("A", 0)])]


def test_a_hand_written_sphinx_enum_may_have_a_member_named_real():
    body = ".. class:: Kind\n\n   Enumeration of types.\n\n   .. attribute:: real\n\n   .. attribute:: text\n"
    write_files(Path("src"), {"conf.py": "", "index.rst": f"API\n===\n\n.. module:: m\n\n{body}"})
    run_module("sphinx", "src", "out")
    assert values(enumcat.extract("out"), "m.Kind") == {"real": None, "text": None}


def test_a_description_does_not_start_with_the_include():
    header = "/** @defgroup g G\n@{ */\n/** The modes. */\nenum E { A /**< One. */ };\n/** @} */"
    site = doxygen({"a.h": f"/** @file */\n{header}"}, "SHOW_GROUPED_MEMB_INC = YES")
    assert "#include" in (site / "group__g.html").read_text()
    assert enum(enumcat.extract(site), "E").description == "The modes."


def test_gi_docgen_from_before_it_signed_its_pages():
    page = """<html><body><div id="body-wrapper"><nav class="sidebar devhelp-hidden"></nav>
        <div class="declaration"><pre><code>flags Lib.Mode</code></pre></div>
        <table class="enum-members"><tr><td><code title="Value: 4">LIB_ON</code></td><td>Lit.</td></tr></table>"""
    found = enum(read({"flags.Mode.html": page}), "Lib.Mode")
    assert (found.flags, found.member("LIB_ON").value) == (True, 4)


def test_a_method_with_parameters_does_not_hide_a_hand_written_enum():
    body = ".. class:: Kind\n\n   .. method:: size(n)\n\n      :param n: How many.\n\n   .. attribute:: RGB\n"
    write_files(
        Path("src"), {"conf.py": "", "index.rst": f"Enums\n=====\n\n.. module:: m\n\n{body}"}
    )
    run_module("sphinx", "src", "out")
    assert values(enumcat.extract("out"), "m.Kind") == {"RGB": None}


def test_mcss_for_python():
    page = """<html><body><h1>lib <span class="m-thin">module</span></h1><dl class="m-doc"><dt>
        <span class="m-doc-wrap-bumper">class <a href="#Mode">Mode</a>(enum.IntFlag): </span><span
        class="m-doc-wrap"><a href="#Mode-A">A</a> = 1
        <a href="#Mode-B">B</a> = 16</span></dt><dd>The modes.</dd></dl>"""
    assert values(read({"lib.html": page}), "lib.Mode") == {"A": 1, "B": 16}
