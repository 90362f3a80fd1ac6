"""A folder on loopback, with a count of what is asked of it."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any


@contextmanager
def served(site: Path, latency: float = 0) -> Iterator[tuple[str, list[object]]]:
    """The site's URL, and a list that gets the status of each answer."""
    statuses: list[object] = []

    class Handler(SimpleHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def __init__(self, *arguments: Any) -> None:
            super().__init__(*arguments, directory=str(site))

        def do_GET(self) -> None:
            time.sleep(latency)
            super().do_GET()

        def log_request(self, code: object = "-", size: object = "-") -> None:
            statuses.append(code)

        def log_error(self, format: str, *args: object) -> None:
            """Keep quiet about pages that are missing."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", statuses
        server.shutdown()
