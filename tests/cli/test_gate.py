"""Exit 0 means that something was compared, and a bad read is never stored."""

import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import enumcat
from enumcat.cli import console
from site_server import status
from support import SITES, values, write_files

STORED = Path("output/lumen/latest.json")


def library(releases, extra="", source="{release}.h"):
    config = f"[library.x]\nsource = '{source}'\nreleases = {list(releases)}\n{extra}"
    write_files(
        Path(), {f"{name}.h": code for name, code in releases.items()} | {"enumcat.toml": config}
    )


@pytest.mark.parametrize(
    "name",
    ["doxygen-lumen-1.0", "doxygen-values", "doxygen-traps", "mkdocs-source", "breathe-shown"],
)
@pytest.mark.slow
def test_whatever_a_host_loses_the_store_stays_true(name, serve, cli):
    folder = SITES / name
    server = serve(folder)
    Path("enumcat.toml").write_text(f"[library.lumen]\nsource = '{server.url}'")
    assert cli("refresh").code == 0
    stored, truth = STORED.read_bytes(), enumcat.load(STORED).enums
    home = (folder / "index.html").read_bytes()
    faults = [status(404), status(403), status(200), status(200, home), status(302, Location="/")]

    @settings(max_examples=30)
    @given(
        st.dictionaries(
            st.sampled_from(sorted(server.paths(200))),
            st.sampled_from(faults),
            min_size=1,
            max_size=4,
        )
    )
    def check(broken):
        STORED.write_bytes(stored)
        server.faults.clear()
        for path, fault in broken.items():
            server.fail(path, fault)
        code = cli("refresh").code
        assert (code, STORED.read_bytes()) == (3, stored) or (code, enumcat.load(STORED).enums) == (
            0,
            truth,
        )

    check()


def test_a_list_that_alone_leads_to_a_macro_is_needed(site, cli):
    cli("refresh")
    site.fail("files.html", status(404))
    for page in site.folder.glob("*.html"):
        page.write_bytes(page.read_bytes().replace(b'href="bounds_8h', b'title="bounds_8h'))
    result = cli("refresh")
    assert (result.code) == 3
    assert "bounds_8h.html" in result.err


@pytest.mark.parametrize(
    "fault", [status(404), status(200, (SITES / "doxygen-lumen-1.0/index.html").read_bytes())]
)
def test_a_home_page_without_its_lists_fails_on_the_first_run(tmp_path, serve, cli, fault):
    server = serve(tmp_path, fault)
    server.fail("", status(200, (SITES / "doxygen-lumen-1.0/index.html").read_bytes()))
    server.fail("robots.txt", status(404))
    result = cli("extract", server.url)
    assert (result.code) == 3
    assert "none of its lists" in result.err


@pytest.mark.parametrize("damage", ["empty", "home", "gone"])
def test_a_local_listing_that_is_lost_keeps_the_store(tmp_path, cli, damage):
    folder = shutil.copytree(SITES / "doxygen-traps", tmp_path / "docs")
    Path("enumcat.toml").write_text("[library.lumen]\nsource = 'docs'")
    cli("refresh")
    stored, listing = STORED.read_bytes(), folder / "traps_8h_source.html"
    listing.unlink()
    if damage != "gone":
        listing.write_bytes((folder / "index.html").read_bytes() if damage == "home" else b"")
    assert (cli("refresh").code, STORED.read_bytes()) == (3, stored)


@pytest.fixture
def deployed(tmp_path, serve):
    for release in ("1.0", "2.0"):
        shutil.copytree(SITES / f"doxygen-lumen-{release}", tmp_path / "www" / release)
    server = serve(tmp_path / "www")
    Path("enumcat.toml").write_text(
        f"[library.x]\nsource = '{server.url}{{release}}/'\nreleases = ['1.0', '2.0']"
    )
    return server


def test_a_half_deployed_release_is_not_stored(deployed, cli):
    deployed.fail("2.0/classlumen_1_1Camera.html", status(404), times=1)
    assert (cli("refresh").code) == 3
    assert not (Path("output/x/2.0.json").exists())
    assert cli("refresh", "--fail-on", "breaking").code == 1


@pytest.mark.parametrize(("target", "code"), [("1.0", 3), ("latest", 0), ("2.0.1", 0)])
def test_a_release_that_redirects_to_another_is_reported(deployed, cli, target, code):
    if target != "1.0":
        shutil.copytree(deployed.folder / "2.0", deployed.folder / target)
    deployed.fail("2.0/", status(302, Location=f"/{target}/"))
    result = cli("refresh")
    assert (result.code) == code
    assert f"redirects to {deployed.url}{target}/" in result.err


