"""The words that name an emotion, each with its other forms and its basic family."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from tactful.engine.data_files import load

PLEASANT = {"joy": 1.0, "love": 1.0, "interest": 0.5, "surprise": 0.0, "neutral": 0.0}
"""How good each family feels. The others count as -1."""


class Word(NamedTuple):
    adjective: str
    family: str


@cache
def lexicon() -> dict[str, Word]:
    """Every form: "relief" and "relieved" both give the word "relieved"."""
    families = load(Path(__file__).parent.parent / "guidelines/lexicon.yaml", dict[str, list[str]])
    return {
        form: Word(entry.split()[0], family)
        for family, entries in families.items()
        for entry in entries
        for form in entry.split()
    }


def adjectives() -> dict[str, str]:
    return {word.adjective: word.adjective for word in lexicon().values()}


def valence(scores: dict[str, float]) -> float:
    """From -1, surely a painful feeling, to 1, surely a pleasant one."""
    known = ((lexicon().get(label), share) for label, share in scores.items())
    return sum(PLEASANT.get(word.family, -1.0) * share for word, share in known if word)
