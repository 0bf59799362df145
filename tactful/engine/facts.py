"""The checkable facts in a text: numbers, dates, links and names."""

import re
from collections.abc import Set
from itertools import takewhile

from tactful.engine.text import plain_words, sentences, words

_LINK = re.compile(
    r"(?:https?://|www\.)\S*[\w/]|\b[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"
    r"|\b[\w-]{1,64}\.(?:com|org|net|io|co\.uk)\b(?:/\S*[\w/])?"
)
_NUMBER = re.compile(r"\d+(?:[.,:/]\d+)*")
_QUANTITY = re.compile(
    r"[$£€₹¥]?\d+(?:[.,:/]\d+)*(?:%|[ ]?[ap]\.?m\b|[a-z]\b| (?:euro|dollar|pound|quid|buck|rupee))?"
    r"|\b(?:tonight|noon|midnight|next (?:week|month|year))",
    re.IGNORECASE,
)
_CAPITALISED = re.compile(r"(?<![\w'’])[^\W\d_a-z][^\W\d_]+")
# "One" is left out: it is seldom a count.
_NUMBER_WORDS = {
    word: str(value)
    for start, step, run in [
        (2, 1, "two three four five six seven eight nine ten eleven twelve thirteen fourteen"),
        (15, 1, "fifteen sixteen seventeen eighteen nineteen"),
        (20, 10, "twenty thirty forty fifty sixty seventy eighty ninety hundred"),
        (2, 0, "twice"),
        (3, 1, "third fourth fifth sixth seventh eighth ninth tenth"),
    ]
    for place, word in enumerate(run.split())
    for value in [start + place * step]
}
_YOU_TWO = re.compile(r"(?<=\bthe )two of (?:you|us)\b|\byou two\b(?! (?:\w+s|hundred)\b)")
_DAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
# March and May are everyday words too; capitalised, they count as names.
_MONTHS = ["January", "February", "April", "June", "July", "August", "September", "October"]
_MONTHS += ["November", "December"]
_PLAINLY_DAYS = {
    **{"mon": "monday", "tue": "tuesday", "tues": "tuesday", "weds": "wednesday"},
    **{"thu": "thursday", "thur": "thursday", "thurs": "thursday", "fri": "friday"},
}
_SHORT_DAYS = _PLAINLY_DAYS | {"wed": "wednesday", "sat": "saturday", "sun": "sunday"}
# "Sat", "sun", "wed" and "mon" are words too, so it takes what follows to make them days.
_JOTTED_DAY = re.compile(
    r"(?<!\S)(?:(?:tues?|weds|thu|thurs?|fri)(?=[,.?!]*(?:\s|$))"
    r"|(?<!\bthe )(?<!\bi )(?<!\bsome )(?<!\bof )(?<!\bget )(?:sat|sun|wed|mon)"
    r"(?=[,.?!]+(?:\s|$)|$| (?:\d|(?:or|after|before|morning|afternoon|evening|night|instead)\b)))",
    re.IGNORECASE,
)
_DATE_WORDS = {
    **{form: day for day in _DAYS for form in (day, f"{day}s")},
    **_PLAINLY_DAYS,
    **{"tmrw": "tomorrow", "tmr": "tomorrow", "tomorrow": "tomorrow", "yesterday": "yesterday"},
    **{month.lower(): month.lower() for month in _MONTHS},
}
_PERSON = {
    **dict.fromkeys(["i", "i'm", "i've", "my"], True),
    **dict.fromkeys(["you", "you're", "you've", "your"], False),
}
_BEFORE_OBJECT = {"to", "for", "with", "of", "from", "at", "on", "about", "tell", "let", "get"}
# Words that both sides of a conversation rightly use of themselves.
_ANYONES = {
    *("sorry", "feel", "love", "hope", "mean", "meant", "see", "hear", "understand", "believe"),
    *("glad", "happy", "proud", "fault", "mistake", "god", "heart", "friend", "help", "call"),
    *("ask", "asked", "told", "come", "talk", "miss", "wish", "care", "try", "wait", "free"),
}
_NOT_NAMES = {"ok", "okay", "god", "omg", "lol", "so", "tv", "gp", "asap"}


def spelled_out(note: str) -> str:
    """A jotted note with its days in full: a model takes "could do sun" literally."""
    return _JOTTED_DAY.sub(lambda day: _SHORT_DAYS[day[0].lower()].capitalize(), note)


def stems(text: str) -> list[str]:
    return [word.removesuffix("'s") for word in words(text)]


def written_figures(text: str) -> set[str]:
    """Links, and numbers in digits."""
    numbers = _NUMBER.findall(_LINK.sub(" ", text))
    links = {link.casefold() for link in _LINK.findall(text)}
    return links | {re.sub(r",|[.:]00$", "", number).replace(".", ":") for number in numbers}


def figures(text: str) -> set[str]:
    """Numbers, dates and links, spelled one way: "Twenty" and "20" are the same figure."""
    found, text = written_figures(text), _LINK.sub(" ", text)
    spelled = _NUMBER_WORDS | _DATE_WORDS
    for word in re.findall(r"[a-z]+(?:(?<=ty)-[a-z]+)?", _YOU_TWO.sub("", text.casefold())):
        tens, _, units = word.partition("-")
        if tens in spelled:
            unit = "1" if units == "one" else _NUMBER_WORDS.get(units)
            found.add(spelled[tens][0] + unit if unit else spelled[tens])
    return found


def quantities(text: str) -> set[str]:
    """Numbers with their currency, clock or per cent sign, and links, exactly as written."""
    return {*_LINK.findall(text), *_QUANTITY.findall(_LINK.sub(" ", text))}


def names(text: str) -> set[str]:
    """Capitalised words that neither open a sentence nor are shouted, in lower case."""
    text = _LINK.sub(" ", text)
    return {
        match[0].casefold()
        for start, end in sentences(text)
        for match in _CAPITALISED.finditer(text, start, end)
        if match[0].istitle() and words(text[start : match.start()])
    } - _NOT_NAMES


def addressed(text: str) -> set[str]:
    """The capitalised word that a sentence opens with before a comma, which may be a name."""
    openings = (re.match(r"([A-Z][a-z]+),", text[start:end]) for start, end in sentences(text))
    return {opening[1].casefold() for opening in openings if opening}


def invented(text: str, source: str, openers: Set[str] = frozenset()) -> set[str]:
    """The figures and names in the text, its `openers` too, that the source does not have."""
    known = set(stems(source))
    known |= {f"{word}s" for word in known} | {word.removesuffix("s") for word in known}
    return (figures(text) - figures(source)) | ((names(text) | openers) - known - figures(text))


def claims(text: str) -> set[tuple[bool, str]]:
    """What the writer says of "I" or "my" (True) and of "you" or "your" (False), by its key word.

    "My dog died and you laughed" gives (True, "dog") and (False, "laughed").
    """
    found = set()
    for clause in re.split(r"[.,!?;:]", text):
        said = words(clause)
        if said[-1:] == ["too"] or "also" in said:  # It owns to saying the same as they did.
            continue
        for place, word in enumerate(said):
            before = said[place - 1] if place else "and"
            is_object = word == "you" and (before in _BEFORE_OBJECT or before not in plain_words())
            if word in _PERSON and not is_object:
                following = takewhile(lambda w: w not in _PERSON, said[place + 1 : place + 4])
                key = next((w for w in following if w not in plain_words() and w[-2:] != "ly"), "")
                if key and key not in _ANYONES and not figures(key):
                    found.add((_PERSON[word], key))
    return found
