"""SmolLM2 checkpoints and their LoRA adapters, written as GGUF one tensor at a time."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Kind
from gguf.utility import LocalTensor, SafetensorsLocal
from numpy.typing import NDArray

from tactful.errors import ModelError
from tactful.runtimes import q4_k
from tactful.runtimes.protocol import Progress

Array = NDArray[Any]


class Tensor(NamedTuple):
    name: str
    shape: tuple[int, ...]
    kind: Kind
    load: Callable[[], Array]


def floats(tensor: LocalTensor) -> Array:
    values = gguf.dequantize(np.asarray(tensor.mmap_bytes()), Kind[tensor.dtype])
    return values.reshape(tensor.shape)


def storage(name: str, shape: tuple[int, ...]) -> Kind:
    """Four bits a weight, but eight for the embedding, which is more sensitive."""
    if len(shape) == 1:
        return Kind.F32
    return Kind.Q4_K if ".layers." in name and shape[1] % q4_k.BLOCK == 0 else Kind.Q8_0


def quantize(values: Array, kind: Kind) -> Array:
    return q4_k.quantize(values) if kind == Kind.Q4_K else gguf.quantize(values, kind)


def convert_model(folder: Path, target: Path, progress: Progress) -> None:
    config = read_json(folder / "config.json")
    if (config["model_type"], config["vocab_size"]) != ("llama", 49152):
        raise ModelError(
            "Tactful converts only SmolLM2 checkpoints for llama.cpp.",
            "Give --model a GGUF file or repository, or add --runtime transformers.",
        )
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config.get("rope_parameters", config)["rope_theta"])
    writer.add_chat_template(read_json(folder / "tokenizer_config.json")["chat_template"])
    add_vocabulary(writer, folder, config, "smollm")
    writer.add_add_bos_token(False)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    head_size = config["hidden_size"] // config["num_attention_heads"]
    tensors = [
        _tensor(str(names.get_name(name, (".weight",))), tensor, head_size, name)
        for file in sorted(folder.glob("model*.safetensors"))
        for name, tensor in SafetensorsLocal(file).tensors.items()
    ]
    write(writer, tensors, progress)


def convert_adapter(source: Path, target: Path) -> None:
    """The adapter holds `<module>.lora_A.weight` and `lora_B`, with the scale already in B."""
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_type(gguf.GGUFType.ADAPTER)
    writer.add_string(gguf.Keys.Adapter.TYPE, "lora")
    writer.add_float32(gguf.Keys.Adapter.LORA_ALPHA, 0.0)  # Zero turns llama.cpp's scaling off.
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, 128)
    tensors = []
    for name, tensor in SafetensorsLocal(source).tensors.items():
        module, side, _ = name.rsplit(".", 2)
        renamed = f"{names.get_name(module)}.weight.{side.lower()}"
        # SmolLM2's heads are 64 wide at every size. Only B has the rows that get reordered.
        converted = _tensor(renamed, tensor, 64, name if side == "lora_B" else "")
        tensors.append(converted._replace(kind=Kind.F32))
    write(writer, tensors, lambda *_: None)


def _tensor(name: str, source: LocalTensor, head_size: int, source_name: str) -> Tensor:
    def load() -> Array:
        values = floats(source)
        if ".q_proj." in source_name or ".k_proj." in source_name:
            # transformers rotates the two halves of a head; llama.cpp, neighbouring rows.
            halves = values.reshape(-1, 2, head_size // 2, values.shape[-1])
            return halves.swapaxes(1, 2).reshape(values.shape)
        return values

    return Tensor(name, source.shape, storage(source_name, source.shape), load)


def add_vocabulary(
    writer: gguf.GGUFWriter, folder: Path, config: dict[str, Any], splitting: str
) -> None:
    tokenizer = read_json(folder / "tokenizer.json")
    vocabulary = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(splitting)
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens]
    )
    merges = tokenizer["model"]["merges"]  # Newer files hold each as a pair.
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])


def write(writer: gguf.GGUFWriter, tensors: list[Tensor], progress: Progress) -> None:
    for name, shape, kind, _ in tensors:
        size = int(np.prod(gguf.quant_shape_to_byte_shape(shape, kind)))
        writer.add_tensor_info(name, shape, np.dtype(np.float32), size, kind)
    try:
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        for done, tensor in enumerate(tensors):
            progress("Preparing the model (first start only)", done / len(tensors))
            writer.write_tensor_data(quantize(tensor.load(), tensor.kind))
    finally:
        writer.close()


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())
