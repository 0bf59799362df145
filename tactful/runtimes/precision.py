"""How finely to store a model's weights, from its size and the memory that is free."""

from typing import Any, Literal, NamedTuple

from tactful.errors import ModelError

Precision = Literal["fp32", "bf16", "8bit", "nf4"]
CONTEXT = 4096
GB = 2**30
# Activations, the libraries' scratch space and the CUDA graphs.
WORKSPACE = GB * 3 // 4
# The quantised formats also store their scales.
_BYTES: dict[Precision, float] = {"fp32": 4, "bf16": 2, "8bit": 1.01, "nf4": 0.52}
_ON_A_CARD: tuple[Precision, ...] = ("bf16", "8bit", "nf4")


class ModelSize(NamedTuple):
    matrices: int
    """The weights that can be quantised."""
    rest: int
    """The embeddings and the KV cache, which cannot."""

    @classmethod
    def of(cls, config: Any) -> "ModelSize":
        """The size of a Llama-shaped model, from its transformers configuration."""
        heads, head_size = cache_heads(config)
        attention = 2 * (config.num_attention_heads + heads) * head_size
        layer = config.hidden_size * (attention + 3 * config.intermediate_size)
        tables = 1 if config.tie_word_embeddings else 2
        cache = 2 * config.num_hidden_layers * heads * head_size * CONTEXT
        embeddings = tables * config.vocab_size * config.hidden_size
        return cls(config.num_hidden_layers * layer, embeddings + cache)

    def bytes_at(self, precision: Precision) -> int:
        each = _BYTES[precision]
        return int(self.matrices * each + self.rest * max(each, 2)) + WORKSPACE


def cache_heads(config: Any) -> tuple[int, int]:
    """How many keys a layer keeps for each token, and the size of one."""
    default = config.hidden_size // config.num_attention_heads
    return config.num_key_value_heads, getattr(config, "head_dim", None) or default


def plan_gpu(size: ModelSize, free: int) -> Precision:
    """The finest precision that fits in `free` bytes."""
    for precision in _ON_A_CARD:
        if size.bytes_at(precision) <= free:
            return precision
    raise ModelError(
        f"Even at 4 bits this model needs {size.bytes_at('nf4') / GB:.1f} GB of GPU memory, "
        f"and {free / GB:.1f} GB is free.",
        "Close other programs on the GPU, choose a smaller --model, or use --runtime llama.cpp.",
    )


def plan_cpu(size: ModelSize, free: int, native_bf16: bool) -> Precision:
    """bitsandbytes and emulated bf16 are both several times slower on a CPU than fp32."""
    return "bf16" if native_bf16 or size.bytes_at("fp32") > free else "fp32"
