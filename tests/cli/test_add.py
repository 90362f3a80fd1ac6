import shutil
import tomllib
from pathlib import Path

import pytest

from support import PAGES, SITES, doxygen, write_files


@pytest.fixture
def server(tmp_path, serve):
    """Three releases, and nothing yet that lists them."""
    for name, site in (("0.9", "1.0"), ("1.0", "1.0"), ("2.0", "2.0")):
        shutil.copytree(SITES / f"doxygen-lumen-{site}", tmp_path / "www/cam" / name)
    return serve(tmp_path / "www")


def table(name="cam"):
    return tomllib.loads(Path("enumcat.toml").read_text(encoding="utf-8-sig"))["library"][name]


def stored():
    return sorted(path.stem for path in Path("output").glob("*/*.json"))


@pytest.mark.parametrize(
    ("name", "listing", "url"),
    [
        ("index.html", '<html><a href="0.9/">a</a><a href="1.0/">b</a><a href="2.0/">c</a><a href="img/">', ""),
        ("versions.json", '[{"version": "2.0"}, {"version": "1.0"}, {"version": "0.9"}]', "versions.json"),
        ("version.js", "var versions = ['0.9', '1.0', '2.0'];", "version.js"),
    ],
)  # fmt: skip
def test_a_url_gives_the_table_and_the_two_newest_releases(server, cli, name, listing, url):
    write_files(server.folder / "cam", {name: listing})
    result = cli("add", "cam", f"{server.url}cam/1.0/")
    assert (result.code, stored()) == (0, ["1.0", "2.0"])
    assert table()["source"] == f"{server.url}cam/{{release}}/"
    assert table()["releases"] == f"{server.url}cam/{url}"
    assert "found Doxygen" in result.err
    assert "guessed that 1.0 is the release" in result.err
    assert "bindings" in result.err.splitlines()[-1]


def test_a_registrys_page_about_the_package_lists_the_releases(server, cli):
    about = "".join(f'<a href="/about/cam/{name}">{name}</a>' for name in ("2.0", "1.0", "0.9"))
    write_files(
        server.folder,
        {"about/cam/latest/index.html": f'<html>{about}<a href="/about/cam_derive/7.0">'},
    )
    home = server.folder / "cam/1.0/index.html"
    home.write_text(home.read_text().replace("<body>", '<body><a href="/about/cam/1.0">cam</a>'))
    assert cli("add", "cam", f"{server.url}cam/1.0/").code == 0
    assert (table()["releases"], stored()) == (f"{server.url}about/cam/latest", ["1.0", "2.0"])


@pytest.mark.parametrize("given", ["1.0", "latest"])
def test_a_hosts_bar_around_a_frame_leads_to_the_site_and_its_releases(server, cli, given):
    menu = "".join(f'<a href="/doc/cam/{name}/index.html">' for name in ("2.0", "1.0", "0.9"))
    for name, shown in (("1.0", "1.0"), ("latest", "2.0")):
        page = f'<html>{menu}<iframe src="/cam/{shown}/index.html"></iframe>'
        write_files(server.folder, {f"doc/cam/{name}/index.html": page})
    url = f"{server.url}doc/cam/{given}/index.html"
    assert "PixelFormat" in cli("extract", url).out
    assert (cli("add", "cam", url).code, stored()) == (0, ["1.0", "2.0"])
    assert table()["source"] == f"{server.url}cam/{{release}}/index.html"
    assert table()["releases"] == f"{server.url}doc/cam/latest/index.html"


def test_a_site_with_no_list_says_that_a_new_release_will_go_unseen(server, cli):
    result = cli("add", "cam", f"{server.url}cam/1.0/")
    assert (table()["releases"], stored()) == (["1.0"], ["1.0"])
    assert "will go unseen" in result.err


def test_a_tag_file_is_found(cli, serve):
    site = doxygen(
        {"a.h": "/** @file */\n/** An enum. */\nenum E { A };"}, "GENERATE_TAGFILE = html/cam.tag"
    )
    assert cli("add", "cam", serve(site).url).code == 0
    assert table()["index"] == "cam.tag"


