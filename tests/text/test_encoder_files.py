"""Downloads through huggingface_hub, from a hub on loopback."""

import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

FILES = ("tokenizer.json", "onnx/model.onnx")


class Hub(BaseHTTPRequestHandler):
    """Its `main` moves on after the first file. Only `our/private` needs the login."""

    def do_HEAD(self):
        _, owner, model, _, revision, file = self.path.split("/", 5)
        login = self.headers.get("authorization")
        self.server.logins.add(login)
        allowed = login == "Bearer good" or (login is None and model != "private")
        commit = ("a" if file == FILES[0] else "b") * 40 if revision == "main" else revision
        self.send_response(401 if not allowed else 200 if file in FILES else 404)
        if allowed and file not in FILES:
            self.send_header("X-Error-Code", "EntryNotFound")
        self.send_header("X-Repo-Commit", commit)
        self.send_header("ETag", f'"{owner}{len(file)}"')
        self.send_header("Content-Length", "2")
        self.end_headers()

    def do_GET(self):
        if "/resolve/" not in self.path:
            return self.send_error(404)
        self.do_HEAD()
        return self.wfile.write(b"{}")

    def log_message(self, *_):
        pass


@pytest.fixture
def locate(tmp_path):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

    def run(name, **variables):
        server.logins = run.logins = set()
        env = {key: value for key, value in os.environ.items() if not key.startswith("HF_")}
        env |= {"HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}", "HF_HOME": str(tmp_path)}
        program = f"from greenroom.text.encoder_files import locate; print(locate({name!r})[1])"
        options = {"env": env | variables, "capture_output": True, "text": True}
        done = subprocess.run([sys.executable, "-c", program], **options)
        return done.stdout.strip() or done.stderr.splitlines()[-1]

    yield run
    server.shutdown()
    server.server_close()


def test_a_public_encoder_comes_from_one_commit_without_the_login_and_only_once(locate):
    model = locate("our/public", HF_TOKEN="expired")
    assert model.endswith(f"{'a' * 40}/onnx/model.onnx") and locate.logins == {None}
    assert locate("our/public") == model and not locate.logins


def test_a_private_encoder_needs_the_login(locate):
    assert "offers no encoder" in locate("our/private")
    assert locate("our/private", HF_TOKEN="good").endswith("model.onnx")


def test_a_failure_names_its_cause(locate, tmp_path):
    assert "Unset HF_HUB_OFFLINE" in locate("our/public", HF_HUB_OFFLINE="1")
    (tmp_path / "file").touch()
    assert "Set HF_HOME" in locate("our/public", HF_HUB_CACHE=str(tmp_path / "file" / "hub"))


@pytest.mark.parametrize("module", ["greenroom.text.encoder", "greenroom.hosting.speech"])
def test_telemetry_is_off_before_onnx_runtime_is_loaded(module):
    env = {key: value for key, value in os.environ.items() if key != "ORT_DISABLE_TELEMETRY"}
    program = (
        f"import os, sys, {module};"
        "print(os.environ['ORT_DISABLE_TELEMETRY'], 'onnxruntime' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], env=env).split() == [
        b"1",
        b"False",
    ]
