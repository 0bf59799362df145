"""How much the server takes, route by route. The library, with no strangers to fear, takes more."""

from collections.abc import Sequence
from typing import NamedTuple

from tactful.chats import Turn
from tactful.errors import TooLargeError

MB = 2**20
MAX_TURNS = 10_000
MAX_MESSAGE = 100_000
MAX_NAME = 500
MAX_PASTED = 1_000_000


class Limit(NamedTuple):
    body: int
    at_once: int | None = 64
    """Requests in progress. It bounds the work that is done outside the model's queue."""


SHORT_TEXT = Limit(MB)
CONVERSATION = Limit(4 * MB)
MAX_SENT_PICTURE = 48_000_000
PICTURE = Limit(64 * MB, 4)  # In base64.
ROUTES = {
    "suggest": CONVERSATION._replace(at_once=None),
    "rewrite": CONVERSATION,
    "timeline": CONVERSATION,
    "caption": PICTURE,
    "describe": PICTURE,
    "score": PICTURE,
    "annotate": Limit(9 * MB, 8),
    "read": Limit(64 * MB, 8),
}
UPLOAD = Limit(2048 * MB, 8)  # A zip's media count here, though they are never unpacked.
PAGE = Limit(16 * MB, None)


def limit_for(job: str | None, *, upload: bool) -> Limit:
    """`job` is None for a route that is not one of the API's jobs."""
    if job is None:
        return PAGE
    return UPLOAD if upload and job == "read" else ROUTES.get(job, SHORT_TEXT)


def check_conversation(turns: Sequence[Turn], pasted: str) -> None:
    for what, size, most, unit in [
        ("turns", len(turns), MAX_TURNS, "messages"),
        ("A message", max((len(t.text) for t in turns), default=0), MAX_MESSAGE, "characters"),
        ("A name", max((len(t.speaker) for t in turns), default=0), MAX_NAME, "characters"),
        ("text", len(pasted), MAX_PASTED, "characters"),
    ]:
        if size > most:
            raise TooLargeError(f"{what} is over {most:,} {unit}.", "Send only the latest part.")
