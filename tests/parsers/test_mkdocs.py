"""MkDocs, with mkdocstrings or MkDoxy."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import enumcat
from support import (
    SITES,
    SOURCES,
    against_gcc,
    codes,
    enum,
    outline,
    program,
    read,
    values,
    write_files,
)


def entry(kind, identifier, signature, body=""):
    return f'<dl class="{kind}"><dt id="{identifier}">{signature}</dt><dd>{body}</dd></dl>'


def attribute(name, shown="", body=""):
    return entry("py attribute", f"m.E.{name}", name + shown, body)


LUMEN = SOURCES / "lumen-1.0"


def run_module(*arguments):
    subprocess.run([sys.executable, "-m", *arguments], check=True, capture_output=True)


TRAPS = SITES / "doxygen-traps"


@pytest.fixture(scope="module")
def traps():
    return enumcat.extract(TRAPS)


@pytest.mark.parametrize(
    ("shown", "value"), [("1 << 4 - 1", None), ("(1 << 4) - 1", 15), ("1 << 2 | 1 << 3", 12)]
)
def test_older_mkdocstrings_drops_brackets(shown, value):
    catalogue = read(f"m.E\nBases: IntEnum\nA = {shown} class-attribute\n")
    assert values(catalogue) == {"A": value}
    assert codes(catalogue) == ([] if value else ["unknown-value"])


@pytest.mark.parametrize("theme", ["mkdocs", "readthedocs"])
def test_mkdoxy_agrees_with_gcc(serve, theme):
    program("doxygen")
    shutil.copytree(LUMEN, "src")
    plugin = "{mkdoxy: {projects: {api: {src-dirs: src, full-doc: true}}}}"
    config = f"site_name: x\ntheme: {theme}\nplugins: [{plugin}]\n"
    write_files(Path(), {"mkdocs.yml": config, "docs/index.md": "# Home"})
    run_module("mkdocs", "build")
    catalogue = enumcat.extract("site")
    ours, truth = against_gcc(catalogue, LUMEN / "lumen.h")
    assert (ours, len(ours)) == (truth, 23)
    assert enum(catalogue, "lumen::Status").description == "What a call returns."
    assert outline(enumcat.extract(serve(Path("site").resolve()).url)) == outline(catalogue)


def test_auto_needs_the_source_block():
    with_source = enumcat.extract(SITES / "mkdocs-source")
    assert values(with_source, "traps.Access") == {"READ": 1, "WRITE": 2, "RUN": 4, "BOTH": 3}
    without = enumcat.extract(SITES / "mkdocs-signatures")
    assert set(values(without, "traps.Access").values()) == {None}
    assert "unordered-auto" in codes(without)


@pytest.mark.parametrize("name", ["autodoc", "mkdocs-source"])
def test_a_tuple_is_one_member_and_a_plain_class_no_enum(name):
    catalogue = enumcat.extract(SITES / name)
    assert [(m.name, m.value, m.expression) for m in enum(catalogue, "traps.Kind").members] == [
        ("TEXT", None, "(1, 'a, b')")
    ]
    assert "MODE" not in values(catalogue)
