"""Which release counts as the newest, and the past of one that moves."""

import json
import shutil
from pathlib import Path

import pytest

import enumcat
from support import values, write_files


def page(members):
    return f"<html><body><pre>enum cam_mode {{ {members} }};</pre></body></html>"


def mode(fast):
    return page(f"CAM_MODE_SLOW = 0, CAM_MODE_FAST = {fast}")


def configure(text):
    Path("enumcat.toml").write_text(f"[library.x]\n{text}")


def stored():
    return sorted(path.stem for path in Path("output/x").glob("*.json"))


@pytest.fixture
def publish(tmp_path, serve):
    """Replaces a site of one page for each release, with its list."""
    server = serve(tmp_path / "www")

    def replace(pages):
        shutil.rmtree(server.folder, ignore_errors=True)
        write_files(server.folder, {f"{name}/index.html": text for name, text in pages.items()})
        write_files(server.folder, {"versions.json": json.dumps(list(pages))})
        return f'source = "{server.url}{{release}}/"\nreleases = "{server.url}versions.json"\n'

    replace.url = server.url
    return replace


def refreshed(members):
    write_files(Path(), {"docs/a.html": page(members)})
    enumcat.refresh()
    return stored()


def test_each_superseded_state_is_kept_and_traced(cli):
    configure('source = "docs"')
    assert refreshed("SLOW, FAST") == ["latest"]
    assert refreshed("SLOW /* Reworded. */, FAST") == ["latest"]
    assert len(refreshed("SLOW, BRISK, FAST")) == 2
    assert refreshed("IDLE, SLOW, BRISK, FAST")[-1].endswith(".2")
    assert [c.member for c in enumcat.diff("x").changes if c.kind == "member-added"] == ["IDLE"]
    assert "from 1 to 2" in cli("history", "x", "FAST").out
    assert cli("refresh", "--strict").code == 0


def test_a_change_of_settings_keeps_nothing():
    configure('source = "docs"')
    refreshed("SLOW, FAST")
    configure('source = "docs"\ndrop = ["SLOW"]')
    assert refreshed("SLOW, FAST") == ["latest"]


def test_check_remembers_a_member_that_latest_has_lost():
    configure('source = "docs"\nbindings = "b.py"')
    Path("b.py").write_text("CAM_MODE_SLOW = 0\nCAM_MODE_FAST = 1\nCAM_MODE_TURBO = 2\n")
    refreshed("CAM_MODE_SLOW, CAM_MODE_FAST, CAM_MODE_TURBO")
    refreshed("CAM_MODE_SLOW, CAM_MODE_FAST, CAM_MODE_IDLE")
    assert "removed-member" in [finding.kind for finding in enumcat.check().findings]


def test_the_digest_is_the_same_in_another_folder(tmp_path):
    digests = set()
    for folder in (tmp_path / "a", tmp_path / "b"):
        config = f"[library.x]\nsource = '{folder / 'docs'}'"
        write_files(folder, {"docs/a.html": mode(1), "enumcat.toml": config})
        digests.add(enumcat.refresh(config=folder / "enumcat.toml")[0].catalogue.settings)
    assert len(digests) == 1


def test_a_preview_is_not_the_newest(publish):
    configure(publish({"1.0": mode(1), "2.0": mode(2), "3.0rc1": mode(7), "pr-12": mode(9)}))
    enumcat.refresh()
    assert enumcat.load("x").release == "2.0"
    assert enumcat.diff("x").new.release == "2.0"


def test_a_withdrawn_release_is_not_the_newest_until_it_is_back(publish, cli):
    both = {"1.0": mode(1), "2.0": mode(2)}
    configure(publish(both))
    enumcat.refresh()
    publish({"1.0": mode(1)})
    assert cli("refresh", "--check").code == 1
    assert "no longer lists 2.0" in cli("refresh", "--format", "markdown").out
    assert enumcat.load("x").release == "1.0"
    publish(both)
    enumcat.refresh()
    assert enumcat.load("x").release == "2.0"


@pytest.mark.parametrize(
    ("old", "export"),
    [("1.x", ""), ("1.0", '[[library.x.export]]\nfile = "o.py"\nto = "python"\nrelease = "1.0"')],
    ids=["a series", "exported"],
)
def test_a_release_that_does_not_rest(publish, old, export):
    configure(publish({old: mode(1), "2.0": mode(1)}) + export)
    enumcat.refresh()
    publish({old: mode(4), "2.0": mode(1)})
    assert values(enumcat.refresh()[0].catalogue)["CAM_MODE_FAST"] == 4


def test_a_patch_of_the_added_series_is_followed(publish, cli):
    pages = {"1.3.0": mode(1), "1.4.0": mode(1), "2.0.0": mode(1), "2.1.0": mode(1)}
    publish(pages)
    cli("add", "x", f"{publish.url}1.4.0/")
    publish(pages | {"1.3.1": mode(2), "1.4.1": mode(3)})
    assert cli("refresh", "--fail-on", "risky").code == 1
    assert stored() == ["1.4.0", "1.4.1", "2.0.0", "2.1.0"]


def test_the_pull_request_names_the_wrong_lines_and_links_upstream(publish, cli):
    configure(publish({"1.0": mode(1)}) + 'bindings = "b.py"')
    Path("b.py").write_text("CAM_MODE_SLOW = 0\nCAM_MODE_FAST = 1\n")
    enumcat.refresh()
    publish({"1.0": mode(1), "2.0": mode(5)})
    body = cli("refresh", "--format", "markdown", "--check").out
    assert body.index("`b.py:2`") < body.index("value-changed")
    assert f"[upstream]({publish.url}2.0/index.html)" in body


def test_the_pull_request_says_why_a_file_changed(cli):
    configure('source = "docs"')
    refreshed("SLOW, FAST")
    Path("docs/a.html").rename("docs/b.html")
    body = cli("refresh", "--format", "markdown").out
    assert "no changes" not in body
    assert "the pages or anchors" in body


def test_revealed_values_are_one_line(cli):
    members = "".join(f", TONE_{number}" for number in range(50))
    configure('source = "docs"')
    refreshed(f"TONE = BASE{members}")
    configure('source = "docs"\ndefine = { BASE = 5 }')
    assert cli("refresh", "--check", "--verbose").out.count("value-revealed") == 51
    assert cli("refresh", "--format", "markdown").out.count("value-revealed") == 1
    assert stored() == ["latest"]


def test_add_writes_the_keys_that_its_flags_give(cli):
    header = "#define RATE {}\nenum cam_mode {{ CAM_MODE_SLOW = 0, CAM_MODE_FAST = RATE }};"
    for release, rate in (("1.0", 3), ("2.0", 4)):
        files = {"doc/a.html": mode("RATE"), "inc/cam.h": header.format(rate)}
        write_files(Path(release), files)
    Path("b.py").write_text("CAM_MODE_SLOW = 0\nCAM_MODE_FAST = 4\n")
    flags = ["--values-from", "2.0/inc", "--bindings", "b.py", "--parser", "code-html"]
    assert 'values_from = "{release}/inc"' in cli("add", "x", "2.0/doc", *flags).out
    assert values(enumcat.load("x@1.0"))["CAM_MODE_FAST"] == 3
    assert enumcat.check().compared == 2


def test_add_follows_a_location_without_enums_if_forced(cli):
    Path("a.html").write_text("<html><body>Nothing yet.</body></html>")
    assert "--force" in cli("add", "x", "a.html").err
    assert cli("add", "x", "a.html", "--force").code == 0
    assert stored() == ["latest"]
