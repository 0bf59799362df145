"""An argument that is a file, standard input or the text itself."""

import os
import re
import sys
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from tactful.errors import InputError

Source = Annotated[str, Argument(help="A file, - for standard input, or the text itself.")]
_FILE_NAME = re.compile(
    r"\S*([/\\]\S*|\.[a-z]+)|.*\.(txt|jsonl?|[ct]sv|zip|eml|md|jpe?g|png|hei[cf]|webp|mp4|mov)",
    re.IGNORECASE,
)


def content(source: str) -> Any:
    """An argument that looks like a file's name is never taken for a message."""
    if source == "-":
        return sys.stdin.buffer
    is_path = os.path.exists(source) or _FILE_NAME.fullmatch(source)  # noqa: PTH110
    return Path(source) if is_path else source


def short_text(source: str) -> str:
    from tactful.engine.requests import MAX_DRAFT

    given = content(source)
    return (
        given if isinstance(given, str) else _text(_start(source, MAX_DRAFT * 4), source, MAX_DRAFT)
    )


def subject(source: str) -> str | bytes:
    """A text, or a picture's bytes."""
    from tactful.engine.requests import MAX_ARTICLE
    from tactful.pictures.limits import MAX_BYTES

    if isinstance(given := content(source), str):
        return given
    raw = _start(source, MAX_BYTES)
    # Every photo and video has a zero byte near its start. So has UTF-16, which is refused as text.
    is_picture = b"\0" in raw[:1024] and not raw.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    return raw if is_picture else _text(raw, source, MAX_ARTICLE)


def _start(source: str, most: int) -> bytes:
    """Enough to be over the limit, so that a huge file is refused without being read."""
    given = content(source)
    try:
        with given.open("rb") if isinstance(given, Path) else given as file:
            return bytes(file.read(most + 4))
    except OSError as error:
        raise InputError(f"Cannot read {source}: {error.strerror}.", "Check the path.") from error


def _text(raw: bytes, source: str, most: int) -> str:
    try:
        return raw[: most * 4 + 4].decode(
            "utf-8-sig", "strict" if len(raw) <= most * 4 else "replace"
        )
    except UnicodeDecodeError as error:
        raise InputError(f"{source} is not UTF-8 text.", "Save it as UTF-8.") from error
