"""rustdoc, Javadoc, TypeDoc, DocFX and godoc: what the real programs make, and older markup."""

import os
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import urlopen

import pytest

import enumcat
from support import SITES, codes, member, outline, program, read, values, write_files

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


@pytest.mark.slow
def test_a_crawl_of_javadoc_finds_the_constants_of_other_classes(serve):
    files = {
        "a/Mode.java": "package a; import b.Far; import static b.Bits.TOP;\n"
        "public enum Mode { LOW(Near.ONE), HIGH(Far.TWO), MOST(TOP); Mode(int code) {} }",
        "a/Near.java": "package a; public class Near { public static final int ONE = 1; }",
        "b/Far.java": "package b; public class Far { public static final int TWO = Bits.TOP / 4; }",
        "b/Bits.java": "package b; public class Bits { public static final int TOP = 8; }",
    }
    write_files(Path(), files)
    run("javadoc", "-d", "site", "-linksource", *files)
    assert values(enumcat.extract(serve(Path("site")).url)) == {"LOW": 1, "HIGH": 2, "MOST": 8}


@pytest.fixture
def godoc():
    """The URL of the real program, serving one package."""
    code = "// Package kiln fires.\npackage kiln\n\ntype Mode int\n\nconst (\n\t// Gently.\n\tLow Mode = iota\n\tmid\n\tHigh\n)\n"
    write_files(
        Path("root"), {"src/kiln/kiln.go": code, "src/builtin/builtin.go": "package builtin"}
    )
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    command = [program("godoc"), "-http", address, "-goroot", Path("root").resolve()]
    environment = os.environ | {"GO111MODULE": "off", "GOPATH": str(Path("none").resolve())}
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(300):
                with suppress(OSError), urlopen(f"http://{address}/pkg/") as answer:
                    if b"kiln" in answer.read():
                        break
                time.sleep(0.1)
            yield f"http://{address}/"
        finally:
            server.kill()


@pytest.mark.slow
def test_godoc(godoc):
    catalogue = enumcat.extract(godoc + "pkg/")
    assert values(catalogue, "kiln.Mode") == {"Low": 0, "High": 2}
    assert (member(catalogue, "Low").description, codes(catalogue)) == ("Gently.", [])
    for path, name in (
        ("pkg/kiln/", "pkg/kiln/index.html"),
        ("src/kiln/kiln.go", "src/kiln/kiln.go.html"),
    ):
        with urlopen(godoc + path) as answer:
            write_files(Path("saved"), {name: answer.read().decode()})
    assert outline(enumcat.extract("saved")) == outline(catalogue)


def test_typedoc_gives_by_url_what_its_folder_gives(serve):
    catalogue = enumcat.extract(SITES / "typedoc-html")
    assert values(catalogue, "Dir") == {"Up": 1, "Down": 2, "Both": 9, "$Any": -1}
    assert enumcat.extract(serve(SITES / "typedoc-html").url).enums == catalogue.enums


def test_docfx(serve):
    catalogue = enumcat.extract(SITES / "docfx-markdown")
    assert values(catalogue, "Gauge.Reading") == {"Under": -1, "Within": 0, "Above": 16, "Over": 16}
    assert values(catalogue, "Gauge.Dial.Lamps") == {"Green": 1, "Red": 2**63, "Both": 2**63 + 1}
    assert (catalogue.enum("Lamps").flags, catalogue.enum("Lamps").underlying_type) == (
        True,
        "ulong",
    )
    assert (len(catalogue.enums), codes(catalogue)) == (2, [])
    home = serve(SITES / "docfx-markdown").url
    assert outline(
        enumcat.extract([home + "Gauge.Reading.md", home + "Gauge.Dial.Lamps.md"])
    ) == outline(catalogue)


