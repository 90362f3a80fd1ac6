import json
import shutil
from pathlib import Path

import pytest

import enumcat
from support import ROOT, SITES, values, write_files


def stored():
    return sorted(path.stem for path in Path("output").glob("*/*.json"))


@pytest.fixture
def releases(tmp_path, serve):
    for name, site in (("1.9", "1.0"), ("1.10", "2.0")):
        shutil.copytree(SITES / f"doxygen-lumen-{site}", tmp_path / "www/en" / name)
    server = serve(tmp_path / "www")

    def configure(listed):
        source = f"{server.url}en/{{release}}/"
        Path("enumcat.toml").write_text(
            f"[library.lumen]\nsource = '{source}'\nreleases = {listed}"
        )
        return server

    return configure


def test_the_committed_output_is_current(cli):
    result = cli("refresh", "--check", "--config", ROOT / "enumcat.toml")
    assert result.code == 0, "run `make run` and commit output/"
    assert result.err.count("unchanged") == len(list(ROOT.glob("output/*/*.json")))


def test_check_writes_nothing_and_fails_when_stale(tmp_path, cli):
    write_files(
        tmp_path, {"p.txt": "enum E { A };", "enumcat.toml": "[library.x]\nsource = 'p.txt'"}
    )
    assert (cli("refresh", "--check").code, stored()) == (1, [])
    assert "1 enum, 1 member, 0 unknown values, 0 requests: new" in cli("refresh").err
    assert cli("refresh", "--check").code == 0
    write_files(tmp_path, {"p.txt": "enum E { N, A };"})
    result = cli("refresh", "--check", "--format", "json")
    assert result.code == 1
    assert [change["kind"] for change in json.loads(result.out)["changes"]] == [
        "value-changed",
        "member-added",
    ]
    assert [cli("refresh", "--fail-on", "breaking").code for _ in range(2)] == [1, 0]


def test_a_release_has_rules_of_its_own(tmp_path):
    config = """[library.x]
        source = '{release}.txt'
        releases = ['1', '2']
        drop = ['Junk']
        pin = { A = 3 }
        [library.x.release.1]
        pin = { A = 2 }
        count = false"""
    code = "enum E { Junk, A = U, B };"
    write_files(tmp_path / "sub", {"1.txt": code, "2.txt": code, "e.toml": config})
    found = [values(result.catalogue) for result in enumcat.refresh(config="sub/e.toml")]
    assert found == [{"A": 2, "B": None}, {"A": 3, "B": 4}]
    assert (tmp_path / "sub/output/x/2.json").exists()


def test_a_new_release_is_compared_with_the_one_before(releases, cli):
    releases("['1.10', '1.9']")
    result = cli("refresh", "--fail-on", "risky", "--format", "markdown")
    assert result.code == 1
    assert "### `lumen@1.9` → `lumen@1.10`" in result.out


@pytest.mark.parametrize(
    ("arguments", "fetched"),
    [((), {"1.10"}), (("lumen@1.9",), {"1.9"}), (("--all",), {"1.9", "1.10"})],
)
def test_old_releases_rest(releases, cli, arguments, fetched):
    server = releases("['1.9', '1.10']")
    cli("refresh")
    server.log.clear()
    assert cli("refresh", *arguments).code == 0
    assert {path.split("/")[1] for path in server.paths() if "/" in path} == fetched


@pytest.mark.parametrize(
    "listing",
    [
        '[{"version": "1.10", "title": "New", "aliases": ["latest"]}, {"version": "1.9", "aliases": []}]',
        '[{"version": "v1.10", "url": "https://example.org/en/1.10/"}, {"version": "v1.9", "url": "/en/1.9/"}]',
        "<urlset><url><loc>https://example.org/en/1.10/</loc></url><url><loc>https://example.org/en/1.9/</loc></url>"
        "<url><loc>https://example.org/de/0.1/</loc></url></urlset>",
    ],
    ids=["mike", "switcher", "sitemap"],
)
def test_releases_from_a_version_list(releases, listing):
    server = releases("[]")
    releases(f"'{server.url}versions'")
    write_files(server.folder, {"versions": listing})
    assert [(each.release, each.status) for each in enumcat.refresh()] == [
        ("1.9", "new"),
        ("1.10", "new"),
    ]


@pytest.mark.parametrize(
    ("listing", "kept"), [('["1.9", "../../evil"]', ["1.9"]), ("<html>Busy</html>", [])]
)
def test_a_bad_version_list_writes_nothing_astray(releases, cli, tmp_path, listing, kept):
    server = releases("[]")
    releases(f"'{server.url}versions'")
    write_files(server.folder, {"versions": listing})
    assert (cli("refresh").code, stored()) == (3, kept)
    assert not list(tmp_path.parent.glob("**/evil*"))


def test_a_damaged_catalogue_stops_the_run_until_it_is_forced(store, cli):
    Path("output/lumen/1.0.json").unlink()
    Path("output/lumen/2.0.json").write_text("{")
    result = cli("refresh")
    assert (result.code, stored()) == (2, ["2.0"])
    assert "2.0.json is damaged" in result.err
    assert cli("refresh", "--force").code == 0


def test_a_missing_source_stops_the_run_before_anything_is_written(tmp_path, cli):
    config = "[library.a]\nsource = 'p.txt'\n[library.b]\nsource = 'gone'"
    write_files(tmp_path, {"p.txt": "enum E { A };", "enumcat.toml": config})
    result = cli("refresh")
    assert (result.code, stored()) == (2, [])
    assert result.err == "enumcat: error: cannot read gone: no such file or directory\n"


@pytest.mark.parametrize(
    ("target", "message"), [("lumin", "did you mean lumen?"), ("lumen@3", "It has 1.0, 2.0")]
)
def test_an_unknown_target_lists_what_exists(store, cli, target, message):
    result = cli("refresh", target)
    assert result.code == 2
    assert message in result.err
