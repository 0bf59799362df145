"""Encoder-decoder models such as Flan-T5. They have no chat template and cannot continue a text,
so the encoder reads the whole prompt, notes included, and the decoder writes what comes next.
"""

from collections.abc import Generator, Sequence
from inspect import signature
from threading import Event
from typing import Any

import torch

from tactful.errors import CancelledError
from tactful.runtimes.continuation import TOP_K, Continuation, room
from tactful.runtimes.encoding import defused
from tactful.runtimes.precision import CONTEXT
from tactful.runtimes.protocol import Piece, Prompt, Sampling, Usage
from tactful.runtimes.scoring import score_options
from tactful.runtimes.torch_checkpoint import free_memory, memory_errors


class Seq2SeqRuntime:
    adapted = False
    jobs_at_once = 1

    def __init__(self, model: Any, tokenizer: Any) -> None:
        self._model, self._tokenizer = model, tokenizer
        self._start: int = model.config.decoder_start_token_id
        # transformers renamed this argument during version 5.
        renamed = "cache" in signature(model.forward).parameters
        self._cache_argument = "cache" if renamed else "past_key_values"
        self.usage = Usage()

    def generate(
        self, prompts: Sequence[Prompt], sampling: Sampling, cancel: Event
    ) -> Generator[Piece, None, None]:
        ends = {self._tokenizer.eos_token_id}
        with memory_errors():
            for number, prompt in enumerate(prompts):
                stream = Continuation(number, [self._start], sampling, self._decode, ends)
                read, cache = self._read(prompt, cancel), None
                while not stream.ended:
                    logits, cache = self._next(read, stream.tokens[-1:], cache, cancel)
                    top = logits.topk(TOP_K)
                    self.usage.written += 1
                    piece = stream.advance(top.indices.tolist(), top.values.tolist())
                    if piece.text or piece.end:
                        yield piece

    def score(self, prompt: Prompt, options: Sequence[str], cancel: Event) -> list[float]:
        def next_tokens(path: tuple[int, ...], candidates: list[int]) -> list[float]:
            logits, _ = self._next(read, [self._start, *path], None, cancel)
            return list(logits.softmax(-1)[candidates].tolist())

        with memory_errors():
            read = self._read(prompt, cancel)
            return score_options([self._encode(option.strip()) for option in options], next_tokens)

    def count(self, text: str) -> int:
        return len(self._encode(text))

    def close(self) -> None:
        self.__dict__.pop("_model", None)
        free_memory()

    def _read(self, prompt: Prompt, cancel: Event) -> Any:
        if cancel.is_set():
            raise CancelledError
        text = "\n\n".join(part for part in (prompt.system, prompt.user, prompt.notes) if part)
        tokens = [*self._encode(text), self._tokenizer.eos_token_id]
        room(tokens, CONTEXT)
        self.usage.read += len(tokens)
        with torch.inference_mode():
            return self._model.get_encoder()(torch.tensor([tokens], device=self._model.device))

    def _next(
        self, read: Any, tokens: list[int], cache: Any, cancel: Event
    ) -> tuple[torch.Tensor, Any]:
        if cancel.is_set():
            raise CancelledError
        with torch.inference_mode():
            output = self._model(
                encoder_outputs=read,
                decoder_input_ids=torch.tensor([tokens], device=self._model.device),
                use_cache=True,
                **{self._cache_argument: cache},
            )
        return output.logits[0, -1].float(), output.past_key_values

    def _encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(defused(text), add_special_tokens=False))

    def _decode(self, tokens: list[int]) -> str:
        """With the space that joins it to the notes, as the other runtimes write."""
        text = self._tokenizer.decode(
            tokens, skip_special_tokens=True, clean_up_tokenization_spaces=False
        )
        return f" {text}" if text else ""
