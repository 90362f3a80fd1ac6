"""A real HTTP server on loopback that serves a folder, and can be told to misbehave."""

import gzip
import hashlib
import socket
import struct
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import unquote, urlsplit


class Request(NamedTuple):
    path: str
    status: int
    headers: dict
    time: float


class SiteServer(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, folder, answer=None, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = folder
        self.answer = answer or _Handler.serve
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}/"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.log = []
        self.faults = {}
        self.delay = 0
        self.busiest = self.active = 0
        self.lock = threading.Lock()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def fail(self, path, fault, times=1000):
        """Have `fault(handler)` answer the next requests for a path."""
        self.faults[path] = [fault] * times

    def paths(self, status=None):
        return [each.path for each in self.log if status in (None, each.status)]

    def handle_error(self, request, client_address):
        """Clients hang up on purpose here."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        server = self.server
        self.name = unquote(urlsplit(self.path).path).removeprefix("/")
        with server.lock:
            server.active += 1
            server.busiest = max(server.busiest, server.active)
        time.sleep(server.delay)
        with server.lock:
            server.active -= 1
        faults = server.faults.get(self.name)
        (faults.pop() if faults else server.answer)(self)

    def content(self):
        path = self.server.folder / self.name
        path = path / "index.html" if path.is_dir() else path
        return path.read_bytes() if path.is_file() else None

    def serve(self):
        if (self.server.folder / self.name).is_dir() and self.name[-1:] not in "/":
            return self.answer(301, headers={"Location": f"/{self.name}/"})
        if (body := self.content()) is None:
            return self.answer(404)
        tag = f'"{hashlib.sha256(body).hexdigest()[:12]}"'
        fresh = self.headers.get("If-None-Match") == tag
        return self.answer(304 if fresh else 200, b"" if fresh else body, {"ETag": tag})

    def answer(self, status, body=b"", headers=None):
        self.record(status)
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | (headers or {})).items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def record(self, status):
        self.server.log.append(Request(self.name, status, dict(self.headers), time.monotonic()))

    def log_message(self, *_):
        pass


def status(code, body=b"", **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return lambda handler: handler.answer(code, body, named)


BUSY = status(200, b"<html><body><h1>Busy</h1>Try later.</body></html>", ETag='"busy"')


def reset(handler):
    handler.record(0)
    handler.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    handler.close_connection = True


def cut_short(handler):
    body = handler.content()
    handler.answer(200, body[: len(body) // 2], {"Content-Length": len(body)})
    handler.close_connection = True


def cut_without_length(handler):
    body = handler.content()
    handler.answer(200, body[: len(body) // 2], {"Content-Length": None, "Connection": "close"})


def cut_gzip(handler):
    packed = gzip.compress(handler.content())
    handler.answer(200, packed[: len(packed) // 2], {"Content-Encoding": "gzip"})


def drip(handler):
    """A byte now and then, which no timeout on a single read would catch."""
    handler.answer(200, headers={"Content-Length": 1000})
    handler.close_connection = True
    with suppress(OSError):
        for _ in range(200):
            handler.wfile.write(b" ")
            time.sleep(0.05)
