"""The one stream that every interface presents."""

from typing import Literal

from pydantic import BaseModel

from tactful.engine.results import Care, Feeling, Reading, Reply, Rewrite, Suggestion, Thought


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


class DoneEvent(BaseModel):
    type: Literal["done"] = "done"
    result: Suggestion | Rewrite


Event = FeelingEvent | ThoughtEvent | ReplyEvent | DoneEvent
