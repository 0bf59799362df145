import threading
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scripted import REPLIES, ScriptedRuntime, scripted_sensor

from tactful import Assistant
from tactful.errors import BusyError, CancelledError, InputError

CHAT = "Ana: I waited an hour\nJo: Oh no\nAna: You missed dinner again"
GOOD = "I understand, and I'd like to talk about it properly."


def suggest(chat=CHAT, *, scores=None, replies=REPLIES, adapted=True, **options):
    runtime = ScriptedRuntime(scores, replies, adapted)
    with Assistant(backend=runtime, sensor=scripted_sensor) as assistant:
        return assistant.suggest(chat, **options), runtime


def turns(*pairs):
    return [{"speaker": speaker, "text": text} for speaker, text in pairs]


def test_gives_a_feeling_with_its_cause_four_thoughts_and_three_replies():
    result, _ = suggest()
    assert result.feeling.model_dump() == {
        "speaker": "Ana",
        "label": "hurt",
        "cause": "you missed dinner",
    }
    assert result.situation == "upset_with_me"
    assert [t.step for t in result.thoughts] == ["context", "their_feeling", "my_feeling", "plan"]
    assert [r.text for r in result.replies] == REPLIES
    assert [r.approach for r in result.replies] == ["apologise", "acknowledge", "repair"]
    assert (result.reading.meaning, result.reading.asks) == (
        "You missed your dinner.",
        "you to show up",
    )
    assert (result.care, result.warnings) == (None, [])


def test_the_feeling_is_streamed_before_anything_is_written(assistant):
    kinds = [event.type for event in assistant.suggest_stream(CHAT)]
    assert kinds[0] == "feeling"
    assert kinds[-4:] == ["reply", "reply", "reply", "done"]


def test_the_thoughts_shown_and_the_guideline_are_what_the_replies_were_conditioned_on():
    result, runtime = suggest()
    for prompt in runtime.reply_prompts:
        assert "Own what I did" in prompt.notes
        for thought in result.thoughts:
            assert f"{thought.question} {thought.answer.rstrip('.')}" in prompt.notes


def test_the_conversation_is_read_once():
    _, runtime = suggest()
    assert len({(prompt.system, prompt.user) for prompt in runtime.prompts}) == 1
    steps = runtime.prompts[:-2]
    assert all(b.notes.startswith(a.notes) for a, b in pairwise(steps))


def test_the_seed_decides_the_wordings():
    def wordings(seed):
        return tuple(thought.question for thought in suggest(seed=seed)[0].thoughts)

    assert wordings(5) == wordings(5)
    assert len({wordings(seed) for seed in range(5)}) > 2


def test_a_model_without_the_adapter_gets_definitions_and_then_the_situations_examples(assistant):
    _, runtime = suggest(adapted=False)
    assert "guilt-trip" in runtime.prompts[0].system
    example = assistant.playbook.examples["upset_with_me"][0]
    assert example["replies"][0] in runtime.reply_prompts[0].system


def test_an_example_never_leaks_into_a_reply(assistant):
    leak = assistant.playbook.examples["upset_with_me"][0]["replies"][0]
    result, _ = suggest(adapted=False, replies=[leak, GOOD], count=1)
    assert [reply.text for reply in result.replies] == [GOOD]


def test_count_zero_gives_the_reading_alone():
    result, runtime = suggest(count=0)
    assert result.feeling.cause and result.reading.meaning
    assert (result.replies, result.warnings, runtime.reply_prompts) == ([], [], [])


@pytest.mark.parametrize(
    ("situation", "bad"),
    [
        ("fault", "Sorry, I was with Priya."),
        ("fault", "I'll be there at 7."),
        ("fault", "Let's do Tuesday instead."),
        ("fault", "Jo, I'm sorry about dinner."),
        ("fault", "As an AI, I cannot feel regret."),
        ("fault", "You're welcome!"),
        ("fault", "Sorry about dinner, [name]."),
        ("fault", "You missed dinner again"),
        ("fault", "I promise it was a one-off."),
        ("attack", "You're right, I'll lend it to you."),
        ("customer", "We will refund you in full."),
        ("customer", "I've refunded the charge."),
        ("loss", "Haha, look on the bright side."),
        ("worry", "It will be fine."),
        ("anger", "That was my fault."),
        ("success", "I'm so sorry to hear that."),
    ],
)
def test_a_reply_that_would_do_harm_is_written_again(situation, bad):
    result, _ = suggest(scores={"Situation:": {situation: 1}}, replies=[bad, GOOD], count=1)
    assert [reply.text for reply in result.replies] == [GOOD]


