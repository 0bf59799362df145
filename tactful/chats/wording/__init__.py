"""The words that apps and people use, for the places where structure cannot tell.

Each TOML file here is a topic, with one table a language. A language needs no Python.
"""

import re
import tomllib
from functools import cache
from importlib.resources import files


@cache
def _languages(topic: str) -> list[dict[str, str]]:
    source = files(__name__).joinpath(f"{topic}.toml").read_text(encoding="utf-8")
    return list(tomllib.loads(source).values())


@cache
def phrases(topic: str, kind: str) -> dict[str, None]:
    """The phrases of one kind in every language, case-folded, as an ordered set."""
    listed = "|".join(language.get(kind, "") for language in _languages(topic))
    return dict.fromkeys(filter(None, map(str.strip, listed.casefold().split("|"))))


@cache
def pattern(topic: str, kind: str) -> re.Pattern[str]:
    """Matches any of the phrases in case-folded text. In one, * is a few words and ☺ an emoji."""
    longest_first = sorted(phrases(topic, kind), key=len, reverse=True)
    source = "|".join(map(re.escape, longest_first))
    return re.compile(source.replace(r"\*", ".{0,60}").replace("☺", r"[^\w\s]{1,12}"))


def is_phrase(text: str, topic: str, kind: str) -> bool:
    """Whether the whole text is one of the phrases, with or without a full stop."""
    return len(text) < 150 and bool(pattern(topic, kind).fullmatch(fold(text).rstrip(".。।۔")))


def mentions(text: str, topic: str, kind: str) -> bool:
    return bool(pattern(topic, kind).search(fold(text)))


def fold(text: str) -> str:
    return " ".join(text.casefold().replace("’", "'").split())
