"""`Assistant`: one method for each job, and a streaming form of those that take time."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO, Self

from pydantic import ValidationError

from tactful import chats
from tactful.assistant.annotating import file_job, output_path
from tactful.assistant.desk import Desk
from tactful.assistant.jobs import JOBS
from tactful.assistant.models import Models
from tactful.assistant.stream import Stream
from tactful.chats import Conversation, Turn
from tactful.engine import data_files, hostility, requests
from tactful.engine.playbook import Playbook
from tactful.engine.results import (
    Annotation,
    Captions,
    Check,
    Description,
    Explanation,
    Feel,
    Rewrite,
    Score,
    Suggestion,
    Timeline,
)
from tactful.engine.rules import HouseRules
from tactful.errors import TactfulError
from tactful.runtimes.protocol import Progress, Runtime, Sensor
from tactful.settings import Settings

Chat = str | Conversation | Sequence[Turn | Mapping[str, str]]
Subject = str | bytes | Path
"""A text, or a photo or video as its bytes or its path."""
_FILE_NAME = re.compile(r"\.\w+$")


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
        rules = data_files.load(path, HouseRules) if (path := self.settings.rules) else HouseRules()
        self.playbook = Playbook(self.settings.playbook)
        self.models = Models(self.settings, progress, backend, sensor)
        self._desk = self._judge = Desk(self.models, self.playbook, rules, self.models)
        if judge := self.settings.judge:
            self._judge = Desk(Models(judge, progress), self.playbook, rules, self.models)
        self.bench = self._desk.bench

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
        return hostility.check(self.bench, requests.CheckRequest.of(text=text).text)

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
        return self._desk.launch(file_job(source, target, checked, self.playbook, self.models))

    def caption(self, subject: Subject | None = None, /, **options: Any) -> Captions:
        """Headlines for a text, or captions for a picture. `options` are of `CaptionRequest`."""
        return self.caption_stream(subject, **options).result()

    def caption_stream(self, subject: Subject | None = None, /, **options: Any) -> Stream[Captions]:
        return self.start(requests.CaptionRequest.of(**_subject(subject, options)))

    def describe(self, subject: Subject | None = None, /, **options: Any) -> Description:
        """A text or a picture described in an emotion. `options` are of `DescribeRequest`."""
        return self.describe_stream(subject, **options).result()

    def describe_stream(
        self, subject: Subject | None = None, /, **options: Any
    ) -> Stream[Description]:
        return self.start(requests.DescribeRequest.of(**_subject(subject, options)))

    def score(self, subject: Chat | Subject | None = None, /, **options: Any) -> Score:
        """How well `response` answers the subject, out of 25. `options` are of `ScoreRequest`."""
        return self.score_stream(subject, **options).result()

    def score_stream(
        self, subject: Chat | Subject | None = None, /, **options: Any
    ) -> Stream[Score]:
        if not isinstance(subject, Subject | None):
            subject, options["turns"] = None, subject
        options["turns"] = _turns(options.get("turns"))
        return self.start(requests.ScoreRequest.of(**_subject(subject, options)))

    @staticmethod
    def read(text: str | bytes | Path | BinaryIO, chat: str | None = None) -> Conversation:
        """The speakers and messages in pasted text or an export. Loads no model."""
        return chats.read(text, chat)

    def start(self, request: requests.Request) -> Stream[Any]:
        """Bad input and a full queue are raised here, before anything is streamed."""
        kind = next(job for job in JOBS.values() if isinstance(request, job.request))
        desk = self._judge if isinstance(request, requests.ScoreRequest) else self._desk
        return desk.launch(kind.job(request, self.playbook))

    def load(self) -> None:
        """Fetch, load and warm the models that replies and rewrites need."""
        self.models.failure = None
        try:
            self.check("Hello.")
            self._desk.warm_up()
            self.models.ready = True
        except TactfulError as error:
            self.models.failure = error
            raise

    def download(self) -> None:
        """Fetch every model, so that no job needs the network later."""
        self.load()
        self.models.embedder()
        self.models.vision()
        self._judge.models.runtime()

    def close(self) -> None:
        """Stop every job and free the models."""
        self._judge.close()  # It uses the small models of the other.
        self._desk.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _turns(conversation: Chat | None) -> Any:
    return conversation.turns if isinstance(conversation, Conversation) else conversation


def _given(conversation: Chat | None) -> dict[str, Any]:
    if conversation is None:
        return {}
    return {"text" if isinstance(conversation, str) else "turns": _turns(conversation)}


def _subject(subject: Subject | None, options: dict[str, Any]) -> dict[str, Any]:
    if subject is not None:
        options["text" if isinstance(subject, str) else "image"] = subject
    image = options.get("image")
    # Here alone may text name a file: over HTTP it is always base64.
    if isinstance(image, Path) or (isinstance(image, str) and _FILE_NAME.search(image[-6:])):
        from tactful.pictures import read_picture

        options["image"] = read_picture(Path(image))
    return options
