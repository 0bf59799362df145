"""Telling "Kofi — Today at 8:03" from "ok — see you at 8:30", where a header has no brackets."""

import re
from collections import Counter
from collections.abc import Iterable

from tactful.chats.text_formats import stamps
from tactful.chats.text_formats.labels import Likeness, likeness
from tactful.chats.text_formats.layout import Header, after_blank_line

_CLOCK = re.compile(stamps.CLOCK)


def headers(candidates: Iterable[re.Match[str]]) -> list[Header]:
    """The candidates, each with a `name` and a `stamp` group, that are headers."""
    lines = timed(candidates)
    if len(lines) == 1 and likeness(lines[0]["name"]) < Likeness.NAME:
        return []
    names = Counter(line["name"] for line in lines)
    spaced_out = any(_is_set_apart(line) for line in lines[1:])
    # A nickname can be any phrase, so one is doubted only where the layout is against it too.
    least = Likeness.POSSIBLE if spaced_out else Likeness.PHRASE
    return [
        Header(*line.span(), line["name"])
        for line in lines
        if names[line["name"]] > 1 or _is_set_apart(line) or likeness(line["name"]) >= least
    ]


def _is_set_apart(line: re.Match[str]) -> bool:
    return "\n" in line[0] or after_blank_line(line.string, line.start())


def timed(candidates: Iterable[re.Match[str]]) -> list[re.Match[str]]:
    """The candidates whose stamp is a time that the app wrote."""
    lines = list(candidates)
    known = {line["name"] for line in lines if stamps.is_plain(line["stamp"])}
    # In a language with no wording here, a stamp on the very first line shows that it is a copy.
    foreign = len(lines) > 1 and not (
        lines[0].string[: lines[0].start()].strip() or stamps.is_plain(lines[0]["stamp"])
    )
    return [
        line
        for line in lines
        if stamps.is_plain(line["stamp"])
        or ((foreign or line["name"] in known) and _is_short(line))
    ]


def _is_short(line: re.Match[str]) -> bool:
    """Whether the stamp has room for no more than "yesterday at"."""
    before, *_, after = _CLOCK.split(line["stamp"])
    return len(stamps.words(before).split()) <= 2 and stamps.is_plain(after)
