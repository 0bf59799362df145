"""A running job: its events as they come, its result, and a way to stop it."""

import threading
from collections.abc import Callable, Iterator
from queue import SimpleQueue
from typing import Generic, TypeVar, cast

from tactful.engine.events import DoneEvent, Event, ProgressEvent
from tactful.errors import CancelledError
from tactful.runtimes.protocol import Progress

Result = TypeVar("Result")
Work = Callable[[Progress], Iterator[Event]]


class Stream(Generic[Result]):
    """The job has a thread of its own, so a slow reader never holds up the model."""

    def __init__(self, work: Work, cancel: threading.Event) -> None:
        self._cancel = cancel
        self._events: SimpleQueue[Event | Exception] = SimpleQueue()
        self._end: DoneEvent | Exception | None = None
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def _run(self, work: Work) -> None:
        try:
            for event in work(self._tell):
                self._events.put(event)
        except Exception as error:  # Raised again in the reader's thread.
            self._events.put(error)

    def _tell(self, step: str, share: float | None) -> None:
        """Put a download's progress among the events."""
        done, total = (0, 0) if share is None else (round(share * 1000), 1000)
        self._events.put(ProgressEvent(done=done, total=total, step=step))

    def __iter__(self) -> Iterator[Event]:
        """Leaving the loop early stops the job."""
        try:
            while self._end is None:
                item = self._events.get()
                if isinstance(item, DoneEvent | Exception):
                    self._end = item
                if isinstance(item, Exception):
                    raise item
                yield item
        finally:
            self.cancel()

    def result(self) -> Result:
        """Wait for the job to end."""
        for _ in self:
            pass
        if isinstance(self._end, DoneEvent):
            return cast(Result, self._end.result)
        raise self._end or CancelledError

    def cancel(self) -> None:
        """Stop the model. Safe from any thread; the reader gets CancelledError."""
        self._cancel.set()
        self._events.put(CancelledError())
