"""A model on an OpenAI-compatible server. Safe for any number of threads.

Each answer is handed over whole, so one that the server cuts off is asked for again unseen.
"""

import logging
import math
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from threading import Event, Thread
from typing import TypeVar

from tactful.errors import CancelledError, ModelError
from tactful.runtimes.openai_dialect import WITH_LOGPROBS, learn_dialect, reworded
from tactful.runtimes.openai_models import served_model
from tactful.runtimes.openai_scoring import one_of, picked, spell_options, weigh_pick
from tactful.runtimes.openai_server import Answer, ChatServer, RefusedError
from tactful.runtimes.openai_text import continuation, cut_at, thinks
from tactful.runtimes.protocol import Piece, Prompt, Sampling
from tactful.settings import Settings

# More tokens, for a model whose thinking cannot be turned off.
THINKING_TOKENS = 2048
PICK_TOKENS = 32
# The protocol has no way to count tokens. English has over four bytes to one, so this errs high.
BYTES_PER_TOKEN = 3
T = TypeVar("T")
_log = logging.getLogger(__name__)


class OpenAIRuntime:
    def __init__(self, settings: Settings) -> None:
        self._server = ChatServer(settings)
        self.usage, self.jobs_at_once = self._server.usage, settings.parallel
        self.model = served_model(settings.model, self._server.models(), self._server.name)
        self.dialect = learn_dialect(self._server, self.model.id)
        self.adapted = self.model.base is not None
        self.name = self.model.id
        self._thinks = False
        sent = f" Messages are sent to {settings.remote}." if settings.remote else ""
        _log.info("Using %s on %s.%s", self.name, settings.server, sent)
        if self.dialect.lacks:
            _log.warning("%s %s", self._server.name, self.dialect.lacks)

    def generate(
        self, prompts: Sequence[Prompt], sampling: Sampling, cancel: Event
    ) -> Generator[Piece, None, None]:
        tasks = [
            partial(self._write, prompt, replace(sampling, seed=sampling.seed + stream))
            for stream, prompt in enumerate(prompts)
        ]
        with closing(_side_by_side(tasks, cancel)) as answers:
            for stream, answer in answers:
                yield Piece(stream, answer.text, answer.end)

    def score(self, prompt: Prompt, options: Sequence[str], cancel: Event) -> list[float]:
        [(_, scores)] = _side_by_side([partial(self._score, prompt, options)], cancel)
        return scores

    def count(self, text: str) -> int:
        return math.ceil(len(text.encode(errors="replace")) / BYTES_PER_TOKEN)

    def close(self) -> None:
        self._server.close()

    def _score(self, prompt: Prompt, options: Sequence[str], cancel: Event) -> list[float]:
        def next_tokens(written: str) -> dict[str, float]:
            request = self._request(prompt.plus(written), Sampling(1, stop=())) | WITH_LOGPROBS
            return self._server.ask(request, lambda _: False, cancel).first_tokens

        exact = self.dialect.continues and self.dialect.logprobs
        if exact and (scores := spell_options(options, next_tokens)):
            return scores
        if len(options) == 1:
            return [1.0]

        labels = [option.strip() for option in options]
        question, sampling = reworded(prompt, "choose", labels), Sampling(PICK_TOKENS, stop=())
        more = WITH_LOGPROBS if self.dialect.logprobs else {}
        answer = self._write(question, sampling, cancel, **more)
        said = continuation(answer.text, prompt.notes, continued=False)
        if label := picked(answer.text, labels):
            return weigh_pick(label, labels, answer.first_tokens)
        if not (label := picked(said, labels)):
            with suppress(RefusedError):
                forced = self._write(question, sampling, cancel, response_format=one_of(labels))
                label = picked(forced.text, labels)
        if not label:
            raise ModelError(
                f"{self._server.name} gave no probabilities for the labels, and its model "
                "answered with none of them.",
                "Use a stronger model, or a server with log-probabilities or structured output.",
            )
        return weigh_pick(label, labels, {})

    def _write(self, prompt: Prompt, sampling: Sampling, cancel: Event, **more: object) -> Answer:
        continued = self.dialect.continues and bool(prompt.notes)

        def visible(text: str) -> str:
            return continuation(text, prompt.notes, continued=continued)

        def too_long(text: str) -> bool:
            return self.count(text) > 3 * sampling.max_tokens

        def enough(text: str) -> bool:
            return (shown := visible(text)) != cut_at(shown, sampling.stop) or too_long(shown)

        for _ in range(2):
            asked, patient = sampling, self._thinks
            if patient or not continued:
                # Thinking or repeated notes may come first, and the server would stop in them.
                spare = THINKING_TOKENS if patient else self.count(prompt.notes)
                asked = replace(sampling, max_tokens=sampling.max_tokens + spare, stop=())
            answer = self._server.ask(self._request(prompt, asked) | more, enough, cancel)
            shown = visible(answer.text)
            text = cut_at(shown, sampling.stop)
            hid_thinking = not (continued or answer.text) and answer.end == "length"
            if answer.reasoned or thinks(answer.text) or hid_thinking:
                self._thinks = True
                if not patient and text == shown and answer.end == "length":
                    continue  # The thinking took the answer's room.
            if text:
                end = "stop" if text != shown else "length" if too_long(text) else answer.end
                return replace(answer, text=text, end=end)
        # A continued line may be complete already, and a weak model may only repeat the notes.
        if (continued or answer.text.strip()) and not self._thinks:
            return Answer("", "stop")
        raise ModelError(
            f"{self._server.name} gave {'only thinking' if self._thinks else 'an empty answer'}, "
            "twice.",
            "Turn the model's thinking off on the server, or choose another with --model.",
        )

    def _request(self, prompt: Prompt, sampling: Sampling) -> dict[str, object]:
        model = self.model.id if prompt.adapted else self.model.base or self.model.id
        return self.dialect.request(model, prompt, sampling)


def _side_by_side(
    tasks: Sequence[Callable[[Event], T]], cancel: Event
) -> Generator[tuple[int, T], None, None]:
    """Each task's result as it comes. A silent server holds up neither a cancellation nor the
    process's exit, which an executor's threads would.
    """
    unwanted = Event()
    pending: dict[Future[T], int] = {Future(): number for number in range(len(tasks))}

    def run(future: Future[T], task: Callable[[Event], T]) -> None:
        try:
            future.set_result(task(unwanted))
        except Exception as error:
            future.set_exception(error)

    if cancel.is_set():
        raise CancelledError
    try:
        for future, task in zip(pending, tasks, strict=True):
            Thread(target=run, args=(future, task), daemon=True).start()
        while pending:
            done, _ = wait(pending, 0.05, FIRST_COMPLETED)
            if cancel.is_set():
                raise CancelledError
            for future in sorted(done, key=pending.__getitem__):
                yield pending.pop(future), future.result()
    finally:
        unwanted.set()
