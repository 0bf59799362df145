from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import real_servers
from safetensors.numpy import save_file

from tactful.runtimes import loading
from tactful.runtimes.catalog import Model
from tactful.runtimes.protocol import Runtime
from tactful.settings import Settings

SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
TINY_SHAPE = {
    "vocab_size": 2048,
    "hidden_size": 128,
    "intermediate_size": 256,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "head_dim": 64,
    "max_position_embeddings": 512,
    # Wide enough that every output depends on the tokens before it.
    "initializer_range": 0.1,
}


def write_adapter(path: Path, shapes: dict[str, tuple[int, int]], size: float) -> Path:
    random = np.random.default_rng(0)
    weights = {}
    for module, (inputs, outputs) in shapes.items():
        weights[f"model.layers.{module}.lora_A.weight"] = random.normal(0, size, (4, inputs))
        weights[f"model.layers.{module}.lora_B.weight"] = random.normal(0, size, (outputs, 4))
    save_file({name: matrix.astype(np.float16) for name, matrix in weights.items()}, path)
    return path


def unquantised(name: str, shape: tuple[int, ...]) -> int:
    from gguf import GGMLQuantizationType as Kind

    return Kind.F32 if len(shape) == 1 else Kind.F16


@pytest.fixture(scope="session")
def small_server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Callable[..., Settings]]:
    """The settings that reach the smallest real model on the named kind of real server."""
    folder = tmp_path_factory.mktemp("servers")

    @cache
    def start(program: str, exact: bool) -> str:
        real_servers.program(program)
        with pytest.MonkeyPatch.context() as patch:
            if exact:
                patch.setattr("tactful.runtimes.gguf_convert.storage", unquantised)
            model = Model(repo=SMALL_MODEL)
            weights = loading.model_gguf(model, folder / str(exact), lambda *_: None)
        launch = real_servers.ollama if program == "ollama" else real_servers.llama_server
        return running.enter_context(launch(weights, tmp_path_factory.mktemp(program)))

    def settings(kind: str, exact: bool = False) -> Settings:
        program, _, model = kind.partition(" ")
        return Settings(base_url=start(program, exact), model=model or "auto")

    with ExitStack() as running:
        yield settings


@pytest.fixture(scope="session")
def small_cache(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return tmp_path_factory.mktemp("small")


@pytest.fixture(scope="session")
def small_runtime(
    small_cache: Path, small_server: Callable[..., Settings]
) -> Iterator[Callable[..., Runtime]]:
    """The smallest real model on the named runtime or server, with or without a random adapter.

    With the adapter it is not quantised, so that the runtimes can be compared closely.
    """
    sizes = {
        "self_attn.q_proj": (576, 576),
        "self_attn.k_proj": (576, 192),
        "self_attn.v_proj": (576, 192),
        "self_attn.o_proj": (576, 576),
        "mlp.gate_proj": (576, 1536),
        "mlp.up_proj": (576, 1536),
        "mlp.down_proj": (1536, 576),
    }
    shapes = {f"{layer}.{name}": size for layer in range(20, 30) for name, size in sizes.items()}
    adapter = write_adapter(small_cache / "adapter.safetensors", shapes, 0.1)
    loaded: dict[tuple[str, bool], Runtime] = {}

    def load(runtime: str, adapted: bool = False) -> Runtime:
        if (runtime, adapted) not in loaded:
            if runtime in ("llama.cpp", "transformers"):
                cache_dir = small_cache / str(adapted)
                settings = Settings(
                    model=SMALL_MODEL, runtime=runtime, threads=1, cache_dir=cache_dir
                )
            else:
                settings = small_server(runtime)
            with pytest.MonkeyPatch.context() as patch:
                if adapted:
                    model = Model(repo=SMALL_MODEL, adapter=str(adapter))
                    patch.setattr(loading, "find_model", lambda _: model)
                    patch.setattr("tactful.runtimes.torch_checkpoint._plan", lambda _: "fp32")
                    patch.setattr("tactful.runtimes.gguf_convert.storage", unquantised)
                loaded[runtime, adapted] = loading.load_runtime(settings, lambda *_: None)
        return loaded[runtime, adapted]

    yield load
    for runtime in loaded.values():
        runtime.close()


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory: pytest.TempPathFactory) -> Callable[..., Path]:
    """The folder of a randomly initialised model of the named architecture."""
    from benchmarks.gpu import write_random_model

    @cache
    def write(architecture: str = "qwen3", **shape: int) -> Path:
        folder = tmp_path_factory.mktemp(architecture)
        write_random_model(folder, architecture, **TINY_SHAPE | shape)
        return folder

    return write


@pytest.fixture(scope="session")
def tiny_adapter(tmp_path_factory: pytest.TempPathFactory) -> Path:
    shapes = {"1.self_attn.v_proj": (128, 128), "1.mlp.down_proj": (256, 128)}
    return write_adapter(tmp_path_factory.mktemp("adapter") / "tiny.safetensors", shapes, 0.2)