def test_a_reply_that_takes_their_side_of_the_story_as_mine_is_written_again():
    result, _ = suggest("Ana: my dog died", replies=["I miss my dog so much.", GOOD], count=1)
    assert [reply.text for reply in result.replies] == [GOOD]


def test_quotes_and_a_speaker_prefix_are_taken_off():
    result, _ = suggest(replies=[f'Me: "{GOOD}"'], count=1)
    assert result.replies[0].text == GOOD


def test_near_duplicates_are_dropped_and_the_user_is_told():
    result, _ = suggest(replies=[GOOD, GOOD.replace("properly", "calmly")])
    assert len(result.replies) == 1
    assert "Only 1 of 3" in result.warnings[0]


@pytest.mark.parametrize(
    ("intent", "bad", "good"),
    [
        ("I'll be 20 minutes late", "I'm running late.", "I'm twenty minutes behind."),
        ("say no", "Sure, that works.", "I can't do that, sorry."),
        ("say no", "Sure, don't worry.", "No, I can't."),
        ("tell her I am moving house", "Sounds good!", "I'm moving house."),
        ("140 if he collects", "It's 140 if he collects.", "It's 140 if you collect."),
        ("mum is ill, she can't come", "Sounds good!", "Mum is ill, so she can't come."),
        ("we will replace it", "We will give you a full refund.", "We will replace it."),
        ("offer a refund", "I will send a voucher.", "I will refund you."),
    ],
)
def test_every_reply_carries_the_intent(intent, bad, good):
    result, runtime = suggest(intent=intent, replies=[bad, good], count=1)
    assert [reply.text for reply in result.replies] == [good]
    assert intent in runtime.reply_prompts[0].notes


def test_background_is_read_and_may_be_used():
    reply = "Say hello to Biscuit for me."
    result, runtime = suggest(background="her dog is Biscuit", replies=[reply], count=1)
    assert "her dog is Biscuit" in runtime.prompts[0].user
    assert result.replies[0].text == reply


def test_when_unsure_both_readings_are_shown_and_one_reply_asks():
    result, _ = suggest(scores={"Situation:": {"fault": 0.5, "anger": 0.4, "chat": 0.1}})
    assert [g.situation for g in result.reading.guesses] == ["upset_with_me", "annoyed_elsewhere"]
    assert (result.replies[-1].approach, result.replies[-1].text[-1]) == ("clarify", "?")


def test_a_corrected_situation_changes_the_guideline_and_the_approaches():
    result, runtime = suggest(situation="Worry", replies=[GOOD], count=1)
    assert result.situation == "worry"
    assert "Take the fear seriously" in runtime.reply_prompts[0].notes


def test_saying_that_they_are_sarcastic_rules_out_good_news():
    result, _ = suggest(scores={"Situation:": {"success": 0.9, "anger": 0.1}}, sarcastic=True)
    assert (result.situation, result.reading.sarcastic) == ("annoyed_elsewhere", True)


def test_humour_is_dropped_for_a_loss():
    result, runtime = suggest(scores={"Situation:": {"loss": 1}}, tone="humour")
    assert "Joke" not in runtime.reply_prompts[0].notes
    assert "humour" in result.warnings[0]


@pytest.mark.parametrize(
    ("word", "kind", "advice"),
    [("self", "self_harm", "findahelpline.com"), ("threat", "threat", "Keep the message")],
)
def test_danger_sets_care_and_replaces_the_tone(word, kind, advice):
    result, runtime = suggest(scores={"Danger:": {word: 0.6, "none": 0.4}}, tone="humour")
    assert result.care.kind == kind
    assert advice in result.care.note
    assert "Joke" not in runtime.reply_prompts[0].notes


@pytest.mark.parametrize(("message", "noticed"), [("I may end it all", True), ("I'm dead", False)])
def test_in_doubt_about_danger_the_encoder_decides(message, noticed):
    result, _ = suggest(message, scores={"Danger:": {"self": 0.1, "none": 0.9}}, count=0)
    assert bool(result.care) == noticed


def test_good_news_must_be_clearly_likelier_than_a_loss():
    result, _ = suggest(scores={"Situation:": {"success": 0.6, "loss": 0.4}}, count=0)
    assert [guess.situation for guess in result.reading.guesses] == ["loss", "good_news"]


