"""The one bounded queue in front of the model: first come, first served."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from tactful.errors import BusyError, CancelledError


class ModelQueue:
    def __init__(self, waiting: int) -> None:
        self._capacity = waiting + 1
        self._line: deque[object] = deque()
        self._moved = threading.Condition()

    def __len__(self) -> int:
        return len(self._line)

    def join(self) -> object:
        """A place in the line, to be given up with `leave`."""
        with self._moved:
            if len(self._line) >= self._capacity:
                raise BusyError("The model is busy and its queue is full.", "Try again shortly.")
            self._line.append(place := object())
        return place

    def leave(self, place: object) -> None:
        with self._moved:
            self._line.remove(place)
            self._moved.notify_all()

    @contextmanager
    def turn(self, place: object, cancel: threading.Event) -> Iterator[None]:
        """Wait until the place is at the front, and give it up afterwards."""
        try:
            with self._moved:
                while self._line[0] is not place:
                    if cancel.is_set():
                        raise CancelledError
                    self._moved.wait(0.1)
            yield
        finally:
            self.leave(place)
