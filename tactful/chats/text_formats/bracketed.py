"""Lines of the form "[STAMP] Name: text".

WhatsApp exports them on iOS, and WhatsApp Web and Telegram copy them. Nothing in a line says
which app wrote it, so one reader serves all three.
"""

import re
from collections.abc import Iterator
from itertools import islice

from tactful.chats import wording
from tactful.chats.chat import APP_MARK
from tactful.chats.markers import without_bracketed_media
from tactful.chats.text_formats import stamped_lines
from tactful.chats.text_formats.layout import Header, Layout
from tactful.chats.text_formats.stamps import BRACKETED, SPACE
from tactful.chats.text_formats.whatsapp_placeholders import without_placeholders

_HEADER = stamped_lines.pattern(rf"{BRACKETED}{SPACE}?(?:- )?")
_APP_NOTE = re.compile(rf"{APP_MARK}<[^<>\n]{{1,200}}>")
_DOCUMENT = re.compile(r"(?:•|\.(?:pdf|docx?|xlsx?|pptx?|txt|csv|zip|epub|pages|rtf|od[tsp]))\Z")


def _headers(text: str) -> Iterator[Header]:
    opening = list(islice(stamped_lines.headers(_HEADER, text), 100))
    # Teams uses the same brackets, but puts no colon after its names.
    if 2 * sum(header.speaker is not None for header in opening) >= len(opening):
        yield from stamped_lines.headers(_HEADER, text)


def _words(header: str, body: str) -> str:
    if APP_MARK in body:
        body = _without_app_text(body, has_media=header.startswith(APP_MARK))
    if body.startswith("["):
        body = without_bracketed_media(body)
    return without_placeholders(body)


def _without_app_text(body: str, has_media: bool) -> str:
    """iOS also marks the start of the header when the entry carries media."""
    last_note = body[-60:].rpartition(APP_MARK)[2]
    if has_media or _APP_NOTE.match(body) or wording.is_phrase(last_note, "whatsapp", "notices"):
        before, _, rest = body.partition(APP_MARK)
        before = "" if _DOCUMENT.search(before.rstrip()[-8:].lower()) else before.rstrip()
        body = before + "".join(rest.partition("\n")[1:])
    return "" if body.startswith(APP_MARK) else _APP_NOTE.sub("", body).strip()


LAYOUT = Layout(_headers, _words)
