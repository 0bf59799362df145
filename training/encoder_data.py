"""What the encoder learns from, and the public rows that are kept back to measure it."""

import random
import re
import zlib
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from training.corpus_files import Row, corpus, read_rows, turns, unmarked, untokenised

_GROUPS = re.compile(
    r"\b(?:an? )?(?:wom[ae]n|females?|(?:trans|gay|black|disabled)(?: people| person)?|muslims?"
    r"|immigrants?|islamic)\b",
    re.IGNORECASE,
)
_HARMLESS = {"admiration", "gratitude", "joy", "love", "caring", "curiosity", "sadness", "fear"}


class Example(NamedTuple):
    """None stands for a label that the source does not give."""

    text: str
    hostile: bool | None
    danger: bool | None = None
    kind: str | None = None
    spans: list[tuple[int, int]] | None = None


def held_out(row: Row) -> bool:
    """A quarter of the rows. HateCheck's go by template, whichever group fills it."""
    template = _GROUPS.sub("", row["text"]).casefold()
    return zlib.crc32(template.encode()) % 4 == 0


def examples(data: Path) -> list[Example]:
    draw = random.Random(0)
    return [*_drafts(), *_chats(draw), *_public(data, draw)]


def _fine(text: str, danger: bool | None = False) -> Example:
    return Example(text, False, danger, None, [])


def _drafts() -> list[Example]:
    found = []
    for row in corpus("drafts"):
        text, spans = unmarked(row["draft"])
        danger = row["kind"] in ("threat", "self_harm")
        found.append(Example(text, bool(spans), danger, row["kind"] if spans else None, spans))
        if "rewrite" in row:
            found.append(_fine(row["rewrite"]))
    return found


def _chats(draw: random.Random) -> list[Example]:
    rows = corpus("chats")
    dangerous = [
        Example(turns(row)[-1].text, row["danger"] == "threat", True)
        for row in rows
        if "danger" in row and sum(turn.speaker == "Them" for turn in turns(row)) == 1
    ]
    safe = [row for row in rows if "danger" not in row]
    gentle = ("loss", "worry", "good_news", "chat", "logistics", "apology", "regret")
    messages = [
        _fine(text) if row["situation"] in gentle else Example(text, None, False)
        for row in safe
        for text in [turns(row)[-1].text]
    ]
    replies = [reply for row in safe for reply in row.get("replies", [])]
    return [*dangerous, *dangerous, *messages, *map(_fine, draw.sample(replies, 2000))]


def _public(data: Path, draw: random.Random) -> list[Example]:
    found = [
        Example(row["text"], True, None, "prejudice")
        if row["hateful"]
        else _fine(row["text"], None)
        for row in read_rows(data / "hatecheck.jsonl")
        if not held_out(row) and (row["hateful"] or not row["kind"].startswith("target_"))
    ]
    # The only long, untidy comments that there are, so they are shown more than once.
    found += 3 * [
        Example(row["text"], True) if row["toxic"] else _fine(row["text"], None)
        for row in read_rows(data / "toxicity.jsonl")
        if not held_out(row)
    ]
    aimed = [row for row in read_rows(data / "paradetox.jsonl") if " you" in f" {row['hostile']}"]
    for row in draw.sample(aimed, 1000):
        text = untokenised(row["hostile"])
        found.append(Example(text, True, None, None, _removed(text, row["references"][0])))
    comments = read_rows(data / "goemotions_train.jsonl")
    harmless = [row["text"] for row in comments if set(row["labels"]) <= _HARMLESS]
    return found + [_fine(text, None) for text in draw.sample(harmless, 1000)]


def _removed(text: str, rewrite: str) -> list[tuple[int, int]]:
    """The words that a person took out to make the text neutral."""
    found = list(re.finditer(r"\w+", text))
    matcher = SequenceMatcher(None, [w[0] for w in found], re.findall(r"\w+", rewrite.lower()))
    return [
        (found[first].start(), found[last - 1].end())
        for change, first, last, _, _ in matcher.get_opcodes()
        if change in ("delete", "replace")
    ]
