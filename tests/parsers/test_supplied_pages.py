"""The five example pages: the fixtures, and their originals where those are at hand."""

import pytest

import enumcat
from support import PAGES, SHARED, codes, enum, member, needs_shared, values


@pytest.fixture(
    params=[PAGES, pytest.param(SHARED / "pages", marks=needs_shared)], ids=["own", "verbatim"]
)
def pages(request):
    return request.param


def test_mkdocs_attribute_tables(pages):
    catalogue = enumcat.extract(pages / "forge-mkdocs.txt")
    members = [m for each in catalogue.enums for m in each.members]
    assert (len(catalogue.enums), len(members)) == (6, 24)
    assert {(type(m.value), m.basis, m.description) for m in members} == {(str, "stated", None)}
    assert {each.bases for each in catalogue.enums} == {("str", "Enum")}
    assert values(catalogue, "forge.relay.graph.enums.ActivationType") == {
        "TENSOR": "TensorType",
        "TUPLE": "TupleType",
    }


def test_doxygen_text(pages):
    catalogue = enumcat.extract(pages / "armnn-doxygen.txt")
    assert (len(catalogue.enums), catalogue.generators) == (25, ("Doxygen 1.8.17",))
    assert enum(catalogue, "MemorySource").underlying_type == "uint32_t"
    briefs = [each.description for each in catalogue.enums if each.description]
    assert len(briefs) == 7
    assert all(brief.endswith(".") and "More" not in brief for brief in briefs)
    counted = enum(catalogue, "BackendCapability").members
    assert [(m.value, m.guess) for m in counted] == [(None, 0), (None, 1)]


def test_an_x_macros_trace_withholds_values_until_it_is_dropped(pages):
    kept = enumcat.extract(pages / "armnn-doxygen.txt")
    assert set(values(kept, "LayerType").values()) == {None}
    assert codes(kept) == ["macro-placeholder"]
    assert 'drop = ["LayerType::X"]' in kept.warnings[0].message

    dropped = enumcat.extract(pages / "armnn-doxygen.txt", drop=["LayerType::X"])
    *layers, first, last = enum(dropped, "LayerType").members
    assert [layer.guess for layer in layers] == list(range(75))
    assert [(m.guess, m.alias_of) for m in (first, last)] == [(0, "Activation"), (74, "Tile")]
    assert not dropped.warnings


def test_a_flattened_code_block(pages):
    catalogue = enumcat.extract(pages / "ascend-code-block.txt")
    members = enum(catalogue, "Format").members
    assert [m.value for m in members] == [*range(56), 255]
    assert [m.name for m in members[-2:]] == ["FORMAT_END", "FORMAT_MAX"]
    assert member(catalogue, "FORMAT_NCHW").description == "NCHW"
    assert member(catalogue, "FORMAT_NC1HWC0_C04").description.startswith("NC1HWC0, ")
    assert member(catalogue, "FORMAT_MAX").description.startswith("FORMAT_MAX ")
    assert member(catalogue, "FORMAT_CHWN").description is None
    noted = [m.notes for m in members if m.notes]
    assert len(noted) == 24
    assert all(len(notes) == 1 and "IR graph" in notes[0] for notes in noted)
    assert not catalogue.warnings


def test_breathe_text_hides_every_value(pages):
    catalogue = enumcat.extract(pages / "megengine-sphinx.txt")
    members = [m for each in catalogue.enums for m in each.members]
    assert (len(catalogue.enums), len(members)) == (9, 36)
    assert {(m.value, m.basis) for m in members} == {(None, "unknown")}
    assert sum(bool(m.description) for m in members) == 30
    assert member(catalogue, "LITE_CACHE_COMPAT_LEVEL_CNT").description is None
    (warning,) = catalogue.warnings
    assert "pin = " in warning.message
    assert "count = " in warning.message


def test_html_wrapped_in_pipes_is_recognised_and_holds_no_enum(pages, cli):
    code, out, err = cli("extract", pages / "nnvm-doxygen-html.txt")
    assert code == 0
    assert '"enums": []' in out
    assert "no enums found" in err
    assert "Doxygen 1.8.17 (doxygen-html)" in err


def test_a_folder_of_all_five(pages):
    assert len(enumcat.extract(pages).enums) == 6 + 25 + 1 + 9