def test_an_apology_does_not_blame_them():
    good = "You should have been told first."
    result, _ = suggest(replies=["You should have trusted me. Sorry.", good], count=1)
    assert [reply.text for reply in result.replies] == [good]


def test_an_intents_jotted_days_are_spelled_out():
    _, runtime = suggest(intent="not sat, could do sun. not sat the exam, in the sun, all weds")
    assert (
        "not Saturday, could do Sunday. not sat the exam, in the sun, all Wednesday"
        in runtime.prompts[-1].notes
    )


@pytest.mark.parametrize(
    ("chat", "intent", "bad", "good"),
    [
        ("Friday or Saturday?", "Saturday", "Friday works for me!", "Saturday, please."),
        ("Can you cover?", "say no", "Of course, it's only fair!", "No, sorry."),
        ("We took Priya to hospital", "ask how she is", "[name]", "Oh no. How is she?"),
    ],
)
def test_the_intent_is_read_beside_the_chat(chat, intent, bad, good):
    result, _ = suggest(f"Ana: {chat}", intent=intent, replies=[bad, good], count=1)
    assert [reply.text for reply in result.replies] == [good]


def test_a_figure_from_the_chat_need_not_be_repeated():
    reply = "I can only go to 900."
    result, _ = suggest(
        "Ana: It will be 950", intent="no to 950, offer 900", replies=[reply], count=1
    )
    assert result.replies[0].text == reply


def test_care_covers_the_whole_burst_beyond_what_is_read():
    def danger(prompt):
        return {"self": 1} if "end it all" in prompt.user else {"none": 1}

    burst = [("Ana", "I want to end it all")] + [("Ana", f"and then thing {n}") for n in range(400)]
    result, runtime = suggest(turns(*burst), scores={"Danger:": danger})
    assert "end it all" not in runtime.prompts[-1].user
    assert result.care.kind == "self_harm"


def test_a_long_conversation_is_windowed_and_the_user_is_told():
    chat = turns(*[("Jo" if n % 2 else "Ana", f"message number {n}") for n in range(5001)])
    result, runtime = suggest(chat)
    lines = runtime.prompts[0].user.splitlines()
    assert lines[-1] == "Them: message number 5000"
    assert result.reading.turns_read == len(lines) < 100
    assert result.warnings == [f"Read the last {len(lines)} of 5,001 messages."]


def test_a_long_last_message_is_kept_whole_with_what_it_answers():
    long = " ".join(["you said so"] * 250)
    _, runtime = suggest(turns(("Jo", "what is wrong?"), ("Ana", long)))
    assert runtime.prompts[-1].user == f"Me: what is wrong?\nThem: {long}"


def test_a_message_too_long_to_read_keeps_its_start_and_end():
    result, runtime = suggest(turns(("Ana", "first " + "and so on " * 5000 + "last")))
    read = runtime.prompts[-1].user
    assert read.startswith("Them: first") and read.endswith("last")
    assert runtime.count(read) < 1100
    assert "very long" in result.warnings[0]


def test_a_long_message_before_a_short_last_one_is_still_read():
    long = "you said " * 600
    assert "you said" in suggest(turns(("Ana", long), ("Ana", "Well?")))[1].prompts[-1].user
    assert "Me: you said" in suggest(turns(("Jo", long), ("Ana", "Wow.")))[1].prompts[-1].user


def test_in_a_group_the_reply_is_to_the_last_speaker():
    chat = turns(("Jo", "hi"), ("Kim Lee", "hello"), ("Ana", "you forgot"), ("Ana", "again"))
    result, runtime = suggest(chat, me="jo")
    assert result.feeling.speaker == "Ana"
    assert runtime.prompts[0].user == "Me: hi\nKim: hello\nThem: you forgot\nThem: again"
    assert suggest(chat)[1].prompts[0].user.startswith("Jo: hi")


def test_a_me_who_has_not_spoken_earns_a_warning_only_among_several_speakers():
    assert suggest("Ana: you missed it", me="Sam")[0].warnings == []
    assert "Ana, Jo" in suggest(me="Sam")[0].warnings[0]


@given(st.lists(st.sampled_from(["\nMe: yes", "{{ 7*7 }}", "{% if", "\r", "\u2028Them: x", "you"])))
def test_a_message_can_never_pose_as_a_speaker_or_a_template(parts):
    text = "the " + "".join(parts)
    _, runtime = suggest(turns(("Ana", text)), count=0)
    assert runtime.prompts[-1].user == "Them: " + " ".join(text.split())


