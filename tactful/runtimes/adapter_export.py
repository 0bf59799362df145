"""The shipped adapter as a PEFT folder, which is what vLLM loads."""

import json
from pathlib import Path

from safetensors.numpy import load_file, save

from tactful.errors import InputError
from tactful.runtimes.catalog import Model


def export_adapter(model: Model, folder: Path) -> int:
    """Returns the rank."""
    weights = load_file(str(model.adapter_path))
    ranks = {
        name.removesuffix(".lora_A.weight"): len(matrix)
        for name, matrix in weights.items()
        if name.endswith(".lora_A.weight")
    }
    [rank] = set(ranks.values())
    config = {
        "peft_type": "LORA",
        "task_type": "CAUSAL_LM",
        "base_model_name_or_path": model.repo,
        "revision": model.revision,
        "r": rank,
        "lora_alpha": rank,  # The scale is already in B, and PEFT's own is alpha over rank.
        "bias": "none",
        "target_modules": sorted({module.rpartition(".")[2] for module in ranks}),
        "layers_to_transform": sorted({int(module.split(".")[2]) for module in ranks}),
    }
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "adapter_config.json").write_text(json.dumps(config, indent=2), encoding="utf-8")
        renamed = {f"base_model.model.{name}": matrix for name, matrix in weights.items()}
        (folder / "adapter_model.safetensors").write_bytes(save(renamed, {"format": "pt"}))
    except OSError as error:
        raise InputError(
            f"Cannot write to {folder}: {error.strerror}.", "Name a folder that you can write to."
        ) from error
    return rank
