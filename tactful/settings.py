"""Every option, each also read from a TACTFUL_* variable."""

from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

from platformdirs import user_cache_path
from pydantic import Field, SecretStr, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

SERVER_REQUESTS = 8


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="TACTFUL_", env_ignore_empty=True, hide_input_in_errors=True
    )

    model: str = "auto"
    base_url: str | None = None
    api_key: SecretStr | None = None
    runtime: Literal["auto", "llama.cpp", "transformers", "openai"] = "auto"
    parallel: int = Field(default=0, ge=0, le=1024)
    """Requests in flight. Zero becomes the runtime's default, which is one without a server."""
    timeout: float = Field(default=120, gt=0)
    """Seconds for which a server may be silent."""
    quantize: Literal["auto", "bf16", "8bit", "nf4"] = "auto"
    vision_model: str = "vision"
    judge_model: str | None = None
    judge_url: str | None = None
    judge_key: SecretStr | None = None
    threads: int | None = Field(default=None, ge=1)
    cache_dir: Path = user_cache_path("tactful")
    playbook: Path | None = None
    rules: Path | None = None
    queue: int = Field(default=16, ge=0)

    @property
    def judge(self) -> "Settings | None":
        """The settings of the model that scores, if it is not the one that writes."""
        if not (self.judge_model or self.judge_url):
            return None
        # A model named alone is on the writer's server, if there is one.
        own = {"base_url": self.judge_url, "api_key": self.judge_key} if self.judge_url else {}
        fresh = {"runtime": "auto", "parallel": 0, "judge_model": None, "judge_url": None}
        fields: dict[str, Any] = dict(self) | own | fresh | {"model": self.judge_model or "auto"}
        return Settings(**fields)

    @property
    def recipients(self) -> str:
        """Every host that messages are sent to, in words. Empty if they stay on this machine."""
        hosts = (settings.remote for settings in (self, self.judge) if settings)
        return " and ".join(dict.fromkeys(filter(None, hosts)))

    @property
    def server(self) -> str | None:
        """The host and port of `base_url`."""
        return urlsplit(self.base_url).netloc if self.base_url else None

    @property
    def remote(self) -> str | None:
        """The host that messages are sent to, if they leave this machine."""
        host = urlsplit(self.base_url or "").hostname
        if host is None or not _is_this_machine(host):
            return host
        # A local Ollama passes the requests for these models on to its own cloud.
        return "ollama.com" if self.model.endswith((":cloud", "-cloud")) else None

    @field_validator("base_url", "judge_url")
    @classmethod
    def _an_api_root(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError("it must be an address like http://localhost:11434/v1")
        if "@" in parts.netloc or parts.query:
            raise ValueError("it takes no password or query; put the key in TACTFUL_API_KEY")
        return parts._replace(path=parts.path.rstrip("/") or "/v1").geturl()

    @field_validator("api_key", "judge_key")
    @classmethod
    def _fits_a_header(cls, key: SecretStr | None) -> SecretStr | None:
        text = key.get_secret_value().strip() if key else ""
        if not (text.isascii() and text.isprintable()):
            raise ValueError("it must be one line of ASCII")
        return SecretStr(text) if text else None

    @field_validator("runtime")
    @classmethod
    def _a_server_means_openai(cls, runtime: str, info: ValidationInfo) -> str:
        if not info.data.get("base_url"):
            if runtime == "openai":
                raise ValueError("openai needs the server's address in --base-url")
            return runtime
        if runtime not in ("auto", "openai"):
            raise ValueError(f"{runtime} runs on this machine, so it cannot go with --base-url")
        return "openai"

    @field_validator("parallel")
    @classmethod
    def _only_a_server_takes_several(cls, parallel: int, info: ValidationInfo) -> int:
        if info.data.get("base_url"):
            return parallel or SERVER_REQUESTS
        if parallel > 1:
            raise ValueError("only a server (--base-url) takes several requests at once")
        return 1


def _is_this_machine(host: str) -> bool:
    with suppress(ValueError):
        address = ip_address(host)
        return address.is_loopback or address.is_unspecified
    return host == "localhost"
