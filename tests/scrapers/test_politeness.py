import os
import ssl
import subprocess
import time
from email.utils import formatdate
from pathlib import Path

import pytest

import enumcat
from site_server import status
from support import SITES, program, write_files

PAGE = "namespacelumen.html"


def configure(*lines, top=""):
    path = Path("enumcat.toml")
    path.write_text(top + "\n" + path.read_text() + "\n".join(lines))


def stored():
    return Path("output/lumen/latest.json").read_bytes()


def test_the_user_agent_names_the_tool_and_the_contact(site, cli):
    configure(top='contact = "ops@example.org"')
    cli("refresh")
    agents = {each.headers["User-Agent"] for each in site.log}
    assert agents == {f"enumcat/{enumcat.__version__} (+ops@example.org)"}


def test_at_most_eight_requests_run_at_once(tmp_path, serve):
    write_files(tmp_path, {f"{n}.html": "<html></html>" for n in range(40)})
    write_files(
        tmp_path, {"index.html": "<html>" + "".join(f'<a href="{n}.html">' for n in range(40))}
    )
    server = serve(tmp_path)
    server.delay = 0.05
    enumcat.extract(server.url)
    assert 1 < server.busiest <= 8


@pytest.mark.parametrize(
    ("setting", "robots"), [("rate = 25", ""), ("", "User-agent: *\nCrawl-delay: 0.04")]
)
def test_requests_keep_their_distance(site, cli, setting, robots):
    configure(setting)
    write_files(site.folder, {"robots.txt": robots})
    started = time.monotonic()
    assert cli("refresh").code == 0
    assert (
        time.monotonic() - started >= (len(site.log) - 1) * 0.04
    )  # A floor, so no load breaks it.


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_honoured_in_both_forms(site, cli, as_date):
    def busy(handler):
        handler.answer(
            429,
            headers={"Retry-After": formatdate(time.time() + 2, usegmt=True) if as_date else "1"},
        )

    site.fail(PAGE, busy, times=1)
    assert cli("refresh").code == 0
    refused, served = (each.time for each in site.log if each.path == PAGE)
    assert served - refused >= 0.95


@pytest.mark.parametrize(
    ("robots", "code"),
    [
        (status(200, b"\xef\xbb\xbfUser-agent: enumcat\nDisallow: /"), 3),
        (status(200, b"User-agent: *\nDisallow: /namespace"), 3),
        (status(200, b"User-agent: *\nDisallow: /\n\nUser-agent: enumcat\nAllow: /"), 0),
        (status(403), 0),
        (status(503), 3),
    ],
)
def test_robots_txt_follows_rfc_9309(site, cli, robots, code):
    site.fail("robots.txt", robots)
    result = cli("refresh")
    assert result.code == code
    assert (PAGE in site.paths()) == (code == 0)
    assert ("robots.txt" in result.err) == (code == 3)


def test_an_unchanged_site_sends_no_body_again(site, cli):
    cli("refresh")
    before = stored()
    site.log.clear()
    assert "unchanged" in cli("refresh").err
    assert site.paths(304)
    assert not site.paths(200)
    assert stored() == before


def test_offline_rebuilds_from_the_cache_alone(site, cli):
    assert "not in the cache" in cli("refresh", "--offline").err
    cli("refresh")
    before = stored()
    Path("output/lumen/latest.json").unlink()
    site.log.clear()
    assert cli("refresh", "--offline").code == 0
    assert (stored(), site.log) == (before, [])


@pytest.mark.parametrize("pattern", ["*.json", "*.body"])
def test_a_damaged_cache_entry_is_fetched_again(site, cli, pattern):
    cli("refresh")
    before = stored()
    for path in Path(os.environ["ENUMCAT_CACHE_DIR"]).glob(pattern):
        path.write_bytes(path.read_bytes().replace(b"1", b"2"))
    assert cli("refresh").code == 0
    assert stored() == before


def test_secret_headers_go_to_the_sources_host_alone(site, serve, cli, monkeypatch, tmp_path):
    other = serve(SITES / "doxygen-lumen-1.0")
    configure('headers = { Authorization = "Bearer ${DOCS_TOKEN}" }')
    assert "DOCS_TOKEN" in cli("refresh").err
    monkeypatch.setenv("DOCS_TOKEN", "s3cret")
    site.fail("", status(302, Location=other.url))
    result = cli("refresh")
    assert result.code == 0
    assert {each.headers.get("Authorization") for each in site.log} == {"Bearer s3cret"}
    assert {each.headers.get("Authorization") for each in other.log} == {None}
    written = [*Path(os.environ["ENUMCAT_CACHE_DIR"]).iterdir(), *tmp_path.glob("output/*/*")]
    assert not [path for path in written if b"s3cret" in path.read_bytes()]
    assert "s3cret" not in result.out + result.err


def test_a_password_in_a_url_is_used_but_never_shown(site, cli):
    site.fail(PAGE, status(500))
    result = cli("extract", site.url.replace("//", "//me:s3cret@"))
    assert result.code == 3
    assert all("Authorization" in each.headers for each in site.log)
    assert "s3cret" not in result.err


def test_proxy_variables_are_honoured(site, serve, monkeypatch):
    proxy = serve(site.folder)
    monkeypatch.setenv("HTTP_PROXY", proxy.url)
    assert len(enumcat.extract(site.url).enums) == 5
    assert proxy.log
    assert not site.log


def test_a_private_authority_is_trusted_through_ssl_cert_file(tmp_path, serve, monkeypatch):
    request = (
        "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -days 1 -subj /CN=test"
    )
    names = ["-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([program("openssl"), *request.split(), *names], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert.pem", "key.pem")
    url = serve(SITES / "autodoc", tls=context).url
    with pytest.raises(enumcat.UpstreamError, match="SSL_CERT_FILE"):
        enumcat.extract(url)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
    assert enumcat.extract(url).enums
