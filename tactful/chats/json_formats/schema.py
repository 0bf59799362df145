"""Recognising a list of messages by its keys, and checking each against its app's schema."""

from collections.abc import Iterator
from typing import Self

from pydantic import BaseModel, ConfigDict, ValidationError

from tactful.errors import InputError


class Schema(BaseModel):
    """The few fields of an app's message that matter here."""

    model_config = ConfigDict(defer_build=True, coerce_numbers_to_str=True)

    @classmethod
    def each(cls, items: list[object]) -> Iterator[Self]:
        for number, item in enumerate(items, 1):
            try:
                yield cls.model_validate(item)
            except ValidationError as error:
                fault = error.errors()[0]
                field = f" in {fault['loc'][0]!r}" if fault["loc"] else ""
                raise InputError(
                    f"Entry {number} of this export has a missing or unexpected value{field}.",
                    "Export the chat again, or paste its messages.",
                ) from error


def member(document: object, *path: str) -> object:
    for key in path:
        document = document.get(key) if isinstance(document, dict) else None
    return document


def title(document: object, *path: str) -> str:
    value = member(document, *path)
    return value if isinstance(value, str) else ""


def messages_with(document: object, *keys: str) -> list[object]:
    """The document's messages, bare or under "messages", if any of them has all the keys."""
    items = document if isinstance(document, list) else member(document, "messages")
    if isinstance(items, list) and any(
        isinstance(item, dict) and all(key in item for key in keys) for item in items
    ):
        return items
    return []
