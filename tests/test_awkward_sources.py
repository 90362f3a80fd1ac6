"""Real generators on awkward sources. A value that is not marked must be gcc's or the interpreter's."""

import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import enumcat
from awkward import Headers, module
from support import compiled_values, doxygen, program, write_files

pytestmark = pytest.mark.slow

# `make fuzz` sets SEEDS.
pytestmark = pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "1"))))

ALL = "EXTRACT_ALL = YES\n"
NO_LISTING = "VERBATIM_HEADERS = NO\n"
DOXYGEN_SETTINGS = {
    "default": "",
    "all": ALL,
    "expanded": ALL + "MACRO_EXPANSION = YES\nSOURCE_BROWSER = YES\nFILE_PATTERNS = *.h *.def\n",
    "another build": ALL + "PREDEFINED = EXTRA _WIN32 LEVEL=1\nSHOW_ENUM_VALUES = YES\n",
    "hidden": ALL + "MAX_INITIALIZER_LINES = 0\nSTRIP_CODE_COMMENTS = NO\n",
    "no listing": ALL + NO_LISTING,
    "no listing, expanded": ALL + NO_LISTING + "MACRO_EXPANSION = YES\n",
}


def confirmed(catalogue):
    return [(e, m) for e in catalogue.enums for m in e.members if m.value is not None]


def check_against_gcc(catalogue, folder, *flags, excused=()):
    """Returns how many values were checked."""
    command = [program("g++"), "-E", "-P", "-x", "c++", *flags, folder / "awkward.h"]
    compiled = set(re.findall(r"\w+", subprocess.check_output(command, text=True)))
    ours = {}
    for enum, member in confirmed(catalogue):
        owner = re.sub(r"^(T\d+)(?:<T>)?$", r"\1<char>", enum.name or enum.scope or "")
        if member.name in compiled and member.name not in excused and "SLOT" not in member.name:
            ours[f"(int){owner}::{member.name}"] = member.value
    truth = compiled_values(f'#include "{folder}/awkward.h"', list(ours), "g++", *flags)
    wrong = {
        name: (ours[name], true)
        for name, true in zip(ours, truth, strict=True)
        if ours[name] != true
    }
    assert wrong == {}
    return len(ours)


def check_with_headers(site, folder):
    catalogue = enumcat.extract(site, values_from=folder, define={"EXTRA": False})
    assert [each.message for each in catalogue.warnings if each.code == "source-mismatch"] == []
    members = sum(len(enum.members) for enum in catalogue.enums)
    assert check_against_gcc(catalogue, folder) > 0.75 * members


@pytest.mark.parametrize("settings", DOXYGEN_SETTINGS.values(), ids=DOXYGEN_SETTINGS)
def test_doxygen(seed, settings):
    headers = Headers(seed)
    site = doxygen(headers.files, settings)
    catalogue, folder = enumcat.extract(site), site.parent / "src"
    if NO_LISTING in settings:
        assert check_against_gcc(catalogue, folder, excused=headers.signless) > 10
    else:
        assert check_against_gcc(catalogue, folder) > 50
        check_against_gcc(catalogue, folder, "-DEXTRA")
    check_with_headers(site, folder)


def sphinx(files):
    write_files(Path("docs"), files)
    subprocess.run(
        [sys.executable, "-m", "sphinx", "-q", "docs", "site"], check=True, capture_output=True
    )
    return "site"


def test_breathe(seed):
    headers = Headers(seed)
    built = doxygen(headers.files, ALL + "GENERATE_XML = YES\nGENERATE_HTML = NO").parent
    conf = (
        f"extensions = ['breathe']\nbreathe_projects = {{'p': {str(built / 'xml')!r}}}\n"
        "breathe_default_project = 'p'\nbreathe_show_enumvalue_initializer = True\n"
    )
    site = sphinx({"conf.py": conf, "index.rst": "API\n===\n\n.. doxygenfile:: awkward.h\n"})
    catalogue = enumcat.extract(site)
    assert check_against_gcc(catalogue, built / "src", excused=headers.signless) > 10
    check_with_headers(site, built / "src")


def check_against_the_interpreter(catalogue, *, shows_source):
    classes = runpy.run_path("src/lib.py")
    checked = 0
    for enum, member in confirmed(catalogue):
        true = classes[enum.name.rpartition(".")[2]].__members__.get(member.name)
        if true is not None:
            assert (enum.name, member.name, member.value) == (enum.name, member.name, true.value)
            checked += 1
        elif shows_source:
            assert member.name.startswith("ONLY")
    return checked


@pytest.fixture
def library(seed):
    """Some seeds make a class that Python refuses, so the next are tried."""
    for attempt in range(1000):
        write_files(Path("src"), {"lib.py": module(1000 * seed + attempt)})
        if subprocess.run([sys.executable, "src/lib.py"], capture_output=True).returncode == 0:
            return Path("src").absolute()
    raise AssertionError("no module runs")


@pytest.mark.parametrize(
    "options",
    [
        "show_source: true",
        "show_source: false",
        "show_source: false, separate_signature: true, show_if_no_docstring: true",
    ],
)
def test_mkdocstrings(library, options):
    plugin = f"- mkdocstrings: {{handlers: {{python: {{paths: [src], options: {{{options}}}}}}}}}"
    write_files(
        Path(), {"mkdocs.yml": f"site_name: S\nplugins:\n{plugin}\n", "docs/index.md": "::: lib\n"}
    )
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "-q"], check=True, capture_output=True)
    shows_source = "true" in options.split(",")[0]
    assert check_against_the_interpreter(enumcat.extract("site"), shows_source=shows_source) > 5
    assert (
        check_against_the_interpreter(enumcat.extract("site", values_from="src"), shows_source=True)
        > 20
    )


@pytest.mark.parametrize("extensions", ["", "'sphinx.ext.viewcode'"])
def test_autodoc(library, extensions, serve):
    conf = f"import sys\nsys.path.insert(0, {str(library)!r})\nextensions = ['sphinx.ext.autodoc', {extensions}]\n"
    index = (
        "API\n===\n\n.. automodule:: lib\n   :members:\n   :undoc-members:\n   :show-inheritance:\n"
    )
    catalogue = enumcat.extract(sphinx({"conf.py": conf, "index.rst": index}))
    assert check_against_the_interpreter(catalogue, shows_source=bool(extensions)) > 60
    assert enumcat.extract(serve(Path("site").absolute()).url) == catalogue
