"""Converted models in the user's cache folder: built once, atomically and under a lock."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from tactful.runtimes.hub import disk_errors

# Part of every file's key: raise it when gguf_convert writes something different.
CONVERTER_VERSION = 1


def cached_gguf(
    folder: Path, name: str, ingredients: list[object], build: Callable[[Path], None]
) -> Path:
    """The file that `build` makes from `ingredients`. One that has been damaged is made again."""
    key = hashlib.sha256(repr([CONVERTER_VERSION, *ingredients]).encode()).hexdigest()[:12]
    target = folder / f"{name}-{key}.gguf"
    receipt, partial = target.with_suffix(".sha256"), target.with_suffix(".partial")

    def whole() -> bool:
        return (
            target.exists()
            and receipt.exists()
            and receipt.read_bytes() == digest(target).encode()
        )

    if whole():
        return target
    with disk_errors(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_suffix(".lock")):
            if not whole():
                try:
                    build(partial)
                    receipt.write_bytes(digest(partial).encode())
                    partial.replace(target)
                finally:
                    partial.unlink(missing_ok=True)
    return target


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
