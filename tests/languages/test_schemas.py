"""Protocol Buffers, FlatBuffers, OpenAPI and JSON Schema."""

import json
from pathlib import Path

import pytest

import enumcat
from support import codes, member, read, values

PROTO = """syntax = "proto2";
package shop.v1;
option (note) = { text: "enum Fake { A = 1; }" };
message Order {
  enum State {
    option allow_alias = true;
    reserved 4, 6 to 9;
    // Not paid yet.
    OPEN = 0;
    NEW = 0 [deprecated = true, (tag) = { a: 1, b: 2 }];
    LOST = -010;  // In the post.
    SENT = 0x1F;
  }
  optional group Line = 1 { enum State { GONE = 3; } }
}
"""


def test_proto_has_scopes_options_and_three_radixes():
    catalogue = read({"a.proto": PROTO})
    assert values(catalogue, "shop.v1.Order.State") == {"OPEN": 0, "NEW": 0, "LOST": -8, "SENT": 31}
    assert values(catalogue, "shop.v1.Order.Line.State") == {"GONE": 3}
    assert len(catalogue.enums) == 2
    assert member(catalogue, "OPEN").description == "Not paid yet."
    assert member(catalogue, "LOST").description == "In the post."
    assert member(catalogue, "NEW").deprecated


def test_flatbuffers_count_and_bit_flags_are_places():
    schema = "namespace a.b;\nenum K : byte { X = -1, Y, Z = 010 }\nenum F : ubyte (bit_flags) { R, W, E = 7, }"
    catalogue = read({"a.fbs": schema})
    assert values(catalogue, "a.b.K") == {"X": -1, "Y": 0, "Z": 10}
    assert values(catalogue, "a.b.F") == {"R": 1, "W": 2, "E": 128}
    assert catalogue.enum("F").flags


def test_openapi_names_enums_by_their_place_and_members_by_extensions():
    level = {"enum": [1, 5, None], "x-enum-varnames": ["LOW", "HIGH", "NONE"]}
    tags = {"type": "array", "items": {"enum": ["a-b"]}, "example": {"enum": ["fake"]}}
    schemas = {"Level": level, "Pet": {"allOf": [{"properties": {"enum": tags}}]}}
    operation = {
        "operationId": "list",
        "parameters": [{"name": "by", "in": "query", "enum": ["id"]}],
    }
    document = {
        "openapi": "3.1",
        "components": {"schemas": schemas},
        "paths": {"/": {"get": operation}},
    }
    catalogue = read({"api.json": json.dumps(document), "package.json": '{"name": "x"}'})
    assert {enum.name: values(catalogue, enum.name) for enum in catalogue.enums} == {
        "Level": {"LOW": 1, "HIGH": 5},
        "Pet.enum": {"a-b": "a-b"},
        "list.by": {"id": "id"},
    }


def test_yaml_is_read_as_version_1_2():
    text = "definitions:\n  A: &a\n    enum: [NO, on, 010, '1', true, 1_0]\n  B:\n    <<: *a\n"
    catalogue = read({"a.yaml": text})
    assert list(values(catalogue, "B").values()) == ["NO", "on", 10, "1", True, "1_0"]


def test_a_remote_reference_is_not_fetched(tmp_path, serve):
    server = serve(tmp_path)
    read({"a.json": json.dumps({"$schema": "", "properties": {"a": {"$ref": server.url}}})})
    assert server.paths(200) == []


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.proto", "enum E {\n  A = 1;\n  B 2;\n}", "a.proto, line 3"),
        ("a.fbs", "\ntable T {", "a.fbs, line 2"),
        ("a.json", '{"openapi": "3",\n"paths": ,}', "a.json, line 2"),
        ("a.yaml", "openapi: 3\na: [\nb: }", "a.yaml, line 3"),
        ("a.yaml", "openapi: 3\na: " + "[" * 100_000, "nested too deeply|nesting depth"),
        ("a.json", '{"name": "x"}', "neither a schema nor documentation"),
        (
            "a.yaml",
            "openapi: 3\nl0: &l0 [1]\n"
            + "".join(f"l{n + 1}: &l{n + 1} [*l{n}, *l{n}, *l{n}]\n" for n in range(40)),
            "without bound",
        ),
    ],
    ids=["proto", "fbs", "json", "yaml", "deep", "no schema", "aliases"],
)
def test_bad_input_names_its_cause(name, text, message):
    Path(name).write_text(text)
    with pytest.raises(enumcat.InputError, match=message):
        enumcat.extract(name)


def test_a_broken_schema_costs_only_its_file():
    catalogue = read({"a.proto": "enum E { A = 1; }", "b.proto": "enum F {"})
    assert values(catalogue) == {"A": 1}
    assert codes(catalogue) == ["unreadable-page"]


def test_a_catalogue_that_quotes_a_schema_is_still_a_catalogue():
    for name, value in (("old.json", 1), ("new.json", 2)):
        enumcat.save(read({"a.h": f"enum E {{ A = {value} /* As in enum: [a]. */ }};"}), name)
    assert [change.kind for change in enumcat.diff("old.json", "new.json").changes] == [
        "value-changed"
    ]
