"""The one bounded queue in front of the model: first come, first served."""

import threading
from collections import deque
from itertools import islice

from tactful.errors import BusyError, CancelledError


class ModelQueue:
    """A job is known by the event that cancels it."""

    def __init__(self, waiting: int, running: int = 1) -> None:
        self._capacity = waiting + running
        self._line: deque[threading.Event] = deque()
        self._moved = threading.Condition()

    def join(self, job: threading.Event, *, even_if_full: bool = False) -> None:
        with self._moved:
            if job in self._line:
                return
            if len(self._line) >= self._capacity and not even_if_full:
                raise BusyError("The model is busy and its queue is full.", "Try again shortly.")
            self._line.append(job)

    def wait(self, job: threading.Event, running: int) -> None:
        """Join the line if need be, and return once the job is among those that may run."""
        with self._moved:
            self.join(job)
            while not job.is_set() and job not in islice(self._line, running):
                self._moved.wait(0.1)
        if job.is_set():
            raise CancelledError

    def give_way(self, job: threading.Event) -> None:
        """Go to the back of the line, keeping a place in it."""
        with self._moved:
            if job in self._line:
                self.leave(job)
                self._line.append(job)

    def leave(self, job: threading.Event) -> None:
        with self._moved:
            if job in self._line:
                self._line.remove(job)
                self._moved.notify_all()

    def drain(self) -> None:
        """Cancel every job, and give those that have the model a moment to let go."""
        with self._moved:
            for job in self._line:
                job.set()
            self._moved.wait_for(lambda: not self._line, timeout=3)
