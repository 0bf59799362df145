"""Passes through a transformers model over one static KV cache, replayed as CUDA graphs on a GPU.

A pass is a flat list of tokens, each with its own position, its own cell of the cache and a mask
of the cells that it sees. Reading a prompt and decoding a batch are then the same operation, a
shared prefix is stored once, and the only shape that varies is the number of tokens.
"""

import logging
from collections.abc import Sequence
from functools import partial
from threading import Event
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from transformers import AttentionInterface

from tactful.errors import CancelledError
from tactful.runtimes.precision import CONTEXT, cache_heads
from tactful.runtimes.prefix_tree import PrefixTree
from tactful.runtimes.torch_graph import Graph

# The most tokens in one pass. A cancellation is noticed between passes.
CPU_WIDTH = 64
GPU_WIDTH = 256
_log = logging.getLogger(__name__)


class Row(NamedTuple):
    token: int
    path: NDArray[np.int64]
    """The cells of the sequence so far, ending with this token's own."""


class CacheView(NamedTuple):
    cache: Tensor
    written: Tensor
    visible: Tensor | slice
    mask: Tensor


class Decoder:
    def __init__(self, model: Any) -> None:
        AttentionInterface.register("tactful", _attend)
        model.set_attn_implementation("tactful")
        self._model, config = model, model.config
        # Within this length, attention over a sliding window is plain attention.
        window = getattr(config, "sliding_window", None) or CONTEXT
        self.capacity: int = min(CONTEXT, window, config.max_position_embeddings)
        self.processed = 0
        self._tree = PrefixTree(self.capacity)
        self._adapters = [layer for layer in model.modules() if hasattr(layer, "lora_A")]
        self.adapted = self._adapting = bool(self._adapters)

        heads, head_size = cache_heads(config)
        self._group = config.num_attention_heads // heads
        shape = (config.num_hidden_layers, 2, 1, heads, self.capacity, head_size)
        self._cache = torch.empty(shape, dtype=model.dtype, device=model.device)
        self._width = GPU_WIDTH if self._cache.is_cuda else CPU_WIDTH
        self._graphs = self._capture() if self._cache.is_cuda else {}

    def next_logits(self, sequences: Sequence[list[int]], adapted: bool, cancel: Event) -> Tensor:
        """One row for each sequence. Only what the cache lacks is computed."""
        adapted = adapted and self.adapted
        paths = self._tree.place(sequences, adapted)
        rows: dict[int, Row] = {}
        for tokens, path in zip(sequences, paths, strict=True):
            # The cache holds no output, so the last token always goes through the model.
            first = len(path) - 1
            while first and path[first - 1] not in self._tree.computed:
                first -= 1
            cells = np.array(path, np.int64)
            rows |= {path[n]: Row(tokens[n], cells[: n + 1]) for n in range(first, len(path))}

        # A token must come after those that it sees.
        order = sorted(rows, key=lambda cell: len(rows[cell].path))
        states: dict[int, Tensor] = {}
        for start in range(0, len(order), self._width):
            if cancel.is_set():
                raise CancelledError
            written = order[start : start + self._width]
            outputs = self._run([rows[cell] for cell in written], adapted)
            states |= {p[-1]: outputs[written.index(p[-1])] for p in paths if p[-1] in written}
            self._tree.computed.update(written)
            self.processed += len(written)
        with torch.inference_mode():
            logits: Tensor = self._model.lm_head(torch.stack([states[p[-1]] for p in paths]))
        return logits.float()

    def _run(self, rows: list[Row], adapted: bool) -> Tensor:
        if self._graphs:
            # A repeated row fills the graph's width and only writes the same cell again.
            width = 1 << (len(rows) - 1).bit_length()
            return self._graphs[width, adapted](*self._pack(rows + rows[-1:] * (width - len(rows))))
        # With no fixed shape to keep to, the cells that no token sees are left out.
        visible = torch.from_numpy(np.unique(np.concatenate([row.path for row in rows])))
        return self._forward(
            adapted, *(t.to(self._cache.device) for t in (visible, *self._pack(rows)))
        )

    def _pack(self, rows: list[Row]) -> tuple[Tensor, Tensor]:
        sees = np.zeros((len(rows), self.capacity), bool)
        for line, row in zip(sees, rows, strict=True):
            line[row.path] = True
        inputs = np.array([(token, len(path) - 1, path[-1]) for token, path in rows], np.int64)
        return torch.from_numpy(inputs.T.copy()), torch.from_numpy(sees)

    def _forward(
        self, adapted: bool, visible: Tensor | slice, inputs: Tensor, sees: Tensor
    ) -> Tensor:
        if adapted != self._adapting:
            for layer in self._adapters:
                layer.enable_adapters(adapted)
            self._adapting = adapted
        with torch.inference_mode():
            tokens, positions, cells = inputs
            mask = sees[:, visible].to(self._cache.dtype).log()
            view = CacheView(self._cache, cells, visible, mask.repeat(self._group, 1))
            output = self._model.model(
                tokens[None], position_ids=positions[None], use_cache=False, cache_view=view
            )
        states: Tensor = output.last_hidden_state[0]
        return states

    def _capture(self) -> dict[tuple[int, bool], Graph]:
        self._cache.zero_()  # A mask does not hide a NaN.
        graphs: dict[tuple[int, bool], Graph] = {}
        previous = None
        # The widest goes first, so that the others fit in its memory.
        for power in reversed(range(self._width.bit_length())):
            inputs = self._pack([Row(0, np.zeros(1, np.int64))] * 2**power)
            for adapted in {False, self.adapted}:
                forward = partial(self._forward, adapted, slice(None))
                try:
                    graphs[2**power, adapted] = previous = Graph(forward, inputs, previous)
                except RuntimeError as error:
                    reason = str(error).partition("\n")[0]
                    _log.warning("Running more slowly, without CUDA graphs: %s", reason)
                    return {}
        return graphs


def _attend(
    module: Any,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: None,
    *,
    scaling: float,
    cache_view: CacheView,
    **_: Any,
) -> tuple[Tensor, None]:
    cache, written, visible, mask = cache_view
    keys, values = cache[module.layer_idx]
    keys.index_copy_(2, written, key)
    values.index_copy_(2, written, value)
    # Heads that share a key become more rows of one head, so the cache is not copied for each.
    grouped = query.reshape(1, key.shape[1], -1, key.shape[3])
    output = torch.nn.functional.scaled_dot_product_attention(
        grouped, keys[:, :, visible], values[:, :, visible], mask, scale=scaling
    )
    return output.reshape(query.shape).transpose(1, 2), None
