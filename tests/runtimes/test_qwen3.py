"""The architecture and chat template of `standard` and `large`, on a tiny random copy."""

from threading import Event

import gguf
import pytest
from gguf.utility import SafetensorsLocal
from test_transformers_runtime import OPTIONS, PROMPT, load

from tactful.runtimes import gguf_convert as convert
from tactful.runtimes.loading import load_runtime
from tactful.settings import Settings


def write_gguf(folder, target):
    config = convert.read_json(folder / "config.json")
    writer = gguf.GGUFWriter(target, "qwen3")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(4096)
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_key_length(config["head_dim"])
    writer.add_value_length(config["head_dim"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_parameters"]["rope_theta"])
    writer.add_chat_template((folder / "chat_template.jinja").read_text())
    convert.add_vocabulary(writer, folder, config | {"bos_token_id": 0}, "gpt-2")
    writer.add_add_bos_token(False)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.QWEN3, config["num_hidden_layers"])
    tensors = [
        convert.Tensor(
            names.get_name(name, (".weight",)),
            tensor.shape,
            gguf.GGMLQuantizationType.F32,
            lambda tensor=tensor: convert.floats(tensor),
        )
        for name, tensor in SafetensorsLocal(folder / "model.safetensors").tensors.items()
    ]
    convert.write(writer, tensors, lambda *_: None)
    return target


@pytest.fixture(scope="module")
def runtimes(tiny_model, tmp_path_factory):
    weights = write_gguf(tiny_model(), tmp_path_factory.mktemp("qwen3") / "tiny.gguf")
    llama = load_runtime(Settings(model=str(weights), threads=1), lambda *_: None)
    yield llama, load(tiny_model())
    llama.close()


def test_both_runtimes_build_the_same_prompt_with_thinking_off(runtimes):
    llama, torch = runtimes
    tokens = llama._encode(PROMPT)
    assert tokens == torch._encode(PROMPT)
    assert torch._decode(tokens).endswith(f"assistant\n<think>\n\n</think>\n\n{PROMPT.notes}")


@pytest.mark.parametrize("prompt", [PROMPT, PROMPT.plus(" so very tired of it all, and")])
def test_both_runtimes_compute_the_same(runtimes, monkeypatch, prompt):
    """By scores: a random model's likeliest tokens nearly tie, so rounding changes its text."""
    monkeypatch.setattr("tactful.runtimes.llama_cpp.TOP_TOKENS", 2048)
    llama, torch = runtimes
    expected = torch.score(prompt, OPTIONS, Event())
    assert llama.score(prompt, OPTIONS, Event()) == pytest.approx(expected, abs=0.01)
    assert max(expected) - min(expected) > 0.1
