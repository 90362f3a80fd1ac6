"""Exports in a build, and by templates. `reports/test_exports.py` has the languages' own rules."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import enumcat
from support import ROOT, program, read, run_compiled, write_files

DIVISION = "integer division" if sys.version_info < (3, 14) else "division by zero"
JAVA = re.findall(r"(?ms)^```jinja\n(.*?)^```", (ROOT / "docs/exports.md").read_text("utf-8"))[0]


def configure(*tables):
    with Path("enumcat.toml").open("a") as config:
        config.writelines(f"[[library.lumen.export]]\n{table}\n" for table in tables)


def python_names(code, **options):
    namespace = {}
    exec(enumcat.export(read(code), to="python", **options).text, namespace)
    return [member.name for member in namespace["E"]]


def test_the_configured_exports_are_written_and_checked(store, cli, monkeypatch):
    write_files(store, {"t.j2": "{{ release }}: {{ enums | length }}\n", "sub/x": ""})
    configure(
        "file = 'gen/a.py'\nto = 'python'\nnames = ['Status']\nstrip_prefix = true",
        "file = 'b.txt'\ntemplate = 't.j2'\nrelease = '1.0'",
    )
    monkeypatch.chdir("sub")
    assert (cli("export", "--check").code) == 1
    assert not ((store / "gen").exists())
    assert [cli("export").code, cli("export", "lumen", "--check").code] == [0, 0]
    assert (store / "b.txt").read_text() == "1.0: 5\n"
    assert "    CANCELLED = 103" in (store / "gen/a.py").read_text("utf-8")
    (store / "b.txt").write_text("1.0: 4\n")
    result = cli("export", "--check")
    assert (result.code) == 1
    assert "b.txt: out of date" in result.err


def test_a_current_file_is_left_untouched_whatever_its_line_ends(store, cli):
    configure("file = 'a.h'\nto = 'c'")
    cli("export")
    Path("a.h").write_bytes(Path("a.h").read_bytes().replace(b"\n", b"\r\n"))
    os.utime("a.h", (1, 1))
    assert [cli("export", "--check").code, cli("export").code, Path("a.h").stat().st_mtime] == [
        0,
        0,
        1,
    ]
    assert cli("export", "lumen@1.0", "--to", "c", "-o", "a.h", "--check").code == 1


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ([], "has no [[library.NAME.export]]"),
        (["file = 'a'"], "needs either `to` or `template`"),
        (["file = 'a'\nto = 'java'"], "`export[0].to` is wrong"),
        (["file = 'a'\nto = 'c'\nname = ['x']"], "did you mean names?"),
        (["file = 'a'\nto = 'c'", "file = './a'\nto = 'rust'"], "two exports to"),
        (["file = 'a'\nto = 'c'", "file = 'b'\nto = 'c'\nrelease = '3'"], "no stored release 3"),
        (["file = 'a'\nto = 'c'\nnames = ['Statsu']"], "did you mean lumen::Status?"),
        (["file = 'a'\nto = 'c'\nnames = ['Timer']"], "has no enum Timer"),
        (["file = 'a'\ntemplate = 'gone.j2'"], "cannot read gone.j2"),
    ],
)
def test_a_bad_export_gets_one_message_and_writes_nothing(store, cli, tables, cause):
    configure(*tables)
    code, _, err = cli("export")
    assert (code) == 2
    assert (err.count("\n")) == 1
    assert not (Path("a").exists())
    assert cause in err


@pytest.mark.parametrize(
    ("members", "stripped"),
    [
        ("LIB_MODE_FAST, LIB_MODE_FINE", "FAST FINE"),
        ("kModeFast, kModeFine", "Fast Fine"),
        ("LIB_DEPTH_8, LIB_DEPTH_ANY", "DEPTH_8 DEPTH_ANY"),
        ("Mode_None, Mode_Some", "Mode_None Mode_Some"),
        ("LIB_MODE, LIB_MODE_FAST", "MODE MODE_FAST"),
        ("Rgb24, Rgb32", "Rgb24 Rgb32"),
        ("OPEN, OPENED", "OPEN OPENED"),
        ("LIB_ALONE", "LIB_ALONE"),
    ],
)
def test_a_prefix_is_dropped_as_far_as_the_names_stay_valid(members, stripped):
    assert python_names(f"enum E {{ {members} }};", strip_prefix=True) == stripped.split()


@pytest.mark.parametrize(
    ("members", "base"),
    [
        ("A = 0 << 5, B = 1 << 5, C = 2 << 5, D = 3 << 5", "IntEnum"),
        ("A = (0x00u << 5), B = (0x01u << 5), C = (0x02u << 5)", "IntEnum"),
        ("A, B, C, D, F, G = 1024, H = 2048", "IntEnum"),
        ("A = 1 << 4, B = 2 << 4, C = 4 << 4", "IntFlag"),
        ("A = 1 << 0, B = 1 << 1, MASK = 3 << 0", "IntFlag"),
    ],
)
def test_a_field_of_bits_is_no_set_of_flags(members, base):
    assert (
        f"class E(enum.{base})"
        in enumcat.export(read(f"enum E {{ {members} }};"), to="python").text
    )


@pytest.mark.parametrize("edition", ["2015", "2021"])
def test_rust_converts_a_number_safely(edition):
    catalogue = read("enum class Result { Ok, Error = -7, Again = -7 }; enum Err { X };")
    main = """fn main() {
        use std::convert::TryFrom;
        println!("{:?} {:?}", Result::try_from(-7), Result::try_from(5));
    }"""
    code = enumcat.export(catalogue, to="rust").text + main
    assert (
        run_compiled("rustc", code, ".rs", f"--edition={edition}", "-Dwarnings")
        == "Ok(Error) Err(5)\n"
    )


def test_the_manuals_java_template_compiles(cli):
    header = "enum Code { CODE_OK, // */ class X { \\u002a\\u002f \\unit\nCODE_BAD = -7, CODE_LOST = GONE };"
    main = "class Main { public static void main(String[] a) { System.out.print(Enums.Code.BAD.value); } }"
    write_files(Path(), {"a.h": header, "java.j2": JAVA, "Main.java": main})
    result = cli("export", "a.h", "--template", "java.j2", "--strip-prefix", "-o", "Enums.java")
    assert (result.code) == 0
    assert "left out LOST" in result.err
    subprocess.run([program("javac"), "Main.java", "Enums.java"], check=True)
    assert subprocess.check_output([program("java"), "-cp", ".", "Main"]) == b"-7"


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("\n{% for %}", "t.j2, line 2: Expected an expression"),
        ("\n\n{{ enums[0].nmae }}", "t.j2, line 3: 'dict object' has no attribute 'nmae'"),
        ("{{ 1 // 0 }}", f"t.j2, line 1: {DIVISION}"),
        ("{{ library.__class__.__mro__ }}", "is unsafe"),
    ],
)
def test_a_faulty_template_gets_one_message(store, cli, template, cause):
    write_files(store, {"t.j2": template})
    code, out, err = cli("export", "lumen", "--template", "t.j2")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_two_headers_never_share_a_guard():
    catalogue = read(
        "namespace a { enum class S { Ok }; } namespace b { enum class S { Ok = 7 }; }"
    )
    both = "".join(enumcat.export(catalogue, name, to="c").text for name in ("a::S", "b::S"))
    assert run_compiled("gcc", both + "int main(void) { return S_Ok; }", ".c") is None


def test_a_prefix_that_is_given_does_not_move():
    code = "enum E { M_LED_ON, M_LED_OFF, M_LED_8, M_ON };"
    assert python_names(code, strip_prefix="M_LED_") == ["ON", "OFF", "M_LED_8", "M_ON"]


def test_a_check_of_nothing_or_of_an_old_release_does_not_pass(store, cli):
    write_files(store, {"empty.json": '{"format": 1, "enums": []}'})
    flags = ("empty.json", "--to", "c", "-o", "a.h")
    assert [cli("export", *flags, "--strict").code, cli("export", *flags, "--check").code] == [1, 2]
    configure("file = 'a.h'\nto = 'c'")
    Path("output/lumen/2.0.json").unlink()
    assert cli("export", "--check").code == 2
    assert "[unstored-release] lumen@2.0" in cli("check", "lumen", ROOT / "fixtures/bindings").err


def test_a_made_up_name_never_takes_an_upstream_one():
    text = enumcat.export(
        read("enum class Color { Red = 1 }; enum Old { Color_Red = 50 };"), to="c"
    ).text
    assert "Color_Red = 50," in text
    assert "Color_Red_ = 1," in text
