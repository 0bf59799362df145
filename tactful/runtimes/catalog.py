"""What a --model value stands for."""

from pathlib import Path

import yaml
from pydantic import BaseModel, ConfigDict

WEIGHTS = Path(__file__).parent.parent / "weights"


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    repo: str
    """A Hugging Face repository, a folder of safetensors or a GGUF file."""
    revision: str | None = None
    file: str = "Q4_K_M"
    """Part of the name of the file to take from a repository of GGUF files."""
    adapter: str | None = None
    english_only: bool = False

    @property
    def adapter_path(self) -> Path | None:
        return WEIGHTS / self.adapter if self.adapter else None


def find_model(name: str) -> Model:
    """A name in models.yaml, a path, or a repository, optionally as `owner/name:Q8_0`."""
    known = yaml.safe_load(Path(__file__).with_name("models.yaml").read_text(encoding="utf-8"))
    if name in known:
        return Model(**known[name])
    path = Path(name).expanduser()
    if path.exists():
        return Model(repo=str(path))
    repo, _, file = name.partition(":")
    return Model(repo=repo, file=file) if file else Model(repo=repo)
