"""What the server refuses, what a request can never name, and the command that starts it all."""

import json
import zipfile
from base64 import b64encode
from http.client import HTTPConnection
from threading import Event
from urllib.parse import urlsplit

import pytest
from asking import RefusalError, ask
from driving import NODE_MODULES

from deduce.app import service
from deduce.app.server import Server
from deduce.app.site import PYODIDE_VERSION
from deduce.cli import main
from deduce.core.progress import watcher
from deduce.puzzles.examples import example

EXAMPLE = json.dumps({"do": "example", "genre": "masyu"})


def send(server, path="/ask", body=EXAMPLE, **headers):
    connection = HTTPConnection(urlsplit(server).netloc, timeout=60)
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    method = "GET" if body is None else "POST"
    connection.request(method, path, body, {"Content-Type": "application/json"} | headers)
    return connection.getresponse()


def test_it_listens_on_loopback_only():
    with Server(0, {}) as server:
        assert server.socket.getsockname()[0] == "127.0.0.1"


def test_it_answers_its_own_page_under_either_name(server):
    for host in (f"{name}:{urlsplit(server).port}" for name in ("127.0.0.1", "localhost")):
        reply = send(server, Host=host, Origin=f"http://{host}").read().splitlines()[-1]
        assert json.loads(reply) == json.loads(service.answer(EXAMPLE))


@pytest.mark.parametrize("body", [None, EXAMPLE], ids=["GET", "POST"])
@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "puzzles.example"},
        {"Host": "localhost.example:PORT"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://puzzles.example"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_it_refuses_a_foreign_host_or_origin(server, headers, body):
    headers = {k: v.replace("PORT", str(urlsplit(server).port)) for k, v in headers.items()}
    response = send(server, "/ask" if body else "/", body, **headers)
    assert response.status == 403
    assert json.load(response) == {"error": "the app answers only its own page"}


def test_it_refuses_what_a_plain_form_could_send(server):
    assert send(server, Content_Type="text/plain").status == 403


@pytest.mark.parametrize(
    ("length", "status"), [(service.MAX_REQUEST_BYTES + 1, 413), ("9" * 5000, 413), (-1, 411)]
)
def test_it_refuses_a_large_request_without_waiting_for_it(server, length, status):
    assert send(server, body="", Content_Length=str(length)).status == status


@pytest.mark.parametrize("path", ["/server.py", "/../server.py", "/%2e%2e/site.py", "/data.d.ts"])
def test_it_serves_only_the_page(server, path):
    assert send(server, "/main.js", None).status == 200
    assert send(server, path, None).status == 404


@pytest.mark.parametrize("body", ["", "[]", "{", '{"do": "exit"}', '{"do": "hint"}', b"\xff"])
def test_a_request_that_makes_no_sense_gets_a_sentence(server, body):
    assert list(json.load(send(server, body=body))) == ["error"]


def test_no_request_names_a_file_or_a_plug_in(tmp_path):
    content = json.dumps(example("masyu").to_json()).encode()
    (path := tmp_path / "puzzle.json").write_bytes(content)
    (plugin := tmp_path / "plugin.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    assert ask("read", content=b64encode(content).decode(), name="the text")["found"]
    stem = str(path.with_suffix(""))
    for job, arguments in [
        ("read", {"content": b64encode(bytes(path)).decode(), "name": str(path)}),
        ("table", {"puzzle": str(path)}),
        ("edit", {"draft": str(path), "change": None}),
        ("example", {"genre": "masyu", "plugin": str(plugin)}),
    ]:
        with pytest.raises(RefusalError):
            ask(job, **arguments)
    for job, arguments in [
        ("example", {}),
        ("course", {}),
        ("lesson", {"technique": "x-wing", "number": 0}),
    ]:
        with pytest.raises(RefusalError, match="unknown genre"):
            ask(job, genre=stem, **arguments)
    assert not (tmp_path / "ran").exists()


def test_hanging_up_stops_a_job(server, monkeypatch):
    stopped = Event()

    def endless():
        try:
            while not stopped.wait(0.01):
                watcher.get()("going on", 0.5)
        finally:
            stopped.set()

    monkeypatch.setitem(service.JOBS, "endless", endless)
    with send(server, body='{"do": "endless"}') as response:
        assert json.loads(response.readline()) == {"progress": {"text": "going on", "share": 0.5}}
    assert stopped.wait(60)
    assert b'"result"' in send(server).read()


def test_a_site_loads_the_pyodide_that_is_tested(tmp_path):
    package = json.loads((NODE_MODULES.parent / "package.json").read_bytes())
    assert package["devDependencies"]["pyodide"] == PYODIDE_VERSION
    assert main(["app", "--example", "cave", "--export", str(tmp_path)]) == 0
    start = json.loads((tmp_path / "start.json").read_bytes())
    assert f"/v{PYODIDE_VERSION}/" in start["pyodide"]
    assert start["first"]["genre"] == "cave"
    assert all("result" in json.loads((tmp_path / it).read_bytes()) for it in start["ready"])
    assert "deduce/app/service.py" in zipfile.ZipFile(tmp_path / "engine.zip").namelist()


def test_a_site_replaces_no_file_of_yours(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("deduce.cli.app.site_files", lambda *_: {"a.js": b"", "index.html": b""})
    (tmp_path / "index.html").write_text("mine")
    assert main(["app", "--export", str(tmp_path)]) != 0
    assert "deduce did not write this file" in capsys.readouterr().err
    assert [(it.name, it.read_text()) for it in tmp_path.iterdir()] == [("index.html", "mine")]


def test_the_command_names_what_is_wrong(server, tmp_path, capsys):
    for arguments, cause in [
        (["--port", str(urlsplit(server).port)], "in use"),
        (["--pyodide", str(tmp_path)], "goes with --export"),
        (["--export", str(tmp_path / "site"), "--pyodide", str(tmp_path)], "npm's package pyodide"),
    ]:
        assert main(["app", "--no-open", *arguments]) != 0
        assert cause in capsys.readouterr().err
    assert not (tmp_path / "site").exists()
