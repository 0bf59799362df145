"""A photo or a short video in, a few small upright frames out. The content tells which it is."""

from pathlib import Path

from PIL.Image import Image

from tactful.errors import InputError, TooLargeError
from tactful.pictures.limits import MAX_BYTES
from tactful.pictures.photo import open_photo


def read_picture(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)  # Enough to be refused.
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.", "Check the path.") from error


def frames(picture: bytes) -> list[Image]:
    if len(picture) > MAX_BYTES:
        raise TooLargeError(f"The file is over {MAX_BYTES // 10**6} MB.", "Shrink or trim it.")
    if photo := open_photo(picture):
        return [photo]
    from tactful.pictures.video import open_video

    if sampled := open_video(picture):
        return sampled
    raise InputError(
        "This file is neither a photo nor a video.",
        "Use a JPEG, HEIC, PNG, WebP, AVIF, GIF, BMP or TIFF photo, or an MP4, MOV, WebM or AVI.",
    )
