"""An enum is either read or named in a warning."""

import zlib
from pathlib import Path

import pytest

import enumcat
from enumcat.parsers.generators.sphinx.html import SphinxHtml
from support import SITES, codes, lost_without_its_reader, read, values

SPHINX = '<html><head><script src="_static/doctools.js"></script></head><body>'


def warned(catalogue):
    return " ".join(w.message for w in catalogue.warnings if w.code == "unreadable-enum")


ALL_SITES = sorted([*SITES.iterdir(), *SITES.with_name("renderings").iterdir()])


@pytest.mark.parametrize("site", ALL_SITES, ids=lambda path: path.name)
def test_with_its_reader_switched_off_each_enum_of_a_site_is_named(site, monkeypatch):
    found, lost = lost_without_its_reader(site, monkeypatch)
    assert found
    assert lost == []


@pytest.mark.parametrize(
    "page",
    [
        "<html><h2>Enumeration KilnMode</h2><p>Low or high.</p>",
        "<html><dl><dt><b>enum</b> KilnMode</dt><dd>Low or high.</dd></dl>",
        "```c\nKILN_ENUM(KilnMode) { LOW, HIGH };\n```",
        '<html><div class="prototype"><span>enum</span> KilnMode</div>',
        "<html><h3>KilnMode</h3><p>An enumeration of ways to fire.</p>",
        "<html><h3>KilnMode</h3><p>Bases: <a>str</a>, <a>Enum</a></p>",
        "<html><h2>Enumerations</h2><h3>KilnMode</h3><p>Low or high.</p><h2>Other</h2><h3>KilnDoor</h3>",
        "<html><h3>KilnMode</h3><p>Firing mode enumeration, for each shelf.</p>",
        "<html><h3>KilnMode</h3><p>Enumerates the ways to fire.</p>",
        "<html><h3>Enumeration</h3><h4>Declaration</h4><pre>flags Pottery.KilnMode</pre>",
        '<html><h2>Enum KilnMode <a href="#m">\u29c9</a></h2><p>Low or high.</p>',
        "Use a `<script>` tag.\n\n## class KilnMode\n\nBases: `Enum`\n",
        "<html><h2>class KilnMode</h2><dl><dt>LOW</dt><dt>HIGH</dt></dl>",
        "<html><div><span>enum</span></div><div>KilnMode</div><p>How it fires.</p>",
        '<html><div class="CTopic TEnumeration LC">\n <div class="CTitle">KilnMode</div></div>',
        "<html><h2>KilnMode <span>extends <abbr>Enum</abbr></span></h2><p>How it fires.</p>",
        "<html><h2>SDK Enums</h2><h4>KilnMode</h4><p>Low or high.</p>",
        "<html><div>enum KilnMode : Enum&lt;KilnMode&gt;</div>",
        "<html><div>public enum KilnMode extends java.lang.Enum&lt;KilnMode&gt;</div>",
        "<html><pre>/**\n * @enum {number}\n */\nexport const KilnMode = {\n  LOW: 0,\n};</pre>",
        "<html><table><tr><td>enum</td><td>KilnMode { }</td></tr></table>",
        "<html><h1>KilnMode</h1><h2>In use</h2><table><tr><th>Enum value</th><th>Since</th></table>",
        "<html><h3>KilnMode</h3><p>How.</p><p>And why.</p><table><td>Name</td><td>Number</td><td>Description</td></table>",
        "<html><h2>type KilnMode</h2><p>Or no enum.</p><pre>const Off KilnMode = 0</pre>",
    ],
)
def test_what_is_called_an_enum_is_named(page):
    assert warned(read(page)).startswith("KilnMode ")


@pytest.mark.parametrize(
    ("name", "layout"),
    [
        ("kiln.KilnMode", "<html><dl><dt>class {}(enum.IntFlag)</dt><dd>Low or high.</dd></dl>"),
        ("kiln::KilnMode", "<html><h1>Struct {}</h1><h4>pub fn from_bits_truncate(bits: u8)</h4>"),
    ],
)
def test_a_name_keeps_its_scope_in_the_warning(name, layout):
    assert warned(read(layout.format(name))).startswith(f"{name} ")


