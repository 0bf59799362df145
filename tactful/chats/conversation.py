"""A conversation: who said what, oldest first."""

from pydantic import BaseModel

UNNAMED = "Them"
"""The speaker of text that names nobody."""


class Turn(BaseModel):
    speaker: str
    text: str


class Conversation(BaseModel):
    turns: list[Turn]
