"""The jobs that stream, each with what it takes and gives."""

import threading
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Protocol

from pydantic import BaseModel

from tactful.assistant.annotating import SentFileJob
from tactful.engine import requests, results
from tactful.engine.events import Event
from tactful.engine.explain import ExplainJob
from tactful.engine.feel import FeelJob
from tactful.engine.playbook import Playbook
from tactful.engine.portrayal import CaptionJob, DescribeJob
from tactful.engine.rewrite import RewriteJob
from tactful.engine.score import ScoreJob
from tactful.engine.suggest import SuggestJob
from tactful.engine.timeline import TimelineJob
from tactful.engine.workbench import Workbench


class Job(Protocol):
    def run(self, bench: Workbench, cancel: threading.Event) -> Iterator[Event]: ...


class Kind(NamedTuple):
    about: str
    request: type[requests.Request]
    result: type[BaseModel]
    job: Callable[[Any, Playbook], Job]


JOBS = {
    "suggest": Kind(
        "How the other person feels and why, the thinking, and replies.",
        requests.SuggestRequest,
        results.Suggestion,
        SuggestJob,
    ),
    "rewrite": Kind(
        "The draft without its hostility.", requests.RewriteRequest, results.Rewrite, RewriteJob
    ),
    "caption": Kind(
        "Headlines for a text, or captions for a photo or a video.",
        requests.CaptionRequest,
        results.Captions,
        CaptionJob,
    ),
    "describe": Kind(
        "A text, a photo or a video described in an emotion.",
        requests.DescribeRequest,
        results.Description,
        DescribeJob,
    ),
    "score": Kind(
        "A response rated on Goleman's five dimensions.",
        requests.ScoreRequest,
        results.Score,
        ScoreJob,
    ),
    "feel": Kind(
        "The likeliest label, with probabilities.", requests.FeelRequest, results.Feel, FeelJob
    ),
    "explain": Kind(
        "Emotions with their reasons.", requests.ExplainRequest, results.Explanation, ExplainJob
    ),
    "timeline": Kind(
        "The feeling of each recent message in a conversation.",
        requests.TimelineRequest,
        results.Timeline,
        TimelineJob,
    ),
    "annotate": Kind(
        "A table with emotions added to each row. The file is not kept.",
        requests.AnnotateRequest,
        results.Annotation,
        SentFileJob,
    ),
}
