"""Text copied from Teams: "[Yesterday 3:05 PM] Name", then the indented message."""

import re
from collections.abc import Iterator

from tactful.chats.text_formats.layout import Header, Layout
from tactful.chats.text_formats.stamps import BRACKETED, SPACE

_HEADER = re.compile(
    rf"^[\u200b\u200e]?{BRACKETED}{SPACE}(?P<name>[^\n:：]{{1,80}})$(?:\n{SPACE}++)?", re.MULTILINE
)
_REACTIONS_AND_LINK = re.compile(
    r"^(?: ?(?:like|heart|laugh|surprised|sad|angry) \d{1,3}){1,6}$"
    r"|^<https://teams\.microsoft\.com/l/message/[^\s>]*+>$",
    re.MULTILINE,
)


def _headers(text: str) -> Iterator[Header]:
    return (Header(*line.span(), line["name"]) for line in _HEADER.finditer(text))


def _words(header: str, body: str) -> str:
    indent = header.partition("\n")[2]
    return _REACTIONS_AND_LINK.sub("", body.replace(f"\n{indent}", "\n"))


LAYOUT = Layout(_headers, _words)
