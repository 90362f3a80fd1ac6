"""Constants whose names only resemble a member's, and groups that only resemble an enum."""

from pathlib import Path

import pytest

import enumcat
from support import read

UPSTREAM = """
enum oven_error { OVEN_OK, OVEN_ERROR = -1, OVEN_ENOTFOUND = -3, OVEN_EBUSY = -4 };
enum oven_mode { OVEN_MODE_GRILL, OVEN_MODE_FAN, OVEN_MODE_FAN_V, OVEN_MODE_DEFROST, OVEN_MODE_PYRO };
"""
MODES = "enum Mode { Grill, Fan, VerticalFan, Defrosting, Clean }"


def checked(name, code, upstream=UPSTREAM):
    Path(name).write_text(code)
    return enumcat.check(read(upstream), [name])


def pairs(result):
    return {pair.name: pair.member for pair in result.pairs}


def faults(result):
    return [(found.kind, found.name) for found in result.findings if found.name]


def test_within_a_mirror_words_may_be_shortened_or_reordered():
    result = checked("a.cs", MODES)
    assert pairs(result)["VerticalFan"] == "OVEN_MODE_FAN_V"
    assert pairs(result)["Defrosting"] == "OVEN_MODE_DEFROST"
    assert [group.names for group in result.unguarded] == [("Clean",)]


def test_an_errno_may_lose_its_letter():
    result = checked("a.cs", "enum OvenError { Ok = 0, Error = -1, NotFound = -3, Busy = -4 }")
    assert pairs(result)["NotFound"] == "OVEN_ENOTFOUND"
    assert result.compared == 4


def test_a_like_name_with_another_value_fails_the_gate_but_is_not_called_wrong():
    result = checked("a.cs", "enum Mode { Grill, Fan, VerticalFan, Defrosting = 9 }")
    assert faults(result) == [("unpaired", "Defrosting")]
    assert result.fails()


def test_a_comment_ties_one_constant_to_a_member():
    code = MODES.replace(" Clean", "\nClean = 5 // enumcat: mirrors OVEN_MODE_PYRO\n")
    result = checked("a.cs", code)
    assert pairs(result)["Clean"] == "OVEN_MODE_PYRO"
    assert faults(result) == [("wrong-value", "Clean")]


def test_one_group_of_macros_may_hold_two_enums():
    Path("font.h").write_text(
        "".join(
            f"#define TT_MAC_{family}_{name} {value}\n"
            for family, names in (
                ("ID", "ROMAN THAI GREEK TAMIL"),
                ("LANGID", "A B C D E THAI GREEK"),
            )
            for value, name in enumerate(names.split())
        )
    )
    Path("a.cs").write_text("enum MacId { Roman, Thai, Greek, Tamil }")
    result = enumcat.check(enumcat.extract("font.h", constants="*"), ["a.cs"])
    assert pairs(result)["Thai"] == "TT_MAC_ID_THAI"
    assert faults(result) == []


def test_a_few_bare_names_out_of_a_long_enum_are_not_its_positions():
    names = "FIRST FIRST_DUP BOTH BOTH_RANGE CURRENT MANY LAST LAST_DUP NEXT NEXT_DUP NEXT_MANY NEXT_NODUP PREV"
    upstream = f"enum db_cursor_op {{ {', '.join('DB_' + name for name in names.split())} }};"
    upstream += "enum db_level { DB_LEVEL_SLOW = 4, DB_LEVEL_QUICK };"
    code = "enum CursorOp { FIRST, LAST, START, NEXT, PREV }\nclass A { static final int DB_LEVEL_SLOW = 4; }"
    assert faults(checked("a.java", code, upstream)) == [("unpaired", "CursorOp")]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("UNSET = 0  # enumcat: mirrors None", [("unpaired", "None")]),
        ("UNSET = 0  # enumcat: mirrors Proto::None", []),
        ("# enumcat: mirrors LOG_DEBUG\nERROR = 2", []),
        ("# enumcat: mirrors Type\nclass T(IntEnum):\n    INT = 0", []),
        ("# enumcat: mirrors LOG_INFO\nCHATTY = 7\nERROR = 2", [("unpaired", "LOG_INFO")]),
        ("LOUD = 'error'  # enumcat: mirrors LOG_ERROR", [("unpaired", "LOG_ERROR")]),
    ],
)
def test_a_comment_that_names_a_member_is_never_guessed_at(code, expected):
    upstream = """enum class Level { None = -1, Low }; enum class Proto { None, Tcp = 6 };
    enum { LOG_DEBUG, LOG_INFO, LOG_ERROR }; enum class Type { Int, Type };"""
    code = f"from enum import IntEnum\nLOG_DEBUG = 0\n\n{code}\n"
    assert faults(checked("a.py", code, upstream)) == expected


def test_an_opposite_is_not_alike():
    assert "NoDefrost" not in pairs(checked("a.cs", MODES.replace("Defrosting", "NoDefrost")))


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("lib.OVEN_MODE_DEFROST", []),
        ("lib.OVEN_MODE_PYRO", [("unpaired", "DEFROSTING")]),
        ("compute(1)", [("unpaired", "DEFROSTING")]),
    ],
)
def test_a_like_name_without_a_literal(value, expected):
    code = f"class Mode:\n    GRILL = 0\n    FAN = 1\n    DEFROSTING = {value}"
    assert faults(checked("a.py", code)) == expected


@pytest.mark.parametrize(
    ("change", "kind"),
    [
        (("OVEN_MODE_DEFROST, ", ""), "removed-member"),
        (("DEFROST", "DEFROST = 9"), "wrong-value"),
    ],
)
def test_a_like_name_that_agreed_with_an_earlier_release_is_followed_but_not_fixed(
    cli, change, kind
):
    Path("1.h").write_text(UPSTREAM)
    Path("2.h").write_text(UPSTREAM.replace(*change))
    Path("enumcat.toml").write_text("[library.oven]\nsource = '{release}.h'\nreleases = ['1', '2']")
    assert cli("refresh").code == 0
    Path("a.cs").write_text("enum Mode { Grill = 0, Fan = 1, Defrosting = 3 }")
    assert faults(enumcat.check("oven", "a.cs", fix=True)) == [(kind, "Defrosting")]