def test_a_heading_may_name_an_enum_that_its_code_qualifies(monkeypatch):
    monkeypatch.setattr(SphinxHtml, "parse", lambda *_: iter(()))
    page = f"{SPHINX}<h2>KilnMode</h2><pre>enum class Kiln::KilnMode {{\n LOW\n}};</pre>"
    assert warned(read({"a.html": page})).startswith("KilnMode ")


@pytest.mark.parametrize(
    ("mention", "named"), [("door::KilnMode", True), ("fire::KilnMode", False), ("KilnMode", False)]
)
@pytest.mark.parametrize("layout", ["<html><h2>Enum {}</h2>", "<html><h2>{}</h2>Bases: Enum"])
def test_an_enum_that_is_read_does_not_account_for_its_namesake(mention, named, layout):
    code = "namespace kiln::fire { enum KilnMode { LOW }; }"
    catalogue = read({"a.h": code, "b.html": layout.format(mention)})
    assert warned(catalogue).startswith(mention) == named


@pytest.mark.parametrize("name", ["Theme", "Door State"])
def test_plain_words_are_named_as_an_enum_above_a_table(name):
    table = "<table><tr><th>Options</th><th>Description</th></tr><tr><td>a b</td></tr></table>"
    page = f"<html><h2>{name} enum</h2><h4>Since 2.0</h4>"
    assert warned(read(page + table)).startswith(f"{name} is called an enum")
    assert warned(read(page)) == ""


def test_with_select_only_the_chosen_part_is_searched():
    page = "<html><main><h2>KilnMode</h2>Bases: Enum</main><h2>KilnDoor</h2>Bases: Enum"
    assert warned(read(page, select="main")).startswith("KilnMode is called an enum")


def test_an_inventorys_enum_is_named_unless_its_page_is_not_there(serve):
    entries = b"KilnMode cpp:enum 1 a.html#$ -\nKilnDoor cpp:enum 1 b.html#$ -\n"
    Path("site").mkdir()
    Path("site/objects.inv").write_bytes(
        b"# Sphinx inventory version 2\n#\n#\n#\n" + zlib.compress(entries)
    )
    for name in ("index", "a"):
        Path(f"site/{name}.html").write_text(f"{SPHINX}<h1>KilnMode</h1>{name}")
    assert warned(enumcat.extract("site")).startswith("KilnMode is called an enum")
    Path("site/b.html").write_text(f"{SPHINX}<h1>KilnDoor</h1>")
    assert enumcat.extract(serve(Path("site")).url).warnings == enumcat.extract("site").warnings


def python_class(signature, text, *members):
    rows = "".join(f'<dl class="py attribute"><dt>{member}</dt></dl>' for member in members)
    return f'{SPHINX}<dl class="py class"><dt id="m.Mode">class {signature}</dt><dd>{text}{rows}</dd></dl>'


@pytest.mark.parametrize(
    ("page", "members"),
    [
        (python_class("m.Mode", "<p>Mirrors the C enum.</p>", "Low", "Top"), ["Low", "Top"]),
        (python_class("m.Mode(value)", "<p>How it fires.</p>", "low", "top"), ["low", "top"]),
        (python_class("m.Mode(value)", "<p>Holds one.</p>", "value", "unit"), []),
        (python_class("m.Mode(value)", "", "LOW", "TOP", "is_hot"), ["LOW", "TOP"]),
        (
            python_class(
                "m.Mode(*args, **kwargs)",
                "<p>An enumeration of modes</p><ul><li>Low</li></ul><p>And:</p><ul><li>Top</li></ul>",
            ),
            ["Low", "Top"],
        ),
        (
            python_class("m.Mode", "<p>Bases: <a>Enum</a></p>")
            + '<dl class="py attribute"><dt id="Mode.LOW">Mode.LOW = 1</dt></dl>',
            ["LOW"],
        ),
        (
            f'{SPHINX}<dl class="py data"><dt id="m.Mode">m.Mode(enum)</dt><dd><table>'
            "<tr><th>Mode</th><th>Description</th></tr><tr><td>LOW</td><td>Low.</td></tr></table></dd></dl>",
            ["LOW"],
        ),
        (
            SPHINX
            + "".join(f'<dl class="py attribute"><dt id="m.axes.{n}">{n}</dt></dl>' for n in "XY"),
            [],
        ),
    ],
    ids=["mention", "value", "holder", "property", "bullets", "short id", "data", "module"],
)
def test_classes_that_hide_their_bases(page, members):
    catalogue = read({"a.html": page})
    assert list(values(catalogue)) == members
    assert warned(catalogue) == ""


