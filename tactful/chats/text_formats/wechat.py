"""Text copied from WeChat on a Mac: "Name 2026/03/18 20:41", then the message.

On Windows it copies "Name:" on a line of its own, which named_lines reads.
"""

import re

from tactful.chats.markers import without_bracketed_media
from tactful.chats.text_formats import timed_names
from tactful.chats.text_formats.layout import Layout
from tactful.chats.text_formats.stamps import DATED, SPACE

_HEADER = re.compile(
    rf"^(?P<name>[^\n:：]{{1,50}}?){SPACE}{{1,3}}(?=\d)(?P<stamp>{DATED}[^\d\n]{{0,8}})$",
    re.MULTILINE,
)

LAYOUT = Layout(
    lambda text: timed_names.headers(_HEADER.finditer(text)),
    lambda _, body: without_bracketed_media(body),
)
