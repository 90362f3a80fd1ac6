"""No secret reaches a message or a file, wherever it is planted and whatever goes wrong."""

import base64
import os
import shutil
from pathlib import Path
from urllib.parse import quote

import pytest

import enumcat
from enumcat.catalogue.urls import Url
from site_server import status
from support import SITES, values, write_files

SECRET = "s3kr"  # Part of each secret, so that even a piece of one is found.
PASSWORD = f"{SECRET}@{SECRET}!"
TOKEN = f"{SECRET}-token"


def guarded(handler):
    """Wants the password, and repeats the token in its redirects."""
    expected = base64.b64encode(f"user:{PASSWORD}".encode()).decode()
    if handler.name != "robots.txt" and handler.headers["Authorization"] != f"Basic {expected}":
        return handler.answer(401)
    if handler.name == "moved.html":
        query = handler.path.partition("?")[2]
        return handler.answer(302, headers={"Location": f"/page.html?{query}&from={quote(query)}"})
    return handler.serve()


@pytest.fixture
def planted(tmp_path, tmp_path_factory, serve, monkeypatch):
    www = tmp_path_factory.mktemp("www")
    for release in ("1.0", "2.0"):
        shutil.copytree(SITES / f"doxygen-lumen-{release}", www / release)
    page = "<html><pre>enum lib_mode { LIB_MODE_A = 1 };</pre></html>"
    write_files(
        www, {"page.html": page, "lib.h": "enum other { B };", "list.json": '["1.0", "2.0"]'}
    )
    server = serve(www, guarded)

    def url(path):
        return server.url.replace("//", f"//user:{PASSWORD}@") + f"{path}?k={TOKEN}"

    config = f"""
        [library.site]
        source = "{url("{release}/")}"
        releases = "{url("list.json")}"
        values_from = "{url("lib.h")}"
        headers = {{ X-Key = "${{KEY}}" }}
        bindings = "b.py"
        export = [{{ file = "out.py", to = "python" }}]
        [library.page]
        source = "{url("moved.html")}"
        release.latest.values_from = ["{url("lib.h")}"]
        [library.tagged]
        source = "{url("1.0/")}"
        index = "none.tag?k={TOKEN}"
        [library.unlisted]
        source = "{url("{release}/")}"
        releases = "{url("page.html")}"
    """
    monkeypatch.setenv("KEY", f"{SECRET}-header")
    write_files(tmp_path, {"enumcat.toml": config, "b.py": "STATUS_OK = 0\nLIB_MODE_A = 2\n"})
    return server, url


@pytest.mark.parametrize(
    "fault", [None, status(404), status(500), status(200, b"<html>Busy</html>")]
)
def test_no_command_shows_or_writes_a_secret(planted, cli, fault):
    server, url = planted
    results = [cli("refresh")]
    assert values(enumcat.load("page")) == {"LIB_MODE_A": 1}
    assert enumcat.load("site").release == "2.0"
    if fault:
        server.answer = fault
    page = url("moved.html")
    commands = [
        *(["refresh", flag] for flag in ("--all", "--offline", "--force")),
        ["refresh", page],
        ["extract", page, url("2.0/"), f"--values-from={url('lib.h')}", "-o", "one.json"],
        ["extract", page, f"--bogus={page}"],
        ["extract", page.replace("http", "ftp")],
        *(["diff", "site", url("1.0/"), "--format", form] for form in ("text", "json", "html")),
        ["check", page, "b.py", "--format", "json"],
        ["check"],
        ["show", page, "Nothing"],
        ["find", "A", "--in", page],
        ["history", "site"],
        ["history", page],
        ["export", page, "Nothing", "--to", "c"],
        ["export"],
        ["report"],
        ["add", "new", page],
    ]
    results += [cli(*command) for command in commands]
    assert [result for result in results if SECRET in result.out + result.err] == []
    written = [*Path().rglob("*"), *Path(os.environ["ENUMCAT_CACHE_DIR"]).iterdir()]
    leaks = [path for path in written if path.is_file() and SECRET.encode() in path.read_bytes()]
    assert leaks == [Path("enumcat.toml")]


def test_a_token_that_links_repeat_is_sent_but_not_stored(tmp_path, serve):
    def wants_token(handler):
        handler.serve() if f"key={TOKEN}" in handler.path else handler.answer(403)

    pages = {"index.html": f'<html><a href="a.html?key={TOKEN}">', "a.html": "<pre>enum E { A };"}
    write_files(tmp_path / "www", pages)
    catalogue = enumcat.extract(f"{serve(tmp_path / 'www', wants_token).url}?key={TOKEN}")
    assert catalogue.enum("E").source.page == "a.html"


def test_pages_that_differ_only_in_a_hidden_parameter_are_both_read(tmp_path, serve):
    def by_query(handler):
        name = handler.path.partition("=")[2]
        handler.answer(200, f"<html><pre>enum {name} {{ {name}_A }};</pre></html>".encode())

    url = serve(tmp_path, by_query).url
    catalogue = enumcat.extract(f"{url}view?which=Red", f"{url}view?which=Blue")
    assert values(catalogue) == {"Blue_A": 0, "Red_A": 0}


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("https://user:p@ss@host/a", "https://host/a"),
        ("https://user:p/ss#1@host/a", "https://host/a"),
        ("https://token@host:8080/a@b", "https://host:8080/a@b"),
        ("https://host:8080/@scope/a", "https://host:8080/@scope/a"),
        ("http://[::1]:80/@scope/", "http://[::1]:80/@scope/"),
        ("https://host/a?title=Enums&sig=abc#access_token=x", "https://host/a?title=Enums"),
        ("https://host/a?id=0f3a9c1d22b84e6f77aa", "https://host/a"),
        ("https://host/a?secret", "https://host/a"),
    ],
)
def test_what_is_taken_off_a_url(given, shown):
    assert Url(given) == shown


def test_a_cookie_stays_with_its_own_port(tmp_path, serve):
    page = b"<html><pre>enum E { A };</pre></html>"
    first = serve(tmp_path, status(200, page, Set_Cookie="session=1"))
    second = serve(tmp_path, status(200, page))
    enumcat.extract(first.url + "a.html", first.url + "b.html", second.url + "a.html")
    assert first.log[-1].headers["Cookie"] == "session=1"
    assert [request for request in second.log if "Cookie" in request.headers] == []


@pytest.mark.parametrize(
    "mistyped",
    ["127.0.0.1:{port}/a?token=SECRET", " http://u:SECRET@127.0.0.1:{port}/a", "http:/u:SECRET@127.0.0.1:{port}/a", "u:SECRET@127.0.0.1:{port}/a"],
)  # fmt: skip
def test_a_mistyped_url_keeps_its_secret(tmp_path, serve, cli, mistyped):
    result = cli("extract", mistyped.format(port=serve(tmp_path).server_port))
    assert result.code in (2, 3)
    assert "SECRET" not in result.err
