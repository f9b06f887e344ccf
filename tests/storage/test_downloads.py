import hashlib
import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from huggingface_hub import close_session, get_session
from onnx import TensorProto, helper

from glasshead import hub
from glasshead.assessment.runtime import open_or_rebuild
from glasshead.phones import load_languages
from glasshead.voice import piper_model

MODEL = bytes(range(256)) * 4000
FILTER_PAGE = b"<html>This site is blocked</html>"
TIMEOUT_SECONDS = 30


class HubHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        if server.status:
            return self.send_error(server.status)
        offset = int(self.headers.get("Range", "bytes=0-")[6:-1])
        server.offsets.append(offset)
        content = server.contents[self.path.split("/")[1]]
        start = offset if server.accepts_ranges else 0
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(content) - start))
        self.end_headers()
        return self.wfile.write(content[start : server.cut_at])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    server = HTTPServer(("127.0.0.1", 0), HubHandler)
    server.offsets, server.cut_at, server.accepts_ranges, server.status = [], None, True, None
    server.contents = {"main": MODEL, "pinned": MODEL}
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}"
    monkeypatch.setattr(
        "huggingface_hub.hf_hub_url", lambda repo, name, revision: f"{address}/{revision}/{name}"
    )
    spec = hub.FileSpec(len(MODEL), hashlib.sha256(MODEL).hexdigest(), "pinned")
    monkeypatch.setattr(hub, "get_file_spec", lambda *_: spec)
    monkeypatch.setenv("GLASSHEAD_MODELS", str(tmp_path / "модели here"))
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def set_proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    close_session()
    yield lambda address: monkeypatch.setenv("ALL_PROXY", address)
    close_session()


def fetch_model(**options):
    return hub.download_file("a/b", "model.bin", **options).read_bytes()


def write_cached_file(content, suffix=""):
    path = hub.get_local_path("a/b", f"model.bin{suffix}")
    path.parent.mkdir(parents=True)
    path.write_bytes(content)


@pytest.mark.parametrize("accepts_ranges", [True, False])
def test_interrupted_download_resumes_and_then_works_offline(server, accepts_ranges):
    server.cut_at, server.accepts_ranges = 600_000, accepts_ranges
    with pytest.raises(hub.DownloadError, match="carry on where it stopped"):
        fetch_model()
    assert not hub.is_downloaded("a/b", "model.bin")

    server.cut_at, fractions = None, []
    assert fetch_model(progress=lambda done, _: fractions.append(done)) == MODEL
    assert fractions == sorted(fractions) and fractions[-1] == 1

    fetch_model()
    assert len(server.offsets) == 2 and server.offsets[1] > 500_000


def test_filter_page_is_discarded(server):
    server.contents = dict.fromkeys(server.contents, FILTER_PAGE)
    with pytest.raises(hub.DownloadError, match="SHA-256"):
        fetch_model()
    assert not hub.get_local_path("a/b", "model.bin").exists()
    server.contents["main"] = MODEL
    assert fetch_model() == MODEL and server.offsets == [0, 0, 0]


@pytest.mark.parametrize(
    ("content", "suffix"),
    [(FILTER_PAGE, ""), (MODEL[::-1], ""), (bytes(5000), ".part"), (MODEL * 2, ".part")],
    ids=["filter page", "same size", "part of another version", "oversized part"],
)
def test_corrupt_cached_file_is_downloaded_again(server, content, suffix):
    write_cached_file(content, suffix)
    assert not hub.is_downloaded("a/b", "model.bin")
    assert fetch_model() == MODEL


def test_pinned_revision_is_used_when_the_main_branch_changes(server):
    server.contents["main"] = MODEL[::-1]
    assert fetch_model() == MODEL


@pytest.mark.parametrize(
    ("status", "message"), [(404, "does not offer"), (429, "too many requests"), (503, "HTTP 503")]
)
def test_http_error_names_its_cause(server, status, message):
    server.status = status
    with pytest.raises(hub.DownloadError, match=message) as raised:
        fetch_model()
    assert isinstance(raised.value, hub.NotOnHubError) == (status == 404)


def test_socks5_proxy_is_supported_and_another_scheme_is_named(server, set_proxy):
    set_proxy(f"socks4://127.0.0.1:{server.server_port}")
    with pytest.raises(hub.DownloadError, match="socks5://"):
        fetch_model()
    set_proxy(f"socks5://127.0.0.1:{server.server_port}")
    assert not get_session().is_closed  # Without socksio, creating the client raises ImportError.


def test_second_caller_reports_the_first_download_progress(server):
    started, reported, fractions = threading.Event(), threading.Event(), []

    def pause_download(*_):
        started.set()
        reported.wait(TIMEOUT_SECONDS)

    def record_progress(done, _):
        fractions.append(done)
        reported.set()

    with ThreadPoolExecutor(1) as executor:
        first = executor.submit(fetch_model, progress=pause_download)
        started.wait(TIMEOUT_SECONDS)
        assert fetch_model(progress=record_progress) == first.result() == MODEL
    assert 0.2 < fractions[0] < 0.3 and server.offsets == [0]


def test_every_voice_has_checksums():
    for language in load_languages().values():
        for voice in language.voices:
            for suffix in (".onnx", ".onnx.json"):
                assert len(hub.get_file_spec("rhasspy/piper-voices", voice + suffix).sha256) == 64


def test_voice_with_a_corrupt_configuration_is_not_ready(monkeypatch, tmp_path):
    monkeypatch.setenv("GLASSHEAD_MODELS", str(tmp_path))
    (tmp_path / "en_US-john-medium.v1.onnx").touch()
    path = hub.get_local_path("rhasspy/piper-voices", "en_US-john-medium.onnx.json")
    path.parent.mkdir()
    path.write_text(json.dumps({"error": "blocked"}))
    assert not piper_model.is_downloaded("en_US-john-medium")


def test_corrupt_graph_is_rebuilt(tmp_path):
    path = tmp_path / "graph.onnx"
    path.write_bytes(FILTER_PAGE)
    x, y = (helper.make_tensor_value_info(name, TensorProto.FLOAT, [1]) for name in "xy")
    graph = helper.make_graph([helper.make_node("Identity", ["x"], ["y"])], "identity", [x], [y])
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])
    session = open_or_rebuild(path, lambda: path.write_bytes(model.SerializeToString()))
    assert [output.name for output in session.get_outputs()] == ["y"]
