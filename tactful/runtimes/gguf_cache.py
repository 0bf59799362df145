"""Converted models in the user's cache folder: built once, atomically and under a lock."""

import hashlib
import zlib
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
    receipt, partial = target.with_suffix(".crc"), target.with_suffix(".partial")

    def whole() -> bool:
        return target.exists() and receipt.exists() and receipt.read_bytes() == checksum(target)

    if whole():
        return target
    with disk_errors(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_suffix(".lock")):
            if not whole():
                try:
                    build(partial)
                    receipt.write_bytes(checksum(partial))
                    partial.replace(target)
                finally:
                    partial.unlink(missing_ok=True)
    return target


def checksum(path: Path) -> bytes:
    """Every start reads this, and a CRC is four times as fast as a hash."""
    crc = 0
    with path.open("rb") as file:
        while block := file.read(2**20):
            crc = zlib.crc32(block, crc)
    return b"%d" % crc


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
