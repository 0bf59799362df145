import gguf
import numpy as np
import pytest
from gguf import GGMLQuantizationType as Kind

from tactful.runtimes import q4_k

pytestmark = pytest.mark.filterwarnings("error")


def round_trip(weights):
    return gguf.dequantize(q4_k.quantize(weights.astype(np.float32)), Kind.Q4_K)


def error(restored, weights):
    return np.linalg.norm(restored - weights) / np.linalg.norm(weights)


@pytest.mark.parametrize("shape", [(1, 256), (3, 768), (300, 1024)])
@pytest.mark.parametrize("scale", [0.002, 0.02, 20])
def test_gguf_reads_back_nearly_the_same_weights(shape, scale):
    weights = np.random.default_rng(0).normal(0, scale, shape)
    restored = round_trip(weights)
    assert restored.shape == shape
    assert error(restored, weights) < 0.085


@pytest.mark.parametrize("tails", [3, 1000])
def test_it_is_closer_than_q4_0_at_the_same_size(tails):
    weights = np.random.default_rng(0).standard_t(tails, (64, 1024)).astype(np.float32) * 0.02
    q4_0 = gguf.quantize(weights, Kind.Q4_0)
    assert q4_k.quantize(weights).nbytes == q4_0.nbytes
    assert error(round_trip(weights), weights) < 0.9 * error(
        gguf.dequantize(q4_0, Kind.Q4_0), weights
    )


@pytest.mark.parametrize("value", [0, 0.5, -0.5])
def test_a_constant_block_stays_constant(value):
    assert round_trip(np.full((2, 256), value)) == pytest.approx(value, rel=2e-3)


def test_a_zero_group_stays_zero_among_others():
    weights = np.random.default_rng(0).normal(0, 0.02, (1, 256))
    weights[0, 160:192] = 0
    assert not round_trip(weights)[0, 160:192].any()


@pytest.mark.parametrize("sign", [1, -1])
def test_weights_of_one_sign_survive(sign):
    weights = sign * np.random.default_rng(0).uniform(1, 2, (4, 256))
    assert error(round_trip(weights), weights) < 0.04
