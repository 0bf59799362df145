"""transformers and torch: the runtime for a CUDA card. The same code runs, slowly, on a CPU."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any, Literal

import torch

from tactful.errors import CancelledError
from tactful.runtimes.continuation import TOP_K, Continuation, room
from tactful.runtimes.encoding import PromptEncoder, shared_length
from tactful.runtimes.precision import Precision
from tactful.runtimes.protocol import Piece, Prompt, Sampling, Usage
from tactful.runtimes.scoring import score_options
from tactful.runtimes.torch_checkpoint import free_memory, load_checkpoint, memory_errors
from tactful.runtimes.torch_decoder import Decoder
from tactful.runtimes.torch_seq2seq import Seq2SeqRuntime


class TransformersRuntime:
    jobs_at_once = 1

    def __init__(self, model: Any, tokenizer: Any, precision: Precision) -> None:
        self._encode = PromptEncoder.of(tokenizer)
        self._decode = partial(
            tokenizer.decode, skip_special_tokens=True, clean_up_tokenization_spaces=False
        )
        ends = model.generation_config.eos_token_id
        self._end_tokens = {tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}
        self._decoder = Decoder(model)
        self.adapted = self._decoder.adapted
        self.precision = precision
        self.device: str = model.device.type
        self.usage = Usage()

    def generate(
        self, prompts: Sequence[Prompt], sampling: Sampling, cancel: Event
    ) -> Generator[Piece, None, None]:
        encoded = [self._encode(prompt) for prompt in prompts]
        streams = []
        for stream, tokens in enumerate(encoded):
            most = min(sampling.max_tokens, room(tokens, self._decoder.capacity))
            limited = replace(sampling, max_tokens=most)
            streams.append(Continuation(stream, tokens, limited, self._decode, self._end_tokens))
        with memory_errors():
            for adapted in (True, False):
                alike = [s for s, p in zip(streams, prompts, strict=True) if p.adapted == adapted]
                for batch in self._batches(alike, sampling.max_tokens):
                    yield from self._continue(batch, adapted, cancel)

    def score(self, prompt: Prompt, options: Sequence[str], cancel: Event) -> list[float]:
        tokens = self._encode(prompt)

        def next_tokens(path: tuple[int, ...], candidates: list[int]) -> list[float]:
            room(sequence := [*tokens, *path], self._decoder.capacity)
            [logits] = self._read([sequence], prompt.adapted, cancel)
            return list(logits.softmax(-1)[candidates].tolist())

        with memory_errors():
            return score_options([self._encode.text(option) for option in options], next_tokens)

    def count(self, text: str) -> int:
        return len(self._encode.text(text))

    def close(self) -> None:
        self.__dict__.pop("_decoder", None)
        free_memory()

    def _continue(self, batch: list[Continuation], adapted: bool, cancel: Event) -> Iterator[Piece]:
        next_logits = self._read
        while batch:
            top = next_logits([stream.tokens for stream in batch], adapted, cancel).topk(TOP_K)
            for stream, *choices in zip(
                batch, top.indices.tolist(), top.values.tolist(), strict=True
            ):
                if cancel.is_set():
                    raise CancelledError
                self.usage.written += 1
                piece = stream.advance(*choices)
                if piece.text or piece.end:
                    yield piece
            batch = [stream for stream in batch if not stream.ended]
            next_logits = self._decoder.next_logits

    def _read(self, sequences: Sequence[list[int]], adapted: bool, cancel: Event) -> torch.Tensor:
        before = self._decoder.processed
        try:
            return self._decoder.next_logits(sequences, adapted, cancel)
        finally:
            self.usage.read += self._decoder.processed - before

    def _batches(self, streams: list[Continuation], growth: int) -> list[list[Continuation]]:
        """All the streams together, unless the cache could not hold them to their end."""
        if len(streams) > 1:
            shared = shared_length(*(stream.tokens for stream in streams))
            needed = shared + sum(len(stream.tokens) - shared + growth for stream in streams)
            if needed > self._decoder.capacity:
                half = len(streams) // 2
                return self._batches(streams[:half], growth) + self._batches(streams[half:], growth)
        return [streams]


def load_transformers(
    folder: Path, adapter: Path | None, quantize: Precision | Literal["auto"], threads: int
) -> TransformersRuntime | Seq2SeqRuntime:
    torch.set_num_threads(threads)
    with memory_errors():
        model, tokenizer, precision = load_checkpoint(folder, adapter, quantize)
        if model.config.is_encoder_decoder:
            return Seq2SeqRuntime(model, tokenizer)
        return TransformersRuntime(model, tokenizer, precision)
