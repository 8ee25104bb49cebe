"""An OpenAI-compatible server on loopback that records requests and answers from a script."""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from greenroom.drafting.endpoint import KEY, MODEL, URL, Endpoint


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        server.requests.append(self.rfile.read(int(self.headers["content-length"])).decode())
        server.seen.append((self.path, self.headers.get("authorization")))
        answer = server.script.pop(0) if len(server.script) > 1 else server.script[0]
        if isinstance(answer, str):
            answer = 200, json.dumps({"choices": [{"message": {"content": answer}}]}).encode()
        status, body = answer
        with contextlib.suppress(OSError):
            self.send_response(status)
            self.send_header("retry-after", "0")
            self.send_header("location", "/elsewhere")
            self.end_headers()
            while body is None and not server.done.wait(0.02):
                self.wfile.write(b" ")  # A reply that trickles and never ends.
            self.wfile.write(body or b"")

    def log_message(self, *_):
        pass


@pytest.fixture
def model(monkeypatch):
    for name in (URL, MODEL, KEY):
        monkeypatch.delenv(name, raising=False)
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.requests, server.seen, server.script, server.done = [], [], ["Hm."], threading.Event()
    server.endpoint = Endpoint(
        f"http://127.0.0.1:{server.server_port}/v1", "tiny", "sk-very-secret"
    )
    server.env = {URL: server.endpoint.url, MODEL: "tiny", KEY: server.endpoint.key}
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.done.set()
    server.shutdown()
    server.server_close()
