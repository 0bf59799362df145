"""`Assistant`: one method for each job, and a streaming form of those that take time."""

import threading
import weakref
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO, Self

from pydantic import ValidationError

from tactful import chats
from tactful.assistant.annotating import file_job, output_path
from tactful.assistant.jobs import JOBS, Job
from tactful.assistant.models import Models
from tactful.assistant.stream import Stream
from tactful.chats import Conversation, Turn
from tactful.engine import data_files, hostility, requests
from tactful.engine.chain import warm_up
from tactful.engine.events import Event
from tactful.engine.playbook import Playbook
from tactful.engine.results import (
    Annotation,
    Check,
    Explanation,
    Feel,
    Rewrite,
    Suggestion,
    Timeline,
)
from tactful.engine.rewrite import RewriteJob
from tactful.engine.rules import HouseRules
from tactful.engine.workbench import Workbench
from tactful.errors import TactfulError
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
            raise requests.input_error(error.errors()) from error
        rules = self.settings.rules
        self.playbook = Playbook(self.settings.playbook)
        self.models = Models(self.settings, progress, backend, sensor)
        self._queue = ModelQueue(self.settings.queue, self.settings.parallel)
        self._bench = Workbench(
            self.playbook,
            data_files.load(rules, HouseRules) if rules else HouseRules(),
            self.models.runtime,
            self.models.sense,
            self.models.embed,
            parallel=self.settings.parallel,
        )
        # llama.cpp's threads must be idle before the interpreter goes.
        self._finaliser = weakref.finalize(self, _shut_down, self._queue, self.models)

    def suggest(self, conversation: Chat | None = None, /, **options: Any) -> Suggestion:
        """How they feel and why, and replies. `options` are the fields of `SuggestRequest`."""
        return self.suggest_stream(conversation, **options).result()

    def suggest_stream(
        self, conversation: Chat | None = None, /, **options: Any
    ) -> Stream[Suggestion]:
        return self.start(requests.SuggestRequest.of(**options | _given(conversation)))

    def rewrite(self, text: str, **options: Any) -> Rewrite:
        """The draft without its hostility. `options` are the fields of `RewriteRequest`."""
        return self.rewrite_stream(text, **options).result()

    def rewrite_stream(self, text: str, **options: Any) -> Stream[Rewrite]:
        options["turns"] = _turns(options.get("turns"))
        return self.start(requests.RewriteRequest.of(text=text, **options))

    def check(self, text: str) -> Check:
        """How hostile a draft is and which words make it so. Never waits for another job."""
        return hostility.check(self._bench, requests.CheckRequest.of(text=text).text)

    def feel(self, text: str, **options: Any) -> Feel:
        """The likeliest label, with probabilities. `options` are the fields of `FeelRequest`."""
        return self.feel_stream(text, **options).result()

    def feel_stream(self, text: str, **options: Any) -> Stream[Feel]:
        return self.start(requests.FeelRequest.of(text=text, **options))

    def explain(self, text: str, **options: Any) -> Explanation:
        """Emotions with their reasons. `options` are the fields of `ExplainRequest`."""
        return self.explain_stream(text, **options).result()

    def explain_stream(self, text: str, **options: Any) -> Stream[Explanation]:
        return self.start(requests.ExplainRequest.of(text=text, **options))

    def timeline(self, conversation: Chat | None = None, /, **options: Any) -> Timeline:
        """The feeling of each recent message. `options` are the fields of `TimelineRequest`."""
        return self.timeline_stream(conversation, **options).result()

    def timeline_stream(
        self, conversation: Chat | None = None, /, **options: Any
    ) -> Stream[Timeline]:
        return self.start(requests.TimelineRequest.of(**options | _given(conversation)))

    def annotate(
        self, file: str | Path, output: str | Path | None = None, **options: Any
    ) -> Annotation:
        """Copy a table with emotions added. `options` are the fields of `AnnotateOptions`."""
        return self.annotate_stream(file, output, **options).result()

    def annotate_stream(
        self, file: str | Path, output: str | Path | None = None, **options: Any
    ) -> Stream[Annotation]:
        source, checked = Path(file), requests.AnnotateOptions.of(**options)
        target = output_path(source, output)
        return self._launch(file_job(source, target, checked, self.playbook, self.models))

    @staticmethod
    def read(text: str | bytes | Path | BinaryIO, chat: str | None = None) -> Conversation:
        """The speakers and messages in pasted text or an export. Loads no model."""
        return chats.read(text, chat)

    def start(self, request: requests.Request) -> Stream[Any]:
        """Bad input and a full queue are raised here, before anything is streamed."""
        kind = next(job for job in JOBS.values() if isinstance(request, job.request))
        return self._launch(kind.job(request, self.playbook))

    def _launch(self, job: Job) -> Stream[Any]:
        cancel = threading.Event()
        if not isinstance(job, RewriteJob):  # It joins only if the draft needs the model.
            self._queue.join(cancel)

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
            bench.english_only = self.models.english_only  # Only loading settles the model.
            self._queue.running = self.models.jobs_at_once
            self._queue.wait(job)
            return runtime

        bench = replace(
            self._bench, load_runtime=in_turn, give_way=lambda: self._queue.give_way(job)
        )
        return bench


def _turns(conversation: Chat | None) -> Any:
    return conversation.turns if isinstance(conversation, Conversation) else conversation


def _given(conversation: Chat | None) -> dict[str, Any]:
    if conversation is None:
        return {}
    return {"text" if isinstance(conversation, str) else "turns": _turns(conversation)}


def _shut_down(queue: ModelQueue, models: Models) -> None:
    queue.drain()
    models.close()
