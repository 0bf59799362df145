"""Text copied from chat apps and mail programs, in other languages and clock styles."""

import pytest
from chat_inputs import said

from tactful.chats import UNNAMED

ON_SCREEN = [
    ("Yesterday at 10:48 PM", "Today at 8:03\u202fAM"),
    ("22:48", "8:03"),
    ("10:48 p. m.", "8:03 a. m."),
    ("14/03/2026 22:48", "8:03 AM"),
    ("3/14/26, 10:48 PM", "Yesterday at 8:03 AM"),
    ("gestern um 22:48 Uhr", "heute um 08:03 Uhr"),
    ("Hier à 22 h 48", "Aujourd’hui à 08 h 03"),
    ("ayer a las 22:48", "hoy a las 8:03"),
    ("Вчера, в 22:48", "Сегодня, в 8:03"),
    ("昨天22:48", "今天上午8:03"),
    ("어제 오후 10:48", "오늘 오전 8:03"),
    ("eilen klo 22.48", "tänään klo 8.03"),
    ("أمس الساعة ١٠:٤٨ م", "اليوم الساعة ٨:٠٣ ص"),
    ("Vakar 22:48", "Šiandien 08:03"),
    ("Mar 3rd at 10:48 PM", "Monday at 8:03 AM"),
]
LAYOUTS = {
    "discord": "{name} — {time}\n{text}\n",
    "discord in three lines": "{name}\n — \n{time}\n{text}\n",
    "slack": "{name}\n  {time}\n{text}\n\n\n",
    "slack without gaps": "{name}\n  {time}\n{text}\n",
    "slack on one line": "{name}  {time}\n{text}\n",
    "slack trimmed": "{name}\n{time}\n{text}\n\n",
    "teams": "[{time}] {name}\n    {text}\n",
    "teams unindented": "[{time}] {name}\n\n{text}\n\n",
    "telegram": "{name}, [{time}]\n{text}\n\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("early", "late"), ON_SCREEN)
def test_a_copy_is_read_in_any_language(layout: str, early: str, late: str) -> None:
    turns = [("mossy_owl", "why: tell me"), ("Amadi, Chike", "ok\nat 10:30"), ("mossy_owl", "好")]
    text = "".join(
        LAYOUTS[layout].format(name=name, time=time, text=text)
        for (name, text), time in zip(turns, (early, late, late), strict=True)
    )
    assert said(text) == turns


@pytest.mark.parametrize("layout", [*LAYOUTS.values(), "{name} 2026/03/18 {time}\n{text}\n\n"])
@pytest.mark.parametrize("name", ["Just a guy", "the real slim", "🦊", "你是我的眼", "xX_j0_Xx"])
def test_somebody_with_an_odd_nickname_who_speaks_once_keeps_their_words(
    layout: str, name: str
) -> None:
    turns = [("Ana", "hi"), (name, "hey"), ("Ana", "bye")]
    text = "".join(layout.format(name=who, time="8:03 AM", text=text) for who, text in turns)
    assert said(text) == turns


@pytest.mark.parametrize(
    "line", ["ok — see you at 10:30", "Dinner — today at 7:00", "Jo: no", "image", "(edited it)"]
)
def test_a_discord_line_that_resembles_a_header_stays_in_its_group(line: str) -> None:
    text = f"Ana — Today at 8:03 AM\nhi\n{line}\nBo — Today at 8:04 AM\nhey (edited)\nImage"
    assert said(text) == [("Ana", f"hi\n{line}"), ("Bo", "hey")]


def test_in_slack_a_time_can_be_the_answer_or_start_the_next_message() -> None:
    text = "Ana\n  10:12\nwhen?\n:eyes:\n2\n\n"
    text += "Bo\n  10:20\n10:30\n10:21\nor so (bearbeitet)\nby 11:00\nok"
    assert said(text) == [("Ana", "when?"), ("Bo", "10:30"), ("Bo", "or so\nby 11:00\nok")]


@pytest.mark.parametrize("indent", ["", "  "])
def test_in_slack_the_line_above_a_bare_time_is_not_a_name(indent: str) -> None:
    text = "Ana\n_10:12 AM\nready?\n\nBo\n_10:20 AM\nNearly\n_10:21\nsoon\n".replace("_", indent)
    assert said(text) == [("Ana", "ready?"), ("Bo", "Nearly"), ("Bo", "soon")]


def test_teams_keeps_the_lines_of_a_message_and_drops_its_reactions() -> None:
    text = "[3:05 PM] Ana\n    one\n    two\nlike 1\n[3:06 PM] Bo\n[3:07 PM] Cy\n    three\n"
    assert said(text) == [("Ana", "one\ntwo"), ("Cy", "three")]


def test_telegram_drops_its_notes_and_keeps_captions() -> None:
    text = (
        "Ana, [14.03.26 18:02]\n[ Foto ]\nlook\n\nBo, [14.03.26 18:09]\n[In reply to Ana]\n[sigh]"
    )
    assert said(text) == [("Ana", "look"), ("Bo", "[sigh]")]


def test_wechat_drops_media_and_keeps_emoji() -> None:
    assert said("阿梅：\n[圖片]\n\n大鹏：\n[微笑]\n") == [("大鹏", "[微笑]")]


@pytest.mark.parametrize(
    "attribution",
    [
        "On 16 Mar 2026, at 18:02, Max Brandt <m@example.com> wrote:",
        "On 3/16/26 6:02 PM, Max Brandt wrote:",
        "On Monday, March 16, 2026, Max Brandt <m@example.com> wrote:",
        "On Mon, Mar 16, 2026 at 6:02\u202fPM Max Brandt <m@example.com>\nwrote:",
        "On Mon, Mar 16, 2026 at 6:02 PM Max\nBrandt <m@example.com> wrote:",
        'On Mon, 16 Mar 2026 18:02:11 +0100, "Max Brandt" <m@example.com> wrote:',
        "Am Mo., 16. März 2026 um 18:02 Uhr schrieb Max Brandt <\nm@example.com>:",
        "Le lun. 16 mars 2026 à 18:02, Max Brandt <m@example.com> a écrit :",
        "Le 16/03/2026 à 18:02, Max Brandt a écrit :",
        "El lun, 16 mar 2026 a las 6:02 p. m., Max Brandt (<m@example.com>) escribió:",
        "Em seg., 16 de mar. de 2026 às 18:02, Max Brandt <m@example.com> escreveu:",
        "Il giorno lun 16 mar 2026 alle ore 18:02 Max Brandt <m@example.com> ha scritto:",
        "Op 16 mrt 2026 om 18:02 heeft Max Brandt <m@example.com> het volgende geschreven:",
        "пн, 16 мар. 2026 г. в 18:02, Max Brandt <m@example.com>:",
        "Max Brandt <m@example.com> 于2026年3月16日周一 18:02写道：",
        "2026年3月16日(月) 18:02 Max Brandt <m@example.com>:",
        "2026년 3월 16일 (월) 오후 6:02, Max Brandt <m@example.com>님이 작성:",
        "في الاثنين، ١٦ مارس ٢٠٢٦ في ٦:٠٢ م تمت كتابة ما يلي بواسطة Max Brandt <m@example.com>:",
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_quoted_mail_is_its_senders(attribution: str, gap: str) -> None:
    reply = "Hi Max,\n\nThat is not what we agreed in 2025, and you know it.\nThanks,\nJo"
    text = f"{reply}{gap}{attribution}{gap}> No.\n>\n> Sorry.\n"
    assert said(text) == [("Max Brandt", "No.\n\nSorry."), (UNNAMED, reply)]


@pytest.mark.parametrize(
    "keys",
    [
        ("From:", "Sent:", "To:", "Subject:"),
        ("FROM:", "SENT:", "TO:", "SUBJECT:"),
        ("*From:*", "*Sent:*", "*To:*", "*Subject:*"),
        ("Von:", "Gesendet:", "An:", "Betreff:"),
        ("De :", "Envoyé :", "À :", "Objet :"),
        ("发件人：", "发送时间：", "收件人：", "主题："),
        ("Nuo:", "Išsiųsta:", "Kam:", "Tema:"),
    ],
)
def test_header_blocks_are_read_in_any_language(keys: tuple[str, ...]) -> None:
    block = "{} %s\n{} 9.4.2026 11:40\n{} x\n{} Rota\n\n".format(*keys)
    text = (
        block % '"Tan, Joy" <joy@example.com>'
        + "Thanks.\n\nVon meinem iPhone gesendet\n\n-----Original Message-----\n"
        + block % "Rui Silva [mailto:rui@example.com]"
        + "Note: I can.\n"
    )
    assert said(text) == [("Rui Silva", "Note: I can."), ("Tan, Joy", "Thanks.")]


def test_outlook_needs_neither_an_address_nor_a_subject() -> None:
    assert said("From: Jo Tan\nSent: 9 April 2026 11:40\nTo: Rui\n\nhi") == [("Jo Tan", "hi")]


def test_a_body_straight_below_the_header_block_is_kept() -> None:
    text = "From: Jo <jo@example.com>\nSubject: Rota\nOne thing: no.\nThanks"
    assert said(text) == [("Jo", "One thing: no.\nThanks")]


def test_answers_between_quotes_stay_with_the_one_who_answers() -> None:
    text = (
        "From: Jo <jo@example.com>\nSubject: Re: Fence\n\n"
        "> On 16 Mar 2026, at 18:02, Max <m@example.com> wrote:\n>\n"
        "> Will you pay?\n\nHalf.\n\n> When?\n\nFriday.\n\n-- \nJo, Plot 9\n"
    )
    assert said(text) == [("Max", "Will you pay?\nWhen?"), ("Jo", "Half.\n\nFriday.")]


def test_a_saved_mail_is_decoded() -> None:
    text = (
        "MIME-Version: 1.0\nFrom: =?utf-8?q?Zo=C3=AB?= <z@example.com>\nSubject: x\n"
        "Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n"
        "Caf=C3=A9 at fo=\nur?\n"
    )
    assert said(text) == [("Zoë", "Café at four?")]
