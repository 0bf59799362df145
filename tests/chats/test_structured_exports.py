"""JSON, tables and zips."""

import json
import zipfile

import pytest
from chat_inputs import said, zipped

from tactful.chats import SeveralChatsError, read
from tactful.errors import InputError


def telegram(name: str, *entries: tuple[str | None, str, str]) -> dict[str, object]:
    keys = ("from", "from_id", "text")
    messages = [{"type": "message", **dict(zip(keys, entry, strict=True))} for entry in entries]
    return {"name": name, "messages": messages}


def meta(*entries: tuple[int, str]) -> dict[str, object]:
    messages = [
        {"sender_name": "Ana B", "timestamp_ms": at, "content": text} for at, text in entries
    ]
    return {"title": "Ana B", "messages": messages}


ACCOUNT = json.dumps(
    {
        "chats": {
            "list": [
                telegram("Ana", ("Ana", "1", "one")),
                telegram("Empty"),
                telegram("Ana", ("Ana", "2", "two")),
                telegram("Book club", ("Jo", "3", "three")),
            ]
        }
    }
)


def test_an_export_with_several_chats_asks_which() -> None:
    with pytest.raises(SeveralChatsError, match=r"3 chats: Ana, Ana \(2\) and Book club") as raised:
        read(ACCOUNT)
    assert [said(ACCOUNT, name)[0][1] for name in raised.value.chats] == ["one", "two", "three"]
    assert said(ACCOUNT, "book CLUB") == [("Jo", "three")]


def test_asking_for_a_chat_that_is_not_there_never_gives_another() -> None:
    with pytest.raises(SeveralChatsError, match="No chat is called 'Bo'"):
        read(ACCOUNT, "Bo")
    with pytest.raises(InputError, match="holds only Ana"):
        read(json.dumps(telegram("Ana", ("Ana", "1", "one"))), "Bo")


def test_two_people_with_one_name_stay_two_people() -> None:
    chat = telegram("G", ("Al", "1", "a"), ("Al", "2", "b"), (None, "3", "c"), ("Al", "1", "d"))
    assert [name for name, _ in said(json.dumps(chat))] == ["Al", "Al (2)", "Deleted Account", "Al"]


def test_metas_notices_go_and_words_like_them_stay() -> None:
    notices = ["Reacted 😂 to your message ", "Ana sent an attachment.", "Curtiu uma mensagem"]
    words = ["I already sent an attachment.", "Reacted badly to your message", "Café ’ok’"]
    export = meta(*enumerate(notices + words))
    assert [text for _, text in said(json.dumps(export))] == words


def test_slack_markup_becomes_what_slack_shows() -> None:
    text = "<!here> <#C1|general> <@U9|bo> <https://example.com/?a&amp;copy=1> &lt;@U1&gt; &amp;lt;"
    export = [{"type": "message", "ts": "1.0", "user": "U1", "text": text}]
    assert said(json.dumps(export)) == [
        ("U1", "@here #general @bo https://example.com/?a&copy=1 <@U1> &lt;")
    ]


def test_a_slack_zip_joins_the_days_of_a_channel_and_names_its_users() -> None:
    def day(at: str, text: str) -> list[dict[str, str]]:
        return [{"type": "message", "ts": at, "user": "U1", "text": text}]

    export = zipped(
        {
            "users.json": [{"id": "U1", "name": "ana", "profile": {"real_name": "Ana B"}}],
            "channels.json": [{"id": "C1", "name": "general", "topic": {"value": ""}}],
            "general/2026-03-15.json": day("20", "two"),
            "general/2026-03-14.json": day("3", "one <@U1>"),
            "v1.2/2026-03-14.json": day("1", "other"),
        }
    )
    assert said(export, "general") == [("Ana B", "one @Ana B"), ("Ana B", "two")]
    assert said(export, "v1.2") == [("Ana B", "other")]


def test_a_messenger_zip_joins_the_files_of_a_thread() -> None:
    export = zipped(
        {
            "inbox/ana_1/message_1.json": meta((3, "c"), (2, "b")),
            "inbox/ana_1/message_2.json": meta((1, "a")),
            "settings.json": {"theme": "dark"},
        }
    )
    assert [text for _, text in said(export)] == ["a", "b", "c"]


def test_attachments_in_a_zip_are_neither_unpacked_nor_mistaken_for_the_chat() -> None:
    export = zipped(
        {
            "shopping.txt": "milk and eggs",
            "IMG-1.jpg": b"original pixels",
            "__MACOSX/._Chat.txt": b"\0\5",
            "Chat.txt": "1/2/26, 10:00 - Ana: hi",
        },
        zipfile.ZIP_STORED,
    )
    # Unpacking the image would fail its checksum.
    assert said(export.replace(b"original pixels", b"tampered pixels")) == [("Ana", "hi")]


@pytest.mark.parametrize(
    "text",
    [
        "speaker;text\nAna;hi\nBo;5",
        "SPEAKER\tTEXT\nAna\thi\nBo\t5",
        "Sender Name | Message\nAna | hi\nBo | 5",
        '"Author", "Content"\n"Ana", "hi"\n"Bo", "5"',
        "sep=;\nAbsender;Nachricht\nAna;hi\nBo;5",
        "Chat log,,\n,,\ntext,date,speaker\nhi,1/2/26 10:00,Ana\n,,\n\n5,,Bo\n",
        "speaker,text\nAna,hi\nspeaker,text\nBo,5,,\n",
        "role,content\nsystem,Be brief\nAna,hi\nBo,5",
        '{"speaker": "Ana", "text": "hi"}\n\n{"speaker": "Bo", "text": 5}\n',
        '[{"From": "Ana", "Message": "hi"}, {"From": "Bo", "Message": "5"}]',
        '{"turns": [{"speaker": "Ana", "text": "hi"}, {"speaker": "Bo", "text": "5"}]}',
        '{"role": "Ana", "content": "hi"}\n{"role": "Bo", "content": "5"}',
        '[{"name": "Ana", "role": "user", "text": "hi"}, {"name": "Bo", "text": "5"}]',
    ],
)
def test_columns_are_found_whatever_their_titles_order_and_separator(text: str) -> None:
    assert said(text) == [("Ana", "hi"), ("Bo", "5")]


def test_a_tsv_that_does_not_quote_keeps_its_quotation_marks() -> None:
    assert said('speaker\ttext\nAna\t"Fine" you said\nBo\tyes') == [
        ("Ana", '"Fine" you said'),
        ("Bo", "yes"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "chat_id,speaker,text\n7,Ana,hi\n8,Bo,hey",
        '{"messages": [{"role": "user", "content": "hi"}]}\n' * 2,
    ],
)
def test_a_data_set_of_conversations_asks_which(text: str) -> None:
    with pytest.raises(SeveralChatsError, match="2 chats"):
        read(text)


@pytest.mark.parametrize(
    "source", ["Sam: a\ud83db", r'[{"speaker": "Sam", "text": "a\ud83db"}]', "Sam: a\udc00b"]
)
def test_half_an_emoji_becomes_a_replacement_character(source: str) -> None:
    assert said(source) == [("Sam", "a\ufffdb")]
