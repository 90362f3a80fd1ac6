import json
import os
from pathlib import Path

import jsonschema
import pytest

import enumcat
from enumcat.catalogue import files, releases, store
from support import ROOT, SITES, member, read, write_files

STORED = sorted((ROOT / "output").glob("*/*.json"))
SAMPLES = ROOT / "fixtures/catalogues"


def test_a_catalogue_survives_a_round_trip(tmp_path):
    catalogue = enumcat.extract(SITES / "autodoc")
    files.write_atomically(tmp_path / "c.json", store.to_json(catalogue))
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
        jsonschema.validate({"format": 2, "enums": [{"name": 1}]}, schema)


@pytest.mark.parametrize("name", ["format-1.json", "format-1-assumed.json", "format-2.json"])
def test_each_format_opens_whole(name):
    saved = json.loads((SAMPLES / name).read_bytes())
    opened = json.loads(store.to_json(enumcat.load(SAMPLES / name)))
    assert opened["warnings"] == saved["warnings"]
    for old, new in zip(saved["enums"], opened["enums"], strict=True):
        assert old.pop("source").items() <= new["source"].items()
        for before, after in zip(old.pop("members"), new["members"], strict=True):
            if before.get("assumed"):
                before |= {"guess": before["value"], "value": None}
                before |= {"basis": "unknown", "assumed": False}
            assert before.items() <= after.items()
        assert old.items() <= new.items()


def test_format_1_diffs_as_unchanged_against_a_new_read():
    stored = enumcat.load(SAMPLES / "format-1-assumed.json")
    assert member(stored, "Timer").guess == 2
    assert enumcat.diff(stored, SITES / "breathe-shown").changes == ()


def test_a_refresh_takes_the_guesses_out_of_a_stored_files_values(cli):
    config = f"[library.lumen]\nsource = '{SITES}/breathe-shown'\nreleases = ['1.0']\n"
    old = (SAMPLES / "format-1-assumed.json").read_bytes()
    write_files(Path(), {"enumcat.toml": config, "output/lumen/1.0.json": old})
    assert cli("refresh", "--fail-on", "docs").code == 0
    text = Path("output/lumen/1.0.json").read_text()
    assert '"format": 2' in text
    assert '"assumed": true' not in text


def test_every_field_is_always_written():
    (enum,) = json.loads(store.to_json(read("enum E { A };")))["enums"]
    assert tuple(enum) == enumcat.Enum.__struct_fields__
    assert tuple(enum["members"][0]) == enumcat.Member.__struct_fields__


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
        ('{"format": 1, "enums": [3]}', "is not an enumcat catalogue"),
        ('{"format": 0, "enums": []}', "is not an enumcat catalogue"),
        ('{"format": 3, "things": []}', "format 3.*upgrade"),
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
        files.write_atomically(tmp_path / "c.json", "new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("c.json", "old")]


def test_json_holds_nothing_that_a_terminal_acts_on():
    text = store.to_json(read("```python\nclass E(Enum):\n    A = '\\x1b\\x9b\\u202e'\n```"))
    assert text.isascii()
    assert json.loads(text)["enums"][0]["members"][0]["value"] == "\x1b\x9b\u202e"


@pytest.mark.parametrize("name", ["..", "../x", "a/b", "a\\b", "/etc", "", ".hidden", "a\n", "C:"])
def test_a_release_name_cannot_leave_its_folder(name):
    assert not releases.is_safe(name)