def test_a_folder_is_followed_by_a_glob(server, cli):
    assert cli("add", "cam", "www/cam/1.0").code == 0
    shutil.copytree("www/cam/2.0", "www/cam/2.1")
    assert (cli("refresh").code, stored()) == (0, ["1.0", "2.0", "2.1"])


def test_doubtful_values_lead_to_values_from(cli):
    shutil.copy(PAGES / "armnn-doxygen.txt", "page.txt")
    assert 'not confirmed. Add values_from = "' in cli("add", "armnn", "page.txt").err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_file_keeps_its_comments_and_layout(server, cli, encoding, newline):
    before = f"# Größe{newline}[library.old]   # ours{newline}source   = 'gone'".encode(encoding)
    Path("enumcat.toml").write_bytes(before)
    assert cli("add", "cam", "www/cam/1.0").code == 0
    after = Path("enumcat.toml").read_bytes()
    assert after.startswith(before + f"{newline}{newline}[library.cam]{newline}".encode())


def test_a_dry_run_prints_the_table_and_writes_nothing(server, cli):
    result = cli("add", "cam", f"{server.url}cam/1.0/", "--dry-run", "--crawl", "indexes")
    assert tomllib.loads(result.out)["library"]["cam"]["crawl"] == "indexes"
    assert [path.name for path in Path().iterdir()] == ["www"]


@pytest.mark.parametrize(
    ("name", "location", "code", "cause"),
    [
        ("OLD", "www/cam/1.0", 2, "has a library old already"),
        ("a/b", "www/cam/1.0", 2, "cannot be a folder's name"),
        ("cam", "nowhere", 2, "no such file"),
        ("cam", "www/cam/1.0/files.html", 2, "no enum is found"),
        ("cam", "{url}cam/7.0/", 3, "404"),
        ("cam", "{url}cam/2.0/", 3, "nothing is written"),
    ],
)
def test_a_failure_writes_nothing(server, cli, name, location, code, cause):
    server.fail("cam/2.0/namespacelumen.html", lambda handler: handler.answer(500))
    Path("enumcat.toml").write_text("[library.old]\nsource = 'x'\n")
    result = cli("add", name, location.format(url=server.url))
    assert (result.code, stored()) == (code, [])
    assert cause in result.err
    assert Path("enumcat.toml").read_text() == "[library.old]\nsource = 'x'\n"


def test_a_list_of_releases_leads_to_the_newest(server, cli):
    write_files(server.folder, {"cam/index.html": '<html><a href="1.0/">a</a><a href="2.0/">b</a>'})
    assert (cli("add", "cam", f"{server.url}cam/").code, stored()) == (0, ["1.0", "2.0"])


def test_a_redirect_that_may_move_on_is_kept_if_nothing_lists_releases(server, cli):
    server.fail("docs/", lambda handler: handler.answer(302, headers={"Location": "/cam/1.0/"}))
    assert cli("add", "cam", f"{server.url}docs/").code == 0
    assert table() == {"source": f"{server.url}docs/"}


@pytest.mark.parametrize(
    ("path", "source", "remark"),
    [
        ("1_83_0/index.html", "{release}", "guessed that 1_83_0"),
        ("lib-1.4.2/html", "lib-{release}/html", "guessed that 1.4.2"),
        ("1.4/lib-1.4.2", "1.4/lib-{release}", "still holds 1.4, so a release that changes it"),
        ("qt-6", "qt-6", "a new one will go unseen"),
    ],
)
def test_the_release_in_a_path(cli, path, source, remark):
    shutil.copytree(SITES / "doxygen-lumen-1.0", path.removesuffix("/index.html"))
    assert remark in cli("add", "cam", path).err
    assert table()["source"] == source


def test_a_malformed_link_to_a_list_is_passed_over(server, cli):
    with (server.folder / "cam/1.0/index.html").open("a") as home:
        home.write('<script>"https://[your-host]/versions.json"</script>')
    assert cli("add", "cam", f"{server.url}cam/1.0/").code == 0
