"""What spoils anything that a model has written, whatever the job."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from tactful.engine.text import words

NEAR_DUPLICATE = 0.7


def is_unfinished(text: str) -> bool:
    """Empty, cut off, or with a placeholder left in it."""
    return not words(text) or text.endswith("…") or bool(re.search(r"[\[\]{}>]|<(?!3)", text))


def runs(said: list[str], length: int) -> list[tuple[str, ...]]:
    return list(zip(*(said[start:] for start in range(length)), strict=False))


def loops(said: list[str]) -> bool:
    triples = runs(said, 3)
    return len(set(triples)) < len(triples) - 1


def repeats(said: list[str], earlier: Iterable[list[str]]) -> bool:
    """Nearly the same words in the same order, or the same sentences swapped round."""
    return any(
        len(set(said) & set(old)) / len({*said, *old}) > NEAR_DUPLICATE
        or SequenceMatcher(None, said, old).ratio() > NEAR_DUPLICATE
        for old in earlier
    )
