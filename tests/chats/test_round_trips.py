"""Generated conversations, written in each format and read back."""

import csv
import io
import json
import random
from collections.abc import Callable
from functools import partial

import pytest
from chat_inputs import said
from hypothesis import given, settings
from hypothesis import strategies as st

from tactful.chats import read
from tactful.errors import InputError

Turns = list[tuple[str, str]]

NAMES = [
    "Ana",
    "Bo Li",
    "Anne-Marie",
    "zoë_9",
    "妈妈",
    "ليلى",
    "Иван",
    "juno 🌙",
    "+1 202-555-0143",
]
WORDS = [
    *("sorry", "Why", "at 5:15 sharp", "one thing: no", "a - b", '"fine"', "it's", "a,b;c", "<3"),
    *(
        "&amp;",
        "https://example.com/a?b=1",
        "吃饭了吗？",
        "نعم",
        "می\u200cخواهم",
        "🤷\u200d♂️",
        "\\n",
    ),
]
lines = st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(" ".join)
texts = st.one_of(
    lines, st.builds("{}{}and {}".format, lines, st.sampled_from(["\n", "\n\n"]), lines)
)
any_texts = st.text(st.characters(exclude_categories=["C", "Z"]), min_size=1).map("x {} y".format)


def conversations(texts: st.SearchStrategy[str]) -> st.SearchStrategy[Turns]:
    return st.lists(st.tuples(st.sampled_from(NAMES), texts), min_size=2, max_size=6)


def laid_out(form: str, turns: Turns) -> str:
    return "".join(form.format(name, text) for name, text in turns)


def email_thread(turns: Turns) -> str:
    thread = ""
    for name, text in turns:
        quoted = "".join(f"> {line}\n" for line in thread.splitlines())
        address = f"p{NAMES.index(name)}@example.com"
        thread = f"On 3 May 2026 at 10:00, {name} <{address}> wrote:\n\n{text}\n\n{quoted}"
    return thread


def table(delimiter: str, turns: Turns) -> str:
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter).writerows([("speaker", "text"), *turns])
    return buffer.getvalue()


def exported(entry: Callable[[int, str, str], object], step: int = 1) -> Callable[[Turns], str]:
    return lambda turns: json.dumps(
        {"messages": [entry(at, *turn) for at, turn in enumerate(turns)][::step]}
    )


def mangled(text: str) -> str:
    return text.encode().decode("latin-1")


def slack_entry(at: int, name: str, text: str) -> object:
    escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    user = {"user": f"U{NAMES.index(name)}", "user_profile": {"real_name": name}}
    return {"type": "message", "ts": f"{at}.0", "text": escaped, **user}


TEXT_WRITERS: dict[str, Callable[[Turns], str]] = {
    "whatsapp android": partial(laid_out, "3/14/26, 9:02\u202fAM - {}: {}\n"),
    "whatsapp ios": partial(laid_out, "[14.03.26, 09:02:11] ~\u202f{}: {}\r\n"),
    "whatsapp web": partial(laid_out, "[09:02, 14/03/2026] {}: {}\n"),
    "telegram": partial(laid_out, "{}, [14.03.26 18:02]\n{}\n\n"),
    "slack": partial(laid_out, "{}\n  10:12 AM\n{}\n\n\n"),
    "discord": partial(laid_out, "{} — Today at 8:03 AM\n{}\n"),
    "teams": partial(laid_out, "[Yesterday 3:05 PM] {}\n    {}\n"),
    "wechat mac": partial(laid_out, "{} 2026/03/18 20:41\n{}\n\n"),
    "wechat windows": partial(laid_out, "{}:\n{}\n\n"),
    "named lines": partial(laid_out, "{}: {}\n"),
    "outlook": lambda turns: laid_out("From: {}\nSent: 9:00\nSubject: x\n\n{}\n\n", turns[::-1]),
    "gmail": email_thread,
}
DATA_WRITERS: dict[str, Callable[[Turns], str]] = {
    "csv": partial(table, ","),
    "semicolons": partial(table, ";"),
    "tsv": partial(table, "\t"),
    "json lines": lambda turns: "\n".join(json.dumps({"speaker": n, "text": t}) for n, t in turns),
    "telegram": exported(lambda _, name, text: {"type": "message", "from": name, "text": [text]}),
    "messenger": exported(
        lambda at, name, text: {
            "sender_name": mangled(name),
            "timestamp_ms": at // 2,
            "content": mangled(text),
        },
        step=-1,
    ),
    "messenger encrypted": exported(
        lambda at, name, text: {"senderName": name, "timestamp": at, "type": "text", "text": text}
    ),
    "slack": exported(slack_entry),
    "discord": exported(lambda _, name, text: {"author": {"name": name}, "content": text}),
    "openai": exported(lambda _, name, text: {"role": name, "content": text}),
}
seeded = settings(max_examples=25, derandomize=True, database=None, deadline=None)


@pytest.mark.parametrize("form", TEXT_WRITERS)
@seeded
@given(conversations(texts))
def test_a_conversation_survives_each_text_format(form: str, turns: Turns) -> None:
    assert said(TEXT_WRITERS[form](turns)) == turns


@pytest.mark.parametrize("form", DATA_WRITERS)
@seeded
@given(conversations(texts | any_texts))
def test_any_text_survives_each_data_format(form: str, turns: Turns) -> None:
    assert said(DATA_WRITERS[form](turns)) == turns


def test_a_damaged_input_is_read_or_refused_but_never_crashes() -> None:
    chance = random.Random(0)
    for write in [*TEXT_WRITERS.values(), *DATA_WRITERS.values()] * 20:
        text = write([(chance.choice(NAMES), chance.choice(WORDS)) for _ in range(3)])
        start = chance.randrange(len(text))
        patch = chance.choice(["", "\n", ":", '"', "[", "> ", "null", "\ud800"])
        try:
            read(text[:start] + patch + text[start + chance.randrange(20) :]).model_dump_json()
        except InputError as error:
            assert error.hint
