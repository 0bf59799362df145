"""Whole jobs through real servers, whatever each of them lacks."""

import pytest
from scripted import scripted_embedder, scripted_sensor

from tactful import Assistant

# Whether each continues a begun answer. All give log-probabilities.
SERVERS = {"llama-server": True, "ollama open": True, "ollama closed": False}


@pytest.fixture(params=SERVERS)
def kind(request):
    return request.param


@pytest.fixture
def assistant(kind, small_server, monkeypatch):
    monkeypatch.setattr("tactful.runtimes.loading.load_embedder", lambda *_: scripted_embedder)
    settings = small_server(kind)
    with Assistant(
        sensor=scripted_sensor, base_url=settings.base_url, model=settings.model
    ) as made:
        yield made


def test_what_the_server_can_do_is_found_out(assistant, kind):
    dialect = assistant.models.runtime().dialect
    assert (dialect.continues, dialect.logprobs) == (SERVERS[kind], True)
    assert assistant.models.choice.model != "auto"


def test_a_suggestion_has_a_reading_and_replies_or_says_why_not(assistant):
    result = assistant.suggest("Ana: You forgot my birthday again.", count=1)
    assert result.feeling.label
    assert len(result.thoughts) == 4
    assert result.replies or result.warnings


def test_a_feeling_is_one_of_the_labels(assistant):
    result = assistant.feel("I am so happy, I won the prize!", labels=["happy", "afraid"])
    assert result.label == "happy"
    assert sum(result.scores.values()) == pytest.approx(1, abs=0.01)


def test_a_hostile_draft_is_rewritten_or_the_user_is_told_why_not(assistant):
    result = assistant.rewrite("You idiot, do the dishes.")
    assert len(result.thoughts) == 3
    assert "idiot" not in result.text or result.warnings


def test_an_explanation_gives_an_emotion_or_says_why_not(assistant):
    result = assistant.explain("I won the prize!", effort="quick", top=1)
    assert len(result.emotions) == 1 or result.warnings
