"""Headers of the form "STAMP Name: ", which WhatsApp and Telegram put before each message."""

import re
from collections.abc import Iterator

from tactful.chats.text_formats.layout import Header
from tactful.chats.text_formats.stamps import SPACE

_ANY_QUOTE = re.compile("[\"“”„«»「」『』'‘‚]")
_DOUBLE_QUOTE = re.compile('["“”„«»「」『』]')
_OPEN_SINGLE_QUOTE = re.compile(r"\s['‘‚][^'’‘]*$")


def pattern(stamp: str) -> re.Pattern[str]:
    """`stamp` must capture the date and time in a group of that name."""
    return re.compile(
        rf"^[\u200e\ufeff \t]{{0,8}}(?=[^\d\n]{{0,30}}\d{{1,4}}(?P<divider>.)){stamp}"
        rf"(?:\u200e?(?:~{SPACE}?)?(?P<name>[^\n]{{1,80}}?)(?::(?:{SPACE}|$)|：))?",
        re.MULTILINE,
    )


def headers(header: re.Pattern[str], text: str) -> Iterator[Header]:
    """One phone writes every stamp alike, so a stamp in another style is part of a message.

    The exception is a style that lasts to the end of the text: two exports joined together.
    """
    first = header.search(text)
    if not first:
        return
    divider, punctuation = first["divider"], _punctuation(first["stamp"])
    strays: list[Header] = []
    for line in header.finditer(text):
        name = line["name"]
        if name and _ANY_QUOTE.search(name) and _is_inside_quotation(line):
            name = None
        found = Header(*line.span(), name)
        if line["divider"] == divider and (name or _punctuation(line["stamp"]) == punctuation):
            strays.clear()
            yield found
        elif name:
            strays.append(found)
    yield from strays


def _punctuation(stamp: str) -> list[str]:
    return re.findall(r"(?<=\d)[^\w\s]", stamp)


def _is_inside_quotation(line: re.Match[str]) -> bool:
    """The colon in 'Ana created group "Trip: Lisbon"' does not end a name."""
    rest = line.string[line.end() : line.end() + 300].partition("\n")[0]
    if _OPEN_SINGLE_QUOTE.search(line["name"]):
        return any(quote in rest for quote in "'’‘")
    return all(len(_DOUBLE_QUOTE.findall(side)) % 2 for side in (line["name"], rest))
