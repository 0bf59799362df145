"""Telegram Desktop's result.json, for one chat or a whole account."""

from collections.abc import Iterator

from tactful.chats.chat import Chat, Message
from tactful.chats.json_formats.schema import Schema, member, messages_with, title
from tactful.chats.namesakes import Namesakes


class _Span(Schema):
    text: str


class _Entry(Schema, alias_generator=lambda name: name.removesuffix("_")):
    type: str
    from_: str | None = None
    from_id: str | None = None
    text: str | list[str | _Span] | None = None


def chats(document: object) -> list[Chat] | None:
    shelves = [member(document, shelf, "list") for shelf in ("chats", "left_chats")]
    listed = [chat for shelf in shelves if isinstance(shelf, list) for chat in shelf]
    found = [
        Chat(title(chat, "name") or title(chat, "type").replace("_", " "), _messages(entries))
        for chat in listed or [document]
        if (entries := messages_with(chat, "type", "from", "text"))
    ]
    return found or None


def _messages(entries: list[object]) -> Iterator[Message]:
    people = Namesakes()
    for entry in _Entry.each(entries):
        if entry.type != "service":
            spans = entry.text if isinstance(entry.text, list) else [entry.text or ""]
            text = "".join(span if isinstance(span, str) else span.text for span in spans)
            yield people.name(entry.from_id, entry.from_ or "Deleted Account"), text
