"""Constants, and source code as a location."""

from pathlib import Path

import pytest

import enumcat
from support import compiled_values, doxygen, member, read, values, write_files

HEADER = """#ifndef PAD_H
#define PAD_H 1
#define PAD_VERSION_MAJOR 1
#define PAD_VERSION "1.0"
#define PAD_API extern
#define PAD_CALL PAD_API
#define pad_open pad_open_v2
#define PAD_BIT(n) (1u << (n))
enum pad_side { PAD_LEFT = 3 };
/** @defgroup keys Keys
 * @{ */
/** The left arrow. */
#define PAD_KEY_LEFT (PAD_LEFT + 7)
#define PAD_KEY_FIRE PAD_BIT(31)
/** @} */
#define PAD_AXIS_X 'x'
#define PAD_AXIS_Y (-2)
#define TLS1_VERSION 0x301
#endif
"""
NAMES = ["PAD_KEY_LEFT", "PAD_KEY_FIRE", "PAD_AXIS_X", "PAD_AXIS_Y", "TLS1_VERSION"]


def groups(catalogue):
    found = (enum for enum in catalogue.enums if enum.kind == "constants")
    return {enum.name: [member.name for member in enum.members] for enum in found}


def test_a_header_gives_groups_with_the_compilers_values():
    catalogue = read({"pad.h": HEADER}, constants=True)
    assert groups(catalogue) == {"PAD_KEY": NAMES[:2], "PAD_AXIS": NAMES[2:4], "pad": NAMES[4:]}
    truth = compiled_values("#include <stdio.h>\n" + HEADER, NAMES)
    assert [member(catalogue, name).value for name in NAMES] == truth
    assert member(catalogue, "PAD_KEY_LEFT").description == "The left arrow."


def test_doxygen_gives_the_same_by_folder_and_by_url(serve):
    site = doxygen({"pad.h": "/** @file */\n" + HEADER}, "EXTRACT_ALL = YES")
    catalogue = enumcat.extract(site, constants=True)
    assert values(catalogue, "PAD_KEY") == {"PAD_KEY_LEFT": 10, "PAD_KEY_FIRE": 2**31}
    assert member(catalogue, "PAD_KEY_LEFT").description == "The left arrow."
    crawled = enumcat.extract(serve(site).url, constants=True, crawl="indexes")
    assert values(crawled) == values(catalogue)


def test_sphinx_names_a_macro_and_values_from_settles_it():
    entry = '<dl class="c macro"><dt id="c.{0}"><span class="sig-name">{0}</span></dt><dd><p>A key.</p></dd></dl>'
    page = "<html><body>" + "".join(map(entry.format, ["PAD_AXIS_X", "PAD_AXIS_Y", "PAD_API"]))
    write_files(Path("include"), {"pad.h": HEADER})
    assert set(values(read({"a.html": page}, constants=True)).values()) == {None}
    settled = read({"a.html": page}, constants=True, values_from="include")
    assert values(settled) == {"PAD_AXIS_X": 120, "PAD_AXIS_Y": -2}


def test_they_are_off_by_default_and_globs_pick_some(cli):
    Path("a.h").write_text("#define A_ONE 1\n#define B_TWO 2\n")
    assert "--constants" in cli("extract", "a.h").err
    assert values(enumcat.extract("a.h", constants=["A_*"])) == {"A_ONE": 1}


@pytest.mark.parametrize(
    "header",
    [
        "#ifdef OTHER\n#define K_SIZE 1\n#else\n#define K_SIZE 2\n#endif",
        "#include <arch/k.h>\n#ifndef K_SIZE\n#define K_SIZE 1\n#endif",
        "#define K_SIZE sizeof(struct k)",
    ],
)
def test_what_the_files_do_not_settle_is_unknown(header):
    assert values(read({"k.h": header}, constants=True)) == {"K_SIZE": None}


