"""Sentences and words of English text."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib.resources import files

MAX_TOKEN_CHARACTERS = 8
SHORTENED = "A message is very long, so only its start and end were read."
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_BREAK = re.compile(
    r"(?<!\b[A-Z])(?<!\bMr)(?<!\bMs)(?<!\bDr)(?<!\bSt)(?<!\bMrs)(?<!\b[ap]\.m)(?<!\be\.g)"
    r"[.!?…][\"'”’)]?(?=\s)|\n|$"
)
_YOU = {
    "i am": "you are",
    "i was": "you were",
    "i wasn't": "you weren't",
    "i'm": "you're",
    "i": "you",
    "me": "you",
    "my": "your",
    "mine": "yours",
    "myself": "yourself",
    "we": "you both",
    "us": "you both",
    "our": "your",
}
_ME = re.compile(rf"\b(?!US\b)(?i:{'|'.join(sorted(_YOU, key=len, reverse=True))})\b(?!\.\w)")


def one_line(text: str) -> str:
    return " ".join(text.split())


def ends(text: str, room: int, count: Callable[[str], int]) -> str:
    """The text if it fits in `room` tokens, or else its start and its end."""
    longest = room * MAX_TOKEN_CHARACTERS
    if len(text.encode()) <= room or (len(text) <= longest and count(text) <= room):
        return text
    half = min(len(text), longest) // 2
    while (size := count(kept := f"{text[:half]} … {text[-half:]}")) > room:
        half = half * room // size - 1
    return kept


def words(text: str) -> list[str]:
    return _WORD.findall(text.replace("’", "'").casefold())


@cache
def plain_words() -> frozenset[str]:
    """Words so common that they carry no content."""
    return frozenset((files("tactful") / "guidelines/plain_words.txt").read_text("utf-8").split())


def content_words(text: str) -> set[str]:
    """The start of each word that carries content, so that its other forms match."""
    return {word.rstrip("'s")[:5] for word in words(text) if word not in plain_words()}


def sentences(text: str, longest: int = 400) -> Iterator[tuple[int, int]]:
    """Where each sentence starts and ends. A longer run than `longest` is cut at spaces."""
    start = 0
    for mark in _BREAK.finditer(text):
        while start < mark.end():
            end = mark.end()
            if end - start > longest:
                end = text.rfind(" ", start + 1, start + longest) + 1 or start + longest
            piece = text[start:end]
            if piece.strip():
                yield end - len(piece.lstrip()), start + len(piece.rstrip())
            start = end


def whole_sentences(text: str) -> str:
    """Text that was cut off, less its unfinished sentence where it has a finished one."""
    ends = [end for _, end in sentences(text) if text[end - 1] in ".!?"]
    return text[: ends[-1]] if ends else f"{text}…"


def finish_sentence(text: str) -> str:
    text = text[:1].upper() + text[1:]
    return f"{text}." if text[-1:].isalnum() else text


def to_user(text: str) -> str:
    """A thought in the user's voice, said to the user: "I forgot" becomes "you forgot"."""
    return _ME.sub(lambda match: _YOU[match[0].lower()], text.replace("’", "'"))


def unwrapped(text: str, speakers: list[str]) -> str:
    """A model's answer without the speaker's name or the quotes that it may have put around it."""
    text = re.sub(rf"^(?:{'|'.join(map(re.escape, speakers))}):\s*", "", text.strip())
    quoted = re.fullmatch(r'["“]([^"“”]*)["”]?', text)
    return quoted[1].strip() if quoted else text
