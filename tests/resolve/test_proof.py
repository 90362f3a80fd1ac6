"""Inputs that look as if they settled a value, and do not. Each has its true value, or none."""

from pathlib import Path

import pytest

import enumcat
from support import codes, compiled_values, likely, member, read, values, write_files

SUMMARY = "Enumerations\n| enum | {} |\n| enum | Shows {{ S = 1 }} |\n"


def block(label, code):
    return f"# API\n\n```{label}\n{code}\n```\n"


def with_headers(summary, headers):
    write_files(Path("include"), headers)
    found = values(read(SUMMARY.format(summary), values_from="include"))
    del found["S"]
    return found


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({"a.h": "#ifndef DOXYGEN\n#define A 3\n#define B 9\n#else\nenum { A, B };\n#endif"}, [3, 9]),
        ({"a.h": "#ifdef LIB_DOXYGEN_RUN\nenum { A, B };\n#endif"}, [None, None]),
        ({"a.h": "#ifdef FOR_DOCS\nenum { A, B };\n#else\n#define A 3\n#define B 9\n#endif"}, [None, None]),
        ({"a.h": "#ifdef FOR_DOCS\nenum { A, B };\n#else\nconst int A = 3;\nconst int B = 9;\n#endif"}, [None, None]),
        ({"a.h": "#ifdef FOR_DOCS\nenum { A, B };\n#endif", "b.h": "#define A 3\n#define B 9"}, [None, None]),
        ({"a.h": "enum { A, B };\n#define B 9"}, [0, None]),
        ({"a.h": "enum { A, B };\n#define A A\n#define B 1"}, [0, 1]),
        ({"a.h": "#if HAS_IT\nenum { A, B };\n#endif"}, [0, 1]),
        ({"a.h": "enum { A, B };", "b.h": "#define B 9"}, [0, 1]),
    ],
)  # fmt: skip
def test_an_enum_that_may_stand_in_for_other_definitions(headers, expected):
    assert list(with_headers("{ A, B }", headers).values()) == expected


JOB = """
#if {}
#include "os/win.h"
#else
#include "os/posix.h"
#endif
enum job {{ READ, MORE_JOBS END, SIZE = JOB_SIZE }};
"""
WINDOWS = {"os/win.h": "#define MORE_JOBS OVERLAPPED, CONSOLE,\n#define JOB_SIZE 4\n"}
POSIX = {"os/posix.h": "#define MORE_JOBS\n#define JOB_SIZE 8\n"}


def test_a_folder_of_headers_takes_the_includes_that_gcc_takes():
    write_files(Path("include"), {"job.h": JOB.format("defined(_WIN32)"), **WINDOWS, **POSIX})
    found = values(enumcat.extract("include"))
    truth = compiled_values('#include "job.h"', list(found), "gcc", f"-I{Path.cwd()}/include")
    assert list(found) == ["READ", "END", "SIZE"]
    assert list(found.values()) == truth


@pytest.mark.parametrize("condition", ["defined(_WIN32)", "USE_WINDOWS"])
def test_a_macro_from_an_include_that_may_not_be_taken_confirms_nothing(condition):
    found = values(read({"job.h": JOB.format(condition), **WINDOWS}))
    assert found.get("END") is None
    assert found["SIZE"] is None


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("class E(Colour, Enum):\n    A = '#ff0000'", None),
        ("import aenum\nclass E(aenum.Enum):\n    A = 20", None),
        ("from aenum import *\nclass E(Enum):\n    A = 20", None),
        ("class E(Enum, start=3):\n    A = 20", None),
        ("class E(Enum, metaclass=Doubling):\n    A = 20", None),
        ("class E(bytes, Enum):\n    A = 2", None),
        ("@dataclass\nclass Size:\n    n: int\nclass E(Size, Enum):\n    A = 2", None),
        ("class E(Enum):\n    A = 2\n    def __init__(self, n):\n        double(self)", None),
        ("class E(Enum):\n    A = 2\n    def __new__(cls, n):\n        return make(cls, n)", None),
        ("class E(Enum):\n    A = 2\n    def __init__(self, n):\n        self.twice = 2 * n", 2),
        ("class Named:\n    def label(self): ...\nclass E(Named, Enum):\n    A = 2", 2),
        ("@unique\nclass E(IntFlag, boundary=KEEP):\n    A = 2", 2),
        ("from enum import *\nclass E(int, Enum):\n    A = 2", 2),
    ],
)
def test_a_python_initialiser_is_the_value_only_if_no_unseen_code_can_change_it(code, expected):
    assert member(read(block("python", code)), "A").value == expected


