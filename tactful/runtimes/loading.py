"""From settings to a running model. Each runtime's libraries are imported only if it is used."""

from pathlib import Path

from tactful.runtimes.catalog import WEIGHTS, Model, find_model
from tactful.runtimes.choice import choose
from tactful.runtimes.gguf_cache import cached_gguf, digest
from tactful.runtimes.hardware import usable_cores
from tactful.runtimes.hub import fetch
from tactful.runtimes.protocol import Embedder, Progress, Runtime, Sensor, Vision
from tactful.settings import Settings


def load_runtime(settings: Settings, progress: Progress) -> Runtime:
    settings = choose(settings).applied_to(settings)
    if settings.runtime == "openai":
        progress(f"Connecting to {settings.server}", None)
        from tactful.runtimes.openai import OpenAIRuntime

        return OpenAIRuntime(settings)

    model = find_model(settings.model)
    threads = settings.threads or usable_cores()
    if settings.runtime == "transformers":
        folder = fetch(model, progress)
        progress("Loading the model", None)
        from tactful.runtimes.transformers import load_transformers

        return load_transformers(folder, model.adapter_path, settings.quantize, threads)

    from tactful.runtimes.llama_cpp import LlamaCppRuntime

    weights = model_gguf(model, settings.cache_dir, progress)
    adapter = model.adapter_path and _adapter_gguf(model.adapter_path, settings.cache_dir)
    progress("Loading the model", None)
    return LlamaCppRuntime(weights, adapter, threads, settings.cache_dir / "prompts")


def load_encoder(settings: Settings, progress: Progress) -> Sensor:
    from tactful.runtimes.encoder import Encoder

    model = find_model("encoder")
    weights = encoder_gguf(settings.cache_dir, progress)
    threads = min(settings.threads or usable_cores(), 4)  # The work is too small for more.
    return Encoder.load(weights, fetch(model, progress), WEIGHTS / str(model.adapter), threads)


def load_embedder(settings: Settings, progress: Progress) -> Embedder:
    from tactful.runtimes.embedder import bert_score_embedder

    return bert_score_embedder(settings.cache_dir, progress)


def load_vision(settings: Settings, progress: Progress) -> Vision:
    folder = fetch(find_model(settings.vision_model), progress)
    progress("Loading the vision model", None)
    from tactful.runtimes.vision import VisionModel

    return VisionModel(folder, settings.threads or usable_cores())


def encoder_gguf(cache: Path, progress: Progress) -> Path:
    model = find_model("encoder")
    adapter = WEIGHTS / str(model.adapter)

    def build(target: Path) -> None:
        from tactful.runtimes.encoder_convert import convert_encoder

        convert_encoder(fetch(model, progress), adapter, target, progress)

    return cached_gguf(cache, "encoder", [model.repo, model.revision, digest(adapter)], build)


def model_gguf(model: Model, cache: Path, progress: Progress) -> Path:
    def build(target: Path) -> None:
        from tactful.runtimes.gguf_convert import convert_model

        convert_model(fetch(model, progress), target, progress)

    if model.gguf:
        return fetch(Model(repo=model.gguf, file=model.file), progress, gguf=True)
    # A pinned model's converted file serves even after its download has been deleted.
    ingredients: list[object] = [model.repo, model.revision]
    if not model.revision:
        source = fetch(model, progress, gguf=True)
        if source.is_file():
            return source
        files = sorted(source.glob("*.safetensors"))
        ingredients = [(str(file.resolve()), file.stat().st_mtime_ns) for file in files]
    return cached_gguf(cache, Path(model.repo).name, ingredients, build)


def _adapter_gguf(source: Path, cache: Path) -> Path:
    def build(target: Path) -> None:
        from tactful.runtimes.gguf_convert import convert_adapter

        convert_adapter(source, target)

    return cached_gguf(cache, f"adapter-{source.stem}", [digest(source)], build)