def test_typedoc_gives_only_literals():
    row = '<section class="tsd-panel tsd-member"><div class="tsd-signature">{}</div></section>'
    signatures = ["Lo<wbr>w: 4", "Old: = -1", 'Text: "a: b"', "Computed: number"]
    signatures += ['Hard: "a\xa0b"', "Wrapped<span>\n  :</span>\n  <span>5</span>"]
    rows = "".join(map(row.format, signatures))
    page = f'<html><div class="tsd-page-title"><h1>Enumeration Mode<code class="tsd-tag">Const</code></h1></div>{rows}'
    expected = {"Low": 4, "Old": -1, "Text": "a: b", "Computed": None}
    expected |= {"Hard": "a\xa0b", "Wrapped": 5}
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


def test_a_go_constant_has_the_type_of_its_operand_wherever_that_stands():
    code = """package kiln
type Mode int
const (
\tLow = Valid + iota
\tHigh
\tShelves = 1 << Valid
\tIsValid = Valid == 4
\tBoth = Mode(16) | Mode(32)
)
const Valid Mode = 4"""
    assert values(read({"a.go": code}), "kiln.Mode") == {
        "Low": 4,
        "High": 5,
        "Both": 48,
        "Valid": 4,
    }


def test_a_listing_shows_which_type_a_hidden_go_constant_passes_on():
    head = '<html><head><link href="/lib/godoc/style.css"></head>'
    package = f"""{head}<h1>Package kiln</h1><pre>type Mode int</pre><pre>const (
    <span id="Low">Low</span> Mode = 1
    <span id="Invalid">Invalid</span> = highest + 1
    <span id="Shelves">Shelves</span> = most + 1
)</pre>"""
    code = """package kiln
type Mode int
const (Low Mode = 1; highest = Low; most = 7; Invalid = highest + 1; Shelves = most + 1)"""
    pages = {"pkg/kiln/index.html": package}
    assert values(read(pages), "kiln.Mode") == {"Low": 1}
    pages["src/kiln/a.go.html"] = f'{head}<pre><span class="ln"> 1 </span>{code}</pre>'
    assert values(read(pages), "kiln.Mode") == {"Low": 1, "Invalid": 2}
    assert codes(read(pages)) == []


def test_docfx_works_out_an_expression():
    fields = "".join(
        f'<dt id="K_Mode_{text[0]}"><code>{text}</code></dt>'
        for text in ("All = Fan | Grill", "Fan = 1", "Grill = 4")
    )
    page = '<html><head><meta name="docfx:rel" content=""></head>'
    page += f'<h1 id="K_Mode" data-uid="K.Mode">Enum Mode</h1><pre>enum Mode</pre><dl>{fields}</dl>'
    assert values(read({"a.html": page}), "K.Mode") == {"All": 5, "Fan": 1, "Grill": 4}


def old_rustdoc(name, body):
    return f"""<html><head><meta name="generator" content="rustdoc">
<title>kiln::{name} - Rust</title></head><section id="main">
<h1><span>[&#x2212;]<a href="../src/kiln/lib.rs.html#1-4">[src]</a></span>Enum kiln::{name}</h1>
{body}</section>"""


def test_rustdoc_of_2019():
    body = """<div class="docblock type-decl"><pre class="rust enum">pub enum Mode { Low }</pre></div>
<div class="docblock">How to fire.</div><h2>Variants</h2>
<span id="variant.Low" class="variant"><code>Low</code></span><div class="docblock">Gently.</div>"""
    listing = '<html><head><meta name="generator" content="rustdoc"></head>'
    listing += '<pre class="rust">pub enum Mode { Low = 10 }</pre>'
    pages = {"kiln/enum.Mode.html": old_rustdoc("Mode", body), "src/kiln/lib.rs.html": listing}
    enum = read(pages).enum("kiln::Mode")
    assert enum.description == "How to fire."
    assert [(m.name, m.value, m.description) for m in enum.members] == [("Low", 10, "Gently.")]


@pytest.mark.parametrize(
    ("variants", "expected"), [("", []), (" /* some variants omitted */ ", ["unreadable-enum"])]
)
def test_an_enum_without_variants_is_no_loss(variants, expected):
    page = old_rustdoc("Never", f'<pre class="rust enum">pub enum Never {{{variants}}}</pre>')
    assert codes(read({"kiln/enum.Never.html": page})) == expected


