"""Q4_K quantisation, which the gguf package can read but not write.

It is both closer to the original weights than Q4_0 and quicker in llama.cpp. A block is 256
weights in 8 groups of 32; a weight is `step * level - offset`, with a 4-bit level, and each
group's step and offset are 6-bit multiples of two half-precision numbers.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
BLOCK = 256
_CHUNK = 512  # Blocks at a time: few enough to stay in the processor's cache.
_TINY = 1e-12


def quantize(weights: Floats) -> NDArray[np.uint8]:
    blocks = weights.reshape(-1, 8, 32)
    packed = [_pack(blocks[start : start + _CHUNK]) for start in range(0, len(blocks), _CHUNK)]
    return np.concatenate(packed).reshape(len(weights), -1)


def _levels(groups: Floats, step: Floats, offset: Floats) -> Floats:
    levels: Floats = np.rint((groups + offset[..., None]) / np.maximum(step, _TINY)[..., None])
    return levels.clip(0, 15, out=levels)


def _fit(groups: Floats) -> tuple[Floats, Floats]:
    """Span each group's range, then refit step and offset to the levels by least squares."""
    offset = np.maximum(-groups.min(-1), 0)
    step = (groups.max(-1) + offset) / 15
    mean = groups.mean(-1)
    for _ in range(2):
        levels = _levels(groups, step, offset)
        centre = levels.mean(-1)
        spread = np.einsum("bgi,bgi->bg", levels, levels) / 32 - centre**2
        together = np.einsum("bgi,bgi->bg", levels, groups) / 32 - centre * mean
        step = np.where(spread > 0, together / np.maximum(spread, _TINY), step)
        offset = np.maximum(step * centre - mean, 0)
    return step, offset


def _six_bits(values: Floats) -> tuple[NDArray[np.float16], NDArray[np.uint8]]:
    unit = (values.max(-1, keepdims=True) / 63).astype(np.float16)
    multiples = np.rint(values / np.maximum(unit.astype(np.float32), _TINY))
    return unit, multiples.clip(0, 63).astype(np.uint8)


def _pack(groups: Floats) -> NDArray[np.uint8]:
    (step_unit, steps), (offset_unit, offsets) = map(_six_bits, _fit(groups))
    step, offset = step_unit.astype(np.float32) * steps, offset_unit.astype(np.float32) * offsets
    levels = _levels(groups, step, offset).astype(np.uint8).reshape(-1, 4, 2, 32)
    fields = [
        step_unit.view(np.uint8),
        offset_unit.view(np.uint8),
        steps[:, :4] | (steps[:, 4:] >> 4 << 6),
        offsets[:, :4] | (offsets[:, 4:] >> 4 << 6),
        (steps[:, 4:] & 15) | ((offsets[:, 4:] & 15) << 4),
        (levels[:, :, 0] | (levels[:, :, 1] << 4)).reshape(-1, 128),
    ]
    return np.concatenate(fields, axis=1)
