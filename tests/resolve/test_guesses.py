"""What only looks right is a guess, and no value."""

import csv
import io
import json
from pathlib import Path

import pytest

import enumcat
from support import codes, doxygen, likely, member, read, values, write_files

SUMMARY = "Enumerations\n| enum | {} |\n"
LISTING = "Go to the documentation of this file.\n{}"
PAGE = SUMMARY.format("E { A = 1, B, C = B * 2, D = 9 }")


def guessed(catalogue):
    return [m.name for each in catalogue.enums for m in each.members if m.guess is not None]


@pytest.mark.parametrize(
    ("pages", "options", "guesses"),
    [
        ([PAGE], {}, ["B", "C"]),
        ([PAGE, LISTING.format("enum E { A = 1, B, C = B * 2, D = 9 };")], {}, []),
        ([PAGE], {"pin": {"B": 2}}, []),
        ([PAGE], {"count": ["E"]}, []),
        ([PAGE], {"assume": True}, []),
        (["enum E { A = 1, B };"], {}, []),
    ],
)
def test_what_makes_a_guess_and_what_confirms_it(pages, options, guesses):
    catalogue = read(*pages, **options)
    assert guessed(catalogue) == guesses
    assert member(catalogue, "B").value_or_guess == 2
    assert codes(catalogue) == []


def test_a_guess_is_no_value():
    catalogue = read(PAGE)
    assert values(catalogue) == {"A": 1, "B": None, "C": None, "D": 9}
    assert member(catalogue, "B").basis == "unknown"
    with pytest.raises(LookupError):
        catalogue.enum("E").by_value(2)


def test_assume_takes_guesses_for_values_and_marks_them():
    found = member(read(PAGE, assume=True), "B")
    assert (found.value) == 2
    assert (found.basis) == "counted"
    assert found.guess is None
    assert found.assumed is True


def test_vouching_for_one_enum_confirms_no_guess_of_another():
    other = SUMMARY.format("F { P = B + 10, Q }")
    assert guessed(read(PAGE, other, count=["F"])) == ["B", "C", "P", "Q"]


def test_a_pin_corrects_a_guess_without_a_warning():
    assert codes(read(PAGE, pin={"B": 5})) == []


def test_the_arm_that_the_pages_show_is_not_chosen():
    listing = LISTING.format("enum E { A = 1,\n#if X\nB,\n#endif\nC = B * 2, D = 9 };")
    catalogue = read(PAGE, listing)
    assert likely(catalogue) == {"A": 1, "B": None, "C": None, "D": 9}
    assert codes(catalogue) == ["undecided-if"]


@pytest.fixture
def stored(cli):
    pages = {"1.txt": PAGE, "2.txt": PAGE.replace("A = 1", "A = 2")}
    config = "[library.x]\nsource = '{release}.txt'\nreleases = ['1', '2']\n"
    write_files(Path(), pages | {"enumcat.toml": config})
    return cli("refresh")


def test_the_summary_counts_guesses_with_one_note(stored, cli):
    assert stored.err.count("0 unknown values, 2 guesses") == 2
    assert stored.err.count("note: ") == 1
    assert cli("extract", "1.txt", "--strict").code == 0


@pytest.mark.parametrize(
    ("command", "line"),
    [
        ("show x E", "B          3?       guess"),
        ("find 3", "E::B       3?  guess"),
        ("history x B", "changed from 2 to 3 (guess)"),
        ("diff x", "risky       value-changed  E::B changes from 2 to 3 (based on a guess)"),
        ("diff x", "breaking    value-changed  E::A changes from 1 to 2\n"),
        ("diff x --assume", "breaking    value-changed  E::B changes from 2 to 3"),
        ("export x --to c", "/* B is left out: its value is only a guess. */"),
        ("export x --to python", "# B is left out: its value is only a guess."),
        ("export x --to rust", "// B is left out: its value is only a guess."),
    ],
)
def test_a_guess_is_shown_as_one(stored, cli, command, line):
    assert line in cli(*command.split()).out


def test_code_that_leaves_a_guess_out_warns(stored, cli):
    result = cli("export", "x", "--to", "c", "--strict")
    assert "left out B, C, since the value is only a guess" in result.err
    assert result.code == 1


def test_a_guess_is_data_too(stored, cli):
    rows = csv.DictReader(io.StringIO(cli("export", "x", "--to", "csv").out))
    assert [(row["value"], row["guess"]) for row in rows][:2] == [("2", ""), ("", "3")]
    changes = {change.member: change for change in enumcat.diff("x").changes}
    assert not changes["A"].assumed
    assert changes["B"].assumed
    (history,) = json.loads(cli("history", "x", "B", "--format", "json").out)["members"]
    assert history["values"] == {"1": None, "2": None}
    assert history["guesses"] == {"1": 2, "2": 3}


@pytest.mark.parametrize("order", [1, -1])
def test_a_guess_that_equals_the_other_sides_value_is_no_change(order):
    sides = [read(PAGE), read(PAGE, count=["E"])][::order]
    assert enumcat.diff(*sides).changes == ()


def test_a_shift_of_guesses_fails_by_default():
    assert enumcat.diff(read(PAGE), read(PAGE.replace("B,", "N, B,"))).fails()


@pytest.mark.parametrize(("flags", "value"), [([], 3), (["--no-assume"], None)])
def test_no_assume_overrides_the_config(stored, cli, flags, value):
    Path("enumcat.toml").write_text(Path("enumcat.toml").read_text() + "assume = true\n")
    cli("refresh", *flags)
    assert member(enumcat.load("x"), "B").value == value


def test_check_counts_agreement_with_a_guess_as_compared(stored):
    Path("e.py").write_text("# enumcat: mirrors E\nB = 3\nC = 6\n")
    result = enumcat.check("x", "e.py")
    assert result.compared == 2
    assert not result.fails()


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
    assert list(likely(enumcat.extract(site)).values()) == expected


@pytest.mark.parametrize("settings", ["", "VERBATIM_HEADERS = NO"])
def test_namesakes_in_two_files_stay_apart(settings):
    files = {
        "a.h": "/** @file */\nenum state { IDLE = 1, BUSY };",
        "b.h": "/** @file */\nenum state { FREE, TAKEN };",
    }
    catalogue = enumcat.extract(doxygen(files, f"EXTRACT_ALL = YES\n{settings}"))
    assert [[(m.name, m.value_or_guess) for m in each.members] for each in catalogue.enums] == [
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
    assert guessed(catalogue) == []


def test_a_listed_include_is_fetched_too(serve):
    files = {
        "a.h": '/** @file */\n#include "abi.h"\n/** E. */\nenum E { A,\n#if ABI > 1\nB,\n#endif\n#define X(n) n,\n#include "more.def"\nZ };',
        "abi.h": "#define ABI 2\n",
        "more.def": "X(C)\nX(D)\n",
    }
    site = doxygen(files, "EXTRACT_ALL = YES\nSOURCE_BROWSER = YES\nFILE_PATTERNS = *.h *.def")
    catalogue = enumcat.extract(site)
    assert member(catalogue, "Z").value == 4
    assert enumcat.extract(serve(site).url) == catalogue
