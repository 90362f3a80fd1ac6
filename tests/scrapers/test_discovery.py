import gzip
import shutil

import pytest

import enumcat
from site_server import status
from support import SITES, codes, outline, values, write_files

HTML_SITES = sorted(path.parent for path in SITES.glob("*/index.html"))


def page(*links, code=""):
    return (
        "<html><body>"
        + "".join(f'<a href="{link}">x</a>' for link in links)
        + f"<pre>{code}</pre></body></html>"
    )


def sitemap(tag, *urls):
    item = "url" if tag == "urlset" else "sitemap"
    items = "".join(f"<{item}><loc>{url}</loc></{item}>" for url in urls)
    return f'<{tag} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{items}</{tag}>'.encode()


@pytest.mark.parametrize("folder", HTML_SITES, ids=lambda folder: folder.name)
def test_a_site_by_url_gives_the_bytes_of_its_folder(serve, folder):
    assert enumcat.extract(serve(SITES).url + folder.name) == enumcat.extract(folder)


def test_doxygen_pages_that_cannot_hold_an_enum_are_not_fetched(site):
    enumcat.extract(site.url)
    assert not [
        path
        for path in site.paths()
        if "members" in path or path.startswith(("functions", "globals"))
    ]


def test_a_tag_file_names_the_few_pages_that_matter(site):
    assert enumcat.extract(site.url, index="lumen.tag").enums == enumcat.extract(site.folder).enums
    assert not {"annotated.html", "structlumen_1_1Size.html"} & set(site.paths())
    assert "bounds_8h.html" in site.paths()  # It has a macro that an enum uses.
    with pytest.raises(enumcat.UpstreamError, match="not a Doxygen tag file"):
        enumcat.extract(site.url, index="files.html")


def test_an_inventory_names_the_pages(serve):
    server = serve(SITES / "autodoc")
    enumcat.extract(server.url)
    assert sorted(server.paths(200)) == ["", "api.html", "objects.inv"]


@pytest.mark.parametrize(
    "inventory", [None, b"<html>Not here</html>", b"# Sphinx inventory version 2\n\n\n\nx"]
)
def test_without_a_whole_inventory_the_sitemap_or_the_links_serve(tmp_path, serve, inventory):
    folder = shutil.copytree(SITES / "mkdocs-source", tmp_path / "www")
    (folder / "objects.inv").unlink()
    write_files(folder, {"objects.inv": inventory} if inventory else {})
    assert outline(enumcat.extract(serve(folder).url)) == outline(enumcat.extract(folder))


def test_a_sitemap_index_with_gzip_on_a_mirror(tmp_path, serve):
    original = "https://docs.example.org/v1/"
    pages = sitemap("urlset", original, original + "a/unlinked.html")
    write_files(
        tmp_path / "www/mirror",
        {
            "index.html": page(),
            "sitemap.xml": sitemap("sitemapindex", original + "pages.xml.gz"),
            "pages.xml.gz": gzip.compress(pages),
            "a/unlinked.html": page(code="enum E { A };"),
        },
    )
    assert values(enumcat.extract(serve(tmp_path / "www").url + "mirror/")) == {"A": 0}


def test_links_are_followed_only_under_the_root(tmp_path, serve):
    links = (
        "../other/",
        "a b.html#top",
        "logo.png",
        "mailto:x@example.org",
        "dead.html",
        "away.html",
    )
    write_files(
        tmp_path, {"docs/index.html": page(*links), "docs/a b.html": page(code="enum E { A };")}
    )
    server = serve(tmp_path)
    server.fail("docs/away.html", status(302, Location="/other/"))
    catalogue = enumcat.extract(server.url + "docs/index.html")
    assert (values(catalogue), codes(catalogue)) == ({"A": 0}, ["dead-link", "dead-link"])
    assert not [path for path in server.paths() if "other" in path or "png" in path]


@pytest.mark.parametrize(
    "answer",
    [
        status(302, Location="/autodoc/"),
        status(
            200, b'<html><meta http-equiv="refresh" content="0; url=autodoc/index.html"></html>'
        ),
    ],
    ids=["redirect", "meta refresh"],
)
def test_the_root_may_lead_on(serve, answer):
    server = serve(SITES)
    server.fail("", answer)
    catalogue = enumcat.extract(server.url)
    assert outline(catalogue) == outline(enumcat.extract(SITES / "autodoc"))
    assert catalogue.enums[0].source.page == "autodoc/api.html"


def test_any_other_url_is_one_page_with_its_listing(site):
    catalogue = enumcat.extract(site.url + "classlumen_1_1Camera.html")
    assert len(catalogue.enums) == 2
    assert sorted(site.paths(200)) == ["classlumen_1_1Camera.html", "lumen_8h_source.html"]


def test_header_listings_are_searched_when_no_page_names_one(site):
    (site.folder / "lumen_8h.html").unlink()
    (site.folder / "classlumen_1_1Camera.html").unlink()
    assert values(enumcat.extract(site.url))["CAN_STILLS"] == 6


def test_excluded_pages_are_never_asked_for(site):
    assert len(enumcat.extract(site.url, exclude=["class*"]).enums) == 3
    assert not [path for path in site.paths() if path.startswith("class")]
