"""What kind of message it is, decided by scoring before anything is written.

A small model swaps roles and takes sarcasm literally when it writes an analysis, yet picks the
right label when it only has to choose.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

from tactful.engine.chain import Chain
from tactful.engine.feeling import weigh_feeling
from tactful.engine.playbook import Playbook
from tactful.engine.results import Danger, Guess

# A missed danger costs far more than a false alarm.
DANGER_THRESHOLD = 0.25
# Between these odds of danger, the encoder is asked too, and the product of both decides.
UNSURE_OF_DANGER, BOTH_UNEASY = (0.04, 0.5), 0.02
# Cheering bad news does more harm than any other misreading, so good news has to be plainer.
CAUTION = {"good_news": 0.5}
# A second situation is shown when it is at least this likely, relative to the first.
DOUBT = 0.5


@dataclass
class Appraisal:
    danger: Danger | None
    situations: dict[str, float]
    """Likeliest first."""
    guesses: list[Guess]
    veiled: bool
    feeling: str

    @property
    def situation(self) -> str:
        return self.guesses[0].situation


def appraise(
    chain: Chain,
    playbook: Playbook,
    *,
    danger: Danger | None = None,
    unease: Callable[[], float] | None = None,
    situation: str | None = None,
    veiled: bool | None = None,
) -> Appraisal:
    """Score whatever the caller does not already know, and note it all in the chain."""
    labels = playbook.labels
    danger = danger or weigh_danger(chain, playbook, unease)
    chain.note("danger", labels["danger"][danger or "none"])

    words = {
        name: entry.word
        for name, entry in playbook.situations.items()
        if name == situation or not (veiled and entry.sincere)
    }
    situations = {situation: 1.0} if situation else _cautious(chain.weigh("situation", words))
    situation, best = next(iter(situations.items()))
    chain.note("situation", words[situation])
    guesses = [
        Guess(situation=name, reading=playbook.situations[name].reading, probability=round(p, 3))
        for name, p in list(situations.items())[:2]
        if p >= best * DOUBT
    ]

    if veiled is None:
        sincere = playbook.situations[situation].sincere
        veiled = not sincere and chain.weigh("veiled", labels["veiled"])["yes"] > 0.5
    chain.note("veiled", labels["veiled"]["yes" if veiled else "no"])

    feeling = next(iter(weigh_feeling(chain, playbook)))
    chain.note("feeling", labels["feeling"][feeling])
    return Appraisal(danger, situations, guesses, veiled, feeling)


def _cautious(situations: dict[str, float]) -> dict[str, float]:
    weights = {name: share * CAUTION.get(name, 1) for name, share in situations.items()}
    total = sum(weights.values())
    return {name: weights[name] / total for name in sorted(weights, key=lambda n: -weights[n])}


def weigh_danger(
    chain: Chain, playbook: Playbook, unease: Callable[[], float] | None = None
) -> Danger | None:
    """`unease` is the encoder's opinion of the same words."""
    scores = chain.weigh("danger", playbook.labels["danger"])
    odds = 1 - scores.pop("none")
    if unease and UNSURE_OF_DANGER[0] <= odds < UNSURE_OF_DANGER[1]:
        found = odds * unease() >= BOTH_UNEASY
    else:
        found = odds >= DANGER_THRESHOLD
    return cast(Danger, next(iter(scores))) if found else None
