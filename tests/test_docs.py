"""The README and the manual say what the product does."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

import enumcat
from enumcat.changes.model import SEVERITY_OF
from enumcat.cli.arguments import build_parser
from enumcat.config import Config, Library, read_config
from enumcat.parsers import registry
from support import ENUMCAT, ROOT, program, read, values

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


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


def test_make_run_prints_the_readmes_diff(clone, tmp_path):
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
    summary, diff, _ = done.stdout.split("\n\n")
    assert "25 enums, 173 members" in summary
    assert diff in (ROOT / "README.md").read_text(encoding="utf-8")
    assert (tmp_path / "report.html").exists()


@pytest.mark.parametrize("block", blocks("pycon"))
def test_python_examples(clone, block):
    example = doctest.DocTestParser().get_doctest(block, {}, "docs", None, 0)
    result = doctest.DocTestRunner().run(example)
    assert (result.failed, bool(result.attempted)) == (0, True)


@pytest.mark.parametrize("block", blocks("toml"))
def test_configuration_examples_are_valid(block):
    Path("enumcat.toml").write_text(block, encoding="utf-8")
    assert read_config(Path("enumcat.toml")).library


def test_the_example_parser_works(monkeypatch):
    namespace = {}
    exec(blocks("python")[0].values[0], namespace)
    monkeypatch.setattr(registry, "PARSERS", (namespace["TabledocHtml"](), *registry.PARSERS))
    page = (
        '<table class="tabledoc-enum"><caption>E</caption><tr><td>A<td>1 + 1<tr><td>B<td></table>'
    )
    assert values(read(page), "E") == {"A": 2, "B": None}


def test_each_rule_has_a_true_before_and_after():
    rows = re.findall(
        r"(?m)^\| `([a-z-]+)` \| (\w+) \|.*\| `(enum.*)` \| `(enum.*)` \|$", text("changes.md")
    )
    assert {kind for kind, *_ in rows} == set(SEVERITY_OF)
    for kind, severity, old, new in rows:
        assert (kind, severity) in [
            (c.kind, c.severity) for c in enumcat.diff(read(old), read(new)).changes
        ]


def test_every_public_name_key_and_flag_is_documented():
    assert all(getattr(enumcat, name) and f"`{name}" in text("api.md") for name in enumcat.__all__)
    keys = {*Config.__struct_fields__, *Library.__struct_fields__} - {"library"}
    assert [key for key in keys if f"`{key}`" not in text("refresh.md")] == []
    commands = build_parser()._subparsers._group_actions[0].choices
    flags = {flag for command in commands.values() for flag in command._option_string_actions}
    assert [word for word in {*commands, *flags} - {"-h"} if word not in text("commands.md")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