def test_a_new_grouping_is_no_change():
    old = read({"a.h": "#define P_KEY_A 1\n#define P_B 2\n#define P_C 3"}, constants=True)
    new = "#define P_KEY_A 1\n#define P_KEY_D 4\nenum p { P_B = 2 };\n#define P_C 9"
    changes = enumcat.diff(old, read({"b.h": new}, constants=True)).changes
    assert {(c.kind, c.member) for c in changes} == {
        ("member-added", "P_KEY_D"),
        ("value-changed", "P_C"),
    }


def test_add_turns_them_on(cli):
    write_files(Path("pad"), {"pad.h": "#define K_A 1\n#define K_B 2\n#define K_C 3\n"})
    assert "constants = true" in cli("add", "pad", "pad").out
    assert "K_B" in cli("find", "2").out


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.rs", "pub enum E { A = 1 }\nenum P { B }\nconst C: u8 = 1;"),
        ("a.go", "package a\ntype E int\nconst (\n\tb E = iota\n\tA\n)\nconst c = 1"),
        ("A.java", "public class X { public enum E { A(1); E(int n) {} } private enum P { B } }"),
        (
            "a.py",
            "import enum\nclass E(enum.Enum):\n    A = 1\nclass _P(enum.Enum):\n    B = 1\n_C = 1",
        ),
        ("a.hpp", "class X { enum P { B }; public: enum E { A = 1 }; };"),
    ],
)
def test_source_lists_only_what_is_public(name, code):
    assert values(read({name: code}, constants=True)) == {"A": 1}


def test_a_macro_may_spell_a_namespace():
    write_files(Path("inc"), {"a.h": "namespace TINT_NAMESPACE { enum E { A = 8, B }; }"})
    page = "```cpp\nnamespace tint { enum E { A = HIDDEN, B }; }\n```"
    assert values(read(page, values_from="inc")) == {"A": 8, "B": 9}


def test_an_anonymous_enum_may_gain_a_name():
    assert not enumcat.diff(read("enum { A, B };"), read("enum named { A, B };")).fails()


@pytest.mark.parametrize("kind", ["double", "real"])
def test_a_float_is_never_taken_for_an_integer(kind):
    code = (
        f"typedef double real;\nconstexpr {kind} kRate = 7;\nenum E {{ A = (int)(kRate / 2 * 2) }};"
    )
    assert member(read({"a.hpp": code}), "A").value is None


def test_typescript_may_export_by_name():
    code = "export enum A { X }\nenum B { Y = 1 }\nenum P { Z }\nexport { B };\nexport class C { static readonly MAX = 4; }"
    assert values(read({"a.ts": code}, constants=True)) == {"X": 0, "Y": 1, "MAX": 4}


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.h", "#ifdef OTHER\n#define P_B 1\n#else\n#define P_B {}\n#endif"),
        ("a.py", 'A = "v1"\nB = f"/{{A}}/{}"'),
        (
            "a.yaml",
            "oneOf:\n- properties: {{u: {{enum: [1, 2]}}}}\n- properties: {{u: {{enum: [1, {}]}}}}",
        ),
        ("a.yaml", "oneOf:\n- const: {}\n- enum: [7, 8]"),
    ],
)
def test_a_change_in_one_alternative_fails_the_gate(name, code):
    old, new = (read({name: code.format(number)}, constants=True) for number in (2, 3))
    assert enumcat.diff(old, new).fails()


def test_a_namesake_in_another_scope_is_not_the_source():
    write_files(Path("inc"), {"a.h": "enum Format { Unknown = 5, Native, Ini };"})
    page = "```cpp\nclass Texture { enum Format { Unknown, Rgba, Bgra }; };\n```"
    catalogue = read(page, values_from="inc")
    assert values(catalogue) == {"Unknown": 0, "Rgba": 1, "Bgra": 2}
    assert [warning.code for warning in catalogue.warnings] == ["unused-source"]
