"""Text copied from Discord: "Name — Today at 8:03 AM", then the lines of its group."""

import re

from tactful.chats.markers import is_media, without_edit_notes
from tactful.chats.text_formats import timed_names
from tactful.chats.text_formats.layout import Layout
from tactful.chats.text_formats.stamps import CLOCK, RELATIVE, SPACE

_BADGE = r"\n(?:APP|BOT|OP|Role icon, [^\n]{1,60})"
_HEADER = re.compile(
    rf"^(?P<name>[^\n]{{1,60}}?)(?:{_BADGE}){{0,3}}\s{{1,2}}[—–]\s{{1,2}}(?P<stamp>{RELATIVE})$",
    re.MULTILINE,
)
_GROUPED_TIME = re.compile(rf"^\[[^\d\n]{{0,6}}{CLOCK}[^\d\n]{{0,8}}\]{SPACE}?\n?", re.MULTILINE)


def _words(_: str, body: str) -> str:
    lines = without_edit_notes(_GROUPED_TIME.sub("", body)).split("\n")
    return "\n".join(line for line in lines if line.islower() or not is_media(line))


LAYOUT = Layout(lambda text: timed_names.headers(_HEADER.finditer(text)), _words)
