"""The user's files are never replaced by mistake, and odd ones get one message and exit 2."""

import os
import subprocess
from pathlib import Path

import pytest

from support import ENUMCAT, write_files

FORMATS = "enum gl_fmt { GL_FMT_RAW_RGB = 1, GL_FMT_RAW_YUV = 2 };"


def configure(cli, export, code=FORMATS):
    config = f"[library.x]\nsource = 'x.h'\n[[library.x.export]]\n{export}\n"
    write_files(Path(), {"x.h": code, "enumcat.toml": config})
    assert cli("refresh").code == 0


@pytest.mark.parametrize(
    ("file", "target"),
    [
        ("own.py", "to = 'python'"),
        ("own.py", "to = 'csv'"),
        *((name, "template = 't.j2'") for name in ("t.j2", "enumcat.toml", "x.h", "output/x/latest.json")),
    ],
)  # fmt: skip
def test_an_export_replaces_neither_an_input_nor_the_users_own_code(cli, file, target):
    write_files(Path(), {"own.py": "answer = 42\n", "t.j2": "{{ library }}\n"})
    configure(cli, f"file = '{file}'\n{target}")
    before = Path(file).read_bytes()
    assert cli("export").code == 2
    assert Path(file).read_bytes() == before


@pytest.mark.parametrize("target", ["python", "c", "rust", "csv"])
def test_an_export_replaces_its_own_earlier_output(cli, target):
    Path("out").touch()
    for code in (FORMATS, FORMATS.replace("2", "7")):
        Path("x.h").write_text(code)
        assert cli("export", "x.h", "--to", target, "-o", "out").code == 0
    assert "7" in Path("out").read_text()


@pytest.mark.parametrize(
    "command", ["extract x.h -o x.h", "diff x.h x.h -o ./x.h", "export x.h --to c -o x.h"]
)
def test_no_output_replaces_an_input(cli, command):
    Path("x.h").write_text(FORMATS)
    assert cli(*command.split()).code == 2
    assert Path("x.h").read_text() == FORMATS


@pytest.mark.parametrize("target", ["to = 'python'", "to = 'c'", "to = 'csv'", "template = 't.j2'"])
def test_a_new_member_cannot_move_the_common_prefix(cli, target):
    Path("t.j2").write_text(
        "{{ enums[0].name }}{% for m in enums[0].members %} {{ m.name }}{% endfor %}"
    )
    export = f"file = 'out'\n{target}\nstrip_prefix = true"
    configure(cli, export)
    cli("export")
    configure(cli, export, FORMATS.replace("}", ", GL_FMT_RAW_NEW = 4 }"))
    assert cli("export").code == 0
    before = Path("out").read_bytes()
    configure(cli, export, FORMATS.replace("}", ", GL_FMT_RGB = 3 }"))
    result = cli("export")
    assert result.code == 2
    assert 'strip_prefix = "GL_FMT_RAW_"' in result.err
    assert Path("out").read_bytes() == before


def test_without_the_file_an_earlier_release_shows_that_a_name_changes_hands(cli):
    config = "[library.x]\nsource = '{release}.h'\nreleases = ['1', '2']\n"
    newer = FORMATS.replace("}", ", GL_FMT_RGB = 3 }")
    write_files(Path(), {"1.h": FORMATS, "2.h": newer, "enumcat.toml": config})
    cli("refresh")
    assert cli("export", "x", "--to", "c", "--strip-prefix", "-o", "out.h").code == 2


def test_a_list_of_prefixes_serves_several_enums(cli):
    code = FORMATS + "enum gl_side { GL_SIDE_UP };"
    configure(cli, "file = 'out'\nto = 'python'\nstrip_prefix = ['GL_FMT_RAW_', 'GL_SIDE_']", code)
    cli("export")
    assert "    RGB = 1" in Path("out").read_text()
    assert "    UP = 0" in Path("out").read_text()


def test_add_keeps_what_is_written_while_it_crawls(cli, serve, tmp_path):
    def edits_the_config(handler):
        if handler.name == "a.html":
            (tmp_path / "enumcat.toml").write_text("[library.mine]\nsource = 'docs'\n")
        handler.serve()

    pages = {"index.html": "<html><a href='a.html'>a</a></html>", "a.html": f"<pre>{FORMATS}</pre>"}
    write_files(tmp_path / "www", pages)
    assert cli("add", "new", serve(tmp_path / "www", edits_the_config).url).code == 0
    assert Path("enumcat.toml").read_text().startswith("[library.mine]")
    assert "[library.new]" in Path("enumcat.toml").read_text()


def test_add_appends_to_a_config_in_latin_1(cli):
    write_files(Path(), {"enumcat.toml": b"# caf\xe9\n", "d\xe9/a.h": FORMATS})
    assert cli("add", "x", "d\xe9").code == 0
    assert cli("refresh").code == 0


@pytest.mark.parametrize(
    "command",
    [
        "check x.h big.py",
        "export x.h --template big.py",
        "refresh --config big.py",
        "show big.json",
    ],
)
def test_a_huge_file_is_refused_with_its_limit(cli, command):
    Path("x.h").write_text(FORMATS)
    for name in ("big.py", "big.json"):
        with Path(name).open("wb") as file:
            file.truncate(2**31)  # It is sparse.
    result = cli(*command.split())
    assert result.code == 2
    assert "MiB, the limit for" in result.err


@pytest.mark.parametrize(("closed", "code"), [(0, 2), (1, 2), (2, 0)])
def test_a_closed_stream_is_no_crash(closed, code):
    done = subprocess.run(
        [*ENUMCAT, "extract", "-"],
        input=FORMATS.encode(),
        capture_output=True,
        preexec_fn=lambda: os.close(closed),
    )
    assert b"Traceback" not in done.stderr
    assert done.returncode == code


@pytest.mark.parametrize(
    "command", ["check x.h {} --format json", "add x {}", "extract x.h --library {}"]
)
def test_a_name_that_is_not_utf_8_gets_one_message(cli, command):
    name = os.fsdecode(b"caf\xe9")
    write_files(Path(), {"x.h": FORMATS, f"{name}/a.h": FORMATS})
    result = cli(*command.format(name).split())
    assert result.code == 2
    assert "is not UTF-8" in result.err


@pytest.mark.parametrize(
    ("above", "code"),
    [("# A licence.\n", 0), ("def mine(): pass\n", 2), ('# It says "', 2)],
    ids=["a comment", "code", "a quote"],
)
def test_only_comments_may_stand_above_the_mark_of_an_export(cli, above, code):
    Path("a.h").write_text("enum E { A };")
    Path("out.py").write_text(above + '"""Written by enumcat. Do not edit."""\n')
    assert cli("export", "a.h", "--to", "python", "-o", "out.py").code == code
