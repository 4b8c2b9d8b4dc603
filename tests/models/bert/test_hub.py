import hashlib
import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants

from topiclab.errors import TopicLabError
from topiclab.models.bert import hub

FILES = {
    "config.json": b"{}",
    "vocab.txt": b"[UNK]",
    "model.safetensors": bytes(3_000_000),
    "pytorch_model.bin": bytes(5_000_000),
    "modeling_own.py": b"raise SystemExit",
    "onnx/config.json": b"{}",
}


class Mirror(BaseHTTPRequestHandler):
    """As much of the hub as a download uses. It has one model, lab/small."""

    def do_GET(self):
        path = self.path.partition("?")[0]
        body = FILES.get(path.partition("/resolve/")[2].partition("/")[2])
        if path.startswith("/api/models/lab/small/tree"):
            listed = [{"type": "file", "path": f, "size": len(FILES[f]), "oid": "0"} for f in FILES]
            body = json.dumps(listed).encode()
        elif path == "/api/models/lab/small":
            body = b'{"id": "lab/small"}'
        self.send_response(404 if body is None else 200)
        self.send_header("Content-Length", str(len(body or b"")))
        self.send_header("ETag", hashlib.sha256(path.encode()).hexdigest())
        self.send_header("X-Repo-Commit", "a" * 40)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body or b"")

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def point_at(monkeypatch, tmp_path):
    def point(port):
        address = f"http://127.0.0.1:{port}"
        template = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)

    return point


@pytest.fixture
def mirror(point_at):
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        point_at(server.server_port)
        yield server
        server.shutdown()


@pytest.fixture
def no_network(point_at):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        point_at(deaf.getsockname()[1])
        yield


def test_the_size_is_known_first_and_only_what_is_needed_is_downloaded(mirror):
    assert hub.download_megabytes("lab/small") == 3
    fractions = []
    folder = hub.fetch("lab/small", lambda fraction, stage: fractions.append(fraction))
    assert {f.name for f in folder.iterdir()} == {"config.json", "vocab.txt", "model.safetensors"}
    assert fractions == sorted(fractions)
    assert fractions[-1] == 1
    assert hub.download_megabytes("lab/small") == 0

    (folder / "model.safetensors").unlink()  # As an interrupted download leaves it.
    assert hub.on_disk("lab/small") is None


def test_a_misspelt_name_is_not_blamed_on_the_network(mirror):
    with pytest.raises(TopicLabError, match="no model named lab/smal "):
        hub.fetch("lab/smal")


def test_without_a_network_the_ways_out_are_given(no_network):
    name = hub.DEFAULT_ENCODERS["zh"]
    assert hub.download_megabytes(name) == 412
    with pytest.raises(TopicLabError, match=r"HF_ENDPOINT.*folder"):
        hub.fetch(name)


@pytest.mark.parametrize(
    "name", ["/no/such", r"D:\模型\bert", "./bert", "~nobody/x", "a/b/c", "x y"]
)
def test_a_missing_folder_is_not_sent_to_the_hub(no_network, name):
    with pytest.raises(TopicLabError, match="neither a folder"):
        hub.fetch(hub.encoder_name(name, "en"))


def test_a_folder_without_weights_says_what_it_needs(tmp_path):
    (tmp_path / "config.json").write_bytes(b"{}")
    with pytest.raises(TopicLabError, match=r"model\.safetensors"):
        hub.fetch(str(tmp_path))


def test_names_are_taken_as_people_paste_them(tmp_path):
    assert hub.encoder_name(" ", "zh") == "google-bert/bert-base-chinese"
    assert hub.encoder_name("https://huggingface.co/lab/small/tree/main", "zh") == "lab/small"
    assert hub.encoder_name(f'"{tmp_path}" ', "zh") == str(tmp_path.resolve())
