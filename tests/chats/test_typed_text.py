"""Short text that people type or paste: who is a speaker, and what is only a colon."""

import pytest
from chat_inputs import said

from tactful.chats import UNNAMED


@pytest.mark.parametrize(
    "name",
    [
        *("Sam", "sam", "SAM", "Me", "them", "Will", "May", "Ben", "Emily", "An", "A", "Hope"),
        *("Anne-Marie", "O'Brien", "Sam Ito", "Mary Jane Watson", "Ludwig van Dijk", "Dr. Lee"),
        *("Theresa May", "Sam Work", "Sam (work)", "my mum", "My boss", "my best friend"),
        *("Big sis", "Person 1", "Speaker B", "fern_42", "@sam", "sam.ito", "🦊", "juno 🌙"),
        *("Mum ❤️", "+44 7700 900456", "妈妈", "小林 Lin", "田中さん", "민수", "ليلى", "राहुल"),
        *("Иван Петров", "Zoë", "Nguyễn Văn An", "أبو أحمد", "สมชาย", "Prof. Okafor"),
    ],
)
def test_one_labelled_line_has_that_speaker(name: str) -> None:
    assert said(f"{name}: are you ok?") == [(name, "are you ok?")]


@pytest.mark.parametrize(
    "text",
    [
        "are you ok?",
        "Note: I won't be there",
        "note to self: never again",
        "One thing: you never asked",
        "One More Thing: you never asked",
        "Here's the deal: I pay, you drive",
        "Here’s the thing: no",
        "PS: bring the keys",
        "P.S.: bring the keys",
        "Update: still waiting",
        "UPDATE 2: still waiting",
        "Quick question: are you mad at me?",
        "Honestly: I'm tired",
        "Just so you know: I saw it",
        "I'll say it once: stop",
        "Trust me: it hurts",
        "She said: no way",
        "Sam said: no way",
        "I told mum: never",
        "Fun fact: I waited an hour",
        "Gentle reminder: rent is due",
        "Random tangent: I saw a fox",
        "Fine. One question: when then?",
        "Re: your behaviour last night",
        "https://example.com/a:b is the link",
        "mailto:sam@example.com",
        "C:\\Users\\sam is empty",
        "10:30 is too late",
        "Lunch is at 1:30",
        "At 10:30: nothing. At 11:00: nothing.",
        "2026: the year you forgot",
        "ok :) see you",
        "sorry :(",
        "lol:P",
        "[sigh] fine",
        "{hugs}",
        "[1, 2, 3] are my picks",
        "Dear Sam:\nI am writing about the fence.",
        "Dear Mr. Lee: I am writing about the fence.",
        "Sam:\n\nI am writing about the fence.\n\nJo",
        "Hi Sam,\n\nTwo things.\nRent: late again\nKitchen: a mess\n\nThanks,\nJo\nTel: 555 0143",
        "Hi both,\n\nSam: do the bins\nJo: the dishes\nSam: and the floor\n\nThanks",
        "I can't believe it.\nSam: he is the one who told her.",
        "When: Friday\nWhere: mine\nBring: nothing",
        "Monday: gym\nTuesday: work",
        "Problem: you\nSolution: me\nProblem: us\nSolution: none",
        "Note: I am away\nPlumber: comes at nine",
        "From: London\nTo: Paris\nDate: 3 May 2026, 10:00",
        "Sorry — I'll be there at 10:30\nstart without me",
        "Dinner — today at 7:00\nbring wine",
        "Meeting\n10:30\nbring the papers",
        "Let's meet on 2026/03/20 18:00\nand talk",
        "12/05/2026 10:00 - dentist\n13/05/2026 11:00 - gym",
        "ok,fine\nsure,bye",
        'It says\n{"error": "no"}',
        "Well, fine\nOk, bye",
        "You wrote:\n> never again\nand I believed it",
        "On Monday at 10:30 you wrote:\nnever again",
        "注意：明天不要迟到",
        "有一件事：你没回我",
        "我跟你说：别这样",
        "王老师：\n您好！",
        "追伸：ありがとう",
        "Una cosa: no me llamaste",
        "Ojo: llega tarde",
        "Hinweis: morgen zu",
        "Eine Frage: warum?",
        "Petite question : tu viens ?",
        "Кстати: ты опоздал",
        "ملاحظة: لن أحضر",
        "एक बात: तुम आए नहीं",
        "참고: 내일 쉽니다",
    ],
)
def test_prose_is_one_message_from_the_other_person(text: str) -> None:
    assert said(text) == [(UNNAMED, text)]


