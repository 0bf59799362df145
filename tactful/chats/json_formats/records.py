"""Any JSON list, or JSON Lines, of records with a speaker and a text. Tactful writes one itself."""

from tactful.chats import columns
from tactful.chats.chat import Chat
from tactful.chats.json_formats.schema import Schema, member


class _Row(Schema):
    chat: str | None
    speaker: str | None
    text: str | None


def chats(document: object) -> list[Chat] | None:
    inner = document.values() if isinstance(document, dict) else []
    for records in (document, *inner, [document]):
        if isinstance(records, list) and (found := _chats(records)) is not None:
            return found
    return None


def _chats(records: list[object]) -> list[Chat] | None:
    keys = {key for record in records if isinstance(record, dict) for key in record}
    found = columns.find(sorted(keys))
    if not found:
        return None
    rows = _Row.each(
        [
            {field: key and member(record, key) for field, key in found._asdict().items()}
            for record in records
        ]
    )
    return found.chats((row.chat or "", row.speaker or "", row.text or "") for row in rows)
