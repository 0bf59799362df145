"""RoBERTa written as GGUF, with our LoRA merged in or cut after some of its layers."""

from functools import partial
from pathlib import Path

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Kind
from gguf.utility import LocalTensor, SafetensorsLocal
from safetensors.numpy import load_file

from tactful.runtimes.gguf_convert import Array, Tensor, add_vocabulary, floats, read_json, write
from tactful.runtimes.protocol import Progress

_POSITIONS = "embeddings.position_embeddings.weight"
# RoBERTa numbers its positions from 2; llama.cpp, from 0.
_FIRST_POSITION = 2


def convert_encoder(
    folder: Path, adapter: Path | None, target: Path, progress: Progress, layers: int | None = None
) -> None:
    config, lora = read_json(folder / "config.json"), load_file(adapter) if adapter else {}
    layers = layers or config["num_hidden_layers"]
    writer = gguf.GGUFWriter(target, "bert")
    writer.add_block_count(layers)
    writer.add_context_length(config["max_position_embeddings"] - _FIRST_POSITION)
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_layer_norm_eps(config["layer_norm_eps"])
    writer.add_causal_attention(False)
    writer.add_token_type_count(1)
    add_vocabulary(writer, folder, config, "roberta-bpe")

    def load(name: str, tensor: LocalTensor) -> Array:
        values, module = floats(tensor), name.removesuffix(".weight")
        if f"{module}.lora_A.weight" in lora:
            a, b = (lora[f"{module}.lora_{side}.weight"].astype(np.float32) for side in "AB")
            values = values + b @ a
        return values[_FIRST_POSITION:] if name == _POSITIONS else values

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.BERT, layers)
    tensors = []
    for full_name, tensor in SafetensorsLocal(folder / "model.safetensors").tensors.items():
        name, shape = full_name.removeprefix("roberta."), tensor.shape
        if name == _POSITIONS:
            shape = (shape[0] - _FIRST_POSITION, shape[1])
        small = len(shape) == 1 or name == _POSITIONS or "token_type" in name
        renamed = names.get_name(name, (".weight", ".bias"))
        if renamed and name.startswith(("embeddings.", "encoder.")):
            kind = Kind.F32 if small else Kind.Q8_0
            tensors.append(Tensor(renamed, shape, kind, partial(load, name, tensor)))
    write(writer, tensors, progress)
