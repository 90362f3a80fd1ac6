from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import enumcat
from enumcat import Catalogue, Enum, Member, diff
from support import SITES, SOURCES, read


def summary(old, new, **options):
    changes = diff(read(old), read(new), **options).changes
    return [f"{c.severity} {c.kind} {c.member or c.enum}" for c in changes]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("BIG = 16", "BIG = 1 << 4", []),
        ("A = 1, B = 2", "B = 2, A = 1", []),
        ("GREY = 2", "GREY = 2, GRAY = 2", ["compatible member-added GRAY"]),
        (
            "A, B, COUNT",
            "A, B, C, COUNT",
            ["risky value-changed COUNT", "compatible member-added C"],
        ),
        ("MAX = 1, B = 5", "MAX = 2, B = 5", ["breaking value-changed MAX"]),
        ("A, B", "A, N, B", ["breaking value-changed B", "compatible member-added N"]),
        ("A, B", "A", ["breaking member-removed B"]),
        ("A, GREY", "A, GRAY", ["breaking member-renamed GRAY"]),
        ("A, B /* same */", "A, Q /* same */", ["breaking member-renamed Q"]),
        ("P_A, P_OLD", "P_A, P_NEW", ["breaking member-removed P_OLD", "risky value-reused P_NEW"]),
        ("A, INT8", "A, INT4", ["breaking member-removed INT8", "risky value-reused INT4"]),
        (
            "A = 1, B = 1",
            "A = 1, Q = 1",
            ["breaking member-removed B", "compatible member-added Q"],
        ),
        ("A = U, B", "A = U, N, B", ["risky position-changed B", "compatible member-added N"]),
        ("A = U+1", "A = U + 1", []),
        ("A = U", "A = V", ["risky expression-changed A"]),
        ("A = 1", "A = U", ["risky value-hidden A"]),
        ("A = U", "A = 1", ["docs value-revealed A"]),
        ("A", "A [[deprecated]]", ["compatible deprecated A"]),
        ("A /* one */", "A /* two */", ["docs description-changed A"]),
    ],
)
def test_changes_to_members(old, new, expected):
    assert summary(f"enum E {{ {old} }};", f"enum E {{ {new} }};") == expected


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("enum E { A };", "enum F { B };", ["breaking enum-removed E", "compatible enum-added F"]),
        (
            "enum E { A, B };",
            "enum F { A, B, C };",
            ["breaking enum-renamed F", "compatible member-added C"],
        ),
        ("enum E { A };", "namespace n { enum E { A }; }", ["breaking enum-renamed n::E"]),
        ("enum E : short { A };", "enum E : long { A };", ["breaking type-changed E"]),
        ("enum class E { A };", "enum class E : uint8_t { A };", ["breaking type-changed E"]),
        ("enum class E : uint8_t { A };", "enum class E { A };", ["breaking type-changed E"]),
        ("enum class E { A };", "enum class E : int { A };", []),
        ("typedef enum { A } t;", "typedef enum e { A } t;", []),
        ("typedef enum { A } t;", "enum e { A }; typedef enum e t;", []),
        ("typedef enum e { A } t;", "typedef enum { A } t;", ["breaking enum-renamed t"]),
        ("typedef enum e { A } t;", "typedef enum e { A } u;", ["breaking enum-renamed e"]),
        ("enum E : unsigned { A };", "enum E : std::uint32_t { A };", []),
        ("enum E { A };", "enum class E { A };", ["breaking type-changed E"]),
        ("enum { A = 1, B = 2 };", "enum { A = 1 }; enum { B = 2 };", []),
        ("class E(Enum):\n A = 1", "class E(IntEnum):\n A = 1", ["breaking type-changed E"]),
        ("class E(Enum):\n A = 1", "class E(Enum):\n A = True", ["breaking value-changed A"]),
    ],
)
def test_changes_to_enums(old, new, expected):
    assert summary(old, new) == expected


def test_a_third_anonymous_enum_above_two_others_is_one_addition():
    header = (SOURCES / "traps/traps.h").read_text(encoding="utf-8")
    (change,) = diff(read(header), read("enum { FIRST = 9 };\n" + header)).changes
    assert (change.kind, change.enum, change.new) == ("enum-added", None, ["FIRST"])


def test_a_renamed_page_is_no_change():
    page = (SITES / "doxygen-lumen-1.0/classlumen_1_1Camera.html").read_bytes()
    assert not diff(read({"classlumen_1_1Camera.html": page}), read({"camera.html": page})).changes


def test_other_settings_of_the_generator_are_no_change():
    changes = diff(SITES / "doxygen-lumen-1.0", SITES / "doxygen-values").changes
    assert [change for change in changes if change.severity != "docs"] == []


def test_a_pinned_member_that_moves_is_risky():
    old, new = (
        read(f"enum E {{ {members} }};", pin={"B": 5}) for members in ("A = U, B", "A = U, N, B")
    )
    assert [c.kind for c in diff(old, new).changes] == ["position-changed", "member-added"]


