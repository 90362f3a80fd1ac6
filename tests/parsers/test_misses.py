"""An enum is either read or named in a warning."""

import re
from pathlib import Path

import pytest

import enumcat
from enumcat.catalogue import names
from enumcat.parsers import registry
from support import SITES, codes, read, values

SPHINX = '<html><head><script src="_static/doctools.js"></script></head><body>'


def warned(catalogue):
    return " ".join(w.message for w in catalogue.warnings if w.code == "unreadable-enum")


@pytest.mark.parametrize("site", ["doxygen-lumen-2.0", "breathe-shown", "mkdocs-source"])
def test_with_its_reader_switched_off_each_enum_of_a_site_is_named(site, monkeypatch):
    whole = enumcat.extract(SITES / site)
    # Only a reader can follow a base class of the library's own.
    direct = [e for e in whole.enums if all(re.search("Enum|Flag", base) for base in e.bases[-1:])]
    expected = {names.last(enum.name) for enum in direct if enum.name and enum.members}
    reader = type(registry.generator_named(whole.enums[0].source.parser))
    monkeypatch.setattr(reader, "parse", lambda self, page: iter(()))
    said = warned(enumcat.extract(SITES / site))
    assert expected
    assert {name for name in expected if name not in said} == set()


@pytest.mark.parametrize(
    "page",
    [
        "<html><h2>Enumeration KilnMode</h2><p>Low or high.</p>",
        "<html><dl><dt><b>enum</b> KilnMode</dt><dd>Low or high.</dd></dl>",
        "```c\nKILN_ENUM(KilnMode) { LOW, HIGH };\n```",
    ],
)
def test_what_is_called_an_enum_is_named(page):
    assert "KilnMode" in warned(read(page))


def test_a_class_of_constants_on_an_unseen_base_is_named():
    code = "class Mode(t.uint8):\n    Low = 0\n    Mid = 1\n    Top = 2\nclass Plain:\n    A = 1\n    B = 2\n"
    assert warned(read({"a.py": code})).startswith("Mode may be an enum")


def test_prose_about_enums_gives_no_warning():
    page = "<html><h2>Enum Support</h2><p>An enum type, as in enum Mode, is mapped.</p>"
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
        "<!--\n```c\nenum Old { C };\n```\n-->\n\n```c\nenum E { A = 1, B };\n```\n",
    ],
    ids=["body", "lone enumerators", "Values", "cell", "tab", "comment"],
)
def test_further_layouts(page):
    assert values(read({"a.md": page})) == {"A": 1, "B": 2}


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
