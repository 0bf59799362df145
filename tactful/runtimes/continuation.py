"""One prompt's answer as it grows: the choice of each token, and the text that may be shown."""

import math
import random
from bisect import bisect_left
from collections.abc import Callable, Collection, Sequence
from itertools import accumulate

from tactful.errors import ModelError
from tactful.runtimes.protocol import Piece, Sampling

TOP_K = 100


def room(tokens: list[int], capacity: int) -> int:
    """How many tokens can follow these: at least one, or it is an error."""
    if len(tokens) >= capacity:
        raise ModelError(
            f"The prompt is {len(tokens):,} tokens long, and the model holds {capacity:,}.",
            "Shorten the text.",
        )
    return capacity - len(tokens)


class Continuation:
    def __init__(
        self,
        stream: int,
        prompt: list[int],
        sampling: Sampling,
        decode: Callable[[list[int]], str],
        end_tokens: Collection[int],
    ) -> None:
        self.tokens = list(prompt)
        self.ended = False
        self._stream, self._start, self._sampling = stream, len(prompt), sampling
        self._decode, self._end_tokens = decode, end_tokens
        self._random = random.Random(sampling.seed + stream)
        self._shown = 0

    def advance(self, candidates: Sequence[int], logits: Sequence[float]) -> Piece:
        """Add one of the candidates, which come likeliest first."""
        token = candidates[self._draw(logits)]
        self.tokens.append(token)
        written = self.tokens[self._start :]
        end = "length" if len(written) >= self._sampling.max_tokens else None
        if token in self._end_tokens:
            written, end = written[:-1], "stop"
        # A character can span several tokens, and decodes as U+FFFD until it is whole.
        text = self._decode(written).rstrip("\ufffd")
        stops = self._sampling.stop
        if found := [text.index(stop) for stop in stops if stop in text]:
            text, end = text[: min(found)], "stop"
        elif not end:
            begun = [n for stop in stops for n in range(len(stop)) if text.endswith(stop[:n])]
            text = text[: len(text) - max(begun, default=0)]
        fresh = text[self._shown :]
        self._shown += len(fresh)
        self.ended = end is not None
        return Piece(self._stream, fresh, end)

    def _draw(self, logits: Sequence[float]) -> int:
        """The nucleus is cut before the temperature applies, as in llama.cpp."""
        if self._sampling.temperature <= 0:
            return 0
        gaps = [logit - logits[0] for logit in logits]
        mass = list(accumulate(map(math.exp, gaps)))
        nucleus = gaps[: bisect_left(mass, self._sampling.top_p * mass[-1]) + 1]
        weights = [math.exp(gap / self._sampling.temperature) for gap in nucleus]
        return self._random.choices(range(len(nucleus)), weights)[0]
