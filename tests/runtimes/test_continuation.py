import math
from collections import Counter

import pytest

from tactful.runtimes.continuation import Continuation
from tactful.runtimes.protocol import Sampling

END = 256


def continuation(sampling):
    """One token a byte."""
    return Continuation(0, [0], sampling, lambda ids: bytes(ids).decode(errors="replace"), {END})


def pieces(tokens, sampling):
    answer = continuation(sampling)
    return [answer.advance([token], [0.0])[1:] for token in tokens if not answer.ended]


def test_a_character_is_shown_only_once_it_is_whole():
    shown = pieces([*"a😀".encode(), END], Sampling(9))
    assert shown == [("a", None), ("", None), ("", None), ("", None), ("😀", None), ("", "stop")]


def test_half_a_character_at_the_length_limit_is_dropped():
    assert pieces("a😀".encode(), Sampling(2)) == [("a", None), ("", "length")]


def test_the_start_of_a_stop_is_held_until_it_is_settled():
    shown = pieces(b"a##b##!c", Sampling(20, stop=("##!",)))
    assert [text for text, _ in shown] == ["a", "", "", "##b", "", "", ""]
    assert shown[-1][1] == "stop"


def test_held_text_is_released_when_the_model_ends():
    assert pieces([*b"#", END], Sampling(9, stop=("##",))) == [("", None), ("#", "stop")]


@pytest.mark.parametrize(
    ("temperature", "top_p", "shares"),
    [
        (0.0, 1.0, [1, 0, 0]),
        (1.0, 1.0, [0.6, 0.3, 0.1]),
        (1.0, 0.8, [2 / 3, 1 / 3, 0]),
        (0.5, 0.8, [0.8, 0.2, 0]),
        (1e-9, 0.9, [1, 0, 0]),
    ],
)
def test_tokens_are_drawn_from_the_tempered_nucleus(temperature, top_p, shares):
    logits = [math.log(p) + 30 for p in (0.6, 0.3, 0.1)]
    drawn = Counter(
        continuation(Sampling(1, temperature, top_p, seed)).advance(b"abc", logits).text
        for seed in range(5000)
    )
    assert [drawn[letter] / 5000 for letter in "abc"] == pytest.approx(shares, abs=0.03)
