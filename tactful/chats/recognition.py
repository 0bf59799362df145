"""Which format a text is in, judged by its content alone."""

import re
from contextlib import suppress

from tactful.chats import json_formats, text_formats
from tactful.chats.chat import Chat, NotUnderstoodError
from tactful.errors import InputError

_DOCUMENT = re.compile(r"\s*+(?:<!doctype html|<html|<\?xml|%PDF-|\{\\rtf)", re.IGNORECASE)
_FENCE = re.compile(r"\s*+```\w{0,20}\n")
_TITLE_ABOVE_JSON = re.compile(r"(?:[^\n]{0,200}\n){1,4}?(?=[\s\[]{0,40}\{)")


def recognise(text: str) -> list[Chat] | None:
    """The chats in a text, or None if it is prose."""
    if (fence := _FENCE.match(text)) and text.count("```") == 2 and text.rstrip().endswith("```"):
        text = text[fence.end() :].rstrip().removesuffix("```")
    if _DOCUMENT.match(text):
        raise NotUnderstoodError(
            "This is a web page or a document, not chat text.",
            "Export the chat again as JSON or text, or open this and copy the messages.",
        )
    if json_formats.is_json(text):
        return json_formats.chats(json_formats.parse(text))
    if title := _TITLE_ABOVE_JSON.match(text):
        # If the rest is not a whole export, it is only a message that quotes some JSON.
        with suppress(InputError):
            return json_formats.chats(json_formats.parse(text[title.end() :]))
    return text_formats.chats(text)
