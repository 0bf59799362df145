"""The token vectors of BERTScore: RoBERTa as published, cut after the layer that it specifies."""

from pathlib import Path

import numpy as np

from tactful.runtimes.catalog import find_model
from tactful.runtimes.encoder import Encoder
from tactful.runtimes.gguf_cache import cached_gguf
from tactful.runtimes.hub import fetch
from tactful.runtimes.protocol import Embedder, Progress, Vectors

LAYERS = 10


def bert_score_embedder(cache: Path, progress: Progress) -> Embedder:
    model = find_model("encoder")

    def build(target: Path) -> None:
        from tactful.runtimes.encoder_convert import convert_encoder

        convert_encoder(fetch(model, progress), None, target, progress, LAYERS)

    weights = cached_gguf(cache, "embedder", [model.repo, model.revision, LAYERS], build)
    # It runs between the language model's steps, on a dozen tokens at a time.
    encoder = Encoder.load(weights, fetch(model, progress), None, threads=1)

    def embed(text: str) -> Vectors:
        states = encoder.states(encoder.tokenizer.encode(f" {text}").ids)
        vectors: Vectors = states / np.linalg.norm(states, axis=1, keepdims=True)
        return vectors

    return embed
