"""Lines of the form "Name: text", as people type them and as WeChat on Windows copies them.

Prose has colons too, so a label is a speaker only on evidence: it looks like a name, it recurs,
or it is laid out like the labels that are beyond doubt.
"""

import re
from collections import Counter
from typing import NamedTuple

from tactful.chats.chat import tidy_name
from tactful.chats.conversation import UNNAMED
from tactful.chats.markers import without_bracketed_media
from tactful.chats.text_formats.labels import Likeness, likeness
from tactful.chats.text_formats.layout import Header, Layout, after_blank_line
from tactful.chats.text_formats.stamps import CLOCK, SPACE

_TIME = rf"[(\[][^\d\n]{{0,12}}{CLOCK}[^\d\n]{{0,6}}[)\]]"
_LABEL = re.compile(
    rf"^{SPACE}{{0,8}}(?:\*\*|> (?=[^\n]{{1,50}}:$))?(?:{CLOCK}(?: ?[AaPp][Mm])?\s(?:- )?)?"
    rf"(?P<name>[^\s:：][^\n:：]{{0,49}}?)(?: ?{_TIME})?(?:\*\*)?"
    rf"(?:{SPACE}?(?:：|:(?=\s|\*\*|\Z))|:(?=[^\x00-\x7f])|(?P<tight>:)(?=[A-Za-z]))"
    rf"(?:\*\*)?(?P<alone>{SPACE}*+$)?",
    re.MULTILINE,
)
_WECHAT_NICKNAME = re.compile(r"[^\x00-\x7f]+:")


class _Style(NamedTuple):
    alone: bool
    """The message starts on the next line."""
    tight: bool
    """No space follows the colon."""


class _Label(NamedTuple):
    header: Header
    key: str
    likeness: Likeness
    style: _Style
    after_blank: bool


def _headers(text: str) -> list[Header]:
    labels = [label for line in _LABEL.finditer(text) if (label := _label(line)).likeness]
    if not labels:
        return []
    if labels[0].style.alone:
        labels = [label for label in labels if label.style.alone or not _is_introduced(label, text)]
    speakers = _speakers(labels, text)
    spoken = [label for label in labels if label.key in speakers]
    if not spoken or not _is_transcript(spoken, text):
        return []
    spellings = {label.key: label.header.speaker for label in reversed(spoken)}
    headers = [label.header._replace(speaker=spellings[label.key]) for label in spoken]
    if len(speakers) == 1 and text[: headers[0].start].strip():
        # Only the user's own reply is labelled, so what stands above it is no title.
        headers.insert(0, Header(0, 0, UNNAMED))
    return headers


def _label(line: re.Match[str]) -> _Label:
    name, text, start = tidy_name(line["name"]), line.string, line.start()
    looks = likeness(name)
    # A Chinese sentence ends in a full-width colon; only WeChat puts a narrow one after it.
    if looks is Likeness.PHRASE and line["alone"] == "" and _WECHAT_NICKNAME.fullmatch(line[0]):
        looks = Likeness.POSSIBLE
    return _Label(
        Header(*line.span(), name),
        name.casefold(),
        looks,
        _Style(alone=line["alone"] is not None, tight=line["tight"] is not None),
        after_blank_line(text, start),
    )


def _speakers(labels: list[_Label], text: str) -> set[str]:
    counts = Counter(label.key for label in labels)
    first = labels[0]
    sure = [
        label
        for label in labels
        if label.likeness is Likeness.PRONOUN
        or counts[label.key] > 1
        or (label is first and not text[: first.header.start].strip())
    ]
    styles = {label.style for label in sure or labels}
    # The first line has nothing above it, so it cannot show whether blank lines are the custom.
    gaps = [label.after_blank for label in sure if label is not first]
    spaced_out = len(gaps) > 1 and all(gaps)
    all_labelled = len(labels) == sum(1 for line in text.split("\n") if line.strip())
    keys = {label.key for label in sure}
    listed = _list_items(labels, keys, text) if len(keys) > 1 else set()

    def fits(label: _Label) -> bool:
        if label.style not in styles or label in listed or (spaced_out and not label.after_blank):
            return False
        set_apart = all_labelled or label.style.alone
        return label.likeness >= (Likeness.POSSIBLE if set_apart else Likeness.NAME)

    return keys | {label.key for label in labels if fits(label)}


def _list_items(labels: list[_Label], speakers: set[str], text: str) -> set[_Label]:
    """The labels from a line such as "the plan:" to the next speaker or blank line."""
    lists: list[list[_Label]] = [[]]
    for label in labels:
        if label.after_blank or label.key in speakers:
            lists.append([])
        elif lists[-1] or _is_introduced(label, text):
            lists[-1].append(label)
    return {label for items in lists if len(items) > 1 for label in items}


def _is_introduced(label: _Label, text: str) -> bool:
    return text.endswith((":\n", "：\n"), 0, label.header.start)


def _is_transcript(spoken: list[_Label], text: str) -> bool:
    first = spoken[0]
    speakers = {label.key for label in spoken}
    best = max(label.likeness for label in spoken)
    dialogue = len(speakers) > 1 and (best is Likeness.PRONOUN or len(spoken) > len(speakers))
    if opening := text[: first.header.start].strip():
        # Below a greeting, the labels are part of a letter.
        letter = opening.partition("\n")[0].rstrip().endswith((",", "，"))
        return (dialogue or best is Likeness.PRONOUN) and not letter
    if len(speakers) > 1:
        return dialogue or first.likeness >= Likeness.POSSIBLE
    # One name on a line of its own opens a letter.
    lone_heading = len(spoken) == 1 and (first.style.alone or first.style.tight)
    return best >= Likeness.NAME and not lone_heading


LAYOUT = Layout(_headers, lambda _, body: without_bracketed_media(body), convincing=3)
