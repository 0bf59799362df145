"""`Assistant`: one method for each job, and a streaming form of those that take time."""

import threading
import weakref
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO, Self

from pydantic import ValidationError

from tactful import chats
from tactful.assistant.models import Models
from tactful.assistant.stream import Stream
from tactful.chats import Conversation, Turn
from tactful.engine import data_files, hostility
from tactful.engine.chain import warm_up
from tactful.engine.events import Event
from tactful.engine.playbook import Playbook
from tactful.engine.requests import CheckRequest, RewriteRequest, SuggestRequest, input_error
from tactful.engine.results import Check, Rewrite, Suggestion
from tactful.engine.rewrite import RewriteJob
from tactful.engine.rules import HouseRules
from tactful.engine.suggest import SuggestJob
from tactful.engine.workbench import Workbench
from tactful.errors import TactfulError
from tactful.runtimes.catalog import find_model
from tactful.runtimes.protocol import Progress, Runtime, Sensor
from tactful.runtimes.queue import ModelQueue
from tactful.settings import Settings

Chat = str | Conversation | Sequence[Turn | Mapping[str, str]]


class Assistant:
    """Safe to share between threads. Models load on first use, or with `load`.

    `settings` are the fields of `tactful.settings.Settings`. `backend` and `sensor` stand in for
    the language model and the encoder, and `progress` is told of downloads and loading.
    """

    def __init__(
        self,
        *,
        progress: Progress | None = None,
        backend: Runtime | None = None,
        sensor: Sensor | None = None,
        **settings: Any,
    ) -> None:
        try:
            self.settings = Settings(**{k: v for k, v in settings.items() if v is not None})
        except ValidationError as error:
            raise input_error(error.errors()) from error
        rules = self.settings.rules
        self.playbook = Playbook(self.settings.playbook)
        self.models = Models(self.settings, progress, backend, sensor)
        self._queue = ModelQueue(self.settings.queue)
        self._bench = Workbench(
            self.playbook,
            data_files.load(rules, HouseRules) if rules else HouseRules(),
            self.models.runtime,
            self.models.sense,
            english_only=find_model(self.settings.model).english_only,
        )
        # llama.cpp's threads must be idle before the interpreter goes.
        self._finaliser = weakref.finalize(self, _shut_down, self._queue, self.models)

    def suggest(self, conversation: Chat | None = None, /, **options: Any) -> Suggestion:
        """How they feel and why, and replies. `options` are the fields of `SuggestRequest`."""
        return self.suggest_stream(conversation, **options).result()

    def suggest_stream(
        self, conversation: Chat | None = None, /, **options: Any
    ) -> Stream[Suggestion]:
        if conversation is not None:
            options["text" if isinstance(conversation, str) else "turns"] = _turns(conversation)
        return self.start(SuggestRequest.of(**options))

    def rewrite(self, text: str, **options: Any) -> Rewrite:
        """The draft without its hostility. `options` are the fields of `RewriteRequest`."""
        return self.rewrite_stream(text, **options).result()

    def rewrite_stream(self, text: str, **options: Any) -> Stream[Rewrite]:
        options["turns"] = _turns(options.get("turns"))
        return self.start(RewriteRequest.of(text=text, **options))

    def check(self, text: str) -> Check:
        """How hostile a draft is and which words make it so. Never waits for another job."""
        return hostility.check(self._bench, CheckRequest.of(text=text).text)

    @staticmethod
    def read(text: str | bytes | Path | BinaryIO, chat: str | None = None) -> Conversation:
        """The speakers and messages in pasted text or an export. Loads no model."""
        return chats.read(text, chat)

    def start(self, request: SuggestRequest | RewriteRequest) -> Stream[Any]:
        """Bad input and a full queue are raised here, before anything is streamed."""
        cancel = threading.Event()
        job: SuggestJob | RewriteJob
        if isinstance(request, SuggestRequest):
            job = SuggestJob(request, self.playbook)
            self._queue.join(cancel)
        else:  # It joins the queue only if the draft turns out to need the model.
            job = RewriteJob(request, self.playbook)

        def work() -> Iterator[Event]:
            try:
                yield from job.run(self._bench_for(cancel), cancel)
            finally:
                self._queue.leave(cancel)

        return Stream(work, cancel)

    def load(self) -> None:
        """Fetch, load and warm the models now."""
        cancel = threading.Event()
        self.models.failure = None
        try:
            self.check("Hello.")
            self.models.runtime()
            warm_up(self._bench_for(cancel).runtime, self.playbook, cancel)
            self.models.ready = True
        except TactfulError as error:
            self.models.failure = error
            raise
        finally:
            self._queue.leave(cancel)

    def close(self) -> None:
        """Stop every job and free the models."""
        self._finaliser()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _bench_for(self, job: threading.Event) -> Workbench:
        """A workbench on which reaching for the model waits for the job's turn."""

        def in_turn() -> Runtime:
            runtime = self.models.runtime()
            self._queue.wait(job)
            return runtime

        return replace(
            self._bench, load_runtime=in_turn, give_way=lambda: self._queue.give_way(job)
        )


def _turns(conversation: Chat | None) -> Any:
    return conversation.turns if isinstance(conversation, Conversation) else conversation


def _shut_down(queue: ModelQueue, models: Models) -> None:
    queue.drain()
    models.close()
