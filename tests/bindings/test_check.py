"""`enumcat check`: its findings, formats, bad input and `--fix`."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

import enumcat
from enumcat.bindings.fixing import SPOILS
from support import ENUMCAT, ROOT, program, write_files

UPSTREAM = """
enum lib_mode { LIB_MODE_A, LIB_MODE_NEW, LIB_MODE_B, LIB_MODE_C, LIB_MODE_D, LIB_MODE_COUNT };
enum lib_error { LIB_ERROR_IO = -1, LIB_ERROR_BIG = 300, LIB_ERROR_HEX = 0xAB, LIB_ERROR_ODD = UNSEEN };
"""
BINDING = ROOT / "fixtures/bindings/lumen.py"


@pytest.fixture
def check(cli):
    Path("lib.h").write_text(UPSTREAM)
    assert cli("extract", "lib.h", "-o", "lib.json").code == 0

    def run(files, *flags):
        write_files(Path(), files)
        return cli("check", "lib.json", *files, *flags)

    return run


def configure(lines):
    with Path("enumcat.toml").open("a") as file:
        file.write(lines)


def test_a_shift_folds_into_one_line_with_its_cause(check):
    result = check({"a.rs": "enum Mode {\n A,\n B,\n C,\n D,\n Count,\n}"})
    assert result.code == 1
    assert result.out.splitlines() == [
        "a.rs:3: breaking wrong-value: 3 constants, B to D, are 1 lower than in lib.json, after the missing LIB_MODE_NEW",
        "a.rs:6: risky wrong-value: Count is 4, but lib.json has 5 for lib_mode::LIB_MODE_COUNT, after the missing LIB_MODE_NEW",
        "a.rs:2: compatible missing-member: the code lacks LIB_MODE_NEW of lib_mode",
        "5 constants compared, in 1 enum: 3 breaking, 1 risky, 1 compatible",
    ]


@pytest.mark.parametrize(
    ("kind", "value", "code"), [("u8", "0xff", 0), ("u32", "0xffffffff", 0), ("u32", "0xff", 1)]
)
def test_sign_and_width_are_no_difference(check, kind, value, code):
    assert check({"a.rs": f"const LIB_ERROR_IO: {kind} = {value};"}).code == code


def test_json_fits_its_schema(check, cli):
    result = check(
        {"a.py": "LIB_MODE_A = 1\nLIB_ERROR_ODD = 2\nLIB_MODE_B = other"}, "--format", "json"
    )
    document = json.loads(result.out)
    jsonschema.validate(document, json.loads(cli("schema", "check").out))
    found = [(f["kind"], f["name"], f["expected"]) for f in document["findings"] if f["name"]]
    assert found == [
        ("wrong-value", "LIB_MODE_A", 0),
        ("unverified", "LIB_ERROR_ODD", None),
        ("unverified", "LIB_MODE_B", 2),
    ]
    assert (len(document["pairs"]), document["compared"]) == (3, 1)


def test_formats(check):
    files = {"a,b.py": "\nLIB_MODE_A = 1"}
    assert (
        "::error file=a%2Cb.py,line=2,title=breaking wrong-value::"
        in check(files, "--format", "github").out
    )
    assert (
        "| breaking | wrong-value | `a,b.py:2` | `LIB_MODE_A` is `1`"
        in check(files, "--format", "markdown").out
    )
    assert "a,b.py:2: LIB_MODE_A mirrors lib_mode::LIB_MODE_A" in check(files, "--verbose").out
    assert check(files, "--fail-on", "never").code == 0


def test_bindings_in_the_config_meet_the_newest_release(store, cli, monkeypatch):
    write_files(store, {"src/lumen.py": BINDING.read_text()})
    configure("bindings = ['src/*.py']\n")
    monkeypatch.chdir("src")
    removed = [each for each in enumcat.check().findings if each.kind == "removed-member"]
    assert [(each.file, each.name, each.member) for each in removed] == [
        ("lumen.py", "CABLE", "Cable")
    ]
    assert (cli("check").code, cli("check", "lumen@1.0").code) == (1, 0)


def test_accept_applies_to_findings_and_not_to_the_diff(store, cli):
    configure(f"""bindings = '{BINDING}'
        accept = [
            {{ change = "wrong-value", name = "PixelFormat", reason = "translated" }},
            {{ change = "removed-member", name = "CABLE", reason = "for old cameras" }},
            {{ change = "wrong-value", name = "Status", reason = "idle" }},
        ]""")
    result = cli("check")
    assert (result.code) == 0
    assert "(accepted: translated)" in result.out
    assert result.err == 'warning [unmatched-rule] accept "Status" matches no wrong-value\n'
    assert cli("diff", "lumen").err == ""


def test_a_folder_is_searched_without_foreign_code(check, cli):
    foreign = ("src/.git/a.py", "src/node_modules/a.js", "src/env/lib/a.py")
    files = dict.fromkeys(foreign, "LIB_MODE_A = 9")
    write_files(
        Path(),
        files | {"src/env/pyvenv.cfg": "", "src/in/a.py": "LIB_MODE_A = 0", "src/notes.txt": ""},
    )
    for path in ("src", "src/**/*.py"):
        assert [each.file for each in enumcat.check("lib.json", path).pairs] == ["src/in/a.py"]


@pytest.mark.parametrize(
    ("paths", "message"),
    [
        (["a.txt"], "a.txt is in no language"),
        (["*.go"], "*.go matches no file"),
        (["gone.py"], "gone.py does not exist"),
        (["other.py"], "nothing was compared: none of 1 constant in 1 file mirrors"),
        (["unknown.py"], "none has a known value on both sides"),
        (["ignored.py"], "nothing was compared"),
        ([], "name the code to check"),
    ],
)
def test_bad_input_is_exit_2(check, cli, paths, message):
    files = {"a.txt": "", "other.py": "X = 1", "unknown.py": "LIB_MODE_A = f()"}
    write_files(Path(), files | {"ignored.py": "LIB_MODE_A = 0  # enumcat: ignore"})
    result = cli("check", "lib.json", *paths, "--fail-on", "never")
    assert (result.code) == 2
    assert message in result.err


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (
            "a.py",
            "X = 'é'; LIB_ERROR_HEX = 0x0A0F; LIB_ERROR_IO = 2  # 2",
            "X = 'é'; LIB_ERROR_HEX = 0x00AB; LIB_ERROR_IO = -1  # 2",
        ),
        (
            "a.h",
            "/* é */ enum { LIB_MODE_B = 07u };\n#define LIB_ERROR_IO (-3)",
            "/* é */ enum { LIB_MODE_B = 02u };\n#define LIB_ERROR_IO (-1)",
        ),
        (
            "a.rs",
            "const LIB_ERROR_IO: u8 = 0x01_u8;\nm! { struct M: u8 { const LIB_MODE_C = 0b1; } }",
            "const LIB_ERROR_IO: u8 = 0xff_u8;\nm! { struct M: u8 { const LIB_MODE_C = 0b11; } }",
        ),
        (
            "a.java",
            "enum Mode { B((byte) 0x1), C((byte) 1) }",
            "enum Mode { B((byte) 0x2), C((byte) 3) }",
        ),
        (
            "a.go",
            "package p\nconst LIB_ERROR_IO = Error(-2)",
            "package p\nconst LIB_ERROR_IO = Error(-1)",
        ),
        ("a.cs", "enum Mode : long { B = 1L, C }", "enum Mode : long { B = 2L, C }"),
        ("a.ts", "const Mode = { B: 1, C: 2 } as const", "const Mode = { B: 2, C: 3 } as const"),
    ],
)
@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("latin-1", "\n")],
)
def test_fix_changes_only_the_literals(check, name, before, after, encoding, newline):
    def saved(text):
        return (text + "\n").replace("\n", newline).encode(encoding)

    result = check({name: saved(before)}, "--fix", "--unsafe-fixes")
    assert (result.code, Path(name).read_bytes()) == (0, saved(after))
    assert ": fixed: " in result.out


@pytest.mark.parametrize(
    ("name", "code", "reason"),
    [
        ("a.py", "LIB_MODE_B = 1 << 2", "the value is not a plain integer"),
        ("a.rs", "enum Mode { A, B }", "the value is counted"),
        (
            "a.go",
            "package p\nconst (\nLIB_MODE_A = 0\nLIB_MODE_B\n)",
            "the value is not a plain integer",
        ),
        ("a.rs", "const LIB_ERROR_BIG: u8 = 1;", "upstream's value may not fit its type"),
        (
            "a.h",
            "#define LIB_ERROR_BIG ((unsigned char) 1)",
            "upstream's value may not fit its type",
        ),
        ("a.h", "enum { LIB_MODE_B = 1, LIB_MODE_D = LIB_MODE_B + 3 };", SPOILS),
    ],
)
def test_fix_says_what_it_leaves(check, name, code, reason):
    result = check({name: code}, "--fix", "--unsafe-fixes")
    assert (result.code, Path(name).read_text()) == (1, code)
    assert f"(not fixed: {reason})" in result.out


def test_a_difference_from_a_guess_is_risky_and_never_written(cli):
    member = {"name": "LIB_A", "value": 1, "basis": "counted", "assumed": True}
    catalogue = {"format": 1, "enums": [{"name": "lib_kind", "members": [member]}]}
    write_files(Path(), {"lib.json": json.dumps(catalogue), "a.py": "LIB_A = 2"})
    result = cli("check", "lib.json", "a.py", "--fix")
    assert (result.code, Path("a.py").read_text()) == (1, "LIB_A = 2")
    assert "risky wrong-value" in result.out
    assert "(not fixed: upstream's value is only a guess)" in result.out


def test_pre_commit_runs_the_hook(store, monkeypatch):
    """The hook is run as a local one, so that nothing is downloaded."""
    hooks = (ROOT / ".pre-commit-hooks.yaml").read_text()
    hooks = hooks.replace("language: python", "language: system").replace(
        "entry: enumcat", f"entry: {shlex.join(ENUMCAT)}"
    )
    indented = "".join(f"    {line}\n" for line in hooks.splitlines())
    write_files(store, {".pre-commit-config.yaml": f"repos:\n- repo: local\n  hooks:\n{indented}"})
    configure(f"bindings = '{BINDING}'\nexport = [{{ file = 'lumen.rs', to = 'rust' }}]\n")
    monkeypatch.setenv("PRE_COMMIT_HOME", str(store / "cache"))
    subprocess.run([program("git"), "init", "-q"], check=True)
    pre_commit = [sys.executable, "-m", "pre_commit"]
    subprocess.run([*pre_commit, "validate-manifest", ROOT / ".pre-commit-hooks.yaml"], check=True)
    done = subprocess.run([*pre_commit, "run", "--all-files"], capture_output=True, text=True)
    assert (done.returncode) == 1
    assert "breaking wrong-value" in done.stdout
    assert "lumen.rs: missing; run enumcat export" in done.stdout


def test_python_follows_a_relative_import(check):
    macros = "BASE = 1\ndef PLUS(n):\n    return BASE + n\n"
    code = "from .macros import BASE as ONE\nfrom .macros import *\nfrom .gone import X\nLIB_MODE_NEW = ONE\nLIB_MODE_B = PLUS(2)\nLIB_MODE_C = X"
    write_files(Path(), {"pkg/macros.py": macros, "pkg/a.py": code})
    assert [each.value for each in enumcat.check("lib.json", "pkg/a.py").pairs] == [1, 3, None]


def test_paths_may_follow_a_flag(check, cli):
    write_files(Path(), {"a.py": "LIB_MODE_A = 0", "b.py": "LIB_MODE_B = 9"})
    assert cli("check", "lib.json", "--strict", "a.py").code == 0
    assert cli("check", "lib.json", "a.py", "--strict", "b.py").code == 1
    assert "unrecognized arguments: --fast" in cli("check", "lib.json", "a.py", "--fast").err
