"""The same enums from any host."""

import gzip
import itertools
import os
import re
from pathlib import Path

import pytest

import enumcat
from site_server import status
from support import SITES, codes, doxygen, outline, values, write_files

SITE = SITES / "doxygen-lumen-1.0"
CODE = "<pre>enum E { A = 1 };</pre>"


def page(*links, code=""):
    return (
        "<html><body>"
        + "".join(f'<a href="{link}">x</a>' for link in links)
        + f"{code}</body></html>"
    )


@pytest.mark.parametrize("extension", [".xhtml", ".htm", ".php", ".HTML"])
def test_doxygen_with_another_extension(serve, extension):
    header = "/** @file */\n/** E. */ enum E { A = 5, B };\n/** C. */ class C { public:\n/** F. */ enum F { M }; };"
    site = doxygen({"a.h": header}, f"HTML_FILE_EXTENSION = {extension}")
    server = serve(site)
    server.fail("", status(200, (site / f"index{extension}").read_bytes()))
    for url in (server.url, f"{server.url}index{extension}"):
        catalogue = enumcat.extract(url)
        assert (values(catalogue), codes(catalogue)) == ({"M": 0, "A": 5, "B": 6}, [])
        assert all(each.source.listing for each in catalogue.enums)


def test_a_host_that_redirects_to_clean_urls(serve):
    def clean(handler):
        if handler.name.endswith(".html"):
            return handler.answer(
                308, headers={"Location": "/" + handler.name.removesuffix(".html")}
            )
        path = SITE / f"{handler.name or 'index'}.html"
        return handler.answer(200, path.read_bytes()) if path.exists() else handler.answer(404)

    assert enumcat.extract(serve(SITE, clean).url) == enumcat.extract(SITE)


def test_a_host_that_rewrites_links_to_lower_case_without_extension(serve):
    pages = {
        f"docs/{path.stem.lower()}": re.sub(
            rb'href="(\w+)\.html', lambda link: b'href="/docs/' + link[1].lower(), path.read_bytes()
        )
        for path in SITE.glob("*.html")
    }

    def pretty(handler):
        body = pages.get(re.sub("/$", "/index", handler.name.removesuffix(".html")))
        return handler.answer(200, body) if body else handler.answer(404)

    catalogue = enumcat.extract(serve(SITE, pretty).url + "docs/")
    assert outline(catalogue) == outline(enumcat.extract(SITE))
    assert {each.source.listing for each in catalogue.enums} == {"lumen_8h_source"}


def test_losing_its_slash_does_not_widen_a_site(tmp_path, serve):
    write_files(
        tmp_path,
        {"1.0/api.html": page(code=CODE), "2.0/api.html": page(code="<pre>enum F { B };</pre>")},
    )
    server = serve(tmp_path)
    server.fail("1.0/", status(308, Location="/1.0"))
    server.fail("1.0", status(200, page("/1.0/api.html", "/2.0/api.html").encode()))
    assert values(enumcat.extract(server.url + "1.0/")) == {"A": 1}


@pytest.mark.parametrize("base", ["/docs/", "../"])
def test_base_href_applies(tmp_path, serve, base):
    inner = f'<html><head><base href="{base}"></head><a href="api/e.html">x</a></html>'
    write_files(
        tmp_path / "docs",
        {"index.html": page("guide/a.html"), "guide/a.html": inner, "api/e.html": page(code=CODE)},
    )
    assert values(enumcat.extract(serve(tmp_path).url + "docs/")) == {"A": 1}


def test_only_a_generators_own_search_page_is_skipped(tmp_path, serve):
    links = ("search.html", "genindex.html", "search-options.html", "api/search.html")
    home = page(*links).replace("<body>", '<script src="_static/doctools.js"></script><body>')
    write_files(tmp_path, {"index.html": home} | {link: page(code=CODE) for link in links})
    server = serve(tmp_path)
    enumcat.extract(server.url)
    assert sorted(server.paths(200)) == ["", "api/search.html", "search-options.html"]


def test_403_for_a_mere_link_is_a_dead_link(tmp_path, serve):
    write_files(tmp_path, {"index.html": page("gone.html", code=CODE)})
    server = serve(tmp_path)
    server.fail("gone.html", status(403))
    assert codes(enumcat.extract(server.url)) == ["dead-link"]


