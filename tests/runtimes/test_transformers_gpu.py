"""What only a CUDA card can show. test_transformers_runtime.py checks the outputs there too."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
import torch

from tactful.errors import ModelError
from tactful.runtimes.precision import WORKSPACE
from tactful.runtimes.protocol import Prompt, Sampling
from tactful.runtimes.transformers import load_transformers

pytestmark = [
    pytest.mark.gpu,
    pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA card"),
]
PRECISIONS = ["bf16", "8bit", "nf4"]
PROMPTS = [Prompt("Help.", " you and they" * 100, notes) for notes in ("They", "I", "You feel")]
MB = 2**20
# 250 million weights: 480 MB in bf16, 240 MB in 8 bits and 125 MB in NF4.
LARGER = {"hidden_size": 2048, "intermediate_size": 10_240, "num_hidden_layers": 4}


def answers(runtime):
    return list(runtime.generate(PROMPTS, Sampling(8, temperature=0.7, stop=()), Event()))


@pytest.mark.parametrize("precision", PRECISIONS)
def test_every_pass_replays_a_graph(tiny_model, tiny_adapter, monkeypatch, precision):
    runtime = load_transformers(tiny_model(), tiny_adapter, precision, 1)
    monkeypatch.setattr(runtime._decoder._model, "model", None)
    assert runtime.device == "cuda"
    assert sum(piece.end == "length" for piece in answers(runtime)) == 3


def test_another_thread_gets_the_same_sample(tiny_model):
    runtime = load_transformers(tiny_model(), None, "bf16", 1)
    answers(runtime)
    with ThreadPoolExecutor(1) as worker:
        assert worker.submit(answers, runtime).result() == answers(runtime)


@pytest.mark.parametrize(("free", "precision"), [(600, "bf16"), (350, "8bit"), (200, "nf4")])
def test_the_free_memory_decides_the_precision(tiny_model, monkeypatch, free, precision):
    folder, total = tiny_model(**LARGER), torch.cuda.mem_get_info()[1]
    monkeypatch.setattr(torch.cuda, "mem_get_info", lambda *_: (WORKSPACE + free * MB, total))
    assert load_transformers(folder, None, "auto", 1).precision == precision


def test_a_card_without_bf16_uses_fp16(tiny_model, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda **_: False)
    runtime = load_transformers(tiny_model(), None, "auto", 1)
    assert runtime._decoder._model.dtype == torch.float16
    assert answers(runtime)


@pytest.mark.parametrize("precision", PRECISIONS)
def test_a_model_that_does_not_fit_gives_a_hint(tiny_model, precision):
    folder = tiny_model(**LARGER)
    load_transformers(folder, None, precision, 1).close()
    allowed = torch.cuda.memory_reserved() + 100 * MB
    torch.cuda.set_per_process_memory_fraction(allowed / torch.cuda.mem_get_info()[1])
    try:
        with pytest.raises(ModelError, match="out of memory"):
            load_transformers(folder, None, precision, 1)
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)


def test_closing_gives_the_memory_back(tiny_model):
    runtime = load_transformers(tiny_model(**LARGER), None, "bf16", 1)
    loaded = torch.cuda.memory_reserved()
    runtime.close()
    assert torch.cuda.memory_reserved() < loaded - 450 * MB
