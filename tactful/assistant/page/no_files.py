"""Gradio downloads any input that is shaped like a file. The page has no such input."""

import json
from contextlib import suppress
from typing import Any

from fastapi import Depends, HTTPException, Request


def _not_a_file(value: dict[str, Any]) -> dict[str, Any]:
    if "path" in value:
        raise HTTPException(422, "The page takes no files.")
    return value


async def _refuse_files(request: Request) -> None:
    if request.method == "POST":
        with suppress(ValueError):  # Gradio refuses what is not JSON.
            json.loads(await request.body(), object_hook=_not_a_file)


NO_FILES = {"dependencies": [Depends(_refuse_files)]}
