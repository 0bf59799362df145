import json
import socket
from urllib.parse import urlsplit

import httpx
import pytest
from scripted import REPLIES

CHAT = {"text": "Ana: I waited\nJo: Oh no\nAna: You missed dinner again"}


@pytest.fixture
def client(served):
    with httpx.Client(base_url=served.url, trust_env=False, timeout=30) as client:
        yield client


def test_suggest_gives_the_librarys_result(client, served):
    answer = client.post("/api/v1/suggest", json=CHAT).json()
    assert answer == served.assistant.suggest(**CHAT).model_dump()
    assert [reply["text"] for reply in answer["replies"]] == REPLIES


def test_a_stream_is_typed_server_sent_events_ending_in_the_result(client):
    response = client.post("/api/v1/suggest", json={**CHAT, "stream": True})
    assert response.headers["content-type"].startswith("text/event-stream")
    lines = response.text.splitlines()
    events = [json.loads(line[6:]) for line in lines if line.startswith("data: ")]
    assert [line[7:] for line in lines if line.startswith("event: ")] == [e["type"] for e in events]
    assert events[0]["feeling"]["label"] == "hurt"
    assert events[-1]["result"]["replies"] == [e["reply"] for e in events if e["type"] == "reply"]


def test_check_and_rewrite(client, served):
    served.runtime.replies = ["Please wash the pans."]
    draft = {"text": "Wash the pans, idiot."}
    assert client.post("/api/v1/check", json=draft).json()["spans"][0]["start"] == 15
    assert client.post("/api/v1/rewrite", json=draft).json()["text"] == "Please wash the pans."


def test_read_takes_text_or_a_file(client):
    pasted = client.post("/api/v1/read", json=CHAT).json()
    uploaded = client.post("/api/v1/read", files={"file": CHAT["text"].encode()}).json()
    assert pasted == uploaded
    assert [turn["speaker"] for turn in pasted["turns"]] == ["Ana", "Jo", "Ana"]


def test_health_is_503_until_the_model_is_warm(client, served):
    assert client.get("/api/v1/health").status_code == 200
    served.assistant.models.ready = False
    assert client.get("/api/v1/health").status_code == 503


@pytest.mark.parametrize(
    ("route", "body", "status"),
    [
        ("suggest", b"{}", 422),
        ("suggest", b"{not json", 422),
        ("suggest", b"\xff\xff", 400),
        ("suggest", b'{"text": "", "stream": true}', 422),
        ("suggest", b'{"text": "hi", "tone": "sassy"}', 422),
        ("suggest", b'{"text": "hi \\ud83d"}', 422),
        ("suggest", b'{"turns": [{"speaker": "Ana", "text": "\\ud83d"}]}', 422),
        ("rewrite", json.dumps({"text": "a" * 20_001}).encode(), 413),
        ("read", b"[]", 422),
        ("nothing", b"{}", 404),
    ],
    ids=lambda value: str(value)[:40],
)
def test_bad_requests_get_a_message_and_a_hint(client, route, body, status):
    headers = {"Content-Type": "application/json"}
    response = client.post(f"/api/v1/{route}", content=body, headers=headers)
    assert response.status_code == status
    assert all(response.json()["error"][key] for key in ("message", "hint"))


def test_a_full_queue_gets_429_with_retry_after(client, served):
    served.runtime.hold = True
    streams = [served.assistant.suggest_stream(**CHAT) for _ in range(9)]
    response = client.post("/api/v1/suggest", json=CHAT)
    assert (response.status_code, response.headers["retry-after"]) == (429, "5")
    served.runtime.hold = False
    assert all(stream.result().replies for stream in streams)


def raw_post(served, headers, body=b""):
    address = urlsplit(served.url)
    connection = socket.create_connection((address.hostname, address.port))
    head = f"POST /api/v1/suggest HTTP/1.1\r\nHost: {address.netloc}\r\n{headers}\r\n\r\n"
    connection.sendall(head.encode() + body)
    return connection


@pytest.mark.parametrize("stream", [False, True])
def test_a_client_that_hangs_up_frees_the_model(served, stream):
    served.runtime.hold = True
    body = json.dumps({**CHAT, "stream": stream}).encode()
    with raw_post(served, f"Content-Type: application/json\r\nContent-Length: {len(body)}", body):
        assert served.runtime.held.wait(10)
    assert served.runtime.cancelled.wait(10)


def test_a_huge_body_is_refused_unread(served):
    with raw_post(served, "Content-Length: 999999999") as connection:
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize("route", ["/", "/config", "/api/v1/health", "/gradio_api/info"])
@pytest.mark.parametrize("header", [{"Host": "other.example"}, {"Origin": "http://other.example"}])
def test_a_foreign_host_or_origin_is_refused(client, route, header):
    assert client.get(route).status_code == 200
    assert client.get(route, headers=header).status_code == 403


def test_gradio_neither_fetches_nor_stores_nor_remembers(client, served):
    assert client.get(f"/gradio_api/file={served.url}/docs").status_code == 404
    assert client.post("/gradio_api/upload", files={"files": b"private"}).status_code == 404
    config = client.get("/config").json()
    assert not config["analytics_enabled"] and not config["run_history"]


def test_the_api_is_documented_without_other_hosts(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert {f"/api/v1/{job}" for job in ("suggest", "rewrite", "check", "read")} <= set(paths)
    assert "://" not in client.get("/docs").text
