"""Which token each cell of the KV cache holds. Sequences that start alike share their cells."""

from collections import OrderedDict
from collections.abc import Sequence

Edge = tuple[int, int]
"""The cell before, and the token."""


class PrefixTree:
    """Cells are reused oldest first, so the prefix of every prompt outlives each conversation."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.computed: set[int] = set()
        """A pass can be cancelled or fail, so a cell's caller adds it here once it is written."""
        # Each cell is kept more recent than all that follow it, so the oldest is always a leaf.
        self._cells: OrderedDict[Edge, int] = OrderedDict()

    def place(self, sequences: Sequence[Sequence[int]], adapted: bool) -> list[list[int]]:
        """The cell of every token. Together the sequences must not need more than `capacity`."""
        root = -1 - adapted  # The adapter changes what a token's cell holds.
        for tokens in sequences:
            self._refresh(self._walk(root, tokens, grow=False))
        paths = [self._walk(root, tokens, grow=True) for tokens in sequences]
        for path in paths:
            self._refresh(path)
        return [list(path.values()) for path in paths]

    def _walk(self, cell: int, tokens: Sequence[int], *, grow: bool) -> dict[Edge, int]:
        path = {}
        for token in tokens:
            edge = (cell, token)
            if edge not in self._cells:
                if not grow:
                    break
                self._cells[edge] = self._vacate()
            cell = path[edge] = self._cells[edge]
        return path

    def _refresh(self, path: dict[Edge, int]) -> None:
        for edge in reversed(path):
            self._cells.move_to_end(edge)

    def _vacate(self) -> int:
        if len(self._cells) < self.capacity:
            return len(self._cells)
        _, cell = self._cells.popitem(last=False)
        self.computed.discard(cell)
        return cell
