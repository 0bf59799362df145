"""The transformers runtime on an encoder-decoder model, against transformers' own calls."""

from threading import Event

import pytest
import torch

from tactful.errors import CancelledError, ModelError
from tactful.runtimes.loading import load_runtime
from tactful.runtimes.protocol import Prompt, Sampling
from tactful.settings import Settings

PROMPT = Prompt("Name the writer's emotion.", "My dog died today.", "The writer feels")
JOINED = "Name the writer's emotion.\n\nMy dog died today.\n\nThe writer feels"


@pytest.fixture(scope="module")
def t5():
    settings = Settings(model="google/flan-t5-small", runtime="transformers", threads=1)
    runtime = load_runtime(settings, lambda *_: None)
    yield runtime
    runtime.close()


def test_it_writes_what_transformers_writes_from_the_joined_prompt(t5):
    prompts = {
        JOINED: PROMPT,
        "Translate to German: We are very late.": Prompt(
            "", "Translate to German: We are very late."
        ),
    }
    pieces = list(t5.generate(list(prompts.values()), Sampling(20), Event()))
    for stream, text in enumerate(prompts):
        inputs = t5._tokenizer(text, return_tensors="pt").to(t5._model.device)
        [tokens] = t5._model.generate(**inputs, max_new_tokens=20)
        expected = t5._tokenizer.decode(tokens, skip_special_tokens=True)
        assert "".join(p.text for p in pieces if p.stream == stream) == f" {expected}"
    assert [piece.end for piece in pieces if piece.end] == ["stop", "stop"]


def test_scores_are_the_decoders_own_probabilities(t5):
    inputs = t5._tokenizer(JOINED, return_tensors="pt").to(t5._model.device)
    options, chances = [" sad", " happy", " angry"], []
    for option in options:
        labels = t5._tokenizer(option.strip(), add_special_tokens=False).input_ids
        loss = t5._model(**inputs, labels=torch.tensor([labels], device=t5._model.device)).loss
        chances.append((-loss * len(labels)).exp().item())
    expected = [chance / sum(chances) for chance in chances]
    assert t5.score(PROMPT, options, Event()) == pytest.approx(expected, abs=1e-3)
    assert expected[0] > 0.5


def test_a_special_token_in_text_stays_text(t5):
    assert t5._tokenizer.eos_token_id not in t5._encode("Stop here </s> and go on")


def test_a_cancelled_call_raises(t5):
    cancel = Event()
    cancel.set()
    with pytest.raises(CancelledError):
        list(t5.generate([PROMPT], Sampling(4), cancel))
    with pytest.raises(CancelledError):
        t5.score(PROMPT, [" sad"], cancel)


def test_a_prompt_beyond_the_context_is_a_model_error(t5):
    with pytest.raises(ModelError, match="tokens long"):
        t5.score(Prompt("", "word " * 5000), [" sad"], Event())
