"""The README and the manual say what the product does."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

import enumcat
from enumcat.catalogue.codes import WarningCode
from enumcat.changes.model import SEVERITY_OF
from enumcat.cli.arguments import build_parser
from enumcat.parsers import registry
from enumcat.project.config import Config, Library, read_config
from support import ENUMCAT, ROOT, program, read, values, write_files

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = build_parser()._subparsers._group_actions[0].choices


def text(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(language):
    return [
        pytest.param(block, id=f"{page.name}-{at}")
        for page in PAGES
        for at, block in enumerate(
            re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))
        )
    ]


@pytest.fixture
def clone(tmp_path):
    for name in ("fixtures", "output"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "enumcat.toml", tmp_path)


@pytest.mark.parametrize("block", blocks("console"))
def test_commands_print_what_is_shown(clone, block):
    steps = re.findall(r"(?m)^\$ enumcat (.*)\n((?:(?!\$ ).*\n)*)", block)
    assert steps
    for command, shown in steps:
        done = subprocess.run(
            [*ENUMCAT, *shlex.split(command)],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        assert (done.returncode, done.stdout) == (0, shown)


def test_make_run_prints_what_the_readme_shows(clone, tmp_path):
    shutil.rmtree("output")
    environment = {name: value for name, value in os.environ.items() if not name.startswith("MAKE")}
    # The set-up is taken as done, and the recipe runs on this interpreter's enumcat.
    command = [
        program("make"),
        "-f",
        ROOT / "Makefile",
        "-o",
        ".venv/.run",
        f"BIN={Path(ENUMCAT[0]).parent}",
        "run",
    ]
    done = subprocess.run(
        command, env=environment, capture_output=True, encoding="utf-8", check=True
    )
    summary, diff, check = re.split("\n\n+", done.stdout)
    assert "25 enums, 173 members" in summary
    assert diff in (ROOT / "README.md").read_text(encoding="utf-8")
    assert "breaking wrong-value" in check
    assert check in (ROOT / "README.md").read_text(encoding="utf-8")
    assert (tmp_path / "report.html").exists()


@pytest.mark.parametrize("block", blocks("pycon"))
def test_python_examples(clone, block):
    example = doctest.DocTestParser().get_doctest(block, {}, "docs", None, 0)
    result = doctest.DocTestRunner().run(example)
    assert result.failed == 0
    assert result.attempted


@pytest.mark.parametrize("block", blocks("toml"))
def test_configuration_examples_are_valid(block):
    Path("enumcat.toml").write_text(block, encoding="utf-8")
    assert read_config(Path("enumcat.toml")).library


def test_the_example_generator_reads_and_crawls(tmp_path, monkeypatch, serve):
    def table(name):
        return f'<table class="tabledoc"><caption>{name}</caption><tr><td>A<td>1 + 1<tr><td>B<td></table>'

    site = {
        "index.html": '<p class="tabledoc"><a href="guide.html">Guide</a></p>',
        "enums.txt": "Tabledoc index\nunlinked.html\n",
        "unlinked.html": table("E"),
        "guide.html": "<p>No enum here.</p>",
    }
    write_files(tmp_path / "www", site)
    write_files(tmp_path, {"tabledoc.py": blocks("python")[0].values[0]})
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(registry, "FOR_HTML", (*registry.FOR_HTML, "tabledoc:TabledocHtml"))
    server = serve(tmp_path / "www")
    catalogue = enumcat.extract(server.url)
    assert (values(catalogue, "E"), catalogue.generators) == ({"A": 2, "B": None}, ("Tabledoc",))
    assert sorted(server.paths(200)) == ["", "enums.txt", "unlinked.html"]


@pytest.fixture
def tutorial_url(tmp_path):
    """The server that the tutorial starts, on a port that is free."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "demo/www")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_the_tutorial(clone, tmp_path, tutorial_url):
    checker = doctest.OutputChecker()
    for kind, block in re.findall(r"(?ms)^```(sh|shell-session)\n(.*?)^```", text("tutorial.md")):
        if kind == "sh":
            script = re.sub(r"(?m)^python3 -m http.server.*", "", block)
            subprocess.run(["sh", "-ec", script], check=True)
            os.chdir(tmp_path / "demo")
        for command, shown in re.findall(r"(?m)^\$ enumcat (.*)\n((?:(?!\$ ).*\n)*)", block):
            arguments = shlex.split(command.replace("http://127.0.0.1:8000/", tutorial_url))
            done = subprocess.run(
                [*ENUMCAT, *arguments], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
            )
            assert checker.check_output(shown, done.stdout, doctest.ELLIPSIS), done.stdout
    assert done.returncode == 0


def test_each_warning_has_its_remedy():
    rows = re.findall(r"(?m)^\| (`[a-z-]+`[^|]*)\|[^|]+\|[^|]+\|$", text("catalogue.md"))
    assert set(WarningCode) - code_words("".join(rows)) == {WarningCode.NOT_COUNTED}


def test_each_rule_has_a_true_before_and_after():
    rows = re.findall(
        r"(?m)^\| `([a-z-]+)` \| (\w+) \|.*\| `(enum.*)` \| `(enum.*)` \|$", text("changes.md")
    )
    assert {kind for kind, *_ in rows} == set(SEVERITY_OF)
    for kind, severity, old, new in rows:
        assert (kind, severity) in [
            (c.kind, c.severity) for c in enumcat.diff(read(old), read(new)).changes
        ]


def code_words(markdown):
    """The whole words within backticks, so that `--in` is not found in `--include`."""
    spans = re.findall(r"`([^`]+)`", re.sub(r"(?ms)^```.*?^```", "", markdown))
    return {word for span in spans for word in re.findall(r"[\w-]+", span)}


def test_every_public_name_and_key_is_documented():
    assert set(enumcat.__all__) - code_words(text("api.md")) == set()
    keys = {*Config.__struct_fields__, *Library.__struct_fields__} - {"library"}
    first_cells = "".join(re.findall(r"(?m)^\|([^|]*)\|", text("config.md")))
    assert keys - code_words(first_cells) == set()


@pytest.mark.parametrize("name", COMMANDS)
def test_every_flag_is_documented_under_its_command(name):
    (section,) = re.findall(rf"(?ms)^## {name}\n(.*?)(?=^## |\Z)", text("commands.md"))
    flags = {flag for flag in COMMANDS[name]._option_string_actions if flag.startswith("--")}
    assert flags - {"--help", "--config"} - code_words(section) == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
