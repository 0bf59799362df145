"""The two models, each loaded once on first use, and what to tell a user who is waiting."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache

from tactful.errors import ModelError, TactfulError
from tactful.runtimes import loading
from tactful.runtimes.catalog import find_model
from tactful.runtimes.choice import Choice, choose
from tactful.runtimes.hub import FetchError
from tactful.runtimes.protocol import Embedder, Progress, Runtime, Sensor, Signals, Vectors
from tactful.settings import Settings

_log = logging.getLogger(__name__)


class Models:
    def __init__(
        self,
        settings: Settings,
        progress: Progress | None,
        runtime: Runtime | None,
        sensor: Sensor | None,
    ) -> None:
        self._settings, self._progress = settings, progress
        self._runtime, self._sensor = runtime, sensor
        self._runtime_lock, self._sensor_lock = threading.Lock(), threading.Lock()
        # While someone types in a long draft, only the passage that changed is read again.
        self.sense: Sensor = lru_cache(maxsize=128)(self._sense)
        self.doing: tuple[str, float | None] = ("Starting", None)
        self.ready = False
        self._embedder: Embedder | None = None
        self._embedder_lock = threading.Lock()
        self.failure: TactfulError | None = None

    @cached_property
    def choice(self) -> Choice:
        """The language model in use. Loading can change it, if the user named none."""
        if self._runtime and self._settings.model == "auto":  # A stand-in needs no hardware.
            return Choice("light", self._settings.runtime)
        return choose(self._settings)

    @property
    def english_only(self) -> bool:
        return find_model(self.choice.model).english_only

    @property
    def jobs_at_once(self) -> int:
        return getattr(self.runtime(), "jobs_at_once", self._settings.parallel)

    def runtime(self) -> Runtime:
        with self._runtime_lock, _explained():
            if self._runtime is None:
                self._runtime = self._load()
                if self._sensor is None:  # A long message needs it, perhaps later and offline.
                    loading.encoder_gguf(self._settings.cache_dir, self._report)
            return self._runtime

    def _load(self) -> Runtime:
        name, runtime_name, reason = self.choice
        try:
            runtime = loading.load_runtime(self.choice.applied_to(self._settings), self._report)
        except FetchError as error:
            if not reason or name == "light":
                raise
            _log.warning("%s could not be downloaded, so light is used. %s", name, error.message)
            self.choice = choose(self._settings.model_copy(update={"model": "light"}))
            return self._load()
        if reason:
            _log.info("Using %s on %s: %s.", name, runtime_name, reason)
        if name == "auto":  # Only the server knew.
            self.choice = self.choice._replace(model=getattr(runtime, "name", name))
        return runtime

    def _sense(self, text: str) -> Signals:
        with self._sensor_lock, _explained():
            if self._sensor is None:
                self._sensor = loading.load_encoder(self._settings, self._report)
        return self._sensor(text)

    def embed(self, text: str) -> Vectors:
        with self._embedder_lock, _explained():
            if self._embedder is None:
                self._embedder = loading.load_embedder(self._settings, self._report)
        return self._embedder(text)

    def _report(self, doing: str, share: float | None) -> None:
        self.doing = (doing, share)
        if self._progress:
            self._progress(doing, share)

    def close(self) -> None:
        runtime, self._runtime, self._sensor, self.ready = self._runtime, None, None, False
        self._embedder = None
        if runtime:
            runtime.close()


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except TactfulError:
        raise
    except Exception as error:  # A damaged or odd model can fail anywhere in its libraries.
        raise ModelError(
            f"The model could not be loaded ({' '.join(repr(error).split())[:200]}).",
            "Check --model, or delete the folders that `tactful doctor` names and try again.",
        ) from error
