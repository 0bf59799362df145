"""How much a few words look like somebody's name."""

import re
from enum import IntEnum
from functools import lru_cache

from tactful.chats import wording
from tactful.chats.chat import tidy_name


class Likeness(IntEnum):
    ASIDE = 0
    """ "Note", "One thing", "Dear Sam": never a speaker."""
    PHRASE = 1
    """ "Sam from work", "What I meant": more likely part of a sentence."""
    POSSIBLE = 2
    """ "Yoga teacher", "Random tangent": nothing tells either way."""
    NAME = 3
    PRONOUN = 4
    """ "Me", "Them": only a transcript has these."""


_UNSPACED = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]+")
_SENTENCE_MARK = re.compile(r"""[?!;=<>{}。，、？！؟…]|[^\W\d]{5}\. |^(?:[-*•#“]|\d+[.)] )""")
_PHONE = re.compile(r"\+?[\d ()‑-]{7,20}")
_NUMBERS = re.compile(r"[\d\s.,/-]*")
_NOTE = re.compile(r" ?[(（][^()]*[)）]\Z")


@lru_cache(maxsize=4096)
def likeness(label: str) -> Likeness:
    label = tidy_name(label)
    label = _NOTE.sub("", label) or label
    words = [word.strip(".,") for word in wording.fold(label).split()]
    if " ".join(words) in _listed("pronouns"):
        return Likeness.PRONOUN
    if _PHONE.fullmatch(label) and (label.startswith("+") or label.count("-") != 2):
        return Likeness.NAME
    if _NUMBERS.fullmatch(label) or label.startswith('"') or _is_aside(words):
        return Likeness.ASIDE
    if len(words) > 5 or _SENTENCE_MARK.search(label):
        return Likeness.PHRASE
    if runs := _UNSPACED.findall(label):
        return _unspaced_likeness(max(runs, key=len))
    return Likeness.NAME if len(words) == 1 else _spaced_likeness(label.split(), words)


def _is_aside(words: list[str]) -> bool:
    asides, fillers = _listed("asides"), _listed("fillers")
    if " ".join(words) in asides or (len(words) > 1 and words[0] in _listed("greetings")):
        return True
    # The ending decides: "and I'll add one thing" is as much an aside as "one thing".
    ending = [word for word in words if any(map(str.isalpha, word))][-2:]
    return any(word in asides for word in ending[-1:]) and all(
        word in asides or word in fillers for word in ending
    )


def _unspaced_likeness(run: str) -> Likeness:
    if wording.mentions(run, "labels", "fragments"):
        return Likeness.PHRASE
    # A Thai letter or a kana is a fraction of a syllable or a word; a Han character is a whole one.
    longest = 4 if min(run) >= "\u3400" else 8
    return Likeness.NAME if len(run) <= longest else Likeness.POSSIBLE


def _spaced_likeness(written: list[str], words: list[str]) -> Likeness:
    everyday = [word in _listed("asides") or word in _listed("fillers") for word in words]
    owned = len(words) == 3 and words[0] in _listed("owners")
    if words[-1] in _listed("relations") and (len(words) == 2 or owned):
        return Likeness.NAME
    if written[0].istitle() and not everyday[0] and words[1] in _listed("links"):
        return Likeness.POSSIBLE
    capitalised = all(
        not word[0].islower() or word in _listed("particles") for word in written
    ) and any(word[0].isupper() for word in written)
    if capitalised and not any(word in _listed("asides") for word in words[:1]):
        return Likeness.PHRASE if len(words) > 2 and sum(everyday) > 1 else Likeness.NAME
    if any(everyday):
        return Likeness.PHRASE
    lettered = [word for word in written if any(map(str.isalpha, word))]
    caseless = not any(word[0].islower() for word in lettered)
    return Likeness.NAME if len(lettered) <= (2 if caseless else 1) else Likeness.POSSIBLE


def _listed(kind: str) -> dict[str, None]:
    return wording.phrases("labels", kind)
