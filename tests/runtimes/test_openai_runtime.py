"""The OpenAI-compatible runtime against a server that lacks things, fails or talks too much."""

import logging
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Event

import pytest
from mock_server import Fails, MockServer, Says
from real_servers import free_port

from tactful.errors import CancelledError, ModelError
from tactful.runtimes.encoding import BREAK
from tactful.runtimes.loading import load_runtime
from tactful.runtimes.protocol import Prompt, Sampling
from tactful.settings import Settings

PROMPT = Prompt("Help Me.", "Them: You forgot.", "Feeling: hurt\nThey feel hurt because")
MOOD = Prompt("Help Me.", "Them: You forgot.", "Feeling:")
MOODS = [" sad", " scared", " happy"]
KEY = "sk-not-a-real-key"


@pytest.fixture
def server():
    server = MockServer()
    yield server
    server.close()


def connect(server, **settings):
    runtime = load_runtime(Settings(**{"base_url": server.url} | settings), lambda *_: None)
    server.requests.clear()
    return runtime


def write(runtime, prompt=PROMPT, tokens=30):
    [piece] = runtime.generate([prompt], Sampling(tokens), Event())
    return piece.text, piece.end


@pytest.mark.parametrize("echoes", [False, True])
def test_a_server_that_continues_gets_the_begun_answer(server, echoes):
    server.echoes = echoes
    runtime = connect(server)
    server.script = [Says(" I forgot.\nNext")]
    assert write(runtime) == (" I forgot.", "stop")
    [request] = server.requests
    assert request["messages"][-1] == {"role": "assistant", "content": PROMPT.notes}
    assert (request["continue_final_message"], request["add_generation_prompt"]) == (True, False)
    assert request["chat_template_kwargs"] == {"enable_thinking": False}


@pytest.mark.parametrize(
    "said",
    [
        "I forgot.",
        "\n\nI forgot.\nAnd more.",
        "...I forgot.",
        "because I forgot.",
        "they feel hurt because I forgot.",
        f"{PROMPT.notes} I forgot.",
    ],
)
def test_without_continuation_the_step_is_asked_for_and_repeats_are_dropped(server, caplog, said):
    server.continues = False
    runtime = connect(server)
    server.script = [Says(said)]
    assert write(runtime, tokens=60) == (" I forgot.", "stop")
    asked = server.requests[0]["messages"][-1]
    assert asked["role"] == "user"
    assert PROMPT.notes in asked["content"]
    assert f"{server.host} does not continue" in caplog.text


def test_a_server_that_refuses_a_begun_answer_is_asked_in_words(server):
    server.answer = lambda r: (
        Fails(400) if r["messages"][-1]["role"] == "assistant" else Says("So.")
    )
    assert write(connect(server)) == (" So.", "stop")


def test_fields_that_a_strict_server_refuses_are_left_out(server):
    server.unknown = (
        *("chat_template_kwargs", "reasoning_effort", "continue_final_message"),
        *("max_tokens", "temperature", "stop", "logprobs"),
    )
    runtime = connect(server)
    server.script = [Says(" I forgot.\nNext")]
    assert write(runtime) == (" I forgot.", "stop")
    assert server.requests[0]["max_completion_tokens"] == 30
    assert "seed" in server.requests[0]


def test_options_are_spelt_out_from_the_likeliest_tokens(server):
    runtime = connect(server)
    tops = {
        "Feeling:": {" sad": 0.3, " sc": 0.4, " very": 0.2, " s": 0.001},
        "Feeling: sc": {"ared": 0.25, "orned": 0.7},
    }
    server.answer = lambda request: Says("x", tops[request["messages"][-1]["content"]])
    assert runtime.score(MOOD, MOODS, Event()) == pytest.approx([0.75, 0.25, 0], abs=0.001)
    assert len(server.requests) == 2


def test_an_option_keeps_only_what_a_longer_one_leaves(server):
    runtime = connect(server)
    server.script = [Says("x", {" sad": 1}), Says("x", {" now": 0.8, ".": 0.2})]
    assert runtime.score(MOOD, [" sad", " sad now"], Event()) == pytest.approx([0.2, 0.8])


def test_where_no_option_is_among_the_likeliest_the_model_picks(server):
    runtime = connect(server)
    server.script = [Says("x", {" very": 1}), Says("happy")]
    assert runtime.score(MOOD, MOODS, Event()) == pytest.approx([0, 0, 1], abs=1e-6)


def test_without_continuation_the_picks_first_token_gives_the_scores(server):
    server.continues = False
    runtime = connect(server)
    server.script = [Says("scared", {"sc": 0.5, "S": 0.1, "Happy": 0.2, "The": 0.2})]
    assert runtime.score(MOOD, MOODS, Event()) == pytest.approx([0, 0.75, 0.25], abs=1e-6)


