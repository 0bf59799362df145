"""What cannot be read gets one clear line, and quickly."""

import io
import os
import struct
import subprocess
import sys
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from chat_inputs import zipped

from tactful.chats import MAX_BYTES, read
from tactful.errors import InputError, TooLargeError


def declaring(size: int, archive: bytes) -> bytes:
    """The zip, with its one member claiming to inflate to `size`."""
    field = archive.index(b"PK\1\2") + 24
    return archive[:field] + struct.pack("<I", size) + archive[field + 4 :]


REFUSALS: dict[str, tuple[str | bytes, str]] = {
    "empty": (b"", "nothing to read"),
    "blank": (" \n\u200e", "nothing to read"),
    "image": (b"\x89PNG\r\n\x1a\n\0\0", "not UTF-8 text.*Expected a WhatsApp export"),
    "utf-16": ("Sam: hi".encode("utf-16"), "save it with the encoding UTF-8"),
    "utf-16 without a mark": ("Sam: hi".encode("utf-16-le"), "not UTF-8"),
    "latin-1": ("Zoë: hi".encode("latin-1"), "not UTF-8"),
    "html": ("<!DOCTYPE html><html>", "again as JSON"),
    "other json": ('{"theme": "dark"}', "not a chat export.*Expected"),
    "empty list": ("[]", "not a chat export"),
    "cut json": ('{"messages": [{"role": "us', "cut short.*line 1"),
    "wrong type": ('[{"role": "user", "content": {"a": 1}}]', "Entry 1.*'content'"),
    "other table": (b"id,price\n1,20\n2,30\n", "id, price.*speaker"),
    "open quote": ('speaker,text\nAna,hi\nBo,"oh\nAna,no\n', "Line 3"),
    "bare comma": ("speaker,text,date\nAna,well, no,1/2/26\n", "Line 2"),
    "header only": ("speaker,text\n", "no text messages"),
    "media only": ("1/2/26, 10:00 - Ana: <Media omitted>", "no text messages"),
    "zip of media": (zipped({"a.jpg": "x"}), "holds no chat.*Expected"),
    "cut zip": (zipped({"a.txt": "Sam: hi"})[:-30], "damaged"),
    "lying zip": (declaring(10, zipped({"a.txt": "Sam: hi\n" * 9999})), "damaged"),
    "bzip2 zip": (zipped({"a.txt": "Sam: hi"}, zipfile.ZIP_BZIP2), "Unzip it"),
}


@pytest.mark.parametrize("kind", REFUSALS)
def test_a_refusal_is_one_line_with_a_hint(kind: str) -> None:
    source, message = REFUSALS[kind]
    with pytest.raises(InputError, match=message) as raised:
        read(source)
    assert raised.value.hint
    assert "\n" not in str(raised.value)


def test_a_missing_file_and_a_folder_are_named(tmp_path: Path) -> None:
    with pytest.raises(InputError, match=r"Cannot read .*gone\.txt"):
        read(tmp_path / "gone.txt")
    with pytest.raises(InputError, match="is a folder"):
        read(tmp_path)


def test_a_str_is_never_opened_as_a_path() -> None:
    assert read(__file__).turns[0].text == __file__


def test_a_pipe_is_read_even_when_it_carries_a_zip() -> None:
    out, into = os.pipe()
    with os.fdopen(into, "wb") as writer:
        writer.write(zipped({"_chat.txt": "Sam: hi"}))
    with os.fdopen(out, "rb") as reader:
        assert read(reader).turns[0].speaker == "Sam"


def test_a_file_past_the_limit_is_refused_unread(tmp_path: Path) -> None:
    with (tmp_path / "big.txt").open("w+b") as file:
        file.truncate(MAX_BYTES + 1)
        with pytest.raises(TooLargeError, match="200 MB"):
            read(file)


def test_a_zip_that_inflates_past_the_limit_is_refused_unopened() -> None:
    with pytest.raises(TooLargeError, match="200 MB"):
        read(declaring(MAX_BYTES + 1, zipped({"_chat.txt": "Sam: hi"})))


def test_media_does_not_count_towards_the_limit() -> None:
    buffer = io.BytesIO(zipped({"film.mp4": "x"}))
    with zipfile.ZipFile(buffer, "a") as archive:
        archive.writestr("_chat.txt", "Sam: hi")
    assert read(declaring(10 * MAX_BYTES, buffer.getvalue())).turns[0].text == "hi"


@pytest.mark.parametrize("text", ["[" * 100_000, '{"a":' * 101 + "1" + "}" * 101], ids=len)
def test_deep_nesting_is_refused(text: str) -> None:
    with pytest.raises(TooLargeError, match="100 levels"):
        read(text)


@pytest.mark.parametrize(
    "opening",
    [
        *("", "1/2/26, 10:00 - Ana: ", "[1/2/26, 10:00] Ana: ", "Ana — 10:00\n", "Ana\n  10:00\n"),
        *("Ana: ", "From: Ana <a@example.com>\n\n", "speaker,text\nAna,"),
    ],
)
def test_one_very_long_line_takes_time_in_proportion(opening: str) -> None:
    started = time.process_time()
    for filler in (" ", "1", "a", "a: ", "<", "(", ">", "1:11 ", "\u200e"):
        with suppress(InputError):
            read(opening + filler * (100_000 // len(filler)) + "x")
    assert time.process_time() - started < 3


def test_importing_the_readers_loads_nothing_heavy() -> None:
    code = "import sys, tactful.chats; print({'pandas', 'numpy', 'torch'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
