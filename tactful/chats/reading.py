import re
from pathlib import Path
from typing import BinaryIO

from tactful.chats.conversation import UNNAMED, Conversation, Turn
from tactful.errors import InputError


def read(source: str | bytes | Path | BinaryIO, chat: str | None = None) -> Conversation:
    if isinstance(source, Path):
        source = source.read_bytes()
    if not isinstance(source, str | bytes):
        source = source.read()
    text = (source if isinstance(source, str) else source.decode("utf-8-sig")).strip()
    if not text:
        raise InputError("There is nothing to read.", "Paste a conversation or choose a file.")
    parts = re.split(r"^(\w[\w ]{0,30}): ", text, flags=re.M)
    if parts[0]:
        return Conversation(turns=[Turn(speaker=UNNAMED, text=text)])
    pairs = zip(parts[1::2], parts[2::2], strict=True)
    return Conversation(turns=[Turn(speaker=name, text=body.strip()) for name, body in pairs])
