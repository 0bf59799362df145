"""Which format a text is in, judged by its content alone."""

import re

from tactful.chats import json_formats, text_formats
from tactful.chats.chat import Chat, NotUnderstoodError

_DOCUMENT = re.compile(r"\s*+(?:<!doctype html|<html|<\?xml|%PDF-|\{\\rtf)", re.IGNORECASE)


def recognise(text: str) -> list[Chat] | None:
    """The chats in a text, or None if it is prose."""
    if _DOCUMENT.match(text):
        raise NotUnderstoodError(
            "This is a web page or a document, not chat text.",
            "Export the chat again as JSON or text, or open this and copy the messages.",
        )
    if json_formats.is_json(text):
        return json_formats.chats(json_formats.parse(text))
    return text_formats.chats(text)
