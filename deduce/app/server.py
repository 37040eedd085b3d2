"""Serves the app to this computer alone."""

import json
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from threading import Lock

from deduce.app.service import MAX_REQUEST_BYTES, answer
from deduce.app.site import Files

LOOPBACK = "127.0.0.1"
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


class Server(ThreadingHTTPServer):
    def __init__(self, port: int, files: Files) -> None:
        super().__init__((LOOPBACK, port), _Handler)
        self.files = files
        self.hosts = {f"{name}:{self.server_port}" for name in (LOOPBACK, "localhost")}
        self.address = f"http://{LOOPBACK}:{self.server_port}/"
        self.engine = Lock()  # Its caches are not made for two jobs at once.


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        name = self.path.partition("?")[0].removeprefix("/") or "index.html"
        if not self._is_local():
            self._refuse(HTTPStatus.FORBIDDEN, "the app answers only its own page")
        elif name not in self.server.files:
            self._refuse(HTTPStatus.NOT_FOUND, "there is no such page")
        else:
            self._begin(HTTPStatus.OK, _TYPES.get(PurePosixPath(name).suffix, "text/plain"))
            self.wfile.write(self.server.files[name])

    def do_POST(self) -> None:
        """A line for each word of progress, and then the answer. Hanging up cancels the job."""
        length = self.headers.get("Content-Length", "")
        if not self._is_local() or self.headers.get_content_type() != "application/json":
            self._refuse(HTTPStatus.FORBIDDEN, "the app answers only its own page")
        elif self.path != "/ask":
            self._refuse(HTTPStatus.NOT_FOUND, "there is no such page")
        elif not (length.isascii() and length.isdigit()):
            self._refuse(HTTPStatus.LENGTH_REQUIRED, "the request does not say how long it is")
        elif len(length) > 9 or int(length) > MAX_REQUEST_BYTES:
            limit = f"too large: the limit is {MAX_REQUEST_BYTES / 1e6:g} MB"
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, limit)
        else:
            request = self.rfile.read(int(length)).decode(errors="replace")
            self._begin(HTTPStatus.OK, "application/x-ndjson")
            with self.server.engine:
                reply = answer(request, self._write_line)
            self._write_line(reply)

    def _is_local(self) -> bool:
        """A foreign Host is a name rebound to this computer, and a foreign Origin another site."""
        origins = {None, *(f"http://{host}" for host in self.server.hosts)}
        return self.headers["Host"] in self.server.hosts and self.headers["Origin"] in origins

    def _begin(self, status: HTTPStatus, kind: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Content-Security-Policy", "frame-ancestors 'none'")
        self.end_headers()

    def _refuse(self, status: HTTPStatus, cause: str) -> None:
        self._begin(status, "application/json")
        self._write_line(json.dumps({"error": cause}))

    def _write_line(self, line: str) -> None:
        self.wfile.write(f"{line}\n".encode())

    def log_message(self, format: str, *args: object) -> None:
        """The terminal stays quiet."""
