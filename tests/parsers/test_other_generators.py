"""The generators that need few tests each."""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import enumcat
from support import (
    SITES,
    SOURCES,
    codes,
    enum,
    member,
    outline,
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
    assert found.flags is True
    assert (found.members[0].value) == 1


def test_gi_docgen_from_before_it_signed_its_pages():
    page = """<html><body><div id="body-wrapper"><nav class="sidebar devhelp-hidden"></nav>
        <div class="declaration"><pre><code>flags Lib.Mode</code></pre></div>
        <table class="enum-members"><tr><td><code title="Value: 4">LIB_ON</code></td><td>Lit.</td></tr></table>"""
    found = enum(read({"flags.Mode.html": page}), "Lib.Mode")
    assert found.flags is True
    assert (found.member("LIB_ON").value) == 4


def test_mcss_for_python():
    page = """<html><body><h1>lib <span class="m-thin">module</span></h1><dl class="m-doc"><dt>
        <span class="m-doc-wrap-bumper">class <a href="#Mode">Mode</a>(enum.IntFlag): </span><span
        class="m-doc-wrap"><a href="#Mode-A">A</a> = 1
        <a href="#Mode-B">B</a> = 16</span></dt><dd>The modes.</dd></dl>"""
    assert values(read({"lib.html": page}), "lib.Mode") == {"A": 1, "B": 16}


def test_gtk_doc_lists_names_and_hides_values():
    rows = "".join(
        f'<tr><td class="enum_member_name"><p>{name}</p></td>'
        f'<td class="enum_member_description"><p>{said}</p></td></tr>'
        for name, said in (("LAMP_DIM", "Little light."), ("LAMP_BRIGHT", "Much light."))
    )
    catalogue = read(
        '<html><head><meta name="generator" content="GTK-Doc V1.33.1 (XML mode)"></head><body>'
        '<div class="refsect2"><a name="LampLevel"></a><h3>enum LampLevel</h3>'
        f'<div class="refsect3"><h4>Members</h4><table><tbody>{rows}</tbody></table></div></div>'
    )
    assert values(catalogue, "LampLevel") == {"LAMP_DIM": None, "LAMP_BRIGHT": None}
    assert catalogue.enum("LampLevel").member("LAMP_DIM").description == "Little light."


def test_doxyrest_describes_members_below_their_summary():
    catalogue = read(
        "<html><body><h1>enum lamp::Level</h1>"
        '<pre class="doxyrest-overview-code-block">enum Level\n{\n Dim = 4,\n Bright = 8,\n};</pre>'
        '<h2>Enum Values</h2><pre class="doxyrest-title-code-block">Dim</pre><p>Little light.</p>'
    )
    assert values(catalogue, "lamp::Level") == {"Dim": 4, "Bright": 8}
    assert catalogue.enum("Level").member("Dim").description == "Little light."
