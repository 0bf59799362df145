"""What Tactful will run on, without loading a model or using the network."""

import platform
import shutil
import subprocess
from importlib.metadata import version

import psutil

from tactful.runtimes.catalog import find_model
from tactful.runtimes.choice import Choice
from tactful.runtimes.hardware import usable_cores
from tactful.settings import Settings


def report(settings: Settings, choice: Choice) -> dict[str, str]:
    from huggingface_hub import constants

    cache, hosts = settings.cache_dir, settings.recipients
    package = "xllamacpp" if choice.runtime == "llama.cpp" else choice.runtime
    prepared = [
        f"{f.name} ({f.stat().st_size / 1e6:,.0f} MB)" for f in sorted(cache.glob("*.gguf"))
    ]
    existing = next(folder for folder in (cache, *cache.parents) if folder.exists())
    return {
        "Tactful": f"{version('tactful')} on Python {platform.python_version()}",
        "Hardware": f"{platform.system()} {platform.machine()}, {usable_cores()} usable cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GB of memory",
        "GPU": _gpu(),
        "Model": _model(choice, settings),
        "Vision": find_model(settings.vision_model).repo,
        "Runtime": f"{choice.runtime} ({package} {version(package)})",
        "Messages": f"sent to {hosts}" if hosts else "stay on this machine",
        "Downloads": constants.HF_HUB_CACHE,
        "Cache": f"{cache} ({shutil.disk_usage(existing).free / 1e9:.0f} GB free)",
        "Prepared": ", ".join(prepared) or "nothing yet; `tactful doctor --download` does it now",
        "Playbook": str(settings.playbook or "built in"),
        "Rules": str(settings.rules or "none"),
    }


def _model(choice: Choice, settings: Settings) -> str:
    if settings.server:
        return f"{choice.model}, on the server at {settings.server}"
    model = find_model(choice.model)
    repo = model.gguf if model.gguf and choice.runtime == "llama.cpp" else model.repo
    return (
        f"{choice.model}: {repo}"
        + (f" at {model.revision[:7]}" if model.revision else "")
        + (", with Tactful's adapter" if model.adapter else "")
        + (f"; {choice.reason}" if choice.reason else "")
    )


def _gpu() -> str:
    if (platform.system(), platform.machine()) == ("Darwin", "arm64"):
        return "Apple silicon"
    if not shutil.which("nvidia-smi"):
        return "none"
    query = ["nvidia-smi", "--query-gpu=name,memory.total", "--format=csv,noheader"]
    answer = subprocess.run(query, capture_output=True, text=True, check=False)
    return "; ".join(answer.stdout.splitlines()) if answer.returncode == 0 else "none"
