"""Which of llama.cpp's slots a request gets. A slot remembers the last prompt that it read."""

import threading
import weakref
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from tactful.errors import CancelledError


@dataclass
class _Slot:
    number: int
    fixed_prompt: Hashable = None
    job: weakref.ref[threading.Event] | None = None
    tokens: int = 0
    """The room that its request may need, while one is running."""

    def kept_from(self, job: threading.Event) -> bool:
        """Whether another job is between two of its steps here."""
        owner = self.job() if self.job else None
        return owner is not None and owner is not job and not owner.is_set()


class Slots:
    def __init__(self, count: int, context: int) -> None:
        self._slots = [_Slot(number) for number in range(count)]  # Least recently used first.
        self._context = context
        self._freed = threading.Condition()

    @contextmanager
    def take(self, fixed_prompt: Hashable, job: threading.Event, tokens: int) -> Iterator[int]:
        """Waits until the cache, which all slots share, has room for the tokens."""
        with self._freed:
            while not self._has_room(tokens):
                if job.is_set():
                    raise CancelledError
                self._freed.wait(0.1)
            idle = [slot for slot in self._slots if not slot.tokens]
            free = [slot for slot in idle if not slot.kept_from(job)] or idle
            warm = [slot for slot in free if slot.fixed_prompt == fixed_prompt]
            own = [slot for slot in warm if slot.job and slot.job() is job]
            slot = (own or warm)[-1] if warm else free[0]
            slot.fixed_prompt, slot.job, slot.tokens = fixed_prompt, weakref.ref(job), tokens
            self._slots.sort(key=lambda other: other is slot)
        try:
            yield slot.number
        finally:
            with self._freed:
                slot.tokens = 0
                self._freed.notify_all()

    def _has_room(self, tokens: int) -> bool:
        used = [slot.tokens for slot in self._slots if slot.tokens]
        return not used or (len(used) < len(self._slots) and sum(used) + tokens <= self._context)
