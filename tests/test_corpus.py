"""Real sites with answer keys, which stay outside the project."""

import shlex
import subprocess
import sys
import tarfile

import pytest

import enumcat
from support import ENUMCAT, SHARED, lost_without_its_reader, needs_shared, outline

pytestmark = [needs_shared, pytest.mark.slow]

ARCHIVES = sorted((SHARED / "corpus").glob("*.tar.xz"))
HTML = [
    path for path in ARCHIVES if not any(word in path.name for word in ("text", "markdown", "flat"))
]
# This archive has no inventory, and lacks the pages that link to a quarter of its enums.
OUT_OF_REACH = {"sphinx-linux.tar.xz": 21}


WITH_AN_INDEX = ("exhale", "mcss", "mkdoxy", "gidocgen", "gtkdoc", "pydoc-", "qtnetwork", "sphinx")
HOLDS = "every floor holds"
# The one other key asks for values that depend on a base class which its site does not show.
LAYOUTS = ("cases", "code-", "doxygen", "griffe", "pymmcore", "sphinx")


@pytest.mark.parametrize(
    ("tool", "arguments", "verdict"),
    [
        ("score.py", [], HOLDS),
        ("score.py", ["--keys", SHARED / "wild"], HOLDS),
        ("score.py", ["--keys", SHARED / "reported"], HOLDS),
        ("score.py", ["--keys", SHARED / "generators"], HOLDS),
        ("score.py", ["--keys", SHARED / "constants"], HOLDS),
        ("score.py", ["--keys", SHARED / "ecosystems"], HOLDS),
        ("score.py", ["--keys", SHARED / "layouts", *LAYOUTS], HOLDS),
        ("score_check.py", [], HOLDS),
        ("score_diff.py", [], "missed 0, false 0"),
    ],
    ids=[
        "corpus",
        "wild",
        "reported",
        "generators",
        "constants",
        "ecosystems",
        "layouts",
        "check",
        "diff",
    ],
)
def test_the_scores(tool, arguments, verdict):
    command = [
        sys.executable,
        "-B",
        SHARED / "tools" / tool,
        "--command",
        shlex.join(ENUMCAT),
        *arguments,
    ]
    done = subprocess.run(command, capture_output=True, text=True)
    assert verdict in done.stdout, done.stdout
    assert done.returncode == 0


def test_with_their_readers_switched_off_no_enum_is_lost_in_silence(monkeypatch):
    total, lost = 0, []
    for folder in ("corpus", "wild", "generators", "ecosystems"):
        for archive in sorted((SHARED / folder).glob("*.tar.xz")):
            if not archive.name.startswith("schemas"):
                count, unnamed = lost_without_its_reader(archive, monkeypatch)
                total, lost = total + count, lost + unnamed
    assert total > 2000
    assert lost == []


def test_each_site_by_url_equals_its_folder_for_a_share_of_its_pages(tmp_path, serve):
    pages, requests = {"lists": 0, "tags": 0}, {"lists": 0, "tags": 0}
    for archive in HTML:
        with tarfile.open(archive) as tar:
            tar.extractall(tmp_path, filter="data")
        folder = tmp_path / archive.name.removesuffix(".tar.xz")
        expected = outline(enumcat.extract(folder))
        # A folder with a front page of its own is a second site.
        roots = [""] + [path.parent.name + "/" for path in folder.glob("*/annotated.html")]
        for index in [None, *(path.name for path in folder.glob("*.tag"))]:
            server = serve(folder)
            if not (folder / "index.html").exists():
                links = "".join(f'<a href="{page.name}">' for page in folder.iterdir())
                (folder / "index.html").write_text(f"<html>{links}</html>")
            found = outline(enumcat.extract([server.url + root for root in roots], index=index))
            assert found == [each for each in expected if each in found], archive.name
            assert len(found) == len(expected) - OUT_OF_REACH.get(archive.name, 0), archive.name
            if "doxygen" in archive.name:
                pages["tags" if index else "lists"] += len(list(folder.rglob("*.html")))
                requests["tags" if index else "lists"] += len(server.log)
    assert requests["lists"] <= 0.65 * pages["lists"]
    assert requests["tags"] < 0.15 * pages["tags"]


@pytest.mark.parametrize(
    "archive",
    [
        path
        for word in WITH_AN_INDEX
        for path in sorted((SHARED / "generators").glob(f"*{word}*.xz"))
    ],
    ids=lambda path: path.name,
)
def test_a_site_with_an_index_gives_by_url_what_its_folder_gives(tmp_path, serve, archive):
    with tarfile.open(archive) as tar:
        tar.extractall(tmp_path, filter="data")
    folder = tmp_path / archive.name.removesuffix(".tar.xz")
    home = "".join(page.name for page in folder.glob("q*-index.html"))
    assert outline(enumcat.extract(serve(folder).url + home)) == outline(enumcat.extract(folder))
