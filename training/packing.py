"""Lessons packed into fixed-length rows as token trees, so that a shared prefix is read once."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from tactful.runtimes.encoding import PromptEncoder
from training.lessons import Exchange

Sequence = tuple[list[int], list[int], float]
"""A prompt's tokens, its answer's, and the answer's weight in the loss."""


@dataclass
class Tree:
    tokens: list[int] = field(default_factory=list)
    parents: list[int] = field(default_factory=list)
    targets: dict[tuple[int, int], float] = field(default_factory=dict)
    """The weight of predicting a token from a node."""
    _nodes: dict[tuple[int, int], int] = field(default_factory=dict)

    def add(self, lesson: list[Sequence]) -> "Tree":
        for prompt, answer, weight in lesson:
            whole, node = prompt + answer, -1
            for place, token in enumerate(whole[:-1]):
                if (node, token) not in self._nodes:
                    self._nodes[node, token] = len(self.tokens)
                    self.tokens.append(token)
                    self.parents.append(node)
                node = self._nodes[node, token]
                if place >= len(prompt) - 1:
                    self.targets[node, whole[place + 1]] = weight
        return self

    def ancestry(self, length: int) -> NDArray[np.bool_]:
        """For each node, itself and the nodes on its way from the root."""
        visible = np.eye(length, dtype=bool)
        for node, parent in enumerate(self.parents):
            if parent >= 0:
                visible[node] |= visible[parent]
        return visible


def pack(lessons: list[list[Exchange]], encode: PromptEncoder, length: int) -> list[Tree]:
    """Fill each row with the next lessons that fit. A row holds lessons of one job."""
    rows: list[Tree] = []
    open_rows: dict[str, list[Tree]] = {}
    tokens: Callable[[str], list[int]] = encode.text
    for exchanges in lessons:
        lesson = [(encode(e.prompt), tokens(e.answer), e.weight) for e in exchanges]
        system = exchanges[0].prompt.system
        size = len(Tree().add(lesson).tokens) - len(tokens(system)) - 6
        candidates = open_rows.setdefault(system, [])
        row = next((r for r in candidates if len(r.tokens) + size <= length), None)
        if row is None:
            row = Tree()
            rows.append(row)
            candidates.append(row)
        row.add(lesson)
    random.Random(0).shuffle(rows)
    return rows
