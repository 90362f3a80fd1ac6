import pytest

import enumcat
from support import SITES, codes, likely, member, read, values, write_files

SUMMARY = "Enumerations\n| enum | {} |\n"
LISTING = "Go to the documentation of this file.\n{}"


@pytest.mark.parametrize(
    ("summary", "listing", "expected"),
    [
        ("E { A = 1, B, C }", "enum E { A = 1, B = 2 *\n 2, C };", [1, 4, 5]),
        ("E { A, C }", "enum E { A, B, C };", [0, 2]),
        ("E { A, B, C }", "enum E { A,\n#ifdef X\nB,\n#else\nP, Q,\n#endif\nC };", [0, None, None]),
        ("E { A, C }", "enum E { A,\n#ifdef X\nB,\n#endif\nC };", [0, None]),
        ("E { A = 2 }", "enum E {\n#if X\nA = 1\n#else\nA = 2\n#endif\n};", [None]),
        ("E { A, B }", 'enum E {\n#include "more.def"\nA, B };', [None, None]),
        ("E { One, Two, Last }", "enum E { ALL(ITEM)\n Last };", [0, 1, 2]),
        ("E { X, One, Two }", "enum E { X, One, Two };", [0, 1, 2]),
        ("E { X, One, Two }", "enum E {\n#define X(n) n,\nLIST\n#undef X\nLast };", [0, 1]),
        ("E { A = (1 << 3), B }", "enum E { A = BIT(3), B };", [8, 9]),
        (
            "E { A = 1 }",
            "#if X\n#define N 1\n#else\n#define N 2\n#endif\nenum E { A = N };",
            [None],
        ),
        ("E { A = 1, B }", "enum E { A = 2, B };", [None, None]),
        (
            "a::E { A, B }",
            "namespace b { enum E { Z, A, B }; } namespace a { enum E { A, B }; }",
            [0, 1],
        ),
        ("t { A, B }", "typedef enum tag { Z, A, B } t;", [1, 2]),
    ],
)
def test_the_listing_decides_the_values(summary, listing, expected):
    catalogue = read(
        SUMMARY.format(summary) + "| enum | Shows { S = 1 } |", LISTING.format(listing)
    )
    (found,) = (each for each in catalogue.enums if each.name != "Shows")
    listed = [m.value_or_guess for m in found.members]
    assert listed == expected
    assert found.source.listing == "1.txt"


def test_a_listing_adds_no_enum():
    catalogue = read(SUMMARY.format("E { A = 1 }"), LISTING.format("enum Private { P };"))
    assert values(catalogue) == {"A": 1}


def test_one_initialiser_proves_the_setting_for_its_location_only(tmp_path):
    bare, proof = SUMMARY.format("E { A, B }"), SUMMARY.format("F { C = 1 }")
    write_files(tmp_path, {"one/bare.txt": bare, "two/proof.txt": proof})
    assert values(read(bare)) == {"A": None, "B": None}
    assert likely(read(bare, proof), "E") == {"A": 0, "B": 1}
    assert values(read(bare, "enum F { C = 1 };"), "E") == {"A": None, "B": None}
    assert values(enumcat.extract("one", "two"), "E") == {"A": None, "B": None}


def test_a_summary_that_lacks_a_member_of_its_table_is_not_counted():
    page = SUMMARY.format("E { A = 1, C }") + "| enum E |\n| Enumerator | |\n| B | Bee. |\n| C | |"
    assert values(read(page)) == {"A": 1, "B": None, "C": None}


def test_a_member_without_an_initialiser_in_a_list_of_bits_is_not_counted():
    page = SUMMARY.format("E { A = 1 << 0, B = 1 << 1, MASK }")
    assert member(read(page), "MASK").value is None
    assert codes(read(page)) == ["dropped-initialiser"]
    assert member(read(page, count=["E"]), "MASK").value == 3


@pytest.mark.parametrize(
    ("members", "expected"),
    [
        ("X, One, Two, Z = 9", {"X": None, "One": None, "Two": None, "Z": 9}),
        ("X, Y, Width = 2", {"X": 0, "Y": 1, "Width": 2}),
        ('A = 1, OLD =("why") = 6, B', {"A": 1, "B": None}),
        ("E_A = 1, E_B = 2, E_A = 1, E_B = 3", {"E_A": 1, "E_B": None}),
    ],
)
def test_traces_of_macros_stop_the_counting(members, expected):
    catalogue = read(SUMMARY.format(f"E {{ {members.replace('Z =', 'Last =')} }}"))
    assert list(likely(catalogue).values()) == list(expected.values())


def test_a_placeholder_is_dropped_if_the_site_shows_the_macro():
    page = "| #define | X(name) name, |\n" + SUMMARY.format("E { X, One, Two, Last = Two }")
    assert likely(read(page)) == {"One": 0, "Two": 1, "Last": 1}


def test_an_enum_on_two_pages_appears_once_with_the_best_of_each():
    catalogue = read("enum E { A, B = 0x10 };", "enum E { A, /**< First. */ B = 16 };")
    assert values(catalogue, "E") == {"A": 0, "B": 16}
    assert member(catalogue, "A").description == "First."
    assert not catalogue.warnings


@pytest.mark.parametrize("other", ["enum E { A = 1, B = 3, C };", "enum E { A = 1, C, B };"])
def test_pages_that_disagree_give_no_value(other):
    catalogue = read("enum E { A = 1, B = 2, C };", other)
    assert member(catalogue, "C").value is None
    assert codes(catalogue) == ["conflicting-pages"]


def test_enums_that_only_share_a_name_stay_apart():
    catalogue = read("enum Type { None, Red, Blue };", "enum Type { None, Cat, Dog };")
    assert [len(each.members) for each in catalogue.enums] == [3, 3]


def test_two_releases_in_one_folder_are_kept_apart_with_a_warning():
    catalogue = enumcat.extract(SITES / "doxygen-lumen-1.0", SITES / "doxygen-lumen-2.0")
    formats = [each for each in catalogue.enums if each.name == "lumen::PixelFormat"]
    assert sorted(m.value for each in formats for m in each.members if m.name == "Rgb24") == [2, 3]
    assert "conflicting-pages" in codes(catalogue)


def test_a_brief_with_a_semicolon_does_not_make_a_summary_into_code():
    page = "Enumerations\nenum E { A, B }\nModes; see below. More...\n"
    assert values(read(page)) == {"A": None, "B": None}


def test_two_pieces_of_code_that_count_differently_conflict():
    catalogue = read("enum State { IDLE, RUN };", "enum State { IDLE = 1, RUN };")
    assert (values(catalogue), len(catalogue.warnings)) == ({"IDLE": None, "RUN": None}, 1)
    assert values(read("enum State { IDLE, RUN };", "enum State { IDLE = 0, RUN };")) == {
        "IDLE": 0,
        "RUN": 1,
    }
