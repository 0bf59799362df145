"""WhatsApp's export from Android: "22/06/2026, 19:04 - Name: text"."""

from functools import partial

from tactful.chats.text_formats import stamped_lines
from tactful.chats.text_formats.layout import Layout
from tactful.chats.text_formats.stamps import DATED, SPACE
from tactful.chats.text_formats.whatsapp_placeholders import without_placeholders

_HEADER = stamped_lines.pattern(rf"(?P<stamp>{DATED})[^\d\n:：\]]{{0,20}}?{SPACE}[-–—]{SPACE}")

LAYOUT = Layout(partial(stamped_lines.headers, _HEADER), lambda _, body: without_placeholders(body))
