"""What most text formats share: a header opens a message, which runs to the next header."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from tactful.chats import wording
from tactful.chats.chat import Chat, Message
from tactful.chats.conversation import UNNAMED


class Header(NamedTuple):
    start: int
    end: int
    speaker: str | None
    """None for a line that the app wrote."""


class Claim(NamedTuple):
    """A format's case for a text. The lowest wins."""

    doubtful: bool
    start: int


@dataclass(frozen=True)
class Layout:
    headers: Callable[[str], Iterable[Header]]
    words: Callable[[str, str], str]
    """Takes a header's text and its body, and gives what the person wrote."""
    convincing: int = 2
    """With fewer headers than this, they may be the title above some other format."""

    def claim(self, sample: str) -> Claim | None:
        headers = list(self.headers(sample))
        if not any(header.speaker for header in headers):
            return None
        start = headers[0].start
        # One header in the middle of prose is a quotation or a coincidence.
        if len(headers) == 1 and sample[:start].strip():
            return None
        return Claim(len(headers) < self.convincing, start)

    def chats(self, text: str) -> list[Chat]:
        return [Chat("", self._messages(text))]

    def _messages(self, text: str) -> Iterator[Message]:
        words, headers = self.words, iter(self.headers(text))
        last = Header(len(text), len(text), None)
        start, end, speaker = next(headers, last)
        if not _is_title(text[:start]):
            yield UNNAMED, text[:start]
        for following in chain(headers, [last]):
            if speaker is not None:
                yield speaker, words(text[start:end], text[end : following.start].strip())
            start, end, speaker = following


def _is_title(opening: str) -> bool:
    """Whether text above the first header is a heading, rather than the tail of a message."""
    opening = opening.strip()
    return (
        len(opening) < 300
        and sum(bool(line.strip()) for line in opening.split("\n")) <= 3
        and not opening[:1].islower()
        and not opening.endswith(tuple(".?!…。？！؟"))
        and wording.phrases("labels", "pronouns").keys().isdisjoint(opening.casefold().split())
    )


def after_blank_line(text: str, start: int) -> bool:
    above = text[max(0, start - 80) : start].removesuffix("\n").rpartition("\n")[2]
    return not above.strip()
