"""Files and lists as hosts really serve them."""

import gzip
import io
import itertools
import json
import os
import tarfile
import zipfile
import zlib
from pathlib import Path

import pytest

import enumcat
from site_server import status
from support import doxygen, values, write_files

HEADER = "enum Mode { FAST = 4, SLOW };\n"
PAGE = f"<html><body><pre>{HEADER}</pre></body></html>"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def configure(source, more=""):
    Path("enumcat.toml").write_text(f'[library.x]\nsource = "{source}"\n{more}')


@pytest.mark.parametrize("flag", ["all", "force"])
def test_a_change_behind_a_stale_etag_is_seen_on_request(serve, tmp_path, flag):
    def answer(handler):
        if handler.headers.get("If-None-Match"):
            return handler.answer(304)
        return handler.answer(200, Path("page").read_bytes(), {"ETag": '"1"'})

    configure(serve(tmp_path, answer).url + "a.html")
    Path("page").write_text(PAGE)
    enumcat.refresh()
    Path("page").write_text(PAGE.replace("4", "7"))
    assert values(enumcat.refresh(**{flag: True})[0].catalogue)["FAST"] == 7


def test_a_download_behind_a_signed_redirect_is_fetched_once(serve, tmp_path):
    write_files(tmp_path, {"blob": zipped({"a.html": PAGE})})
    server, signatures = serve(tmp_path), itertools.count()
    server.fail("docs.zip", lambda h: status(302, Location=f"/blob?sig={next(signatures)}")(h))
    configure(server.url + "docs.zip")
    sizes = set()
    for _ in range(3):
        assert enumcat.refresh()[0].error is None
        sizes.add(len(list(Path(os.environ["ENUMCAT_CACHE_DIR"]).iterdir())))
    assert server.paths(200) == ["blob"]
    assert len(sizes) == 1


def test_robots_txt_stops_a_crawl_but_not_a_named_file(serve, tmp_path):
    files = {"1.0.zip": zipped({"a.html": PAGE}), "list": '["1.0"]', "docs/index.html": PAGE}
    write_files(tmp_path, files | {"robots.txt": "User-agent: *\nDisallow: /"})
    url = serve(tmp_path).url
    configure(url + "{release}.zip", f'releases = "{url}list"')
    assert enumcat.refresh()[0].status == "new"
    for site in ("docs/", "docs"):
        with pytest.raises(enumcat.UpstreamError, match=r"robots\.txt"):
            enumcat.extract(url + site)


@pytest.mark.parametrize("by", ["header", "json"])
def test_a_paged_list_is_followed(serve, tmp_path, by):
    write_files(tmp_path, {"1.2/index.html": PAGE, "1.10/index.html": PAGE, "more": '"v1.10"'})
    server = serve(tmp_path)
    if by == "header":
        server.fail("list", status(200, b'"v1.2"', Link='</more>; rel="next"'))
    else:
        write_files(tmp_path, {"list": json.dumps({"next": f"{server.url}more", "name": "v1.2"})})
    configure(server.url + "{release}/", f"releases = '{server.url}list'\nmatch = 'v([0-9.]+)'")
    assert [result.release for result in enumcat.refresh()] == ["1.2", "1.10"]


def test_a_tar_without_a_magic_number_is_read():
    info = tarfile.TarInfo("lib/a.html")
    info.size = len(PAGE)
    head = bytearray(info.tobuf(tarfile.USTAR_FORMAT))
    head[148:156], head[257:] = b" " * 8, bytes(255)
    head[148:156] = b"%06o\0 " % sum(head)
    tar = bytes(head) + PAGE.encode().ljust(9728, b"\0")
    write_files(Path(), {"a.tar": tar, "a.tgz": gzip.compress(tar)})
    assert values(enumcat.extract("a.tar")) == values(enumcat.extract("a.tgz")) != {}


@pytest.mark.parametrize(
    ("data", "remedy"),
    [
        (b"!<arch>\ndebian-binary   0", "dpkg -x"),
        (b"\x28\xb5\x2f\xfd\0", "tar --zstd"),
        (zipped({"metadata.json": "{}", "pkg-a-1.0-0.tar.zst": "x"}), "cph extract"),
    ],
    ids=["deb", "zst", "conda"],
)
def test_a_package_that_is_not_read_is_refused_by_name(serve, tmp_path, data, remedy):
    write_files(tmp_path, {"package": data})
    for location in ("package", serve(tmp_path).url + "package"):
        with pytest.raises(enumcat.InputError, match=remedy):
            enumcat.extract(location)


def test_a_header_at_a_url_with_a_query_settles_values(serve, tmp_path):
    write_files(tmp_path, {"a.html": PAGE.replace("4", "BASE"), "mode.h": HEADER})
    header = serve(tmp_path).url + "mode.h?raw=true"
    assert values(enumcat.extract("a.html", values_from=header)) == {"FAST": 4, "SLOW": 5}


def test_an_inventory_may_name_a_page_with_a_space(serve, tmp_path):
    signed = '<html><script src="_static/documentation_options.js"></script><body>'
    lines = b"Mode c:enum 1 my api/#c.$ -\nmy api std:doc -1 my api/ My API\n"
    inventory = b"# Sphinx inventory version 2\n#\n#\n#\n" + zlib.compress(lines)
    files = {"index.html": signed, "my api/index.html": signed + PAGE, "objects.inv": inventory}
    write_files(tmp_path, files)
    assert values(enumcat.extract(serve(tmp_path).url)) == {"FAST": 4, "SLOW": 5}


def test_a_crawl_by_indexes_finds_an_enum_that_only_a_group_documents(serve):
    header = """/** @defgroup g Graphics */
    namespace sf {
    /** A shape. */ class Shape { public: /** Kinds. */ enum Kind { ROUND }; };
    /** @ingroup g
        Types. */ enum Primitive { POINTS, LINES };
    }"""
    url = serve(doxygen({"a.h": header})).url
    assert values(enumcat.extract(url, crawl="indexes")) == {"ROUND": 0, "POINTS": 0, "LINES": 1}
