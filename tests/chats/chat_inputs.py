"""Building inputs for the readers, and comparing what comes out."""

import io
import json
import zipfile

from tactful.chats import read


def said(source: str | bytes, chat: str | None = None) -> list[tuple[str, str]]:
    return [(turn.speaker, turn.text) for turn in read(source, chat).turns]


def zipped(members: dict[str, object], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in members.items():
            raw = content if isinstance(content, str | bytes) else json.dumps(content)
            archive.writestr(name, raw)
    return buffer.getvalue()
