"""What chat apps add to a message on screen: edit notes and stand-ins for media."""

import re

from tactful.chats import wording

_BRACKETED_LINE = re.compile(r"^\[([^\]\n]{1,80})\](?:\n|\Z)", re.MULTILINE)
_LAST_PARENTHESIS = re.compile(r" ?[(（]([^()（）\n]{1,24})[)）] *$", re.MULTILINE)


def without_edit_notes(body: str) -> str:
    """Remove "(edited)" from the end of each line."""
    return _LAST_PARENTHESIS.sub(_unless_edit_note, body)


def without_bracketed_media(body: str) -> str:
    """Remove lines such as "[Photo]". WeChat also writes emoji in brackets, and those stay."""
    return _BRACKETED_LINE.sub(_unless_media, body)


def is_media(text: str) -> bool:
    return wording.is_phrase(text, "apps", "media")


def _unless_edit_note(note: re.Match[str]) -> str:
    return "" if wording.is_phrase(note[1], "apps", "edited") else note[0]


def _unless_media(line: re.Match[str]) -> str:
    return "" if is_media(line[1]) or wording.is_phrase(line[1], "apps", "bracketed") else line[0]
