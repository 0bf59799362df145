"""llama.cpp's server, embedded in this process and closed to every other."""

import json
import secrets
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

import xllamacpp

from tactful.errors import ModelError

Json = dict[str, Any]


class LlamaServer:
    def __init__(self, model: Path, threads: int, **options: Any) -> None:
        # xllamacpp always listens on a loopback port, by default with no key.
        self._key = secrets.token_urlsafe(32)
        params = xllamacpp.CommonParams()
        params.model.path = str(model)
        params.cpuparams.n_threads = params.cpuparams_batch.n_threads = threads
        fixed = {
            "api_keys": [self._key],
            "ui": False,
            "endpoint_slots": False,
            "verbosity": -1,
            "warmup": False,
            # Sharing the layers out between devices takes a trial load, which a lone CPU can skip.
            "fit_params": len(xllamacpp.get_device_info()) > 1,
            "n_threads_http": 2,
            "cache_ram_mib": 0,
            "cache_idle_slots": False,
            # A mapped file would stay resident beside the copy repacked for the CPU.
            "load_mode": xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE,
        }
        for name, value in {**fixed, **options}.items():
            setattr(params, name, value)
        try:
            self.handlers = xllamacpp.Server(params)
        except RuntimeError as error:
            raise ModelError(
                f"llama.cpp could not load {model}.",
                "Check that it is a whole GGUF file and that it fits in memory.",
            ) from error
        self.address: str = self.handlers.listening_address
        self._opener = build_opener(ProxyHandler({}))  # A proxy must never see a message.

    def call(self, route: str, body: Json | None = None) -> Json:
        """Reach a route that xllamacpp offers only over its port."""
        request = Request(
            self.address + route,
            None if body is None else json.dumps(body).encode(),
            {"Authorization": f"Bearer {self._key}", "Content-Type": "application/json"},
        )
        try:
            with self._opener.open(request) as response:
                answer: Json = json.load(response)
        except OSError as error:
            raise ModelError(f"llama.cpp failed at {route}: {error}.") from error
        return answer

    def close(self) -> None:
        self.__dict__.pop("handlers", None)


def checked(result: Json) -> Json:
    """xllamacpp returns its errors instead of raising them."""
    error = result.get("error") or (result if "code" in result and "message" in result else None)
    if error:
        raise ModelError(f"llama.cpp failed: {error['message']}")
    return result
