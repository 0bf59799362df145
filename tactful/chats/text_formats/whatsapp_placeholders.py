"""What WhatsApp writes for media, edits and deletions, where only the wording can tell."""

import re
from functools import cache

from tactful.chats import wording
from tactful.chats.chat import APP_MARK

_OPENING = 4
_NOTE = re.compile(r"<([^<>\n]{2,200})>\Z")
_ATTACHMENT = re.compile(r"(?P<file>.{1,200}\.\w{0,5}) ?[(（](?P<note>[^()]{2,40})[)）]")
_WHATSAPP_FILE = re.compile(r"[A-Z]{3}-\d{8}-WA\d")
_MAP_LINK = re.compile(r"[^:\n]{2,20}: https://maps\.google\.com/\?q=[-\d.,]{1,60}")


def without_placeholders(body: str) -> str:
    body = body.replace(APP_MARK, "")
    # Nearly every message of a long export leaves here.
    if not (
        ">" in body or ")" in body or "）" in body or body[:_OPENING].casefold() in _openings()
    ):
        return "" if "//maps." in body and _MAP_LINK.fullmatch(body) else body
    note = _NOTE.search(body[-80:])
    if note and wording.mentions(note[1], "whatsapp", "edited"):
        body = body.removesuffix(note[0]).rstrip()
    first, _, caption = body.partition("\n")
    if _is_omitted_media(first):
        return caption
    if file := _attached_file(first):
        # A document's name is repeated where the caption would be.
        return "" if caption == file else caption
    if first.endswith(":") and wording.is_phrase(first[:-1], "whatsapp", "poll"):
        return caption.partition("\n")[0]
    return "" if wording.is_phrase(body, "whatsapp", "notices") else body


@cache
def _openings() -> frozenset[str]:
    phrases = wording.phrases("whatsapp", "notices") | wording.phrases("whatsapp", "poll")
    return frozenset(phrase[:_OPENING] for phrase in phrases)


def _is_omitted_media(line: str) -> bool:
    """People type "<sigh>" too, so angle brackets alone are not enough."""
    note = _NOTE.fullmatch(line)
    if not note or (line[1].islower() and ":" not in line):
        return False
    unlisted_language = " " in line and not line.isascii() and line[1].isalpha()
    return unlisted_language or wording.mentions(note[1], "whatsapp", "omitted")


def _attached_file(line: str) -> str | None:
    found = _ATTACHMENT.fullmatch(line)
    if found and (
        _WHATSAPP_FILE.match(line) or wording.is_phrase(found["note"], "whatsapp", "attached")
    ):
        return found["file"]
    return None
