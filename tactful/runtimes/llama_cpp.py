"""llama.cpp, embedded: the fastest runtime on a CPU, and Metal on Apple silicon."""

import math
import os
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue

import xllamacpp

from tactful.errors import CancelledError
from tactful.runtimes.encoding import Messages, PromptEncoder
from tactful.runtimes.llama_prefixes import SavedPrefixes
from tactful.runtimes.llama_server import Json, LlamaServer, checked
from tactful.runtimes.llama_slots import Slots
from tactful.runtimes.protocol import Piece, Prompt, Sampling, Usage
from tactful.runtimes.scoring import score_options

CONTEXT = 4096
# From four streams up, one pass over the weights writes a token for each at half the cost.
JOBS_AT_ONCE = 8
# Each fixed prompt keeps a slot of its own, so that alternating jobs do not evict each other.
SLOTS = JOBS_AT_ONCE + 4
# A cancellation is noticed between batches.
BATCH = 32
# A token outside the likeliest this many is scored as a tenth of the last of them.
TOP_TOKENS = 200


class LlamaCppRuntime:
    jobs_at_once = JOBS_AT_ONCE

    def __init__(self, model: Path, adapter: Path | None, threads: int, prefixes: Path) -> None:
        self.adapted = adapter is not None
        self.usage = Usage()
        self.server = LlamaServer(
            model,
            threads,
            n_ctx=CONTEXT,
            n_parallel=SLOTS,
            kv_unified=True,
            n_batch=BATCH,
            n_ubatch=BATCH,
            slot_save_path=f"{prefixes}{os.sep}",
            lora_adapters=[xllamacpp.CommonAdapterLoraInfo(str(adapter))] if adapter else [],
        )
        self._encode = PromptEncoder(self._render, self._tokenize)
        self._slots = Slots(
            SLOTS, CONTEXT, lambda n: self.server.call(f"/slots/{n}?action=erase", {})
        )
        files = [(str(file), file.stat().st_mtime_ns) for file in (model, adapter) if file]
        self._prefixes = SavedPrefixes(self.server, prefixes, [xllamacpp.__version__, *files])
        self._caller = ThreadPoolExecutor(SLOTS, "llama.cpp")

    def generate(
        self, prompts: Sequence[Prompt], sampling: Sampling, cancel: threading.Event
    ) -> Generator[Piece, None, None]:
        spellings = (form for word in sampling.avoid for form in (word, word.capitalize()))
        # Kept from the first of a word's several tokens, a model makes up a similar word.
        encoded = (self._encode.text(f" {form}") for form in spellings)
        avoided = {tokens[0] for tokens in encoded if len(tokens) == 1}
        # One after another: slots cannot share a prefix, and on a CPU three streams together
        # are hardly quicker than three in turn, while the first finishes much later.
        for stream, prompt in enumerate(prompts):
            options = {
                "n_predict": sampling.max_tokens,
                "temperature": sampling.temperature,
                "top_p": sampling.top_p,
                "top_k": 100,
                "min_p": 0,
                "seed": sampling.seed + stream,
                "stop": list(sampling.stop),
                "logit_bias": [[token, False] for token in avoided],
            }
            with closing(self._stream(prompt, (), options, cancel)) as choices:
                for choice in choices:
                    if choice["text"] or choice["finish_reason"]:
                        yield Piece(stream, choice["text"], choice["finish_reason"])

    def score(self, prompt: Prompt, options: Sequence[str], cancel: threading.Event) -> list[float]:
        def next_tokens(path: tuple[int, ...], candidates: list[int]) -> list[float]:
            request = {"n_predict": 1, "n_probs": TOP_TOKENS, "temperature": 0}
            top = {
                token["id"]: math.exp(token["logprob"])
                for choice in self._stream(prompt, path, request, cancel)
                if choice["logprobs"]
                for token in choice["logprobs"]["content"][0]["top_logprobs"]
            }
            rare = min(top.values(), default=1e-9) / 10
            return [top.get(candidate, rare) for candidate in candidates]

        return score_options([self._encode.text(option) for option in options], next_tokens)

    def count(self, text: str) -> int:
        return len(self._encode.text(text))

    def close(self) -> None:
        self._caller.shutdown()
        self.server.close()

    def _stream(
        self, prompt: Prompt, more: tuple[int, ...], options: Json, cancel: threading.Event
    ) -> Generator[Json, None, None]:
        if cancel.is_set():
            raise CancelledError
        tokens = [*self._encode(prompt), *more]
        room = len(tokens) + options["n_predict"]
        with self._slots.take((prompt.system, prompt.adapted), cancel, room) as slot:
            place = {
                "id_slot": slot.number,
                "lora": [{"id": 0, "scale": float(prompt.adapted)}] if self.adapted else [],
                "stream": True,
                "return_progress": True,
            }

            def read(some: list[int]) -> None:
                list(self._send(place | {"prompt": some, "n_predict": 1}, cancel))

            if not (slot.warm or prompt.private):
                self._prefixes.load(slot.number, self._encode.fixed(prompt), prompt.adapted, read)
            yield from self._send(options | place | {"prompt": tokens}, cancel)

    def _send(self, request: Json, cancel: threading.Event) -> Generator[Json, None, None]:
        chunks: SimpleQueue[Json | None] = SimpleQueue()
        abandoned = threading.Event()

        def receive(chunk: Json | None) -> bool:
            if chunk:
                chunks.put(chunk)
            return cancel.is_set() or abandoned.is_set()  # True makes llama.cpp stop.

        call = self._caller.submit(self.server.handlers.handle_completions, request, receive)
        call.add_done_callback(lambda _: chunks.put(None))
        try:
            for chunk in iter(chunks.get, None):
                choice = checked(chunk)["choices"][0]
                if choice["finish_reason"] and (timings := chunk.get("timings")):
                    self.usage.read += timings["prompt_n"]
                    self.usage.written += timings["predicted_n"]
                yield choice
        finally:
            abandoned.set()
            call.result()
        if cancel.is_set():
            raise CancelledError

    def _render(self, messages: Messages) -> str:
        body = {"messages": messages, "chat_template_kwargs": {"enable_thinking": False}}
        frame = str(self.server.call("/apply-template", body)["prompt"])
        # llama.cpp strips the start-of-text token from a template and adds it when tokenising.
        adds_start = self.server.call("/tokenize", {"content": "", "add_special": True})["tokens"]
        start = self.server.call("/props")["bos_token"] if adds_start else ""
        return start + frame.removeprefix(start)

    def _tokenize(self, text: str, special: bool) -> list[int]:
        body = {"content": text, "parse_special": special}
        tokens: list[int] = self.server.call("/tokenize", body)["tokens"]
        return tokens
