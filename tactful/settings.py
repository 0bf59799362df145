"""Every option, each also read from a TACTFUL_* variable."""

from pathlib import Path
from typing import Literal

from platformdirs import user_cache_path
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TACTFUL_", env_ignore_empty=True)

    model: str = "light"
    runtime: Literal["llama.cpp", "transformers"] = "llama.cpp"
    quantize: Literal["auto", "bf16", "8bit", "nf4"] = "auto"
    threads: int | None = Field(default=None, ge=1)
    cache_dir: Path = user_cache_path("tactful")
    playbook: Path | None = None
    rules: Path | None = None
    queue: int = Field(default=16, ge=0)
