"""Whatever goes wrong, the stored catalogue stays as it is."""

import gzip
import signal
import subprocess
import threading
from pathlib import Path

import pytest

import enumcat
from enumcat.catalogue import limits
from site_server import BUSY, cut_gzip, cut_short, cut_without_length, drip, reset, status
from support import ENUMCAT, PAGES, codes

PAGE, LISTING = "namespacelumen.html", "lumen_8h_source.html"
STORED = Path("output/lumen/latest.json")
PASSING = {
    "408": status(408),
    "429": status(429),
    "503": status(503),
    "reset": reset,
    "cut": cut_short,
    "cut without a length": cut_without_length,
    "cut gzip": cut_gzip,
}
LASTING = PASSING | {
    "busy": BUSY,
    "empty": status(200),
    "403": status(403),
    "404": status(404),
    "redirect loop": lambda handler: handler.answer(302, headers={"Location": handler.path}),
    "login": status(302, Location="/login.html"),
    "long retry-after": status(503, Retry_After=3600),
}


@pytest.mark.parametrize("fault", PASSING.values(), ids=PASSING)
def test_a_passing_fault_is_tried_again(site, fault):
    site.fail(PAGE, fault, times=3)
    assert enumcat.extract(site.url) == enumcat.extract(site.folder)


@pytest.mark.parametrize("path", [PAGE, LISTING, ""])
@pytest.mark.parametrize("fault", LASTING.values(), ids=LASTING)
def test_a_lasting_fault_changes_nothing(site, cli, fault, path):
    cli("refresh")
    before = STORED.read_bytes()
    site.fail(path, fault)
    result = cli("refresh")
    assert (result.code, STORED.read_bytes()) == (3, before)
    assert site.url in result.err
    assert site.paths().count(path) <= 1 + max(limits.TRIES, limits.REDIRECTS + 1)
    site.faults.clear()
    assert (cli("refresh").code, STORED.read_bytes()) == (0, before)


@pytest.mark.parametrize("path", [PAGE, ""])
def test_a_busy_page_is_not_stored_the_first_time_either(site, cli, path):
    site.fail(path, BUSY)
    assert cli("refresh").code == 3
    assert not STORED.exists()


def test_busy_lists_do_not_remove_the_enums_that_they_lead_to(site, cli):
    cli("refresh")
    for name in ("files.html", "annotated.html", "namespaces.html"):
        site.fail(name, BUSY)
    assert cli("refresh").code == 3


def test_a_slow_drip_meets_the_deadline(site, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 1)
    site.fail(PAGE, drip)
    with pytest.raises(enumcat.UpstreamError, match="within 1 s"):
        enumcat.extract(site.url)


def test_a_gzip_bomb_is_cut_off(site):
    site.fail(
        PAGE, status(200, gzip.compress(bytes(limits.PAGE_BYTES + 1), 1), Content_Encoding="gzip")
    )
    with pytest.raises(enumcat.UpstreamError, match="32 MiB"):
        enumcat.extract(site.url)


def test_losing_most_enums_needs_force(site, cli):
    cli("refresh")
    for name in (PAGE, "lumen_8h.html"):
        (site.folder / name).write_bytes((site.folder / "structlumen_1_1Size.html").read_bytes())
    result = cli("refresh")
    assert result.code == 3
    assert "had 5 enums and now shows 2" in result.err
    assert cli("refresh", "--force").code == 0
    assert len(enumcat.load(STORED).enums) == 2


def test_force_goes_on_without_a_failing_page(site, cli):
    site.fail("classlumen_1_1Camera.html", status(500))
    assert cli("refresh", "--force").code == 0
    assert codes(enumcat.load(STORED)) == ["unreadable-page"]


def test_a_dead_link_to_a_page_without_enums_is_a_warning(site, cli):
    cli("refresh")
    (site.folder / "structlumen_1_1Size.html").unlink()
    result = cli("refresh")
    assert (result.code, codes(enumcat.load(STORED))) == (0, ["dead-link"])


def test_a_page_renamed_upstream_is_no_change(site, cli):
    cli("refresh")
    (site.folder / "classlumen_1_1Camera.html").rename(site.folder / "classlumen_1_1_camera.html")
    for page in site.folder.glob("*.html"):
        page.write_bytes(page.read_bytes().replace(b"1_1Camera.html", b"1_1_camera.html"))
    result = cli("refresh", "--fail-on", "docs")
    assert result.code == 0
    assert "the same members and values" in result.out


def test_other_libraries_are_still_refreshed(site, cli):
    with Path("enumcat.toml").open("a") as config:
        config.write(f"[library.next]\nsource = '{PAGES / 'forge-mkdocs.txt'}'\n")
    site.fail("", status(500))
    assert cli("refresh").code == 3
    assert [path.parent.name for path in Path("output").glob("*/*")] == ["next"]


@pytest.mark.parametrize(
    ("sign", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)]
)
def test_an_interrupted_run_keeps_the_store_and_resumes(site, cli, sign, code):
    reached, released = threading.Event(), threading.Event()
    site.fail(LISTING, lambda handler: reached.set() or released.wait(60), times=1)
    with subprocess.Popen([*ENUMCAT, "refresh"], stderr=subprocess.PIPE) as process:
        assert reached.wait(60)
        process.send_signal(sign)
        _, err = process.communicate(timeout=20)  # The server would hold it for longer.
    released.set()
    assert process.returncode == code
    assert b"Traceback" not in err
    assert not STORED.exists()
    site.log.clear()
    assert cli("refresh").code == 0
    assert PAGE in site.paths(304)


def test_refreshes_at_once_corrupt_nothing(site, cli):
    processes = [
        subprocess.Popen([*ENUMCAT, "refresh"], stderr=subprocess.DEVNULL) for _ in range(3)
    ]
    assert [process.wait() for process in processes] == [0, 0, 0]
    assert enumcat.load(STORED).enums == enumcat.extract(site.folder).enums
    assert cli("refresh", "--offline", "--check").code == 0