def test_a_class_that_is_called_an_enum_is_named_though_its_reader_doubts_it():
    page = python_class("m.Mode(name, code)", "<p>An enumeration of modes.</p>", "low")
    assert warned(read({"a.html": page})).startswith("Mode may be an enum")


def test_what_looks_like_a_descriptor_is_named_and_not_listed():
    code = "from enum import *\nclass P(IntFlag):\n A = 1\n B = 2\n C = 4\n ALL = AnyBit()\n EVERY = ALL\n"
    catalogue = read({"a.py": code})
    assert values(catalogue) == {"A": 1, "B": 2, "C": 4}
    assert "(ALL, EVERY)" in catalogue.warnings[0].message


@pytest.mark.parametrize(
    ("file", "expected"),
    [("k/modes.py", ["k.modes.Mode"]), ("k/door.py", ["k.door.Mode", "k.modes.Mode"])],
)
def test_a_reexported_enum_is_listed_once(file, expected):
    block = (
        '<html><div class="doc doc-object doc-class"><h2 id="k.{}.Mode">Mode</h2><div class="doc-contents">'
        "<p>Bases: Enum</p><details><summary>Source code in {}</summary>"
        "<pre>class Mode(Enum):\n    LOW = 1</pre></details></div></div>"
    )
    pages = {"a.html": block.format("door", file), "b.html": block.format("modes", "k/modes.py")}
    assert [enum.name for enum in read(pages).enums] == expected


def test_a_class_of_constants_on_an_unseen_base_is_named():
    code = "class Mode(t.uint8):\n    Low = 0\n    Mid = 1\n    Top = 2\nclass Plain:\n    A = 1\n    B = 2\n"
    assert warned(read({"a.py": code})).startswith("Mode may be an enum")


@pytest.mark.parametrize("base", ["enum8", "t.bitmap16"])
def test_a_small_class_is_named_if_its_base_is_named_like_an_enum(base):
    page = python_class("m.Mode", f"<p>Bases: <a>{base}</a></p>", "low = 1", "max_value: int = 9")
    assert warned(read({"a.html": page})).startswith("Mode may be an enum")


def test_a_class_of_other_classes_is_not_named():
    code = "class Frame(t.Struct):\n    Kind = Kind\n    Mode = Mode\n    Door = Door\n"
    assert warned(read({"a.py": code})) == ""


def test_what_an_enum_inherits_is_no_member():
    base = python_class("m.Byte", "<p>Bases: <a>int</a></p>", "max_value: int = 255")
    mode = python_class("m.Mode", "<p>Bases: <a>Byte</a>, <a>Enum</a></p>", "low = 1", "max_value")
    pages = {
        "a.html": base.replace("m.Mode", "m.Byte"),
        "b.html": mode.replace("value", "value = 255"),
    }
    assert list(values(read(pages))) == ["low"]


def test_the_enums_that_a_page_only_announces_share_a_warning():
    page = "<html><h2>Enum KilnMode</h2><p>Low or high.</p><h2>Enum KilnDoor</h2><p>Or shut.</p>"
    (warning,) = read(page).warnings
    assert warning.message.startswith("KilnDoor, KilnMode are announced")


@pytest.mark.parametrize(
    "page",
    [
        "<html><h2>Enum Support</h2><p>An enum type, as in enum Mode, is mapped.</p>",
        "<html><h4>setFamily</h4><p>set an enumeration representing the family.</p>",
        "<html><div>enum</div><div>enumDescriptions</div><div>maxItems</div>",
        "<html><h1>Enumerations</h1><p>None yet.</p><h3>Navigation</h3>",
        "<html><h3>Enum values:</h3><p>None yet.</p>",
        "<html><p>It shows all\nenum types.</p>",
        "<html><h2>Contents</h2><div>Enum Constant</div><div>Description</div>",
    ],
)
def test_prose_about_enums_gives_no_warning(page):
    assert codes(read(page)) == []


