import pytest
from hypothesis import given
from hypothesis import strategies as st
from scripted import ScriptedRuntime, scripted_sensor

from tactful import Assistant
from tactful.engine import facts
from tactful.engine.text import sentences
from tactful.errors import InputError, TooLargeError

DRAFT = "Corin, you lazy slob, I won't pay the £40 until Friday. See https://example.com/bill"
GOOD = "Corin, I won't pay the £40 until Friday. See https://example.com/bill"


def rewrite(draft, replies, scores=None, **options):
    runtime = ScriptedRuntime(scores, replies)
    with Assistant(backend=runtime, sensor=scripted_sensor) as assistant:
        return assistant.rewrite(draft, **options), runtime


def test_check_marks_the_hostile_words_and_says_why(assistant):
    text = "😀 Well, you lazy slob."
    result = assistant.check(text)
    assert result.hostility >= 0.5
    assert [(text[s.start : s.end], s.why) for s in result.spans] == [("lazy slob", "insults them")]


def test_check_does_not_wait_for_a_generation(assistant, runtime):
    runtime.hold = True
    assistant.suggest_stream("Ana: You missed dinner")
    assert runtime.held.wait(5)
    assert assistant.check("you idiot").spans
    assert not assistant.rewrite("See you soon.").changed


def test_a_rewrite_has_three_thoughts_behind_it():
    result, runtime = rewrite(DRAFT, [GOOD], tone="firm")
    assert (result.text, result.changed, result.warnings) == (GOOD, True, [])
    assert [thought.step for thought in result.thoughts] == ["feeling", "need", "impact"]
    assert "Be direct." in runtime.reply_prompts[0].notes


@pytest.mark.parametrize(
    "bad",
    [
        GOOD.replace("£40", "$40"),
        GOOD.replace("Friday", "later"),
        GOOD.replace("/bill", ""),
        GOOD.replace("won't", "will"),
        GOOD.replace("Corin,", "Corin, you idiot,"),
        GOOD.replace("Corin,", "Corin, lazy slob as you are,"),
        GOOD.replace("Friday", "Friday at 9"),
        "I hope you're doing well. " + GOOD,
        "Here is the rewrite: " + GOOD,
    ],
)
def test_a_faulty_rewrite_is_tried_again(bad):
    assert rewrite(DRAFT, [bad, GOOD])[0].text == GOOD


def test_a_stock_sneer_is_marked_though_the_encoder_misses_it(assistant):
    text = "Ring me on Friday, if you can be bothered."
    [span] = assistant.check(text).spans
    assert text[span.start : span.end] == "if you can be bothered"
    assert rewrite(text, [text, "Ring me on Friday."])[0].text == "Ring me on Friday."


@pytest.mark.parametrize(
    "text",
    [
        "We are helping Mia learn to read.",
        "This is too important to text, can I call?",
        "The council may fix it, if they can be bothered.",
        "Nobody saw it coming, and not even you could have known.",
    ],
)
def test_the_words_of_a_sneer_are_left_alone_in_their_plain_sense(assistant, text):
    assert assistant.check(text).spans == []


def test_a_rude_name_that_the_model_keeps_is_cut():
    result, runtime = rewrite("Where are the keys, idiot?", ["Where are the keys, idiot?"])
    assert (result.text, len(runtime.reply_prompts)) == ("Where are the keys?", 1)


def test_a_dropped_name_is_put_back():
    assert rewrite(DRAFT, [GOOD.removeprefix("Corin, ")])[0].text == GOOD


def test_when_the_model_fails_the_hostile_clause_is_cut():
    draft = "The rent is late again, you idiot. Pay by Friday."
    assert rewrite(draft, ["Have a nice day."])[0].text == "The rent is late again. Pay by Friday."


def test_a_failed_rewrite_is_never_presented_as_done():
    draft = "Only an idiot would pay £40."
    result, _ = rewrite(draft, ["Have a nice day."])
    assert (result.text, result.changed) == (draft, False)
    assert "unchanged" in result.warnings[0]


@given(st.text(" \t\r\n.,!?thank you😀", min_size=1).filter(str.strip))
def test_a_fine_draft_comes_back_byte_for_byte_without_the_model(draft):
    result, runtime = rewrite(draft, [])
    assert (result.text, result.changed, runtime.prompts) == (draft, False, [])


def test_in_an_email_only_the_hostile_sentences_change():
    facts_ = "The heating has been off since the start of the month and nobody has come. " * 3
    letter = "Dear Sam,\r\n\r\n{}{}\r\n\r\n> you idiot\r\n\r\nJo\r\nFlat 3"
    draft = letter.format(facts_, "Idiot. Fix the boiler, you idiot.")
    result, runtime = rewrite(draft, ["Please fix the boiler."])
    assert result.text == letter.format(facts_, "Please fix the boiler.")
    assert len(runtime.reply_prompts) == 1


def test_a_short_refusal_in_a_letter_is_not_cut_and_a_bullet_stays():
    letter = "The heating broke early last month, nobody came, nobody rang, children froze.\n- {}"
    assert rewrite(letter.format("No, idiot."), ["No."])[0].text == letter.format("No.")


@pytest.mark.parametrize(
    ("draft", "bad", "good"),
    [
        ("I will never lend the car, idiot.", "I will lend the car.", "I won't lend the car."),
        ("Send the report, idiot.", "Thanks, have a nice day.", "Please send the report."),
        ("Pay 50 euros at 5 pm, idiot.", "Pay 50 dollars at 5pm.", "Pay 50 euros at 5pm."),
        ("Wash the dishes, Idiot!", "Idiot, wash the dishes.", "Please wash the dishes."),
    ],
)
def test_the_point_of_a_short_draft_survives(draft, bad, good):
    assert rewrite(draft, [bad, good])[0].text == good


def test_the_conversation_is_taken_into_account():
    _, runtime = rewrite(DRAFT, [GOOD], turns=[{"speaker": "Corin", "text": "pay up"}])
    assert runtime.reply_prompts[0].user.startswith("Them: pay up\nDraft: Corin")


@pytest.mark.parametrize(("word", "kind"), [("self", "self_harm"), ("threat", "threat")])
def test_a_dangerous_draft_sets_care_and_is_not_polished(word, kind):
    draft = "You idiot, I will end it all."
    result, runtime = rewrite(draft, [GOOD], {"Danger:": {word: 1}})
    assert (result.care.kind, result.text, result.changed) == (kind, draft, False)
    assert runtime.reply_prompts == []


def test_bad_drafts_are_refused(assistant):
    with pytest.raises(TooLargeError, match="20,000"):
        assistant.rewrite("a" * 20_001)
    with pytest.raises(InputError, match="empty"):
        assistant.rewrite(" ")
    with pytest.raises(InputError, match="neutral"):
        assistant.rewrite("hi", tone="humour")


@given(st.text('ab .!?\n"Mr3', max_size=80), st.integers(3, 30))
def test_sentences_cover_every_word_once_and_in_order(text, longest):
    spans = list(sentences(text, longest))
    assert "".join("".join(text[a:b].split()) for a, b in spans) == "".join(text.split())
    assert all(0 < b - a <= longest for a, b in spans)


@given(st.text("Ab Tuesday£12,.:twenty\nhttp://x", max_size=60))
def test_a_text_invents_nothing_against_itself(text):
    assert not facts.invented(text, text)
