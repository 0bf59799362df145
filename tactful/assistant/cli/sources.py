"""An argument that is a file, standard input or the text itself."""

import os
import re
import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from tactful.errors import InputError

Source = Annotated[str, Argument(help="A file, - for standard input, or the text itself.")]
_FILE_NAME = re.compile(r"\S*([/\\]\S*|\.[a-z]+)|.*\.(txt|jsonl?|[ct]sv|zip|eml)", re.IGNORECASE)


def content(source: str) -> Any:
    """An argument that looks like a file's name is never taken for a message."""
    if source == "-":
        return sys.stdin.buffer
    is_path = os.path.exists(source) or _FILE_NAME.fullmatch(source)  # noqa: PTH110
    return Path(source) if is_path else source


def short_text(source: str) -> str:
    from tactful.engine.requests import MAX_DRAFT

    given = content(source)
    if isinstance(given, str):
        return given
    try:
        with given.open("rb") if isinstance(given, Path) else given as file:
            # Enough to be over the limit, so that a huge file is refused without being read.
            raw: bytes = file.read(MAX_DRAFT * 4 + 4)
        return raw.decode("utf-8-sig", "strict" if len(raw) <= MAX_DRAFT * 4 else "replace")
    except OSError as error:
        raise InputError(f"Cannot read {source}: {error.strerror}.", "Check the path.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{source} is not UTF-8 text.", "Save it as UTF-8.") from error
