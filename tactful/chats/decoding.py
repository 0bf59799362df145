"""Bytes or pasted text in, the text that the readers expect out."""

import re

from tactful.chats.chat import OTHER_MARKS, NotUnderstoodError
from tactful.chats.limits import check_size

_OTHER_MARKS = re.compile(f"[{OTHER_MARKS}]")


def decode(data: bytes) -> str:
    check_size(len(data))
    try:
        text = data.decode("utf-8")
    except UnicodeDecodeError:
        raise _not_text() from None
    if "\0" in text:
        raise _not_text()
    return normalise(text)


def normalise(text: str) -> str:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return text if text.isascii() else _OTHER_MARKS.sub("", text)


def _not_text() -> NotUnderstoodError:
    return NotUnderstoodError(
        "This file is not UTF-8 text.",
        "If it is a chat, open it in a text editor and save it with the encoding UTF-8.",
    )
