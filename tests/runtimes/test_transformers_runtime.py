"""The runtime against transformers' own forward pass, on tiny random models.

These need no download, and use a CUDA card where there is one.
"""

import json
import shutil
import subprocess
import sys
from dataclasses import replace
from threading import Event
from unittest.mock import Mock

import pytest
import torch
from safetensors.torch import load_file, save_file
from transformers import AutoTokenizer

from benchmarks.gpu import time_engine, time_plain
from tactful.engine.playbook import Playbook
from tactful.errors import CancelledError, ModelError
from tactful.runtimes import torch_decoder
from tactful.runtimes.encoding import PromptEncoder
from tactful.runtimes.protocol import Prompt, Sampling
from tactful.runtimes.torch_checkpoint import ARCHITECTURES, read_weights
from tactful.runtimes.transformers import load_transformers

PROMPT = Prompt("Help me answer them.", "Them: you said that you would be here. " * 8, "They feel")
OPTIONS = [" the", " you", " and", " to", " it", " is", " that", " they"]
GREEDY = Sampling(8, stop=())


def load(folder, adapter=None, precision="fp32"):
    return load_transformers(folder, adapter, precision, 1)


def texts(runtime, prompts, sampling=GREEDY):
    pieces = list(runtime.generate(prompts, sampling, Event()))
    return ["".join(p.text for p in pieces if p.stream == n) for n in range(len(prompts))]


def scores(runtime, prompt=PROMPT):
    return runtime.score(prompt, OPTIONS, Event())


class Reference:
    """No cache, no batch and the library's own attention, with any adapter merged by hand."""

    def __init__(self, folder, adapter=None, precision="fp32"):
        self.model = read_weights(folder, precision).requires_grad_(False)
        self.tokenizer = AutoTokenizer.from_pretrained(folder)
        self.encode = PromptEncoder.of(self.tokenizer)
        lora = load_file(adapter) if adapter else {}
        for name, weight in self.model.named_parameters():
            if (a := name.replace(".weight", ".lora_A.weight")) in lora:
                weight += (lora[a.replace("lora_A", "lora_B")].float() @ lora[a].float()).to(weight)

    def logits(self, tokens):
        return self.model(torch.tensor([tokens], device=self.model.device)).logits[0, -1].float()

    def scores(self, prompt=PROMPT):
        options = [token for [token] in map(self.encode.text, OPTIONS)]
        return self.logits(self.encode(prompt))[options].softmax(-1).tolist()

    def text(self, prompt):
        tokens = self.encode(prompt)
        for _ in range(GREEDY.max_tokens):
            tokens.append(int(self.logits(tokens).argmax()))
        answer = self.tokenizer.decode(tokens[-GREEDY.max_tokens :], skip_special_tokens=True)
        return answer.rstrip("\ufffd")


@pytest.fixture
def copied_model(tiny_model, tmp_path):
    return shutil.copytree(tiny_model(), tmp_path / "model")


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_each_architecture_gives_what_transformers_gives(tiny_model, architecture):
    runtime, reference = load(tiny_model(architecture)), Reference(tiny_model(architecture))
    prompts = [PROMPT.plus(" sad"), PROMPT, PROMPT.plus(" that you did not care"), PROMPT]
    assert texts(runtime, prompts) == [reference.text(prompt) for prompt in prompts]
    assert scores(runtime) == pytest.approx(reference.scores(), abs=1e-4)


def test_a_batch_reads_its_shared_prefix_once_and_advances_together(tiny_model):
    runtime = load(tiny_model())
    length = len(Reference(tiny_model()).encode(PROMPT))
    prompts = [PROMPT.plus(option) for option in OPTIONS[:3]]
    pieces = runtime.generate(prompts, GREEDY, Event())
    next(piece for piece in pieces if piece.end)
    assert runtime.usage.read == length + 3
    assert runtime.usage.written > 3 * (GREEDY.max_tokens - 1)


