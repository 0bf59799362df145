"""A model with the queue in front of it: where a job is run."""

import threading
import weakref
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tactful.assistant.jobs import Job
from tactful.assistant.models import Models
from tactful.assistant.stream import Stream
from tactful.engine.chain import warm_up
from tactful.engine.events import Event
from tactful.engine.playbook import Playbook
from tactful.engine.portrayal import CaptionJob, DescribeJob
from tactful.engine.rewrite import RewriteJob
from tactful.engine.rules import HouseRules
from tactful.engine.score import ScoreJob
from tactful.engine.workbench import Workbench
from tactful.errors import CancelledError, ModelError
from tactful.runtimes.protocol import Progress, Runtime
from tactful.runtimes.queue import ModelQueue

# Their model for pictures is fetched on first use, long after the server has said it is ready.
_MAY_SEE = (CaptionJob, DescribeJob, ScoreJob)
_OF_THE_JUDGE = "The judge's own settings are --judge-model, --judge-url and TACTFUL_JUDGE_KEY."


class Desk:
    def __init__(
        self, models: Models, playbook: Playbook, rules: HouseRules, shared: Models
    ) -> None:
        """The language model is that of `models`, and the small ones are those of `shared`."""
        self.models, self._shared = models, shared
        self._queue = ModelQueue(models.settings.queue, models.settings.parallel)
        self.bench = Workbench(
            playbook,
            rules,
            models.runtime,
            shared.sense,
            shared.embed,
            shared.see,
            lacks_languages=lambda: models.english_only,
            parallel=models.settings.parallel,
        )

        # llama.cpp's threads must be idle before the interpreter goes.
        self.close = weakref.finalize(self, _shut_down, self._queue, models)

    def launch(self, job: Job) -> Stream[Any]:
        cancel = threading.Event()
        if not isinstance(job, RewriteJob):  # It joins only if the draft needs the model.
            self._queue.join(cancel)

        def work(tell: Progress) -> Iterator[Event]:
            if isinstance(job, _MAY_SEE):
                for models in (self.models, self._shared):
                    models.watchers.add(tell)
            try:
                yield from job.run(self._bench_for(cancel), cancel)
            except ModelError as error:
                if self.models is self._shared:
                    raise
                raise ModelError(error.message, f"{error.hint} {_OF_THE_JUDGE}".strip()) from error
            finally:
                for models in (self.models, self._shared):
                    models.watchers.discard(tell)
                self._queue.leave(cancel)

        return Stream(work, cancel)

    def warm_up(self) -> None:
        cancel = threading.Event()
        self._queue.join(cancel, even_if_full=True)
        try:
            warm_up(self._bench_for(cancel).runtime, self.bench.playbook, cancel)
        finally:
            self._queue.leave(cancel)

    def _bench_for(self, job: threading.Event) -> Workbench:
        """A workbench on which reaching for the model waits for the job's turn."""

        def in_turn() -> Runtime:
            if job.is_set():  # After `close`, it would load the model again.
                raise CancelledError
            runtime = self.models.runtime()
            self._queue.wait(job, runtime.jobs_at_once)
            return runtime

        return replace(self.bench, load_runtime=in_turn, give_way=lambda: self._queue.give_way(job))


def _shut_down(queue: ModelQueue, models: Models) -> None:
    queue.drain()
    models.close()
