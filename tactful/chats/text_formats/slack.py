"""Text copied from Slack: a name, its time below or beside it, then the message."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tactful.chats.markers import without_edit_notes
from tactful.chats.text_formats import stamps, timed_names
from tactful.chats.text_formats.labels import Likeness, likeness
from tactful.chats.text_formats.layout import Header, Layout, after_blank_line
from tactful.chats.text_formats.stamps import CLOCK, RELATIVE, SPACE

_EMOJI = r":[\w+'-]{1,40}:"
_NAME = r"^(?P<name>[^\s][^\n]{0,59}?)"
_STAMP = rf"(?P<stamp>{RELATIVE})$"
_SPACED = re.compile(
    rf"{_NAME}(?:{SPACE}?(?:\n(?:APP|{_EMOJI})?{SPACE}{{1,8}}|{SPACE}{{2}})|{SPACE}(?=\[)){_STAMP}",
    re.MULTILINE,
)
_FLUSH = re.compile(rf"{_NAME}\n(?=\S){_STAMP}", re.MULTILINE)
"""The same header after an editor has trimmed each line. Newer Teams copies like this too."""

_BARE_TIME = re.compile(
    rf"^ {{0,8}}(?P<stamp>\[?[^\d\s]{{0,4}} ?{CLOCK}[^\d\n]{{0,8}})\n(?=[^\n])", re.MULTILINE
)
_TRIMMINGS = re.compile(
    rf"^(?:{_EMOJI}){{1,2}}\n\d{{1,3}}$|^\d{{1,4}} repl(?:y|ies)$|^.{{0,60}}View thread$",
    re.MULTILINE,
)


def _headers(text: str) -> Iterator[Header]:
    named = timed_names.headers(_named(text, _SPACED))
    if not named and len(flush := _named(text, _FLUSH)) > 1:
        named = timed_names.headers(flush)
    for header, following in pairwise([*named, Header(len(text), len(text), None)]):
        yield header
        yield from _continuations(text, header, following.start)


def _named(text: str, header: re.Pattern[str]) -> list[re.Match[str]]:
    """The last line of a message, above a bare time, can look like a name above its time."""
    lines = timed_names.timed(header.finditer(text))
    sure = {line["name"] for line in lines if after_blank_line(text, line.start())}
    no_gaps, indented = len(sure) < 2, header is _SPACED
    kept: list[re.Match[str]] = []
    for line in lines:
        opens_a_body = kept and not text[kept[-1].end() : line.start()][:80].strip()
        name_like = likeness(line["name"]) >= Likeness.NAME and not line["name"].islower()
        if line["name"] in sure or no_gaps + indented + (name_like and not opens_a_body) >= 2:
            kept.append(line)
    return kept


def _continuations(text: str, header: Header, stop: int) -> Iterator[Header]:
    """A bare time starts another message by the same speaker, unless it is a message itself."""
    end = header.end + 1
    for line in _BARE_TIME.finditer(text, end, stop):
        if line.start() > end and stamps.is_plain(line["stamp"]):
            end = line.end()
            yield Header(line.start(), end, header.speaker)


LAYOUT = Layout(_headers, lambda _, body: without_edit_notes(_TRIMMINGS.sub("", body)))