def test_a_full_cache_keeps_the_fixed_prefix_and_stays_right(tiny_model):
    runtime, reference = load(tiny_model()), Reference(tiny_model())
    system = "Help me answer them. " * 20
    scores(runtime, Prompt(system, "Hello"))
    for option in OPTIONS * 2:
        prompt, before = Prompt(system, option * 150), runtime.usage.read
        assert scores(runtime, prompt) == pytest.approx(reference.scores(prompt), abs=1e-4)
        assert 150 < runtime.usage.read - before < 200


def test_a_batch_too_large_for_the_cache_is_split(tiny_model):
    prompts = [Prompt("Help.", option * 200) for option in OPTIONS[:5]]
    assert texts(load(tiny_model()), prompts) == list(map(Reference(tiny_model()).text, prompts))


def test_an_answer_is_cut_where_the_context_ends(tiny_model):
    runtime = load(tiny_model())
    *_, last = runtime.generate([Prompt("", " you" * 470)], Sampling(100, stop=()), Event())
    assert last.end == "length"
    assert runtime.usage.read + runtime.usage.written == 512


def test_a_prompt_cancelled_halfway_resumes_where_it_stopped(tiny_model):
    runtime, prompt = load(tiny_model()), Prompt("Help.", " you and they" * 140)
    reference = Reference(tiny_model())
    cancel = Event()
    cancel.is_set = lambda: runtime._decoder.processed > 0
    with pytest.raises(CancelledError):
        runtime.score(prompt, OPTIONS, cancel)
    assert 0 < runtime.usage.read < 420
    assert scores(runtime, prompt) == pytest.approx(reference.scores(prompt), abs=1e-4)
    assert runtime.usage.read == len(reference.encode(prompt))


def test_the_adapter_equals_merged_weights_for_the_prompts_that_ask(tiny_model, tiny_adapter):
    runtime = load(tiny_model(), tiny_adapter)
    merged, plain = Reference(tiny_model(), tiny_adapter), Reference(tiny_model())
    assert merged.text(PROMPT) != plain.text(PROMPT)
    assert scores(runtime) == pytest.approx(merged.scores(), abs=1e-4)
    prompts = [replace(PROMPT, adapted=False), PROMPT]
    assert texts(runtime, prompts) == [plain.text(PROMPT), merged.text(PROMPT)]


def test_the_fixed_shapes_of_a_graph_change_nothing(tiny_model, tiny_adapter, monkeypatch):
    runtime = load(tiny_model(), tiny_adapter)
    if runtime.device == "cpu":
        monkeypatch.setattr(torch_decoder, "Graph", lambda function, *_: function)
        runtime._decoder._graphs = runtime._decoder._capture()
    for adapter in (tiny_adapter, None):
        prompts = [replace(PROMPT.plus(word), adapted=bool(adapter)) for word in OPTIONS[:3]]
        assert texts(runtime, prompts) == list(map(Reference(tiny_model(), adapter).text, prompts))


def test_a_model_that_cannot_be_recorded_still_runs(tiny_model, monkeypatch, caplog):
    monkeypatch.setattr(torch_decoder, "Graph", Mock(side_effect=RuntimeError("not permitted")))
    runtime = load(tiny_model())
    runtime._decoder._graphs = runtime._decoder._capture()
    assert "without CUDA graphs: not permitted" in caplog.text
    assert texts(runtime, [PROMPT]) == [Reference(tiny_model()).text(PROMPT)]


@pytest.mark.parametrize("precision", ["bf16", "8bit", "nf4"])
def test_each_precision_gives_what_transformers_gives(tiny_model, tiny_adapter, precision):
    runtime = load(tiny_model(), tiny_adapter, precision)
    expected = pytest.approx(Reference(tiny_model(), precision=precision).scores(), abs=0.03)
    assert scores(runtime, replace(PROMPT, adapted=False)) == expected
    assert scores(runtime) != expected
    assert all(texts(runtime, [PROMPT, PROMPT.plus(" sad"), PROMPT.plus(" bad")]))


