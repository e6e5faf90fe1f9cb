"""Serves a built site to this computer only."""

import os
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, ClassVar

from qengine.errors import InputError

USUAL_PORT = 8000


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    # Windows takes these from its registry, where they are often wrong.
    extensions_map: ClassVar[dict[str, str]] = {  # type: ignore[misc]
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".css": "text/css",
        ".wasm": "application/wasm",
    }

    def end_headers(self) -> None:
        named_by_content = self.path.startswith(("/lib-", "/app-"))
        self.send_header("Cache-Control", "max-age=31536000, immutable" if named_by_content else "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Stay quiet: the terminal is for the address."""


class Server(ThreadingHTTPServer):
    request_queue_size = 64
    allow_reuse_address = os.name != "nt"  # There it would share a port that is in use.

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A tab that closes in mid-download is no error."""


def make_server(site: Path, port: int | None) -> Server:
    """With no port given, use the usual one (saved work belongs to the address) or else any that is free."""
    handler = partial(Handler, directory=str(site))
    try:
        return Server(("127.0.0.1", USUAL_PORT if port is None else port), handler)
    except OSError as error:
        if port is not None:
            raise InputError(
                f"can't use port {port} ({error.strerror}); choose another with --port"
            ) from None
        return Server(("127.0.0.1", 0), handler)
