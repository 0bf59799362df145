"""How much Tactful agrees to read. Each limit is far above any real chat."""

from tactful.errors import TooLargeError

MAX_BYTES = 200_000_000
"""Chat text in one input. The media in a zip does not count."""

MAX_DEPTH = 100
"""Levels of nesting in JSON."""


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise TooLargeError(
            f"This holds more than {MAX_BYTES // 1_000_000} MB of text.",
            "Export one chat or a shorter period, or paste the latest messages.",
        )
