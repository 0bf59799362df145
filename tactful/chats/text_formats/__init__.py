"""Exports and copied conversations in plain text."""

from collections.abc import Callable
from typing import Protocol

from tactful.chats.chat import Chat
from tactful.chats.text_formats import (
    bracketed,
    discord,
    email,
    named_lines,
    slack,
    table,
    teams,
    telegram,
    wechat,
    whatsapp_android,
)
from tactful.chats.text_formats.layout import Claim


class _Format(Protocol):
    @property
    def claim(self) -> Callable[[str], Claim | None]: ...

    @property
    def chats(self) -> Callable[[str], list[Chat]]: ...


_FORMATS: tuple[_Format, ...] = (
    whatsapp_android.LAYOUT,
    bracketed.LAYOUT,
    teams.LAYOUT,
    telegram.LAYOUT,
    discord.LAYOUT,
    email,
    table,
    wechat.LAYOUT,
    slack.LAYOUT,
    named_lines.LAYOUT,
)
"""From the most distinctive header to the least, which settles ties."""

_SAMPLE = 50_000


def chats(text: str) -> list[Chat] | None:
    """Read a text in the format that starts first, since a message may quote any other format."""
    sample = text.lstrip("\n")[:_SAMPLE]
    claims = {form: claim for form in _FORMATS if (claim := form.claim(sample))}
    if claims:
        return min(claims, key=claims.__getitem__).chats(text)
    table.refuse_unknown_columns(sample)
    return None
