"""Messenger's export of end-to-end encrypted chats."""

from collections.abc import Iterator

from pydantic.alias_generators import to_camel

from tactful.chats.chat import Chat, Message
from tactful.chats.json_formats.schema import Schema, messages_with, title


class _Entry(Schema, alias_generator=to_camel):
    sender_name: str = ""
    timestamp: float = 0
    text: str | None = None
    type: str = "text"
    is_unsent: bool = False


def chats(document: object) -> list[Chat] | None:
    entries = messages_with(document, "senderName", "timestamp", "type")
    return [Chat(title(document, "threadName"), _messages(entries))] if entries else None


def _messages(entries: list[object]) -> Iterator[Message]:
    for entry in sorted(_Entry.each(entries), key=lambda item: item.timestamp):
        if entry.type not in ("placeholder", "admin") and not entry.is_unsent:
            yield entry.sender_name, entry.text or ""
