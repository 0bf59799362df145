"""WhatsApp in other languages, scripts and clock styles."""

import pytest
from chat_inputs import said


def android(*entries: str) -> str:
    return "".join(f"22/06/2026, 19:04 - {entry}\n" for entry in entries)


STAMPS = [
    ("3/14/26, 9:02\u202fam", "12/4/26, 11:02\u202fpm"),
    ("14.03.2026, 09:02", "14.03.2026, 23:02"),
    ("14-03-2026 09:02", "14-03-2026 23:02"),
    ("14/03/26 09.02", "14/03/26 23.02"),
    ("2026-03-14, 9 h 02", "2026-03-14, 23 h 02"),
    ("14. 3. 2026. 9:02", "14. 3. 2026. 23:02"),
    ("2026. 03. 14. 9:02", "2026. 03. 14. 23:02"),
    ("2026. 3. 14. 오전 9:02", "2026. 3. 14. 오후 11:02"),
    ("2026년 3월 14일 오전 9:02", "2026년 3월 14일 오후 11:02"),
    ("2026/03/14 午前9:02", "2026/03/14 午後11:02"),
    ("2026年3月14日 清晨5:02", "2026年3月14日 晚上11:02"),
    ("14.03.26 г., 9:02 ч.", "14.03.26 г., 23:02 ч."),
    ("14.03.26, 9:02 vorm.", "14.03.26, 11:02 abends"),
    ("14/03/2026, 9:02 in the morning", "14/03/2026, 3:02 in the afternoon"),
    ("14/3/26, 9:02 π.μ.", "14/3/26, 11:02 μ.μ."),
    ("14.03.2026 ÖÖ 9:02", "14.03.2026 ÖS 11:02"),
    ("14/03/2026 à 09:02", "14/03/2026 à 23:02"),
    ("14.03.2026, kl. 09.02", "14.03.2026, kl. 23.02"),
    ("09:02, 14/03/2026", "23:02, 14/03/2026"),
    ("9:02 AM, 3/14/2026", "11:02 PM, 3/14/2026"),
    ("上午9:02, 2026/3/14", "下午11:02, 2026/3/14"),
    ("14/3/2569 BE, 09:02:11", "14/3/2569 BE, 23:02:11"),
    ("14 Mar 2026, 09:02", "2 Sept 2026, 23:02"),
    ("Mar 14, 2026, 9:02 AM", "Sep 2, 2026, 11:02 PM"),
    ("١٤\u200f/٣\u200f/٢٠٢٦، ٩:٠٢ ص", "١٤\u200f/٣\u200f/٢٠٢٦، ١١:٠٢ م"),
    ("۱۴۰۴/۱۲/۲۳،\u200f ۹:۰۲ قبل‌ازظهر", "۱۴۰۴/۱۲/۲۳،\u200f ۱۱:۰۲ بعدازظهر"),
    ("१४/३/२६, ९:०२ पूर्वाह्न", "१४/३/२६, ११:०२ अपराह्न"),
    ("১৪/৩/২৬, সকাল ৯:০২", "১৪/৩/২৬, রাত ১১:০২"),
]


@pytest.mark.parametrize(("early", "late"), STAMPS)
@pytest.mark.parametrize("form", ["{} - ", "[{}] ", "\u200f{} – "])
def test_any_date_and_clock_style_opens_a_message(early: str, late: str, form: str) -> None:
    first, second = form.format(early), form.format(late)
    text = f"{first}Ana: at 5:15\nVan: ok\n{second}Bo left\n{second}Bo - Plot 9: one: two\n"
    assert said(text) == [("Ana", "at 5:15\nVan: ok"), ("Bo - Plot 9", "one: two")]


@pytest.mark.parametrize(
    "placeholder",
    [
        *("<Mídia oculta>", "<Médias omis>", "<Без медиафайлов>", "<Media tidak disertakan>"),
        *("<Medya dahil edilmedi>", "<मीडिया के बिना>", "<メディアなし>", "<Pominięto multimedia>"),
        *("<Εξαίρεση πολυμέσων>", "Se eliminó este mensaje.", "Mensagem apagada", "null"),
        *("Ce message a été supprimé", "Данное сообщение удалено", "Pesan ini dihapus"),
        *("تم حذف هذه الرسالة", "यह मैसेज डिलीट कर दिया गया है.", "Bu mesajı sildiniz"),
        *("Hai eliminato questo messaggio", "Missed voice call", "Alex B.vcf (file attached)"),
        *("VID-20260221-WA0003.mp4 (súbor v prílohe)", "DOC-20240415-WA0020. (file attached)"),
        *("a.pdf (fichier joint)\na.pdf", "location: https://maps.google.com/?q=12.9,-77.5"),
    ],
)
def test_placeholders_are_left_out(placeholder: str) -> None:
    assert said(android(f"Ana: {placeholder}", "Bo: hi")) == [("Bo", "hi")]