def test_a_shift_names_its_cause_and_what_it_rests_on():
    result = diff(read("enum E { A, B, C = 9, D = U };"), read("enum E { A, N, B, C = 8, D = U };"))
    shifted, stated = result.changes[:2]
    assert (shifted.cause) == "after the new N"
    assert shifted.counted is True
    assert stated.cause is None
    assert stated.counted is False
    assert result.uncompared == 1


@pytest.mark.parametrize(
    ("options", "left"),
    [
        ({"only": ["E"]}, ["A"]),
        ({"ignore": ["E"]}, ["B", "C"]),
        ({"only": ["F::*"], "ignore": ["C"]}, ["B"]),
    ],
)
def test_only_and_ignore(options, left):
    old, new = (read(f"enum E {{ A = {n} }}; enum F {{ B = {n}, C }};") for n in (1, 2))
    assert [change.member for change in diff(old, new, **options).changes] == left


def test_two_empty_catalogues_are_refused():
    with pytest.raises(enumcat.InputError, match="nothing to compare"):
        diff(read("nothing"), read("nothing"))


NAMES = ["Alpha", "Bravo", "Cobalt", "Dune", "Ember", "Fjord", "Gizmo", "Husk"]
MEMBERS = st.dictionaries(st.sampled_from(NAMES), st.none() | st.integers(0, 9), min_size=1)
TABLES = st.dictionaries(st.sampled_from(["E", "F", "n::G", "H"]), MEMBERS, min_size=1)
MIRROR = {
    "enum-added": "enum-removed",
    "member-added": "member-removed",
    "value-reused": "member-removed",
    "value-revealed": "value-hidden",
}


def catalogue(table):
    def members(values):
        return tuple(
            Member(name=n, value=v, basis="unknown" if v is None else "stated")
            for n, v in values.items()
        )

    return Catalogue(
        enums=tuple(Enum(name=n, ordered=True, members=members(v)) for n, v in table.items())
    )


@given(TABLES)
def test_a_catalogue_against_itself_has_no_change(table):
    assert diff(catalogue(table), catalogue(dict(reversed(table.items())))).changes == ()


@given(TABLES, TABLES)
def test_swapping_the_sides_mirrors_the_changes(first, second):
    def facts(old, new, swap):
        return Counter(
            (MIRROR.get(c.kind, c.kind), *map(str, (c.new, c.old) if swap else (c.old, c.new)))
            if c.kind not in ("value-reused", "member-added", "member-removed")
            else ("member", c.member, (c.kind == "member-removed") == swap)
            for c in diff(catalogue(old), catalogue(new)).changes
        )

    assert facts(first, second, swap=False) == facts(second, first, swap=True)


@given(TABLES, st.data())
def test_each_edit_is_reported(table, data):
    name = data.draw(st.sampled_from(sorted(table)))
    victim = data.draw(st.sampled_from(sorted(table[name])))
    edits = {
        "member-added": table[name] | {"Zulu": 77},
        "member-removed": {n: v for n, v in table[name].items() if n != victim},
        "value-revealed" if table[name][victim] is None else "value-changed": table[name]
        | {victim: 77},
    }
    kind = data.draw(st.sampled_from(sorted(edits)))
    changes = diff(catalogue(table), catalogue(table | {name: edits[kind]})).changes
    news = [(c.kind, c.enum, c.member) for c in changes if c.kind != "position-changed"]
    assert news == [(kind, name, "Zulu" if kind == "member-added" else victim)]


@pytest.mark.parametrize(
    ("old", "new", "severity"),
    [
        ("A, B, NUM_X", "A, B, C, NUM_X", "risky"),
        ("X_A, X_NB", "X_A, X_B, X_NB", "risky"),
        ("A, COUNT, FORCE32 = 0x7fffffff", "A, B, COUNT, FORCE32 = 0x7fffffff", "risky"),
        ("kA, kB, kLast = kB", "kA, kB, kC, kLast = kC", "risky"),
        ("A = 0, COUNT = 1", "A = 0, B = 1, COUNT = 2", "risky"),
        ("MAX_SIZE = 1500, MAX_RETRIES = 3", "MAX_SIZE = 1500, MAX_RETRIES = 5", "breaking"),
        ("A, COUNT = 1", "A, COUNT = 9", "breaking"),
        ("FRONT_END, BACK_END", "FRONT_END, MIDDLE, BACK_END", "breaking"),
        ("OK, ERR_END_OF_FILE", "OK, ERR_BUSY, ERR_END_OF_FILE", "breaking"),
    ],
)
def test_a_closing_marker_moves_with_the_members_before_it(old, new, severity):
    changes = diff(read(f"enum E {{ {old} }};"), read(f"enum E {{ {new} }};")).changes
    assert [c.severity for c in changes if c.kind == "value-changed"] == [severity]


def test_the_cause_of_a_shift_agrees_with_its_direction():
    old, new = read("enum E { X, Y, A, B, C };"), read("enum E { A, NEW, B, C };")
    causes = {change.member: change.cause for change in enumcat.diff(old, new).changes}
    assert causes["B"] == causes["C"] == "after the removed X, Y"