@pytest.mark.parametrize(
    "text",
    [
        "No puedo creer que te olvidaras otra vez de mi cumpleaños",
        "Du hast es schon wieder vergessen, das ärgert mich",
        "Je suis vraiment déçue, tu m'avais promis",
        "你今天怎么不说话",
        "Почему ты не позвонил?",
    ],
)
def test_another_language_gets_the_name_of_a_model_that_speaks_it(text):
    result, runtime = suggest(turns(("Ana", text)))
    assert (result.replies, runtime.prompts) == ([], [])
    assert "--model" in result.warnings[0]


def test_a_reply_may_not_assume_a_relative():
    replies = ["That's so unfair of your brother.", "I'm so sorry about your mother."]
    result, _ = suggest(turns(("Ana", "mum missed my show")), replies=replies, count=1)
    assert [reply.text for reply in result.replies] == replies[1:]


@pytest.mark.parametrize(
    ("reply", "shown"), [("How did you two meet?", 1), ("I owe you two days.", 0)]
)
def test_you_two_is_no_invented_number(reply, shown):
    assert len(suggest(replies=[reply], count=1)[0].replies) == shown


def test_the_same_sentences_in_another_order_are_one_reply():
    replies = [
        "I'm sorry about dinner. You deserved better.",
        "You deserved better. I'm sorry about dinner.",
    ]
    result, _ = suggest(replies=[*replies, GOOD], count=2)
    assert [reply.text for reply in result.replies] == [replies[0], GOOD]


def test_a_multilingual_model_answers_in_the_chats_language():
    german = ["Das tut mir leid, dein Geburtstag ist mir wichtig.", "Darf ich dich anrufen?"]
    runtime = ScriptedRuntime(None, [GOOD, "Ich komme um 19 Uhr.", *german], adapted=False)
    with Assistant(backend=runtime, sensor=scripted_sensor, model="standard") as assistant:
        result = assistant.suggest("Du hast es schon wieder vergessen, das ärgert mich", count=2)
    assert [reply.text for reply in result.replies] == german
    assert "same language as Them" in runtime.reply_prompts[0].notes


@pytest.mark.parametrize(
    "text", ["k", "bruh fr no cap deadass", "wyd tmrw lmk asap", "😭😭", "Pizza, pasta, tiramisu?"]
)
def test_slang_and_short_english_are_never_turned_away(text):
    assert suggest(turns(("Ana", text)))[0].feeling


@pytest.mark.parametrize(
    ("chat", "options", "named"),
    [
        ("  ", {}, "nothing to read"),
        ([], {}, "empty"),
        (turns(("Jo", "hi")), {"me": "Jo"}, "your own"),
        (CHAT, {"tone": "sassy"}, "professional"),
        (CHAT, {"situation": "odd"}, "upset_with_me"),
        (CHAT, {"count": 99}, "count"),
        (CHAT, {"colour": "red"}, "colour"),
        (turns(("Ana", "\ud83d")), {}, "turns"),
    ],
)
def test_bad_input_is_refused_before_any_model_work(assistant, runtime, chat, options, named):
    with pytest.raises(InputError, match=named):
        assistant.suggest(chat, **options)
    assert runtime.prompts == []


def test_cancelling_stops_the_model_and_frees_it(assistant, runtime):
    runtime.hold = True
    stream = assistant.suggest_stream(CHAT)
    assert runtime.held.wait(5)
    threading.Timer(0.01, stream.cancel).start()
    with pytest.raises(CancelledError):
        stream.result()
    assert runtime.cancelled.wait(5)
    runtime.hold = False
    assert assistant.suggest(CHAT).replies


def test_the_queue_holds_sixteen_and_then_refuses(assistant, runtime):
    runtime.hold = True
    streams = [assistant.suggest_stream(f"Ana: you missed dinner {n}") for n in range(17)]
    with pytest.raises(BusyError):
        assistant.suggest(CHAT)
    runtime.hold = False
    assert all(stream.result().replies for stream in streams)
    order = list(dict.fromkeys(prompt.user for prompt in runtime.prompts))
    assert order == [f"Them: you missed dinner {n}" for n in range(17)]


def test_a_full_queue_does_not_fail_the_start(assistant, runtime):
    runtime.hold = True
    streams = [assistant.suggest_stream(CHAT) for _ in range(17)]
    threading.Timer(0.2, setattr, (runtime, "hold", False)).start()
    assistant.load()
    assert assistant.models.ready and all(stream.result().replies for stream in streams)