@pytest.mark.parametrize(
    "note",
    [
        *("Se editó este mensaje.", "Mensagem editada", "Ce message a été modifié"),
        *("Сообщение изменено", "Pesan ini diedit", "تم تعديل هذه الرسالة", "Bu mesaj düzenlendi"),
    ],
)
def test_an_edit_note_goes_from_the_last_line(note: str) -> None:
    assert said(android(f"Ana: a\nb <{note}>")) == [("Ana", "a\nb")]


@pytest.mark.parametrize(
    "body",
    [
        *("<sigh>", "I <3 you", "sorry <Insert excuse here>", "report.pdf (final version)"),
        *("<social media rant>", "This message was deleted by mistake, sorry", "می\u200cخواهم"),
        "plan\n27/06/2026 08:30 - fetch the van\nthen lunch",
        "plan\n2026-06-27 08:30 - Van: booked\nthen lunch",
        "look\n[08:41, 15/05/2026] Dario: no\n[08:42, 15/05/2026] Jo: yes",
        "look\nFrom: Jo <jo@example.com>\nSubject: Fence\n\nno",
        "look\nspeaker,text\nJo,no",
    ],
)
def test_text_that_resembles_the_apps_stays_with_its_writer(body: str) -> None:
    assert said(android(f"Ana: {body}", "Bo: hi")) == [("Ana", body), ("Bo", "hi")]


@pytest.mark.parametrize(
    "notice",
    [
        'Ana changed the subject from "A" to "Trip: Lisbon"',
        "Ana hat die Gruppe „Reise: Lissabon“ erstellt",
        "Ana a créé le groupe «\xa0Voyage : Lisbonne\xa0»",
        "Ana heeft de groep 'Reis: Lissabon' gemaakt",
        "晓雯创建了群组“旅行：里斯本”",
        "Anaがグループ「旅行: リスボン」を作成しました",
        "Ana created group \"Sam's trip: the boys' turn\"",
        'Ana changed the group name from "A: b" to "C: d"',
    ],
)
def test_a_colon_in_a_group_name_makes_no_speaker(notice: str) -> None:
    assert said(android("Bo: hi", notice, "Bo: bye")) == [("Bo", "hi"), ("Bo", "bye")]


@pytest.mark.parametrize(
    "name", ['Gabriel "Russo"', "O'Brien", "James' mum", "Note", "7", "Al (2)"]
)
def test_a_contact_may_have_any_name(name: str) -> None:
    assert said(android(f"{name}: the boys' \"turn")) == [(name, "the boys' \"turn")]


def test_captions_stay_when_their_media_goes() -> None:
    text = (
        "\u200e[1/2/26, 10:00:00] Ana: look \u200eBild weggelassen\n"
        "\u200e[1/2/26, 10:00:01] Ana: two\nlines \u200e<Anhang: 0001-PHOTO.jpg>\n"
        "\u200e[1/2/26, 10:00:02] Ana: \u200e<attached: 0002-PHOTO.jpg>\nbelow\n"
        "\u200e[1/2/26, 10:00:03] Ana: Some file.txt \u200edocument omitted\n"
        "[1/2/26, 10:00:04] Ana: call \u200e+44 7700 900123 today\n"
    )
    texts = [text for _, text in said(text)]
    assert texts == ["look", "two\nlines", "below", "call +44 7700 900123 today"]


def test_two_exports_joined_together_keep_their_speakers() -> None:
    assert said(android("Ana: hi") + "23.06.26, 10:00 - Bo: hey\n") == [
        ("Ana", "hi"),
        ("Bo", "hey"),
    ]


@pytest.mark.parametrize("stamp", ["09:02, 14/03/2026", "14/03/2026, 09:02:11"])
def test_a_dash_in_a_bracketed_message_does_not_make_it_androids(stamp: str) -> None:
    assert said(f"[{stamp}] Ana: a - b: c\n" * 2) == [("Ana", "a - b: c")] * 2


def test_a_poll_is_its_question() -> None:
    assert said(android("Ana: POLL:\nPizza?\nOPTION: Yes (1 vote)")) == [("Ana", "Pizza?")]
