"""Sphinx, with Breathe, autodoc or by hand."""

import subprocess
import sys
from pathlib import Path

import pytest

import enumcat
from support import (
    SITES,
    enum,
    likely,
    member,
    read,
    values,
    write_files,
)


def sphinx(*parts):
    return f'<html><script src="_static/doctools.js"></script><body>{"".join(parts)}</body></html>'


def entry(kind, identifier, signature, body=""):
    return f'<dl class="{kind}"><dt id="{identifier}">{signature}</dt><dd>{body}</dd></dl>'


def attribute(name, shown="", body=""):
    return entry("py attribute", f"m.E.{name}", name + shown, body)


def run_module(*arguments):
    subprocess.run([sys.executable, "-m", *arguments], check=True, capture_output=True)


def test_pybind11_members():
    body = "<p>Members:</p><p>On : Lit.</p><p>Off</p>" + attribute("On", " = &lt;E.On: 4&gt;")
    catalogue = read(sphinx(entry("py class", "m.E", "class m.E", body)))
    assert values(catalogue, "m.E") == {"On": 4, "Off": None}
    assert member(catalogue, "On").description == "Lit."


@pytest.mark.parametrize(
    ("signature", "bases", "is_enum"),
    [
        ("(value)", "", True),
        ("(*values)", "", True),
        ("(value, names=None, *, module=None)", "", True),
        ("(value)", "<p>Bases: <code>object</code></p>", False),
        ("(size)", "", False),
        ("", "<p>Bases: <code>Own</code></p>", True),
    ],
)
def test_an_enum_is_told_by_its_bases_or_its_signature(signature, bases, is_enum):
    page = sphinx(
        entry(
            "py class",
            "m.E",
            f"class m.E{signature}",
            bases + attribute("A", " = 1") + attribute("real"),
        )
    )
    elsewhere = sphinx(
        entry("py class", "m.Own", "class m.Own", "<p>Bases: <code>IntEnum</code></p>")
    )
    assert likely(read(page, elsewhere)) == ({"A": 1} if is_enum else {})


def test_kernel_doc_lists_members_after_the_enum():
    constants = (
        "<p><strong>Constants</strong></p><dl><dt><code>S_ON</code></dt><dd>Lit.</dd></dl>"
        "<p><code>S_OFF</code></p><blockquote>Dark.</blockquote><p><strong>Description</strong></p>"
    )
    catalogue = read(sphinx(entry("c enum", "c.state", "enum state"), constants))
    assert [(m.name, m.value, m.description) for m in enum(catalogue, "state").members] == [
        ("S_ON", None, "Lit."),
        ("S_OFF", None, "Dark."),
    ]


def test_enumerators_written_by_hand_are_never_counted():
    members = entry("cpp enumerator", "", "enumerator A = 4") + entry(
        "cpp enumerator", "", "enumerator B"
    )
    beside = entry("cpp enumerator", "_CPPv4N2ns1E1CE", "enumerator ns::E::C = 9")
    catalogue = read(sphinx(entry("cpp enum", "_CPPv4N2ns1EE", "enum E", members), beside))
    assert values(catalogue, "ns::E") == {"A": 4, "B": None, "C": 9}
    assert not catalogue.enums[0].ordered


def test_an_example_supplies_values_but_adds_no_enum():
    members = "<p><em>Values:</em></p>" + entry("c enumerator", "", "enumerator A")
    example = "<pre>enum e { A = 4 };\nenum mine { M };</pre>"
    assert values(read(sphinx(entry("c enum", "c.e", "enum e", members), example))) == {"A": 4}
    assert values(read(sphinx(example))) == {"A": 4, "M": 0}


def test_a_wrapped_initialiser_is_read_whole():
    page = "enum E\n\n    Values:\n\n    enumerator A = 1\n    | 2\n\n        Both.\n\n    enumerator B\n"
    assert likely(read(page)) == {"A": 3, "B": 4}


def test_a_hand_written_sphinx_enum_may_have_a_member_named_real():
    body = ".. class:: Kind\n\n   Enumeration of types.\n\n   .. attribute:: real\n\n   .. attribute:: text\n"
    write_files(Path("src"), {"conf.py": "", "index.rst": f"API\n===\n\n.. module:: m\n\n{body}"})
    run_module("sphinx", "src", "out")
    assert values(enumcat.extract("out"), "m.Kind") == {"real": None, "text": None}


def test_a_method_with_parameters_does_not_hide_a_hand_written_enum():
    body = ".. class:: Kind\n\n   .. method:: size(n)\n\n      :param n: How many.\n\n   .. attribute:: RGB\n"
    write_files(
        Path("src"), {"conf.py": "", "index.rst": f"Enums\n=====\n\n.. module:: m\n\n{body}"}
    )
    run_module("sphinx", "src", "out")
    assert values(enumcat.extract("out"), "m.Kind") == {"RGB": None}


def test_breathe_without_initialisers_gives_no_value():
    catalogue = enumcat.extract(SITES / "breathe-hidden")
    assert values(catalogue, "Access") == dict.fromkeys(["READ", "WRITE", "RUN", "BOTH"])


def test_exhale_has_a_listing_with_the_values_that_breathe_hides():
    members = entry("cpp enumerator", "_CPPv4N5Level3DimE", "enumerator Dim")
    members += entry("cpp enumerator", "_CPPv4N5Level6BrightE", "enumerator Bright")
    code = "<h1>Program Listing for File lamp.h</h1><pre>enum Level { Dim = 4, Bright };</pre>"
    pages = {
        "enum_level.html": sphinx(entry("cpp enum", "_CPPv45Level", "enum Level", members)),
        "program_listing_file_lamp.h.html": sphinx(code),
    }
    assert values(read(pages)) == {"Dim": 4, "Bright": 5}
