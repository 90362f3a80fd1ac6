import json
import os
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

import enumcat
from enumcat.cli import main, progress
from support import ENUMCAT, PAGES, SITES, Terminal, likely, program, write_files

COMMANDS = [
    "add",
    "extract",
    "refresh",
    "diff",
    "check",
    "history",
    "show",
    "find",
    "export",
    "report",
    "schema",
    "completion",
]
ARMNN = PAGES / "armnn-doxygen.txt"


def test_version():
    assert (
        subprocess.check_output([*ENUMCAT, "--version"], text=True)
        == f"enumcat {enumcat.__version__}\n"
    )


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"examples:\n  enumcat {command}" in capsys.readouterr().out


def test_extract_takes_rules_and_writes_a_file(cli):
    flags = (
        "--library",
        "armnn",
        "--release",
        "1",
        "--drop",
        "LayerType::X",
        "--pin",
        "Status::Failure=0x1",
    )
    code, out, err = cli("extract", ARMNN, "-o", "sub/c.json", "--strict", *flags)
    assert (code, out) == (0, "")
    assert err.splitlines()[1:] == [
        "25 enums, 173 members, 0 unknown values, 79 guesses, from 1 page (doxygen-text)"
    ]
    catalogue = enumcat.load("sub/c.json")
    assert (catalogue.library, catalogue.release, likely(catalogue)["Tile"]) == ("armnn", "1", 74)


def test_strict_fails_on_a_warning_but_still_prints(cli):
    code, out, err = cli("extract", ARMNN, "--strict")
    assert (code, len(json.loads(out)["enums"])) == (1, 25)
    assert err.startswith("warning [macro-placeholder] armnn-doxygen.txt: LayerType")


def test_a_parser_can_be_forced(cli):
    assert json.loads(cli("extract", ARMNN, "--parser", "sphinx-text").out)["generators"] == [
        "Sphinx"
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["extract", "gone.html"], "cannot read gone.html: no such file"),
        (["extract", "manual.pdf"], "manual.pdf is a PDF"),
        (["extract", "ftp://example.org/"], "must start with http"),
        (["extract", "http://"], "not a valid http"),
        (["extract", ARMNN, "--pin", "A"], "should be NAME=VALUE"),
        (["extract", ARMNN, "--pin", "A=010"], "no number"),
        (["extract", ARMNN, "--parser", "doxygen"], "did you mean doxygen-"),
        (["extract"], "required: LOCATION"),
        (["frobnicate"], "invalid choice"),
        (["diff", "other.json", ARMNN], "other.json is not an enumcat catalogue"),
        (["diff", "lumin"], "did you mean lumen? Stored: lumen"),
        (["diff", "lumen@0.9", "lumen@2.0"], "no stored release 0.9. Stored: 1.0, 2.0"),
        (["diff", "other.json"], "needs OLD and NEW"),
        (["history", "lumen", "Rgb42"], "did you mean lumen::PixelFormat::Rgb"),
        (["show", "lumen", "Statsu"], "did you mean lumen::Status?"),
        (["show", "Statsu"], "did you mean lumen::Status?"),
        (["export", "lumen", "Nope", "--to", "c"], "has no enum Nope"),
    ],
)
def test_bad_input_gets_one_message_and_writes_nothing(store, cli, arguments, cause):
    write_files(store, {"manual.pdf": b"%PDF-1.7\n", "other.json": '{"name": "x"}'})
    writes = ["-o", "result"] if arguments[0] in ("extract", "diff", "export") else []
    code, out, err = cli(*arguments, *writes)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert not Path("result").exists()


def test_text_in_no_known_format_says_so(tmp_path, cli):
    write_files(tmp_path, {"note.txt": "Buy milk."})
    code, _, err = cli("extract", "note.txt")
    assert code == 0
    assert "note.txt: it is in no known format" in err


@pytest.mark.parametrize(
    ("level", "code"), [("breaking", 0), ("risky", 0), ("compatible", 1), ("docs", 1), ("never", 0)]
)
def test_fail_on(tmp_path, cli, level, code):
    write_files(tmp_path, {"a.h": "enum E { A };", "b.h": "enum E { A, B };"})
    assert cli("diff", "a.h", "b.h", "--fail-on", level).code == code


def test_each_way_to_name_a_release_gives_the_same_changes(store, cli):
    ways = [
        ("lumen",),
        ("lumen@1.0", "lumen"),
        ("output/lumen/1.0.json", SITES / "doxygen-lumen-2.0"),
    ]
    found = [json.loads(cli("diff", *way, "--format", "json").out) for way in ways]
    assert found[0]["changes"] == found[1]["changes"] == found[2]["changes"] != []
    jsonschema.validate(found[0], json.loads(cli("schema", "diff").out))


