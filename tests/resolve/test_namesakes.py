"""Code that only shares an enum's name gives it no value."""

from pathlib import Path

import pytest

from support import codes, read, values, write_files

GODOC = '<html><head><link href="/lib/godoc/style.css"></head>'


def go_page(folder, *members):
    first, *others = (f'<span id="{name}">{name}</span>' for name in members)
    lines = "\n".join([f"{first} Phase = iota", *others])
    files = f'<h3>Package files</h3><p><a href="/src/{folder}/a.go">a.go</a></p>'
    return (
        f"{GODOC}<h1>Package v1</h1>{files}<pre>type Phase int</pre><pre>const (\n{lines}\n)</pre>"
    )


def go_file(*members):
    return "package v1\ntype Phase int\nconst (\n{} Phase = iota\n{}\n)".format(
        members[0], "\n".join(members[1:])
    )


def test_go_packages_of_one_name_stay_apart():
    pages = {
        "pkg/apps/v1/index.html": go_page("apps/v1", "Pending", "Done"),
        "pkg/core/v1/index.html": go_page("core/v1", "Unknown", "Pending", "Done"),
        "src/core/v1/a.go.html": f'{GODOC}<pre><span class="ln"> 1 </span>'
        + go_file("Unknown", "Pending", "Done"),
    }
    found = [[member.value for member in enum.members] for enum in read(pages).enums]
    assert found == [[None, None], [0, 1, 2]]


def test_a_go_enum_takes_its_values_from_its_own_folder():
    sources = {
        "src/apps/v1/a.go": go_file("Pending", "Done"),
        "src/core/v1/a.go": go_file("Unknown", "Pending", "Done"),
    }
    write_files(Path(), sources)
    catalogue = read({"a.html": go_page("apps/v1", "Pending", "Done")}, values_from="src")
    assert values(catalogue) == {"Pending": 0, "Done": 1}


def test_a_grouped_go_constant_of_another_platform_is_seen():
    sources = {
        "src/v1/a.go": go_file("Pending", "Done").replace("iota", "base + iota"),
        "src/v1/b_linux.go": "package v1\nconst (\n\tbase = 10\n)",
        "src/v1/b_windows.go": "package v1\nconst base = 500",
    }
    write_files(Path(), sources)
    catalogue = read({"a.html": go_page("v1", "Pending", "Done")}, values_from="src")
    assert values(catalogue) == {"Pending": None, "Done": None}


@pytest.mark.parametrize(
    ("namespace", "value"), [("Acme.Grpc", 0), ("Acme", None), ("Acme.Grpc.Old", None)]
)
def test_a_namespace_within_another_is_not_that_one(namespace, value):
    page = '<html><head><meta name="docfx:rel" content=""></head>'
    page += '<h1 id="M" data-uid="Acme.Grpc.Mode">Enum Mode</h1><pre>enum Mode</pre>'
    page += '<dl><dt id="M_Low">Low</dt></dl>'
    Path("a.cs").write_text(f"namespace {namespace} {{ public enum Mode {{ Low }} }}")
    assert values(read({"a.html": page}, values_from="a.cs")) == {"Low": value}


def mkdocs(name, *attributes):
    block = '<div class="doc doc-object doc-attribute"><h3 id="{}.{}">{}</h3></div>'
    rows = "".join(block.format(name, text.split()[0], text) for text in attributes)
    return (
        f'<html><div class="doc doc-object doc-class"><h2 id="{name}">{name}</h2>'
        f'<div class="doc-contents"><p>Bases: IntEnum</p><div class="doc-children">{rows}</div></div></div>'
    )


def python_enum(name, *members):
    body = "".join(f"    {member} = auto()\n" for member in members)
    return f"from enum import IntEnum, auto\nclass {name}(IntEnum):\n{body}"


def test_a_python_class_that_has_its_own_page_is_no_other_modules():
    write_files(Path(), {"src/pk/b.py": python_enum("State", "NEW", "IDLE")})
    pages = {f"{m}.html": mkdocs(f"pk.{m}.State", "IDLE = auto()") for m in "ab"}
    catalogue = read(pages, values_from="src")
    assert values(catalogue, "pk.a.State") == {"IDLE": None}
    assert values(catalogue, "pk.b.State") == {"IDLE": 2}


def test_a_python_class_is_not_the_one_that_is_imported_under_its_name():
    sources = {
        "src/pk/__init__.py": "from ._new import ModeV2 as Mode",
        "src/pk/_new.py": python_enum("Mode", "A", "B") + python_enum("ModeV2", "B", "A"),
    }
    write_files(Path(), sources)
    catalogue = read({"a.html": mkdocs("pk.Mode", "A = auto()", "B = auto()")}, values_from="src")
    assert values(catalogue) == {"A": None, "B": None}
    assert "unused-source" in codes(catalogue)


@pytest.mark.parametrize(("module", "value"), [("m", 1), ("other", None)])
def test_without_the_imports_a_class_of_another_module_gives_a_guess(module, value):
    pages = {
        "a.html": mkdocs("pk.m.Kind", "C = Base.A"),
        "b.html": mkdocs(f"pk.{module}.Base", "A = 1"),
    }
    assert values(read(pages), "pk.m.Kind") == {"C": value}


@pytest.mark.parametrize(("module", "value"), [("x.org/own", 4), ("x.org/other", None)])
def test_a_go_import_means_a_folder_of_its_own_module_only(module, value):
    files = {
        "go.mod": "module x.org/own\n",
        "types/a.go": "package types\nconst Base = 4",
        "api/a.go": f'package api\nimport "{module}/types"\ntype Kind int\nconst A Kind = types.Base',
    }
    assert values(read(files)) == {"A": value}


def test_rust_modules_may_all_import_each_other():
    files = {"src/lib.rs": "".join(f"mod m{n};\npub use m{n}::*;\n" for n in range(300))}
    for n in range(300):
        files[f"src/m{n}.rs"] = f"use crate::*;\npub const C{n}: isize = {n};"
    files["src/m0.rs"] += "\npub enum Kind { A = C299 }"
    assert values(read(files)) == {"A": 299}
