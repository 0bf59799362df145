"""The small encoder that spots hostility and danger. It has its own threads and no queue."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import xllamacpp
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from tactful.runtimes.llama_server import LlamaServer
from tactful.runtimes.protocol import KINDS, Signals, Vectors

MAX_TOKENS = 256
_SHOUTED = re.compile(r"\b[A-Z]{4,}\b")


def load_tokenizer(folder: Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.encode_special_tokens = True  # "<s>" in a message stays text.
    tokenizer.enable_truncation(MAX_TOKENS)
    return tokenizer


def plain(text: str) -> str:
    """The same length, with curly apostrophes and shouting spelled as the encoder knows them."""
    return _SHOUTED.sub(lambda word: word[0].lower(), text).replace("’", "'")


@dataclass
class Encoder:
    server: LlamaServer
    tokenizer: Tokenizer
    heads: dict[str, NDArray[Any]]

    @classmethod
    def load(cls, model: Path, folder: Path, adapter: Path | None, threads: int) -> "Encoder":
        server = LlamaServer(
            model,
            threads,
            embedding=True,
            pooling_type=xllamacpp.llama_pooling_type.LLAMA_POOLING_TYPE_NONE,
            n_ctx=MAX_TOKENS,
            n_batch=MAX_TOKENS,
            n_ubatch=MAX_TOKENS,
        )
        tensors = load_file(adapter) if adapter else {}
        heads = {name: tensor for name, tensor in tensors.items() if name.startswith("head.")}
        return cls(server, load_tokenizer(folder), heads)

    def states(self, tokens: list[int]) -> Vectors:
        answer: Any = self.server.call("/embeddings", {"input": tokens})
        return np.array(answer[0]["embedding"], np.float32)

    def __call__(self, text: str) -> Signals:
        encoding = self.tokenizer.encode(plain(text))
        states = self.states(encoding.ids)
        # One linear head: column 0 is read for each token, and the rest averaged over the text.
        logits = states @ self.heads["head.weight"].T + self.heads["head.bias"]
        hostile, danger, *kinds = logits[:, 1:].mean(0)
        marked = _sigmoid(logits[1:-1, 0]).tolist()
        return Signals(
            hostile=float(_sigmoid(hostile)),
            danger=float(_sigmoid(danger)),
            kind=KINDS[int(np.argmax(kinds))],
            tokens=[(*at, p) for at, p in zip(encoding.offsets[1:-1], marked, strict=True)],
        )


def _sigmoid(logit: Any) -> Any:
    return (1 + np.tanh(logit / 2)) / 2
