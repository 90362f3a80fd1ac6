import json
import os

import jsonschema
import pytest

import enumcat
from enumcat.catalogue import releases, store
from support import ROOT, SITES, read

STORED = sorted((ROOT / "output").glob("*/*.json"))


def test_a_catalogue_survives_a_round_trip(tmp_path):
    catalogue = enumcat.extract(SITES / "autodoc")
    store.write_atomically(tmp_path / "c.json", store.to_json(catalogue))
    assert enumcat.load(tmp_path / "c.json") == catalogue


def test_the_order_of_the_pages_does_not_change_the_bytes():
    pages = sorted((SITES / "doxygen-traps").glob("*.html"))
    assert store.to_json(enumcat.extract(pages)) == store.to_json(enumcat.extract(pages[::-1]))


def test_stored_catalogues_fit_the_schema(cli):
    schema = json.loads(cli("schema").out)
    assert len(STORED) == 7
    for path in STORED:
        jsonschema.validate(json.loads(path.read_bytes()), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"format": 1, "enums": [{"name": 1}]}, schema)


def test_format_1_keeps_opening():
    catalogue = enumcat.load(ROOT / "fixtures/catalogues/format-1.json")
    saved = json.loads((ROOT / "fixtures/catalogues/format-1.json").read_bytes())
    assert json.loads(store.to_json(catalogue)) == saved


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_catalogue_opens_as_windows_saves_it(tmp_path, encoding):
    text = STORED[0].read_text(encoding="utf-8").replace("\n", "\r\n")
    (tmp_path / "c.json").write_bytes(text.encode(encoding))
    assert enumcat.load("c.json") == enumcat.load(STORED[0])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"format": 1, "enums": [', "is damaged"),
        ("", "is damaged"),
        ("[1]", "is not an enumcat catalogue"),
        ('{"name": "package"}', "is not an enumcat catalogue"),
        ('{"format": 1, "enums": [{"name": "E", "members": [{}]}]}', r"\$.enums\[0\]"),
        ('{"format": 2, "things": []}', "format 2.*upgrade"),
    ],
)
def test_what_is_no_catalogue_is_refused_by_name(tmp_path, content, cause):
    (tmp_path / "c.json").write_text(content)
    with pytest.raises(enumcat.InputError, match=f"c.json.*{cause}"):
        enumcat.load("c.json")


def test_a_full_disk_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "c.json").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(enumcat.InputError, match="no space left"):
        store.write_atomically(tmp_path / "c.json", "new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("c.json", "old")]


def test_json_holds_nothing_that_a_terminal_acts_on():
    text = store.to_json(read("```python\nclass E(Enum):\n    A = '\\x1b\\x9b\\u202e'\n```"))
    assert text.isascii()
    assert json.loads(text)["enums"][0]["members"][0]["value"] == "\x1b\x9b\u202e"


@pytest.mark.parametrize(
    "names",
    [
        "1.9 v1.10rc1 1.10 2.x 21.05-dev 21.05 stable latest",
        "2.0-alpha 2.0a1 2.0b2 2.0-M1 2.0-M10 2.0-RC1 2.0-SNAPSHOT 2.0 2.0.post1 2.0.1",
        "1.0.2 1.0.2a 1.0.2b 1.0.2r 1.0.2u 1.0.2za 1.1.0",
        "3.0rc1.dev2 3.0rc1 3.0 2024-01-31 2024-02-01",
    ],
)
def test_releases_sort_as_versions(names):
    order = names.split()
    assert releases.in_order(order[::-1]) == order


@pytest.mark.parametrize("name", ["..", "../x", "a/b", "a\\b", "/etc", "", ".hidden", "a\n", "C:"])
def test_a_release_name_cannot_leave_its_folder(name):
    assert not releases.is_safe(name)
