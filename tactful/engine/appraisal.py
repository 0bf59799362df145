"""What kind of message it is, decided by scoring before anything is written.

A small model swaps roles and takes sarcasm literally when it writes an analysis, yet picks the
right label when it only has to choose.
"""

from dataclasses import dataclass
from typing import cast

from tactful.engine.chain import Chain
from tactful.engine.feeling import weigh_feeling
from tactful.engine.playbook import Playbook
from tactful.engine.results import Danger, Guess

# A missed danger costs far more than a false alarm.
DANGER_THRESHOLD = 0.25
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
    situation: str | None = None,
    veiled: bool | None = None,
) -> Appraisal:
    """Score whatever the caller does not already know, and note it all in the chain."""
    labels = playbook.labels
    danger = danger or weigh_danger(chain, playbook)
    chain.note("danger", labels["danger"][danger or "none"])

    words = {
        name: entry.word
        for name, entry in playbook.situations.items()
        if name == situation or not (veiled and entry.sincere)
    }
    situations = {situation: 1.0} if situation else chain.weigh("situation", words)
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


def weigh_danger(chain: Chain, playbook: Playbook) -> Danger | None:
    scores = chain.weigh("danger", playbook.labels["danger"])
    safe = scores.pop("none")
    return cast(Danger, next(iter(scores))) if 1 - safe >= DANGER_THRESHOLD else None
