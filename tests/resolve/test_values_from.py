import shutil
from pathlib import Path

import pytest

import enumcat
from support import SITES, SOURCES, against_gcc, codes, enum, member, read, values, write_files

HIDDEN = "Enumerations\n| enum | E { A, B, C } |\n"
STATED = "Enumerations\n| enum | E { A = 1, B = 2, C } |\n"


def with_source(page, files, **options):
    write_files(Path("sdk"), files)
    return read(page, values_from="sdk", **options)


@pytest.mark.parametrize("kind", ["folder", "zip", "gztar", "url", "folder by url", "file"])
def test_headers_settle_what_a_site_leaves_open(tmp_path, serve, kind):
    folder = shutil.copytree(SOURCES / "lumen-1.0", tmp_path / "include")
    write_files(
        tmp_path, {"include/index.html": '<html><a href="lumen.h"></a><a href="bounds.h"></a>'}
    )
    location = {
        "folder": lambda: folder,
        "url": lambda: serve(tmp_path).url + Path(shutil.make_archive("sdk", "zip", folder)).name,
        "folder by url": lambda: serve(folder).url,
        "file": lambda: [folder / "lumen.h", folder / "bounds.h"],
    }.get(kind, lambda: shutil.make_archive("sdk", kind, folder))()
    catalogue = enumcat.extract(SITES / "breathe-shown", values_from=location)
    ours, truth = against_gcc(catalogue, SOURCES / "lumen-1.0/lumen.h")
    assert (ours, len(ours), codes(catalogue)) == (truth, 23, [])
    assert enum(catalogue, "lumen::Status").source.listing == "lumen.h"


def test_the_warning_on_hidden_values_names_the_remedy_first():
    message = read(HIDDEN).warnings[0].message
    assert message.index("values_from") < message.index("pin")


def test_source_adds_no_enum_and_no_member():
    catalogue = with_source(
        HIDDEN, {"a.h": "enum Private { P = 4 };\nenum E { A = P, Secret, B, C };"}
    )
    assert values(catalogue) == {"A": 4, "B": 6, "C": 7}


def test_includes_decide_which_macro_is_meant():
    files = {
        "lib/a.h": '#include "lib/base.h"\nenum E { A = BASE,\n#define X(n) n,\n#include "list.x"\nC };',
        "lib/base.h": "#include <limits.h>\n#define BASE 10",
        "lib/list.x": "X(B) X(Hidden)",
        "other/base.h": "#define BASE 20",
        "other/user.h": '#include "base.h"\nenum E { Unrelated };',
    }
    assert values(with_source(HIDDEN, files)) == {"A": 10, "B": 11, "C": 13}


def test_a_header_may_lean_on_one_that_it_does_not_include():
    files = {"a.h": "enum E { A = BIT(2), B, C };", "bits.h": "#define BIT(n) (1 << (n))"}
    assert values(with_source(HIDDEN, files)) == {"A": 4, "B": 5, "C": 6}


def test_source_is_never_taken_for_prose():
    code = "enum E { A = 1, // one, B2,\n/* ... */\nB,\n// etc.\nC };"
    assert values(with_source(HIDDEN, {"a.h": code})) == {"A": 1, "B": 2, "C": 3}


def test_the_platform_outranks_the_arm_that_a_page_shows():
    code = "enum E { A = 1,\n#ifdef _WIN32\nB = 2,\n#else\nB = 7,\n#endif\nC };"
    catalogue = with_source(STATED, {"a.h": code})
    assert (values(catalogue), codes(catalogue)) == ({"A": 1, "B": 7, "C": 8}, [])


@pytest.mark.parametrize(
    ("page", "code", "expected"),
    [
        (STATED, "enum E { A = 1, B = 5, C };", [1, None, None]),
        (STATED, "enum E { A = 1, New, B, C };", [1, None, None]),
        (STATED, "enum E { A = 1, C };", [1, 2, None]),
        (HIDDEN, "enum E { A, C };", [None] * 3),
        (HIDDEN, "enum E { A, Y, Z };", [None] * 3),
        ("enum E { A, B, C };", "enum E { A, New, B, C };", [0, None, None]),
    ],
)
def test_source_of_another_release_changes_no_value_in_silence(page, code, expected):
    catalogue = with_source(page, {"a.h": code})
    assert (list(values(catalogue).values()), codes(catalogue)) == (expected, ["source-mismatch"])


def test_python_source_in_a_wheel_gives_order_hooks_and_constants():
    page = "pkg.E\nBases: Base\nB = auto() class-attribute\nA = START class-attribute\npkg.Base\nBases: IntEnum\n"
    files = {
        "pkg/_base.py": "import enum\nclass Base(enum.IntEnum): ...",
        "pkg/_impl.py": "from enum import auto\nfrom ._base import Base\nSTART = 4\nclass E(Base):\n  A = START\n  Hidden = auto()\n  B = auto()",
        "pkg-1.dist-info/METADATA": "Name: pkg",
    }
    write_files(Path("tree"), files)
    shutil.move(shutil.make_archive("pkg", "zip", "tree"), "pkg.whl")
    assert values(read(page, values_from="pkg.whl")) == {"A": 4, "B": 6}


def test_a_location_that_is_missing_or_idle_is_named(cli):
    write_files(Path(), {"p.txt": HIDDEN, "sdk/a.h": "enum Other { X };"})
    result = cli("extract", "p.txt", "--values-from", "gone")
    assert (result.code, result.err) == (
        2,
        "enumcat: error: values_from: cannot read gone: no such file or directory\n",
    )
    assert "values_from sdk gives no value" in cli("extract", "p.txt", "--values-from", "sdk").err


@pytest.fixture
def releases():
    code = "enum E {{ A = {},\n#if ABI > 1\nNew,\n#endif\nB, C }};"
    files = {f"docs-{n}.0.txt": HIDDEN for n in (1, 2)} | {
        f"sdk/{n}.0/a.h": code.format(n) for n in (1, 2)
    }
    write_files(Path(), files)


def test_the_config_gives_each_release_its_source_and_macros(releases):
    config = """[library.x]
        source = 'docs-{release}.txt'
        releases = ['1.0', '2.0']
        values_from = 'sdk/{release}'
        define = { ABI = false }
        release."2.0".define = { ABI = 2 }"""
    write_files(Path(), {"enumcat.toml": config})
    assert [member(each.catalogue, "B").value for each in enumcat.refresh()] == [2, 4]


def test_diff_takes_each_sides_release_from_its_name(releases, cli):
    result = cli(
        "diff", "docs-1.0.txt", "docs-2.0.txt", "--values-from", "sdk/{release}", "-U", "ABI"
    )
    assert (result.code) == 1
    assert "3 members move by +1" in result.out
    assert "needs a release" in cli("extract", "docs-1.0.txt", "--values-from", "sdk/{release}").err


def test_members_that_a_page_shows_only_as_a_macro_are_still_warned_of():
    code = "#define L(X) X(A) X(B)\n#define X(n) n,\nenum E { E0, L(X) E1 };"
    catalogue = with_source(
        "Enumerations\n| #define | L(X) X(A) |\n| enum | E { E0 = 0, L =(X) E1 } |", {"a.h": code}
    )
    assert "unexpanded-macro" in codes(catalogue)


def test_a_name_is_not_known_before_it_is_declared():
    code = "const int K = 1;\nnamespace n { enum E { A = K, B, C };\nconst int K = 5; }"
    assert values(with_source(HIDDEN, {"a.h": code})) == {"A": 1, "B": 2, "C": 3}
