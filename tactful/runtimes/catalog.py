"""What a --model value stands for."""

from functools import cache
from pathlib import Path

import yaml
from pydantic import BaseModel, ConfigDict

WEIGHTS = Path(__file__).parent.parent / "weights"


class Needs(BaseModel):
    """What it takes to run a model comfortably, in GB. None means that nothing is enough."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    card: float = 0
    cores: int | None = None
    memory: float = 0
    apple: float | None = None


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    repo: str
    """A Hugging Face repository, a folder of safetensors or a GGUF file."""
    revision: str | None = None
    gguf: str | None = None
    """Another repository, with the same model for llama.cpp."""
    file: str = "Q4_K_M"
    """Part of the name of the file to take from a repository of GGUF files."""
    adapter: str | None = None
    english_only: bool = False
    needs: Needs = Needs()

    @property
    def only_gguf(self) -> bool:
        return "file" in self.model_fields_set or "gguf" in Path(self.repo).name.lower()

    @property
    def adapter_path(self) -> Path | None:
        return WEIGHTS / self.adapter if self.adapter else None


@cache
def catalog() -> dict[str, Model]:
    known = yaml.safe_load(Path(__file__).with_name("models.yaml").read_text(encoding="utf-8"))
    return {name: Model(**fields) for name, fields in known.items()}


def find_model(name: str) -> Model:
    """A name in models.yaml, a path, or a repository, optionally as `owner/name:Q8_0`."""
    if name in catalog():
        return catalog()[name]
    path = Path(name).expanduser()
    if path.exists():
        return Model(repo=str(path))
    repo, _, file = name.partition(":")
    return Model(repo=repo, file=file) if file else Model(repo=repo)
