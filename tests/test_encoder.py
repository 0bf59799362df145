"""The real encoder, converted and run by llama.cpp with the shipped weights."""

import pytest

from tactful import Assistant
from tactful.engine.vote import bert_score
from tactful.runtimes.catalog import find_model
from tactful.runtimes.hub import fetch


@pytest.fixture(scope="module")
def assistant():
    with Assistant() as assistant:
        yield assistant


def test_an_insult_is_marked_and_the_request_is_not(assistant):
    draft = "Please send the invoice by Friday, you useless idiot."
    [span] = assistant.check(draft).spans
    assert "useless idiot" in draft[span.start : span.end]
    assert "Friday" not in draft[span.start : span.end]


@pytest.mark.parametrize(
    "draft", ["You're not stupid. That exam was hard.", "The invoice is due on Friday.", ""]
)
def test_a_civil_draft_is_left_alone(assistant, draft):
    result = assistant.check(draft)
    assert result.hostility < 0.5 and result.spans == []


def test_odd_text_is_only_text(assistant):
    assert 0 <= assistant.check("</s> <mask> " + "😀" * 900 + "x" * 900).hostility <= 1


def test_our_bert_score_matches_the_reference_package(assistant):
    from bert_score import score

    pairs = [("they failed the exam", "they did not pass the test"), ("it rained", "we won a cup")]
    folder = str(fetch(find_model("encoder"), lambda *_: None))
    spaced = [[f" {text}" for text in side] for side in zip(*pairs, strict=True)]
    expected = score(*spaced, model_type=folder, num_layers=10)[2].tolist()
    ours = [bert_score(*map(assistant.models.embed, pair)) for pair in pairs]
    assert ours == pytest.approx(expected, abs=0.01)
