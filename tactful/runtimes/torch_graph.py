"""A function's GPU kernels, recorded once and replayed.

Launching a model's kernels from Python takes longer than running them. Unlike torch.compile, a
recording needs no compiler on the user's machine and is ready in a fraction of a second.
"""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor


class Graph:
    def __init__(
        self, function: Callable[..., Tensor], example: Sequence[Tensor], beside: "Graph | None"
    ) -> None:
        """Graphs made `beside` each other share their working memory, so only one may run."""
        self._inputs = [tensor.cuda() for tensor in example]
        self._graph = torch.cuda.CUDAGraph()
        function(*self._inputs)  # The libraries' first-call set-up cannot be recorded.
        pool = beside._graph.pool() if beside else None
        with torch.cuda.graph(self._graph, pool, capture_error_mode="thread_local"):
            self._output = function(*self._inputs)

    def __call__(self, *inputs: Tensor) -> Tensor:
        for recorded, given in zip(self._inputs, inputs, strict=True):
            recorded.copy_(given)
        self._graph.replay()
        return self._output.clone()
