"""Slack's workspace export: a file for each day of a channel, and users.json."""

import re
from collections.abc import Iterator

from tactful.chats.chat import Chat, Message
from tactful.chats.json_formats.schema import Schema, messages_with, title
from tactful.chats.namesakes import Namesakes

_SPOKEN = (None, "bot_message", "file_share", "me_message", "thread_broadcast")
_MARKUP = re.compile(r"<([^<>|]++)(?:\|([^<>]*+))?>")


class _Entry(Schema):
    ts: float
    subtype: str | None = None
    user: str | None = None
    username: str | None = None
    user_profile: object = None
    text: str | None = None


def chats(document: object) -> list[Chat] | None:
    return joined([document], {}) or None


def joined(days: list[object], names: dict[str, str]) -> list[Chat]:
    """One chat from the daily files of a channel."""
    entries = [entry for day in days for entry in messages_with(day, "type", "ts")]
    return [Chat("", _messages(entries, names))] if entries else []


def user_names(users: object) -> dict[str, str]:
    return {title(user, "id"): _name(user) for user in messages_with(users, "id")}


def _messages(items: list[object], known: dict[str, str]) -> Iterator[Message]:
    entries = sorted(_Entry.each(items), key=lambda entry: entry.ts)
    names = known | {
        entry.user: name for entry in entries if entry.user and (name := _name(entry.user_profile))
    }
    people = Namesakes()
    for entry in entries:
        if entry.subtype in _SPOKEN:
            name = names.get(entry.user or "") or entry.username or entry.user or ""
            text = _MARKUP.sub(lambda markup: _shown(markup, names), entry.text or "")
            # Slack escapes only these three, so html.unescape would alter "&copy=1" in a link.
            text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
            yield people.name(entry.user, name), text


def _name(user: object) -> str:
    places = (["real_name"], ["profile", "real_name"], ["display_name"], ["name"])
    return next(filter(None, (title(user, *place) for place in places)), "")


def _shown(markup: re.Match[str], names: dict[str, str]) -> str:
    target, label = markup.groups("")
    match target[0]:
        case "@":
            return f"@{names.get(target[1:]) or label or target[1:]}"
        case "#":
            return f"#{label or target[1:]}"
        case "!":
            return label if "^" in target and label else f"@{target[1:]}"
    return label or target
