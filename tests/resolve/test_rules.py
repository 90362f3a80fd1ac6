import pytest

from support import PAGES, codes, member, read, values

HIDDEN = (PAGES / "megengine-sphinx.txt").read_text(encoding="utf-8")


def test_counting_goes_on_from_a_pin():
    catalogue = read("enum E { A = UNSEEN, B, C = A + 5 };", pin={"E::A": 10})
    found = [(m.value, m.basis) for m in catalogue.enums[0].members]
    assert found == [(10, "pinned"), (11, "counted"), (15, "computed")]
    assert not catalogue.warnings


def test_a_pin_settles_only_itself_where_initialisers_are_hidden():
    found = values(read(HIDDEN, pin={"LiteLogLevel.INFO": 1}), "LiteLogLevel")
    assert found == {"DEBUG": None, "INFO": 1, "WARN": None, "ERROR": None}


def test_a_pin_that_contradicts_the_page_wins_and_warns():
    catalogue = read("enum E { A = 1 };", pin={"A": 2})
    assert values(catalogue) == {"A": 2}
    assert codes(catalogue) == ["pin-conflict"]


def test_vouching_counts_only_the_enums_named():
    catalogue = read(HIDDEN, count=["LiteLog*"])
    assert list(values(catalogue, "LiteLogLevel").values()) == [0, 1, 2, 3]
    assert member(catalogue, "OK").value is None


def test_counting_can_be_switched_off():
    catalogue = read("enum E { A, B = 4, C };", count=False)
    assert values(catalogue) == {"A": None, "B": 4, "C": None}
    assert not catalogue.warnings


def test_drop_takes_a_member_or_a_whole_enum():
    catalogue = read(
        "enum E { Junk, A }; enum F { B = 7 }; enum G { C = B };", drop=["E::Junk", "F"]
    )
    assert values(catalogue) == {"A": 0, "C": 7}


@pytest.mark.parametrize(
    ("rules", "hint"),
    [
        ({"drop": ["Mode::Fats"]}, "did you mean Mode::Fast?"),
        ({"pin": {"Mood::Slow": 1}}, "did you mean Mode::Slow?"),
        ({"count": ["Modes"]}, "did you mean Mode?"),
        ({"drop": ["Fast"]}, "could mean Mode::Fast, Link::Fast"),
    ],
)
def test_a_rule_that_names_no_one_thing_warns_and_changes_nothing(rules, hint):
    page = "enum class Mode { Fast, Slow }; enum class Link { Fast };"
    catalogue = read(page, **rules)
    assert hint in catalogue.warnings[0].message
    assert catalogue.enums == read(page).enums