@pytest.mark.parametrize(
    ("link", "most"),
    [("?PHPSESSID={}", 2), (";jsessionid={}", 2), ("?month={}&year=2000", 2), ("?who={}", 5)],
)
def test_a_visitor_id_or_a_calendar_makes_no_new_page(tmp_path, serve, link, most):
    numbers = itertools.count()

    def answer(handler):
        if handler.name and not handler.name.startswith("api"):
            return handler.answer(404)
        return handler.answer(
            200,
            page("api.html" + link.format(next(numbers)), code=CODE * bool(handler.name)).encode(),
        )

    server = serve(tmp_path, answer)
    catalogue = enumcat.extract(server.url)
    assert (values(catalogue), codes(catalogue)) == ({"A": 1}, [])
    assert len(server.paths(200)) <= most


def test_an_endless_site_ends_with_a_message(tmp_path, serve):
    def answer(handler):
        if not re.fullmatch(r"\d*", handler.name):
            return handler.answer(404)
        number = int(handler.name or 0)
        return handler.answer(
            200, page(number + 1, code=f"Day {number}" if number else CODE).encode()
        )

    catalogue = enumcat.extract(serve(tmp_path, answer).url)
    assert (values(catalogue), codes(catalogue)) == ({"A": 1}, ["endless-site"])


@pytest.mark.parametrize("vary", ["X-Version", None])
def test_answers_to_other_headers_are_not_mixed_up(tmp_path, serve, monkeypatch, vary):
    def answer(handler):
        if handler.name != "p.html":
            return handler.answer(404)
        body = page(code=CODE.replace("1", handler.headers["X-Version"])).encode()
        is_fresh = "If-None-Match" in handler.headers
        return handler.answer(
            304 if is_fresh else 200, b"" if is_fresh else body, {"ETag": '"same"', "Vary": vary}
        )

    url = serve(tmp_path, answer).url + "p.html"
    table = "[library.{0}]\nsource = '{1}'\nheaders = {{ X-Version = '${{{0}}}' }}\n"
    Path("enumcat.toml").write_text(table.format("ONE", url) + table.format("TWO", url))
    for one, two, offline in (("1", "2", False), ("3", "2", False), ("3", "2", True)):
        monkeypatch.setenv("ONE", one)
        monkeypatch.setenv("TWO", two)
        assert [values(each.catalogue)["A"] for each in enumcat.refresh(offline=offline)] == [
            int(one),
            int(two),
        ]


def test_no_store_leaves_nothing_on_disk(tmp_path, serve):
    write_files(tmp_path, {"p.html": page(code=CODE)})
    server = serve(tmp_path)
    enumcat.extract(server.url + "p.html")
    server.fail("p.html", status(200, page(code=CODE).encode(), Cache_Control="private, No-Store"))
    assert values(enumcat.extract(server.url + "p.html")) == {"A": 1}
    assert not [
        path
        for path in Path(os.environ["ENUMCAT_CACHE_DIR"]).iterdir()
        if b"enum E" in path.read_bytes()
    ]


def test_every_member_of_a_gzip_body_is_read(tmp_path, serve):
    body = gzip.compress(f"<html>{CODE}".encode()) + gzip.compress(
        b"<pre>enum F { B };</pre></html>"
    )
    server = serve(tmp_path)
    server.fail("p.html", status(200, body, Content_Encoding="gzip"))
    assert values(enumcat.extract(server.url + "p.html")) == {"A": 1, "B": 0}


@pytest.mark.skipif(not Path("/proc/self/fd").is_dir(), reason="open files cannot be listed here")
def test_no_open_file_is_replaced_since_windows_refuses_that(tmp_path, serve, monkeypatch):
    replaced_while_open, replace = [], Path.replace

    def watched(self, target):
        if any(link.resolve() == target for link in Path("/proc/self/fd").iterdir()):
            replaced_while_open.append(target)
        return replace(self, target)

    monkeypatch.setattr(Path, "replace", watched)
    url = serve(tmp_path).url + "p.html"
    for number in "12":
        write_files(tmp_path, {"p.html": page(code=CODE.replace("1", number))})
        assert values(enumcat.extract(url)) == {"A": int(number)}
    assert replaced_while_open == []