def test_eight_bits_survive_a_huge_feature(copied_model):
    weights = load_file(copied_model / "model.safetensors")
    weights["model.layers.1.post_attention_layernorm.weight"][7] = 1000
    for matrix in ("gate_proj", "up_proj"):
        weights[f"model.layers.1.mlp.{matrix}.weight"][:, 7] = 0
    save_file(weights, copied_model / "model.safetensors", {"format": "pt"})
    expected = Reference(copied_model).scores()
    assert scores(load(copied_model, precision="8bit")) == pytest.approx(expected, abs=0.03)


@pytest.mark.skipif(torch.cuda.is_available(), reason="a card is planned by its own memory")
@pytest.mark.parametrize(("native", "precision"), [(True, "bf16"), (False, "fp32")])
def test_a_cpu_gets_bf16_only_if_it_has_the_instructions(
    tiny_model, monkeypatch, native, precision
):
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: native)
    assert load(tiny_model(), precision="auto").precision == precision


def test_running_out_of_memory_gives_a_hint_and_the_next_call_works(tiny_model, monkeypatch):
    runtime = load(tiny_model())
    with monkeypatch.context() as patch:
        patch.setattr(runtime._decoder, "_run", lambda *_: torch.empty(2**60, dtype=torch.int8))
        for call in (lambda: scores(runtime), lambda: texts(runtime, [PROMPT])):
            with pytest.raises(ModelError, match="out of memory") as caught:
                call()
            assert "--quantize" in caught.value.hint
    assert scores(runtime) == pytest.approx(Reference(tiny_model()).scores(), abs=1e-4)


def test_running_out_of_memory_while_quantising_gives_the_same_hint(tiny_model, monkeypatch):
    load(tiny_model(), precision="nf4")
    monkeypatch.setattr("bitsandbytes.functional.quantize_4bit", Mock(side_effect=MemoryError))
    with pytest.raises(ModelError, match="out of memory"):
        load(tiny_model(), precision="nf4")


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("config.json", None, "config.json"),
        ("config.json", "{", "could not load"),
        ("config.json", {"model_type": "gemma2"}, "this one is gemma2"),
        ("config.json", {"model_type": "unheard-of"}, "unheard-of"),
        ("config.json", {"quantization_config": {"quant_method": "awq"}}, "already quantised"),
        ("config.json", {"attention_bias": True}, "is missing"),
        ("model.safetensors", None, "could not load"),
        ("model.safetensors", "cut short", "could not load"),
        ("chat_template.jinja", None, "no chat template"),
    ],
)
def test_an_unusable_folder_is_a_model_error(copied_model, file, content, message):
    path = copied_model / file
    if content is None:
        path.unlink()
    elif isinstance(content, dict):
        path.write_text(json.dumps(json.loads(path.read_text()) | content))
    else:
        path.write_text(content)
    with pytest.raises(ModelError, match=message) as caught:
        load(copied_model)
    assert caught.value.hint


@pytest.mark.parametrize("shape", [{"num_hidden_layers": 1}, {"intermediate_size": 64}])
def test_another_models_adapter_is_a_model_error(tiny_model, tiny_adapter, shape):
    with pytest.raises(ModelError, match=tiny_adapter.name):
        load(tiny_model(**shape), tiny_adapter)


def test_the_libraries_print_nothing_and_use_no_network(tiny_model, tiny_adapter):
    script = """
import pathlib, sys, threading

def refuse(event, details):
    if event in ("socket.connect", "socket.getaddrinfo"):
        print(event, details)
        raise OSError

sys.addaudithook(refuse)
from tactful.runtimes.protocol import Prompt, Sampling
from tactful.runtimes.transformers import load_transformers

for precision in ("auto", "8bit", "nf4"):
    runtime = load_transformers(*map(pathlib.Path, sys.argv[1:]), precision, 1)
    list(runtime.generate([Prompt("Help.", "Hello")], Sampling(3), threading.Event()))
    runtime.close()
"""
    command = [sys.executable, "-c", script, tiny_model(), tiny_adapter]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_the_benchmark_makes_both_methods_write_the_same_amount(tiny_model):
    folder, playbook = tiny_model(max_position_embeddings=4096), Playbook()
    assert len(time_engine(load(folder), playbook, runs=1).seconds) == 1
    assert len(time_plain(folder, "fp32", playbook, runs=1).seconds) == 1
