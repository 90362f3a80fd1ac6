"""rustdoc and Javadoc by the real programs, and the markup of TypeDoc, DocFX and godoc."""

import subprocess
from pathlib import Path

import pytest

import enumcat
from support import codes, member, program, read, values, write_files

CRATE = """
/// How it fires.
pub enum Mode { /** Gently. */ Low = -2, High, Top = 1 << 4 }
pub mod door {
    pub enum Mode { Shut, #[doc(hidden)] Secret, Open }
    pub enum Event { Stop, Heat(u8) }
}
pub type Other = door::Mode;
enum Private { A }
"""
JAVA = """package a.b;
public class Kiln {
    public static final int BASE = 40;
    public enum Mode { /** Gently. */ LOW(BASE + 1), HIGH(7); Mode(int code) {} }
    public enum Door { SHUT, @Deprecated AJAR }
}
"""


def run(*command):
    subprocess.run([program(command[0]), *command[1:]], check=True, capture_output=True)


@pytest.mark.slow
def test_rustdoc(serve):
    write_files(Path(), {"lib.rs": CRATE})
    run("rustdoc", "--crate-name", "kiln", "lib.rs")
    catalogue = enumcat.extract("doc")
    assert values(catalogue, "kiln::Mode") == {"Low": -2, "High": -1, "Top": 16}
    assert values(catalogue, "kiln::door::Mode") == {"Shut": 0, "Open": 2}
    assert values(catalogue, "kiln::door::Event") == {"Stop": None, "Heat": None}
    assert member(catalogue, "Low").description == "Gently."
    assert (len(catalogue.enums), codes(catalogue)) == (3, [])
    assert values(enumcat.extract(serve(Path("doc")).url + "kiln/index.html")) == values(catalogue)


@pytest.mark.slow
def test_javadoc_counts_only_with_its_listings(serve):
    write_files(Path(), {"Kiln.java": JAVA})
    run("javadoc", "-d", "with", "-linksource", "Kiln.java")
    run("javadoc", "-d", "without", "Kiln.java")
    catalogue = enumcat.extract("with")
    assert values(catalogue, "a.b.Kiln.Mode") == {"LOW": 41, "HIGH": 7}
    assert values(catalogue, "a.b.Kiln.Door") == {"SHUT": 0, "AJAR": 1}
    assert member(catalogue, "LOW").description == "Gently."
    assert member(catalogue, "AJAR").deprecated
    assert enumcat.extract(serve(Path("with")).url).enums == catalogue.enums
    assert set(values(enumcat.extract("without")).values()) == {None}


def test_typedoc_gives_only_literals():
    row = '<section class="tsd-panel tsd-member"><div class="tsd-signature">{}</div></section>'
    rows = "".join(
        map(row.format, ["Lo<wbr>w: 4", "Old: = -1", 'Text: "a: b"', "Computed: number"])
    )
    page = f'<html><div class="tsd-page-title"><h1>Enumeration Mode<code class="tsd-tag">Const</code></h1></div>{rows}'
    expected = {"Low": 4, "Old": -1, "Text": "a: b", "Computed": None}
    assert (
        values(read({"enums/a.Mode.html": page, "enums/b.Mode.html": page}), "a.Mode") == expected
    )


@pytest.mark.parametrize(
    ("fields", "value"),
    [
        (
            '<dl><dt id="K_Mode_Low"><code>[Obsolete("x")] Low = 4</code></dt><dd>Gently.</dd></dl>',
            4,
        ),
        ('<table><tr><td id="K_Mode_Low">Low</td><td>Gently.</td></tr></table>', None),
    ],
)
def test_docfx_never_counts(fields, value):
    head = '<html><head><meta name="docfx:rel" content=""></head>'
    body = '<h1 id="K_Mode" data-uid="K.Mode">Enum Mode</h1><pre>[Flags]\npublic enum Mode : byte</pre>'
    enum = read({"a.html": head + body + fields}).enum("K.Mode")
    assert (enum.flags, enum.underlying_type) == (True, "byte")
    assert [(m.name, m.value, m.description) for m in enum.members] == [("Low", value, "Gently.")]


def test_godoc_needs_its_listing_for_iota():
    head = '<html><head><link href="/lib/godoc/style.css"></head>'
    package = f"""{head}<h1>Package kiln</h1><pre>type Mode int</pre><pre>const (
    <span id="Low">Low</span> Mode = iota
    <span id="High">High</span>
    <span id="Top">Top</span> Mode = 9
)</pre>"""
    code = (
        "package kiln\ntype Mode int\nconst (\n\tLow Mode = iota\n\tmid\n\tHigh\n\tTop Mode = 9\n)"
    )
    listing = f'{head}<pre><span class="ln"> 1 </span>{code}</pre>'
    pages = {"pkg/kiln/index.html": package}
    assert values(read(pages), "kiln.Mode") == {"Low": None, "High": None, "Top": 9}
    pages["src/kiln/a.go.html"] = listing
    assert values(read(pages), "kiln.Mode") == {"Low": 0, "High": 2, "Top": 9}