@pytest.mark.parametrize(
    "names",
    [
        ("Me", "Them"),
        ("me", "them", "me"),
        ("sam", "jo"),
        ("sam", "Me"),
        ("Sam", "jo", "Sam"),
        ("Sam", "Jo", "Al"),
        ("Sam", "Sam"),
        ("sam ito", "jo bell"),
        ("Sam", "Me", "Sam", "Me", "Priya Nair"),
        ("Me", "Yoga teacher"),
        ("Yoga teacher", "Me"),
        ("Sam from work", "Me"),
        ("Me", "Sam from work"),
        ("Sam from work", "Jo", "Sam from work"),
        ("Lindqvist, Petra", "Amadi, Chike"),
        ("A", "B", "A"),
        ("Q", "A"),
        ("🦊", "🐻"),
        ("妈妈", "我"),
        ("小明", "小红", "小刚"),
        ("佐藤健太郎", "田中"),
        ("Customer", "Agent"),
    ],
    ids=" ".join,
)
@pytest.mark.parametrize(
    "form", ["{}: {}\n", "{}：{}\n", "{} : {}\n\n", "**{}:** {}\n", "{}:\n{}\n\n"]
)
def test_a_transcript_keeps_its_speakers(names: tuple[str, ...], form: str) -> None:
    turns = [(name, f"line {number}") for number, name in enumerate(names)]
    assert said("".join(form.format(*turn) for turn in turns)) == turns


@pytest.mark.parametrize(
    "body",
    [
        "hi\nPS: call me",
        "hi\nOne thing: call me",
        "hi\nNote: a\nNote: b",
        "hi\nHere's the deal: no",
        "hi\nWhat I meant was: no",
        "the plan:\nVan: booked\nBoxes: ten",
        "see\nhttps://example.com\n10:30 works",
        "hi\n\nanother paragraph",
        "hi\nThings to pack:\nsocks",
        "ok — see you at 10:30\nbye",
        "he wrote\n[08:41, 15/05/2026] Dario: no",
    ],
)
def test_a_colon_inside_a_message_does_not_start_another(body: str) -> None:
    turns = [("Sam", body), ("Me", "ok"), ("Sam", "bye")]
    assert said("\n".join(map(": ".join, turns))) == turns


def test_where_blank_lines_divide_messages_a_label_without_one_is_text() -> None:
    assert said("Sam: move\nVan: booked\n\nMe: ok\n\nSam: good") == [
        ("Sam", "move\nVan: booked"),
        ("Me", "ok"),
        ("Sam", "good"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Sam: hi\nJo: what?\n\nSam: later",
        "Sam: hi\nMe: hello\nSam: here's the thing:\nJo: what?",
        "阿梅:\n你好\n\n你是我的眼:\nwhat?\n\n阿梅:\n好",
    ],
)
def test_somebody_who_speaks_once_is_not_merged_into_the_message_above(text: str) -> None:
    assert "what?" in [text for _, text in said(text)]


def test_a_name_in_another_case_is_the_same_person() -> None:
    assert [name for name, _ in said("Sam: a\nme: b\nsam: c\nMe: d")] == ["Sam", "me"] * 2


@pytest.mark.parametrize(
    "text",
    [
        "Sam:hi\nMe:ok",
        "Sam (10:32): hi\nMe (10:33): ok",
        "[10:32] Sam: hi\n[10:33] Me: ok",
        "10:32 Sam: hi\n10:33 Me: ok",
        "  Sam: hi\n  Me: ok",
        "Sam:\nhi\nMe: ok",
    ],
)
def test_labels_may_carry_a_time_or_odd_spacing(text: str) -> None:
    assert said(text) == [("Sam", "hi"), ("Me", "ok")]


def test_words_above_the_first_label_are_given_to_nobody_named() -> None:
    assert said("why did you leave?\nMe: I was tired\nSam: oh") == [
        (UNNAMED, "why did you leave?"),
        ("Me", "I was tired"),
        ("Sam", "oh"),
    ]


def test_an_unlabelled_message_above_the_users_own_reply_is_the_other_persons() -> None:
    assert said("you never call\nMe: I do") == [(UNNAMED, "you never call"), ("Me", "I do")]
