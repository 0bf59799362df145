"""Finding the speaker and the text among the columns of a table or the keys of a record."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tactful.chats import wording
from tactful.chats.chat import Chat, Message

MACHINE_ROLES = {"system", "developer", "tool", "function"}
"""In a model's transcript, the roles that are not part of the conversation."""


class Columns(NamedTuple):
    speaker: str
    text: str
    chat: str | None

    def chats(self, rows: Iterable[tuple[str, str, str]]) -> list[Chat]:
        """Group rows of chat, speaker and text."""
        skipped = MACHINE_ROLES if _key(self.speaker) == "role" else set()
        grouped: defaultdict[str, list[Message]] = defaultdict(list)
        for chat, speaker, text in rows:
            if text.strip() and speaker.strip().casefold() not in skipped:
                grouped[chat.strip()].append((speaker, text))
        return [Chat(name, messages) for name, messages in grouped.items()]


def find(titles: Iterable[str]) -> Columns | None:
    by_key = {_key(title): title for title in titles}
    speaker, text, chat = (
        next((by_key[key] for key in wording.phrases("columns", kind) if key in by_key), None)
        for kind in Columns._fields
    )
    return Columns(speaker, text, chat) if speaker and text else None


def text_column(titles: Sequence[str], named: str | None = None) -> int | None:
    """The place of the named column or, with no name, of the one whose title says it is text."""
    if named in titles:
        return titles.index(named)
    places = {_key(title): place for place, title in reversed(list(enumerate(titles)))}
    usual = [*wording.phrases("columns", "text"), *wording.phrases("columns", "passage")]
    return next((places[key] for key in ([_key(named)] if named else usual) if key in places), None)


def _key(title: str) -> str:
    return re.sub(r"[\s_-]", "", title).casefold()
