"""The one way in: any source to a Conversation."""

import io
from pathlib import Path
from typing import BinaryIO

from tactful.chats import archive
from tactful.chats.chat import Chat, tidy_text
from tactful.chats.conversation import UNNAMED, Conversation
from tactful.chats.decoding import decode, normalise
from tactful.chats.limits import MAX_BYTES, check_size
from tactful.chats.recognition import recognise
from tactful.chats.selection import choose
from tactful.errors import InputError


def read(source: str | bytes | Path | BinaryIO, chat: str | None = None) -> Conversation:
    """Read pasted text (a str, never a path) or an export, recognising the format by content.

    `chat` picks one from an export that holds several. Raises InputError, or its subclasses
    TooLargeError and SeveralChatsError.
    """
    return choose(_chats(source), chat).conversation()


def _chats(source: str | bytes | Path | BinaryIO) -> list[Chat]:
    if isinstance(source, str):
        check_size(len(source))
        return _text_chats(normalise(source))
    if isinstance(source, Path):
        return _file_chats(source)
    if isinstance(source, bytes):
        return _stream_chats(io.BytesIO(source))
    return _stream_chats(source)


def _file_chats(path: Path) -> list[Chat]:
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder.", "Choose the chat file in it, or zip it.")
        with path.open("rb") as stream:
            return _stream_chats(stream)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.", "Check the path.") from error


def _stream_chats(stream: BinaryIO) -> list[Chat]:
    if not stream.seekable():
        piped = stream.read(MAX_BYTES + 1)
        check_size(len(piped))
        stream = io.BytesIO(piped)
    start = stream.tell()
    if stream.read(4) in archive.SIGNATURES:
        return archive.chats(stream)
    check_size(stream.seek(0, io.SEEK_END) - start)
    stream.seek(start)
    return _text_chats(decode(stream.read(MAX_BYTES + 1)))


def _text_chats(text: str) -> list[Chat]:
    chats = recognise(text)
    if chats is not None:
        return chats
    if not tidy_text(text):
        raise InputError("There is nothing to read.", "Paste a conversation or choose a file.")
    return [Chat("", [(UNNAMED, text)])]
