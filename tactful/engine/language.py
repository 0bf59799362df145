"""Whether a text is clearly not in English. In any doubt, it is."""

from functools import cache
from typing import Any

from tactful.engine.text import plain_words, words

NOT_ENGLISH = (
    "This is not in English, and this model speaks only English. For other languages, start "
    "Tactful with --model standard (Qwen3-4B, 2.5 GB)."
)
# Words that other languages in the Latin alphabet use often too, and so prove nothing.
_SHARED = {"a", "i", "me", "no", "so", "in", "on", "an", "am", "was", "is", "to", "do", "as", "he"}
_SHARED |= {"we", "of", "my", "be", "her", "has", "will", "for", "at", "by", "had", "all", "also"}


def is_foreign(text: str) -> bool:
    said = [word for word in words(text) if not any(c.isdigit() for c in word)]
    letters = "".join(said)
    not_latin = sum(
        character > "\u024f" and not "\u1e00" <= character <= "\u1eff" for character in letters
    )
    if not_latin >= 2 and not_latin * 2 > len(letters):
        return True
    if len(said) < 4 or _english_words(said) >= len(said) / 6:
        return False
    odds = dict(_identifier().rank(" ".join(said)))
    return bool(odds["en"] < 0.001 and max(odds.values()) > 0.5)


def is_english(text: str) -> bool:
    """Clearly so. A text can be neither this nor foreign."""
    said = words(text)
    return _english_words(said) >= max(2, len(said) / 4)


def _english_words(said: list[str]) -> int:
    return sum(word in plain_words() and word not in _SHARED for word in said)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
