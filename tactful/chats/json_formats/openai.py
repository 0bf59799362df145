"""OpenAI-style messages: a role and its content."""

from collections.abc import Iterator

from tactful.chats.chat import Chat, Message
from tactful.chats.columns import MACHINE_ROLES
from tactful.chats.json_formats.schema import Schema, messages_with


class _Part(Schema):
    text: str | None = None


class _Entry(Schema):
    role: str | None = None
    content: str | list[str | _Part] | None = None


def chats(document: object) -> list[Chat] | None:
    entries = messages_with(document, "role", "content")
    if not entries or messages_with(document, "speaker"):
        return None
    return [Chat("", _messages(entries))]


def _messages(entries: list[object]) -> Iterator[Message]:
    for entry in _Entry.each(entries):
        if entry.role and entry.role.casefold() not in MACHINE_ROLES:
            parts = entry.content if isinstance(entry.content, list) else [entry.content or ""]
            texts = (part if isinstance(part, str) else part.text for part in parts)
            yield entry.role, "\n".join(filter(None, texts))
