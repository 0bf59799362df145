"""Exports in JSON and JSON Lines."""

import json
import re

from tactful.chats.chat import Chat, NotUnderstoodError
from tactful.chats.json_formats import (
    discord,
    messenger,
    messenger_encrypted,
    openai,
    records,
    slack,
    telegram,
)
from tactful.chats.limits import MAX_DEPTH
from tactful.errors import InputError, TooLargeError

_FORMATS = (telegram, messenger, messenger_encrypted, slack, discord, openai, records)
_OPENING = re.compile(r'[\s\[]*+(?:\{\s*+["}]|(?<=\[)\]\s*+\Z)|\s*+\[{20}')
_SPACE = re.compile(r"\s*")


def is_json(text: str) -> bool:
    """Brackets alone do not tell: timestamps and "[sigh]" open with one too."""
    return bool(_OPENING.match(text))


def parse(text: str) -> object:
    """One document, or the list of documents in JSON Lines."""
    decoder = json.JSONDecoder(strict=False)
    documents = []
    position = 0
    try:
        while (space := _SPACE.match(text, position)) and space.end() < len(text):
            document, position = decoder.raw_decode(text, space.end())
            documents.append(document)
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise InputError(
            f"This JSON is damaged or cut short ({error}).", "Export it again, or copy all of it."
        ) from error
    _check_depth(documents)
    return documents[0] if len(documents) == 1 else documents


def chats(document: object) -> list[Chat]:
    if (found := _recognised(document)) is not None:
        return found
    if isinstance(document, list):
        several = [chat for item in document for chat in _recognised(item) or []]
        if several:
            return several
    raise NotUnderstoodError("This JSON is not a chat export that Tactful knows.")


def _recognised(document: object) -> list[Chat] | None:
    return next((found for app in _FORMATS if (found := app.chats(document)) is not None), None)


def _check_depth(level: list[object]) -> None:
    for _ in range(MAX_DEPTH):
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
        if not level:
            return
    raise _too_deep()


def _too_deep() -> TooLargeError:
    return TooLargeError(
        f"This JSON is nested more than {MAX_DEPTH} levels deep.",
        "No chat export is; check that this is the right file.",
    )
