"""A folder of safetensors and its adapter, loaded at the precision that this machine suits."""

import gc
import logging
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

import psutil
import torch
import transformers
from safetensors import SafetensorError
from safetensors.torch import load_file
from transformers import (
    AutoConfig,
    AutoModelForCausalLM,
    AutoModelForSeq2SeqLM,
    AutoTokenizer,
    BitsAndBytesConfig,
)

from tactful.errors import ModelError
from tactful.runtimes.precision import ModelSize, Precision, plan_cpu, plan_gpu
from tactful.runtimes.torch_int8 import fix_outliers

# The decoder replaces attention, which is right only where a model uses the plain kind.
ARCHITECTURES = ("llama", "mistral", "qwen2", "qwen3")
ENCODER_DECODERS = ("t5",)
_USE_GGUF = "Give --model a GGUF file or repository, with --runtime llama.cpp."
# Only a GPU's allocator has an error class for this, and transformers hides even that when it
# happens while a weight is being quantised.
_OUT_OF_MEMORY = re.compile(
    "out of memory|allocate memory|not enough memory|ALLOC_FAILED|during automatic conversion"
)


def load_checkpoint(
    folder: Path, adapter: Path | None, quantize: Precision | Literal["auto"]
) -> tuple[Any, Any, Precision]:
    """The model, its tokenizer and the precision that was chosen."""
    _quieten()
    with _file_errors(folder):
        config = _read_config(folder)
        tokenizer = AutoTokenizer.from_pretrained(folder)
        if not (tokenizer.chat_template or config.is_encoder_decoder):
            raise ModelError(
                f"{folder} has no chat template.", "Choose an instruction-tuned model with --model."
            )
        precision = _plan(config) if quantize == "auto" else quantize
        if adapter or precision in ("8bit", "nf4"):
            _import_bitsandbytes()
        model = read_weights(folder, precision)
    if adapter:
        with _file_errors(adapter):
            _add_adapter(model, adapter)
    if precision == "8bit":
        fix_outliers(model)
    return model, tokenizer, precision


def read_weights(folder: Path, precision: Precision) -> Any:
    """The model as transformers itself runs it."""
    cuda = torch.cuda.is_available()
    seq2seq = AutoConfig.from_pretrained(folder).is_encoder_decoder
    dtype = torch.float32 if precision == "fp32" else torch.bfloat16
    if precision != "fp32" and cuda and not torch.cuda.is_bf16_supported(including_emulation=False):
        dtype = torch.float16
    options: dict[str, dict[str, Any]] = {
        "8bit": {"load_in_8bit": True},
        "nf4": {
            "load_in_4bit": True,
            "bnb_4bit_quant_type": "nf4",
            "bnb_4bit_use_double_quant": True,
            "bnb_4bit_compute_dtype": dtype,
        },
    }
    quantization = None
    if precision in options:
        quantization = BitsAndBytesConfig(**options[precision])  # type: ignore[no-untyped-call]
    loaded: Any = (AutoModelForSeq2SeqLM if seq2seq else AutoModelForCausalLM).from_pretrained(
        folder,
        dtype=dtype,
        device_map="cuda" if cuda else "cpu",
        quantization_config=quantization,
        use_safetensors=True,
        output_loading_info=True,
    )
    model, report = loaded
    if missing := report["missing_keys"]:  # transformers would fill them with random numbers.
        raise ValueError(f"{min(missing)} is missing")
    return model


def free_memory() -> None:
    gc.collect()
    torch.cuda.empty_cache()


@contextmanager
def memory_errors() -> Iterator[None]:
    try:
        yield
    except (RuntimeError, MemoryError) as error:
        if not _out_of_memory(error):
            raise
        raise ModelError(
            "The model ran out of memory.",
            "Close other programs, try --quantize nf4 on a GPU, or choose a smaller --model.",
        ) from error


def _out_of_memory(error: Exception) -> bool:
    return isinstance(error, MemoryError) or bool(_OUT_OF_MEMORY.search(str(error)))


@contextmanager
def _file_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, RuntimeError, ImportError, SafetensorError) as error:
        if _out_of_memory(error):
            raise MemoryError from error
        reason = str(error).strip().partition("\n")[0].rstrip(".")
        raise ModelError(
            f"transformers could not load {path}: {reason}.",
            "Check that the files are whole and belong together, or download them again.",
        ) from error


def _read_config(folder: Path) -> Any:
    if not (folder / "config.json").is_file():
        raise ModelError(f"{folder} is not a folder with a config.json.", _USE_GGUF)
    config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
    if config.model_type not in (known := ARCHITECTURES + ENCODER_DECODERS):
        raise ModelError(
            f"The transformers runtime runs {', '.join(known)} models, "
            f"and this one is {config.model_type}.",
            _USE_GGUF,
        )
    if getattr(config, "quantization_config", None):
        raise ModelError(
            f"{folder} is already quantised.", "Give --model the original, and add --quantize."
        )
    return config


def _plan(config: Any) -> Precision:
    if config.is_encoder_decoder:  # T5 overflows in fp16, and its common sizes are small.
        return "fp32"
    size = ModelSize.of(config)
    if torch.cuda.is_available():
        torch.cuda.empty_cache()
        return plan_gpu(size, torch.cuda.mem_get_info()[0])
    native_bf16 = torch.cpu._is_avx512_bf16_supported()
    return plan_cpu(size, psutil.virtual_memory().available, native_bf16)


def _add_adapter(model: Any, path: Path) -> None:
    from peft import LoraConfig, inject_adapter_in_model, set_peft_model_state_dict

    weights = load_file(path)
    ranks = {
        name.removesuffix(".lora_A.weight"): len(matrix)
        for name, matrix in weights.items()
        if name.endswith(".lora_A.weight")
    }
    # The scale is already in B, and peft's own is alpha over rank.
    config = LoraConfig(target_modules=list(ranks), rank_pattern=ranks, alpha_pattern=ranks)
    inject_adapter_in_model(config, model)
    report: Any = set_peft_model_state_dict(model, weights)
    if stray := report.unexpected_keys:
        raise ValueError(f"the model has no {min(stray)}")
    model.eval()


def _quieten() -> None:
    transformers.logging.set_verbosity(logging.ERROR)
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    for library in ("bitsandbytes", "peft", "accelerate"):
        logging.getLogger(library).setLevel(logging.ERROR)
        warnings.filterwarnings("ignore", module=library)


def _import_bitsandbytes() -> None:
    """On some CPUs its import fetches native code from huggingface.co, if `kernels` imports.

    peft imports it too. Nothing may use the network once the model has been downloaded.
    """
    kernels = sys.modules.get("kernels")
    sys.modules["kernels"] = None  # type: ignore[assignment]
    try:
        with suppress(ImportError):
            import bitsandbytes  # noqa: F401
    finally:
        del sys.modules["kernels"]
        if kernels:
            sys.modules["kernels"] = kernels
