"""What the engine needs from a language model."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, replace
from threading import Event
from typing import TYPE_CHECKING, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from PIL.Image import Image

Progress = Callable[[str, float | None], None]
"""Told what a slow start is doing and, where known, the share that is done."""


@dataclass(frozen=True)
class Prompt:
    """One exchange, with the assistant's answer begun by `notes`.

    All three parts are plain text: only the model's chat template may add special tokens.
    `adapted` asks for Tactful's adapter, where the model has one.
    """

    system: str
    user: str
    notes: str = ""
    adapted: bool = True
    private: bool = False
    """`system` was chosen by reading a message, so nothing made of it may be stored."""

    def plus(self, text: str) -> "Prompt":
        return replace(self, notes=self.notes + text)


@dataclass(frozen=True)
class Sampling:
    max_tokens: int
    temperature: float = 0.0
    top_p: float = 0.9
    seed: int = 0
    stop: tuple[str, ...] = ("\n",)
    avoid: tuple[str, ...] = ()
    """Words not to write. A runtime may ignore them, so the result still has to be checked."""


class Piece(NamedTuple):
    """More text for prompt number `stream`. The last has `end`: "stop" or, if cut, "length"."""

    stream: int
    text: str
    end: str | None = None


@dataclass
class Usage:
    """Tokens that the model has really processed; cached ones are not counted."""

    read: int = 0
    written: int = 0


class Runtime(Protocol):
    """Once `cancel` is set, a call raises CancelledError."""

    jobs_at_once: int
    """How many threads may use it."""
    adapted: bool
    """False where the model lacks Tactful's adapter, and so needs examples in its prompts."""
    usage: Usage

    def generate(
        self, prompts: Sequence[Prompt], sampling: Sampling, cancel: Event
    ) -> Generator[Piece, None, None]:
        """Continue the prompts side by side. The stop text itself is never yielded."""

    def score(self, prompt: Prompt, options: Sequence[str], cancel: Event) -> list[float]:
        """The probability that each option comes next, normalised over the options."""

    def count(self, text: str) -> int:
        """The length of the text in the model's own tokens."""

    def close(self) -> None: ...


KINDS = ("insult", "swearing", "sarcasm", "condescension", "blame", "prejudice", "threat")


class Signals(NamedTuple):
    """What the small encoder sees in one short text. The numbers are probabilities."""

    hostile: float
    danger: float
    kind: str
    tokens: list[tuple[int, int, float]]
    """Each token's start and end, and whether it is one of the hostile words."""


Sensor = Callable[[str], Signals]

Vectors = NDArray[np.float32]
Embedder = Callable[[str], Vectors]
"""A unit vector for each token of a text, between those of its start and end markers."""

Vision = Callable[[Sequence["Image"], str, str, Event], list[str]]
"""For each frame, a sentence or so of the answer to a question, begun with the given words."""
