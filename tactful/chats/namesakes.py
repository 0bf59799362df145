"""Telling apart people, or chats, that share a name."""

from collections import Counter
from collections.abc import Hashable


class Namesakes:
    """Gives the first "Ana" her name and a different Ana "Ana (2)"."""

    def __init__(self) -> None:
        self._given: dict[tuple[Hashable, str], str] = {}
        self._taken: set[str] = set()
        self._counts: Counter[str] = Counter()

    def name(self, identity: Hashable, name: str) -> str:
        if (identity, name) not in self._given:
            unique = name
            while unique in self._taken:
                self._counts[name] += 1
                unique = f"{name} ({self._counts[name] + 1})"
            self._taken.add(unique)
            self._given[identity, name] = unique
        return self._given[identity, name]
