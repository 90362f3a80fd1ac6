"""`--fix` rewrites only what is proven to mirror upstream, and no fix does harm."""

import os
import subprocess
from pathlib import Path

import pytest

import enumcat
from enumcat.bindings import fixing
from support import program, write_files

OLD = (
    "enum ink { INK_CYAN, INK_RED, INK_BLUE, INK_COUNT }; enum pen { PEN_FINE = 1, PEN_BOLD = 2 };"
)
NEW = OLD.replace("INK_RED,", "INK_RED = 5,")


def store(cli, **releases):
    files = {
        f"{name}/{n}.h": code for name, codes in releases.items() for n, code in enumerate(codes, 1)
    }
    config = "".join(
        f"[library.{name}]\nsource = '{name}/{{release}}.h'\nreleases = '{name}/*.h'\n"
        for name in releases
    )
    write_files(Path(), files | {"enumcat.toml": config})
    assert cli("refresh").code == 0


def fixed(code, name="a.py", **options):
    """The file after a fix, and the reasons for what is left."""
    Path(name).write_text(code)
    result = enumcat.check("lib", name, fix=True, **options)
    return Path(name).read_text(), {each.unfixed for each in result.findings if each.unfixed}


def test_a_group_that_agreed_with_an_earlier_release_is_fixed(cli):
    store(cli, lib=[OLD, NEW])
    assert fixed("INK_CYAN = 0\nINK_RED = 1\n") == ("INK_CYAN = 0\nINK_RED = 5\n", set())


@pytest.mark.parametrize("code", ["INK_CYAN = 200\nINK_RED = 1\n", "PEN_FINE = 1\nPEN_BOLD = 3\n"])
def test_a_group_that_never_agreed_is_left(cli, code):
    store(cli, lib=[OLD, NEW])
    assert fixed(code) == (code, {fixing.UNPROVEN})


def test_a_safe_fix_does_not_move_a_member_of_ones_own(cli):
    store(cli, lib=[OLD, NEW])
    code = "enum ink { INK_CYAN = 0, INK_RED = 1, INK_MINE };"
    assert fixed(code, "a.h") == (code, {fixing.MOVES_YOUR_OWN})
    assert fixed(code, "a.h", unsafe_fixes=True) == (code.replace("1", "5"), set())


def test_a_comment_is_proof(cli):
    store(cli, lib=[NEW])
    assert fixed("# enumcat: mirrors pen\nPEN_BOLD = 3\n")[0].endswith("PEN_BOLD = 2\n")


def test_unsafe_fixes_need_none(cli):
    store(cli, lib=[NEW])
    assert fixed("PEN_BOLD = 3\n", unsafe_fixes=True) == ("PEN_BOLD = 2\n", set())


@pytest.mark.parametrize(
    ("name", "code", "reason"),
    [
        ("a.py", "class Ink(IntEnum):\n CYAN = 0\n RED = 1\n OWN = 5\n", fixing.DUPLICATES),
        ("a.py", "INK_CYAN = 0\nINK_RED = 1\nINK_NOT_SET = 5\n", fixing.DUPLICATES),
        ("a.rs", "enum Ink { Cyan = 0, Red = 1, Own = 4, Other }", fixing.DUPLICATES),
        ("a.py", "INK_CYAN = 0\nINK_COUNT = 1\n", fixing.OVERCOUNTS),
        ("a.h", "enum ink { INK_CYAN, INK_RED = 1, INK_COUNT };", fixing.OVERCOUNTS),
        ("a.h", "#if OLD_ABI\n#define INK_RED 1\n#endif\n", "it stands under a condition"),
        ("a.h", "enum {\n#if OLD_ABI\nINK_RED = 1,\n#endif\n};", "it stands under a condition"),
        ("a.py", "if old:\n    INK_RED = 1\n", "it stands under a condition"),
        ("a.rs", "#[cfg(old)]\npub const INK_RED: u8 = 1;", "it stands under a condition"),
        ("a.cs", "class A {\n#if OLD\nconst int INK_RED = 1;\n#endif\n}", "it stands under a condition"),
        ("a.go", "//go:build old\npackage p\nconst INK_RED = 1", "it stands under a condition"),
        ("a.ts", "const INK_RED: 1 = 1;", "it stands under a condition"),
    ],
)  # fmt: skip
def test_not_even_an_unsafe_fix_does_harm(cli, name, code, reason):
    store(cli, lib=[NEW])
    text, reasons = fixed(code, name, unsafe_fixes=True)
    assert text == code
    assert reason in reasons


@pytest.mark.parametrize(
    ("name", "code"),
    [("a.rs", "const PEN_BOLD: Unseen = 1;"), ("a.go", "package p\nconst PEN_BOLD Unseen = 1")],
)
def test_a_value_that_an_unseen_type_may_not_hold_is_left(cli, name, code):
    store(cli, lib=["enum pen { PEN_FINE, PEN_BOLD = 300 };"])
    assert fixed(code, name, unsafe_fixes=True)[0] == code


def test_an_include_guard_is_no_condition(cli):
    store(cli, lib=[OLD, NEW])
    code = "#ifndef A_H\n#define A_H\n#define INK_RED 1\n#endif\n"
    assert fixed(code, "a.h")[0] == code.replace("1", "5")


def test_what_is_right_for_another_library_is_left(cli):
    store(cli, lib=[OLD, NEW], fork=[OLD])
    code = "INK_CYAN = 0\nINK_RED = 1\n"
    assert fixed(code, unsafe_fixes=True) == (code, {fixing.SHARED})


@pytest.mark.parametrize("code", [b"# caf\xe9\r\nINK_RED = 1\r\n", b"INK_CYAN = 0\nINK_RED = 1"])
def test_diff_writes_nothing_and_git_applies_it(cli, code):
    store(cli, lib=[OLD, NEW])
    Path("a.py").write_bytes(code)
    assert cli("check", "lib", "a.py", "--diff", "-o", "fix.patch").code == 1
    assert Path("a.py").read_bytes() == code
    subprocess.run([program("git"), "apply", "fix.patch"], check=True)
    assert Path("a.py").read_bytes() == code.replace(b"RED = 1", b"RED = 5")
    assert cli("check", "lib", "a.py", "--diff")[:2] == (0, "")


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_fixed_file_keeps_its_links_and_mode(cli, link):
    store(cli, lib=[OLD, NEW])
    Path("real.py").touch(mode=0o751)
    link("real.py", "a.py")
    fixed("INK_RED = 1\n")
    assert Path("real.py").read_text() == "INK_RED = 5\n"
    assert Path("a.py").samefile("real.py")
    assert Path("real.py").stat().st_mode & 0o777 == 0o751


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_a_fixed_file_keeps_its_owner(cli):
    store(cli, lib=[OLD, NEW])
    Path("a.py").touch()
    os.chown("a.py", 1234, 4321)
    assert fixed("INK_RED = 1\n")[0] == "INK_RED = 5\n"
    assert (Path("a.py").stat().st_uid, Path("a.py").stat().st_gid) == (1234, 4321)