@pytest.mark.parametrize(
    "page",
    [
        SPHINX
        + '<dl class="c type"><dt><span class="descname">e</span></dt><dd><pre>typedef enum { A = 1, B } e;</pre></dd></dl>',
        SPHINX
        + '<dl class="cpp enumerator"><dt>enumerator A = 1</dt></dl><dl class="cpp enumerator"><dt>enumerator B = 2</dt></dl>',
        SPHINX
        + '<dl class="py class"><dt>class m.E(enum.IntEnum)</dt><dd><dl><dt>Values:</dt><dd><dl><dt>A (1):</dt><dd>a</dd><dt>B (2):</dt><dd>b</dd></dl></dd></dl></dd></dl>',
        "| name | text |\n|---|---|\n| f | It takes:<br>typedef enum {<br> A = 1, // one<br> B,<br>} e; |\n",
        '## enum E\n\n=== "C"\n\n    | Name | Value |\n    |---|---|\n    | A | 1 |\n    | B | 2 |\n',
        SPHINX
        + '<dl class="c type"><dt><span class="descname">o_t</span></dt><dd><pre>typedef struct { enum { A = 1, B } e; } o_t;</pre></dd></dl>',
        SPHINX + "<pre>typedef enum\n{\n  A = 1,\n  B\n} e;</pre>",
        "typedef enum {  \n&emsp;A = 1,  \n&emsp;B,  \n} e;\n",
        "<!--\n```c\nenum Old { C };\n```\n-->\n\n```c\nenum E { A = 1, B };\n```\n",
    ],
    ids=[
        "body",
        "lone enumerators",
        "Values",
        "cell",
        "tab",
        "struct",
        "plain",
        "entities",
        "comment",
    ],
)
def test_further_layouts(page):
    assert values(read({"a.md": page})) == {"A": 1, "B": 2}


def test_a_signature_may_follow_its_include_and_end_in_a_semicolon():
    page = f"""{SPHINX}<dl class="cpp enum-class">
<dt class="sig api-include-path cpp">#include "kiln/mode.h"</dt>
<dt class="sig cpp">enum class <span class="descclassname">kiln::</span><span class="descname">Mode</span>;</dt>
<dd><dl class="cpp enumerator"><dt id="e-low">enumerator low = 4;</dt></dl>
<dl class="cpp enumerator"><dt id="e-top">enumerator top;</dt></dl></dd></dl>"""
    assert values(read({"a.html": page}), "kiln::Mode") == {"low": 4, "top": None}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("index.json", '{"exe":[1,2],"end":[3],"type":[5],"enum":[7,8],"entry":[9]}'),
        ("a.md", "An enum:\n\n```js\nlet payload = {};\npayload['flags'] = 64;\n```\n"),
    ],
)
def test_what_only_looks_like_an_enum_is_none(name, text):
    assert read({name: text, "b.md": "Nothing."}).enums == ()


def test_values_from_shows_that_a_class_is_an_enum():
    row = '<dl class="py attribute"><dt id="m.Mode.{0}">{0}</dt></dl>'
    page = f'{SPHINX}<dl class="py class"><dt id="m.Mode">class m.Mode</dt><dd>{row.format("LOW")}{row.format("TOP")}</dd></dl>'
    assert warned(read({"a.html": page})).startswith("Mode may be an enum")
    Path("m.py").write_text(
        "import enum\nclass Mode(enum.Enum):\n    LOW = 3\n    TOP = enum.auto()"
    )
    helped = read({"a.html": page}, values_from="m.py")
    assert (values(helped), codes(helped)) == ({"LOW": 3, "TOP": 4}, [])


def test_an_enum_may_be_an_exception():
    member = '<dl class="py attribute"><dt id="m.E.A">A = 1</dt></dl>'
    page = f'{SPHINX}<dl class="py exception"><dt id="m.E">exception m.E(value)</dt><dd>{member}</dd></dl>'
    assert values(read({"a.html": page})) == {"A": 1}
