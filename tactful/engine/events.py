"""The one stream that every interface presents."""

from typing import Literal

from pydantic import BaseModel

from tactful.engine.results import Care, Feeling, Reading, Reply, Result, Thought


class FeelingEvent(BaseModel):
    """Sent as soon as the feeling is known, and again once its cause has been written."""

    type: Literal["feeling"] = "feeling"
    feeling: Feeling
    situation: str
    reading: Reading
    care: Care | None


class ThoughtEvent(BaseModel):
    type: Literal["thought"] = "thought"
    thought: Thought


class ReplyEvent(BaseModel):
    type: Literal["reply"] = "reply"
    reply: Reply


class ProgressEvent(BaseModel):
    type: Literal["progress"] = "progress"
    done: int
    total: int
    seconds_left: float | None = None
    step: str | None = None
    """Set while the job waits for a model to be fetched or loaded. `total` may then be 0."""


class DoneEvent(BaseModel):
    type: Literal["done"] = "done"
    result: Result


Event = FeelingEvent | ThoughtEvent | ReplyEvent | ProgressEvent | DoneEvent
