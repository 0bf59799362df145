"""The one feeling system: a feeling is chosen by scoring, and only its cause is written."""

from tactful.engine.chain import Chain
from tactful.engine.labels import Labels
from tactful.engine.playbook import Playbook
from tactful.engine.text import words

_SHORTEST_CAUSE = 3


def weigh_feeling(
    chain: Chain, playbook: Playbook, labels: Labels | None = None
) -> dict[str, float]:
    """Each feeling's probability after what the chain has read, likeliest first."""
    return chain.weigh("feeling", labels.words if labels else playbook.labels["feeling"])


def as_cause(written: str) -> str:
    """What the model wrote after "because", as a clause."""
    return written.rstrip(". ")


def is_complete(playbook: Playbook, cause: str) -> bool:
    cut_short = cause.endswith(("…", ",")) or playbook.find("dangling", cause)
    return len(words(cause)) >= _SHORTEST_CAUSE and not cut_short
