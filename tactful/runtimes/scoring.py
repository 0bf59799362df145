"""The probabilities of whole options, from a model that predicts one token at a time."""

import heapq
from collections.abc import Callable, Sequence

Path = tuple[int, ...]
NextTokens = Callable[[Path, list[int]], list[float]]
"""After the prompt and these tokens, the probability of each candidate token."""

# Each branch followed costs a pass through the model, so one that could not reach this share of
# the best option is left at its upper bound.
NEGLIGIBLE = 0.02


def score_options(options: Sequence[Sequence[int]], next_tokens: NextTokens) -> list[float]:
    """Walk the options' token tree, likeliest branch first.

    An option that begins another ("sad", "sad and lonely") keeps only what the longer leaves.
    """
    paths = [tuple(option) for option in options]
    mass: dict[Path, float] = {(): 1.0}
    frontier: list[tuple[float, Path]] = [(-1.0, ())]
    best = 0.0
    while frontier and -frontier[0][0] > best * NEGLIGIBLE:
        _, path = heapq.heappop(frontier)
        depth, reached = len(path), mass[path]
        following = sorted({p[depth] for p in paths if len(p) > depth and p[:depth] == path})
        if following:
            for token, probability in zip(following, next_tokens(path, following), strict=True):
                mass[(*path, token)] = reached * probability
                mass[path] -= reached * probability
                heapq.heappush(frontier, (-reached * probability, (*path, token)))
        if path in paths:
            best = max(best, mass[path])

    deepest = [next(p[:n] for n in range(len(p), -1, -1) if p[:n] in mass) for p in paths]
    shares = [max(mass[node], 1e-30) / deepest.count(node) for node in deepest]
    total = sum(shares)
    return [share / total for share in shares]
