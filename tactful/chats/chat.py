"""What every format's reader hands over, and how that becomes a Conversation."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tactful.chats.conversation import UNNAMED, Conversation, Turn
from tactful.errors import InputError

Message = tuple[str, str]
"""A speaker and a text. The speaker is empty when unknown, the text when there are no words."""

APP_MARK = "\u200e"
"""The direction mark that WhatsApp on iOS puts before text that the app wrote."""

OTHER_MARKS = "\u061c\u200f\u202a-\u202e\u2066-\u2069"

_MARKS = re.compile(f"[{APP_MARK}{OTHER_MARKS}]")
_SURROGATES = re.compile("[\ud800-\udfff]")


class Chat(NamedTuple):
    """One chat of an input. Its messages are read lazily, so that only the chosen one costs."""

    name: str
    messages: Iterable[Message]

    def conversation(self) -> Conversation:
        speakers: dict[str, str] = {}
        # Validation would give each turn a set of its own, larger than the average message.
        fields = set(Turn.model_fields)
        turns = []
        for name, body in self.messages:
            if text := tidy_text(body):
                if name not in speakers:
                    speakers[name] = tidy_name(name) or UNNAMED
                turns.append(Turn.model_construct(fields, speaker=speakers[name], text=text))
        if not turns:
            raise InputError(
                "This chat holds no text messages.",
                "Media, calls and deleted messages are left out; choose a chat with words in it.",
            )
        return Conversation(turns=turns)


class NotUnderstoodError(InputError):
    def __init__(self, message: str, advice: str = "") -> None:
        expected = (
            "Expected a WhatsApp export (text or zip); a Telegram, Messenger, Instagram, Slack, "
            "Discord or OpenAI export in JSON; CSV, TSV or JSON Lines with speaker and text "
            "columns; or copied text."
        )
        super().__init__(message, f"{advice} {expected}".strip())


def tidy_text(text: str) -> str:
    if not text.isprintable():
        text = _SURROGATES.sub("\ufffd", _MARKS.sub("", text)).replace("\r\n", "\n")
    return text.strip()


def tidy_name(name: str) -> str:
    return " ".join(tidy_text(name).split())
