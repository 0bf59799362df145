import pytest
import torch
from transformers import AutoConfig, AutoModelForCausalLM

from benchmarks.gpu import QWEN3_8B
from tactful.errors import ModelError
from tactful.runtimes.precision import CONTEXT, GB, ModelSize, plan_cpu, plan_gpu

QWEN3_4B = QWEN3_8B | {"hidden_size": 2560, "intermediate_size": 9728, "tie_word_embeddings": True}
CONFIGS = {
    "1.7B": AutoConfig.for_model(
        "llama",
        vocab_size=49_152,
        hidden_size=2048,
        intermediate_size=8192,
        num_hidden_layers=24,
        num_attention_heads=32,
        tie_word_embeddings=True,
    ),
    "4B": AutoConfig.for_model("qwen3", **QWEN3_4B),
    "8B": AutoConfig.for_model("qwen3", **QWEN3_8B),
}
SIZES = {name: ModelSize.of(config) for name, config in CONFIGS.items()}
PLANS = {
    4: ["8bit", None, None],
    6: ["bf16", "nf4", None],
    8: ["bf16", "8bit", "nf4"],
    12: ["bf16", "bf16", "8bit"],
    16: ["bf16", "bf16", "8bit"],
    24: ["bf16", "bf16", "bf16"],
    48: ["bf16", "bf16", "bf16"],
    80: ["bf16", "bf16", "bf16"],
}


@pytest.mark.parametrize("card", PLANS)
@pytest.mark.parametrize("model", SIZES)
def test_a_card_gets_the_finest_precision_that_fits(card, model):
    free = int((card - 0.6) * GB)  # The CUDA context takes the rest.
    if precision := PLANS[card][list(SIZES).index(model)]:
        assert plan_gpu(SIZES[model], free) == precision
    else:
        with pytest.raises(ModelError, match=rf"{card - 0.6:.1f} GB is free.*smaller --model"):
            plan_gpu(SIZES[model], free)


@pytest.mark.parametrize(
    ("free", "native_bf16", "precision"),
    [(16, False, "fp32"), (16, True, "bf16"), (6, False, "bf16")],
)
def test_a_cpu_emulates_bf16_only_when_fp32_does_not_fit(free, native_bf16, precision):
    assert plan_cpu(SIZES["1.7B"], free * GB, native_bf16) == precision


@pytest.mark.parametrize("model", CONFIGS)
def test_the_size_counts_every_weight_and_the_cache(model):
    with torch.device("meta"):
        built = AutoModelForCausalLM.from_config(CONFIGS[model])
    cache = sum(2 * layer.self_attn.k_proj.out_features * CONTEXT for layer in built.model.layers)
    assert sum(SIZES[model]) == pytest.approx(built.num_parameters() + cache, rel=1e-4)
