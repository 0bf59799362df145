"""The soft majority vote: explanations back one another as far as they say the same thing."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from tactful.engine.lexicon import lexicon
from tactful.engine.results import Emotion
from tactful.engine.text import finish_sentence
from tactful.runtimes.protocol import Embedder, Vectors

# What two unrelated sentences score with this encoder, from BERTScore's own table.
UNRELATED = 0.814463


class Candidate(NamedTuple):
    emotion: str
    weight: float
    reason: str


def soft_vote(candidates: list[Candidate], embed: Embedder) -> list[Emotion]:
    """Every emotion by its share of the vote, with the reason that the others most agree with."""
    texts = [f"{candidate.emotion}: {candidate.reason}" for candidate in candidates]
    vectors = {text: embed(text) for text in dict.fromkeys(texts)}
    similar = np.array([[bert_score(vectors[a], vectors[b]) for b in texts] for a in texts])
    weights = np.array([candidate.weight for candidate in candidates])
    agreement = np.clip((similar - UNRELATED) / (1 - UNRELATED), 0, 1) @ weights

    votes: defaultdict[str, float] = defaultdict(float)
    reasons: dict[str, str] = {}
    for index in np.argsort(-agreement, kind="stable").tolist() if candidates else ():
        emotion, weight, reason = candidates[index]
        votes[emotion] += weight * float(agreement[index])
        reasons.setdefault(emotion, finish_sentence(reason))
    total = sum(votes.values())
    return [
        Emotion(
            label=emotion,
            reason=reasons[emotion],
            support=vote / total,
            family=lexicon()[emotion].family,
        )
        for emotion, vote in sorted(votes.items(), key=lambda pair: -pair[1])
    ]


def bert_score(first: Vectors, second: Vectors) -> float:
    """The F1 of matching each token to its nearest. The two end markers only serve as matches."""
    cosines = first @ second.T
    precision, recall = cosines[1:-1].max(1).mean(), cosines[:, 1:-1].max(0).mean()
    return float(2 * precision * recall / (precision + recall))
