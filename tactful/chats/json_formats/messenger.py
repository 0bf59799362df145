"""Messenger's and Instagram's message_N.json, from Meta's "Download your information"."""

from collections.abc import Iterator

from tactful.chats import wording
from tactful.chats.chat import Chat, Message
from tactful.chats.json_formats.schema import Schema, messages_with, title
from tactful.chats.markers import without_edit_notes


class _Entry(Schema):
    sender_name: str = ""
    timestamp_ms: float = 0
    content: str | None = None
    type: str = "Generic"
    is_unsent: bool = False
    call_duration: float | None = None
    share: object = None


def chats(document: object) -> list[Chat] | None:
    return joined([document]) or None


def joined(parts: list[object]) -> list[Chat]:
    """One chat from the numbered files of a thread."""
    entries = [
        item for part in parts for item in messages_with(part, "sender_name", "timestamp_ms")
    ]
    return [Chat(_repaired(title(parts[0], "title")), _messages(entries))] if entries else []


def _messages(entries: list[object]) -> Iterator[Message]:
    # The file is newest first, which is all that orders messages of the same millisecond.
    oldest_first = list(_Entry.each(entries))[::-1]
    for entry in sorted(oldest_first, key=lambda item: item.timestamp_ms):
        if entry.type in ("Generic", "Share") and not entry.is_unsent:
            sender, text = _repaired(entry.sender_name), _repaired(entry.content or "")
            if entry.call_duration is None and not _is_notice(sender, text, bool(entry.share)):
                yield sender, without_edit_notes(text)


def _is_notice(sender: str, text: str, has_share: bool) -> bool:
    """Meta writes its notices as if the sender had typed them: "Arlo sent an attachment."."""
    for name in (sender, sender.partition(" ")[0]):
        if name and text.startswith(name):
            deed = text.removeprefix(name)
            if has_share and len(deed) < 40 and deed.endswith((".", "。", "।")):
                return True
            if wording.is_phrase(deed, "apps", "meta_deeds"):
                return True
    return wording.is_phrase(text, "apps", "meta_notices")


def _repaired(text: str) -> str:
    """Meta escapes each UTF-8 byte as a character of its own. Text already repaired stays."""
    try:
        return text.encode("latin-1").decode("utf-8")
    except UnicodeError:
        return text