def table(*rows):
    head = "<tr><th>Name</th><th>Value</th><th>Bits</th></tr>"
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return read(f"<html><body><h2>Mode enum</h2><table>{head}{body}</table></body></html>")


def test_a_cell_that_spans_rows_holds_for_all():
    catalogue = table("<td>GREY<td rowspan=2>1<td>8", "<td>GRAY<td>8", "<td>RGB<td>2<td>24")
    assert values(catalogue) == {"GREY": 1, "GRAY": 1, "RGB": 2}


def test_a_cell_that_spans_columns_moves_no_other():
    catalogue = table("<td>GREY<td>1<td>8", "<td colspan=2>RESERVED<td>8")
    assert values(catalogue) == {"GREY": 1, "RESERVED": None}


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("<del>3</del><ins>4</ins>", 4),
        ("<s>3</s>", None),
        ("10<sub>16</sub>", None),
        ('7<a href="#note">1</a>', None),
        ('<span style="display: none">100</span>9', 9),
        ("<span hidden>-</span>9", 9),
        ('<span class="sort-key">100</span>9', None),
        ("<code><span>-</span><span>4</span></code>", -4),
    ],
)
def test_digits_of_other_markup_are_not_joined_to_a_number(cell, expected):
    assert values(table(f"<td>A<td>{cell}<td>8", "<td>B<td>5<td>8"))["A"] == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("A = <del>3</del>4, B", {"A": 4, "B": 5}),
        ("A = 7<sup>1</sup>, B", {"A": 7, "B": 8}),
        ("A, <del>OLD,</del> B", {"A": 0, "B": None}),
    ],
)
def test_the_same_holds_in_code(body, expected):
    assert values(read(f"<html><pre>enum E {{ {body} }};</pre></html>")) == expected


def test_an_obfuscated_string_is_restored():
    hidden = bytes([7, *(byte ^ 7 for byte in b"aes@example.org")]).hex()
    link = f'<a data-cfemail="{hidden}">[email&#160;protected]</a>'
    page = f'<html><pre>class E(Enum):\n    A = "{link}"\n</pre></html>'
    assert values(read(page)) == {"A": "aes@example.org"}


def test_an_obfuscated_string_in_text_is_unknown():
    catalogue = read(block("python", 'class E(Enum):\n    A = "[email\xa0protected]"'))
    assert likely(catalogue) == {"A": None}
    assert codes(catalogue) == ["undecodable-value"]


@pytest.mark.parametrize(
    "pages",
    [
        {"a.fbs": "enum Access : ubyte (bit_flags) { Read = 0, Write }"},
        {"a.md": block("", "enum Access : ubyte (bit_flags) { Read = 0, Write };")},
        {"a.md": block("rust", "tags! {\n    pub enum Access { Read = 4, Write = 5 }\n}")},
        {"a.md": block("sorcery", "enum Access { Read, Write };")},
        {"a.vala": "[Flags]\nenum Access { Read, Write };"},
    ],
)
def test_code_with_rules_of_its_own_is_not_read_by_those_of_c(pages):
    found = values(read(pages))
    assert found in ({"Read": None, "Write": None}, {"Read": 1, "Write": 2})


@pytest.mark.parametrize(
    ("label", "string"),
    [
        ("cpp", 'auto s = R"x(\n)" enum Fake { X = 7 };\n)x";'),
        ("rust", 'const S: &str = r#"\nenum Fake { X = 7 }\n"#;'),
        ("typescript", "const s = `\nenum Fake { X = 7 }\n`;"),
        ("java", 'class S { String s = """\nenum Fake { X }\n"""; }'),
    ],
)
def test_an_enum_in_a_string_is_none(label, string):
    catalogue = read(block(label, f"{string}\nenum Mode {{ FAST }};"))
    assert [enum.name for enum in catalogue.enums] == ["Mode"]
