"""The mark on a value that no source code confirms."""

import csv
import io
import json
from pathlib import Path

import pytest

import enumcat
from support import codes, doxygen, member, read, values, write_files

SUMMARY = "Enumerations\n| enum | {} |\n"
LISTING = "Go to the documentation of this file.\n{}"
PAGE = SUMMARY.format("E { A = 1, B, C = B * 2, D = 9 }")


def assumed(catalogue):
    return [m.name for each in catalogue.enums for m in each.members if m.assumed]


@pytest.mark.parametrize(
    ("pages", "options", "marked"),
    [
        ([PAGE], {}, ["B", "C"]),
        ([PAGE, LISTING.format("enum E { A = 1, B, C = B * 2, D = 9 };")], {}, []),
        (
            [PAGE, LISTING.format("enum E { A = 1,\n#if X\nB,\n#endif\nC = B * 2, D = 9 };")],
            {},
            ["B", "C"],
        ),
        ([PAGE], {"pin": {"B": 2}}, []),
        ([PAGE], {"count": ["E"]}, []),
        (["enum E { A = 1, B };"], {}, []),
    ],
)
def test_what_marks_a_value_and_what_clears_the_mark(pages, options, marked):
    catalogue = read(*pages, **options)
    assert (assumed(catalogue), member(catalogue, "B").value, codes(catalogue)) == (marked, 2, [])


def test_assume_false_makes_them_unknown():
    assert values(read(PAGE, assume=False)) == {"A": 1, "B": None, "C": None, "D": 9}


@pytest.fixture
def stored(cli):
    pages = {"1.txt": PAGE, "2.txt": PAGE.replace("A = 1", "A = 2")}
    config = "[library.x]\nsource = '{release}.txt'\nreleases = ['1', '2']\n"
    write_files(Path(), pages | {"enumcat.toml": config})
    return cli("refresh")


def test_the_summary_counts_them_with_one_note(stored, cli):
    assert (stored.err.count("0 unknown values, 2 assumed"), stored.err.count("note: ")) == (2, 1)
    result = cli("extract", "1.txt", "--strict")
    assert result.code == 0
    assert ["assumed" in m for m in json.loads(result.out)["enums"][0]["members"]] == [
        False,
        True,
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("command", "line"),
    [
        ("show x E", "B           3  0x3  counted, assumed"),
        ("find B", "counted, assumed"),
        ("history x B", "changed from 2 to 3 (assumed)"),
        ("diff x", "E::B changes from 2 to 3 (rests on assumed values)"),
        ("diff x", "E::A changes from 1 to 2\n"),
        ("diff x --no-assume", "2 members could not be compared"),
        ("export x --to c", "B = 3, /* (counted) Assumed"),
        ("export x --to python", "B = 3  #: (counted) Assumed"),
        ("export x --to rust", "B = 3, // (counted) Assumed"),
    ],
)
def test_the_mark_goes_wherever_the_value_goes(stored, cli, command, line):
    assert line in cli(*command.split()).out


def test_the_mark_is_data_too(stored, cli):
    rows = csv.DictReader(io.StringIO(cli("export", "x", "--to", "csv").out))
    assert [row["assumed"] for row in rows] == ["", "true", "true", ""]
    assert [(c.member, c.counted, c.assumed) for c in enumcat.diff("x").changes][:2] == [
        ("A", False, False),
        ("B", True, True),
    ]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("A = 1, B = 2, C = 4, D = 8,\nALL = A |\n B", [1, 2, 4, 8, None]),
        ("A = 1, B = 2, C = 3, D = 4, E5", [1, 2, 3, 4, 5]),
        (
            "A = (1 << 20) | 1, B, C = (1 << 20) | 9, D",
            [2**20 + 1, 2**20 + 2, 2**20 + 9, 2**20 + 10],
        ),
        ("A = 1,\n#define HAS_B 1\nB, C", [1, None, None]),
        ("A = 'head', B = 'id  '", [0x68656164, None]),
    ],
)
def test_signs_in_a_summary(body, expected):
    site = doxygen(
        {"a.h": f"/** @file */\nenum class E {{ {body} }};"},
        "EXTRACT_ALL = YES\nVERBATIM_HEADERS = NO",
    )
    assert list(values(enumcat.extract(site)).values()) == expected


@pytest.mark.parametrize("settings", ["", "VERBATIM_HEADERS = NO"])
def test_namesakes_in_two_files_stay_apart(settings):
    files = {
        "a.h": "/** @file */\nenum state { IDLE = 1, BUSY };",
        "b.h": "/** @file */\nenum state { FREE, TAKEN };",
    }
    catalogue = enumcat.extract(doxygen(files, f"EXTRACT_ALL = YES\n{settings}"))
    assert [[(m.name, m.value) for m in each.members] for each in catalogue.enums] == [
        [("FREE", 0), ("TAKEN", 1)],
        [("IDLE", 1), ("BUSY", 2)],
    ]


def test_python_namesakes_on_two_pages_stay_apart():
    pages = (f"class Status(Enum):\n    {a} = auto()\n    {b} = auto()" for a, b in ("AB", "CD"))
    assert values(read(*pages)) == {"A": 1, "B": 2, "C": 1, "D": 2}


def test_each_specialisation_is_checked_against_its_own_definition():
    code = "/** @file */\ntemplate <class T> struct Rank { enum { value = 1, next }; };\ntemplate <> struct Rank<int> { enum { value = 2, next }; };"
    catalogue = enumcat.extract(doxygen({"a.h": code}, "EXTRACT_ALL = YES"))
    assert {e.scope: [m.value for m in e.members] for e in catalogue.enums} == {
        "Rank": [1, 2],
        "Rank<int>": [2, 3],
    }
    assert assumed(catalogue) == []


def test_a_listed_include_is_fetched_too(serve):
    files = {
        "a.h": '/** @file */\n#include "abi.h"\n/** E. */\nenum E { A,\n#if ABI > 1\nB,\n#endif\n#define X(n) n,\n#include "more.def"\nZ };',
        "abi.h": "#define ABI 2\n",
        "more.def": "X(C)\nX(D)\n",
    }
    site = doxygen(files, "EXTRACT_ALL = YES\nSOURCE_BROWSER = YES\nFILE_PATTERNS = *.h *.def")
    catalogue = enumcat.extract(site)
    assert (member(catalogue, "Z").value, assumed(catalogue)) == (4, [])
    assert enumcat.extract(serve(site).url) == catalogue
