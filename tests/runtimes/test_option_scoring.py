import math
import random
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tactful.runtimes import scoring
from tactful.runtimes.scoring import NEGLIGIBLE, score_options

TOKENS = 4
OPTION = st.lists(st.integers(0, TOKENS - 1), min_size=1, max_size=4).map(tuple)
OPTIONS = st.lists(OPTION, min_size=1, max_size=8, unique=True)


def model(seed):
    """Peaked, as a language model is, with some probability left for a token in no option."""

    def next_tokens(path, candidates):
        draw = random.Random(repr((seed, path)))
        weights = [math.exp(draw.gauss(0, 2)) for _ in range(TOKENS + 1)]
        return [weights[token] / sum(weights) for token in candidates]

    return next_tokens


def brute_force(options, next_tokens):
    def probability(path):
        return math.prod(next_tokens(path[:n], [token])[0] for n, token in enumerate(path))

    def own(option):
        longer = {other[: len(option) + 1] for other in options if other[: len(option)] == option}
        return probability(option) - sum(map(probability, longer - {option}))

    masses = [own(option) for option in options]
    return [mass / sum(masses) for mass in masses]


@settings(deadline=None)
@given(OPTIONS, st.integers())
def test_following_every_branch_equals_brute_force(options, seed):
    with patch.object(scoring, "NEGLIGIBLE", 0):
        scores = score_options(options, model(seed))
    assert scores == pytest.approx(brute_force(options, model(seed)))


@settings(deadline=None)
@given(OPTIONS, st.integers())
def test_skipping_branches_keeps_the_winner_and_misses_by_little(options, seed):
    scores, exact = score_options(options, model(seed)), brute_force(options, model(seed))
    assert sum(scores) == pytest.approx(1)
    assert scores.index(max(scores)) == exact.index(max(exact))
    assert scores == pytest.approx(exact, abs=NEGLIGIBLE * len(options))


@settings(deadline=None)
@given(OPTIONS, st.integers())
def test_the_order_of_the_options_does_not_matter(options, seed):
    backwards = score_options(options[::-1], model(seed))
    assert backwards[::-1] == pytest.approx(score_options(options, model(seed)))


def test_a_hopeless_branch_costs_no_pass():
    passes = []

    def next_tokens(path, candidates):
        passes.append(path)
        return [0.9 if token == 1 else 0.001 for token in candidates]

    score_options([[1, 1], [2, 1, 1], [3, 1]], next_tokens)
    assert passes == [(), (1,)]


def test_equal_options_share_their_probability():
    scores = score_options([[1], [1], [2]], lambda _, candidates: [0.4] * len(candidates))
    assert scores == pytest.approx([0.25, 0.25, 0.5])


def test_options_that_the_model_rules_out_still_sum_to_one():
    scores = score_options([[1], [2, 3]], lambda _, candidates: [0.0] * len(candidates))
    assert scores == pytest.approx([0.5, 0.5])
