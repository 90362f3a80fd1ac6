"""Looking things up, by `find` and from a program."""

from pathlib import Path

import pytest

import enumcat
from support import read, write_files

CODE = """
namespace a { enum Mode { OFF, ON, LIT = ON }; }
namespace b { enum class Mode { Slow, Fast = GONE }; }
typedef enum status_e { BUSY = -7, BIG = 249 } status_t;
"""


def test_an_enum_and_a_member_by_name():
    catalogue = read(CODE)
    assert catalogue.enum("a.Mode").member("LIT").value == 1
    assert catalogue.enum("status_t") is catalogue.enum("status_e")
    assert catalogue.enum("a::Mode").by_value(1).name == "ON"


@pytest.mark.parametrize(
    ("look", "message"),
    [
        (lambda c: c.enum("statsu_e"), "has no enum statsu_e; did you mean status_e?"),
        (lambda c: c.enum("Mode"), "Mode could mean a::Mode, b::Mode"),
        (lambda c: c.enum("a::Mode").member("OF"), "has no member OF; did you mean OFF?"),
        (lambda c: c.enum("a::Mode").by_value(True), "has no member with the value True"),
        (lambda c: c.enum("b::Mode").by_value(1), "but 1 of its values are unknown"),
    ],
)
def test_what_is_missing_raises(look, message):
    with pytest.raises(enumcat.InputError) as raised:
        look(read(CODE))
    assert str(raised.value).endswith(message)
    assert isinstance(raised.value, LookupError)


def test_a_saved_catalogue_loads():
    enumcat.save(read(CODE), "sub/c.json")
    assert enumcat.load("sub/c.json") == read(CODE)


def test_load_takes_a_library_and_a_release(store):
    assert [enumcat.load(name).release for name in ("lumen", "lumen@1.0")] == ["2.0", "1.0"]
    with pytest.raises(enumcat.InputError, match="did you mean lumen"):
        enumcat.load("lumin")
    with pytest.raises(enumcat.InputError, match=r"cannot read gone\.json"):
        enumcat.load("gone.json")


@pytest.mark.parametrize(
    ("query", "bits"), [("0xf9", 8), ("65529", 16), ("0xfffffff9", 32), ("0xfffffffffffffff9", 64)]
)
def test_a_negative_value_is_found_by_its_unsigned_spelling(cli, query, bits):
    write_files(Path(), {"a.h": CODE})
    (row,) = (line for line in cli("find", query, "--in", "a.h").out.splitlines() if "BUSY" in line)
    assert row.endswith(f"{query} as unsigned, in {bits} bits")


def test_find_looks_within_the_enums_that_are_named(store, cli):
    rows = cli("find", "2", "--enum", "Trig*").out.splitlines()[1:]
    assert [row.split()[3] for row in rows] == ["lumen::Camera::Trigger::Timer"]
    result = cli("find", "2", "--enum", "Triger")
    assert (result.code) == 2
    assert "did you mean lumen::Camera::Trigger?" in result.err


def test_find_says_when_the_number_could_be_an_unknown_value(cli):
    write_files(Path(), {"a.h": CODE})
    assert "any of 1 member of unknown" in cli("find", "9", "--in", "a.h", "--enum", "b::Mode").err


def test_find_takes_a_typedef_but_no_member_for_an_enum(cli):
    write_files(Path(), {"a.h": CODE})
    assert "BUSY" in cli("find", "-7", "--in", "a.h", "--enum", "status_t").out
    assert cli("find", "-7", "--in", "a.h", "--enum", "BIG").code == 2


def test_a_level_that_does_not_exist_is_an_input_error(store):
    with pytest.raises(enumcat.InputError, match="must be one of breaking"):
        enumcat.diff("lumen").fails("Risky")


@pytest.mark.parametrize("query", ["0x80000001", "-2147483647"])
def test_flags_are_split_though_the_top_one_is_negative(cli, query):
    write_files(Path(), {"a.h": "enum F { A = 1, B = 2, C = 4, TOP = (int)0x80000000 };"})
    assert "F::A | TOP" in cli("find", query, "--in", "a.h").out
