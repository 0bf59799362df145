"""A conversation: who said what, oldest first."""

from pydantic import BaseModel

UNNAMED = "Them"
"""The speaker of text that names nobody."""


class Turn(BaseModel):
    speaker: str
    text: str


class Conversation(BaseModel):
    turns: list[Turn]

    @property
    def names_speakers(self) -> bool:
        """False for a text that was only taken as one message."""
        return any(turn.speaker != UNNAMED for turn in self.turns)
