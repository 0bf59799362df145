"""LLM.int8() in a form that a CUDA graph can record.

A few input features are so large that rounding them to 8 bits would erase the rest. bitsandbytes
finds them by a threshold, so their number varies and every layer waits for the GPU to count them.
Setting a fixed number of the largest aside needs no such wait.
"""

from typing import Any

import torch
from torch import Tensor, nn

OUTLIERS = 32


class FixedOutliers(nn.Module):
    def __init__(self, layer: Any) -> None:
        super().__init__()
        self.layer = layer
        layer.state.threshold = 0.0
        self._steps = layer.weight.SCB[:, None] / 127

    def forward(self, states: Tensor) -> Tensor:
        columns = states.abs().amax((0, 1)).topk(OUTLIERS, sorted=False).indices
        weights = (self.layer.weight.data[:, columns] * self._steps).to(states.dtype)
        rest: Tensor = self.layer(states.index_fill(-1, columns, 0))
        return rest + torch.nn.functional.linear(states[..., columns], weights)


def fix_outliers(model: nn.Module) -> None:
    from bitsandbytes.nn.modules import Linear8bitLt

    for name, layer in list(model.named_modules()):
        if isinstance(layer, Linear8bitLt):
            model.set_submodule(name, FixedOutliers(layer))
