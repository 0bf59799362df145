"""The probabilities of options, from a server whose tokens are known only as text."""

import heapq
import json
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from tactful.runtimes.openai_server import Json
from tactful.runtimes.scoring import NEGLIGIBLE

_FLOOR = 1e-9


def spell_options(
    options: Sequence[str], next_tokens: Callable[[str], Mapping[str, float]]
) -> list[float] | None:
    """Follow every run of likely tokens that spells an option. None if no run does.

    `next_tokens` gives the likeliest tokens after the prompt and the text written so far.
    """
    spelt, unseen = dict.fromkeys(options, 0.0), dict.fromkeys(options, 0.0)
    frontier = [(-1.0, "")]
    while frontier:
        negated, written = heapq.heappop(frontier)
        chance = -negated
        ahead = [option for option in spelt if option.startswith(written) and option != written]
        if not ahead or chance <= max(spelt.values()) * NEGLIGIBLE:
            unseen |= {option: unseen[option] + chance / len(ahead) for option in ahead}
            continue
        likeliest = next_tokens(written)
        for option in ahead:  # A token outside the list counts as a tenth of the last in it.
            unseen[option] += chance * min(likeliest.values(), default=0) / 10
        for token, probability in likeliest.items():
            if token and any(option.startswith(written + token) for option in ahead):
                heapq.heappush(frontier, (-chance * probability, written + token))
                if written + token in spelt:
                    spelt[written + token] += chance * probability
                if written in spelt:  # "sad" keeps only what "sad and lonely" leaves.
                    spelt[written] -= chance * probability
    if not any(spelt.values()):
        return None
    return _shares([spelt[option] or unseen[option] for option in options])


def one_of(labels: Sequence[str]) -> Json:
    """The `response_format` that leaves a model nothing to write but a label."""
    schema = {
        "type": "object",
        "properties": {"answer": {"type": "string", "enum": list(labels)}},
        "required": ["answer"],
        "additionalProperties": False,
    }
    return {
        "type": "json_schema",
        "json_schema": {"name": "pick", "strict": True, "schema": schema},
    }


def picked(text: str, labels: Sequence[str]) -> str | None:
    """The label that an answer starts with. One further on could be negated, so does not count."""
    with suppress(ValueError, LookupError, TypeError):
        text = str(json.loads(text)["answer"])
    named = [name for name in labels if re.match(rf"(?i)\W*{re.escape(name)}(?!\w)", text)]
    return max(named, key=len, default=None)


def weigh_pick(label: str, labels: Sequence[str], first_tokens: Mapping[str, float]) -> list[float]:
    """The pick has all the weight, unless the answer's first token shows how close others came."""
    weights = dict.fromkeys(labels, 0.0)
    for token, probability in first_tokens.items():
        start = token.strip().casefold()
        begun = [name for name in labels if start and name.casefold().startswith(start)]
        for name in [label] if label in begun else begun:
            weights[name] += probability / (1 if label in begun else len(begun))
    if not weights[label]:
        weights = {name: float(name == label) for name in labels}
    return _shares([weights[name] for name in labels])


def _shares(weights: list[float]) -> list[float]:
    floored = [max(weight, _FLOOR * max(weights)) for weight in weights]
    return [weight / sum(floored) for weight in floored]
