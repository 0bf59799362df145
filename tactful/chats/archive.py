"""Zipped exports. Only members that can hold chat text are opened, and only in memory."""

import re
import zipfile
import zlib
from collections import defaultdict
from pathlib import PurePosixPath
from typing import BinaryIO

from tactful.chats import json_formats
from tactful.chats.chat import Chat, NotUnderstoodError
from tactful.chats.decoding import decode
from tactful.chats.json_formats import messenger, slack
from tactful.chats.limits import check_size
from tactful.chats.recognition import recognise
from tactful.errors import InputError, TooLargeError

SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")

_TEXT_SUFFIXES = {".txt", ".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".eml"}
_PART = re.compile(r"(?:\d{4}-\d\d-\d\d|message_\d+)\.json")
"""Slack splits a channel into a file a day, and Meta a thread into numbered files."""

Members = dict[PurePosixPath, bytes]


def chats(stream: BinaryIO) -> list[Chat]:
    members = _text_members(stream)
    groups: defaultdict[PurePosixPath, list[PurePosixPath]] = defaultdict(list)
    for path in members:
        groups[path.parent if _PART.fullmatch(path.name) else path].append(path)
    slack_names = _slack_names(members)
    found: list[tuple[PurePosixPath, Chat]] = []
    failures: list[InputError] = []
    for place, paths in groups.items():
        try:
            texts = [decode(members[path]) for path in paths]
            inside = recognise(texts[0]) if place in paths else _joined(texts, slack_names)
            found += [(place, chat) for chat in inside or []]
        except NotUnderstoodError as error:
            # Exports also hold settings files, and documents that were sent as attachments.
            failures.append(error)
        except TooLargeError:
            raise
        except InputError as error:
            raise InputError(f"{place} in this zip: {error.message}", error.hint) from error
    if not found:
        raise failures[0] if failures else NotUnderstoodError("This zip holds no chat.")
    if len(found) == 1:
        return [found[0][1]]
    return [Chat(chat.name or place.name, chat.messages) for place, chat in found]


def _text_members(stream: BinaryIO) -> Members:
    try:
        with zipfile.ZipFile(stream) as archive:
            entries = {PurePosixPath(entry.filename): entry for entry in archive.infolist()}
            paths = [path for path in entries if _holds_text(path)]
            # Beside iOS's transcript, every other file is an attachment.
            paths = [path for path in paths if path.name == "_chat.txt"] or paths
            check_size(sum(entries[path].file_size for path in paths))
            return {path: _inflate(archive, entries[path]) for path in paths}
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise InputError(
            "This zip is damaged or locked with a password.",
            "Export it again, or unzip it and choose the chat file.",
        ) from error


def _holds_text(path: PurePosixPath) -> bool:
    return path.suffix.lower() in _TEXT_SUFFIXES and not path.name.startswith("._")


def _inflate(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    # zipfile bounds its memory only for these two methods, and only when given a size to read.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(
            "This zip uses an unusual kind of compression.", "Unzip it and choose the chat file."
        )
    with archive.open(entry) as member:
        return member.read(entry.file_size + 1)


def _slack_names(members: Members) -> dict[str, str]:
    for path, data in members.items():
        if path.name == "users.json":
            return slack.user_names(json_formats.parse(decode(data)))
    return {}


def _joined(parts: list[str], slack_names: dict[str, str]) -> list[Chat]:
    documents = [json_formats.parse(part) for part in parts]
    return (
        slack.joined(documents, slack_names)
        or messenger.joined(documents)
        or [chat for document in documents for chat in json_formats.chats(document)]
    )
