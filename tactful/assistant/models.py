"""The models, each loaded once on first use, and what to tell a user who is waiting."""

import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import TYPE_CHECKING

from tactful.errors import ModelError, TactfulError
from tactful.runtimes import loading
from tactful.runtimes.catalog import find_model
from tactful.runtimes.choice import Choice, choose
from tactful.runtimes.hub import FetchError
from tactful.runtimes.protocol import Embedder, Progress, Runtime, Sensor, Signals, Vectors, Vision
from tactful.settings import Settings

if TYPE_CHECKING:
    from PIL.Image import Image

# Trying another tone, or scoring a caption, does not look at the picture again.
PICTURES_KEPT = 8
_log = logging.getLogger(__name__)


class Models:
    def __init__(
        self,
        settings: Settings,
        progress: Progress | None,
        runtime: Runtime | None = None,
        sensor: Sensor | None = None,
    ) -> None:
        self.settings, self._progress = settings, progress
        self._runtime, self._sensor = runtime, sensor
        self._runtime_lock, self._sensor_lock = threading.Lock(), threading.Lock()
        # While someone types in a long draft, only the passage that changed is read again.
        self.sense = lru_cache(maxsize=128)(self._sense)
        self.doing: tuple[str, float | None] = ("Starting", None)
        self.ready = False
        self._embedder: Embedder | None = None
        self._embedder_lock = threading.Lock()
        self._vision: Vision | None = None
        self._seen: dict[object, list[str]] = {}
        self._vision_lock = threading.Lock()
        self.watchers: set[Progress] = set()
        """Told of downloads and loading, like `progress`."""
        self.failure: TactfulError | None = None

    @cached_property
    def choice(self) -> Choice:
        """The language model in use. Loading can change it, if the user named none."""
        if self._runtime and self.settings.model == "auto":  # A stand-in needs no hardware.
            return Choice("light", self.settings.runtime)
        return choose(self.settings)

    @property
    def english_only(self) -> bool:
        return find_model(self.choice.model).english_only

    def runtime(self) -> Runtime:
        with self._runtime_lock, _explained():
            if self._runtime is None:
                self._runtime = self._load()
                if self._sensor is None:  # A long message needs it, perhaps later and offline.
                    loading.encoder_gguf(self.settings.cache_dir, self._report)
            return self._runtime

    def _load(self) -> Runtime:
        name, runtime_name, reason = self.choice
        try:
            runtime = loading.load_runtime(self.choice.applied_to(self.settings), self._report)
        except FetchError as error:
            if not reason or name == "light":
                raise
            _log.warning("%s could not be downloaded, so light is used. %s", name, error.message)
            self.choice = choose(self.settings.model_copy(update={"model": "light"}))
            return self._load()
        if reason:
            _log.info("Using %s on %s: %s.", name, runtime_name, reason)
        if name == "auto":  # Only the server knew.
            self.choice = self.choice._replace(model=getattr(runtime, "name", name))
        return runtime

    def _sense(self, text: str) -> Signals:
        with self._sensor_lock, _explained():
            if self._sensor is None:
                self._sensor = loading.load_encoder(self.settings, self._report)
        return self._sensor(text)

    def embedder(self) -> Embedder:
        with self._embedder_lock, _explained():
            if self._embedder is None:
                self._embedder = loading.load_embedder(self.settings, self._report)
            return self._embedder

    def embed(self, text: str) -> Vectors:
        return self.embedder()(text)

    def vision(self) -> Vision:
        with self._vision_lock, _explained("--vision-model"):
            if self._vision is None:
                self._vision = loading.load_vision(self.settings, self._report)
            return self._vision

    def see(
        self, frames: Sequence["Image"], question: str, lead: str, cancel: threading.Event
    ) -> list[str]:
        key = (question, lead, *(sha256(frame.tobytes()).digest() for frame in frames))
        if not (said := self._seen.get(key)):
            said = self.vision()(frames, question, lead, cancel)
            self._seen = dict([*self._seen.items(), (key, said)][-PICTURES_KEPT:])
        return said

    def _report(self, doing: str, share: float | None) -> None:
        self.doing = (doing, share)
        for told in filter(None, [self._progress, *self.watchers]):
            told(doing, share)

    def forget(self) -> None:
        """Drop what the small models remember of recent drafts and pictures."""
        self.sense.cache_clear()
        self._seen = {}

    def close(self) -> None:
        runtime, self._runtime, self._sensor, self.ready = self._runtime, None, None, False
        self._embedder = self._vision = None
        self.forget()
        if runtime:
            runtime.close()


@contextmanager
def _explained(flag: str = "--model") -> Iterator[None]:
    try:
        yield
    except TactfulError:
        raise
    except Exception as error:  # A damaged or odd model can fail anywhere in its libraries.
        raise ModelError(
            f"The model could not be loaded ({' '.join(repr(error).split())[:200]}).",
            f"Check {flag}, or delete the folders that `tactful doctor` names and try again.",
        ) from error
