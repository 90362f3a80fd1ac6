"""Faults that people have reported with such tools, on the real generators' output."""

import pytest

import enumcat
from support import SITES, codes, enum, likely, member, read, values

TRAPS = SITES / "doxygen-traps"


@pytest.fixture(scope="module")
def doxygen():
    return enumcat.extract(TRAPS)


def test_breathe_without_initialisers_gives_no_value():
    catalogue = enumcat.extract(SITES / "breathe-hidden")
    assert values(catalogue, "Access") == dict.fromkeys(["READ", "WRITE", "RUN", "BOTH"])


def test_summary_and_table_are_merged(doxygen):
    found = [(m.name, m.value, m.description) for m in enum(doxygen, "Access").members]
    assert found == [
        ("READ", 4, "may read"),
        ("WRITE", 2, None),
        ("RUN", 1, "may run for 5 µs"),
        ("BOTH", 6, None),
    ]


def test_an_initialiser_that_spans_lines_comes_from_the_listing(doxygen):
    assert values(doxygen, "Span") == {"SPAN_FIRST": 1, "SPAN_MASK": 14, "SPAN_NEXT": 15}


def test_members_that_vanish_do_not_shift_the_others(doxygen):
    assert values(doxygen, "Pet") == {"PET_NONE": -1, "PET_COUNT": 2}
    assert values(doxygen, "Step") == {"STEP_FIRST": 0, "STEP_LAST": 2}


def test_an_attribute_macro_is_not_a_member(doxygen):
    assert values(doxygen, "Mode") == {"MODE_A": 0, "MODE_B": 1, "MODE_C": 7, "MODE_D": 8}
    alone = enumcat.extract(TRAPS / "traps_8h.html")
    assert likely(alone, "Mode") == {"MODE_A": 0, "MODE_D": None}
    assert any("RETIRED" in warning.message for warning in alone.warnings)


def test_commas_and_braces_within_initialisers(doxygen):
    assert list(values(doxygen, "Token").values()) == [44, None, 125, 8, 9]
    assert member(doxygen, "BIG").expression == "Larger<1, 2>::value"


@pytest.mark.parametrize("name", ["doxygen-traps", "breathe-hidden"])
def test_anonymous_enums_have_no_name(name):
    anonymous = [each for each in enumcat.extract(SITES / name).enums if each.name is None]
    assert [[m.name for m in each.members] for each in anonymous] == [
        ["BUFFER_MIN", "BUFFER_MAX"],
        ["RETRIES"],
    ]


def test_one_name_in_two_scopes(doxygen):
    assert (values(doxygen, "Door")["End"], values(doxygen, "Lamp")["End"]) == (1, 2)


def test_page_order_decides_no_alias():
    hue = enum(enumcat.extract(SITES / "autodoc"), "traps.Hue")
    assert {m.name: (m.value, m.alias_of) for m in hue.members if m.value == 2} == {
        "GRAY": (2, None),
        "GREY": (2, None),
    }
    assert not hue.ordered
    assert member(enumcat.extract(SITES / "mkdocs-source"), "GRAY").alias_of == "GREY"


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


@pytest.mark.parametrize("opening", ["", '<?xml version="1.0" encoding="UTF-8"?>\n'])
def test_utf8_without_a_charset(opening):
    page = f"{opening}<html><body><pre>enum E {{ A /* 5 µs */ }};</pre></body></html>"
    assert member(read(page), "A").description == "5 µs"


def test_an_enum_after_300_nested_divs():
    assert values(read(f"<html><body>{'<div>' * 300}<pre>enum E {{ A = 3 }};</pre>")) == {"A": 3}
