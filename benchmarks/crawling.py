"""`extract URL` against fetching every page one by one, from a loopback server with latency."""

import os
import sys
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from benchmarks.timing import ENUMCAT, Command, once

LATENCY_SECONDS = 0.05
ONE_BY_ONE = """
import pathlib, sys, httpx
site = pathlib.Path(sys.argv[2])
with httpx.Client() as client:
    for page in site.rglob("*.html"):
        client.get(sys.argv[1] + page.relative_to(site).as_posix())
"""

_statuses: list[object] = []


class _Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        time.sleep(LATENCY_SECONDS)
        super().do_GET()

    def log_request(self, code: object = "-", size: object = "-") -> None:
        _statuses.append(code)

    def log_error(self, format: str, *args: object) -> None:
        """Keep quiet about pages that are missing."""


def run(site: Path, scratch: Path) -> None:
    """Print one table."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=str(site))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        runs: dict[str, tuple[str, Command]] = {
            "every page, one by one": ("none", [sys.executable, "-c", ONE_BY_ONE, url, site]),
            "enumcat extract URL": ("lists", [ENUMCAT, "extract", url]),
            "the same again, from its cache": ("lists", [ENUMCAT, "extract", url]),
        }
        for tags in list(site.glob("*.tag"))[:1]:
            runs["with the tag file"] = ("tags", [ENUMCAT, "extract", url, "--index", tags.name])
        print(f"\n{site.name} over HTTP, {LATENCY_SECONDS * 1000:.0f} ms of latency (one run each)")
        for name, (cache, command) in runs.items():
            os.environ["ENUMCAT_CACHE_DIR"] = str(scratch / cache)
            _statuses.clear()
            seconds, bodies = once(command).seconds, _statuses.count(200)
            print(f"  {name:38} {seconds:7.2f} s {len(_statuses):5} requests {bodies:5} bodies")
        server.shutdown()
