"""Model files from Hugging Face: fetched once with progress, then found without the network."""

import errno
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from tactful.errors import ModelError, TactfulError
from tactful.runtimes.catalog import Model
from tactful.runtimes.protocol import Progress

CHECKPOINT = ["*.json", "*.jinja", "model*.safetensors"]


class FetchError(ModelError):
    """The model's files could not be had."""


@contextmanager
def disk_errors(folder: Path | str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        # numpy reports a short write without an error number.
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) or " written" in str(error):
            raise FetchError(
                f"The disk that holds {folder} is full.",
                "Free 5 GB, or point HF_HOME and TACTFUL_CACHE_DIR at another disk.",
            ) from error
        if error.errno in (errno.EACCES, errno.EROFS, errno.ENOTDIR, errno.EEXIST):
            raise FetchError(
                f"Cannot write to {folder}: {error.strerror}.",
                "Point HF_HOME and TACTFUL_CACHE_DIR at folders that you can write to.",
            ) from error
        raise


def fetch(model: Model, progress: Progress, *, gguf: bool = False) -> Path:
    """The model's folder of safetensors or, if `gguf` allows it and it has one, its GGUF file."""
    if Path(model.repo).exists():
        return Path(model.repo)
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    from huggingface_hub import constants, list_repo_files, snapshot_download

    def download(pattern: list[str], *, offline: bool) -> Path:
        folder = snapshot_download(
            model.repo,
            revision=model.revision,
            allow_patterns=pattern,
            local_files_only=offline,
            tqdm_class=_bar(f"Downloading {model.repo}", progress),
        )
        wanted = (path for path in Path(folder).iterdir() if fnmatch(path.name, pattern[-1]))
        found = min(wanted)
        _check_shards(Path(folder))
        return found if found.suffix == ".gguf" else Path(folder)

    quantised = [f"*{model.file}*.gguf", f"*{model.file.lower()}*.gguf"] if gguf else []
    choices = [[pattern] for pattern in quantised] + [CHECKPOINT]
    for pattern in choices:
        with suppress(OSError, ValueError):
            return download(pattern, offline=True)
    progress(f"Downloading {model.repo}", None)
    try:
        with disk_errors(constants.HF_HUB_CACHE):
            files = list_repo_files(model.repo, revision=model.revision)
            for pattern in choices:
                if any(fnmatch(file, pattern[-1]) for file in files):
                    return download(pattern, offline=False)
    except TactfulError:
        raise
    except Exception as error:  # The hub's client raises many unrelated kinds.
        raise _explained(model, error) from error
    raise FetchError(
        f"{model.repo} holds no {f'{model.file} GGUF file or ' if gguf else ''}safetensors.",
        "Name one of its GGUF files, as in --model owner/name:Q8_0, with --runtime llama.cpp.",
    )


def _check_shards(folder: Path) -> None:
    """An interrupted download can leave some of a large model's files whole and others absent."""
    index = folder / "model.safetensors.index.json"
    if index.exists():
        for shard in set(json.loads(index.read_bytes())["weight_map"].values()):
            (folder / shard).stat()
    elif any(folder.glob("model-*-of-*.safetensors")):
        raise FileNotFoundError(index)


def _explained(model: Model, error: Exception) -> FetchError:
    status = getattr(getattr(error, "response", None), "status_code", None)
    if status in (401, 403, 404) or isinstance(error, ValueError):
        return FetchError(
            f"The model {model.repo} is neither a file here nor a repository that you can reach.",
            "Use --model light, the path of a GGUF file, or a Hugging Face name like owner/name.",
        )
    return FetchError(
        f"Could not download {model.repo} from huggingface.co.",
        "Connect to the internet and try again: only the first start needs it.",
    )


def _bar(doing: str, progress: Progress) -> Any:
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        """Reports bytes to `progress` and draws nothing."""

        def __init__(self, *args: Any, **kwargs: Any) -> None:
            kwargs.pop("name", None)
            super().__init__(*args, **{**kwargs, "disable": False, "leave": False})

        def display(self, msg: str | None = None, pos: int | None = None) -> None:
            if self.unit == "B" and self.total and self.total > 1e7:
                progress(doing, min(self.n / self.total, 1.0))

    return Bar
