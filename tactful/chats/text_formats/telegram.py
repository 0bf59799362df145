"""Text copied from Telegram: "Name, [14.03.26 18:02]", then the message."""

import re
from collections.abc import Iterator

from tactful.chats.markers import without_bracketed_media
from tactful.chats.text_formats.layout import Header, Layout
from tactful.chats.text_formats.stamps import BRACKETED, SPACE

_HEADER = re.compile(
    rf"^(?P<name>[^\n]{{1,130}}?)[,，،]{SPACE}?{BRACKETED}:?{SPACE}*+$", re.MULTILINE
)
_MEDIA = re.compile(r"^\[ [^\]\n]{1,200} \]$\n?", re.MULTILINE)
"""Telegram pads its stand-ins for media with spaces, in every language."""


def _headers(text: str) -> Iterator[Header]:
    return (Header(*line.span(), line["name"]) for line in _HEADER.finditer(text))


LAYOUT = Layout(_headers, lambda _, body: without_bracketed_media(_MEDIA.sub("", body)))
