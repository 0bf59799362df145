"""The two ways a thread says who wrote a mail: a block of fields, or "On DATE, Name wrote:"."""

import re
from typing import NamedTuple

from tactful.chats import wording
from tactful.chats.chat import tidy_name
from tactful.chats.text_formats.stamps import CLOCK, DATE

_ADDRESS = re.compile(r"(?<![\w.+'-])[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")
_FIELD = re.compile(
    r"\*{0,2}(?P<key>[^\s:：*][^:：*]{0,39}?)\s?[:：](?!//|\d\d)\*{0,2}(?P<value>.*)"
)
_ZONE = r"\(?(?:GMT|UTC)(?:[+-][\d:]{1,5})?\)?|[+-]\d\d:?\d\d\b"
_WHEN = re.compile(rf"{CLOCK}(?:\s?[AaPp]\.?\s?[Mm]\b\.?)?(?: (?:{_ZONE}))?")
_DAY = re.compile(rf"{DATE}|\b(?:19|20|25)\d\d\b")
_WRAPPING = " \t\"'<>[]()（）,，،*"
_LONGEST_LINE = 400
_MOST_FIELDS = 30


class Sender(NamedTuple):
    name: str
    address: str
    line_count: int
    quotes: bool
    """Whether the mail may follow one level of quoting deeper."""


def sender_at(lines: list[str], number: int) -> Sender | None:
    if not lines[number].strip():
        return None
    return _from_fields(lines, number) or _from_attribution(lines[number : number + 3])


def _from_fields(lines: list[str], number: int) -> Sender | None:
    opening = _FIELD.match(lines[number])
    if not opening:
        return None
    known = _is_known(opening)
    # In a language with no wording here, a block that opens with "Name <address>" is the sender's.
    if not known and not (opening["value"].rstrip().endswith((">", "]")) and "@" in opening[0]):
        return None
    fields, line_count = _block(lines[number : number + _MOST_FIELDS])
    origin = next((field for field in fields if _is_key(field, "from")), None)
    if origin is None:
        dated = any(_WHEN.search(field["value"][:_LONGEST_LINE]) for field in fields[1:])
        if known or len(fields) < 3 or not dated:
            return None
        origin = opening
    name, address = _split_address(origin["value"][:_LONGEST_LINE])
    # "From", "To" and "Date" alone may be a journey.
    if not address and not any(
        _is_key(field, "subject") or _is_key(field, "sent") for field in fields
    ):
        return None
    return Sender(tidy_name(name).strip(_WRAPPING), address, line_count, quotes=False)


def _block(lines: list[str]) -> tuple[list[re.Match[str]], int]:
    fields: list[re.Match[str]] = []
    past_subject = False
    for count, line in enumerate(lines):
        field = _FIELD.match(line)
        if field and past_subject and not (_is_known(field) or "-" in field["key"] or "@" in line):
            return fields, count
        if field:
            fields.append(field)
            past_subject = past_subject or _is_key(field, "subject")
        elif not line.strip() or not (line[0].isspace() or line.endswith((">", "<", ">,"))):
            return fields, count
    return fields, len(lines)


def _is_known(field: re.Match[str]) -> bool:
    return any(_is_key(field, kind) for kind in ("from", "subject", "sent", "fields"))


def _is_key(field: re.Match[str], kind: str) -> bool:
    return wording.fold(field["key"]) in wording.phrases("email", kind)


def _from_attribution(lines: list[str]) -> Sender | None:
    """Gmail wraps a long attribution, so it may take up to three lines."""
    ends = [line.rstrip().endswith((":", "：")) for line in lines]
    if True not in ends:
        return None
    lines = lines[: ends.index(True) + 1]
    if not all(line.strip() and len(line) < _LONGEST_LINE for line in lines):
        return None
    whole = tidy_name(" ".join(lines)).rstrip(":： ")
    before, address = _split_address(whole)
    if len(lines) > 1 and not _wraps(lines):
        return None
    has_verb = wording.mentions(whole, "email", "wrote")
    if not (
        (has_verb and _WHEN.search(whole) and _DAY.search(whole))
        or (address and "<" in whole and (has_verb or _DAY.search(whole)))
    ):
        return None
    name = _without_connectives(_DAY.split(_WHEN.split(before)[-1])[-1])
    return Sender(name, address, len(lines), quotes=True) if name or address else None


def _wraps(lines: list[str]) -> bool:
    """Whether the first line opens the attribution, rather than ends the message above it."""
    rest = " ".join(lines[1:])
    opens = _DAY.search(lines[0]) and (_WHEN.search(lines[0]) or _ADDRESS.search(lines[0]))
    return bool(opens) and not _DAY.search(_ADDRESS.sub("", rest))


def _split_address(text: str) -> tuple[str, str]:
    """The text before the first address, and that address."""
    found = _ADDRESS.search(text)
    if not found:
        return text, ""
    return text[: found.start()].removesuffix("mailto:"), found[0].strip("'").casefold()


def _without_connectives(text: str) -> str:
    """Connectives are matched in their own case, so that "Ha" and "Le" survive as names."""
    words = text.strip(_WRAPPING).split()
    connectives = wording.phrases("email", "connectives")
    for edge in (0, -1):
        while words and (words[edge].strip(_WRAPPING) in connectives or words[edge] == "Uhr"):
            words.pop(edge)
    return " ".join(words).removesuffix("写道").strip(_WRAPPING)
