"""DiscordChatExporter's JSON."""

from collections.abc import Iterator

from tactful.chats.chat import Chat, Message
from tactful.chats.json_formats.schema import Schema, member, messages_with, title
from tactful.chats.namesakes import Namesakes

_SPOKEN = ("default", "reply", "0", "19")


class _Author(Schema):
    id: str | None = None
    name: str
    nickname: str | None = None


class _Entry(Schema):
    type: str = "Default"
    content: str | None = None
    author: _Author


def chats(document: object) -> list[Chat] | None:
    entries = messages_with(document, "author", "content")
    if not entries or not isinstance(member(entries[0], "author"), dict):
        return None
    return [Chat(title(document, "channel", "name"), _messages(entries))]


def _messages(entries: list[object]) -> Iterator[Message]:
    people = Namesakes()
    for entry in _Entry.each(entries):
        if entry.type.lower() in _SPOKEN:
            author = entry.author
            yield people.name(author.id, author.nickname or author.name), entry.content or ""
