import os
import shutil
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from enumcat.cli import main
from enumcat.scrapers.web import exchange
from site_server import SiteServer
from support import SITES

_QUIET = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", derandomize=True, max_examples=60, **_QUIET)
settings.register_profile("fuzz", max_examples=int(os.environ.get("EXAMPLES", "20000")), **_QUIET)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def _isolated(tmp_path, tmp_path_factory, monkeypatch):
    """Each test has a folder and a cache of its own, and no proxy or terminal of the user's."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ENUMCAT_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setattr(exchange, "FIRST_BACKOFF_SECONDS", 0.01)
    for name in list(os.environ):
        if name.upper().endswith("_PROXY") or name in ("COLUMNS", "NO_COLOR"):
            monkeypatch.delenv(name)
    os.unsetenv("COLUMNS")  # readline sets it behind Python's back, and subprocesses would see it.


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        return Result(code, *capsys.readouterr())

    return run


@pytest.fixture
def serve():
    servers = []

    def start(folder, answer=None, tls=None):
        servers.append(SiteServer(folder, answer, tls))
        return servers[-1]

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def site(tmp_path, serve):
    """A copy of a real Doxygen site, served, and a config that names it."""
    server = serve(shutil.copytree(SITES / "doxygen-lumen-1.0", tmp_path / "www"))
    (tmp_path / "enumcat.toml").write_text(f'[library.lumen]\nsource = "{server.url}"\n')
    return server


@pytest.fixture
def store(tmp_path, cli):
    """A refreshed store with two releases of one library."""
    (tmp_path / "enumcat.toml").write_text(
        f"[library.lumen]\nsource = '{SITES}/doxygen-lumen-{{release}}'\nreleases = ['1.0', '2.0']\n"
    )
    assert cli("refresh").code == 0
    return tmp_path