def test_history(store, cli):
    traced = json.loads(cli("history", "lumen", "--format", "json").out)
    jsonschema.validate(traced, json.loads(cli("schema", "history").out))
    events = {
        each["member"]: [event["kind"] for event in each["events"]] for each in traced["members"]
    }
    assert events["Grey8"] == ["present"]
    assert events["Rgb565"] == events["Auto"] == ["added"]
    assert events["Rgb24"] == ["present", "value-changed"]
    assert events["Cable"] == ["present", "removed"]
    assert events["STATUS_CANCELLED"] == ["present", "renamed"]
    assert "2.0      renamed from STATUS_CANCELED" in cli("history", "lumen", "STATUS_CANCELED").out


def test_history_follows_an_enum_that_is_renamed_goes_and_comes_back(tmp_path, cli):
    pages = ["enum E { A, B };", "enum F { A, B };", "enum Z { Q };", "enum F { B, A };"]
    write_files(tmp_path, {f"{n}.h": text for n, text in enumerate(pages)})
    Path("enumcat.toml").write_text(
        "[library.x]\nsource = '{release}.h'\nreleases = ['0', '1', '2', '3']"
    )
    cli("refresh")
    (found,) = json.loads(cli("history", "x", "E::A", "--format", "json").out)["members"]
    assert (found["enum"], found["values"]) == ("F", {"0": 0, "1": 0, "3": 1})


def test_show(store, cli):
    assert "lumen    2.0          6       28" in cli("show").out
    assert "lumen::WhiteBalance" in cli("show", "lumen").out
    assert (
        "9223372036854775809  0x8000000000000001  computed"
        in cli("show", "lumen@1.0", "capability").out
    )
    assert "Tungsten" in cli("show", "White*").out


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("rgb5", "2.0      lumen::PixelFormat::Rgb565"),
        ("Status::*BUSY", "1.0, 2.0  lumen::Status::STATUS_BUSY"),
        ("0x65", "STATUS_TIMEOUT"),
        ("0x5", "lumen::Capability::CAN_ZOOM | CAN_FLASH"),
    ],
)
def test_find(store, cli, query, found):
    out = cli("find", query).out
    assert found in out
    assert "Grey16 | " not in out  # Counted members are not flags.


def test_find_suggests_a_name(store, cli):
    assert cli("find", "Tungstn") == (
        0,
        "",
        "nothing matches Tungstn; did you mean lumen::WhiteBalance::Tungsten?\n",
    )


@pytest.mark.parametrize(
    "arguments",
    [("show", "lumen"), ("show", "lumen", "Capability"), ("find", "can"), ("history", "lumen")],
)
@pytest.mark.parametrize("columns", [50, 80])
def test_tables_fit_the_terminal(store, cli, monkeypatch, arguments, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    assert 30 < max(map(len, cli(*arguments).out.splitlines())) <= columns


def test_on_a_terminal_warnings_fold_and_progress_shows(tmp_path, monkeypatch):
    write_files(tmp_path, {f"d/{n}.h": f"enum E{n} {{ A{n} = U }};" for n in range(10)})
    monkeypatch.setattr(sys, "stderr", Terminal())
    monkeypatch.setattr(progress, "_PATIENCE_SECONDS", -1)
    monkeypatch.setenv("TERM", "xterm")
    main(["extract", "d", "-o", "c.json"])
    shown = sys.stderr.getvalue()
    assert shown.count("warning [unknown-value]") == 4
    assert "7 more of this kind (10 in all)" in shown
    assert "10/10" in shown


@pytest.mark.parametrize("plain", ["", "1"])
def test_colour_on_a_terminal_unless_no_color(store, monkeypatch, plain):
    monkeypatch.setattr(sys, "stdout", Terminal())
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", plain)
    main(["diff", "lumen"])
    assert ("\x1b[" in sys.stdout.getvalue()) != bool(plain)


def test_output_is_utf8_under_any_locale():
    hostile = os.environ | {
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
        "PYTHONIOENCODING": "ascii",
    }
    done = subprocess.run(
        [*ENUMCAT, "extract", SITES / "doxygen-traps"], env=hostile, capture_output=True, check=True
    )
    assert "5 µs".encode() in done.stdout


def test_a_closed_pipe_is_silent():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*ENUMCAT, "extract", ARMNN], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_help_loads_no_heavy_library():
    script = "import sys, enumcat.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"lxml", "httpx", "rich", "bs4", "jinja2", "msgspec"} & set(loaded)


def test_bash_completes_a_command(cli):
    Path("complete.bash").write_text(cli("completion", "bash").out)
    script = 'source complete.bash; COMP_WORDS=(enumcat ref); COMP_CWORD=1; _shtab_enumcat; echo "${COMPREPLY[@]}"'
    assert subprocess.check_output([program("bash"), "-c", script], text=True) == "refresh\n"