@pytest.mark.slow
def test_rustdoc_counts_no_variant_with_named_fields():
    write_files(Path(), {"lib.rs": "#[repr(u8)] pub enum Call { Ping = 7, Data { len: u8 } = 9 }"})
    run("rustdoc", "--crate-name", "kiln", "lib.rs")
    assert values(enumcat.extract("doc/kiln")) == {"Ping": None, "Data": None}


@pytest.mark.slow
@pytest.mark.parametrize("values_from", [(), "crate"])
def test_rustdoc_takes_no_value_from_a_namesake_of_an_enum_whose_source_is_absent(values_from):
    files = {
        "crate/src/lib.rs": 'pub mod door; mod made { include!("../../made.rs"); } pub use made::*;',
        "crate/src/door.rs": "pub enum Mode { Low = 5, High }",
        "made.rs": "#[non_exhaustive] pub enum Mode { Low, High }",
    }
    write_files(Path(), files)
    run("rustdoc", "--crate-name", "kiln", "crate/src/lib.rs")
    (listing,) = Path("doc/src").rglob("made.rs.html")
    listing.unlink()
    catalogue = enumcat.extract("doc", values_from=values_from)
    assert values(catalogue, "kiln::door::Mode") == {"Low": 5, "High": 6}
    assert values(catalogue, "kiln::Mode") == {"Low": None, "High": None}


@pytest.mark.slow
def test_javadoc_takes_no_value_from_another_package():
    files = {
        "a/util/Mode.java": "package a.util; public enum Mode { LOW, HIGH }",
        "b/util/Mode.java": "package b.util; public enum Mode { HIGH, LOW }",
    }
    write_files(Path(), files)
    run("javadoc", "-d", "site", *files)
    catalogue = enumcat.extract("site", values_from="b")
    assert values(catalogue, "b.util.Mode") == {"HIGH": 0, "LOW": 1}
    assert values(catalogue, "a.util.Mode") == {"LOW": None, "HIGH": None}


@pytest.mark.slow
@pytest.mark.parametrize("values_from", [(), "src"])
@pytest.mark.parametrize(
    "code",
    [
        "mod old {\npub enum Mode { Top, Low }\npub enum New { Low, Top }\n}\npub use old::New as Mode;",
        "pub mod a { pub use crate::b::Mode; }\nmod b { pub enum Mode { Low, Top } }\nenum Mode { Top, Low }",
    ],
    ids=["renamed", "private"],
)
def test_rustdoc_takes_its_values_from_the_linked_lines(code, values_from):
    write_files(Path(), {"src/lib.rs": code})
    run("rustdoc", "--edition", "2021", "--crate-name", "kiln", "src/lib.rs")
    assert values(enumcat.extract("doc", values_from=values_from)) == {"Low": 0, "Top": 1}


@pytest.mark.slow
def test_rustdoc_takes_no_value_from_code_that_it_did_not_compile():
    files = {
        "dep.rs": "#[non_exhaustive] pub enum Mode { Low, Top }",
        "lib.rs": "#[cfg(any())]\npub enum Mode { Top, Low }\npub use dep::Mode;",
    }
    write_files(Path(), files)
    run("rustc", "--crate-type", "lib", "dep.rs")
    run("rustdoc", "--edition", "2021", "--extern", "dep=libdep.rlib", "lib.rs")
    assert values(enumcat.extract("doc")) == {"Low": None, "Top": None}


@pytest.mark.slow
def test_two_releases_of_javadoc_in_one_folder_are_not_merged():
    for release, members in (("1.0", "LOW, TOP"), ("2.0", "LOW, MID, TOP")):
        write_files(Path(), {"Mode.java": f"package a; public enum Mode {{ {members} }}"})
        run("javadoc", "-d", f"site/{release}", "-linksource", "Mode.java")
    catalogue = enumcat.extract("site")
    assert [enum.members[-1].value for enum in catalogue.enums] == [2, 1]
    assert codes(catalogue) == ["conflicting-pages"]
