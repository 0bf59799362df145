"""Which of llama.cpp's slots a request gets. A slot remembers the last prompt that it read.

All slots share one cache. When it is full, llama.cpp would silently empty some slot, even one whose
job is between two steps, so the room is managed here.
"""

import threading
import time
import weakref
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from tactful.errors import CancelledError

# A job that has asked for nothing for this many seconds is no longer waited for.
PATIENCE = 2.0
# What a job's later steps add to its prompt, roughly.
GROWTH = 160


class Taken(NamedTuple):
    number: int
    warm: bool
    """It has read this fixed prompt already."""


@dataclass
class _Slot:
    number: int
    fixed_prompt: Hashable = None
    job: weakref.ref[threading.Event] | None = None
    tokens: int = 0
    """The most that it can be holding."""
    busy: bool = False
    freed_at: float = 0

    def is_of(self, job: threading.Event) -> bool:
        return self.job is not None and self.job() is job

    def kept_from(self, job: threading.Event) -> bool:
        """Whether another job is between two of its steps here."""
        owner = self.job() if self.job else None
        return owner is not None and owner is not job and not owner.is_set()


class Slots:
    def __init__(self, count: int, context: int, erase: Callable[[int], object]) -> None:
        self._slots = [_Slot(number) for number in range(count)]  # Least recently used first.
        self._context, self._erase = context, erase
        self._freed = threading.Condition()
        self._waiting: list[threading.Event] = []

    @contextmanager
    def take(self, fixed_prompt: Hashable, job: threading.Event, tokens: int) -> Iterator[Taken]:
        """Waits until the cache has room for the tokens."""
        with self._freed:
            self._wait_for_room(job, tokens)
            idle = [slot for slot in self._slots if not slot.busy]
            free = [slot for slot in idle if not slot.kept_from(job)] or idle
            warm = [slot for slot in free if slot.fixed_prompt == fixed_prompt]
            slot = ([slot for slot in warm if slot.is_of(job)] or warm)[-1] if warm else free[0]
            slot.tokens = tokens
            self._make_room([other for other in idle if other is not slot], job)
            slot.fixed_prompt, slot.job, slot.busy = fixed_prompt, weakref.ref(job), True
            self._slots.sort(key=lambda other: other is slot)
        try:
            yield Taken(slot.number, bool(warm))
        finally:
            with self._freed:
                slot.busy, slot.freed_at = False, time.monotonic()
                self._freed.notify_all()

    def _wait_for_room(self, job: threading.Event, tokens: int) -> None:
        self._waiting.append(job)
        try:
            while not self._has_room(job, tokens):
                if job.is_set():
                    raise CancelledError
                self._freed.wait(0.1)
        finally:
            self._waiting.remove(job)

    def _has_room(self, job: threading.Event, tokens: int) -> bool:
        """A job that has begun needs room only for now; a new one, for every job to finish."""
        needed = [slot.tokens for slot in self._slots if slot.busy]
        if len(needed) == len(self._slots):
            return False
        if not any(slot.is_of(job) for slot in self._slots):
            if self._waiting[0] is not job:  # Or short jobs could keep a long one out for ever.
                return False
            lately = time.monotonic() - PATIENCE
            needed = [
                slot.tokens + GROWTH
                for slot in self._slots
                if slot.busy or (slot.kept_from(job) and slot.freed_at > lately)
            ]
        return not needed or sum(needed) + tokens <= self._context

    def _make_room(self, idle: list[_Slot], job: threading.Event) -> None:
        for slot in sorted(idle, key=lambda slot: slot.kept_from(job)):
            if slot.tokens and sum(each.tokens for each in self._slots) > self._context:
                self._erase(slot.number)
                slot.fixed_prompt, slot.job, slot.tokens = None, None, 0
