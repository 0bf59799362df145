"""Who may use the server."""

import httpx
import pytest
from hosting import tactful_server

from tactful.assistant.access import Access
from tactful.assistant.jobs import JOBS
from tactful.assistant.server import listen
from tactful.errors import InputError

SITE, TOKEN = "https://chat.example", "a-long-random-token"
BEARER = {"Authorization": f"Bearer {TOKEN}"}
OPEN = ["/widget.js", "/frame"]
GUARDED = [
    *("/", "/demo", "/docs", "/openapi.json", "/config", "/theme.css", "/nothing"),
    *("/assets/index.js", "/gradio_api/info", "/gradio_api/queue/join", "/gradio_api/queue/data"),
    *(f"/api/v1/{job}" for job in (*JOBS, "check", "read", "health")),
]


@pytest.fixture(scope="module")
def server():
    with tactful_server(origins=[f"{SITE}:443/"], hosts=["Tactful.example"], token=TOKEN) as server:
        yield server


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        yield client


def statuses(client, routes, headers):
    methods = ("GET", "POST", "OPTIONS")
    return {client.request(m, r, headers=headers).status_code for m in methods for r in routes}


@pytest.mark.parametrize(
    "header",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example"},
        {"Host": "localhost:1@other.example"},
        {"Origin": "http://other.example"},
        {"Origin": f"{SITE}.other.example"},
        {"Origin": "http://chat.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null", "Access-Control-Request-Method": "POST"},
    ],
    ids=str,
)
def test_a_foreign_host_or_origin_is_refused_on_every_route(client, header):
    assert statuses(client, OPEN + GUARDED, BEARER | header) == {403}


def test_by_default_no_other_site_is_allowed(served):
    assert httpx.get(f"{served.url}/api/v1/health", headers={"Origin": SITE}).status_code == 403


def test_a_named_host_is_served_behind_https(client):
    headers = {"Host": "tactful.example", "Origin": "https://tactful.example", **BEARER}
    assert client.get("/api/v1/health", headers=headers).status_code == 200


def test_a_named_origin_may_call_and_can_read_a_refusal(client):
    asks = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization",
    }
    for method, headers, status in [
        ("OPTIONS", asks, 200),
        ("POST", BEARER, 200),
        ("POST", {}, 401),
    ]:
        response = client.request(
            method, "/api/v1/check", json={"text": "Hello"}, headers={"Origin": SITE, **headers}
        )
        assert response.status_code == status
        assert response.headers["access-control-allow-origin"] == SITE
        assert "access-control-allow-credentials" not in response.headers


def test_only_the_frame_may_be_framed_and_only_by_a_named_origin(client):
    frame, page = (client.get(path, headers=BEARER) for path in ("/frame", "/"))
    assert frame.headers["content-security-policy"].endswith(f"frame-ancestors 'self' {SITE}")
    assert page.headers["content-security-policy"].endswith("frame-ancestors 'self'")


@pytest.mark.parametrize(
    "header", [{}, {"Authorization": "Bearer wrong"}, {"Cookie": f"tactful={TOKEN}x"}], ids=str
)
def test_the_token_guards_the_page_gradio_and_the_api(client, header):
    assert statuses(client, GUARDED, header) == {401}
    for route in OPEN:
        response = client.get(route, headers=header)
        assert response.status_code == 200 and TOKEN not in response.text


def test_a_browser_trades_the_token_for_a_cookie_that_scripts_cannot_read(client):
    assert client.get("/api/v1/health", params={"token": TOKEN}).status_code == 401
    response = client.get("/demo", params={"token": TOKEN})
    assert (response.status_code, response.headers["location"]) == (303, "./demo")
    cookie = response.headers["set-cookie"]
    assert "HttpOnly" in cookie and TOKEN not in cookie
    health = client.get("/api/v1/health")
    assert (health.status_code, health.headers["cache-control"]) == (200, "no-store")


@pytest.mark.parametrize("token", [None, "short"])
def test_listening_beyond_loopback_needs_a_real_token(token):
    with pytest.raises(InputError, match="TACTFUL_TOKEN"):
        listen("0.0.0.0", 0, token)


def test_with_a_token_it_listens_beyond_loopback():
    with listen("0.0.0.0", 0, TOKEN) as listener:
        assert listener.getsockname()[0] == "0.0.0.0"


@pytest.mark.parametrize(
    "options",
    [
        {"origins": ["*"]},
        {"origins": ["null"]},
        {"origins": ["chat.example"]},
        {"origins": [f"{SITE}/inbox"]},
        {"origins": [f"{SITE}; script-src *"]},
        {"hosts": ["*"]},
        {"token": ""},
        {"token": "two words"},
    ],
    ids=str,
)
def test_an_option_that_would_not_do_what_it_seems_to_is_refused(options):
    with pytest.raises(InputError):
        Access(**options)