@pytest.mark.parametrize(
    ("releases", "source", "cause"),
    [
        (["1", "2"], "1.h", "has no {release}"),
        (["1", "NUL"], "{release}.h", "cannot be a file's name"),
        (["1rc1", "1RC1"], "{release}.h", "only in case"),
    ],
)
def test_releases_that_would_overwrite_each_other_are_refused(cli, releases, source, cause):
    Path("enumcat.toml").write_text(f"[library.x]\nsource = '{source}'\nreleases = {releases}")
    result = cli("refresh")
    assert (result.code) == 2
    assert cause in result.err


def test_a_link_in_the_store_is_not_written_through(cli):
    library({"2.0": "enum E { A = 1 };", "latest": "enum E { A = 2 };"})
    cli("refresh", "x@2.0")
    Path("output/x/latest.json").symlink_to("2.0.json")
    cli("refresh")
    assert [values(enumcat.load(f"output/x/{name}.json"))["A"] for name in ("2.0", "latest")] == [
        1,
        2,
    ]


def test_a_diff_that_is_not_printed_survives_to_the_next_run(cli, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    library({"1": "enum E { A = 1 };"})
    cli("refresh")
    library({"1": "enum E { A = 2 };"})
    with monkeypatch.context() as patched:
        patched.setattr(console, "emit", interrupt)
        assert cli("refresh").code == 130
    assert "changes from 1 to 2" in cli("refresh").out


@pytest.mark.parametrize("command", ["diff x", "refresh --fail-on risky"])
@pytest.mark.parametrize("watch", ["['Typo']", "[]"])
def test_a_watch_that_matches_nothing_is_no_gate(cli, command, watch):
    library({"1": "enum E { A };", "2": "enum E { A };"}, f"watch = {watch}")
    assert cli("refresh").code == 0
    assert cli(*command.split()).code == 2
    assert cli(*command.split(), "--fail-on", "never").code == 0
    assert enumcat.diff("x").fails()


@pytest.mark.parametrize(
    ("flags", "code"),
    [
        ("--only Typo", 2),
        ("--ignore *", 2),
        ("--only E::B", 1),
        ("--ignore E::A", 1),
        ("--ignore E", 0),
        ("--only F --only Typo --strict", 1),
    ],
)
def test_removing_an_enum_removes_each_member(cli, flags, code):
    library({"1": "enum E { A, B }; enum F { C };", "2": "enum F { C };"})
    assert cli("diff", "1.h", "2.h", *flags.split()).code == code


@pytest.mark.parametrize(
    "new",
    ["enum F { C };", "enum G { A, B }; enum F { C };", "enum E : char { A, B }; enum F { C };"],
)
def test_what_befalls_an_enum_befalls_its_watched_member(cli, new):
    library({"1": "enum E { A, B }; enum F { C };", "2": new}, "watch = ['E::B']")
    assert cli("refresh", "--fail-on", "breaking").code == 1


def test_a_store_without_enums_is_no_gate(cli):
    library({"1": "#define A 1"})
    assert "no enum is found" in cli("refresh").err
    assert [
        cli("refresh", *flags).code for flags in ([], ["--strict"], ["--fail-on", "risky"])
    ] == [0, 1, 2]


def test_an_old_side_without_enums_warns_and_one_that_is_no_documentation_fails(cli):
    write_files(
        Path(),
        {"new.h": "enum E { A };", "none.h": "#define A 1", "login.html": "<html>Sign in</html>"},
    )
    result = cli("diff", "none.h", "new.h")
    assert (result.code) == 0
    assert "none.h holds no enum" in result.err
    assert cli("diff", "login.html", "new.h").code == 2


def test_diff_takes_the_configured_releases_and_reports_a_stray(cli):
    library({"latest": "enum E { N, A };"})
    cli("refresh")
    library({"1": "enum E { A };", "2": "enum E { N, A };"})
    assert "latest.json is not among `releases`" in cli("refresh").err
    result = cli("diff", "x")
    assert (result.code) == 1
    assert result.out.startswith("x@1 → x@2")
    assert "stray-release" in result.err


def test_a_location_is_read_by_the_librarys_rules(cli):
    library({"1": "enum E { A = U, B, Junk };"}, "pin = { A = 1 }\ndrop = ['Junk']")
    cli("refresh")
    assert json.loads(cli("diff", "x", "1.h", "--format", "json").out)["changes"] == []
