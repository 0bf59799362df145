"""The shapes of dates and times in any locale. Their values are never needed.

Every repeat is bounded, so a pattern anchored at the start of a line takes constant time a line.
"""

import re
from functools import lru_cache

from tactful.chats import wording

SPACE = r"[^\S\n]"
CLOCK = rf"(?<!\d)\d{{1,2}}(?:[:.：٫]|{SPACE}?h{SPACE}?)\d\d(?:[:.]\d\d)?(?!\d)"

_DIVIDER = rf"\u200e?[./年월년月-]{SPACE}?"
_MONTH = r"[^\d\s][^\d\n]{1,15}"
DATE = (
    rf"(?:\d{{1,4}}{_DIVIDER}\d{{1,2}}{_DIVIDER}\d{{1,4}}"
    rf"|\d{{1,2}}[ ./-]{_MONTH}\d{{2,4}}|[^\W\d]{{3,9}}\.? \d{{1,2}}, \d{{4}})"
)

_GAP = r"[^\d\n:：\]]{1,20}?"
DATED = rf"(?:{DATE}{_GAP}{CLOCK}|[^\d\n:：\[]{{0,6}}?{CLOCK}{_GAP}{DATE})"
"""A date and a time in either order, with room for "klo" or "下午" between them."""

BRACKETED = rf"\[(?P<stamp>(?=[^\]\n]{{0,40}}?{CLOCK})[^\]\n]{{4,60}})\]"

RELATIVE = (
    rf"[^\d\n]{{0,30}}?(?:{DATE}{_GAP}|\d{{1,2}}{_GAP}(?:\d{{1,2}}{_GAP})?)??{CLOCK}[^\d\n]{{0,12}}"
)
"""A time as an app shows it on screen: "10:48", "Yesterday at 10:48 PM", "Mar 3rd at 9:00"."""


def words(stamp: str) -> str:
    return " ".join(re.sub(r"[\d\s.,:：،/()\[\]\u200e-]", " ", stamp).casefold().split())


@lru_cache(maxsize=4096)
def is_plain(stamp: str) -> bool:
    """Whether a stamp has only a clock's and a calendar's words, unlike "see you at 10:30"."""
    rest = wording.pattern("times", "days").sub(" ", words(stamp))
    return all(word in wording.phrases("times", "particles") for word in rest.split())
