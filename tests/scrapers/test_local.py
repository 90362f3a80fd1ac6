import gzip
import io
import json
import shutil
import subprocess
import tarfile
import zipfile

import pytest

import enumcat
from enumcat.parsers.common.code.html import CodeHtml
from support import ENUMCAT, SITES, codes, values, write_files

SITE = SITES / "doxygen-lumen-1.0"
CODE = "enum E { A = 1 };"


@pytest.mark.parametrize("kind", ["zip", "tar", "gztar", "bztar", "xztar"])
def test_an_archive_gives_what_its_folder_gives(tmp_path, serve, kind):
    archive = shutil.make_archive("docs", kind, SITE.parent, SITE.name)
    shutil.move(archive, "download")  # It is told by its content.
    assert enumcat.extract("download") == enumcat.extract(SITE)
    assert enumcat.extract(serve(tmp_path).url + "download") == enumcat.extract(SITE)


def test_a_compressed_page_is_read(tmp_path):
    write_files(tmp_path, {"page.txt.gz": gzip.compress(CODE.encode())})
    assert values(enumcat.extract("page.txt.gz")) == {"A": 1}


@pytest.mark.parametrize("kind", ["zip", "tar", "gztar", "xztar"])
def test_a_cut_archive_is_refused(tmp_path, kind):
    archive = tmp_path / shutil.make_archive("docs", kind, SITE)
    data = archive.read_bytes()
    archive.write_bytes(data[: len(data) // 1024 * 512])
    with pytest.raises(enumcat.InputError, match="damaged or cut short"):
        enumcat.extract(archive)


def test_an_archive_is_never_unpacked(tmp_path):
    with tarfile.open("docs.tar", "w") as tar:
        info = tarfile.TarInfo("../outside.txt")
        info.size = len(CODE)
        tar.addfile(info, io.BytesIO(CODE.encode()))
    with zipfile.ZipFile("docs.zip", "w") as zipped:
        zipped.writestr("../outside.txt", CODE)
    for name in ("docs.tar", "docs.zip"):
        assert enumcat.extract(name).enums[0].source.page == "outside.txt"
    assert not (tmp_path.parent / "outside.txt").exists()


def test_standard_input():
    done = subprocess.run(
        [*ENUMCAT, "extract", "-"], input=CODE.encode(), capture_output=True, check=True
    )
    assert json.loads(done.stdout)["enums"][0]["source"]["page"] == "stdin"


def test_one_broken_page_costs_only_itself(tmp_path):
    write_files(tmp_path, {"d/good.md": CODE, "d/bad.html": b"\0\1\2", "d/logo.png": b"\x89PNG\0"})
    (tmp_path / "d/loop").symlink_to(tmp_path / "d")
    (tmp_path / "d/dangling.html").symlink_to("nowhere")
    catalogue = enumcat.extract("d")
    assert (values(catalogue), codes(catalogue)) == ({"A": 1}, ["unreadable-page"])


def test_pages_of_several_locations_are_named_from_their_common_folder(tmp_path):
    write_files(tmp_path, {"a/p.txt": CODE, "b/p.txt": "enum F { B };"})
    assert [each.source.page for each in enumcat.extract("a", "b/p.txt").enums] == [
        "a/p.txt",
        "b/p.txt",
    ]


def test_exclude_leaves_pages_out(tmp_path):
    write_files(tmp_path, {"d/api.txt": CODE, "d/examples/x.txt": "enum X { Y };"})
    assert values(enumcat.extract("d", exclude=["*/examples/*"])) == {"A": 1}


@pytest.mark.parametrize("options", [{"include": ["namespace*"]}, {"select": "table.memberdecls"}])
def test_narrowing_a_site_does_not_shut_its_listings_out(options):
    assert values(enumcat.extract(SITE, **options), "lumen::Capability")["CAN_STILLS"] == 6


def test_select_narrows_each_page(tmp_path):
    write_files(
        tmp_path,
        {"p.html": f"<html><aside><pre>enum X {{ Y }};</pre></aside><main><pre>{CODE}</pre>"},
    )
    assert values(enumcat.extract("p.html", select="main")) == {"A": 1}
    with pytest.raises(enumcat.InputError, match="not a CSS selector"):
        enumcat.extract(".", select="main[")


def test_a_parser_that_trips_costs_only_its_page(tmp_path, monkeypatch):
    def trip(self, page):
        raise IndexError("row")

    monkeypatch.setattr(CodeHtml, "parse", trip)
    write_files(tmp_path, {"d/good.md": CODE, "d/odd.html": "<html><pre>enum</pre>"})
    catalogue = enumcat.extract("d")
    assert (values(catalogue), codes(catalogue)) == ({"A": 1}, ["unreadable-page"])
