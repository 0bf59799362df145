"""The job that each open page is waiting on, so that Stop really stops the model."""

from collections.abc import Iterator
from typing import Any

import gradio as gr

from tactful.assistant.problems import explained
from tactful.assistant.stream import Stream
from tactful.engine.events import Event


class ReplacedError(Exception):
    """A newer job has taken over the page, so this one must draw nothing more."""


class Running:
    def __init__(self) -> None:
        self._streams: dict[str | None, Stream[Any]] = {}

    def follow(self, stream: Stream[Any], request: gr.Request) -> Iterator[Event]:
        self.stop(request)
        page = request.session_hash
        self._streams[page] = stream
        try:
            yield from stream
        except Exception as error:  # Gradio would print its words.
            raise explained(error) from None
        finally:
            if self._streams.get(page) is not stream:
                raise ReplacedError
            del self._streams[page]

    def stop(self, request: gr.Request) -> None:
        if stream := self._streams.get(request.session_hash):
            stream.cancel()