@pytest.mark.parametrize(
    "said", ["scared", "**Scared**.", "Feeling: scared", "<think>sad</think>scared"]
)
def test_without_log_probabilities_the_model_picks_and_the_user_is_told(server, caplog, said):
    server.logprobs = False
    runtime = connect(server)
    server.answer = lambda _: Says(said)
    assert runtime.score(MOOD, MOODS, Event()) == pytest.approx([0, 1, 0], abs=1e-6)
    assert "sad, scared, happy" in server.requests[0]["messages"][-1]["content"]
    assert f"{server.host} gives no log-probabilities" in caplog.text


def test_a_model_that_will_not_pick_is_held_to_a_schema(server):
    server.logprobs = False
    runtime = connect(server)
    server.script = [Says("Not sad at all."), Says('{"answer": "happy"}')]
    assert runtime.score(MOOD, MOODS, Event()) == pytest.approx([0, 0, 1], abs=1e-6)
    schema = server.requests[1]["response_format"]["json_schema"]["schema"]
    assert schema["properties"]["answer"]["enum"] == ["sad", "scared", "happy"]


def test_with_no_way_to_get_a_label_the_error_says_what_is_missing(server):
    server.logprobs, server.unknown = False, ("response_format",)
    with pytest.raises(ModelError, match=f"{server.host} gave no probabilities"):
        connect(server).score(MOOD, MOODS, Event())


@pytest.mark.parametrize("continues", [False, True])
@pytest.mark.parametrize(
    "says",
    [
        Says(f"<think>\n{'Hmm. ' * 50}\n</think>\n\nI forgot.\nNext"),
        Says("I forgot.", reasoning="Hmm. " * 50),
    ],
)
def test_thinking_is_given_room_and_never_shown(server, continues, says):
    server.continues = continues
    runtime = connect(server)
    server.answer = lambda _: says
    for _ in range(2):
        text, end = write(runtime)
        assert (text.strip(), end) == ("I forgot.", "stop")
    assert len(server.requests) == 3


def test_thinking_that_the_server_hides_is_given_room_too(server):
    server.continues = False
    runtime = connect(server)
    server.script = [Says("", end="length"), Says("I forgot.")]
    assert write(runtime) == (" I forgot.", "stop")
    assert server.requests[1]["max_tokens"] > 2000


def test_room_for_thinking_does_not_lengthen_the_answer(server):
    runtime = connect(server)
    server.answer = lambda _: Says("<think></think>" + "word " * 400)
    write(runtime, tokens=20)
    text, end = write(runtime, tokens=20)
    assert (len(text) < 200, end) == (True, "length")


@pytest.mark.parametrize(
    ("said", "message"), [("", "an empty answer"), ("<think>And so on", "only thinking")]
)
def test_an_empty_answer_is_asked_for_again_and_then_reported(server, said, message):
    server.continues = False
    runtime = connect(server)
    server.script = [Says(said), Says("I forgot.")]
    assert write(runtime) == (" I forgot.", "stop")
    server.answer = lambda _: Says(said)
    with pytest.raises(ModelError, match=f"{server.host} gave {message}"):
        write(runtime)


def test_a_model_that_only_repeats_the_notes_has_written_nothing(server):
    server.continues = False
    runtime = connect(server)
    server.answer = lambda _: Says(PROMPT.notes)
    assert write(runtime, tokens=60) == ("", "stop")


def test_a_continued_line_may_be_complete_already(server):
    runtime = connect(server)
    server.answer = lambda _: Says("\nNext")
    assert write(runtime) == ("", "stop")


@pytest.mark.parametrize("status", [429, 500, 503])
def test_a_busy_or_failing_server_is_tried_again_a_few_times(server, status):
    runtime = connect(server)
    server.script = [Fails(status), Fails(status), Says(" I forgot.")]
    assert write(runtime) == (" I forgot.", "stop")
    server.answer = lambda _: Fails(status, "Overloaded")
    with pytest.raises(ModelError, match=f"{server.host} answered {status}: Overloaded"):
        write(runtime)
    assert len(server.requests) == 3 + 4


@pytest.mark.parametrize("cut", ["quietly", "abruptly", "with an error"])
def test_half_an_answer_is_never_passed_on(server, cut):
    runtime = connect(server)
    server.script = [Says(" I was wrong.", cut=cut), Says(" I forgot.")]
    assert write(runtime) == (" I forgot.", "stop")
    server.answer = lambda _: Says(" I was wrong.", cut=cut)
    with pytest.raises(ModelError, match=f"{server.host} broke off"):
        write(runtime)


def test_a_silent_server_times_out(server):
    server.answer = server.stall
    with pytest.raises(ModelError, match="did not answer in time") as caught:
        connect(server, timeout=0.05)
    assert "TACTFUL_TIMEOUT" in caught.value.hint


