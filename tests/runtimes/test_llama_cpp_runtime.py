"""The embedded server opens a loopback port of its own, which must serve nobody else."""

import json
import threading
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from tactful.errors import ModelError
from tactful.runtimes.llama_server import checked
from tactful.runtimes.loading import load_runtime
from tactful.runtimes.protocol import Prompt, Sampling
from tactful.settings import Settings


@pytest.fixture
def server(small_runtime):
    return small_runtime("llama.cpp").server


def status(server, route, body=None, headers=None):
    data = None if body is None else json.dumps(body).encode()
    request = Request(server.address + route, data, {"Accept-Encoding": "gzip", **(headers or {})})
    try:
        with build_opener(ProxyHandler({})).open(request) as response:
            return response.status
    except HTTPError as error:
        error.close()
        return error.code


def test_the_port_is_on_loopback(server):
    assert server.address.startswith("http://127.0.0.1:")


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer wrong"}])
@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("/completion", {"prompt": "Hi", "n_predict": 1}),
        ("/v1/chat/completions", {"messages": [{"role": "user", "content": "Hi"}]}),
        ("/tokenize", {"content": "Hi"}),
        ("/props", None),
        ("/slots", None),
    ],
)
def test_a_request_without_the_key_is_refused(server, route, body, headers):
    assert status(server, route, body, headers) == 401


def test_there_is_no_slots_endpoint_even_with_the_key(server):
    with pytest.raises(ModelError, match="501"):
        server.call("/slots")


@pytest.mark.parametrize("route", ["/", "/index.html"])
def test_there_is_no_page_even_with_the_key(server, route):
    assert status(server, route) in (401, 404)
    with pytest.raises(ModelError, match="404"):
        server.call(route)


def test_an_error_that_llama_cpp_returns_is_raised(server):
    with pytest.raises(ModelError, match=r"llama\.cpp failed"):
        checked(server.handlers.handle_completions({"prompt": [10**7], "n_predict": 1}))


def test_a_broken_file_is_a_model_error(tmp_path):
    (broken := tmp_path / "broken.gguf").write_bytes(b"GGUF and nothing else")
    with pytest.raises(ModelError, match="could not load"):
        load_runtime(Settings(model=str(broken), runtime="llama.cpp", threads=1), lambda *_: None)


def test_an_avoided_word_is_kept_out_without_barring_others_that_start_like_it(small_runtime):
    def written(notes, *avoid):
        prompt, sampling = Prompt("Repeat.", notes, notes), Sampling(1, avoid=avoid)
        pieces = small_runtime("llama.cpp").generate([prompt], sampling, threading.Event())
        return "".join(piece.text for piece in pieces)

    assert written("red dog " * 5 + "red") == " dog"
    assert written("red dog " * 5 + "red", "dog") != " dog"
    assert written("red dog " * 5 + "red", "dogsbodies") == " dog"