def test_cancelling_does_not_wait_for_a_silent_server(server):
    runtime, cancel = connect(server), Event()
    server.answer = lambda request: cancel.set() or server.stall(request)
    with pytest.raises(CancelledError):
        list(runtime.generate([PROMPT], Sampling(9), cancel))
    assert not server.released.is_set()


def test_a_server_that_is_down_is_named(server):
    port = free_port()
    with pytest.raises(ModelError, match=f"127.0.0.1:{port} could not be reached"):
        connect(server, base_url=f"http://127.0.0.1:{port}")


@pytest.mark.parametrize("body", ["<html>", "{}", '{"data": [1]}'])
def test_another_kind_of_server_is_told_apart(server, body):
    server.models = body
    with pytest.raises(ModelError, match="not answer as an OpenAI-compatible"):
        connect(server)


def test_neither_a_proxy_nor_a_redirect_takes_a_local_message_elsewhere(server, monkeypatch):
    other = MockServer()
    monkeypatch.setenv("http_proxy", f"http://{other.host}")
    monkeypatch.setenv("no_proxy", "")
    runtime = connect(server)
    server.script = [Fails(307, headers={"Location": f"{other.url}/chat/completions"})]
    with pytest.raises(ModelError, match="307"):
        write(runtime)
    other.close()
    assert other.requests == []


@pytest.mark.parametrize("status", [400, 401, 500])
def test_the_key_is_sent_and_neither_it_nor_a_message_is_logged(
    server, monkeypatch, caplog, status
):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("TACTFUL_API_KEY", KEY)
    runtime = connect(server)
    server.answer = lambda _: Fails(status, f"Bad key {KEY}")
    with pytest.raises(ModelError) as caught:
        write(runtime)
    assert set(server.keys) == {f"Bearer {KEY}"}
    seen = caplog.text + "".join(traceback.format_exception(caught.value)) + repr(Settings())
    assert KEY not in seen
    assert PROMPT.user not in seen


def test_the_key_for_openai_itself_goes_to_no_other_server(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    connect(server)
    assert set(server.keys) == {"Bearer none"}


@pytest.mark.parametrize(
    "marker",
    ["<|im_end|>", "<｜User｜>", "</s>", "<start_of_turn>", "[INST]", "[/INST]", "<think>"],
)
def test_a_special_token_is_broken_on_the_way_out_and_mended_on_the_way_back(server, marker):
    runtime = connect(server)
    server.answer = lambda request: Says(f" said {request['messages'][1]['content']}")
    assert write(runtime, Prompt(marker, marker, marker)) == (f" said {marker}", "stop")
    sent = {message["content"] for message in server.requests[0]["messages"]}
    assert sent == {marker[0] + BREAK + marker[1:]}


def test_ordinary_brackets_are_sent_as_they_are(server):
    text = "I <3 you, 2 < 3 and 5 > 4 [apologise] [OK]"
    write(connect(server), replace(PROMPT, user=text))
    assert server.requests[0]["messages"][1]["content"] == text


def test_many_threads_keep_exactly_the_set_number_of_requests_in_flight(server):
    runtime = connect(server, parallel=3)
    together, flying, most, before = threading.Barrier(3), [], [], runtime.usage.read

    def answer(request):
        flying.append(1)
        together.wait(30)
        most.append(len(flying))
        flying.pop()
        return Says(request["messages"][1]["content"])

    server.answer = answer
    with ThreadPoolExecutor(12) as pool:
        texts = pool.map(lambda n: write(runtime, replace(PROMPT, user=str(n)))[0], range(12))
        assert list(texts) == list(map(str, range(12)))
    assert max(most) == 3
    assert runtime.usage.read - before == 120


@pytest.mark.parametrize(
    ("name", "listed", "asked", "base"),
    [
        ("auto", ["only"], "only", "only"),
        ("auto", None, "default", "default"),
        ("unlisted", ["a", "b"], "unlisted", "unlisted"),
        ("large", ["Qwen/Qwen3-8B", "b"], "Qwen/Qwen3-8B", "Qwen/Qwen3-8B"),
        ("auto", ["light-base", "light"], "light", "light-base"),
    ],
)
def test_the_model_is_found_in_the_servers_list(server, name, listed, asked, base):
    server.models = listed
    runtime = connect(server, model=name)
    write(runtime)
    write(runtime, replace(PROMPT, adapted=False))
    assert [request["model"] for request in server.requests] == [asked, base]
    assert runtime.adapted == (asked == "light")


@pytest.mark.parametrize(("name", "message"), [("auto", "has 2 models"), ("light", "no model")])
def test_no_model_is_guessed(server, name, message):
    server.models = ["first", "second"]
    with pytest.raises(ModelError, match=message) as caught:
        connect(server, model=name)
    assert "first, second" in caught.value.hint
